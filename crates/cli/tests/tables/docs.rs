//! The commands, flags and JSON keys that the README and the docs show all work.

use std::collections::BTreeSet;
use std::fs;

use serde_json::Value;

use crate::{PENGUINS, assert_has, json, shell};

const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");
const COMMANDS: [&str; 6] = ["reproduce", "check", "basis", "border", "diagnose", "train"];

fn pages() -> Vec<String> {
    let docs = fs::read_dir(format!("{ROOT}/docs")).unwrap();
    let paths = docs.map(|entry| entry.unwrap().path());
    let paths = paths.chain([format!("{ROOT}/README.md").into()]);
    let pages = paths.filter(|path| path.extension().is_some_and(|it| it == "md"));
    pages
        .map(|path| fs::read_to_string(path).unwrap())
        .collect()
}

/// What stands between each pair of these marks.
fn between<'a>(text: &'a str, mark: &'a str) -> impl Iterator<Item = &'a str> {
    text.split(mark).skip(1).step_by(2)
}

fn flags(text: &str) -> impl Iterator<Item = String> {
    let words = text.split(|c: char| !c.is_ascii_alphanumeric() && c != '-');
    let is_flag = |word: &&str| word.starts_with("--") && !word.ends_with('-');
    words.filter(is_flag).map(str::to_owned)
}

#[test]
fn every_command_line_runs_and_prints_what_is_shown() {
    let mut blocks = 0;
    for page in pages() {
        for block in between(&page, "```").filter(|it| it.contains("deltalab ")) {
            let (mut commands, mut shown) = (Vec::new(), Vec::new());
            for line in block.lines().skip(1) {
                match (block.lines().next(), line.strip_prefix("$ ")) {
                    (Some("sh"), _) => commands.push(line),
                    (Some("console"), Some(command)) => commands.push(command),
                    (Some("console"), None) => shown.extend(line.split('…')),
                    _ => {}
                }
            }
            commands.retain(|line| !line.starts_with("cargo "));
            if commands.iter().any(|line| line.starts_with("deltalab ")) {
                let lines = commands.join("\n");
                let script = format!("set -e; cp -R '{ROOT}/data' .\n{lines}\necho ran all");
                let printed = shell(&script);
                for text in shown.into_iter().chain(["ran all"]) {
                    assert_has(&printed, text.trim());
                }
                blocks += 1;
            }
        }
    }
    assert!(blocks >= 5, "{blocks}");
}

#[test]
fn the_flags_of_the_docs_are_those_of_the_commands() {
    let help = COMMANDS.map(|command| shell(&format!("deltalab {command} --help")));
    let real: BTreeSet<_> = flags(&help.concat()).collect();
    let mut named = BTreeSet::new();
    for page in pages() {
        let is_manual = ["# Commands", "# Tables", "# Advice"].map(|it| page.starts_with(it));
        for code in page.lines().flat_map(|line| between(line, "`")) {
            let first = code.split(' ').next().unwrap_or_default();
            let is_ours = first == "deltalab" || COMMANDS.contains(&first);
            let is_bare = first.starts_with("--") && first != "--no-default-features";
            named.extend(flags(code).filter(|_| is_ours || is_bare && is_manual.contains(&true)));
        }
    }
    assert_eq!(Vec::from_iter(named.symmetric_difference(&real)), [""; 0]);
}

/// Whether a key such as `test.TARGET.mse` is there. A part in capitals stands for any name.
fn has_key(json: &Value, path: &[&str]) -> bool {
    let Some((first, rest)) = path.split_first() else {
        return true;
    };
    let mut entries = json.as_object().into_iter().flatten();
    entries.any(|(key, value)| {
        (key == first || *first == first.to_uppercase()) && has_key(value, rest)
    })
}

#[test]
fn the_json_keys_of_the_docs_are_those_of_the_commands() {
    let mass = "--target body_mass_g --scale standardize";
    let diagnose = format!("diagnose {mass} --rate 0.01 --steps 100");
    let train = format!("train {mass} --test {ROOT}/data/penguins.csv");
    let results = [
        json(&diagnose, PENGUINS),
        json(&train, PENGUINS),
        json("basis --target t", "a,b,t\n1,0,1\n1,1,2\n"),
        json("border", "2,1\n1,3\n"),
    ];
    let pages = pages().concat();
    let tables = pages.split("| JSON key |").skip(1);
    let rows = tables.flat_map(|table| table.lines().skip(2).take_while(|it| it.starts_with('|')));
    let cells = rows.filter_map(|row| row.split('|').nth(1));
    let keys = cells.flat_map(|cell| between(cell, "`"));
    let paths: Vec<Vec<_>> = keys.map(|key| key.split('.').collect()).collect();
    for path in &paths {
        let is_given = results.iter().any(|json| has_key(json, path));
        assert!(is_given, "no command gives {path:?}");
    }
    for key in results.iter().flat_map(|it| it.as_object().unwrap().keys()) {
        assert!(paths.iter().any(|path| path[0] == key), "no page has {key}");
    }
}
