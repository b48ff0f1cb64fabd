//! Checks on what callers pass in and get back.

use nalgebra::{DMatrix, DVector};

use crate::Error;

/// How far mirror entries may differ, relative to their scale. Products such as XᵀX are seldom
/// symmetric to the last bit.
const ASYMMETRY: f64 = 64.0 * f64::EPSILON;

/// Accepts a square, finite, symmetric matrix with at least one entry.
pub(crate) fn symmetric(matrix: &DMatrix<f64>) -> Result<(), Error> {
    let (rows, columns) = matrix.shape();
    if matrix.is_empty() {
        return Err(Error::Empty);
    }
    if rows != columns {
        return Err(Error::NotSquare { rows, columns });
    }
    finite_matrix(matrix)?;
    let deviations = matrix.map_diagonal(|variance| variance.abs().sqrt());
    for row in 0..rows {
        for column in row + 1..columns {
            let (value, mirror) = (matrix[(row, column)], matrix[(column, row)]);
            let scale = value.abs().max(deviations[row] * deviations[column]);
            if (value - mirror).abs() > ASYMMETRY * scale {
                return Err(Error::NotSymmetric {
                    row,
                    column,
                    value,
                    mirror,
                });
            }
        }
    }
    Ok(())
}

/// Accepts finite entries, given as (row, column, value).
fn finite(mut entries: impl Iterator<Item = (usize, usize, f64)>) -> Result<(), Error> {
    match entries.find(|entry| !entry.2.is_finite()) {
        Some((row, column, value)) => Err(Error::NotFinite { row, column, value }),
        None => Ok(()),
    }
}

pub(crate) fn finite_matrix(matrix: &DMatrix<f64>) -> Result<(), Error> {
    let rows = matrix.nrows();
    let entries = matrix.as_slice().iter().enumerate();
    finite(entries.map(|(i, &value)| (i % rows, i / rows, value)))
}

pub(crate) fn finite_diagonal(values: &DVector<f64>) -> Result<(), Error> {
    finite(values.iter().enumerate().map(|(i, &value)| (i, i, value)))
}

/// Accepts a finite last row for a matrix that had `features` rows before.
pub(crate) fn border(features: usize, border: &DVector<f64>, variance: f64) -> Result<(), Error> {
    length("entries in the border", features, border.len())?;
    let row = border.iter().chain([&variance]).enumerate();
    finite(row.map(|(column, &value)| (features, column, value)))
}

pub(crate) fn length(what: &'static str, expected: usize, found: usize) -> Result<(), Error> {
    if expected == found {
        Ok(())
    } else {
        Err(Error::Length {
            what,
            expected,
            found,
        })
    }
}

/// Accepts computed values that did not overflow.
pub(crate) fn in_range(values: &DVector<f64>) -> Result<(), Error> {
    if values.iter().all(|value| value.is_finite()) {
        Ok(())
    } else {
        Err(Error::Overflow)
    }
}
