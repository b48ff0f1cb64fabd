//! `deltalab basis`.

mod words;

use std::path::PathBuf;

use anyhow::{Result, ensure};
use delta::{Pairs, Rate};
use nalgebra::DMatrix;
use pattern_basis::{History, Sweeps};
use report::words::{amount, count};
use serde_json::{Value, json};
use table::Selection;

use super::input::ColumnArgs;
use super::values;
use crate::{Outcome, output};

const MAX_PAIRS: usize = 500;
/// The limit on sweeps × pairs, which is how many errors are kept.
const MAX_TRIALS: u64 = 1_000_000;
/// The limit on sweeps × pairs × features × targets, which the time follows.
const MAX_WORK: u64 = 1_000_000_000;
const DEFAULT_SWEEPS: usize = 1000;

/// Stone's Figures 2 and 3 for your own pairs: which interfere, and which is learned last
///
/// Each row is a pair, of a key (the features) and a target. They are learned in the file's
/// order, from zero weights and with no bias.
#[derive(clap::Args)]
#[command(
    allow_negative_numbers = true,
    after_help = "Examples:
  deltalab basis pairs.csv --target t1,t2,t3
  deltalab basis pairs.csv --target t1,t2,t3 --rate 0.5 --sweeps 8 --figure pairs.svg
  deltalab basis animals.csv --target kind --encode"
)]
pub(crate) struct Args {
    #[command(flatten)]
    columns: ColumnArgs,
    /// Stone's η [default: 1 over the longest key's squared length]
    #[arg(long, value_name = "X", value_parser = values::rate)]
    rate: Option<Rate>,
    /// Passes over the pairs [default: until all are learned, 1000 at most]
    #[arg(long, value_name = "N", value_parser = values::count)]
    sweeps: Option<usize>,
    /// Also draw the pairs, the weights in both bases and each pair's error
    #[arg(long, value_name = "OUT.svg")]
    figure: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub(crate) fn run(args: &Args) -> Result<Outcome> {
    let figure = values::writable(&args.figure, "svg")?;
    let (_, data) = args.columns.selection(false, figure)?;
    let sweeps = within_limits(&data, args.sweeps)?;
    let pairs = Pairs::from_rows(&data.features, &data.targets)?;
    let history = History::new(&pairs, args.rate, sweeps)?;
    if let Some(path) = &args.figure {
        let figure = papers::stone::figures::own_pairs(
            &pairs,
            &data.feature_names,
            &data.target_names,
            &history.errors,
            &history.weights,
            history.pattern_weights.as_ref().ok(),
        );
        output::write_file(path, figure.svg())?;
    }
    if args.json {
        output::print(to_json(&history, &data, &args.columns.file_name()))?;
    } else if !history.diverged {
        output::print(words::text(&history, &data.lines).trim_end())?;
    }
    if let Some(fault) = words::about_the_rate(&history) {
        output::note(fault);
    }
    Ok(if history.diverged {
        Outcome::Failed
    } else {
        Outcome::Done
    })
}

/// The sweeps to make, unless the table or their number is past a limit.
fn within_limits(data: &Selection, sweeps: Option<usize>) -> Result<Sweeps> {
    let (keys, targets) = (&data.features, &data.targets);
    ensure!(
        keys.nrows() <= MAX_PAIRS,
        "the table has {}, and the limit is {MAX_PAIRS}; `diagnose` and `train` take more",
        count(keys.nrows(), "pair")
    );
    let work = keys.len() as u64 * targets.ncols() as u64;
    let most = u64::min(MAX_TRIALS / keys.nrows() as u64, MAX_WORK / work).max(1) as usize;
    ensure!(
        sweeps.is_none_or(|sweeps| sweeps <= most),
        "for a table of this size, the limit on --sweeps is {}",
        amount(most as f64)
    );
    ensure!(
        keys.amax() > 0.0,
        "every key is zero, so nothing is learned"
    );
    let in_range = |size: f64| size == 0.0 || (1e-60..=1e60).contains(&size);
    ensure!(
        in_range(keys.amax()) && in_range(targets.amax()),
        "the largest value of the keys, and that of the targets, must lie within the limits \
         of 1e-60 and 1e60; change their units"
    );
    Ok(sweeps.map_or(Sweeps::AtMost(DEFAULT_SWEEPS.min(most)), Sweeps::Exactly))
}

fn to_json(history: &History, data: &Selection, file: &str) -> Value {
    let (rate, safe_rate) = (history.rate, history.safe_rate);
    if history.diverged {
        return json!({"rate": rate, "diverged": true, "safe_rate": safe_rate});
    }
    let rows = |matrix: &DMatrix<f64>| -> Value {
        let row = |i| matrix.row(i).iter().copied().collect::<Value>();
        (0..matrix.nrows()).map(row).collect()
    };
    let left_out = Value::from_iter(data.left_out_columns.iter().map(|it| (&it.0, json!(it.1))));
    json!({
        "source": {"file": file, "rows": data.source_rows},
        "left_out": {"rows": data.left_out_rows, "columns": left_out},
        "account": Value::from_iter(data.account.iter().map(table::Finding::to_json)),
        "features": data.feature_names,
        "targets": data.target_names,
        "lines": data.lines,
        "rate": rate,
        "safe_rate": safe_rate,
        "diverged": false,
        "overlaps": rows(&history.overlaps),
        "errors": history.errors,
        "learned_after": history.learned_after(),
        "weights": rows(&history.weights),
        "pattern_weights": history.pattern_weights.as_ref().ok().map(rows),
    })
}
