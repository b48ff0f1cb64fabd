use delta::Rate;
use report::words::number;
use statlearn::Scale;

use crate::remedy::{Remedy, Wording};

/// A result whose error is this crate's [`Error`].
pub type Result<T> = std::result::Result<T, Error>;

/// Why a table cannot be diagnosed or learned.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The table or the settings cannot be used, for this reason.
    #[error("{0}")]
    Refused(String),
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
