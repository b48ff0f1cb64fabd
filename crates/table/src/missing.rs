//! Which cells stand for a missing value.

use crate::cell::Cell;
use crate::records::Record;

/// The user's own list of them, or else the usual one.
#[derive(Debug, Default)]
pub(crate) struct Missing {
    words: Option<Vec<String>>,
    numbers: Vec<f64>,
}

impl Missing {
    pub(crate) fn new(list: Option<&str>) -> Self {
        let split = |list: &str| list.split(',').map(|word| word.trim().to_owned()).collect();
        let words: Option<Vec<String>> = list.map(split);
        let number = |word: &String| match Cell::parse(word) {
            Cell::Number(value, _) => Some(value),
            _ => None,
        };
        let numbers = words.iter().flatten().filter_map(number).collect();
        Self { words, numbers }
    }

    /// A file may hold the number as a 32-bit float.
    #[inline]
    pub(crate) fn has_number(&self, value: f64) -> bool {
        (self.numbers.iter()).any(|&x| value == x || value == f64::from(x as f32))
    }

    /// What trimmed text means under this list.
    pub(crate) fn parse(&self, text: &str) -> Cell {
        let cell = Cell::parse(text);
        let Some(words) = &self.words else {
            return cell;
        };
        match cell {
            Cell::Number(value, _) if self.has_number(value) => Cell::Missing,
            _ if words.iter().any(|word| text.eq_ignore_ascii_case(word)) => Cell::Missing,
            Cell::Missing if !text.is_empty() => Cell::Word,
            _ => cell,
        }
    }

    pub(crate) fn is_usual(&self) -> bool {
        self.words.is_none()
    }

    /// Writes the user's words as NA, so that a row of them does not pass for a header.
    pub(crate) fn respell(&self, row: &mut Record) {
        let is_listed = |text| Cell::parse(text) == Cell::Word && self.parse(text) == Cell::Missing;
        let respelled = |text| if is_listed(text) { "NA" } else { text };
        row.raw = row.cells().map(respelled).collect();
    }
}
