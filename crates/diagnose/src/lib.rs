//! How the delta rule will fare on a table, and a run to show it.
//!
//! Along each eigenvector of R = E\[x xᵀ\], learning at rate η leaves this much error after n
//! steps, on top of the least-squares error (Bakker's Eqs. 5 and 8):
//!
//! ```text
//! shareₖ (1 − η λₖ)²ⁿ
//! ```
//!
//! So λmax limits the rate, and a small λ is slow only if the target has a share in it.
//! [`Problem::diagnose`] works out what that means for named columns, and [`Problem::train`] runs
//! the rule. Both results print as text, show in a notebook, and convert to JSON.
//!
//! ```
//! use diagnose::{Problem, Scale, Settings};
//! use nalgebra::dmatrix;
//!
//! let (mass, price) = (dmatrix![100.0; 200.0; 300.0], dmatrix![503.0; 1003.0; 1503.0]);
//! let raw = Problem::new(&["mass"], &mass, &["price"], &price)?;
//! assert_eq!(raw.diagnose()?.best_scale(), Scale::Standardize);
//!
//! let outcome = raw.scaled(Scale::Standardize).train(&Settings::default())?;
//! assert!((outcome.model().weights[0] - 5.0).abs() < 1e-9);
//! # Ok::<(), diagnose::Error>(())
//! ```

// One `json!` holds all the keys of a diagnosis.
#![recursion_limit = "256"]

// The analysis, which gives typed results.
mod diagnosis;
mod error;
mod new_rows;
mod plan;
mod problem;
mod remedy;
mod rows;
mod theory;
mod tolerance;
mod training;
mod weights;

// What is made from those.
mod code;
mod curves;
mod figures;
mod form;
mod json;
mod phrases;
mod text;

pub use delta::{Rate, Rule};
pub use diagnosis::Diagnosis;
pub use error::{Error, Result};
pub use form::{Form, Reading};
pub use new_rows::{Adding, Budget};
pub use problem::Problem;
pub use remedy::Remedy;
pub use statlearn::{Model, Scale};
pub use training::{Divergence, Length, Order, Outcome, Settings};
