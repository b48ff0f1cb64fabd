//! The exercise of chapter 11, which has no one right answer.

use nalgebra::{DMatrix, DVector, dvector};

use crate::exercise::{Feedback, attempt};
use crate::value::shape;

const ROWS: usize = 40;
const RATES: [f64; 4] = [0.3, 0.1, 1.0, 0.01];

/// Chapter 11: any rule that learns from the `rows` and their targets `d`, one at a time, at the rate
/// `eta`. Row n of its result holds the weights after example n.
pub fn own_rule(yours: impl Fn(&DMatrix<f64>, &DVector<f64>, f64) -> DMatrix<f64>) -> Feedback {
    let entry = |n: usize, k: usize| ((1 + n * n + 7 * k * n) as f64).sin();
    let (rows, best) = (DMatrix::from_fn(ROWS, 2, entry), dvector![1.0, -0.5]);
    let d = &rows * &best;
    // A rule that does not look ahead learns the same from the first half of this table.
    let (mut other_rows, mut other_d) = (rows.clone(), d.clone());
    other_rows[(ROWS / 2, 0)] += 1.0;
    other_d[ROWS / 2] += 1.0;
    let mut nearest = f64::INFINITY;
    for eta in RATES {
        let input = format!("{ROWS} rows of 2 features, and eta = {eta}");
        let runs = [(&rows, &d), (&other_rows, &other_d)];
        let (path, other) = match runs.map(|(rows, d)| attempt(|| yours(rows, d, eta))) {
            [Ok(path), Ok(other)] => (path, other),
            [Err(failure), _] | [_, Err(failure)] => return Feedback::of_failure(&input, &failure),
        };
        let refused = |why: &str| Feedback::not_yet(false, &format!("For {input},")).and(why);
        if let Some(wrong) = [&path, &other].iter().find(|it| it.shape() != rows.shape()) {
            return refused(&format!(
                "it gives {}, but should give {}: a row of weights after each example.",
                shape(wrong),
                shape(&rows)
            ));
        }
        let gaps = &path - other;
        if gaps.rows(0, ROWS / 2).iter().any(|gap| gap.abs() > 1e-12) {
            return refused(
                "the early weights depend on a later target or row. Use each example only once it has come.",
            );
        }
        nearest = nearest.min((path.row(ROWS - 1).transpose() - &best).norm() / best.norm());
        if nearest < 0.3 {
            // A rule can be right on the small table, and yet too slow or too narrow for the race's.
            let rows = DMatrix::from_fn(300, 8, entry);
            return match attempt(|| yours(&rows, &rows.column_mean(), eta)) {
                Ok(_) => Feedback::right(": it learns, one example at a time."),
                Err(failure) => Feedback::of_failure("the race's 300 rows of 8", &failure),
            };
        }
    }
    let hint = match nearest {
        ..1.0 => "It learns, but too slowly. Are the weights kept from one example to the next?",
        1.0 => "The weights stay at zero. Put each example's weights into its row of the result.",
        _ => {
            "The weights move away. The error is the target minus the output, and the step adds it."
        }
    };
    let input = format!("For {ROWS} rows whose best weights are [1; −0.5],");
    Feedback::not_yet(true, &input)
        .and("it does not come near them at any rate from 0.01 to 1.")
        .and(hint)
}
