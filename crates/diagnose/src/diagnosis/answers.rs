//! The five opening answers.

use statlearn::Scale;

use super::Diagnosis;
use super::features::{MOST_FOLLOWED, Speed};
use super::scalings::Cause;
use crate::words::{above, count, digits, list, name, number, percent, roughly, steps};

/// Dropping a feature must divide the steps by this much to be worth a mention.
const FASTER: f64 = 1.5;
/// A feature is dispensable if the least error grows by no more than this factor without it.
const DISPENSABLE: f64 = 1.1;
/// More steps than this would take hours.
const IMPRACTICAL: f64 = 1e12;

impl Diagnosis {
    pub(super) fn questions(&self) -> [(&'static str, String); 5] {
        [
            ("What rate is safe?", self.safe_rate()),
            ("How long will learning take?", self.duration()),
            ("Which feature slows it?", self.culprit()),
            ("What does adding the last feature do?", self.last_feature()),
            ("Does it end at regression?", self.ending()),
        ]
    }

    fn safe_rate(&self) -> String {
        let [rate, every_row, mean_square, mean] = [
            self.forecast.rate,
            self.bounds.every_row,
            self.bounds.mean_square,
            self.bounds.mean,
        ]
        .map(|rate| number(rate.as_stone()));
        let textbook = if mean == mean_square {
            String::new()
        } else {
            format!(", although the textbook bound allows {mean}")
        };
        format!(
            "Use {rate}. Any rate below {every_row} is safe in any order of rows. Above \
             {mean_square} the expected error on random rows explodes{textbook}."
        )
    }

    fn duration(&self) -> String {
        let goal = if self.is_exact() {
            "until the error is negligible"
        } else {
            "to come within 2% of the least-squares error"
        };
        let rows = self.problem.data.rows() as f64;
        let time = match self.forecast.steps {
            Some(0.0) => "No time at all: zero weights are about as good as any.".to_owned(),
            Some(n) if n < 2.0 * rows || rows == 1.0 => {
                format!("About {} at that rate, {goal}.", steps(n))
            }
            Some(n) => format!(
                "About {} at that rate, or {} sweeps of the table, {goal}.",
                steps(n),
                roughly((n / rows).round())
            ),
            None => "Too long to predict.".to_owned(),
        };
        sentences([Some(time), self.advice.clone()])
    }

    fn culprit(&self) -> String {
        let now = self.speed.steps.unwrap_or(f64::INFINITY);
        let faster = self
            .problem
            .features
            .iter()
            .zip(&self.features.without)
            .filter_map(|(feature, without)| {
                let steps = without
                    .steps
                    .filter(|steps| FASTER * steps.max(3.0) <= now)?;
                Some((name(feature), steps, without.error))
            });
        let least = self.speed.error + self.yardstick.negligible();
        let is_needed = |error: f64| error > DISPENSABLE * least;
        let best = faster.min_by(|a, b| {
            is_needed(a.2)
                .cmp(&is_needed(b.2))
                .then(a.1.total_cmp(&b.1))
        });
        let verdict = match best {
            None => "No single feature slows it much.".to_owned(),
            Some((feature, fewer, error)) => format!(
                "{feature}{}. Without it, steepest descent would take {} instead of {}, {} the \
                 least error would {}.",
                if is_needed(error) {
                    ", but it earns its place"
                } else {
                    " does"
                },
                steps(fewer),
                roughly(now),
                if is_needed(error) { "but" } else { "and" },
                self.change(self.speed.error, error),
            ),
        };
        sentences([Some(verdict), self.remaining_cause()])
    }

    /// The worst cause that the present scaling has not mended.
    fn remaining_cause(&self) -> Option<String> {
        let remains = |(cause, _): &(Cause, f64)| match self.problem.scale {
            Scale::None => true,
            Scale::Center => *cause != Cause::Offset,
            Scale::Standardize => *cause == Cause::Collinearity,
        };
        let (cause, _) = self.scalings.blame().into_iter().find(remains)?;
        let slowest = self.slowest_inputs().into_iter();
        let meaning = match self.problem.scale {
            Scale::Standardize if slowest.len() > 1 => format!(
                "{} move together, and make up the slowest mode",
                list(slowest.map(|input| self.problem.input_name(input)))
            ),
            _ => cause.meaning().to_owned(),
        };
        Some(format!(
            "For the condition number of {}, {} is most to blame: {meaning}.",
            digits(self.speed.condition?, 3),
            cause.name()
        ))
    }

    fn last_feature(&self) -> String {
        let last = self.problem.features.len() - 1;
        let (feature, before, after) = (
            name(&self.problem.features[last]),
            self.features.without[last],
            self.speed,
        );
        let error = format!(
            "With {feature}, the least error {}.",
            self.changes(before.error, after.error)
        );
        sentences([Some(error), speed_change(before, after)])
    }

    fn ending(&self) -> String {
        let least = self.speed.error;
        let verdict = match self.forecast.floor {
            _ if self.is_exact() => format!(
                "Yes. The fit is {}exact, so every run settles on it.",
                if least > 1e-28 * self.yardstick.start {
                    "all but "
                } else {
                    ""
                }
            ),
            Some(floor) => format!(
                "On average, yes. A single run keeps jittering around it, so its error levels off \
                 at {}, which is {} regression's {}. A lower rate or --average narrows the gap.",
                number(floor),
                above(floor, least),
                number(least)
            ),
            None => format!("On average, yes. Regression's error is {}.", number(least)),
        };
        let slow = self.forecast.steps.is_none_or(|steps| steps > IMPRACTICAL);
        let slow = slow.then(|| "But you would wait hours at the least to see it.".to_owned());
        let (rank, inputs) = (self.modes.rank(), self.problem.inputs());
        let ties = (rank < inputs).then(|| {
            format!(
                "The {inputs} inputs span only {}, so many sets of weights fit equally well; from \
                 zero, the rule goes to the smallest.",
                count(rank, "dimension")
            )
        });
        sentences([Some(verdict), slow, ties])
    }

    /// Whatever makes these answers less than exact.
    pub(super) fn caveats(&self) -> Vec<String> {
        let mut caveats = Vec::new();
        if self.problem.targets.len() > 1 {
            caveats.push(
                "Errors are means over the targets, so the one in the largest units counts most."
                    .to_owned(),
            );
        }
        if !self.bounds.approximation.is_exact() {
            caveats.push(format!(
                "The mean-square bound is {}.",
                self.bounds.approximation
            ));
        }
        if !self.forecast.approximation.is_exact() {
            let how = self.forecast.approximation;
            caveats.push(format!("The delta rule's steps and error floor are {how}."));
        }
        if self.features.added.is_empty() {
            caveats.push(format!(
                "With over {MOST_FOLLOWED} inputs, features are not added one at a time, and the \
                 steps without a feature are found only for the last and the likeliest culprits."
            ));
        }
        caveats
    }

    fn is_exact(&self) -> bool {
        self.yardstick.is_exact(self.speed.error)
    }

    /// What an error would do: "rise by 3%".
    fn change(&self, from: f64, to: f64) -> String {
        self.movement(from, to, ["stay the same", "rise", "fall"])
    }

    /// What it does: "falls by 3%".
    fn changes(&self, from: f64, to: f64) -> String {
        self.movement(from, to, ["stays the same", "rises", "falls"])
    }

    fn movement(&self, from: f64, to: f64, [stay, rise, fall]: [&str; 3]) -> String {
        let [from, to] = [from, to].map(|e| if self.yardstick.is_exact(e) { 0.0 } else { e });
        let (verb, gap) = (if to > from { rise } else { fall }, (to - from).abs());
        if gap <= 1e-9 * from {
            stay.to_owned()
        } else if gap < 0.5 * from {
            format!("{verb} by {}", percent(gap / from))
        } else {
            format!("{verb} from {} to {}", number(from), number(to))
        }
    }
}

/// The condition number and the steps need not move together, and this says when they don't.
fn speed_change(before: Speed, after: Speed) -> Option<String> {
    let (old, new) = (before.condition?, after.condition?);
    let (then, now) = (before.steps?, after.steps?);
    let condition = match (digits(old, 3), digits(new, 3)) {
        (from, to) if from == to => format!("stays at about {to}"),
        (from, to) => format!(
            "{} from {from} to {to}",
            if new > old { "rises" } else { "falls" }
        ),
    };
    let time = match roughly(then) {
        was if was == roughly(now) => format!("and steepest descent still takes {}", steps(now)),
        was if now < then => {
            let link = if new > old { "yet" } else { "and" };
            format!(
                "{link} steepest descent gets faster: {} instead of {was}",
                steps(now)
            )
        }
        was => format!(
            "and steepest descent gets slower: {} instead of {was}",
            steps(now)
        ),
    };
    Some(format!("The condition number {condition}, {time}."))
}

fn sentences<const N: usize>(parts: [Option<String>; N]) -> String {
    parts.into_iter().flatten().collect::<Vec<_>>().join(" ")
}
