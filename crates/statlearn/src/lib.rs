//! What the delta rule learns from random pairs, and how fast.
//!
//! When every trial draws its pair (**i**, **t**) afresh from one distribution, the expected
//! weights depend only on R_I = E\[i iᵀ\] and R_IO = E\[t iᵀ\] (Stone's Eqs. 8–12):
//!
//! ```text
//! E[W(n)] = E[W(n−1)] (I − η R_I) + η R_IO   →   R_IO R_I⁺
//! ```
//!
//! That limit is multiple regression. Single runs jitter around it, by an amount that the fourth
//! moments predict.
//!
//! ```
//! use delta::{Pairs, Rate};
//! use nalgebra::dmatrix;
//! use statlearn::{Dataset, Scale};
//!
//! let pairs = Pairs::new(dmatrix![100.0, 200.0, 300.0], dmatrix![503.0, 1003.0, 1503.0])?;
//! let raw = Dataset::new(pairs)?.with_bias(true);
//! let fit = raw.regression()?;
//! assert_eq!((fit.bias[0], fit.weights[0]), (3.0, 5.0));
//!
//! // How many trials, at half the largest safe rate, bring the expected error down to 0.01?
//! let trials = |data: &Dataset| {
//!     let rate = Rate::stone(data.bounds()?.mean_square.as_stone() / 2.0)?;
//!     statlearn::Result::Ok(data.lms()?.curve(rate).steps_to(0.01))
//! };
//! assert!(trials(&raw)? > Some(100_000.0));
//! assert!(trials(&raw.scaled(Scale::Standardize))? < Some(100.0));
//! # Ok::<(), statlearn::Error>(())
//! ```
//!
//! | To | Use |
//! |---|---|
//! | read each equation as a few lines of code | [`plain`] |
//! | find E\[W(n)\], its limit, or the error of given weights | [`Moments`] |
//! | invert a singular matrix | [`pseudo_inverse`], [`pseudo_inverse_series`] |
//! | scale a table, fit it by regression, bound its rate | [`Dataset`] |
//! | see the axes of the error bowl | [`Modes`] |
//! | predict a learning curve | [`Lms`], [`Curve`] |
//! | simulate many runs | [`Ensemble`], [`Sampler`], [`TrialTypes`] |
//! | judge a model on new rows | [`Split`], [`Dataset::split`], [`Dataset::mse`], [`Dataset::leave_one_out`] |
//!
//! As in `delta`, W is outputs × inputs, and an `mse` is a mean over pairs and outputs.
//! Predictions start from zero weights. No result depends on the number of threads.

mod approximation;
mod bounds;
mod curve;
mod dataset;
mod ensemble;
mod error;
mod frame;
mod inverse;
mod leave_one_out;
mod lms;
mod modes;
mod moments;
pub mod plain;
mod regression;
mod rows;
mod sampler;
mod scaling;
mod split;

pub use approximation::Approximation;
pub use bounds::Bounds;
pub use curve::Curve;
pub use dataset::Dataset;
pub use ensemble::{Ensemble, Stage, Summary};
pub use error::{Error, Result};
pub use inverse::{pseudo_inverse, pseudo_inverse_series};
pub use lms::Lms;
pub use modes::Modes;
pub use moments::Moments;
pub use regression::Model;
pub use sampler::{Normal, Sampler, TrialTypes};
pub use scaling::Scale;
pub use split::Split;
