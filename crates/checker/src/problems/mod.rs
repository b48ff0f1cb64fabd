//! Each chapter's problems, with numbers that follow from a seed.

mod chapters;
#[cfg(test)]
mod tests;

use report::{Html, significant};

use crate::Feedback;

/// An answer may be off by this share, which allows for rounding to three digits.
const TOLERANCE: f64 = 0.006;

/// The problems of one chapter, from routine to hard. They show in a notebook without their answers.
///
/// ```
/// let problems = checker::Problems::new(1, 7);
/// assert!(!problems.check(1, "1000").is_right());
/// ```
#[derive(Debug, Clone)]
pub struct Problems(Vec<Problem>);

#[derive(Debug, Clone)]
struct Problem {
    /// The statement, with a `{}` for each of the `given` numbers.
    text: &'static str,
    given: Vec<f64>,
    answer: Answer,
}

#[derive(Debug, Clone, Copy)]
enum Answer {
    Number(f64),
    /// The least whole number that is not under this one.
    Count(f64),
    /// A proof, which nothing here can judge.
    Argument,
}

/// Draws a problem's numbers by SplitMix64. A teacher's link must give the same problems in every
/// release, so this depends on no crate.
struct Draw(u64);

impl Draw {
    /// A multiple of `step` from `low` to `high`.
    fn between(&mut self, low: f64, high: f64, step: f64) -> f64 {
        self.0 = self.0.wrapping_add(0x9E37_79B9_7F4A_7C15);
        let mixed = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
        let choice = (mixed ^ (mixed >> 31)) % (1 + ((high - low) / step).round() as u64);
        ((low + choice as f64 * step) * 1e6).round() / 1e6
    }
}

impl Answer {
    /// Whether rounding on the way cannot turn a right method into a wrong answer.
    fn is_well_posed(self) -> bool {
        match self {
            Self::Number(value) => value.is_finite() && value.abs() >= 1e-3,
            Self::Count(value) => {
                value > 1.0 && (value.fract() == 0.0 || (0.1..0.9).contains(&value.fract()))
            }
            Self::Argument => true,
        }
    }
}

impl Problems {
    /// The problems of this chapter, with this seed's numbers. A chapter that has none gives none.
    pub fn new(chapter: usize, seed: u64) -> Self {
        let mut problems = Vec::new();
        let makers = chapters::CHAPTERS.get(chapter.wrapping_sub(1));
        for (make, number) in makers.into_iter().flatten().zip(1..) {
            let place = 10 * chapter as u64 + number;
            let mut draw = Draw(seed.wrapping_mul(1000).wrapping_add(place));
            let mut variants = std::iter::repeat_with(|| make(&mut draw));
            problems.extend(variants.find(|it| it.answer.is_well_posed()));
        }
        Self(problems)
    }

    /// Judges an answer such as `0.25`, `2.5e-1` or `1/4` to the problem of this number, from 1.
    pub fn check(&self, number: usize, answer: &str) -> Feedback {
        let not_yet = |sentence: &str| Feedback::not_yet(false, sentence);
        let problem = number.checked_sub(1).and_then(|k| self.0.get(k));
        let (right, tolerance) = match problem.map(|it| it.answer) {
            Some(Answer::Number(value)) => (value, TOLERANCE),
            Some(Answer::Count(value)) => (value.ceil(), 0.0),
            _ => return not_yet(&format!("Problem {number} has no number for its answer.")),
        };
        let answer = answer.replace('−', "-");
        let (top, bottom) = answer.split_once('/').unwrap_or((&answer, "1"));
        let [Ok(top), Ok(bottom)] = [top, bottom].map(|it| it.trim().parse::<f64>()) else {
            return not_yet(
                "Give a number such as 0.25, 2.5e-1 or 1/4, with a point and no comma.",
            );
        };
        let is = |factor: f64| (top / bottom / (factor * right) - 1.0).abs() <= tolerance;
        let is_close = (top / bottom / right - 1.0).abs() <= 0.05;
        match () {
            () if is(1.0) => Feedback::right("."),
            () if is(-1.0) => not_yet("Check the sign."),
            () if is(2.0) || is(0.5) => not_yet("That is out by a factor of 2."),
            () if tolerance == 0.0 => not_yet("The answer is another whole number."),
            () if is_close => not_yet("That is close. Keep more digits on the way."),
            () => not_yet("That is not the answer."),
        }
    }

    /// Shows them in a notebook.
    pub fn evcxr_display(&self) {
        let mut items = String::new();
        for problem in &self.0 {
            let mut text = problem.text.to_owned();
            for &number in &problem.given {
                text = text.replacen("{}", &significant(number, 6), 1);
            }
            let class = match problem.answer {
                Answer::Argument => "",
                _ => r#" class="problem""#,
            };
            items += &format!("<li{class}>{}</li>\n", Html::paragraph(&text).markup());
        }
        Html::from_markup(format!("<ol class=\"problems\">\n{items}</ol>")).evcxr_display();
    }
}
