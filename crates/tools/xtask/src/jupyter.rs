//! Our own Jupyter, which knows our kernel and leaves the user's set-up alone.

use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result};
use rerun::{Notebook, Outputs, batch};
use serde_json::json;

use crate::process::Run;
use crate::python::Environment;
use crate::{cache, kernel, workspace};

pub(crate) struct Jupyter {
    python: Environment,
    home: PathBuf,
}

impl Jupyter {
    /// Installs what is missing. Python comes first, so that its absence is told at once.
    pub(crate) fn set_up() -> Result<Self> {
        let python = Environment::jupyter()?;
        kernel::install()?;
        workspace::cargo().args(["fetch", "--locked"]).run()?;
        let spec = json!({
            "argv": [
                python.interpreter(),
                workspace::root().join("crates/tools/xtask/python/stop_at_error.py"),
                "{connection_file}",
                kernel::first_commands()?,
                std::env::current_exe()?,
                "kernel",
            ],
            // The kernel starts in its notebook's folder, where a relative path would differ.
            "env": {"DELTALAB_CACHE": cache::root()?},
            "display_name": "Rust",
            "language": "rust",
            "interrupt_mode": "message",
        });
        let file = search_path().join("kernels/rust/kernel.json");
        workspace::write(&file, spec.to_string())?;
        let home = cache::root()?.join("jupyter");
        Ok(Self { python, home })
    }

    /// Runs every cell of `notebook` on the kernel, and returns it with its new outputs.
    pub(crate) fn execute(&self, notebook: &Notebook) -> Result<Notebook> {
        let outputs = self
            .module("execute")
            .arg(notebook.path())
            .read()
            .context("it did not run")?;
        let outputs = serde_json::from_str::<Vec<_>>(&outputs)?.into_iter();
        Ok(notebook.with_outputs(outputs.map(Outputs::new).map(Some).collect()))
    }

    pub(crate) fn lab(&self, args: &[String]) -> Result<()> {
        // JupyterLab strips the styles and scripts from the outputs of an untrusted notebook.
        self.module("nbformat.sign").args(batch::pick(&[])?).run()?;
        self.module("jupyterlab")
            .arg("--LabApp.default_url=/lab/tree/notebooks/00-start-here.ipynb")
            .args(args)
            .current_dir(workspace::root())
            .run()
    }

    /// Reads and edits a chapter in JupyterLab, in headless Chromium, and fails on any fault.
    pub(crate) fn check_lab(&self) -> Result<()> {
        Environment::checks()?
            .module("lab_check")
            .arg(workspace::root())
            .env("JUPYTER_PATH", search_path())
            .run()
    }

    fn module(&self, module: &str) -> Command {
        let mut command = self.python.module(module);
        command
            .env("JUPYTER_PATH", search_path())
            .env("JUPYTER_CONFIG_DIR", self.home.join("config"))
            .env("JUPYTER_DATA_DIR", self.home.join("data"));
        command
    }
}

/// The kernel's description names this checkout's xtask, so it stays in the checkout.
fn search_path() -> PathBuf {
    workspace::root().join("target/jupyter")
}
