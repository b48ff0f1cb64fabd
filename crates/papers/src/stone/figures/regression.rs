//! The delta rule as multiple regression.

use anyhow::Result;
use delta::{Pairs, Run, Snapshot};
use nalgebra::DMatrix;
use plot::{Axis, Chart, Color, Figure, Mark, Page};
use statlearn::Moments;

use crate::numbers::counted;

/// How far named runs stay above the least-squares error of `pairs`. The runs need traces.
pub fn approach(pairs: &Pairs, runs: &[(&str, Run)]) -> Result<Figure> {
    let moments = Moments::of(pairs)?;
    let least = moments.mse(&moments.limit()?)?;
    let excess =
        |weights: &DMatrix<f64>| -> Result<f64> { Ok(moments.mse(weights)? / least - 1.0) };
    let point = |at: &Snapshot| {
        Ok((
            at.step as f64,
            excess(at.average.as_ref().unwrap_or(&at.weights))?,
        ))
    };

    let mut chart = Chart::new(
        Axis::log("trials done"),
        Axis::log("error above least squares, as a share of it"),
    );
    for (k, (name, run)) in runs.iter().enumerate() {
        let points = run
            .trace()
            .iter()
            .filter(|at| at.step > 0)
            .map(point)
            .collect::<Result<Vec<_>>>()?;
        chart = chart.with(Mark::line(points).color(Color::series(k)).label(name));
    }
    let weighted = excess(&Moments::of(&pairs.normalized()?)?.limit()?)?;
    let chart = chart.with(
        Mark::horizontal(weighted)
            .color(Color::INK)
            .dashed()
            .label("weighted fit"),
    );
    let description = "At a fixed rate the weights come near regression and then wander. Their running average goes on \
        closing in. The normalized rule's average closes in too, but on another fit, in which long rows count for less.";
    Ok(Page::new(
        "regression-approach",
        "Does the rule reach regression?",
        description,
    )
    .row(340.0, [chart])
    .draw())
}

/// The four targets of XOR, and the responses to them under several titles.
pub fn xor(targets: &DMatrix<f64>, responses: &[(&str, DMatrix<f64>)]) -> Figure {
    let charts = responses.iter().map(|(title, responses)| {
        Chart::new(
            Axis::categories("a, b", ["0, 0", "0, 1", "1, 0", "1, 1"]),
            Axis::linear("output").range(-0.1, 1.1),
        )
        .title(title)
        .with(Mark::bars(counted(responses.iter().copied()), 0.5).label("response"))
        .with(
            Mark::rings(counted(targets.iter().copied()))
                .color(Color::ORANGE)
                .label("target"),
        )
    });
    let description = "Neither a nor b alone says anything about their exclusive or, so the best linear answer is one half, \
        always. One nonlinear input, such as a hidden unit could supply, makes the problem linear.";
    Page::new(
        "xor",
        "XOR defeats regression, and so the rule",
        description,
    )
    .row(220.0, charts)
    .draw()
}
