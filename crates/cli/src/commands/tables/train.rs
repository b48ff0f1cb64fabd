//! `deltalab train`.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use diagnose::{Length, Rate, Settings};

use super::input::TableArgs;
use super::new_rows;
use super::progress::Progress;
use super::remedies::with_flag;
use super::values::{count, epsilon, rate, writable};
use crate::{Outcome, output};

/// Runs the rule on your table, and compares it with the prediction and with regression
#[derive(clap::Args)]
#[command(
    allow_negative_numbers = true,
    after_help = "Examples:
  deltalab train data/penguins.csv --target body_mass_g --scale standardize --figure curve.svg
  deltalab train data/penguins.csv --target body_mass_g --scale standardize --batch 32 --average
  deltalab train data/sunspots.csv --target sunspots --lags 9 --scale standardize --order file
  deltalab train learn.csv --target y --scale standardize --test new.csv --predict out.csv

docs/advice.md explains the warnings and every JSON key."
)]
pub(crate) struct Args {
    #[command(flatten)]
    table: TableArgs,
    /// The learning rule
    #[arg(long, value_enum, default_value_t = Rule::Delta)]
    rule: Rule,
    /// Stone's η, as in w += rate · error · x [default: the recommended one]
    #[arg(long, value_name = "X", value_parser = rate)]
    rate: Option<Rate>,
    /// The normalized rule divides by X + ‖x‖², so that quiet passages do no harm [default: 0]
    #[arg(long, value_name = "X", value_parser = epsilon)]
    epsilon: Option<f64>,
    /// The order of the rows; random is with replacement
    #[arg(long, value_enum, default_value_t = Order::Random)]
    order: Order,
    /// Changes of the weights [default: until they settle, for a few seconds at most]
    #[arg(long, value_name = "N", value_parser = count)]
    steps: Option<usize>,
    /// Passes over the table, instead of --steps
    #[arg(long, value_name = "N", value_parser = count, conflicts_with = "steps")]
    sweeps: Option<usize>,
    /// Give the mean of the later half of the iterates
    #[arg(long)]
    average: bool,
    /// For the random order
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Also draw the learning curve, with the predicted one
    #[arg(long, value_name = "OUT.svg")]
    figure: Option<PathBuf>,
    #[command(flatten)]
    new_rows: new_rows::Args,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Rule {
    Delta,
    #[value(alias = "normalised")]
    Normalized,
    Steepest,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Order {
    Random,
    File,
}

impl Args {
    fn settings(&self) -> Settings {
        let mut settings = Settings::default();
        settings.rule = match self.rule {
            Rule::Delta => diagnose::Rule::Delta,
            Rule::Normalized => diagnose::Rule::Normalized,
            Rule::Steepest => diagnose::Rule::Steepest,
        };
        settings.order = match self.order {
            Order::Random => diagnose::Order::Random,
            Order::File => diagnose::Order::File,
        };
        let steps = self.steps.map(Length::Steps);
        settings.length = steps.or(self.sweeps.map(Length::Sweeps));
        (settings.rate, settings.average, settings.seed) = (self.rate, self.average, self.seed);
        settings.epsilon = self.epsilon.unwrap_or(0.0);
        settings
    }
}

pub(crate) fn run(args: &Args) -> Result<Outcome> {
    if args.epsilon.is_some() && !matches!(args.rule, Rule::Normalized) {
        output::note("warning: --epsilon has no effect without --rule normalized");
    }
    let figure = writable(&args.figure, "svg")?;
    let predictions = writable(&args.new_rows.predict, "csv")?;
    ensure!(
        figure.is_none() || figure != predictions,
        "--figure and --predict name the same file"
    );
    let (table, data) = args.table.selection(predictions.or(figure))?;
    let new_rows = args.new_rows.read(&table, &data)?;
    drop(table);
    let problem = args.table.problem(&data)?;
    drop(data);
    let progress = Progress::new();
    let show = move |step: usize, last: usize| {
        let percent = (100.0 * step as f64 / last.max(1) as f64).floor();
        progress.show(format_args!("training: {percent}% of {last} steps"));
    };
    let run = problem.attempt(&args.settings(), show).map_err(with_flag)?;
    if let Some(path) = &args.figure {
        let figure = match &run {
            Ok(outcome) => outcome.figure(),
            Err(divergence) => divergence.figure(),
        };
        output::write_file(path, figure.svg())?;
    }
    let outcome = match run {
        Ok(outcome) => outcome,
        Err(divergence) => {
            output::note(format_args!("error: {}", with_flag(divergence.error())));
            if args.json {
                output::print(divergence.to_json())?;
            }
            return Ok(Outcome::Failed);
        }
    };
    if let Some((path, csv)) = predictions.zip(new_rows.predictions(outcome.model())?) {
        output::write_file(path, &csv)?;
    }
    let test = new_rows.errors(outcome.model(), outcome.regression())?;
    if args.json {
        let mut json = outcome.to_json();
        if let Some((errors, _)) = test {
            json["test"] = errors;
        }
        output::print(json)?;
    } else {
        let errors = test.map(|(_, table)| format!("\n\n{}", table.trim_end()));
        output::print(format_args!("{outcome}{}", errors.unwrap_or_default()))?;
    }
    for warning in outcome.warnings() {
        output::note(format_args!("warning: {warning}"));
    }
    Ok(Outcome::Done)
}
