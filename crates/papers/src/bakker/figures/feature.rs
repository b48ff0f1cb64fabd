//! What a new feature does to the spectrum.

use nalgebra::DVector;
use plot::{Axis, Chart, Color, Figure, Mark};
use report::significant;

use crate::drawing::{in_a_row, named, series};
use crate::numbers::{counted, spaced};

/// The spectrum after each of the named features has joined.
pub fn interlacing(names: &[&str], spectra: &[DVector<f64>]) -> Figure {
    let at = |k: usize, rank: usize| (k as f64, spectra[k][rank]);
    let places = (0..spectra.len()).flat_map(|k| (0..=k).map(move |rank| (k, rank)));
    let older = places.clone().filter(|&(k, _)| k + 1 < spectra.len());
    let links = older.map(|(k, j)| Mark::line([at(k + 1, j), at(k, j), at(k + 1, j + 1)]));
    let edge = |end: fn(&DVector<f64>) -> f64| Mark::line(counted(spectra.iter().map(end)));
    let x = Axis::categories("feature added", names);
    let chart = Chart::new(x, Axis::log("eigenvalues of R"))
        .with_all(links.map(|link| link.color(Color::GREY).faint()))
        .with(edge(DVector::max).color(Color::ORANGE).label("λmax"))
        .with(edge(DVector::min).label("λmin"))
        .with(Mark::dots(places.map(|(k, rank)| at(k, rank))).color(Color::INK));
    let caption = "Each old eigenvalue lies between two new ones, so the top can only rise and the bottom only fall. \
        The bottom falls furthest when the others nearly predict the new feature.";
    let title = "The spectrum fans out as features are added";
    in_a_row("interlacing", title, caption, 300.0, [chart])
}

/// λmax/λmin after bordering, as `ratio(correlation, variance)` gives it, against `before`.
pub fn condition_number(before: f64, ratio: impl Fn(f64, f64) -> f64) -> Figure {
    // An uncorrelated feature whose variance is above λmax makes the ratio variance/λmin.
    let low = 1e120 / ratio(0.0, 1e120);
    let high = before * low;
    let y = Axis::log("λmax/λmin").range(0.7 * before, 60.0 * before);
    let old = named(Mark::horizontal(before), Color::INK, "before").dashed();
    let chart = |x| Chart::new(x, y.clone()).with(old.clone());
    let variances = [low / 4.0, (low * high).sqrt(), 4.0 * high];
    let by_correlation = variances.into_iter().enumerate().map(|(k, variance)| {
        let line = Mark::line(spaced(0.0, 0.99, 66).map(|rho| (rho, ratio(rho, variance))));
        series(line, k).label(&format!("σ² = {}", significant(variance, 2)))
    });
    let by_variance = [0.0, 0.6, 0.9].into_iter().enumerate().map(|(k, rho)| {
        let variances = spaced(low.ln() - 2.8, high.ln() + 2.8, 120).map(f64::exp);
        let line = Mark::line(variances.map(|variance| (variance, ratio(rho, variance))));
        series(line, k).label(&format!("ρ = {rho}"))
    });
    let charts = [
        chart(Axis::linear("correlation ρ with the old features")).with_all(by_correlation),
        chart(Axis::log("mean square σ² of the new feature")).with_all(by_variance),
    ];
    let [before, low, high] = [before, low, high].map(|value| significant(value, 3));
    let caption = format!(
        "No curve dips under the old ratio, {before}, and each rises without limit as ρ nears 1. An uncorrelated feature \
         keeps that ratio while σ² lies between the old λmin and λmax, {low} and {high}."
    );
    let title = "What a new feature costs";
    in_a_row("condition-number", title, &caption, 300.0, charts)
}
