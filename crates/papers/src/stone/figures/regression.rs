//! The delta rule as multiple regression.

use anyhow::{Result, ensure};
use delta::{Pairs, Rate, Run};
use nalgebra::DMatrix;
use plot::{Axis, Chart, Color, Figure, Handle, Mark};
use report::fixed;
use report::words::{count, list, percent};
use statlearn::{Dataset, Moments};

use crate::Spread;
use crate::drawing::{Sizes, in_a_row};
use crate::numbers::counted;

/// The regression line through these points, one to a row, and the rule's expected line after
/// `trials`. The handles set the entries of `points`.
pub fn two_lines(points: &DMatrix<f64>, trials: usize) -> Result<Figure> {
    ensure!(points.ncols() == 2, "A point has an input and a target.");
    ensure!(points.amax() <= 3.0, "Points must lie between −3 and 3.");
    let [inputs, targets] = [0, 1].map(|k| points.columns(k, 1).transpose());
    let data = Dataset::new(Pairs::new(inputs, targets)?)?.with_bias(true);
    let fit = data.moments().limit()?;
    let mean = data.modes()?.expected_weights(Rate::stone(0.05)?, trials)?;
    let told = |w: &DMatrix<f64>| {
        let [bias, slope] = [0, 1].map(|k| fixed(w[k], 2));
        format!("a bias of {bias} and a slope of {slope}")
    };
    let (name, regression) = match data.modes()?.rank() {
        2 => ("regression", "Regression has"),
        _ => (
            "shortest best weights",
            "All the points have one input, so regression has no single answer. The shortest of the best weights are",
        ),
    };
    let caption = format!(
        "{regression} {}. After {} at η = 0.05, the expected weights are {}.",
        told(&fit),
        count(trials, "trial"),
        told(&mean)
    );
    let line = |w: &DMatrix<f64>| Mark::line([-3.5, 3.5].map(|x| (x, w[0] + w[1] * x))).endless();
    let places = || points.row_iter().map(|point| (point[0], point[1]));
    let [x, y] = ["input", "target"].map(|name| Axis::linear(name).range(-3.5, 3.5));
    let chart = Chart::new(x, y)
        .with(line(&fit).color(Color::INK).dashed().label(name))
        .with(line(&mean).label("the rule's expected response"))
        .with(Mark::dots(places()).color(Color::INK).label("points"));
    let handles = places().enumerate().map(|(k, at)| {
        let [x, y] = [0, 1].map(|j| format!("points[{k}][{j}]"));
        Handle::new(&format!("Point {}", k + 1), at)
            .free([&x, &y], 3.0, 0.05)
            .stops_because("The points stay between −3 and 3.")
    });
    let title = "The rule's line and the regression line";
    Ok(handles.fold(in_a_row("", title, &caption, 330.0, [chart]), Figure::with))
}

/// How far runs stay above the least-squares error of `pairs`. The runs need traces. Consecutive
/// runs of one name are drawn as their median and quartiles.
pub fn approach(pairs: &Pairs, runs: &[(&str, Run)]) -> Result<Figure> {
    let moments = Moments::of(pairs)?;
    let least = moments.mse(&moments.limit()?)?;
    let start = moments.r_o().diagonal().mean();
    let (unit, y) = match least > 1e-12 * start {
        true => (least, "error above least squares, as a share of it"),
        false => (1.0, "mean squared error"),
    };
    let excess = |w: &DMatrix<f64>| (moments.mse(w).unwrap_or(f64::INFINITY) - least) / unit;
    // The trace of a run that has diverged stops short.
    let at = |run: &Run, k: usize| match run.trace().get(k) {
        Some(it) => excess(it.average.as_ref().unwrap_or(&it.weights)),
        None => f64::INFINITY,
    };
    let (mut paths, mut ends) = (Vec::new(), Vec::new());
    for group in runs.chunk_by(|a, b| a.0 == b.0) {
        let name = group[0].0;
        let traces = group.iter().map(|it| it.1.trace());
        let longest = traces.max_by_key(|it| it.len()).unwrap_or_default();
        let steps = longest.iter().enumerate().skip(1);
        let spread = |k| Spread::of(group.iter().map(|it| at(&it.1, k)));
        let path: Vec<_> = steps.map(|(k, it)| (it.step as f64, spread(k))).collect();
        let diverged = group.iter().filter(|it| it.1.weights().is_err()).count();
        ends.push(match path.last() {
            Some((_, end)) if diverged == 0 => {
                let [lower, median, upper] = [end.lower, end.median, end.upper].map(percent);
                format!("by {median} ({lower} to {upper}) for “{name}”")
            }
            _ => format!("without limit in {} for “{name}”", count(diverged, "run")),
        });
        paths.push((name, path));
    }

    let weighted = excess(&Moments::of(&pairs.normalized()?)?.limit()?);
    let errors = paths.iter().flat_map(|it| &it.1).map(|it| it.1.median);
    let sizes = Sizes::from_start(errors.chain([weighted]), start / unit);
    let marks = paths.iter().enumerate().flat_map(|(k, (name, path))| {
        let band = Mark::band(path.iter().map(|(step, it)| (*step, it.lower, it.upper)));
        let line = Mark::line(sizes.lift(path.iter().map(|(step, it)| (*step, it.median))));
        [band, line.label(name)].map(|mark| mark.color(Color::series(k)))
    });
    let weighted = Mark::horizontal(sizes.height(weighted)).color(Color::INK);
    let chart = sizes.chart(Axis::log("trials done"), y).with_all(marks);
    let chart = chart.with(weighted.dashed().label("weighted regression"));
    let caption = format!(
        "Each line is the median of its runs, and its band spans their quartiles. In the end the error exceeds that of \
         least squares {}. The normalized rule heads for the weighted regression.",
        list(ends)
    );
    let title = "Does the rule reach regression?";
    Ok(in_a_row(
        "regression-approach",
        title,
        &caption,
        340.0,
        [chart],
    ))
}

/// The four targets of XOR, and the responses to them under several titles.
pub fn xor(targets: &DMatrix<f64>, responses: &[(&str, DMatrix<f64>)]) -> Figure {
    let charts = responses.iter().map(|(title, responses)| {
        let x = Axis::categories("i₁, i₂", ["0, 0", "0, 1", "1, 0", "1, 1"]);
        Chart::new(x, Axis::linear("output"))
            .title(title)
            .with(Mark::bars(counted(responses.iter().copied()), 0.5).label("response"))
            .with(Mark::rings(counted(targets.iter().copied())).label("target"))
    });
    let caption = "Neither input alone says anything about their exclusive or, so the best linear response is always \
        one half. One nonlinear input, such as a hidden unit could supply, makes the problem linear.";
    let title = "XOR defeats regression, and so the rule";
    in_a_row("xor", title, caption, 220.0, charts)
}
