//! Cross-validation: which rows are held out, and the errors on them.

use nalgebra::{DMatrix, DVector};
use rand::SeedableRng;
use rand_pcg::Pcg64;
use statlearn::{Dataset, Split};

use crate::error::Result;
use crate::problem::Problem;

/// There are more than five folds only as far as this many products allow.
const WORK: f64 = 5e8;

/// Up to `most` seeded folds. A series has one, which holds out its last quarter.
pub(super) fn splits(problem: &Problem, most: usize) -> Result<Vec<Split>> {
    let (rows, inputs) = (problem.rows(), problem.inputs() as f64);
    if problem.is_series() {
        return Ok(vec![Split::in_time(rows, rows.div_ceil(4))?]);
    }
    let affordable = WORK / (inputs * inputs * (rows as f64 + 30.0 * inputs));
    let folds = (affordable as usize).clamp(5, most).min(rows);
    Ok(Split::folds(rows, folds, &mut Pcg64::seed_from_u64(0))?)
}

/// The squared errors on the new rows of always answering the learned rows' mean.
pub(super) fn baseline(learned: &Dataset, new: &Dataset) -> Result<DMatrix<f64>> {
    let means = learned.moments().target_mean();
    let new = new.select(&[])?.with_bias(true).pairs()?;
    let squared_error = |o: usize, _, target: f64| (target - means[o]).powi(2);
    Ok(new.targets().map_with_location(squared_error))
}

/// Sums over held-out rows, for one learner.
#[derive(Clone, Debug)]
pub(super) struct Tally {
    rows: f64,
    /// Each target's squared errors.
    errors: DVector<f64>,
    /// The square of a row's mean error over the targets, in this unit, lest it overflow.
    squares: f64,
    unit: f64,
    /// A row's gain over the mean, summed over the targets on their own scales, and its square.
    gains: [f64; 2],
}

impl Tally {
    /// Takes the mean's squared errors, and the learner's `squared_error(target, row)`.
    pub(super) fn of(
        problem: &Problem,
        mean: &DMatrix<f64>,
        squared_error: impl Fn(usize, usize) -> f64,
    ) -> Self {
        let spreads = problem.spreads().map(|it| it.max(f64::MIN_POSITIVE));
        let (targets, rows) = mean.shape();
        let unit = spreads.max();
        let (mut errors, mut squares, mut gains) = (DVector::zeros(targets), 0.0, [0.0; 2]);
        for row in 0..rows {
            let (mut total, mut gain) = (0.0, 0.0);
            for (o, spread) in spreads.iter().enumerate() {
                let error = squared_error(o, row);
                errors[o] += error;
                total += error;
                gain += (mean[(o, row)] - error) / spread;
            }
            squares += (total / targets as f64 / unit).powi(2);
            gains = [gains[0] + gain, gains[1] + gain * gain];
        }
        Self {
            rows: rows as f64,
            errors,
            squares,
            unit,
            gains,
        }
    }

    /// Adds up the folds, each of which has a tally for each learner.
    pub(super) fn totals(folds: Vec<Vec<Self>>) -> Vec<Self> {
        let add = |(a, b): (Self, Self)| Self {
            rows: a.rows + b.rows,
            errors: a.errors + b.errors,
            squares: a.squares + b.squares,
            unit: a.unit,
            gains: [0, 1].map(|k| a.gains[k] + b.gains[k]),
        };
        let totals = folds
            .into_iter()
            .reduce(|a, b| a.into_iter().zip(b).map(add).collect());
        totals.unwrap_or_default()
    }

    /// Each target's mean squared error.
    pub(super) fn errors(&self) -> DVector<f64> {
        &self.errors / self.rows
    }

    /// Of the mean of those.
    pub(super) fn standard_error(&self) -> f64 {
        self.unit * self.error_of_mean([self.errors.mean() / self.unit, self.squares])
    }

    /// What learners are ranked by. The higher, the better.
    pub(super) fn gain(&self) -> f64 {
        self.gains[0] / self.rows
    }

    /// The best of many learners gains a standard error by chance. One that learns nothing gains
    /// 2/rows on a target whose mean is zero, since it is spared estimating that.
    pub(super) fn beats_the_mean(&self) -> bool {
        self.gain() > self.error_of_mean(self.gains) + 2.0 * self.errors.len() as f64 / self.rows
    }

    fn error_of_mean(&self, [sum, squares]: [f64; 2]) -> f64 {
        let variance = (squares - sum * sum / self.rows).max(0.0) / (self.rows - 1.0).max(1.0);
        (variance / self.rows).sqrt()
    }
}
