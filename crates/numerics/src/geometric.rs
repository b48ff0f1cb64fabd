//! Powers and sums of 1 − decay. The number of steps n is a whole number, held in an `f64`.

/// (1 − decay)ⁿ, even for a decay that 1 − decay would round away.
pub fn power(decay: f64, steps: f64) -> f64 {
    if decay.abs() < 0.5 {
        (steps * (-decay).ln_1p()).exp()
    } else {
        (1.0 - decay).powf(steps)
    }
}

/// Σ (1 − decay)ʲ over j from 0 to n − 1.
pub fn sum(decay: f64, steps: f64) -> f64 {
    if decay == 0.0 {
        steps
    } else if decay.abs() < 0.5 {
        -(steps * (-decay).ln_1p()).exp_m1() / decay
    } else {
        (1.0 - power(decay, steps)) / decay
    }
}

/// Σ (1 − d)ⁿ⁻¹⁻ʲ (1 − e)ʲ over j from 0 to n − 1.
pub fn convolved(d: f64, e: f64, steps: f64) -> f64 {
    if steps < 2.0 {
        return steps;
    }
    // Take out the power of the larger ratio, so that what is left cannot grow.
    let larger = ((1.0 - d).abs(), e) >= ((1.0 - e).abs(), d);
    let (d, e) = if larger { (d, e) } else { (e, d) };
    if d == 1.0 {
        return 0.0;
    }
    power(d, steps - 1.0) * sum((e - d) / (1.0 - d), steps)
}

#[cfg(test)]
mod tests {
    use super::convolved;

    #[test]
    fn convolution_is_the_plain_sum_and_vanishes_in_the_end() {
        let (below, above) = (1.0_f64.next_down(), 1.0_f64.next_up());
        let decays = [1e-3, 1.000_001e-3, 0.5, below, 1.0, above, 1.9];
        for (d, e) in decays.into_iter().flat_map(|d| decays.map(|e| (d, e))) {
            for n in 0..20 {
                let terms = (0..n).map(|j| (1.0 - d).powi(n - 1 - j) * (1.0 - e).powi(j));
                let gap = convolved(d, e, f64::from(n)) - terms.sum::<f64>();
                assert!(gap.abs() < 1e-13, "{d} {e} {n}");
            }
            assert_eq!(convolved(d, e, 1e12), 0.0, "{d} {e}");
        }
    }
}
