use delta::Rate;
use report::words::{count, number, quoted};
use statlearn::Scale;

use crate::remedy::{Remedy, Wording};

/// A result whose error is this crate's [`Error`].
pub type Result<T> = std::result::Result<T, Error>;

/// Why a table cannot be diagnosed or learned.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A matrix does not have one column for each name.
    #[error("there are {names} names for {columns} columns")]
    Names {
        /// The number of names.
        names: usize,
        /// The number of columns.
        columns: usize,
    },
    /// Two features, or two targets, have this name.
    #[error("two columns are named {}", quoted(.0))]
    RepeatedName(String),
    /// A target is so large or so small that its squared errors do not fit in an `f64`.
    #[error(
        "the target {} has values of size {}, whose squared errors would be beyond the range of \
         a 64-bit number: change its units",
        quoted(name), number(*largest)
    )]
    TargetSize {
        /// The target.
        name: String,
        /// Its largest magnitude.
        largest: f64,
    },
    /// The named result does not fit in an `f64` while the features keep their units.
    #[error("{}", self.worded(Remedy::in_words))]
    Unscaled(&'static str),
    /// The weights exploded.
    #[error("{}", self.worded(Remedy::in_words))]
    Diverged {
        /// The step, counting from 1.
        step: usize,
        /// The rate that was used.
        rate: Rate,
        /// The recommended rate.
        safe: Rate,
    },
    /// Steepest descent was asked to learn from batches.
    #[error("steepest descent uses every row at every step, so it takes no batch size")]
    BatchOfDescent,
    /// The system refuses the memory for matrices of this many inputs.
    #[error("the matrices for {} need more memory than this computer allows", count(*.0, "input"))]
    OutOfMemory(usize),
    /// A budget is judged on rows that are held out.
    #[error("choosing features for a number of steps needs at least two rows")]
    OneRow,
    /// A step would take too long.
    #[error("a batch may have at most {} for training", count(*limit, "row"))]
    BatchTooLarge {
        /// The largest that this table allows.
        limit: usize,
    },
    /// A matrix is empty, misshapen or not finite.
    #[error(transparent)]
    Input(#[from] delta::Error),
    /// The table's statistics cannot be found.
    #[error(transparent)]
    Statistics(#[from] statlearn::Error),
    /// The spectrum without a feature cannot be found.
    #[error(transparent)]
    Spectrum(#[from] border::Error),
}

impl Error {
    /// The message, with its remedy as `wording` puts it.
    pub fn worded(&self, wording: Wording) -> String {
        match *self {
            Self::Unscaled(what) => format!(
                "the {what} would be beyond the range of a 64-bit number: use {}, or change the \
                 columns' units",
                wording(Remedy::Scale(Scale::Standardize))
            ),
            Self::Diverged { step, rate, safe } => format!(
                "training diverged at step {step}, at rate {}; {} is safe",
                number(rate.as_stone()),
                wording(Remedy::Rate(safe))
            ),
            _ => self.to_string(),
        }
    }
}
