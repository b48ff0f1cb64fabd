//! Bakker's figure, and those that teach the paper. Each is a function of computed values.

mod bowl;
mod crossings;
mod curves;
mod feature;

pub use bowl::{edge_of_stability, error_bowl, rate_frame};
pub use crossings::{crossings_frame, figure_1};
pub use curves::{input_scaling, learning_curves, lms_explodes, mode_decay};
pub use feature::{condition_number, interlacing, multilayer, never_faster};
