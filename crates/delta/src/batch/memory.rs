//! Having the pairs in cache by the time that they are needed. Nothing here changes a result.
//!
//! With few outputs the arithmetic is quicker than memory, so this sets the speed. Sizes are
//! counted in `f64` values. The pointers are only hints to the processor, and are never read.

use std::ops::Range;

use super::Batch;

const LINE: usize = 8;
const PAGE: usize = 512;
/// As many inputs as stay in a second-level cache, beside some weights.
const STRETCH: usize = 128 * PAGE;
/// How far ahead of the work the inputs are fetched.
const NEAR: usize = 6 * PAGE;
/// How far ahead each page is touched, so that its address is translated in good time.
const FAR: usize = 32 * PAGE;
/// Every size of block divides this.
const LARGEST_BLOCK: usize = 8;

/// Cuts a batch into stretches whose inputs stay in cache while one output after another learns
/// from them. Only the last can end within a block.
pub(super) fn stretches(batch: Batch) -> impl Iterator<Item = Range<usize>> + use<> {
    let (trials, inputs) = (batch.order.len(), batch.pairs.inputs().nrows());
    let stretch = STRETCH.div_ceil(inputs).next_multiple_of(LARGEST_BLOCK);
    (0..trials)
        .step_by(stretch)
        .map(move |first| first..trials.min(first + stretch))
}

/// Tells what to fetch while each block of a batch is worked on.
pub(super) struct Lookahead<'a> {
    batch: Batch<'a>,
    /// Whether the pairs seem to come in the order in which they are stored.
    in_order: bool,
    /// If they do not, how many trials ahead to fetch.
    lead: usize,
}

impl<'a> Lookahead<'a> {
    pub(super) fn new(batch: Batch<'a>) -> Self {
        let in_order = batch
            .order
            .windows(2)
            .take(4)
            .all(|two| two[1] == two[0] + 1);
        let lead = (NEAR / batch.pairs.inputs().nrows()).clamp(LARGEST_BLOCK, 32);
        Self {
            batch,
            in_order,
            lead,
        }
    }

    /// For the block that begins with trial `first`.
    #[inline(always)]
    pub(super) fn coming<const B: usize>(&self, first: usize) -> Coming<B> {
        if self.in_order {
            self.next_in_memory(first)
        } else {
            self.next_in_order(first)
        }
    }

    /// Memory is quickest when it is asked for one line after another.
    #[inline(always)]
    fn next_in_memory<const B: usize>(&self, first: usize) -> Coming<B> {
        let inputs = self.batch.pairs.inputs();
        let (offset, size) = (self.batch.order[first] * inputs.nrows(), B * inputs.nrows());
        let mut page = offset.next_multiple_of(PAGE);
        while page < offset + size {
            prefetch::<LATER, _>(inputs.as_ptr().wrapping_add(page + FAR));
            page += PAGE;
        }
        let mut starts = [inputs.as_ptr().wrapping_add(offset + NEAR.max(size)); B];
        for k in 0..B {
            starts[k] = starts[k].wrapping_add(k * LINE);
        }
        Coming { starts, stride: B }
    }

    #[inline(always)]
    fn next_in_order<const B: usize>(&self, first: usize) -> Coming<B> {
        let Batch { pairs, order, .. } = self.batch;
        let (outputs, inputs) = pairs.weight_shape();
        let mut starts = [pairs.inputs().as_ptr(); B];
        if let Some(coming) = order.get(first + self.lead..first + self.lead + B) {
            for k in 0..B {
                starts[k] = starts[k].wrapping_add(coming[k] * inputs);
                prefetch::<LATER, _>(starts[k]);
                prefetch::<LATER, _>(starts[k].wrapping_add(inputs - 1));
                prefetch::<LATER, _>(pairs.targets().as_ptr().wrapping_add(coming[k] * outputs));
            }
        }
        Coming { starts, stride: 1 }
    }
}

/// A block's worth of inputs, to be fetched a little at a time.
pub(super) struct Coming<const B: usize> {
    starts: [*const f64; B],
    stride: usize,
}

impl<const B: usize> Coming<B> {
    /// Fetches the share that goes with work on this input of trial `k`.
    #[inline(always)]
    pub(super) fn fetch(&self, k: usize, input: usize) {
        prefetch::<LATER, _>(self.starts[k].wrapping_add(input * self.stride));
    }
}

/// Fetch into the first-level cache (x86's hint T0).
pub(super) const SOON: i32 = 3;
/// Fetch into the second-level cache (T1), which can wait for more lines at once.
const LATER: i32 = 2;

#[inline(always)]
pub(super) fn prefetch<const WHEN: i32, T>(address: *const T) {
    cfg_select! {
        target_arch = "x86_64" => {
            if let Some(sse) = pulp::core_arch::x86::Sse::try_new() {
                sse._mm_prefetch::<WHEN>(address.cast());
            }
        }
        _ => {
            let _ = address;
        }
    }
}
