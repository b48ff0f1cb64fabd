//! The project's chores, run as `cargo xtask`. See `docs/notebooks.md`.

mod cache;
mod jupyter;
mod kernel;
mod notebooks;
mod process;
mod python;
mod workspace;

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::Parser;

use crate::jupyter::Jupyter;
use crate::process::Run;
use crate::python::Environment;

/// The project's chores. Tools are installed on first use, into a cache of their own.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Run the notebooks on the Rust kernel, and store their outputs
    Notebooks {
        /// Write nothing, and fail if a stored output is stale
        #[arg(long)]
        check: bool,
        /// Part of a notebook's name, such as 07, or a notebook's path [default: all]
        #[arg(value_name = "NAME")]
        names: Vec<String>,
    },
    /// Show that `notebooks --check` fails on each kind of broken notebook
    ProveCheck,
    /// Open the notebooks in JupyterLab
    Lab {
        /// Passed on to JupyterLab, such as --no-browser
        #[arg(allow_hyphen_values = true)]
        args: Vec<String>,
    },
    /// Time the crates against their peers
    #[command(disable_help_flag = true)]
    Bench {
        /// Passed on to the benchmark, such as --json
        #[arg(allow_hyphen_values = true)]
        args: Vec<String>,
    },
    /// What Jupyter starts for each notebook
    #[command(hide = true)]
    Kernel { connection_file: PathBuf },
}

fn main() -> ExitCode {
    let outcome = match Task::parse() {
        Task::Notebooks { check, names } => notebooks::run(&names, check),
        Task::ProveCheck => notebooks::prove_check(),
        Task::Lab { args } => Jupyter::set_up().and_then(|jupyter| jupyter.lab(&args)),
        Task::Bench { args } => bench(&args),
        Task::Kernel { connection_file } => kernel::serve(&connection_file),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

fn bench(args: &[String]) -> Result<()> {
    let peers = Environment::install("bench", &["crates/bench/requirements.txt"])?;
    workspace::cargo()
        .args(["run", "--release", "--all-features"])
        .args(["--package", "deltalab-bench", "--", "--python"])
        .arg(peers.interpreter())
        .args(args)
        .run()
}
