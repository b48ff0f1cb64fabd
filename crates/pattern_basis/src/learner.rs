use delta::Rate;
use nalgebra::{DMatrix, DVector};

use crate::Error;
use crate::basis::cholesky;

/// At a safe rate no pair's error can exceed the square root of C's condition number, which f64
/// keeps under this.
const EXPLODED: f64 = 1e8;

/// The delta rule in the pattern basis, where key j and target j are both the j-th unit vector.
///
/// It starts from W\* = 0, and has learned every pair when W\* = I. Pairs are counted from 0.
#[derive(Debug, Clone, PartialEq)]
pub struct Learner {
    c: DMatrix<f64>,
    eta: f64,
    weights: DMatrix<f64>,
    trials: usize,
}

impl Learner {
    /// `c` holds the inner products of independent keys: it is symmetric and positive definite.
    pub fn new(c: &DMatrix<f64>, rate: Rate) -> Result<Self, Error> {
        cholesky(c)?;
        Ok(Self {
            c: c.clone(),
            eta: rate.as_stone(),
            weights: DMatrix::zeros(c.nrows(), c.nrows()),
            trials: 0,
        })
    }

    /// One trial on pair `k`, by Eqs. 3 and 4. Returns its error δ\* before the change.
    ///
    /// # Errors
    /// [`Error::Diverged`] if the weights would explode. They then stay as they were.
    pub fn trial(&mut self, k: usize) -> Result<DVector<f64>, Error> {
        let delta = self.error(k)?;
        let weights = &self.weights + self.eta * &delta * self.c.row(k);

        let safe_rate = 2.0 / self.c.diagonal().max();
        if self.eta >= safe_rate && !weights.iter().all(|w| w.abs() < EXPLODED) {
            return Err(Error::Diverged {
                trial: self.trials + 1,
                safe_rate,
            });
        }
        self.weights = weights;
        self.trials += 1;
        Ok(delta)
    }

    /// Goes `count` times through all pairs in order.
    pub fn sweeps(&mut self, count: usize) -> Result<(), Error> {
        let pairs = self.c.nrows();
        (0..count)
            .flat_map(|_| 0..pairs)
            .try_for_each(|k| self.trial(k).map(drop))
    }

    /// W\*, targets by keys.
    pub fn weights(&self) -> &DMatrix<f64> {
        &self.weights
    }

    /// Eq. 5's potential errors: column j is the error δ\*ⱼ that pair j would have now.
    pub fn errors(&self) -> DMatrix<f64> {
        DMatrix::identity(self.c.nrows(), self.c.nrows()) - &self.weights
    }

    /// Eqs. 6 and 7: what a trial on pair `k` would add to [`errors`](Self::errors).
    /// Column j is −η cₖⱼ δ\*ₖ.
    pub fn error_change(&self, k: usize) -> Result<DMatrix<f64>, Error> {
        Ok(-self.eta * self.error(k)? * self.c.row(k))
    }

    /// Stone's Eₚ for each pair: the sum of squares of its error.
    pub fn pair_errors(&self) -> Vec<f64> {
        self.errors()
            .column_iter()
            .map(|delta| delta.norm_squared())
            .collect()
    }

    /// The mean square of [`errors`](Self::errors), over all cells.
    pub fn mse(&self) -> f64 {
        self.errors().norm_squared() / self.weights.len() as f64
    }

    /// Eq. 3: δ\* = t\* − W\* i\*.
    fn error(&self, pair: usize) -> Result<DVector<f64>, Error> {
        let pairs = self.c.nrows();
        if pair >= pairs {
            return Err(Error::NoSuchPair { pair, pairs });
        }
        let mut delta = -self.weights.column(pair);
        delta[pair] += 1.0;
        Ok(delta)
    }
}
