//! What both papers say about learning a table.

mod answers;
mod columns;
mod detail;
mod features;
mod figures;
mod scalings;

use std::fmt;

use delta::{Rate, Rule};
use plot::escape;
use serde_json::{Value, json};
use statlearn::{Bounds, Model, Modes};

use crate::document::Document;
use crate::forecast::{Forecast, Theory, Yardstick, scaling_advice, standardized};
use crate::problem::flag;
use crate::{Problem, Result};
use columns::Redundancy;
use features::{Features, Speed};
use scalings::Scalings;

/// Five answers about a [`Problem`], and the detail behind them.
#[derive(Clone, Debug)]
pub struct Diagnosis {
    problem: Problem,
    modes: Modes,
    yardstick: Yardstick,
    bounds: Bounds,
    /// The delta rule on random rows, at the recommended rate.
    forecast: Forecast,
    advice: Option<String>,
    regression: Model,
    speed: Speed,
    features: Features,
    scalings: Scalings,
    redundancy: Redundancy,
}

impl Problem {
    /// Predicts how learning will go, without running it.
    pub fn diagnose(&self) -> Result<Diagnosis> {
        Diagnosis::new(self).map_err(|error| self.explain(error))
    }
}

impl Diagnosis {
    fn new(problem: &Problem) -> Result<Self> {
        let (modes, yardstick) = (problem.data.modes()?, Yardstick::mean(problem)?);
        let theory = Theory::new(problem, Rule::Delta)?;
        let forecast = theory.at(theory.recommended);
        let standardized = standardized(problem);
        Ok(Self {
            bounds: problem.data.bounds()?,
            advice: scaling_advice(problem, &standardized, Rule::Delta, forecast.steps),
            regression: problem.data.regression()?,
            speed: Speed::of(modes, yardstick),
            features: Features::new(problem, modes, yardstick)?,
            scalings: Scalings::new(problem, &standardized, yardstick),
            redundancy: Redundancy::new(&standardized)?,
            problem: problem.clone(),
            modes: modes.clone(),
            yardstick,
            forecast,
        })
    }

    /// The three limits on the rate.
    pub fn bounds(&self) -> Bounds {
        self.bounds
    }

    /// The highest rate, to two digits, at which no step overshoots its own row and the error
    /// levels off within 1% of least squares.
    pub fn recommended_rate(&self) -> Rate {
        self.forecast.rate
    }

    /// The least-squares fit, in the table's own units.
    pub fn regression(&self) -> &Model {
        &self.regression
    }

    /// The five answers alone, for a notebook.
    pub fn answers(&self) -> plot::Html {
        self.opening().html()
    }

    /// Shows the answers and the detail in an evcxr notebook.
    pub fn evcxr_display(&self) {
        self.document([None, None, None]).html().evcxr_display();
    }

    /// One self-contained HTML page: the answers, the detail and the three figures.
    pub fn report(&self) -> Result<String> {
        let figures = [
            Some(self.curve_figure()?),
            Some(self.spectrum_figure()),
            self.interlacing_figure(),
        ];
        Ok(format!(
            include_str!("report.html"),
            title = escape(&format!("Learning {}", self.problem.summary())),
            body = self.document(figures).html().markup(),
        ))
    }

    /// Everything but the figures, as `deltalab diagnose --json` prints it.
    pub fn to_json(&self) -> Value {
        let (problem, bounds, rate) = (&self.problem, self.bounds, self.forecast.rate);
        let added = |(feature, step): (&String, &features::Added)| {
            let mut json = step.speed.to_json();
            json["eigenvalues"] = step.eigenvalues.clone().into();
            (feature.clone(), json)
        };
        let added = problem
            .features
            .iter()
            .zip(self.features.added.iter().skip(problem.offset()))
            .map(added);
        let slowest = self
            .slowest_inputs()
            .into_iter()
            .filter_map(|i| i.checked_sub(problem.offset()));
        let mut json = json!({
            "rows": problem.data.rows(),
            "features": *problem.features,
            "targets": *problem.targets,
            "scale": flag(problem.scale),
            "bias": problem.bias,
            "answers": self.questions().map(|(_, answer)| answer),
            "rank": self.modes.rank(),
            "eigenvalues": self.modes.eigenvalues().as_slice(),
            "shares": self.modes.shares().as_slice(),
            "condition_number": self.speed.condition,
            "rate": {
                "mean": bounds.mean.as_stone(),
                "mean_square": bounds.mean_square.as_stone(),
                "every_row": bounds.every_row.as_stone(),
                "recommended": rate.as_stone(),
            },
            "recommended_as": {
                "bakker": rate.as_bakker(),
                "scikit_learn": rate.as_stone(),
                "padasip": rate.as_stone(),
                "river": rate.as_bakker(),
            },
            "steps": self.forecast.steps,
            "floor": self.forecast.floor,
            "descent_steps": self.speed.steps,
            "regression": problem.model_json(&self.regression),
            "without": problem.by_feature(|j| self.features.without[j].to_json()),
            "added": Value::Object(added.collect()),
            "slowest_mode": slowest.map(|j| &problem.features[j]).collect::<Vec<_>>(),
        });
        self.redundancy.add_json(&mut json, &problem.features);
        self.scalings.add_json(&mut json);
        json["notes"] = self.caveats().into();
        json
    }

    fn opening(&self) -> Document {
        let mut document = Document::default();
        for (question, answer) in self.questions() {
            document.answer(question, answer);
        }
        self.caveats()
            .into_iter()
            .for_each(|caveat| document.paragraph(caveat));
        document
    }
}

impl fmt::Display for Diagnosis {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "Learning {}.\n\n{}",
            self.problem.summary(),
            self.document([None, None, None])
        )
    }
}
