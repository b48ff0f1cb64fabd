//! Which row holds the names, if any does, and where the data start.

use std::collections::HashSet;

use crate::account::Finding;
use crate::cell::{Cell, are_numbered, is_damaged_value, is_unit};
use crate::error::Error;
use crate::names;
use crate::options::Options;
use crate::records::{self, Record};
use crate::shape::{Shape, is_label};

/// How many rows of units or titles may stand between the header and the data.
const SUBHEADINGS: usize = 2;

#[derive(Default)]
pub(crate) struct Header {
    /// An unnamed column has an empty name.
    pub(crate) names: Vec<String>,
    /// The line of the names, unless they are positions.
    pub(crate) line: Option<usize>,
    /// Whether each row starts with a name for which the header has no cell, as R writes them.
    pub(crate) row_names: bool,
    /// Whether the names could as well have been a row of data.
    pub(crate) doubtful: bool,
    /// The lines before this one hold no data.
    pub(crate) data_from: usize,
    pub(crate) account: Vec<Finding>,
}

/// The opening rows, with what is known of them.
struct Opening<'a> {
    rows: &'a [Record],
    shape: &'a Shape,
    options: &'a Options,
    /// The first row that is plainly data, unless it is a header of numbers.
    first_data: Option<usize>,
}

/// How well a row would serve as the header. The fields are compared in their order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Candidate {
    has_columns_asked_for: bool,
    /// How many different words it has over the numeric columns.
    names: usize,
    is_no_comment: bool,
    is_neither_units_nor_values: bool,
    /// Of equals, the last is nearest to the data.
    row: usize,
}

/// `rows` is not empty.
pub(crate) fn find(rows: &[Record], shape: &Shape, options: &Options) -> Result<Header, Error> {
    let opening = Opening {
        rows,
        shape,
        options,
        first_data: rows.iter().position(|row| shape.is_data(row)),
    };
    match opening.worded_header() {
        _ if options.header == Some(false) => Ok(opening.without_names()),
        Some(row) => Ok(opening.with_names(row)),
        None => opening.settle_first_row(),
    }
}

