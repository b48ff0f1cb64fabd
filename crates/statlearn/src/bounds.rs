//! The three bounds on the rate.

use delta::Rate;
use nalgebra::DMatrix;

use crate::cloud::{Cloud, Frame, squared_lengths};
use crate::linalg::vector::{dot, largest};
use crate::linalg::{column, scale_columns};
use crate::{Approximation, Dataset, Error, Result};

/// The largest rows × inputs² for which every row is used by default.
const AFFORDABLE: usize = 3_000_000_000;

/// The eigenvalue's relative error is about the square of this residual.
const RESIDUAL: f64 = 1e-6;

/// Lanczos's method usually takes fewer than ten.
const MOST_ITERATIONS: usize = 200;

/// Three limits on the rate, from the boldest to the safest.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Bounds {
    /// 2/λmax. Steepest descent and the mean of many runs converge. A single run may explode.
    pub mean: Rate,
    /// The expected error stays bounded, for rows drawn at random. This is one over the largest
    /// eigenvalue of K ↦ E\[x xᵀ K x xᵀ\] relative to K ↦ R K + K R, on the range of R.
    pub mean_square: Rate,
    /// 2/max ‖x‖². No step makes its own row's error larger, so the weights never grow
    /// exponentially, in any order of rows.
    pub every_row: Rate,
    /// How `mean_square` was found. The other two are always exact.
    pub approximation: Approximation,
}

/// The edge of stability.
#[derive(Clone, Debug)]
pub(crate) struct Edge {
    bounds: Bounds,
    /// The covariance of the weights, in the modes, that is first to grow past the edge.
    pub(crate) direction: DMatrix<f64>,
}

impl Dataset {
    /// The rates up to which the delta rule is stable on these inputs, in three senses.
    pub fn bounds(&self) -> Result<Bounds> {
        Ok(self.edge()?.bounds)
    }

    pub(crate) fn edge(&self) -> Result<&Edge> {
        let edge = self.edge.get_or_init(|| Edge::of(self));
        edge.as_ref().map_err(Clone::clone)
    }
}

impl Edge {
    fn of(data: &Dataset) -> Result<Self> {
        let modes = data.modes()?;
        let frame = Frame::new(modes)?;
        let enough = 10 * data.inputs();
        let cloud = Cloud::new(data, &frame, enough.max(AFFORDABLE / data.inputs().pow(2)));
        let (growth, direction) = fastest_growth(&cloud)?;
        let lengths = squared_lengths(data, &frame);
        let longest = lengths.iter().fold(0.0, |longest, row| row.0.max(longest));
        let rate = |eta| Rate::stone(eta).map_err(|_| Error::OutOfRange("bounds on the rate"));
        let bounds = Bounds {
            mean: modes.mean_bound()?,
            mean_square: rate(1.0 / growth / frame.unit)?,
            every_row: rate(2.0 / longest)?,
            approximation: Approximation {
                sampled_rows: cloud.sampled_rows(),
                reduced: false,
            },
        };
        Ok(Self { bounds, direction })
    }
}

/// The largest μ with E\[x xᵀ K x xᵀ\] = μ (R K + K R), and its K.
fn fastest_growth(cloud: &Cloud) -> Result<(f64, DMatrix<f64>)> {
    let lambda = &cloud.frame.eigenvalues;
    let rank = lambda.len();
    // In the modes, R K + K R scales each entry. Splitting that in two makes the map symmetric.
    let halves = DMatrix::from_fn(rank, rank, |k, l| 1.0 / (lambda[k] + lambda[l]).sqrt());
    let map =
        |k: &DMatrix<f64>| fourth_moment(cloud, &k.component_mul(&halves)).component_mul(&halves);
    // The K sought has no negative eigenvalue, so it cannot be orthogonal to K = I.
    let start = DMatrix::from_fn(rank, rank, |k, l| f64::from(k == l) * lambda[k].sqrt());
    let (growth, direction) = lanczos(&map, start)?;
    Ok((growth, direction.component_mul(&halves)))
}

/// E\[x xᵀ K x xᵀ\].
fn fourth_moment(cloud: &Cloud, k: &DMatrix<f64>) -> DMatrix<f64> {
    cloud.sum(k.shape(), &|block, _, sum| {
        let mut weighted = block.inputs.clone();
        let forms = quadratic_forms(k, &block.inputs)
            .into_iter()
            .zip(&block.weights);
        scale_columns(
            &mut weighted,
            &forms.map(|(q, w)| q * w).collect::<Vec<_>>(),
        );
        sum.gemm(1.0, &weighted, &block.inputs.transpose(), 1.0);
    })
}

/// xᵀ K x for each column x.
pub(crate) fn quadratic_forms(k: &DMatrix<f64>, x: &DMatrix<f64>) -> Vec<f64> {
    let images = k * x;
    let mut forms = vec![0.0; x.ncols()];
    crate::linalg::vector::fast(
        #[inline(always)]
        || {
            for (j, form) in forms.iter_mut().enumerate() {
                *form = dot(column(x, j), column(&images, j));
            }
        },
    );
    forms
}

/// The largest eigenvalue of a symmetric map on matrices, and its eigenvector.
fn lanczos(
    map: &dyn Fn(&DMatrix<f64>) -> DMatrix<f64>,
    start: DMatrix<f64>,
) -> Result<(f64, DMatrix<f64>)> {
    let mut basis = vec![start.normalize()];
    let mut projected = DMatrix::zeros(0, 0);
    for last in 0..MOST_ITERATIONS {
        let mut next = map(&basis[last]);
        projected.resize_mut(last + 1, last + 1, 0.0);
        for (j, earlier) in basis.iter().enumerate().rev() {
            let overlap = next.dot(earlier);
            next -= earlier * overlap;
            (projected[(j, last)], projected[(last, j)]) = (overlap, overlap);
        }
        let mut vectors = DMatrix::identity(last + 1, last + 1);
        let values = crate::linalg::jacobi::diagonalize(projected.clone(), &mut vectors)?;
        let top = largest(values.iter().copied());
        if next.norm() * vectors[(last, top)].abs() <= RESIDUAL * values[top] {
            let parts = basis.iter().zip(column(&vectors, top));
            return Ok((
                values[top],
                parts.map(|(matrix, &part)| matrix * part).sum(),
            ));
        }
        basis.push(next.normalize());
    }
    Err(Error::NoConvergence("mean-square bound"))
}
