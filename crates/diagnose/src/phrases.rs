//! The phrases that sentences, tables and captions share. Every number has one style: commas
//! below a million, and a power of ten from there up.

use delta::{Rate, Rule};
use report::words::{count, grouped, list, percent, plural, quoted, round_down};

use crate::problem::Problem;
use crate::remedy::{Remedy, adjective};
use crate::training::Record;

pub(crate) fn value(x: f64) -> String {
    grouped(x, 4)
}

/// A rate that is to be used, with all its digits.
pub(crate) fn rate(rate: Rate) -> String {
    grouped(rate.as_stone(), 12)
}

/// A limit on the rate, rounded down so that what is shown is within it.
pub(crate) fn limit(rate: Rate) -> String {
    value(round_down(rate.as_stone(), 4))
}

/// A predicted count, without digits that would claim too much.
pub(crate) fn about(n: f64) -> String {
    grouped(n.round(), if n < 1e3 { 3 } else { 2 })
}

/// A count of steps, where `None` stands for too many.
pub(crate) fn time(n: Option<f64>) -> String {
    n.filter(|n| n.is_finite())
        .map_or("too many steps to predict".into(), steps)
}

pub(crate) fn steps(n: f64) -> String {
    format!("{} {}", about(n), plural(n as usize, "step", "steps"))
}

/// "3.1% above" or "12 times", to go before the name of `base`.
pub(crate) fn above(error: f64, base: f64) -> String {
    match error / base {
        ratio @ 2.0.. => format!("{} times", grouped(ratio, 3)),
        ..=1.0 => "equal to".to_owned(),
        ratio => format!("{} above", percent(ratio - 1.0)),
    }
}

/// Joins the sentences that there are.
pub(crate) fn sentences(parts: impl IntoIterator<Item = Option<String>>) -> String {
    parts.into_iter().flatten().collect::<Vec<_>>().join(" ")
}

impl Problem {
    /// "\"y\" from 3 standardized features and a bias, on 342 rows".
    pub(crate) fn summary(&self) -> String {
        let feature = format!("{} feature", adjective(self.scale));
        let targets = self.target_names(0..self.targets.len());
        let features = count(self.features.len(), &feature);
        let bias = if self.bias { "and a" } else { "with no" };
        let batches = match self.batch {
            1 => String::new(),
            rows => format!(", in batches of {rows}"),
        };
        let rows = count(self.rows(), "row");
        format!("{targets} from {features} {bias} bias{batches}, on {rows}")
    }

    /// Targets as a sentence names them.
    pub(crate) fn target_names(&self, targets: impl IntoIterator<Item = usize>) -> String {
        list(targets.into_iter().map(|o| quoted(&self.targets[o])))
    }

    /// The name of an input, unless it is the bias.
    pub(crate) fn feature_of(&self, input: usize) -> Option<&str> {
        Some(&self.features[input.checked_sub(self.offset())?])
    }

    /// Inputs as a sentence names them.
    pub(crate) fn input_names(&self, inputs: &[usize]) -> String {
        let name = |&input: &usize| self.feature_of(input).map_or("the bias".into(), quoted);
        list(inputs.iter().map(name))
    }

    /// The first few of these inputs, and a count of the rest.
    pub(crate) fn leading_names(&self, inputs: &[usize]) -> String {
        if inputs.len() <= 6 {
            return self.input_names(inputs);
        }
        let first = self.input_names(&inputs[..3]);
        format!("{} (above all {first})", count(inputs.len(), "input"))
    }

    /// Each input as a table or an axis labels it.
    pub(crate) fn input_labels(&self) -> impl Iterator<Item = String> {
        let bias = self.bias.then(|| "(bias)".to_owned());
        bias.into_iter().chain(self.features.iter().cloned())
    }

    /// Leaves out just these features. A lagged column's own name would take all its lags.
    pub(crate) fn excluding(&self, features: &[usize]) -> Remedy {
        let name = |&j: &usize| match &self.features[j] {
            name if self.series_of(j) == Some(name.as_str()) => format!("{name}[0]"),
            name => name.clone(),
        };
        Remedy::Exclude(features.iter().map(name).collect())
    }

    /// Remedies in the caller's wording, to follow "use".
    pub(crate) fn worded(&self, remedies: &[Remedy]) -> String {
        list(remedies.iter().cloned().map(self.wording))
    }
}

impl Record {
    pub(crate) fn summary(&self) -> String {
        let (rule, epsilon) = (self.settings.rule, self.settings.epsilon);
        let name = match rule {
            Rule::Steepest => "steepest descent".to_owned(),
            Rule::Normalized if epsilon > 0.0 => {
                format!("the normalized rule (ε = {})", value(epsilon))
            }
            Rule::Normalized => "the normalized rule".to_owned(),
            _ => "the delta rule".to_owned(),
        };
        let order = match rule {
            Rule::Steepest => "",
            _ if self.settings.follows_file() => " on the rows in order",
            _ => " on rows drawn at random",
        };
        let averaged = match self.settings.average {
            true => ", with the later half averaged",
            false => "",
        };
        format!(
            "Learning {}: {} of {name}{order}, at rate {}{averaged}.",
            self.plan.problem.summary(),
            count(self.steps, "step"),
            rate(self.forecast.rate),
        )
    }
}
