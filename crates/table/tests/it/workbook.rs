use table::{Finding, Kind, Matrix, Options};

use crate::{Refusal, assert_is_body, select_with};

/// A sheet of notes, a hidden table, and the table with a title and an empty margin.
const ONE: &[u8] = include_bytes!("../files/one-table.xlsx");
/// The sheets "Table", "Faulty" and "Matrix".
const SEVERAL: &[u8] = include_bytes!("../files/several.xlsx");
/// A sheet for each kind of layout. Two have a cell in the farthest corner.
const LAYOUTS: &[u8] = include_bytes!("../files/layouts.xlsx");
const ODS: &[u8] = include_bytes!("../files/layouts.ods");

fn of_sheet(sheet: &str) -> Options {
    let mut options = Options::new("c", "");
    options.sheet = Some(sheet.into());
    options
}

#[test]
fn the_only_table_is_found() {
    let data = select_with(ONE, &Options::new("c", "")).unwrap();
    assert_is_body(&data);
    assert_eq!(data.lines, [5, 6, 7, 8, 9]);
    let left_out = [("day".into(), Kind::Text), ("ok".into(), Kind::Boolean)];
    assert_eq!(data.left_out_columns, left_out);
    assert_eq!(data.left_out_rows, 1);
}

#[test]
fn the_times_in_an_archive_need_not_agree() {
    let mut file = ONE.to_vec();
    for at in (0..ONE.len()).filter(|&at| ONE[at..].starts_with(b"PK\x03\x04")) {
        file[at + 10] ^= 1;
    }
    assert_is_body(&select_with(file, &Options::new("c", "")).unwrap());
}

#[test]
fn a_totals_row_is_left_out_and_an_error_is_no_zero() {
    let data = select_with(LAYOUTS, &of_sheet("Totals")).unwrap();
    assert_is_body(&data);
    assert!(matches!(data.account[..], [Finding::Total { rows: 1, .. }]));
    let result = select_with(ODS, &Options::new("c", "ratio"));
    result.assert_says("row 3, column \"ratio\": \"#DIV/0!\"");
}

#[test]
fn one_of_several_must_be_named() {
    let result = select_with(SEVERAL, &Options::new("c", ""));
    result.assert_says("\"Table\", \"Faulty\" and \"Matrix\"");
    assert_is_body(&select_with(SEVERAL, &of_sheet("table")).unwrap());
    let matrix = Matrix::square(SEVERAL, &of_sheet("Matrix")).unwrap();
    assert_eq!(matrix.values.as_slice(), [1.0, 1.234, 1.234, 1e-20]);
}

#[test]
fn faults_are_named() {
    let select = |file, sheet| select_with(file, &of_sheet(sheet));
    select(SEVERAL, "Faulty").assert_says("row 3, column \"c\": \"#DIV/0!\"");
    select(SEVERAL, "Tabel").assert_says("no sheet is named \"Tabel\"");
    select(&SEVERAL[..999], "Table").assert_says("workbook cannot be read");
    select(b"a,c\n1,2\n", "Table").assert_says("not a workbook");
}

#[test]
fn merged_labels_and_headers_are_read_as_they_are_seen() {
    let mut ods = Options::new("c", "");
    (ods.max_bytes, ods.exclude) = (20_000, "ratio".into());
    for (file, mut options, name, merged) in [
        (LAYOUTS, of_sheet("Merged"), "group=south", (5, "A1:A2")),
        (ODS, ods, "R&D group=south", (2, "A2:A4")),
    ] {
        assert_is_body(&select_with(file, &options).unwrap());
        options.encode = true;
        let data = select_with(file, &options).unwrap();
        assert_eq!(data.feature_names, [name, "a", "b"]);
        assert_eq!(data.features.as_slice()[..5], [0.0, 0.0, 0.0, 1.0, 1.0]);
        let note = format!("{} merged ranges, starting at {}", merged.0, merged.1);
        assert!(data.notes.iter().any(|it| it.contains(&note)));
    }
}

#[test]
fn hidden_rows_and_columns_are_read_and_named() {
    let names = vec!["b".to_owned()];
    let rows = Finding::HiddenRows { rows: 1, first: 3 };
    let hidden = [Finding::HiddenColumns { names }, rows];
    let data = select_with(LAYOUTS, &of_sheet("Hidden")).unwrap();
    assert_is_body(&data);
    assert_eq!(data.account, hidden);
    let data = select_with(ODS, &Options::new("c", "a,b")).unwrap();
    assert_eq!(data.account[..2], hidden);
}

#[test]
fn uncalculated_formulas_are_neither_empty_nor_zero() {
    let five_at = |first: &str| Finding::Uncalculated {
        cells: 5,
        first: first.into(),
    };
    let ods = select_with(ODS, &Options::new("c", "a,b")).unwrap();
    assert_eq!(ods.account[3], five_at("E2"));
    let zeros: &[u8] = include_bytes!("../files/zeros.xlsx");
    for (file, sheet) in [(LAYOUTS, "Formulas"), (zeros, "Sheet1")] {
        let mut options = of_sheet(sheet);
        options.encode = true;
        let data = select_with(file, &options).unwrap();
        assert_eq!(data.left_out_columns, [("b".into(), Kind::Uncalculated)]);
        assert_eq!(data.account[0], five_at("B2"));
        options.targets = "b".into();
        select_with(file, &options).assert_says("never calculated");
    }
}

#[test]
fn a_duration_is_seconds_and_a_time_is_called_one() {
    let mut options = of_sheet("Durations");
    let data = select_with(LAYOUTS, &options).unwrap();
    let seconds = [1800.0, 37800.0, 73800.0, 109800.0, 145800.0];
    assert_eq!(data.features.as_slice(), seconds);
    let note = "read 5 durations, starting at A2, as seconds";
    assert_eq!(data.notes[0], note);
    options.targets = "b".into();
    select_with(LAYOUTS, &options).assert_says("\"22:00:00\" is not a number but a time");
}

#[test]
fn memory_follows_the_cells_that_exist() {
    let mut options = of_sheet("Far");
    options.max_bytes = 20_000;
    assert_is_body(&select_with(LAYOUTS, &options).unwrap());
    options.sheet = None;
    select_with(LAYOUTS, &options).assert_says("several sheets hold a table: \"Merged\"");
}

#[test]
fn open_document_writes_equal_cells_and_rows_once() {
    let repeated = Matrix::square(ODS, &of_sheet("Hidden"));
    repeated.assert_says("has 3 rows, and this one has 2 numbers");
}
