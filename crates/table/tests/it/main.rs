//! Files as people save them give the clean file's numbers, or a message with the place.

mod faults;
mod forms;
mod matrix;
mod parquet;

use table::{Error, Selection, Table};

/// Column `y`, to be predicted from all the others.
fn select(file: impl AsRef<[u8]>) -> Result<Selection, Error> {
    Table::from_reader(file.as_ref())?.select(&["y"], &[])
}

#[track_caller]
fn assert_says(error: Error, expected: &str) {
    let message = error.to_string();
    assert!(message.contains(expected), "{message:?} lacks {expected:?}");
}
