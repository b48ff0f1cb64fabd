//! The square root of a matrix that may be singular, which nalgebra's Cholesky factor refuses.

use nalgebra::DMatrix;

use crate::check::asymmetry;
use crate::matrix::{column, column_mut};
use crate::vector::{add_scaled, largest};

/// How much of the matrix, scaled to a unit diagonal, may be left unexplained. Where columns are
/// dependent, rounding alone can leave the square root of its own size.
const SLACK: f64 = 1e-6;

/// L with L Lᵀ = C, by Cholesky's method with pivoting, if C is symmetric and positive semidefinite.
///
/// The first `leading` variables are taken first. Where they are dependent, their rows of L are so
/// too, and not merely to the square root of the rounding error.
pub fn square_root(covariance: &DMatrix<f64>, leading: usize) -> Option<DMatrix<f64>> {
    let size = covariance.nrows();
    let unit = |j| match covariance[(j, j)].abs().sqrt() {
        0.0 => f64::MIN_POSITIVE.sqrt(),
        deviation => deviation,
    };
    let units: Vec<f64> = (0..size).map(unit).collect();
    let mut rest = DMatrix::from_fn(size, size, |i, j| covariance[(i, j)] / units[i] / units[j]);
    let mut root = DMatrix::zeros(size, size);
    let rounding = 8.0 * f64::EPSILON * size as f64;
    for group in [0..leading, leading..size] {
        for step in group.clone() {
            let pivot = group.start + largest(group.clone().map(|j| rest[(j, j)]));
            let variance = rest[(pivot, pivot)];
            if variance <= rounding {
                break;
            }
            for i in group.start..size {
                root[(i, step)] = rest[(i, pivot)] / variance.sqrt();
            }
            let taken = column(&root, step);
            for j in 0..size {
                add_scaled(-taken[j], taken, column_mut(&mut rest, j));
            }
        }
    }
    // A negative eigenvalue leaves something that L Lᵀ does not explain.
    let explained =
        asymmetry(covariance).is_none() && rest.iter().all(|entry| entry.abs() <= SLACK);
    explained.then(|| root.map_with_location(|i, _, entry| entry * units[i]))
}
