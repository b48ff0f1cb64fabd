//! Singular values, each accurate relative to its own size, however the columns are scaled.
//!
//! A wide matrix that is well conditioned takes a quicker way, which keeps about seven digits.

use nalgebra::DMatrix;

use crate::Failure;
use crate::eigen::Eigen;
use crate::jacobi::orthogonalize;
use crate::matrix::{
    beside, column, column_norms, divided, lower_gram, part, scale_columns, scatter_rows,
    solve_transposed, solve_upper,
};
use crate::qr::{Pivoted, WIDE};
use crate::span::Span;
use crate::vector::{ascending, largest};

/// Past this ratio of singular values, their squares leave the range of an `f64`.
const WIDEST_RATIO: f64 = 1e140;

/// The most that λmax/λmin may be for the quicker way.
const MILD: f64 = 1e9;

/// The singular value decomposition of the matrix behind a [`Span`], without its zeros.
pub struct Singular {
    /// Ascending.
    pub values: Vec<f64>,
    /// V: the right singular vectors.
    pub vectors: DMatrix<f64>,
    /// V Σ⁻¹.
    pub whitener: DMatrix<f64>,
    /// UᵀB.
    pub coordinates: DMatrix<f64>,
}

impl Singular {
    /// Decomposes the span's matrix A, and carries B along.
    pub fn new(span: &Span) -> Result<Self, Failure> {
        Self::by_products(span).map_or_else(|| Self::by_rotations(span), Ok)
    }

    /// From the eigenvalues of AᵀA, each of which is off by about ε λmax.
    fn by_products(span: &Span) -> Option<Self> {
        let core = (span.rank() > WIDE).then(|| span.core())?;
        let unit = core.amax();
        let transposed = core.transpose() / unit;
        let eigen = Eigen::of(&lower_gram(&transposed));
        if eigen.values.min() * MILD <= eigen.values.max() {
            return None;
        }
        let vectors = with_signs(eigen.vectors, span.rank());
        let values = Vec::from_iter(eigen.values.iter().map(|value| value.sqrt() * unit));
        let whitener = divided(vectors.clone(), &values);
        Some(Self {
            coordinates: whitener.tr_mul(&(transposed * &span.coordinates)) * unit,
            vectors: span.expand(&vectors),
            whitener: span.expand(&whitener),
            values,
        })
    }

    /// Pivoting grades the rows of the triangular factor T by size. Rotating them until they are
    /// orthogonal then disturbs each only by a fraction of itself, and leaves UᵀT = Σ Vᵀ.
    fn by_rotations(span: &Span) -> Result<Self, Failure> {
        let rank = span.rank();
        let qr = Pivoted::new(beside(&[&span.core(), &span.coordinates]), rank, -1.0)?;
        let triangle = qr.triangle();
        let unit = triangle.iter().fold(0.0, |unit, x| x.abs().max(unit));
        if !(0..rank).all(|k| unit / triangle[(k, k)].abs() < WIDEST_RATIO) {
            return Err(Failure::Spread);
        }
        let triangle = triangle / unit;
        let mut rows = beside(&[&triangle, &qr.inside()]).transpose();
        orthogonalize(&mut rows, rank)?;
        let lengths = column_norms(&part(&rows, 0..rank, 0..rank));
        let order = ascending(&lengths);
        let lengths: Vec<f64> = order.iter().map(|&k| lengths[k]).collect();
        let rows = with_signs(rows, rank).select_columns(&order);

        let vectors = part(&rows, 0..rank, 0..rank);
        let left = solve_transposed(&triangle, vectors.clone());
        let expand = |matrix| span.expand(&scatter_rows(&matrix, &qr.order, rank));
        Ok(Self {
            values: lengths.iter().map(|length| length * unit).collect(),
            vectors: expand(divided(vectors, &lengths)),
            // This is V Σ⁻¹, but right even in the parts that huge inputs are multiplied by.
            whitener: expand(solve_upper(&triangle, left) / unit),
            coordinates: part(&rows, rank..rows.nrows(), 0..rank).transpose(),
        })
    }
}

/// Each column, with the sign that makes the largest of its first `rows` entries positive.
fn with_signs(mut matrix: DMatrix<f64>, rows: usize) -> DMatrix<f64> {
    let sign = |head: &[f64]| head[largest(head.iter().map(|x| x.abs()))].signum();
    let signs: Vec<f64> = (0..matrix.ncols())
        .map(|k| sign(&column(&matrix, k)[..rows]))
        .collect();
    scale_columns(&mut matrix, &signs);
    matrix
}
