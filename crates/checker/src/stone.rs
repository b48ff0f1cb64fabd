//! The exercises of chapters 1 to 5.

use nalgebra::{DMatrix, DVector, dmatrix, dvector};

use crate::exercise::{BAKKERS_RATE, Case, Feedback, check};

type Matrix = DMatrix<f64>;
type Vector = DVector<f64>;

/// Chapter 1: the weights after one trial, from `w`, the key `i`, the target `t` and `eta`.
pub fn trial(yours: impl Fn(&Matrix, &Vector, &Vector, f64) -> Matrix) -> Feedback {
    let cases = [
        (dmatrix![0.0], dvector![1.0], dvector![2.0], 0.5),
        (dmatrix![1.0, 0.0], dvector![2.0, 1.0], dvector![3.0], 0.1),
        (
            dmatrix![1.0, 0.0, -1.0; 0.5, 2.0, 0.0],
            dvector![1.0, -1.0, 2.0],
            dvector![0.0, 1.0],
            1.2,
        ),
    ];
    check(&["w", "i", "t", "eta"], &cases, |(w, i, t, eta)| {
        let change = *eta * (t - w * i) * i.transpose();
        Case::new(&[w, i, t, eta], || yours(w, i, t, *eta))
            .should_give(w + &change)
            .if_it_gives(w + *eta * t * i.transpose())
            .say("That is the product rule. Store the error, not the whole target.")
            .if_it_gives(w - &change)
            .say("The step goes uphill. The error is the target minus the output.")
            .if_it_gives(w + 2.0 * &change)
            .say(BAKKERS_RATE)
            .if_it_gives(w + 0.5 * &change)
            .say("The step is half of what it should be. Stone's eta needs no factor of ½.")
            .if_it_gives(w + &change / *eta)
            .say("The rate is missing.")
            .if_it_gives(change)
            .say("That is the change. Add it to the old weights.")
    })
}

/// Chapter 2: every pair's error after a trial, by Eq. S7, from `errors`, `c`, `k` and `eta`.
pub fn errors_after(yours: impl Fn(&Matrix, &Matrix, usize, f64) -> Matrix) -> Feedback {
    let cases = [
        (Matrix::identity(2, 2), dmatrix![1.0, 0.5; 0.5, 1.0], 0, 0.5),
        (
            dmatrix![0.5, -0.2, 0.0; 0.1, 1.0, 0.3; -0.4, 0.0, 0.8],
            dmatrix![1.0, 0.5, 0.2; 0.5, 2.0, -0.3; 0.2, -0.3, 1.0],
            1,
            0.4,
        ),
    ];
    check(&["errors", "c", "k", "eta"], &cases, |(e, c, k, eta)| {
        let loss = *eta * e.column(*k) * c.row(*k);
        let mut in_place = e.clone();
        for j in 0..e.ncols() {
            in_place.set_column(j, &(e.column(j) - eta * c[(*k, j)] * in_place.column(*k)));
        }
        Case::new(&[e, c, k, eta], || yours(e, c, *k, *eta))
            .should_give(e - &loss)
            .if_it_gives(in_place)
            .say("Column k changed before the later columns had used it. Keep a copy of it.")
            .if_it_gives(e + &loss)
            .say("The sign is wrong: what the weights gain, the errors lose.")
            .if_it_gives(e - 2.0 * &loss)
            .say(BAKKERS_RATE)
            .if_it_gives(e - *eta * c.column(*k) * e.row(*k))
            .say("A pair's error is a column, not a row.")
            .if_it_gives(-loss)
            .say("That is the change. Add it to the old errors.")
    })
}

