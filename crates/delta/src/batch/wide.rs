//! The block form for many outputs: a vector holds neighbouring outputs.
//!
//! The outputs are cut into panels. A block's errors on one panel stay in registers while the
//! panel's weights stream past twice: once to respond, and once to learn.

use pulp::Simd;
use pulp::bytemuck::{cast_slice, cast_slice_mut};

use super::block::{Block, Lanes, Overlaps, overlaps};
use super::memory::{Coming, Lookahead, SOON, prefetch, stretches};
use super::{Rows, Share};
use crate::Pairs;

/// Vectors across a panel.
pub(super) const VECTORS: usize = 2;
/// How many vectors of weights ahead of its work the first pass fetches.
const WEIGHTS_AHEAD: usize = 48;

/// One number for each of a panel's outputs.
type Across<S> = [<S as Simd>::f64s; VECTORS];

/// Outputs in a panel.
pub(super) const fn width<S: Simd>() -> usize {
    VECTORS * S::F64_LANES
}

/// Learns in blocks of `B` trials, whose errors must fit in the registers.
#[inline(always)]
pub(super) fn learn<S: Simd, const B: usize>(simd: S, mut share: Share) {
    let (batch, inputs) = (share.batch, share.weights.ncols());
    let mut weights = pack(simd, &share.weights);
    let mut sum = share.sum.as_ref().map(|sum| pack(simd, sum));
    let lookahead = Lookahead::new(batch);
    let mut blocks = Vec::new();

    for trials in stretches(batch) {
        blocks.clear();
        for (panel, weights) in weights.chunks_exact_mut(inputs).enumerate() {
            let output = share.first + panel * width::<S>();
            for (index, first) in trials.clone().step_by(B).enumerate() {
                // The first panel meets each block, and finds its overlaps for all.
                if panel == 0 {
                    let block = Block::<B>::new(batch, first);
                    let overlaps = overlaps(simd, &Lanes::new(simd, &block.inputs));
                    blocks.push((block, overlaps));
                }
                let (block, overlaps) = &blocks[index];
                let coming = lookahead.coming(first);
                let mut steps = errors(simd, weights, block, batch.pairs, output);
                solve(simd, block, overlaps, &mut steps);
                add(simd, weights, block, &steps, &coming);
                if let Some(sum) = &mut sum {
                    weigh_by_lifetime(simd, block, &mut steps);
                    add(
                        simd,
                        &mut sum[panel * inputs..][..inputs],
                        block,
                        &steps,
                        &coming,
                    );
                }
            }
        }
    }
    unpack(cast_slice(&weights), width::<S>(), &mut share.weights);
    if let (Some(packed), Some(sum)) = (&sum, &mut share.sum) {
        unpack(cast_slice(packed), width::<S>(), sum);
    }
}

/// t − W i for each trial, on the panel that begins at `output`.
#[inline(always)]
fn errors<S: Simd, const B: usize>(
    simd: S,
    weights: &[Across<S>],
    block: &Block<B>,
    pairs: &Pairs,
    output: usize,
) -> [Across<S>; B] {
    let inputs = cut_to(block.inputs, weights.len());
    // A ragged panel's spare lanes read on into the next pair's targets. That is quicker than
    // padding, and harmless: lanes never mix, and what these learn is thrown away.
    let mut targets = [&[][..]; B];
    for k in 0..B {
        let start = block.pairs[k] * pairs.targets().nrows() + output;
        targets[k] = &pairs.targets().as_slice()[start..];
        for lane in [0, width::<S>() / 2, width::<S>() - 1] {
            prefetch::<SOON, _>(targets[k].as_ptr().wrapping_add(lane));
        }
    }
    let mut errors = [[simd.splat_f64s(0.0); VECTORS]; B];
    for index in 0..weights.len() {
        for v in 0..VECTORS {
            prefetch::<SOON, _>(weights[index].as_ptr().wrapping_add(WEIGHTS_AHEAD + v));
        }
        for k in 0..B {
            let input = simd.splat_f64s(inputs[k][index]);
            for v in 0..VECTORS {
                errors[k][v] = simd.mul_add_e_f64s(weights[index][v], input, errors[k][v]);
            }
        }
    }
    let mut wanted = [[simd.splat_f64s(0.0); VECTORS]; B];
    for k in 0..B {
        copy_start(cast_slice_mut(&mut wanted[k]), targets[k]);
    }
    for k in 0..B {
        for v in 0..VECTORS {
            errors[k][v] = simd.sub_f64s(wanted[k][v], errors[k][v]);
        }
    }
    errors
}

