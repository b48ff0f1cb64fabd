//! Joins code cells into the source of one program.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Result, anyhow};

use crate::code::{Code, Piece, Statement};
use crate::commands::Command;
use crate::notebook::Cell;
use crate::parameters::{Kind, Parameter};
use crate::scopes::Scopes;

const SUPPORT: &str = include_str!("embedded/support.rs");
const SETTLE_MATRIX: &str = "impl<R, C, S> Variable<'_, ::nalgebra::Matrix<f64, R, C, S>> \
    { pub fn evcxr_settle(self) {} }";

/// What differs between the programs that run the joined cells.
///
/// Such a program also has a module `crate::evcxr_host`, with the four functions that
/// `embedded/host.rs` starts with.
pub struct Host<'a> {
    /// Whether `evcxr_run` is an `async fn`.
    pub is_async: bool,
    /// Gives the statements to run after a cell. They can use its variables.
    pub after_cell: &'a dyn Fn(&Cell) -> String,
}

/// A line of a notebook.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place {
    /// The [number](Cell::number) of its cell.
    pub cell: usize,
    /// The line in that cell, from 1.
    pub line: usize,
}

/// A notebook's cells as one Rust module.
#[derive(Default)]
pub struct Program {
    /// The module's text. Its `pub fn evcxr_run` runs the cells in order.
    pub source: String,
    /// The `:dep` lines as a manifest's `[dependencies]`, with absolute paths.
    pub dependencies: toml::Table,
    /// What the program looks up as each cell tagged `parameters` runs.
    pub parameters: Vec<Parameter>,
    /// What the kernel answers to each cell's commands, by the cell's index.
    pub(crate) replies: BTreeMap<usize, String>,
    /// The commands that only the kernel can answer.
    pub(crate) skipped: Vec<String>,
    places: Vec<Option<Place>>,
}

/// Lines of source, each with the line of the notebook that it stands for.
#[derive(Default)]
struct Lines(Vec<(String, Option<Place>)>);

impl Program {
    /// Joins `cells`, which may be only some of a notebook's. Paths start at `folder`.
    pub fn join(cells: &[Cell], folder: &Path, host: &Host) -> Result<Self> {
        let codes = cells.iter().map(Code::parse).collect::<Result<Vec<_>>>()?;
        let mut program = Self {
            parameters: Parameter::all(cells)?,
            ..Self::default()
        };
        let [mut all, mut items, mut body] = <[Lines; 3]>::default();
        let (mut scopes, mut blocks) = (Scopes::default(), 0);
        let mut format = "{:?}".to_owned();
        all.add("#![allow(warnings)]", None);
        for (at, (cell, code)) in cells.iter().zip(&codes).enumerate() {
            program.obey(cell, code, folder, &mut format)?;
            code.attributes.iter().for_each(|piece| all.quote(piece));
            let (top, block) = scopes.place(code);
            top.iter().for_each(|item| items.quote(&item.piece));
            if !block.is_empty() {
                blocks += 1;
                body.add("{", None);
                block.iter().for_each(|item| body.quote(&item.piece));
            }

            // The host may skip an answer, unless a cell that must run comes later and may need it.
            let begin = format!("crate::evcxr_host::begin({})", cell.index);
            let (open, close) = if cells[at..].iter().all(|cell| cell.has_tag("answer")) {
                (format!("if !{begin} {{ return evcxr_support::DONE; }}"), "")
            } else if cell.has_tag("answer") && !is_needed(code, &codes[at + 1..]) {
                (format!("if {begin} {{"), "}")
            } else {
                (format!("{begin};"), "")
            };
            body.add(&open, None);
            body.run(code, &program.parameters, &format);
            body.add(&((host.after_cell)(cell) + close), None);
        }

        let asynchronous = if host.is_async { "async " } else { "" };
        let signature = format!("pub {asynchronous}fn evcxr_run() -> evcxr_support::Outcome");
        let has_nalgebra = program.dependencies.contains_key("nalgebra");
        let matrix = if has_nalgebra { SETTLE_MATRIX } else { "" };
        let closing = "}".repeat(blocks);
        all.0.append(&mut items.0);
        all.add(&format!("{signature} {{"), None);
        all.add("use evcxr_support::{Borrowed as _, Settled as _};", None);
        all.0.append(&mut body.0);
        all.add(&format!("evcxr_support::DONE {closing} }}"), None);
        all.add(
            &format!("pub mod evcxr_support {{\n{SUPPORT}{matrix}}}"),
            None,
        );
        for (line, place) in all.0 {
            program.source.extend([&line, "\n"]);
            program.places.push(place);
        }
        Ok(program)
    }

    /// The notebook's line for a line of [`source`](Self::source), counted from 1.
    pub fn locate(&self, line: usize) -> Option<Place> {
        *self.places.get(line.checked_sub(1)?)?
    }

