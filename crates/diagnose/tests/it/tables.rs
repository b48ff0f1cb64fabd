//! Seeded tables of the kinds that people have.

use diagnose::Problem;
use nalgebra::{DMatrix, DVector};
use rand::{RngExt, SeedableRng};
use rand_distr::StandardNormal;
use rand_pcg::Pcg64;

/// Features and targets, a row for each example.
pub(crate) struct Seeded {
    pub(crate) x: DMatrix<f64>,
    pub(crate) y: DMatrix<f64>,
}

impl Seeded {
    /// Columns may be correlated, skewed, two-valued, repeated, far from zero and in any units.
    /// Targets may be exact, noisy or not linear, in any units, and far from zero.
    pub(crate) fn new(seed: u64) -> Self {
        Self::with_rows(seed, 0)
    }

    /// The same with at least this many rows.
    pub(crate) fn with_rows(seed: u64, fewest: usize) -> Self {
        let rng = &mut Pcg64::seed_from_u64(seed);
        let normal = |rng: &mut Pcg64| rng.sample::<f64, _>(StandardNormal);
        let rows = rng.random_range(20..150).max(fewest);
        let features = rng.random_range(1..7);
        let targets = [1, 1, 1, 2, 3, 6][rng.random_range(0..6)];
        let shared = DMatrix::from_fn(rows, 1, |_, _| normal(rng));
        let mut x = DMatrix::zeros(rows, features);
        for j in 0..features {
            let (kind, overlap) = (rng.random_range(0..8), rng.random_range(0.0..2.0));
            for i in 0..rows {
                let z = normal(rng) + overlap * shared[i];
                x[(i, j)] = match kind {
                    0 => (0.6 * z).exp(),
                    1 => f64::from(z > 0.5),
                    2 if j > 0 => 2.0 * x[(i, j - 1)],
                    _ => z,
                };
            }
        }
        let mut y = &x * DMatrix::from_fn(features, targets, |_, _| normal(rng));
        for mut target in y.column_iter_mut() {
            let (kind, unit) = (rng.random_range(0..5), 10f64.powi(rng.random_range(-3..7)));
            let offset = [0.0, 3.0, 1e9][rng.random_range(0..3)] * f64::from(kind > 0);
            target.apply(|t| {
                let [a, b, c] = [(); 3].map(|()| normal(rng));
                let noise = [0.0, t.abs(), 0.1 * a, b, *t * c];
                *t = unit * (*t + noise[kind] + offset);
            });
        }
        for mut column in x.column_iter_mut().filter(|_| !seed.is_multiple_of(3)) {
            let unit = 10f64.powi(rng.random_range(-1..3));
            let offset = [0.0, 0.0, 20.0][rng.random_range(0..3)];
            column.apply(|x| *x = unit * (*x + offset));
        }
        Self { x, y }
    }

    pub(crate) fn problem(&self) -> Problem {
        let names = |name: &str, n| (0..n).map(|j| format!("{name}{j}")).collect::<Vec<_>>();
        let (features, targets) = (names("x", self.x.ncols()), names("y", self.y.ncols()));
        Problem::new(&features, &self.x, &targets, &self.y).unwrap()
    }

    pub(crate) fn target(&self, o: usize) -> DVector<f64> {
        self.y.column(o).into()
    }

    /// How far above a target's least error is still near it: 1%, or 1e-10 of its variance.
    pub(crate) fn slack(&self, target: usize, least: f64) -> f64 {
        let y = self.target(target);
        let variance = y.add_scalar(-y.mean()).norm_squared() / y.len() as f64;
        (0.01 * least).max(1e-10 * variance)
    }
}
