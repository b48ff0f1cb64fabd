//! The exercises of chapters 6 to 8.

use nalgebra::{DMatrix, DVector, dmatrix, dvector};

use crate::exercise::{Case, Feedback, check};

type Matrix = DMatrix<f64>;
type Vector = DVector<f64>;

/// Chapter 6: ξ − ξmin after `n` steps of steepest descent, from the eigenvalues `lambda`, the
/// `start` in their coordinates and Stone's `eta`.
pub fn descent_error(yours: impl Fn(&Vector, &Vector, f64, usize) -> f64) -> Feedback {
    let cases = [
        (dvector![2.0], dvector![3.0], 0.1, 1),
        (dvector![0.5, 4.0], dvector![2.0, -1.0], 0.4, 3),
        (dvector![0.0, 1.0, 3.0], dvector![5.0, 1.0, 2.0], 0.2, 0),
    ];
    let names = ["lambda", "start", "eta", "n"];
    check(&names, &cases, |(lambda, start, eta, n)| {
        let moved = |eta: f64| lambda.zip_map(start, |l, v| (1.0 - eta * l).powi(*n as i32) * v);
        let error = |v: Vector| lambda.dot(&v.component_mul(&v));
        Case::new(&[lambda, start, eta, n], || yours(lambda, start, *eta, *n))
            .should_give(error(moved(*eta)))
            .if_it_gives(error(moved(2.0 * eta)))
            .say("That is for Bakker's rate. In Stone's, a step multiplies a mode by 1 − ηλ.")
            .if_it_gives(moved(*eta).norm_squared())
            .say("That is the squared distance. Each mode's error is also weighted by its λ.")
            .if_it_gives(lambda.dot(&moved(*eta).component_mul(start)))
            .say("The error is a square, so it decays with the power 2n.")
    })
}

/// Chapter 7: the largest root of Eq. B17, from the old eigenvalues `lambda`, the `couplings` and
/// the `variance`.
pub fn largest_root(yours: impl Fn(&Vector, &Vector, f64) -> f64) -> Feedback {
    let cases = [
        (dvector![3.0], dvector![2.0], 3.0),
        (dvector![1.0, 4.0], dvector![0.5, 1.5], 9.0),
        (dvector![2.0, 5.0, 8.0], dvector![0.3, 0.6, 0.9], 1.0),
    ];
    let names = ["lambda", "couplings", "variance"];
    check(&names, &cases, |(lambda, u, variance)| {
        let root = largest_eigenvalue(lambda, u, *variance);
        let is_low = root < lambda.max() + variance / 2.0;
        Case::new(&[lambda, u, variance], || yours(lambda, u, *variance))
            .should_give(root)
            .if_it_gives(largest_eigenvalue(lambda, &u.map(f64::sqrt), *variance))
            .say("The couplings must be squared.")
            .if_it_gives(largest_eigenvalue(lambda, u, variance * variance))
            .say("The variance is σ² already. Do not square it again.")
            .if_it_gives(lambda.max() + if is_low { *variance } else { 0.0 })
            .say("The search keeps the wrong half. Where the left side is higher, the root is further on.")
    })
}

/// From the bordered matrix itself, so that it shares no step with the reader's bisection.
fn largest_eigenvalue(lambda: &Vector, couplings: &Vector, variance: f64) -> f64 {
    let n = lambda.len();
    let mut bordered = Matrix::from_diagonal(&lambda.push(variance));
    bordered.set_column(n, &couplings.push(variance));
    bordered.fill_lower_triangle_with_upper_triangle();
    let eigen = bordered.try_symmetric_eigen(f64::EPSILON, 1000);
    eigen.expect("the cases are small").eigenvalues.max()
}

/// Chapter 8: the rate under which no trial enlarges its own row's error, from the `rows`.
pub fn safe_rate(yours: impl Fn(&Matrix) -> f64) -> Feedback {
    let cases = [dmatrix![3.0, 4.0], dmatrix![1.0, 0.0; 1.0, -3.0; 1.0, 2.0]];
    check(&["rows"], &cases, |rows| {
        let squares = rows.component_mul(rows);
        let squared_lengths = squares.column_sum();
        Case::new(&[rows], || yours(rows))
            .should_give(2.0 / squared_lengths.max())
            .if_it_gives(2.0 / squared_lengths.max().sqrt())
            .say("The bound has the squared length.")
            .if_it_gives(2.0 / squared_lengths.mean())
            .say("That suits the average row. The longest row sets this bound.")
            .if_it_gives(2.0 / squares.row_sum().max())
            .say("An example is a row here, not a column.")
            .if_it_gives(1.0 / squared_lengths.max())
            .say("That rate removes the longest row's error. The error starts to grow at twice that.")
    })
}
