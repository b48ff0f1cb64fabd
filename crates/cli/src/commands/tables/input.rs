//! The file argument, and the flags that say how to read it and what to take from it.

use std::fs::File;
use std::io::{self, Read};
use std::panic;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use diagnose::Problem;
use same_file::Handle;
use table::{Error, Finding, Options, Selection, Setting, Table};

use super::remedies::as_flag;
use super::values::count;
use crate::output;

#[derive(clap::Args)]
pub(crate) struct ColumnArgs {
    /// A text file, a workbook or a Parquet file, or - for standard input
    table: PathBuf,
    /// The columns to predict, separated by commas
    #[arg(long, value_name = "COLS", required = true)]
    target: Vec<String>,
    /// The columns to predict from [default: every other numeric one]
    #[arg(long, value_name = "COLS")]
    pub(super) features: Vec<String>,
    /// Columns that are not features, or single levels and lags, as in species=Gentoo or y[-2]
    #[arg(long, value_name = "COLS")]
    exclude: Vec<String>,
    /// The first row holds names, even if they are numbers
    #[arg(long)]
    header: bool,
    /// The first row holds data, and the columns are 1, 2, …
    #[arg(long, conflicts_with = "header")]
    no_header: bool,
    /// Which sheet of a workbook, if several hold a table
    #[arg(long, value_name = "NAME")]
    sheet: Option<String>,
    /// Turn text and Boolean columns into indicators, named COLUMN=LEVEL
    #[arg(long)]
    encode: bool,
    /// Predict from the N rows before: of the targets, or of COL with its present value. Several
    /// counts, as in 2,9, or a range, as in x=3..5, mean just those lags
    #[arg(long, value_name = "[COL=]N,…")]
    lags: Vec<String>,
    /// The cells, besides empty ones, that mean a missing value, as in NA,-999 [default: NA, null, …]
    #[arg(long, value_name = "WORDS", allow_hyphen_values = true)]
    missing: Vec<String>,
    /// Rows that sum up others, such as totals and means, are data
    #[arg(long)]
    keep_totals: bool,
}

#[derive(clap::Args)]
pub(crate) struct TableArgs {
    #[command(flatten)]
    pub(super) columns: ColumnArgs,
    /// What to do to each feature first; weights are still given in the table's units
    #[arg(long, value_enum, default_value_t = Scale::None)]
    scale: Scale,
    /// Leave out the constant input 1
    #[arg(long)]
    no_bias: bool,
    /// Make each step the mean of the steps for B rows
    #[arg(long, value_name = "B", value_parser = count, default_value = "1")]
    batch: usize,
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
    pub(super) fn selection(&self, written: Option<&Path>) -> Result<(Table, Selection)> {
        self.columns.selection(!self.no_bias, written)
    }

    pub(super) fn problem(&self, data: &Selection) -> Result<Problem> {
        if self.no_bias && self.scale != Scale::None {
            output::note("warning: centred features with no bias cannot predict a target's mean");
        }
        let problem = Problem::from_selection(&self.columns.file_name(), data)?;
        let problem = problem.with_wording(as_flag).with_batch(self.batch);
        Ok(problem.with_bias(!self.no_bias).scaled(match self.scale {
            Scale::None => diagnose::Scale::None,
            Scale::Center => diagnose::Scale::Center,
            Scale::Standardize => diagnose::Scale::Standardize,
        }))
    }
}

impl ColumnArgs {
    /// The file's name without its folder, which means nothing to whoever is sent the result.
    pub(super) fn file_name(&self) -> String {
        let name = self.table.file_name().unwrap_or(self.table.as_os_str());
        name.to_string_lossy().into_owned()
    }

