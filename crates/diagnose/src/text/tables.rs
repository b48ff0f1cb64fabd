//! Tables that may have a row for each of thousands of features.

use report::words::{count, grouped};
use report::{Document, Table};
use statlearn::Model;

use crate::problem::Problem;

/// A longer list shows this many rows, and folds the rest away.
const SHOWN: usize = 12;

/// Whether a list of this length is ranked and folded.
pub(super) fn is_long(rows: usize) -> bool {
    rows > SHOWN + 4
}

pub(super) fn add_list(
    document: &mut Document,
    caption: &str,
    header: &[&str],
    rows: &[Vec<String>],
) {
    let all = rows.len();
    let (shown, rest) = rows.split_at(if is_long(all) { SHOWN } else { all });
    document.table(Table::new(caption, header).rows(shown));
    if !rest.is_empty() {
        let mut folded = Document::default();
        folded.table(Table::new("", header).rows(rest));
        document.fold(&format!("The other {}", count(rest.len(), "row")), folded);
    }
}

/// The error, the bias and each weight of some models. A column is a name, a model and its output.
/// A long list of weights is ranked by how much each moves the last column's response.
pub(super) fn add_models(
    document: &mut Document,
    problem: &Problem,
    caption: &str,
    columns: &[(&str, &Model, usize)],
) {
    let row = |label: &str, value: &dyn Fn(&Model, usize) -> f64| {
        let values = columns
            .iter()
            .map(|&(_, model, o)| grouped(value(model, o), 7));
        std::iter::once(label.to_owned()).chain(values).collect()
    };
    let mut features: Vec<_> = (0..problem.features.len()).collect();
    let mut caption = caption.to_owned();
    if let Some(&(_, model, o)) = columns.last().filter(|_| is_long(features.len() + 2)) {
        let deviations = problem.raw_moments().input_deviation();
        let effect = |j: usize| (model.weights[(o, j)] * deviations[problem.offset() + j]).abs();
        features.sort_by(|&a, &b| effect(b).total_cmp(&effect(a)));
        caption += ", the largest effects first";
    }
    let mut rows = vec![
        row("(mean squared error)", &|model, o| model.mse[o]),
        row("(bias)", &|model, o| model.bias[o]),
    ];
    let weight = |j: usize| row(&problem.features[j], &|model, o| model.weights[(o, j)]);
    rows.extend(features.into_iter().map(weight));
    let names = columns.iter().map(|column| column.0);
    let header: Vec<_> = std::iter::once("input").chain(names).collect();
    add_list(document, &caption, &header, &rows);
}
