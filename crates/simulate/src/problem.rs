//! The made-up problem: 120 white normal features with weights βₖ ∝ 1/k, of which some are kept.

use anyhow::Result;
use delta::Pairs;
use nalgebra::{DMatrix, DVector};
use numerics::vector::dot;
use rand_pcg::Pcg64;
use statlearn::Moments;

use crate::Spread;
use crate::random::random_matrix;

/// How many features there are to choose from.
pub const FEATURES: usize = 120;
const NOISE: f64 = 0.25;

/// The true weights β, whose squares sum to 1.
pub fn weights() -> DVector<f64> {
    DVector::from_fn(FEATURES, |k, _| signal(1).sqrt() / (k + 1) as f64)
}

/// The sum of β² over the features that are kept.
pub(crate) fn signal(kept: usize) -> f64 {
    let sum = |last| (1..=last).map(|k| 1.0 / (k * k) as f64).sum::<f64>();
    sum(kept) / sum(FEATURES)
}

/// The noise, and the signal in the features that are left out.
pub fn least_error(kept: usize) -> f64 {
    NOISE + 1.0 - signal(kept)
}

/// The expected error on new rows of the least-squares weights of least norm. It is infinite where
/// the numbers of features and rows differ by 1 or less.
pub fn least_squares_error(kept: usize, rows: usize) -> f64 {
    let (rank, spare) = (kept.min(rows) as f64, kept.abs_diff(rows).saturating_sub(1));
    least_error(kept) * (1.0 + rank / spare as f64) + (1.0 - rank / kept as f64) * signal(kept)
}

/// The same error, measured on 100 random tables.
pub fn simulate_least_squares(kept: usize, rows: usize, rng: &mut Pcg64) -> Result<Spread> {
    let chain = Chain::new(kept, 0.0);
    let error = |_| Ok(chain.error(&Moments::of(&chain.draw(rows, rng)?)?.limit()?));
    Ok(Spread::of((0..100).map(error).collect::<Result<Vec<_>>>()?))
}

/// The kept features z, mixed as xₖ = ρ xₖ₋₁ + √(1 − ρ²) zₖ. Mixing leaves the least error alone.
pub(crate) struct Chain {
    rho: f64,
    best: Vec<f64>,
}

impl Chain {
    pub(crate) fn new(kept: usize, rho: f64) -> Self {
        // The first feature has none before it, so it is z₁ itself.
        let mut own = weights().rows(0, kept).push(0.0);
        own.rows_mut(1, kept).unscale_mut((1.0 - rho * rho).sqrt());
        let best = (0..kept).map(|k| own[k] - rho * own[k + 1]).collect();
        Self { rho, best }
    }

    pub(crate) fn moments(&self) -> Result<Moments> {
        let kept = self.best.len();
        let r = DMatrix::from_fn(kept, kept, |j, k| self.rho.powi(j.abs_diff(k) as i32));
        let best = DMatrix::from_row_slice(1, kept, &self.best);
        Ok(Moments::linear(&r, &best, least_error(kept))?)
    }

    /// The features that are left out are independent of the rest, so they are drawn as noise.
    pub(crate) fn draw(&self, rows: usize, rng: &mut Pcg64) -> Result<Pairs> {
        let (kept, own) = (self.best.len(), (1.0 - self.rho * self.rho).sqrt());
        let mut x = random_matrix(kept, rows, rng);
        let mut d = random_matrix(1, rows, rng) * least_error(kept).sqrt();
        for (row, d) in x.as_mut_slice().chunks_mut(kept).zip(d.as_mut_slice()) {
            (1..kept).for_each(|k| row[k] = self.rho * row[k - 1] + own * row[k]);
            *d += dot(&self.best, row);
        }
        Ok(Pairs::new(x, d)?)
    }

    /// The error of these weights on new rows. Each zₖ reaches the output through all later features.
    pub(crate) fn error(&self, weights: &DMatrix<f64>) -> f64 {
        let (mut reach, mut excess, shared) = (0.0, 0.0, self.rho * self.rho);
        for (weight, best) in weights.as_slice().iter().zip(&self.best).rev() {
            reach = weight - best + self.rho * reach;
            excess += (1.0 - shared) * reach * reach;
        }
        least_error(self.best.len()) + excess + shared * reach * reach
    }
}
