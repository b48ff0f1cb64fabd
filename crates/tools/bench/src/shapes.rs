//! `delta` against the compiled loop over the whole space of shapes.
//!
//! The inputs run from 1 to 1,024 and the outputs from 1 to 256. One shape is drawn from each cell
//! of a grid of octaves, so the draws are log-uniform and no region is missed.

use std::hint::black_box;
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result};
use nalgebra::DMatrix;
use plot::{HeatMap, Page};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

use crate::lms::Problem;
use crate::measure::{Comparison, geometric_mean, seconds};
use crate::peers::Peers;
use crate::results::{LOOP, Row, Shape};

/// Octaves of inputs, and of outputs.
const GRID: (usize, usize) = (10, 8);
/// The values in a streamed table: 64 MB, which is twice the last-level cache.
const STREAMED: usize = 8_000_000;
/// The values in a table that is swept many times: 128 kB.
const CACHED: usize = 16 * 1024;
/// Weights × trials in a run. A stream is cut short only where arithmetic sets the speed.
const WORK: [usize; 2] = [200_000_000, 20_000_000];
/// A trial costs at least as much as this many weights do.
const OVERHEAD: usize = 60;
const PATIENCE: Duration = Duration::from_millis(100);

pub(crate) fn whole_space(peers: &mut Peers, seed: u64, figure: &Path) -> Result<Row> {
    let mut rng = Pcg64::seed_from_u64(seed);
    let mut draw = |octave: usize| (octave as f64 + rng.random::<f64>()).exp2().round() as usize;
    let mut shapes = Vec::new();
    for (row, column) in (0..GRID.0).flat_map(|row| (0..GRID.1).map(move |column| (row, column))) {
        let (inputs, outputs) = (draw(row), draw(column));
        for streamed in [true, false] {
            shapes.push(time(peers, inputs, outputs, streamed)?);
        }
    }
    std::fs::write(figure, heat_map(&shapes, seed))
        .with_context(|| format!("cannot write {}", figure.display()))?;

    let mean =
        |of: fn(&Comparison) -> f64| geometric_mean(shapes.iter().map(|shape| of(&shape.times)));
    let main = Comparison {
        peer: "numba, mean",
        ours: mean(|times| times.ours),
        theirs: mean(|times| times.theirs),
        difference: shapes
            .iter()
            .map(|shape| shape.times.difference)
            .fold(0.0, f64::max),
    };
    let note = [("streamed", true), ("in cache", false)].map(|(name, streamed)| {
        let these = shapes
            .iter()
            .filter(|it| it.read_once.is_some() == streamed);
        let ratios = these.map(|shape| shape.times.ratio());
        let worst = ratios.clone().fold(f64::INFINITY, f64::min);
        let under = ratios.clone().filter(|ratio| *ratio < 1.0).count();
        format!(
            "{name}: mean {:.2}, worst {worst:.2}, {under} under 1",
            geometric_mean(ratios)
        )
    });
    Ok(Row {
        note: note.join("; "),
        shapes,
        ..main.into()
    })
}

fn time(peers: &mut Peers, inputs: usize, outputs: usize, streamed: bool) -> Result<Shape> {
    let trials = WORK[usize::from(!streamed)] / (inputs * outputs + OVERHEAD);
    let (pairs, sweeps) = if streamed {
        (trials.min(STREAMED / (inputs + outputs)), 1)
    } else {
        let pairs = CACHED / (inputs + outputs);
        (pairs, (trials / pairs).max(50))
    };
    let problem = Problem::swept(inputs, outputs, pairs, sweeps)?;
    let run = problem.learn(1)?;
    let difference = peers.check(LOOP, &problem.share(peers)?, run.weights()?.as_slice())?;
    let ours = || seconds(|| problem.learn(1));
    let times = Comparison::in_turn(LOOP, difference, PATIENCE, ours, || peers.run())?;
    let read = || seconds(|| Ok([problem.pairs.inputs(), problem.pairs.targets()].map(read_all)));
    // The peer runs in between here too, so that the data has left the cache just as far.
    let read_once = streamed
        .then(|| Comparison::in_turn(LOOP, 0.0, Duration::ZERO, read, || peers.run()))
        .transpose()?;
    Ok(Shape {
        inputs,
        outputs,
        times,
        read_once: read_once.map(|times| times.ours),
    })
}

/// Loads one value from each cache line, which is the least that any method must do.
fn read_all(matrix: &DMatrix<f64>) -> u64 {
    let lines = black_box(matrix.as_slice()).iter().step_by(8);
    lines.fold(0, |bits, value| bits ^ value.to_bits())
}

fn heat_map(shapes: &[Shape], seed: u64) -> String {
    let octaves = |count: usize| (0..count).map(|k| format!("{}–{}", 1 << k, 2 << k));
    let panels = ["Streamed once", "Swept in cache"]
        .into_iter()
        .enumerate()
        .map(|(k, title)| {
            let ratios = shapes
                .iter()
                .skip(k)
                .step_by(2)
                .map(|shape| shape.times.ratio());
            HeatMap::new(
                title,
                &DMatrix::from_row_iterator(GRID.0, GRID.1, ratios),
                "inputs",
                "outputs",
            )
            .limit(4.0)
            .decimals(1)
            .row_names(octaves(GRID.0))
            .column_names(octaves(GRID.1))
        });
    let caption = format!(
        "Numba's time over ours, for one shape drawn in each cell with seed {seed}. Above 1, delta is faster."
    );
    Page::new("shapes", "The delta rule against a compiled loop", &caption)
        .row(400.0, panels)
        .draw()
        .svg()
        .to_owned()
}
