//! LMS on the made-up problem: its expected error on new rows, its best rate, and its simulation.

use std::f64::consts::PI;

use anyhow::Result;
use delta::{Rate, Rule, Training};
use rand_pcg::Pcg64;

use crate::Spread;
use crate::problem::{Chain, least_error, signal};
use crate::tuning::walk;

/// Where a learner's rows come from.
#[derive(Clone, Copy, Debug)]
pub enum Rows {
    /// Each step has a new row of white features.
    Fresh,
    /// Each step has a new row, in which neighbouring features have this correlation.
    Correlated(f64),
    /// Each step draws from a table of this many rows. The theory is then an approximation.
    Table(usize),
}

/// LMS from zero weights, with this source of rows, number of features and number of steps.
#[derive(Clone, Copy, Debug)]
pub struct Learner(pub Rows, pub usize, pub usize);

/// An eigenvalue, how many modes share it, and their mean square distance from the bottom.
type Mode = (f64, f64, f64);

impl Learner {
    /// The expected error on new rows, as a function of the rate.
    pub fn theory(self) -> Result<Box<dyn Fn(f64) -> f64>> {
        let Self(rows, kept, steps) = self;
        let (n, least, signal) = (kept as f64, least_error(kept), signal(kept));
        Ok(match rows {
            Rows::Fresh => Box::new(move |eta| {
                let decay = 2.0 * eta - (n + 2.0) * eta * eta;
                let floor = n * eta * eta * least / decay;
                least + floor + (signal - floor) * (1.0 - decay).powf(steps as f64)
            }),
            Rows::Correlated(rho) => {
                let modes = Chain::new(kept, rho).moments()?.modes()?;
                let (values, shares) = (modes.eigenvalues(), modes.shares());
                let mode = |k: usize| (values[k], 1.0, shares[k] / values[k]);
                let modes = Vec::from_iter((0..kept).map(mode));
                Box::new(move |eta| learn(&mut modes.clone(), least, eta, steps))
            }
            Rows::Table(rows) => Box::new(move |eta| on_table(kept, rows, eta, steps)),
        })
    }

    /// The best rate, and its error. The search starts midway between a rate that learns next to
    /// nothing and the mean-square bound of white features. A formula has no chance in it, so any gain counts.
    pub fn tuned(self) -> Result<(f64, f64)> {
        let (error, bound) = (self.theory()?, 2.0 / (self.1 + 2) as f64);
        let lowest = 0.01 * bound.min(1.0 / self.2 as f64);
        let reach = |halvings| (bound / lowest).powf(0.5_f64.powi(halvings));
        let factors = Vec::from_iter((2..12).flat_map(|k| [1.0 / reach(k), reach(k)]));
        Ok(walk((lowest * bound).sqrt(), &factors, 1.0, &error))
    }

    /// The errors on new rows of this many runs, each on rows of its own.
    pub fn simulate(self, eta: f64, runs: usize, rng: &mut Pcg64) -> Result<Spread> {
        let Self(rows, kept, steps) = self;
        let chain = match rows {
            Rows::Correlated(rho) => Chain::new(kept, rho),
            _ => Chain::new(kept, 0.0),
        };
        let training = Training::new(Rule::Delta, Rate::stone(eta)?).steps(steps);
        let error = |_| {
            let run = match rows {
                Rows::Table(rows) => training.run_random(&chain.draw(rows, rng)?, rng)?,
                _ => training.run(&chain.draw(steps.max(1), rng)?)?,
            };
            Ok(chain.error(run.weights()?))
        };
        let errors: Result<Vec<_>> = (0..runs).map(error).collect();
        Ok(Spread::of(errors?))
    }
}

/// Chapter 6's recursion for normal features. It returns the last error.
fn learn(modes: &mut [Mode], least: f64, eta: f64, steps: usize) -> f64 {
    let excess = |&(lambda, count, square): &Mode| count * lambda * square;
    let mut error = least + modes.iter().map(excess).sum::<f64>();
    for _ in 0..steps {
        let shake = eta * std::mem::replace(&mut error, least);
        for (lambda, count, square) in &mut *modes {
            let step = eta * *lambda;
            *square = (1.0 - 2.0 * step * (1.0 - step)) * *square + step * shake;
            error += *count * *lambda * *square;
        }
    }
    error
}

/// Runs that recursion in a typical table's bowl, and judges the weights in the true one.
fn on_table(kept: usize, rows: usize, eta: f64, steps: usize) -> f64 {
    const NODES: u32 = 24;
    let (n, p, rank) = (kept as f64, rows as f64, kept.min(rows) as f64);
    let (least, each) = (least_error(kept), signal(kept) / n);
    // The eigenvalues follow the Marchenko–Pastur law, whose density is smooth in this angle.
    let mut modes = Vec::from_iter((0..NODES).map(|k| {
        let angle = PI * (f64::from(k) + 0.5) / f64::from(NODES);
        let lambda = (n + p + 2.0 * (n * p).sqrt() * angle.cos()) / p;
        let density = angle.sin().powi(2) / lambda;
        (lambda, density, each + least / (p * lambda))
    }));
    let total: f64 = modes.iter().map(|mode| mode.1).sum();
    modes.iter_mut().for_each(|mode| mode.1 *= rank / total);
    learn(&mut modes, least * (1.0 - rank / p), eta, steps);
    // This is the sum of the chapter's three parts, in which the signal cancels.
    let excess = |&(lambda, count, square): &Mode| {
        let unlearned = (1.0 - eta * lambda).powf(steps as f64);
        count * (square + (1.0 - 2.0 * unlearned) * least / (p * lambda))
    };
    least + (n - rank) * each + modes.iter().map(excess).sum::<f64>()
}
