use std::sync::Arc;

use delta::Rate;
use nalgebra::{DMatrix, DVector};
use numerics::check::all_finite;
use numerics::geometric;
use numerics::matrix::{beside, row_norms, scale_columns};
use numerics::span::Span;
use numerics::svd::Singular;

use crate::error::{failed, finite};
use crate::{Curve, Error, Result};

/// The principal axes of the error bowl, R = Q Λ Qᵀ, and how much error lies along each
/// (Bakker's Eq. 5):
///
/// ```text
/// ξ = ξmin + Σ λₖ v′ₖ²
/// ```
///
/// Modes come in ascending order of eigenvalue. Those past the rank are exactly zero and come
/// first. The others are each accurate relative to their own size, whatever the inputs' units.
/// Past rank 256 that may be to only seven digits.
#[derive(Clone, Debug)]
pub struct Modes {
    eigenvalues: DVector<f64>,
    /// Clones share it, since it has inputs² entries at any rank.
    vectors: Arc<DMatrix<f64>>,
    least_mse: f64,
    pub(crate) whitener: DMatrix<f64>,
    /// E\[y tᵀ\] for the whitened inputs y.
    pub(crate) coordinates: DMatrix<f64>,
}

impl Modes {
    pub(crate) fn new(span: &Span) -> Result<Self> {
        let singular = Singular::new(span).map_err(failed)?;
        let null = span.null().map_err(failed)?;
        let squares = singular.values.iter().map(|value| value * value);
        if !squares.clone().all(f64::is_normal) {
            return Err(Error::OutOfRange("eigenvalues"));
        }
        let eigenvalues = std::iter::repeat_n(0.0, null.ncols()).chain(squares);
        let modes = Self {
            eigenvalues: DVector::from_vec(eigenvalues.collect()),
            vectors: Arc::new(beside(&[&null, &singular.vectors])),
            least_mse: span.residuals.iter().sum::<f64>() / span.residuals.len().max(1) as f64,
            whitener: singular.whitener,
            coordinates: singular.coordinates,
        };
        let in_range = all_finite(&[modes.least_mse + modes.shares().sum()]);
        in_range.then_some(modes).ok_or(Error::OutOfRange("error"))
    }

    /// The eigenvalues of R, ascending.
    pub fn eigenvalues(&self) -> &DVector<f64> {
        &self.eigenvalues
    }

    /// Q: a unit eigenvector in each column.
    pub fn vectors(&self) -> &DMatrix<f64> {
        &self.vectors
    }

    /// Q Λ^(−½) for the modes that are not zero: it makes inputs uncorrelated, with unit power.
    pub fn whitener(&self) -> &DMatrix<f64> {
        &self.whitener
    }

    /// The number of eigenvalues that are not zero.
    pub fn rank(&self) -> usize {
        self.coordinates.nrows()
    }

    /// λmax over the smallest eigenvalue that is not zero, if there is one.
    pub fn condition_number(&self) -> Option<f64> {
        Some(self.positive().last()? / self.positive().first()?)
    }

    /// The error that no weights can remove: Bakker's ξmin.
    pub fn least_mse(&self) -> f64 {
        self.least_mse
    }

    /// The error that learning each mode removes, λₖ v′ₖ² at zero weights. With the
    /// [least error](Self::least_mse), the shares add up to the error at the start.
    pub fn shares(&self) -> DVector<f64> {
        let mut shares = DVector::zeros(self.eigenvalues.len());
        let outputs = self.coordinates.ncols().max(1) as f64;
        for (k, row) in self.coordinates.row_iter().enumerate() {
            shares[self.zeros() + k] = row.norm_squared() / outputs;
        }
        shares
    }

    /// Qᵀ R_IOᵀ: each target's correlation with each mode, modes × outputs. Unlike that product,
    /// it is accurate for the slowest modes too.
    pub fn target_correlations(&self) -> DMatrix<f64> {
        let all = self.coordinates.clone().insert_rows(0, self.zeros(), 0.0);
        all.map_with_location(|k, _, coordinate| coordinate * self.eigenvalues[k].sqrt())
    }

    /// The least error without each input in turn. An input that the others can replace costs
    /// nothing to lose.
    pub fn least_mse_without(&self) -> DVector<f64> {
        let outputs = self.coordinates.ncols().max(1) as f64;
        let weights = &self.whitener * &self.coordinates;
        let lengths = row_norms(&self.whitener);
        DVector::from_fn(self.eigenvalues.len(), |input, _| {
            if (0..self.zeros()).any(|k| self.vectors[(input, k)] != 0.0) {
                return self.least_mse;
            }
            self.least_mse + (weights.row(input) / lengths[input]).norm_squared() / outputs
        })
    }

    /// 2/λmax (Bakker's Eq. 9). Below it steepest descent converges, and so does the mean of many
    /// runs of the delta rule. A single run may still explode.
    pub fn mean_bound(&self) -> Result<Rate> {
        Ok(Rate::stone(2.0 / self.largest()?)?)
    }

    /// E\[W(n)\] of the delta rule from zero weights, which is also W(n) of steepest descent:
    /// W* (I − (I − η R)ⁿ), as in Stone's Eq. 9 and Bakker's Eq. 7.
    pub fn expected_weights(&self, rate: Rate, trials: usize) -> Result<DMatrix<f64>> {
        let learned = |lambda: &f64| {
            let decay = rate.as_stone() * lambda;
            decay * geometric::sum(decay, trials as f64)
        };
        let mut coordinates = self.coordinates.transpose();
        let learned = Vec::from_iter(self.positive().iter().map(learned));
        scale_columns(&mut coordinates, &learned);
        let weights = coordinates * self.whitener.transpose();
        finite(weights, Error::Unstable("expected weights"))
    }

    /// The learning curve of steepest descent.
    pub fn descent(&self, rate: Rate) -> Curve {
        let shares = self.shares();
        let modes = self.eigenvalues.iter().copied().zip(shares.iter().copied());
        Curve::descent(modes, self.least_mse, rate)
    }

    /// The eigenvalues that are not zero.
    pub(crate) fn positive(&self) -> &[f64] {
        &self.eigenvalues.as_slice()[self.zeros()..]
    }

    /// λmax.
    pub(crate) fn largest(&self) -> Result<f64> {
        self.positive().last().copied().ok_or(Error::NoSignal)
    }

    fn zeros(&self) -> usize {
        self.eigenvalues.len() - self.rank()
    }
}
