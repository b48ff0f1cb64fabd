//! What to do, what the user's own rate will do, and what else they should know first.

use nalgebra::DVector;
use report::words::{count, plural};
use statlearn::Scale;

use crate::diagnosis::Diagnosis;
use crate::diagnosis::features::MOST_FOLLOWED;
use crate::phrases::{about, above, limit, rate, sentences, steps, time, value};
use crate::problem::Problem;
use crate::theory::Forecast;
use crate::tolerance::Tolerance;

impl Problem {
    /// Each target's error on new rows: the model's if there is one, regression's and the mean's.
    pub(super) fn on_new_rows(&self, model: Option<&DVector<f64>>) -> Option<String> {
        let new = self.new_rows()?;
        let rows = if self.is_series() { "later" } else { "new" };
        let of_target = |(o, tolerance): (usize, &Tolerance)| {
            let shown = |errors: &DVector<f64>| match errors[o] {
                error if tolerance.is_exact(error) => "next to nothing".to_owned(),
                error => value(error),
            };
            let model = model.map_or(String::new(), |own| {
                format!("{} from this model, ", shown(own))
            });
            Some(format!(
                "On {rows} rows, the error to expect for {} is {model}{} from regression and {} from answering the mean.",
                self.target_names([o]),
                shown(&new.regression),
                shown(&new.mean)
            ))
        };
        Some(sentences(self.tolerances.iter().enumerate().map(of_target)))
    }

    /// That these targets are not worth learning.
    pub(crate) fn futility(&self, targets: &[usize]) -> String {
        format!(
            "Answer {} with {} mean: on new rows the rule would do no better, wherever it stopped. \
             It needs more rows, or fewer or better features.",
            self.target_names(targets.iter().copied()),
            plural(targets.len(), "its", "each one's")
        )
    }
}

impl Diagnosis {
    /// The one piece of advice that opens everything.
    pub(crate) fn recommendation(&self) -> String {
        let (best, problem, failing) = (&self.best.plan, &self.problem, &self.best.failing);
        let futile = (!failing.is_empty()).then(|| problem.futility(failing));
        if self.best.is_futile() {
            return sentences([problem.too_few_rows(), futile]);
        }
        let rescales = best.problem.scale != problem.scale;
        let adds_bias = best.problem.bias != problem.bias;
        let scaling = match (best.problem.scale, rescales) {
            (Scale::None, _) => "leave the features in their own units",
            (Scale::Center, true) => "centre the features",
            (Scale::Center, false) => "keep the features centred",
            (Scale::Standardize, true) => "standardize the features",
            (Scale::Standardize, false) => "keep the features standardized",
        };
        let bias = if adds_bias { " and add a bias" } else { "" };
        let link = if rescales || adds_bias { "then" } else { "and" };
        let rate = rate(best.forecast.rate);
        let plan = format!("{scaling}{bias}, {link} use a rate of {rate}");
        let capital = plan[..1].to_uppercase() + &plan[1..];
        let stands = match self.plan.forecast.steps {
            _ if !rescales && !adds_bias => String::new(),
            Some(n) => format!(" As it stands, it needs {}.", about(n)),
            None => " As it stands, it needs too many to predict.".to_owned(),
        };
        let plan = match (&self.best.stop, best.steps()) {
            (Some(stop), _) => format!(
                "{capital}. Stop after {}, for an error of about {} on new rows. Going on to \
                 regression would fit the table's noise.",
                count(stop.steps, "step"),
                value(stop.errors.mean())
            ),
            (None, 0.0) => format!("{capital}: zero weights are already about as good as any."),
            (None, n) if best.is_practical() => format!("{capital}: about {}.{stands}", steps(n)),
            _ => format!(
                "Solve this table by regression, since the delta rule would have to see over a \
                 billion rows. Failing that, {plan}: {}.{stands}",
                time(best.forecast.steps)
            ),
        };
        let stalling = best.stalling_targets();
        let offset = (!stalling.is_empty()).then(|| {
            let names = problem.target_names(stalling);
            format!("First subtract the mean from {names}, or rounding may stall learning.")
        });
        sentences([problem.too_few_rows(), futile, Some(plan), offset])
    }

    /// What will happen at the user's own rate.
    pub(super) fn at_own_rate(&self, asked: &Forecast) -> String {
        let recommended = self.recommended_rate();
        let usual = rate(recommended);
        let Some(floor) = asked.floor else {
            let fate = match asked.rate < self.bounds().mean {
                true => {
                    "Rare runs with large bursts drive that mean, so most runs may still converge"
                }
                false => "Even steepest descent diverges there",
            };
            return format!(
                "It is too high: the expected error stays bounded only below {}. {fate}. Use {usual}.",
                limit(self.bounds().mean_square)
            );
        };
        let start = asked.curve.at(0.0);
        let level = match self.exact_targets().len() == self.problem.targets.len() {
            true => "the error becomes negligible".to_owned(),
            false => format!("the error {}", self.levels_off(floor)),
        };
        let course = match asked.steps {
            _ if floor > 1.02 * start => format!(
                "It is stable, but worse than not learning: the error starts at {}, and {level}.",
                value(start)
            ),
            Some(n) => format!("It is stable: after about {}, {level}.", steps(n)),
            None => "It is stable, but takes too many steps to predict.".to_owned(),
        };
        let verdict = if asked.excess > 2.0 && asked.rate > recommended {
            Some(format!(
                "That is jitter: {usual} keeps each target within 1% of regression."
            ))
        } else if 2.0 * asked.rate.as_stone() < recommended.as_stone() {
            let fewer = self.plan.forecast.steps.filter(|&n| Some(n) < asked.steps);
            let fewer = fewer.map(steps);
            fewer.map(|n| format!("A rate of {usual} comes within 2% of regression in about {n}."))
        } else {
            None
        };
        let order = (asked.rate >= self.bounds().every_row).then(|| {
            "That is for rows drawn at random: in another order it may explode.".to_owned()
        });
        sentences([Some(course), verdict, order])
    }

    /// "levels off at 2.1, which is 5% above regression's 2".
    pub(super) fn levels_off(&self, floor: f64) -> String {
        let least = self.speed.errors.mean();
        let (gap, floor, least) = (above(floor, least), value(floor), value(least));
        format!("levels off at {floor}, which is {gap} regression's {least}")
    }

    /// The outliers, and whatever makes the answers less than exact.
    pub(crate) fn notes(&self) -> Vec<String> {
        self.outliers().into_iter().chain(self.caveats()).collect()
    }

    pub(super) fn caveats(&self) -> Vec<String> {
        let bound = self.bounds().approximation;
        let curve = self.plan.forecast.approximation;
        let caveats = [
            (self.problem.targets.len() > 1).then(|| {
                "The rate and the steps suit every target, each on its own scale. An error that \
                 names no target is the mean over them all."
                    .to_owned()
            }),
            (!bound.is_exact()).then(|| format!("The mean-square bound is {bound}.")),
            (!curve.is_exact()).then(|| format!("The delta rule's steps and error floor are {curve}.")),
            self.added.is_empty().then(|| {
                format!(
                    "With over {MOST_FOLLOWED} inputs, features are not added one at a time, and the \
                     steps without a feature are found only for the last and the likeliest culprits."
                )
            }),
        ];
        caveats.into_iter().flatten().collect()
    }

    /// The targets that regression fits exactly, or all but.
    pub(super) fn exact_targets(&self) -> Vec<usize> {
        let is_exact = |&o: &usize| self.problem.tolerances[o].is_exact(self.speed.errors[o]);
        (0..self.problem.targets.len()).filter(is_exact).collect()
    }
}
