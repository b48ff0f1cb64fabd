//! Figure 1: the two sides of Eq. 17, and where they cross.

use border::Bordering;
use plot::{Axis, Chart, Color, Figure, Mark, Page, Window};
use report::significant;
use report::words::quoted;

use super::eigenvalues::{Point, Y, is_coupled, labelled, marks, noise};
use super::stretched;
use crate::drawing::when;
use crate::numbers::spaced;

/// A root nearer to its pole than this share of the chart's width gets an inset.
const HIDDEN: f64 = 0.01;
/// Two roots nearer to each other than this share of it cannot be told apart.
const APART: f64 = 0.03;
const MOST_LABELLED: usize = 7;
/// The true-scale chart of a larger matrix leaves out the left side, which would fill it.
const MOST_BRANCHES: usize = 60;

type Range = (f64, f64);

/// Figure 1, for any bordered matrix. A root that hides beside a pole gets an inset, and roots that
/// crowd each other are drawn again, stretched apart.
pub fn figure_1(eq17: &Bordering) -> Figure {
    let copy = eq17.clone();
    draw_figure_1(eq17, "bakker-1", "a feature", None)
        .when_held(move |held| draw_figure_1(&copy, "bakker-1", "a feature", Some(held)))
}

/// [`figure_1`] for a feature that has a name.
pub fn figure_1_named(eq17: &Bordering, feature: &str) -> Figure {
    draw_figure_1(eq17, "", &quoted(feature), None)
}

fn draw_figure_1(eq17: &Bordering, name: &str, feature: &str, held: Option<Window>) -> Figure {
    let title = format!("Bakker's Figure 1: the eigenvalues after adding {feature}");
    let (x, y) = window(eq17);
    let crowded = is_crowded(eq17.roots().as_slice(), noise(eq17), x);
    let mut hidden = hidden_roots(eq17, x);
    hidden.retain(|_| !crowded);
    let mut caption = when(
        !eq17.poles().is_empty(),
        "The left side falls from +∞ to −∞ between one asymptote and the next, so the rising right \
        side crosses it once in each gap, and once beyond each end.",
    );
    caption += "The crossings are the new eigenvalues. ";
    let mut chart = overview(eq17, x, y, crowded, held);
    if !hidden.is_empty() {
        let rings = Mark::rings(hidden.iter().map(|&(root, _)| (root, eq17.right(root))));
        chart = chart.with(rings.label("enlarged below"));
        caption += "Where the new feature hardly couples to an old mode, the crossing lies just beside its asymptote. ";
    }
    caption += &remarks(eq17, crowded);
    let insets = hidden.iter().map(|&(root, pole)| inset(eq17, root, pole));
    let stretched = crowded.then(|| stretched::charts(eq17));
    Page::new(name, &title, &caption)
        .row(300.0, [chart])
        .row(150.0, insets)
        .row(220.0, stretched.unwrap_or_default())
        .draw()
}

/// Eq. 17 in the window of `widest`. That window and the poles also choose the layout, so that the
/// figure holds still as the correlation changes.
pub fn crossings_frame(eq17: &Bordering, widest: &Bordering) -> Figure {
    let (x, y) = window(widest);
    let crowded = is_crowded(eq17.poles().as_slice(), noise(widest), x);
    let [before, after] = [eq17.condition_before(), eq17.condition_after()]
        .map(|ratio| ratio.map_or("infinity".to_owned(), |ratio| significant(ratio, 3)));
    let title = format!("λmax/λmin goes from {before} to {after}");
    let caption = format!(
        "The asymptotes stay where they are. A stronger correlation bends the curve further from them, which pushes the \
         outer crossings apart. {}",
        remarks(eq17, crowded)
    );
    let stretched = crowded.then(|| stretched::charts(eq17));
    Page::new("", "Eq. B17, as the correlation grows", &caption)
        .row(320.0, [overview(eq17, x, y, crowded, None).title(&title)])
        .row(220.0, stretched.unwrap_or_default())
        .draw()
}

/// What a caption must add for these values.
fn remarks(eq17: &Bordering, crowded: bool) -> String {
    let same = |root: f64, pole: f64| (root - pole).abs() <= noise(eq17).max(1e-11 * root.abs());
    let unmoved = |&root: &f64| eq17.poles().iter().any(|&pole| same(root, pole));
    [
        when(eq17.roots().iter().any(unmoved), "An old eigenvalue that is repeated, or that the feature does not couple to, stays as it is and needs no crossing."),
        when(eq17.roots().min() < -noise(eq17), "An eigenvalue is negative, so no real features have this matrix."),
        when(crowded, "The first chart is to scale. The others give each gap the same width, and stretch it both ways to bring its crossing to the middle."),
        when(crowded && eq17.roots().len() > stretched::MOST_DRAWN, "They show only the lowest and the highest crossings."),
        when(eq17.poles().len() > MOST_BRANCHES, "The chart to scale leaves out the left side and its asymptotes, which would fill it."),
    ]
    .concat()
}

/// Ranges that hold every crossing, and the left side's flat stretches near zero.
fn window(eq17: &Bordering) -> (Range, Range) {
    let (low, high) = (eq17.roots().min(), eq17.roots().max());
    let is_wide = |span: &f64| *span > 1e-8 * low.abs();
    let span = [high - low, low.abs()].into_iter().find(is_wide);
    let span = span.unwrap_or(1.0);
    let y = (
        eq17.right(low) - 0.55 * span,
        eq17.right(high) + 0.55 * span,
    );
    ((low - 0.2 * span, high + 0.2 * span), y)
}

fn is_crowded(values: &[f64], noise: f64, x: Range) -> bool {
    let gaps = values.windows(2).map(|pair| pair[1] - pair[0]);
    let mut gaps = gaps.filter(|&gap| gap > noise);
    gaps.clone().count() >= MOST_LABELLED || gaps.any(|gap| gap < APART * (x.1 - x.0))
}

