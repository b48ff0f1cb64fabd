//! One column, built a cell at a time.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::iter::zip;

use report::words::digits;

use crate::cell::{Cell, Marks, UNCALCULATED, is_boolean, is_unit, unit};
use crate::kind::Kind;
use crate::missing::Missing;
use crate::names;

/// Some cells of a column as they were written, in the order of their rows.
#[derive(Debug, Clone, Default)]
struct Written {
    text: String,
    /// Each cell's row, and where it ends in `text`.
    ends: Vec<(usize, usize)>,
}

impl Written {
    fn push(&mut self, row: usize, text: &str) {
        self.text += text;
        self.ends.push((row, self.text.len()));
    }

    fn iter(&self) -> impl Iterator<Item = (usize, &str)> {
        self.ends.iter().scan(0, |start, &(row, end)| {
            Some((row, &self.text[std::mem::replace(start, end)..end]))
        })
    }

    fn remove(&mut self, rows: &[usize]) {
        for (row, text) in std::mem::take(self).iter() {
            if let Err(earlier) = rows.binary_search(&row) {
                self.push(row - earlier, text);
            }
        }
    }
}

#[derive(Debug, Clone, Default)]
pub(crate) struct Column {
    /// As in the file, or else its place, such as "column 3".
    pub(crate) name: String,
    pub(crate) is_named: bool,
    pub(crate) is_index: bool,
    /// The kind of its cells, whether or not it is an index. [`settle`](Self::settle) finds it.
    pub(crate) content: Kind,
    /// NaN where the cell is not a number.
    pub(crate) values: Vec<f64>,
    /// The words and, while `keeps_text` is set, the numbers.
    written: Written,
    /// The missing values that are not empty.
    missing: Written,
    /// Set by the first word, or beforehand so that `007` above that word keeps its zeros.
    pub(crate) keeps_text: bool,
    /// Python writes `None` for a missing number, but beside Low and High it is a level.
    may_have_none: bool,
    pub(crate) marks: Marks,
}

impl Column {
    /// `index` counts from 0.
    pub(crate) fn new(name: &str, index: usize) -> Self {
        let name = name.trim();
        Self {
            name: match name {
                "" => format!("column {}", index + 1),
                name => name.to_owned(),
            },
            is_named: !name.is_empty(),
            is_index: names::is_index(name),
            ..Self::default()
        }
    }

    pub(crate) fn kind(&self) -> Kind {
        match self.content {
            kind if !self.is_index || kind == Kind::Empty => kind,
            _ => Kind::Index,
        }
    }

    /// The memory that it takes.
    pub(crate) fn bytes(&self) -> u64 {
        let of = |cells: &Written| cells.text.len() as u64 + 16 * cells.ends.len() as u64;
        8 * self.values.len() as u64 + of(&self.written) + of(&self.missing)
    }

    #[inline]
    pub(crate) fn push(&mut self, text: &str, line: usize, missing: &Missing) {
        // Once the decimal mark is settled, a plain number tells nothing new about the column.
        if self.marks.has_certain_point()
            && !self.keeps_text
            && let Ok(value) = fast_float2::parse::<f64, _>(text)
            && !value.is_nan()
            && !missing.has_number(value)
        {
            return self.values.push(value);
        }
        let (row, text) = (self.values.len(), text.trim());
        let cell = missing.parse(text);
        self.marks.meet(cell, line, text);
        self.keeps_text |= matches!(cell, Cell::Word | Cell::Grouped);
        if cell == Cell::Missing && !text.is_empty() {
            self.may_have_none = missing.is_usual();
            self.missing.push(row, text);
        } else if cell != Cell::Missing && self.keeps_text {
            self.written.push(row, text);
        }
        self.values.push(match cell {
            Cell::Number(value, _) => value,
            // It counts among the numbers, and `marks` refuses it.
            Cell::Grouped => f64::INFINITY,
            _ => f64::NAN,
        });
    }

    /// Takes out these rows, which ascend, and finds what the others hold.
    pub(crate) fn settle(&mut self, without: &[usize]) {
        if !without.is_empty() {
            remove_rows(&mut self.values, without);
            self.written.remove(without);
            self.missing.remove(without);
        }
        let numbers = self.values.iter().filter(|x| !x.is_nan()).count();
        let words = || self.words().map(|(_, word)| word);
        let (first, count) = (words().next().unwrap_or_default(), words().count());
        let has_unit =
            |word: &&str| unit(word).is_some_and(|it| is_unit(it) || unit(first) == Some(it));
        self.content = match (numbers, count) {
            (0, 0) => self.content,
            _ if numbers >= count => Kind::Numeric,
            _ if first == UNCALCULATED => Kind::Uncalculated,
            (0, _) if words().all(is_boolean) => Kind::Boolean,
            _ if unit(first).is_none() || 2 * words().filter(has_unit).count() <= count => {
                Kind::Text
            }
            _ if unit(first) == Some("%") => Kind::Percent,
            _ => Kind::Quantity,
        };
    }

    /// The cells that are neither numbers nor missing, with their rows.
    pub(crate) fn words(&self) -> impl Iterator<Item = (usize, &str)> {
        (self.written.iter()).filter(|&(row, _)| self.values[row].is_nan())
    }

    fn is_level(&self, spelling: &str) -> bool {
        let is_text = matches!(self.content, Kind::Text | Kind::Empty);
        is_text && self.may_have_none && spelling.eq_ignore_ascii_case("none")
    }

    pub(crate) fn missing_spellings(&self) -> Vec<String> {
        let all: BTreeSet<_> = self.missing.iter().map(|(_, text)| text).collect();
        let missing = all.into_iter().filter(|text| !self.is_level(text));
        missing.map(str::to_owned).collect()
    }

    /// The cells of the first rows as text, unless they are missing.
    pub(crate) fn texts(&self, rows: usize) -> Vec<Option<Cow<'_, str>>> {
        let mut texts = vec![None; rows.min(self.values.len())];
        let levels = self.missing.iter().filter(|(_, text)| self.is_level(text));
        for (row, text) in self.written.iter().chain(levels).filter(|it| it.0 < rows) {
            texts[row] = Some(text.into());
        }
        for (text, value) in texts.iter_mut().zip(&self.values) {
            if text.is_none() && !value.is_nan() {
                *text = Some(value.to_string().into());
            }
        }
        texts
    }

    /// The cells of the first rows, as they were understood.
    pub(crate) fn shown(&self, rows: usize) -> Vec<String> {
        let cell = |(text, &value): (Option<Cow<str>>, &f64)| match self.content {
            Kind::Numeric if value.is_finite() => digits(value, 15),
            _ => text.as_deref().unwrap_or("–").to_owned(),
        };
        zip(self.texts(rows), &self.values).map(cell).collect()
    }
}

/// `rows` ascend.
pub(crate) fn remove_rows<T>(items: &mut Vec<T>, rows: &[usize]) {
    let mut all = 0..;
    items.retain(|_| {
        all.next()
            .is_some_and(|row| rows.binary_search(&row).is_err())
    });
}
