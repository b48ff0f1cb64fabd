//! The fourth moments that drive the covariance of the weights.
//!
//! They are weighted sums over pairs, of φ (φ, e², u)ᵀ. Here e is the least-squares residual, and
//! uₖ = e w*ₖ xₖ is its product with one mode's part of the fitted response.

use nalgebra::DMatrix;
use numerics::matrix::{add_products, column, column_mut, part};
use numerics::symmetric::Basis;

use crate::frame::{Block, Frame};

pub(super) fn shape(basis: &Basis) -> (usize, usize) {
    (basis.size(), basis.size() + 1 + basis.groups.len())
}

/// Adds a block's pairs to `sums`.
pub(super) fn add(sums: &mut DMatrix<f64>, basis: &Basis, frame: &Frame, block: &Block) {
    let Block {
        inputs,
        residuals,
        weights,
    } = block;
    let (size, count) = (basis.size(), weights.len());
    let mut right = basis.forms(inputs, sums.ncols());
    let fitted = &frame.optimum * residuals;
    for j in 0..count {
        let (x, fitted) = (column(inputs, j), column(&fitted, j));
        let rest = &mut column_mut(&mut right, j)[size..];
        rest[0] = column(residuals, j).iter().map(|e| e * e).sum();
        for (u, group) in rest[1..].iter_mut().zip(&basis.groups) {
            *u = group.clone().map(|k| x[k] * fitted[k]).sum();
        }
    }
    add_products(sums, part(&right, 0..size, 0..count), weights, &right);
}
