//! Random numbers and patterns.

use nalgebra::{DMatrix, DVector};
use rand::{RngExt, SeedableRng};
use rand_distr::StandardNormal;
use rand_pcg::Pcg64;

/// A generator whose numbers are the same on every system.
pub fn rng(seed: u64) -> Pcg64 {
    Pcg64::seed_from_u64(seed)
}

/// Independent standard normal entries.
pub fn random_matrix(rows: usize, columns: usize, rng: &mut Pcg64) -> DMatrix<f64> {
    DMatrix::from_fn(rows, columns, |_, _| rng.sample(StandardNormal))
}

/// Samples of one linear unit's output, scaled to mean 0 and variance 1. Its inputs are far from
/// normal: each is on a fifth of the time and off otherwise. Its weights lie between ½ and 1½.
pub fn mixture(inputs: usize, samples: usize, rng: &mut Pcg64) -> Vec<f64> {
    const ON: f64 = 0.2;
    let weights = DVector::from_fn(inputs, |_, _| rng.random_range(0.5..1.5));
    let mean = ON * weights.sum();
    let deviation = (ON * (1.0 - ON)).sqrt() * weights.norm();
    let output = |_| {
        let terms = weights.iter().map(|w| w * f64::from(rng.random_bool(ON)));
        (terms.sum::<f64>() - mean) / deviation
    };
    (0..samples).map(output).collect()
}

/// Patterns of length 1 that point in random directions, one to a column.
pub fn random_keys(units: usize, count: usize, rng: &mut Pcg64) -> DMatrix<f64> {
    let mut keys = random_matrix(units, count, rng);
    keys.column_iter_mut().for_each(|mut key| key /= key.norm());
    keys
}
