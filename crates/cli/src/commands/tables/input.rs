//! The file argument, and the flags that `diagnose` and `train` share.

use std::fs::{self, File};
use std::io::{self, Read};
use std::panic;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use diagnose::Problem;
use table::{Selection, Table};

use crate::output;

/// The work grows as their cube.
const MANY_FEATURES: usize = 1000;

#[derive(clap::Args)]
pub(crate) struct TableArgs {
    /// A CSV, TSV or Parquet file, or - for standard input
    table: PathBuf,
    /// The columns to predict, separated by commas
    #[arg(long, value_name = "COLS", required = true)]
    target: Vec<String>,
    /// The columns to predict from [default: every other numeric one]
    #[arg(long, value_name = "COLS")]
    features: Vec<String>,
    /// What to do to each feature first; weights are still given in the table's units
    #[arg(long, value_enum, default_value_t = Scale::None)]
    scale: Scale,
    /// Leave out the constant input 1
    #[arg(long)]
    no_bias: bool,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Scale {
    None,
    #[value(alias = "centre")]
    Center,
    #[value(alias = "standardise")]
    Standardize,
}

impl TableArgs {
    /// Reads the table, and tells what was left out. `written` is the file that will be written.
    pub(super) fn problem(&self, written: Option<&Path>) -> Result<Problem> {
        let data = read(&self.table, written, |stream| self.select(stream))?;
        tell(&data.notes);
        if data.feature_names.len() > MANY_FEATURES {
            output::note("note: with so many features, this may take minutes");
        }
        if self.no_bias && self.scale != Scale::None {
            output::note("warning: centred features with no bias cannot predict a target's mean");
        }
        let problem = Problem::new(
            &data.feature_names,
            &data.features,
            &data.target_names,
            &data.targets,
        )?;
        Ok(problem.with_bias(!self.no_bias).scaled(match self.scale {
            Scale::None => diagnose::Scale::None,
            Scale::Center => diagnose::Scale::Center,
            Scale::Standardize => diagnose::Scale::Standardize,
        }))
    }

    fn select(&self, stream: &mut dyn Read) -> Result<Selection> {
        // `table` turns polars' panics on a damaged file into errors, so they need no message.
        let usual = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            if !info
                .location()
                .is_some_and(|place| place.file().contains("polars"))
            {
                usual(info);
            }
        }));
        let table = Table::from_reader(stream)?;
        let [targets, features] = [&self.target, &self.features].map(|lists| {
            lists
                .iter()
                .flat_map(|list| table.split_names(list))
                .collect::<Vec<_>>()
        });
        if features.is_empty() && !self.features.is_empty() {
            bail!("--features names no column");
        }
        let [targets, features] =
            [&targets, &features].map(|names| names.iter().map(String::as_str).collect::<Vec<_>>());
        Ok(table.select(&targets, &features)?)
    }
}

/// Parses a file or standard input, and names it in any error.
pub(super) fn read<T>(
    path: &Path,
    written: Option<&Path>,
    parse: impl FnOnce(&mut dyn Read) -> Result<T>,
) -> Result<T> {
    if path == "-" {
        return parse(&mut io::stdin().lock()).context("standard input");
    }
    let real = |path| fs::canonicalize(path).ok();
    if written
        .and_then(real)
        .is_some_and(|written| Some(written) == real(path))
    {
        bail!(
            "{} is the input, and would be overwritten: name another file",
            path.display()
        );
    }
    let parsed = File::open(path)
        .map_err(Into::into)
        .and_then(|mut file| parse(&mut file));
    parsed.with_context(|| path.display().to_string())
}

pub(super) fn tell(notes: &[String]) {
    notes
        .iter()
        .for_each(|note| output::note(format_args!("note: {note}")));
}