/// Chapter 3: the weights between the units, from the `keys`, the `targets` and `w_star`.
pub fn unit_weights(yours: impl Fn(&Matrix, &Matrix, &Matrix) -> Matrix) -> Feedback {
    let cases = [
        (dmatrix![2.0; 0.0], dmatrix![1.0], dmatrix![1.0]),
        (
            dmatrix![1.0, 1.0; 0.0, 1.0; 0.0, 0.0],
            dmatrix![1.0, 0.0; 1.0, 2.0],
            dmatrix![0.5, 0.0; 0.25, 1.0],
        ),
    ];
    check(&["keys", "targets", "w_star"], &cases, |(x, t, w_star)| {
        Case::new(&[x, t, w_star], || yours(x, t, w_star))
            .should_give(t * w_star * left_inverse(x))
            .if_it_gives(t * w_star * x.transpose())
            .say("That is right for orthonormal keys only. C⁻¹ is missing.")
            .if_it_gives(t * w_star * x.tr_mul(x) * x.transpose())
            .say("Use the inverse of C, not C.")
            .if_it_gives(t * left_inverse(x))
            .say("Those are the weights when learning has finished. W* is missing.")
    })
}

/// Chapter 4: E\[W(n)\] from zero weights, by Eq. S9, from `r_i`, `r_io`, `eta` and `n`.
pub fn expected_weights(yours: impl Fn(&Matrix, &Matrix, f64, usize) -> Matrix) -> Feedback {
    let r_i = dmatrix![1.0, 0.5; 0.5, 2.0];
    let cases = [
        (dmatrix![1.0], dmatrix![2.0], 0.5, 1),
        (r_i.clone(), dmatrix![1.0, -1.0], 0.2, 3),
        (r_i.clone(), dmatrix![1.0, 0.0; 2.0, 1.0], 0.1, 10),
        (r_i, dmatrix![1.0, -1.0], 0.2, 0),
    ];
    let names = ["r_i", "r_io", "eta", "n"];
    check(&names, &cases, |(r_i, r_io, eta, n)| {
        let after =
            |n: usize, eta: f64| (0..n).fold(0.0 * r_io, |w, _| &w + eta * (r_io - &w * r_i));
        Case::new(&[r_i, r_io, eta, n], || yours(r_i, r_io, *eta, *n))
            .should_give(after(*n, *eta))
            .if_it_gives(after(n + 1, *eta))
            .say("One term too many, as in Stone's paper. The sum ends at n − 1.")
            .if_it_gives(after(n + 1, *eta) - after(1, *eta))
            .say("The sum starts at j = 0, with the identity matrix.")
            .if_it_gives(after(*n, 2.0 * eta))
            .say(BAKKERS_RATE)
            .if_it_gives(after(*n, *eta) / *eta)
            .say("The factor η in front of the sum is missing.")
    })
}

/// Chapter 5: the bias and then the weights of least squares, from the `rows` and the targets `y`.
pub fn regression(yours: impl Fn(&Matrix, &Vector) -> Vector) -> Feedback {
    let cases = [
        (dmatrix![0.0; 1.0; 2.0], dvector![1.0, 3.0, 5.0]),
        (
            dmatrix![1.0, 2.0; 2.0, 1.0; 3.0, 5.0; 4.0, 3.0; 6.0, 4.0],
            dvector![8.0, 6.0, 21.0, 16.0, 22.0],
        ),
    ];
    check(&["rows", "y"], &cases, |(rows, y)| {
        let with_ones = |at: usize| rows.clone().insert_column(at, 1.0);
        Case::new(&[rows, y], || yours(rows, y))
            .should_give(left_inverse(&with_ones(0)) * y)
            .if_it_gives(left_inverse(rows) * y)
            .say("There is no bias. Put a column of ones before the features.")
            .if_it_gives(left_inverse(&with_ones(rows.ncols())) * y)
            .say("The numbers are right, but the bias should come first.")
            .if_it_gives(with_ones(0).tr_mul(y))
            .say("Those are the product rule's weights. The inverse is missing.")
    })
}

/// (XᵀX)⁻¹Xᵀ.
fn left_inverse(x: &Matrix) -> Matrix {
    let inverse = x.tr_mul(x).try_inverse();
    inverse.expect("the cases have independent columns") * x.transpose()
}
