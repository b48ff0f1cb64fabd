//! The `let`s in cells tagged `parameters`, which can be set from outside.

use std::str::FromStr;

use anyhow::{Context, Result, bail, ensure};
use quote::ToTokens;
use serde_json::Value;
use syn::{Expr, ExprLit, Lit, Pat, Stmt};

use crate::code::{Code, Piece, Statement};
use crate::notebook::Cell;

/// The kinds of value that can be set.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// `f64` or `f32`.
    Real,
    /// An unsigned integer.
    Whole,
    /// A signed integer.
    Integer,
    /// `bool`.
    Boolean,
    /// `&str`.
    Text,
    /// nalgebra's `DVector<f64>`.
    Vector,
    /// nalgebra's `DMatrix<f64>`.
    Matrix,
}

/// A variable that can be set from outside.
#[derive(Clone, Debug)]
pub struct Parameter {
    /// The variable's name.
    pub name: String,
    /// The [index](Cell::index) of its cell.
    pub cell: usize,
    /// The comment on the line above it, or nothing.
    pub label: String,
    /// What it holds.
    pub kind: Kind,
    /// The value in the notebook, written as in a [`Setting`].
    pub default: String,
    /// What its cell's metadata says of it, under `deltalab`.
    pub limits: Value,
    /// The expression after its `=`.
    pub(crate) value: Piece,
}

/// `NAME=VALUE`, where a value is a number, a string, or a matrix such as `5,1;1,10`.
#[derive(Clone, Debug)]
pub struct Setting {
    pub(crate) name: String,
    pub(crate) value: String,
}

impl FromStr for Setting {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        let (name, value) = text.split_once('=').context("write it as NAME=VALUE")?;
        let (name, value) = (name.trim().to_owned(), value.to_owned());
        Ok(Self { name, value })
    }
}

impl Kind {
    fn of_type(name: &str) -> Option<Self> {
        Some(match name.trim_start_matches("nalgebra::") {
            "f64" | "f32" => Self::Real,
            "usize" | "u8" | "u16" | "u32" | "u64" => Self::Whole,
            "isize" | "i8" | "i16" | "i32" | "i64" => Self::Integer,
            "bool" => Self::Boolean,
            "&str" | "&'staticstr" => Self::Text,
            "DVector<f64>" => Self::Vector,
            "DMatrix<f64>" => Self::Matrix,
            _ => return None,
        })
    }

    fn of_literal(value: &Expr) -> Option<Self> {
        match value {
            Expr::Unary(negative) => Self::of_literal(&negative.expr),
            Expr::Lit(ExprLit { lit, .. }) => match lit {
                Lit::Float(_) => Some(Self::Real),
                Lit::Int(number) => Self::of_type(number.suffix()).or(Some(Self::Integer)),
                Lit::Bool(_) => Some(Self::Boolean),
                Lit::Str(_) => Some(Self::Text),
                _ => None,
            },
            Expr::Macro(call) => match call.mac.path.segments.last()?.ident.to_string().as_str() {
                "dvector" => Some(Self::Vector),
                "dmatrix" => Some(Self::Matrix),
                _ => None,
            },
            _ => None,
        }
    }

    fn noun(self) -> &'static str {
        match self {
            Self::Real => "a number",
            Self::Whole => "a whole number",
            Self::Integer => "an integer",
            Self::Boolean => "true or false",
            Self::Text => "text",
            Self::Vector => "a vector",
            Self::Matrix => "a matrix",
        }
    }
}

impl Parameter {
    /// The parameters of these cells, in order.
    pub fn all(cells: &[Cell]) -> Result<Vec<Self>> {
        let mut all = Vec::new();
        for cell in cells.iter().filter(|cell| cell.has_tag("parameters")) {
            let statements = Code::parse(cell)?.statements;
            all.extend(statements.iter().filter_map(|it| Self::of(it, cell)));
        }
        Ok(all)
    }

