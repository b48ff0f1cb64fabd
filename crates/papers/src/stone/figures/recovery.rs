//! How well the reconstruction of Figure 2 fits.

use nalgebra::DMatrix;
use pattern_basis::Recovery;
use plot::{Axis, Chart, Color, Figure, Mark, Page};

use crate::numbers::by_rows;

/// The residuals of two fits, against the band that `rounding` allows.
pub fn residuals(least_squares: &Recovery, tight: &Recovery, rounding: f64) -> Figure {
    let charts = [
        ("Least squares", least_squares),
        ("Least largest error", tight),
    ]
    .map(|(name, fit)| misses(name, fit.residuals(), rounding));
    let description = "Each dot is one printed weight of Figure 3. Stone's true patterns would put every dot inside \
        the band. Least squares leaves a few outside; a fit that minds only its largest error brings them in.";
    Page::new(
        "recovery-residuals",
        "Fitted weights against printed ones",
        description,
    )
    .row(260.0, charts)
    .draw()
}

/// The errors in a snapshot that the fit did not see.
pub fn held_out(errors: &DMatrix<f64>, rounding: f64) -> Figure {
    let description = "The patterns were fitted without these weights, and the delta rule then predicted them. \
        The weights themselves are as large as 1, which is fifty times the height of this chart.";
    let chart = misses("Predicted", &by_rows(errors), rounding);
    Page::new(
        "recovery-held-out",
        "A sweep that the fit never saw",
        description,
    )
    .row(230.0, [chart])
    .draw()
}

fn misses(name: &str, errors: &[f64], rounding: f64) -> Chart {
    let points = (1..).map(f64::from).zip(errors.iter().copied());
    let (inside, outside): (Vec<_>, Vec<_>) =
        points.partition(|(_, error)| error.abs() <= rounding);
    let reach = errors
        .iter()
        .fold(2.0 * rounding, |reach, error| reach.max(1.05 * error.abs()));
    let end = errors.len() as f64 + 1.0;
    let x = Axis::linear("weight, row by row").range(0.0, end);
    Chart::new(x, Axis::linear("computed − printed").range(-reach, reach))
        .title(&format!(
            "{name}: {} of {} within rounding",
            inside.len(),
            errors.len()
        ))
        .with(
            Mark::band([0.0, end].map(|x| (x, -rounding, rounding)))
                .label("rounds to the printed value"),
        )
        .with(Mark::dots(inside))
        .with(Mark::dots(outside.clone()).color(Color::ORANGE))
        .with(Mark::rings(outside).color(Color::ORANGE).label("does not"))
}
