//! The values that several commands' flags take.

use std::path::{Path, PathBuf};

use delta::Rate;

use crate::output::check_writable;

pub(super) fn rate(text: &str) -> Result<Rate, &'static str> {
    let rate = text.parse().ok().and_then(|eta| Rate::stone(eta).ok());
    rate.ok_or("expected a positive number, such as 0.01 or 1e-6")
}

pub(super) fn epsilon(text: &str) -> Result<f64, &'static str> {
    match text.parse() {
        Ok(epsilon @ 0.0..f64::INFINITY) => Ok(epsilon),
        _ => Err("expected zero or a positive number, such as 0.001"),
    }
}

pub(super) fn count(text: &str) -> Result<usize, &'static str> {
    match text.parse::<f64>() {
        Ok(n @ 1.0..=1e15) if n.fract() == 0.0 => Ok(n as usize),
        _ => Err("expected a whole number from 1 to 1e15, such as 5000 or 2e6"),
    }
}

/// Tries the place of a file of this kind, before the work that would be lost.
pub(super) fn writable<'a>(
    path: &'a Option<PathBuf>,
    kind: &str,
) -> anyhow::Result<Option<&'a Path>> {
    path.iter()
        .try_for_each(|path| check_writable(path, kind))?;
    Ok(path.as_deref())
}
