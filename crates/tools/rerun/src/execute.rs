//! Runs a notebook as one program.

use std::process::Command;

use anyhow::{Result, anyhow, ensure};

use crate::join::{Host, Program};
use crate::notebook::{Cell, Notebook};
use crate::outputs::Outputs;
use crate::package::{self, Package};
use crate::parameters::{Setting, listing};
use crate::streams::Printed;
use crate::{batch, tell};

/// Runs `notebook`, and returns it with its new outputs.
///
/// The `settings` that name one of its parameters are used, and are written into the cells that
/// are returned. With any settings, the cells tagged `answer` are left with no outputs.
pub fn execute(notebook: &Notebook, settings: &[Setting]) -> Result<Notebook> {
    let (edited, outputs) = run(notebook, settings, Vec::new())?;
    Ok(edited.with_outputs(outputs))
}

/// The notebook with its settings, and each code cell's outputs. Its program gets the `variables`.
pub(crate) fn run(
    notebook: &Notebook,
    settings: &[Setting],
    variables: Vec<(String, String)>,
) -> Result<(Notebook, Vec<Option<Outputs>>)> {
    let cells = notebook.code_cells();
    let host = Host {
        is_async: false,
        after_cell: &|_| "crate::evcxr_host::end();".into(),
    };
    let program = Program::join(&cells, notebook.folder(), &host)?;
    let with_listing = |error| match settings {
        [] => error,
        _ => anyhow!("{error}\n{}", listing(&program.parameters)),
    };
    let edited = with_settings(notebook, &program, settings).map_err(with_listing)?;
    for command in &program.skipped {
        tell!(
            stderr,
            "note: `{command}` is skipped, since it is about the kernel"
        );
    }

    let package = Package::write(&batch::name(notebook.path()), &program)?;
    let mut command = Command::new(package.build(&program, &cells)?);
    command
        .current_dir(notebook.folder())
        .envs([package::library_path()?])
        .envs(variables);
    for Setting { name, value } in settings {
        command.env(format!("EVCXR_RERUN_SET_{name}"), value);
    }
    let is_left_out = |cell: &Cell| !settings.is_empty() && cell.has_tag("answer");
    for cell in cells.iter().filter(|cell| is_left_out(cell)) {
        command.env(format!("EVCXR_RERUN_SKIP_{}", cell.index), "1");
    }
    let printed = Printed::by(&mut command)?;
    if let Some(failure) = printed.failure(&program, &cells) {
        return Err(with_listing(failure));
    }
    let Printed { stdout, stderr, .. } = printed;

    let outputs = cells.iter().map(|cell| {
        let (stdout, stderr) = (
            stdout.cells.get(&cell.index)?,
            stderr.cells.get(&cell.index)?,
        );
        let reply = program.replies.get(&cell.index).map(String::as_str);
        Some(Outputs::parse(stdout, stderr, reply))
    });
    Ok((edited, outputs.collect()))
}

/// Checks the settings, and puts their values in the text of the cells.
fn with_settings(notebook: &Notebook, program: &Program, settings: &[Setting]) -> Result<Notebook> {
    let (mut edited, mut cells) = (notebook.clone(), notebook.code_cells());
    // From the end, so that the positions of the other values hold.
    for parameter in program.parameters.iter().rev() {
        let mut own = settings.iter().filter(|it| it.name == parameter.name);
        let Some(setting) = own.next() else { continue };
        ensure!(
            own.next().is_none(),
            "`{}` is set more than once",
            setting.name
        );
        let (old, new) = (&parameter.value, parameter.literal(&setting.value)?);
        let cell = &mut cells[old.cell - 1];
        cell.source.replace_range(old.bytes.clone(), &new);
        edited.set_source(cell, &cell.source);
    }
    Ok(edited)
}
