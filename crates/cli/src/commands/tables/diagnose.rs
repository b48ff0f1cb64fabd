//! `deltalab diagnose`.

use std::path::PathBuf;

use anyhow::Result;

use super::input::TableArgs;
use crate::{Outcome, output};

/// Predicts how the delta rule will fare on your table: its safe rate, its speed, and what slows it
#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    table: TableArgs,
    /// Also write one self-contained page, with figures
    #[arg(long, value_name = "OUT.html")]
    report: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub(crate) fn run(args: &Args) -> Result<Outcome> {
    let diagnosis = args.table.problem(args.report.as_deref())?.diagnose()?;
    if let Some(path) = &args.report {
        output::write_file(path, &diagnosis.report()?)?;
    }
    if args.json {
        output::print(diagnosis.to_json())?;
    } else {
        output::print(&diagnosis)?;
    }
    Ok(Outcome::Done)
}