/// Both sides to scale. Crowded eigenvalues get their labels from the stretched charts, and here a
/// logarithmic axis if that helps.
fn overview(eq17: &Bordering, x: Range, y: Range, crowded: bool, held: Option<Window>) -> Chart {
    let (low, high) = (eq17.roots().min(), eq17.roots().max());
    let log = crowded && low > noise(eq17) && high > 10.0 * low;
    let x = if log { (low / 1.5, high * 1.5) } else { x };
    let (x, y, log) = held.map_or((x, y, log), |it| (it.x, it.y, it.log_x));
    let chart = if crowded || log {
        let axis = if log {
            Axis::log("λ′, on a logarithmic scale")
        } else {
            Axis::linear("λ′")
        };
        Chart::new(axis.range(x.0, x.1), Axis::linear(Y).range(y.0, y.1))
    } else {
        let drop = |&root: &f64| [eq17.right(root), y.0, f64::NAN].map(|y| (root, y));
        let drops = Mark::line(eq17.roots().iter().flat_map(drop));
        in_place(eq17, x, y).with(drops.color(Color::INK).faint().endless())
    };
    let names = [
        "left side, Σ (UᵀQᵢ)² / (λ′ − λᵢ)",
        "right side, λ′ − σ²",
        "old eigenvalue",
        "new eigenvalue",
    ];
    let named = both_sides(eq17, x, log).into_iter().zip(names);
    chart
        .with(Mark::horizontal(0.0).faint())
        .with_all(named.map(|(mark, name)| mark.label(name)))
}

/// A chart to scale, with each eigenvalue within `x` labelled.
fn in_place(eq17: &Bordering, x: Range, y: Range) -> Chart {
    let [old, new] = [eq17.poles(), eq17.roots()].map(|values| -> Vec<Point> {
        let shown = values.iter().filter(|value| (x.0..x.1).contains(value));
        shown.map(|&value| (value, value)).collect()
    });
    labelled(eq17, x, Axis::linear(Y).range(y.0, y.1), &old, &new)
}

fn both_sides(eq17: &Bordering, x: Range, log: bool) -> [Mark; 4] {
    let between = |(low, high): Range, share: f64| match log {
        true => low * (high / low).powf(share),
        false => low + share * (high - low),
    };
    let pole = |k: usize| eq17.poles()[k];
    let shown = (0..eq17.poles().len()).filter(|&k| (x.0..x.1).contains(&pole(k)));
    let mut poles = Vec::from_iter(shown.clone().map(pole));
    let coupled = shown.filter(|&k| is_coupled(eq17, k)).map(pole);
    let mut ends: Vec<f64> = [x.0].into_iter().chain(coupled).chain([x.1]).collect();
    if poles.len() > MOST_BRANCHES {
        (poles, ends) = (Vec::new(), Vec::new());
    }

    // The curve is drawn a branch at a time, with its points crowded towards the poles.
    let mut left = Vec::new();
    for pair in ends.windows(2) {
        let (low, high) = (pair[0], pair[1]);
        let samples = (1200 / ends.len()).clamp(20, 100);
        let shares = spaced(0.0, 1.0, samples).map(|s| s * s * s * (10.0 - 15.0 * s + 6.0 * s * s));
        let inner = shares.map(|share| between((low, high), share));
        let inner =
            inner.filter(|&lambda| lambda - low > noise(eq17) && high - lambda > noise(eq17));
        // A branch runs off the chart at a pole, and has its own value at the chart's edge.
        let end = |at: f64, edge: f64, off: f64| (at, if at == edge { eq17.left(at) } else { off });
        left.push(end(low, x.0, f64::INFINITY));
        left.extend(inner.map(|lambda| (lambda, eq17.left(lambda))));
        left.extend([end(high, x.1, f64::NEG_INFINITY), (high, f64::NAN)]);
    }
    let on_right = |lambda: f64| (lambda, eq17.right(lambda));
    let right = spaced(0.0, 1.0, if log { 80 } else { 1 }).map(|share| on_right(between(x, share)));
    let crossings = eq17.roots().iter().copied().map(on_right);
    marks(left, right.collect(), &poles, crossings.collect())
}

/// Roots too near a pole to be told from it, each with that pole.
fn hidden_roots(eq17: &Bordering, x: Range) -> Vec<(f64, f64)> {
    let beside_pole = |&root: &f64| {
        let distances = eq17.poles().map(|pole| (pole - root).abs());
        let (nearest, distance) = (!distances.is_empty()).then(|| distances.argmin())?;
        let pole = eq17.poles()[nearest];
        // Under the lower limit, f64 has too few values between them to draw a curve.
        let least = (1e-9 * pole.abs()).max(1e3 * noise(eq17)) + f64::MIN_POSITIVE;
        let hides = (least..HIDDEN * (x.1 - x.0)).contains(&distance);
        hides.then_some((root, pole))
    };
    eq17.roots().iter().filter_map(beside_pole).collect()
}

fn inset(eq17: &Bordering, root: f64, pole: f64) -> Chart {
    let (gap, crossing) = (pole - root, eq17.right(root));
    let (far, near) = (root - 2.0 * gap, pole + 1.2 * gap);
    let x = (far.min(near), far.max(near));
    let reach = (eq17.left(far) - crossing).abs().max(gap.abs()) * 1.4;
    let (place, distance) = (significant(root, 3), significant(gap.abs(), 2));
    in_place(eq17, x, (crossing - reach, crossing + reach))
        .title(&format!("Near {place}: {distance} from the asymptote"))
        .with_all(both_sides(eq17, x, false).map(Mark::endless))
}
