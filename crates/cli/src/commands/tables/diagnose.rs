//! `deltalab diagnose`.

use std::path::PathBuf;

use anyhow::Result;
use diagnose::{Adding, Rate};

use super::input::TableArgs;
use super::progress::Progress;
use super::remedies::with_flag;
use super::values::{count, rate, writable};
use crate::{Outcome, output};

/// Says how to learn your table by the delta rule: the scaling, the rate, the steps, and what slows it
#[derive(clap::Args)]
#[command(
    allow_negative_numbers = true,
    after_help = "Examples:
  deltalab diagnose data/penguins.csv --target body_mass_g --report penguins.html
  deltalab diagnose data/penguins.csv --target body_mass_g --scale standardize --batch 32 --rate 0.1
  deltalab diagnose data/sunspots.csv --target sunspots --lags 20 --steps 300 --json

docs/advice.md explains the answers and every JSON key."
)]
pub(crate) struct Args {
    #[command(flatten)]
    table: TableArgs,
    /// Also say what will happen at this rate: Stone's η, as in w += rate · error · x
    #[arg(long, value_name = "X", value_parser = rate)]
    rate: Option<Rate>,
    /// Also say which features to keep, and at what rate, if only N steps are allowed
    #[arg(long, value_name = "N", value_parser = count)]
    steps: Option<usize>,
    /// Also write one self-contained page, with figures
    #[arg(long, value_name = "OUT.html")]
    report: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub(crate) fn run(args: &Args) -> Result<Outcome> {
    let (_, data) = args.table.selection(writable(&args.report, "html")?)?;
    let problem = args.table.problem(&data)?;
    drop(data);
    let progress = Progress::new();
    let show = |done, all| progress.show(format_args!("diagnosing: stage {} of {all}", done + 1));
    let mut diagnosis = problem.diagnose_with_progress(show).map_err(with_flag)?;
    if let Some(rate) = args.rate {
        diagnosis = diagnosis.at_rate(rate);
    }
    if let Some(steps) = args.steps {
        let adding = match args.table.columns.features[..] {
            [] => Adding::Forward,
            _ => Adding::InOrder,
        };
        let fold = |done: usize, all| format!("choosing features: fold {} of {all}", done + 1);
        let show = |done, all| progress.show(fold(done, all));
        let budget = diagnosis.budget(steps, adding, show).map_err(with_flag)?;
        diagnosis = diagnosis.with_budget(budget);
    }
    if let Some(path) = &args.report {
        progress.show("simulating runs for the report");
        let page = diagnosis.report()?;
        progress.show("");
        output::write_file(path, &page)?;
    }
    drop(progress);
    if args.json {
        output::print(diagnosis.to_json())?;
    } else {
        output::print(&diagnosis)?;
    }
    Ok(Outcome::Done)
}
