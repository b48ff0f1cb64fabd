//! An oracle with no rounding: Sylvester's law of inertia, in integers.

use num_bigint::{BigInt, Sign};

use crate::cases::Arrowhead;

/// integer · 2^exponent.
#[derive(Clone)]
struct Dyadic(BigInt, i64);

impl Dyadic {
    fn new(value: f64) -> Self {
        let bits = value.abs().to_bits() as i64;
        let (biased, fraction) = (bits >> 52, bits & ((1 << 52) - 1));
        // A normal number has a leading 1, which is not stored.
        let integer = (fraction | i64::from(biased > 0) << 52) * value.signum() as i64;
        Self(integer.into(), biased.max(1) - 1075)
    }

    fn times(&self, other: &Self) -> Self {
        Self(&self.0 * &other.0, self.1 + other.1)
    }

    fn minus(&self, other: &Self) -> Self {
        let exponent = self.1.min(other.1);
        let aligned = |number: &Self| &number.0 << (number.1 - exponent);
        Self(aligned(self) - aligned(other), exponent)
    }
}

/// How many eigenvalues are below x, which must not be a pole: the negative pivots of R − xI.
fn count_below(case: &Arrowhead, x: f64) -> usize {
    let shifted = |entry: f64| Dyadic::new(entry).minus(&Dyadic::new(x));
    // The last pivot, σ² − x − Σ z²/(pole − x), as a fraction.
    let (mut top, mut bottom) = (shifted(case.variance), Dyadic::new(1.0));
    for (&pole, &z) in case.poles.iter().zip(&case.couplings) {
        let (pivot, z) = (shifted(pole), Dyadic::new(z));
        top = top.times(&pivot).minus(&z.times(&z).times(&bottom));
        bottom = bottom.times(&pivot);
    }
    let last_is_negative = top.0.sign() * bottom.0.sign() == Sign::Minus;
    case.poles.iter().filter(|pole| **pole < x).count() + usize::from(last_is_negative)
}

/// Whether the k-th eigenvalue is within a relative 1e-14 of `value`, or as near as f64 gets where
/// it is subnormal. The ends move off any pole, which costs them a few units in the last place.
pub(crate) fn is_eigenvalue(case: &Arrowhead, k: usize, value: f64) -> bool {
    let end = |mut x: f64, outward: fn(f64) -> f64| {
        x = outward(x);
        while case.poles.iter().any(|pole| *pole == x) {
            x = outward(x);
        }
        x
    };
    let margin = 0.5e-14 * value.abs();
    count_below(case, end(value - margin, f64::next_down)) <= k
        && count_below(case, end(value + margin, f64::next_up)) > k
}

#[test]
fn the_oracle_refuses_a_wrong_value() {
    let case = Arrowhead::new(&[2.0], &[1.0], 2.0);
    assert!(is_eigenvalue(&case, 0, 1.0) && is_eigenvalue(&case, 1, 3.0));
    assert!(!is_eigenvalue(&case, 0, 1.0 + 1e-14) && !is_eigenvalue(&case, 0, 1.0 - 1e-14));
    assert!(!is_eigenvalue(&case, 0, 3.0));
}
