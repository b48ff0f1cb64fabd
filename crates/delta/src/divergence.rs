//! Telling an explosion from noise, in any units.
//!
//! An output's *reach*, Σⱼ |wⱼ| max |iⱼ|, bounds its response to every input. It is compared with
//! the output's *scale*: its largest target plus its reach at the start. A stable run may have
//! bursts and recover, so a great reach only raises a suspicion, which the errors must confirm
//! when the run ends.

use nalgebra::DMatrix;

use crate::convergence::row_lengths;
use crate::pairs::{Peaks, length, raise};
use crate::{Pairs, Rate};

/// Errors of this many scales are an explosion.
const EXPLODED: f64 = 1e3;
/// At this many scales, rounding alone exceeds the targets: there is no point in going on.
const LOST: f64 = 1.0 / f64::EPSILON;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Health {
    Sound,
    Suspect,
    Lost,
}

pub(crate) struct Watch {
    start: DMatrix<f64>,
    peaks: Peaks,
    scales: Vec<f64>,
}

impl Watch {
    pub(crate) fn new(start: &DMatrix<f64>, pairs: &Pairs) -> Self {
        let mut watch = Self {
            start: start.clone(),
            peaks: pairs.peaks().clone(),
            scales: vec![],
        };
        watch.rescale();
        watch
    }

    /// Takes in the sizes of pairs that may be new.
    pub(crate) fn see(&mut self, pairs: &Pairs) {
        if self.peaks != *pairs.peaks() {
            raise(&mut self.peaks.inputs, &pairs.peaks().inputs);
            raise(&mut self.peaks.targets, &pairs.peaks().targets);
            self.rescale();
        }
    }

    pub(crate) fn health(&self, weights: &DMatrix<f64>) -> Health {
        let judge = |(reach, scale): (&f64, &f64)| {
            if !reach.is_finite() || *reach > LOST * scale {
                Health::Lost
            } else if *reach > EXPLODED * scale {
                Health::Suspect
            } else {
                Health::Sound
            }
        };
        self.reaches(weights)
            .iter()
            .zip(&self.scales)
            .map(judge)
            .fold(Health::Sound, Ord::max)
    }

    /// Whether suspect weights have truly exploded. They have not if they are large but cancel,
    /// or if no pair overshoots (η ‖i‖² < 2), which rules out exponential growth.
    pub(crate) fn confirms(&self, weights: &DMatrix<f64>, pairs: &Pairs, rate: Rate) -> bool {
        let longest = (2.0 / rate.as_stone()).sqrt();
        if (0..pairs.len()).all(|pair| length(pairs.input(pair)) < longest) {
            return false;
        }
        let limit = EXPLODED * (pairs.len() as f64).sqrt();
        !pairs.errors(weights).is_ok_and(|errors| {
            row_lengths(&errors)
                .iter()
                .zip(&self.scales)
                .all(|(error, s)| *error <= limit * s)
        })
    }

    fn rescale(&mut self) {
        let reaches = self.reaches(&self.start);
        self.scales = reaches
            .iter()
            .zip(&self.peaks.targets)
            .map(|(r, t)| r + t)
            .collect();
    }

    fn reaches(&self, weights: &DMatrix<f64>) -> Vec<f64> {
        let mut reaches = vec![0.0; weights.nrows()];
        let columns = weights.as_slice().chunks_exact(weights.nrows());
        for (column, peak) in columns.zip(&self.peaks.inputs) {
            for (reach, weight) in reaches.iter_mut().zip(column) {
                *reach += weight.abs() * peak;
            }
        }
        reaches
    }
}
