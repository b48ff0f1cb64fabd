//! The error on new rows of a run that stops before it reaches regression.

use delta::{Rate, Rule};
use nalgebra::DVector;
use numerics::parallel;
use report::words::round_down;
use statlearn::{Model, Split};

use super::NewRows;
use super::folds::{Tally, baseline, splits};
use crate::error::Result;
use crate::plan::{PRACTICAL, Plan};
use crate::problem::Problem;
use crate::weights::expected_model;

/// A stop is advised if it leaves no more than this part of regression's error on new rows.
const MUCH_BETTER: f64 = 2.0 / 3.0;

/// The best number of steps at a plan's rate.
#[derive(Clone, Debug)]
pub(crate) struct Stop {
    pub(crate) steps: usize,
    /// Each target's expected error on new rows.
    pub(crate) errors: DVector<f64>,
}

impl Stop {
    /// The best stop, if it beats the mean, and regression either `fails` to or is much worse.
    pub(crate) fn find(plan: &Plan, new: &NewRows, fails: bool) -> Option<Self> {
        let (problem, least) = (&plan.problem, &plan.regression.mse);
        let has_room = |o: usize| {
            least[o] < MUCH_BETTER * new.regression[o] && new.regression[o] > 0.05 * new.mean[o]
        };
        if !((0..least.len()).any(has_room) || fails && can_overfit(problem, new, least)) {
            return None;
        }
        let last = (4.0 * plan.steps()).min(PRACTICAL / problem.batch as f64);
        let steps = (0..).map(|k| round_down(1.4_f64.powi(k), 2).ceil());
        let steps: Vec<_> = steps.take_while(|&n| n <= last).collect();
        let rate = plain_rate(plan, plan.forecast.rate);
        // Jitter raises each target's error on the table by about the same factor.
        let jitter = |&n: &f64| {
            let errors = expected_model(problem.data(), rate, n).ok()?.mse;
            let factor = plan.forecast.curve.at(n) / errors.mean().max(f64::MIN_POSITIVE);
            Some((n, errors * (factor - 1.0).max(0.0)))
        };
        let stops: Vec<_> = steps.iter().map_while(jitter).collect();
        let tallies = validate(problem, rate, &stops).ok()?.into_iter().zip(steps);
        let (best, steps) = tallies.max_by(|a, b| a.0.gain().total_cmp(&b.0.gain()))?;
        let (errors, steps) = (best.errors(), steps as usize);
        let relative = |errors: &DVector<f64>| errors.component_div(&new.mean).sum();
        let is_better = fails || relative(&errors) <= MUCH_BETTER * relative(&new.regression);
        (is_better && best.beats_the_mean()).then_some(Self { steps, errors })
    }
}

/// A run's error on new rows: its error on the table, plus what that understates it by.
pub(crate) fn new_errors(
    plan: &Plan,
    rate: Rate,
    steps: f64,
    model: &Model,
) -> Option<DVector<f64>> {
    let (problem, rate) = (&plan.problem, plain_rate(plan, rate));
    let (new, least) = (problem.new_rows()?, &plan.regression.mse);
    let modes = problem.data().modes().ok()?;
    let has_settled = rate * steps * modes.eigenvalues()[problem.inputs() - modes.rank()] > 5.0;
    let early = || {
        let tallies = validate(problem, rate, &[(steps, least * 0.0)]).ok()?;
        Some(tallies[0].errors() - expected_model(problem.data(), rate, steps).ok()?.mse)
    };
    let early = (!has_settled && can_overfit(problem, new, least)).then(early);
    let optimism = early.flatten().unwrap_or_else(|| &new.regression - least);
    Some((&model.mse + optimism).map(|error| error.max(0.0)))
}

/// If not, the table understates every stop's error by about as little as it does regression's.
fn can_overfit(problem: &Problem, new: &NewRows, least: &DVector<f64>) -> bool {
    let slacks = problem.slacks(least);
    let differs = |o: usize| (new.regression[o] - least[o]).abs() > 10.0 * slacks[o];
    problem.rows() < 20 * problem.inputs() || (0..least.len()).any(differs)
}

/// The rate of the delta rule whose expected weights move as this rule's do.
fn plain_rate(plan: &Plan, rate: Rate) -> f64 {
    match plan.rule {
        Rule::Normalized => rate.as_stone() / (plan.problem.sizes().norm_squared() + plan.epsilon),
        _ => rate.as_stone(),
    }
}

/// The expected weights on held-out rows at each stop, which is its steps and each target's jitter.
fn validate(problem: &Problem, rate: f64, stops: &[(f64, DVector<f64>)]) -> Result<Vec<Tally>> {
    let of_fold = |split: Split| {
        let (learned, new) = problem.data().split(&split)?;
        let mean = baseline(&learned, &new)?;
        let tally = |(steps, jitter): &(f64, DVector<f64>)| {
            let errors = new.errors(&expected_model(&learned, rate, *steps)?)?;
            Ok(Tally::of(problem, &mean, |o, row| {
                errors[(o, row)].powi(2) + jitter[o]
            }))
        };
        stops.iter().map(tally).collect()
    };
    let folds = parallel::map(splits(problem, 100)?, of_fold);
    Ok(Tally::totals(folds.into_iter().collect::<Result<_>>()?))
}
