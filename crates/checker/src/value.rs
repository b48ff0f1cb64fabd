//! The values that are compared: numbers, vectors and matrices.

use std::cell::Cell;

use nalgebra::{DMatrix, DVector, Dim, Matrix, RawStorage};
use report::words::count;

/// A number, a vector or a matrix.
pub trait Numbers {
    /// Its entries. A number is a 1×1 matrix.
    fn to_matrix(&self) -> DMatrix<f64>;
}

impl Numbers for f64 {
    fn to_matrix(&self) -> DMatrix<f64> {
        DMatrix::repeat(1, 1, *self)
    }
}

impl Numbers for usize {
    fn to_matrix(&self) -> DMatrix<f64> {
        (*self as f64).to_matrix()
    }
}

impl<R: Dim, C: Dim, S: RawStorage<f64, R, C>> Numbers for Matrix<f64, R, C, S> {
    fn to_matrix(&self) -> DMatrix<f64> {
        DMatrix::from_fn(self.nrows(), self.ncols(), |i, j| self[(i, j)])
    }
}

/// What an exercise's function may return.
pub trait Returned: Numbers + Sized {
    /// This value, or a sentence for the reader if it has the wrong shape for the type.
    fn from_matrix(value: DMatrix<f64>) -> Result<Self, String>;
}

fn misfit<T>(value: &DMatrix<f64>, wanted: &str) -> Result<T, String> {
    let found = format!("a matrix with {}", shape(value));
    Err(format!("it gives {found}, but should give {wanted}."))
}

impl Returned for f64 {
    fn from_matrix(value: DMatrix<f64>) -> Result<Self, String> {
        match value.len() {
            1 => Ok(value[0]),
            _ => misfit(&value, "one number"),
        }
    }
}

impl Returned for DVector<f64> {
    fn from_matrix(value: DMatrix<f64>) -> Result<Self, String> {
        match value.ncols() {
            1 => Ok(value.column(0).into()),
            _ => misfit(&value, "a vector, which has 1 column"),
        }
    }
}

impl Returned for DMatrix<f64> {
    fn from_matrix(value: DMatrix<f64>) -> Result<Self, String> {
        Ok(value)
    }
}

/// A NaN that no arithmetic produces, so that a reader's own NaN counts as a wrong answer.
const MARK: u64 = 0x7ff8_0000_00de_17a0;

/// The body of a function that the reader has yet to write. Unlike `todo!()`, it lets the
/// notebook run on.
pub fn unwritten<T: Returned>() -> T {
    T::from_matrix(f64::from_bits(MARK).to_matrix()).expect("one entry fits every type")
}

thread_local! {
    /// Why a function in another language has failed. WebAssembly cannot catch a panic.
    static ERROR: Cell<Option<String>> = const { Cell::new(None) };
}

/// What an exercise's function returns, given the result of the reader's code in another language:
/// a value, none because it is unwritten, or an error.
#[doc(hidden)]
pub fn foreign<T: Returned>(result: Result<Option<DMatrix<f64>>, String>) -> T {
    let converted = result.and_then(|value| value.map(T::from_matrix).transpose());
    converted
        .unwrap_or_else(|error| {
            // The first error is the cause of any that follow.
            ERROR.set(ERROR.take().or(Some(error)));
            None
        })
        .unwrap_or_else(unwritten)
}

pub(crate) fn take_error() -> Option<String> {
    ERROR.take()
}

pub(crate) fn is_unwritten(value: &DMatrix<f64>) -> bool {
    value.iter().any(|entry| entry.to_bits() == MARK)
}

/// Whether both have one shape, are finite, and differ by at most `tolerance` times their
/// largest entry, or times `size` if that is larger.
pub(crate) fn agree(a: &DMatrix<f64>, b: &DMatrix<f64>, tolerance: f64, size: f64) -> bool {
    a.shape() == b.shape()
        && a.iter().chain(b).all(|entry| entry.is_finite())
        && (a - b).amax() <= tolerance * a.amax().max(b.amax()).max(size)
}

/// On one line, with a semicolon between rows, as `dmatrix!` takes it.
pub(crate) fn written(value: &DMatrix<f64>) -> String {
    if value.len() > 40 {
        return format!("a matrix with {}", shape(value));
    }
    let rows = value.row_iter().map(|row| {
        let entries = row.iter().map(|&entry| report::significant(entry, 7));
        entries.collect::<Vec<_>>().join(", ")
    });
    let text = rows.collect::<Vec<_>>().join("; ");
    if value.len() == 1 {
        text
    } else {
        format!("[{text}]")
    }
}

pub(crate) fn shape(value: &DMatrix<f64>) -> String {
    let (rows, columns) = value.shape();
    format!("{} and {}", count(rows, "row"), count(columns, "column"))
}
