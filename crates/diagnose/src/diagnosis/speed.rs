//! How some set of inputs learns, measured by steepest descent, which has no jitter.

use delta::Rate;
use nalgebra::{DMatrix, DVector};
use statlearn::{Curve, Dataset, Modes};

use crate::error::Result;
use crate::problem::Problem;

/// Fewer steps than this count as this many in a comparison, since 1 against 2 is no finding.
const FEWEST: f64 = 3.0;

/// A mean squared error for each target.
pub(crate) type Errors = DVector<f64>;

#[derive(Clone, Debug, Default)]
pub(crate) struct Speed {
    /// The eigenvalues, ascending.
    pub(crate) values: Vec<f64>,
    /// Each target's correlation with each mode.
    correlations: DMatrix<f64>,
    /// Each target's least error.
    pub(crate) errors: Errors,
    /// λmax over the smallest eigenvalue that is not zero.
    pub(crate) condition: Option<f64>,
    /// At rate 1/λmax, until every target is near its least error.
    pub(crate) steps: Option<f64>,
}

impl Speed {
    pub(crate) fn new(problem: &Problem, values: &[f64], p: DMatrix<f64>, errors: &Errors) -> Self {
        let mut speed = Self::untimed(errors, None);
        (speed.values, speed.correlations) = (values.to_vec(), p);
        let ends = values.get(speed.zeros()).zip(values.last());
        speed.condition = ends.map(|(smallest, largest)| largest / smallest);
        speed.steps = speed.steps_at(1.0 / speed.largest(), &problem.slacks(errors));
        speed
    }

    pub(crate) fn of_modes(problem: &Problem, modes: &Modes, errors: &Errors) -> Self {
        let values = modes.eigenvalues().as_slice();
        Self::new(problem, values, modes.target_correlations(), errors)
    }

    /// Of another view of the problem's table, by a decomposition of its own.
    pub(crate) fn afresh(problem: &Problem, data: &Dataset) -> Result<Self> {
        let errors = data.model(&data.moments().limit()?)?.mse;
        Ok(Self::of_modes(problem, data.modes()?, &errors))
    }

    /// Of inputs whose modes were not found.
    pub(crate) fn untimed(errors: &Errors, condition: Option<f64>) -> Self {
        Self {
            errors: errors.clone(),
            condition,
            ..Self::default()
        }
    }

    /// The steps to the goal that is shared with a learner whose least errors are `others`: for
    /// each target, to come near the higher of the two least errors.
    pub(crate) fn shared_goal_steps(&self, problem: &Problem, others: &Errors) -> Option<f64> {
        let higher = self.errors.zip_map(others, f64::max);
        if higher == self.errors {
            return self.steps;
        }
        let rooms = &higher - &self.errors + problem.slacks(&higher);
        self.steps_at(1.0 / self.largest(), &rooms)
    }

    /// The steps at this rate until each target's error is within its room of the least.
    pub(crate) fn steps_at(&self, rate: f64, rooms: &Errors) -> Option<f64> {
        let (rate, mut last) = (Rate::stone(rate).ok()?, 0.0);
        for (column, &room) in self.correlations.column_iter().zip(rooms) {
            let learned = self.values.iter().zip(column.iter()).skip(self.zeros());
            let shares = learned.map(|(&value, p)| (value, (p / value.sqrt()).powi(2)));
            let curve = Curve::descent(shares, 0.0, rate);
            if curve.at(last) > room {
                last = curve.steps_to(room)?;
            }
        }
        Some(last)
    }

    /// λmax. With nothing to learn, any rate will do.
    pub(crate) fn largest(&self) -> f64 {
        self.values[self.zeros()..].last().copied().unwrap_or(1.0)
    }

    /// The number of eigenvalues that are zero.
    pub(crate) fn zeros(&self) -> usize {
        self.values.partition_point(|value| *value <= 0.0)
    }
}

impl Problem {
    pub(crate) fn speed(&self) -> Result<Speed> {
        let errors = &self.regression()?.mse;
        Ok(Speed::of_modes(self, self.data().modes()?, errors))
    }
}

/// The factor by which a change divides the steps. `None` stands for too many to predict.
pub(crate) fn gain(before: Option<f64>, after: Option<f64>) -> f64 {
    after.map_or(0.0, |after| {
        before.unwrap_or(f64::INFINITY) / after.max(FEWEST)
    })
}
