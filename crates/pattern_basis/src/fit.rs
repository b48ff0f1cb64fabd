//! Levenberg–Marquardt descent over keys and targets that keep their constraints.

use nalgebra::{DMatrix, DVector};

use crate::Error;
use crate::basis::{cholesky, orthonormalize};

const MOST_STEPS: usize = 200;
/// A step that gains less than this share of the cost is the last.
const LEAST_GAIN: f64 = 1e-12;

#[derive(Debug, Clone)]
pub(crate) struct Patterns {
    pub keys: DMatrix<f64>,
    pub targets: DMatrix<f64>,
}

/// W(n) = T A(n) Xᵀ, where A(n) = W\*(n) C⁻¹.
#[derive(Debug, Clone)]
pub(crate) struct Model {
    c: DMatrix<f64>,
    /// F, with FᵀF = C, and its inverse.
    factor: DMatrix<f64>,
    factor_inverse: DMatrix<f64>,
    /// A(n) and the weights seen, for each snapshot.
    snapshots: Vec<(DMatrix<f64>, DMatrix<f64>)>,
}

impl Model {
    /// Takes W\*(n) and W(n) for each of at least one snapshot.
    pub(crate) fn new(
        c: &DMatrix<f64>,
        seen: Vec<(DMatrix<f64>, DMatrix<f64>)>,
    ) -> Result<Self, Error> {
        let factor = cholesky(c)?;
        let mut factor_inverse = DMatrix::identity(c.nrows(), c.nrows());
        factor.solve_upper_triangular_mut(&mut factor_inverse);
        let c_inverse = &factor_inverse * factor_inverse.transpose();
        let snapshots = seen
            .into_iter()
            .map(|(learned, weights)| (learned * &c_inverse, weights))
            .collect();
        Ok(Self {
            c: c.clone(),
            factor,
            factor_inverse,
            snapshots,
        })
    }

    pub(crate) fn c(&self) -> &DMatrix<f64> {
        &self.c
    }

    /// The shapes of the keys and of the targets.
    pub(crate) fn shapes(&self) -> [(usize, usize); 2] {
        let (outputs, inputs) = self.snapshots[0].1.shape();
        [(inputs, self.c.ncols()), (outputs, self.c.ncols())]
    }

    /// Nearby patterns with XᵀX = C and targets of unit length.
    pub(crate) fn constrain(
        &self,
        keys: &DMatrix<f64>,
        targets: &DMatrix<f64>,
    ) -> Result<Patterns, Error> {
        let keys = orthonormalize("key", &(keys * &self.factor_inverse))? * &self.factor;
        let mut targets = targets.clone();
        for mut target in targets.column_iter_mut() {
            target.normalize_mut();
        }
        Ok(Patterns { keys, targets })
    }

    pub(crate) fn residuals(&self, patterns: &Patterns) -> DVector<f64> {
        self.stack(|a, seen| &patterns.targets * a * patterns.keys.transpose() - seen)
    }

    /// Lowers the residuals' norm of this power, and returns the patterns with the norm reached.
    pub(crate) fn descend(&self, mut patterns: Patterns, power: i32) -> (Patterns, f64) {
        let mut cost = norm(&self.residuals(&patterns), power);
        let mut damping = 1e-3;
        for _ in 0..MOST_STEPS {
            let newton = Newton::at(self, &patterns, power);
            let (better, lower) = loop {
                let tried = newton
                    .step(damping)
                    .map(|next| (norm(&self.residuals(&next), power), next));
                match tried {
                    Some((lower, better)) if lower < cost => break (better, lower),
                    _ if damping > 1e6 => return (patterns, cost),
                    _ => damping *= 10.0,
                }
            };
            let gain = 1.0 - lower / cost;
            (patterns, cost, damping) = (better, lower, (damping / 10.0).max(1e-12));
            if gain < LEAST_GAIN {
                break;
            }
        }
        (patterns, cost)
    }

