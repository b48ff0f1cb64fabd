//! Delimited text, parsed by polars a block at a time so that only its numbers stay in memory.

use std::io::{Cursor, Read};
use std::panic::resume_unwind;
use std::sync::Arc;
use std::thread;

use polars::prelude::{
    CsvParseOptions, CsvReadOptions, DataFrame, DataType, Field, PolarsResult, Schema, SerReader,
};

use crate::column::Column;
use crate::records::{Lines, Record};
use crate::{Error, Source, Table, count, layout, names, quote};

/// The first block is parsed as strings, to learn each column's type, so it is short.
const FIRST_BLOCK: usize = 1 << 16;
const LARGEST_BLOCK: usize = 1 << 23;

pub(crate) fn read(reader: &mut dyn Read) -> Result<Table, Error> {
    let mut lines = Lines::new(reader);
    let opening = lines.opening()?;
    let separator = layout::separator(&opening);
    let titles = layout::header(&layout::records(&opening, separator));
    for _ in 0..titles {
        lines.record(separator)?;
    }
    let mut header = lines.record(separator)?.ok_or(Error::Empty)?;
    header.cells.truncate(header.filled());
    let mut columns: Vec<_> = header.cells.iter().map(|name| Column::new(name)).collect();
    names::check(&columns)?;

    let mut rows = Rows {
        lines,
        separator,
        header: &header,
        starts: Vec::new(),
    };
    parse_all(&mut rows, &mut columns)?;
    if rows.starts.is_empty() {
        return Err(Error::NoRows);
    }
    let source = Source::Text {
        separator,
        header: header.line,
        lines: rows.starts,
    };
    Ok(Table {
        columns,
        source,
        notes: notes(&header, titles),
    })
}

/// Each block is read while the one before it is being parsed.
fn parse_all(rows: &mut Rows, columns: &mut [Column]) -> Result<(), Error> {
    let (mut block, mut next, mut size) = (Vec::new(), Vec::new(), FIRST_BLOCK);
    let (separator, mut start) = (rows.separator, rows.fill(&mut block, size)?);
    while let Some(line) = start {
        let first = size == FIRST_BLOCK;
        size = LARGEST_BLOCK.min(4 * size);
        let (parsed, read) = thread::scope(|scope| {
            let parser = scope.spawn(|| extend(columns, &block, separator, first));
            let read = rows.fill(&mut next, size);
            (
                parser.join().unwrap_or_else(|panic| resume_unwind(panic)),
                read,
            )
        });
        parsed.map_err(|error| Error::Unreadable {
            line,
            reason: error.to_string(),
        })?;
        start = read?;
        std::mem::swap(&mut block, &mut next);
    }
    Ok(())
}

fn notes(header: &Record, titles: usize) -> Vec<String> {
    let line = header.line;
    let mut notes = Vec::new();
    if titles > 0 {
        notes.push(format!(
            "skipped {} above the header on line {line}",
            count(titles, "row")
        ));
    }
    if layout::numbers(header) == header.cells.len() {
        let first = quote(&header.cells[0]);
        notes.push(format!(
            "took the numbers on line {line} ({first}, …) for the columns' names"
        ));
    }
    notes
}

/// The rows below the header, checked for their width and tidied for polars.
struct Rows<'a> {
    lines: Lines<'a>,
    separator: u8,
    header: &'a Record,
    /// The line on which each row starts.
    starts: Vec<usize>,
}

impl Rows<'_> {
    /// Refills `block` with about `size` bytes of rows, and gives the line of the first.
    fn fill(&mut self, block: &mut Vec<u8>, size: usize) -> Result<Option<usize>, Error> {
        let first = self.starts.len();
        block.clear();
        // A header of our own, since polars takes some opening bytes for compressed data.
        let width = self.header.cells.len();
        self.write(
            block,
            &(0..width).map(|i| i.to_string()).collect::<Vec<_>>(),
        );
        while block.len() < size || self.starts.len() == first {
            let Some(text) = self.lines.next()? else {
                break;
            };
            if self.is_tidy(&text) {
                self.starts.push(self.lines.number());
                block.extend_from_slice(text.as_bytes());
                block.push(b'\n');
            } else {
                let record = self.lines.split(text, self.separator)?;
                self.tidy(block, &record)?;
            }
        }
        Ok(self.starts.get(first).copied())
    }

    fn is_tidy(&self, text: &str) -> bool {
        let (bytes, separator) = (text.as_bytes(), self.separator);
        separator != b' '
            && memchr::memchr(b'"', bytes).is_none()
            && memchr::memchr_iter(separator, bytes).count() + 1 == self.header.cells.len()
            && text
                .chars()
                .any(|c| !c.is_whitespace() && c != char::from(separator))
    }

    fn tidy(&mut self, block: &mut Vec<u8>, record: &Record) -> Result<(), Error> {
        let (line, expected) = (record.line, self.header.cells.len());
        if record.filled() == 0 {
            return Ok(());
        }
        let found = record.filled().max(record.cells.len().min(expected));
        if found != expected {
            return Err(Error::Ragged {
                line,
                found,
                header: self.header.line,
                expected,
            });
        }
        self.starts.push(line);
        self.write(block, &record.cells[..expected]);
        Ok(())
    }

    fn write(&self, block: &mut Vec<u8>, cells: &[String]) {
        for cell in cells {
            if cell.contains(['"', '\n', char::from(self.separator)]) {
                block.extend_from_slice(format!("\"{}\"", cell.replace('"', "\"\"")).as_bytes());
            } else {
                block.extend_from_slice(cell.as_bytes());
            }
            block.push(self.separator);
        }
        block.pop();
        block.push(b'\n');
    }
}

/// Parses a block with the types that earlier ones had or, failing that, as strings.
fn extend(columns: &mut [Column], block: &[u8], separator: u8, first: bool) -> PolarsResult<()> {
    let as_strings = || parse(block, separator, vec![DataType::String; columns.len()]);
    let frame = if first {
        as_strings()?
    } else {
        let expected = columns.iter().map(Column::expected_type).collect();
        parse(block, separator, expected).or_else(|_| as_strings())?
    };
    let mut pairs = columns.iter_mut().zip(frame.columns());
    pairs.try_for_each(|(column, cells)| column.extend(cells.as_materialized_series()))
}

fn parse(block: &[u8], separator: u8, types: Vec<DataType>) -> PolarsResult<DataFrame> {
    let field = |(i, dtype): (usize, _)| Field::new(i.to_string().into(), dtype);
    let schema: Schema = types.into_iter().enumerate().map(field).collect();
    CsvReadOptions::default()
        .with_schema(Some(Arc::new(schema)))
        .with_infer_schema_length(Some(0))
        .with_parse_options(CsvParseOptions::default().with_separator(separator))
        .into_reader_with_file_handle(Cursor::new(block))
        .finish()
}
