//! One column, built a block of rows at a time.

use polars::prelude::{DataType, PolarsResult, Series, StringChunked};

use crate::cell::{Cell, Example, Marks};

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Kind {
    /// At least as many numbers as words. Any word is then a fault.
    Numeric,
    Text,
    Empty,
    /// Dates, lists and the other Parquet types that are neither numbers nor strings.
    Other,
}

#[derive(Debug, Clone, Default)]
pub(crate) struct Column {
    name: String,
    /// NaN where the cell is not a number.
    values: Vec<f64>,
    /// The cells as written, each block with its first row, once a word has been met.
    text: Vec<(usize, StringChunked)>,
    numbers: usize,
    words: usize,
    other: bool,
    /// Whether a cell has been met that polars would not parse as a number.
    irregular: bool,
    pub(crate) first_word: Option<Example>,
    pub(crate) marks: Marks,
}

impl Column {
    pub(crate) fn new(name: &str) -> Self {
        Self {
            name: name.trim().to_owned(),
            ..Self::default()
        }
    }

    pub(crate) fn other(name: &str, rows: usize) -> Self {
        Self {
            values: vec![f64::NAN; rows],
            other: true,
            ..Self::new(name)
        }
    }

    pub(crate) fn name(&self) -> &str {
        &self.name
    }

    pub(crate) fn values(&self) -> &[f64] {
        &self.values
    }

    pub(crate) fn kind(&self) -> Kind {
        match (self.numbers, self.words) {
            _ if self.other => Kind::Other,
            (0, 0) => Kind::Empty,
            (numbers, words) if numbers >= words => Kind::Numeric,
            _ => Kind::Text,
        }
    }

    /// The fastest type to parse further rows as, among those that hide no decimal mark which
    /// would be news.
    pub(crate) fn expected_type(&self) -> DataType {
        if self.irregular {
            DataType::String
        } else if self.marks.has_certain_point() {
            DataType::Float64
        } else if self.marks.is_empty() {
            DataType::Int64
        } else {
            DataType::String
        }
    }

    pub(crate) fn extend(&mut self, block: &Series) -> PolarsResult<()> {
        if let Ok(text) = block.str() {
            self.extend_text(text);
            return Ok(());
        }
        let start = self.values.len();
        for chunk in block.cast(&DataType::Float64)?.f64()?.downcast_iter() {
            match chunk.validity() {
                None => self.values.extend_from_slice(chunk.values()),
                Some(_) => self
                    .values
                    .extend(chunk.iter().map(|x| *x.unwrap_or(&f64::NAN))),
            }
        }
        self.numbers += self.values[start..].iter().filter(|x| !x.is_nan()).count();
        Ok(())
    }

    fn extend_text(&mut self, block: &StringChunked) {
        let start = self.values.len();
        for text in block.iter() {
            self.push(text.unwrap_or_default());
        }
        if self.words > 0 {
            self.text.push((start, block.clone()));
        }
    }

    fn push(&mut self, text: &str) {
        let (row, cell) = (self.values.len(), Cell::parse(text));
        self.marks.meet(cell, row, text);
        self.numbers += usize::from(cell.is_number());
        self.irregular = self.irregular || !(text.is_empty() || text.parse::<f64>().is_ok());
        if cell == Cell::Word {
            self.words += 1;
            self.first_word.get_or_insert_with(|| Example {
                row,
                text: text.trim().to_owned(),
            });
        }
        self.values.push(match cell {
            Cell::Number(value, _) => value,
            _ => f64::NAN,
        });
    }

    /// Every cell as text, or `None` where it is missing.
    pub(crate) fn to_text(&self) -> Vec<Option<String>> {
        let number = |x: &f64| (!x.is_nan()).then(|| x.to_string());
        let mut cells: Vec<_> = self.values.iter().map(number).collect();
        for (start, block) in &self.text {
            for (cell, text) in cells[*start..].iter_mut().zip(block.iter()) {
                let present = text.filter(|text| Cell::parse(text) != Cell::Missing);
                *cell = present.map(|text| text.trim().to_owned());
            }
        }
        cells
    }
}
