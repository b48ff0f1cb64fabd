//! The pattern basis is tested against the delta rule on the units, for random patterns.

use delta::{Pairs, Rate};
use nalgebra::{DMatrix, dmatrix, dvector};
use pattern_basis::{Basis, ChangeOfBasis, Error, Evidence, Learner};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

fn random(rows: usize, columns: usize, rng: &mut Pcg64) -> DMatrix<f64> {
    DMatrix::from_fn(rows, columns, |_, _| rng.random_range(-1.0..1.0))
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
        let (inputs, outputs) = (
            count + rng.random_range(0..5),
            count + rng.random_range(0..5),
        );
        let pairs = Pairs::new(
            random(inputs, count, &mut rng),
            random(outputs, count, &mut rng),
        )
        .unwrap();
        let change = ChangeOfBasis::new(&pairs).unwrap();
        let c = change.keys().correlations();
        let eta = 1.5 / c.diagonal().max();
        let mut learner = Learner::new(&c, Rate::stone(eta).unwrap()).unwrap();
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
        assert_eq!(
            Basis::new(&patterns),
            Err(Error::Dependent {
                what: "pattern",
                pattern: 2
            })
        );
        let independent = Basis::new(&patterns.remove_column(2)).unwrap();
        assert!((independent.transform() * independent.patterns()).is_identity(1e-13));
    }
    assert_eq!(
        Basis::new(&dmatrix![0.0; 0.0]),
        Err(Error::Dependent {
            what: "pattern",
            pattern: 0
        })
    );
    let pairs = Pairs::new(DMatrix::identity(2, 2), dmatrix![1.0, 2.0]).unwrap();
    assert!(
        ChangeOfBasis::new(&pairs)
            .unwrap_err()
            .to_string()
            .starts_with("target 2 is")
    );
}

#[test]
fn impossible_inner_products_are_refused() {
    let refusal = |c: DMatrix<f64>| Learner::new(&c, Rate::stone(1.0).unwrap()).unwrap_err();
    assert_eq!(
        refusal(dmatrix![1.0, 0.5; 0.4, 1.0]),
        Error::Asymmetric { row: 1, column: 0 }
    );
    assert_eq!(
        refusal(dmatrix![1.0, 0.9, 0.9; 0.9, 1.0, -0.9; 0.9, -0.9, 1.0]),
        Error::NotInnerProducts { key: 2 }
    );
    assert_eq!(
        refusal(dmatrix![-1.0, 0.0; 0.0, 1.0]),
        Error::NotInnerProducts { key: 0 }
    );
    assert!(matches!(
        refusal(dmatrix![1.0, f64::NAN; 0.0, 1.0]),
        Error::NotFinite {
            row: 0,
            column: 1,
            ..
        }
    ));
    assert!(matches!(refusal(dmatrix![1.0, 0.0]), Error::Shape { .. }));
    assert!(matches!(refusal(DMatrix::zeros(0, 0)), Error::Empty { .. }));
}

#[test]
fn wrong_sizes_are_errors() {
    let basis = Basis::new(&DMatrix::identity(3, 2)).unwrap();
    assert!(matches!(
        basis.coordinates(&dvector![1.0]),
        Err(Error::Shape { .. })
    ));
    let mut learner = Learner::new(&basis.correlations(), Rate::stone(1.0).unwrap()).unwrap();
    assert_eq!(
        learner.trial(2),
        Err(Error::NoSuchPair { pair: 2, pairs: 2 })
    );
}

#[test]
fn too_high_a_rate_ends_in_an_error_and_not_in_exploded_weights() {
    let mut learner = Learner::new(&dmatrix![1.0], Rate::stone(3.0).unwrap()).unwrap();
    // The error doubles on each trial, and 2²⁷ is the first power past 1e8.
    assert_eq!(
        learner.sweeps(2000),
        Err(Error::Diverged {
            trial: 27,
            safe_rate: 2.0
        })
    );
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
