use delta::{Pairs, Rate};
use nalgebra::DMatrix;
use rand::{Rng, RngExt};

use crate::error::{check_entries, check_shape};
use crate::fit::{Model, Patterns};
use crate::{Error, Learner};

/// Weights in the unit basis, seen while the delta rule swept through pairs that are now lost.
///
/// With keys X and targets T, the weights after n sweeps are T W\*(n) C⁻¹ Xᵀ, and W\*(n) follows
/// from C and η. So X and T can be fitted, subject to XᵀX = C and targets of unit length. The
/// final weights alone do not fix them: it takes a snapshot from early in learning too.
///
/// A step of the fit is cubic in the number of entries in X and T, so it suits up to about 1,000.
///
/// ```
/// use delta::{Pairs, Rate, Rule, Training};
/// use nalgebra::dmatrix;
/// use rand::SeedableRng;
///
/// let (keys, rate) = (dmatrix![1.0, 0.6; 0.0, 0.8], Rate::stone(1.2)?);
/// let lost = Pairs::new(keys.clone(), dmatrix![0.8, 0.0; 0.6, 1.0])?;
/// let mut snapshots = Vec::new();
/// for sweeps in [1, 2, 8] {
///     let run = Training::new(Rule::Delta, rate).sweeps(sweeps).run(&lost)?;
///     snapshots.push((sweeps, run.weights()?.clone()));
/// }
///
/// let evidence = pattern_basis::Evidence::new(&keys.tr_mul(&keys), rate, &snapshots)?;
/// let found = evidence.least_squares(10, &mut rand_pcg::Pcg64::seed_from_u64(1))?;
/// assert!((found.pairs().inputs() - keys).amax() < 1e-9);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone)]
pub struct Evidence {
    model: Model,
}

/// Patterns fitted to [`Evidence`].
///
/// Negating a key with its target changes no weight, and changes C only through its correlated
/// neighbours. So each group of correlated pairs has one free sign. It is chosen to make the
/// largest entry of the group's first key positive.
#[derive(Debug, Clone)]
pub struct Recovery {
    pairs: Pairs,
    residuals: Vec<f64>,
}

impl Evidence {
    /// Each snapshot is a number of sweeps from zero weights, in order, and the weights then.
    pub fn new(
        c: &DMatrix<f64>,
        rate: Rate,
        snapshots: &[(usize, DMatrix<f64>)],
    ) -> Result<Self, Error> {
        let (_, first) = snapshots
            .first()
            .ok_or(Error::Empty { what: "snapshots" })?;
        let mut seen = Vec::new();
        for (sweeps, weights) in snapshots {
            check_entries("weights", weights)?;
            check_shape("weights", weights.shape(), first.shape())?;
            let mut learner = Learner::new(c, rate)?;
            learner.sweeps(*sweeps)?;
            seen.push((learner.weights().clone(), weights.clone()));
        }
        if first.ncols() < c.ncols() {
            return Err(Error::Dependent {
                what: "key",
                pattern: first.ncols(),
            });
        }
        Ok(Self {
            model: Model::new(c, seen)?,
        })
    }

    /// The least-squares fit: the best of `starts` descents from random patterns.
    pub fn least_squares(&self, starts: usize, rng: &mut dyn Rng) -> Result<Recovery, Error> {
        let mut random =
            |(units, pairs)| DMatrix::from_fn(units, pairs, |_, _| rng.random_range(-1.0..1.0));
        let mut fits = Vec::new();
        for _ in 0..starts {
            let [keys, targets] = self.model.shapes().map(&mut random);
            let start = self.model.constrain(&keys, &targets)?;
            fits.push(self.model.descend(start, 2));
        }
        let best = fits.into_iter().min_by(|(_, a), (_, b)| a.total_cmp(b));
        self.recovery(best.ok_or(Error::Empty { what: "starts" })?.0)
    }

    /// Minimises the sum of the residuals' `power`s, doubling the power on the way from `start`.
    ///
    /// A high power cares only for the largest residual. That suits weights that were rounded,
    /// whose errors have a hard limit.
    pub fn tighten(&self, start: &Recovery, power: u16) -> Result<Recovery, Error> {
        let (keys, targets) = (start.pairs.inputs(), start.pairs.targets());
        let [key_shape, target_shape] = self.model.shapes();
        check_shape("keys", keys.shape(), key_shape)?;
        check_shape("targets", targets.shape(), target_shape)?;

        let mut patterns = self.model.constrain(keys, targets)?;
        let mut reached = 2;
        while reached < i32::from(power) {
            reached = i32::from(power).min(2 * reached);
            (patterns, _) = self.model.descend(patterns, reached);
        }
        self.recovery(patterns)
    }

    fn recovery(&self, mut patterns: Patterns) -> Result<Recovery, Error> {
        choose_signs(&mut patterns, self.model.c());
        let residuals = self.model.residuals(&patterns).as_slice().to_vec();
        Ok(Recovery {
            pairs: Pairs::new(patterns.keys, patterns.targets)?,
            residuals,
        })
    }
}

impl Recovery {
    /// The keys and their targets.
    pub fn pairs(&self) -> &Pairs {
        &self.pairs
    }

    /// Fitted minus seen, for every weight: row by row, snapshot after snapshot.
    pub fn residuals(&self) -> &[f64] {
        &self.residuals
    }

    /// The largest residual, whatever its sign.
    pub fn largest_error(&self) -> f64 {
        self.residuals
            .iter()
            .fold(0.0, |largest, residual| residual.abs().max(largest))
    }
}

fn choose_signs(patterns: &mut Patterns, c: &DMatrix<f64>) {
    let mut settled = vec![false; c.ncols()];
    for first in 0..c.ncols() {
        let key = patterns.keys.column(first);
        let sign = key[key.iamax()].signum();
        let mut group = vec![first];
        while let Some(pair) = group.pop() {
            if !std::mem::replace(&mut settled[pair], true) {
                patterns.keys.column_mut(pair).scale_mut(sign);
                patterns.targets.column_mut(pair).scale_mut(sign);
                group.extend((0..c.ncols()).filter(|&other| c[(pair, other)] != 0.0));
            }
        }
    }
}
