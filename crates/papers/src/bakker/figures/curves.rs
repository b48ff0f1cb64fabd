//! Learning curves, predicted and simulated.

use anyhow::Result;
use delta::{Rate, Run};
use plot::{Axis, Chart, Color, Figure, Mark};
use report::significant;
use report::words::{limit, percent};
use statlearn::{Curve, Lms, Moments, Stage, Summary};

use crate::drawing::{in_a_row, named, series};
use crate::numbers::{counted, spaced};

/// Each mode's distance from the minimum in a run that traces every step, and Eq. 8's line for it.
pub fn mode_decay(moments: &Moments, rate: Rate, run: &Run) -> Result<Figure> {
    let (modes, best) = (moments.modes()?, moments.limit()?);
    let (lambda, eta) = (modes.eigenvalues(), rate.as_stone());
    let path = run.trace().iter().map(|at| &at.weights - &best);
    let path = Vec::from_iter(path.map(|u| (u * modes.vectors()).abs()));
    let start = path.first().unwrap_or(&best);
    let factors = lambda.map(|lambda| (1.0 - eta * lambda).abs());
    let name = |k: usize| format!("λ = {}", significant(lambda[k], 4));
    let marks = (0..lambda.len()).flat_map(|k| {
        let eq_8 = (0..path.len().max(5) as i32).map(|n| start[k] * factors[k].powi(n));
        let dots = Mark::dots(counted(path.iter().map(|v| v[k]))).thin();
        [Mark::line(counted(eq_8)).label(&name(k)), dots.endless()].map(|mark| series(mark, k))
    });
    let (top, fate) = match eta * lambda.max() < 2.0 - 1e-12 {
        true => (2.0, "is the slowest to decay"),
        false => (1e3, "does not decay: the rate is too high"),
    };
    let y = Axis::log("distance left along the mode, |v|").range(1e-6, top * start.max());
    let chart = Chart::new(Axis::linear("steps"), y).with_all(marks);
    let (factor, slowest) = (significant(factors.max(), 3), name(factors.imax()));
    let caption = format!(
        "Dots are steps of steepest descent, seen along each eigenvector. Lines are Eq. B8, and run on past the chart's \
         edge. The largest factor is {factor}, at {slowest}, so that mode {fate}."
    );
    let title = "Eq. B8: each mode decays at its own pace";
    Ok(in_a_row("mode-decay", title, &caption, 300.0, [chart]))
}

/// Predicted curves over simulated runs, for several rates. Errors are shown in units of the `least`.
pub fn learning_curves(cases: &[(Rate, Curve, Summary)], least: f64) -> Figure {
    let charts = cases.iter().map(|(rate, curve, runs)| {
        let stages = || runs.stages[1..].iter().map(|it| (it.step() as f64, it));
        let band = |edge: fn(&Stage, f64) -> f64| {
            Mark::band(stages().map(|(n, it)| (n, edge(it, -1.0) / least, edge(it, 1.0) / least)))
        };
        let middle = band(|it, side| it.mse_quantile(0.5 + 0.4 * side));
        let mean = band(|it, side| it.mse() + 3.0 * side * it.mse_standard_error());
        let predicted = Mark::line(stages().map(|(n, _)| (n, curve.at(n) / least)));
        let y = Axis::log("error, in units of the least").range(0.8, 1.6 * curve.at(0.0) / least);
        Chart::new(Axis::log("trials done"), y)
            .title(&format!("η = {}", significant(rate.as_stone(), 3)))
            .with(middle.color(Color::GREY).label("middle 80% of runs"))
            .with(mean.label("mean ± 3 standard errors"))
            .with(Mark::dots(stages().map(|(n, it)| (n, it.mse() / least))).thin())
            .with(predicted.color(Color::INK).thin().label("predicted"))
            .with(Mark::horizontal(1.0).dashed().label("least squares"))
    });
    let caption = "The prediction uses only means over the table's rows, and nothing is fitted to the runs. \
        A higher rate starts the fall sooner, but leaves a higher floor.";
    let title = "Predicted and simulated learning on a real table";
    in_a_row("learning-curves", title, caption, 300.0, charts)
}

/// The error after `steps` steps against the rate, for normal inputs: predicted, and in simulated runs.
pub fn lms_explodes(moments: &Moments, steps: usize, runs: &[(Rate, Summary)]) -> Result<Figure> {
    let (modes, theory) = (moments.modes()?, Lms::normal(moments)?);
    let [bound, eq_9] = [theory.mean_square_bound(), modes.mean_bound()?].map(Rate::as_stone);
    let (least, start) = (modes.least_mse(), moments.r_o()[0]);
    let over_rates = |curve: &dyn Fn(Rate) -> Curve, name| -> Result<Mark> {
        let point = |eta| Ok((eta, curve(Rate::stone(eta)?).at(steps as f64) / least));
        let points = spaced(0.002 * eq_9, 1.1 * eq_9, 220).map(point);
        Ok(Mark::line(points.collect::<Result<Vec<_>>>()?).label(name))
    };
    let (mut medians, mut bars) = (Vec::new(), Vec::new());
    for (eta, runs) in runs.iter().map(|(rate, runs)| (rate.as_stone(), runs)) {
        let last = runs.stages.last().filter(|stage| stage.step() == steps);
        let at = |share| last.map_or(f64::INFINITY, |stage| stage.mse_quantile(share) / least);
        medians.push((eta, at(0.5)));
        bars.push((eta, at(0.25), at(0.75)));
    }
    let exploded = medians.iter().find(|at| at.1 > 2.0 * start / least);
    let typical = match exploded.map(|(eta, _)| percent(eta / eq_9)) {
        Some(share) => format!("The median run has exploded by about {share} of that rate."),
        None => "The median run survives at every rate that was tried.".to_owned(),
    };
    let medians = named(Mark::dots(medians), Color::ORANGE, "LMS, median run");
    let bounds = [(bound, "mean square"), (eq_9, "Eq. B9")];
    let labels = bounds.map(|(eta, name)| (eta, format!("{name}: {}", limit(eta))));
    let y = Axis::log(&format!("error after {steps} steps, over the least")).range(0.4, 1e5);
    let expected = over_rates(&|rate| theory.curve(rate), "LMS, expected")?;
    let chart = Chart::new(Axis::linear("Stone's η").range(0.0, 1.1 * eq_9), y)
        .above("", labels)
        .with_all(bounds.map(|(eta, _)| Mark::vertical(eta).dashed()))
        .with(over_rates(&|rate| modes.descent(rate), "steepest descent")?)
        .with(expected.color(Color::INK))
        .with(Mark::error_bars(bars).color(Color::ORANGE))
        .with(medians);
    let share = percent(bound / eq_9);
    let caption = format!(
        "The inputs are normal, and bars span the runs' quartiles. Rare bursts make the expected error of LMS explode at {share} of the rate that Eq. B9 \
         allows. {typical} What explodes leaves the chart by the top."
    );
    let title = "LMS explodes well inside Eq. B9";
    Ok(in_a_row("lms-explodes", title, &caption, 300.0, [chart]))
}
