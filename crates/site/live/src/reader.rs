//! Calls the function that the reader has written, which another module interprets.
//!
//! A value crosses as text: `whole 3`, `number 0.5`, or `matrix`, its shape and its entries by columns.

use checker::Returned;
use nalgebra::{DMatrix, Dim, Matrix, RawStorage};

use crate::page;

/// What an exercise's function may take.
pub trait Argument {
    /// Its text for the other module.
    fn text(&self) -> String;
}

impl Argument for usize {
    fn text(&self) -> String {
        format!("whole {self}")
    }
}

impl Argument for f64 {
    fn text(&self) -> String {
        format!("number {self:e}")
    }
}

impl<R: Dim, C: Dim, S: RawStorage<f64, R, C>> Argument for &Matrix<f64, R, C, S> {
    fn text(&self) -> String {
        let entries: String = self.iter().map(|entry| format!(" {entry:e}")).collect();
        format!("matrix {} {}{entries}", self.nrows(), self.ncols())
    }
}

/// The body of an exercise's function in the browser.
pub fn reader<T: Returned>(function: &str, arguments: &[&dyn Argument]) -> T {
    let arguments: Vec<_> = arguments.iter().map(|argument| argument.text()).collect();
    let reply = page::value(&format!("#call {function}\n{}", arguments.join("\n")));
    checker::foreign(match reply.split_once(' ') {
        Some(("matrix", numbers)) => {
            let numbers: Vec<f64> = numbers.split(' ').flat_map(str::parse).collect();
            let (rows, columns) = (numbers[0] as usize, numbers[1] as usize);
            Ok(Some(DMatrix::from_vec(rows, columns, numbers[2..].into())))
        }
        Some((_, sentence)) => Err(sentence.to_owned()),
        None => Ok(None),
    })
}
