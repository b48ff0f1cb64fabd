use std::path::{Path, PathBuf};
use std::{fs, thread};

use anyhow::{Context, Result};
use papers::{Inputs, Ledger};

use crate::{Outcome, output};

/// Check every claim and, if all hold, write every figure
#[derive(clap::Args)]
#[command(after_help = "Examples:
  deltalab reproduce --out my-figures
  deltalab reproduce --check")]
pub(crate) struct Args {
    /// The folder of the figures
    #[arg(long, value_name = "DIR", default_value = "figures")]
    out: PathBuf,
    /// Write nothing, and fail if a figure in that folder differs
    #[arg(long)]
    check: bool,
}

pub(crate) fn run(args: &Args) -> Result<Outcome> {
    let folder = args.out.display();
    if !args.check {
        fs::create_dir_all(&args.out).context(format!("cannot make the folder {folder}"))?;
    }
    let drawing = thread::spawn(papers::figures);
    let ledger = Ledger::check(&Inputs::default(), &[""]);
    output::print(ledger.brief())?;
    // Figures drawn from wrong numbers must not replace the right ones, nor be called the fresh ones.
    if !ledger.holds() {
        return Ok(Outcome::Failed);
    }
    let figures = drawing.join().expect("drawing does not panic")?;
    let (count, mut faults) = (figures.len(), Vec::new());
    for figure in &figures {
        let path = args.out.join(format!("{}.svg", figure.name()));
        match args.check {
            true => faults.extend(fault(&path, figure.svg())),
            false => output::write_file(&path, figure.svg())?,
        }
    }
    if !faults.is_empty() {
        output::note(faults.join("\n"));
        output::note("Run `reproduce` without --check to write them again.");
        return Ok(Outcome::Failed);
    }
    output::print(match args.check {
        true => format!("All {count} figures in {folder} are up to date."),
        false => format!("Wrote {count} figures to {folder}."),
    })?;
    Ok(Outcome::Done)
}

fn fault(path: &Path, svg: &str) -> Option<String> {
    let fault = match fs::read(path) {
        Ok(bytes) if bytes == svg.as_bytes() => return None,
        Ok(_) => "stale: it differs from the figure just computed".to_owned(),
        Err(error) => format!("missing or unreadable: {error}"),
    };
    Some(format!("{} is {fault}", path.display()))
}
