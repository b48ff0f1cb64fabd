//! Figures 1 to 3, for Stone's pairs and for any others.

use anyhow::{Context, Result, ensure};
use delta::Pairs;
use nalgebra::DMatrix;
use pattern_basis::{Basis, ChangeOfBasis, Learner};
use plot::{Axis, Chart, Color, Figure, Handle, HeatMap, Mark, Page, Panel, Side};
use report::words::{count, subscript};
use report::{fixed, significant};

use super::pair_errors;
use crate::drawing::{in_a_row, learned_map, when};
use crate::stone::reconstruction::reconstruction;

const COLORS: &str = "Blue is positive and orange negative.";
/// What the rows and the columns of W* and of W stand for.
const PATTERNS: [&str; 2] = ["target", "key"];
const UNITS: [&str; 2] = ["output unit", "input unit"];

/// Figure 1: two patterns on two units, in unit and in pattern coordinates.
pub fn figure_1(basis: &Basis) -> Result<Figure> {
    let patterns = basis.patterns();
    ensure!(
        patterns.shape() == (2, 2),
        "Figure 1 shows two patterns on two units"
    );
    let axes = ["unit 1", "unit 2"];
    let identity = DMatrix::identity(2, 2);
    let in_units = arrows(axes, "p", patterns, &identity).title("A. Unit coordinates");
    // Stone turns the axes onto the patterns, which makes the second pattern the first axis.
    let mut turn = basis.transform().clone();
    turn.swap_rows(0, 1);
    let axes = ["amount of p₂", "amount of p₁"];
    let in_patterns = arrows(axes, "p*", &(&turn * patterns), &turn);
    let charts = [in_units, in_patterns.title("B. Pattern coordinates")];
    let caption = "In A each axis is a unit. In B the patterns themselves are the axes, p₂ first as in Stone's paper. \
                       The parallelogram that the patterns span in A is the unit square of B.";
    let title = "Stone's Figure 1: two patterns, in two coordinate systems";
    let handle = |k: usize| {
        let [x, y] = [0, 1].map(|unit| format!("patterns[{unit}][{k}]"));
        let tip = (patterns[(0, k)], patterns[(1, k)]);
        Handle::new(&format!("Pattern {}", k + 1), tip).free([&x, &y], 20.0, 0.1)
    };
    let figure = in_a_row("stone-1", title, caption, 300.0, charts);
    Ok(figure.with(handle(0)).with(handle(1)))
}

fn arrows(axes: [&str; 2], symbol: &str, tips: &DMatrix<f64>, units: &DMatrix<f64>) -> Chart {
    // The axes move in large steps, so that they stay put while a pattern is dragged. They never
    // close in on short patterns, which would leave the handles no room to come out again.
    let reach = 2.0 * 10_f64.powf((tips.amax() / 2.0001).log10().ceil().max(0.0));
    let mixed = |(a, b): (f64, f64)| (a * tips[0] + b * tips[2], a * tips[1] + b * tips[3]);
    let sides = Mark::line([(1.0, 0.0), (1.0, 1.0), (0.0, 1.0)].map(mixed));
    let arrow = |k: usize| Mark::arrow((units[(0, k)], units[(1, k)]));
    let unit = |k: usize| arrow(k).color(Color::GREY).thin();
    let [x, y] = axes.map(|name| Axis::linear(name).range(-reach, reach));
    let mut chart = Chart::new(x, y)
        .equal_units()
        .with(sides.color(Color::series(5)).thin())
        .with_all([unit(0).label("the units"), unit(1)]);
    for (j, tip) in tips.column_iter().enumerate() {
        let is_zero = |value: f64| value.abs() < 1e-6 * tips.amax();
        let [x, y] = [tip[0], tip[1]].map(|it| significant(if is_zero(it) { 0.0 } else { it }, 3));
        let name = format!("{symbol}{} = ⟨{x}, {y}⟩", subscript(j + 1));
        let side = match (tip[0].abs() < 0.3 * reach, tip[1] < -1e-9) {
            (true, _) => Side::Right,
            (false, true) => Side::Below,
            (false, false) => Side::Above,
        };
        // The gap leaves room for a handle.
        let beyond = |value: f64| (1.08 * value).clamp(-reach, reach);
        let note = Mark::note((beyond(tip[0]), beyond(tip[1])), side, &name);
        let arrow = Mark::arrow((tip[0], tip[1])).color(Color::series(j));
        chart = chart.with_all([arrow, note]);
    }
    chart
}

