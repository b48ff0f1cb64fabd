//! The figure of some runs under their predicted learning curve.

use plot::{Axis, Chart, Color, Figure, Mark, Page};
use statlearn::Curve;

use crate::plan::Plan;

const POINTS: u32 = 160;

/// A run of no more steps than this is drawn on a linear axis, which has room for step 0.
pub(crate) const FEW_STEPS: f64 = 30.0;

/// The error up to the `last` step, and beside it the part above least squares, where the floor
/// shows. `runs` draws the runs' errors, less a given amount, and `peak` is their highest.
pub(crate) fn figure(
    plan: &Plan,
    predicted: &Curve,
    last: f64,
    runs: &dyn Fn(f64) -> Vec<Mark>,
    peak: f64,
    mut caption: String,
) -> Figure {
    let chart = |error: Axis, base: f64| {
        let (axis, steps) = step_axis(last);
        let line = Mark::line(steps.into_iter().map(|n| (n, predicted.at(n) - base)));
        Chart::new(axis, error)
            .with_all(runs(base))
            .with(line.color(Color::ORANGE).dashed().label("predicted"))
    };
    let (errors, name) = (&plan.regression.mse, "mean squared error");
    let (least, start) = (errors.mean(), predicted.at(0.0));
    let slack = plan.problem.slacks(errors).mean();
    // An unstable prediction would stretch the axis over hundreds of decades.
    let top = 3.0 * start.max(peak);
    let charts = if start == 0.0 {
        caption += " Every target is zero, so zero weights are exact and nothing is learned.";
        vec![chart(Axis::linear(name).range(-1.0, 1.0), 0.0)]
    } else if least < slack {
        vec![chart(Axis::log(name).range(slack / 100.0, top), 0.0)]
    } else {
        let line = Mark::horizontal(least).label("least squares");
        let whole = Axis::log(name).range(least / 1.5, top);
        let excess = Axis::log("error above least squares").range(slack / 1e3, top);
        vec![chart(whole, 0.0).with(line), chart(excess, least)]
    };
    let page = Page::new("", "The learning curve", &caption);
    page.row(280.0, charts).draw()
}

/// The axis, and the steps at which the prediction is drawn.
fn step_axis(last: f64) -> (Axis, Vec<f64>) {
    if last > FEW_STEPS {
        let step = |i| last.powf(f64::from(i) / f64::from(POINTS)).round();
        return (Axis::log("step"), (0..=POINTS).map(step).collect());
    }
    let steps = (0..=last as u32).map(f64::from);
    let ticks = steps.clone().step_by((last as usize).div_ceil(6).max(1));
    let axis = Axis::linear("step").ticks(ticks.map(|n| (n, n)));
    (axis, steps.collect())
}
