use std::fmt;

/// How a result from fourth moments falls short of exact, if it does. It prints as a phrase.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Approximation {
    /// The number of rows used, if not all were. Long rows and those with large residuals count
    /// most, and are the likeliest to be in the sample.
    pub sampled_rows: Option<usize>,
    /// Whether there were too many modes to follow the correlation of every pair of them.
    pub reduced: bool,
    /// Whether rounding may show in the curve. That takes the normalized rule, and rows whose
    /// lengths differ by many orders of magnitude.
    pub rounded: bool,
}

impl Approximation {
    /// Whether nothing was sampled, left out or lost.
    pub fn is_exact(self) -> bool {
        self == Self::default()
    }
}

impl fmt::Display for Approximation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_exact() {
            return write!(f, "exact");
        }
        let causes = [
            self.sampled_rows
                .map(|rows| format!("from a sample of {rows} rows")),
            self.reduced
                .then(|| "leaving out most correlations between modes".into()),
            self.rounded
                .then(|| "with digits lost to rows of very different lengths".into()),
        ];
        let causes: Vec<_> = causes.into_iter().flatten().collect();
        write!(f, "estimated {}", causes.join(", "))
    }
}
