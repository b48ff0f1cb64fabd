//! Results as the command line prints them. `docs/advice.md` lists the keys.

use nalgebra::DVector;
use serde_json::{Map, Value, json};
use statlearn::{Model, Scale};

use crate::diagnosis::Diagnosis;
use crate::diagnosis::features::Compared;
use crate::diagnosis::speed::Speed;
use crate::new_rows::{Budget, Choice};
use crate::problem::{Problem, SCALES};
use crate::training::{Divergence, Outcome};

impl Diagnosis {
    /// Everything but the figures, as `deltalab diagnose` prints it in JSON.
    pub fn to_json(&self) -> Value {
        let (problem, bounds, forecast) = (&self.problem, self.bounds(), &self.plan.forecast);
        let (best, stop) = (&self.best.plan, self.best.stop.as_ref());
        let name = |feature: usize| &*problem.features[feature];
        let names = |features: &[usize]| features.iter().map(|&j| name(j)).collect::<Vec<_>>();
        let compared = |one: &Compared| {
            let mut json = speed(&one.speed);
            json["shared_goal_steps"] = one.shared_goal_steps.into();
            json
        };
        let added = self.added.iter().skip(problem.offset()).map(|one| {
            let mut json = compared(one);
            json["eigenvalues"] = one.speed.values.clone().into();
            json
        });
        let key = |library: &str| library.to_lowercase().replace('-', "_");
        let spellings = self
            .spellings()
            .map(|(library, rate, _)| (key(library), rate));
        let scalings = SCALES.into_iter().zip(&self.scalings);
        let duplicates = self.redundancy.duplicates.iter();
        let limiting =
            |&(row, length)| json!({"line": problem.line(row), "squared_length": length});
        let json = json!({
            "rows": problem.rows(),
            "features": *problem.features,
            "targets": *problem.targets,
            "scale": scale(problem.scale),
            "bias": problem.bias,
            "batch": problem.batch,
            "recommendation": self.recommendation(),
            "best": {
                "scale": scale(best.problem.scale),
                "bias": best.problem.bias,
                "rate": best.forecast.rate.as_stone(),
                "steps": stop.map(|stop| stop.steps as f64).or(best.forecast.steps).filter(|_| !self.best.is_futile()),
                "stops_early": stop.is_some(),
                "worse_than_mean": Value::from_iter(self.best.failing.iter().map(|&o| &*problem.targets[o])),
            },
            "code": {"scikit_learn": self.scikit_learn()},
            "answers": self.questions().map(|(_, answer)| answer),
            "rank": self.modes.rank(),
            "eigenvalues": self.modes.eigenvalues().as_slice(),
            "shares": self.modes.shares().as_slice(),
            "condition_number": self.speed.condition,
            "rate": {
                "mean": bounds.mean.as_stone(),
                "mean_square": bounds.mean_square.as_stone(),
                "every_row": bounds.every_row.as_stone(),
                "recommended": forecast.rate.as_stone(),
            },
            "recommended_as": Value::from_iter(spellings),
            "at_rate": self.asked.as_ref().map(|asked| json!({
                "rate": asked.rate.as_stone(),
                "stable": asked.rate < bounds.mean_square,
                "floor": asked.floor,
                "steps": asked.steps,
            })),
            "limiting_rows": Value::from_iter(self.longest[0].rows.iter().map(limiting)),
            "steps": forecast.steps,
            "floor": forecast.floor,
            "descent_steps": self.speed.steps,
            "regression": regression(problem, self.regression()),
            "budget": self.budget.as_ref().map(Budget::to_json),
            "culprit": self.culprit.as_ref().map(|culprit| &culprit.name),
            "unsettled": features(problem, &self.unsettled),
            "without": by_feature(problem, self.without.iter().map(compared)),
            "added": by_feature(problem, added),
            "slowest_mode": features(problem, &self.slowest_inputs),
            "constant": names(&self.redundancy.constant),
            "duplicates": Value::from_iter(duplicates.map(|&(copy, of)| (name(copy), name(of)))),
            "dependent": names(&self.redundancy.dependent),
            "scalings": Value::from_iter(scalings.map(|(s, one)| (scale(s), one.as_ref().map(speed)))),
            "blame": Value::from_iter(self.blame.iter().map(|cause| cause.name())),
            "notes": self.notes(),
        });
        with_source(problem, json)
    }
}

