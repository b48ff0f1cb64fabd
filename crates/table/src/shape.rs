//! What a table's rows of data look like, and so which rows are something else.

use crate::cell::{Cell, starts_as_value};
use crate::error::Error;
use crate::records::{Record, commonest};

pub(crate) struct Shape {
    pub(crate) separator: u8,
    /// The usual number of cells in a row.
    pub(crate) length: usize,
    /// The same, without the columns that are always empty at the end.
    pub(crate) width: usize,
    /// The columns that are mostly numbers.
    pub(crate) numeric: Vec<usize>,
}

impl Shape {
    /// Told from the later of the opening rows, which lie below any title.
    pub(crate) fn of(opening: &[Record], separator: u8) -> Self {
        let rows = likely_data(opening);
        let later = &rows[rows.len() / 2..];
        let (length, _) = commonest(rows.iter().skip(rows.len() / 4).map(|row| row.len()));
        let is_numeric = |&column: &usize| {
            let cells = || later.iter().map(|row| Cell::parse(row.cell(column)));
            let numbers = cells().filter(|cell| cell.is_number()).count();
            numbers > 0 && numbers >= cells().filter(|&cell| cell == Cell::Word).count()
        };
        let usual = rows.iter().filter(|row| row.len() == length);
        Self {
            separator,
            length,
            width: usual.map(|row| row.filled()).max().unwrap_or(0),
            numeric: (0..length).filter(is_numeric).collect(),
        }
    }

    pub(crate) fn is_numeric(&self, column: usize) -> bool {
        self.numeric.binary_search(&column).is_ok()
    }

    /// Refuses a cell in quotes that has run on over rows of data, as between two ditto marks.
    pub(crate) fn check_quotes(&self, row: &Record) -> Result<(), Error> {
        let is_row = |line: &&str| {
            let mut row = Record::default();
            row.raw.extend(line.split(char::from(self.separator)));
            let has_number = self.values(&row).any(|text| Cell::parse(text).is_number());
            row.len() + 1 >= self.length && has_number && self.words(&row).next().is_none()
        };
        if row.spans_lines && row.joined(self.separator).lines().filter(is_row).count() > 1 {
            return Err(Error::StrayQuote { line: row.line });
        }
        Ok(())
    }

    /// A row's cells in the numeric columns.
    pub(crate) fn values<'a>(&self, row: &'a Record) -> impl Iterator<Item = &'a str> {
        self.numeric.iter().map(|&column| row.cell(column))
    }

    /// A row's words in the numeric columns, where only a name, a unit or a fault has any.
    pub(crate) fn words<'a>(&self, row: &'a Record) -> impl Iterator<Item = &'a str> {
        self.values(row)
            .filter(|text| Cell::parse(text) == Cell::Word)
    }

    /// Whether most of a row's numeric columns hold numbers, and none holds a word.
    pub(crate) fn is_data(&self, row: &Record) -> bool {
        let is_number = |text: &&str| Cell::parse(text).is_number();
        let fits = match self.numeric.len() {
            0 => row.len() == self.length && 2 * row.filled() > self.width,
            numeric => 2 * self.values(row).filter(is_number).count() > numeric,
        };
        fits && self.words(row).next().is_none() && !self.is_comment(row)
    }

    /// Whether a row is a comment. `#N/A`, `#DIV/0!` and `#12` in a column of text are not.
    pub(crate) fn is_comment(&self, row: &Record) -> bool {
        let first = row.cell(0);
        if row.remark || row.quoted || !first.starts_with('#') {
            return row.remark;
        }
        let is_error = first.ends_with(['!', '?']) && !first.contains(char::is_lowercase);
        let misfits = row.len() != self.length
            || self.numeric.first() == Some(&0)
            || self.words(row).next().is_some() && row.numbers() == 0;
        misfits && !is_error && Cell::parse(first) != Cell::Missing
    }

    /// Whether a row reads as a line of prose, such as "Source: the census of 2020", and not as a
    /// row of data with a fault in it.
    pub(crate) fn is_prose(&self, row: &Record) -> bool {
        let Some((column, first)) = row.cells().enumerate().find(|cell| !cell.1.is_empty()) else {
            return false;
        };
        if starts_as_value(first) || Cell::parse(first) != Cell::Word {
            return false;
        }
        let in_numeric_column = self.is_numeric(column);
        let has_wrong_width = row.len() < self.width || row.filled() > self.width;
        let lacks_numbers = || !self.numeric.is_empty() && row.numbers() == 0;
        if is_label(first) {
            return in_numeric_column || has_wrong_width || lacks_numbers();
        }
        if has_wrong_width && in_numeric_column {
            return row.words() >= row.numbers();
        }
        if has_wrong_width {
            return row.numbers() == 0;
        }
        // A full row of single words could be data with faults, so prose must read as a phrase.
        let is_phrase = first.contains(' ') || row.filled() < self.width;
        let is_lone_sentence = first.split(' ').count() > 3 && row.filled() == column + 1;
        (in_numeric_column && is_phrase || is_lone_sentence) && lacks_numbers()
    }
}

/// The rows that are neither comments nor, by the look of the others, titles or a footer.
fn likely_data(opening: &[Record]) -> Vec<&Record> {
    let mut rows: Vec<_> = opening.iter().filter(|row| !row.remark).collect();
    if rows.iter().any(|row| row.numbers() > 0) {
        rows.retain(|row| row.numbers() > 0);
    }
    // A footer may hold a number too, such as a year.
    let is_labelled = |row: &&Record| is_label(row.cell(0));
    if 2 * rows.iter().copied().filter(is_labelled).count() < rows.len() {
        rows.retain(|row| !is_labelled(row));
    }
    rows
}

/// Whether text starts as "Source: …" does.
pub(crate) fn is_label(text: &str) -> bool {
    text.starts_with(char::is_alphabetic) && (text.ends_with(':') || text.contains(": "))
}
