//! The delta rule on a batch of trials: in its plain form, and in the block form that is fast.
//!
//! Trial k changes the error on pair j by −η (iₖ · iⱼ) δₖ (Stone's Eq. 7). So if W is left alone
//! for a block of trials, their errors still follow, one from another:
//!
//! ```text
//! δⱼ = (tⱼ − W iⱼ) − η Σ (iₖ · iⱼ) δₖ   over the earlier trials k of the block
//! ```
//!
//! and W then takes all their changes at once. The rule is the same, up to rounding. But each
//! weight is fetched once a block instead of once a trial, and no product waits for the last.

// The kernels index small arrays in step. The compiler unrolls such loops into registers, where a
// closure might be left out of line and lose the vector instructions.
#![expect(clippy::needless_range_loop)]

mod memory;
mod narrow;
mod overlaps;
mod stretch;
#[cfg(test)]
mod tests;
mod wide;

use std::num::NonZero;
use std::thread;

use nalgebra::{DMatrix, DMatrixViewMut, DVector, Dyn, U1};
use pulp::{Arch, Simd, WithSimd};

use crate::{Pairs, Rate};

/// Fewer trials than this do not repay laying out the weights for the block form.
const FEWEST_TRIALS: usize = 8;
/// Weights × trials that repay starting a thread: about half a millisecond's work.
const WORK_PER_THREAD: usize = 1 << 22;
/// Threads share the outputs in multiples of this, which every instruction set's panel divides.
const OUTPUTS_PER_SHARE: usize = 16;

/// Trials on the pairs that `order` points to.
#[derive(Clone, Copy)]
pub(crate) struct Batch<'a> {
    pub(crate) pairs: &'a Pairs,
    pub(crate) order: &'a [usize],
    pub(crate) rate: Rate,
}

impl Batch<'_> {
    /// Makes the trials in the quickest way, on at most `threads` threads (by default, one a
    /// core). Adds the weights after each trial to `sum`.
    pub(crate) fn learn(
        self,
        weights: &mut DMatrix<f64>,
        sum: Option<&mut DMatrix<f64>>,
        threads: Option<NonZero<usize>>,
    ) {
        if self.order.len() < FEWEST_TRIALS {
            return self.learn_plainly(weights, sum);
        }
        let threads = match weights.len().saturating_mul(self.order.len()) / WORK_PER_THREAD {
            0 | 1 => 1,
            useful => threads
                .or_else(|| thread::available_parallelism().ok())
                .map_or(1, |threads| threads.get().min(useful)),
        };
        self.learn_in_blocks(weights, sum, Arch::new(), threads);
    }

    /// Stone's Eqs. 1–2 as they stand: the reference for the block form.
    pub(crate) fn learn_plainly(
        self,
        weights: &mut DMatrix<f64>,
        mut sum: Option<&mut DMatrix<f64>>,
    ) {
        let mut error = DVector::zeros(weights.nrows());
        for &pair in self.order {
            let input = self.pairs.inputs().column(pair);
            error.copy_from_slice(self.pairs.target(pair));
            error.gemv(-1.0, weights, &input, 1.0);
            weights.ger(self.rate.as_stone(), &error, &input, 1.0);
            if let Some(sum) = &mut sum {
                **sum += &*weights;
            }
        }
    }

    fn learn_in_blocks(
        self,
        weights: &mut DMatrix<f64>,
        sum: Option<&mut DMatrix<f64>>,
        arch: Arch,
        threads: usize,
    ) {
        // The kernels add to the sum only what the trials change.
        let sum = sum.map(|sum| {
            let trials = self.order.len() as f64;
            sum.zip_apply(weights, |sum, weight| *sum += trials * weight);
            sum.rows_range_mut(..)
        });
        let weights = weights.rows_range_mut(..);
        Share {
            batch: self,
            first: 0,
            weights,
            sum,
        }
        .spread(arch, threads);
    }
}

type Rows<'a> = DMatrixViewMut<'a, f64, U1, Dyn>;

/// Some of the outputs, which learn with no regard to the others. An output's arithmetic is the
/// same in any share, so the number of threads never shows in the result.
struct Share<'a> {
    batch: Batch<'a>,
    /// The index of the first output.
    first: usize,
    weights: Rows<'a>,
    sum: Option<Rows<'a>>,
}

impl Share<'_> {
    fn spread(mut self, arch: Arch, threads: usize) {
        let shares = self.weights.nrows().div_ceil(OUTPUTS_PER_SHARE);
        let threads = threads.min(shares);
        if threads == 1 {
            return arch.dispatch(self);
        }
        let Self { batch, first, .. } = self;
        let cut = shares * (threads / 2) / threads * OUTPUTS_PER_SHARE;
        let (weights, other_weights) = self.weights.rows_range_pair_mut(..cut, cut..);
        let sums = self
            .sum
            .as_mut()
            .map(|sum| sum.rows_range_pair_mut(..cut, cut..));
        let (sum, other_sum) = sums.unzip();
        let other = Share {
            batch,
            first: first + cut,
            weights: other_weights,
            sum: other_sum,
        };
        thread::scope(|scope| {
            scope.spawn(|| other.spread(arch, threads - threads / 2));
            Share {
                batch,
                first,
                weights,
                sum,
            }
            .spread(arch, threads / 2);
        });
    }
}

impl WithSimd for Share<'_> {
    type Output = ();

    #[inline(always)]
    fn with_simd<S: Simd>(self, simd: S) {
        let (outputs, inputs) = self.batch.pairs.weight_shape();
        let panels = outputs.div_ceil(wide::width::<S>());
        // Rough cycles a trial. Narrow pays to sum across lanes, and wide for its empty lanes.
        let narrow = outputs * (5 * inputs.div_ceil(S::F64_LANES) + 20);
        let wide = panels * (2 * wide::VECTORS * inputs + 20);
        if narrow < wide {
            narrow::learn(simd, self);
        } else if const { S::REGISTER_COUNT >= 32 } && panels > 2 {
            // A longer block has more overlaps, which only many panels repay.
            wide::learn::<S, 8>(simd, self);
        } else {
            wide::learn::<S, 4>(simd, self);
        }
    }
}