    /// Reads the table, and tells what was left out. `written` is the file that will be written.
    pub(super) fn selection(
        &self,
        bias: bool,
        written: Option<&Path>,
    ) -> Result<(Table, Selection)> {
        for (flag, lists) in [("--features", &self.features), ("--lags", &self.lags)] {
            let is_blank = |list: &String| list.chars().all(|c| c == ',' || c.is_whitespace());
            let is_empty = !lists.is_empty() && lists.iter().all(is_blank);
            ensure!(!is_empty, "{flag} names no column");
        }
        let mut options = Options::new(&self.target.join(","), &self.features.join(","));
        options.header = (self.header || self.no_header).then_some(self.header);
        (options.sheet, options.lags) = (self.sheet.clone(), self.lags.join(","));
        (options.exclude, options.keep_totals) = (self.exclude.join(","), self.keep_totals);
        (options.encode, options.bias) = (self.encode, bias);
        options.missing = (!self.missing.is_empty()).then(|| self.missing.join(","));

        let (table, data) = read(&self.table, written, |stream| {
            let table = Table::from_reader_with(stream, &options).map_err(with_remedy)?;
            let data = table.select_with(&options);
            let data = data.map_err(|error| self.with_remedy(error, &table))?;
            Ok((table, data))
        })?;
        tell(&data.notes);
        if (data.left_out_columns.iter()).any(|(_, kind)| kind.is_categorical()) {
            output::note("note: to use categories, add --encode or name them in --features");
        }
        if (data.account.iter()).any(|it| matches!(it, Finding::Total { .. })) {
            output::note("note: if such rows are data, add --keep-totals");
        }
        if data.doubtful_header {
            output::note("warning: if that row of numbers is data, add --no-header");
        }
        Ok((table, data))
    }

    /// Adds the flag that mends a fault in what was asked for.
    fn with_remedy(&self, error: Error, table: &Table) -> anyhow::Error {
        let remedy = match error.settings(Some(table)) {
            [Setting::Encode] => "If it holds categories, add --encode",
            [Setting::Encode, Setting::Lags] if !self.encode => {
                "Add --encode to use categories, or --lags N for a series"
            }
            [.., Setting::Lags] if self.lags.is_empty() => "If it is a series, add --lags N",
            [Setting::Header] if !self.no_header => "If the table has no header, add --no-header",
            [Setting::Missing, ..] => {
                "--exclude leaves a column out, and --missing says which cells mean a missing value"
            }
            [Setting::Exclude] => "If that column is no time, name it in --exclude",
            _ => return with_remedy(error),
        };
        anyhow!("{error}. {remedy}")
    }
}

/// Adds the flag that mends a fault in reading.
pub(super) fn with_remedy(error: Error) -> anyhow::Error {
    let remedy = match error {
        Error::AmbiguousHeader { .. } => "say which it holds, with --header or --no-header",
        Error::SeveralSheets(_) => "choose one with --sheet NAME",
        Error::NotAWorkbook => "leave out --sheet",
        Error::NotBuilt { .. } => {
            "or install the full build, with `cargo install --locked --path crates/cli`"
        }
        _ => return error.into(),
    };
    anyhow!("{error}; {remedy}")
}

/// Parses a file or standard input, and names it in any error. It refuses one that is `written`.
pub(super) fn read<T>(
    path: &Path,
    written: Option<&Path>,
    parse: impl FnOnce(&mut dyn Read) -> Result<T>,
) -> Result<T> {
    let name = match path.to_str() {
        Some("-") => "standard input".to_owned(),
        _ => output::shown(path),
    };
    let (mut stream, input): (Box<dyn Read>, _) = if path == "-" {
        (Box::new(io::stdin().lock()), Handle::stdin())
    } else {
        let file = File::open(path).context(name.clone())?;
        (Box::new(file.try_clone()?), Handle::from_file(file))
    };
    if let Some(written) = written.filter(|&written| written != "-") {
        ensure!(
            !output::is_same_file(written, input),
            "{} is the input, and would be overwritten: name another file",
            output::shown(written)
        );
    }
    silence_caught_panics();
    parse(&mut stream).context(name)
}

/// `table` turns its parsers' panics on a damaged file into errors, so they need no message.
fn silence_caught_panics() {
    let usual = panic::take_hook();
    panic::set_hook(Box::new(move |info| {
        let file = info.location().map_or("", |place| place.file());
        if !file.contains("polars") && !file.contains("calamine") {
            usual(info);
        }
    }));
}

pub(super) fn tell(notes: &[String]) {
    for note in notes {
        output::note(format_args!("note: {note}"));
    }
}
