//! Figures 1 to 3, and Eq. 7.

use anyhow::{Result, ensure};
use delta::Pairs;
use nalgebra::DMatrix;
use pattern_basis::{Basis, ChangeOfBasis, Learner};
use plot::{Axis, Chart, Color, Figure, HeatMap, Mark, Page, Panel, Side, fixed, significant};

use crate::numbers::{counted, plural, subscript};

/// Figure 1: two patterns on two units, in unit and in pattern coordinates.
pub fn figure_1(basis: &Basis) -> Result<Figure> {
    let patterns = basis.patterns();
    ensure!(
        patterns.shape() == (2, 2),
        "Figure 1 shows two patterns on two units"
    );
    let in_units = arrows("A. Unit coordinates", ["unit 1", "unit 2"], "p", patterns);
    let in_patterns = basis.transform() * patterns;
    let in_patterns = arrows(
        "B. Pattern coordinates",
        ["amount of p₁", "amount of p₂"],
        "p*",
        &in_patterns,
    );
    let description = "In A each axis is a unit's activation. In B the patterns themselves are the axes, so each \
        becomes a unit vector. Pattern j lies on axis j here; the chapter prints these two in the other order.";
    let page = Page::new(
        "stone-1",
        "Stone's Figure 1: two patterns, in two coordinate systems",
        description,
    );
    Ok(page.row(340.0, [in_units, in_patterns]).draw())
}

fn arrows(title: &str, axes: [&str; 2], symbol: &str, tips: &DMatrix<f64>) -> Chart {
    let reach = 1.75 * tips.amax();
    let [x, y] = axes.map(|name| Axis::linear(name).range(-reach, reach));
    let mut chart = Chart::new(x, y)
        .title(title)
        .equal_units()
        .with(Mark::vertical(0.0))
        .with(Mark::horizontal(0.0));
    for (j, tip) in tips.column_iter().enumerate() {
        let [x, y] = [tip[0], tip[1]].map(|value| significant((value * 100.0).round() / 100.0, 3));
        let name = format!("{symbol}{} = ⟨{x}, {y}⟩", subscript(j + 1));
        let side = match (tip[0].abs() < 0.3 * reach, tip[1] < -1e-9) {
            (true, _) => Side::Right,
            (false, true) => Side::Below,
            (false, false) => Side::Above,
        };
        let (tip, color) = ((tip[0], tip[1]), Color::series(j));
        chart = chart
            .with(Mark::arrow(tip).color(color))
            .with(Mark::note(tip, side, &name));
    }
    chart
}

/// Figure 2: keys and targets in both bases, with C.
pub fn figure_2(change: &ChangeOfBasis) -> Figure {
    let (keys, targets) = (change.keys(), change.targets());
    let in_units = [
        ("A. Keys in the unit basis", keys, "input unit"),
        ("Targets in the unit basis", targets, "output unit"),
    ]
    .map(|(title, basis, unit)| {
        let patterns = basis.patterns().transpose();
        Panel::wide(
            HeatMap::new(title, &patterns, "pair", unit),
            patterns.ncols() as f64 + 0.8,
        )
    });
    let own_coordinates = |basis: &Basis| (basis.transform() * basis.patterns()).transpose();
    let in_patterns = [
        HeatMap::new(
            "B. Keys in the pattern basis",
            &own_coordinates(keys),
            "pair",
            "amount of key",
        ),
        HeatMap::new(
            "Targets in the pattern basis",
            &own_coordinates(targets),
            "pair",
            "amount of target",
        ),
        HeatMap::new(
            "C, the keys' inner products",
            &keys.correlations(),
            "key",
            "key",
        ),
    ];
    let description = "The same pairs, one to a row. In the pattern basis all that is left of them is C. Our copy of \
        the chapter lacks A, so A is a reconstruction: fitted to the weights of Figure 3, and sure only up to the signs \
        of pairs 1–2 and of pairs 3–4. Blue is positive and orange negative.";
    let page = Page::new(
        "stone-2",
        "Stone's Figure 2, reconstructed: a learning problem in both bases",
        description,
    );
    page.row(160.0, in_units).row(160.0, in_patterns).draw()
}

