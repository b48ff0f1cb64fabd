//! The three bounds on the rate.

use std::cell::RefCell;

use delta::Rate;
use nalgebra::DMatrix;
use numerics::lanczos::lanczos;
use numerics::matrix::add_fourth_moments;

use crate::error::failed;
use crate::rows::WeightedRows;
use crate::{Approximation, Dataset, Error, Result};

/// The largest rows × inputs² for which every row is used by default.
const AFFORDABLE: usize = 3_000_000_000;

/// Past this rows × inputs², the bound is found to about 8 digits and not 12.
const COSTLY: usize = 100_000_000;

/// At most this many of Lanczos's vectors are kept, and no more than have a million entries in all.
const MOST_KEPT: usize = 12;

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

/// The bounds, and what explodes just past the mean-square bound.
#[derive(Clone, Debug)]
pub(crate) struct Stability {
    pub(crate) bounds: Bounds,
    /// Covariances of the weights, in the modes. The first is the first to grow past the bound. The
    /// others are the vectors that led Lanczos's method to it, which hold the next to grow.
    pub(crate) directions: Vec<DMatrix<f64>>,
}

impl Stability {
    pub(crate) fn of(data: &Dataset) -> Result<Self> {
        let statistics = data.statistics()?;
        let weighted = WeightedRows::new(data, AFFORDABLE / data.inputs().pow(2))?;
        let (growth, directions) = fastest_growth(data, &weighted)?;
        let mean = 2.0 / statistics.frame.unit;
        // They are in this order in theory, so neither rounding nor sampling may upset it.
        let every_row = (2.0 / statistics.longest).min(mean);
        let mean_square = (1.0 / growth / statistics.frame.unit).clamp(every_row, mean);
        let rate = |eta| Rate::stone(eta).map_err(|_| Error::OutOfRange("bounds on the rate"));
        let bounds = Bounds {
            mean: rate(mean)?,
            mean_square: rate(mean_square)?,
            every_row: rate(every_row)?,
            approximation: Approximation {
                sampled_rows: weighted.sampled_rows(),
                ..Approximation::default()
            },
        };
        Ok(Self { bounds, directions })
    }
}

/// The largest μ with E\[x xᵀ K x xᵀ\] = μ (R K + K R), and the [directions](Stability::directions).
fn fastest_growth(data: &Dataset, weighted: &WeightedRows) -> Result<(f64, Vec<DMatrix<f64>>)> {
    let statistics = data.statistics()?;
    let lambda = &statistics.frame.eigenvalues;
    let rank = lambda.len();
    // In the modes, R K + K R scales each entry. Splitting that in two makes the map symmetric.
    let halves = DMatrix::from_fn(rank, rank, |k, l| 1.0 / (lambda[k] + lambda[l]).sqrt());
    let (part, tried) = (1.0 / data.batch as f64, RefCell::new(Vec::new()));
    let map = |k: &DMatrix<f64>| {
        let k = k.component_mul(&halves);
        let mut of_rows = weighted.sum(k.shape(), |rows, weights, sum| {
            add_fourth_moments(sum, &k, &statistics.project(data, rows), &weights);
        });
        of_rows.fill_upper_triangle_with_lower_triangle();
        let of_batches = of_rows.map_with_location(|i, j, entry| {
            part * entry + (1.0 - part) * lambda[i] * k[(i, j)] * lambda[j]
        });
        if tried.borrow().len() < MOST_KEPT.min(1_000_000 / k.len()) {
            tried.borrow_mut().push(k);
        }
        of_batches.component_mul(&halves)
    };
    // The K sought has no negative eigenvalue, so it cannot be orthogonal to K = I.
    let start = DMatrix::from_fn(rank, rank, |k, l| f64::from(k == l) * lambda[k].sqrt());
    let costly = data.rows() > COSTLY / data.inputs().pow(2);
    let (growth, first) = lanczos(&map, start, if costly { 1e-4 } else { 1e-6 }).map_err(failed)?;
    let mut directions = tried.into_inner();
    directions.insert(0, first.component_mul(&halves));
    Ok((growth, directions))
}
