//! Each pair's error as learning goes on.

use anyhow::{Result, ensure};
use pattern_basis::Learner;
use plot::{Axis, Chart, Color, Figure, Mark};
use report::significant;

use crate::drawing::{Sizes, in_a_row, series};
use crate::numbers::{counted, spaced};
use crate::stone::experiments::sweep_factor;

/// This many pairs can be told apart, and this many more are drawn in grey.
const MOST_NAMED: usize = 12;
const MOST_GREY: usize = 40;

/// Each pair's error Eₚ, from the learner at the start and after each trial.
pub fn pair_errors(history: &[Learner]) -> Figure {
    let errors: Vec<_> = history.iter().map(Learner::pair_errors).collect();
    let pairs = errors.first().map_or(0, Vec::len);
    let (chart, sizes) = chart("trials done", &errors);
    let dots = (0..pairs).filter(|_| pairs <= MOST_NAMED).map(|pair| {
        let own_trials = counted(path(&errors, pair)).skip(pair + 1).step_by(pairs);
        Mark::dots(sizes.lift(own_trials)).color(Color::series(pair))
    });

    // Whether any trial changed an error in this way: its own pair's, or another's.
    let seen = |own: bool, changed: fn(f64) -> bool| {
        (0..pairs).any(|pair| {
            let path: Vec<_> = path(&errors, pair).collect();
            let mut trials = path.windows(2).enumerate();
            trials.any(|(n, e)| {
                (n % pairs == pair) == own && e[0].max(e[1]) > 1e-12 && changed(e[1] / e[0] - 1.0)
            })
        })
    };
    let [rose, fell, stayed]: [fn(f64) -> bool; 3] =
        [|by| by > 1e-9, |by| by < -1e-9, |by| by.abs() <= 1e-9];
    let own_trial = match (seen(true, fell), seen(true, rose), seen(true, stayed)) {
        (true, false, false) => ", which cuts its error",
        (false, true, _) => ", which overshoots so far that its error grows: the rate is too high",
        (true, true, _) => {
            ". For the longer keys the rate is too high, and that trial raises the error"
        }
        (_, false, true) => ", which may leave its error as large as it was",
        (false, false, false) => "",
    };
    let mut caption = String::new();
    if pairs <= MOST_NAMED {
        caption += &format!("A dot marks a pair's own trial{own_trial}. ");
    }
    if seen(false, rose) {
        caption += "A trial on an overlapping key moves the error too, and can raise it. ";
    } else if seen(false, fell) {
        caption += "A trial on an overlapping key lowers the error. ";
    }
    if seen(false, stayed) {
        caption += "A trial on an orthogonal key leaves the line flat.";
    }
    let title = "Eq. S7: what each trial does to every pair";
    let chart = chart.with_all(dots);
    in_a_row("pair-errors", title, &caption, 300.0, [chart])
}

fn path(errors: &[Vec<f64>], pair: usize) -> impl Iterator<Item = f64> {
    errors
        .iter()
        .map(move |errors| errors.get(pair).copied().unwrap_or(f64::NAN))
}

/// A line for each pair, from its errors after 0, 1, 2, … steps. Of many pairs, it names the six
/// that end with the most error.
pub(super) fn chart(steps: &str, errors: &[Vec<f64>]) -> (Chart, Sizes) {
    let start = errors.first().map_or(&[][..], Vec::as_slice);
    let mut pairs: Vec<_> = (0..start.len()).collect();
    let mut named = MOST_NAMED;
    if pairs.len() > MOST_NAMED {
        let end = |pair| path(errors, pair).last().unwrap_or(0.0).abs();
        pairs.sort_by(|&a, &b| end(b).total_cmp(&end(a)));
        named = 6;
    }
    let (named, rest) = pairs.split_at(named.min(pairs.len()));
    let grey = rest.iter().step_by(rest.len().div_ceil(MOST_GREY).max(1));
    let others = match grey.len() {
        shown if shown < rest.len() => format!("{shown} of the {} others", rest.len()),
        _ => "the others".to_owned(),
    };

    let last = errors.len().saturating_sub(1);
    let stride = errors.len().div_ceil(200);
    let points = |&pair: &usize| {
        let is_drawn = move |&(n, _): &(f64, f64)| n % stride as f64 == 0.0 || n == last as f64;
        counted(path(errors, pair)).filter(is_drawn)
    };
    let drawn = named.iter().chain(grey.clone()).flat_map(points);
    let largest = start.iter().copied().fold(0.0, f64::max);
    let sizes = Sizes::from_start(drawn.map(|point| point.1), largest);
    let line = |pair| Mark::line(sizes.lift(points(pair)));

    // A short axis must have no labels between whole numbers.
    let mut x = Axis::linear(steps);
    if last < 20 {
        x = x.ticks((0..=last).map(|n| (n as f64, n)));
    }
    let mut chart = sizes.chart(x, "the pair's squared error");
    for (k, pair) in grey.enumerate() {
        let line = line(pair).color(Color::GREY).faint();
        chart = chart.with(if k == 0 { line.label(&others) } else { line });
    }
    for (k, pair) in named.iter().enumerate() {
        chart = chart.with(series(line(pair), k).label(&format!("pair {}", pair + 1)));
    }
    (chart, sizes)
}

/// The factor by which a late sweep shrinks the errors of two keys with this overlap, at each rate.
pub fn best_rate(overlap: f64) -> Result<Figure> {
    ensure!(
        overlap.abs() < 1.0,
        "The overlap must lie between −1 and 1."
    );
    let best = 2.0 / (1.0 + (1.0 - overlap * overlap).sqrt());
    let rates = spaced(0.001, best, 100).chain([2.0]);
    let curve = rates.map(|eta| Ok((eta, sweep_factor(overlap, eta)?)));
    let [x, y] = ["learning rate η", "the factor on the errors per sweep"].map(Axis::linear);
    let chart = Chart::new(x.range(0.0, 2.0), y.range(-0.05, 1.05))
        .with(Mark::vertical(1.2).dashed().label("Stone's rate"))
        .with(Mark::line(curve.collect::<Result<Vec<_>>>()?).label("the delta rule"))
        .with(Mark::rings([(best, best - 1.0)]).label("Young's best rate"));
    let (one, stones) = (sweep_factor(overlap, 1.0)?, sweep_factor(overlap, 1.2)?);
    let [one, stones, least, best] = [one, stones, best - 1.0, best].map(|it| significant(it, 4));
    let caption = format!(
        "A late sweep multiplies the errors by {one} at η = 1, by {stones} at Stone's 1.2, and by {least} at the best rate, {best}."
    );
    let title = "The best rate for two keys";
    Ok(in_a_row("", title, &caption, 240.0, [chart]))
}
