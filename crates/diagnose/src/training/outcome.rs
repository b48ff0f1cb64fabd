//! How a run ended, beside regression and the prediction.

use delta::{Rate, Run};
use nalgebra::{DMatrix, DVector};
use statlearn::Model;

use super::settings::Settings;
use super::shortfall::Shortfall;
use crate::error::{Error, Result};
use crate::new_rows::{Advice, new_errors};
use crate::plan::Plan;
use crate::remedy::Remedy;
use crate::theory::Forecast;
use crate::weights::unsettled;

/// The slacks that jitter may add to a good model's error.
pub(super) const JITTER: f64 = 10.0;

/// A run that stopped early may have this many times the best stop's error on new rows.
const CHANCE: f64 = 1.25;

/// What any run leaves, whether or not it diverged.
#[derive(Clone, Debug)]
pub(crate) struct Record {
    pub(crate) plan: Plan,
    pub(crate) settings: Settings,
    /// At the run's rate.
    pub(crate) forecast: Forecast,
    pub(crate) steps: usize,
    /// Each traced step with its error, and the same for the average.
    pub(crate) curves: [Vec<(f64, f64)>; 2],
}

/// A trained model, with its distance from regression and from the prediction.
#[derive(Clone, Debug)]
pub struct Outcome {
    pub(crate) record: Record,
    pub(crate) model: Model,
    /// Each target's error to expect on new rows.
    pub(crate) new_errors: Option<DVector<f64>>,
    /// From regression's weights on the inputs, as a fraction of the longer of the two.
    pub(crate) distance: f64,
    pub(super) good: bool,
    /// The inputs whose weights are far off, although the error is near the least.
    pub(crate) unsettled: Vec<usize>,
    shortfalls: Vec<Shortfall>,
}

/// A run whose weights exploded.
#[derive(Clone, Debug)]
pub struct Divergence(pub(crate) Record);

impl Record {
    pub(super) fn new(plan: Plan, settings: &Settings, rate: Rate, run: &Run) -> Self {
        let mut curves = [Vec::new(), Vec::new()];
        for at in run.trace() {
            let weights = [Some(&at.weights), at.average.as_ref()];
            for (curve, weights) in curves.iter_mut().zip(weights) {
                let error = weights.and_then(|w| plan.problem.data().moments().mse(w).ok());
                curve.extend(error.map(|error| (at.step as f64, error)));
            }
        }
        Self {
            settings: *settings,
            forecast: plan.at(rate),
            steps: run.steps(),
            curves,
            plan,
        }
    }

    /// The expected error after as many steps on random rows.
    pub(crate) fn predicted(&self) -> f64 {
        self.forecast.curve.at(self.steps as f64)
    }

    /// Whether the expected error has come near its floor.
    pub(super) fn has_finished(&self) -> bool {
        (self.forecast.steps).is_some_and(|needed| needed <= self.steps as f64)
    }
}

impl Outcome {
    pub(super) fn new(record: Record, weights: &DMatrix<f64>) -> Result<Self> {
        let (plan, steps) = (&record.plan, record.steps as f64);
        let model = plan.problem.data().model(weights)?;
        let best = plan.problem.data().moments().limit()?;
        let unit = best.amax().max(weights.amax()).max(f64::MIN_POSITIVE);
        let [learned, best] = [weights / unit, best / unit];
        // A run that needs many steps is told of a quicker scaling even if it succeeds.
        let advice = if plan.steps() > steps.min(1e5) {
            Advice::new(plan.much_quicker())
        } else {
            Advice::new(plan.clone())
        };
        let mut outcome = Self {
            new_errors: new_errors(plan, record.forecast.rate, steps, &model),
            distance: (&learned - &best).norm() / learned.norm().max(best.norm()).max(1.0),
            good: false,
            unsettled: unsettled(&plan.problem, &model)?,
            shortfalls: Vec::new(),
            record,
            model,
        };
        if !outcome.is_near() {
            outcome.unsettled.clear();
        }
        outcome.good =
            outcome.is_near() && outcome.beats_the_mean() || outcome.stopped_well(&advice);
        outcome.shortfalls = outcome.find_shortfalls(&advice)?;
        Ok(outcome)
    }

    /// Whether every target's error is within 2% of least squares, or within 10% if learning has
    /// finished and the rest is jitter.
    pub(crate) fn is_near(&self) -> bool {
        let (plan, has_finished) = (&self.record.plan, self.record.has_finished());
        let allowed = if has_finished { JITTER } else { 2.0 };
        let least = &plan.regression.mse;
        self.model.mse <= least + allowed * plan.problem.slacks(least)
    }

    fn beats_the_mean(&self) -> bool {
        let problem = &self.record.plan.problem;
        let both = problem.new_rows().zip(self.new_errors.as_ref());
        both.is_none_or(|(new, errors)| new.failing(problem, errors).is_empty())
    }

    /// Whether on new rows it is about as good as the advised stop, or else as regression.
    pub(super) fn stopped_well(&self, advice: &Advice) -> bool {
        let goal = advice.stop.as_ref().map(|stop| &stop.errors * CHANCE);
        let goal = goal.or_else(|| Some(advice.plan.problem.new_rows()?.regression.clone()));
        let reaches = |(goal, errors): (DVector<f64>, &DVector<f64>)| (goal - errors).min() >= 0.0;
        advice.failing.is_empty()
            && self.beats_the_mean()
            && goal.zip(self.new_errors.as_ref()).is_some_and(reaches)
    }

    /// The weights that were learned, in the table's own units.
    pub fn model(&self) -> &Model {
        &self.model
    }

    /// The least-squares fit, in the table's own units.
    pub fn regression(&self) -> &Model {
        &self.record.plan.regression
    }

    /// Whether every target beats the mean on new rows, and is either near least squares on the
    /// table or, having stopped early, at least as good on new rows.
    pub fn is_good(&self) -> bool {
        self.good
    }

    /// Why the model is not good or was slow to come, and what mends that.
    pub fn warnings(&self) -> Vec<String> {
        self.shortfalls.iter().map(|one| one.0.clone()).collect()
    }

    /// The changes that the first warning asks for, which are to be made together.
    pub fn remedies(&self) -> &[Remedy] {
        self.shortfalls.first().map_or(&[], |first| &first.1)
    }
}

impl Divergence {
    /// The step, the rate and a safe rate, as [`Error::Diverged`].
    pub fn error(&self) -> Error {
        let (step, rate, safe) = (self.0.steps, self.0.forecast.rate, self.safe_rate());
        Error::Diverged { step, rate, safe }
    }

    pub(crate) fn safe_rate(&self) -> Rate {
        self.0.settings.recommended(&self.0.plan)
    }
}
