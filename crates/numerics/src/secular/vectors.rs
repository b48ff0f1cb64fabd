//! The eigenvectors, Ψᵢ = β zᵢ/(λ − λᵢ), made orthogonal to working precision.
//!
//! With the given couplings, the vectors of close roots would magnify the roots' last bits. So the
//! couplings are found anew from the roots, by Löwner's formula. The
//! roots are then exact for a matrix within rounding of the given one, and so are the vectors.

use std::ops::{Add, Div, Mul, Sub};

use super::equation::Equation;
use super::point::Point;
use super::wide::Wide;
use crate::vector::fast;

/// f64 where its range is enough, and [`Wide`] elsewhere.
trait Number:
    Copy + From<f64> + Add<Output = Self> + Sub<Output = Self> + Mul<Output = Self> + Div<Output = Self>
{
    /// The square root of |self|.
    fn root(self) -> Self;
    fn rounded(self) -> f64;
}

impl Number for f64 {
    fn root(self) -> Self {
        self.abs().sqrt()
    }
    fn rounded(self) -> f64 {
        self
    }
}

impl Number for Wide {
    fn root(self) -> Self {
        self.sqrt()
    }
    fn rounded(self) -> f64 {
        self.to_f64()
    }
}

/// Each root's unit vector Ψ, with the couplings taken as positive, and its β.
pub(super) fn of(equation: &Equation, roots: &[Point]) -> Vec<(Vec<f64>, f64)> {
    if let Some(narrow) = &equation.narrow
        && let Some(roots) = Option::<Vec<_>>::from_iter(roots.iter().map(|&it| narrow.point(it)))
    {
        return fast(
            #[inline(always)]
            || vectors(&narrow.poles, &roots),
        );
    }
    let poles = Vec::from_iter(equation.poles.iter().map(|&pole| Wide::from(pole)));
    let roots = Vec::from_iter(roots.iter().map(|root| (root.origin.into(), root.offset)));
    vectors(&poles, &roots)
}

#[inline(always)]
fn vectors<T: Number>(poles: &[T], roots: &[(T, T)]) -> Vec<(Vec<f64>, f64)> {
    let couplings = couplings(poles, roots);
    let own = T::from(f64::from(roots.len() > poles.len()));
    let mut parts = vec![T::from(0.0); poles.len().next_multiple_of(8)];
    let mut vectors = Vec::new();
    for &root in roots {
        for ((part, &z), &pole) in parts.iter_mut().zip(&couplings).zip(poles) {
            *part = z / gap(root, pole);
        }
        // Eight running sums, which the compiler keeps in vector registers.
        let mut squares = [T::from(0.0); 8];
        for chunk in parts.as_chunks::<8>().0 {
            for (square, &part) in squares.iter_mut().zip(chunk) {
                *square = *square + part * part;
            }
        }
        let beta = T::from(1.0) / squares.into_iter().fold(own, T::add).root();
        let psi = parts[..poles.len()].iter().map(|&it| (it * beta).rounded());
        vectors.push((psi.collect(), beta.rounded()));
    }
    vectors
}

/// The couplings for which the computed roots are exact:
/// zᵢ² = Π |λ − λᵢ| over the roots / Π |λⱼ − λᵢ| over the other poles.
#[inline(always)]
fn couplings<T: Number>(poles: &[T], roots: &[(T, T)]) -> Vec<T> {
    let adds = roots.len() > poles.len();
    let mut weights = vec![T::from(1.0); poles.len()];
    if adds {
        for (weight, &pole) in weights.iter_mut().zip(poles) {
            *weight = gap(roots[0], pole) * gap(roots[poles.len()], pole);
        }
    }
    let inner = roots.iter().take(poles.len()).skip(usize::from(adds));
    // Each inner root goes with the pole just beyond it, so that every ratio is under 1.
    for (k, &root) in inner.enumerate() {
        let (below, above) = weights.split_at_mut(k + 1);
        for (weights, own, beyond) in [
            (below, &poles[..=k], poles[k + 1]),
            (above, &poles[k + 1..], poles[k]),
        ] {
            for (weight, &pole) in weights.iter_mut().zip(own) {
                *weight = *weight * (gap(root, pole) / (beyond - pole));
            }
        }
    }
    weights.into_iter().map(T::root).collect()
}

/// λ − pole, for λ as (origin, offset).
#[inline(always)]
fn gap<T: Number>((origin, offset): (T, T), pole: T) -> T {
    (origin - pole) + offset
}
