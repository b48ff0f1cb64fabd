//! Picking notebooks, and storing or checking their outputs, whatever runs their cells.

use std::collections::HashSet;
use std::fs;
use std::path::{self, Path, PathBuf};
use std::time::Instant;

use anyhow::{Context, Result, ensure};

use crate::notebook::Notebook;
use crate::outputs::joined;
use crate::parameters::{Parameter, Setting, listing};
use crate::workspace::elements;
use crate::{check, tell, workspace};

/// What to do with a notebook's new outputs.
#[derive(Clone, Copy)]
pub enum Mode<'a> {
    /// Store them in the notebook.
    Store,
    /// Store them in a copy, in this folder.
    Copy(&'a Path),
    /// The same, even if that replaces a copy which the reader has edited.
    Overwrite(&'a Path),
    /// Fail unless the notebook has them, and is fit to publish.
    Check,
}

/// Runs each notebook through `execute`, going on past a failure so that all are reported.
pub fn run(
    paths: &[PathBuf],
    mode: Mode,
    execute: impl Fn(&Notebook) -> Result<Notebook>,
) -> Result<()> {
    let mut failed = Vec::new();
    for (index, path) in paths.iter().enumerate() {
        let (name, start) = (name(path), Instant::now());
        tell!(stderr, "[{}/{}] {name}", index + 1, paths.len());
        match run_one(path, mode, &execute) {
            Ok(()) => tell!(
                stdout,
                "ok   {name} ({:.1} s)",
                start.elapsed().as_secs_f64()
            ),
            Err(error) => {
                tell!(stdout, "FAIL {name}: {}", format!("{error:#}").trim_end());
                failed.push(name);
            }
        }
    }
    let (passed, count) = (paths.len() - failed.len(), failed.len());
    tell!(stdout, "notebooks: {passed} passed, {count} failed");
    ensure!(failed.is_empty(), "failed: {}", failed.join(", "));
    Ok(())
}

fn run_one(path: &Path, mode: Mode, execute: impl Fn(&Notebook) -> Result<Notebook>) -> Result<()> {
    let stored = Notebook::read(path)?;
    // Once before the run, to save the wait, and once after, since the reader may edit meanwhile.
    let keep_edits = || match mode {
        Mode::Copy(folder) => require_no_edits(&copy_in(folder, path), &stored),
        _ => Ok(()),
    };
    keep_edits()?;
    let fresh = execute(&stored)?;
    keep_edits()?;
    if !matches!(mode, Mode::Check) {
        feedback(&fresh).for_each(|said| tell!(stdout, "{said}"));
    }
    match mode {
        Mode::Store => {
            let untouched = Notebook::read(path)? == stored;
            ensure!(untouched, "it was edited as it ran, so it is left as it is");
            fresh.write(path)?;
            // A reader who changes a number changes a figure too, and has done nothing wrong.
            if let Err(error) = check::fit_to_publish(&fresh) {
                tell!(
                    stderr,
                    "note: {}",
                    error.to_string().lines().next().unwrap_or_default()
                );
            }
            Ok(())
        }
        Mode::Copy(folder) | Mode::Overwrite(folder) => {
            fs::create_dir_all(folder)
                .with_context(|| format!("cannot make the folder {}", folder.display()))?;
            fresh.into_copy().write(&copy_in(folder, path))
        }
        Mode::Check => {
            check::same_outputs(&stored, &fresh)?;
            check::fit_to_publish(&fresh)
        }
    }
}

fn require_no_edits(copy: &Path, original: &Notebook) -> Result<()> {
    ensure!(
        !copy.is_file() || Notebook::read(copy).is_ok_and(|it| it.is_plain_copy(original)),
        "{} has changes of its own, so it is left as it is: choose another folder, or add --force \
         to replace it",
        copy.display()
    );
    Ok(())
}

/// What the checkers say of the exercises that the reader has tried.
fn feedback(notebook: &Notebook) -> impl Iterator<Item = String> {
    notebook.code_cells().into_iter().filter_map(|cell| {
        let said = elements(&cell.outputs).map(|output| joined(&output["data"]["text/plain"]));
        let said = said.collect::<String>().replace('\n', "\n     ");
        let is_verdict = said.starts_with("✓ Right") || said.starts_with("✗ Not yet");
        is_verdict.then(|| format!("     code cell {}: {said}", cell.number))
    })
}

/// Fails if a setting names no parameter, or if a copy in `folder` would replace another notebook.
pub fn require_copies(paths: &[PathBuf], folder: &Path, settings: &[Setting]) -> Result<()> {
    let mut copies = HashSet::new();
    for path in paths {
        let copy = copy_in(folder, path);
        ensure!(
            copies.insert(copy.clone()),
            "two notebooks would be copied to {}",
            copy.display()
        );
        let is_original = copy.canonicalize().ok() == Some(path.canonicalize()?);
        ensure!(
            !is_original,
            "{} is the notebook itself: choose another folder",
            copy.display()
        );
    }
    if settings.is_empty() {
        return Ok(());
    }
    let (mut known, mut listings) = (HashSet::new(), String::new());
    for path in paths {
        let cells = Notebook::read(path)?.code_cells();
        let parameters = Parameter::all(&cells).with_context(|| name(path))?;
        listings += &format!("\n{}. {}", name(path), listing(&parameters));
        known.extend(parameters.into_iter().map(|parameter| parameter.name));
    }
    for Setting { name, .. } in settings {
        ensure!(
            known.contains(name),
            "no parameter is called `{name}`{listings}"
        );
    }
    Ok(())
}

fn copy_in(folder: &Path, path: &Path) -> PathBuf {
    folder.join(path.file_name().unwrap_or_default())
}

/// The notebooks that `names` pick: each is a path, or part of a chapter's name. With no names,
/// every chapter in reading order.
pub fn pick(names: &[String]) -> Result<Vec<PathBuf>> {
    let mut all = fs::read_dir(workspace::root().join("notebooks"))?
        .map(|entry| Ok(entry?.path()))
        .collect::<Result<Vec<_>>>()?;
    all.retain(|path| path.extension().is_some_and(|end| end == "ipynb"));
    all.sort();
    pick_from(all, names)
}

fn pick_from(all: Vec<PathBuf>, names: &[String]) -> Result<Vec<PathBuf>> {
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
    let mut seen = HashSet::new();
    picked.retain(|path| seen.insert(path.clone()));
    Ok(picked)
}

pub(crate) fn name(path: &Path) -> String {
    path.file_stem().unwrap_or_default().display().to_string()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn part_of_a_name_picks_a_notebook_and_an_unknown_one_lists_them() {
        let all = vec![PathBuf::from("n/01-rule.ipynb"), "n/02-basis.ipynb".into()];
        for wanted in ["02", "basis", "02-basis.ipynb"] {
            let names = [wanted.into(), "02".into()];
            assert_eq!(pick_from(all.clone(), &names).unwrap(), all[1..]);
        }
        let error = pick_from(all, &["01".into(), "09".into()]).unwrap_err();
        assert!(error.to_string().ends_with("01-rule, 02-basis"));
    }
}
