//! Files as people save them give the clean file's numbers, or a message with the place.

mod faults;
mod forms;
mod fuzz;
mod headers;
mod limits;
mod made;
mod matrix;
mod missing;
#[cfg(feature = "polars")]
mod polars;
mod totals;
#[cfg(feature = "workbook")]
mod workbook;

use table::{Error, Matrix, Options, Selection, Table};

/// Column `y`, to be predicted from all the others.
fn select(file: impl AsRef<[u8]>) -> Result<Selection, Error> {
    show(&file);
    Table::from_reader(file.as_ref())?.select(&["y"], &[])
}

fn select_with(file: impl AsRef<[u8]>, options: &Options) -> Result<Selection, Error> {
    show(&file);
    Table::from_reader_with(file.as_ref(), options)?.select_with(options)
}

/// Prints the start of a file, so that the output of a test that fails ends on its case.
fn show(file: impl AsRef<[u8]>) {
    let start = &file.as_ref()[..file.as_ref().len().min(400)];
    println!("{:?}", String::from_utf8_lossy(start));
}

fn square(text: &str) -> Result<Matrix, Error> {
    show(text);
    Matrix::square(text.as_bytes(), &Options::default())
}

const BODY: &str = "1,2,8\n2,1,7\n3,5,20\n4,3,16\n6,4,22\n";

/// Checks that the first two columns of `BODY` are the features, and the third is the target.
#[track_caller]
fn assert_is_body(data: &Selection) {
    let features = [1.0, 2.0, 3.0, 4.0, 6.0, 2.0, 1.0, 5.0, 3.0, 4.0];
    assert_holds(data, &features, &[8.0, 7.0, 20.0, 16.0, 22.0]);
}

/// Each matrix is given column by column.
#[track_caller]
fn assert_holds(data: &Selection, features: &[f64], targets: &[f64]) {
    assert_eq!(data.features.as_slice(), features);
    assert_eq!(data.targets.as_slice(), targets);
}

trait Refusal {
    fn assert_says(self, expected: &str);
}

impl<T> Refusal for Result<T, Error> {
    #[track_caller]
    fn assert_says(self, expected: &str) {
        let message = self.err().expect("it is refused").to_string();
        assert!(message.contains(expected), "{message:?} lacks {expected:?}");
    }
}
