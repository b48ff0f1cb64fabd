//! Rhai's errors, in words for a reader who may have Python's habits, or Rust's.

use std::fmt;

use rhai::{EvalAltResult, ParseError, Position};

use crate::limits::{MOST_DEPTH, MOST_STEPS};
use crate::text;

const NO_TYPES: &str = "Leave out the types: Rhai has none in its code.";

/// Syntax that Rhai lacks, as `text::spaced` writes it, with what to write instead.
#[rustfmt::skip]
const SYNTAX: [(&[&str], &str); 14] = [
    (&[" def "], "A function is written fn name(a, b) { … }, with braces around its body."),
    (&[" import "], "Leave out `import`: the functions for matrices are there already."),
    (&[" # "], "A comment starts with //."),
    (&[" @ "], "The product of matrices is a * b."),
    (&[" for _ "], "Give the counter a name, even if it is not used: for k in 0..n { … }."),
    (&[" elif "], "Write `else if` for `elif`."),
    (&[" and ", " or ", " not "], "Write && for `and`, || for `or`, and ! for `not`."),
    (&[" mut "], "Leave out `mut`: in Rhai every variable can change."),
    (&[" & "], "Leave out `&`: Rhai needs no borrowing."),
    (&[" as "], "Leave out `as`. To turn a whole number into a decimal one, multiply it by 1.0."),
    (&[" let ( "], "Give each variable a `let` of its own."),
    (&[" : : "], "Leave out the type's name: write zeros(2, 3) or identity(3)."),
    (&[" zeros ( ( "], "Write zeros(rows, columns), with one pair of parentheses."),
    (&[" - > "], NO_TYPES),
];

/// Names that Rhai lacks, with what to write instead.
#[rustfmt::skip]
const NAMES: [(&[&str], &str); 13] = [
    (&["np", "numpy", "math"], "Call a function by its name alone: zeros(3), sqrt(x)."),
    (&["True", "False"], "Write true and false."),
    (&["T"], "The transpose is m.transpose()."),
    (&["shape", "size"], "Write m.nrows(), m.ncols() or v.len()."),
    (&["range"], "Count with whole numbers, as in for k in 0..n { … }, which stops before n."),
    (&["log"], "The natural logarithm is ln(x)."),
    (&["pow", "power"], "A power is x ** 2."),
    (&["float"], "Write 1.0 * n."),
    (&["copy"], "Leave out .copy(): a matrix is copied whenever it is assigned."),
    (&["eye"], "Write identity(n)."),
    (&["inv"], "Write m.try_inverse()."),
    (&["outer"], "The outer product is a * b.transpose()."),
    (&["append"], "To add an entry to a list, write list.push(x)."),
];

/// What to write in place of the first foreign piece of a line that Rhai could not read.
fn syntax_hint(line: &str) -> Option<&'static str> {
    let words = text::spaced(&line.replace("&&", "").replace("#{", "{"));
    let pieces = SYNTAX
        .iter()
        .flat_map(|(pieces, hint)| pieces.iter().map(move |piece| (piece, *hint)));
    let first = pieces
        .filter_map(|(piece, hint)| Some((words.find(piece)?, hint)))
        .min();
    let has_index_with = |sign| text::indices(line).any(|index| index.contains(sign));
    Some(match first {
        Some((_, hint)) => hint,
        None if has_index_with(':') => "Rhai has no slices. Write m.column(k) or m.row(j).",
        None if has_index_with(',') => "An entry of a matrix is m[[j, k]].",
        None if words.contains(" else ") && !line.contains(['{', '}']) => {
            "Write if c { a } else { b }."
        }
        None if words
            .find(" [ ")
            .is_some_and(|at| words[at..].contains(" for ")) =>
        {
            "Build a list with a loop, or with list.map(|x| …)."
        }
        None if !line.contains(':') || line.contains("#{") => return None,
        None if words.starts_with(" fn ") && !words.contains(" ) : ") => NO_TYPES,
        None if words.starts_with(" let ") && line.find(':') < line.find('=') => NO_TYPES,
        None if words.contains(" lambda ") && words.contains(" map ") => {
            "A short function is |x| x * x."
        }
        None if words.contains(" | ") => NO_TYPES,
        None => "A block goes between { and }, with no colon before it.",
    })
}

