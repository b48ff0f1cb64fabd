/// Decimal numbers as a paper prints them, apart by spaces, with a line for each row of a matrix.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Printed<'a>(pub &'a str);

impl<'a> Printed<'a> {
    /// Each number's string, row by row.
    pub fn strings(self) -> impl Iterator<Item = &'a str> {
        self.0.split_whitespace()
    }

    /// Each number, row by row. A word that is no number is NaN, which matches nothing.
    pub fn values(self) -> Vec<f64> {
        self.strings()
            .map(|number| number.parse().unwrap_or(f64::NAN))
            .collect()
    }

    /// How many rows it has.
    pub fn rows(self) -> usize {
        self.0.trim().lines().count()
    }

    /// How many decimals it is printed to. A bare 0 among decimals is as exact as they are.
    pub fn decimals(self) -> usize {
        let decimals = |number: &str| {
            number
                .split_once('.')
                .map_or(0, |(_, decimals)| decimals.len())
        };
        self.strings().map(decimals).max().unwrap_or(0)
    }

    /// Half a unit of the last printed digit.
    pub fn tolerance(self) -> f64 {
        0.5 / 10_f64.powi(self.decimals() as i32)
    }

    /// How many of `computed` lie within [`tolerance`](Self::tolerance) of their printed number.
    pub fn count_matching(self, computed: &[f64]) -> usize {
        let tolerance = self.tolerance();
        let gaps = self
            .values()
            .into_iter()
            .zip(computed)
            .map(|(printed, computed)| (printed - computed).abs());
        gaps.filter(|&gap| gap <= tolerance).count()
    }

    /// Whether `computed` has a matching value for each number, and no more.
    pub fn matches(self, computed: &[f64]) -> bool {
        self.strings().count() == computed.len() && self.count_matching(computed) == computed.len()
    }
}

#[cfg(test)]
mod tests {
    use super::Printed;

    #[test]
    fn the_tolerance_follows_from_the_digits() {
        assert!(Printed("0.05").matches(&[0.0476]));
        assert!(!Printed("0.049").matches(&[0.0476]));
        assert!(!Printed(".75 0").matches(&[0.75, 0.01]));
    }

    #[test]
    fn missing_extra_and_undefined_values_match_nothing() {
        assert!(!Printed("1 2").matches(&[1.0]));
        assert!(!Printed("1").matches(&[1.0, 2.0]));
        assert!(!Printed("1").matches(&[f64::NAN]));
        assert!(!Printed("one").matches(&[1.0]));
    }
}
