//! The exercise of chapter 10.

use nalgebra::{DMatrix, dmatrix};

use crate::exercise::{BAKKERS_RATE, Case, Feedback, check};

type Matrix = DMatrix<f64>;

/// The Δ with Δ (I + `triangle`) = `first`, for an upper triangle.
fn solved(first: &Matrix, triangle: Matrix) -> Matrix {
    let mut errors = first.transpose();
    (Matrix::identity(first.ncols(), first.ncols()) + triangle)
        .tr_solve_upper_triangular_mut(&mut errors);
    errors.transpose()
}

/// Chapter 10: the errors of a block's trials, from the errors `first` that its pairs have at the
/// start, their overlaps `c` and `eta`.
pub fn block_errors(yours: impl Fn(&Matrix, &Matrix, f64) -> Matrix) -> Feedback {
    let cases = [
        (dmatrix![1.0, 1.0], dmatrix![1.0, 0.5; 0.5, 1.0], 1.0),
        (
            dmatrix![1.0, -0.5, 2.0; 0.0, 1.5, -1.0],
            dmatrix![1.0, 0.5, 0.2; 0.5, 2.0, -0.3; 0.2, -0.3, 1.0],
            0.4,
        ),
    ];
    check(&["first", "c", "eta"], &cases, |(first, c, eta)| {
        let above = c.map_with_location(|k, j, overlap| if k < j { overlap } else { 0.0 });
        let kept = Matrix::from_diagonal(&c.diagonal().map(|own| 1.0 - eta * own));
        Case::new(&[first, c, eta], || yours(first, c, *eta))
            .should_give(solved(first, *eta * &above))
            .if_it_gives(first - *eta * first * &above)
            .say("An earlier trial learned from its corrected error, not from its first one.")
            .if_it_gives(solved(first, -*eta * &above))
            .say("The sign is wrong: what the response gains, the error loses.")
            .if_it_gives(solved(first, 2.0 * eta * &above))
            .say(BAKKERS_RATE)
            .if_it_gives(solved(first, above.clone()))
            .say("The rate is missing.")
            .if_it_gives(solved(first, *eta * &kept * above) * kept)
            .say("A trial's error comes before its own step. Sum over k < j, without k = j.")
            .if_it_gives(first.clone())
            .say("That is a mini-batch. Each trial must see the earlier ones.")
    })
}
