//! `reproduce` and `check`, run in an empty folder as a user would.

use std::fs;
use std::process::Command;

use serde_json::{Value, json};
use tempfile::TempDir;

/// The standard output and standard error of a run that ends with this status.
#[track_caller]
fn deltalab(folder: &TempDir, words: &str, status: i32) -> [String; 2] {
    let mut command = Command::new(env!("CARGO_BIN_EXE_deltalab"));
    command.current_dir(folder).args(words.split(' '));
    let output = command.output().unwrap();
    assert_eq!(output.status.code(), Some(status), "{output:?}");
    [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap())
}

/// What `check` prints, with these words after it.
#[track_caller]
fn check(words: &str, status: i32) -> [String; 2] {
    deltalab(&TempDir::new().unwrap(), &format!("check {words}"), status)
}

#[test]
fn reproduce_writes_figures_that_its_check_then_guards() {
    let folder = TempDir::new().unwrap();
    let figures = folder.path().join("figures");
    deltalab(&folder, "reproduce --check", 1);
    assert!(!figures.exists());

    let [stdout, _] = deltalab(&folder, "reproduce", 0);
    for part in ["printed 4.57, 8.57, 14.42, 22.45", "verdicts hold"] {
        assert!(stdout.contains(part), "{stdout}");
    }
    assert!(stdout.lines().count() <= 24, "{stdout}");
    deltalab(&folder, "reproduce --check", 0);

    fs::write(figures.join("stone-3.svg"), "edited").unwrap();
    fs::remove_file(figures.join("bakker-1.svg")).unwrap();
    let [_, stderr] = deltalab(&folder, "reproduce --check", 1);
    assert!(stderr.contains("stone-3.svg is stale"), "{stderr}");
    assert!(stderr.contains("bakker-1.svg is missing"), "{stderr}");
    assert!(!stderr.contains("stone-1"), "{stderr}");
    assert_eq!(fs::read(figures.join("stone-3.svg")).unwrap(), b"edited");
}

#[test]
fn a_file_in_the_way_of_the_figures_is_named_and_kept() {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("notes"), "mine").unwrap();
    let [_, stderr] = deltalab(&folder, "reproduce --out notes", 2);
    assert!(stderr.contains("cannot make the folder notes"), "{stderr}");
    assert_eq!(fs::read(folder.path().join("notes")).unwrap(), b"mine");
}

#[test]
fn json_pairs_each_printed_number_with_a_computed_one() {
    let claim = |id: &str| {
        let [json, _] = check(&format!("{id} --json"), 0);
        let claim = serde_json::from_str::<Value>(&json).unwrap()["claims"][0].take();
        assert_eq!(claim["id"], id);
        claim
    };
    let bordered = claim("bakker.fig1.bordered");
    assert!(bordered["verdict"] == "reproduced" && bordered["ok"] == true);
    let printed = json!(["4.57", "8.57", "14.42", "22.45"]);
    assert_eq!(bordered["printed"], printed);
    assert!((bordered["computed"][0].as_f64().unwrap() - 4.569_871_623_606).abs() < 1e-12);
    let original = claim("bakker.fig1.original");
    assert_eq!(original["printed"], json!(["4.58", "8.59", "16.83"]));
    assert_eq!(claim("stone.fig3.pattern")["printed"][1], "-0.18");
    for (id, count) in [
        ("stone.fig1", 4),
        ("stone.fig3.pattern", 48),
        ("stone.fig3.unit", 144),
        ("stone.fig3.mse", 6),
    ] {
        for key in ["printed", "computed"] {
            assert_eq!(claim(id)[key].as_array().unwrap().len(), count, "{id}");
        }
    }
}

#[test]
fn json_names_its_version_and_seed_and_every_key_is_documented() {
    let [json, _] = check("stone.eq9 --json --seed 7", 0);
    let ledger: Value = serde_json::from_str(&json).unwrap();
    assert_eq!(ledger["version"], env!("CARGO_PKG_VERSION"));
    assert_eq!((&ledger["seed"], &ledger["ok"]), (&json!(7), &json!(true)));

    let [page, _] = check("stone.eq9 --markdown", 0);
    let (_, keys) = page.split_once("## As JSON").unwrap();
    let claim = &ledger["claims"][0];
    let objects = [&ledger, claim, &claim["checks"][0]];
    for (table, object) in keys.split("| Key").skip(1).zip(objects) {
        for key in object.as_object().unwrap().keys() {
            assert!(table.contains(&format!("`{key}`")), "{key}");
        }
    }
}

#[test]
fn a_prefix_chooses_claims_and_an_unknown_one_is_bad_usage() {
    let [stdout, _] = check("bakker.fig1", 0);
    let summary = "2 of 2 verdicts hold: 1 reproduced, 1 erratum.\n";
    assert!(stdout.ends_with(summary), "{stdout}");

    let [stdout, stderr] = check("baker", 2);
    assert_eq!(stdout, "");
    assert!(stderr.contains("\"baker\""), "{stderr}");
    assert!(stderr.contains("bakker.eq17"), "{stderr}");
}
