//! Why a file cannot be read, and where.

use std::fmt;

use report::words::{amount, count, harmless, list, number, quoted};

use crate::cell::{UNCALCULATED, is_boolean, is_time, unit};
use crate::limits::{MAX_COLUMNS, MAX_LINES, MAX_MATRIX, MAX_ROW_BYTES};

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

    #[error(
        "line {line}, byte {byte}: this is not UTF-8 text; save the file as \"CSV UTF-8\" and \
         try again"
    )]
    Undecodable { line: usize, byte: usize },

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

    #[error("line {line}: the row is longer than the limit of {} MB", MAX_ROW_BYTES >> 20)]
    LongRow { line: usize },

    #[error("line {line}, column {column}: a quote opens here and never closes")]
    OpenQuote { line: usize, column: usize },

    #[error(
        "line {line}: a quote (\") opens here and runs on over the next rows; delete it, or write \
         \"\"\"\" for a ditto mark"
    )]
    StrayQuote { line: usize },

    #[error("the file has more than the limit of {} lines", amount(MAX_LINES as f64))]
    TooLong,

    #[error("the table needs more memory than the limit of {}", size(*limit))]
    TooLarge { limit: u64 },

    #[error(
        "the matrix has more than the limit of {} or columns",
        count(MAX_MATRIX, "row")
    )]
    MatrixTooLarge,

    /// The columns asked for are found `both` as names in this row and as positions, or neither.
    #[error(
        "line {line} ({}) may hold names or data, and the columns asked for are {}",
        quoted(row),
        if *both { "found both as names there and as positions".to_owned() }
        else { format!("neither names there nor positions from 1 to {columns}") }
    )]
    AmbiguousHeader {
        line: usize,
        row: String,
        columns: usize,
        both: bool,
    },

    #[error("line {line} has {}, but {}", count(*found, "cell"), width(*header, *expected, *found))]
    Ragged {
        line: usize,
        found: usize,
        header: Option<usize>,
        expected: usize,
    },

    #[error(
        "columns {first} and {second} are both named {}; rename one",
        quoted(name)
    )]
    RepeatedName {
        name: String,
        first: usize,
        second: usize,
    },

    /// A word, an infinity or an ambiguous number stands where a number is needed.
    #[error("{place}, column {}: {problem}", quoted(column))]
    Cell {
        place: Place,
        column: String,
        problem: String,
    },

    #[error("no column is named {}; {hint}", quoted(name))]
    UnknownColumn { name: String, hint: String },

    #[error("{} could mean any of {}; type it exactly", quoted(name), all(matches))]
    AmbiguousName { name: String, matches: Vec<String> },

    #[error("column {} is asked for twice, as a target or a feature", quoted(.0))]
    SelectedTwice(String),

    #[error("column {} holds no numbers", quoted(.0))]
    NoNumbers(String),

    #[error("name at least one column to predict")]
    NoTarget,

    #[error("no numeric column is left to be a feature{}", aside(.0))]
    NoFeatures(Vec<String>),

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

    /// A fault of a matrix, by its own row and column, which leave out titles and names.
    #[error("row {row}, column {column} (line {line}): {problem}")]
    Entry {
        row: usize,
        column: usize,
        line: usize,
        problem: String,
    },
}

/// What a ragged row is measured against. With one cell too many, either end may lack its name.
fn width(header: Option<usize>, expected: usize, found: usize) -> String {
    match header {
        None => format!("other rows have {expected}"),
        Some(line) if found != expected + 1 => format!("the header on line {line} has {expected}"),
        Some(line) => format!(
            "the header on line {line} has {expected}; if all rows are so, add the missing name: \
             first if the rows start with their own names, and otherwise where it belongs"
        ),
    }
}

fn aside(notes: &[String]) -> String {
    notes.iter().map(|note| format!("; {note}")).collect()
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
