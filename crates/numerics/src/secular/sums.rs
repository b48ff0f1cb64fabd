//! The sums over all poles, where the time goes, in vector code chosen at run time.

use std::ops::Range;

use pulp::{Arch, Simd, WithSimd};

use super::point::Point;
use super::wide::Wide;

// The powers of 2 that scaled numbers must stay within, so that no w/gap³ leaves f64's range.
const POLES: Range<i32> = -200..1;
const WEIGHTS: Range<i32> = -600..1;
const OFFSETS: Range<i32> = -330..100;

/// Longer ranges are summed in halves, so that the rounding error hardly grows with n.
const BLOCK: usize = 512;

/// The sums that f and its derivatives are made of, with gapᵢ = λ − λᵢ.
pub(super) struct Sums {
    /// Σ wᵢ/gapᵢ over the near poles.
    pub(super) near: Wide,
    /// Σ (wᵢ/λᵢ)/gapᵢ over the far poles.
    pub(super) far: Wide,
    /// Σ wᵢ/gapᵢ² over all.
    pub(super) squares: Wide,
    /// Σ wᵢ/gapᵢ³ over all.
    pub(super) cubes: Wide,
}

/// Poles and weights scaled by powers of 2, so that plain f64 can sum them.
pub(super) struct Narrow {
    arch: Arch,
    pub(super) poles: Vec<f64>,
    weights: Vec<f64>,
    /// wᵢ/λᵢ. A pole at zero is never far, so its entry is not read.
    tilts: Vec<f64>,
    pole_scale: i32,
    weight_scale: i32,
}

impl Narrow {
    /// The scaled equation, unless its numbers are spread too widely.
    pub(super) fn new(poles: &[f64], weights: &[Wide]) -> Option<Self> {
        let nonzero = poles.iter().filter(|pole| **pole != 0.0);
        let pole_scale = nonzero.map(|&pole| Wide::from(pole).exponent()).max()?;
        let weight_scale = weights.iter().map(|weight| weight.exponent()).max()?;
        let scaled_pole = |&pole: &f64| scaled(pole.into(), pole_scale, POLES);
        let poles: Vec<f64> = poles.iter().map(scaled_pole).collect::<Option<_>>()?;
        let scaled_weight = |&weight: &Wide| scaled(weight, weight_scale, WEIGHTS);
        let weights: Vec<f64> = weights.iter().map(scaled_weight).collect::<Option<_>>()?;
        let tilts = (0..poles.len()).map(|i| weights[i] / poles[i]).collect();
        Some(Self {
            arch: Arch::new(),
            poles,
            weights,
            tilts,
            pole_scale,
            weight_scale,
        })
    }

    /// The scaled origin and offset, unless the offset is out of range.
    pub(super) fn point(&self, point: Point) -> Option<(f64, f64)> {
        let origin = Wide::from(point.origin).shifted(-self.pole_scale).to_f64();
        Some((origin, scaled(point.offset, self.pole_scale, OFFSETS)?))
    }

    /// The sums, unless the offset is out of range.
    pub(super) fn sums(&self, point: Point, near: Range<usize>) -> Option<Sums> {
        let point = self.point(point)?;
        let [below, within, above] = [
            self.pass(point, &self.tilts, 0..near.start),
            self.pass(point, &self.weights, near.clone()),
            self.pass(point, &self.tilts, near.end..self.poles.len()),
        ];
        let unscaled = |sum: f64, power: i32| {
            Wide::from(sum).shifted(self.weight_scale - power * self.pole_scale)
        };
        Some(Sums {
            near: unscaled(within[0], 1),
            far: unscaled(below[0] + above[0], 2),
            squares: unscaled(below[1] + within[1] + above[1], 2),
            cubes: unscaled(below[2] + within[2] + above[2], 3),
        })
    }

    /// Σ numerator/gap, Σ w/gap² and Σ w/gap³ over a range of poles.
    fn pass(&self, point: (f64, f64), numerators: &[f64], range: Range<usize>) -> [f64; 3] {
        if range.is_empty() {
            return [0.0; 3];
        }
        if range.len() > BLOCK {
            let middle = range.start + (range.len() / 2).next_multiple_of(16);
            let first = self.pass(point, numerators, range.start..middle);
            let second = self.pass(point, numerators, middle..range.end);
            return std::array::from_fn(|i| first[i] + second[i]);
        }
        self.arch.dispatch(Pass {
            point,
            poles: &self.poles[range.clone()],
            numerators: &numerators[range.clone()],
            weights: &self.weights[range],
        })
    }
}