    /// One matrix for each snapshot, row by row in one vector.
    fn stack(&self, matrix: impl Fn(&DMatrix<f64>, &DMatrix<f64>) -> DMatrix<f64>) -> DVector<f64> {
        let mut all = Vec::new();
        for (a, seen) in &self.snapshots {
            all.extend_from_slice(matrix(a, seen).transpose().as_slice());
        }
        all.into()
    }

    /// A change of the keys, less the part that would alter XᵀX.
    fn along_keys(&self, keys: &DMatrix<f64>, change: &DMatrix<f64>) -> DMatrix<f64> {
        let overlap = keys.tr_mul(change).symmetric_part();
        change - keys * (&self.factor_inverse * self.factor_inverse.tr_mul(&overlap))
    }
}

/// A change of the targets, less the part that would alter their lengths.
fn along_targets(targets: &DMatrix<f64>, change: &DMatrix<f64>) -> DMatrix<f64> {
    change - targets * DMatrix::from_diagonal(&targets.tr_mul(change).diagonal())
}

/// The Gauss–Newton equations at one point, with an unknown for each entry of X and then of T.
struct Newton<'a> {
    model: &'a Model,
    patterns: &'a Patterns,
    curvature: DMatrix<f64>,
    downhill: DVector<f64>,
}

impl<'a> Newton<'a> {
    fn at(model: &'a Model, patterns: &'a Patterns, power: i32) -> Self {
        let Patterns { keys, targets } = patterns;
        let unit = |like: &DMatrix<f64>, index: usize| {
            let mut change = DMatrix::zeros(like.nrows(), like.ncols());
            change[index] = 1.0;
            change
        };
        let by_keys = (0..keys.len()).map(|index| {
            let change = model.along_keys(keys, &unit(keys, index)).transpose();
            model.stack(|a, _| targets * a * &change)
        });
        let by_targets = (0..targets.len()).map(|index| {
            let change = along_targets(targets, &unit(targets, index));
            model.stack(|a, _| &change * a * keys.transpose())
        });
        let jacobian = DMatrix::from_columns(&by_keys.chain(by_targets).collect::<Vec<_>>());

        // Newton's step on Σ|r|ᵖ is a least-squares step with weights |r|ᵖ⁻², shortened by p − 1.
        let residuals = model.residuals(patterns);
        let largest = residuals.amax();
        let mut weighted = jacobian.transpose();
        for (mut column, residual) in weighted.column_iter_mut().zip(&residuals) {
            column *= (residual.abs() / largest).powi(power - 2);
        }
        let downhill = &weighted * residuals / f64::from(1 - power);
        Self {
            model,
            patterns,
            curvature: weighted * jacobian,
            downhill,
        }
    }

    fn step(&self, damping: f64) -> Option<Patterns> {
        let unknowns = self.downhill.len();
        let damped = &self.curvature + DMatrix::identity(unknowns, unknowns) * damping;
        let step = damped.cholesky()?.solve(&self.downhill);

        let Patterns { keys, targets } = self.patterns;
        let (key_step, target_step) = step.as_slice().split_at(keys.len());
        let shaped = |like: &DMatrix<f64>, step| {
            DMatrix::from_column_slice(like.nrows(), like.ncols(), step)
        };
        let keys = keys + self.model.along_keys(keys, &shaped(keys, key_step));
        let targets = targets + along_targets(targets, &shaped(targets, target_step));
        self.model.constrain(&keys, &targets).ok()
    }
}

/// (Σ|r|ᵖ)^(1/p), scaled so that a high power cannot underflow.
fn norm(residuals: &DVector<f64>, power: i32) -> f64 {
    let largest = residuals.amax().max(f64::MIN_POSITIVE);
    let sum: f64 = residuals
        .iter()
        .map(|r| (r.abs() / largest).powi(power))
        .sum();
    largest * sum.powf(1.0 / f64::from(power))
}