impl Opening<'_> {
    /// A row's cells as names, without trailing empty ones. A comment gives names only if it has
    /// one for each column, as those of NumPy's `savetxt` have.
    fn names(&self, row: usize) -> Vec<String> {
        let row = &self.rows[row];
        if !self.shape.is_comment(row) {
            return row.cells().take(row.filled()).map(str::to_owned).collect();
        }
        let fits = |names: &Vec<String>| names.len() == self.shape.width;
        let mut ways = comment_names(row, self.shape.separator);
        ways.find(fits).unwrap_or_default()
    }

    /// `1`, `2`, … The border of a table of pipes is no column.
    fn positions(&self) -> Vec<String> {
        let is_bordered = |row: &Record| row.len() < self.shape.length || row.cell(0).is_empty();
        let border = self.shape.separator == b'|' && self.rows.iter().all(is_bordered);
        let numbers = (1..).map(|position: usize| position.to_string());
        let names = border.then(String::new).into_iter().chain(numbers);
        names.take(self.shape.width).collect()
    }

    fn is_comment(&self, row: usize) -> bool {
        self.shape.is_comment(&self.rows[row])
    }

    /// Whether these names reach as far as the last numeric column.
    fn covers_numbers(&self, names: &[String]) -> bool {
        self.shape.numeric.last() < Some(&names.len())
    }

    /// A row is a candidate if it has a word over some numeric column, and is no title.
    fn candidate(&self, row: usize) -> Option<Candidate> {
        let (names, numeric) = (self.names(row), &self.shape.numeric);
        let row_names = self.has_row_names(row, &names);
        let name_over = |&column: &usize| {
            let name = names.get(column.checked_sub(usize::from(row_names))?)?;
            // pandas and R leave the name of their index column blank.
            (Cell::parse(name) == Cell::Word || column == 0 && name.is_empty()).then_some(&**name)
        };
        let distinct: HashSet<&str> = numeric.iter().filter_map(name_over).collect();
        let words = || distinct.iter().copied();
        let is_title = numeric.len() > 2 && names.iter().filter(|it| !it.is_empty()).count() == 1;
        (!is_title && words().any(|name| !name.is_empty())).then(|| Candidate {
            has_columns_asked_for: (self.covers_numbers(&names) || row_names)
                && self.options.asks_among(&names),
            names: distinct.len(),
            is_no_comment: !self.is_comment(row),
            is_neither_units_nor_values: !are_units(words()) && !words().all(is_damaged_value),
            row,
        })
    }

    /// The row of words that best names the numeric columns.
    fn worded_header(&self) -> Option<usize> {
        let first_data = self.first_data.unwrap_or(self.rows.len());
        let best = (0..first_data).filter_map(|row| self.candidate(row)).max();

        // Lines such as "Altitude,120" look like data, but may stand above the header.
        let below = (first_data..self.rows.len()).take_while(|&row| self.rows[row].words() > 0);
        let below = below.filter(|&row| self.rows[row].numbers() == 0);
        let below = below.filter_map(|row| self.candidate(row));
        let mut candidates = best.into_iter().chain(below);
        if let Some(asked) = candidates.find(|it| it.has_columns_asked_for) {
            return Some(asked.row);
        }

        // A comment or a short row is only a title if the columns are asked for in another way.
        let row = best?.row;
        let may_be_title = self.is_comment(row) || !self.covers_numbers(&self.names(row));
        let asked_otherwise = self.options.asks_among(&self.positions())
            || (self.first_data).is_some_and(|first| self.options.asks_among(&self.names(first)));
        (!(may_be_title && asked_otherwise)).then_some(row)
    }

    /// Whether the rows below have one cell more than these names, and start with a row's name.
    /// A header that has lost its last name must not pass, so the rows' names must be quoted, as
    /// R saves them, or the header must be indented past them, as R and pandas print it.
    fn has_row_names(&self, header: usize, names: &[String]) -> bool {
        let is_row = |row: &&Record| !self.shape.is_comment(row) && !self.shape.is_prose(row);
        let rows = || self.rows[header + 1..].iter().filter(is_row);
        let is_named = |row: &Record| Cell::parse(row.cell(0)) == Cell::Word;
        let is_printed = self.shape.separator == b' '
            && self.rows[header].indented
            && (rows().all(is_named) || are_numbered(rows().map(|row| row.cell(0))));
        let mut seen = HashSet::new();
        names.len() + 1 == self.shape.width
            && self.rows[header].len() == names.len()
            && rows().all(|row| row.len() == self.shape.width && seen.insert(row.cell(0)))
            && (is_printed || rows().all(|row| row.quoted))
    }

    /// The first row that is no title, where there is no header of words.
    fn first_row(&self) -> usize {
        let (shape, rows) = (self.shape, self.rows);
        let fallback = || rows.iter().position(|row| !shape.is_comment(row));
        let first_data = self.first_data.or_else(fallback).unwrap_or(0);
        let belongs = |row: &&Record| {
            let is_whole = row.len() == shape.length && 2 * row.filled() > shape.width;
            !shape.is_comment(row) && (is_whole && !shape.is_prose(row) || row.words() == 0)
        };
        first_data - rows[..first_data].iter().rev().take_while(belongs).count()
    }

    /// Decides whether a first row with no words over the numbers holds names or data.
    fn settle_first_row(&self) -> Result<Header, Error> {
        let (first, options) = (self.first_row(), self.options);
        let (row, names) = (&self.rows[first], self.names(first));
        let values = self.shape.values(row).skip_while(|text| text.is_empty());
        if options.header == Some(true) {
            return Ok(self.with_names(first));
        }
        if are_numbered(values) {
            return Ok(self.with_numbers_for_names(first, false));
        }
        let positions = self.positions();
        let (by_name, by_position) = (options.asks_among(&names), options.asks_among(&positions));
        let repeats =
            || names::check_distinct(names.iter().map(String::as_str).enumerate()).is_err();
        match (by_name, by_position) {
            (false, true) => Ok(self.without_names()),
            (_, false) if row.numbers() == 0 => Ok(self.with_names(first)),
            _ if by_name == by_position && !options.targets.is_empty() => {
                Err(Error::AmbiguousHeader {
                    line: row.line,
                    row: row.joined(self.shape.separator),
                    columns: positions.iter().filter(|name| !name.is_empty()).count(),
                    both: by_name,
                })
            }
            (false, _) if repeats() => Ok(self.without_names()),
            _ => Ok(self.with_numbers_for_names(first, true)),
        }
    }

    fn with_numbers_for_names(&self, row: usize, doubtful: bool) -> Header {
        let mut header = self.with_names(row);
        let row = &self.rows[row];
        let (line, text) = (row.line, row.joined(self.shape.separator));
        header.account.push(Finding::NumbersAsNames { line, text });
        Header { doubtful, ..header }
    }

    fn with_names(&self, row: usize) -> Header {
        let (mut names, line) = (self.names(row), self.rows[row].line);
        let row_names = self.has_row_names(row, &names);
        if row_names {
            names.insert(0, String::new());
        }
        // A header's trailing separators may stand over cells, such as a note beside a sheet.
        let widest = self.rows[row..].iter().map(Record::filled).max();
        let unnamed = widest.unwrap_or(0).min(self.rows[row].len());
        if unnamed > names.len() && !self.is_comment(row) {
            names.resize(unnamed, String::new());
        }
        let mut account = Vec::from_iter(titles(row, line, true));
        let below = (row + 1..self.rows.len()).filter(|&row| !self.is_comment(row));
        let below = below.take(SUBHEADINGS).map(|row| &self.rows[row]);
        let mut data_from = line + 1;
        for row in below.take_while(|row| self.is_subheading(row)) {
            let (line, text) = (row.line, row.joined(self.shape.separator));
            account.push(Finding::Subheading { line, text });
            data_from = line + 1;
        }
        Header {
            names,
            line: Some(line),
            row_names,
            doubtful: false,
            data_from,
            account,
        }
    }

    /// Whether a row under the header holds units or a title, and no values.
    fn is_subheading(&self, row: &Record) -> bool {
        let words = || self.shape.words(row);
        let is_title = self.shape.is_prose(row) && (self.shape.width > 1 || is_label(row.cell(0)));
        // A quantity that has no dimension has the unit 1.
        let ones = row.cells().filter(|&text| text == "1").count();
        let has_values = row.numbers() > ones || ones > 0 && !are_units(words());
        is_title || !has_values && words().any(|word| word == "-" || !is_damaged_value(word))
    }

    fn without_names(&self) -> Header {
        let first = self.first_row();
        let (names, line) = (self.positions(), self.rows[first].line);
        let mut account = Vec::from_iter(titles(first, line, false));
        if self.options.header.is_none() {
            account.push(Finding::NoHeader { line });
        }
        Header {
            names,
            data_from: line,
            account,
            ..Header::default()
        }
    }
}

