//! Small conveniences that claims and figures share.

use nalgebra::DMatrix;
use statlearn::Stage;

use crate::Spread;

/// The entries, row by row, as a paper prints them.
pub(crate) fn by_rows(matrix: &DMatrix<f64>) -> Vec<f64> {
    matrix.transpose().as_slice().to_vec()
}

/// The largest magnitude. Unlike `f64::max`, it lets a NaN through, so that a check fails on it.
pub(crate) fn largest(values: impl IntoIterator<Item = f64>) -> f64 {
    let sizes = values.into_iter().map(f64::abs);
    sizes.max_by(f64::total_cmp).unwrap_or(f64::NAN)
}

/// The first of the points that have the least y.
pub(crate) fn lowest(points: &[(f64, f64)]) -> (f64, f64) {
    let lower = |a: (f64, f64), &b: &(f64, f64)| if b.1 < a.1 { b } else { a };
    points.iter().fold(points[0], lower)
}

/// `intervals + 1` evenly spaced values, from `low` to `high`.
pub(crate) fn spaced(low: f64, high: f64, intervals: usize) -> impl Iterator<Item = f64> + Clone {
    (0..=intervals)
        .map(move |k| k as f64 / intervals as f64)
        .map(move |share| (1.0 - share) * low + share * high)
}

/// Points for a chart, with x counting from 0.
pub(crate) fn counted(values: impl IntoIterator<Item = f64>) -> impl Iterator<Item = (f64, f64)> {
    (0..).map(f64::from).zip(values)
}

/// The y of the points, in seven bins of x: half a unit wide, and centred on −1.5, −1, … 1.5.
pub(crate) fn binned(points: &[(f64, f64)]) -> impl Iterator<Item = (f64, Spread)> {
    spaced(-1.5, 1.5, 6).map(|centre| {
        let near = points.iter().filter(|(x, _)| (x - centre).abs() < 0.25);
        (centre, Spread::of(near.map(|point| point.1)))
    })
}

/// A simulation's miss in standard errors. An infinite error would excuse any miss, so it gives NaN.
pub(crate) fn in_errors(miss: f64, error: f64) -> f64 {
    if error.is_finite() {
        miss / error
    } else {
        f64::NAN
    }
}

/// How far each mean weight of an ensemble lies from its expected value, in standard errors.
pub(crate) fn misses(stage: &Stage, expected: &DMatrix<f64>) -> Vec<f64> {
    by_rows(&(stage.weights() - expected).zip_map(&stage.weights_standard_error(), in_errors))
}
