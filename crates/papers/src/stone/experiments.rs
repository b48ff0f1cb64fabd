//! The computations that Stone's chapters share with their figures, claims and tests.

use anyhow::{Context, Result, ensure};
use delta::{Pairs, Rate, Rule, Run, Trace, Training};
use nalgebra::{DMatrix, dmatrix};
use pattern_basis::Learner;
use rand_pcg::Pcg64;

use crate::examples::{random_matrix, rng};

/// W after some sweeps of the delta rule, from zero.
pub fn trained(pairs: &Pairs, rate: Rate, sweeps: usize) -> Result<DMatrix<f64>> {
    let run = Training::new(Rule::Delta, rate).sweeps(sweeps).run(pairs)?;
    Ok(run.weights()?.clone())
}

/// A training by the delta rule that keeps the weights after every trial.
pub fn traced(eta: f64, trials: usize) -> Result<Training> {
    traced_by(Rule::Delta, eta, trials)
}

pub(crate) fn traced_by(rule: Rule, eta: f64, steps: usize) -> Result<Training> {
    let training = Training::new(rule, Rate::stone(eta)?);
    Ok(training.steps(steps).trace(Trace::Every(1)))
}

/// The learner of Eq. 4 at the start, and after each trial on the pairs in turn.
pub fn history(c: &DMatrix<f64>, rate: Rate, trials: usize) -> Result<Vec<Learner>> {
    ensure!(trials <= 10_000, "There can be at most 10,000 trials.");
    let mut learners = vec![Learner::new(c, rate)?];
    for n in 0..trials {
        learners.push(learners[n].clone());
        learners[n + 1].trial(n % c.nrows())?;
    }
    Ok(learners)
}

/// The factor by which a late sweep shrinks the errors of two keys of length 1. Every sweep
/// multiplies the errors by the same matrix, so this is the size of its larger eigenvalue.
pub(crate) fn sweep_factor(overlap: f64, eta: f64) -> Result<f64> {
    let mut learner = Learner::new(&dmatrix![1.0, overlap; overlap, 1.0], Rate::stone(eta)?)?;
    learner.sweeps(1)?;
    let sweep = learner.errors();
    let (mean, product) = (sweep.trace() / 2.0, sweep.determinant());
    Ok(match mean * mean - product {
        square @ 0.0.. => mean.abs() + square.sqrt(),
        _ => product.sqrt(),
    })
}

/// One learner's responses to prototypes that it has met only in noisy examples. Category k lights
/// output k, and the noise has this standard deviation on every input.
pub fn evoked(prototypes: &DMatrix<f64>, noise: f64, rng: &mut Pcg64) -> Result<DMatrix<f64>> {
    let (units, count) = prototypes.shape();
    let lights = DMatrix::from_fn(count, 600 * count, |k, n| f64::from(k == n % count));
    let examples = prototypes * &lights + noise * random_matrix(units, lights.ncols(), rng);
    let training = Training::new(Rule::Delta, Rate::stone(0.02 / (1.0 + noise * noise))?);
    let pairs = Pairs::new(examples, lights)?;
    Ok(training.average().run_random(&pairs, rng)?.weights()? * prototypes)
}

pub(crate) const SPECIES: [&str; 3] = ["Adelie", "Chinstrap", "Gentoo"];

/// The penguins of these groups of species. The inputs are a bird's bill depth and then a unit for
/// each group, so a single group's unit is a bias. The target is the bird's mass.
pub(crate) fn birds(groups: &[&[&str]]) -> Result<Pairs> {
    let columns = ["species", "bill_depth_mm", "body_mass_g"];
    let (mut inputs, mut masses) = (Vec::new(), Vec::new());
    for bird in data::cells(data::PENGUINS, &columns).context("a column is missing")? {
        if groups.concat().contains(&bird[0]) {
            inputs.push(bird[1].parse()?);
            inputs.extend(groups.iter().map(|it| f64::from(it.contains(&bird[0]))));
            masses.push(bird[2].parse()?);
        }
    }
    let inputs = DMatrix::from_vec(groups.len() + 1, masses.len(), inputs);
    let masses = DMatrix::from_vec(1, masses.len(), masses);
    Ok(Pairs::new(inputs, masses)?)
}

/// Eleven runs for each of four ways to present the pairs, under the name of the way. The runs in
/// file order start from different rows, and the others draw different rows.
pub fn presentations(
    pairs: &Pairs,
    eta: f64,
    trials: usize,
    seed: u64,
) -> Result<Vec<(&'static str, Run)>> {
    ensure!(trials > 500, "Averaging needs more than 500 trials.");
    let training = |rule, eta| -> Result<Training> {
        let training = Training::new(rule, Rate::stone(eta)?).steps(trials);
        Ok(training.trace(Trace::PerDecade(12)))
    };
    let (plain, count) = (training(Rule::Delta, eta)?, pairs.len());
    // At this rate both rules take the same step on a row of the mean squared length.
    let matched = eta * pairs.inputs().norm_squared() / count as f64;
    let normalized = training(Rule::Normalized, matched)?.average_after(500);
    let mut runs = Vec::new();
    for first in (0..11).map(|k| k * count / 11) {
        let order: Vec<_> = (first..count).chain(0..first).collect();
        let [inputs, targets] =
            [pairs.inputs(), pairs.targets()].map(|it| it.select_columns(&order));
        runs.push(("in file order", plain.run(&Pairs::new(inputs, targets)?)?));
    }
    for (name, training) in [
        ("at random", plain.clone()),
        ("averaged", plain.average_after(500)),
        ("normalized, averaged", normalized),
    ] {
        let mut rng = rng(seed);
        for _ in 0..11 {
            runs.push((name, training.run_random(pairs, &mut rng)?));
        }
    }
    Ok(runs)
}