impl Budget {
    fn to_json(&self) -> Value {
        let choice = |one: &Choice| {
            json!({
                "keep": self.names(..one.count),
                "rate": one.rate.map(|rate| rate.as_stone()),
                "scale": scale(self.problem.scale),
                "bias": self.problem.bias,
                "mse": one.mse,
                "standard_error": one.standard_error,
            })
        };
        let mut json = choice(&self.best);
        json["steps"] = self.steps.into();
        json["mean_mse"] = self.mean.mse.into();
        json["by_count"] = self.by_count.iter().map(choice).collect();
        json
    }
}

impl Outcome {
    /// The result as `deltalab train` prints it in JSON.
    pub fn to_json(&self) -> Value {
        let (record, problem) = (&self.record, &self.record.plan.problem);
        let notes = problem.too_few_rows().into_iter().chain(self.warnings());
        let json = json!({
            "rate": record.forecast.rate.as_stone(),
            "steps": record.steps,
            "model": model(problem, &self.model, self.new_errors.as_ref()),
            "regression": regression(problem, self.regression()),
            "rows": problem.rows(),
            "scale": scale(problem.scale),
            "batch": problem.batch,
            "diverged": false,
            "good": self.is_good(),
            "unsettled": features(problem, &self.unsettled),
            "distance": self.distance,
            "predicted_mse": record.predicted(),
            "notes": Value::from_iter(notes.chain(self.caveat())),
        });
        with_source(problem, json)
    }
}

impl Divergence {
    /// The result as `deltalab train` prints it in JSON.
    pub fn to_json(&self) -> Value {
        let json = json!({
            "rate": self.0.forecast.rate.as_stone(),
            "steps": self.0.steps,
            "diverged": true,
            "safe_rate": self.safe_rate().as_stone(),
        });
        with_source(&self.0.plan.problem, json)
    }
}

fn with_source(problem: &Problem, mut json: Value) -> Value {
    if let Some(source) = &problem.source {
        json["source"] = json!({"file": source.file, "rows": source.rows});
        json["left_out"] = json!({
            "rows": source.rows - problem.rows(),
            "columns": Value::from_iter(source.left_out.iter().cloned()),
        });
        json["account"] = source.account.iter().map(table::Finding::to_json).collect();
    }
    json
}

fn scale(scale: Scale) -> &'static str {
    match scale {
        Scale::None => "none",
        Scale::Center => "center",
        Scale::Standardize => "standardize",
    }
}

fn speed(speed: &Speed) -> Value {
    let mse = speed.errors.mean();
    json!({"condition_number": speed.condition, "descent_steps": speed.steps, "mse": mse})
}

/// The names of those inputs that are features.
fn features(problem: &Problem, inputs: &[usize]) -> Value {
    let name = |&input: &usize| problem.feature_of(input);
    inputs.iter().filter_map(name).collect()
}

fn by_feature(problem: &Problem, values: impl Iterator<Item = Value>) -> Map<String, Value> {
    problem.features.iter().cloned().zip(values).collect()
}

fn regression(problem: &Problem, fit: &Model) -> Value {
    let mut json = model(problem, fit, problem.new_rows().map(|new| &new.regression));
    for (o, target) in problem.targets.iter().enumerate() {
        json[target]["mean_new_mse"] = problem.new_rows().map(|new| new.mean[o]).into();
    }
    json
}

fn model(problem: &Problem, model: &Model, new: Option<&DVector<f64>>) -> Value {
    let of_target = |(o, target): (usize, &String)| {
        let weights = by_feature(problem, model.weights.row(o).iter().map(|&w| w.into()));
        let (bias, mse, new) = (model.bias[o], model.mse[o], new.map(|errors| errors[o]));
        let json = json!({"bias": bias, "weights": weights, "mse": mse, "new_mse": new});
        (target.clone(), json)
    };
    problem.targets.iter().enumerate().map(of_target).collect()
}
