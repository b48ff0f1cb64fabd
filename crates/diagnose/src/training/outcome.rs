//! How a run ended, beside regression and the prediction.

use std::fmt;

use delta::{Rate, Rule, Run};
use plot::{Color, Figure, Mark};
use serde_json::{Value, json};
use statlearn::Model;

use super::{Order, Settings, warnings};
use crate::curves::Curves;
use crate::document::Document;
use crate::forecast::{Forecast, Theory, Yardstick};
use crate::problem::flag;
use crate::words::{above, count, name, number, percent};
use crate::{Problem, Result};

/// The slacks that jitter may add to a good model's error.
pub(super) const GOOD: f64 = 10.0;

/// A trained model, with its distance from regression and from the prediction.
#[derive(Clone, Debug)]
pub struct Outcome {
    pub(super) problem: Problem,
    pub(super) settings: Settings,
    pub(super) forecast: Forecast,
    pub(super) steps: usize,
    pub(super) yardstick: Yardstick,
    pub(super) regression: Model,
    model: Model,
    yardsticks: Vec<Yardstick>,
    /// From regression's weights on the inputs, as a fraction of the longer of the two.
    distance: f64,
    /// Each traced step with its error, and the same for the average.
    curves: [Vec<(f64, f64)>; 2],
    warnings: Vec<String>,
}

impl Outcome {
    pub(super) fn new(
        problem: &Problem,
        settings: &Settings,
        theory: &Theory,
        rate: Rate,
        run: &Run,
    ) -> Result<Self> {
        let (data, weights) = (&problem.data, run.weights()?);
        let mut curves = [Vec::new(), Vec::new()];
        for at in run.trace().iter().filter(|at| at.step > 0) {
            for (curve, weights) in curves
                .iter_mut()
                .zip([Some(&at.weights), at.average.as_ref()])
            {
                let error = weights.and_then(|weights| data.moments().mse(weights).ok());
                curve.extend(error.map(|error| (at.step as f64, error)));
            }
        }
        let best = data.moments().limit()?;
        let unit = best.amax().max(weights.amax()).max(f64::MIN_POSITIVE);
        let [learned, best] = [weights / unit, best / unit];
        let mut outcome = Self {
            problem: problem.clone(),
            settings: *settings,
            forecast: theory.at(rate),
            steps: run.steps(),
            yardstick: Yardstick::mean(problem)?,
            regression: data.regression()?,
            model: data.model(weights)?,
            yardsticks: Yardstick::each(problem)?,
            distance: (&learned - &best).norm() / learned.norm().max(best.norm()).max(1.0),
            curves,
            warnings: Vec::new(),
        };
        outcome.warnings = warnings::of(&outcome, theory);
        Ok(outcome)
    }

    /// The weights that were learned, in the table's own units.
    pub fn model(&self) -> &Model {
        &self.model
    }

    /// Whether every target's error is negligible or near least squares: within 2%, or within 10%
    /// if learning has finished and the rest is jitter.
    pub fn is_good(&self) -> bool {
        let slacks = if self.has_finished() { GOOD } else { 2.0 };
        let errors = self.model.mse.iter().zip(&self.regression.mse);
        errors
            .zip(&self.yardsticks)
            .all(|((error, &least), one)| *error <= least + slacks * one.slack(least))
    }

    /// Whether the expected error has come near its floor.
    pub(super) fn has_finished(&self) -> bool {
        self.forecast
            .steps
            .is_some_and(|needed| needed <= self.steps as f64)
    }

    /// Why the model is not good or was slow to come, and which flag mends that.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// The result as `deltalab train --json` prints it.
    pub fn to_json(&self) -> Value {
        json!({
            "rate": self.forecast.rate.as_stone(),
            "steps": self.steps,
            "model": self.problem.model_json(&self.model),
            "regression": self.problem.model_json(&self.regression),
            "rows": self.problem.data.rows(),
            "scale": flag(self.problem.scale),
            "diverged": false,
            "good": self.is_good(),
            "distance": self.distance,
            "predicted_mse": self.predicted(),
            "notes": self.warnings.iter().cloned().chain(self.caveat()).collect::<Vec<_>>(),
        })
    }

