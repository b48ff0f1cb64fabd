//! Running the notebooks, to store their outputs or to check them.

mod notebook;
mod proofs;

use std::fs;
use std::path::{self, Path, PathBuf};
use std::time::Instant;

use anyhow::{Context, Result, ensure};

use self::notebook::Notebook;
pub(crate) use self::proofs::prove_check;
use crate::jupyter::Jupyter;
use crate::workspace;

/// Runs the notebooks that `names` pick, going on past a failure so that all are reported.
pub(crate) fn run(names: &[String], check: bool) -> Result<()> {
    let notebooks = pick(names, all()?)?;
    let jupyter = Jupyter::set_up()?;
    let mut failed = Vec::new();
    for (index, path) in notebooks.iter().enumerate() {
        eprintln!("[{}/{}] {}", index + 1, notebooks.len(), name(path));
        let start = Instant::now();
        match run_one(&jupyter, path, check) {
            Ok(()) => println!("ok   {} ({} s)", name(path), start.elapsed().as_secs()),
            Err(error) => {
                println!("FAIL {}: {error:#}", name(path));
                failed.push(name(path));
            }
        }
    }
    let passed = notebooks.len() - failed.len();
    println!("notebooks: {passed} passed, {} failed", failed.len());
    ensure!(failed.is_empty(), "failed: {}", failed.join(", "));
    Ok(())
}

/// Every notebook, in reading order.
pub(crate) fn all() -> Result<Vec<PathBuf>> {
    let mut paths = fs::read_dir(workspace::root().join("notebooks"))?
        .map(|entry| Ok(entry?.path()))
        .collect::<Result<Vec<_>>>()?;
    paths.retain(|path| path.extension().is_some_and(|end| end == "ipynb"));
    paths.sort();
    Ok(paths)
}

fn run_one(jupyter: &Jupyter, path: &Path, check: bool) -> Result<()> {
    let folder = path.parent().context("a notebook is in a folder")?;
    let stored = Notebook::read(path)?;
    let scratch = tempfile::tempdir()?;
    let executed = scratch.path().join("executed");
    jupyter.execute(path, &executed).context("it did not run")?;
    let fresh = Notebook::read(&executed)?;
    if check {
        stored.require_outputs_of(&fresh)?;
    } else {
        let untouched = Notebook::read(path)? == stored;
        ensure!(untouched, "it was edited as it ran, so it is left as it is");
        // By way of its own folder, so that it is replaced whole or not at all.
        let beside = path.with_extension("new");
        fs::copy(executed, &beside)?;
        fs::rename(beside, path)?;
    }
    fresh.require_figures_in(&folder.join("../figures"))?;
    fresh.require_small()
}

fn pick(names: &[String], all: Vec<PathBuf>) -> Result<Vec<PathBuf>> {
    if names.is_empty() {
        ensure!(!all.is_empty(), "there are no notebooks");
        return Ok(all);
    }
    let mut picked = Vec::new();
    for wanted in names {
        if Path::new(wanted).is_file() {
            picked.push(path::absolute(wanted)?);
            continue;
        }
        let part = wanted.trim_end_matches(".ipynb");
        let before = picked.len();
        picked.extend(all.iter().filter(|path| name(path).contains(part)).cloned());
        let known: Vec<_> = all.iter().map(|path| name(path)).collect();
        ensure!(
            picked.len() > before,
            "no notebook is called `{wanted}`. There are: {}",
            known.join(", ")
        );
    }
    Ok(picked)
}

fn name(path: &Path) -> String {
    path.file_stem().unwrap_or_default().display().to_string()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn part_of_a_name_picks_a_notebook_and_an_unknown_one_lists_them() {
        let all = vec![PathBuf::from("n/01-rule.ipynb"), "n/02-basis.ipynb".into()];
        for wanted in ["02", "basis", "02-basis.ipynb"] {
            assert_eq!(pick(&[wanted.into()], all.clone()).unwrap(), all[1..]);
        }
        let error = pick(&["01".into(), "09".into()], all).unwrap_err();
        assert!(error.to_string().ends_with("01-rule, 02-basis"));
    }
}
