//! How long a run is when its length is not given.

use delta::{Rate, Rule};
use statlearn::Dataset;

use super::settings::Settings;
use crate::error::{Error, Result};
use crate::plan::Plan;
use crate::problem::Problem;
use crate::tolerance::Tolerance;

/// About the most that such a run takes.
const SECONDS: f64 = 2.0;

/// Rows are drawn with replacement, so a batch may be larger than the table, up to this size.
const LARGEST_BATCH: usize = 10_000_000;

/// A step cannot be cut short, so one that would take minutes is refused.
pub(super) fn check_batch(problem: &Problem) -> Result<()> {
    match problem.rows().max(LARGEST_BATCH) {
        limit if problem.batch > limit => Err(Error::BatchTooLarge { limit }),
        _ => Ok(()),
    }
}

/// The steps that the weights need, as far as they are affordable. In file order it is whole sweeps.
pub(super) fn enough_steps(plan: &Plan, settings: &Settings, rate: Rate) -> Result<usize> {
    let problem = &plan.problem;
    let wanted = settling_steps(plan, settings, rate)?.max(1000.0);
    let steps = wanted.min(affordable(problem, settings)).ceil() as usize;
    Ok(match settings.follows_file() {
        true => steps.next_multiple_of(sweep(problem, settings)),
        false => steps,
    })
}

/// Enough for the slowest mode to settle, so that the weights are right and not only the error.
pub(super) fn settling_steps(plan: &Plan, settings: &Settings, rate: Rate) -> Result<f64> {
    let problem = &plan.problem;
    let normalized = match plan.rule {
        Rule::Normalized => Some(Dataset::new(
            problem.data().pairs()?.normalized_with(plan.epsilon)?,
        )?),
        _ => None,
    };
    let modes = normalized.as_ref().unwrap_or(problem.data()).modes()?;
    let slowest = modes.eigenvalues()[problem.inputs() - modes.rank()];

    // Jitter hides what is left of the start after a few time constants more than it takes to
    // fall to the slack. Where there is none, the weights can get every digit.
    let of_target = |(tolerance, &least): (&Tolerance, &f64)| {
        if settings.rule == Rule::Steepest || tolerance.is_exact(least) {
            70.0
        } else {
            8.0 + (tolerance.start / tolerance.slack(least)).ln() / 2.0
        }
    };
    let each = problem.tolerances.iter().zip(&plan.regression.mse);
    let time_constants = each.map(of_target).fold(0.0, f64::max);
    let steps = time_constants / (rate.as_stone() * slowest).min(1.0);
    Ok(if settings.average { 2.0 * steps } else { steps })
}

/// The most steps that are taken unasked.
pub(super) fn affordable(problem: &Problem, settings: &Settings) -> f64 {
    let products = (problem.inputs() as f64).powi(2) * problem.targets.len() as f64;
    match settings.rule {
        Rule::Steepest => SECONDS * 1e9 / (200.0 + products),
        _ => SECONDS * problem.steps_per_second(),
    }
}

/// The steps in a sweep.
pub(super) fn sweep(problem: &Problem, settings: &Settings) -> usize {
    match settings.rule {
        Rule::Steepest => 1,
        _ => problem.rows().div_ceil(problem.batch),
    }
}