/// value / 2^scale, if it is zero or its exponent is in the range.
fn scaled(value: Wide, scale: i32, range: Range<i32>) -> Option<f64> {
    let value = value.shifted(-scale);
    (value.is_zero() || range.contains(&value.exponent())).then(|| value.to_f64())
}

struct Pass<'a> {
    point: (f64, f64),
    poles: &'a [f64],
    numerators: &'a [f64],
    weights: &'a [f64],
}

impl WithSimd for Pass<'_> {
    type Output = [f64; 3];

    #[inline(always)]
    fn with_simd<S: Simd>(self, simd: S) -> [f64; 3] {
        let (origin, offset) = (simd.splat_f64s(self.point.0), simd.splat_f64s(self.point.1));
        let twos = |values| S::as_simd_f64s(values).0.as_chunks::<2>().0;
        let (poles, numerators, weights) =
            (twos(self.poles), twos(self.numerators), twos(self.weights));

        let mut lanes = [[simd.splat_f64s(0.0); 3]; 2];
        for ((poles, numerators), weights) in poles.iter().zip(numerators).zip(weights) {
            let first = simd.add_f64s(simd.sub_f64s(origin, poles[0]), offset);
            let second = simd.add_f64s(simd.sub_f64s(origin, poles[1]), offset);
            // Division is the slowest step, so one serves two gaps.
            let both = simd.div_f64s(simd.splat_f64s(1.0), simd.mul_f64s(first, second));
            let inverses = [simd.mul_f64s(both, second), simd.mul_f64s(both, first)];
            for (i, [terms, squares, cubes]) in lanes.iter_mut().enumerate() {
                let term = simd.mul_f64s(weights[i], inverses[i]);
                let square = simd.mul_f64s(term, inverses[i]);
                *terms = simd.mul_add_e_f64s(numerators[i], inverses[i], *terms);
                *squares = simd.add_f64s(square, *squares);
                *cubes = simd.mul_add_e_f64s(square, inverses[i], *cubes);
            }
        }

        let mut sums = [0.0; 3];
        for i in 2 * S::F64_LANES * poles.len()..self.poles.len() {
            let inverse = 1.0 / ((self.point.0 - self.poles[i]) + self.point.1);
            let square = self.weights[i] * inverse * inverse;
            sums[0] += self.numerators[i] * inverse;
            sums[1] += square;
            sums[2] += square * inverse;
        }
        for (i, sum) in sums.iter_mut().enumerate() {
            *sum += simd.reduce_sum_f64s(simd.add_f64s(lanes[0][i], lanes[1][i]));
        }
        sums
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn vector_and_scalar_code_give_the_plain_sums_at_ragged_sizes() {
        for n in (1..70).chain([BLOCK + 1, 3 * BLOCK + 7]) {
            let poles: Vec<f64> = (1..=n).map(|i| i as f64).collect();
            let weights: Vec<Wide> = poles.iter().map(|pole| (2.0 + pole.sin()).into()).collect();
            let sum = |range: Range<usize>, term: fn(f64) -> f64| -> f64 {
                range.map(|i| weights[i].to_f64() * term(poles[i])).sum()
            };
            let near = n / 4..n / 2;
            let tilted = |pole| 1.0 / pole / (0.25 - pole);
            let expected = [
                sum(near.clone(), |pole| 1.0 / (0.25 - pole)),
                sum(0..near.start, tilted) + sum(near.end..n, tilted),
                sum(0..n, |pole| (0.25 - pole).powi(-2)),
                sum(0..n, |pole| (0.25 - pole).powi(-3)),
            ];
            let mut narrow = Narrow::new(&poles, &weights).unwrap();
            let (origin, offset) = (0.0, 0.25.into());
            for arch in [Arch::Scalar, Arch::new()] {
                narrow.arch = arch;
                let sums = narrow.sums(Point { origin, offset }, near.clone()).unwrap();
                let found = [sums.near, sums.far, sums.squares, sums.cubes];
                for (found, expected) in found.into_iter().zip(expected) {
                    assert!((found.to_f64() - expected).abs() <= 1e-14 * expected.abs());
                }
            }
        }
    }
}
