//! The block form for few outputs: a vector holds neighbouring inputs.
//!
//! Each output learns on its own. One pass over its weights makes the last block's changes, finds
//! this block's responses and takes its inner products, so that inputs flow in without a pause.

use aligned_vec::{AVec, avec};
use pulp::Simd;
use pulp::bytemuck::{cast_slice, cast_slice_mut};

use super::memory::{fetch_ahead, touch_pages_ahead};
use super::overlaps::{Overlaps, Products};
use super::stretch::{Stretch, Stretches, across, split};
use super::{Rows, Share};

/// Trials in a block. Each one more costs an inner product with every other.
const B: usize = 4;

#[inline(always)]
pub(super) fn learn<S: Simd>(simd: S, mut share: Share) {
    let (outputs, inputs) = share.batch.pairs.weight_shape();
    let (vectors, eta) = (inputs.div_ceil(S::F64_LANES), share.batch.rate.as_stone());
    let mut weights = pack(simd, &share.weights);
    let mut sum = share.sum.as_ref().map(|sum| pack(simd, sum));
    let mut stretches = Stretches::new(simd, share.batch);

    while let Some(stretch) = stretches.next() {
        for (row, weights) in weights.chunks_exact_mut(vectors).enumerate() {
            let sum = sum.as_mut().map(|sum| &mut sum[row * vectors..][..vectors]);
            let output = Output {
                simd,
                eta,
                index: share.first + row,
                outputs,
            };
            if let [weight] = weights {
                // At a known length the inner loop vanishes, and the weights stay in a register.
                let mut weights = [*weight];
                output.learn(stretch, &mut weights, sum);
                *weight = weights[0];
            } else {
                output.learn(stretch, weights, sum);
            }
        }
    }
    unpack(cast_slice(&weights), &mut share.weights);
    if let (Some(packed), Some(sum)) = (&sum, &mut share.sum) {
        unpack(cast_slice(packed), sum);
    }
}

/// One of the `outputs`.
#[derive(Clone, Copy)]
struct Output<S> {
    simd: S,
    eta: f64,
    index: usize,
    outputs: usize,
}

impl<S: Simd> Output<S> {
    #[inline(always)]
    fn learn(self, stretch: Stretch<S>, weights: &mut [S::f64s], mut sum: Option<&mut [S::f64s]>) {
        let size = B * weights.len();
        let (mut last, mut steps) = (&stretch.inputs[..size], [0.0; B]);
        let mut remaining = stretch.remaining as f64;
        let targets = stretch.targets.chunks_exact(B * self.outputs);

        for (block, targets) in stretch.inputs.chunks_exact(size).zip(targets) {
            touch_pages_ahead(block);
            let (responses, overlaps) = self.change_and_respond(weights, last, steps, block);
            (last, steps) = (block, self.solve(targets, responses, &overlaps));
            if let Some(sum) = &mut sum {
                // A trial's change is in every iterate that remains.
                let mut lasting = steps;
                for k in 0..B {
                    lasting[k] *= remaining - k as f64;
                }
                remaining -= B as f64;
                self.change(sum, block, lasting);
            }
        }
        self.change(weights, last, steps);
    }

    /// w += Σ step · i.
    #[inline(always)]
    fn change(self, weights: &mut [S::f64s], block: &[S::f64s], steps: [f64; B]) {
        let inputs = split(block, weights.len());
        for index in 0..weights.len() {
            self.change_vector(&mut weights[index], across(&inputs, index), steps);
        }
    }

    #[inline(always)]
    fn change_vector(self, weight: &mut S::f64s, inputs: [S::f64s; B], steps: [f64; B]) {
        for k in 0..B {
            *weight = self
                .simd
                .mul_add_e_f64s(self.simd.splat_f64s(steps[k]), inputs[k], *weight);
        }
    }

    /// Makes the `last` block's change, and gives this one's responses w · i and overlaps.
    #[inline(always)]
    fn change_and_respond(
        self,
        weights: &mut [S::f64s],
        last: &[S::f64s],
        steps: [f64; B],
        block: &[S::f64s],
    ) -> ([f64; B], Overlaps<B>) {
        let simd = self.simd;
        let (last, inputs) = (
            split(last, weights.len()),
            split::<_, B>(block, weights.len()),
        );
        let (mut sums, mut products) = ([simd.splat_f64s(0.0); B], Products::new(simd));
        for index in 0..weights.len() {
            self.change_vector(&mut weights[index], across(&last, index), steps);
            let inputs = across(&inputs, index);
            for k in 0..B {
                fetch_ahead(block, B * index + k);
                sums[k] = simd.mul_add_e_f64s(weights[index], inputs[k], sums[k]);
            }
            products.add(simd, inputs);
        }
        let mut responses = [0.0; B];
        for k in 0..B {
            responses[k] = simd.reduce_sum_f64s(sums[k]);
        }
        (responses, products.total(simd))
    }

    /// Each trial's η δ, by Eq. 7.
    #[inline(always)]
    fn solve(self, targets: &[f64], responses: [f64; B], overlaps: &Overlaps<B>) -> [f64; B] {
        let mut steps = [0.0; B];
        for j in 0..B {
            steps[j] = self.eta * (targets[j * self.outputs + self.index] - responses[j]);
            for k in 0..j {
                let gain = -self.eta * overlaps[j][k];
                // Without vector instructions there may be no fused one either.
                steps[j] = match S::F64_LANES {
                    1 => gain * steps[k] + steps[j],
                    _ => gain.mul_add(steps[k], steps[j]),
                };
            }
        }
        steps
    }
}

/// One output after another, each padded with zeros to whole vectors.
#[inline(always)]
fn pack<S: Simd>(simd: S, rows: &Rows) -> AVec<S::f64s> {
    let vectors = rows.ncols().div_ceil(S::F64_LANES);
    let mut packed = avec![simd.splat_f64s(0.0); rows.nrows() * vectors];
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
