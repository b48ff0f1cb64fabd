use table::{MAX_COLUMNS, Table};

use crate::{assert_says, select};

#[test]
fn each_fault_is_named_with_its_place() {
    let cases = [
        ("", "the file is empty"),
        (" \n,,\n", "the file is empty"),
        ("x,y\n", "no rows"),
        (
            "x,y\n1,2\n\n1o,3\n4,5\n",
            "line 4, column \"x\": \"1o\" is not a number",
        ),
        ("x,y\noops,2\n1,3\n", "line 2, column \"x\": \"oops\""),
        ("x,y\n1,2\nx,y\n3,4\n", "line 3, column \"y\": \"y\""),
        (
            "x,z,y\n-,-,s\n1,2,3\n4,5,6\n",
            "line 2, column \"y\": \"s\"",
        ),
        ("x,y\n1,a\n2,b\n", "line 2, column \"y\": \"a\""),
        (
            "x,z,y\n1,2\n3,4,5\n6,7,8\n",
            "line 2 has 2 cells, but the header on line 1 has 3",
        ),
        ("x,y\n1,2\n3,4,5\n", "line 3 has 3 cells"),
        ("x,y\n1,5,2,5\n3,5,4,5\n", "line 2 has 4 cells"),
        ("x,y, x\n1,2,3\n", "columns 1 and 3 are both named \"x\""),
        (
            "x,y\n1,2\n-inf,3\n",
            "line 3, column \"x\": the value is infinite",
        ),
        (
            "x,y\n1,1e999\n",
            "line 2, column \"y\": the value is infinite",
        ),
        (
            "x,y\n\"1,234\",2\n",
            "line 2, column \"x\": \"1,234\" is ambiguous",
        ),
        ("x\ty\n1,234\t2\n", "\"1,234\" is ambiguous"),
        ("x;y\n1.234;2,5\n", "\"1.234\" is ambiguous"),
        ("x;y\n1.234;2\n", "\"1.234\" is ambiguous"),
        (
            "x;y\n1,5;2\n2.5;3\n",
            "line 3, column \"x\": \"2.5\" is ambiguous",
        ),
        ("x;y\n1.234,5;2\n", "thousands separators"),
        ("x,y\n1 234,2\n", "thousands separators"),
        ("x,y\n1,2\n3,\"4\n5,6\n", "line 3, column 2: a quote opens"),
        ("x,y\n1,NA\nNA,2\n", "no row is complete"),
        ("x,y\n1,\n2,\n", "column \"y\" holds no numbers"),
        ("name,y\na,1\n", "no numeric column is left"),
        ("1,2\n3,4\n", "the header, on line 1, has \"1\", \"2\""),
    ];
    for (file, expected) in cases {
        assert_says(select(file).expect_err(file), expected);
    }
}

#[test]
fn a_fault_far_down_keeps_its_line() {
    let rows = "0.5,1\n".repeat(30_000);
    for (row, expected) in [
        ("x,1", "not a number"),
        ("inf,1", "infinite"),
        ("\"0,5\",1", "ambiguous"),
        ("1", "1 cell"),
    ] {
        let file = format!("x,y\n\n{rows}{row}\n");
        assert_says(select(&file).unwrap_err(), "line 30003");
        assert_says(select(&file).unwrap_err(), expected);
    }
}

#[test]
fn other_encodings_are_refused_with_the_fix() {
    assert_says(
        select(b"x,y\n1,2\ncaf\xe9,3\n").unwrap_err(),
        "line 3, byte 4: this is not UTF-8",
    );
    let utf16: Vec<_> = "x,y\n1,2\n"
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    assert_says(select(utf16).unwrap_err(), "CSV UTF-8");
}

#[test]
fn a_wrong_name_gets_the_nearest() {
    let table = Table::from_reader("body_mass_g,year,ab,AB\n1,2,3,4\n".as_bytes()).unwrap();
    let error = |targets, features| table.select(targets, features).unwrap_err();
    assert_says(error(&["body mass"], &[]), "the nearest is \"body_mass_g\"");
    assert_says(error(&["Ab"], &[]), "any of \"ab\", \"AB\"");
    assert_says(error(&["year"], &["Year"]), "asked for twice");
}

#[test]
fn limits_are_met_without_reading_on() {
    use std::io::{Read, repeat};
    let names: Vec<_> = (0..=MAX_COLUMNS).map(|i| format!("c{i}")).collect();
    let start = format!("{}\n{}", names.join(","), "1\n".repeat(300));
    let endless = Table::from_reader(start.as_bytes().chain(repeat(b'1')));
    assert_says(endless.unwrap_err(), "2001 columns, and the limit is 2000");
    assert_says(
        Table::from_reader(repeat(b'1')).unwrap_err(),
        "line 1: the row is longer",
    );
}
