//! A square matrix, with or without names.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use nalgebra::DMatrix;

use crate::cell::{Cell, Marks};
use crate::records::{Lines, Record};
use crate::{Error, count, layout, quote};

/// A square matrix of finite numbers, from delimited text.
///
/// ```
/// let matrix = table::Matrix::from_reader(";a;b\na;2;0,5\nb;0,5;1\n".as_bytes())?;
/// assert_eq!(matrix.values.as_slice(), [2.0, 0.5, 0.5, 1.0]);
/// assert_eq!(matrix.names.unwrap(), ["a", "b"]);
/// # Ok::<(), table::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Matrix {
    /// The numbers.
    pub values: DMatrix<f64>,
    /// A name for each row and column, from the header or else the first column.
    pub names: Option<Vec<String>>,
    /// What was skipped, for the user to read.
    pub notes: Vec<String>,
}

impl Matrix {
    /// Reads a file.
    pub fn read(path: impl AsRef<Path>) -> Result<Self, Error> {
        Self::from_reader(File::open(path)?)
    }

    /// Reads standard input, a byte slice or any other stream.
    pub fn from_reader(mut reader: impl Read) -> Result<Self, Error> {
        Self::from_stream(&mut reader)
    }

    fn from_stream(reader: &mut dyn Read) -> Result<Self, Error> {
        let mut lines = Lines::new(reader);
        let separator = layout::separator(&lines.opening()?);
        let mut rows = Vec::new();
        while let Some(mut row) = lines.record(separator)? {
            row.cells.truncate(row.filled());
            rows.push(row);
        }
        let mut notes = Vec::new();
        let above: Vec<_> = rows.drain(..rows_above(&rows)).collect();
        if rows.is_empty() {
            let line = above.last().ok_or(Error::Empty)?.line + 1;
            return Err(Error::Entry {
                row: 1,
                column: 1,
                line,
                problem: "there are no numbers".into(),
            });
        }
        let header = above.last().map(|header| &header.cells[..]);
        let numbered = header.is_some_and(is_numbered);
        if numbered {
            notes.push("took the first row, which counts from 0, for names".to_owned());
        }
        let row_names = take_row_names(
            &mut rows,
            numbered && header.is_some_and(|h| h[0].is_empty()),
        );
        let values = parse(&rows, separator)?;

        let n = rows.len();
        let header = header.filter(|header| (n..=n + 1).contains(&header.len()));
        let titles = above.len() - usize::from(header.is_some());
        if titles > 0 {
            notes.push(format!("skipped {} above the matrix", count(titles, "row")));
        }
        if let (Some(header), None) = (header, &row_names)
            && header.len() > n
        {
            return Err(fault(
                &rows,
                0,
                n,
                format!("the header has {} names, but the row ends here", n + 1),
            ));
        }
        let names = header
            .map(|header| header[header.len() - n..].to_vec())
            .or(row_names);
        Ok(Self {
            values,
            names,
            notes,
        })
    }
}

/// How many rows are titles and names: up to the last of only words before the numbers start.
fn rows_above(rows: &[Record]) -> usize {
    let is_words = |row: &Record| {
        layout::numbers(row) == 0 && row.cells.iter().any(|text| Cell::parse(text) == Cell::Word)
    };
    let numbers_start = rows.iter().position(|row| layout::numbers(row) > 1);
    let above = &rows[..numbers_start.unwrap_or(rows.len())];
    let words = above.iter().rposition(is_words).map_or(0, |last| last + 1);
    match &rows[words..] {
        [first, rest @ ..] if is_numbered(&first.cells) && layout::numbers(first) == rest.len() => {
            words + 1
        }
        _ => words,
    }
}

/// Whether these are the names 0, 1, 2… that pandas gives a matrix without any.
fn is_numbered(cells: &[String]) -> bool {
    let names = cells.strip_prefix(&[String::new()]).unwrap_or(cells);
    names.len() > 1 && (0..).zip(names).all(|(i, name)| name.parse() == Ok(i))
}

fn take_row_names(rows: &mut [Record], numbered: bool) -> Option<Vec<String>> {
    let is_name = |row: &&Record| row.cells.len() > 1 && Cell::parse(&row.cells[0]) == Cell::Word;
    let named = numbered || 2 * rows.iter().filter(is_name).count() > rows.len();
    named.then(|| rows.iter_mut().map(|row| row.cells.remove(0)).collect())
}

fn fault(rows: &[Record], row: usize, column: usize, problem: String) -> Error {
    Error::Entry {
        row: row + 1,
        column: column + 1,
        line: rows[row].line,
        problem,
    }
}

fn parse(rows: &[Record], separator: u8) -> Result<DMatrix<f64>, Error> {
    let n = rows.len();
    let (mut values, mut marks) = (Vec::new(), Marks::default());
    for (i, row) in rows.iter().enumerate() {
        let width = row.cells.len();
        if width != n {
            let (entries, rows_) = (count(width, "number"), count(n, "row"));
            let problem =
                format!("the matrix must be square, but has {rows_}, and this one has {entries}");
            return Err(fault(rows, i, width.min(n), problem));
        }
        for (j, text) in row.cells.iter().enumerate() {
            let cell = Cell::parse(text);
            marks.meet(cell, values.len(), text);
            values.push(match cell {
                Cell::Number(x, _) if x.is_finite() => x,
                // Reported below, with the other ambiguous numbers.
                Cell::Grouped => f64::NAN,
                _ if text.is_empty() => return Err(fault(rows, i, j, "the cell is empty".into())),
                _ => {
                    return Err(fault(
                        rows,
                        i,
                        j,
                        format!("{} is not a finite number", quote(text)),
                    ));
                }
            });
        }
    }
    match marks.ambiguity(Marks::decimal([&marks].into_iter(), separator)) {
        Some((cell, reason)) => {
            let problem = format!("{} is ambiguous: {reason}", quote(&cell.text));
            Err(fault(rows, cell.row / n, cell.row % n, problem))
        }
        None => Ok(DMatrix::from_row_slice(n, n, &values)),
    }
}
