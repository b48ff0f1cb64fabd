//! A batch cut into stretches: runs of trials that lie together in memory, and fit in cache.

use aligned_vec::{AVec, avec};
use pulp::Simd;

use super::Batch;
use super::memory::{LATER, prefetch};

/// As many input values as stay in a second-level cache, beside some weights.
const VALUES: usize = 64 * 1024;
/// Every size of block divides this.
const LARGEST_BLOCK: usize = 8;
/// How many trials ahead scattered pairs are fetched.
const LEAD: usize = 16;

/// A whole number of blocks of trials.
#[derive(Clone, Copy)]
pub(super) struct Stretch<'a, S: Simd> {
    /// One input after another, each of whole vectors.
    pub(super) inputs: &'a [S::f64s],
    /// One target after another.
    pub(super) targets: &'a [f64],
    /// The number of the batch's trials that are left, these among them.
    pub(super) remaining: usize,
}

pub(super) struct Stretches<'a, S: Simd> {
    simd: S,
    /// The trials that are left.
    batch: Batch<'a>,
    inputs: AVec<S::f64s>,
    targets: Vec<f64>,
}

impl<'a, S: Simd> Stretches<'a, S> {
    pub(super) fn new(simd: S, batch: Batch<'a>) -> Self {
        Self {
            simd,
            batch,
            inputs: avec![],
            targets: Vec::new(),
        }
    }

    /// Borrows the pairs where they lie, if they are in order and need no padding.
    #[inline(always)]
    pub(super) fn next(&mut self) -> Option<Stretch<'_, S>> {
        let Batch { pairs, order, .. } = self.batch;
        let (outputs, inputs) = pairs.weight_shape();
        let most = VALUES.div_ceil(inputs).next_multiple_of(LARGEST_BLOCK);
        let (first, remaining) = (*order.first()?, order.len());

        let whole = &order[..most.min(remaining - remaining % LARGEST_BLOCK)];
        if inputs.is_multiple_of(S::F64_LANES) && counts_up(whole) {
            self.batch.order = &order[whole.len()..];
            let values = &pairs.inputs().as_slice()[first * inputs..][..whole.len() * inputs];
            let targets = &pairs.targets().as_slice()[first * outputs..][..whole.len() * outputs];
            return Some(Stretch {
                inputs: S::as_simd_f64s(values).0,
                targets,
                remaining,
            });
        }
        self.gather(most.min(remaining));
        Some(Stretch {
            inputs: &self.inputs,
            targets: &self.targets,
            remaining,
        })
    }

    /// Copies the next pairs, and pads them with zeros. An input of zeros teaches nothing.
    #[inline(always)]
    fn gather(&mut self, count: usize) {
        let Batch { pairs, order, .. } = self.batch;
        let (outputs, inputs) = pairs.weight_shape();
        let vectors = inputs.div_ceil(S::F64_LANES);
        let (padded, zero) = (
            count.next_multiple_of(LARGEST_BLOCK),
            self.simd.splat_f64s(0.0),
        );
        self.inputs.resize(padded * vectors, zero);
        self.targets.resize(padded * outputs, 0.0);

        let places = self
            .inputs
            .chunks_exact_mut(vectors)
            .zip(self.targets.chunks_exact_mut(outputs));
        for (trial, (input, target)) in places.take(count).enumerate() {
            if let Some(&pair) = order.get(trial + LEAD) {
                prefetch::<LATER, _>(pairs.inputs().as_ptr().wrapping_add(pair * inputs));
                prefetch::<LATER, _>(
                    pairs
                        .inputs()
                        .as_ptr()
                        .wrapping_add((pair + 1) * inputs - 1),
                );
                prefetch::<LATER, _>(pairs.targets().as_ptr().wrapping_add(pair * outputs));
            }
            let (whole, tail) = S::as_simd_f64s(pairs.input(order[trial]));
            copy(&mut input[..whole.len()], whole);
            if !tail.is_empty() {
                input[whole.len()] = self.simd.partial_load_f64s(tail);
            }
            copy(target, pairs.target(order[trial]));
        }
        self.inputs[count * vectors..].fill(zero);
        self.batch.order = &order[count..];
    }
}

/// Spares the shortest copies a call of `memcpy`, which would cost more than their trial.
#[inline(always)]
fn copy<T: Copy>(to: &mut [T], from: &[T]) {
    match (to, from) {
        ([], []) => {}
        ([to], [from]) => *to = *from,
        (to, from) => to.copy_from_slice(from),
    }
}

/// Whether there are indices, and each is one more than the last.
#[inline(always)]
fn counts_up(indices: &[usize]) -> bool {
    // Never stopping early lets this be done in vectors.
    let mut strays = 0;
    for (count, &index) in indices.iter().enumerate() {
        strays |= index ^ (indices[0] + count);
    }
    strays == 0 && !indices.is_empty()
}

/// Cuts a block's inputs apart.
#[inline(always)]
pub(super) fn split<T, const B: usize>(mut block: &[T], len: usize) -> [&[T]; B] {
    let mut inputs = [block; B];
    for k in 0..B {
        (inputs[k], block) = block.split_at(len);
    }
    inputs
}

/// Every input's entry number `index`.
#[inline(always)]
pub(super) fn across<T: Copy, const B: usize>(inputs: &[&[T]; B], index: usize) -> [T; B] {
    let mut entries = [inputs[0][index]; B];
    for k in 1..B {
        entries[k] = inputs[k][index];
    }
    entries
}
