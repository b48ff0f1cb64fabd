//! Bakker's figure, and those that teach the paper. Each is a function of computed values.

mod bowl;
mod crossings;
mod curves;
mod eigenvalues;
mod feature;
mod handles;
mod multilayer;
mod rules;
mod signals;
mod speed;
mod stretched;

pub use bowl::{edge_of_stability, error_bowl, momentum, rate_frame};
pub use crossings::{crossings_frame, figure_1, figure_1_named};
pub use curves::{learning_curves, lms_explodes, mode_decay};
pub use feature::{condition_number, interlacing};
pub(super) use handles::valley_handle;
pub use handles::with_handles;
pub use multilayer::{multilayer, multilayer_rate, new_path};
pub use rules::{quartiles, race};
pub use signals::{echo_canceller, sunspots, two_cures};
pub use speed::{input_scaling, largest_matters, never_faster};