/// Whether these are the keys and targets that we recovered from Figure 3.
fn is_reconstruction(keys: &DMatrix<f64>, targets: &DMatrix<f64>) -> bool {
    let same = |ours: &DMatrix<f64>, theirs: &DMatrix<f64>| (ours - theirs).amax() < 1e-3;
    (keys.shape(), targets.shape()) == ((8, 4), (6, 4))
        && reconstruction()
            .is_ok_and(|ours| same(ours.inputs(), keys) && same(ours.targets(), targets))
}

/// Figure 2: keys and targets in both bases, with C.
pub fn figure_2(change: &ChangeOfBasis) -> Figure {
    let (keys, targets) = (change.keys(), change.targets());
    let reconstructed = is_reconstruction(keys.patterns(), targets.patterns());
    let (decimals, kind) = if reconstructed {
        (1, "reconstructed")
    } else {
        (2, "for other pairs")
    };
    let on_units = |title: &str, basis: &Basis, unit: &str| {
        let map = pattern_map(title, basis.patterns(), unit).decimals(decimals);
        Panel::wide(map, basis.patterns().nrows() as f64 + 0.8)
    };
    let in_units = [
        on_units("A. Keys in the unit basis", keys, "input unit"),
        on_units("Targets in the unit basis", targets, "output unit"),
    ];
    let own_coordinates = |title: &str, basis: &Basis, amount: &str| {
        let coordinates = basis.transform() * basis.patterns();
        HeatMap::new(title, &coordinates.transpose(), "pair", amount)
    };
    let in_patterns = [
        own_coordinates("B. Keys in the pattern basis", keys, "amount of key"),
        own_coordinates("Targets in the pattern basis", targets, "amount of target"),
        overlaps(&keys.correlations()),
    ];
    let origin = "Our copy of Stone's paper lacks A, so A is a reconstruction: fitted to the weights of Figure 3, good to \
        about one decimal, and sure only up to the signs of pairs 1–2 and of pairs 3–4.";
    let description = format!(
        "The same pairs, one to a row. In the pattern basis all that is left of them is C. {}{COLORS}",
        when(reconstructed, origin)
    );
    let title = format!("Stone's Figure 2, {kind}: a learning problem in both bases");
    Page::new("stone-2", &title, &description)
        .row(160.0, in_units)
        .row(160.0, in_patterns)
        .draw()
}

/// A heat map that is full at ±`limit`, so that several can be compared. A matrix of quite another
/// size gets a scale of its own.
fn heat_map(title: &str, values: &DMatrix<f64>, axes: [&str; 2], limit: f64) -> HeatMap {
    let map = HeatMap::new(title, values, axes[0], axes[1]);
    if (0.1 * limit..1.5 * limit).contains(&values.amax()) {
        map.limit(limit)
    } else {
        map.fitted()
    }
}

/// Patterns that are given as columns, drawn one to a row.
fn pattern_map(title: &str, patterns: &DMatrix<f64>, unit: &str) -> HeatMap {
    heat_map(title, &patterns.transpose(), ["pair", unit], 1.0)
}

fn overlaps(c: &DMatrix<f64>) -> HeatMap {
    heat_map("C, the keys' overlaps", c, ["key", "key"], 1.0)
}

fn side_by_side([in_patterns, in_units]: [HeatMap; 2]) -> [Panel; 2] {
    [Panel::wide(in_patterns, 2.0), Panel::wide(in_units, 3.0)]
}

/// Figure 3: the weights in both bases. Each stage is a number of sweeps, and W after them.
pub fn figure_3(pairs: &Pairs, stages: &[(usize, DMatrix<f64>)]) -> Result<Figure> {
    let change = ChangeOfBasis::new(pairs)?;
    let (mut rows, mut errors) = (Vec::new(), Vec::new());
    for (sweeps, weights) in stages {
        let w_star = change.to_patterns(weights)?;
        let identity = DMatrix::identity(pairs.len(), pairs.len());
        let error = (&w_star - identity).map(|e| e * e).mean();
        let title = |basis: &str, error: f64| {
            let error = if error < 100.0 {
                fixed(error, 4)
            } else {
                significant(error, 3)
            };
            format!("{basis}, {}: error {error}", count(*sweeps, "sweep"))
        };
        let unit_error = pairs.mse(weights)?;
        rows.push(side_by_side([
            learned_map(&title("Pattern basis", error), &w_star, PATTERNS, 1.2),
            learned_map(&title("Unit basis", unit_error), weights, UNITS, 1.2),
        ]));
        errors.push(error);
    }
    let origin = if is_reconstruction(pairs.inputs(), pairs.targets()) {
        ", which come from the reconstructed patterns"
    } else {
        ""
    };
    let grows = matches!(errors[..], [first, .., last] if last > 1.001 * first + 1e-12);
    let warning = "Here the error ends higher than it was at first: the rate is too high.";
    let description = format!(
        "In the pattern basis, column j says how much of each target answers key j, so learning is done when the matrix is \
         the identity, and crosstalk shows off the diagonal. Neither can be seen in the same weights between the units{origin}. \
         Errors are mean squares over all cells. {}{COLORS}",
        when(grows, warning),
    );
    let title = "Stone's Figure 3: the weights during learning, in both bases";
    let mut page = Page::new("stone-3", title, &description);
    for row in rows {
        page = page.row(186.0, row);
    }
    Ok(page.draw())
}

