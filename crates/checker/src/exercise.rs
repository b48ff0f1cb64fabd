//! Tries a reader's function on chosen inputs, and says where it first goes wrong.

use std::fmt;
use std::panic::{self, AssertUnwindSafe};
use std::sync::{Mutex, PoisonError};

use nalgebra::DMatrix;
use report::{Html, escape};

use crate::value::{Numbers, agree, is_unwritten, shape, take_error, written};

/// Loose enough for any order of arithmetic, and for an iteration that stops a little early.
const TOLERANCE: f64 = 1e-6;

pub(crate) const BAKKERS_RATE: &str =
    "The step is twice too large. That 2 belongs to Bakker's rate, and eta is Stone's.";

/// What a checker says of the reader's function.
#[derive(Debug, Clone)]
pub struct Feedback {
    is_right: bool,
    /// Whether it gave a result of the right shape for every input.
    runs: bool,
    lines: Vec<String>,
}

impl Feedback {
    pub(crate) fn right(sentence: &str) -> Self {
        Self {
            is_right: true,
            runs: true,
            lines: vec![format!("✓ Right{sentence}")],
        }
    }

    pub(crate) fn not_yet(runs: bool, sentence: &str) -> Self {
        Self {
            is_right: false,
            runs,
            lines: vec![format!("✗ Not yet. {sentence}")],
        }
    }

    /// For a function that is unwritten, or that fails on the arguments which `input` lists.
    pub(crate) fn of_failure(input: &str, failure: &Failure) -> Self {
        match failure {
            Failure::Unwritten => Self {
                is_right: false,
                runs: false,
                lines: vec![
                    "Not written yet. Put your code in the function, and run it again.".into(),
                ],
            },
            Failure::Stopped(cause) => Self::not_yet(false, &format!("For {input},")).and(cause),
        }
    }

    pub(crate) fn and(mut self, line: &str) -> Self {
        self.lines.push(line.to_owned());
        self
    }

    /// Whether the function was right on every input.
    pub fn is_right(&self) -> bool {
        self.is_right
    }

    /// The result of `work`, which calls the reader's function, unless that is unwritten or fails.
    /// So a figure can show a wrong answer, and a broken one does not stop the notebook.
    pub fn attempt<T>(&self, work: impl FnOnce() -> T) -> Option<T> {
        self.runs.then(|| caught(work).ok()).flatten()
    }

    /// Shows it in a notebook. The plain text is what `cargo rerun` prints.
    pub fn evcxr_display(&self) {
        let lines: Vec<_> = self.lines.iter().map(|line| escape(line)).collect();
        Html::from_markup(format!("<p>{}</p>", lines.join("<br>"))).evcxr_display();
        report::display("text/plain", &self.to_string());
    }
}

impl fmt::Display for Feedback {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.lines.join("\n"))
    }
}

/// One input of an exercise: what the reader's function gave for it, and what others would give.
pub(crate) struct Case {
    arguments: Vec<DMatrix<f64>>,
    got: Result<DMatrix<f64>, Failure>,
    right: DMatrix<f64>,
    /// The result of each usual mistake, and a hint for the reader who made it.
    slips: Vec<(DMatrix<f64>, &'static str)>,
}

/// A usual mistake that still needs its hint.
pub(crate) struct Slip(Case, DMatrix<f64>);

impl Case {
    pub(crate) fn new<O: Numbers>(arguments: &[&dyn Numbers], yours: impl FnOnce() -> O) -> Self {
        Self {
            arguments: arguments.iter().map(|it| it.to_matrix()).collect(),
            got: attempt(yours),
            right: DMatrix::zeros(0, 0),
            slips: Vec::new(),
        }
    }

    pub(crate) fn should_give(mut self, right: impl Numbers) -> Self {
        self.right = right.to_matrix();
        self
    }

    pub(crate) fn if_it_gives(self, wrong: impl Numbers) -> Slip {
        Slip(self, wrong.to_matrix())
    }

    fn with_slips_of_any_exercise(self) -> Self {
        let (transposed, negated) = (self.right.transpose(), -&self.right);
        self.if_it_gives(transposed)
            .say("That is the transpose of the answer.")
            .if_it_gives(negated)
            .say("Only the sign is wrong.")
    }

