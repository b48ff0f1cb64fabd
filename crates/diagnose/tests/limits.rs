//! What the library does where the command line's tests cannot cheaply reach.

use diagnose::{Error, Problem};
use nalgebra::{DMatrix, dmatrix};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;
use serde_json::Value;

/// The JSON for uniform features whose sum is the target.
fn diagnosis(rows: usize, columns: usize) -> Value {
    let mut rng = Pcg64::seed_from_u64(1);
    let features = DMatrix::from_fn(rows, columns, |_, _| rng.random_range(-1.0..1.0));
    let target = &features * DMatrix::repeat(columns, 1, 1.0);
    let names: Vec<_> = (0..columns).map(|j| format!("x{j}")).collect();
    let problem = Problem::new(&names, &features, &["y"], &target).unwrap();
    problem.diagnose().unwrap().to_json()
}

#[test]
fn a_small_table_has_no_caveats() {
    assert_eq!(diagnosis(50, 3)["notes"].to_string(), "[]");
}

#[test]
fn a_long_table_says_that_it_was_sampled_and_is_still_fitted_exactly() {
    let json = diagnosis(200_000, 50);
    assert!(
        json["notes"][0]
            .as_str()
            .unwrap()
            .contains("bound is estimated from a sample")
    );
    let weights = json["regression"]["y"]["weights"].as_object().unwrap();
    assert!(
        weights
            .values()
            .all(|w| (w.as_f64().unwrap() - 1.0).abs() < 1e-13)
    );
}

#[test]
fn a_wide_table_says_what_was_skipped() {
    let json = diagnosis(8, 600);
    assert!(
        json["notes"]
            .to_string()
            .contains("not added one at a time")
    );
    assert_eq!(json["rank"], 8);
    let without = json["without"].as_object().unwrap();
    assert!(
        without
            .values()
            .all(|speed| speed["condition_number"].is_f64())
    );
    assert!(without["x599"]["descent_steps"].is_f64());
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
