//! Eq. 17 solved as it reads: the reference for the tuned solver in [`Bordering`].
//!
//! [`Bordering`]: crate::Bordering

/// The left side of Eq. 17: Σ couplingᵢ² / (λ − poleᵢ). A zero coupling adds nothing.
pub fn left(poles: &[f64], couplings: &[f64], lambda: f64) -> f64 {
    let coupled = poles.iter().zip(couplings).filter(|(_, z)| **z != 0.0);
    coupled.map(|(pole, z)| z * (z / (lambda - pole))).sum()
}

/// The roots of Eq. 17 by bisection, ascending, for finite poles in any order.
///
/// One root lies between each pair of neighbouring poles, and one beyond each end. Where a
/// pole is repeated or uncoupled, the search closes in on the pole, which stays an eigenvalue.
/// The error is about ε times the largest entry, so small roots lose digits.
///
/// ```
/// let roots = border::plain::roots(&[2.0], &[1.0], 2.0);
/// assert!((roots[0] - 1.0).abs() < 1e-15 && (roots[1] - 3.0).abs() < 1e-15);
/// ```
pub fn roots(poles: &[f64], couplings: &[f64], variance: f64) -> Vec<f64> {
    let reach: f64 = poles.iter().chain(couplings).map(|x| x.abs()).sum();
    let mut fences = [poles, &[-reach - variance.abs(), reach + variance.abs()]].concat();
    fences.sort_by(f64::total_cmp);
    let below_root = |lambda| left(poles, couplings, lambda) > lambda - variance;
    let gaps = fences.windows(2);
    gaps.map(|gap| bisect(gap[0], gap[1], below_root)).collect()
}

/// Halves the interval until no number lies inside it.
fn bisect(mut low: f64, mut high: f64, below_root: impl Fn(f64) -> bool) -> f64 {
    let mut middle = low.midpoint(high);
    while low < middle && middle < high {
        if below_root(middle) {
            low = middle;
        } else {
            high = middle;
        }
        middle = low.midpoint(high);
    }
    middle
}