    fn gives(&self, value: &DMatrix<f64>) -> bool {
        matches!(&self.got, Ok(got) if agree(got, value, TOLERANCE, 0.0))
    }

    fn has_its_shape(&self) -> bool {
        matches!(&self.got, Ok(got) if got.shape() == self.right.shape())
    }
}

impl Slip {
    pub(crate) fn say(mut self, hint: &'static str) -> Case {
        self.0.slips.push((self.1, hint));
        self.0
    }
}

/// Judges the case of each of the `inputs`, whose arguments have these `names`. The simplest should
/// come first, since the first failure is the one shown. A hint needs its mistake on every input.
pub(crate) fn check<I>(names: &[&str], inputs: &[I], case_of: impl Fn(&I) -> Case) -> Feedback {
    let cases = inputs.iter().map(case_of);
    let cases = Vec::from_iter(cases.map(Case::with_slips_of_any_exercise));
    let Some(case) = cases.iter().find(|it| !it.gives(&it.right)) else {
        return Feedback::right(&format!(" on all {} inputs.", cases.len()));
    };

    let arguments = || names.iter().zip(&case.arguments);
    let input = arguments().map(|(name, value)| format!("{name} = {}", written(value)));
    let input = Vec::from_iter(input).join(", ");
    let got = match &case.got {
        Ok(got) => got,
        // nalgebra's own message often names neither shape.
        Err(failure @ Failure::Stopped(cause)) if cause.contains("mismatch") => {
            let shapes = arguments().map(|(name, value)| format!("{name} has {}", shape(value)));
            return Feedback::of_failure(&input, failure).and(&format!(
                "Two shapes do not fit. Here {}. The result needs {}. Is a .transpose() missing, or misplaced?",
                Vec::from_iter(shapes).join("; "),
                shape(&case.right),
            ));
        }
        Err(failure) => return Feedback::of_failure(&input, failure),
    };
    let runs = cases.iter().all(Case::has_its_shape);
    let [found, wanted] = [got, &case.right].map(written);
    let mut feedback = Feedback::not_yet(runs, &format!("For {input},"))
        .and(&format!("it gives {found}, but should give {wanted}."));
    if !case.has_its_shape() {
        let [found, wanted] = [got, &case.right].map(shape);
        feedback = feedback.and(&format!("That has {found}, and should have {wanted}."));
    }
    match (0..case.slips.len()).find(|&k| cases.iter().all(|it| it.gives(&it.slips[k].0))) {
        Some(k) => feedback.and(case.slips[k].1),
        None => feedback,
    }
}

/// Why the reader's function gave no result.
pub(crate) enum Failure {
    Unwritten,
    Stopped(String),
}

pub(crate) fn attempt<O: Numbers>(function: impl FnOnce() -> O) -> Result<DMatrix<f64>, Failure> {
    match caught(|| function().to_matrix()) {
        Ok(value) if is_unwritten(&value) => Err(Failure::Unwritten),
        result => result.map_err(Failure::Stopped),
    }
}

/// The result of `work`, or why it stopped. A panic's message is not printed.
fn caught<T>(work: impl FnOnce() -> T) -> Result<T, String> {
    // The hook belongs to the whole process, so two threads must not swap it at once.
    static HOOK: Mutex<()> = Mutex::new(());
    let result = if cfg!(panic = "unwind") {
        let _turn = HOOK.lock().unwrap_or_else(PoisonError::into_inner);
        let hook = panic::take_hook();
        panic::set_hook(Box::new(|_| ()));
        let result = panic::catch_unwind(AssertUnwindSafe(work));
        panic::set_hook(hook);
        result
    } else {
        Ok(work())
    };
    if let Some(cause) = take_error() {
        return Err(cause);
    }
    result.map_err(|payload| {
        let literal = payload.downcast_ref::<&str>().map(|&text| text.to_owned());
        let message = literal.or_else(|| payload.downcast_ref::<String>().cloned());
        format!("it panics: {}", message.unwrap_or_default())
    })
}
