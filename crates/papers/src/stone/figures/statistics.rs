//! Statistical learning.

use std::f64::consts::TAU;

use delta::{Pairs, Run};
use nalgebra::DMatrix;
use plot::{Axis, Chart, Color, Figure, Mark, Page, fixed};

use crate::numbers::{binned, counted, mean_and_error, plural, spaced};

/// Each weight in single runs, around its expected value after 0, 1, 2, … trials. The runs need traces.
pub fn expected_path(names: &[&str], runs: &[Run], expected: &[DMatrix<f64>]) -> Figure {
    let weights = expected.first().map_or(0, DMatrix::len);
    let charts = names.iter().take(weights).enumerate().map(|(j, name)| {
        let single =
            |run: &Run| Mark::line(run.trace().iter().map(|at| (at.step as f64, at.weights[j])));
        Chart::new(Axis::linear("trials done"), Axis::linear("weight"))
            .title(&format!("From {name} to pitch"))
            .with_all(
                runs.iter()
                    .skip(1)
                    .map(|run| single(run).color(Color::GREY).faint()),
            )
            .with_all(runs.first().map(|run| single(run).label("one run")))
            .with(
                Mark::line(counted(expected.iter().map(|weights| weights[j])))
                    .color(Color::INK)
                    .label("expected, by Eq. 8"),
            )
    });
    let description = "Each pale line is a learner who meets other dogs. None of them ever settles, since every bark \
        holds a surprise. Their mean does, along the smooth path of Eq. 8.";
    Page::new(
        "expected-path",
        "Single runs around the expected path",
        description,
    )
    .row(280.0, charts)
    .draw()
}

/// The distance of each series from B⁺, after 1, 2, 3, … terms.
pub fn series(as_printed: &[f64], corrected: &[f64]) -> Figure {
    let line = |distances: &[f64]| {
        Mark::line(
            (1..)
                .map(f64::from)
                .zip(distances.iter().map(|d| d.max(1e-12))),
        )
    };
    let chart = Chart::new(Axis::linear("terms summed"), Axis::log("distance from B⁺"))
        .with(
            line(as_printed)
                .color(Color::ORANGE)
                .dashed()
                .label("from j = 1, as printed"),
        )
        .with(line(corrected).label("from j = 0"));
    let description = "Both sums converge, but only one of them to the pseudo-inverse. The printed one stays short of it by its missing first term.";
    Page::new(
        "pseudoinverse-series",
        "The series for the pseudo-inverse",
        description,
    )
    .row(250.0, [chart])
    .draw()
}

/// Pairs of one input and one target, their mean target by class of input, and the learned response.
pub fn dogs_and_barks(dogs: &Pairs, weight: f64) -> Figure {
    let (sizes, pitches) = (dogs.inputs().row(0), dogs.targets().row(0));
    let points = sizes.iter().copied().zip(pitches.iter().copied());
    let means = binned(points.clone())
        .into_iter()
        .map(|(size, pitches)| (size, mean_and_error(&pitches).0));
    let [x, y] = ["size of the dog", "pitch of its bark"]
        .map(|name| Axis::linear(&format!("{name}, in standard deviations")).range(-3.0, 3.0));
    let chart = Chart::new(x, y)
        .with(
            Mark::dots(points.clone().take(500))
                .color(Color::GREY)
                .faint()
                .label("one dog"),
        )
        .with(
            Mark::line([-3.0, 3.0].map(|size| (size, weight * size)))
                .label(&format!("learned response, {} × size", fixed(weight, 2))),
        )
        .with(Mark::rings(means).label("mean pitch of the dogs near that size"));
    let description = "No line can predict a single bark. But the line that the rule learns runs through the mean \
        pitch at every size, which is the best that any function of size could do.";
    Page::new(
        "dogs-and-barks",
        "Eq. 13: the response is the expected target",
        description,
    )
    .row(340.0, [chart])
    .draw()
}

/// Histograms of standardized outputs, each with its number of inputs, under the normal density.
pub fn mixtures(samples: &[(usize, Vec<f64>)]) -> Figure {
    const WIDTH: f64 = 0.4;
    let charts = samples.iter().map(|(inputs, outputs)| {
        let density = |centre: f64| {
            let inside = outputs
                .iter()
                .filter(|&&output| (output - centre).abs() < WIDTH / 2.0);
            (centre, inside.count() as f64 / outputs.len() as f64 / WIDTH)
        };
        let normal = spaced(-4.0, 4.0, 80).map(|x| (x, (-x * x / 2.0).exp() / TAU.sqrt()));
        Chart::new(
            Axis::linear("standardized output").range(-4.2, 4.2),
            Axis::linear("density"),
        )
        .title(&plural(*inputs, "input"))
        .with(Mark::bars(spaced(-4.0, 4.0, 20).map(density), 0.9 * WIDTH))
        .with(Mark::line(normal).color(Color::INK))
    });
    let description = "Bars show the output of one linear unit whose inputs are each on or off. The curve is the normal density.";
    Page::new(
        "mixtures",
        "Many inputs mix to a normal output",
        description,
    )
    .row(210.0, charts)
    .draw()
}
