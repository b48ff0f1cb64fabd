//! The advice against training runs, and on the tables where it is easily wrong.

mod account;
mod advice;
mod faults;
mod limits;
mod new_rows;
mod plain;
mod remedies;
mod tables;
mod truth;

use diagnose::{Length, Outcome, Problem, Settings};
use nalgebra::DMatrix;
use rand::{RngExt, SeedableRng};
use rand_distr::StandardNormal;
use rand_pcg::Pcg64;
use serde_json::Value;
use table::{Options, Selection, Table};

fn normals(count: usize, seed: u64) -> Vec<f64> {
    let rng = &mut Pcg64::seed_from_u64(seed);
    (0..count).map(|_| rng.sample(StandardNormal)).collect()
}

/// Σ factor × column, plus `offset`.
fn mix(offset: f64, parts: &[(f64, &[f64])]) -> Vec<f64> {
    let at = |i: usize| offset + parts.iter().map(|(factor, x)| factor * x[i]).sum::<f64>();
    (0..parts[0].1.len()).map(at).collect()
}

/// The target "y", from named features.
fn problem(features: &[(&str, &[f64])], y: &[f64]) -> Problem {
    let (names, columns): (Vec<_>, Vec<_>) = features.iter().copied().unzip();
    let x = DMatrix::from_vec(y.len(), names.len(), columns.concat());
    Problem::new(&names, &x, &["y"], &DMatrix::from_row_slice(y.len(), 1, y)).unwrap()
}

fn selection(csv: &str, target: &str, change: impl FnOnce(&mut Options)) -> Selection {
    let mut options = Options::new(target, "");
    change(&mut options);
    let table = Table::from_reader_with(csv.as_bytes(), &options).unwrap();
    table.select_with(&options).unwrap()
}

fn from_csv(csv: &str, target: &str, change: impl FnOnce(&mut Options)) -> Problem {
    Problem::from_selection("table.csv", &selection(csv, target, change)).unwrap()
}

fn diagnosis(problem: &Problem) -> Value {
    problem.diagnose().unwrap().to_json()
}

fn settings(change: impl FnOnce(&mut Settings)) -> Settings {
    let mut settings = Settings::default();
    change(&mut settings);
    settings
}

fn train(problem: &Problem, steps: Option<usize>) -> Outcome {
    let settings = settings(|it| it.length = steps.map(Length::Steps));
    problem.train(&settings).unwrap()
}

#[track_caller]
fn number(json: &Value) -> f64 {
    json.as_f64().unwrap()
}

#[track_caller]
fn answer(json: &Value, index: usize) -> &str {
    json["answers"][index].as_str().unwrap()
}

#[track_caller]
fn assert_near(found: f64, expected: f64, relative: f64) {
    let is_near = (found / expected - 1.0).abs() < relative;
    assert!(is_near, "{found} is not within {relative} of {expected}");
}

#[track_caller]
fn assert_has(text: impl ToString, part: &str) {
    let text = text.to_string();
    assert!(text.contains(part), "{part:?} is not in:\n{text}");
}