    /// The run's learning curve, with the predicted one.
    pub fn figure(&self) -> Figure {
        let [run, average] = &self.curves;
        let runs = |base: f64| {
            let line = |curve: &[(f64, f64)]| Mark::line(curve.iter().map(|&(n, e)| (n, e - base)));
            let average = (!average.is_empty())
                .then(|| line(average).color(Color::GREEN).label("its average"));
            [line(run).label("this run")]
                .into_iter()
                .chain(average)
                .collect()
        };
        let curves = Curves {
            runs: &runs,
            predicted: &self.forecast.curve,
            last: self.steps as f64,
            least: self.regression.mse.mean(),
            yardstick: self.yardstick,
        };
        curves.figure(&self.summary())
    }

    /// Shows the result and its warnings in an evcxr notebook.
    pub fn evcxr_display(&self) {
        let mut document = self.document();
        self.warnings
            .iter()
            .for_each(|warning| document.answer("Warning:", warning.clone()));
        document.html().evcxr_display();
    }

    fn predicted(&self) -> f64 {
        self.forecast.curve.at(self.steps as f64)
    }

    fn caveat(&self) -> Option<String> {
        let how = self.forecast.approximation;
        (!how.is_exact()).then(|| format!("The prediction is {how}."))
    }

    fn summary(&self) -> String {
        let Settings {
            rule,
            order,
            average,
            ..
        } = self.settings;
        let order = match (rule, order) {
            (Rule::Steepest, _) => "",
            (_, Order::Random) => " on rows drawn at random",
            (_, Order::File) => " on the rows in order",
        };
        let rule = match rule {
            Rule::Steepest => "steepest descent",
            Rule::Normalized => "the normalized rule",
            _ => "the delta rule",
        };
        format!(
            "Learning {}: {} of {rule}{order}, at rate {}{}.",
            self.problem.summary(),
            count(self.steps, "step"),
            number(self.forecast.rate.as_stone()),
            if average {
                ", with the later half averaged"
            } else {
                ""
            },
        )
    }

    fn document(&self) -> Document {
        let mut document = Document::default();
        document.paragraph(self.summary());
        for (o, target) in self.problem.targets.iter().enumerate() {
            let rows = self
                .problem
                .model_rows(&[(&self.model, o), (&self.regression, o)]);
            document.table(&[target, "learned", "regression"], rows);
        }
        document.answer("How far from regression?", self.versus_regression());
        document.answer("How far from the prediction?", self.versus_prediction());
        document
    }

    fn versus_regression(&self) -> String {
        let of_target = |(o, target): (usize, &String)| {
            let (error, least) = (self.model.mse[o], self.regression.mse[o]);
            let gap = match [error, least].map(|error| self.yardsticks[o].is_exact(error)) {
                [true, _] => "negligible, as regression's is".to_owned(),
                [false, true] => format!("{}, where regression's is negligible", number(error)),
                _ => format!("{} regression's", above(error, least)),
            };
            format!("The error for {} is {gap}. ", name(target))
        };
        format!(
            "This is {} good model. {}The weights differ from regression's by {} of their length.",
            if self.is_good() { "a" } else { "not a" },
            self.problem
                .targets
                .iter()
                .enumerate()
                .map(of_target)
                .collect::<String>(),
            percent(self.distance),
        )
    }

    fn versus_prediction(&self) -> String {
        let Settings {
            rule,
            order,
            average,
            ..
        } = self.settings;
        let (error, predicted) = (self.model.mse.mean(), self.predicted());
        let gap = match error - predicted {
            _ if self.yardstick.is_exact(error.max(predicted)) => "both are negligible".to_owned(),
            gap if gap.abs() < 0.9 * predicted => {
                let side = if gap > 0.0 { "above" } else { "below" };
                format!("that is {} {side} it", percent(gap.abs() / predicted))
            }
            gap => format!(
                "that is far {} it",
                if gap > 0.0 { "above" } else { "below" }
            ),
        };
        let random = if order == Order::File && rule != Rule::Steepest {
            " on random rows"
        } else {
            ""
        };
        format!(
            "Theory expects an error of {} after as many steps{random}{}. This run has {}: {gap}.{}",
            number(predicted),
            if average { ", without averaging" } else { "" },
            number(error),
            self.caveat()
                .map(|caveat| format!(" {caveat}"))
                .unwrap_or_default(),
        )
    }
}

/// The text leaves out the [warnings](Outcome::warnings), which belong on standard error.
impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.document().fmt(f)
    }
}
