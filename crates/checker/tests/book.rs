//! The notebooks keep the promises that chapter 0 makes of them.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use serde_json::Value;

struct Cell {
    is_code: bool,
    source: String,
    json: Value,
}

impl Cell {
    fn has_tag(&self, tag: &str) -> bool {
        let tags = self.json["metadata"]["tags"].as_array();
        tags.is_some_and(|tags| tags.contains(&tag.into()))
    }
}

fn project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("../..")
        .join(path)
}

fn lines(text: &Value) -> String {
    let lines = text.as_array().unwrap().iter();
    lines.map(|line| line.as_str().unwrap()).collect()
}

/// The chapters that the reading order lists, after chapter 0 itself. A reader's own notebook in
/// the same folder is not one of them.
fn chapters() -> Vec<(String, Vec<Cell>)> {
    let read = |name: &str| {
        let text = fs::read_to_string(project("notebooks").join(name)).expect(name);
        let notebook: Value = serde_json::from_str(&text).unwrap();
        let cells = notebook["cells"].as_array().unwrap().iter();
        let cells = cells.map(|cell| Cell {
            is_code: cell["cell_type"] == "code",
            source: lines(&cell["source"]),
            json: cell.clone(),
        });
        (name.to_owned(), cells.collect::<Vec<_>>())
    };
    let mut chapters = vec![read("00-start-here.ipynb")];
    let opening = Vec::from_iter(chapters[0].1.iter().map(|cell| cell.source.clone())).join("\n");
    for row in opening.lines().filter(|line| line.starts_with("| [")) {
        chapters.push(read(between(row, "](", ")")[0]));
    }
    assert_eq!(chapters.len(), 13);
    chapters
}

/// Every piece of `text` that stands between these two marks.
fn between<'a>(text: &'a str, open: &str, close: &str) -> Vec<&'a str> {
    let pieces = text.split(open).skip(1);
    pieces
        .map(|rest| rest.split(close).next().unwrap())
        .collect()
}

#[test]
fn each_equation_is_tagged_once_and_then_checked() {
    let mut tags = Vec::new();
    for (name, cells) in chapters() {
        for (k, cell) in cells.iter().enumerate() {
            for tag in between(&cell.source, r"\tag{", "}") {
                let checks = |later: &Cell| {
                    let code: String = later.source.split_whitespace().collect();
                    let calls = |method| code.contains(&format!(".{method}(\"{tag}\","));
                    later.is_code && (calls("equal") || calls("holds"))
                };
                assert!(cells[k..].iter().any(checks), "{name}: {tag} is unchecked");
                tags.push(tag.to_owned());
            }
        }
    }
    let stone = (1..=13).map(|n| format!("S{n}"));
    let mut expected: Vec<_> = stone.chain((1..=17).map(|n| format!("B{n}"))).collect();
    tags.sort();
    expected.sort();
    assert_eq!(tags, expected);
}

#[test]
fn each_teaching_chapter_has_values_to_change_and_three_kinds_of_exercise() {
    for (name, cells) in &chapters()[1..] {
        let text: String = cells.iter().map(|cell| cell.source.as_str()).collect();
        for words in [
            "## Summary",
            "## Problems",
            "Predict.**",
            "Derive.**",
            "Write it.**",
        ] {
            assert!(text.contains(words), "{name} lacks {words}");
        }
        for tag in ["parameters", "exercise"] {
            assert!(cells.iter().any(|cell| cell.has_tag(tag)), "{name}: {tag}");
        }
    }
}

#[test]
fn each_cell_has_one_role_and_only_a_short_algorithm_is_shown() {
    let roles = [
        "algorithm",
        "figure",
        "check",
        "set-up",
        "parameters",
        "answer",
    ];
    for (name, cells) in chapters() {
        for cell in cells {
            if !cell.is_code || cell.has_tag("exercise") {
                continue;
            }
            let place = format!("{name}: {:.60}", cell.source);
            let own = Vec::from_iter(roles.into_iter().filter(|role| cell.has_tag(role)));
            assert_eq!(own.len(), 1, "{place}");
            let is_folded = cell.json["metadata"]["jupyter"]["source_hidden"] == true;
            let should_show = matches!(own[0], "algorithm" | "parameters");
            assert_ne!(is_folded, should_show, "{place}");
            if own[0] == "algorithm" {
                assert!(cell.source.lines().count() <= 15, "{place}");
                assert!(!cell.source.contains("require("), "{place}");
            }
        }
    }
}

#[test]
fn answers_are_hidden_and_each_solution_is_run() {
    let squeezed = |code: &str| code.split_whitespace().collect::<String>();
    for (name, cells) in &chapters()[1..] {
        let answers = cells.iter().filter(|cell| cell.has_tag("answer"));
        let (code, prose): (Vec<_>, Vec<_>) = answers.partition(|cell| cell.is_code);
        for cell in &code {
            assert!(cell.source.starts_with("//"), "{name}");
            assert_eq!(cell.json["outputs"], Value::Array(vec![]), "{name}");
        }
        let run: String = code.iter().map(|cell| squeezed(&cell.source)).collect();
        assert!(run.contains(".is_right()"), "{name}");
        for Cell { source, .. } in prose {
            let is_folded = source.starts_with("<details>") && source.ends_with("</details>");
            assert!(is_folded, "{name}: {source}");
            for solution in between(source, "```rust", "```") {
                assert!(run.contains(&squeezed(solution)), "{name}: {solution}");
            }
        }
    }
}

#[test]
fn the_bibliography_has_just_the_works_that_are_cited() {
    let mut cited = BTreeSet::new();
    for cell in chapters().iter().flat_map(|(_, cells)| cells) {
        let anchors = between(&cell.source, "bibliography.md#", ")");
        cited.extend(anchors.into_iter().map(str::to_owned));
    }

    let page = fs::read_to_string(project("docs/bibliography.md")).unwrap();
    // This is JupyterLab's form of a heading's anchor.
    let anchor = |heading: &&str| heading.replace(' ', "-");
    let mut listed = Vec::from_iter(between(&page, "\n### ", "\n").iter().map(anchor));
    listed.sort();
    assert_eq!(Vec::from_iter(cited), listed);
}
