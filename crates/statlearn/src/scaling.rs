use crate::Moments;

/// What is done to each feature before the rule sees it. Targets are never changed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Scale {
    /// Nothing.
    #[default]
    None,
    /// Its mean is taken away. A constant feature becomes zero.
    Center,
    /// It is centred, and divided by its population standard deviation. A constant feature
    /// becomes zero.
    Standardize,
}

/// An input that is (x − shift) / divisor, for one feature x of a table.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Scaled {
    pub(crate) feature: usize,
    pub(crate) shift: f64,
    /// Infinite for a feature that becomes zero.
    pub(crate) divisor: f64,
}

impl Scaled {
    pub(crate) fn unchanged(feature: usize) -> Self {
        Self {
            feature,
            shift: 0.0,
            divisor: 1.0,
        }
    }

    #[inline]
    pub(crate) fn apply(self, x: f64) -> f64 {
        // Adding zero turns −0 into 0.
        (x - self.shift) / self.divisor + 0.0
    }
}

impl Scale {
    /// How to scale these features of a table with these moments.
    pub(crate) fn of(self, features: &[usize], moments: &Moments) -> Vec<Scaled> {
        let (mean, deviation, noise) = (
            moments.input_mean(),
            moments.input_deviation(),
            moments.noise(),
        );
        let scaled = |&feature: &usize| {
            let divisor = match self {
                Self::None => return Scaled::unchanged(feature),
                // What varies only by rounding is constant: standardizing would make it a signal.
                _ if deviation[feature] <= noise[feature] => f64::INFINITY,
                Self::Center => 1.0,
                Self::Standardize => deviation[feature],
            };
            Scaled {
                feature,
                shift: mean[feature],
                divisor,
            }
        };
        features.iter().map(scaled).collect()
    }
}