    fn obey(&mut self, cell: &Cell, code: &Code, folder: &Path, format: &mut String) -> Result<()> {
        for (line, text) in &code.commands {
            let command = Command::parse(text, folder);
            let mut reply = |text: &str| self.replies.entry(cell.index).or_default().push_str(text);
            match command.map_err(|error| anyhow!("{}\n  {error:#}", cell.quote(*line)))? {
                Command::Dependency(name, entry) => drop(self.dependencies.insert(name, entry)),
                Command::Format(new) => {
                    reply(&format!("Output format: {new}\n"));
                    *format = new;
                }
                Command::Reply(text) => reply(&text),
                Command::Skipped => self.skipped.push(text.clone()),
            }
        }
        for name in &code.crates {
            let is_it = |known: &String| known.replace('-', "_") == *name;
            let is_built_in = ["std", "core", "alloc"].contains(&name.as_str());
            if !is_built_in && !self.dependencies.keys().any(is_it) {
                self.dependencies.insert(name.clone(), "*".into());
            }
        }
        Ok(())
    }
}

/// Whether one of the `later` cells uses a variable of `code` before binding that name itself.
fn is_needed(code: &Code, later: &[Code]) -> bool {
    let binds = code.statements.iter().flat_map(|it| &it.binds);
    let mut names: Vec<&String> = binds.map(|(name, _)| name).collect();
    for code in later {
        for statement in &code.statements {
            if names.iter().any(|&name| statement.uses.contains(name)) {
                return true;
            }
            names.retain(|&name| statement.binds.iter().all(|(new, _)| new != name));
        }
        if code
            .shown
            .iter()
            .any(|shown| names.iter().any(|&name| shown.words.contains(name)))
        {
            return true;
        }
    }
    false
}

/// The trait of `std::fmt` that a format string such as `{:.2e}` calls for.
fn formatting_trait(format: &str) -> &'static str {
    let unescaped = format.replace("{{", "").replace("}}", "");
    let before_brace = unescaped.split('}').next().unwrap_or_default();
    match before_brace.chars().last() {
        Some('?') => "Debug",
        Some('e') => "LowerExp",
        Some('E') => "UpperExp",
        Some('x') => "LowerHex",
        Some('X') => "UpperHex",
        Some('o') => "Octal",
        Some('b') => "Binary",
        _ => "Display",
    }
}

impl Piece {
    fn place(&self) -> Option<Place> {
        let (cell, line) = (self.cell, self.line);
        Some(Place { cell, line })
    }
}

impl Lines {
    /// Adds code of our own.
    fn add(&mut self, text: &str, place: Option<Place>) {
        self.0
            .extend(text.lines().map(|line| (line.to_owned(), place)));
    }

    /// Adds the reader's code, in the columns where the reader has it.
    fn quote(&mut self, piece: &Piece) {
        let (text, cell) = (" ".repeat(piece.column) + &piece.text, piece.cell);
        let lines = text.split('\n').zip(piece.line..);
        self.0
            .extend(lines.map(|(text, line)| (text.to_owned(), Some(Place { cell, line }))));
    }

    /// Adds the statements of a cell, and displays its last expression.
    fn run(&mut self, code: &Code, parameters: &[Parameter], format: &str) {
        const REACHED: &str = "crate::evcxr_host::reached(::std::line!());";
        for Statement { piece, .. } in &code.statements {
            self.add(REACHED, piece.place());
            let is_here = |it: &&Parameter| {
                it.value.cell == piece.cell && piece.bytes.contains(&it.value.bytes.start)
            };
            match parameters.iter().find(is_here) {
                Some(parameter) => self.look_up(parameter, piece),
                None => self.quote(piece),
            }
        }
        if let Some(shown) = &code.shown {
            let bound = formatting_trait(format);
            let fallback = format!("evcxr_support::fallback!({bound}, {format:?});");
            self.add(&format!("{REACHED} {{ {fallback} ("), shown.place());
            self.quote(shown);
            self.add(").evcxr_borrow().evcxr_display(); }", shown.place());
        }
        for statement in &code.statements {
            for (name, _) in &statement.binds {
                // Unreachable code is type-checked, but may name a variable that has been moved.
                let settle = format!("evcxr_support::Variable(&{name}).evcxr_settle();");
                self.add(
                    &format!("if false {{ loop {{}} {settle} }}"),
                    statement.piece.place(),
                );
            }
        }
    }

    /// Adds a parameter's `let`, with its value as the default of a look-up.
    fn look_up(&mut self, parameter: &Parameter, statement: &Piece) {
        let Parameter { name, value, .. } = parameter;
        let (head, tail) = (
            value.bytes.start - statement.bytes.start,
            value.bytes.end - statement.bytes.start,
        );
        let function = match parameter.kind {
            Kind::Text => "text(",
            Kind::Vector => "numbers(|_, _, all| ::nalgebra::DVector::from_row_slice(all), ",
            Kind::Matrix => "numbers(::nalgebra::DMatrix::from_row_slice, ",
            _ => "scalar(",
        };
        let text = statement.text[..head].to_owned();
        self.quote(&Piece {
            text,
            ..statement.clone()
        });
        self.add(
            &format!("evcxr_support::{function}{name:?},"),
            value.place(),
        );
        self.quote(value);
        self.add(&format!("){}", &statement.text[tail..]), value.place());
    }
}
