//! What a new input does to a network of three tanh units.

use anyhow::Result;
use nalgebra::DVector;
use plot::{Axis, Chart, Color, Figure, Mark};
use report::significant;
use simulate::{Spread, sine_fits};

use super::quartiles;
use crate::drawing::{in_a_row, named, series};
use crate::examples::rng;
use crate::numbers::counted;

/// The spectrum of a network's Hessian, before and after an input is added.
pub fn multilayer(before: &DVector<f64>, after: &DVector<f64>) -> Figure {
    let [old, new] = [before, after].map(|it| significant(it.max(), 3));
    let x = Axis::categories("rank, from the largest", 1..=after.len());
    let [before, after] = [before, after].map(|it| counted(it.iter().rev().copied()));
    let chart = Chart::new(x, Axis::log("eigenvalue of the Hessian"))
        .with(Mark::dots(before).label("before"))
        .with(named(Mark::rings(after), Color::ORANGE, "with the input"));
    let caption = format!(
        "The new input borders the Hessian once for each hidden unit. The smallest eigenvalue cannot rise, and the \
         largest goes from {old} to {new}."
    );
    let title = "Interlacing in a tanh network";
    in_a_row("multilayer", title, &caption, 300.0, [chart])
}

/// Gradient descent on networks that start near a minimum. Each run is a network's name, Bakker's
/// η, and the error after 0, 1, 2, … steps. Runs that share a name and follow each other share a panel.
pub fn multilayer_rate(runs: &[(&str, f64, Vec<f64>)]) -> Figure {
    let charts = runs.chunk_by(|a, b| a.0 == b.0).map(|runs| {
        let lines = runs.iter().enumerate().map(|(k, (_, eta, errors))| {
            let line = Mark::line(counted(errors.clone()));
            series(line, k).label(&format!("Bakker's η = {}", significant(*eta, 3)))
        });
        let y = Axis::log("mean squared error").range(1e-12, 1e-2);
        let chart = Chart::new(Axis::linear("steps"), y);
        chart.title(runs[0].0).with_all(lines)
    });
    let caption = "Each run starts close to a minimum. It returns if Bakker's η is below 2/λmax of the Hessian there, \
        and otherwise its error grows.";
    let title = "The highest rate at which a network settles";
    in_a_row("multilayer-rate", title, caption, 300.0, charts)
}

/// Where 20 random starts end, and how soon, without and with a useful input.
pub fn new_path() -> Result<Figure> {
    let fits = sine_fits(20, &mut rng(1))?;
    let [alone, helped] = [0, 1].map(|k| Mark::dots(fits[k].iter().map(|&fit| fit.into())));
    let x = Axis::log("steps to 1% of the variance");
    let chart = Chart::new(x, Axis::log("the Hessian's λmax at that point"))
        .with(alone.label("from x alone"))
        .with(named(helped, Color::ORANGE, "with the target as an input"));
    let told = |k: usize| {
        let [steps, steepest] =
            [0, 1].map(|j| quartiles(Spread::of(fits[k].iter().map(|it| it[j]))));
        format!("{steps} steps, and ends where λmax is {steepest}")
    };
    let (alone, helped) = (told(0), told(1));
    let caption = format!(
        "Each dot is one of 20 starts, and the numbers are medians and quartiles. From x alone, training takes {alone}. \
         With the new input it takes {helped}. A pointer at the right edge marks a start that 30,000 steps leave short."
    );
    let title = "A useful input leads to a flatter minimum";
    Ok(in_a_row("", title, &caption, 300.0, [chart]))
}
