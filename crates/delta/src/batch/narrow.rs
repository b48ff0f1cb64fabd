//! The block form for few outputs: a vector holds neighbouring inputs.
//!
//! Each output learns on its own. One pass over its weights makes the last block's changes, finds
//! this block's responses and takes its inner products, so that inputs flow in without a pause.

use std::ops::Range;

use pulp::Simd;
use pulp::bytemuck::{cast_slice, cast_slice_mut};

use super::block::{Block, Lanes, Overlaps, Products};
use super::memory::{Coming, Lookahead, stretches};
use super::{Batch, Rows, Share};

/// Trials in a block. Each one more costs an inner product with every other.
const B: usize = 4;

#[inline(always)]
pub(super) fn learn<S: Simd>(simd: S, mut share: Share) {
    let vectors = share.weights.ncols().div_ceil(S::F64_LANES);
    let mut weights = pack(simd, &share.weights);
    let mut sum = share.sum.as_ref().map(|sum| pack(simd, sum));
    for trials in stretches(share.batch) {
        for (row, weights) in weights.chunks_exact_mut(vectors).enumerate() {
            let sum = sum.as_mut().map(|sum| &mut sum[row * vectors..][..vectors]);
            learn_output(
                simd,
                share.batch,
                trials.clone(),
                share.first + row,
                weights,
                sum,
            );
        }
    }
    unpack(cast_slice(&weights), &mut share.weights);
    if let (Some(packed), Some(sum)) = (&sum, &mut share.sum) {
        unpack(cast_slice(packed), sum);
    }
}

#[inline(always)]
fn learn_output<S: Simd>(
    simd: S,
    batch: Batch,
    trials: Range<usize>,
    output: usize,
    weights: &mut [S::f64s],
    mut sum: Option<&mut [S::f64s]>,
) {
    let outputs = batch.pairs.targets().nrows();
    let targets = &batch.pairs.targets().as_slice()[output..];
    let lookahead = Lookahead::new(batch);
    let lanes = Lanes::new(simd, &Block::<B>::new(batch, trials.start).inputs);
    let mut last = Change {
        lanes,
        steps: [0.0; B],
    };

    for first in trials.step_by(B) {
        let coming = lookahead.coming(first);
        let block = Block::<B>::new(batch, first);
        let lanes = Lanes::new(simd, &block.inputs);
        let (mut errors, overlaps) = change_and_respond(simd, weights, &last, &lanes, &coming);
        for k in 0..B {
            errors[k] = targets[block.pairs[k] * outputs] - errors[k];
        }
        last = Change {
            lanes,
            steps: solve(&block, &overlaps, errors),
        };
        if let Some(sum) = &mut sum {
            let mut lasting = last;
            for k in 0..B {
                lasting.steps[k] *= block.lifetime(k);
            }
            lasting.add_to(simd, sum);
        }
    }
    last.add_to(simd, weights);
}

/// A block's change to one output's weights: Σ step · i.
#[derive(Clone, Copy)]
struct Change<'a, S: Simd> {
    lanes: Lanes<'a, S, B>,
    steps: [f64; B],
}

impl<S: Simd> Change<'_, S> {
    #[inline(always)]
    fn add_to(&self, simd: S, weights: &mut [S::f64s]) {
        let (whole, tail) = weights.split_at_mut(self.lanes.len());
        for index in 0..whole.len() {
            self.add_to_vector(simd, &mut whole[index], self.lanes.at(index));
        }
        if let Some(inputs) = self.lanes.tail {
            self.add_to_vector(simd, &mut tail[0], inputs);
        }
    }

    #[inline(always)]
    fn add_to_vector(&self, simd: S, weight: &mut S::f64s, inputs: [S::f64s; B]) {
        for k in 0..B {
            *weight = simd.mul_add_e_f64s(simd.splat_f64s(self.steps[k]), inputs[k], *weight);
        }
    }
}

/// Makes the `last` change, and gives each w · i and the overlaps of the inputs in `lanes`.
#[inline(always)]
fn change_and_respond<S: Simd>(
    simd: S,
    weights: &mut [S::f64s],
    last: &Change<S>,
    lanes: &Lanes<S, B>,
    coming: &Coming<B>,
) -> ([f64; B], Overlaps<B>) {
    let mut sums = [simd.splat_f64s(0.0); B];
    let mut products = Products::new(simd);
    let (whole, tail) = weights.split_at_mut(lanes.len());
    let last_lanes = last.lanes.cut_to(lanes.len());
    for index in 0..whole.len() {
        for k in 0..B {
            coming.fetch(k, index * S::F64_LANES);
        }
        last.add_to_vector(simd, &mut whole[index], last_lanes.at(index));
        respond(simd, whole[index], lanes.at(index), &mut sums);
        products.add(simd, lanes.at(index));
    }
    if let (Some(last_inputs), Some(inputs)) = (last.lanes.tail, lanes.tail) {
        last.add_to_vector(simd, &mut tail[0], last_inputs);
        respond(simd, tail[0], inputs, &mut sums);
        products.add(simd, inputs);
    }
    let mut responses = [0.0; B];
    for k in 0..B {
        responses[k] = simd.reduce_sum_f64s(sums[k]);
    }
    (responses, products.total(simd))
}

#[inline(always)]
fn respond<S: Simd>(simd: S, weight: S::f64s, inputs: [S::f64s; B], sums: &mut [S::f64s; B]) {
    for k in 0..B {
        sums[k] = simd.mul_add_e_f64s(weight, inputs[k], sums[k]);
    }
}

/// Each trial's η δ, by Eq. 7, from the errors under the block's first weights.
#[inline(always)]
fn solve(block: &Block<B>, overlaps: &Overlaps<B>, errors: [f64; B]) -> [f64; B] {
    let mut steps = [0.0; B];
    for j in 0..B {
        steps[j] = block.rates[j] * errors[j];
        for k in 0..j {
            steps[j] -= block.rates[j] * overlaps[j][k] * steps[k];
        }
    }
    steps
}

/// One output after another, each padded with zeros to whole vectors.
#[inline(always)]
fn pack<S: Simd>(simd: S, rows: &Rows) -> Vec<S::f64s> {
    let vectors = rows.ncols().div_ceil(S::F64_LANES);
    let mut packed = vec![simd.splat_f64s(0.0); rows.nrows() * vectors];
    for (output, row) in packed.chunks_exact_mut(vectors).enumerate() {
        for (input, weight) in cast_slice_mut(row)[..rows.ncols()].iter_mut().enumerate() {
            *weight = rows[(output, input)];
        }
    }
    packed
}

fn unpack(packed: &[f64], rows: &mut Rows) {
    for (output, row) in packed.chunks_exact(packed.len() / rows.nrows()).enumerate() {
        for (input, &weight) in row[..rows.ncols()].iter().enumerate() {
            rows[(output, input)] = weight;
        }
    }
}
