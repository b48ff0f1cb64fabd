//! A matrix, with or without names.

mod brackets;
mod entries;
mod labels;

use std::io::Read;

use nalgebra::DMatrix;
use report::words::{count, digits};

use crate::cell::Cell;
use crate::error::Error;
use crate::limits::{MAX_MATRIX, OPENING_ROWS};
use crate::options::Options;
use crate::read::{Content, content};
use crate::records::{Next, Record, Rows};
use entries::entry;

/// Text of this size or more is not looked at for brackets, since it would have to be held whole.
const PRINTED_BYTES: u64 = 1 << 22;

/// A matrix of finite numbers, from delimited text, a workbook, or the brackets of NumPy or MATLAB.
///
/// ```
/// let matrix = table::Matrix::square(";a;b\na;2;0,5\nb;0,5;1\n".as_bytes(), &Default::default())?;
/// assert_eq!(matrix.values.as_slice(), [2.0, 0.5, 0.5, 1.0]);
/// assert_eq!(matrix.names.unwrap(), ["a", "b"]);
/// # Ok::<(), table::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Matrix {
    /// The numbers.
    pub values: DMatrix<f64>,
    /// A name for each column, from the header or else the first column.
    pub names: Option<Vec<String>>,
    /// What was skipped, for the user to read.
    pub notes: Vec<String>,
}

impl Matrix {
    /// Reads a square matrix, with the sheet and the memory of `options`. Either triangle stands
    /// for a symmetric matrix.
    pub fn square(mut reader: impl Read, options: &Options) -> Result<Self, Error> {
        Self::read(&mut reader, options, true)
    }

    /// Reads a matrix of any shape. With no shape to settle them, blank rows and lines such as
    /// `0,5` are refused.
    pub fn rectangle(mut reader: impl Read, options: &Options) -> Result<Self, Error> {
        Self::read(&mut reader, options, false)
    }

    fn read(reader: &mut dyn Read, options: &Options, square: bool) -> Result<Self, Error> {
        let mut start = Vec::new();
        let is_whole = reader.take(PRINTED_BYTES).read_to_end(&mut start)? < PRINTED_BYTES as usize;
        let text = str::from_utf8(&start).ok().filter(|_| is_whole);
        let printed = text.and_then(|text| brackets::plain(text, square));
        let start = printed.map_or(start, String::into_bytes);
        let mut reader = start.chain(reader);
        // A first line of words is no reason to take commas for decimal ones.
        let mut options = options.clone();
        options.header = Some(false);
        let Content::Rows(Rows { next, source, .. }) = content(&mut reader, &options)? else {
            return Err(Error::Parquet("a matrix must be text or a workbook".into()));
        };
        let records = all_rows(next, &options)?;
        if !square && source.is_text {
            check_unambiguous(&records, source.separator)?;
        }
        let block = labels::Block::new(records, source.separator)?;
        let mut notes = Vec::from_iter(source.account.iter().map(ToString::to_string));
        let mut rows = block.rows();
        let names = block.take_names(&mut rows, square, &mut notes)?;
        let (values, is_triangle) = entries::parse(&rows, source.separator, square)?;
        if is_triangle {
            let n = count(values.nrows(), "row");
            notes.push(format!("took the triangle of {n} for a symmetric matrix"));
        }
        Ok(Self {
            values,
            names,
            notes,
        })
    }

    /// Replaces mirror entries by their mean, with a note, if they differ only as 32-bit floats
    /// or seven printed digits do. A matrix that is further from symmetric stays as it is.
    pub fn symmetrize(&mut self) {
        let asymmetry = entries::asymmetry(&self.values);
        if asymmetry == 0.0 || asymmetry > entries::ROUNDING {
            return;
        }
        let mirror = self.values.transpose();
        self.values = self.values.zip_map(&mirror, f64::midpoint);
        // The rounding of 64-bit floats is not worth a note.
        if asymmetry > 1e-14 {
            self.notes.push(format!(
                "the matrix is symmetric only to a relative {}, so it was symmetrised: mirror \
                 entries were averaged",
                digits(asymmetry, 1)
            ));
        }
    }
}

/// Refuses text that gives one rectangle or another, by how its commas or blank rows are taken.
fn check_unambiguous(records: &[Record], separator: u8) -> Result<(), Error> {
    let rows: Vec<_> = records.iter().filter(|row| row.numbers() > 0).collect();
    let is_one_number = |row: &&Record| Cell::parse(&row.joined(b',')).is_number();
    let has_comma = |row: &&Record| row.joined(separator).contains(',');
    let is_unclear = match separator {
        b',' => rows.iter().all(is_one_number),
        _ => separator == b';' && rows.len() == 1,
    };
    if is_unclear && rows.iter().any(has_comma) {
        let problem = "a comma may mark decimals or part two entries; write decimals with a point, \
            or put the matrix in brackets, as in [5, 1; 1, 10]";
        return Err(entry(0, 0, rows[0].line, problem));
    }
    let gap = rows.windows(2).position(|it| it[1].line > it[0].line + 1);
    let problem = "the row is empty; fill it or delete it";
    gap.map_or(Ok(()), |i| Err(entry(i + 1, 0, rows[i].line + 1, problem)))
}

/// The rows that are not blank.
fn all_rows(mut next: Next, options: &Options) -> Result<Vec<Record>, Error> {
    let (mut all, mut row, mut bytes) = (Vec::new(), Record::default(), 0);
    while next(&mut row)? {
        bytes += (row.raw.as_slice().len() + 8 * row.len()) as u64;
        options.check_size(bytes)?;
        if all.len() > MAX_MATRIX + OPENING_ROWS || row.filled() > MAX_MATRIX + 2 {
            return Err(Error::MatrixTooLarge);
        }
        all.extend((row.filled() > 0).then(|| std::mem::take(&mut row)));
    }
    Ok(all)
}
