//! `deltalab train`.

use std::path::PathBuf;

use anyhow::Result;
use diagnose::{Error, Length, Rate, Settings};
use serde_json::json;

use super::input::TableArgs;
use super::progress::Progress;
use crate::{Outcome, output};

/// Runs the rule on your table, and compares it with the prediction and with regression
#[derive(clap::Args)]
#[command(allow_negative_numbers = true)]
pub(crate) struct Args {
    #[command(flatten)]
    table: TableArgs,
    /// The learning rule
    #[arg(long, value_enum, default_value_t = Rule::Delta)]
    rule: Rule,
    /// Stone's η, as in w += rate · error · x [default: the recommended one]
    #[arg(long, value_name = "X", value_parser = rate)]
    rate: Option<Rate>,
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

fn rate(text: &str) -> Result<Rate, &'static str> {
    let rate = text.parse().ok().and_then(|eta| Rate::stone(eta).ok());
    rate.ok_or("expected a positive number, such as 0.01 or 1e-6")
}

fn count(text: &str) -> Result<usize, &'static str> {
    let count = text
        .parse()
        .ok()
        .filter(|n: &f64| (1.0..=1e15).contains(n) && n.fract() == 0.0);
    count
        .map(|n| n as usize)
        .ok_or("expected a whole number from 1 to 1e15, such as 5000 or 2e6")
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
        settings.length = self
            .steps
            .map(Length::Steps)
            .or(self.sweeps.map(Length::Sweeps));
        (settings.rate, settings.average, settings.seed) = (self.rate, self.average, self.seed);
        settings
    }
}

pub(crate) fn run(args: &Args) -> Result<Outcome> {
    let problem = args.table.problem(args.figure.as_deref())?;
    let progress = Progress::new();
    let outcome = match problem.train_with_progress(&args.settings(), move |step, last| {
        progress.show(step, last)
    }) {
        Err(error @ Error::Diverged { step, rate, safe }) => {
            output::note(format_args!("error: {error}"));
            if args.json {
                let (rate, safe) = (rate.as_stone(), safe.as_stone());
                output::print(
                    json!({"rate": rate, "steps": step, "diverged": true, "safe_rate": safe}),
                )?;
            }
            return Ok(Outcome::Failed);
        }
        result => result?,
    };
    if let Some(path) = &args.figure {
        output::write_file(path, outcome.figure().svg())?;
    }
    if args.json {
        output::print(outcome.to_json())?;
    } else {
        output::print(&outcome)?;
    }
    outcome
        .warnings()
        .iter()
        .for_each(|warning| output::note(format_args!("warning: {warning}")));
    Ok(Outcome::Done)
}
