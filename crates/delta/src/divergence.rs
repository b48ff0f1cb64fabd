//! Telling an explosion from noise, in any units.
//!
//! An output's *reach*, Σⱼ |wⱼ| max |iⱼ|, bounds its response to every input. It is compared with
//! the output's *scale*: its largest target plus its reach at the start. A stable run may have
//! bursts and recover, so a large reach counts as divergence only if the errors are large too
//! when the run ends.

use std::iter::zip;

use nalgebra::DMatrix;
use numerics::matrix::{column, row_norms};

use crate::pairs::Peaks;
use crate::{Pairs, Rate};

/// Errors of this many scales are an explosion.
const EXPLODED: f64 = 1e3;
/// At this many scales, rounding alone exceeds the targets: there is no point in going on.
const LOST: f64 = 1.0 / f64::EPSILON;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Status {
    Stable,
    Suspect,
    Diverged,
}

pub(crate) struct Monitor {
    peaks: Peaks,
    at_start: Vec<f64>,
}

impl Monitor {
    pub(crate) fn new(start: &DMatrix<f64>, pairs: &Pairs) -> Self {
        let peaks = pairs.peaks.clone();
        Self {
            at_start: reaches(start, &peaks),
            peaks,
        }
    }

    /// Takes in the sizes of pairs that may be new.
    pub(crate) fn see(&mut self, pairs: &Pairs) {
        let new = &pairs.peaks;
        self.peaks.raise(&new.inputs, &new.targets, new.power);
    }

    pub(crate) fn status(&self, weights: &DMatrix<f64>) -> Status {
        let classify = |(reach, scale): (f64, f64)| {
            if !reach.is_finite() || reach > LOST * scale {
                Status::Diverged
            } else if reach > EXPLODED * scale {
                Status::Suspect
            } else {
                Status::Stable
            }
        };
        let outputs = zip(reaches(weights, &self.peaks), self.scales());
        outputs.map(classify).fold(Status::Stable, Ord::max)
    }

    /// Suspect weights have not exploded if they are large but cancel, or if no pair overshoots
    /// (η ‖i‖² < 2), which rules out exponential growth.
    pub(crate) fn has_exploded(&self, weights: &DMatrix<f64>, pairs: &Pairs, rate: Rate) -> bool {
        if rate.as_stone() * self.peaks.power < 2.0 || self.status(weights) == Status::Stable {
            return false;
        }
        let limit = EXPLODED * (pairs.len() as f64).sqrt();
        !pairs.errors(weights).is_ok_and(|errors| {
            let mut outputs = row_norms(&errors).into_iter().zip(self.scales());
            outputs.all(|(error, scale)| error <= limit * scale)
        })
    }

    fn scales(&self) -> impl Iterator<Item = f64> {
        zip(&self.at_start, &self.peaks.targets).map(|(reach, target)| reach + target)
    }
}

fn reaches(weights: &DMatrix<f64>, peaks: &Peaks) -> Vec<f64> {
    let mut reaches = vec![0.0; weights.nrows()];
    for (input, peak) in peaks.inputs.iter().enumerate() {
        for (reach, weight) in zip(&mut reaches, column(weights, input)) {
            *reach += weight.abs() * peak;
        }
    }
    reaches
}
