//! What one cell prints and displays, and how a notebook stores that.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use crate::workspace::elements;

/// The outputs of one cell.
#[derive(Debug, Default)]
pub struct Outputs {
    stdout: String,
    stderr: String,
    /// What it displays, by MIME type.
    data: BTreeMap<String, Value>,
    /// Each figure's name, SVG and CSV, if `--figures` asked for them. No notebook stores these.
    pub(crate) files: Vec<String>,
}

impl Outputs {
    /// What a cell printed on each stream, and what it displayed, by MIME type.
    pub fn new((stdout, stderr, data): (String, String, BTreeMap<String, Value>)) -> Self {
        let files = Vec::new();
        Self {
            stdout,
            stderr,
            data,
            files,
        }
    }

    /// Takes the displays out of a cell's standard output, by the rules of evcxr's
    /// `run_and_capture_output`. `reply` is what the cell's `:` commands answered.
    pub(crate) fn parse(stdout: &str, stderr: &str, reply: Option<&str>) -> Self {
        let mut outputs = Self::default();
        let mut shown = BTreeMap::new();
        let mut lines = stdout.lines();
        while let Some(line) = lines.next() {
            if let Some((_, rest)) = line.split_once("EVCXR_BEGIN_CONTENT ") {
                let content = lines.by_ref().take_while(|&l| l != "EVCXR_END_CONTENT");
                let content: Vec<_> = content.skip_while(|line| line.is_empty()).collect();
                let mime = rest.split(' ').next().unwrap_or_default();
                if mime.starts_with("file:") {
                    outputs.files.push(content.join("\n"));
                } else {
                    shown.insert(mime, content.join("\n"));
                }
            } else {
                outputs.stdout.extend([line, "\n"]);
            }
        }
        if let Some(reply) = reply {
            shown.entry("text/plain").or_default().insert_str(0, reply);
        }
        for (mime, content) in shown {
            let parsed = mime.contains("json").then(|| content.parse().ok());
            let content = parsed.flatten().unwrap_or(Value::String(content));
            outputs.data.insert(mime.into(), content);
        }
        outputs.stderr = stderr.lines().flat_map(|line| [line, "\n"]).collect();
        outputs
    }

    /// The cell's list of outputs, in a fixed order whichever way its streams interleaved.
    pub(crate) fn stored(mut self, count: usize) -> Value {
        let mut stored = Vec::new();
        for (name, text) in [("stdout", self.stdout), ("stderr", self.stderr)] {
            if !text.is_empty() {
                stored.push(json!({"name": name, "output_type": "stream", "text": lines(&text)}));
            }
        }
        for (mime, content) in &mut self.data {
            let is_text = mime.starts_with("text/")
                || ["image/svg+xml", "application/javascript"].contains(&mime.as_str());
            if is_text && let Some(text) = content.as_str() {
                *content = lines(text);
            }
        }
        if !self.data.is_empty() {
            stored.push(json!({
                "data": self.data,
                "execution_count": count,
                "metadata": {},
                "output_type": "execute_result",
            }));
        }
        stored.into()
    }
}

/// Text as a notebook stores it: a list of lines.
pub(crate) fn lines(text: &str) -> Value {
    text.split_inclusive('\n').collect()
}

/// The text of a field that is either a string or a list of lines.
pub(crate) fn joined(text: &Value) -> String {
    let lines = elements(text).chain([text]);
    lines.filter_map(Value::as_str).collect()
}
