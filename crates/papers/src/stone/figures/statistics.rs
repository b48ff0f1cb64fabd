//! Statistical learning.

use std::f64::consts::TAU;

use anyhow::{Result, ensure};
use delta::{Pairs, Rate, Run};
use nalgebra::DMatrix;
use plot::{Axis, Chart, Color, Figure, Mark};
use report::words::count;
use report::{fixed, significant};
use statlearn::{Moments, Normal, Sampler};

use crate::drawing::{Sizes, in_a_row, named};
use crate::examples::rng;
use crate::numbers::{binned, counted, largest, spaced};
use crate::stone::experiments::{SPECIES, birds, traced};

/// [`expected_path`] for twelve learners, who have met the first `trials` of their hundred dogs.
pub fn learners(dogs: &Normal, rate: Rate, trials: usize) -> Result<Figure> {
    ensure!(trials <= 100, "There can be at most 100 trials.");
    let (training, modes) = (traced(rate.as_stone(), trials)?, dogs.moments().modes()?);
    let run = |seed| Ok(training.run(&dogs.sample(100, &mut rng(seed))?)?);
    let runs = (1..=12).map(run).collect::<Result<Vec<_>>>()?;
    let expected = (0..=100).map(|n| modes.expected_weights(rate, n));
    let expected = expected.collect::<Result<Vec<_>, _>>()?;
    Ok(expected_path(&["size", "shagginess"], &runs, &expected))
}

/// Each weight in single runs, around its expected value after 0, 1, 2, … trials. The runs need traces.
pub fn expected_path(names: &[&str], runs: &[Run], expected: &[DMatrix<f64>]) -> Figure {
    let weights = expected.first().map_or(0, DMatrix::len);
    let size_of_move = |w: &[DMatrix<f64>]| largest(w[1].iter().zip(&w[0]).map(|(a, b)| a - b));
    let moves = Vec::from_iter(expected.windows(2).map(size_of_move));
    let mean_settles =
        !matches!(moves[..], [first, .., last] if (last >= first && last > 0.0) || last.is_nan());
    let calm = if mean_settles { expected.len() } else { 2 };
    // Where nothing is to be learned the expected weights are zero, and the runs set the scale.
    let usual = expected
        .iter()
        .take(calm)
        .map(DMatrix::amax)
        .fold(0.5, f64::max);
    // Runs that burst must not flatten the expected path.
    let mut snapshots = runs.iter().flat_map(Run::trace);
    let bursts = snapshots.any(|at| at.weights.amax() > 10.0 * usual);
    let reach = if bursts { 10.0 * usual } else { f64::NAN };
    let charts = names.iter().take(weights).enumerate().map(|(j, name)| {
        let weight = |weights: &DMatrix<f64>| weights.get(j).copied().unwrap_or(f64::NAN);
        let single = |run: &Run| {
            let trace = run.trace().iter();
            Mark::line(trace.map(|at| (at.step as f64, weight(&at.weights))))
        };
        let faint = |run: &Run| single(run).color(Color::GREY).faint();
        let mean = Mark::line(counted(expected.iter().map(weight)));
        let x = Axis::linear("trials done").range(0.0, moves.len() as f64);
        Chart::new(x, Axis::linear("weight").range(-reach, reach))
            .title(&format!("From {name} to pitch"))
            .with_all(runs.iter().skip(1).map(faint))
            .with_all(runs.first().map(|run| single(run).label("one run")))
            .with(named(mean, Color::INK, "expected, by Eq. S8"))
    });
    let fate = match moves[..] {
        _ if !mean_settles => "do not settle at this rate",
        [0.0, ..] => "stay at zero, since there is nothing to learn",
        [first, .., last] if last > 0.005 * first => "have not settled yet at the end of the chart",
        _ => "settle",
    };
    let ends = runs.iter().filter_map(|run| run.trace().last());
    let misses =
        ends.filter_map(|at| (at.step > 0).then_some(&at.weights - expected.get(at.step)?));
    let learners = match misses.reduce(|sum, miss| sum + miss) {
        None => "No learner has made a trial yet.".to_owned(),
        Some(_) if bursts => {
            "Single learners stray off the chart, so the mean of a few says little about the \
                              expected weights."
                .to_owned()
        }
        Some(sum) => format!(
            "Each thin line is a learner who meets dogs of its own. The mean of these {} ends {} from the expected weights.",
            runs.len(),
            significant(sum.norm() / runs.len() as f64, 1)
        ),
    };
    let caption = format!("{learners} The expected weights of Eq. S8 {fate}.");
    let title = "Single runs around the expected path";
    in_a_row("expected-path", title, &caption, 260.0, charts)
}

