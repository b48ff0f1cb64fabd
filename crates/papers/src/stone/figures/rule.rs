//! The product rule and the delta rule, on fixed pairs.

use anyhow::{Result, ensure};
use delta::{Pairs, Run, hebb};
use nalgebra::{DMatrix, DVector, dmatrix};
use plot::{Axis, Chart, Color, Figure, Handle, Mark, Page, Side};
use report::significant;
use report::words::list;
use statlearn::pseudo_inverse;

use crate::drawing::{Fate, Sizes, in_a_row, learned_map, series, start_handle};
use crate::numbers::{counted, spaced};
use crate::stone::traced;

/// The answers to each key, under several titles: outputs by keys.
pub fn crosstalk(answers: &[(&str, DMatrix<f64>)]) -> Figure {
    let maps = answers
        .iter()
        .map(|(title, answers)| learned_map(title, answers, ["output unit", "key shown"], 1.0));
    let description = "Key j should light output j and no other. Whatever lies off the diagonal is crosstalk: \
        under the product rule it is exactly the overlap of the two keys. No weights can remove it from keys that are \
        linearly dependent.";
    Page::new("hebb-crosstalk", "What each key recalls", description)
        .row(140.0, maps)
        .draw()
}

/// The tip of a key of length 1 that has this overlap with (1, 0).
fn tip(overlap: f64) -> (f64, f64) {
    (overlap, (1.0 - overlap * overlap).sqrt())
}

fn two_pairs(overlap: f64) -> Result<Pairs> {
    ensure!(
        overlap.abs() <= 1.0,
        "The overlap of two keys of length 1 lies between −1 and 1."
    );
    let keys = dmatrix![1.0, overlap; 0.0, tip(overlap).1];
    Ok(Pairs::new(keys, dmatrix![-0.3, -1.0])?)
}

/// [`error_correction`] for two keys of length 1. The handles set `overlap` and `start`.
pub fn zigzag(overlap: f64, eta: f64, start: &DVector<f64>, trials: usize) -> Result<Figure> {
    ensure!(start.len() == 2, "There must be two starting weights.");
    ensure!(trials <= 10_000, "There can be at most 10,000 trials.");
    let (pairs, training) = (two_pairs(overlap)?, traced(eta, trials)?);
    let run = training.start(dmatrix![start[0], start[1]]).run(&pairs)?;
    let overlaps = (-99..=99).map(|k| f64::from(k) / 100.0);
    let key = Handle::new("The tip of key 2", tip(overlap))
        .along("overlap", overlaps.map(|c| (c, tip(c))))
        .stops_because(
            "Any further, and the keys would be parallel. Then no weights fit both pairs.",
        );
    let weights = start_handle(start, 8.0);
    Ok(error_correction(&pairs, &run)?.with(key).with(weights))
}

/// The delta rule beside the reader's rule. `attempt` gets the pairs, the starting weights and the
/// rate, and gives the reader's weights at the start and after each trial, or none.
pub fn your_zigzag(
    attempt: impl FnOnce(&Pairs, DMatrix<f64>, f64) -> Option<Vec<DMatrix<f64>>>,
) -> Result<Figure> {
    let (pairs, start, eta) = (two_pairs(0.8)?, dmatrix![-1.5, 1.5], 0.8);
    let run = traced(eta, 24)?.start(start.clone()).run(&pairs)?;
    let yours = attempt(&pairs, start, eta).unwrap_or_default();
    corrections("", &pairs, &run, &yours)
}

/// The path of two weights as the delta rule learns two pairs, and its error. The run needs a trace.
pub fn error_correction(pairs: &Pairs, run: &Run) -> Result<Figure> {
    corrections("error-correction", pairs, run, &[])
}

