//! The checkout that we work on.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};
use serde_json::Value;

/// The folder of the workspace's manifest.
pub fn root() -> &'static Path {
    let this_crate = Path::new(env!("CARGO_MANIFEST_DIR"));
    this_crate
        .ancestors()
        .nth(3)
        .expect("in crates/tools/rerun")
}

/// Reads a text file, by its path from the root or an absolute one.
pub fn read(path: impl AsRef<Path>) -> Result<String> {
    let path = root().join(path);
    fs::read_to_string(&path).with_context(|| format!("cannot read {}", path.display()))
}

/// The workspace's manifest.
pub fn manifest() -> Result<toml::Table> {
    Ok(read("Cargo.toml")?.parse()?)
}

/// Writes a file, making its folder if need be. One that holds that text already is left alone,
/// since a newer date would make cargo compile it again.
pub fn write(path: &Path, text: impl AsRef<str>) -> Result<()> {
    let text = text.as_ref();
    if fs::read_to_string(path).is_ok_and(|old| old == text) {
        return Ok(());
    }
    path.parent()
        .map_or(Ok(()), fs::create_dir_all)
        .and_then(|()| fs::write(path, text))
        .with_context(|| format!("cannot write {}", path.display()))
}

/// Makes `folder` an empty folder.
pub fn clear(folder: &Path) -> Result<()> {
    if folder.exists() {
        fs::remove_dir_all(folder)?;
    }
    Ok(fs::create_dir_all(folder)?)
}

/// The cargo that started us, at the root.
pub fn cargo() -> Command {
    let mut cargo = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()));
    cargo.current_dir(root());
    cargo
}

/// The package and the folder of each library that is published.
pub fn libraries() -> Result<Vec<(String, PathBuf)>> {
    let manifest = manifest()?;
    let entries = manifest["workspace"]["dependencies"].as_table();
    let library = |entry: &toml::Value| {
        let text = |key| entry.get(key)?.as_str();
        text("version")?;
        Some((text("package")?.into(), root().join(text("path")?)))
    };
    let entries = entries.context("no dependencies")?.values();
    Ok(entries.filter_map(library).collect())
}

/// The elements of a JSON array, or none if it is missing.
pub fn elements(array: &Value) -> impl Iterator<Item = &Value> {
    array.as_array().into_iter().flatten()
}

/// Copies a folder, with all that it holds.
pub fn copy_folder(from: &Path, to: &Path) -> Result<()> {
    fs::create_dir_all(to)?;
    for entry in fs::read_dir(from)? {
        let name = entry?.file_name();
        let (from, to) = (from.join(&name), to.join(&name));
        if from.is_dir() {
            copy_folder(&from, &to)?;
        } else {
            fs::copy(from, to)?;
        }
    }
    Ok(())
}
