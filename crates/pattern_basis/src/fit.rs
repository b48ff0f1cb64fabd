//! Gauss–Newton descent over keys and targets that keep their constraints.

use nalgebra::{DMatrix, DVector, stack};

use crate::basis::orthonormalize;
use crate::error::Error;

const MOST_STEPS: usize = 200;
/// A step that breaks a constraint is penalized by this multiple of the largest curvature.
const STIFFNESS: f64 = 1e6;
/// This multiple of it is added in every direction, since the weights may leave some free.
const RIDGE: f64 = 1e-8;

/// The unknowns: the keys X on top of the targets T, a pair to a column.
pub(crate) type Patterns = DMatrix<f64>;

/// What a descent lowers.
#[derive(Clone, Copy)]
pub(crate) enum Cost {
    /// The residuals' norm of this power.
    Norm(i32),
    /// (limit, entry, pull): a logarithmic barrier at ±limit for each residual, less pull × entry.
    Barrier(f64, usize, f64),
}

/// W(n) = T A(n) Xᵀ, where A(n) = W\*(n) C⁻¹.
#[derive(Debug, Clone)]
pub(crate) struct Model {
    /// The upper triangular F with FᵀF = C.
    pub factor: DMatrix<f64>,
    /// A(n) and the weights seen, for each of at least one snapshot.
    pub seen: Vec<(DMatrix<f64>, DMatrix<f64>)>,
}

impl Model {
    /// X and T.
    pub(crate) fn split(&self, patterns: &Patterns) -> (DMatrix<f64>, DMatrix<f64>) {
        let inputs = self.seen[0].1.ncols();
        let (keys, targets) = patterns.rows_range_pair(..inputs, inputs..);
        (keys.into(), targets.into())
    }

    /// Nearby patterns with XᵀX = C and targets of unit length.
    pub(crate) fn constrain(&self, patterns: &Patterns) -> Result<Patterns, Error> {
        let (x, mut t) = self.split(patterns);
        t.column_iter_mut().for_each(|mut t| t /= t.norm());
        Ok(stack![orthonormalize("key", &x)? * &self.factor; t])
    }

    /// Fitted minus seen: row by row, snapshot after snapshot.
    pub(crate) fn residuals(&self, patterns: &Patterns) -> DVector<f64> {
        let (x, t) = self.split(patterns);
        let mut all = Vec::new();
        for (a, seen) in &self.seen {
            all.extend((&t * a * x.transpose() - seen).transpose().as_slice());
        }
        all.into()
    }

    /// Takes Newton's step, halved until it lowers the cost, for as long as that gains anything.
    pub(crate) fn descend(&self, mut patterns: Patterns, cost: Cost) -> Patterns {
        let mut value = self.value(&patterns, cost);
        for _ in 0..MOST_STEPS {
            let step = self.step(&patterns, cost);
            let lower = (0..30).find_map(|halvings| {
                let moved = &patterns + step.as_ref()? * 0.5_f64.powi(halvings);
                let moved = self.constrain(&moved).ok()?;
                let gain = value - self.value(&moved, cost);
                (gain > 0.0).then_some((moved, gain))
            });
            let Some((moved, gain)) = lower else { break };
            (patterns, value) = (moved, value - gain);
            if let (Cost::Norm(_), ..1e-12) | (Cost::Barrier(..), ..0.1) = (cost, gain) {
                break;
            }
        }
        patterns
    }

    /// The cost, or for a norm its logarithm. It is NaN outside a barrier.
    pub(crate) fn value(&self, patterns: &Patterns, cost: Cost) -> f64 {
        let r = self.residuals(patterns);
        match cost {
            Cost::Norm(power) => {
                // Dividing by the largest residual keeps a high power from underflowing.
                let largest = r.amax().max(f64::MIN_POSITIVE);
                (largest * (r / largest).lp_norm(power)).ln()
            }
            Cost::Barrier(limit, entry, pull) => {
                -r.map(|r| (1.0 - (r / limit).powi(2)).ln()).sum() - pull * patterns[entry]
            }
        }
    }

    /// The Gauss–Newton step, along the constraints.
    fn step(&self, patterns: &Patterns, cost: Cost) -> Option<Patterns> {
        let r = self.residuals(patterns);
        let largest = r.amax();
        // The cost's first and second derivatives by one residual, up to a common factor.
        let derivatives = |r: f64| match cost {
            Cost::Norm(power) => {
                let weight = (r.abs() / largest).powi(power - 2);
                (weight * r, weight * f64::from(power - 1))
            }
            Cost::Barrier(limit, ..) => {
                let (up, down) = (1.0 / (limit - r), 1.0 / (limit + r));
                (up - down, up * up + down * down)
            }
        };
        let ((x, t), (units, pairs)) = (self.split(patterns), patterns.shape());
        let inputs = x.nrows();
        let mut downhill = DVector::zeros(patterns.len());
        let mut curvature = DMatrix::zeros(patterns.len(), patterns.len());
        if let Cost::Barrier(_, entry, pull) = cost {
            downhill[entry] = pull;
        }

        // The weight from input i to output o depends on row i of X and row o of T alone.
        let (mut index, mut g) = (0, Vec::new());
        for (a, _) in &self.seen {
            let (by_x, by_t) = (&t * a, &x * a.transpose());
            for (o, i) in (0..t.nrows()).flat_map(|o| (0..inputs).map(move |i| (o, i))) {
                g.extend((0..pairs).map(|p| (p * units + i, by_x[(o, p)])));
                g.extend((0..pairs).map(|p| (p * units + inputs + o, by_t[(i, p)])));
                let (first, second) = derivatives(r[index]);
                g.iter().for_each(|&(j, by)| downhill[j] -= first * by);
                add_square(&mut curvature, &mut g, second);
                index += 1;
            }
        }

        // The constraints are the length of each target, and the inner product of each two keys.
        let scale = curvature.diagonal().max();
        for p in 0..pairs {
            g.extend((inputs..units).map(|o| (p * units + o, patterns[(o, p)])));
            add_square(&mut curvature, &mut g, STIFFNESS * scale);
            for q in 0..=p {
                g.extend((0..inputs).map(|i| (p * units + i, x[(i, q)])));
                g.extend((0..inputs).map(|i| (q * units + i, x[(i, p)])));
                add_square(&mut curvature, &mut g, STIFFNESS * scale);
            }
        }
        curvature.set_diagonal(&curvature.diagonal().add_scalar(RIDGE * scale));
        let step = curvature.cholesky()?.solve(&downhill);
        Some(DMatrix::from_column_slice(units, pairs, step.as_slice()))
    }
}

/// Adds `weight` g gᵀ, for a sparse gradient g of indices and values, and empties g.
fn add_square(matrix: &mut DMatrix<f64>, g: &mut Vec<(usize, f64)>, weight: f64) {
    for &(j, b) in &*g {
        for &(i, a) in &*g {
            matrix[(i, j)] += weight * b * a;
        }
    }
    g.clear();
}
