//! The test for convergence: how far the responses are from those of least squares.
//!
//! A small change in the weights or in the error proves nothing, since a slow mode changes
//! little. But with g = E[δ iᵀ], an output's mean squared distance from its least-squares
//! response is exactly g R⁺ gᵀ, however slow the mode.

use nalgebra::DMatrix;

use crate::correlations::eigen;
use crate::pairs::length;
use crate::{Correlations, Result};

pub(crate) struct Goal {
    correlations: Correlations,
    /// A square root of R's inverse, on R's range.
    whitener: DMatrix<f64>,
    /// The distance allowed to each output.
    allowed: Vec<f64>,
}

impl Goal {
    pub(crate) fn new(
        correlations: Correlations,
        start: &DMatrix<f64>,
        tolerance: f64,
    ) -> Result<Self> {
        let whitener = whitener(correlations.r())?;
        let responses = row_lengths(&(correlations.r_io() * &whitener));
        let at_start = row_lengths(&(correlations.downhill(start) * &whitener));
        // Nothing is within a fraction of zero, so such an output is judged by where it began.
        let allowed = (responses.into_iter().zip(at_start))
            .map(|(response, start)| tolerance * if response > 0.0 { response } else { start })
            .collect();
        Ok(Self {
            correlations,
            whitener,
            allowed,
        })
    }

    pub(crate) fn is_met_by(&self, weights: &DMatrix<f64>) -> bool {
        let distances = row_lengths(&(self.correlations.downhill(weights) * &self.whitener));
        distances
            .iter()
            .zip(&self.allowed)
            .all(|(distance, allowed)| distance <= allowed)
    }
}

/// Works on R scaled to a unit diagonal, so that an input in small units is not taken for zero.
fn whitener(r: &DMatrix<f64>) -> Result<DMatrix<f64>> {
    let inverse_root = |value: f64, floor: f64| if value > floor { value.powf(-0.5) } else { 0.0 };
    let n = r.nrows();
    let scales = r.diagonal().map(|power| inverse_root(power, 0.0));
    let modes = eigen(DMatrix::from_fn(n, n, |i, j| {
        scales[i] * r[(i, j)] * scales[j]
    }))?;
    let rounding = 4.0 * n as f64 * f64::EPSILON * modes.eigenvalues.max();
    let gains = modes
        .eigenvalues
        .map(|lambda| inverse_root(lambda, rounding));
    Ok(DMatrix::from_fn(n, n, |i, j| {
        scales[i] * modes.eigenvectors[(i, j)] * gains[j]
    }))
}

pub(crate) fn row_lengths(matrix: &DMatrix<f64>) -> Vec<f64> {
    matrix
        .transpose()
        .as_slice()
        .chunks_exact(matrix.ncols())
        .map(length)
        .collect()
}
