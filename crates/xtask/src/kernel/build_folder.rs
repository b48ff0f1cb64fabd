//! Where one kernel compiles its cells.
//!
//! The kernel writes a package of its own, with no lock file and no profiles for dependencies.
//! We make that package a member of a workspace that has ours of both.

use std::fs::File;
use std::path::{Path, PathBuf};

use anyhow::Result;
use toml::{Table, toml};

use crate::{cache, workspace};

pub(super) struct BuildFolder {
    path: PathBuf,
    member: String,
    _lock: File,
}

impl BuildFolder {
    /// Takes the first folder that no other kernel is using.
    pub(super) fn claim() -> Result<Self> {
        let builds = cache::root()?.join("builds");
        let mut number = 0;
        let folder = loop {
            let path = builds.join(number.to_string());
            if let Some(_lock) = cache::try_lock(&path)? {
                // Cargo tells the kernels' packages apart by this name alone.
                let member = format!("cells-{number}");
                break Self {
                    path,
                    member,
                    _lock,
                };
            }
            number += 1;
        };
        let write = |name, contents: String| workspace::write(&folder.path.join(name), contents);
        write("Cargo.toml", folder.manifest()?.to_string())?;
        write("Cargo.lock", workspace::read("Cargo.lock")?)?;
        write("src/lib.rs", String::new())?;
        let build_settings = [
            // All kernels share their compiled dependencies, taking turns under cargo's lock.
            ("CARGO_BUILD_BUILD_DIR", builds.join("shared")),
            // Not the mirror that `short_graph` makes, whose path differs between kernels.
            ("CARGO_HOME", home::cargo_home()?),
        ]
        .map(|(name, path)| format!(":build_env {name}={}\n", path.display()));
        write("init.evcxr", build_settings.concat())?;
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
        for library in workspace::libraries()? {
            let path = library.folder.display().to_string();
            let pin = toml! {
                path = path
                optional = true
            };
            pins.insert(library.package, pin.into());
        }
        let optimised = workspace::manifest()?["profile"]["dev"]["package"].clone();
        let member = self.member.as_str();
        Ok(toml! {
            dependencies = pins

            [package]
            name = "pins"
            edition = "2024"

            [workspace]
            members = [member]

            [profile.dev]
            debug = false
            strip = "debuginfo"
            rpath = true
            package = optimised
        })
    }
}
