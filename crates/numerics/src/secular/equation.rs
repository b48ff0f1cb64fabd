//! The function whose roots are the new eigenvalues, in a form that does not cancel.
//!
//! With weights wᵢ = zᵢ², adding a feature asks where f(λ) = λ − σ² − Σ wᵢ/(λ − λᵢ) is zero. The trouble
//! comes from poles that are far from zero, |λᵢ| > |λ|. Their terms are large but nearly constant,
//! and cancel against σ² and each other. So each is split into that constant and the rest:
//!
//! ```text
//! wᵢ/(λ − λᵢ) = −wᵢ/λᵢ + λ (wᵢ/λᵢ)/(λ − λᵢ)
//! ```
//!
//! The constants join σ² in an exact sum, [`Corners`]. The sizes of all the other terms add up to
//! at most 2|λ| f′(λ), so rounding them moves a root by a few ε·|λ|, however small λ is.
//!
//! To drop a feature, f(λ) = −Σ wᵢ/(λ − λᵢ). If no pole is negative, the far terms share a sign,
//! and the same bound holds with no split.

use std::ops::{Add, Range};

use super::corner::Corners;
use super::point::Point;
use super::sums::{Narrow, Sums};
use super::wide::{Wide, pairwise};

/// f(λ + η) ≈ value + slope·η + bend·η².
#[derive(Clone, Copy)]
pub(super) struct Taylor {
    pub(super) value: Wide,
    pub(super) slope: Wide,
    pub(super) bend: Wide,
}

/// f, over distinct ascending poles with positive weights. It rises between any two poles.
pub(super) struct Equation {
    pub(super) poles: Vec<f64>,
    pub(super) weights: Vec<Wide>,
    /// Present when a feature is added.
    corners: Option<Corners>,
    /// Present when f64's range is enough for the sums.
    pub(super) narrow: Option<Narrow>,
}

impl Equation {
    pub(super) fn new(poles: Vec<f64>, weights: Vec<Wide>, corners: Option<Corners>) -> Self {
        let narrow = Narrow::new(&poles, &weights);
        Self {
            poles,
            weights,
            corners,
            narrow,
        }
    }

    /// Whether a feature is added, so that a root lies beyond each end of the poles too.
    pub(super) fn adds(&self) -> bool {
        self.corners.is_some()
    }

    pub(super) fn root_count(&self) -> usize {
        if self.adds() {
            self.poles.len() + 1
        } else {
            self.poles.len() - 1
        }
    }

    /// A distance past the outermost pole, or past zero, within which the outer root lies.
    pub(super) fn reach(&self, origin: f64) -> Wide {
        let corners = self.corners.as_ref();
        let variance = corners.map_or(Wide::ZERO, |corners| corners.beyond(f64::INFINITY));
        let weight = self.weights.iter().copied().fold(Wide::ZERO, Wide::add);
        ((variance - origin.into()).abs() + weight.sqrt()).shifted(1)
    }

    /// f and its first two derivatives, anywhere but at a pole.
    pub(super) fn at(&self, point: Point) -> Taylor {
        let (lambda, n) = (point.value(), self.poles.len());
        let Some(corners) = &self.corners else {
            let sums = self.sums(point, 0..n);
            return Taylor {
                value: -sums.near,
                slope: sums.squares,
                bend: -sums.cubes,
            };
        };
        let radius = lambda.abs().to_f64();
        let start = self.poles.partition_point(|pole| *pole < -radius);
        let end = self.poles.partition_point(|pole| *pole <= radius);
        let sums = self.sums(point, start..end);
        Taylor {
            value: (lambda - corners.beyond(radius)) - (sums.near + lambda * sums.far),
            slope: Wide::ONE + sums.squares,
            bend: -sums.cubes,
        }
    }

    fn sums(&self, point: Point, near: Range<usize>) -> Sums {
        if let Some(narrow) = &self.narrow
            && let Some(sums) = narrow.sums(point, near.clone())
        {
            return sums;
        }
        // The sums as they read, for any range of numbers.
        let all = 0..self.poles.len();
        let gaps = Vec::from_iter(self.poles.iter().map(|&pole| point.gap(pole)));
        let term = |i: usize| self.weights[i] / gaps[i];
        let far = |range| pairwise(range, &|i| term(i) / self.poles[i].into());
        Sums {
            far: far(0..near.start) + far(near.end..all.end),
            near: pairwise(near, &term),
            squares: pairwise(all.clone(), &|i| term(i) / gaps[i]),
            cubes: pairwise(all, &|i| term(i) / gaps[i] / gaps[i]),
        }
    }
}
