//! The block form for many outputs: a vector holds neighbouring outputs.
//!
//! The outputs are cut into panels. A block's errors on one panel stay in registers while the
//! panel's weights stream past twice: once to respond, and once to learn.

use aligned_vec::{AVec, avec};
use pulp::Simd;
use pulp::bytemuck::{cast_slice, cast_slice_mut};

use super::memory::{SOON, fetch_ahead, prefetch, touch_pages_ahead};
use super::overlaps::{Overlaps, Products};
use super::stretch::{Stretches, across, split};
use super::{Rows, Share};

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
    let (outputs, inputs) = share.batch.pairs.weight_shape();
    let (vectors, eta) = (inputs.div_ceil(S::F64_LANES), share.batch.rate.as_stone());
    let mut weights = pack(simd, &share.weights);
    let mut sum = share.sum.as_ref().map(|sum| pack(simd, sum));
    let mut stretches = Stretches::new(simd, share.batch);
    let mut all_overlaps = Vec::new();

    while let Some(stretch) = stretches.next() {
        all_overlaps.clear();
        for (panel, weights) in weights.chunks_exact_mut(inputs).enumerate() {
            let targets = &stretch.targets[share.first + panel * width::<S>()..];
            for (index, block) in stretch.inputs.chunks_exact(B * vectors).enumerate() {
                // The first panel meets each block, and finds its overlaps for all.
                if panel == 0 {
                    touch_pages_ahead(block);
                    all_overlaps.push(overlaps::<S, B>(simd, block));
                }
                let (block, first) = (cast_slice(block), index * B);
                let mut steps = errors(simd, weights, block, &targets[first * outputs..], outputs);
                solve(simd, eta, &all_overlaps[index], &mut steps);
                change(simd, weights, block, &steps);
                if let Some(sum) = &mut sum {
                    make_lasting(simd, &mut steps, stretch.remaining as f64 - first as f64);
                    change(simd, &mut sum[panel * inputs..][..inputs], block, &steps);
                }
            }
        }
    }
    unpack(cast_slice(&weights), width::<S>(), &mut share.weights);
    if let (Some(packed), Some(sum)) = (&sum, &mut share.sum) {
        unpack(cast_slice(packed), width::<S>(), sum);
    }
}

#[inline(always)]
fn overlaps<S: Simd, const B: usize>(simd: S, block: &[S::f64s]) -> Overlaps<B> {
    let inputs = split(block, block.len() / B);
    let mut products = Products::new(simd);
    for index in 0..block.len() / B {
        products.add(simd, across(&inputs, index));
    }
    products.total(simd)
}

/// t − W i for each trial. The panel's part of each target is `outputs` after the last one's.
#[inline(always)]
fn errors<S: Simd, const B: usize>(
    simd: S,
    weights: &[Across<S>],
    block: &[f64],
    targets: &[f64],
    outputs: usize,
) -> [Across<S>; B] {
    for k in 0..B {
        for lane in [0, width::<S>() / 2, width::<S>() - 1] {
            prefetch::<SOON, _>(targets.as_ptr().wrapping_add((B + k) * outputs + lane));
        }
    }
    // A ragged panel's spare lanes read on into the next target. That is quicker than padding,
    // and harmless: lanes never mix, and what these learn is thrown away.
    let mut wanted = [[simd.splat_f64s(0.0); VECTORS]; B];
    for k in 0..B {
        copy_start(cast_slice_mut(&mut wanted[k]), &targets[k * outputs..]);
    }
    let mut errors = [[simd.splat_f64s(0.0); VECTORS]; B];
    let inputs = unpadded::<B>(block, weights.len());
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
    eta: f64,
    overlaps: &Overlaps<B>,
    errors: &mut [Across<S>; B],
) {
    for k in 0..B {
        for v in 0..VECTORS {
            errors[k][v] = simd.mul_f64s(simd.splat_f64s(eta), errors[k][v]);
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
fn change<S: Simd, const B: usize>(
    simd: S,
    weights: &mut [Across<S>],
    block: &[f64],
    steps: &[Across<S>; B],
) {
    let inputs = unpadded::<B>(block, weights.len());
    for index in 0..weights.len() {
        fetch_ahead(block, B * index);
        let mut changed = weights[index];
        for k in 0..B {
            let input = simd.splat_f64s(inputs[k][index]);
            for v in 0..VECTORS {
                changed[v] = simd.mul_add_e_f64s(steps[k][v], input, changed[v]);
            }
        }
        weights[index] = changed;
    }
}

/// Counts each trial's change once for every iterate that remains.
#[inline(always)]
fn make_lasting<S: Simd, const B: usize>(simd: S, steps: &mut [Across<S>; B], remaining: f64) {
    for k in 0..B {
        for v in 0..VECTORS {
            steps[k][v] = simd.mul_f64s(simd.splat_f64s(remaining - k as f64), steps[k][v]);
        }
    }
}

/// A block's inputs. Showing the compiler their length spares the inner loops all checks.
#[inline(always)]
fn unpadded<const B: usize>(block: &[f64], len: usize) -> [&[f64]; B] {
    let mut inputs = split(block, block.len() / B);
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
fn pack<S: Simd>(simd: S, rows: &Rows) -> AVec<Across<S>> {
    let (outputs, inputs) = rows.shape();
    let mut packed =
        avec![[simd.splat_f64s(0.0); VECTORS]; outputs.div_ceil(width::<S>()) * inputs];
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
