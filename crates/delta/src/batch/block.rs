//! A block of trials, with the inner products that tie their errors together.

use pulp::Simd;

use super::Batch;

/// `B` trials in a row. A batch's last block is filled up with trials at a rate of zero.
pub(super) struct Block<'a, const B: usize> {
    pub(super) pairs: [usize; B],
    pub(super) inputs: [&'a [f64]; B],
    pub(super) rates: [f64; B],
    /// The number of the batch's trials that are left, this block's among them.
    remaining: usize,
}

/// `overlaps[j][k]` is iⱼ · iₖ, for k < j.
pub(super) type Overlaps<const B: usize> = [[f64; B]; B];

impl<'a, const B: usize> Block<'a, B> {
    /// The block that begins with the batch's trial number `first`.
    #[inline(always)]
    pub(super) fn new(batch: Batch<'a>, first: usize) -> Self {
        let order = &batch.order[first..];
        let (mut pairs, mut rates) = ([order[0]; B], [batch.rate.as_stone(); B]);
        if let Some(full) = order.first_chunk() {
            pairs = *full;
        } else {
            for k in 1..B {
                (pairs[k], rates[k]) = order.get(k).map_or((order[0], 0.0), |&p| (p, rates[k]));
            }
        }
        let mut inputs = [&[][..]; B];
        for k in 0..B {
            inputs[k] = batch.pairs.input(pairs[k]);
        }
        Self {
            pairs,
            inputs,
            rates,
            remaining: order.len(),
        }
    }

    /// How many of the batch's iterates hold the change that trial `k` makes.
    #[inline(always)]
    pub(super) fn lifetime(&self, k: usize) -> f64 {
        self.remaining as f64 - k as f64
    }
}

/// The pairs of a block still to come, to be fetched from memory while this one is worked on.
pub(super) struct Coming<const B: usize> {
    inputs: [*const f64; B],
    targets: [*const f64; B],
}

impl<const B: usize> Coming<B> {
    /// Past the batch's last whole block, any pair will do.
    #[inline(always)]
    pub(super) fn new(batch: Batch, first: usize) -> Self {
        let pairs = batch
            .order
            .get(first..)
            .and_then(<[_]>::first_chunk)
            .unwrap_or(&[0; B]);
        let (inputs, targets) = (batch.pairs.inputs(), batch.pairs.targets());
        let mut coming = Self {
            inputs: [inputs.as_ptr(); B],
            targets: [targets.as_ptr(); B],
        };
        for k in 0..B {
            coming.inputs[k] = inputs.as_ptr().wrapping_add(pairs[k] * inputs.nrows());
            coming.targets[k] = targets.as_ptr().wrapping_add(pairs[k] * targets.nrows());
        }
        coming
    }

    #[inline(always)]
    pub(super) fn fetch_input(&self, k: usize, input: usize) {
        prefetch(self.inputs[k].wrapping_add(input));
    }

    #[inline(always)]
    pub(super) fn fetch_target(&self, k: usize, output: usize) {
        prefetch(self.targets[k].wrapping_add(output));
    }
}

/// A block's inputs, cut into vectors.
pub(super) struct Lanes<'a, S: Simd, const B: usize> {
    whole: [&'a [S::f64s]; B],
    /// What is left over, if anything, padded with zeros.
    pub(super) tail: Option<[S::f64s; B]>,
}

impl<'a, S: Simd, const B: usize> Lanes<'a, S, B> {
    #[inline(always)]
    pub(super) fn new(simd: S, inputs: &[&'a [f64]; B]) -> Self {
        let len = inputs[0].len();
        let cut = len - len % S::F64_LANES;
        let mut whole = [&[][..]; B];
        for k in 0..B {
            whole[k] = &S::as_simd_f64s(&inputs[k][..len]).0[..len / S::F64_LANES];
        }
        if cut == len {
            return Self { whole, tail: None };
        }
        let mut tail = [simd.splat_f64s(0.0); B];
        for k in 0..B {
            tail[k] = simd.partial_load_f64s(&inputs[k][cut..len]);
        }
        Self {
            whole,
            tail: Some(tail),
        }
    }

    /// The number of whole vectors in an input.
    #[inline(always)]
    pub(super) fn len(&self) -> usize {
        self.whole[0].len()
    }

    /// Every input's vector number `index`.
    #[inline(always)]
    pub(super) fn at(&self, index: usize) -> [S::f64s; B] {
        let mut vectors = [self.whole[0][index]; B];
        for k in 1..B {
            vectors[k] = self.whole[k][index];
        }
        vectors
    }
}

#[inline(always)]
pub(super) fn overlaps<S: Simd, const B: usize>(simd: S, lanes: &Lanes<S, B>) -> Overlaps<B> {
    let mut sums = [[simd.splat_f64s(0.0); B]; B];
    for index in 0..lanes.len() {
        add_products(simd, &mut sums, lanes.at(index));
    }
    if let Some(tail) = lanes.tail {
        add_products(simd, &mut sums, tail);
    }
    let mut overlaps = [[0.0; B]; B];
    for j in 0..B {
        for k in 0..B {
            if k < j {
                overlaps[j][k] = simd.reduce_sum_f64s(sums[j][k]);
            }
        }
    }
    overlaps
}

#[inline(always)]
fn add_products<S: Simd, const B: usize>(
    simd: S,
    sums: &mut [[S::f64s; B]; B],
    inputs: [S::f64s; B],
) {
    for j in 0..B {
        for k in 0..B {
            if k < j {
                sums[j][k] = simd.mul_add_e_f64s(inputs[j], inputs[k], sums[j][k]);
            }
        }
    }
}

/// Asks for an address's cache line. This is only a hint, so the address need not be valid.
#[inline(always)]
pub(super) fn prefetch<T>(address: *const T) {
    cfg_select! {
        target_arch = "x86_64" => {
            if let Some(sse) = pulp::core_arch::x86::Sse::try_new() {
                sse._mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(address.cast());
            }
        }
        _ => {
            let _ = address;
        }
    }
}
