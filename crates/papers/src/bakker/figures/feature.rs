//! What a new feature does to the spectrum, and to learning.

use nalgebra::DVector;
use plot::{Axis, Chart, Color, Figure, Mark, Page, Side};
use statlearn::Curve;

use crate::numbers::{counted, spaced};

/// The spectrum after each of the named features has joined.
pub fn interlacing(names: &[&str], spectra: &[DVector<f64>]) -> Figure {
    let column = |k: usize| spectra[k].iter().map(move |&lambda| (k as f64, lambda));
    let links = (1..spectra.len()).flat_map(|k| {
        let neighbours = column(k).zip(column(k).skip(1));
        column(k - 1)
            .zip(neighbours)
            .map(|(old, (below, above))| Mark::line([below, old, above]).color(Color::GREY).faint())
    });
    let chart = Chart::new(
        Axis::categories("feature added", names),
        Axis::log("eigenvalues of R"),
    )
    .with_all(links)
    .with(
        Mark::line(counted(spectra.iter().map(DVector::max)))
            .color(Color::ORANGE)
            .label("λmax"),
    )
    .with(Mark::line(counted(spectra.iter().map(DVector::min))).label("λmin"))
    .with(Mark::dots((0..spectra.len()).flat_map(column)).color(Color::INK));
    let description = "Each old eigenvalue lies between two new ones, so the top can only rise and the bottom only fall. \
        The bottom falls furthest when the others nearly predict the newcomer.";
    Page::new(
        "interlacing",
        "The spectrum fans out as features are added",
        description,
    )
    .row(340.0, [chart])
    .draw()
}

/// λmax/λmin after bordering, as `ratio(correlation, variance)` gives it, against `before`.
pub fn condition_number(before: f64, ratio: impl Fn(f64, f64) -> f64) -> Figure {
    let chart = |x: Axis| {
        let y = Axis::log("λmax/λmin").range(0.7 * before, 60.0 * before);
        Chart::new(x, y).with(
            Mark::horizontal(before)
                .color(Color::INK)
                .dashed()
                .label("before"),
        )
    };
    let by_correlation = [1.0, 10.0, 100.0]
        .into_iter()
        .enumerate()
        .map(|(k, variance)| {
            let points = spaced(0.0, 0.99, 99)
                .map(|correlation| (correlation, ratio(correlation, variance)));
            Mark::line(points)
                .color(Color::series(k))
                .label(&format!("σ² = {variance}"))
        });
    let by_variance = [0.0, 0.6, 0.9]
        .into_iter()
        .enumerate()
        .map(|(k, correlation)| {
            let points = spaced(-0.5, 2.5, 150)
                .map(|power| 10_f64.powf(power))
                .map(|variance| (variance, ratio(correlation, variance)));
            Mark::line(points)
                .color(Color::series(k))
                .label(&format!("ρ = {correlation}"))
        });
    let charts = [
        chart(Axis::linear("correlation ρ with the old features")).with_all(by_correlation),
        chart(Axis::log("variance σ² of the new feature")).with_all(by_variance),
    ];
    let description = "No curve dips under the old ratio. The flat stretch on the right is what “properly scaled” means: an \
        uncorrelated feature is free while its variance lies between the old λmin and λmax.";
    Page::new("condition-number", "What a new feature costs", description)
        .row(290.0, charts)
        .draw()
}

/// Two curves of steepest descent: without a feature, and with it.
pub fn never_faster(without: &Curve, with: &Curve) -> Figure {
    let line = |curve: &Curve| {
        Mark::line(spaced(0.0, 120.0, 120).map(|step| (step, curve.at(step) / curve.at(0.0))))
    };
    let arrivals = [without, with]
        .into_iter()
        .filter_map(|curve| curve.steps_to(0.01 * curve.at(0.0)));
    let chart = Chart::new(
        Axis::linear("steps"),
        Axis::log("share of the starting error").range(1e-5, 1.5),
    )
    .with(Mark::horizontal(0.01).dashed())
    .with(line(without).label("two features"))
    .with(line(with).color(Color::ORANGE).label("three features"))
    .with_all(arrivals.flat_map(|step| {
        [
            Mark::rings([(step, 0.01)]),
            Mark::note(
                (step, 0.018),
                Side::Right,
                &format!("1% after {step} steps"),
            ),
        ]
    }));
    let description = "The third feature moves nearly all of the error into a fast mode. What little is left lies in a far slower mode \
        than before, so Bakker is right in the end: further down, the curves cross.";
    Page::new(
        "never-faster",
        "A worse condition number, and faster learning",
        description,
    )
    .row(300.0, [chart])
    .draw()
}

/// The spectrum of a network's Hessian, before and after an input is added.
pub fn multilayer(before: &DVector<f64>, after: &DVector<f64>) -> Figure {
    let ranked = |values: &DVector<f64>| {
        (1..)
            .map(f64::from)
            .zip(values.iter().rev().copied())
            .collect::<Vec<_>>()
    };
    let x = Axis::linear("rank, from the largest")
        .ticks((1..=after.len()).map(|rank| (rank as f64, rank)));
    let chart = Chart::new(x, Axis::log("eigenvalue of the Hessian"))
        .with(Mark::dots(ranked(before)).label("before"))
        .with(
            Mark::rings(ranked(after))
                .color(Color::ORANGE)
                .label("with a new input"),
        );
    let description = "The new input brings one weight for each hidden unit, so it borders the Hessian several times over. \
        The largest eigenvalue rises, which lowers the stable rate, and the smallest cannot rise.";
    Page::new(
        "multilayer",
        "The same happens in a tanh network",
        description,
    )
    .row(270.0, [chart])
    .draw()
}
