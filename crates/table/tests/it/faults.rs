use table::Table;

use crate::{Refusal, select};

#[test]
fn each_fault_is_named_with_its_place() {
    select("").assert_says("the file is empty");
    select(" \n,,\n").assert_says("the file is empty");
    select("x,y\n").assert_says("no rows");
    select("y\nabout 3\n1\n2\n").assert_says("line 2, column \"y\": \"about 3\"");
    select("y\n#DIV/0!\n1\n2\n").assert_says("line 2, column \"y\"");
    select("x,y\n1,2\n\n1o,3\n4,5\n").assert_says("line 4, column \"x\": \"1o\" is not a number");
    select("x,y\noops,2\n1,3\n").assert_says("line 2, column \"x\": \"oops\"");
    select("x,y\n1,2\nx,y\n3,4\n").assert_says("line 3, column \"y\": \"y\"");
    select("x,y\n<5,<5\n1,2\n3,4\n").assert_says("line 2, column \"y\": \"<5\"");
    select("x,y\n1,2\n3,4\noops,5\n").assert_says("line 4, column \"x\": \"oops\"");
    select("x,y\n1,2\nSource: us\n3,4\n").assert_says("line 3 has 1 cell");
    select("who,x,y\na,1,2\nb,3,4\nc,5\n").assert_says("line 4 has 2 cells");
    select("x,y\n1,2\n#DIV/0!,3\n4,5\n").assert_says("line 3, column \"x\"");
    select("x,y\n1,2,8\n2,1,7\n4,5,9\n").assert_says("line 2 has 3 cells");
    select("x,y\n1,12%\n2,7%\n").assert_says("a percentage; save the column without");
    select("x,y\n1,$3.50\n2,$7\n").assert_says("has a unit; save the column as");
    select("x,y\n12.5 kg,1\n7kg,2\n").assert_says("to use numbers with a unit");
    select("id,x,y\n1,2,5,0\n2,5,11,1\n").assert_says("add the missing name");
    select("who,x,y\nRex,2,5,0\nBo,5,11,1\n").assert_says("add the missing name");
    select("x\ty\tnote\n2\t5\tok\n5\t11\t\"\n3\t8\t\n8\t17\t\"\n").assert_says("line 3: a quote");
    select("x,y,note\n2,NA,\"\n5,11,\"\n3,8,a\n").assert_says("line 2: a quote");
    select("note,x,y\n\"big,2,5\n5\",5,11\nok,3,8\n").assert_says("line 2: a quote");
    select("x,y\n1,True\n2,False\n").assert_says("a Boolean; write 1 and 0");
    select("x,y\r1,\"a\rb\"\r\r2\r").assert_says("line 5 has 1 cell");
    select("\"x,y\n1,2\n").assert_says("line 1, column 1: a quote opens");
    select("x,y\n1,a\n2,b\n").assert_says("line 2, column \"y\": \"a\"");
    select("x,z,y\n1,2\n3,4,5\n6,7,8\n")
        .assert_says("line 2 has 2 cells, but the header on line 1 has 3");
    select("x,y\n1,2\n3,4,5\n").assert_says("line 3 has 3 cells");
    select("x,y\n1,5,2,5\n3,5,4,5\n").assert_says("line 2 has 4 cells");
    select("x,y, x\n1,2,3\n").assert_says("columns 1 and 3 are both named \"x\"");
    select("x,y\n1,2\n-inf,3\n").assert_says("line 3, column \"x\": the value is infinite");
    select("x,y\n1,1e999\n").assert_says("line 2, column \"y\": the value is infinite");
    select("x,y\n\"1,234\",2\n").assert_says("line 2, column \"x\": \"1,234\" is ambiguous");
    select("x\ty\n1,234\t2\n").assert_says("\"1,234\" is ambiguous");
    select("x;y\n1.234;2,5\n").assert_says("\"1.234\" is ambiguous");
    select("x;y\n1.234;2\n").assert_says("\"1.234\" is ambiguous");
    select("x;y\n1,5;2\n2.5;3\n").assert_says("line 3, column \"x\": \"2.5\" is ambiguous");
    select("x;y\n1.234,5;2\n").assert_says("thousands separators");
    select("x,y\n1 234,2\n").assert_says("thousands separators");
    select("x,y\n1,2\n3,\"4\n5,6\n").assert_says("line 3, column 2: a quote opens");
    select("x,y\n1,NA\nNA,2\n").assert_says("no row is complete");
    select("x,y\n1,\n2,\n").assert_says("column \"y\" holds no numbers");
    select("name,y\na,1\n").assert_says("no numeric column is left");
    select("1,2\n3,4\n").assert_says("the header, on line 1, has \"1\" and \"2\"");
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
        select(&file).assert_says("line 30003");
        select(&file).assert_says(expected);
    }
}

#[test]
fn other_encodings_are_refused_with_the_fix() {
    select(b"x,y\n1,2\ncaf\xe9,3\n").assert_says("line 3, byte 4: this is not UTF-8");
    let utf16 = Vec::from_iter("x,y\n1,2\n".encode_utf16().flat_map(u16::to_le_bytes));
    select(utf16).assert_says("CSV UTF-8");
}

#[test]
fn a_wrong_name_gets_the_nearest() {
    let table = Table::from_reader("body_mass_g,year,ab,AB\n1,2,3,4\n".as_bytes()).unwrap();
    let select = |targets, features| table.select(targets, features);
    select(&["body mass"], &[]).assert_says("the nearest is \"body_mass_g\"");
    select(&["Ab"], &[]).assert_says("any of \"ab\" and \"AB\"");
    select(&["year"], &["Year"]).assert_says("asked for twice");
}

#[test]
fn compression_is_named_as_the_cause() {
    select(b"\x1f\x8b\x08\0\0").assert_says("gzip");
    select(b"BZh91AY&SY\x8b").assert_says("bzip2");
}

#[test]
fn a_missing_file_is_named_with_its_folder() {
    let folder = std::env::current_dir().unwrap();
    let expected = format!("no/such.csv from the folder {}", folder.display());
    Table::read("no/such.csv").assert_says(&expected);
}

#[test]
fn a_name_cannot_turn_the_line_around() {
    let note = &select("a\u{202e}b\u{1b}[2J,x,y\nq,1,2\n").unwrap().notes[0];
    assert_eq!(note, "left out 1 text column: \"a\u{fffd}b [2J\"");
}

#[test]
fn text_may_start_with_a_magic_number() {
    assert_eq!(select("BZh9,y\n1,2\n").unwrap().feature_names, ["BZh9"]);
    assert_eq!(select("PAR1,y\n1,2\n").unwrap().feature_names, ["PAR1"]);
}
