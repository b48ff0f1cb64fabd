//! The simulations behind the book's claims and figures.
//!
//! They are apart from `papers` so that only they need optimising. Use them through that crate.

pub mod echo;
mod learner;
pub mod memory;
mod network;
pub mod problem;
pub mod race;
pub mod random;
mod spread;
mod tuning;

pub use learner::{Learner, Rows};
pub use network::{Network, sine_fits};
pub use spread::Spread;
pub use tuning::best_rate;
