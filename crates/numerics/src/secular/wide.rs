//! An f64 whose exponent does not run out.

use std::cmp::Ordering;
use std::ops::{Add, Div, Mul, Neg, Range, Sub};

const FRACTION_BITS: u32 = f64::MANTISSA_DIGITS - 1;
const BIAS: i32 = f64::MAX_EXP - 1;
const EXPONENT_MASK: u64 = 0x7ff << FRACTION_BITS;

/// 2^exponent, for exponents from −1022 to 1023.
const fn power_of_two(exponent: i32) -> f64 {
    f64::from_bits(((exponent + BIAS) as u64) << FRACTION_BITS)
}

/// mantissa · 2^exponent, with the precision and rounding of f64.
///
/// The secular equation squares its couplings and divides by tiny gaps, so it leaves f64's range long before
/// its roots do: a coupling of 1e-200 puts a root 1e-400 from its pole.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Wide {
    /// Zero, or from 1 up to 2 in size.
    mantissa: f64,
    exponent: i32,
}

impl Wide {
    /// Zero has the lowest exponent, so sums need no special case for it.
    pub(super) const ZERO: Self = Self {
        mantissa: 0.0,
        exponent: i32::MIN / 4,
    };
    pub(super) const ONE: Self = Self {
        mantissa: 1.0,
        exponent: 0,
    };

    /// value · 2^exponent, for a value that is zero or normal.
    #[inline]
    fn normalized(value: f64, exponent: i32) -> Self {
        if value == 0.0 {
            return Self::ZERO;
        }
        let bits = value.to_bits();
        Self {
            mantissa: f64::from_bits(bits & !EXPONENT_MASK | 1.0_f64.to_bits()),
            exponent: exponent + ((bits & EXPONENT_MASK) >> FRACTION_BITS) as i32 - BIAS,
        }
    }

    /// The nearest f64, which may be zero or infinite.
    #[inline]
    pub(super) fn to_f64(self) -> f64 {
        // The first factor is exact, so a subnormal result is rounded only once.
        let exponent = self.exponent.clamp(-2000, 2000);
        self.mantissa * power_of_two(exponent / 2) * power_of_two(exponent - exponent / 2) + 0.0
    }

    /// The same number as an integer times 2 to a power.
    pub(super) fn to_integer(self) -> (i64, i32) {
        let integer = self.mantissa * power_of_two(FRACTION_BITS as i32);
        (integer as i64, self.exponent - FRACTION_BITS as i32)
    }

    /// ⌊log₂|self|⌋.
    pub(super) fn exponent(self) -> i32 {
        self.exponent
    }

    /// self · 2^power.
    #[inline]
    pub(super) fn shifted(self, power: i32) -> Self {
        Self::normalized(self.mantissa, self.exponent + power)
    }

    #[inline]
    pub(super) fn abs(mut self) -> Self {
        self.mantissa = self.mantissa.abs();
        self
    }

    /// The square root of |self|.
    #[inline]
    pub(super) fn sqrt(self) -> Self {
        let mantissa = self.mantissa.abs() * power_of_two(self.exponent & 1);
        Self::normalized(mantissa.sqrt(), self.exponent >> 1)
    }

    #[inline]
    pub(super) fn is_zero(self) -> bool {
        self.mantissa == 0.0
    }

    #[inline]
    pub(super) fn is_positive(self) -> bool {
        self.mantissa > 0.0
    }

    /// The mantissa that goes with a larger exponent, unless it is too small to count.
    #[inline]
    fn aligned(self, exponent: i32) -> f64 {
        self.mantissa * power_of_two((self.exponent - exponent).max(-100))
    }
}

impl From<f64> for Wide {
    #[inline]
    fn from(value: f64) -> Self {
        if value.is_subnormal() {
            Self::normalized(value * power_of_two(64), -64)
        } else {
            Self::normalized(value, 0)
        }
    }
}

impl Add for Wide {
    type Output = Self;
    #[inline]
    fn add(self, other: Self) -> Self {
        let exponent = self.exponent.max(other.exponent);
        Self::normalized(self.aligned(exponent) + other.aligned(exponent), exponent)
    }
}

impl Neg for Wide {
    type Output = Self;
    #[inline]
    fn neg(mut self) -> Self {
        self.mantissa = -self.mantissa;
        self
    }
}

impl Sub for Wide {
    type Output = Self;
    #[inline]
    fn sub(self, other: Self) -> Self {
        self + -other
    }
}

impl Mul for Wide {
    type Output = Self;
    #[inline]
    fn mul(self, other: Self) -> Self {
        let mantissa = self.mantissa * other.mantissa;
        Self::normalized(mantissa, self.exponent + other.exponent)
    }
}

impl Div for Wide {
    type Output = Self;
    #[inline]
    fn div(self, other: Self) -> Self {
        debug_assert!(!other.is_zero(), "there is no infinity");
        let mantissa = self.mantissa / other.mantissa;
        Self::normalized(mantissa, self.exponent - other.exponent)
    }
}

impl PartialOrd for Wide {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        let exponent = self.exponent.max(other.exponent);
        self.aligned(exponent).partial_cmp(&other.aligned(exponent))
    }
}

/// Σ terms over a range, added in pairs so that rounding hardly accumulates.
pub(super) fn pairwise(range: Range<usize>, term: &dyn Fn(usize) -> Wide) -> Wide {
    let middle = range.start.midpoint(range.end);
    match range.len() {
        0 => Wide::ZERO,
        1 => term(middle),
        _ => pairwise(range.start..middle, term) + pairwise(middle..range.end, term),
    }
}
