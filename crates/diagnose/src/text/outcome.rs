//! A trained model beside regression and the prediction.

use std::fmt;

use report::words::{percent, plural, quoted};
use report::{Document, Html};

use super::tables::add_models;
use crate::phrases::{above, sentences, value};
use crate::remedy::adjective;
use crate::training::Outcome;

impl Outcome {
    /// Shows the figure, the result and its warnings in an evcxr notebook.
    pub fn evcxr_display(&self) {
        self.figure().and(self.html()).evcxr_display();
    }

    /// The result and its warnings, to follow the [figure](Self::figure) that says what was run.
    pub fn html(&self) -> Html {
        let mut document = self.document();
        for warning in self.warnings() {
            document.answer("Warning:", warning);
        }
        document.html()
    }

    pub(crate) fn caveat(&self) -> Option<String> {
        let how = self.record.forecast.approximation;
        (!how.is_exact()).then(|| format!("The prediction is {how}."))
    }

    fn document(&self) -> Document {
        let (record, mut document) = (&self.record, Document::default());
        for (o, target) in record.plan.problem.targets.iter().enumerate() {
            let caption = format!("The weights for {}, in the table's units", quoted(target));
            let columns = [
                ("learned", &self.model, o),
                ("regression", self.regression(), o),
            ];
            add_models(&mut document, &record.plan.problem, &caption, &columns);
        }
        document.answer("How far from regression?", self.versus_regression());
        if let Some(text) = record.plan.problem.on_new_rows(self.new_errors.as_ref()) {
            document.answer("How will it do on new rows?", text);
        }
        document.answer("How far from the prediction?", self.versus_prediction());
        document
    }

    fn versus_regression(&self) -> String {
        let problem = &self.record.plan.problem;
        let verdict = match self.unsettled.len() {
            _ if !self.is_good() => "This is not a good model.".to_owned(),
            _ if !self.is_near() => {
                "This is a good model, since it stopped before it fitted the noise.".to_owned()
            }
            0 => "This is a good model.".to_owned(),
            n => format!(
                "The predictions have settled, but the {} of {} {} not.",
                plural(n, "weight", "weights"),
                problem.input_names(&self.unsettled),
                plural(n, "has", "have"),
            ),
        };
        let of_target = |(o, target): (usize, &String)| {
            let (error, least) = (self.model.mse[o], self.regression().mse[o]);
            let gap = match [error, least].map(|error| problem.tolerances[o].is_exact(error)) {
                [true, _] => "negligible, as regression's is".to_owned(),
                [false, true] => format!("{}, where regression's is negligible", value(error)),
                _ => format!("{} regression's", above(error, least)),
            };
            format!(" The error for {} is {gap}.", quoted(target))
        };
        let (distance, scale) = (percent(self.distance), adjective(problem.scale));
        let errors: String = problem.targets.iter().enumerate().map(of_target).collect();
        format!(
            "{verdict}{errors} As a vector over the {scale} inputs, the weights differ from regression's by {distance} of their length."
        )
    }

    fn versus_prediction(&self) -> String {
        let (error, predicted) = (value(self.model.mse.mean()), self.record.predicted());
        let expected = match predicted.is_finite() {
            true => format!("an error of {}", value(predicted)),
            false => "the mean error of all runs to explode".to_owned(),
        };
        let comparison = format!(
            "After as many steps on random rows, with no averaging, theory expects {expected}. This run has {error}."
        );
        sentences([Some(comparison), self.caveat()])
    }
}

/// The text leaves out the [warnings](Outcome::warnings), which belong on standard error.
impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(lost) = self.record.plan.problem.too_few_rows() {
            write!(f, "{lost}\n\n")?;
        }
        write!(f, "{}\n\n{}", self.record.summary(), self.document())
    }
}
