//! Why a file cannot be read, and where.

use std::fmt;

use crate::{MAX_COLUMNS, count, list, quote};

/// Where a row is in its file, counted from 1.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Place {
    /// A line of a text file.
    Line(usize),
    /// A row of a Parquet file.
    Row(usize),
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Line(line) => write!(f, "line {line}"),
            Self::Row(row) => write!(f, "row {row}"),
        }
    }
}

/// Why a table or a matrix cannot be read. Lines, rows and columns count from 1.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message documents its variant and fields")]
pub enum Error {
    #[error(transparent)]
    Io(#[from] std::io::Error),

    #[error(
        "line {line}, byte {byte}: this is not UTF-8 text; save the file as \"CSV UTF-8\" and \
         try again"
    )]
    Undecodable { line: usize, byte: usize },

    #[error("this Parquet file cannot be read: {0}")]
    Parquet(String),

    #[error("polars cannot read the rows from line {line} on: {reason}")]
    Unreadable { line: usize, reason: String },

    #[error("the file is empty: there is nothing at row 1, column 1")]
    Empty,

    #[error("the file has a header but no rows")]
    NoRows,

    #[error("line {line}: the row is longer than the limit of {megabytes} MB")]
    LongRow { line: usize, megabytes: usize },

    #[error("line {line}, column {column}: a quote opens here and never closes")]
    OpenQuote { line: usize, column: usize },

    #[error("the table has {0} columns, and the limit is {MAX_COLUMNS}")]
    TooWide(usize),

    #[error(
        "line {line} has {}, but the header on line {header} has {expected}",
        count(*found, "cell")
    )]
    Ragged {
        line: usize,
        found: usize,
        header: usize,
        expected: usize,
    },

    #[error(
        "columns {first} and {second} are both named {}; rename one",
        quote(name)
    )]
    RepeatedName {
        name: String,
        first: usize,
        second: usize,
    },

    #[error(
        "{place}, column {}: {} is not a number; correct it, write NA if it is missing, or \
         leave the column out",
        quote(column),
        quote(text)
    )]
    NotANumber {
        place: Place,
        column: String,
        text: String,
    },

    #[error(
        "{place}, column {}: the value is infinite, or too large for a 64-bit float; correct \
         it, or write NA if it is missing",
        quote(column)
    )]
    Infinite { place: Place, column: String },

    #[error(
        "{place}, column {}: {} is ambiguous: {reason}",
        quote(column),
        quote(text)
    )]
    Ambiguous {
        place: Place,
        column: String,
        text: String,
        reason: &'static str,
    },

    #[error("no column is named {}; {hint}", quote(name))]
    UnknownColumn { name: String, hint: String },

    #[error(
        "{} could mean any of {}; type it exactly",
        quote(name), list(matches.iter().map(|name| quote(name)))
    )]
    AmbiguousName { name: String, matches: Vec<String> },

    #[error("column {} is asked for twice, as a target or a feature", quote(.0))]
    SelectedTwice(String),

    #[error("column {} holds no numbers", quote(.0))]
    NoNumbers(String),

    #[error("name at least one column to predict")]
    NoTarget,

    #[error("no numeric column is left to be a feature{}", aside(.0))]
    NoFeatures(Vec<String>),

    #[error("no row is complete; values are missing in {0}")]
    NoCompleteRows(String),

    /// A fault of a matrix, by its own row and column, which leave out titles and names.
    #[error("row {row}, column {column} (line {line}): {problem}")]
    Entry {
        row: usize,
        column: usize,
        line: usize,
        problem: String,
    },
}

fn aside(notes: &[String]) -> String {
    notes.iter().map(|note| format!("; {note}")).collect()
}
