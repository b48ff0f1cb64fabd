//! Bakker, Kraaijveld, Duin and Schmidt, "On the Speed of Training Networks with Correlated Features".

pub(crate) mod claims;
pub mod echo;
mod examples;
pub mod figures;
mod network;
pub mod published;
pub mod race;
pub(crate) mod tuning;

pub use examples::{independent, with_feature};
pub use network::Network;
pub use tuning::best_rate;
