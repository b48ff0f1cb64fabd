//! Paths over the error bowl of two weights. Every run needs a trace.

use std::f64::consts::TAU;

use anyhow::{Result, ensure};
use delta::{Rate, Run};
use nalgebra::{DVector, dmatrix};
use plot::{Axis, Chart, Color, Figure, Mark, Page, Side};
use report::significant;
use report::words::{count, limit};
use statlearn::{Dataset, Moments};

use crate::drawing::{Fate, in_a_row, series, start_handle};
use crate::numbers::{counted, spaced};

type Point = (f64, f64);

/// Steepest descent and a run of LMS, each over the bowl.
pub fn error_bowl(moments: &Moments, descent: &Run, lms: &Run) -> Result<Figure> {
    let charts = [
        path(moments, descent, Color::BLUE)?.title("Steepest descent: all rows in each step"),
        path(moments, lms, Color::ORANGE)?.title("LMS: one random row in each step"),
    ];
    let best = moments.limit()?;
    let fate = |run: &Run| {
        let distances = run.trace().iter().map(|at| (&at.weights - &best).norm());
        match Fate::of(&Vec::from_iter(distances), best.norm()) {
            _ if run.weights().is_err() => "has diverged",
            Fate::Arrived => "has arrived",
            Fate::Converging => "has come nearer",
            Fate::Level => "has come no nearer",
            Fate::Diverging => "has moved away",
        }
    };
    let fate = match (fate(descent), fate(lms)) {
        (first, second) if first == second => format!("Each path {first}."),
        (first, second) => format!("Steepest descent {first}, and this run of LMS {second}."),
    };
    let caption = format!(
        "Each ellipse joins weights of equal error, and the dashed lines are its axes. The ring marks the bottom. {fate}"
    );
    let title = "The error bowl, seen from above";
    Ok(in_a_row("error-bowl", title, &caption, 300.0, charts))
}

/// Steepest descent at several rates, each given as a share of Eq. 9's bound.
pub fn edge_of_stability(moments: &Moments, runs: &[(f64, Run)]) -> Result<Figure> {
    let mut charts = Vec::new();
    for (share, run) in runs {
        let chart = path(moments, run, Color::series(usize::from(*share > 1.0)))?;
        charts.push(chart.title(&format!("{} times the bound", significant(*share, 4))));
    }
    let caption = "Past half the bound, each step overshoots the valley's floor. At the bound it lands as high on the far \
        side as it started, and beyond the bound higher. The steep direction sets that limit, however far there is to go along the flat one.";
    let title = "Eq. B9: the edge of stability";
    Ok(in_a_row("edge-of-stability", title, caption, 220.0, charts))
}

/// A rate among its three bounds, with its paths and its learning curves over `n` steps.
pub fn rate_frame(
    data: &Dataset,
    rate: Rate,
    descent: &Run,
    lms: &Run,
    n: usize,
) -> Result<Figure> {
    let (eta, last) = (rate.as_stone(), n as f64);
    let bounds = data.bounds()?;
    let bounds = [bounds.every_row, bounds.mean_square, bounds.mean];
    let [every_row, mean_square, mean] = bounds.map(Rate::as_stone);
    let state = match eta {
        _ if eta < every_row => "No step makes its own row's error larger",
        _ if eta < mean_square => {
            "Long rows make their own error larger, but the expected error stays bounded"
        }
        _ if eta < mean => "The expected error of LMS explodes, though steepest descent converges",
        _ => "Even steepest descent diverges",
    };
    let names = ["every row", "mean square", "mean"];
    let named = [0, 1, 2].map(|k| (bounds[k].as_stone(), names[k]));
    let x = Axis::log("Stone's η").range((every_row / 8.0).min(eta / 1.4), 1.4 * mean.max(eta));
    let note = format!("η = {}", significant(eta, 3));
    let ruler = Chart::new(x, Axis::categories("", [""; 0]).range(-1.0, 1.0))
        .title(state)
        .above("", named)
        .with_all(named.map(|(bound, _)| Mark::vertical(bound)))
        .with(Mark::dots([(eta, 0.0)]).color(Color::INK))
        .with(Mark::rings([(eta, 0.0)]))
        .with(Mark::note((eta, 0.0), Side::Left, &note));

    let plane = bowl(data.moments())?
        .with(Mark::line(weights(lms)).color(Color::ORANGE).thin())
        .with(Mark::line(weights(descent)));
    let errors = |run: &Run, name: &str| -> Result<Mark> {
        let errors = run.trace().iter().map(|at| data.moments().mse(&at.weights));
        Ok(Mark::line(counted(errors.collect::<Result<Vec<_>, _>>()?)).label(name))
    };
    let curve = data.lms()?.curve(rate);
    let expected = Mark::line(spaced(0.0, last, n.clamp(1, 300)).map(|n| (n, curve.at(n))));
    let low = 0.5 * data.modes()?.least_mse();
    let y = Axis::log("mean squared error").range(low, 100.0 * curve.at(0.0));
    let curves = Chart::new(Axis::linear("steps").range(0.0, last), y)
        .with(errors(lms, "one run of LMS")?.color(Color::ORANGE).thin())
        .with(expected.color(Color::INK).label("its expected error"))
        .with(errors(descent, "steepest descent")?);
    let [every_row, mean_square, mean] = [every_row, mean_square, mean].map(limit);
    let caption = format!(
        "The three bounds are {every_row} for every row, {mean_square} for the mean square, and {mean} for the mean, which is Eq. B9."
    );
    let page = Page::new("", "The learning rate and its three bounds", &caption);
    Ok(page.row(84.0, [ruler]).row(320.0, [plane, curves]).draw())
}

