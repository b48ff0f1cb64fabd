//! The `deltalab` command: arguments, files and exit status. The work is done in the libraries.

mod commands;
mod memory;
mod output;

use std::process::ExitCode;

use clap::Parser;

use commands::tables::{basis, border, diagnose, train};
use commands::{check, reproduce};

/// Checks two papers on the delta rule, and asks their questions of your own table.
#[derive(Parser)]
#[command(
    name = "deltalab",
    version,
    after_help = "Examples:
  deltalab check
  deltalab diagnose data/penguins.csv --target body_mass_g --report penguins.html
  deltalab train data/penguins.csv --target body_mass_g --scale standardize --encode
  deltalab diagnose data/macrodata.csv --target unemp --lags 4
  deltalab basis pairs.csv --target t1,t2,t3 --figure pairs.svg
  deltalab border correlations.csv --figure crossings.svg

Exit status: 0 done; 1 a claim failed, a figure is stale or training diverged; 2 bad usage or input."
)]
enum Command {
    Reproduce(reproduce::Args),
    Check(check::Args),
    Basis(basis::Args),
    Border(border::Args),
    Diagnose(diagnose::Args),
    Train(train::Args),
}

/// How a command ended, given good input. Bad input is an `Err`.
#[derive(Clone, Copy)]
enum Outcome {
    Done,
    /// A claim failed, a figure is stale, or training diverged.
    Failed,
}

fn main() -> ExitCode {
    let outcome = match Command::parse() {
        Command::Reproduce(args) => reproduce::run(&args),
        Command::Check(args) => check::run(&args),
        Command::Basis(args) => basis::run(&args),
        Command::Border(args) => border::run(&args),
        Command::Diagnose(args) => diagnose::run(&args),
        Command::Train(args) => train::run(&args),
    };
    match outcome {
        Ok(Outcome::Done) => ExitCode::SUCCESS,
        Ok(Outcome::Failed) => ExitCode::from(1),
        Err(error) => {
            output::note(format_args!("error: {error:#}"));
            ExitCode::from(2)
        }
    }
}
