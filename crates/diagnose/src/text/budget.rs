//! A budget of steps, in words, as a table and as a figure.

use std::slice::SliceIndex;

use plot::{Axis, Chart, Color, Figure, Mark, Page};
use report::words::{count, grouped, list, quoted};
use report::{Document, Html};

use super::tables::add_list;
use crate::new_rows::{Adding, Budget, Choice};
use crate::phrases::{rate, value};
use crate::remedy::Remedy;

impl Budget {
    /// The figure and the answer, for a notebook.
    pub fn html(&self) -> Html {
        let mut document = Document::default();
        document.embed(self.figure());
        document.answer(&self.question(), self.answer());
        document.html()
    }

    /// The features at these places in the order.
    pub(crate) fn names(&self, places: impl SliceIndex<[usize], Output = [usize]>) -> Vec<String> {
        let name = |&j: &usize| self.problem.features[j].clone();
        self.order[places].iter().map(name).collect()
    }

    pub(super) fn question(&self) -> String {
        format!("Which features are best for {}?", count(self.steps, "step"))
    }

    pub(super) fn answer(&self) -> String {
        let (problem, best, all) = (&self.problem, self.best, self.order.len());
        let Some(rate) = best.rate else {
            return format!(
                "None. No choice clearly beats the mean, whose error on new rows is {}.",
                error(&best)
            );
        };
        let (kept, rest) = (self.names(..best.count), &self.order[best.count..]);
        let (mut keep, mut against) = ("Keep every feature".to_owned(), String::new());
        let mut remedies = Vec::from_iter(self.adds_bias.then_some(Remedy::Bias));
        if !rest.is_empty() {
            let names = list(kept.iter().map(|name| quoted(name)));
            keep = format!("Keep {} of the {all}: {names}", best.count);
            let fullest = self.by_count[self.by_count.len() - 1];
            against = format!("{} with all the features and ", value(fullest.mse));
            // Lags and levels are no columns of the file, so they can only be left out.
            let are_columns = !problem.is_series() && !kept.concat().contains('=');
            remedies.push(if are_columns {
                Remedy::Features(kept)
            } else {
                problem.excluding(rest)
            });
        }
        remedies.extend([Remedy::Scale(problem.scale), Remedy::Rate(rate)]);
        format!(
            "{keep}. Use {}. On new rows, expect an error of {}, against {against}{} for the mean.",
            problem.worded(&remedies),
            error(&best),
            value(self.mean.mse)
        )
    }

    fn method(&self) -> String {
        let order = match self.adding {
            Adding::InOrder => "Features are added in the order given",
            Adding::Forward => "Each feature added is the one that lowers the least error most",
        };
        let rows = match self.problem.is_series() {
            true => "on the last quarter of the series",
            false => "by cross-validation",
        };
        format!(
            "{order}, and each number of them has its own best rate. Errors are found {rows}, with one standard error either side."
        )
    }

    pub(super) fn detail(&self, document: &mut Document) {
        document.heading("The budget");
        document.paragraph(
            "Each feature lowers the least error, but also slows learning and adds jitter.",
        );
        let row = |one: &Choice| {
            let last = self.names(one.count - 1..one.count).concat();
            let rate = one.rate.map(rate).unwrap_or_default();
            vec![one.count.to_string(), last, rate, error(one)]
        };
        let rows: Vec<_> = self.by_count.iter().map(row).collect();
        let header = ["features", "the last of them", "rate", "error on new rows"];
        let caption = format!("After {}", count(self.steps, "step"));
        add_list(document, &caption, &header, &rows);
    }

    /// The error on new rows against the number of features.
    pub fn figure(&self) -> Figure {
        let point = |one: &Choice| (one.count as f64, one.mse);
        let range = |one: &Choice| {
            let (count, mse) = point(one);
            (count, mse - one.standard_error, mse + one.standard_error)
        };
        let n = self.order.len();
        let ticks = (0..=n).step_by(n.div_ceil(10)).map(|k| (k as f64, k));
        let across = Axis::linear("features kept").ticks(ticks);
        let mean = Mark::horizontal(self.mean.mse).dashed();
        let best = Mark::rings([point(&self.best)]).color(Color::ORANGE);
        let chart = Chart::new(across, Axis::linear("error on new rows"))
            .with(Mark::band(self.by_count.iter().map(range)).label("one standard error"))
            .with(Mark::line(self.by_count.iter().map(point)).label("the delta rule"))
            .with(Mark::dots(self.by_count.iter().map(point)).thin())
            .with(mean.label("answering the mean"))
            .with(best.label("the choice"));
        let title = format!("How many features, for {}?", count(self.steps, "step"));
        Page::new("", &title, &self.method())
            .row(260.0, [chart])
            .draw()
    }
}

fn error(choice: &Choice) -> String {
    let mse = grouped(choice.mse, 3);
    format!("{mse} ± {}", grouped(choice.standard_error, 2))
}
