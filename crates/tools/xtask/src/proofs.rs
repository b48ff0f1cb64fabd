//! Proof that `--check` can fail on the kernel. `rerun`'s tests show the same of `cargo rerun`.

use std::path::Path;
use std::process::Command;

use anyhow::{Result, ensure};
use serde_json::json;

use crate::jupyter::Jupyter;
use crate::workspace;

/// A notebook of the ways in which cells can depend on each other.
const EVCXR_RULES: &str = "crates/tools/rerun/tests/evcxr.ipynb";

/// The code of a cell that is stored with no outputs, and what the check must say of it.
const MISTAKES: [(&str, &str); 4] = [
    ("assert_eq!(1 + 1, 3);", "left: 2"),
    (r#"drop::<u8>("one");"#, "mismatched types"),
    (r#""one".parse::<u8>()?;"#, "invalid digit"),
    (r#"println!("new");"#, "stale output"),
];

pub(crate) fn prove_check() -> Result<()> {
    // Here, where its progress shows.
    Jupyter::set_up()?;
    let (passed, said) = check(&workspace::root().join(EVCXR_RULES))?;
    ensure!(passed, "{EVCXR_RULES} fails:\n{said}");
    println!("ok   {EVCXR_RULES} passes");

    let scratch = tempfile::tempdir()?;
    let path = scratch.path().join("proof.ipynb");
    for (code, complaint) in MISTAKES {
        let cell = json!({"cell_type": "code", "metadata": {}, "source": code, "outputs": []});
        let notebook = json!({"nbformat": 4, "metadata": {}, "cells": [cell]});
        workspace::write(&path, notebook.to_string())?;
        let (passed, said) = check(&path)?;
        let is_caught = !passed && said.contains(complaint);
        ensure!(is_caught, "`{code}` is not caught:\n{said}");
        println!("ok   `{code}` fails with \"{complaint}\"");
    }
    Ok(())
}

/// Whether `--check` passes, and all that it prints.
fn check(notebook: &Path) -> Result<(bool, String)> {
    let output = Command::new(std::env::current_exe()?)
        .args(["notebooks", "--check"])
        .arg(notebook)
        .output()?;
    let said = String::from_utf8([output.stderr, output.stdout].concat())?;
    Ok((output.status.success(), said))
}