    fn of(statement: &Statement, cell: &Cell) -> Option<Self> {
        let (Stmt::Local(local), [(name, _)]) = (&statement.syntax, &statement.binds[..]) else {
            return None;
        };
        let value = &*local.init.as_ref()?.expr;
        let kind = match &local.pat {
            Pat::Type(typed) => Kind::of_type(&squeezed(&typed.ty))?,
            _ => Kind::of_literal(value)?,
        };
        let default = match value {
            Expr::Lit(ExprLit {
                lit: Lit::Str(text),
                ..
            }) => text.value(),
            Expr::Macro(call) => squeezed(&call.mac.tokens)
                .replace('_', "")
                .trim_end_matches([',', ';'])
                .into(),
            _ => squeezed(value).replace('_', ""),
        };
        let above = cell.source.lines().take(statement.piece.line - 1).last();
        let label = above.and_then(|line| line.trim().strip_prefix("//"));
        Some(Self {
            name: name.clone(),
            cell: cell.index,
            label: label.unwrap_or_default().trim().to_owned(),
            kind,
            default,
            limits: cell.metadata["deltalab"][name].clone(),
            value: Piece::of(value, cell),
        })
    }

    /// The Rust expression for `text`, or why this parameter cannot take it.
    pub(crate) fn literal(&self, text: &str) -> Result<String> {
        let wrong = || format!("`{}` must be {}, not {text:?}", self.name, self.kind.noun());
        let rows = || -> Result<Vec<Vec<f64>>> {
            let row = |row: &str| row.split(',').map(finite).collect::<Option<Vec<_>>>();
            text.split(';')
                .map(row)
                .collect::<Option<_>>()
                .with_context(wrong)
        };
        Ok(match self.kind {
            Kind::Real => format!("{:?}", finite(text).with_context(wrong)?),
            Kind::Whole => reprinted::<u64>(text).with_context(wrong)?,
            Kind::Integer => reprinted::<i64>(text).with_context(wrong)?,
            Kind::Boolean => reprinted::<bool>(text).with_context(wrong)?,
            Kind::Text => format!("{text:?}"),
            Kind::Vector => {
                ensure!(!(text.contains(',') && text.contains(';')), wrong());
                format!("nalgebra::dvector!{:?}", rows()?.concat())
            }
            Kind::Matrix => self.matrix(&rows()?)?,
        })
    }

    fn matrix(&self, rows: &[Vec<f64>]) -> Result<String> {
        let (name, width) = (&self.name, rows[0].len());
        if let Some(row) = rows.iter().position(|row| row.len() != width) {
            bail!("rows 1 and {} of `{name}` differ in length", row + 1);
        }
        if self.limits["symmetric"] == true {
            ensure!(
                rows.len() == width,
                "`{name}` must be square, not {}×{width}",
                rows.len()
            );
            let mut below = (0..width).flat_map(|i| (0..i).map(move |j| (i, j)));
            if let Some((i, j)) = below.find(|&(i, j)| differ(rows[i][j], rows[j][i])) {
                let (i, j) = (i + 1, j + 1);
                bail!(
                    "`{name}` must be symmetric, but its entries ({i}, {j}) and ({j}, {i}) differ"
                );
            }
        }
        let row = |row: &Vec<f64>| format!("{row:?}").replace(['[', ']'], "");
        let rows: Vec<_> = rows.iter().map(row).collect();
        Ok(format!(
            "nalgebra::dmatrix![\n    {}]",
            rows.join(";\n    ")
        ))
    }
}

/// Says what can be set, with a line for each parameter.
pub(crate) fn listing(parameters: &[Parameter]) -> String {
    if parameters.is_empty() {
        return "Nothing can be set: no cell tagged `parameters` holds a number, a string or a matrix.".into();
    }
    let mut listing = "These can be set:".to_owned();
    for it in parameters {
        let (noun, label) = (it.kind.noun(), &it.label);
        listing += format!("\n  {}={}  ({noun}) {label}", it.name, it.default).trim_end();
    }
    listing
}

/// By more than rounding, which a spreadsheet's numbers often carry.
fn differ(a: f64, b: f64) -> bool {
    (a - b).abs() > 1e-12 * a.abs().max(b.abs())
}

fn reprinted<T: FromStr + ToString>(text: &str) -> Option<String> {
    Some(text.trim().parse::<T>().ok()?.to_string())
}

fn finite(text: &str) -> Option<f64> {
    text.trim().parse().ok().filter(|x: &f64| x.is_finite())
}

fn squeezed(syntax: &impl ToTokens) -> String {
    syntax
        .to_token_stream()
        .to_string()
        .split_whitespace()
        .collect()
}
