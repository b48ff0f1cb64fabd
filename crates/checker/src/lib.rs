//! Checks for the notebooks: [`Equations`] compares the two sides of what a chapter derives, and
//! each function here tries the reader's solution of one exercise. [`Problems`] sets each
//! chapter's problems.
//!
//! ```
//! // The reader has forgotten to square the length.
//! let feedback = checker::safe_rate(|rows| {
//!     2.0 / rows.row_iter().map(|row| row.norm()).fold(0.0, f64::max)
//! });
//! assert!(!feedback.is_right());
//! assert!(feedback.to_string().contains("squared"));
//! ```

mod bakker;
mod equations;
mod exercise;
mod features;
mod memory;
mod problems;
mod race;
mod signals;
mod stone;
mod value;

pub use bakker::{descent_error, largest_root, safe_rate};
pub use equations::Equations;
pub use exercise::Feedback;
pub use features::lms_error;
pub use memory::block_errors;
pub use problems::Problems;
pub use race::own_rule;
pub use signals::cancel;
pub use stone::{errors_after, expected_weights, regression, trial, unit_weights};
pub use value::{Numbers, Returned, foreign, unwritten};
