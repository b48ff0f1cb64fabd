//! Stone, "An Analysis of the Delta Rule and the Learning of Statistical Associations".

pub(crate) mod claims;
mod experiments;
pub mod figures;
pub(crate) mod published;
mod reconstruction;

pub(crate) use experiments::traced_by;
pub use experiments::{evoked, history, presentations, traced, trained};
pub use reconstruction::{reconstruction, secret_recovery, wrong_patterns};
pub use simulate::memory::{learning_speed, recall_errors};
pub use simulate::random::random_keys;
