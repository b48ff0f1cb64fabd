//! The block form for few outputs: a vector holds neighbouring inputs.

use pulp::Simd;
use pulp::bytemuck::{cast_slice, cast_slice_mut};

use super::block::{Block, Coming, Lanes, Overlaps, overlaps};
use super::{Rows, Share};

/// Trials in a block. Each one more costs an inner product with every other.
const B: usize = 4;

#[inline(always)]
pub(super) fn learn<S: Simd>(simd: S, mut share: Share) {
    let batch = share.batch;
    let (outputs, inputs) = batch.pairs.weight_shape();
    let targets = &batch.pairs.targets().as_slice()[share.first..];
    let vectors = inputs.div_ceil(S::F64_LANES);
    let mut weights = pack(simd, &share.weights);
    let mut sum = share.sum.as_ref().map(|sum| pack(simd, sum));
    // Trials to look ahead, so that some 4 kB of inputs are always on their way from memory.
    let lead = (512 / inputs).clamp(B, 64);

    for first in (0..batch.order.len()).step_by(B) {
        let block = Block::<B>::new(batch, first);
        let lanes = Lanes::new(simd, &block.inputs);
        let overlaps = overlaps(simd, &lanes);
        let coming = Coming::new(batch, first + lead);
        for k in 0..B {
            coming.fetch_target(k, share.first);
            coming.fetch_input(k, inputs - 1);
        }
        for output in 0..share.weights.nrows() {
            let weights = &mut weights[output * vectors..][..vectors];
            let mut errors = respond(simd, weights, &lanes, &coming);
            for k in 0..B {
                errors[k] = targets[block.pairs[k] * outputs + output] - errors[k];
            }
            let mut steps = solve(&block, &overlaps, errors);
            add(simd, weights, &lanes, steps);
            if let Some(sum) = &mut sum {
                for k in 0..B {
                    steps[k] *= block.lifetime(k);
                }
                add(simd, &mut sum[output * vectors..][..vectors], &lanes, steps);
            }
        }
    }
    unpack(cast_slice(&weights), &mut share.weights);
    if let (Some(packed), Some(sum)) = (&sum, &mut share.sum) {
        unpack(cast_slice(packed), sum);
    }
}

/// w · i for each trial. Meanwhile asks for the `coming` inputs.
#[inline(always)]
fn respond<S: Simd>(
    simd: S,
    weights: &[S::f64s],
    lanes: &Lanes<S, B>,
    coming: &Coming<B>,
) -> [f64; B] {
    let mut sums = [simd.splat_f64s(0.0); B];
    for (index, &weight) in weights[..lanes.len()].iter().enumerate() {
        let inputs = lanes.at(index);
        for k in 0..B {
            coming.fetch_input(k, index * S::F64_LANES);
            sums[k] = simd.mul_add_e_f64s(weight, inputs[k], sums[k]);
        }
    }
    if let Some(inputs) = lanes.tail {
        for k in 0..B {
            sums[k] = simd.mul_add_e_f64s(weights[lanes.len()], inputs[k], sums[k]);
        }
    }
    let mut responses = [0.0; B];
    for k in 0..B {
        responses[k] = simd.reduce_sum_f64s(sums[k]);
    }
    responses
}

/// Each trial's η δ, by Eq. 7.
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

/// w += Σ step · i.
#[inline(always)]
fn add<S: Simd>(simd: S, weights: &mut [S::f64s], lanes: &Lanes<S, B>, steps: [f64; B]) {
    let (whole, tail) = weights.split_at_mut(lanes.len());
    for (index, weight) in whole.iter_mut().enumerate() {
        add_vector(simd, weight, lanes.at(index), steps);
    }
    if let Some(inputs) = lanes.tail {
        add_vector(simd, &mut tail[0], inputs, steps);
    }
}

#[inline(always)]
fn add_vector<S: Simd>(simd: S, weight: &mut S::f64s, inputs: [S::f64s; B], steps: [f64; B]) {
    for k in 0..B {
        *weight = simd.mul_add_e_f64s(simd.splat_f64s(steps[k]), inputs[k], *weight);
    }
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
