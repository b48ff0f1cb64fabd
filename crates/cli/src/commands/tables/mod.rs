//! The commands that read the user's own files: `border`, `diagnose` and `train`.

pub(crate) mod border;
pub(crate) mod diagnose;
mod input;
mod progress;
pub(crate) mod train;
