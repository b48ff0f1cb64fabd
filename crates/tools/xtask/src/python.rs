//! Python environments with pinned packages, kept in the cache.

use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result};

use crate::process::Run;
use crate::{cache, workspace};

/// Prints the version of a Python that is new enough for the pinned packages, and else nothing.
const PROBE: &str = "import sys; sys.version_info >= (3, 11) and sys.stdout.write(sys.version)";
const JUPYTER: &str = "crates/tools/xtask/requirements/jupyter.txt";

pub(crate) struct Environment {
    folder: PathBuf,
}

impl Environment {
    /// For running the notebooks and making the site.
    pub(crate) fn jupyter() -> Result<Self> {
        Self::install("jupyter", &[JUPYTER])
    }

    /// For the browser test and the linters.
    pub(crate) fn checks() -> Result<Self> {
        Self::install(
            "checks",
            &[JUPYTER, "crates/tools/xtask/requirements/checks.txt"],
        )
    }

    /// The benchmark's peers.
    pub(crate) fn bench() -> Result<Self> {
        Self::install("bench", &["crates/tools/bench/requirements.txt"])
    }

    fn install(name: &str, requirements: &[&str]) -> Result<Self> {
        let (python, mut recipe) = find_python()?;
        for file in requirements {
            recipe += &workspace::read(file)?;
        }
        let folder = cache::folder_for(name, &recipe)?;
        let environment = Self { folder };
        cache::fill_once(&environment.folder, || {
            eprintln!("Installing Python packages: {}", requirements.join(", "));
            Command::new(python)
                .args(["-m", "venv", "--clear"])
                .arg(environment.folder.join("venv"))
                .stdout(std::io::stderr())
                .run()
                .context("Python needs its venv module (on Debian and Ubuntu, python3-venv)")?;
            environment
                .module("pip")
                .args(["install", "--quiet", "--disable-pip-version-check"])
                // Most modules are never imported, and Python compiles the others when they are.
                .arg("--no-compile")
                .args(requirements.iter().flat_map(|file| ["--requirement", file]))
                .current_dir(workspace::root())
                .stdout(std::io::stderr())
                .run()
        })?;
        Ok(environment)
    }

    pub(crate) fn interpreter(&self) -> PathBuf {
        let program = if cfg!(windows) {
            "venv/Scripts/python.exe"
        } else {
            "venv/bin/python"
        };
        self.folder.join(program)
    }

    /// `python -m module`, for an installed module or one of the chores' or the site's.
    pub(crate) fn module(&self, module: &str) -> Command {
        let folders =
            ["crates/tools/xtask/python", "crates/site/build"].map(|it| workspace::root().join(it));
        let mut command = Command::new(self.interpreter());
        command
            .args(["-P", "-m", module])
            .env(
                "PYTHONPATH",
                std::env::join_paths(folders).unwrap_or_default(),
            )
            .env("PYTHONUTF8", "1");
        command
    }
}

/// The first Python that is new enough, and what it says of its version.
fn find_python() -> Result<(String, String)> {
    let candidates = match std::env::var("DELTALAB_PYTHON") {
        Ok(chosen) => vec![chosen],
        Err(_) => vec!["python3".into(), "python".into()],
    };
    let usable = |python: &String| {
        let version = Command::new(python).args(["-c", PROBE]).read().ok()?;
        (!version.is_empty()).then(|| (python.clone(), version))
    };
    candidates.iter().find_map(usable).with_context(|| {
        format!(
            "this needs Python 3.11 or later, and found none as {}. Install it from python.org \
             or your package manager, or set DELTALAB_PYTHON to its path",
            candidates.join(" or ")
        )
    })
}
