//! Exact learning curves, timed to goals that they share.

use anyhow::Result;
use plot::{Axis, Chart, Color, Figure, Mark};
use report::significant;
use report::words::{amount, list};
use statlearn::{Curve, Dataset};

use crate::drawing::{in_a_row, series};

/// The curves in multiples of `unit`, with a ring wherever one reaches a goal, and those steps
/// in words. The last goal is the hardest.
fn to_goals(y: Axis, curves: &[(&str, &Curve)], unit: f64, goals: &[f64]) -> (Chart, String) {
    let steps = |curve: &Curve, goal: f64| curve.steps_to(goal * unit).unwrap_or(f64::NAN);
    let waits = |goal: f64| curves.iter().map(move |it| steps(it.1, goal));
    let last = 10.0 * waits(goals[goals.len() - 1]).fold(1.0, f64::max);
    let drawn = (0..=160).map(|k| last.powf(f64::from(k) / 160.0).round());
    let marks = curves.iter().enumerate().flat_map(|(k, (name, curve))| {
        let point = |n: f64| (n, curve.at(n) / unit);
        let rings = Mark::rings(goals.iter().map(|&goal| point(steps(curve, goal))));
        let line = Mark::line(drawn.clone().map(point)).label(name);
        [series(line, k).endless(), rings.color(Color::series(k))]
    });
    let chart = Chart::new(Axis::log("steps"), y)
        .with_all(goals.iter().map(|&goal| Mark::horizontal(goal).dashed()))
        .with_all(marks);
    let told = |&goal: &f64| {
        let told = |n: f64| amount(n).replace("undefined", "endless");
        let (steps, goal) = (list(waits(goal).map(told)), significant(goal, 3));
        format!("{steps} steps to reach {goal}")
    };
    let told = Vec::from_iter(goals.iter().map(told)).join("; ");
    (chart, format!("In the legend's order, they take {told}."))
}

/// Named forms of one table: their eigenvalues, and their learning curves.
pub fn input_scaling(forms: &[(&str, Dataset, Curve)]) -> Result<Figure> {
    let names = Axis::categories("inputs", forms.iter().map(|form| form.0));
    let mut spectra = Chart::new(names, Axis::log("eigenvalues of R")).title("The bowl");
    let (mut curves, mut least) = (Vec::new(), 1.0);
    for (k, (name, data, curve)) in forms.iter().enumerate() {
        let values = data.modes()?.eigenvalues().iter().map(|&it| (k as f64, it));
        spectra = spectra.with(Mark::dots(values).color(Color::series(k)));
        curves.push((*name, curve));
        least = data.modes()?.least_mse();
    }
    let y = Axis::log("error, in units of the least");
    let (chart, told) = to_goals(y, &curves, least, &[1.2]);
    let caption = format!("Each plateau of a curve is a wait for a slower mode. {told}");
    let charts = [spectra, chart.title("The expected error of LMS")];
    let title = "Scaling the inputs reshapes the bowl";
    Ok(in_a_row("input-scaling", title, &caption, 300.0, charts))
}

/// Two curves of steepest descent: without a feature, and with it.
pub fn never_faster(without: &Curve, with: &Curve) -> Figure {
    let curves = [("without the feature", without), ("with it", with)];
    let y = Axis::log("share of the starting error").range(1e-4, 1.5);
    let (chart, told) = to_goals(y, &curves, without.at(0.0), &[0.01, 0.001]);
    let caption = format!("Both curves are steepest descent, and run on off the chart. {told}");
    let title = "Whether a feature helps depends on the goal";
    in_a_row("never-faster", title, &caption, 300.0, [chart])
}

/// Steepest descent on the penguins' three lengths at their own rate, on the same at the rate that
/// the year forces, and with the year. The goals are multiples of the three lengths' least error.
pub fn largest_matters(three: &Curve, lower_rate: &Curve, with_year: &Curve) -> Figure {
    let curves = [
        ("three lengths", three),
        ("with the year", with_year),
        ("three lengths, at the year's rate", lower_rate),
    ];
    let y = Axis::linear("error, over the three lengths' least").range(0.9, 2.5);
    let least = three.floor().unwrap_or(f64::NAN);
    let (chart, told) = to_goals(y, &curves, least, &[2.0, 1.1]);
    let caption =
        format!("Each curve is steepest descent, and two of them start above the chart. {told}");
    let title = "The year delays a rough fit, and hastens a close one";
    in_a_row("largest-matters", title, &caption, 300.0, [chart])
}
