//! `train --test` and `--predict`: the model on rows that it did not learn.

use std::collections::HashSet;
use std::path::PathBuf;

use anyhow::{Result, bail, ensure};
use diagnose::Model;
use nalgebra::{DMatrix, DVector};
use report::words::{count, number};
use serde_json::{Value, json};
use table::{Error, Selection, Table};

use super::input;
use crate::output;

#[derive(clap::Args)]
#[group(skip)]
pub(super) struct Args {
    /// Also judge the model on this file's rows, whose columns are found by name
    #[arg(long, value_name = "FILE")]
    test: Option<PathBuf>,
    /// Which sheet of --test's workbook, if several hold a table
    #[arg(long, value_name = "NAME", requires = "test")]
    test_sheet: Option<String>,
    /// Write a prediction for each row of --test's file, or else of the table
    #[arg(long, value_name = "OUT.csv")]
    pub(super) predict: Option<PathBuf>,
}

/// What is asked for, read before training so that a fault in it costs no work.
pub(super) struct NewRows {
    targets: Vec<String>,
    /// Of the targets in the rows that are learned.
    means: DVector<f64>,
    /// The test's rows that have their targets.
    judged: Option<Selection>,
    /// The rows that have their features, with or without their targets.
    predicted: Option<Selection>,
}

impl Args {
    pub(super) fn read(&self, table: &Table, learned: &Selection) -> Result<NewRows> {
        let recipe = &learned.recipe;
        let to_predict = |table: &Table| {
            let select = |_| recipe.without_targets().select(table);
            self.predict.as_ref().map(select).transpose()
        };
        let (judged, predicted) = match &self.test {
            None => (None, to_predict(table)?),
            Some(path) => input::read(path, self.predict.as_deref(), |stream| {
                let table = match recipe.read(stream, self.test_sheet.as_deref()) {
                    Err(error @ Error::SeveralSheets(_)) => {
                        bail!("{error}; choose one with --test-sheet NAME")
                    }
                    read => read?,
                };
                let is_judged = self.predict.is_none() || recipe.has_targets(&table);
                let judged = is_judged.then(|| recipe.select(&table)).transpose()?;
                Ok((judged, to_predict(&table)?))
            })?,
        };
        // A note is given once for each file.
        let mut told = HashSet::new();
        told.extend(learned.notes.iter().filter(|_| self.test.is_none()));
        for (flag, rows) in [("--test", &judged), ("--predict", &predicted)] {
            let notes = rows.iter().flat_map(|it| &it.notes);
            for note in notes.filter(|&note| told.insert(note)) {
                output::note(format_args!("note: for {flag}, {note}"));
            }
        }
        Ok(NewRows {
            targets: learned.target_names.clone(),
            means: learned.targets.row_mean_tr(),
            judged,
            predicted,
        })
    }
}

/// A row for each of the rows, and a column for each target. A model is in the table's own units,
/// so it carries the scaling of the rows that it learned.
fn responses(model: &Model, rows: &Selection) -> Result<DMatrix<f64>> {
    let mut responses = &rows.features * model.weights.transpose();
    for (mut row, line) in responses.row_iter_mut().zip(&rows.lines) {
        row += model.bias.transpose();
        let is_finite = row.iter().all(|x| x.is_finite());
        ensure!(
            is_finite,
            "the prediction for line {line} is too large for a 64-bit float"
        );
    }
    Ok(responses)
}

impl NewRows {
    /// The errors on the test's rows, if it has targets: the JSON key `test`, and the same as text.
    pub(super) fn errors(
        &self,
        model: &Model,
        regression: &Model,
    ) -> Result<Option<(Value, String)>> {
        let Some(rows) = &self.judged else {
            return Ok(None);
        };
        let n = rows.lines.len();
        let means = DMatrix::from_fn(n, self.means.len(), |_, target| self.means[target]);
        let mse = |answers: DMatrix<f64>| (answers - &rows.targets).map(|e| e * e).row_mean();
        let errors = [responses(model, rows)?, responses(regression, rows)?, means].map(mse);
        let caption = format!("The mean squared error on the test's {}:", count(n, "row"));
        let mut table =
            report::Table::new(&caption, ["", "model", "regression", "always the mean"]);
        let mut json = json!({});
        for (target, name) in self.targets.iter().enumerate() {
            let [mse, regression, mean] = errors.each_ref().map(|errors| errors[target]);
            json[name] =
                json!({"mse": mse, "regression_mse": regression, "mean_mse": mean, "rows": n});
            table = table.row([name.clone(), number(mse), number(regression), number(mean)]);
        }
        Ok(Some((json, table.text())))
    }

    /// The predictions as CSV, if they are asked for. Each name follows a prefix, so that no
    /// spreadsheet takes it for a formula.
    pub(super) fn predictions(&self, model: &Model) -> Result<Option<String>> {
        let Some(rows) = &self.predicted else {
            return Ok(None);
        };
        let mut csv = csv::Writer::from_writer(Vec::new());
        csv.write_field("line")?;
        csv.write_record(self.targets.iter().map(|name| format!("predicted_{name}")))?;
        for (row, line) in responses(model, rows)?.row_iter().zip(&rows.lines) {
            csv.write_field(line.to_string())?;
            csv.write_record(row.iter().map(|value| format!("{value:?}")))?;
        }
        Ok(Some(String::from_utf8(csv.into_inner()?)?))
    }
}