fn titles(rows: usize, line: usize, header: bool) -> Option<Finding> {
    (rows > 0).then_some(Finding::Titles { rows, line, header })
}

pub(crate) fn are_units<'a>(cells: impl Iterator<Item = &'a str>) -> bool {
    let is_unit = |text: &&str| {
        is_unit(text) || matches!(*text, "-" | "years") || text.starts_with(['(', '['])
    };
    let (units, others): (Vec<_>, Vec<_>) = cells.filter(|c| !c.is_empty()).partition(is_unit);
    units.len() > others.len()
}

/// The ways in which a comment splits into names. Its writer chose its separator freely.
pub(crate) fn comment_names(row: &Record, separator: u8) -> impl Iterator<Item = Vec<String>> {
    let text = row.joined(separator);
    let rest = text.trim_start().trim_start_matches('#');
    // In "#,a" and "# of rooms,a", the mark is a name or a part of one.
    let is_name = separator != b' ' && (row.cell(0) == "#" || rest.starts_with(" of "));
    let text = if is_name { &text } else { rest }.to_owned();
    let mut own: Vec<_> = row.cells().take(row.filled()).map(str::to_owned).collect();
    if let Some(first) = own.first_mut().filter(|_| !is_name) {
        let unmarked = first.trim_start_matches('#').trim();
        *first = unmarked.trim_matches('"').into();
    }
    own.retain(|name| separator != b' ' || !name.is_empty());
    let split = move |separator| {
        let row = records::split(text.trim_start_matches(['#', ' ']), separator).pop()?;
        Some(row.cells().take(row.filled()).map(str::to_owned).collect())
    };
    let with_commas = split(b',').filter(|_| separator == b' ');
    with_commas.into_iter().chain([own]).chain(split(b' '))
}
