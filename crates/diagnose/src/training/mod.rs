//! A run of the rule, with its length and rate chosen from the theory.

mod length;
mod outcome;
mod settings;
mod shortfall;

use delta::{Ending, Rule, Trace, Training};
use rand::SeedableRng;
use rand_pcg::Pcg64;

use crate::error::Result;
use crate::plan::Plan;
use crate::problem::Problem;
pub(crate) use outcome::Record;
pub use outcome::{Divergence, Outcome};
pub use settings::{Length, Order, Settings};

impl Problem {
    /// Runs the rule from zero weights. A run that explodes is
    /// [`Error::Diverged`](crate::Error::Diverged).
    pub fn train(&self, settings: &Settings) -> Result<Outcome> {
        self.attempt(settings, |_, _| {})?
            .map_err(|run| run.error())
    }

    /// The same, but a run that explodes is kept as a [`Divergence`], which can be drawn.
    /// It calls `progress(steps taken, steps planned)` every few thousand steps.
    pub fn attempt(
        &self,
        settings: &Settings,
        progress: impl Fn(usize, usize) + Send + Sync + 'static,
    ) -> Result<std::result::Result<Outcome, Box<Divergence>>> {
        let attempt = || {
            length::check_batch(self)?;
            let plan = Plan::new(self, settings.rule, settings.epsilon)?;
            let pairs = self.data().pairs()?;
            let (rule, pairs) = match settings.rule {
                Rule::Normalized if settings.epsilon != 0.0 => {
                    (Rule::Delta, pairs.normalized_with(settings.epsilon)?)
                }
                rule => (rule, pairs),
            };
            let rate = settings.rate.unwrap_or(settings.recommended(&plan));
            let training = Training::new(rule, rate)
                .batch(self.batch)
                .trace(Trace::PerDecade(20))
                .on_progress(progress);
            let training = match settings.length {
                Some(Length::Steps(steps)) => training.steps(steps),
                Some(Length::Sweeps(sweeps)) => training.sweeps(sweeps),
                None => training.steps(length::enough_steps(&plan, settings, rate)?),
            };
            let training = match settings.average {
                true => training.average(),
                false => training,
            };
            let rng = &mut Pcg64::seed_from_u64(settings.seed);
            let run = match settings.order {
                Order::Random => training.run_random(&pairs, rng)?,
                Order::File => training.run(&pairs)?,
            };
            let record = Record::new(plan, settings, rate, &run);
            Ok(match run.ending() {
                Ending::Diverged { .. } => Err(Box::new(Divergence(record))),
                _ => Ok(Outcome::new(record, run.weights()?)?),
            })
        };
        attempt().map_err(|error| self.explain(error))
    }
}
