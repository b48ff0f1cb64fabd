//! What many draws of a simulation say, and how far they differ.

use std::fmt;

use report::{fixed, significant};

/// The middle and the spread of a sample.
///
/// It prints as its mean and standard error, to the second digit of that error.
///
/// ```
/// let spread = simulate::Spread::of([1.0, 4.0, 2.0, 3.0, 10.0]);
/// assert_eq!(spread.to_string(), "4.0 ± 1.6");
/// assert_eq!([spread.lower, spread.median, spread.upper], [2.0, 3.0, 4.0]);
/// ```
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Spread {
    /// The mean.
    pub mean: f64,
    /// The standard error of that mean.
    pub error: f64,
    /// The lower quartile.
    pub lower: f64,
    /// The median.
    pub median: f64,
    /// The upper quartile.
    pub upper: f64,
}

impl Spread {
    /// Summarises these draws. The quartiles allow for infinite ones, such as a goal that is never reached.
    pub fn of(draws: impl IntoIterator<Item = f64>) -> Self {
        Self::of_all(draws.into_iter().collect())
    }

    /// This is not generic, so that it is compiled once, and optimised.
    fn of_all(mut sorted: Vec<f64>) -> Self {
        sorted.sort_by(f64::total_cmp);
        let count = sorted.len() as f64;
        let mean = sorted.iter().sum::<f64>() / count;
        let scatter: f64 = sorted.iter().map(|value| (value - mean).powi(2)).sum();
        let [lower, median, upper] = [0.25, 0.5, 0.75].map(|share| {
            let place = share * (count - 1.0);
            let at = |place: f64| sorted.get(place as usize).copied().unwrap_or(f64::NAN);
            at(place.floor()).midpoint(at(place.ceil()))
        });
        Self {
            mean,
            error: (scatter / (count - 1.0) / count).sqrt(),
            lower,
            median,
            upper,
        }
    }
}

impl fmt::Display for Spread {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let last_place = self.error.log10().floor() - 1.0;
        if !(-12.0..12.0).contains(&last_place) {
            return f.pad(&significant(self.mean, 3));
        }
        let unit = 10_f64.powf(last_place);
        let [mean, error] = [self.mean, self.error]
            .map(|value| fixed((value / unit).round() * unit, -last_place as usize));
        f.pad(&format!("{mean} ± {error}"))
    }
}
