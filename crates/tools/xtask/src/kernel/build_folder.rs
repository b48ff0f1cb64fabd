//! Where one kernel compiles its cells.
//!
//! The kernel writes a package of its own, with no lock file and no profiles for dependencies.
//! We make that package a member of a workspace that has ours of both.

use std::fs::File;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use rerun::package;
use tempfile::TempDir;
use toml::{Table, toml};

use crate::{cache, workspace};

pub(super) struct BuildFolder {
    path: PathBuf,
    member: String,
    _temporary: Option<TempDir>,
    _lock: File,
}

impl BuildFolder {
    /// Takes the first folder that no other kernel is using.
    pub(super) fn claim() -> Result<Self> {
        let builds = cache::root()?.join("builds");
        let mut number = 0;
        let (path, _lock) = loop {
            let path = builds.join(number.to_string());
            if let Some(lock) = cache::try_lock(&path)? {
                break (path.canonicalize()?, lock);
            }
            number += 1;
        };
        // The kernel cannot load a cell from a path with a space. Its dependencies can stay there.
        let has_space = |path: &Path| path.to_string_lossy().contains(' ');
        let temporary = has_space(&path).then(tempfile::tempdir).transpose()?;
        let path = temporary.as_ref().map_or(path, |it| it.path().into());
        ensure!(
            !has_space(&path),
            "the kernel needs a folder with no space in its path: set TMPDIR or DELTALAB_CACHE to one"
        );
        let folder = Self {
            path,
            // Cargo tells the kernels' packages apart by this name alone.
            member: format!("cells-{number}"),
            _temporary: temporary,
            _lock,
        };
        let write = |name, contents: String| workspace::write(&folder.path.join(name), contents);
        write("Cargo.toml", folder.manifest()?.to_string())?;
        write("Cargo.lock", workspace::read("Cargo.lock")?)?;
        write("src/lib.rs", String::new())?;
        // These settings apply to a notebook that has none beside it.
        write("evcxr.toml", workspace::read("notebooks/evcxr.toml")?)?;
        Ok(folder)
    }

    pub(super) fn path(&self) -> &Path {
        &self.path
    }

    /// The folder of the kernel's own package.
    pub(super) fn cells(&self) -> PathBuf {
        self.path.join(&self.member)
    }

    fn manifest(&self) -> Result<Table> {
        // Optional, so never built: they only keep cargo from pruning the lock file.
        let mut pins = Table::new();
        for (package, folder) in workspace::libraries()? {
            let path = folder.display().to_string();
            pins.insert(package, toml! { path = path optional = true }.into());
        }
        let profile = package::profile()?;
        let member = self.member.as_str();
        Ok(toml! {
            dependencies = pins
            profile.dev = profile

            [package]
            name = "pins"
            edition = "2024"

            [workspace]
            members = [member]
        })
    }
}
