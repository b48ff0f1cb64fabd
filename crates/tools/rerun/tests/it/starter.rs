//! Notebooks of the reader's own that use the book's crates, and lie outside the checkout.

use std::fs;

use ::rerun::workspace;

use crate::rerun;

#[test]
fn the_starter_runs_where_it_lies_and_replaces_nothing() {
    let folder = tempfile::TempDir::with_prefix("my \"notes\"").unwrap();
    let (passed, said) = rerun(folder.path(), &["--new", "week 1/mine"]);
    assert!(passed, "{said}");
    let path = folder.path().join("week 1/mine.ipynb");
    let written = fs::read_to_string(&path).unwrap();
    assert!(written.contains("deltalab-figure") && written.contains("at η = 0.1."));

    assert!(!rerun(folder.path(), &["--new", "week 1/mine.ipynb"]).0);
    assert_eq!(fs::read_to_string(&path).unwrap(), written);

    let set = ["week 1/mine.ipynb", "--set", "eta=0.05", "--out", "copy"];
    assert!(rerun(folder.path(), &set).0);
    let copy = fs::read_to_string(folder.path().join("copy/mine.ipynb")).unwrap();
    assert!(copy.contains("at η = 0.05."));

    let figures = [&set[..], &["--figures", "--width", "85"]].concat();
    let file = |name: &str| folder.path().join("copy").join(name);
    let read = |name: &str| fs::read_to_string(file(name)).unwrap();
    fs::write(file("mine-figure-1.csv"), "my,table\n").unwrap();
    let (passed, said) = rerun(folder.path(), &figures);
    assert!(!passed && said.contains("left as it is"), "{said}");
    assert!(read("mine-figure-1.csv") == "my,table\n" && !file("mine-figure-1.svg").exists());
    fs::remove_file(file("mine-figure-1.csv")).unwrap();
    for _ in 0..2 {
        let (passed, said) = rerun(folder.path(), &figures);
        assert!(passed, "{said}");
    }
    let svg = read("mine-figure-1.svg");
    assert!(svg.contains(r#"width="85mm""#) && svg.contains("\neta=0.05"));
    assert!(read("mine-figure-1.csv").contains(r#"1,,"the mean over splits","dot","#));
    assert_eq!(read("mine.ipynb"), copy);

    // Each crate that a reader adds may be built, but none that the starter has.
    let added = r#"":dep rand_distr\n", ":dep serde_json\n", ":dep rand "#;
    fs::write(&path, written.replacen(r#"":dep rand "#, added, 1)).unwrap();
    let (passed, said) = rerun(folder.path(), &["week 1/mine.ipynb"]);
    assert!(passed && !said.contains("Compiling deltalab"), "{said}");
}

#[test]
fn a_copied_chapter_runs_and_its_checker_speaks_in_the_terminal() {
    let text = workspace::read("notebooks/01-delta-rule.ipynb").unwrap();
    // The slip is Bakker's factor of 2, in the form of the chapter's answer.
    let text = text.replace(
        "    unwritten()",
        "    let delta = t - w * i; w + 2.0 * eta * delta * i.transpose()",
    );
    let folder = tempfile::tempdir().unwrap();
    // The reader has a folder where the chapter expects a crate.
    fs::create_dir_all(folder.path().join("crates/delta")).unwrap();
    fs::write(folder.path().join("crates/mine.ipynb"), text).unwrap();
    let (passed, said) = rerun(folder.path(), &["crates/mine.ipynb"]);
    assert!(
        passed && said.contains("Not yet") && said.contains("Bakker's rate"),
        "{said}"
    );
}

#[test]
fn the_commands_that_the_docs_show_work() {
    let folder = tempfile::tempdir().unwrap();
    let help = rerun(folder.path(), &["--help"]).1;
    let mut commands = std::collections::BTreeSet::new();
    for page in ["README.md", "docs/notebooks.md", "docs/figures.md"] {
        let text = workspace::read(page).unwrap();
        for shown in text.split("cargo rerun ").skip(1) {
            let command = shown.split(['`', '#', '\n']).next().unwrap().trim();
            for flag in command.split(' ').filter(|word| word.starts_with("--")) {
                assert!(help.contains(flag), "{page} shows {flag}");
            }
            commands.extend(
                command
                    .starts_with("07 --")
                    .then(|| command.replace('\'', "")),
            );
        }
    }
    assert!(commands.len() > 2);
    for command in commands {
        let (passed, said) = rerun(folder.path(), &Vec::from_iter(command.split_whitespace()));
        assert!(passed, "{command}: {said}");
    }
}
