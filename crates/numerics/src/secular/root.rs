//! Finding one root, in a bounded number of steps.

use super::equation::{Equation, Taylor};
use super::point::Point;
use super::wide::Wide;

/// The model's error is cubic, so after a step this small (a power of 2, relative to the distance
/// from the origin) it is below ε.
const SETTLED: i32 = -19;

/// How many steps may follow the model. It usually settles in three.
const MODEL_STEPS: u32 = 24;

/// Enough steps after those to find the distance's exponent and then every bit by bisection.
const STEPS: u32 = MODEL_STEPS + 2 * 15 + f64::MANTISSA_DIGITS;

/// The way from one end of a root's gap into it. An end is a pole, or zero with no weight.
#[derive(Clone, Copy)]
struct Ray {
    origin: f64,
    weight: Wide,
    upward: bool,
}

/// The k-th root from below.
pub(super) fn find(equation: &Equation, k: usize) -> Point {
    let ray = |origin, weight, upward| Ray {
        origin,
        weight,
        upward,
    };
    let from_pole =
        |i: usize, upward| Some(ray(*equation.poles.get(i)?, equation.weights[i], upward));
    let next = if equation.adds() { k } else { k + 1 };
    let mut up = next.checked_sub(1).and_then(|i| from_pole(i, true));
    let mut down = from_pole(next, false);

    // A root near zero must be measured from zero, so zero splits the gap that holds it.
    if up.is_none_or(|ray| ray.origin < 0.0) && down.is_none_or(|ray| ray.origin > 0.0) {
        let (origin, offset) = (0.0, Wide::ZERO);
        match equation.at(Point { origin, offset }).value {
            value if value.is_zero() => return Point { origin, offset },
            value if value.is_positive() => down = Some(ray(origin, Wide::ZERO, false)),
            _ => up = Some(ray(origin, Wide::ZERO, true)),
        }
    }

    let (ray, distance, taylor) = match (up, down) {
        (Some(up), Some(down)) => {
            let half = (Wide::from(down.origin) - up.origin.into()).shifted(-1);
            let middle = equation.at(up.point(half));
            let nearer = if middle.value.is_positive() { up } else { down };
            (nearer, half, middle)
        }
        (Some(ray), None) | (None, Some(ray)) => {
            let reach = equation.reach(ray.origin);
            (ray, reach, equation.at(ray.point(reach)))
        }
        (None, None) => unreachable!("zero has become an end"),
    };
    ray.point(ray.search(equation, distance, taylor))
}

impl Ray {
    fn signed(self, value: Wide) -> Wide {
        if self.upward { value } else { -value }
    }

    fn point(self, distance: Wide) -> Point {
        Point {
            origin: self.origin,
            offset: self.signed(distance),
        }
    }

    /// The distance to the root, starting from one that is past it, where f is `taylor`.
    fn search(self, equation: &Equation, mut distance: Wide, mut taylor: Taylor) -> Wide {
        // The root lies between these two distances.
        let (mut low, mut high) = (Wide::ZERO, distance);
        // How many powers of 2 to go down, while nothing is known to be below the root.
        let mut plunge = 1;
        for step in 0..STEPS {
            // Seen along the ray, f always rises from below zero.
            taylor.value = self.signed(taylor.value);
            taylor.bend = self.signed(taylor.bend);
            if taylor.value.is_positive() {
                high = distance;
            } else {
                low = distance;
            }
            distance = match model_root(taylor, self.weight, distance) {
                Some(guess) if (guess - distance).abs() <= distance.shifted(SETTLED) => {
                    return guess;
                }
                _ if high - low <= high.shifted(1 - f64::MANTISSA_DIGITS as i32) => break,
                Some(guess) if step < MODEL_STEPS && low < guess && guess < high => guess,
                // Bisection finds the exponent first, and then the mantissa.
                _ if low.is_zero() => {
                    plunge *= 2;
                    high.shifted(-plunge)
                }
                _ if high > low.shifted(1) => (low * high).sqrt(),
                _ => (low + high).shifted(-1),
            };
            taylor = equation.at(self.point(distance));
        }
        distance
    }
}

/// The root of a model of f at distance t from a pole of weight w. The model keeps that pole's
/// term, −w/t, and replaces all the other terms by a constant and one more pole, so that f and two
/// derivatives match. It is solved for the new distance and not for a step, which could cancel.
fn model_root(f: Taylor, w: Wide, t: Wide) -> Option<Wide> {
    // The rest at t·(1 + x) is about r0 + r1·x / (1 − κx).
    let own = w / t;
    let (r0, r1, r2) = (f.value + own, f.slope * t - own, f.bend * t * t + own);
    // No pole is nearer than t, so |κ| ≤ 1 unless r1 and r2 are only rounding.
    let kappa = if r2.abs() < r1 {
        r2 / r1
    } else if r2.is_positive() {
        Wide::ONE
    } else {
        -Wide::ONE
    };

    // With y = 1 + x, the model is zero where a·y² + b·y = c.
    let m = Wide::ONE + kappa;
    let (a, b, c) = (r1 - kappa * r0, r0 * m - r1 + own * kappa, own * m);
    let radical = (b * b + (a * c).shifted(2)).sqrt();
    if b.is_positive() {
        Some(t * c.shifted(1) / (b + radical))
    } else {
        a.is_positive().then(|| t * (radical - b) / a.shifted(1))
    }
}
