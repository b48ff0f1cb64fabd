//! The race of chapter 11.

use plot::{Axis, Chart, Color, Figure, Mark};
use report::words::grouped;

use crate::Spread;
use crate::bakker::race::{Finish, ROWS, RULES};
use crate::drawing::{in_a_row, named};

/// The median and the quartiles, as in "0.019 (0.0098–0.033)".
pub fn quartiles(spread: Spread) -> String {
    let [lower, median, upper] =
        [spread.lower, spread.median, spread.upper].map(|it| grouped(it, 2));
    format!("{median} ({lower}–{upper})")
}

/// The rules on equal rows and, if there are two heats, on equal arithmetic, as far as the plain rule's
/// row `seen`. An entry after the [`RULES`] is the reader's.
pub fn race(heats: &[Vec<Finish>], seen: usize) -> Figure {
    let charts = heats.iter().enumerate().map(|(heat, finishes)| {
        let (budget, unit) = [("rows", 1.0), ("operations", RULES[0].1 as f64)][heat];
        let (mut marks, mut low, mut high) = (Vec::new(), 0.1_f64, 2.0_f64);
        for (k, finish) in finishes.iter().enumerate() {
            let (name, cost) = RULES.get(k).copied().unwrap_or(("yours", 1));
            let (rows, cost) = (finish.curves[0].len(), [1, cost][heat]);
            let spread = |n: usize| Spread::of(finish.curves.iter().map(|it| it[n - 1]));
            let drawn = (1..rows + 1).rev().step_by(rows / 30).rev();
            let mut all = Vec::from_iter(drawn.map(|n| ((n * cost) as f64, spread(n))));
            // The axis holds the whole race, so that it stays still during play.
            for (_, spread) in &all {
                (low, high) = (low.min(spread.lower), high.max(spread.upper));
            }
            all.retain(|at| at.0 <= seen as f64 * unit);
            let medians = all.iter().map(|(x, spread)| (*x, spread.median));
            let line = Mark::line([(0.0, 1.0)].into_iter().chain(medians));
            let beside = (seen + 6 * (k + 1)) as f64 * unit;
            let bar = Mark::error_bars(all.last().map(|(_, it)| (beside, it.lower, it.upper)));
            let extra = k.checked_sub(6).map(|k| [Color::GREY, Color::INK][k]);
            let color = extra.unwrap_or(Color::series(k));
            marks.extend([named(line, color, name), bar.color(color)]);
        }
        let x = Axis::linear(budget).range(0.0, (ROWS + 54) as f64 * unit);
        let chart = Chart::new(x, Axis::log("ξ − ξmin").range(low / 1.5, 1.5 * high));
        chart.title(&format!("Equal {budget}")).with_all(marks)
    });
    let tables = heats[0][0].curves.len();
    let caption = format!(
        "Each line is the median of {tables} fresh tables, and the bars beside the ends span their quartiles. Zero \
         weights have an error of 1 above the least."
    );
    let title = "The rules, each at its best rate";
    in_a_row("", title, &caption, 300.0, charts)
}