fn corrections(name: &str, pairs: &Pairs, run: &Run, yours: &[DMatrix<f64>]) -> Result<Figure> {
    let (keys, targets) = (pairs.inputs(), pairs.targets());
    ensure!(
        keys.nrows() == 2 && targets.nrows() == 1,
        "this figure needs two input units and one output"
    );
    let ours: Vec<_> = run.trace().iter().map(|at| at.weights.clone()).collect();
    let (product, best) = (hebb(pairs)?, targets * pseudo_inverse(keys)?);

    // The square holds the start, both rules' answers and the reader's first trials. It grows by
    // doubling, so that it stays put while the reader drags.
    let held = ours.iter().take(1).chain(yours.iter().take(5));
    let size = held
        .map(|w| w.amax().min(1e6))
        .fold(product.amax(), f64::max);
    // Nearly parallel keys put the crossing so far away that the rest would shrink to a dot.
    let size = size.max(best.amax().min(2.0 * size));
    let reach = 2.0 * 2_f64.powf((size / 2.0001).log2().ceil().max(0.0));
    let [x, y] = [1, 2].map(|j| Axis::linear(&format!("weight {j}")).range(-reach, reach));
    let mut plane = Chart::new(x, y).title("The weights").equal_units();
    for (k, key) in keys.column_iter().enumerate() {
        let foot = key * targets[k] / key.norm_squared();
        let line = spaced(-3.0 * reach, 3.0 * reach, 1)
            .map(|s| s / key.norm())
            .map(|s| (foot[0] - s * key[1], foot[1] + s * key[0]));
        let name = format!("key {}", k + 1);
        plane = plane
            .with(Mark::arrow((key[0], key[1])).color(Color::series(k + 2)))
            .with(Mark::note((1.2 * key[0], 1.2 * key[1]), Side::Right, &name))
            .with(series(Mark::line(line).endless(), k + 2).label(&format!("pair {}", k + 1)));
    }
    let path = |weights: &[DMatrix<f64>]| Vec::from_iter(weights.iter().map(|w| (w[0], w[1])));
    let theirs =
        |line: Mark| (!yours.is_empty()).then(|| line.color(Color::INK).dashed().label("yours"));
    let ring = Mark::rings([(product[0], product[1])]).color(Color::ORANGE);
    let plane = plane
        .with_all([Mark::line(path(&ours)), Mark::dots(path(&ours)).thin()])
        .with(ring.label("product rule"))
        .with_all(theirs(Mark::line(path(yours))));

    let error = |w: &DMatrix<f64>| pairs.mse(w).unwrap_or(f64::INFINITY);
    let (start, of_product) = (targets.map(|t| t * t).mean(), error(&product));
    let errors = ours.iter().chain(yours).map(error);
    let sizes = Sizes::from_start(errors.chain([of_product, 1e-4 * start]), start);
    let line =
        |weights: &[DMatrix<f64>]| Mark::line(sizes.lift(counted(weights.iter().map(error))));
    let level = Mark::horizontal(sizes.height(of_product));
    let trials = Axis::linear("trials done").range(0.0, run.steps().max(24) as f64);
    let curve = sizes
        .chart(trials, "mean squared error")
        .title("The error")
        .with(line(&ours).label("delta rule"))
        .with(level.color(Color::ORANGE).dashed().label("product rule"))
        .with_all(theirs(line(yours)));

    let is_right = |error: f64| error <= 1e-12 * start;
    // The error can rise while the weights close in, so their distance from the crossing decides.
    let distances: Vec<_> = ours.iter().map(|w| (w - &best).norm()).collect();
    let (title, fate) = match Fate::of(&distances, best.norm()) {
        _ if !is_right(pairs.mse(&best)?) => (
            "Error correction, where no weights fit every pair",
            "These lines have no point in common, so the weights cannot settle.",
        ),
        Fate::Arrived => (
            "Error correction finds the weights that fit both pairs",
            "They close in on the crossing, where both pairs are right.",
        ),
        Fate::Converging => (
            "Error correction on its way to the weights that fit both pairs",
            "They have not yet reached the crossing, where both pairs are right.",
        ),
        Fate::Level if distances.len() < 3 => (
            "Error correction, as it begins",
            "Both pairs are right where the lines cross.",
        ),
        Fate::Level => (
            "Error correction that circles for ever",
            "At this rate a trial mirrors them in the line, so they come no nearer to the crossing.",
        ),
        Fate::Diverging => (
            "Error correction at too high a rate",
            "At this rate a trial overshoots so far that the weights diverge.",
        ),
    };
    let verdict = match (yours.last(), ours.last()) {
        (Some(yours), Some(ours)) => {
            let [yours, ours] = [yours, ours].map(|w| significant(error(w), 2));
            format!("Your rule ends with an error of {yours}, and the delta rule with {ours}.")
        }
        _ if is_right(of_product) => "The product rule is right too, for these pairs.".to_owned(),
        _ => "The product rule does not fit both.".to_owned(),
    };
    let caption = format!(
        "Each pair is right along one line, at right angles to its key (the arrow). A trial of the delta rule moves the \
         weights straight towards that line. {fate} {verdict}"
    );
    Ok(in_a_row(name, title, &caption, 300.0, [plane, curve]))
}

/// One weight, trial by trial, for each of several rates. The runs need traces.
pub fn conflicting_pairs(runs: &[(f64, Run)], least_squares: f64) -> Figure {
    let (mut lines, mut moves) = (Vec::new(), Vec::new());
    for (k, (eta, run)) in runs.iter().enumerate() {
        let path = run.trace().iter().map(|at| (at.step as f64, at.weights[0]));
        let name = format!("η = {}", significant(*eta, 4));
        lines.push(Mark::line(path).color(Color::series(k)).label(&name));
        if let [.., before, after] = run.trace() {
            let size = (after.weights[0] - before.weights[0]).abs();
            moves.push(format!("by {} at {name}", significant(size, 2)));
        }
    }
    let best = Mark::horizontal(least_squares).color(Color::INK).dashed();
    let chart = Chart::new(Axis::linear("trials done"), Axis::linear("the weight"));
    let chart = chart.with_all(lines).with(best.label("least squares"));
    let caption = format!(
        "Each trial undoes part of the one before. A smaller rate gives a smaller cycle, nearer to least squares, and \
         takes longer to get there. The last trial moves the weight {}.",
        list(moves)
    );
    let title = "When no weight fits both pairs, it never settles";
    in_a_row("conflicting-pairs", title, &caption, 280.0, [chart])
}
