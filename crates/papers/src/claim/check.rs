//! One piece of evidence for a verdict.

use data::Printed;
use nalgebra::{Dim, Matrix, RawStorage};
use report::{fixed, significant};

use crate::numbers::largest;

/// Two ways to compute one quantity may differ by this share of its size through rounding.
const ROUNDING: f64 = 1e-10;

/// A simulation may miss by this many standard errors. Chance does that less than once in a
/// million comparisons, so a check holds for any seed.
const STANDARD_ERRORS: f64 = 5.0;

/// Longer lists of printed numbers are summarised.
const LONGEST_LIST: usize = 6;

/// A difference as a share of the quantity's own size, so that no unit can make it look small.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Gap(pub f64);

impl Gap {
    pub(crate) fn new(difference: f64, size: f64) -> Self {
        // An infinite size would excuse any difference.
        let size = if size.is_finite() { size } else { f64::NAN };
        Self((difference / size).abs())
    }
}

/// The largest difference between two matrices of one shape, over the largest expected entry.
pub(crate) fn gap<R: Dim, C: Dim, S: Dim, D: Dim>(
    computed: &Matrix<f64, R, C, impl RawStorage<f64, R, C>>,
    expected: &Matrix<f64, S, D, impl RawStorage<f64, S, D>>,
) -> Gap {
    if computed.shape() != expected.shape() {
        return Gap(f64::NAN);
    }
    let differences = computed.iter().zip(expected).map(|(a, b)| a - b);
    Gap::new(largest(differences), largest(expected.iter().copied()))
}

/// One piece of evidence: something computed, what it must be, and whether it is.
#[derive(Debug, Clone)]
pub struct Check {
    /// What was computed.
    pub what: String,
    /// The values, unrounded.
    pub computed: Vec<f64>,
    /// Whether the values are as the verdict needs them.
    pub holds: bool,
    /// Whether it shows the claim failing, as an erratum or a condition must.
    pub is_counterexample: bool,
    /// Rounded so that it reads the same on any processor.
    pub(crate) found: String,
    pub(crate) wanted: String,
    pub(crate) printed: Vec<&'static str>,
}

impl Check {
    /// No check holds on nothing, on NaN or on infinity, whatever its comparison says.
    fn new(what: &str, computed: &[f64], wanted: String, holds: bool) -> Self {
        let holds = holds && are_numbers(computed);
        Self {
            what: what.to_owned(),
            found: list(computed),
            wanted,
            printed: Vec::new(),
            computed: computed.to_vec(),
            holds,
            is_counterexample: false,
        }
    }

    /// The values are the printed ones, within half a unit of the last digit.
    pub(crate) fn printed(what: &str, printed: Printed<'static>, computed: &[f64]) -> Self {
        let strings: Vec<_> = printed.strings().collect();
        let (found, wanted) = if computed.len() <= LONGEST_LIST {
            let decimals = if printed.decimals() == 0 { 0 } else { 4 };
            let values = Vec::from_iter(computed.iter().map(|&value| fixed(value, decimals)));
            let listed = strings.join(", ").replace('-', "−");
            (values.join(", "), format!("printed {listed}"))
        } else {
            let agreeing = printed.count_matching(computed);
            let mut found = format!("{agreeing} of {} agree", strings.len());
            let pairs = strings.iter().zip(computed);
            let misses = pairs.filter(|&(string, &value)| !Printed(string).matches(&[value]));
            for (string, &value) in misses.take(LONGEST_LIST) {
                found += &format!("; {} for the printed {string}", fixed(value, 4));
            }
            (found, format!("within {} of print", printed.tolerance()))
        };
        Self {
            found,
            printed: strings,
            ..Self::new(what, computed, wanted, printed.matches(computed))
        }
    }

    /// The values are not the printed ones, though both are numbers and there are as many of each.
    pub(crate) fn misprinted(what: &str, printed: Printed<'static>, computed: &[f64]) -> Self {
        let (check, values) = (Self::printed(what, printed, computed), printed.values());
        let comparable =
            are_numbers(&values) && are_numbers(computed) && values.len() == computed.len();
        Self {
            wanted: format!("not the {}", check.wanted),
            holds: comparable && !check.holds,
            ..check
        }
        .counterexample()
    }

    /// Every one of these differences is mere rounding.
    pub(crate) fn zero(what: &str, gaps: impl IntoIterator<Item = Gap>) -> Self {
        let gap = largest(gaps.into_iter().map(|gap| gap.0));
        let check = Self::new(what, &[gap], "0, to rounding".to_owned(), gap < ROUNDING);
        check.reading(list(&[if gap < ROUNDING { 0.0 } else { gap }]))
    }

    /// Each value is the expected one, to rounding of its own size. For a 0, use [`Self::zero`].
    pub(crate) fn equal(what: &str, computed: &[f64], expected: &[f64]) -> Self {
        let gap = largest(computed.iter().zip(expected).map(|(a, b)| (a - b) / b));
        let holds = computed.len() == expected.len() && gap < ROUNDING;
        let wanted = format!("equal to {}", list(expected));
        Self::new(what, computed, wanted, holds)
    }

    /// The value is under the limit, by more than rounding.
    pub(crate) fn below(what: &str, value: f64, limit: f64) -> Self {
        let wanted = format!("under {}", list(&[limit]));
        Self::new(what, &[value], wanted, clearly_less(value, limit))
    }

    /// The value is over the limit, by more than rounding.
    pub(crate) fn above(what: &str, value: f64, limit: f64) -> Self {
        let wanted = format!("over {}", list(&[limit]));
        Self::new(what, &[value], wanted, clearly_less(limit, value))
    }

