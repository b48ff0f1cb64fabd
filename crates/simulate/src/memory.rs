//! Chapter 10's memories, which store random keys.

use anyhow::Result;
use border::Spectrum;
use delta::Rate;
use pattern_basis::Learner;
use rand_pcg::Pcg64;
use statlearn::Curve;

use crate::Spread;
use crate::random::random_keys;

/// The expected error Eₚ at each age, by the product rule and by the delta rule at the rate `eta`,
/// once pairs with random keys of length 1 and orthonormal targets have each been stored once.
pub fn recall_errors(units: usize, stored: usize, eta: f64) -> [Vec<f64>; 2] {
    let (n, written) = (units as f64, eta * eta);
    // The mean squared length of each stored key's response, and the mean sum of squared weights.
    let (mut responses, mut weights) = (Vec::new(), 0.0);
    // A random key has E[i iᵀ G i iᵀ] = (2G + I tr G)/(N(N + 2)), and here G is WᵀW.
    let fourth = written / (n * (n + 2.0));
    for _ in 0..stored {
        for response in &mut responses {
            *response +=
                (2.0 * fourth - 2.0 * eta / n) * *response + fourth * weights + written / n;
        }
        responses.push((1.0 - eta).powi(2) * weights / n + written);
        weights += written - eta * (2.0 - eta) * weights / n;
    }
    let error =
        |(age, response): (i32, &f64)| 1.0 - 2.0 * eta * (1.0 - eta / n).powi(age) + response;
    let blurred = (1.0 - eta).powi(2) + written * (stored as f64 - 1.0) / n;
    let by_age = (0..).zip(responses.iter().rev()).map(error);
    [vec![blurred; stored], by_age.collect()]
}

/// Over 101 sets of 20 random keys on this many units: the condition number of C, the steps of
/// steepest descent at η = 1/λmax until 1% of the error is left, and the share of the error that
/// three sweeps of the delta rule leave at η = 1.
pub fn learning_speed(units: usize, rng: &mut Pcg64) -> Result<[Spread; 3]> {
    let mut draws = Vec::new();
    for _ in 0..101 {
        let keys = random_keys(units, 20, rng);
        let c = keys.tr_mul(&keys);
        let values = Spectrum::of(&c)?.values().clone();
        let modes = values.iter().map(|&value| (value, 1.0 / 20.0));
        let steps = Curve::descent(modes, 0.0, Rate::stone(1.0 / values.max())?).steps_to(0.01);
        let mut learner = Learner::new(&c, Rate::stone(1.0)?)?;
        learner.sweeps(3)?;
        let condition = values.max() / values.min();
        let steps = steps.unwrap_or(f64::INFINITY);
        draws.push([condition, steps, 20.0 * learner.mse()]);
    }
    Ok([0, 1, 2].map(|k| Spread::of(draws.iter().map(|draw| draw[k]))))
}
