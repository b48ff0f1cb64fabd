//! A stream of bytes becomes lines, and lines become cells.
//!
//! Polars pads a short row with nulls and reports faults by byte offset, so rows are delimited
//! and counted here before it sees them.

use std::collections::VecDeque;
use std::io::{BufRead, BufReader, Read};

use crate::Error;

const MAX_ROW_MEGABYTES: usize = 16;

/// The lines of UTF-8 text, ended by LF, CRLF or CR.
pub(crate) struct Lines<'a> {
    reader: BufReader<&'a mut dyn Read>,
    peeked: VecDeque<String>,
    /// How many lines `next` has given.
    number: usize,
    after_cr: bool,
}

impl<'a> Lines<'a> {
    pub(crate) fn new(reader: &'a mut dyn Read) -> Self {
        Self {
            reader: BufReader::with_capacity(1 << 18, reader),
            peeked: VecDeque::new(),
            number: 0,
            after_cr: false,
        }
    }

    /// The number of the line last given.
    pub(crate) fn number(&self) -> usize {
        self.number
    }

    pub(crate) fn next(&mut self) -> Result<Option<String>, Error> {
        let line = match self.peeked.pop_front() {
            Some(line) => Some(line),
            None => self.read()?,
        };
        self.number += usize::from(line.is_some());
        Ok(line)
    }

    /// Enough of the opening lines to tell the layout by. `next` still gives them.
    pub(crate) fn opening(&mut self) -> Result<String, Error> {
        let (mut text, mut filled) = (String::new(), 0);
        while filled < 200 && text.len() < 1 << 20 {
            let Some(line) = self.read()? else { break };
            filled += usize::from(!line.trim().is_empty());
            text.extend([&line, "\n"]);
            self.peeked.push_back(line);
        }
        Ok(text)
    }

    fn read(&mut self) -> Result<Option<String>, Error> {
        let line = self.number + self.peeked.len() + 1;
        let Some(bytes) = self.read_bytes(line)? else {
            return Ok(None);
        };
        let undecodable = |at: usize| Error::Undecodable { line, byte: at + 1 };
        let text =
            String::from_utf8(bytes).map_err(|e| undecodable(e.utf8_error().valid_up_to()))?;
        if line > 1 {
            return Ok(Some(text));
        }
        // NUL is valid UTF-8, but no text opens with it.
        match text.find('\0') {
            Some(at) => Err(undecodable(at)),
            None => Ok(Some(text.trim_start_matches('\u{feff}').to_owned())),
        }
    }

    fn read_bytes(&mut self, line: usize) -> Result<Option<Vec<u8>>, Error> {
        if std::mem::take(&mut self.after_cr) && self.reader.fill_buf()?.starts_with(b"\n") {
            self.reader.consume(1);
        }
        let mut bytes = Vec::new();
        loop {
            let buffer = self.reader.fill_buf()?;
            let Some(end) = memchr::memchr2(b'\n', b'\r', buffer) else {
                if buffer.is_empty() {
                    return Ok((!bytes.is_empty()).then_some(bytes));
                }
                let length = buffer.len();
                bytes.extend_from_slice(buffer);
                self.reader.consume(length);
                check_length(bytes.len(), line)?;
                continue;
            };
            bytes.extend_from_slice(&buffer[..end]);
            self.after_cr = buffer[end] == b'\r';
            self.reader.consume(end + 1);
            return Ok(Some(bytes));
        }
    }

    /// The next row that is not blank.
    pub(crate) fn record(&mut self, separator: u8) -> Result<Option<Record>, Error> {
        while let Some(line) = self.next()? {
            let record = self.split(line, separator)?;
            if record.filled() > 0 {
                return Ok(Some(record));
            }
        }
        Ok(None)
    }

    /// Splits the line last given, and the next ones too while a quote stays open.
    pub(crate) fn split(&mut self, mut text: String, separator: u8) -> Result<Record, Error> {
        let (line, separator) = (self.number, char::from(separator));
        let (mut cells, mut at) = (Vec::new(), 0);
        loop {
            let padding = |c: char| c.is_whitespace() && (c != separator || c == ' ');
            at = text.len() - text[at..].trim_start_matches(padding).len();
            let mut cell = String::new();
            if text[at..].starts_with('"') {
                let unclosed = Error::OpenQuote {
                    line,
                    column: cells.len() + 1,
                };
                (cell, at) = self.unquote(&mut text, at + 1)?.ok_or(unclosed)?;
            }
            let end = text[at..].find(separator).map(|length| at + length);
            cell.push_str(&text[at..end.unwrap_or(text.len())]);
            cells.push(cell.trim().to_owned());
            match end {
                Some(end) => at = end + 1,
                None => return Ok(Record { line, cells }),
            }
        }
    }

    /// The quoted text that starts at `at`, and where it ends. `text` moves on to that line.
    fn unquote(
        &mut self,
        text: &mut String,
        mut at: usize,
    ) -> Result<Option<(String, usize)>, Error> {
        let mut cell = String::new();
        while cell.len() <= MAX_ROW_MEGABYTES << 20 {
            if let Some(length) = text[at..].find('"') {
                cell.push_str(&text[at..at + length]);
                at += length + 1;
                if !text[at..].starts_with('"') {
                    return Ok(Some((cell, at)));
                }
                cell.push('"');
                at += 1;
            } else {
                cell.extend([&text[at..], "\n"]);
                let Some(next) = self.next()? else { break };
                (*text, at) = (next, 0);
            }
        }
        Ok(None)
    }
}

fn check_length(bytes: usize, line: usize) -> Result<(), Error> {
    let megabytes = MAX_ROW_MEGABYTES;
    if bytes > megabytes << 20 {
        return Err(Error::LongRow { line, megabytes });
    }
    Ok(())
}

/// One row's cells, unquoted and trimmed.
#[derive(Debug)]
pub(crate) struct Record {
    pub(crate) line: usize,
    pub(crate) cells: Vec<String>,
}

impl Record {
    /// The number of cells, without the empty ones that trailing separators leave.
    pub(crate) fn filled(&self) -> usize {
        let last = self.cells.iter().rposition(|cell| !cell.is_empty());
        last.map_or(0, |last| last + 1)
    }
}
