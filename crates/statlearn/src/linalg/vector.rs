//! Loops over slices, written so that the compiler can use vector instructions.
//!
//! Sums are split over a fixed number of lanes and every product is fused, so the result is the
//! same on any processor.

const LANES: usize = 16;

/// Runs `work` with the best instructions that this processor has. Only what is inlined into it
/// gains, so it and the loops that it calls are marked `#[inline(always)]`.
#[inline(always)]
pub(crate) fn fast<T>(work: impl FnOnce() -> T) -> T {
    pulp::Arch::new().dispatch(work)
}

#[inline(always)]
pub(crate) fn dot(a: &[f64], b: &[f64]) -> f64 {
    let ((a, a_rest), (b, b_rest)) = (a.as_chunks::<LANES>(), b.as_chunks::<LANES>());
    let mut sums = [0.0; LANES];
    for (a, b) in a.iter().zip(b) {
        for lane in 0..LANES {
            sums[lane] = a[lane].mul_add(b[lane], sums[lane]);
        }
    }
    let mut rest = 0.0;
    for (a, b) in a_rest.iter().zip(b_rest) {
        rest = a.mul_add(*b, rest);
    }
    let mut quarter = [0.0; 4];
    for lane in 0..4 {
        quarter[lane] = (sums[lane] + sums[lane + 4]) + (sums[lane + 8] + sums[lane + 12]);
    }
    (quarter[0] + quarter[2]) + (quarter[1] + quarter[3]) + rest
}

/// The Euclidean length, even where the squares would overflow or vanish.
#[inline(always)]
pub(crate) fn norm(x: &[f64]) -> f64 {
    let squares = dot(x, x);
    if (1e-280..1e280).contains(&squares) {
        squares.sqrt()
    } else {
        x.iter().fold(0.0, |norm, x| x.hypot(norm))
    }
}

/// y ← y + a x.
#[inline(always)]
pub(crate) fn add_scaled(a: f64, x: &[f64], y: &mut [f64]) {
    for (y, x) in y.iter_mut().zip(x) {
        *y = a.mul_add(*x, *y);
    }
}

/// (x, y) ← (c x − s y, s x + c y).
#[inline(always)]
pub(crate) fn rotate(cos: f64, sin: f64, x: &mut [f64], y: &mut [f64]) {
    for (x, y) in x.iter_mut().zip(y) {
        (*x, *y) = (cos.mul_add(*x, -sin * *y), cos.mul_add(*y, sin * *x));
    }
}

/// The index of the first largest value.
pub(crate) fn largest(values: impl Iterator<Item = f64>) -> usize {
    let keep = |best: (usize, f64), next: (usize, f64)| if next.1 > best.1 { next } else { best };
    values.enumerate().fold((0, f64::NEG_INFINITY), keep).0
}
