//! The test for convergence: how far the responses are from those of least squares.
//!
//! A small change in the weights or in the error proves nothing, since a slow mode changes
//! little. But with g = E[δ iᵀ], an output's mean squared distance from its least-squares
//! response is exactly g R⁺ gᵀ, however slow the mode.

use nalgebra::DMatrix;
use numerics::eigen::Eigen;
use numerics::matrix::row_norms;

use crate::Correlations;

pub(crate) struct Goal {
    correlations: Correlations,
    /// A square root of R's inverse, on R's range.
    whitener: DMatrix<f64>,
    /// The distance allowed to each output.
    allowed: Vec<f64>,
}

impl Goal {
    pub(crate) fn new(correlations: Correlations, start: &DMatrix<f64>, tolerance: f64) -> Self {
        let whitener = whitener(&correlations.r);
        let responses = row_norms(&(&correlations.r_io * &whitener));
        let at_start = row_norms(&(correlations.downhill(start) * &whitener));
        // Where the best response is zero, the tolerance is a fraction of the starting distance.
        let allowed = (responses.into_iter().zip(at_start))
            .map(|(response, start)| tolerance * if response > 0.0 { response } else { start })
            .collect();
        Self {
            correlations,
            whitener,
            allowed,
        }
    }

    pub(crate) fn is_met_by(&self, weights: &DMatrix<f64>) -> bool {
        let distances = row_norms(&(self.correlations.downhill(weights) * &self.whitener));
        std::iter::zip(&distances, &self.allowed).all(|(distance, allowed)| distance <= allowed)
    }
}

/// Works on R scaled to a unit diagonal, so that an input in small units is not taken for zero.
fn whitener(r: &DMatrix<f64>) -> DMatrix<f64> {
    let inverse_root = |value: f64, floor: f64| if value > floor { value.powf(-0.5) } else { 0.0 };
    let n = r.nrows();
    let scales = r.diagonal().map(|power| inverse_root(power, 0.0));
    let modes = Eigen::of(&DMatrix::from_fn(n, n, |i, j| {
        scales[i] * r[(i, j)] * scales[j]
    }));
    let rounding = 4.0 * n as f64 * f64::EPSILON * modes.values.max();
    let gains = modes.values.map(|lambda| inverse_root(lambda, rounding));
    DMatrix::from_fn(n, n, |i, j| scales[i] * modes.vectors[(i, j)] * gains[j])
}
