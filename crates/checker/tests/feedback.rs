//! What all the checkers share. Each exercise's right and wrong answers are tried in
//! `crates/site/script/tests/exercises.rs`, and the book's answers in Rust by the chapters.

use checker::{Equations, Feedback, unwritten};
use nalgebra::{DMatrix, dmatrix};

#[track_caller]
fn says(feedback: Feedback, words: &str) {
    let text = feedback.to_string();
    assert!(text.contains(words) && !feedback.is_right(), "{text}");
}

#[test]
fn the_first_failing_input_is_named() {
    let for_one_row = checker::safe_rate(|rows| 2.0 / rows.row(0).norm_squared());
    assert_eq!(
        for_one_row.to_string(),
        "✗ Not yet. For rows = [1, 0; 1, −3; 1, 2],\nit gives 2, but should give 0.2."
    );
    let panics = checker::safe_rate(|rows| rows[(5, 5)]);
    says(
        panics,
        "rows = [3, 4],\nit panics: Matrix index out of bounds",
    );
}

#[test]
fn an_unwritten_function_is_told_from_a_nan() {
    says(checker::safe_rate(|_| unwritten()), "Not written");
    says(checker::regression(|_, _| unwritten()), "Not written");
    says(checker::trial(|_, _, _, _| unwritten()), "Not written");
    says(checker::safe_rate(|_| f64::NAN), "it gives undefined");
}

#[test]
fn an_equation_fails_at_any_scale_and_on_nonsense() {
    let holds = |left: DMatrix<f64>, right: DMatrix<f64>| {
        std::panic::catch_unwind(|| Equations::new().equal("S1", "both", &left, &right)).is_ok()
    };
    assert!(holds(dmatrix![0.1 + 0.2, 0.0], dmatrix![0.3, 1e-17]));
    assert!(!holds(dmatrix![1e-20], dmatrix![1.000_001e-20]));
    assert!(!holds(dmatrix![1.0, 2.0], dmatrix![1.0; 2.0]));
    assert!(!holds(dmatrix![1.0, f64::NAN], dmatrix![1.0, 2.0]));
    assert!(!holds(dmatrix![f64::INFINITY], dmatrix![1.0]));
    assert!(std::panic::catch_unwind(|| Equations::new().holds("B9", "no", false)).is_err());
}
