//! Seeded matrices, easy and hard.

use border::{Bordering, plain};
use nalgebra::{DMatrix, DVector};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

/// A diagonal matrix with its border.
#[derive(Debug)]
pub(crate) struct Arrowhead {
    pub(crate) poles: DVector<f64>,
    pub(crate) couplings: DVector<f64>,
    pub(crate) variance: f64,
}

impl Arrowhead {
    pub(crate) fn new(poles: &[f64], couplings: &[f64], variance: f64) -> Self {
        Self {
            poles: poles.to_vec().into(),
            couplings: couplings.to_vec().into(),
            variance,
        }
    }

    pub(crate) fn roots(&self) -> DVector<f64> {
        let bordering = Bordering::new(&self.poles, &self.couplings, self.variance);
        bordering.unwrap().roots().clone()
    }

    pub(crate) fn matrix(&self) -> DMatrix<f64> {
        let old = DMatrix::from_diagonal(&self.poles);
        plain::bordered(&old, &self.couplings, self.variance)
    }

    /// The same, with σ² chosen so that `lambda` is a root but for rounding.
    fn with_root_near(mut self, lambda: f64) -> Self {
        let variance =
            lambda - plain::left(self.poles.as_slice(), self.couplings.as_slice(), lambda);
        if variance.abs() < 1e305 {
            self.variance = variance;
        }
        self
    }
}

/// A seeded source of matrices.
pub(crate) struct Cases(Pcg64);

impl Cases {
    pub(crate) fn new(seed: u64) -> Self {
        Self(Pcg64::seed_from_u64(seed))
    }

    /// Entries drawn evenly from −1 to 1.
    pub(crate) fn uniform(&mut self, rows: usize, columns: usize) -> DMatrix<f64> {
        DMatrix::from_fn(rows, columns, |_, _| self.0.random_range(-1.0..1.0))
    }

    /// A symmetric matrix with eigenvalues of both signs.
    pub(crate) fn symmetric(&mut self, n: usize) -> DMatrix<f64> {
        let half = self.uniform(n, n);
        &half + half.transpose()
    }

    /// XᵀX for a table of small integers, so that it is exact and its rank is at most `rows`.
    pub(crate) fn gram(&mut self, rows: usize, n: usize) -> DMatrix<f64> {
        let table = self.uniform(rows, n).map(|x| (9.0 * x).round());
        table.transpose() * table
    }

    /// The same features in other units, from 2^−40 to 2^40, so that nothing is rounded.
    pub(crate) fn rescaled(&mut self, matrix: &DMatrix<f64>) -> DMatrix<f64> {
        let units = DVector::from_fn(matrix.nrows(), |_, _| {
            2_f64.powi(self.0.random_range(-40..=40))
        });
        matrix.map_with_location(|i, j, x| x * units[i] * units[j])
    }

    /// Numbers of either sign, whose sizes span this many orders of magnitude around 1.
    fn spread(&mut self, n: usize, orders: f64) -> Vec<f64> {
        let mut draw = || {
            let sign = if self.0.random() { 1.0 } else { -1.0 };
            sign * 10_f64.powf(orders * self.0.random_range(-0.5..0.5))
        };
        (0..n).map(|_| draw()).collect()
    }

    /// Entries that span this many orders of magnitude.
    pub(crate) fn graded(&mut self, n: usize, orders: f64) -> Arrowhead {
        let variance = self.spread(1, orders)[0];
        Arrowhead::new(&self.spread(n, orders), &self.spread(n, orders), variance)
    }

    /// A graded matrix with any mix of the features that trouble solvers.
    pub(crate) fn hard(&mut self, n: usize) -> Arrowhead {
        let orders = [1.0, 6.0, 24.0, 24.0, 100.0, 600.0][self.0.random_range(0..6)];
        let mut case = self.graded(n, orders);
        if self.0.random() {
            case.poles = case.poles.abs();
        }
        if self.0.random() {
            self.crowd(&mut case);
        }
        if orders <= 6.0 && self.0.random() {
            let scale = [1e-300, 1e-150, 1e150, 1e300][self.0.random_range(0..4)];
            case.poles *= scale;
            case.couplings *= scale;
            case.variance *= scale;
        }
        match self.0.random_range(0..3) {
            0 => case.with_root_near(0.0),
            1 if n > 0 => {
                let beside_pole = case.poles[0] * (1.0 + self.spread(1, 16.0)[0] * 1e-8);
                case.with_root_near(beside_pole)
            }
            _ => case,
        }
    }

    /// Makes some poles equal, one ulp apart, opposite, zero or uncoupled.
    fn crowd(&mut self, case: &mut Arrowhead) {
        let (poles, couplings) = (&mut case.poles, &mut case.couplings);
        for i in 1..poles.len() {
            match self.0.random_range(0..8) {
                0 => poles[i] = poles[i - 1],
                1 | 2 => poles[i] = poles[i - 1].next_up(),
                3 => (poles[i], couplings[i]) = (-poles[i - 1], couplings[i - 1]),
                4 => poles[i] = 0.0,
                5 => couplings[i] = 0.0,
                _ => {}
            }
        }
    }
}
