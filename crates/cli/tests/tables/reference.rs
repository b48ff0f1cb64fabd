//! Against values computed elsewhere, in the folder that `DELTALAB_REFERENCE` names.

use std::path::Path;

use serde_json::Value;

use crate::{assert_close, assert_has, items, json, run};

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
        let number = |value| text(value).parse().unwrap();
        let expected: Vec<f64> = items(&case["eigenvalues"]).iter().map(number).collect();
        assert_eq!(items(&found["after"]).len(), expected.len());
        for (found, expected) in items(&found["after"]).iter().zip(expected) {
            assert_close(found, expected, if expected == 0.0 { 0.0 } else { 1e-14 });
        }
    }
}
