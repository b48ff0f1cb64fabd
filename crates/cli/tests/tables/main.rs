//! `border`, `diagnose` and `train`, driven through the binary.
#![cfg(feature = "light")]

mod basis;
mod border;
mod diagnose;
#[cfg(unix)]
mod docs;
#[cfg(unix)]
mod new_rows;
#[cfg(unix)]
mod output;
mod reading;
mod reference;
mod train;

use std::io::Write;
use std::process::{Command, Stdio};

use data::PENGUINS;
use serde_json::Value;

struct Output {
    status: i32,
    stdout: String,
    stderr: String,
}

impl Output {
    #[track_caller]
    fn assert_prints(&self, part: &str) {
        assert_has(&self.stdout, part);
    }

    #[track_caller]
    fn assert_notes(&self, part: &str) {
        assert_has(&self.stderr, part);
    }

    #[track_caller]
    fn assert_refuses(&self, message: &str) {
        self.assert_notes(message);
        assert_eq!((self.status, self.stdout.as_str()), (2, ""));
    }
}

/// Runs `deltalab COMMAND - FLAGS…` on this input. `words` is the command and its flags.
fn run(words: &str, input: impl AsRef<[u8]>) -> Output {
    run_in(&std::env::temp_dir(), words, input)
}

fn run_in(folder: &std::path::Path, words: &str, input: impl AsRef<[u8]>) -> Output {
    let mut words = words.split(' ');
    let mut child = Command::new(env!("CARGO_BIN_EXE_deltalab"))
        .args(words.next().into_iter().chain(["-"]).chain(words))
        .current_dir(folder)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    // Bad flags are refused before the input is read.
    child.stdin.take().unwrap().write_all(input.as_ref()).ok();
    let output = child.wait_with_output().unwrap();
    Output {
        status: output.status.code().unwrap(),
        stdout: String::from_utf8(output.stdout).unwrap(),
        stderr: String::from_utf8(output.stderr).unwrap(),
    }
}

/// Runs a shell script that can call `deltalab`, in an empty folder, and gives all that it prints.
#[cfg(unix)]
fn shell(script: &str) -> String {
    let folder = tempfile::tempdir().unwrap();
    let script = format!("deltalab() {{ \"$0\" \"$@\"; }}; {script}");
    let mut shell = Command::new("sh");
    shell.args(["-c", &script, env!("CARGO_BIN_EXE_deltalab")]);
    let output = shell.current_dir(&folder).output().unwrap();
    String::from_utf8([output.stdout, output.stderr].concat()).unwrap()
}

/// The JSON of a run that succeeds.
#[track_caller]
fn json(words: &str, input: &str) -> Value {
    let output = run(&format!("{words} --json"), input);
    assert_eq!(output.status, 0, "{}", output.stderr);
    serde_json::from_str(&output.stdout).unwrap()
}

/// The file `out` that a run writes.
#[track_caller]
fn written(words: &str, input: &str) -> String {
    let folder = tempfile::tempdir().unwrap();
    let output = run_in(folder.path(), words, input);
    assert_eq!(output.status, 0, "{}", output.stderr);
    std::fs::read_to_string(folder.path().join("out")).unwrap()
}

#[track_caller]
fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "{part:?} is not in:\n{text}");
}

/// The tolerance is relative, unless zero is expected.
#[track_caller]
fn assert_close(found: &Value, expected: f64, tolerance: f64) {
    let number = found.as_f64().unwrap_or(f64::NAN);
    let allowed = tolerance * if expected == 0.0 { 1.0 } else { expected.abs() };
    let is_close = (number - expected).abs() <= allowed;
    assert!(is_close, "{found} is not {expected:e} to {tolerance:e}");
}

/// Compares all the numbers that `found` holds, in their order.
#[track_caller]
fn assert_all_close(found: &Value, expected: &[f64], tolerance: f64) {
    let found = leaves(found);
    assert_eq!(found.len(), expected.len(), "{found:?}");
    for (found, &expected) in found.into_iter().zip(expected) {
        assert_close(found, expected, tolerance);
    }
}

fn leaves(json: &Value) -> Vec<&Value> {
    match json {
        Value::Array(items) => items.iter().flat_map(leaves).collect(),
        Value::Object(entries) => entries.values().flat_map(leaves).collect(),
        leaf => vec![leaf],
    }
}

/// `expected` is a model's bias, and then its weights.
#[track_caller]
fn assert_fit(model: &Value, expected: &[f64], tolerance: f64) {
    assert_close(&model["bias"], expected[0], tolerance);
    assert_all_close(&model["weights"], &expected[1..], tolerance);
}

fn items(array: &Value) -> &[Value] {
    array.as_array().unwrap()
}
