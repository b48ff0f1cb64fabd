//! The product rule and the delta rule, on fixed pairs.

use anyhow::{Result, ensure};
use delta::{Pairs, Run, hebb};
use nalgebra::DMatrix;
use plot::{Axis, Chart, Color, Figure, HeatMap, Mark, Page};

use crate::numbers::spaced;

/// The answers to each key, under several titles: outputs by keys.
pub fn crosstalk(answers: &[(&str, DMatrix<f64>)]) -> Figure {
    let maps = answers
        .iter()
        .map(|(title, answers)| HeatMap::new(title, answers, "output unit", "key shown"));
    let description = "Key j should light output j and no other. Whatever lies off the diagonal is crosstalk: \
        under the product rule it is exactly the overlap of the two keys.";
    Page::new("hebb-crosstalk", "What each key recalls", description)
        .row(140.0, maps)
        .draw()
}

/// The path of two weights as the delta rule learns two pairs, and its error. The run needs a trace.
pub fn error_correction(pairs: &Pairs, run: &Run) -> Result<Figure> {
    let (keys, targets) = (pairs.inputs(), pairs.targets());
    ensure!(
        keys.nrows() == 2 && targets.nrows() == 1,
        "this figure needs two input units and one output"
    );
    let path: Vec<_> = run
        .trace()
        .iter()
        .map(|at| (at.weights[0], at.weights[1]))
        .collect();
    let product = hebb(pairs)?;

    let reach = run
        .trace()
        .iter()
        .map(|at| at.weights.amax())
        .fold(product.amax(), f64::max);
    let [x, y] =
        ["weight 1", "weight 2"].map(|name| Axis::linear(name).range(-0.45 * reach, 1.2 * reach));
    let mut plane = Chart::new(x, y).title("The weights").equal_units();
    for (k, key) in keys.column_iter().enumerate() {
        let foot = key * targets[k] / key.norm_squared();
        let line = spaced(-3.0 * reach, 3.0 * reach, 1)
            .map(|s| s / key.norm())
            .map(|s| (foot[0] - s * key[1], foot[1] + s * key[0]));
        let line = Mark::line(line)
            .color(Color::series(k + 2))
            .label(&format!("pair {} is right", k + 1));
        plane = plane.with(if k % 2 == 1 { line.dashed() } else { line });
    }
    let plane = plane
        .with(Mark::line(path.clone()))
        .with(Mark::dots(path))
        .with(
            Mark::rings([(product[0], product[1])])
                .color(Color::ORANGE)
                .label("product rule"),
        );

    let errors = run
        .trace()
        .iter()
        .map(|at| Ok((at.step as f64, pairs.mse(&at.weights)?.max(1e-12))));
    let curve = Chart::new(Axis::linear("trials done"), Axis::log("mean squared error"))
        .title("The error")
        .with(Mark::line(errors.collect::<Result<Vec<_>>>()?).label("delta rule"))
        .with(
            Mark::horizontal(pairs.mse(&product)?)
                .color(Color::ORANGE)
                .dashed()
                .label("product rule"),
        );
    let description = "Each pair is answered rightly along one line of weights. A trial moves the weights straight \
        towards the line of its pair, so they zigzag to the crossing, where both are right. The product rule lands on neither line.";
    Ok(Page::new(
        "error-correction",
        "Error correction finds the weights that fit both pairs",
        description,
    )
    .row(330.0, [plane, curve])
    .draw())
}

/// One weight, trial by trial, for each of several rates. The runs need traces.
pub fn conflicting_pairs(runs: &[(f64, Run)], least_squares: f64) -> Figure {
    let paths = runs.iter().enumerate().map(|(k, (eta, run))| {
        let path = run.trace().iter().map(|at| (at.step as f64, at.weights[0]));
        Mark::line(path)
            .color(Color::series(k))
            .label(&format!("η = {eta}"))
    });
    let chart = Chart::new(Axis::linear("trials done"), Axis::linear("the weight"))
        .with_all(paths)
        .with(
            Mark::horizontal(least_squares)
                .color(Color::INK)
                .dashed()
                .label("least squares"),
        );
    let description = "No weight fits both pairs, so each trial undoes part of the last. A smaller rate gives a smaller \
        cycle, nearer to least squares, and takes longer to get there.";
    Page::new(
        "conflicting-pairs",
        "When no weight fits both pairs, it never settles",
        description,
    )
    .row(280.0, [chart])
    .draw()
}
