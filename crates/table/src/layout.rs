//! The separator and the header, told from a file's opening lines.

use std::collections::HashSet;

use crate::cell::Cell;
use crate::records::{Lines, Record};

/// The rows of `opening`. It may end inside a quote; a real fault is met again on reading.
pub(crate) fn records(opening: &str, separator: u8) -> Vec<Record> {
    let mut bytes = opening.as_bytes();
    let mut lines = Lines::new(&mut bytes);
    std::iter::from_fn(|| lines.record(separator).ok().flatten()).collect()
}

/// The separator that splits the most rows into the same number of cells.
///
/// A tie goes against the comma, which may be a decimal one. Spaces, as NumPy writes them, are
/// tried only if nothing else splits the numbers.
pub(crate) fn separator(opening: &str) -> u8 {
    let agreement = |separator| {
        let records = records(opening, separator);
        let split = || records.iter().filter(|record| record.cells.len() > 1);
        let (_, alike) = commonest(split().map(|record| record.cells.len()));
        let alike = alike.max(commonest(split().map(Record::filled)).1);
        (
            split().any(|record| numbers(record) > 0),
            split().count() + alike,
        )
    };
    let scores = [b',', b';', b'\t'].map(|separator| (agreement(separator), separator));
    let best = scores.into_iter().max_by_key(|&(score, _)| score);
    let no_numbers = || {
        records(opening, b',')
            .iter()
            .all(|record| numbers(record) == 0)
    };
    match best {
        Some(((_, rows), separator)) if rows > 0 => separator,
        _ if no_numbers() && agreement(b' ').0 => b' ',
        _ => b',',
    }
}

pub(crate) fn numbers(record: &Record) -> usize {
    record
        .cells
        .iter()
        .filter(|text| Cell::parse(text).is_number())
        .count()
}

/// The most frequent width, and how often it occurs. A tie goes to the wider.
fn commonest(widths: impl Iterator<Item = usize>) -> (usize, usize) {
    let mut widths: Vec<_> = widths.collect();
    widths.sort_unstable();
    let runs = widths
        .chunk_by(|a, b| a == b)
        .map(|run| (run[0], run.len()));
    runs.max_by_key(|&(_, times)| times).unwrap_or_default()
}

/// Which record is the header: of those above the first row of numbers, the one with the most
/// different words over the numeric columns. With none there, the names are themselves numbers.
pub(crate) fn header(records: &[Record]) -> usize {
    let cells: Vec<Vec<Cell>> = records
        .iter()
        .map(|record| record.cells.iter().map(|text| Cell::parse(text)).collect())
        .collect();
    let numeric = numeric_columns(&cells);
    let among_numeric = |row: usize, test: fn(Cell) -> bool| {
        let cells = numeric.iter().filter_map(|&column| cells[row].get(column));
        cells.filter(|&&cell| test(cell)).count()
    };
    let words = |row| among_numeric(row, |cell| cell == Cell::Word);
    let is_data =
        |&row: &usize| words(row) == 0 && 2 * among_numeric(row, Cell::is_number) > numeric.len();
    let first_data = (0..records.len()).find(is_data);

    let named = |row: usize| {
        records[row]
            .cells
            .iter()
            .filter(|text| !text.is_empty())
            .count()
    };
    let is_title = |row| named(row) == 1 && numeric.len() > 2;
    let names = |row: usize| {
        let texts = numeric.iter().filter_map(|&column| {
            let text = records[row].cells.get(column)?;
            // pandas and R leave the name of their index column blank.
            (cells[row][column] == Cell::Word || column == 0 && text.is_empty()).then_some(text)
        });
        texts.collect::<HashSet<_>>().len()
    };
    (0..first_data.unwrap_or(records.len()))
        .filter(|&row| !is_title(row) && words(row) > 0)
        .max_by_key(|&row| names(row))
        .or(first_data)
        .unwrap_or(0)
}

/// The columns that are mostly numbers in the last rows, which lie below any title.
fn numeric_columns(cells: &[Vec<Cell>]) -> Vec<usize> {
    let rows = cells
        .iter()
        .filter(|row| row.iter().any(|cell| cell.is_number()));
    let rows: Vec<_> = rows.collect();
    let body = &rows[rows.len() / 2..];
    let (width, _) = commonest(body.iter().map(|row| row.len()));
    let is_numeric = |&column: &usize| {
        let cells = || body.iter().filter_map(|row| row.get(column));
        let numbers = cells().filter(|cell| cell.is_number()).count();
        numbers > 0 && numbers >= cells().filter(|&&cell| cell == Cell::Word).count()
    };
    (0..width).filter(is_numeric).collect()
}
