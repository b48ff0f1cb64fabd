//! The exercise of chapter 12.

use nalgebra::{DVector, dvector};

use crate::exercise::{Case, Feedback, check};

/// Chapter 12: the expected error of LMS after `steps` fresh rows at the rate `eta`, when it has
/// the first `kept` of some white normal features with these `weights` and this `noise`.
pub fn lms_error(yours: impl Fn(&DVector<f64>, f64, usize, f64, usize) -> f64) -> Feedback {
    let cases = [
        (dvector![2.0], 1.0, 1, 0.1, 1),
        (dvector![2.0, -1.0, 0.5], 0.25, 2, 0.1, 5),
        (dvector![3.0, 1.0], 0.5, 1, 0.2, 0),
    ];
    let names = ["weights", "noise", "kept", "eta", "steps"];
    check(&names, &cases, |(weights, noise, kept, eta, steps)| {
        let (n, signal) = (*kept as f64, weights.rows(0, *kept).norm_squared());
        let error = |least: f64, factor: f64| {
            let step = |e: f64, _| e - 2.0 * eta * e + eta * eta * (factor * e + n * least);
            least + (0..*steps).fold(signal, step)
        };
        let least = noise + (weights.norm_squared() - signal);
        let yours = || yours(weights, *noise, *kept, *eta, *steps);
        Case::new(&[weights, noise, kept, eta, steps], yours)
            .should_give(error(least, n + 2.0))
            .if_it_gives(error(*noise, n + 2.0))
            .say("The features that are left out add to the noise.")
            .if_it_gives(error(least, n))
            .say("The factor has N + 2, since E[x⁴] is 3.")
    })
}
