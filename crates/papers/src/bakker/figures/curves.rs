//! Learning curves, predicted and simulated.

use anyhow::Result;
use delta::{Rate, Run};
use plot::{Axis, Chart, Color, Figure, Mark, Page, Side, significant};
use statlearn::{Curve, Dataset, Lms, Moments, Stage, Summary};

use crate::numbers::spaced;

/// Each mode's distance from the minimum in a traced run of steepest descent, and Eq. 8's line for it.
pub fn mode_decay(moments: &Moments, rate: Rate, run: &Run) -> Result<Figure> {
    let (modes, best) = (moments.modes()?, moments.limit()?);
    let distances: Vec<_> = run
        .trace()
        .iter()
        .map(|at| (at.step as f64, (&at.weights - &best) * modes.vectors()))
        .collect();
    let marks = modes
        .eigenvalues()
        .iter()
        .enumerate()
        .flat_map(|(k, lambda)| {
            let measured = || {
                distances
                    .iter()
                    .map(move |(step, v)| (*step, v.column(k).norm()))
            };
            let start = measured().next().map_or(0.0, |(_, distance)| distance);
            let eq_8 = measured().map(|(step, _)| {
                (
                    step,
                    start * (1.0 - rate.as_stone() * lambda).abs().powf(step),
                )
            });
            let line = Mark::line(eq_8).label(&format!("λ = {}", significant(*lambda, 4)));
            [line, Mark::dots(measured())].map(|mark| mark.color(Color::series(k)))
        });
    let chart = Chart::new(
        Axis::linear("steps"),
        Axis::log("distance left along the mode, |v′|").range(1e-6, 3.0),
    )
    .with_all(marks);
    let description = "Dots are steps of steepest descent, seen along each eigenvector. Lines are Eq. 8. Every mode shrinks by its own \
        fixed factor, and soon only the one with the smallest eigenvalue is left.";
    Ok(Page::new(
        "mode-decay",
        "Eq. 8: each mode decays at its own pace",
        description,
    )
    .row(300.0, [chart])
    .draw())
}

/// Predicted curves over simulated runs, for several rates. Errors are shown in units of `least_mse`.
pub fn learning_curves(cases: &[(Rate, Curve, Summary)], least_mse: f64) -> Figure {
    let charts = cases.iter().map(|(rate, curve, runs)| {
        let stages = || runs.stages.iter().filter(|stage| stage.step() > 0);
        let band = |edges: fn(&Stage) -> [f64; 2]| {
            Mark::band(stages().map(|stage| {
                (
                    stage.step() as f64,
                    edges(stage)[0] / least_mse,
                    edges(stage)[1] / least_mse,
                )
            }))
        };
        let predicted = stages()
            .map(|stage| stage.step() as f64)
            .map(|step| (step, curve.at(step) / least_mse));
        Chart::new(
            Axis::log("trials done"),
            Axis::log("error, in units of the least").range(0.8, 1.5 * curve.at(0.0) / least_mse),
        )
        .title(&format!("η = {}", significant(rate.as_stone(), 3)))
        .with(
            band(|stage| [0.1, 0.9].map(|share| stage.mse_quantile(share)))
                .color(Color::GREY)
                .label("middle 80% of runs"),
        )
        .with(
            band(|stage| [-3.0, 3.0].map(|k| stage.mse() + k * stage.mse_standard_error()))
                .label("mean ± 3 standard errors"),
        )
        .with(
            Mark::dots(stages().map(|stage| (stage.step() as f64, stage.mse() / least_mse))).thin(),
        )
        .with(
            Mark::line(predicted)
                .color(Color::INK)
                .thin()
                .label("predicted"),
        )
        .with(Mark::horizontal(1.0).dashed())
    });
    let description = "The prediction uses the table's second and fourth moments, and nothing is fitted to the runs. \
        A higher rate gets down sooner, but to a higher floor. The dashed line is least squares.";
    Page::new(
        "learning-curves",
        "Predicted and simulated learning on a real table",
        description,
    )
    .row(300.0, charts)
    .draw()
}

