//! The Python process that runs the peers. `peers.py` describes its requests.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, ChildStdout, Command, Stdio};

use anyhow::{Context, Result, ensure};
use nalgebra::DMatrix;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::measure::{Comparison, PATIENCE, agreement, seconds};

pub(crate) struct Peers {
    python: Child,
    replies: BufReader<ChildStdout>,
    folder: TempDir,
}

impl Peers {
    pub(crate) fn start(python: &Path) -> Result<Self> {
        let mut python = Command::new(python)
            .arg(concat!(env!("CARGO_MANIFEST_DIR"), "/peers.py"))
            // These would hold OpenBLAS to an older processor's kernels.
            .env_remove("OPENBLAS_CORETYPE")
            .env_remove("OPENBLAS_L2_SIZE")
            .env("OPENBLAS_NUM_THREADS", "1")
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .with_context(|| format!("cannot start {}", python.display()))?;
        let replies = BufReader::new(python.stdout.take().context("Python has no output")?);
        Ok(Self {
            python,
            replies,
            folder: TempDir::new()?,
        })
    }

    /// The peers' versions.
    pub(crate) fn describe(&mut self) -> Result<String> {
        self.ask(&json!("describe"))
    }

    /// Makes a matrix into an argument. NumPy sees its columns as rows.
    pub(crate) fn share(&self, name: &str, matrix: &DMatrix<f64>) -> Result<Value> {
        let path = self.folder.path().join(name);
        let bytes: Vec<u8> = matrix
            .as_slice()
            .iter()
            .flat_map(|x| x.to_ne_bytes())
            .collect();
        fs::write(&path, bytes)?;
        Ok(json!({"path": path, "shape": [matrix.ncols(), matrix.nrows()]}))
    }

    /// Runs a peer once, and requires its answer to be `expected`. Gives the difference.
    pub(crate) fn check(&mut self, peer: &str, arguments: &Value, expected: &[f64]) -> Result<f64> {
        self.ask::<()>(&json!({"prepare": peer, "arguments": arguments}))?;
        let answer: Vec<f64> = self.ask(&json!("answer"))?;
        agreement(expected, &answer).with_context(|| format!("against {peer}"))
    }

    /// [Checks](Self::check) a peer, then times it and `ours` in turn.
    pub(crate) fn race<T>(
        &mut self,
        peer: &'static str,
        arguments: &Value,
        expected: &[f64],
        ours: impl Fn() -> Result<T>,
    ) -> Result<Comparison> {
        let difference = self.check(peer, arguments, expected)?;
        Comparison::in_turn(peer, difference, PATIENCE, || seconds(&ours), || self.run())
    }

    /// The seconds that the last peer to be checked takes.
    pub(crate) fn run(&mut self) -> Result<f64> {
        self.ask(&json!("run"))
    }

    fn ask<T: DeserializeOwned>(&mut self, request: &Value) -> Result<T> {
        const STOPPED: &str = "Python stopped: see its message above";
        let requests = self.python.stdin.as_mut().context(STOPPED)?;
        requests
            .write_all(format!("{request}\n").as_bytes())
            .context(STOPPED)?;
        let mut reply = String::new();
        ensure!(self.replies.read_line(&mut reply)? > 0, STOPPED);
        serde_json::from_str(&reply).context("Python's reply is not what was asked for")
    }
}

impl Drop for Peers {
    fn drop(&mut self) {
        // Waiting closes Python's input, at which it ends. Any failure was reported by `ask`.
        let _ = self.python.wait();
    }
}