/// Turns the errors under the block's first weights into each trial's η δ, by Eq. 7.
#[inline(always)]
fn solve<S: Simd, const B: usize>(
    simd: S,
    block: &Block<B>,
    overlaps: &Overlaps<B>,
    errors: &mut [Across<S>; B],
) {
    for k in 0..B {
        for v in 0..VECTORS {
            errors[k][v] = simd.mul_f64s(simd.splat_f64s(block.rates[k]), errors[k][v]);
        }
        for j in 0..B {
            if j > k {
                let overlap = simd.splat_f64s(overlaps[j][k]);
                for v in 0..VECTORS {
                    errors[j][v] = simd.negate_mul_add_e_f64s(overlap, errors[k][v], errors[j][v]);
                }
            }
        }
    }
}

/// W += Σ step iᵀ.
#[inline(always)]
fn add<S: Simd, const B: usize>(
    simd: S,
    weights: &mut [Across<S>],
    block: &Block<B>,
    steps: &[Across<S>; B],
    coming: &Coming<B>,
) {
    let inputs = cut_to(block.inputs, weights.len());
    for index in 0..weights.len() {
        coming.fetch(index % B, index - index % B);
        let mut across = weights[index];
        for k in 0..B {
            let input = simd.splat_f64s(inputs[k][index]);
            for v in 0..VECTORS {
                across[v] = simd.mul_add_e_f64s(steps[k][v], input, across[v]);
            }
        }
        weights[index] = across;
    }
}

#[inline(always)]
fn weigh_by_lifetime<S: Simd, const B: usize>(
    simd: S,
    block: &Block<B>,
    steps: &mut [Across<S>; B],
) {
    for k in 0..B {
        for v in 0..VECTORS {
            steps[k][v] = simd.mul_f64s(simd.splat_f64s(block.lifetime(k)), steps[k][v]);
        }
    }
}

/// Shows the compiler the inputs' length, so that it checks no bounds in the inner loops.
#[inline(always)]
fn cut_to<const B: usize>(mut inputs: [&[f64]; B], len: usize) -> [&[f64]; B] {
    for k in 0..B {
        inputs[k] = &inputs[k][..len];
    }
    inputs
}

/// Copies as much as both have room for. Filling `to` is the common case, of a known size.
#[inline(always)]
fn copy_start(to: &mut [f64], from: &[f64]) {
    match from.get(..to.len()) {
        Some(from) => to.copy_from_slice(from),
        None => to[..from.len()].copy_from_slice(from),
    }
}

/// One panel after another, each input by input. The last is padded with zeros.
#[inline(always)]
fn pack<S: Simd>(simd: S, rows: &Rows) -> Vec<Across<S>> {
    let (outputs, inputs) = rows.shape();
    let mut packed = vec![[simd.splat_f64s(0.0); VECTORS]; outputs.div_ceil(width::<S>()) * inputs];
    for (input, column) in rows.column_iter().enumerate() {
        for (panel, across) in column.as_slice().chunks(width::<S>()).enumerate() {
            copy_start(cast_slice_mut(&mut packed[panel * inputs + input]), across);
        }
    }
    packed
}

#[inline(always)]
fn unpack(packed: &[f64], width: usize, rows: &mut Rows) {
    let inputs = rows.ncols();
    for (input, mut column) in rows.column_iter_mut().enumerate() {
        for (panel, across) in column.as_mut_slice().chunks_mut(width).enumerate() {
            copy_start(across, &packed[(panel * inputs + input) * width..]);
        }
    }
}
