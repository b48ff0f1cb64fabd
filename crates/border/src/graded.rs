//! The first decomposition of a correlation matrix whose features have very different units.
//!
//! Jacobi's rotations err in each entry only by a part of its own two features' sizes. So small
//! eigenvalues come out as accurate as they would with every feature scaled to unit variance.

use nalgebra::{DMatrix, DVector};

use crate::{Spectrum, dense};

/// Rotations are some twenty times slower than the usual method, so they stop at this size.
const MOST_FEATURES: usize = 256;

/// Up to this ratio of variances, the usual method loses few digits.
const LEAST_SPREAD: f64 = 1e3;

/// Convergence is quadratic, and takes about ten sweeps.
const SWEEPS: usize = 60;

/// Whether the variances are far apart, and every pair of features has a correlation of at most 1.
pub(crate) fn suits(matrix: &DMatrix<f64>) -> bool {
    let (n, variances) = (matrix.nrows(), matrix.diagonal());
    let small = variances.max() / LEAST_SPREAD;
    let deviations = variances.map(f64::sqrt);
    let correlates = |i, j| matrix[(i, j)].abs() <= deviations[i] * deviations[j] * (1.0 + 1e-9);
    n <= MOST_FEATURES
        && variances
            .iter()
            .any(|&variance| 0.0 < variance && variance < small)
        && (0..n).all(|i| (0..i).all(|j| correlates(i, j)))
}

/// Rotates pairs of features until no pair is correlated.
pub(crate) fn decompose(matrix: &DMatrix<f64>) -> Spectrum {
    let n = matrix.nrows();
    let (mut r, mut q) = (matrix.clone(), DMatrix::identity(n, n));
    r.fill_upper_triangle_with_lower_triangle();
    for _ in 0..SWEEPS {
        let pairs = (0..n).flat_map(|i| (i + 1..n).map(move |j| (i, j)));
        let rotations = pairs.filter(|&(i, j)| decorrelate(&mut r, &mut q, i, j));
        if rotations.count() == 0 {
            break;
        }
    }
    let noise = noise(&matrix.diagonal(), &q);
    Spectrum::sorted(&r.diagonal().zip_map(&noise, dense::above), &q, &noise)
}

/// Each eigenvalue's error: the rounding in the variances of the features that make up its mode.
pub(crate) fn noise(variances: &DVector<f64>, vectors: &DMatrix<f64>) -> DVector<f64> {
    let deviations = variances.map(|variance| (variance * dense::rounding(variances.len())).sqrt());
    DVector::from_fn(variances.len(), |i, _| {
        vectors.column(i).component_mul(&deviations).norm_squared()
    })
}

/// Makes R's entry (i, j) zero by a rotation, unless it is negligible. Says whether it rotated.
fn decorrelate(r: &mut DMatrix<f64>, q: &mut DMatrix<f64>, i: usize, j: usize) -> bool {
    let (first, second, between) = (r[(i, i)], r[(j, j)], r[(i, j)]);
    if between.abs() <= f64::EPSILON * first.abs().sqrt() * second.abs().sqrt() {
        return false;
    }
    let half = (second - first) / 2.0;
    let tan = between / (half + half.hypot(between).copysign(half));
    let cos = tan.hypot(1.0).recip();
    rotate(q, i, j, cos, tan * cos);
    rotate(r, i, j, cos, tan * cos);
    for k in 0..r.nrows() {
        (r[(i, k)], r[(j, k)]) = (r[(k, i)], r[(k, j)]);
    }
    (r[(i, i)], r[(j, j)]) = (first - tan * between, second + tan * between);
    (r[(i, j)], r[(j, i)]) = (0.0, 0.0);
    true
}

/// Rotates columns i < j.
fn rotate(matrix: &mut DMatrix<f64>, i: usize, j: usize, cos: f64, sin: f64) {
    let n = matrix.nrows();
    let (before, after) = matrix.as_mut_slice().split_at_mut(j * n);
    for (x, y) in before[i * n..][..n].iter_mut().zip(after) {
        (*x, *y) = (cos * *x - sin * *y, sin * *x + cos * *y);
    }
}
