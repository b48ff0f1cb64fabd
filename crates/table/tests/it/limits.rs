//! Each limit that docs/tables.md states on reading.

use std::io::{self, Read, repeat};

use table::{MAX_COLUMNS, Matrix, Options, Table};

use crate::{Refusal, select, select_with, square};

/// The same text for ever.
fn endless(text: &str) -> impl Read + use<> {
    struct Endless(String, usize);
    impl Read for Endless {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            let length = (&self.0.as_bytes()[self.1..]).read(buffer)?;
            self.1 = (self.1 + length) % self.0.len();
            Ok(length)
        }
    }
    Endless(text.repeat(10_000), 0)
}

#[test]
fn columns() {
    let file = |width: usize| {
        let names: String = (1..width).map(|i| format!(",c{i}")).collect();
        format!("y{names}\n1{}\n", ",2".repeat(width - 1))
    };
    assert_eq!(select(file(MAX_COLUMNS)).unwrap().features.len(), 1999);
    select(file(MAX_COLUMNS + 2)).assert_says("limit of 2000");
    let few = select_with(file(20_000), &Options::new("y", "c1,c19999"));
    assert_eq!(few.unwrap().feature_names, ["c1", "c19999"]);
}

#[test]
fn the_length_of_a_row() {
    let result = Table::from_reader(repeat(b'1'));
    result.assert_says("line 1: the row is longer than the limit of 16 MB");
    let text = endless(&format!("{:99}\n", "text"));
    let open = "x,y\n1,\"".as_bytes().chain(text);
    Table::from_reader(open).assert_says("line 2, column 2: a quote");
}

#[test]
fn lines() {
    let result = Table::from_reader("x,y\n1,2\n".as_bytes().chain(repeat(b'\n')));
    result.assert_says("the limit of 50 million lines");
}

#[test]
fn memory_while_reading() {
    let mut options = Options::default();
    options.max_bytes = 1_000_000;
    for (start, row) in [("x,y\n", "1,2\n"), ("x,y\n", "1,word\n"), ("PAR1\0", "\0")] {
        let result = Table::from_reader_with(start.as_bytes().chain(endless(row)), &options);
        result.assert_says("the limit of 1 MB");
    }
}

#[test]
fn a_long_file_keeps_its_order_and_reports_its_first_fault() {
    let rows: String = (0..100_000).map(|i| format!("{i},0.5\n")).collect();
    let chosen = select(format!("x,y\n{rows}")).unwrap();
    let expected = (0..100_000).map(f64::from);
    assert!(chosen.features.iter().copied().eq(expected));

    let ragged = format!("x,y\n{rows}1,2,3\n");
    select(&ragged).assert_says("line 100002");
    let mut options = Options::default();
    options.max_bytes = 1_500_000;
    Table::from_reader_with(ragged.as_bytes(), &options).assert_says("the limit of");
}

#[test]
fn what_lags_and_levels_make() {
    let series = format!("y\n{}", "1.5\n".repeat(260_000));
    let mut options = Options::new("y", "");
    let table = Table::from_reader(series.as_bytes()).unwrap();
    for (lags, expected) in [("2001", "2000 features"), ("2000", "the limit of 4 GB")] {
        options.lags = lags.into();
        table.select_with(&options).assert_says(expected);
    }
    let rows: String = (0..4004).map(|i| format!("k{},1\n", i / 2)).collect();
    let result = select_with(format!("kind,y\n{rows}"), &Options::new("y", "kind"));
    result.assert_says("with column \"kind\"");
}

#[test]
fn the_size_of_a_matrix() {
    Matrix::square(endless("1,2\n"), &Options::default()).assert_says("limit of 5,000 rows");
    square(&"1,2\n".repeat(5001)).assert_says("limit of 5,000 rows");
    square(&"1,".repeat(5003)).assert_says("limit of 5,000 rows");
}
