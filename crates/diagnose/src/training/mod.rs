//! A run of the rule, with its length and rate chosen from the theory.

mod outcome;
mod warnings;

use std::sync::Arc;

use delta::{Ending, Pairs, Rate, Rule, Trace, Training};
use rand::SeedableRng;
use rand_pcg::Pcg64;
use statlearn::Dataset;

use crate::forecast::{Theory, Yardstick, steps_per_second};
use crate::{Error, Problem, Result};
pub use outcome::Outcome;

/// About the most that a run takes when its length is not given.
const SECONDS: f64 = 2.0;

/// The order in which rows are presented.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Order {
    /// Drawn at random, with replacement.
    #[default]
    Random,
    /// First to last, over and over.
    File,
}

/// How long to train.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Length {
    /// Changes of the weights.
    Steps(usize),
    /// A step for each row, or one step of steepest descent.
    Sweeps(usize),
}

/// How to train. Start from the default, and change what you need.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Settings {
    /// The delta rule by default.
    pub rule: Rule,
    /// By default, the one recommended for the rule.
    pub rate: Option<Rate>,
    /// Random by default.
    pub order: Order,
    /// By default, until the slowest mode has settled, but no more than a few seconds' worth.
    pub length: Option<Length>,
    /// Whether to give the mean of the later half of the iterates, and not the last.
    pub average: bool,
    /// For the random order.
    pub seed: u64,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            rule: Rule::Delta,
            rate: None,
            order: Order::Random,
            length: None,
            average: false,
            seed: 0,
        }
    }
}

impl Problem {
    /// Runs the rule from zero weights. A run that explodes is [`Error::Diverged`].
    pub fn train(&self, settings: &Settings) -> Result<Outcome> {
        self.train_with_progress(settings, |_, _| {})
    }

    /// The same, calling `progress(steps taken, steps planned)` every few thousand steps.
    pub fn train_with_progress(
        &self,
        settings: &Settings,
        progress: impl Fn(usize, usize) + Send + Sync + 'static,
    ) -> Result<Outcome> {
        train(self, settings, Arc::new(progress)).map_err(|error| self.explain(error))
    }
}

fn train(
    problem: &Problem,
    settings: &Settings,
    progress: Arc<dyn Fn(usize, usize) + Send + Sync>,
) -> Result<Outcome> {
    let theory = Theory::new(problem, settings.rule)?;
    let rate = settings.rate.unwrap_or(theory.recommended);
    let pairs = problem.data.pairs()?;
    let training = Training::new(settings.rule, rate)
        .trace(Trace::PerDecade(20))
        .on_progress(move |step, last| progress(step, last));
    let training = match settings.length {
        Some(Length::Steps(steps)) => training.steps(steps),
        Some(Length::Sweeps(sweeps)) => training.sweeps(sweeps),
        None => training.steps(enough_steps(problem, &pairs, settings, rate)?),
    };
    let training = if settings.average {
        training.average()
    } else {
        training
    };
    let run = match settings.order {
        Order::Random => training.run_random(&pairs, &mut Pcg64::seed_from_u64(settings.seed))?,
        Order::File => training.run(&pairs)?,
    };
    match run.ending() {
        Ending::Diverged { step } => Err(Error::Diverged {
            step,
            rate,
            safe: theory.recommended,
        }),
        _ => Outcome::new(problem, settings, &theory, rate, &run),
    }
}

/// Enough for the slowest mode to settle, so that the weights are right and not only the error.
fn enough_steps(
    problem: &Problem,
    pairs: &Pairs,
    settings: &Settings,
    rate: Rate,
) -> Result<usize> {
    let normalized = (settings.rule == Rule::Normalized).then(|| Dataset::new(pairs.normalized()?));
    let normalized = normalized.transpose()?;
    let modes = normalized.as_ref().unwrap_or(&problem.data).modes()?;
    let slowest = modes.eigenvalues()[problem.inputs() - modes.rank()];

    // Jitter hides what is left of the start after a few time constants more than it takes to
    // fall to the slack. Where there is none, the weights can get every digit.
    let descent = settings.rule == Rule::Steepest;
    let of_target = |(yardstick, &least): (Yardstick, &f64)| {
        if descent || yardstick.is_exact(least) {
            70.0
        } else {
            8.0 + (yardstick.start / yardstick.slack(least)).ln() / 2.0
        }
    };
    let least = problem.data.model(&problem.data.moments().limit()?)?.mse;
    let each = Yardstick::each(problem)?.into_iter().zip(&least);
    let time_constants = each.map(of_target).fold(0.0, f64::max);
    let mut wanted = time_constants / (rate.as_stone() * slowest).min(1.0);
    if settings.average {
        wanted *= 2.0;
    }
    let affordable = match descent {
        true => SECONDS * 1e9 / (200 + problem.inputs().pow(2) * problem.targets.len()) as f64,
        false => SECONDS * steps_per_second(problem),
    };
    let steps = wanted.max(1000.0).min(affordable).ceil() as usize;
    Ok(match settings.order {
        Order::File if !descent => steps.next_multiple_of(pairs.len()),
        _ => steps,
    })
}
