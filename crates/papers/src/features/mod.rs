//! How many features should a learner have? Bakker et al. ask that, and leave it open.
//!
//! Chapter 12 answers it for one made-up problem, whose errors have formulas, and for two tables.

pub(crate) mod claims;
pub mod figures;
mod tables;
#[cfg(test)]
mod tests;

pub use simulate::problem::{least_squares_error, weights};
pub use simulate::{Learner, Rows};
pub use tables::sunspot_lags;

/// The published figures, with the inputs that their chapter starts with.
pub(crate) fn published() -> anyhow::Result<Vec<plot::Figure>> {
    let first = figures::how_many_features(100, 60)?;
    Ok(vec![first, figures::budget()?, figures::peaking()?])
}
