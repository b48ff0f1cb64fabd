//! The rows that stand out: the longest, which limit the rate, and those with far targets.

use nalgebra::{DMatrix, DVector};
use numerics::matrix::column_dots;
use numerics::parallel::blocks;
use statlearn::Model;

use crate::problem::Problem;

/// At most this many rows are called outliers.
const MOST_OUTLIERS: usize = 25;

/// An outlier's squared length is this many times that of a row far down the ranking.
const APART: f64 = 3.0;

/// A far target is this many times as far from the median as one far down the ranking.
const FAR: f64 = 10.0;

/// This many of the longest rows are listed even if none stands out.
const FEWEST_LISTED: usize = 5;

#[derive(Clone, Debug)]
pub(crate) struct LongestRows {
    /// Each with its squared length, the longest first.
    pub(crate) rows: Vec<(usize, f64)>,
    /// How many of them stand out from the rest.
    pub(crate) outliers: usize,
    /// The factor by which those lower the every-row bound.
    pub(crate) factor: f64,
}

impl LongestRows {
    pub(crate) fn of(problem: &Problem) -> Self {
        let (ranked, outliers) = rank(squared_lengths(problem).iter().copied(), APART);
        let listed = ranked.iter().take(outliers.max(FEWEST_LISTED));
        Self {
            rows: listed.copied().collect(),
            outliers,
            factor: ranked[0].1 / ranked[outliers].1,
        }
    }
}

/// Each row with its size, the largest first, and how many of them stand out by the factor `apart`.
/// Only the start of the list is in order.
fn rank(sizes: impl Iterator<Item = f64>, apart: f64) -> (Vec<(usize, f64)>, usize) {
    let mut ranked: Vec<_> = sizes.enumerate().collect();
    let larger = |a: &(usize, f64), b: &(usize, f64)| b.1.total_cmp(&a.1).then(a.0.cmp(&b.0));
    let kept = (4 * MOST_OUTLIERS).min(ranked.len() - 1);
    ranked.select_nth_unstable_by(kept, larger);
    ranked[..kept].sort_by(larger);

    // The k largest stand out if the last of them dwarfs the row at place 4k, or at the upper
    // quartile of a short table. Comparing with the next row would miss outliers of mixed sizes.
    let stand_out = |&k: &usize| {
        let ordinary = (4 * k - 1).min(ranked.len() / 4);
        k <= ordinary && ranked[k - 1].1 > apart * ranked[ordinary].1
    };
    let outliers = (1..=MOST_OUTLIERS).rev().find(stand_out).unwrap_or(0);
    (ranked, outliers)
}

/// A few values of one target that lie far from the rest, as a code such as −999 does.
#[derive(Clone, Debug)]
pub(crate) struct FarTargets {
    pub(crate) target: usize,
    pub(crate) rows: Vec<usize>,
    /// Their part of the least error, which is most of it.
    pub(crate) share: f64,
}

impl FarTargets {
    pub(crate) fn find(problem: &Problem, fit: &Model, target: usize) -> Option<Self> {
        let values = problem.pairs.targets().row(target);
        let mut sorted: Vec<_> = values.iter().copied().collect();
        let (_, &mut median, _) = sorted.select_nth_unstable_by(values.len() / 2, f64::total_cmp);
        let (ranked, outliers) = rank(values.iter().map(|value| (value - median).abs()), FAR);
        let mut rows: Vec<_> = ranked[..outliers].iter().map(|one| one.0).collect();
        rows.sort_unstable();
        let (weights, features) = (fit.weights.row(target), problem.pairs.inputs());
        let squared_error = |&row: &usize| {
            (values[row] - fit.bias[target] - weights.tr_dot(&features.column(row))).powi(2)
        };
        let share =
            rows.iter().map(squared_error).sum::<f64>() / fit.mse[target] / values.len() as f64;
        // Where all the others are equal, the few are a rare class.
        let is_far =
            ranked[outliers].1 > 0.0 && !problem.tolerances[target].is_exact(fit.mse[target]);
        (is_far && share > 0.5).then(|| Self {
            target,
            rows,
            share: share.min(1.0),
        })
    }
}

/// What sets the recommended rate, to first order in it.
pub(crate) struct Jitter {
    /// For each target, E\[e² ‖x‖²\] over its slack, where e is the least-squares residual. At a low
    /// rate η, the floor lies η/2 times this many slacks above least squares.
    pub(crate) each: DVector<f64>,
    /// The largest ‖x‖².
    longest: f64,
}

impl Jitter {
    pub(crate) fn of(problem: &Problem, residuals: &DMatrix<f64>, slacks: &DVector<f64>) -> Self {
        let lengths = squared_lengths(problem);
        let relative = |o: usize, _, e: f64| e * e / slacks[o].max(f64::MIN_POSITIVE);
        Self {
            each: residuals.map_with_location(relative) * &lengths / lengths.len() as f64,
            longest: lengths.max(),
        }
    }

    /// The highest rate whose floor is near, and at which no step overshoots.
    pub(crate) fn rate(&self, batch: usize, largest_eigenvalue: f64) -> f64 {
        let part = 1.0 / batch as f64;
        let curvature = part * self.longest + (1.0 - part) * largest_eigenvalue;
        1.0 / curvature.max(part * self.each.max() / 2.0)
    }
}

/// ‖x‖² of each row, as the rule sees it. A few rows are scaled at a time, to spare memory.
pub(crate) fn squared_lengths(problem: &Problem) -> DVector<f64> {
    let lengths = blocks(0..problem.rows(), 256).flat_map(|rows| {
        let inputs = problem.data().inputs_at(&Vec::from_iter(rows));
        column_dots(&inputs, &inputs)
    });
    DVector::from_iterator(problem.rows(), lengths)
}
