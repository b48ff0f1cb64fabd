//! A stream of bytes becomes numbered lines of text.

use std::io::BufRead;

use crate::error::Error;
use crate::limits::{MAX_LINES, MAX_ROW_BYTES, OPENING_ROWS};

pub(crate) struct Lines<R> {
    reader: R,
    /// The present line, without its ending.
    pub(crate) text: String,
    pub(crate) number: usize,
}

impl<R: BufRead> Lines<R> {
    pub(crate) fn new(reader: R) -> Self {
        Self {
            reader,
            text: String::new(),
            number: 0,
        }
    }

    /// Moves to the next line of UTF-8 text, which LF, CRLF or CR ends, if there is one.
    pub(crate) fn advance(&mut self) -> Result<bool, Error> {
        self.number += 1;
        let (line, mut bytes) = (self.number, std::mem::take(&mut self.text).into_bytes());
        bytes.clear();
        let ending = loop {
            let buffer = self.reader.fill_buf()?;
            let end = memchr::memchr2(b'\n', b'\r', buffer);
            let (length, ending) = (end.unwrap_or(buffer.len()), end.map(|end| buffer[end]));
            bytes.extend_from_slice(&buffer[..length]);
            self.reader.consume(length + usize::from(end.is_some()));
            if bytes.len() > MAX_ROW_BYTES {
                return Err(Error::LongRow { line });
            }
            if end.is_some() || length == 0 {
                break ending;
            }
        };
        match ending {
            None if bytes.is_empty() => return Ok(false),
            _ if line > MAX_LINES => return Err(Error::TooLong),
            Some(b'\r') if self.reader.fill_buf()?.starts_with(b"\n") => self.reader.consume(1),
            _ => {}
        }
        let undecodable = |at: usize| Error::Undecodable { line, byte: at + 1 };
        self.text =
            String::from_utf8(bytes).map_err(|it| undecodable(it.utf8_error().valid_up_to()))?;
        if line == 1 {
            // NUL is valid UTF-8, but no text opens with it.
            self.text.find('\0').map(undecodable).map_or(Ok(()), Err)?;
            self.text = self.text.trim_start_matches('\u{feff}').to_owned();
        }
        Ok(true)
    }

    /// Enough of the opening lines to tell the layout by, each ended by LF.
    pub(crate) fn opening(mut self) -> Result<String, Error> {
        let (mut text, mut rows) = (String::new(), 0);
        while rows < OPENING_ROWS && (text.len() < 1 << 20 || self.number < 2) && self.advance()? {
            rows += usize::from(!self.text.trim().is_empty() && !is_remark(&self.text));
            text.extend([&self.text, "\n"]);
        }
        Ok(text)
    }
}

/// Whether a line is certainly a comment. One that starts as `#12` does may be a row.
pub(crate) fn is_remark(line: &str) -> bool {
    let rest = line.trim_start().strip_prefix('#');
    rest.is_some_and(|rest| rest.is_empty() || rest.starts_with([' ', '#']))
}

/// Whether a line is a rule, such as the one under a Markdown table's header, or a fence.
pub(crate) fn is_decoration(line: &str) -> bool {
    let is_drawn = |c: char| c.is_whitespace() || "-=+:|".contains(c);
    let is_rule = || {
        let short = line.trim_start().starts_with('|') && line.contains('-');
        short || line.contains("---") || line.contains("===")
    };
    line.starts_with("```") || line.chars().all(is_drawn) && is_rule()
}
