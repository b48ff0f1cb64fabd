//! Times deltalab beside the tools that people use today. Run it as `cargo xtask bench`.
//!
//! To add a row, write a function that gives a [`results::Row`] and name it in [`CASES`].

mod data;
mod eigen;
mod lms;
mod measure;
mod peers;
mod results;
mod scale;
mod shapes;

use std::io::{IsTerminal, Write};
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::Parser;

use peers::Peers;
use results::Row;

/// A row's name, and how to measure it.
type Case = (&'static str, fn(&mut Peers, &Arguments) -> Result<Row>);

const CASES: &[Case] = &[
    ("lms-8x1", |peers, _| lms::against_loops(peers, 8, 1)),
    ("lms-64x1", |peers, _| lms::against_loops(peers, 64, 1)),
    ("lms-512x1", |peers, _| lms::against_loops(peers, 512, 1)),
    ("lms-64x16", |peers, _| lms::against_loops(peers, 64, 16)),
    ("lms-256x256", |peers, _| {
        lms::against_loops(peers, 256, 256)
    }),
    ("lms-shapes", |peers, arguments| {
        shapes::whole_space(peers, arguments.seed, &arguments.figure)
    }),
    ("lms-gemm", |peers, _| lms::against_dgemm(peers)),
    ("lms-threads", |_, _| lms::on_two_threads()),
    ("secular-2000", |peers, _| eigen::all_roots(peers, "dlaed4")),
    ("dense-2000", |peers, _| eigen::all_roots(peers, "eigvalsh")),
    ("drop-each-300", |peers, _| eigen::drop_each(peers)),
    ("table-1Mx50", |peers, _| scale::against_reading(peers)),
    ("table-memory", |peers, _| scale::memory(peers)),
    ("table-10x-rows", |peers, _| scale::ten_times(peers)),
    ("table-2500x1000", |peers, _| {
        scale::against_svd(peers, 1000)
    }),
    ("table-2500x1999", |peers, _| {
        scale::against_svd(peers, 1999)
    }),
];

/// Times deltalab and its peers in turn on the same data, and checks that their answers agree.
#[derive(Parser)]
#[command(bin_name = "cargo xtask bench")]
struct Arguments {
    /// Run only the rows whose names contain one of these
    names: Vec<String>,
    /// Print one JSON object instead of a table
    #[arg(long)]
    json: bool,
    /// The seed of the shapes that lms-shapes draws
    #[arg(long, default_value_t = 7)]
    seed: u64,
    /// Where lms-shapes draws its heat map
    #[arg(long, value_name = "OUT.svg", default_value = "target/shapes.svg")]
    figure: PathBuf,
    /// A Python that has the packages of requirements.txt
    #[arg(long, value_name = "PATH")]
    python: PathBuf,
}

fn main() -> Result<()> {
    let arguments = Arguments::parse();
    let cases = chosen(&arguments.names)?;
    let mut peers = Peers::start(&arguments.python)?;
    let mut rows = Vec::new();
    for (name, measure) in cases {
        if std::io::stderr().is_terminal() {
            eprintln!("Timing {name}");
        }
        let row = measure(&mut peers, &arguments).with_context(|| format!("{name} failed"))?;
        rows.push((name, row));
    }
    let text = if arguments.json {
        results::json(&rows, &peers.describe()?).to_string()
    } else {
        results::text(&rows, &peers.describe()?)
    };
    Ok(writeln!(std::io::stdout(), "{text}")?)
}

fn chosen(parts: &[String]) -> Result<Vec<Case>> {
    let names: Vec<_> = CASES.iter().map(|case| case.0).collect();
    for part in parts {
        let known = names.iter().any(|name| name.contains(part));
        ensure!(
            known,
            "no row's name contains {part:?}; the rows are {}",
            names.join(", ")
        );
    }
    let wanted = |case: &Case| parts.is_empty() || parts.iter().any(|part| case.0.contains(part));
    Ok(CASES.iter().copied().filter(wanted).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_choose_rows_and_a_misspelt_one_is_refused() {
        let count = |parts: &[&str]| {
            let parts: Vec<_> = parts.iter().map(|part| part.to_string()).collect();
            chosen(&parts).ok().map(|cases| cases.len())
        };
        assert_eq!(count(&[]), Some(CASES.len()));
        assert_eq!(count(&["gemm", "-2000", "dense"]), Some(3));
        assert_eq!(count(&["gemm", "sekular"]), None);
    }
}
