//! The sections that follow the five answers.

use report::words::{list, percent, plural, quoted};
use report::{Document, Table};

use super::tables::{add_list, add_models, is_long};
use crate::diagnosis::Diagnosis;
use crate::diagnosis::features::Compared;
use crate::diagnosis::speed::Speed;
use crate::phrases::{about, limit, sentences, time, value};
use crate::problem::SCALES;
use crate::remedy::adjective;

/// More targets than this would push a table off the page.
const MOST_COLUMNS: usize = 3;

const SPEED: [&str; 3] = ["condition number", "least error", "descent steps"];

impl Diagnosis {
    pub(super) fn rates(&self, document: &mut Document) {
        document.heading("Rates");
        document.paragraph(
            "A rate is Stone's η: each step adds η × error × input to the weights. The error of a \
             set of weights is their mean squared error over the table.",
        );
        let bounds = self.bounds();
        let rows = [
            ("mean", bounds.mean, "steepest descent converges"),
            (
                "mean square",
                bounds.mean_square,
                "on random rows, the error is bounded",
            ),
            (
                "every row",
                bounds.every_row,
                "in any order of rows, it cannot explode",
            ),
        ];
        let rows = rows.map(|(name, rate, meaning)| [name.into(), limit(rate), meaning.into()]);
        let features = adjective(self.problem.scale);
        let caption = format!("Limits on the rate, for the {features} features");
        document.table(Table::new(&caption, ["bound", "rate", "below it"]).rows(rows));

        let caption = format!("The recommended rate elsewhere, for the {features} features");
        let rows = self.spellings().map(|one| [one.0.to_owned(), one.2]);
        document.table(Table::new(&caption, ["in", "write"]).rows(rows));
        if self.problem.batch > 1 {
            document.paragraph("scikit-learn, padasip and river get the rate for single rows.");
        }
        document.paragraph(
            "This Python does what the opening recommends. X holds the features, in the table's \
             own units, and y what is to be predicted.",
        );
        document.code(&self.scikit_learn());
    }

    pub(super) fn spectrum(&self, document: &mut Document) {
        let (values, shares) = (self.modes.eigenvalues(), self.modes.shares());
        let (slowest, n) = (self.speed.zeros(), values.len());
        let share = |k: usize| percent(shares[k] / shares.sum().max(f64::MIN_POSITIVE));
        document.heading("Modes");
        document.paragraph(
            "R is the matrix of the inputs' mean products, E[x xᵀ]. A mode is one of its \
             eigenvectors: a mix of weights that is learned on its own, at a speed in proportion \
             to its eigenvalue λ. It matters as much as its share of the error that learning \
             removes. The condition number is the largest λ over the smallest that is not zero.",
        );
        let facts = format!(
            "Here R has rank {} of {n}, and condition number {}. The slowest mode is made up \
             mostly of {}, and its share is {}.",
            self.modes.rank(),
            cell(self.speed.condition, value),
            self.problem.leading_names(&self.slowest_inputs),
            share(slowest),
        );
        let redundancies = self.redundancies();
        document.paragraph(sentences([Some(facts)].into_iter().chain(redundancies)));
        let row = |k: usize| vec![(k + 1).to_string(), value(values[k]), share(k)];
        let rows = Vec::from_iter((slowest..n).map(row));
        let header = ["mode", "eigenvalue", "share"];
        add_list(document, "The modes, the slowest first", &header, &rows);
    }

    fn redundancies(&self) -> [Option<String>; 3] {
        let name = |&j: &usize| quoted(&self.problem.features[j]);
        let listed = |items: Vec<String>| (!items.is_empty()).then(|| list(items));
        let found = &self.redundancy;
        let pair = |(copy, of): &(usize, usize)| format!("{} duplicates {}", name(copy), name(of));
        let constant = listed(found.constant.iter().map(name).collect());
        let duplicates = listed(found.duplicates.iter().map(pair).collect());
        let dependent = listed(found.dependent.iter().map(name).collect());
        let verb = plural(found.constant.len(), "is", "are");
        [
            constant.map(|names| format!("{names} {verb} constant.")),
            duplicates.map(|pairs| format!("{pairs}, up to a factor and a shift.")),
            dependent.map(|all| format!("Each of {all} follows linearly from the other features.")),
        ]
    }

    pub(super) fn each_feature(&self, document: &mut Document) {
        document.heading("Features");
        document.paragraph(format!(
            "Steepest descent uses every row at every step, so it has no jitter and measures the \
             table alone. At rate 1/λmax, it takes {} to come within 1% of the least error. With \
             fewer features the least error is higher, which is an easier goal, so a feature is \
             timed to the goal of the features without it.",
            time(self.speed.steps),
        ));
        let compared = |label: &str, one: &Compared| {
            let mut cells = row(label, &one.speed);
            cells.push(cell(one.shared_goal_steps, about));
            cells
        };
        let mut each: Vec<_> = self.problem.features.iter().zip(&self.without).collect();
        let mut caption = "Leaving out one feature".to_owned();
        if is_long(each.len()) {
            each.sort_by(|a, b| b.1.gain().total_cmp(&a.1.gain()));
            caption += ", the greatest gain in speed first";
        }
        let rows: Vec<_> = each.iter().map(|(name, one)| compared(name, one)).collect();
        let header = [&["without"][..], &SPEED, &["with it, to that error"]].concat();
        add_list(document, &caption, &header, &rows);

        let added = self.problem.input_labels().zip(&self.added);
        let rows: Vec<_> = added.map(|(name, one)| compared(&name, one)).collect();
        if !rows.is_empty() {
            let header = [&["after adding"][..], &SPEED, &["to the error before"]].concat();
            add_list(document, "Adding the inputs in their order", &header, &rows);
        }
    }

    pub(super) fn scaling(&self, document: &mut Document) {
        document.heading("Scaling");
        let scalings = SCALES.map(adjective).into_iter().zip(&self.scalings);
        let rows = scalings.map(|(label, speed)| match speed {
            Some(speed) => row(label, speed),
            None => [label, "out of range", "-", "-"].map(str::to_owned).into(),
        });
        let header = [&["features"][..], &SPEED].concat();
        document.table(Table::new("The same table under each scaling", header).rows(rows));
        for cause in &self.blame {
            let (name, meaning) = (cause.name(), cause.meaning(self.problem.bias));
            document.paragraph(format!("The raw table is slowed by {name}: {meaning}."));
        }
    }

    pub(super) fn fit(&self, document: &mut Document) {
        document.heading("Regression");
        let targets = self.problem.targets.iter().enumerate();
        let columns: Vec<_> = targets
            .map(|(o, name)| (&**name, self.regression(), o))
            .collect();
        for columns in columns.chunks(MOST_COLUMNS) {
            let caption = "The least-squares weights, in the table's units";
            add_models(document, &self.problem, caption, columns);
        }
    }
}

fn row(label: &str, speed: &Speed) -> Vec<String> {
    vec![
        label.to_owned(),
        cell(speed.condition, value),
        value(speed.errors.mean()),
        cell(speed.steps, about),
    ]
}

/// A value that may not exist.
fn cell(value: Option<f64>, show: fn(f64) -> String) -> String {
    value.map_or_else(|| "-".to_owned(), show)
}
