//! The first decomposition of a full matrix.

use nalgebra::{DMatrix, DMatrixView};

use crate::Spectrum;
use crate::householder::Reduction;
use crate::secular::Secular;
use crate::spectrum::ascending;

/// Next to entries of size 1, anything under this is far below the rounding. Keeping it would
/// only lead towards underflow, and to the solver's slow path.
pub(crate) const NEGLIGIBLE: f64 = 1e-20;

/// The error of an n×n decomposition, relative to the largest eigenvalue.
pub(crate) fn rounding(n: usize) -> f64 {
    (n + 8) as f64 * f64::EPSILON
}

/// The value, or zero if it is no larger than its error.
pub(crate) fn above(value: f64, noise: f64) -> f64 {
    if value.is_finite() && value.abs() <= noise {
        0.0
    } else {
        value
    }
}

/// Whether the lower triangle, the one that is read, has only zeros off the diagonal.
pub(crate) fn is_diagonal(matrix: DMatrixView<f64>) -> bool {
    (0..matrix.ncols()).all(|j| matrix.view_range(j + 1.., j).iter().all(|x| *x == 0.0))
}

/// Decomposes a finite symmetric matrix that is not all zeros.
pub(crate) fn decompose(matrix: &DMatrix<f64>) -> Spectrum {
    let scale = matrix.amax();
    let reduction = Reduction::new(matrix / scale);
    let Spectrum {
        values,
        vectors,
        noise,
    } = tridiagonal(&reduction.diagonal, &reduction.beside);
    Spectrum::computed(
        values.zip_map(&noise, above) * scale,
        reduction.restore(&vectors),
    )
}

/// Divide and conquer: a tridiagonal matrix is its two halves, bordered by the row between them.
fn tridiagonal(diagonal: &[f64], beside: &[f64]) -> Spectrum {
    let n = diagonal.len();
    if n <= 1 {
        return Spectrum::computed(diagonal.to_vec().into(), DMatrix::identity(n, n));
    }
    let middle = n / 2;
    let upper = tridiagonal(&diagonal[..middle], &beside[..middle - 1]);
    let lower = tridiagonal(&diagonal[middle + 1..], &beside[(middle + 1).min(n - 1)..]);

    let poles = [upper.values.as_slice(), lower.values.as_slice()].concat();
    let above = (0..middle).map(|i| beside[middle - 1] * upper.vectors[(middle - 1, i)]);
    let below = (0..n - middle - 1).map(|i| beside[middle] * lower.vectors[(0, i)]);
    let audible = |z: f64| if z.abs() < NEGLIGIBLE { 0.0 } else { z };
    let couplings: Vec<f64> = above.chain(below).map(audible).collect();

    let order = ascending(&poles);
    let sorted = |list: &[f64]| order.iter().map(|&i| list[i]).collect::<Vec<f64>>();
    let equation = Secular::adding(&sorted(&poles), &sorted(&couplings), diagonal[middle]);
    let (values, psi) = equation.eigenpairs();

    let mut rows = vec![0; n - 1];
    order.iter().enumerate().for_each(|(row, &i)| rows[i] = row);
    let mut vectors = DMatrix::zeros(n, n);
    let omega = |half: &Spectrum, rows: &[usize]| &half.vectors * psi.select_rows(rows);
    vectors
        .rows_range_mut(..middle)
        .copy_from(&omega(&upper, &rows[..middle]));
    vectors.row_mut(middle).copy_from(&psi.row(n - 1));
    vectors
        .rows_range_mut(middle + 1..)
        .copy_from(&omega(&lower, &rows[middle..]));
    Spectrum::computed(values, vectors)
}
