//! Standard output, standard error and files.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, ErrorKind, Read, Write};
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use anyhow::{Context, Result, ensure};
use report::words::harmless;
use same_file::Handle;

/// Whether a file's content has gone to standard output, which then takes nothing else.
static STDOUT_IS_TAKEN: AtomicBool = AtomicBool::new(false);

/// Prints a result.
pub(crate) fn print(result: impl Display) -> Result<()> {
    if STDOUT_IS_TAKEN.load(Relaxed) {
        note(result);
        return Ok(());
    }
    let written = writeln!(io::stdout().lock(), "{result}");
    unless_unread(written).context("cannot write to standard output")
}

/// Prints a warning or an error. If even that fails, there is nowhere left to say so.
pub(crate) fn note(message: impl Display) {
    writeln!(io::stderr().lock(), "{message}").ok();
}

/// A path as it stands in a message.
pub(crate) fn shown(path: &Path) -> String {
    harmless(&path.to_string_lossy())
}

/// The extension of the kind of file that starts so, if the commands write that kind.
fn kind_of(start: &[u8]) -> Option<&'static str> {
    let start = String::from_utf8_lossy(&start[..start.len().min(1024)]).to_lowercase();
    let starts = |texts: [&str; 2]| texts.iter().any(|it| start.trim_start().starts_with(it));
    if starts(["<!doctype html", "<html"]) {
        Some("html")
    } else if starts(["<svg", "<?xml"]) && start.contains("<svg") {
        Some("svg")
    } else {
        starts(["line,predicted_", "line,\"predicted_"]).then_some("csv")
    }
}

/// Fails unless a file of the kind with this extension can be written there, and nothing be lost.
pub(crate) fn check_writable(path: &Path, kind: &str) -> Result<()> {
    const FORMATS: &str =
        "svg html csv pdf png jpg jpeg eps tiff tsv json xlsx xls ods parquet docx";
    let name = shown(path);
    if is_stdout(path) || is_stderr(path) {
        return Ok(());
    }
    let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
    let other = FORMATS.split(' ').find(|&it| extension == it && it != kind);
    let mut start = Vec::new();
    if path.is_file() {
        let read = File::open(path).and_then(|file| file.take(1024).read_to_end(&mut start));
        read.with_context(|| format!("cannot write {name}"))?;
    }
    let way = match (kind, other) {
        ("svg", Some(format @ ("pdf" | "png" | "eps"))) => {
            format!(", and convert it with `rsvg-convert -f {format} -o out.{format} out.svg`")
        }
        ("html", Some("pdf")) => ", and print it to PDF from a browser".to_owned(),
        _ => String::new(),
    };
    ensure!(
        start.is_empty() || kind_of(&start) == Some(kind),
        "{name} holds another kind of content, and would be overwritten: name a new .{kind} file{way}"
    );
    ensure!(
        other.is_none(),
        "{name} would hold {}: name a .{kind} file{way}",
        kind.to_uppercase()
    );
    files::check(path).with_context(|| format!("cannot write {name}"))
}

/// Writes a file, or what the path leads to: a link's target, a pipe, a device or, for `-`,
/// standard output. An ordinary file is replaced only by its own kind, whole or not at all.
pub(crate) fn write_file(path: &Path, content: &str) -> Result<()> {
    let kind = kind_of(content.as_bytes()).context("unknown kind of output")?;
    check_writable(path, kind)?;
    if is_stdout(path) {
        print(content.strip_suffix('\n').unwrap_or(content))?;
        STDOUT_IS_TAKEN.store(true, Relaxed);
    } else if is_stderr(path) {
        // Opening it anew would empty a log to which it is appended.
        unless_unread(io::stderr().write_all(content.as_bytes()))?;
    } else {
        let written = unless_unread(files::write(path, content.as_bytes()));
        written.with_context(|| format!("cannot write {}", shown(path)))?;
    }
    Ok(())
}

fn is_stdout(path: &Path) -> bool {
    path == "-" || path == "/dev/stdout" || is_same_file(path, Handle::stdout())
}

fn is_stderr(path: &Path) -> bool {
    path == "/dev/stderr" || is_same_file(path, Handle::stderr())
}

/// Whether a path leads to this open file. Only an ordinary file counts, since opening a pipe
/// to compare it would wait for its other end.
pub(crate) fn is_same_file(path: &Path, file: io::Result<Handle>) -> bool {
    path.is_file() && Handle::from_path(path).is_ok_and(|named| file.is_ok_and(|it| it == named))
}

/// A reader who stops early, as `head` does, is no error.
fn unless_unread(written: io::Result<()>) -> io::Result<()> {
    match written {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        written => written,
    }
}