/// Two paths of at most 40 steps towards zero: without momentum, and with it.
pub fn momentum(correlation: f64, paths: &[Vec<DVector<f64>>; 2]) -> Figure {
    let y = Axis::log("ξ − ξmin").floor(1e-12, "≈ 0");
    let x = Axis::linear("steps").range(0.0, 40.0);
    let mut curves = Chart::new(x, y.range(3e-13, 100.0));
    let r = dmatrix![1.0, correlation; correlation, 1.0];
    let (mut plane, mut ends) = (contours(r.as_slice(), (0.0, 0.0), 3.2), Vec::new());
    for (k, name) in ["plain", "with momentum"].into_iter().enumerate() {
        let error = |u: &DVector<f64>| u.dot(&(&r * u)).max(1e-12);
        let line = |points: Vec<Point>| series(Mark::line(points), k).label(name);
        plane = plane.with(line(paths[k].iter().map(|u| (u[0], u[1])).collect()));
        curves = curves.with(line(counted(paths[k].iter().map(error)).collect()));
        let end = paths[k].last().map(error).filter(|&end| end > 1e-12);
        ends.push(end.map_or("under 10⁻¹²".to_owned(), |end| significant(end, 1)));
    }
    let (steps, [plain, heavy]) = (count(paths[0].len() - 1, "step"), [&ends[0], &ends[1]]);
    let caption = format!(
        "Both use η = 1.5/λmax, which is tuned for neither. After {steps}, the error above the least is {plain} without momentum, and {heavy} with it."
    );
    let title = "Momentum in a valley";
    let figure = in_a_row("", title, &caption, 300.0, [plane, curves]);
    figure.with(start_handle(&paths[0][0], 3.0))
}

fn weights(run: &Run) -> impl Iterator<Item = Point> {
    run.trace().iter().map(|at| (at.weights[0], at.weights[1]))
}

fn path(moments: &Moments, run: &Run, color: Color) -> Result<Chart> {
    let marks = [Mark::line(weights(run)), Mark::dots(weights(run))];
    Ok(bowl(moments)?.with_all(marks.map(|mark| mark.color(color).thin())))
}

/// The bowl, in a square that holds both zero and the minimum.
fn bowl(moments: &Moments) -> Result<Chart> {
    let (best, r) = (moments.limit()?, moments.r_i());
    ensure!(best.shape() == (1, 2), "a bowl needs two weights");
    let reach = 1.1 * best.norm().max(1e-100);
    Ok(contours(r.as_slice(), (best[0], best[1]), reach))
}

/// Contours of Eq. 5, from the four entries of R.
fn contours(r: &[f64], best: Point, reach: f64) -> Chart {
    let axis = |name, at: f64| Axis::linear(name).range(0.7 * at - reach, 0.7 * at + reach);
    // In a round bowl every direction is a mode, and the small bias keeps rounding from choosing one.
    let (sin, cos) = (f64::atan2(2.0 * r[1] + 1e-9 * r[0], r[0] - r[3]) / 2.0).sin_cos();
    let at = |a: f64, b: f64| (best.0 + a * sin + b * cos, best.1 - a * cos + b * sin);
    // The contours are at fixed heights, so a flatter valley is seen to be longer.
    let gap = (r[0] - r[3]).hypot(2.0 * r[1]) / (r[0] + r[3]);
    let [a, b] = [1.0 - gap, 1.0 + gap].map(|lambda| 0.3 * reach / lambda.sqrt());
    let contours = spaced(1.0, 12.0, 11).map(|ring| {
        Mark::line(spaced(0.0, TAU, 72).map(|t| at(ring * a * t.cos(), ring * b * t.sin())))
    });
    let axes = [(3.0 * reach, 0.0), (0.0, 3.0 * reach)];
    let axes = axes.map(|(a, b)| Mark::line([at(-a, -b), at(a, b)]).dashed());
    let guide = |mark: Mark| mark.color(Color::GREY).faint().endless();
    Chart::new(axis("weight 1", best.0), axis("weight 2", best.1))
        .equal_units()
        .with_all(contours.chain(axes).map(guide))
        .with(Mark::rings([best]))
}