/// The error after `steps` steps against the rate, for normal inputs: predicted, and in simulated runs.
pub fn lms_explodes(
    moments: &Moments,
    steps: usize,
    simulated: &[(Rate, Summary)],
) -> Result<Figure> {
    let (modes, theory) = (moments.modes()?, Lms::normal(moments)?);
    let (bound, eq_9) = (
        theory.mean_square_bound().as_stone(),
        modes.mean_bound()?.as_stone(),
    );
    let (low, top) = (0.4 * modes.least_mse(), 1e5 * modes.least_mse());
    let over_rates = |curve: &dyn Fn(Rate) -> Curve| -> Result<Mark> {
        let points = spaced(0.002 * eq_9, 1.1 * eq_9, 220)
            .map(|eta| Ok((eta, curve(Rate::stone(eta)?).at(steps as f64))));
        Ok(Mark::line(points.collect::<Result<Vec<_>>>()?))
    };
    let medians = simulated.iter().map(|(rate, runs)| {
        let last = runs.stages.last().filter(|stage| stage.step() == steps);
        (
            rate.as_stone(),
            last.map_or(top, |stage| stage.mse_quantile(0.5).min(top)),
        )
    });
    let limit = |eta: f64, name: &str| {
        [
            Mark::vertical(eta).dashed(),
            Mark::note(
                (eta, 1.4 * low),
                Side::Left,
                &format!("{name}, {}", significant(eta, 4)),
            ),
        ]
    };
    let chart = Chart::new(
        Axis::linear("Stone's η").range(0.0, 1.1 * eq_9),
        Axis::log(&format!("error after {steps} steps")).range(low, top),
    )
    .with_all(
        limit(bound, "mean square")
            .into_iter()
            .chain(limit(eq_9, "Eq. 9")),
    )
    .with(over_rates(&|rate| modes.descent(rate))?.label("steepest descent"))
    .with(
        over_rates(&|rate| theory.curve(rate))?
            .color(Color::INK)
            .label("LMS, expected"),
    )
    .with(
        Mark::dots(medians)
            .color(Color::ORANGE)
            .label("LMS, median run"),
    );
    let description = "The inputs are normal, with the 4×4 matrix of Figure 1. Past the mean-square bound, rare bursts make the expected \
        error explode. A little further on, the typical run explodes too, at less than half the rate that Eq. 9 allows. Dots on the top edge are off the chart.";
    Ok(Page::new(
        "lms-explodes",
        "LMS explodes well inside Eq. 9",
        description,
    )
    .row(320.0, [chart])
    .draw())
}

/// Named forms of one table: their eigenvalues, and their learning curves.
pub fn input_scaling(forms: &[(&str, Dataset, Curve)]) -> Result<Figure> {
    let mut spectra = Chart::new(
        Axis::categories("inputs", forms.iter().map(|form| form.0)),
        Axis::log("eigenvalues of R"),
    )
    .title("The bowl");
    let mut curves = Chart::new(
        Axis::log("trials done"),
        Axis::log("expected error, in units of the least"),
    )
    .title("The learning curve");
    for (k, (name, data, curve)) in forms.iter().enumerate() {
        let (modes, color) = (data.modes()?, Color::series(k));
        spectra = spectra.with(
            Mark::dots(modes.eigenvalues().iter().map(|&lambda| (k as f64, lambda))).color(color),
        );
        let steps = spaced(0.0, 10.0, 160).map(|power| 10_f64.powf(power).round());
        let line = Mark::line(steps.map(|step| (step, curve.at(step) / modes.least_mse())))
            .color(color)
            .label(name);
        curves = curves.with(if k == 3 { line.dashed() } else { line });
    }
    let description = "The same table, and the same best fit, in each form. Every plateau of a curve is a wait for a slower mode. \
        The closer the eigenvalues lie, the sooner the last wait ends.";
    let panels = [plot::Panel::wide(spectra, 1.15), curves.into()];
    Ok(Page::new(
        "input-scaling",
        "Scaling the inputs reshapes the bowl",
        description,
    )
    .row(300.0, panels)
    .draw())
}
