//! The cells of a sheet that exist, so that a far corner costs no memory.

use std::collections::BTreeSet;
use std::ops::Range;

use calamine::{Data, Dimensions};

use crate::account::Finding;
use crate::cell::{Cell, UNCALCULATED};
use crate::error::{Error, Place};
use crate::limits::{MAX_LINES, OPENING_ROWS};
use crate::lines::is_remark;
use crate::options::Options;
use crate::records::{Record, Rows};
use crate::source::Source;

/// A run of empty columns is shortened to this many.
const MOST_EMPTY_COLUMNS: u32 = 8;

/// A row and a column, from 0.
pub(super) type Position = (u32, u32);

#[derive(Default)]
pub(super) struct Sheet {
    /// Row by row.
    pub(super) cells: Vec<(Position, Data)>,
    pub(super) merged: Vec<Dimensions>,
    pub(super) hidden_rows: Vec<Range<u32>>,
    pub(super) hidden_columns: Vec<Range<u32>>,
    /// The rows whose formulas sum up the columns of one of Excel's tables.
    pub(super) totals: BTreeSet<u32>,
    pub(super) text_bytes: u64,
    pub(super) options: Options,
}

impl Sheet {
    /// Fails if this many more cells would pass the limit on memory.
    pub(super) fn check_room(&self, more: u64) -> Result<(), Error> {
        let cells = more.saturating_add(self.cells.len() as u64);
        let bytes = cells.saturating_mul(size_of::<(Position, Data)>() as u64);
        (self.options).check_size(bytes.saturating_add(self.text_bytes))
    }

    pub(super) fn push(&mut self, at: Position, cell: Data) -> Result<(), Error> {
        match &cell {
            Data::Empty => return Ok(()),
            Data::String(text) => self.text_bytes += text.len() as u64,
            _ => {}
        }
        self.check_room(1)?;
        if at.0 as usize >= MAX_LINES {
            return Err(Error::TooLong);
        }
        self.cells.push((at, cell));
        Ok(())
    }

    /// Whether two rows have a number, as a sheet of notes seldom does.
    pub(super) fn has_numbers(&self) -> bool {
        let is_number = |cell: &Data| match cell {
            Data::String(text) => Cell::parse(text).is_number(),
            _ => matches!(cell, Data::Int(_) | Data::Float(_)),
        };
        let mut numbers = self.cells.iter().filter(|it| is_number(&it.1));
        let first = numbers.next();
        first.is_some_and(|first| numbers.any(|it| it.0.0 != first.0.0))
    }

    /// A label that is merged down a column is seen beside each of those rows.
    fn fill_merged(&mut self, rows: &[u32]) -> Result<(), Error> {
        let own = self.cells.len();
        for Dimensions { start, end } in self.merged.clone() {
            let Ok(first) = self.cells[..own].binary_search_by_key(&start, |it| it.0) else {
                continue;
            };
            let below = &rows[rows.partition_point(|&row| row <= start.0)..];
            for &row in below.iter().take_while(|&&row| row <= end.0) {
                self.push((row, start.1), self.cells[first].1.clone())?;
            }
        }
        // The merged value comes first, and so replaces any that it covers.
        self.cells.rotate_left(own);
        self.cells.sort_by_key(|it| it.0);
        self.cells.dedup_by_key(|it| it.0);
        Ok(())
    }

    fn account(&self, rows: &[u32]) -> Vec<Finding> {
        let tally = |is_one: fn(&Data) -> bool| {
            let mut found = self.cells.iter().filter(|it| is_one(&it.1));
            let first = address(found.next()?.0);
            Some((1 + found.count(), first))
        };
        let uncalculated = tally(|cell| matches!(cell, Data::String(text) if text == UNCALCULATED));
        let durations = tally(|cell| matches!(cell, Data::DateTime(time) if time.is_duration()));
        let mut hidden = rows.iter().filter(|&&row| is_among(&self.hidden_rows, row));
        let merged = self.merged.iter().min_by_key(|it| it.start);
        let findings = [
            hidden.next().map(|&first| Finding::HiddenRows {
                rows: 1 + hidden.count(),
                first: first as usize + 1,
            }),
            merged.map(|first| Finding::Merged {
                ranges: self.merged.len(),
                first: format!("{}:{}", address(first.start), address(first.end)),
            }),
            self.totals.first().map(|&row| Finding::Total {
                rows: self.totals.len(),
                place: Place::Row(row as usize + 1),
            }),
            uncalculated.map(|(cells, first)| Finding::Uncalculated { cells, first }),
            durations.map(|(cells, first)| Finding::Durations { cells, first }),
        ];
        findings.into_iter().flatten().collect()
    }

