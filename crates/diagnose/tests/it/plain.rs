//! Plain loops, which share no code with the advice. Inputs have a column for each row.

use diagnose::Scale;
use nalgebra::{DMatrix, DVector};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

/// The inputs that the rule sees, from features with a row for each example.
pub(crate) fn inputs(x: &DMatrix<f64>, scale: Scale) -> DMatrix<f64> {
    let mut x = x.clone();
    for mut column in x.column_iter_mut().filter(|_| scale != Scale::None) {
        column.add_scalar_mut(-column.mean());
        if scale == Scale::Standardize {
            column /= column.variance().sqrt().max(f64::MIN_POSITIVE);
        }
    }
    x.insert_column(0, 1.0).transpose()
}

pub(crate) fn mse(x: &DMatrix<f64>, y: &DVector<f64>, weights: &DVector<f64>) -> f64 {
    (y - x.tr_mul(weights)).norm_squared() / y.len() as f64
}

/// The least-squares weights.
pub(crate) fn fit(x: &DMatrix<f64>, y: &DVector<f64>) -> DVector<f64> {
    statlearn::pseudo_inverse(&x.transpose()).unwrap() * y
}

/// The weights of one run of the delta rule on random rows, after each number of steps in turn.
pub(crate) fn learn<const N: usize>(
    x: &DMatrix<f64>,
    y: &DVector<f64>,
    rate: f64,
    batch: usize,
    stops: [f64; N],
    seed: u64,
) -> [DVector<f64>; N] {
    let (rng, n) = (&mut Pcg64::seed_from_u64(seed), x.nrows());
    let (mut weights, mut errors) = (vec![0.0; n], Vec::new());
    let mut steps = 0.0;
    stops.map(|stop| {
        while steps < stop {
            steps += 1.0;
            errors.extend((0..batch).map(|_| {
                let i = rng.random_range(0..y.len());
                let row = &x.as_slice()[i * n..][..n];
                let response: f64 = row.iter().zip(&weights).map(|(x, w)| x * w).sum();
                (row, y[i] - response)
            }));
            for (row, error) in errors.drain(..) {
                let gain = rate * error / batch as f64;
                for (w, x) in weights.iter_mut().zip(row) {
                    *w += gain * x;
                }
            }
        }
        weights.clone().into()
    })
}

/// The steps of steepest descent at 1/λmax until the error is at most `goal`, up to `most`.
pub(crate) fn descend(x: &DMatrix<f64>, y: &DVector<f64>, goal: f64, most: f64) -> f64 {
    let r = x * x.transpose() / y.len() as f64;
    let rate = 1.0 / border::Spectrum::of(&r).unwrap().values().max();
    // The weights' distance from least squares, whose error is the least plus uᵀ R u.
    let mut u = fit(x, y);
    let (room, mut gradient, mut steps) = (goal - mse(x, y, &u), &r * &u, 0.0);
    while steps < most && u.dot(&gradient) > room {
        u.axpy(-rate, &gradient, 1.0);
        gradient.gemv(1.0, &r, &u, 0.0);
        steps += 1.0;
    }
    steps
}