    /// Each value is larger than the one before, by more than rounding.
    pub(crate) fn rising(what: &str, values: &[f64]) -> Self {
        Self::ordered(what, values, "larger", clearly_less)
    }

    /// Each value is smaller than the one before, by more than rounding.
    pub(crate) fn falling(what: &str, values: &[f64]) -> Self {
        Self::ordered(what, values, "smaller", |a, b| clearly_less(b, a))
    }

    fn ordered(what: &str, values: &[f64], word: &str, in_order: fn(f64, f64) -> bool) -> Self {
        let wanted = match values.len() {
            2 => format!("the second {word}"),
            _ => format!("each {word} than the last"),
        };
        let holds = values.len() > 1 && values.is_sorted_by(|&a, &b| in_order(a, b));
        Self::new(what, values, wanted, holds)
    }

    /// A simulation's misses, each in units of its standard error, are all such as chance gives.
    pub(crate) fn within_chance(what: &str, misses: impl IntoIterator<Item = f64>) -> Self {
        let miss = largest(misses);
        Self::below(what, miss, STANDARD_ERRORS).reading(fixed(miss, 1) + " standard errors")
    }

    /// At least one miss is too large for chance.
    pub(crate) fn beyond_chance(what: &str, misses: impl IntoIterator<Item = f64>) -> Self {
        let check = Self::within_chance(what, misses);
        Self::above(what, check.computed[0], STANDARD_ERRORS).reading(check.found)
    }

    /// The test could not be carried out.
    pub(crate) fn broken(error: &anyhow::Error) -> Self {
        let check = Self::new("The test stopped", &[], "a result".to_owned(), false);
        check.reading(format!("{error:#}"))
    }

    /// Shows the computed values in these words.
    fn reading(self, found: String) -> Self {
        Self { found, ..self }
    }

    /// Marks this as the side that shows the claim failing.
    pub(crate) fn counterexample(mut self) -> Self {
        self.is_counterexample = true;
        self
    }
}

fn are_numbers(values: &[f64]) -> bool {
    !values.is_empty() && values.iter().all(|value| value.is_finite())
}

fn clearly_less(a: f64, b: f64) -> bool {
    are_numbers(&[a, b]) && a + ROUNDING * a.abs() < b
}

/// Counts in full, and other values to four digits.
fn list(values: &[f64]) -> String {
    let shown = |&value: &f64| match value {
        1e4..1e6 if value.fract() == 0.0 => fixed(value, 0),
        _ => significant(value, 4),
    };
    values.iter().map(shown).collect::<Vec<_>>().join(", ")
}

#[cfg(test)]
mod tests {
    use nalgebra::dvector;

    use super::*;

    fn all_fail(checks: impl IntoIterator<Item = Check>) {
        for check in checks {
            assert!(!check.holds, "{check:?}");
        }
    }

    #[test]
    fn every_kind_of_check_can_fail() {
        all_fail([
            Check::printed("", Printed("1.0"), &[1.06]),
            Check::misprinted("", Printed("1.0"), &[1.04]),
            Check::zero("", [Gap(0.0), Gap::new(-1e-9, 1.0)]),
            Check::equal("", &[1.0, 2.0], &[1.0, 2.000_001]),
            Check::below("", 1.0 - 1e-15, 1.0),
            Check::above("", 1.0 + 1e-15, 1.0),
            Check::rising("", &[1.0, 1.0 + 1e-15]),
            Check::falling("", &[1.0, 2.0]),
            Check::within_chance("", [0.1, -5.1]),
            Check::beyond_chance("", [4.9]),
        ]);
    }

    #[test]
    fn what_is_no_number_confirms_nothing() {
        for x in [f64::NAN, f64::INFINITY, f64::NEG_INFINITY] {
            all_fail([
                Check::printed("", Printed("1.0"), &[x]),
                Check::misprinted("", Printed("1.0"), &[x]),
                Check::zero("", [Gap::new(x, 1.0), Gap(0.0)]),
                Check::zero("", [Gap::new(1.0, x)]),
                Check::equal("", &[x], &[x]),
                Check::equal("", &[1.0], &[x]),
                Check::below("", x, 1.0),
                Check::below("", 1.0, x),
                Check::above("", x, 1.0),
                Check::above("", 1.0, x),
                Check::rising("", &[1.0, x]),
                Check::falling("", &[x, 1.0]),
                Check::within_chance("", [x]),
                Check::beyond_chance("", [x]),
            ]);
        }
        let words = ["banana", "NaN", "inf", "", "1.0 2.0"];
        all_fail(words.map(|word| Check::misprinted("", Printed(word), &[5.0])));
    }

    #[test]
    fn missing_values_confirm_nothing() {
        all_fail([
            Check::printed("", Printed(""), &[]),
            Check::zero("", []),
            Check::zero("", [gap(&dvector![1.0], &dvector![1.0, 2.0])]),
            Check::equal("", &[1.0], &[1.0, 2.0]),
            Check::rising("", &[1.0]),
            Check::falling("", &[1.0]),
        ]);
    }

    #[test]
    fn the_tolerance_follows_the_size_of_the_quantity() {
        for size in [1e-30, 1.0, 1e30] {
            for (factor, holds) in [(1.0 + 1e-14, true), (1.001, false)] {
                let (a, b) = (size * factor, size);
                assert_eq!(Check::equal("", &[a], &[b]).holds, holds);
                let gap = gap(&dvector![a], &dvector![b]);
                assert_eq!(Check::zero("", [gap]).holds, holds);
            }
        }
    }
}
