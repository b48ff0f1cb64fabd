//! The pattern basis is tested against the delta rule on the units, for random patterns, and
//! against geometry.

use delta::{Pairs, Rate};
use nalgebra::{DMatrix, dmatrix, dvector};
use pattern_basis::{Basis, ChangeOfBasis, Error, Evidence, Learner, Recovery};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

fn random(rows: usize, columns: usize, rng: &mut Pcg64) -> DMatrix<f64> {
    DMatrix::from_fn(rows, columns, |_, _| rng.random_range(-1.0..1.0))
}

fn learner(c: &DMatrix<f64>, eta: f64) -> Result<Learner, Error> {
    Learner::new(c, Rate::stone(eta).unwrap())
}

#[track_caller]
fn assert_refused<T>(result: Result<T, Error>, words: &str) {
    let message = result.err().expect(words).to_string();
    assert!(message.contains(words), "{message}");
}

fn plain_trial(weights: &mut DMatrix<f64>, pairs: &Pairs, k: usize, eta: f64) {
    let (key, target) = (pairs.inputs().column(k), pairs.targets().column(k));
    *weights += eta * (target - &*weights * key) * key.transpose();
}

#[test]
fn eqs_4_and_7_hold_on_every_trial_for_any_shape() {
    let mut rng = Pcg64::seed_from_u64(1);
    for _ in 0..60 {
        let count = rng.random_range(1..7);
        let [inputs, outputs] = [(); 2].map(|()| count + rng.random_range(0..5));
        let [keys, targets] = [inputs, outputs].map(|units| random(units, count, &mut rng));
        let pairs = Pairs::new(keys, targets).unwrap();
        let change = ChangeOfBasis::new(&pairs).unwrap();
        let c = change.keys().correlations();
        let eta = 1.5 / c.diagonal().max();
        let mut learner = learner(&c, eta).unwrap();
        let mut weights = DMatrix::zeros(outputs, inputs);
        for _ in 0..25 {
            let k = rng.random_range(0..count);
            let before = change.to_patterns(&weights).unwrap();
            let predicted = learner.error_change(k).unwrap();
            plain_trial(&mut weights, &pairs, k, eta);
            learner.trial(k).unwrap();
            let after = change.to_patterns(&weights).unwrap();
            assert!((&after - learner.weights()).amax() < 1e-10);
            assert!((before - after - predicted).amax() < 1e-10);
            assert!((change.to_units(learner.weights()).unwrap() - &weights).amax() < 1e-10);
        }
    }
}

#[test]
fn the_first_dependent_pattern_is_named_at_any_scale() {
    for scale in [1e-200, 1.0, 1e200] {
        let patterns = dmatrix![1.0, 0.1, 1.3, 0.0; 2.0, 0.7, 4.1, 1.0; 0.0, 0.3, 0.9, 5.0; 1.0, 0.0, 1.0, 2.0]
            * scale;
        assert_refused(Basis::new(&patterns), "pattern 3 is zero or a combination");
        let independent = Basis::new(&patterns.remove_column(2)).unwrap();
        assert!((independent.transform() * independent.patterns()).is_identity(1e-13));
    }
    assert_refused(Basis::new(&dmatrix![0.0; 0.0]), "pattern 1 is zero");
    let pairs = Pairs::new(DMatrix::identity(2, 2), dmatrix![1.0, 2.0]).unwrap();
    assert_refused(ChangeOfBasis::new(&pairs), "target 2 is zero");
}

#[test]
fn impossible_inner_products_are_refused() {
    let contradictory = dmatrix![1.0, 0.9, 0.9; 0.9, 1.0, -0.9; 0.9, -0.9, 1.0];
    for (c, words) in [
        (dmatrix![1.0, 0.5; 0.4, 1.0], "symmetric: row 2, column 1"),
        (contradictory, "key 3 cannot join"),
        (dmatrix![-1.0, 0.0; 0.0, 1.0], "key 1 cannot join"),
        (dmatrix![1.0, f64::NAN; 0.0, 1.0], "NaN in row 1, column 2"),
        (dmatrix![1.0, 0.0], "are 1×2, but must be 1×1"),
        (DMatrix::zeros(0, 0), "there are no inner products"),
    ] {
        assert_refused(learner(&c, 1.0), words);
    }
}

