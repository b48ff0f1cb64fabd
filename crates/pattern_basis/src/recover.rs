use delta::{Pairs, Rate};
use nalgebra::{DMatrix, DVector, stack};
use rand::{Rng, RngExt};

use crate::basis::cholesky;
use crate::error::{Error, check_entries, check_shape};
use crate::fit::{Cost, Model, Patterns};
use crate::learner::Learner;

/// The pulls on an entry, in turn and in units of 1/rounding. A pull leaves the entry short of its
/// interval's end by about the number of unknowns divided by the pull.
const PULLS: [f64; 3] = [15.0, 150.0, 1500.0];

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
    residuals: DVector<f64>,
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
        let factor = cholesky(c)?;
        let mut seen = Vec::new();
        for (sweeps, weights) in snapshots {
            check_entries("weights", weights)?;
            check_shape("weights", weights.shape(), first.shape())?;
            let mut learner = Learner::new(c, rate)?;
            learner.sweeps(*sweeps)?;
            // A(n) = W*(n) C⁻¹, by two triangular solves.
            let mut a = learner.weights().transpose();
            factor.tr_solve_upper_triangular_mut(&mut a);
            factor.solve_upper_triangular_mut(&mut a);
            seen.push((a.transpose(), weights.clone()));
        }
        let (what, pattern) = ("key", first.ncols());
        if pattern < c.ncols() {
            return Err(Error::Dependent { what, pattern });
        }
        let model = Model { factor, seen };
        Ok(Self { model })
    }

    /// The least-squares fit: the best of `starts` descents from random patterns.
    pub fn least_squares(&self, starts: usize, rng: &mut dyn Rng) -> Result<Recovery, Error> {
        let mut fits = Vec::new();
        for _ in 0..starts {
            let random = |(n, p)| DMatrix::from_fn(n, p, |_, _| rng.random_range(-1.0..1.0));
            let [keys, targets] = self.shapes().map(random);
            let start = self.model.constrain(&stack![keys; targets])?;
            let fit = self.model.descend(start, Cost::Norm(2));
            fits.push((self.model.value(&fit, Cost::Norm(2)), fit));
        }
        let best = fits.into_iter().min_by(|(a, _), (b, _)| a.total_cmp(b));
        self.recovery(best.ok_or(Error::Empty { what: "starts" })?.1)
    }

    /// Minimises the sum of the residuals' `power`s, doubling the power on the way from `start`.
    ///
    /// A high power cares only for the largest residual. That suits weights that were rounded,
    /// whose errors have a hard limit.
    pub fn tighten(&self, start: &Recovery, power: u16) -> Result<Recovery, Error> {
        let mut patterns = self.patterns(start)?;
        let mut reached = 2;
        while reached < i32::from(power) {
            reached = i32::from(power).min(2 * reached);
            patterns = self.model.descend(patterns, Cost::Norm(reached));
        }
        self.recovery(patterns)
    }

    /// How low and how high each entry of `fit` can be pushed, while the others follow and every
    /// weight stays within `rounding` of the one seen.
    ///
    /// Each end is reached by some patterns that fit, so the true interval is at least this wide.
    /// The entries are pushed one at a time, so the two results are not themselves such patterns.
    ///
    /// # Errors
    /// [`Error::Misfit`] unless `fit` itself is within `rounding`.
    pub fn intervals(&self, fit: &Recovery, rounding: f64) -> Result<[Pairs; 2], Error> {
        let start = self.patterns(fit)?;
        let error = self.model.residuals(&start).amax();
        if rounding.is_nan() || error >= rounding {
            return Err(Error::Misfit { error, rounding });
        }
        let ends = |direction: f64| {
            let mut ends = start.clone();
            for (entry, end) in ends.iter_mut().enumerate() {
                let costs = PULLS.map(|p| Cost::Barrier(rounding, entry, direction * p / rounding));
                let push = |patterns, cost| self.model.descend(patterns, cost);
                *end = costs.into_iter().fold(start.clone(), push)[entry];
            }
            let (keys, targets) = self.model.split(&ends);
            Pairs::new(keys, targets)
        };
        Ok([ends(-1.0)?, ends(1.0)?])
    }

    /// The shapes of the keys and of the targets.
    fn shapes(&self) -> [(usize, usize); 2] {
        let (a, weights) = &self.model.seen[0];
        [(weights.ncols(), a.ncols()), (weights.nrows(), a.ncols())]
    }

    fn patterns(&self, fit: &Recovery) -> Result<Patterns, Error> {
        let (keys, targets) = (fit.pairs.inputs(), fit.pairs.targets());
        check_shape("keys", keys.shape(), self.shapes()[0])?;
        check_shape("targets", targets.shape(), self.shapes()[1])?;
        self.model.constrain(&stack![keys; targets])
    }

    fn recovery(&self, mut patterns: Patterns) -> Result<Recovery, Error> {
        // C's Cholesky factor links the same groups of pairs as C does.
        let linked = self.model.factor.symmetric_part();
        let (keys, _) = self.model.split(&patterns);
        let mut settled = vec![false; keys.ncols()];
        for (first, key) in keys.column_iter().enumerate() {
            let (sign, mut group) = (key[key.iamax()].signum(), vec![first]);
            while let Some(pair) = group.pop() {
                if !std::mem::replace(&mut settled[pair], true) {
                    patterns.column_mut(pair).scale_mut(sign);
                    group.extend((0..keys.ncols()).filter(|&other| linked[(pair, other)] != 0.0));
                }
            }
        }
        let (keys, targets) = self.model.split(&patterns);
        let (pairs, residuals) = (Pairs::new(keys, targets)?, self.model.residuals(&patterns));
        Ok(Recovery { pairs, residuals })
    }
}

impl Recovery {
    /// The keys and their targets.
    pub fn pairs(&self) -> &Pairs {
        &self.pairs
    }

    /// Fitted minus seen, for every weight: row by row, snapshot after snapshot.
    pub fn residuals(&self) -> &[f64] {
        self.residuals.as_slice()
    }

    /// The largest residual, whatever its sign.
    pub fn largest_error(&self) -> f64 {
        self.residuals.amax()
    }
}
