//! Distributions to draw pairs from.

use delta::Pairs;
use nalgebra::{DMatrix, DVector};
use numerics::matrix::{column, column_mut, part};
use numerics::vector::{add_scaled, fast};
use rand::distr::weighted::WeightedIndex;
use rand::{Rng, RngExt};
use rand_distr::StandardNormal;

use crate::{Dataset, Error, Moments, Result};

/// A distribution of pairs that does not change from trial to trial.
pub trait Sampler: Sync {
    /// Draws `count` independent pairs. It fails if `count` is zero.
    fn sample(&self, count: usize, rng: &mut dyn Rng) -> delta::Result<Pairs>;

    /// The distribution's exact moments, by which weights are judged.
    fn moments(&self) -> &Moments;
}

/// Jointly normal pairs.
///
/// ```
/// use nalgebra::{dmatrix, dvector};
/// use rand::SeedableRng;
/// use statlearn::{Moments, Normal, Sampler};
///
/// // A dog's size and the pitch of its bark.
/// let covariance = dmatrix![1.0, -0.8; -0.8, 1.0];
/// let dogs = Normal::new(Moments::from_covariance(&dvector![0.0, 0.0], &covariance, 1)?);
/// let pairs = dogs.sample(10_000, &mut rand_pcg::Pcg64::seed_from_u64(1))?;
/// assert!((Moments::of(&pairs)?.limit()?[0] + 0.8).abs() < 0.03);
/// # Ok::<(), statlearn::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Normal {
    moments: Moments,
    /// A square root of the covariance, without its zero columns.
    root: DMatrix<f64>,
}

impl Normal {
    /// The normal distribution with these moments. Its covariance may be singular.
    pub fn new(moments: Moments) -> Self {
        let root = &moments.root;
        let used = |&j: &usize| root.column(j).iter().any(|&x| x != 0.0);
        let root = root.select_columns(&(0..root.ncols()).filter(used).collect::<Vec<_>>());
        Self { moments, root }
    }
}

impl Sampler for Normal {
    fn sample(&self, count: usize, rng: &mut dyn Rng) -> delta::Result<Pairs> {
        let (mean, inputs) = (&self.moments.mean, self.moments.inputs());
        let mut pairs = DMatrix::from_vec(mean.len(), count, mean.as_slice().repeat(count));
        fast(
            #[inline(always)]
            || {
                for j in 0..count {
                    for k in 0..self.root.ncols() {
                        let draw = rng.sample(StandardNormal);
                        add_scaled(draw, column(&self.root, k), column_mut(&mut pairs, j));
                    }
                }
            },
        );
        let targets = part(&pairs, inputs..mean.len(), 0..count);
        Pairs::new(part(&pairs, 0..inputs, 0..count), targets)
    }

    fn moments(&self) -> &Moments {
        &self.moments
    }
}

/// A few types of trial, each with its own probability, as in an experiment on learning.
///
/// ```
/// use nalgebra::dmatrix;
/// use statlearn::{Sampler, TrialTypes};
///
/// // One cue, which is rewarded three times in four.
/// let pairs = delta::Pairs::new(dmatrix![1.0, 1.0], dmatrix![1.0, 0.0])?;
/// let trials = TrialTypes::new(pairs, &[3.0, 1.0])?;
/// assert!((trials.moments().limit()?[0] - 0.75).abs() < 1e-15);
/// # Ok::<(), statlearn::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct TrialTypes {
    pairs: Pairs,
    choice: WeightedIndex<f64>,
    moments: Moments,
}

impl TrialTypes {
    /// Takes a frequency for each pair. The frequencies need not sum to 1.
    pub fn new(pairs: Pairs, frequencies: &[f64]) -> Result<Self> {
        let total: f64 = frequencies.iter().sum();
        let choice = (frequencies.len() == pairs.len() && total.is_finite())
            .then(|| WeightedIndex::new(frequencies).ok())
            .flatten()
            .ok_or(Error::Frequencies(pairs.len()))?;
        let probabilities = DVector::from_column_slice(frequencies) / total;
        Ok(Self {
            moments: Moments::weighted(&pairs, &probabilities)?,
            pairs,
            choice,
        })
    }
}

impl Sampler for TrialTypes {
    fn sample(&self, count: usize, rng: &mut dyn Rng) -> delta::Result<Pairs> {
        let types = Vec::from_iter((0..count).map(|_| rng.sample(&self.choice)));
        let inputs = self.pairs.inputs().select_columns(&types);
        Pairs::new(inputs, self.pairs.targets().select_columns(&types))
    }

    fn moments(&self) -> &Moments {
        &self.moments
    }
}

/// Rows drawn at random with replacement, as the rule sees them.
impl Sampler for Dataset {
    fn sample(&self, count: usize, rng: &mut dyn Rng) -> delta::Result<Pairs> {
        let rows = (0..count).map(|_| rng.random_range(0..self.rows()));
        self.pairs_at(&Vec::from_iter(rows))
    }

    fn moments(&self) -> &Moments {
        self.moments()
    }
}