/// The distance of each series from B⁺, after 1, 2, 3, … terms.
pub fn series(as_printed: &[f64], corrected: &[f64]) -> Figure {
    let start = corrected.first().copied().unwrap_or(1.0);
    let sizes = Sizes::from_start(as_printed.iter().chain(corrected).copied(), start);
    let line = |distances: &[f64]| {
        Mark::line(sizes.lift((1..).map(f64::from).zip(distances.iter().copied())))
    };
    let printed = line(as_printed).color(Color::ORANGE).dashed();
    let chart = sizes
        .chart(Axis::linear("terms summed"), "distance from B⁺")
        .with(printed.label("from j = 1, as printed"))
        .with(line(corrected).label("from j = 0"));
    let converges = |&end: &f64| end < start || end < 1e-12;
    let caption = if corrected.last().is_some_and(converges) {
        "Both sums converge, but only one of them to the pseudo-inverse. The printed one stays short of it by its missing first term."
    } else {
        "Here the sums come no nearer to the pseudo-inverse. They converge only if η is below 2/λmax of BᵀB."
    };
    let title = "The series for the pseudo-inverse";
    in_a_row("pseudoinverse-series", title, caption, 250.0, [chart])
}

/// Pairs of one input and one target, their mean target by class of input, and the learned response.
pub fn dogs_and_barks(dogs: &Pairs, weight: f64) -> Figure {
    let (sizes, pitches) = (dogs.inputs().row(0), dogs.targets().row(0));
    let points = Vec::from_iter(sizes.iter().copied().zip(pitches.iter().copied()));
    let means = binned(&points).map(|(size, pitches)| (size, pitches.mean));
    let slope = sizes.dot(&pitches) / sizes.norm_squared();
    let reach = 3.0 * pitches.norm() / (dogs.len() as f64).sqrt();
    let reach = reach.round().max(3.0);
    let x = Axis::linear("size of the dog").range(-3.0, 3.0);
    let y = Axis::linear("pitch of its bark").range(-reach, reach);
    let some = Mark::dots(points.iter().copied().take(500));
    let response = Mark::line([-3.0, 3.0].map(|size| (size, weight * size)));
    let learned = format!("learned response, {} × size", significant(weight, 2));
    let chart = Chart::new(x, y)
        .with(named(some, Color::GREY, "one dog").faint())
        .with(response.label(&learned))
        .with(Mark::rings(means).label("mean pitch of the dogs near that size"));
    let caption = &if (weight - slope).abs() <= 0.02 * reach {
        "No line can predict a single bark. But for jointly normal sizes and pitches, the line that the rule learns runs through the \
         mean pitch at every size, which is the best that any function of size could do.".to_owned()
    } else {
        format!(
            "The line through the mean pitches has a slope of {}, which this run has not reached.",
            significant(slope, 2)
        )
    };
    let title = "Eq. S13: the response is the expected target";
    in_a_row("dogs-and-barks", title, caption, 340.0, [chart])
}

/// Histograms of standardized outputs, each with its number of inputs, under the normal density.
pub fn mixtures(samples: &[(usize, Vec<f64>)]) -> Figure {
    const WIDTH: f64 = 0.4;
    let charts = samples.iter().map(|(inputs, outputs)| {
        let density = |centre: f64| {
            let is_inside = |output: &&f64| (*output - centre).abs() < WIDTH / 2.0;
            let inside = outputs.iter().filter(is_inside).count();
            (centre, inside as f64 / outputs.len() as f64 / WIDTH)
        };
        let normal = spaced(-4.0, 4.0, 80).map(|x| (x, (-x * x / 2.0).exp() / TAU.sqrt()));
        let x = Axis::linear("standardized output").range(-4.2, 4.2);
        Chart::new(x, Axis::linear("density"))
            .title(&count(*inputs, "input"))
            .with(Mark::bars(spaced(-4.0, 4.0, 20).map(density), 0.9 * WIDTH))
            .with(Mark::line(normal).color(Color::INK))
    });
    let caption = "Bars show the output of one linear unit whose inputs are each on or off. The curve is the normal density.";
    let title = "Many inputs mix to a normal output";
    in_a_row("mixtures", title, caption, 210.0, charts)
}

/// Penguins' mass against bill depth, with the rule's limit on each species and on all the birds.
pub fn within_species() -> Result<Figure> {
    let mut chart = Chart::new(Axis::linear("bill depth, mm"), Axis::linear("body mass, g"));
    for (k, group) in SPECIES.chunks(1).chain([&SPECIES[..]]).enumerate() {
        let pairs = birds(&[group])?;
        let (w, depths) = (Moments::of(&pairs)?.limit()?, pairs.inputs().row(0));
        let (name, color) = match group {
            [name] => (*name, Color::series(k)),
            _ => ("all birds", Color::INK),
        };
        let points = depths.iter().copied().zip(pairs.targets().iter().copied());
        let line = Mark::line([depths.min(), depths.max()].map(|x| (x, w[0] * x + w[1])));
        let label = format!("{name}: {} g/mm", fixed(w[0], 0));
        chart = chart
            .with_all((group.len() == 1).then(|| Mark::dots(points).color(color).faint()))
            .with(named(line, color, &label));
    }
    let caption = "Each dot is a bird. Each line is the limit of the expected weights, with a bias, for the birds that it names.";
    let title = "A relation that reverses across categories";
    Ok(in_a_row("", title, caption, 300.0, [chart]))
}