    /// `sheets` are the workbook's visible ones.
    pub(super) fn into_rows(mut self, sheets: Vec<String>) -> Result<Rows<'static>, Error> {
        self.cells.retain(|it| !self.totals.contains(&it.0.0));
        self.cells.sort_by_key(|it| it.0);
        let mut rows: Vec<_> = self.cells.iter().map(|it| it.0.0).collect();
        rows.dedup();
        let (&top, &bottom) = rows.first().zip(rows.last()).ok_or(Error::Empty)?;
        let account = self.account(&rows);
        self.fill_merged(&rows)?;

        let filled: BTreeSet<_> = self.cells.iter().map(|it| it.0.1).collect();
        let mut columns: Vec<u32> = Vec::new();
        for &column in &filled {
            let next = columns.last().map_or(column, |last| last + 1);
            columns.extend(next.max(column.saturating_sub(MOST_EMPTY_COLUMNS))..=column);
        }
        let is_hidden =
            |&i: &usize| filled.contains(&columns[i]) && is_among(&self.hidden_columns, columns[i]);
        let hidden_columns = (0..columns.len()).filter(is_hidden).collect();
        let opening = rows.iter().map(|&row| self.record(row, &columns));
        let opening = opening.filter(|row| row.filled() > 0).take(OPENING_ROWS);
        let mut all = top..=bottom;
        Ok(Rows {
            opening: opening.collect(),
            next: Box::new(move |next| {
                let read = all.next().map(|row| *next = self.record(row, &columns));
                Ok(read.is_some())
            }),
            source: Source {
                separator: b',',
                sheets,
                hidden_columns,
                account,
                ..Source::default()
            },
        })
    }

    fn record(&self, row: u32, columns: &[u32]) -> Record {
        let cells = &self.cells[self.cells.partition_point(|it| it.0.0 < row)..];
        let mut cells = cells.iter().take_while(|it| it.0.0 == row).peekable();
        let width = cells.peek().map_or(0, |_| columns.len());
        let cell = |&column: &u32| {
            let cell = cells.next_if(|it| it.0.1 == column);
            cell.map_or(String::new(), |it| text(&it.1))
        };
        let raw: csv::StringRecord = columns[..width].iter().map(cell).collect();
        Record {
            line: row as usize + 1,
            remark: raw.get(0).is_some_and(is_remark),
            raw,
            ..Record::default()
        }
    }
}

/// The ranges are in order.
fn is_among(ranges: &[Range<u32>], index: u32) -> bool {
    let next = ranges.get(ranges.partition_point(|range| range.end <= index));
    next.is_some_and(|range| range.contains(&index))
}

/// As a spreadsheet shows it: "AB12".
fn address((row, column): Position) -> String {
    let places = std::iter::successors(Some(column), |rest| (rest / 26).checked_sub(1));
    let letters = places.fold(String::new(), |later, rest| {
        format!("{}{later}", char::from(b'A' + (rest % 26) as u8))
    });
    format!("{letters}{}", row + 1)
}

/// A cell as text. A float is written with the digits that give it back exactly.
fn text(cell: &Data) -> String {
    let Data::DateTime(time) = cell else {
        return cell.to_string();
    };
    let (year, month, day, hour, minute, second, _) = time.to_ymd_hms_milli();
    let clock = format!("{hour:02}:{minute:02}:{second:02}");
    match time.as_f64() {
        // A sheet counts in days, and is precise to a millisecond.
        days if time.is_duration() => ((days * 86_400_000.0).round() / 1000.0).to_string(),
        ..1.0 => clock,
        _ => format!("{year}-{month:02}-{day:02} {clock}")
            .trim_end_matches(" 00:00:00")
            .to_owned(),
    }
}
