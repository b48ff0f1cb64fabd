//! The flags that say how to read a table, and the remedies that name them.

use serde_json::json as literal;

use crate::{PENGUINS, assert_all_close, assert_fit, assert_has, json, run};

/// The last column is 2a + 3b, plus 1 in the third row.
const BODY: &str = "1,2,8\n2,1,7\n3,5,22\n4,3,17\n6,4,24\n";

#[test]
fn the_columns_asked_for_settle_the_header() {
    run("diagnose --target 3", BODY).assert_notes("no header");
    let doubtful = format!("9,3,30\n{BODY}");
    run("train --target 3", &doubtful).assert_refuses("--header or --no-header");
    run("train --target z", &doubtful).assert_refuses("--header or --no-header");
    let warned = run("diagnose --target 30", &doubtful);
    warned.assert_notes("warning: if that row of numbers is data, add --no-header");
    let rows = |flag| json(&format!("diagnose --target 3 {flag}"), &doubtful)["rows"].take();
    assert_eq!([rows("--header"), rows("--no-header")], [5, 6]);
}

#[test]
fn encoded_categories_get_their_means_as_weights() {
    let table = "kind,y\nb,5\na,1\nc,10\na,3\nb,7\nc,12\n";
    run("diagnose --target y", table).assert_refuses("Add --encode");
    run("diagnose --target kind", table).assert_refuses("add --encode");
    for (flags, expected) in [
        ("--encode", [2.0, 4.0, 9.0].as_slice()),
        ("--features kind", &[2.0, 4.0, 9.0]),
        ("--encode --no-bias", &[0.0, 2.0, 6.0, 11.0]),
    ] {
        let result = json(&format!("diagnose --target y {flags}"), table);
        assert_fit(&result["regression"]["y"], expected, 1e-13);
    }
    run("diagnose --target body_mass_g", PENGUINS).assert_notes("add --encode");
}

#[test]
fn lags_find_fibonaccis_rule_and_a_filters_taps() {
    let series = "y\n1\n1\n2\n3\n5\n8\n13\n";
    run("diagnose --target y", series).assert_refuses("add --lags N");
    let result = json("diagnose --target y --lags 2 --no-bias", series);
    assert_eq!(result["features"], literal!(["y[-1]", "y[-2]"]));
    assert_fit(&result["regression"]["y"], &[0.0, 1.0, 1.0], 1e-12);

    let echo = "x,y\n1,0\n0,-1\n4,8\n2,0\n7,12\n";
    let result = json("diagnose --target y --lags x=1 --no-bias", echo);
    assert_fit(&result["regression"]["y"], &[0.0, 2.0, -1.0], 1e-13);
    run("diagnose --target y --lags ,", series).assert_refuses("names no column");
}

#[test]
fn a_sheet_is_chosen_by_its_flag() {
    let file = &std::fs::read("../table/tests/files/several.xlsx").unwrap();
    run("train --target c", file).assert_refuses("--sheet NAME");
    run("diagnose --target c --sheet Table --json", file).assert_prints(r#""features":["a","b"]"#);
    run("border --sheet Matrix", file).assert_prints("adding \"v\"");
}

#[test]
fn a_triangle_and_a_rounded_matrix_are_read_with_a_note() {
    for (matrix, note) in [
        ("1 .3\n1\n", "triangle"),
        ("1,.30000001\n.3,1\n", "symmetrised"),
    ] {
        assert_all_close(&json("border", matrix)["after"], &[0.7, 1.3], 1e-8);
        run("border", matrix).assert_notes(note);
    }
}

#[test]
#[cfg(not(feature = "polars"))]
fn the_light_build_says_how_to_read_parquet() {
    run("diagnose --target y", "PAR1\u{15}").assert_refuses("the full build");
}

#[test]
#[cfg(target_os = "linux")]
fn a_cap_on_memory_gives_a_message() {
    // A standard library that is linked dynamically, as for cells, passes over our allocator.
    // So it is `.ci/run installs` that makes this test, on a build like a user's.
    if option_env!("RUSTFLAGS").is_some_and(|flags| flags.contains("prefer-dynamic")) {
        return;
    }
    for (input, flags) in [
        ("yes 1.5,2.5,4.5,5.5,6.5,7.5", ""),
        ("for n in 1 2 3; do seq -s, $n $((n + 1999)); done", ""),
        ("seq 200000", "--lags 100"),
        ("seq 40000 | awk '{ print $1 \",k\" $1 % 400 }'", "--encode"),
    ] {
        let diagnose = format!("deltalab diagnose - --no-header --target 1 {flags}");
        let script = format!("ulimit -d 150000; {input} | {diagnose}; echo status $?");
        let printed = crate::shell(&script);
        assert_has(&printed, "more memory");
        assert_has(&printed, "status 2");
    }
}

#[test]
fn missing_takes_numbers_for_every_command() {
    let table = format!("a,b,c\n{BODY}7,-999,3\n8,1,x\n");
    for command in ["diagnose", "train", "basis"] {
        let result = json(&format!("{command} --target c --missing -999,x"), &table);
        assert_eq!(result["left_out"]["rows"], 2);
        let b = &result["account"][0]["columns"][1];
        assert_eq!(b["spellings"], literal!(["-999"]));
    }
    run("diagnose --target c", &table).assert_refuses("--missing says");
    run("diagnose --target a", &table).assert_refuses("--exclude leaves");
    assert_eq!(json("diagnose --target a --exclude c", &table)["rows"], 7);
}
