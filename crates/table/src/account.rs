//! The record of what became of a file, and its wording.

use std::collections::BTreeSet;
use std::fmt::Display;

use report::words::{amount, count, list, plural, quoted};
use serde::Serialize;

use crate::error::{Place, all};
use crate::kind::Kind;

/// One thing that was left out, assumed or noticed on the way from a file to a
/// [`Selection`](crate::Selection). It displays as a note.
// `thiserror` is here for its `Display`, which keeps each note beside its fields.
#[derive(Debug, Clone, PartialEq, Serialize, thiserror::Error)]
#[serde(tag = "kind", rename_all = "snake_case")]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's text documents its fields")]
pub enum Finding {
    /// These `rows` were skipped above the table's first `line`, which may be its `header`.
    #[error(
        "skipped {} above {}line {line}",
        count(*rows, "row"), if *header { "the header on " } else { "" }
    )]
    Titles {
        rows: usize,
        line: usize,
        header: bool,
    },
    /// A row of units or a title was skipped under the header.
    #[error("skipped line {line} ({}) as units or a title", quoted(text))]
    Subheading { line: usize, text: String },
    /// These `lines` were skipped as comments or a footer. The first is given.
    #[error(
        "skipped {} of comments or notes, starting at line {line} ({})",
        count(*lines, "line"), quoted(text)
    )]
    Comments {
        lines: usize,
        line: usize,
        text: String,
    },
    /// A row of numbers was taken for the header.
    #[error(
        "took the numbers on line {line} ({}) for the columns' names",
        quoted(text)
    )]
    NumbersAsNames { line: usize, text: String },
    /// The first row was taken for data.
    #[error("took line {line} for data: there is no header, so the columns are numbered from 1")]
    NoHeader { line: usize },
    /// These rows of a sheet are hidden, and were read.
    #[error(
        "read {}, like the others; delete any that should not count",
        tally(*rows, "hidden row", Place::Row(*first))
    )]
    HiddenRows { rows: usize, first: usize },
    /// These columns of a sheet are hidden, and were read.
    #[error("read {} like the others: {}", count(names.len(), "hidden column"), all(names))]
    HiddenColumns { names: Vec<String> },
    /// A sheet has merged `ranges`, of which the `first` is given.
    #[error(
        "the sheet has {}; a merged value counts in each of its rows, but only in its first column",
        tally(*ranges, "merged range", first)
    )]
    Merged { ranges: usize, first: String },
    /// These `cells` of a sheet have a formula, but no result.
    #[error(
        "the sheet has {}; open the workbook in a spreadsheet program, recalculate it and save it",
        tally(*cells, "uncalculated formula", first)
    )]
    Uncalculated { cells: usize, first: String },
    /// These `cells` of a sheet are durations, and were read as seconds.
    #[error("read {}, as seconds", tally(*cells, "duration", first))]
    Durations { cells: usize, first: String },
    /// These columns were left out. If they are not `named`, the names are their places.
    #[error("left out {}", columns(*reason, names, *named))]
    Columns {
        reason: Kind,
        names: Vec<String>,
        named: bool,
    },
    /// Two levels differ only in case or spacing, and stay apart.
    #[error(
        "column {} has the levels {}; spell them alike if they are one",
        quoted(column),
        all(levels)
    )]
    SimilarLevels { column: String, levels: [String; 2] },
    /// The first `rows` have too few before them for the lags.
    #[error("left out {} at the start, for want of earlier values", count(*rows, "row"))]
    LagWindow { rows: usize },
    /// These `rows` were left out, since their lags reach back across a gap.
    #[error(
        "left out {}, since no lag reaches back across a blank row or a new start",
        tally(*rows, "row", first)
    )]
    Gaps { rows: usize, first: Place },
    /// By `column`, a new series starts so many `times`, and each is a gap.
    #[error(
        "by {}, the rows are several series, one under another, with {}",
        quoted(column), tally(*times, "new start", first)
    )]
    Restarts {
        column: String,
        times: usize,
        first: Place,
    },
    /// These `rows` have the same time in `column` as the row above.
    #[error(
        "{} is the same as in the row above in {}; if several series take turns, sort by series \
         and then by time, or the lags will mix them",
        quoted(column), tally(*rows, "row", first)
    )]
    SameTime {
        column: String,
        rows: usize,
        first: Place,
    },
    /// New rows have `levels` that were not learned, and these count as missing.
    #[error(
        "{first}, column {}: the model never saw {}, which will count as missing",
        quoted(column),
        all(levels)
    )]
    UnseenLevels {
        column: String,
        levels: Vec<String>,
        first: Place,
    },
    /// These `rows`, `of` all that there are, were left out for a missing value.
    #[error(
        "left out {} of {}, starting at {first}, for missing values in {}",
        count(*rows, "row"), amount(*of as f64), missing_values(columns)
    )]
    Incomplete {
        rows: usize,
        of: usize,
        first: Place,
        columns: Vec<Sparse>,
    },
    /// These `rows` sum up others, and were left out. The first is at `place`.
    #[error("left out {}, as the total or the mean of other rows", tally(*rows, "row", place))]
    Total { rows: usize, place: Place },
}

/// A column that has missing values.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Sparse {
    /// As the file spells it.
    pub name: String,
    /// How many of its cells are missing.
    pub missing: usize,
    /// How those that are not empty are written.
    pub spellings: Vec<String>,
    /// How many rows would come back without it. A target has none, since it must stay.
    pub regained: Option<usize>,
}

impl Finding {
    /// Its `kind`, its fields, and its `note`.
    pub fn to_json(&self) -> serde_json::Value {
        let mut json = serde_json::json!(self);
        json["note"] = self.to_string().into();
        json
    }
}

/// As in "3 rows, starting at line 7".
fn tally(n: usize, noun: &str, first: impl Display) -> String {
    let at = plural(n, "at", "starting at");
    format!("{}, {at} {first}", count(n, noun))
}

/// The columns that are left out for one reason, with what it means.
fn columns(reason: Kind, names: &[String], named: bool) -> String {
    let explanation = match reason {
        _ if !named => return format!("{}: {}", count(names.len(), "unnamed column"), list(names)),
        Kind::Percent => "; save the numbers without % to use them",
        Kind::Quantity => "; to use numbers with a unit, save them without it",
        Kind::Identifier => ", with a level for nearly every row",
        Kind::Constant => ", with only one level",
        Kind::Index => "; an index is a feature only if it is named",
        Kind::Unreadable => ", damaged or stored in a form that cannot be decoded",
        _ => "",
    };
    let columns = count(names.len(), &format!("{reason} column"));
    format!("{columns}: {}{explanation}", all(names))
}

/// Each column with its count, and then the spellings.
pub(crate) fn missing_values(columns: &[Sparse]) -> String {
    let each = |one: &Sparse| format!("{} ({})", quoted(&one.name), one.missing);
    let counts = list(columns.iter().map(each));
    let spellings: BTreeSet<_> = columns.iter().flat_map(|one| &one.spellings).collect();
    match all(spellings).as_str() {
        "" => counts,
        words => format!("{counts}, taking {words} as missing"),
    }
}