/// Figure 3: the weights in both bases. Each stage is a number of sweeps, and W after them.
pub fn figure_3(pairs: &Pairs, stages: &[(usize, DMatrix<f64>)]) -> Result<Figure> {
    let description = "On the left, column j says how much of each target answers key j, so learning is done when the \
        matrix is the identity, and crosstalk shows off the diagonal. On the right are the same weights between the units, \
        from the reconstructed patterns, where neither can be seen. Errors are mean squares over all cells. \
        Blue is positive and orange negative.";
    let mut page = Page::new(
        "stone-3",
        "Stone's Figure 3: the weights during learning, in both bases",
        description,
    );
    let change = ChangeOfBasis::new(pairs)?;
    for (sweeps, weights) in stages {
        let in_patterns = change.to_patterns(weights)?;
        let pattern_error = (&in_patterns - DMatrix::identity(pairs.len(), pairs.len()))
            .map(|e| e * e)
            .mean();
        let title = |basis: &str, error: f64| {
            format!(
                "{basis}, {}: error {}",
                plural(*sweeps, "sweep"),
                fixed(error, 4)
            )
        };
        let left = HeatMap::new(
            &title("Pattern basis", pattern_error),
            &in_patterns,
            "target",
            "key",
        );
        let right = HeatMap::new(
            &title("Unit basis", pairs.mse(weights)?),
            weights,
            "output unit",
            "input unit",
        );
        page = page.row(
            186.0,
            [
                Panel::wide(left.limit(1.2), 2.0),
                Panel::wide(right.limit(1.2), 3.0),
            ],
        );
    }
    Ok(page.draw())
}

/// One frame of Figure 3 trial by trial: the learner's weights in both bases.
pub fn trial_frame(change: &ChangeOfBasis, learner: &Learner) -> Result<Figure> {
    let title = format!("Pattern basis: error {}", significant(learner.mse(), 3));
    let left = HeatMap::new(&title, learner.weights(), "target", "key");
    let right = HeatMap::new(
        "Unit basis",
        &change.to_units(learner.weights())?,
        "output unit",
        "input unit",
    );
    let description = "A trial moves nearly every weight between the units. In the pattern basis it moves only the \
        columns of its own key and of the keys correlated with it.";
    let page = Page::new("", "Stone's Figure 3, trial by trial", description);
    Ok(page
        .row(
            186.0,
            [
                Panel::wide(left.limit(1.2), 2.0),
                Panel::wide(right.limit(1.2), 3.0),
            ],
        )
        .draw())
}

/// Each pair's error Eₚ, from the learner at the start and after each trial.
pub fn pair_errors(history: &[Learner]) -> Figure {
    let errors: Vec<_> = history.iter().map(Learner::pair_errors).collect();
    let ticks = (0..errors.len()).map(|trial| (trial as f64, trial));
    let mut chart = Chart::new(
        Axis::linear("trials done").ticks(ticks),
        Axis::log("the pair's squared error"),
    );
    for pair in 0..errors.first().map_or(0, Vec::len) {
        let path = || counted(errors.iter().map(|errors| errors[pair]));
        let (line, color) = (
            Mark::line(path()).label(&format!("pair {}", pair + 1)),
            Color::series(pair),
        );
        let line = if pair % 2 == 1 { line.dashed() } else { line };
        let own_trials = path().skip(pair + 1).step_by(errors[0].len());
        chart = chart
            .with(line.color(color))
            .with(Mark::dots(own_trials).color(color));
    }
    let description = "A dot marks a pair's own trial, which cuts its error. A trial on a correlated key moves the \
        error too, and often raises it. A trial on an orthogonal key leaves the line flat.";
    Page::new(
        "pair-errors",
        "Eq. 7: what each trial does to every pair",
        description,
    )
    .row(300.0, [chart])
    .draw()
}
