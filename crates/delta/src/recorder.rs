//! The bookkeeping that all rules share: the count of steps, the trace, the average and the goal.

use std::fmt;
use std::iter::Peekable;
use std::sync::Arc;

use nalgebra::DMatrix;

use crate::convergence::Goal;
use crate::error::finite;
use crate::{Ending, Rate, Result, Run, Snapshot, Trace};

/// The most steps between two reports of progress.
const REPORT_EVERY: usize = 8192;

/// How a run steps, how long it is, and what is kept of it.
#[derive(Clone, Debug)]
pub(crate) struct Plan {
    pub(crate) rate: Rate,
    pub(crate) batch: usize,
    pub(crate) threads: usize,
    pub(crate) length: Length,
    pub(crate) averaging: Averaging,
    pub(crate) trace: Trace,
    pub(crate) progress: Option<Progress>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Length {
    Steps(usize),
    Sweeps(usize),
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Averaging {
    Never,
    LaterHalf,
    After(usize),
}

#[derive(Clone)]
pub(crate) struct Progress(pub(crate) Arc<dyn Fn(usize, usize) + Send + Sync>);

impl fmt::Debug for Progress {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Progress")
    }
}

pub(crate) struct Recorder<'a> {
    pub(crate) plan: &'a Plan,
    pub(crate) step: usize,
    last: usize,
    sweep: usize,
    goal: Option<Goal>,
    next_test: usize,
    next_report: usize,
    wanted: Peekable<Box<dyn Iterator<Item = usize>>>,
    trace: Vec<Snapshot>,
    average_after: usize,
    /// The sum to which each new iterate must be added, once averaging has begun.
    pub(crate) sum: Option<DMatrix<f64>>,
}

impl<'a> Recorder<'a> {
    /// For a run in which `sweep` steps make a sweep.
    pub(crate) fn new(plan: &'a Plan, sweep: usize, goal: Option<Goal>) -> Self {
        let last = match plan.length {
            Length::Steps(steps) => steps,
            Length::Sweeps(sweeps) => sweeps.saturating_mul(sweep),
        };
        Self {
            plan,
            step: 0,
            last,
            sweep,
            next_test: if goal.is_some() { 0 } else { usize::MAX },
            goal,
            next_report: 0,
            wanted: plan.trace.steps(last).peekable(),
            trace: Vec::new(),
            average_after: match plan.averaging {
                Averaging::Never => usize::MAX,
                Averaging::LaterHalf => last / 2,
                Averaging::After(step) => step,
            },
            sum: None,
        }
    }

    /// How many steps may pass before the next call of `record`. At least one.
    pub(crate) fn leeway(&mut self) -> usize {
        let snapshot = self.wanted.peek().copied().unwrap_or(usize::MAX);
        let mut stop = snapshot.min(self.next_report).min(self.next_test);
        if self.sum.is_none() {
            stop = stop.min(self.average_after);
        }
        stop.min(self.last) - self.step
    }

    /// Notes that `steps` more steps have led to `weights`. Gives the ending, if this is one.
    pub(crate) fn record(&mut self, steps: usize, weights: &DMatrix<f64>) -> Option<Ending> {
        self.step += steps;
        if self.wanted.next_if_eq(&self.step).is_some() {
            let (step, average) = (self.step, self.average());
            self.trace.push(Snapshot {
                step,
                weights: weights.clone(),
                average,
            });
        }
        if self.step == self.average_after {
            self.sum = Some(DMatrix::zeros(weights.nrows(), weights.ncols()));
        }
        let finished = self.step == self.last;
        if finished || self.step == self.next_report {
            self.next_report = self.step.saturating_add(REPORT_EVERY);
            if let Some(Progress(report)) = &self.plan.progress {
                report(self.step, self.last);
            }
        }
        if (finished || self.step == self.next_test) && self.test(weights) {
            return Some(Ending::Converged);
        }
        finished.then_some(Ending::OutOfSteps)
    }

    pub(crate) fn finish(mut self, ending: Ending, mut weights: DMatrix<f64>) -> Result<Run> {
        if let Ending::Diverged { step } = ending {
            self.trace.retain(|snapshot| snapshot.step < step);
            self.step = step;
        } else if let Some(average) = self.average() {
            weights = finite("average", average)?;
        }
        Ok(Run {
            ending,
            steps: self.step,
            weights,
            trace: self.trace,
        })
    }

    pub(crate) fn average(&self) -> Option<DMatrix<f64>> {
        let count = self.step.saturating_sub(self.average_after);
        let sum = self.sum.as_ref().filter(|_| count > 0)?;
        Some(sum / count as f64)
    }

    fn test(&mut self, weights: &DMatrix<f64>) -> bool {
        let Some(goal) = &self.goal else { return false };
        // Tests are 1% of the run apart, so they cost little and the run is at most 1% too long.
        let sweeps = (self.step / self.sweep / 100).max(1);
        self.next_test = self.step.saturating_add(sweeps * self.sweep);
        goal.is_met_by(self.average().as_ref().unwrap_or(weights))
    }
}
