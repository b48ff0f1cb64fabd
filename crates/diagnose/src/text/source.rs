//! What the user should know of the table itself: what it lost, and which rows stand out.

use report::Document;
use report::words::{count, grouped, list, percent, plural, quoted};
use table::Finding;

use crate::diagnosis::Diagnosis;
use crate::phrases::sentences;
use crate::problem::Problem;
use crate::remedy::adjective;
use crate::rows::FarTargets;

impl Problem {
    fn account(&self) -> impl Iterator<Item = &Finding> {
        self.source.iter().flat_map(|source| &source.account)
    }

    /// What is learned, and from which file.
    pub(super) fn origin(&self) -> String {
        match self.source.as_ref().filter(|source| source.file != "-") {
            Some(source) => format!("Learning {} of {}.", self.summary(), quoted(&source.file)),
            None => format!("Learning {}.", self.summary()),
        }
    }

    /// The whole account, for a page that is read without the command's notes.
    pub(super) fn add_account(&self, document: &mut Document) {
        if self.account().next().is_some() {
            document.heading("What was read");
        }
        self.account()
            .for_each(|finding| document.paragraph(format!("Note: {finding}.")));
    }

    /// A warning that most rows were lost, or that fewer remain than there are weights.
    pub(crate) fn too_few_rows(&self) -> Option<String> {
        let rows = self.rows();
        let all = self.source.as_ref().map_or(0, |source| source.rows);
        let (left, verb) = (count(rows, "row"), plural(rows, "is", "are"));
        let lost = (2 * rows < all)
            .then(|| format!("Only {left} of {} {verb} left.", grouped(all as f64, 9)));
        let weights = count(self.inputs(), "weight");
        let few =
            (rows < self.inputs()).then(|| format!("There {verb} only {left} for {weights}."));
        (lost.is_some() || few.is_some()).then(|| sentences([lost, few, self.costliest_column()]))
    }

    fn costliest_column(&self) -> Option<String> {
        let columns = self.account().find_map(|finding| match finding {
            Finding::Incomplete { columns, .. } => Some(columns),
            _ => None,
        })?;
        let cost = |column: &&table::Sparse| column.regained.unwrap_or(0);
        let sparsest = columns.iter().rev().max_by_key(|column| column.missing)?;
        let best = columns.iter().rev().max_by_key(cost)?;
        let (name, missing) = (quoted(&sparsest.name), count(sparsest.missing, "value"));
        Some(if 10 * cost(&best) >= sparsest.missing {
            let rows = count(cost(&best), "row");
            format!("Leave out {}, to get back {rows}.", quoted(&best.name))
        } else if sparsest.regained.is_none() {
            format!("The target {name} lacks {missing}.")
        } else {
            format!("Leave out the sparse columns, and first {name}, which lacks {missing}.")
        })
    }

    /// A row by its place, and one of its cells, with digits enough to tell it from the others.
    fn cell(&self, row: usize, name: &str, value: f64, deviation: f64) -> String {
        let place = if self.source.is_some() { "line" } else { "row" };
        let digits = (3.0 + (value / deviation).abs().log10().ceil()).clamp(6.0, 17.0);
        let (line, value) = (self.line(row), grouped(value, digits as usize));
        format!("{place} {line} ({} is {value})", quoted(name))
    }
}

impl Diagnosis {
    /// The few rows that hold the rate down, and those whose targets make up most of the error.
    pub(super) fn outliers(&self) -> Vec<String> {
        let targets = self.far_targets.iter().map(|far| self.far_rows(far));
        targets.chain(self.long_rows()).collect()
    }

    fn far_rows(&self, far: &FarTargets) -> String {
        let (problem, o, n) = (&self.problem, far.target, far.rows.len());
        let (values, deviation) = (problem.pairs.targets().row(o), problem.spreads()[o].sqrt());
        let cell = |&row: &usize| problem.cell(row, &problem.targets[o], values[row], deviation);
        format!(
            "{} far from the rest, and {} {} of the least error: {}. {} a code for a missing \
             value, or a typing error?",
            count(n, "target") + plural(n, " is", " are"),
            plural(n, "makes", "make"),
            percent(far.share),
            list(far.rows.iter().map(cell)),
            plural(n, "Is it", "Is each"),
        )
    }

    /// Under the scaling that is advised, or else the present one.
    fn long_rows(&self) -> Option<String> {
        let views = [
            (self.advised(), &self.longest[1]),
            (&self.problem, &self.longest[0]),
        ];
        let (problem, longest) = views.into_iter().find(|view| view.1.outliers > 0)?;
        let (n, features) = (longest.outliers, problem.pairs.inputs());
        // Each row is shown by the feature with the largest part in its length.
        let with_feature = |&(row, _): &(usize, f64)| {
            let parts = problem.data().inputs_at(&[row]).abs();
            let part = |j: &usize| parts[problem.offset() + j];
            let largest = (0..features.nrows()).max_by(|a, b| part(a).total_cmp(&part(b)));
            (row, largest.unwrap_or(0))
        };
        let rows = Vec::from_iter(longest.rows[..n].iter().map(with_feature));
        let deviations = problem.raw_moments().input_deviation();
        let describe = |&(row, j): &(usize, usize)| {
            let deviation = deviations[problem.offset() + j];
            problem.cell(row, &problem.features[j], features[(j, row)], deviation)
        };
        let is_indicator =
            |&&(_, j): &&(_, _)| features.row(j).iter().all(|&x| x == 0.0 || x == 1.0);
        let cause = match rows.iter().filter(is_indicator).count() {
            0 => format!("Check {} for typing errors.", plural(n, "it", "them")),
            rare if rare == n => {
                "The cause is a rare level, which could be merged with another.".to_owned()
            }
            _ => "Some have a rare level. Check the others for typing errors.".to_owned(),
        };
        Some(format!(
            "With {} features, {} {} far longer than the rest, and {} the every-row bound on the \
             rate {} times: {}. {cause}",
            adjective(problem.scale),
            count(n, "row"),
            plural(n, "is", "are"),
            plural(n, "lowers", "lower"),
            grouped(longest.factor, 2),
            list(rows.iter().map(describe)),
        ))
    }
}
