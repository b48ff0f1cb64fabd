//! The error on rows that were not learned, and the advice that follows from it.

mod budget;
mod folds;
mod learners;
mod stopping;

use nalgebra::DVector;
use statlearn::Dataset;

use crate::error::Result;
use crate::plan::Plan;
use crate::problem::Problem;
pub(crate) use budget::Choice;
pub use budget::{Adding, Budget};
pub(crate) use stopping::{Stop, new_errors};

/// Each target's error on new rows: on each row left out in turn, or on a series' last quarter.
#[derive(Clone, Debug)]
pub(crate) struct NewRows {
    pub(crate) regression: DVector<f64>,
    /// That of always answering the mean of the rows that were learned.
    pub(crate) mean: DVector<f64>,
}

impl NewRows {
    pub(crate) fn of(problem: &Problem) -> Result<Self> {
        let (data, rows) = (problem.data(), problem.rows() as f64);
        if problem.is_series() {
            let (learned, new) = data.split(&folds::splits(problem, 1)?[0])?;
            let constant = |data: &Dataset| data.with_bias(true).select(&[]);
            return Ok(Self {
                regression: new.mse(&learned.regression()?)?,
                mean: constant(&new)?.mse(&constant(&learned)?.regression()?)?,
            });
        }
        let errors = data.leave_one_out()?;
        Ok(Self {
            regression: errors.component_mul(&errors).column_mean(),
            mean: problem.spreads() * (rows / (rows - 1.0)).powi(2),
        })
    }

    /// The targets for which these errors on new rows are worse than the mean's.
    pub(crate) fn failing(&self, problem: &Problem, errors: &DVector<f64>) -> Vec<usize> {
        let fails =
            |&o: &usize| errors[o] > self.mean[o] && !problem.tolerances[o].is_exact(errors[o]);
        (0..errors.len()).filter(fails).collect()
    }
}

/// A plan, judged on new rows.
#[derive(Clone, Debug)]
pub(crate) struct Advice {
    pub(crate) plan: Plan,
    /// Where to stop, if that is much better than going on to regression.
    pub(crate) stop: Option<Stop>,
    /// The targets for which it does worse than the mean, even so.
    pub(crate) failing: Vec<usize>,
}

impl Advice {
    /// For this plan, unless it is worse than the mean only for lack of a bias.
    pub(crate) fn new(plan: Plan) -> Self {
        let own = Self::of(plan);
        if own.failing.is_empty() || own.plan.problem.bias {
            return own;
        }
        let biased = own.plan.on(&own.plan.problem.with_bias(true));
        match biased.map(|plan| Self::of(plan.quicker().unwrap_or(plan))) {
            Ok(other) if other.failing.is_empty() => other,
            _ => own,
        }
    }

    fn of(plan: Plan) -> Self {
        let (problem, mut stop, mut failing) = (&plan.problem, None, Vec::new());
        if let Some(new) = problem.new_rows() {
            // The rule ends up to two slacks above regression.
            let jitter = problem.slacks(&plan.regression.mse) * 2.0;
            failing = new.failing(problem, &(&new.regression + jitter));
            stop = Stop::find(&plan, new, !failing.is_empty());
            if let Some(stop) = &stop {
                failing = new.failing(problem, &stop.errors);
            }
        }
        Self {
            plan,
            stop,
            failing,
        }
    }

    /// Whether no target is worth learning.
    pub(crate) fn is_futile(&self) -> bool {
        self.failing.len() == self.plan.problem.targets.len()
    }
}
