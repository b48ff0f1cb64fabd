//! Stone's three figures, and those that teach his chapter. Each is a function of computed values.

mod basis;
mod recovery;
mod regression;
mod rule;
mod statistics;

pub use basis::{figure_1, figure_2, figure_3, pair_errors, trial_frame};
pub use recovery::{held_out, residuals};
pub use regression::{approach, xor};
pub use rule::{conflicting_pairs, crosstalk, error_correction};
pub use statistics::{dogs_and_barks, expected_path, mixtures, series};
