//! One module for each command, with its `Args` and its `run`.

pub(crate) mod check;
pub(crate) mod reproduce;
