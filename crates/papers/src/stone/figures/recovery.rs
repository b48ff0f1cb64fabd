//! How well the reconstruction of Figure 2 fits.

use delta::Pairs;
use nalgebra::DMatrix;
use pattern_basis::Recovery;
use plot::{Axis, Chart, Color, Figure, Mark, Page};
use report::significant;

use crate::Spread;
use crate::drawing::{in_a_row, named};
use crate::numbers::{by_rows, largest};

/// The entries of secret patterns against those of a fit to their weights, as rounded to `decimals`.
pub fn recovered(secret: &Pairs, found: &Recovery, decimals: usize) -> Figure {
    let entries = |it: &Pairs| [it.inputs().as_slice(), it.targets().as_slice()].concat();
    // The signs cannot be recovered, so the sizes are compared.
    let both = entries(secret).into_iter().zip(entries(found.pairs()));
    let sizes = both.map(|(truth, ours)| (truth.abs(), ours.abs()));
    let misses = sizes
        .clone()
        .map(|(truth, ours)| (truth, (ours - truth).abs()));
    let rounding = 0.5 / 10_f64.powi(decimals as i32);
    let worst = significant(largest(misses.clone().map(|miss| miss.1)), 1);
    let mut caption = format!(
        "Each dot is one entry of the keys and targets. For this set of patterns the largest miss is {worst}."
    );
    if found.largest_error() > 3.0 * rounding {
        caption += " The fit does not match the rounded weights, so all twelve of its searches have failed.";
    }
    let size = |name: &str| Axis::linear(&format!("size of the {name} entry")).range(0.0, 1.0);
    let diagonal = Mark::line([(0.0, 0.0), (1.0, 1.0)]);
    let level = Mark::horizontal(rounding).dashed();
    let charts = [
        Chart::new(size("true"), size("recovered"))
            .with(named(diagonal, Color::GREY, "exact"))
            .with(Mark::dots(sizes).label("entry")),
        Chart::new(size("true"), Axis::log("miss").range(1e-9, 1.0))
            .with(level.label("rounding of the weights"))
            .with(Mark::dots(misses).label("entry")),
    ];
    let title = "Patterns recovered from rounded weights";
    in_a_row("", title, &caption, 290.0, charts)
}

/// The residuals of two fits, against the band that `rounding` allows.
pub fn residuals(least_squares: &Recovery, tight: &Recovery, rounding: f64) -> Figure {
    let (first, loose) = misses("Least squares", least_squares.residuals(), rounding);
    let (second, tight) = misses("Least largest error", tight.residuals(), rounding);
    let caption = &format!(
        "Each dot is one printed weight of Stone's Figure 3. The true patterns would put every dot inside the band. \
         Least squares leaves {loose} outside, and the fit with the least largest error leaves {tight}."
    );
    let title = "Fitted weights against printed ones";
    in_a_row("recovery-residuals", title, caption, 260.0, [first, second])
}

/// The errors in a snapshot that the fit did not see.
pub fn held_out(errors: &DMatrix<f64>, rounding: f64) -> Figure {
    let caption = &format!(
        "The patterns were fitted without these weights, and the delta rule then predicted them. The largest miss is {}.",
        significant(largest(errors.iter().copied()), 2)
    );
    let (chart, _) = misses("Predicted", &by_rows(errors), rounding);
    let title = "A sweep that the fit never saw";
    in_a_row("recovery-held-out", title, caption, 230.0, [chart])
}

/// Each entry of the recovered patterns, between the lowest and the highest that it can be.
pub fn intervals(fit: &Pairs, bounds: &[Pairs; 2]) -> Figure {
    let [low, high] = bounds;
    let widths = [high.inputs() - low.inputs(), high.targets() - low.targets()];
    let widths = widths.iter().flatten().copied();
    let (median, widest) = (Spread::of(widths.clone()).median, largest(widths));

    // Each entry is drawn less this share of its fitted value.
    let chart = |name: &str, part: fn(&Pairs) -> &DMatrix<f64>, y: &Axis, share: f64| {
        let entries = 0..part(fit).len();
        let units = part(fit).nrows() as f64;
        let x = |k: usize| (k as f64 + 0.5) / units - 0.5;
        let at = |pairs: &Pairs, k: usize| part(pairs)[k] - share * part(fit)[k];
        let bars = Mark::error_bars(entries.clone().map(|k| (x(k), at(low, k), at(high, k))));
        let dots = Mark::dots(entries.map(|k| (x(k), at(fit, k))));
        let x = Axis::categories(&format!("{name}, unit by unit"), 1..=fit.len());
        Chart::new(x, y.clone())
            .with_all((1..fit.len()).map(|k| Mark::vertical(k as f64 - 0.5).faint()))
            .with(named(bars, Color::ORANGE, "range"))
            .with(named(dots, Color::INK, "fit").thin())
    };
    let y = Axis::linear("entry");
    let whole = [
        chart("key", Pairs::inputs, &y, 0.0).title("The keys"),
        chart("target", Pairs::targets, &y, 0.0).title("The targets"),
    ];
    let y = Axis::linear("entry − fit").range(-widest, widest);
    let enlarged = [
        chart("key", Pairs::inputs, &y, 1.0).title("The keys' bars, enlarged"),
        chart("target", Pairs::targets, &y, 1.0).title("The targets' bars, enlarged"),
    ];
    let [median, widest] = [median, widest].map(|width| significant(width, 2));
    let caption = format!(
        "Each dot is an entry of the fit. Its bar shows how far it can move while every weight of Stone's Figure 3 still rounds as \
         printed. The median bar is {median} long, and the longest {widest}."
    );
    let title = "How well the weights pin down the patterns";
    let page = Page::new("recovery-intervals", title, &caption);
    page.row(230.0, whole).row(170.0, enlarged).draw()
}

/// The errors against the band of `rounding`, and how many lie outside it.
fn misses(name: &str, errors: &[f64], rounding: f64) -> (Chart, usize) {
    let points = (1..).map(f64::from).zip(errors.iter().copied());
    let (inside, outside): (Vec<_>, Vec<_>) =
        points.partition(|(_, error)| error.abs() <= rounding);
    let reaches = errors.iter().map(|error| 1.05 * error.abs());
    let reach = reaches.fold(2.0 * rounding, f64::max);
    let (within, all) = (inside.len(), errors.len());
    let end = all as f64 + 1.0;
    let band = Mark::band([0.0, end].map(|x| (x, -rounding, rounding)));
    let x = Axis::linear("weight, row by row").range(0.0, end);
    let chart = Chart::new(x, Axis::linear("computed − printed").range(-reach, reach))
        .title(&format!("{name}: {within} of {all} within rounding"))
        .with(band.label("rounds to the printed value"))
        .with(Mark::dots(inside))
        .with(Mark::dots(outside.clone()).color(Color::ORANGE))
        .with(named(Mark::rings(outside), Color::ORANGE, "does not"));
    (chart, all - within)
}
