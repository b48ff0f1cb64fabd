//! Bakker, Kraaijveld, Duin and Schmidt, "On the Speed of Training Networks with Correlated Features".

pub(crate) mod claims;
mod examples;
pub mod figures;
pub mod published;

pub use examples::{independent, with_feature};
pub use simulate::{Network, best_rate, echo, race};
