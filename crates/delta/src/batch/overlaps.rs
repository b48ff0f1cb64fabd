//! The inner products that tie a block's errors together.

use pulp::Simd;

/// `overlaps[j][k]` is iⱼ · iₖ, for k < j.
pub(super) type Overlaps<const B: usize> = [[f64; B]; B];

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
