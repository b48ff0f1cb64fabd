//! Why a file cannot be read, and where.

use std::fmt;

use report::words::{amount, count, harmless, list, number, quoted};

use crate::cell::{UNCALCULATED, is_boolean, is_time, unit};
use crate::limits::{MAX_COLUMNS, MAX_LINES, MAX_MATRIX};

/// Where a row is in its file, counted from 1.
#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Place {
    /// A line of a text file.
    Line(usize),
    /// A row of a sheet, a Parquet file or a data frame.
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

    /// The file is malformed or past a limit, and no option mends that.
    #[error("{0}")]
    File(String),

    #[error("this Parquet file cannot be read: {}", harmless(.0))]
    Parquet(String),

    #[error("this workbook cannot be read: {}", harmless(.0))]
    Workbook(String),

    #[error("the file is compressed with {0}; unpack it first")]
    Compressed(&'static str),

    #[error(
        "this is {format}, which a build without the `{feature}` feature cannot read; save it as \
         CSV"
    )]
    NotBuilt {
        format: &'static str,
        feature: &'static str,
    },

    #[error("several sheets hold a table: {}", all(.0))]
    SeveralSheets(Vec<String>),

    #[error("no sheet is named {}; the workbook has {}", quoted(name), all(sheets))]
    UnknownSheet { name: String, sheets: Vec<String> },

    #[error("a sheet is asked for, but this file is not a workbook")]
    NotAWorkbook,

    #[error("the file is empty: there is nothing at row 1, column 1")]
    Empty,

    #[error("the file has a header but no rows")]
    NoRows,

    #[error("the file has more than the limit of {} lines", amount(MAX_LINES as f64))]
    TooLong,

    #[error("the table needs more memory than the limit of {}", size(*limit))]
    TooLarge { limit: u64 },

    #[error(
        "the matrix has more than the limit of {} or columns",
        count(MAX_MATRIX, "row")
    )]
    MatrixTooLarge,

    /// The first row may hold names or data, and the columns asked for do not tell which.
    #[error("{0}")]
    AmbiguousHeader(String),

    /// The place, the column and the problem of a cell that is no finite number, or is ambiguous.
    #[error("{0}, column {column}: {2}", column = quoted(.1))]
    Cell(Place, String, String),

    #[error("no column is named {}; {hint}", quoted(name))]
    UnknownColumn { name: String, hint: String },

    /// These columns cannot serve as the targets or the features.
    #[error("{0}")]
    Choice(String),

    #[error("name at least one column to predict")]
    NoTarget,

    #[error("no numeric column is left to be a feature{0}")]
    NoFeatures(String),

    #[error(
        "with column {}, and any levels or lags of it, there are more than the limit of \
         {MAX_COLUMNS} features or targets",
        quoted(.0)
    )]
    TooWide(String),

    #[error(
        "{} is no lag; give a count of rows from 1, such as 3, a column with one, such as x=3, \
         or chosen lags, such as 2,9 or 3..5",
        quoted(.0)
    )]
    BadLags(String),

    #[error(
        "lags need the rows in order of time, but {} goes back at {place}, and often; sort the \
         rows with the oldest first",
        quoted(column)
    )]
    Unordered { column: String, place: Place },

    #[error(
        "a lag of {lag} needs more than {}, and the table has {rows}",
        count(*lag, "row")
    )]
    TooShort { lag: usize, rows: usize },

    #[error("no row is complete; values are missing in {0}")]
    NoCompleteRows(String),
}

pub(crate) fn all(names: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    list(names.into_iter().map(|name| quoted(name.as_ref())))
}

/// Says what a word among numbers is, where that is plain, and what to write in its place.
pub(crate) fn not_a_number(text: &str) -> String {
    let instead = if unit(text) == Some("%") {
        " but a percentage; save the column without the % sign"
    } else if unit(text).is_some() {
        " but has a unit; save the column as plain numbers, with the unit in its name"
    } else if text == UNCALCULATED {
        " but a formula that was never calculated; open the workbook in a spreadsheet program, \
         recalculate it and save it"
    } else if is_time(text) {
        " but a time or a duration; save it as a number, such as seconds"
    } else if is_boolean(text) {
        " but a Boolean; write 1 and 0, or have the column encoded"
    } else {
        "; correct it, write NA if it is missing, or leave the column out"
    };
    format!("{} is not a number{instead}", quoted(text))
}

fn size(bytes: u64) -> String {
    match bytes as f64 {
        bytes @ 1e9.. => format!("{} GB", number(bytes / 1e9)),
        bytes => format!("{} MB", number(bytes / 1e6)),
    }
}