/// What the last trial did, from the learner at the start and after each trial on the pairs in turn.
pub fn latest_trial(change: &ChangeOfBasis, history: &[Learner]) -> Result<Figure> {
    let after = history.last().context("there is no learner to draw")?;
    let (trials, pairs) = (history.len() - 1, after.weights().ncols());
    let before = &history[trials.saturating_sub(1)];
    let error = after.mse();
    let error = significant(if error < 1e-20 { 0.0 } else { error }, 2);
    let title = format!("Pattern basis: error {error}");
    let (old, new) = (before.weights(), after.weights());
    let in_units = learned_map("Unit basis", &change.to_units(new)?, UNITS, 1.2);
    let maps = [
        learned_map(&title, new, PATTERNS, 1.2).changed_from(old),
        in_units.changed_from(&change.to_units(old)?),
    ];
    let told = match trials.checked_sub(1) {
        None => "A trial can move every weight between the units. In the pattern basis it moves only the columns of its \
                 own key and of the keys that overlap it.".to_owned(),
        Some(earlier) => {
            let errors = before.errors();
            let error: Vec<_> = errors.column(earlier % pairs).iter().map(|&it| fixed(it, 2)).collect();
            format!(
                "Trial {trials} showed pair {}, whose error was δ* = ({}). The weights that it changed are outlined. {}",
                earlier % pairs + 1,
                error.join(", "),
                when(trials % pairs == 0, &format!("That ends sweep {}.", trials / pairs)),
            )
        }
    };
    let page = Page::new("", "Stone's Figure 3, trial by trial", &told);
    Ok(page.row(186.0, side_by_side(maps)).draw())
}

/// Figures 2 and 3 for any pairs, dependent ones too. `features` and `targets` name the units.
/// `errors` holds each pair's squared error after each sweep, from zero weights. The last
/// weights are given in the pattern basis too, if there is one.
pub fn own_pairs(
    pairs: &Pairs,
    features: &[String],
    targets: &[String],
    errors: &[Vec<f64>],
    weights: &DMatrix<f64>,
    pattern_weights: Option<&DMatrix<f64>>,
) -> Figure {
    let patterns = [
        pattern_map("Keys", pairs.inputs(), "input unit").column_names(features),
        pattern_map("Targets", pairs.targets(), "output unit").column_names(targets),
        overlaps(&pairs.inputs().tr_mul(pairs.inputs())),
    ];
    let start = Vec::from_iter(pairs.targets().column_iter().map(|t| t.norm_squared()));
    let history = [&[start], errors].concat();
    let [first, last] = [0, errors.len()].map(|sweep| history[sweep].iter().sum::<f64>());
    let (chart, _) = pair_errors::chart("sweeps done", &history);

    let sweeps = count(errors.len(), "sweep");
    let title = |basis: &str| format!("Weights in the {basis} basis, after {sweeps}");
    let in_patterns = pattern_weights.map(|w| heat_map(&title("pattern"), w, PATTERNS, 1.2));
    let in_units = heat_map(&title("unit"), weights, UNITS, 1.2);
    let in_units = in_units.row_names(targets).column_names(features);
    let warning = when(
        last.is_nan() || last > first,
        "The error ends higher than it began: the rate is too high for these pairs.",
    );
    let basis = if in_patterns.is_some() {
        "In the pattern basis, learning is done when the weights are the identity."
    } else {
        "There is no pattern basis unless both the keys and the targets are linearly independent."
    };
    let caption = format!(
        "Two pairs interfere as much as their keys overlap, which C shows. {warning}{basis} {COLORS}"
    );
    let title = format!("Stone's Figures 2 and 3 for {}", count(pairs.len(), "pair"));
    Page::new("", &title, &caption)
        .row(160.0, patterns)
        .row(280.0, [chart.title("Each pair's error")])
        .row(160.0, in_patterns.into_iter().chain([in_units]))
        .draw()
}
