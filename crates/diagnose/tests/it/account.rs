//! What a table lost, and which of its rows stand out, reach the reader.

use diagnose::Scale;

use super::*;

/// A header, and a row for each index.
fn csv(header: &str, rows: usize, row: impl Fn(usize, f64) -> String) -> String {
    let rows = (0..rows).map(|i| row(i, ((i * i + 1) as f64).sin()) + "\n");
    format!("{header}\n{}", rows.collect::<String>())
}

fn diagnose(csv: &str, change: impl FnOnce(&mut Options)) -> diagnose::Diagnosis {
    from_csv(csv, "y", change).diagnose().unwrap()
}

#[test]
fn every_note_reaches_the_json_and_the_report() {
    let file = "Title\nx,y\n1,1\n0,2\n1,3\n,\n0,5\n1,6\n0,7\n";
    let diagnosis = diagnose(file, |options| options.lags = "1".into());
    let fit = diagnosis.regression();
    assert!((fit.weights[0] - 1.0).abs() < 1e-12 && (fit.bias[0] - 1.0).abs() < 1e-12);
    let (json, report) = (diagnosis.to_json(), diagnosis.report().unwrap());
    let account = json["account"].as_array().unwrap();
    let kinds: Vec<_> = account.iter().map(|one| &one["kind"]).collect();
    assert_eq!(kinds, ["titles", "lag_window", "gaps"]);
    assert_eq!(account[2]["first"]["line"], 7);
    for finding in account {
        assert_has(&report, finding["note"].as_str().unwrap());
    }
}

#[test]
fn lost_rows_open_the_advice_with_the_column_to_leave_out() {
    let file = csv("a,sparse,y", 100, |i, z| match (i % 10, i % 5) {
        (1, _) => format!(",,{i}"),
        (_, 0) => format!("{z},{},{i}", z * z),
        _ => format!("{z},,{i}"),
    });
    let opening = "Only 20 rows of 100 are left. Leave out \"sparse\", to get back 70 rows.";
    assert!(diagnose(&file, |_| {}).to_string().starts_with(opening));
    let trained = train(&from_csv(&file, "y", |_| {}), None);
    assert!(trained.to_string().starts_with(opening));
    assert!(diagnose(&file, |options| options.features = "a".into()).to_json()["rows"] == 90);

    let few = diagnose("a,b,c,y\n1,2,3,4\n2,1,5,3\n0,4,4,9\n", |_| {}).to_string();
    assert!(
        few.starts_with("There are only 3 rows for 4 weights"),
        "{few}"
    );
}

#[test]
fn codes_among_the_targets_are_named_by_their_lines() {
    let file = csv("x,y", 300, |i, z| match i % 100 {
        7 => format!("{i},-999"),
        _ => format!("{i},{}", i as f64 / 30.0 + z),
    });
    let lines = "line 9 (\"y\" is -999), line 109 (\"y\" is -999) and line 209 (\"y\" is -999)";
    assert_has(diagnose(&file, |_| {}), lines);
    let mended = diagnose(&file, |options| options.missing = Some("-999".into()));
    assert!(mended.regression().mse[0] < 1.0 && mended.to_json()["notes"] == serde_json::json!([]));
}

#[test]
fn a_rare_level_is_no_typing_error_and_times_keep_their_digits() {
    let level = |i: usize| if i == 5 { "rare" } else { ["a", "b"][i % 2] };
    let file = csv("k,x,y", 200, |i, z| {
        format!("{},{},{}", level(i), 50 + i, i as f64 + z)
    });
    let said = diagnose(&file, |options| options.encode = true).to_string();
    assert_has(&said, "The cause is a rare level");
    assert!(!said.contains("typing"), "{said}");

    let time = |i: usize| 1_700_000_000 + if i == 5 { 4321 } else { i };
    let file = csv("t,y", 200, |i, z| format!("{},{}", time(i), i as f64 + z));
    let times = from_csv(&file, "y", |_| {}).scaled(Scale::Standardize);
    assert_has(times.diagnose().unwrap(), "(\"t\" is 1.700004321e9)");
}

#[test]
fn long_names_are_told_apart() {
    for length in [100, 400] {
        let long = "n".repeat(length);
        let file = csv(&format!("{long} 2019,{long} 2020,y"), 30, |i, z| {
            format!("a,b,{}", i as f64 + z)
        });
        let table = Table::from_reader(file.as_bytes()).unwrap();
        let refusal = table.select(&["y"], &[]).unwrap_err();
        assert_has(&refusal, "n 2019\" and");
        assert_has(&refusal, "n 2020\"");
    }
}
