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

/// A block's inputs, cut into vectors.
#[derive(Clone, Copy)]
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

    /// Shows the compiler the inputs' length, so that it checks no bounds in the inner loops.
    #[inline(always)]
    pub(super) fn cut_to(mut self, len: usize) -> Self {
        for k in 0..B {
            self.whole[k] = &self.whole[k][..len];
        }
        self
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

/// Overlaps in the making: a sum in each lane.
pub(super) struct Products<S: Simd, const B: usize>([[S::f64s; B]; B]);

impl<S: Simd, const B: usize> Products<S, B> {
    #[inline(always)]
    pub(super) fn new(simd: S) -> Self {
        Self([[simd.splat_f64s(0.0); B]; B])
    }

    #[inline(always)]
    pub(super) fn add(&mut self, simd: S, inputs: [S::f64s; B]) {
        for j in 0..B {
            for k in 0..B {
                if k < j {
                    self.0[j][k] = simd.mul_add_e_f64s(inputs[j], inputs[k], self.0[j][k]);
                }
            }
        }
    }

    #[inline(always)]
    pub(super) fn total(&self, simd: S) -> Overlaps<B> {
        let mut overlaps = [[0.0; B]; B];
        for j in 0..B {
            for k in 0..B {
                if k < j {
                    overlaps[j][k] = simd.reduce_sum_f64s(self.0[j][k]);
                }
            }
        }
        overlaps
    }
}

#[inline(always)]
pub(super) fn overlaps<S: Simd, const B: usize>(simd: S, lanes: &Lanes<S, B>) -> Overlaps<B> {
    let mut products = Products::new(simd);
    for index in 0..lanes.len() {
        products.add(simd, lanes.at(index));
    }
    if let Some(tail) = lanes.tail {
        products.add(simd, tail);
    }
    products.total(simd)
}