#[test]
fn wrong_sizes_are_errors() {
    let basis = Basis::new(&DMatrix::identity(3, 2)).unwrap();
    assert_refused(basis.coordinates(&dvector![1.0]), "1×1, but must be 3×1");
    let mut learner = learner(&basis.correlations(), 1.0).unwrap();
    assert_refused(learner.trial(2), "there is no pair 3 among 2");
}

#[test]
fn too_high_a_rate_ends_in_an_error_and_not_in_exploded_weights() {
    let mut learner = learner(&dmatrix![1.0], 3.0).unwrap();
    // The error doubles on each trial, and 2²⁷ is the first power past 1e8.
    assert_refused(learner.sweeps(2000), "trial 27: Stone's η must be under 2");
    assert!(learner.weights().amax() < 1e8);
}

#[test]
fn lost_patterns_are_recovered_up_to_sign() {
    let mut rng = Pcg64::seed_from_u64(2);
    let c = dmatrix![1.0, 0.6, 0.0; 0.6, 1.0, -0.3; 0.0, -0.3, 1.0];
    for _ in 0..5 {
        let keys = Basis::with_correlations(&c, &random(5, 3, &mut rng)).unwrap();
        assert!((keys.correlations() - &c).amax() < 1e-14);
        let mut targets = random(4, 3, &mut rng);
        targets
            .column_iter_mut()
            .for_each(|mut target| target /= target.norm());
        let lost = Pairs::new(keys.patterns().clone(), targets).unwrap();
        let mut weights = DMatrix::zeros(4, 5);
        let snapshots: Vec<_> = (1..=3)
            .map(|sweeps| {
                (0..3).for_each(|k| plain_trial(&mut weights, &lost, k, 0.8));
                (sweeps, weights.clone())
            })
            .collect();

        let evidence = Evidence::new(&c, Rate::stone(0.8).unwrap(), &snapshots).unwrap();
        let found = evidence
            .tighten(&evidence.least_squares(12, &mut rng).unwrap(), 8)
            .unwrap();
        let sign = found.pairs().inputs().dot(lost.inputs()).signum();
        assert!((found.pairs().inputs() * sign - lost.inputs()).amax() < 1e-8);
        assert!((found.pairs().targets() * sign - lost.targets()).amax() < 1e-8);
    }
}

/// One trial at η = 1 on the key (cos a, sin a) with the target 1 leaves the key as the weights.
fn fitted_to_one_trial(weights: DMatrix<f64>) -> (Evidence, Recovery) {
    let (c, rate) = (dmatrix![1.0], Rate::stone(1.0).unwrap());
    let evidence = Evidence::new(&c, rate, &[(1, weights)]).unwrap();
    let fit = evidence.least_squares(8, &mut Pcg64::seed_from_u64(1));
    (evidence, fit.unwrap())
}

#[test]
fn a_key_on_a_circle_has_the_interval_that_geometry_gives() {
    let (evidence, fit) = fitted_to_one_trial(dmatrix![0.6, 0.8]);
    let [low, high] = evidence.intervals(&fit, 0.05).unwrap();

    // The first weight meets its limits first, and the circle then gives the second.
    let other = |x: f64| (1.0 - x * x).sqrt();
    assert!((low.inputs() - dmatrix![0.55; other(0.65)]).amax() < 1e-4);
    assert!((high.inputs() - dmatrix![0.65; other(0.55)]).amax() < 1e-4);
    assert_eq!((low.targets()[0], high.targets()[0]), (1.0, 1.0));
}

#[test]
fn a_fit_outside_the_rounding_has_no_intervals() {
    let (evidence, fit) = fitted_to_one_trial(dmatrix![0.6, 0.9]);
    for rounding in [0.05, 0.0, -1.0, f64::NAN] {
        assert_refused(evidence.intervals(&fit, rounding), "miss a weight");
    }
}
