//! The crate as its users see it.

mod descent;
mod endings;
mod refusals;
mod rules;
mod settings;

use delta::{Ending, Pairs, Rate, Result, Rule, Run, Training};
use nalgebra::DMatrix;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

fn rng(seed: u64) -> Pcg64 {
    Pcg64::seed_from_u64(seed)
}

fn rate(eta: f64) -> Rate {
    Rate::stone(eta).unwrap()
}

fn delta(eta: f64) -> Training {
    Training::new(Rule::Delta, rate(eta))
}

fn steepest(eta: f64) -> Training {
    Training::new(Rule::Steepest, rate(eta))
}

fn noise(rows: usize, columns: usize, rng: &mut Pcg64) -> DMatrix<f64> {
    DMatrix::from_fn(rows, columns, |_, _| rng.random_range(-1.0..1.0))
}

fn random_pairs(inputs: usize, outputs: usize, count: usize, seed: u64) -> Pairs {
    let mut rng = rng(seed);
    let [inputs, targets] = [inputs, outputs].map(|units| noise(units, count, &mut rng));
    Pairs::new(inputs, targets).unwrap()
}

/// Pairs with one input and one output.
fn scalars(inputs: &[f64], targets: &[f64]) -> Pairs {
    let row = |values: &[f64]| DMatrix::from_row_slice(1, values.len(), values);
    Pairs::new(row(inputs), row(targets)).unwrap()
}

/// By the normal equations, for inputs of full rank.
fn least_squares(pairs: &Pairs) -> DMatrix<f64> {
    let (x, t) = (pairs.inputs(), pairs.targets());
    t * x.transpose() * (x * x.transpose()).try_inverse().unwrap()
}

#[track_caller]
fn assert_near(found: &DMatrix<f64>, expected: &DMatrix<f64>, tolerance: f64) {
    let near = (found - expected).iter().all(|gap| gap.abs() <= tolerance);
    assert!(near, "{found:?} is over {tolerance:e} from {expected:?}");
}

/// Checks a run's last weights, and gives its ending.
#[track_caller]
fn assert_learns(run: Result<Run>, expected: &DMatrix<f64>, tolerance: f64) -> Ending {
    let run = run.unwrap();
    assert_near(run.weights().unwrap(), expected, tolerance);
    run.ending()
}

fn ending(run: Result<Run>) -> Ending {
    run.unwrap().ending()
}
