//! Named features and targets, and the way that the rule is to see them.

use std::collections::HashSet;
use std::ops::Range;
use std::sync::Arc;

use delta::Pairs;
use nalgebra::DMatrix;
use serde_json::{Map, Value, json};
use statlearn::{Dataset, Model, Scale};

use crate::words::{count, list, name};
use crate::{Error, Result};

/// A target's squared errors must fit in an `f64`, down to those that are negligible.
const TARGET_SIZES: Range<f64> = 1e-130..1e145;

/// Targets to be predicted from features. Its views share one copy of the numbers.
#[derive(Clone, Debug)]
pub struct Problem {
    pub(crate) features: Arc<[String]>,
    pub(crate) targets: Arc<[String]>,
    pub(crate) data: Dataset,
    pub(crate) scale: Scale,
    pub(crate) bias: bool,
}

impl Problem {
    /// Takes matrices with a row for each example and a column for each name. The features start
    /// unscaled, with a bias.
    pub fn new(
        feature_names: &[impl AsRef<str>],
        features: &DMatrix<f64>,
        target_names: &[impl AsRef<str>],
        targets: &DMatrix<f64>,
    ) -> Result<Self> {
        let feature_names: Vec<_> = feature_names.iter().map(AsRef::as_ref).collect();
        let target_names: Vec<_> = target_names.iter().map(AsRef::as_ref).collect();
        Self::named(&feature_names, features, &target_names, targets)
    }

    fn named(
        feature_names: &[&str],
        features: &DMatrix<f64>,
        target_names: &[&str],
        targets: &DMatrix<f64>,
    ) -> Result<Self> {
        let names = checked(feature_names, features.ncols())?;
        let target_names = checked(target_names, targets.ncols())?;
        let pairs = Pairs::from_rows(features, targets)?;
        for (name, values) in target_names.iter().zip(targets.column_iter()) {
            let largest = values.amax();
            if largest != 0.0 && !TARGET_SIZES.contains(&largest) {
                let name = name.clone();
                return Err(Error::TargetSize { name, largest });
            }
        }
        Ok(Self {
            data: affordable(Dataset::new(pairs)?.with_bias(true), names.len() + 1),
            features: names,
            targets: target_names,
            scale: Scale::None,
            bias: true,
        })
    }

    /// The same problem under this scaling of the features, in place of the present one.
    #[must_use]
    pub fn scaled(&self, scale: Scale) -> Self {
        Self {
            data: self.data.scaled(scale),
            scale,
            ..self.clone()
        }
    }

    /// The same problem with or without the constant input 1.
    #[must_use]
    pub fn with_bias(&self, bias: bool) -> Self {
        Self {
            data: self.data.with_bias(bias),
            bias,
            ..self.clone()
        }
    }

    /// The number of inputs that come before the features.
    pub(crate) fn offset(&self) -> usize {
        usize::from(self.bias)
    }

    pub(crate) fn inputs(&self) -> usize {
        self.offset() + self.features.len()
    }

    /// An input as a sentence names it.
    pub(crate) fn input_name(&self, input: usize) -> String {
        let feature = input.checked_sub(self.offset());
        feature.map_or_else(|| "the bias".to_owned(), |j| name(&self.features[j]))
    }

    /// "\"y\" from 3 standardized features and a bias, on 342 rows".
    pub(crate) fn summary(&self) -> String {
        let features = count(
            self.features.len(),
            &format!("{} feature", adjective(self.scale)),
        );
        format!(
            "{} from {features} {}, on {}",
            list(self.targets.iter().map(|target| name(target))),
            if self.bias {
                "and a bias"
            } else {
                "with no bias"
            },
            count(self.data.rows(), "row"),
        )
    }

    /// Adds the flag that mends a result out of range.
    pub(crate) fn explain(&self, error: Error) -> Error {
        match error {
            Error::Statistics(statlearn::Error::OutOfRange(what))
                if self.scale != Scale::Standardize
                    && self.scaled(Scale::Standardize).data.modes().is_ok() =>
            {
                Error::Unscaled(what)
            }
            other => other,
        }
    }

    pub(crate) fn model_json(&self, model: &Model) -> Value {
        let of_target = |(o, target): (usize, &String)| {
            let weights = self.by_feature(|j| model.weights[(o, j)].into());
            (
                target.clone(),
                json!({"bias": model.bias[o], "weights": weights, "mse": model.mse[o]}),
            )
        };
        Value::Object(self.targets.iter().enumerate().map(of_target).collect())
    }

    pub(crate) fn by_feature(&self, value: impl Fn(usize) -> Value) -> Map<String, Value> {
        self.features
            .iter()
            .enumerate()
            .map(|(j, feature)| (feature.clone(), value(j)))
            .collect()
    }

    /// The bias, each weight and the error of some models' outputs, one a column.
    pub(crate) fn model_rows(&self, columns: &[(&Model, usize)]) -> Vec<Vec<String>> {
        let row = |label: &str, value: &dyn Fn(&Model, usize) -> f64| {
            let values = columns
                .iter()
                .map(|&(model, o)| crate::words::digits(value(model, o), 7));
            std::iter::once(label.to_owned()).chain(values).collect()
        };
        let mut rows = vec![row("(bias)", &|model, o| model.bias[o])];
        for (j, feature) in self.features.iter().enumerate() {
            rows.push(row(feature, &|model, o| model.weights[(o, j)]));
        }
        rows.push(row("(mean squared error)", &|model, o| model.mse[o]));
        rows
    }
}

pub(crate) fn adjective(scale: Scale) -> &'static str {
    match scale {
        Scale::None => "raw",
        Scale::Center => "centred",
        Scale::Standardize => "standardized",
    }
}

/// The value of `--scale`.
pub(crate) fn flag(scale: Scale) -> &'static str {
    match scale {
        Scale::None => "none",
        Scale::Center => "center",
        Scale::Standardize => "standardize",
    }
}

/// On a large table, exact fourth moments would take several times as long as all the rest.
fn affordable(data: Dataset, inputs: usize) -> Dataset {
    let per_row = inputs.pow(2);
    if data.rows() * per_row <= 500_000_000 {
        return data;
    }
    data.with_row_limit((2_000_000_000 / per_row).min(50_000).max(10 * inputs))
}

fn checked(names: &[&str], columns: usize) -> Result<Arc<[String]>> {
    if names.len() != columns {
        return Err(Error::Names {
            names: names.len(),
            columns,
        });
    }
    let mut seen = HashSet::new();
    match names.iter().find(|name| !seen.insert(**name)) {
        Some(name) => Err(Error::RepeatedName((*name).to_owned())),
        None => Ok(names.iter().map(|name| (*name).to_owned()).collect()),
    }
}
