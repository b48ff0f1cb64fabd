//! `deltalab border`.

use std::path::PathBuf;

use anyhow::Result;
use border::Bordering;
use papers::bakker::figures::{figure_1, figure_1_named};
use report::words::quoted;
use serde_json::json;
use table::{Matrix, Options};

use super::input;
use super::values::writable;
use crate::{Outcome, output};

/// Bakker's Figure 1 for your own symmetric matrix: its eigenvalues as a feature is added
#[derive(clap::Args)]
#[command(after_help = "Examples:
  deltalab border correlations.csv --figure crossings.svg
  printf '1\\n.6 1\\n.3 .5 1\\n' | deltalab border -")]
pub(crate) struct Args {
    /// A symmetric matrix or one triangle of it, as text or a workbook, or - for standard input.
    /// The last row and column are new
    matrix: PathBuf,
    /// Which sheet of a workbook, if several hold a table
    #[arg(long, value_name = "NAME")]
    sheet: Option<String>,
    /// Also draw both sides of Bakker's Eq. 17
    #[arg(long, value_name = "OUT.svg")]
    figure: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub(crate) fn run(args: &Args) -> Result<Outcome> {
    let mut options = Options::default();
    options.sheet = args.sheet.clone();
    let mut matrix = input::read(&args.matrix, writable(&args.figure, "svg")?, |stream| {
        Matrix::square(stream, &options).map_err(input::with_remedy)
    })?;
    let typed = matrix.values.clone();
    matrix.symmetrize();
    let eq17 = Bordering::of(&matrix.values)?;
    input::tell(&matrix.notes);
    let roots = eq17.roots();
    let (least, is_negative) = (number(roots[0]), typed.diagonal().min() < 0.0);
    if is_negative || roots[0] < -(roots.len() as f64) * f64::EPSILON * roots.amax() {
        output::note(if is_negative || -roots[0] > rounding(typed.as_slice()) {
            format!(
                "warning: this cannot be a correlation matrix, since it has a negative eigenvalue ({least})"
            )
        } else {
            format!(
                "note: the least eigenvalue ({least}) is zero, within the rounding of the matrix's digits"
            )
        });
    }
    if let Some(path) = &args.figure {
        let figure = match matrix.names.as_deref() {
            Some([.., feature]) => figure_1_named(&eq17, feature),
            _ => figure_1(&eq17),
        };
        output::write_file(path, figure.svg())?;
    }
    if args.json {
        output::print(json!({
            "before": eq17.poles().as_slice(),
            "after": roots.as_slice(),
            "condition_before": eq17.condition_before(),
            "condition_after": eq17.condition_after(),
            "names": matrix.names,
        }))?;
    } else {
        output::print(text(&eq17, matrix.names.as_deref()).trim_end())?;
    }
    Ok(Outcome::Done)
}

/// How far an eigenvalue can move if each entry that is not whole was rounded in the last decimal
/// place that any has. By Weyl's inequality, that is at most the norm of those roundings.
fn rounding(entries: &[f64]) -> f64 {
    let decimals = |x: &f64| Some(x.to_string().split_once('.')?.1.len());
    let decimals: Vec<_> = entries.iter().filter_map(decimals).collect();
    let most = decimals.iter().max();
    let last = most.map_or(0.0, |&most| 0.1_f64.powi(most as i32));
    last / 2.0 * (decimals.len() as f64).sqrt()
}

/// Old and new eigenvalues on alternate lines, which shows that they interlace.
fn text(eq17: &Bordering, names: Option<&[String]>) -> String {
    let feature = match names {
        Some([.., name]) => quoted(name),
        _ => "the last row and column".to_owned(),
    };
    let line = |label: &str, before: &str, after: &str| {
        let padded = format!("{label:<16}{before:>17}{after:>17}");
        format!("{}\n", padded.trim_end())
    };
    let mut text = format!("The eigenvalues before and after adding {feature}:\n\n");
    text += &line("", "before", "after");
    for (k, &root) in eq17.roots().iter().enumerate() {
        text += &line("", "", &number(root));
        text.extend(eq17.poles().get(k).map(|&pole| line("", &number(pole), "")));
    }
    let conditions = [eq17.condition_before(), eq17.condition_after()];
    let [before, after] = conditions.map(|condition| condition.map_or("none".to_owned(), number));
    text += &format!("\n{}", line("λmax/λmin", &before, &after));
    if conditions.contains(&None) {
        text += "\nOnly a positive definite matrix has a condition number.\n";
    }
    text
}

/// Seven significant digits.
fn number(value: f64) -> String {
    match value.abs() {
        0.0 => "0".to_owned(),
        size @ 1e-3..1e7 => format!("{value:.*}", (6.0 - size.log10().floor()) as usize),
        _ => format!("{value:.6e}"),
    }
}
