//! `cargo rerun` as a reader uses it.

mod own;
mod starter;
mod wide_ranges;

use std::path::Path;
use std::process::Command;

fn command(folder: &Path, args: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_rerun"));
    command.args(args).current_dir(folder);
    command
}

/// Whether the command passes, and its standard output followed by its standard error.
fn outcome(mut command: Command) -> (bool, String) {
    let output = command.output().unwrap();
    let said = String::from_utf8([output.stdout, output.stderr].concat());
    (output.status.success(), said.unwrap())
}

fn rerun(folder: &Path, args: &[&str]) -> (bool, String) {
    outcome(command(folder, args))
}
