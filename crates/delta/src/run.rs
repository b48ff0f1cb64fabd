use nalgebra::DMatrix;

use crate::{Error, Result, Snapshot};

/// Why a run ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// It came within its [tolerance](crate::Training::tolerance) of least squares.
    Converged,
    /// The weights exploded.
    ///
    /// For the delta and normalized rules: an output's root-mean-square error ended above 1000
    /// times its largest target (plus the most that the starting weights could respond), or the
    /// weights grew until rounding alone exceeded the targets. A burst that dies away does not
    /// count. For steepest descent: the gradient grew tenfold, where a stable rate never lets it
    /// grow at all.
    Diverged {
        /// The step at which the weights left those bounds, counting from 1.
        step: usize,
    },
    /// It took all its steps. A run without a tolerance ends so unless it diverges.
    OutOfSteps,
}

/// What came of a [`Training`](crate::Training).
#[derive(Clone, Debug, PartialEq)]
pub struct Run {
    pub(crate) ending: Ending,
    pub(crate) steps: usize,
    pub(crate) weights: DMatrix<f64>,
    pub(crate) trace: Vec<Snapshot>,
}

impl Run {
    /// Why the run ended.
    pub fn ending(&self) -> Ending {
        self.ending
    }

    /// The number of steps up to the ending.
    pub fn steps(&self) -> usize {
        self.steps
    }

    /// The last weights, or their average if one was asked for and has begun.
    /// A run that diverged has none, and gives [`Error::Diverged`].
    pub fn weights(&self) -> Result<&DMatrix<f64>> {
        match self.ending {
            Ending::Diverged { step } => Err(Error::Diverged { step }),
            Ending::Converged | Ending::OutOfSteps => Ok(&self.weights),
        }
    }

    /// The snapshots that were [asked for](crate::Training::trace), in order. They are all
    /// finite: those of a run that diverged stop short of that step.
    pub fn trace(&self) -> &[Snapshot] {
        &self.trace
    }
}
