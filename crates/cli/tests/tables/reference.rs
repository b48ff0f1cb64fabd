//! Against values computed elsewhere, in the folder that `DELTALAB_REFERENCE` names.

use std::path::Path;

use serde_json::Value;

use crate::{assert_close, assert_fit, assert_has, items, json, run};

fn read(path: &str) -> String {
    let folder = std::env::var_os("DELTALAB_REFERENCE").expect("DELTALAB_REFERENCE is not set");
    std::fs::read_to_string(Path::new(&folder).join(path)).unwrap()
}

fn read_json(path: &str) -> Value {
    serde_json::from_str(&read(path)).unwrap()
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap()
}

fn decimals(strings: &Value) -> Vec<f64> {
    items(strings)
        .iter()
        .map(|number| text(number).parse().unwrap())
        .collect()
}

#[test]
#[ignore = "needs DELTALAB_REFERENCE"]
fn the_four_tables_match_numpy() {
    let cases = read_json("tables/expected.json");
    assert_eq!(items(&cases).len(), 12);
    for case in items(&cases) {
        let (target, scale) = (text(&case["target"]), text(&case["scale"]));
        let table = read(&format!("tables/{}", text(&case["table"])));
        let flags = format!("diagnose --target {target} --scale {scale}");
        let found = json(&flags, &table);
        for key in ["rows", "rank", "features"] {
            assert_eq!(found[key], case[key]);
        }
        let check =
            |found: &Value, expected: &Value| assert_close(found, expected.as_f64().unwrap(), 1e-6);
        check(&found["condition_number"], &case["condition_number"]);
        let regression = &found["regression"][target];
        check(&regression["mse"], &case["least_squares_mse"]);
        for (bound, rate) in case["rate"].as_object().unwrap() {
            check(&found["rate"][bound], rate);
        }
        for (feature, without) in case["without"].as_object().unwrap() {
            let found = &found["without"][feature];
            check(&found["condition_number"], &without["condition_number"]);
        }
    }
}

#[test]
#[ignore = "needs DELTALAB_REFERENCE"]
fn a_feature_can_raise_the_condition_number_and_yet_speed_learning() {
    let flags = "diagnose --target progression --scale standardize --features age,sex,bmi,bp,s1,s2,s3,s4,s5";
    let answers = run(flags, read("tables/diabetes.csv")).stdout;
    assert_has(&answers, "The condition number rises from 84.7 to 429");
}

/// A table of y and x, with the powers of x up to this degree in place of x.
fn with_powers(table: &str, degree: i32) -> String {
    let row = |line: &str| {
        let (y, x) = line.split_once(',').unwrap();
        let power = |k: i32| match x.parse::<f64>() {
            Ok(x) => format!(",{:e}", x.powf(k.into())),
            Err(_) => format!(",x{k}"),
        };
        format!("{y}{}\n", (1..=degree).map(power).collect::<String>())
    };
    table.lines().map(row).collect()
}

#[test]
#[ignore = "needs DELTALAB_REFERENCE"]
fn regression_has_nists_certified_digits() {
    let sets = read_json("nist/certified.json");
    let sets = sets.as_object().unwrap();
    assert_eq!(sets.len(), 11);
    for (name, set) in sets {
        let mut table = read(&format!("nist/{name}.csv"));
        if let Some(degree @ 2..) = set["degree"].as_i64() {
            table = with_powers(&table, degree as i32);
        }
        let mut expected = decimals(&set["coefficients"]);
        let flags: &[_] = if set["intercept"] == true {
            &["--scale none", "--scale center", "--scale standardize"]
        } else {
            expected.insert(0, 0.0);
            &["--no-bias"]
        };
        for flag in flags {
            let found = json(&format!("diagnose --target y {flag}"), &table);
            let tolerance = if name == "Filip" { 1e-7 } else { 1e-13 };
            assert_fit(&found["regression"]["y"], &expected, tolerance);
        }
    }
}

#[test]
#[ignore = "needs DELTALAB_REFERENCE"]
fn every_arrowhead_eigenvalue_has_fourteen_digits() {
    let cases = read_json("arrowhead.json");
    assert!(!items(&cases).is_empty());
    for case in items(&cases) {
        let (n, zero) = (items(&case["d"]).len(), Value::from(0));
        let entry = |i: usize, j: usize| match (i.min(j), i.max(j)) {
            (low, _) if low == n => &case["alpha"],
            (low, high) if high == n => &case["z"][low],
            (low, high) if low == high => &case["d"][low],
            _ => &zero,
        };
        let row = |i| String::from_iter((0..=n).map(|j| format!("{},", entry(i, j)))) + "\n";
        let found = json("border", &(0..=n).map(row).collect::<String>());
        let expected = decimals(&case["eigenvalues"]);
        assert_eq!(items(&found["after"]).len(), expected.len());
        for (found, expected) in items(&found["after"]).iter().zip(expected) {
            assert_close(found, expected, if expected == 0.0 { 0.0 } else { 1e-14 });
        }
    }
}
