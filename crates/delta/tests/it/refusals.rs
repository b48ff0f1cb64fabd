use delta::{Correlations, Error, hebb, trial};
use nalgebra::{dmatrix, dvector};

use crate::*;

#[track_caller]
fn assert_refused<T>(result: Result<T>, message: &str) {
    assert_eq!(result.err().expect("an error").to_string(), message);
}

#[test]
fn a_rate_is_positive_and_finite() {
    for eta in [0.0, -1.0, f64::NAN, f64::INFINITY] {
        assert!(Rate::stone(eta).is_err() && Rate::bakker(eta).is_err());
    }
    assert_eq!(Rate::bakker(-1.0), Err(Error::Rate(-1.0)));
    assert_eq!(rate(0.5).as_bakker(), 0.25);
}

#[test]
fn bad_pairs_are_named_by_their_place() {
    let good = dmatrix![1.0, 2.0; 3.0, 4.0];
    let bad = dmatrix![1.0, f64::NAN; 3.0, 4.0];
    let by_rows = Pairs::from_rows(&good, &bad);
    assert_refused(by_rows, "row 1, column 2 of the targets is NaN");
    for (inputs, message) in [
        (bad, "row 1, column 2 of the inputs is NaN"),
        (DMatrix::zeros(0, 2), "there is nothing in the inputs"),
        (good, "found 2 input patterns but 1 target pattern"),
    ] {
        assert_refused(Pairs::new(inputs, dmatrix![1.0]), message);
    }
}

#[test]
fn weights_must_fit_the_pairs() {
    let (pairs, weights) = (random_pairs(3, 2, 4, 1), DMatrix::zeros(3, 2));
    assert_refused(pairs.mse(&weights), "the weights must be 2×3, not 3×2");
    let run = delta(0.1).start(weights).run(&pairs);
    assert_refused(run, "the starting weights must be 2×3, not 3×2");
}

#[test]
fn overflow_is_an_error_and_loses_nothing() {
    let pairs = scalars(&[1e200], &[1e200]);
    assert_eq!(hebb(&pairs), Err(Error::Overflow("weights")));
    let correlations = Correlations::of(&pairs);
    assert_eq!(correlations, Err(Error::Overflow("correlations")));

    let mut weights = dmatrix![0.5];
    let error = trial(&mut weights, &dvector![1e200], &dvector![0.0], rate(1.0));
    assert_eq!(error, Err(Error::Overflow("weights")));
    assert_eq!(weights, dmatrix![0.5]);
}

#[test]
fn r_is_square_and_symmetric() {
    let with = |r| Correlations::new(r, dmatrix![1.0, 1.0]);
    assert_eq!(
        with(dmatrix![1.0, 0.5; 0.4, 1.0]),
        Err(Error::Asymmetric { row: 1, column: 0 })
    );
    assert!(matches!(with(dmatrix![1.0, 0.5]), Err(Error::Shape { .. })));
    assert!(matches!(with(dmatrix![1.0]), Err(Error::Shape { .. })));
}

#[test]
fn a_stream_refuses_what_it_cannot_do() {
    let one = |_| Ok(scalars(&[1.0], &[1.0]));
    let with_tolerance = delta(0.1).steps(5).tolerance(0.1);
    for training in [delta(0.1).sweeps(5), with_tolerance, steepest(0.1).steps(5)] {
        let run = training.run_stream(one);
        assert!(matches!(run, Err(Error::NeedsPairs(_))));
    }
    let mut inputs = 0;
    let widening = delta(0.1).steps(5).run_stream(|_| {
        inputs += 1;
        Ok(random_pairs(inputs, 1, 1, 0))
    });
    assert_refused(widening, "the stream's inputs must be 1×1, not 2×1");
}

#[test]
fn a_tolerance_is_positive() {
    let run = delta(0.1).tolerance(0.0).run(&scalars(&[1.0], &[1.0]));
    assert_eq!(run, Err(Error::Tolerance(0.0)));
}

#[test]
fn correlations_must_be_positive_semidefinite_to_rounding() {
    let new = |r: DMatrix<f64>| Correlations::new(r.clone(), r.rows(0, 1).into()).map(drop);
    for r in [
        dmatrix![-1.0],
        dmatrix![1.0, 2.0; 2.0, 1.0],
        dmatrix![0.0, 1e-9; 1e-9, 1.0],
        dmatrix![1.0, 0.0; 0.0, -1e-30],
    ] {
        assert_eq!(new(r), Err(Error::Indefinite));
    }
    for seed in 0..50 {
        let x = noise(6, 1 + seed as usize % 7, &mut rng(seed));
        let x = x.map_with_location(|i, _, entry| entry * 1e3_f64.powi(i as i32));
        assert_eq!(new(&x * x.transpose()), Ok(()));
    }
}
