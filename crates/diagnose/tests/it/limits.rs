//! What the library does where the command line's tests cannot cheaply reach.

use diagnose::{Error, Scale};
use nalgebra::dmatrix;

use super::*;
use crate::tables::Seeded;

/// The JSON for uniform features whose sum is the target.
fn uniform(rows: usize, columns: usize) -> Value {
    let mut rng = Pcg64::seed_from_u64(1);
    let x = DMatrix::from_fn(rows, columns, |_, _| rng.random_range(-1.0..1.0));
    let y = &x * DMatrix::repeat(columns, 1, 1.0);
    diagnosis(&Seeded { x, y }.problem())
}

#[test]
fn caveats_begin_past_rank_24() {
    assert_eq!(uniform(50, 23)["notes"].to_string(), "[]");
    assert_has(&uniform(50, 24)["notes"], "leaving out most correlations");
}

#[test]
fn a_target_is_refused_just_past_its_limits() {
    let with = |y: f64| {
        let (x, y) = (dmatrix![3.0; 1.0; 0.0], dmatrix![y; y / 3.0; 0.0]);
        Problem::new(&["x"], &x, &["y"], &y)
    };
    for (inside, outside) in [(1.1e-130, 0.9e-130), (0.9e145, 1.1e145)] {
        assert!(train(&with(inside).unwrap(), None).is_good());
        assert!(matches!(with(outside), Err(Error::TargetSize { .. })));
    }
}

#[test]
fn a_long_table_says_that_it_was_sampled_and_is_still_fitted_exactly() {
    let json = uniform(200_000, 50);
    assert_has(&json["notes"][0], "bound is estimated from a sample");
    let weights = json["regression"]["y0"]["weights"].as_object().unwrap();
    for weight in weights.values() {
        assert_near(number(weight), 1.0, 1e-13);
    }
}

#[test]
fn a_wide_table_says_what_was_skipped() {
    let json = uniform(8, 600);
    assert_has(&json["notes"], "not added one at a time");
    assert_eq!(json["rank"], 8);
    let without = json["without"].as_object().unwrap();
    assert!(without.values().all(|it| it["condition_number"].is_f64()));
    assert!(without["x599"]["descent_steps"].is_f64());
}

#[test]
fn a_wide_tables_shortcuts_agree_with_each_scalings_own_diagnosis() {
    let mut rng = Pcg64::seed_from_u64(2);
    let x = DMatrix::from_fn(700, 600, |_, j| {
        rng.random_range(1.0..2.0) * (1 + j % 7) as f64
    });
    let y = DMatrix::from_fn(700, 1, |i, _| x.row(i).sum() + rng.random_range(0.0..9.0));
    let raw = Seeded { x, y }.problem();
    let [derived, centred, standardized] =
        [Scale::None, Scale::Center, Scale::Standardize].map(|scale| diagnosis(&raw.scaled(scale)));
    for key in ["condition_number", "descent_steps"] {
        let shortcut = number(&derived["scalings"]["center"][key]);
        assert_near(shortcut, number(&centred[key]), 1e-6);
    }
    assert_eq!(derived["best"]["rate"], standardized["rate"]["recommended"]);
    let steps = number(&standardized["steps"]);
    assert_near(number(&derived["best"]["steps"]), steps, 0.01);
}

#[test]
fn names_must_match_the_columns() {
    let error = |names: &[&str]| {
        Problem::new(names, &dmatrix![1.0, 2.0], &["y"], &dmatrix![1.0]).unwrap_err()
    };
    assert_eq!(
        error(&["a"]),
        Error::Names {
            names: 1,
            columns: 2
        }
    );
    assert_eq!(error(&["a", "a"]), Error::RepeatedName("a".into()));
}
