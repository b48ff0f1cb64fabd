//! Lines become rows of cells.

use std::io::BufRead;

use csv::StringRecord;
use csv_core::ReadFieldResult;

use crate::cell::Cell;
use crate::error::Error;
use crate::limits::MAX_ROW_BYTES;
use crate::lines::{Lines, is_decoration, is_remark};
use crate::source::Source;

/// One row of a text file or a sheet.
#[derive(Debug, Clone, Default)]
pub(crate) struct Record {
    /// The line on which it starts.
    pub(crate) line: usize,
    /// Whether its first cell is in quotes.
    pub(crate) quoted: bool,
    pub(crate) indented: bool,
    /// Whether it is certainly a comment.
    pub(crate) remark: bool,
    /// Whether a cell in quotes runs over several lines.
    pub(crate) spans_lines: bool,
    /// Unquoted, but not yet trimmed.
    pub(crate) raw: StringRecord,
}

impl Record {
    pub(crate) fn len(&self) -> usize {
        self.raw.len()
    }

    /// A cell's text, which is empty past the end of the row.
    pub(crate) fn cell(&self, column: usize) -> &str {
        self.raw.get(column).unwrap_or_default().trim()
    }

    pub(crate) fn cells(&self) -> impl Iterator<Item = &str> + Clone {
        self.raw.iter().map(str::trim)
    }

    /// The number of cells, without the empty ones that trailing separators leave.
    pub(crate) fn filled(&self) -> usize {
        let last = (0..self.len()).rfind(|&column| !self.cell(column).is_empty());
        last.map_or(0, |last| last + 1)
    }

    pub(crate) fn numbers(&self) -> usize {
        let is_number = |text: &&str| Cell::parse(text).is_number();
        self.cells().filter(is_number).count()
    }

    pub(crate) fn words(&self) -> usize {
        let is_word = |text: &&str| Cell::parse(text) == Cell::Word;
        self.cells().filter(is_word).count()
    }

    /// The filled cells, on one line again.
    pub(crate) fn joined(&self, separator: u8) -> String {
        let cells: Vec<_> = self.raw.iter().take(self.filled()).collect();
        cells.join(&char::from(separator).to_string())
    }
}

/// Fills in the next row, and says whether there was one.
pub(crate) type Next<'a> = Box<dyn FnMut(&mut Record) -> Result<bool, Error> + 'a>;

/// The rows of a text file or a sheet.
pub(crate) struct Rows<'a> {
    /// The first rows that are not blank. `next` gives these too.
    pub(crate) opening: Vec<Record>,
    pub(crate) next: Next<'a>,
    /// What is known before the rows are read.
    pub(crate) source: Source,
}

pub(crate) fn stream<'a>(reader: impl BufRead + 'a, separator: u8) -> Next<'a> {
    let mut splitter = Splitter {
        lines: Lines::new(reader),
        separator,
        parser: csv_core::ReaderBuilder::new().delimiter(separator).build(),
        cell: Vec::new(),
    };
    Box::new(move |record| splitter.next(record))
}

/// Cuts lines at their separators. `csv_core` alone decides where a cell in quotes ends; it is
/// given one such cell at a time, since it knows neither padding nor runs of spaces.
struct Splitter<R> {
    lines: Lines<R>,
    separator: u8,
    parser: csv_core::Reader,
    cell: Vec<u8>,
}

impl<R: BufRead> Splitter<R> {
    /// Moves to the next line, and ends it with a separator so that every cell ends alike.
    fn advance(&mut self) -> Result<bool, Error> {
        let more = self.lines.advance()?;
        if self.separator == b' ' && self.lines.text.contains('\t') {
            self.lines.text = self.lines.text.replace('\t', " ");
        }
        self.lines.text.push(self.separator.into());
        Ok(more)
    }

    fn next(&mut self, record: &mut Record) -> Result<bool, Error> {
        let line = loop {
            if !self.advance()? {
                return Ok(false);
            }
            let line = &self.lines.text[..self.lines.text.len() - 1];
            if !is_decoration(line) {
                break line;
            }
        };
        (record.line, record.spans_lines) = (self.lines.number, false);
        (record.remark, record.indented) = (is_remark(line), line.starts_with(' '));
        record.quoted = line.trim_start().starts_with('"');
        record.raw.clear();
        let (separator, mut at) = (self.separator, 0);
        // Most lines have no quotes, and need no look at each cell's start.
        let text = &self.lines.text;
        if separator != b' ' && !text.contains('"') {
            for end in memchr::memchr_iter(separator, text.as_bytes()) {
                record.raw.push_field(&text[at..end]);
                at = end + 1;
            }
            return Ok(true);
        }
        let is_padding =
            |c: char| c.is_whitespace() && (separator == b' ' || c != separator.into());
        loop {
            let rest = &self.lines.text[at..];
            let cell = rest.trim_start_matches(is_padding);
            let start = at + rest.len() - cell.len();
            if cell.starts_with('"') {
                at = self.quoted_cell(start, record)?;
            } else if let Some(length) = memchr::memchr(separator, cell.as_bytes()) {
                record.raw.push_field(&cell[..length]);
                at = start + length + 1;
            } else {
                return Ok(true);
            }
        }
    }

    /// Adds the cell whose quote opens at this byte, and gives the byte at which the next starts.
    fn quoted_cell(&mut self, mut at: usize, record: &mut Record) -> Result<usize, Error> {
        let mut length = 0;
        self.parser.reset();
        loop {
            let input = &self.lines.text.as_bytes()[at..];
            self.cell
                .resize(self.cell.len().max(length + input.len() + 1), 0);
            let (result, read, written) = self.parser.read_field(input, &mut self.cell[length..]);
            length += written;
            // A quote that a comment leaves open must not swallow the rows below.
            if matches!(result, ReadFieldResult::Field { .. }) || record.remark {
                (record.raw).push_field(&String::from_utf8_lossy(&self.cell[..length]));
                return Ok(at + read);
            }
            if length > MAX_ROW_BYTES || !self.advance()? {
                let (line, column) = (record.line, record.len() + 1);
                return Err(Error::OpenQuote { line, column });
            }
            // The separator that ended the line was inside the quote, and stands for its break.
            (self.cell[length - 1], record.spans_lines, at) = (b'\n', true, 0);
        }
    }
}

/// The rows of `text` that are not blank. It may end inside a quote, so faults are not reported.
pub(crate) fn split(text: &str, separator: u8) -> Vec<Record> {
    let mut next = stream(text.as_bytes(), separator);
    let records = std::iter::from_fn(|| {
        let mut record = Record::default();
        next(&mut record).ok()?.then_some(record)
    });
    records.filter(|record| record.filled() > 0).collect()
}

/// The most frequent width, and how often it occurs. A tie goes to the wider.
pub(crate) fn commonest(widths: impl Iterator<Item = usize>) -> (usize, usize) {
    let mut widths: Vec<_> = widths.collect();
    widths.sort_unstable();
    let runs = widths
        .chunk_by(|a, b| a == b)
        .map(|run| (run[0], run.len()));
    runs.max_by_key(|&(_, times)| times).unwrap_or_default()
}
