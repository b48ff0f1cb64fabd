//! `deltalab diagnose` on large files, as a user runs it.
//!
//! The binary is built when a row first needs it, without polars, which plays no part in reading text.

use std::env::{self, consts::EXE_EXTENSION};
use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::PathBuf;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};
use tempfile::NamedTempFile;
use wait4::Wait4;

use crate::data::noise;
use crate::measure::{Comparison, PATIENCE, seconds};
use crate::peers::Peers;
use crate::results::Row;

const ROWS: usize = 1_000_000;
const COLUMNS: usize = 50;

/// The whole command, against polars only reading the file.
pub(crate) fn against_reading(peers: &mut Peers) -> Result<Row> {
    let table = Table::new(ROWS, COLUMNS)?;
    let arguments = json!({"path": table.file.path()});
    let shape = [ROWS as f64, COLUMNS as f64];
    let mut comparison = peers.race("read_csv", &arguments, &shape, || table.diagnose())?;
    comparison.difference = table.check(peers)?;
    Ok(comparison.into())
}

/// Peak resident memory, against the size of the numbers.
pub(crate) fn memory(peers: &mut Peers) -> Result<Row> {
    let table = Table::new(ROWS, COLUMNS)?;
    // In gigabytes, which the report shows in thousandths as it does seconds.
    let comparison = Comparison {
        peer: "the numbers (MB)",
        ours: table.diagnose()?.1 as f64 / 1e9,
        theirs: (ROWS * COLUMNS * size_of::<f64>()) as f64 / 1e9,
        difference: table.check(peers)?,
    };
    Ok(comparison.into())
}

/// All the rows, against ten runs on a tenth of them.
pub(crate) fn ten_times(peers: &mut Peers) -> Result<Row> {
    let (large, small) = (Table::new(ROWS, COLUMNS)?, Table::new(ROWS / 10, COLUMNS)?);
    let ours = || seconds(|| large.diagnose());
    let tenths = || Ok(10.0 * seconds(|| small.diagnose())?);
    Ok(Comparison::in_turn("10 × a tenth", small.check(peers)?, PATIENCE, ours, tenths)?.into())
}

/// The whole command on 2,500 rows, against NumPy's SVD of the same matrix.
pub(crate) fn against_svd(peers: &mut Peers, features: usize) -> Result<Row> {
    let table = Table::new(2500, features + 1)?;
    let (json, _) = table.diagnose()?;
    let eigenvalues: Vec<f64> = serde_json::from_value(json["eigenvalues"].clone())?;
    let arguments = json!({"path": table.file.path()});
    let comparison = peers.race("svd", &arguments, &eigenvalues, || table.diagnose())?;
    Ok(comparison.into())
}

struct Table {
    deltalab: PathBuf,
    file: NamedTempFile,
}

impl Table {
    /// A CSV with six decimals. Features differ in mean and spread, each is correlated with its
    /// neighbours, and the last column is their sum plus noise.
    fn new(rows: usize, columns: usize) -> Result<Self> {
        const BATCH: usize = 500;
        let file = NamedTempFile::new()?;
        let mut csv = BufWriter::new(File::create(&file)?);
        (1..columns).try_for_each(|j| write!(csv, "x{j},"))?;
        writeln!(csv, "y")?;
        for batch in 0..rows / BATCH {
            for draws in noise(columns + 1, BATCH, batch as u64).column_iter() {
                let mut y = draws[columns];
                for j in 1..columns {
                    let x = (draws[j] + 0.5 * draws[j - 1]) * (1 + j % 4) as f64 + (j % 3) as f64;
                    write!(csv, "{x:.6},")?;
                    y += x;
                }
                writeln!(csv, "{y:.6}")?;
            }
        }
        csv.flush()?;
        Ok(Self {
            deltalab: build()?,
            file,
        })
    }

    /// The command's JSON, and its peak resident memory in bytes.
    fn diagnose(&self) -> Result<(Value, u64)> {
        let mut child = Command::new(&self.deltalab)
            .arg("diagnose")
            .arg(self.file.path())
            .args(["--target", "y", "--json"])
            .stdout(Stdio::piped())
            .spawn()?;
        let json = std::io::read_to_string(child.stdout.take().context("deltalab has no output")?)?;
        let usage = child.wait4()?;
        ensure!(usage.status.success(), "deltalab failed");
        Ok((serde_json::from_str(&json)?, usage.rusage.maxrss))
    }

    /// Requires the regression to be NumPy's, and gives the difference.
    fn check(&self, peers: &mut Peers) -> Result<f64> {
        let (json, _) = self.diagnose()?;
        let weights = json["regression"]["y"]["weights"]
            .as_object()
            .context("no weights")?;
        let weights: Vec<_> = weights.values().filter_map(Value::as_f64).collect();
        peers.check("lstsq", &json!({"path": self.file.path()}), &weights)
    }
}

/// Builds `deltalab` beside this program.
fn build() -> Result<PathBuf> {
    let this = env::current_exe()?;
    let target = this
        .ancestors()
        .nth(2)
        .context("the benchmark is not in a target folder")?;
    let status = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()))
        .args([
            "build",
            "--release",
            "--package",
            "deltalab",
            "--no-default-features",
            "--features=light",
            "--target-dir",
        ])
        .arg(target)
        .status()?;
    ensure!(status.success(), "cannot build deltalab");
    Ok(target
        .join("release/deltalab")
        .with_extension(EXE_EXTENSION))
}
