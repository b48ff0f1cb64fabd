//! Why an input was refused.

/// Why an input was refused. Fields count from 0, and messages from 1.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The matrix has no entries.
    #[error("the matrix is empty: it needs a number in row 1, column 1")]
    Empty,

    /// The matrix has more rows than columns, or fewer.
    #[error(
        "the matrix is {rows}×{columns}, not square: row {0} and column {0} must both be there",
        rows.min(columns) + 1
    )]
    NotSquare {
        /// How many rows it has.
        rows: usize,
        /// How many columns it has.
        columns: usize,
    },

    /// An entry is infinite or NaN.
    #[error("row {}, column {} is {value}, not a finite number", row + 1, column + 1)]
    NotFinite {
        /// The entry's row.
        row: usize,
        /// The entry's column.
        column: usize,
        /// The entry.
        value: f64,
    },

    /// An entry differs from its mirror image by more than rounding.
    #[error(
        "the matrix is not symmetric: row {0}, column {1} is {value:?}, \
         but row {1}, column {0} is {mirror:?}",
        row + 1,
        column + 1
    )]
    NotSymmetric {
        /// The entry's row.
        row: usize,
        /// The entry's column.
        column: usize,
        /// The entry.
        value: f64,
        /// The entry across the diagonal.
        mirror: f64,
    },

    /// An argument does not have one entry, or row, for each eigenvalue.
    #[error("expected {expected} {what}, one for each eigenvalue, but found {found}")]
    Length {
        /// What was counted.
        what: &'static str,
        /// How many eigenvalues there are.
        expected: usize,
        /// How many were given.
        found: usize,
    },

    /// The given eigenvectors are not of unit length and at right angles.
    #[error("the eigenvectors are not orthonormal")]
    NotOrthonormal,

    /// The feature to drop is past the last one.
    #[error("there is no feature {}: the matrix has {features}", feature.saturating_add(1))]
    NoSuchFeature {
        /// The feature asked for.
        feature: usize,
        /// How many there are.
        features: usize,
    },

    /// The entries are finite, but an eigenvalue is not.
    #[error("an eigenvalue is beyond 1.8e308, the largest number: scale the matrix down")]
    Overflow,
}
