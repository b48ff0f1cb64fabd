//! Raw, centred and standardized side by side, and what is to blame.

use serde_json::Value;
use statlearn::Scale;

use super::features::Speed;
use crate::Problem;
use crate::forecast::Yardstick;
use crate::problem::flag;

pub(super) const SCALES: [Scale; 3] = [Scale::None, Scale::Center, Scale::Standardize];

/// A cause must multiply the condition number by this much to be blamed.
const NOTABLE: f64 = 10.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Cause {
    Offset,
    Scale,
    Collinearity,
}

impl Cause {
    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Offset => "offset",
            Self::Scale => "scale",
            Self::Collinearity => "collinearity",
        }
    }

    pub(super) fn meaning(self) -> &'static str {
        match self {
            Self::Offset => "columns lie far from zero, which centring mends",
            Self::Scale => "inputs differ in size, which standardizing mends",
            Self::Collinearity => "features move together, which no scaling mends",
        }
    }
}

/// The speed under each of [`SCALES`], where it can be found.
#[derive(Clone, Debug)]
pub(super) struct Scalings(pub(super) [Option<Speed>; 3]);

impl Scalings {
    pub(super) fn new(problem: &Problem, standardized: &Problem, yardstick: Yardstick) -> Self {
        let speed = |view: &Problem| Some(Speed::of(view.data.modes().ok()?, yardstick));
        Self(SCALES.map(|scale| match scale {
            _ if scale == problem.scale => speed(problem),
            Scale::Standardize if problem.bias => speed(standardized),
            _ => speed(&problem.scaled(scale)),
        }))
    }

    /// The causes of the raw table's condition number, the worst first, each with its factor.
    pub(super) fn blame(&self) -> Vec<(Cause, f64)> {
        let conditions = self
            .0
            .map(|speed| speed.map_or(Some(f64::INFINITY), |s| s.condition));
        let [raw, centred, standardized] = conditions.map(|condition| condition.unwrap_or(1.0));
        // Centring tiny columns beside a bias can make matters worse, which is not scale's doing.
        let centred = centred.min(raw);
        let mut causes = vec![
            (Cause::Offset, raw / centred),
            (Cause::Scale, centred / standardized),
            (Cause::Collinearity, standardized),
        ];
        causes.retain(|(_, factor)| *factor >= NOTABLE);
        causes.sort_by(|a, b| b.1.total_cmp(&a.1));
        causes
    }

    pub(super) fn add_json(&self, json: &mut Value) {
        for (scale, speed) in SCALES.into_iter().zip(self.0) {
            json["scalings"][flag(scale)] = speed.map(Speed::to_json).into();
        }
        json["blame"] = self.blame().iter().map(|(cause, _)| cause.name()).collect();
    }
}