/// A sentence about an unknown name, or else `otherwise`.
fn unknown(name: &str, otherwise: String) -> String {
    let known = NAMES.iter().find(|(names, _)| names.contains(&name));
    known.map_or(otherwise, |(_, hint)| (*hint).into())
}

/// Why the reader's code gave no result.
#[derive(Debug, Clone)]
pub struct Mistake {
    /// The line of the code, from 1, if the mistake has one.
    pub line: Option<usize>,
    sentence: String,
}

impl Mistake {
    pub(crate) fn new(sentence: String) -> Self {
        Self {
            line: None,
            sentence,
        }
    }

    pub(crate) fn in_syntax(error: &ParseError, code: &str) -> Self {
        let line = error.position().line();
        let hint = line.and_then(|line| syntax_hint(text::bare(code).lines().nth(line - 1)?));
        let sentence = hint.map_or(format!("{}.", error.err_type()), String::from).replace(
            "Expecting ';' to terminate this statement",
            "Something is missing: a ; after a statement, a * between two factors, or [ ] around several values",
        );
        Self { line, sentence }
    }

    pub(crate) fn in_running(error: &EvalAltResult) -> Self {
        let cause = error.unwrap_inner();
        let sentence = match cause {
            EvalAltResult::ErrorRuntime(message, _) => message.to_string(),
            EvalAltResult::ErrorTooManyOperations(_) => {
                format!(
                    "It was stopped after {},000 steps. Does a loop never end?",
                    MOST_STEPS / 1000
                )
            }
            EvalAltResult::ErrorStackOverflow(_) => {
                format!(
                    "It was stopped at {MOST_DEPTH} calls within calls. Does a function call itself without end?"
                )
            }
            EvalAltResult::ErrorDataTooLarge(..) => {
                "An array or a text may have at most 10,000 entries.".into()
            }
            EvalAltResult::ErrorDataRace(..) => {
                "The function inside m.map(…) cannot use m itself. Work out what it needs beforehand.".into()
            }
            EvalAltResult::ErrorFunctionNotFound(call, _) => {
                let call = call.replace("f64", "number").replace("i64", "whole number").replace("array", "list");
                let name = call.split(' ').next().unwrap_or_default();
                unknown(name, format!("There is no such operation as {call}."))
            }
            EvalAltResult::ErrorVariableNotFound(name, _) => unknown(name, format!(
                "There is no variable `{name}` here. One begins with `let {name} = …;`, and lasts until its block's closing brace."
            )),
            EvalAltResult::ErrorDotExpr(message, _) => {
                let name = message.split('\'').nth(1).unwrap_or_default();
                unknown(name, format!("There is no `.{name}`. A function needs its parentheses, as in v.len()."))
            }
            EvalAltResult::ErrorMismatchDataType(wanted, ..) if wanted == "bool" => "A condition must be true or false, as x != 0 is.".into(),
            EvalAltResult::ErrorFor(_) => "A loop can run over 0..v.len(), m.row_iter(), m.column_iter() or a list.".into(),
            other => {
                let place = format!(" ({})", other.position());
                format!("{}.", other.to_string().trim_end_matches(&place))
            }
        };
        let line = [cause.position(), error.position()]
            .into_iter()
            .find_map(Position::line);
        Self { line, sentence }
    }
}

impl fmt::Display for Mistake {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.line {
            Some(line) => write!(f, "it stops at line {line}. {}", self.sentence),
            None => write!(f, "it stops. {}", self.sentence),
        }
    }
}
