//! The sections that follow the five answers.

use plot::Figure;

use super::Diagnosis;
use super::features::{Added, Speed};
use super::scalings::SCALES;
use crate::document::Document;
use crate::problem::adjective;
use crate::words::{cell, count, digits, list, number, percent, roughly, steps};

/// A longer spectrum is shown by its two ends.
const MOST_MODES: usize = 20;

impl Diagnosis {
    pub(super) fn document(&self, [curve, spectrum, interlacing]: [Option<Figure>; 3]) -> Document {
        let mut document = self.opening();
        self.rates(&mut document);
        document.figure(curve);
        self.spectrum(&mut document);
        document.figure(spectrum);
        self.adding(&mut document);
        document.figure(interlacing);
        self.dropping(&mut document);
        self.scaling(&mut document);
        self.fit(&mut document);
        document
    }

    fn rates(&self, document: &mut Document) {
        let (bounds, rate) = (self.bounds, self.forecast.rate);
        document.heading("Rates");
        let rows = [
            (
                "mean",
                bounds.mean,
                "steepest descent converges; a single run may explode",
            ),
            (
                "mean square",
                bounds.mean_square,
                "the expected error stays bounded, on random rows",
            ),
            (
                "every row",
                bounds.every_row,
                "no step raises its own row's error, in any order",
            ),
            (
                "recommended",
                rate,
                "no step overshoots, and jitter adds at most 1% to the error",
            ),
        ];
        let row = |(bound, rate, promise): (&str, delta::Rate, &str)| {
            [
                bound.to_owned(),
                number(rate.as_stone()),
                promise.to_owned(),
            ]
        };
        document.table(&["bound", "rate", "below it"], rows.map(row));

        // Bakker and river step along the gradient of e², and the others along that of e²/2.
        let (whole, half) = (number(rate.as_stone()), number(rate.as_bakker()));
        let (intercept, intercept_rate) = match self.problem.bias {
            true => ("", half.as_str()),
            false => (", fit_intercept=False", "0"),
        };
        let ones = if self.problem.bias {
            ", with a column of ones"
        } else {
            ""
        };
        let spellings = [
            ("Stone", format!("η = {whole}")),
            ("Bakker", format!("η = {half}")),
            (
                "scikit-learn",
                format!(
                    "SGDRegressor(learning_rate=\"constant\", eta0={whole}, penalty=None, tol=None{intercept})"
                ),
            ),
            (
                "padasip",
                format!(
                    "FilterLMS(n={}, mu={whole}, w=\"zeros\"){ones}",
                    self.problem.inputs()
                ),
            ),
            (
                "river",
                format!(
                    "LinearRegression(optimizer=optim.SGD({half}), intercept_lr={intercept_rate})"
                ),
            ),
        ];
        let header = format!(
            "the recommended rate, on {} features",
            adjective(self.problem.scale)
        );
        document.table(
            &["for", &header],
            spellings.map(|(who, how)| [who.to_owned(), how]),
        );
    }

    fn spectrum(&self, document: &mut Document) {
        let (values, shares) = (self.modes.eigenvalues(), self.modes.shares());
        let (slowest, n) = (self.slowest_mode(), values.len());
        let share = |k: usize| percent(shares[k] / shares.sum().max(f64::MIN_POSITIVE));
        document.heading("Modes");
        document.paragraph(format!(
            "R has rank {} of {n}, and condition number {}. Each mode is learned at a speed in \
             proportion to its eigenvalue, and matters as much as its share of the error that \
             learning removes. The slowest is made up mostly of {}, and its share is {}.",
            self.modes.rank(),
            cell(self.speed.condition, number),
            list(
                self.slowest_inputs()
                    .into_iter()
                    .map(|input| self.problem.input_name(input))
            ),
            share(slowest),
        ));
        let redundancies = self.redundancy.sentences(&self.problem.features);
        if !redundancies.is_empty() {
            document.paragraph(redundancies.join(" "));
        }
        let row = |k: usize| {
            let halving =
                -(2f64.ln()) / (2.0 * (-self.forecast.rate.as_stone() * values[k]).ln_1p());
            [
                (k + 1).to_string(),
                number(values[k]),
                share(k),
                roughly(halving.max(1.0).ceil()),
            ]
        };
        let mut rows: Vec<_> = (slowest..n).map(row).collect();
        if rows.len() > MOST_MODES {
            let gap = ["…"; 4].map(str::to_owned);
            rows.splice(MOST_MODES / 2..rows.len() - MOST_MODES / 2, [gap]);
        }
        document.table(&["mode", "eigenvalue", "share", "steps to halve it"], rows);
    }

    fn adding(&self, document: &mut Document) {
        document.heading("Features");
        document.paragraph(format!(
            "Descent steps are those that steepest descent takes, at rate 1/λmax, to come within \
             1% of the least error for the same features. With {}, that is {}.",
            match self.problem.features.len() {
                1 => "the one feature".to_owned(),
                n => format!("all {}", count(n, "feature")),
            },
            cell(self.speed.steps, steps),
        ));
        if self.features.added.is_empty() {
            return;
        }
        let row = |(label, added): (String, &Added)| {
            let smallest = added.eigenvalues.iter().find(|value| **value > 0.0);
            let ends = [smallest, added.eigenvalues.last()].map(|end| cell(end.copied(), number));
            [label].into_iter().chain(ends).chain(added.speed.cells())
        };
        let header = [["after adding", "λmin", "λmax"], Speed::HEADER].concat();
        document.table(
            &header,
            self.input_labels().zip(&self.features.added).map(row),
        );
    }

    fn dropping(&self, document: &mut Document) {
        let rows = self.problem.features.iter().zip(&self.features.without);
        let rows = rows.map(|(feature, speed)| [feature.clone()].into_iter().chain(speed.cells()));
        document.table(&[&["without"][..], &Speed::HEADER].concat(), rows);
    }

    fn scaling(&self, document: &mut Document) {
        document.heading("Scaling");
        let rows = SCALES
            .into_iter()
            .zip(self.scalings.0)
            .map(|(scale, speed)| {
                let cells =
                    speed.map_or_else(|| ["out of range"; 3].map(str::to_owned), Speed::cells);
                [adjective(scale).to_owned()].into_iter().chain(cells)
            });
        document.table(&[&["features"][..], &Speed::HEADER].concat(), rows);
        let blame = self.scalings.blame();
        let causes = blame.iter().map(|(cause, factor)| {
            format!(
                "{}, by a factor of {} ({})",
                cause.name(),
                digits(*factor, 2),
                cause.meaning()
            )
        });
        document.paragraph(match blame.len() {
            0 => "Nothing is to blame: no cause multiplies the condition number by 10.".to_owned(),
            _ => format!(
                "To blame for the raw condition number: {}.",
                causes.collect::<Vec<_>>().join("; then ")
            ),
        });
    }

    fn fit(&self, document: &mut Document) {
        let targets = &self.problem.targets;
        let header: Vec<_> = ["in the table's units"]
            .into_iter()
            .chain(targets.iter().map(String::as_str))
            .collect();
        let columns: Vec<_> = (0..targets.len()).map(|o| (&self.regression, o)).collect();
        document.heading("Regression");
        document.table(&header, self.problem.model_rows(&columns));
    }

    /// Each input as a table or an axis labels it.
    pub(super) fn input_labels(&self) -> impl Iterator<Item = String> {
        let bias = self.problem.bias.then(|| "(bias)".to_owned());
        bias.into_iter()
            .chain(self.problem.features.iter().cloned())
    }
}
