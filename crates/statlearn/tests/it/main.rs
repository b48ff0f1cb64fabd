//! `statlearn` against plain algorithms, simulation and certified values.

mod bounds;
mod curves;
mod ensembles;
mod exact;
mod extremes;
mod inverse;
mod modes;
mod moments;
mod new_rows;
mod plain;
mod reference;
mod regression;
mod structured;

use delta::{Pairs, Rate};
use nalgebra::DMatrix;
use numerics::matrix::as_column;
use rand::{RngExt, SeedableRng};
use rand_distr::StandardNormal;
use rand_pcg::Pcg64;
use statlearn::{Dataset, Lms, Scale};

const SCALES: [Scale; 3] = [Scale::None, Scale::Center, Scale::Standardize];

fn rng(seed: u64) -> Pcg64 {
    Pcg64::seed_from_u64(seed)
}

fn rate(eta: f64) -> Rate {
    Rate::stone(eta).unwrap()
}

fn random(rows: usize, columns: usize, rng: &mut Pcg64) -> DMatrix<f64> {
    DMatrix::from_fn(rows, columns, |_, _| rng.sample(StandardNormal))
}

/// Correlated, skewed inputs with means, and targets that are not linear in them.
fn awkward_pairs(inputs: usize, outputs: usize, count: usize, seed: u64) -> Pairs {
    let rng = &mut rng(seed);
    let mixing = DMatrix::identity(inputs, inputs) + random(inputs, inputs, rng) / inputs as f64;
    let x = mixing * random(inputs, count, rng).map(|z| z + 0.3 * z * z);
    let t = (random(outputs, inputs, rng) * &x).map(|y| y + y.abs()) + random(outputs, count, rng);
    Pairs::new(x, t).unwrap()
}

/// A column for each combination of six equally likely values, which have the standard normal's
/// moments up to the fifth.
fn normal_nodes(dimensions: u32) -> DMatrix<f64> {
    let nodes = [-3.0_f64.sqrt(), 0.0, 0.0, 0.0, 0.0, 3.0_f64.sqrt()];
    let node = |i: usize, j: usize| nodes[j / 6_usize.pow(i as u32) % 6];
    DMatrix::from_fn(dimensions as usize, 6_usize.pow(dimensions), node)
}

/// The mean-square bound, by Lanczos's method.
fn mean_square(data: &Dataset) -> f64 {
    data.bounds().unwrap().mean_square.as_stone()
}

/// The same, from the theory of the curve.
fn bound(lms: &Lms) -> f64 {
    lms.mean_square_bound().as_stone()
}

/// Regression's bias, and then its weights.
fn coefficients(data: &Dataset) -> Vec<f64> {
    let fit = data.regression().unwrap();
    fit.bias.iter().chain(&fit.weights).copied().collect()
}

/// Takes one pair a row.
fn dataset(features: &DMatrix<f64>, targets: &DMatrix<f64>) -> Dataset {
    Dataset::new(Pairs::from_rows(features, targets).unwrap()).unwrap()
}

/// The complete rows of a plain CSV's numeric columns: the features, and the target.
fn columns(csv: &str, target: &str) -> (DMatrix<f64>, DMatrix<f64>) {
    let mut lines = csv.lines().map(|line| line.split(',').collect::<Vec<_>>());
    let (names, cells) = (lines.next().unwrap(), lines.collect::<Vec<_>>());
    let numeric = |j: &usize| cells[0][*j].parse::<f64>().is_ok();
    let (targets, features): (Vec<_>, Vec<_>) = (0..names.len())
        .filter(numeric)
        .partition(|&j| names[j] == target);
    let complete = |row: &&Vec<&str>| features.iter().all(|&j| row[j] != "NA");
    let rows: Vec<_> = cells.iter().filter(complete).collect();
    let take = |columns: &[usize]| {
        DMatrix::from_fn(rows.len(), columns.len(), |i, j| {
            rows[i][columns[j]].parse().unwrap()
        })
    };
    (take(&features), take(&targets))
}

/// A CSV table with a bias.
fn table(csv: &str, target: &str) -> Dataset {
    let (features, targets) = columns(csv, target);
    dataset(&features, &targets).with_bias(true)
}

#[track_caller]
fn assert_near(found: f64, expected: f64, relative: f64) {
    let near = (found - expected).abs() <= relative * expected.abs();
    assert!(near, "{found:e} is not within {relative:e} of {expected:e}");
}

#[track_caller]
fn assert_each_near(found: &[f64], expected: &[f64], relative: f64) {
    assert_eq!(found.len(), expected.len());
    for (&found, &expected) in found.iter().zip(expected) {
        assert_near(found, expected, relative);
    }
}

#[track_caller]
fn assert_matrix_near(found: &DMatrix<f64>, expected: &DMatrix<f64>, relative: f64) {
    let gap = (found - expected).norm();
    assert!(
        gap <= relative * expected.norm(),
        "{found} is {gap:e} from {expected}"
    );
}
