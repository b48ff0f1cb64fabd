//! `border` against independent oracles: exact integer arithmetic, a dense solver, certified values.

mod accuracy;
mod cases;
mod dropping;
mod exact;
mod input;
mod spectrum;

use border::{Bordering, Spectrum};
use nalgebra::{DMatrix, DVector};

fn decomposed(matrix: &DMatrix<f64>) -> Spectrum {
    Spectrum::of(matrix).unwrap()
}

/// The eigenvalues of the whole matrix, and those from bordering it with its last feature.
fn both_ways(matrix: &DMatrix<f64>) -> [DVector<f64>; 2] {
    let roots = Bordering::of(matrix).unwrap().roots().clone();
    [decomposed(matrix).values().clone(), roots]
}

#[track_caller]
fn assert_relative(found: &DVector<f64>, expected: &DVector<f64>, tolerance: f64) {
    let is_close = found.relative_eq(expected, 0.0, tolerance);
    assert!(is_close, "{found:?} is not {expected:?}");
}

/// Ascending eigenvalues by nalgebra's QR iteration, which shares nothing with Eq. 17.
fn dense_values(matrix: &DMatrix<f64>) -> DVector<f64> {
    let eigen = matrix.clone().try_symmetric_eigen(f64::EPSILON, 100_000);
    let mut values = eigen.expect("QR converges").eigenvalues;
    values.as_mut_slice().sort_by(f64::total_cmp);
    values
}

/// The largest size of an entry, and NaN if one is NaN, which `amax` could pass over.
fn largest(entries: &[f64]) -> f64 {
    let sizes = entries.iter().map(|x| x.abs());
    sizes.max_by(f64::total_cmp).unwrap_or(0.0)
}

/// Checks QᵀQ = I and RQ = QΛ, both to a few n·ε.
#[track_caller]
fn assert_decomposes(spectrum: &Spectrum, matrix: &DMatrix<f64>) {
    let (n, q) = (matrix.nrows(), spectrum.vectors());
    let tolerance = (n + 8) as f64 * f64::EPSILON;
    assert!(spectrum.values().as_slice().is_sorted());

    let skew = largest((q.transpose() * q - DMatrix::identity(n, n)).as_slice());
    assert!(skew <= tolerance, "QᵀQ is {skew:e} from I for {matrix:?}");

    let norm = spectrum.values().amax().max(f64::MIN_POSITIVE);
    let residual = (matrix / norm) * q - q * DMatrix::from_diagonal(&(spectrum.values() / norm));
    let residual = largest(residual.as_slice());
    assert!(
        residual <= 2.0 * tolerance,
        "RQ is {residual:e} from QΛ for {matrix:?}"
    );
}
