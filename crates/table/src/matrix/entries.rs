//! A matrix's cells become numbers.

use nalgebra::DMatrix;
use report::words::{count, quoted};

use crate::cell::{Cell, Marks};
use crate::error::Error;
use crate::limits::MAX_MATRIX;

/// How far mirror entries may differ through rounding, relative to their scale. That is a few
/// units in the last place of a 32-bit float, or of seven printed digits.
pub(super) const ROUNDING: f64 = 2e-6;

/// A row's cells, without trailing empty ones.
#[derive(Clone)]
pub(super) struct Row<'a> {
    pub(super) line: usize,
    pub(super) cells: Vec<&'a str>,
}

#[derive(Clone, Copy, PartialEq)]
enum Form {
    Full,
    Lower,
    /// Blank cells stand for the lower triangle.
    Upper,
    /// Each row starts at the diagonal, as it does when spaces align the columns.
    UpperFromDiagonal,
}

impl Form {
    fn of(rows: &[Row]) -> Self {
        let n = rows.len();
        // R marks a dropped triangle with NA. One NA alone is more likely a fault.
        let is_blank = |text: &&str| text.is_empty() || n > 2 && Cell::parse(text) == Cell::Missing;
        let all = |test: &dyn Fn(usize, &[&str]) -> bool| {
            n > 1 && rows.iter().enumerate().all(|(i, row)| test(i, &row.cells))
        };
        if all(&|i, row| (i + 1..=n).contains(&row.len()) && row[i + 1..].iter().all(is_blank)) {
            Self::Lower
        } else if all(&|i, row| row.len() == n && row[..i].iter().all(is_blank)) {
            Self::Upper
        } else if all(&|i, row| row.len() == n - i) {
            Self::UpperFromDiagonal
        } else {
            Self::Full
        }
    }

    /// The row and column whose cell gives this entry.
    fn source(self, i: usize, j: usize) -> (usize, usize) {
        match self {
            Self::Full => (i, j),
            Self::Lower => (i.max(j), i.min(j)),
            Self::Upper | Self::UpperFromDiagonal => (i.min(j), i.max(j)),
        }
    }
}

/// A fault at a row and a column of the matrix, which count from 0 and leave out titles and names.
pub(super) fn entry(i: usize, j: usize, line: usize, problem: &str) -> Error {
    Error::Entry {
        row: i + 1,
        column: j + 1,
        line,
        problem: problem.into(),
    }
}

/// The matrix, and whether only a triangle of it was given, as it may be if it is square.
pub(super) fn parse(
    rows: &[Row],
    separator: u8,
    square: bool,
) -> Result<(DMatrix<f64>, bool), Error> {
    let (n, width, form) = match square {
        true => (rows.len(), rows.len(), Form::of(rows)),
        false => (rows.len(), rows[0].cells.len(), Form::Full),
    };
    if n > MAX_MATRIX {
        return Err(Error::MatrixTooLarge);
    }
    let fault = |i: usize, j, problem: String| entry(i, j, rows[i].line, &problem);
    let (mut values, mut marks) = (Vec::new(), Marks::default());
    for (row, cells) in rows.iter().map(|row| &row.cells).enumerate() {
        if form == Form::Full && cells.len() != width {
            let (rows, numbers) = (count(n, "row"), count(width, "number"));
            let rule = match square {
                true => format!("the matrix must be square, or a triangle, but has {rows}"),
                false => format!("the first row has {numbers}"),
            };
            let problem = format!("{rule}, and this one has {}", count(cells.len(), "number"));
            return Err(fault(row, cells.len().min(width), problem));
        }
        for (i, j) in (0..width).map(|column| form.source(row, column)) {
            let text = rows[i].cells[j - usize::from(form == Form::UpperFromDiagonal) * i];
            let cell = Cell::parse(text);
            marks.meet(cell, i * width + j, text);
            let unfit = || match text {
                "" => "the cell is empty".to_owned(),
                _ => format!("{} is not a finite number", quoted(text)),
            };
            values.push(match cell {
                Cell::Number(x, _) if x.is_finite() => x,
                // Reported below, with the other ambiguous numbers.
                Cell::Grouped => f64::NAN,
                _ => return Err(fault(i, j, unfit())),
            });
        }
    }
    if let Some((at, problem)) = marks.ambiguity(Marks::decimal([&marks].into_iter(), separator)) {
        return Err(fault(at / width, at % width, problem));
    }
    let matrix = DMatrix::from_row_slice(n, width, &values);
    Ok((matrix, form != Form::Full))
}

/// The greatest difference between mirror entries, relative to them or to their diagonal entries.
pub(super) fn asymmetry(matrix: &DMatrix<f64>) -> f64 {
    if !matrix.is_square() {
        return f64::INFINITY;
    }
    let deviation = |i| f64::sqrt(f64::abs(matrix[(i, i)]));
    let difference = |(i, j): (usize, usize)| {
        let (value, mirror) = (matrix[(i, j)], matrix[(j, i)]);
        (value - mirror).abs() / value.abs().max(deviation(i) * deviation(j))
    };
    let below = (0..matrix.nrows()).flat_map(|i| (0..i).map(move |j| (i, j)));
    // `max` passes over the NaN that two zeros give.
    below.map(difference).fold(0.0, f64::max)
}
