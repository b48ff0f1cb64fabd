//! Figure 1: the two sides of Eq. 17, and where they cross.

use border::Bordering;
use plot::{Axis, Chart, Color, Figure, Mark, Page, Side, fixed, significant};

use crate::numbers::spaced;

/// A root nearer to its pole than this share of the chart's width gets an inset.
const HIDDEN: f64 = 0.01;
const INSET_NAMES: [&str; 3] = ["A", "B", "C"];

type Range = (f64, f64);

/// Figure 1, for any bordered matrix, with insets for up to three roots that hide beside a pole.
pub fn figure_1(eq17: &Bordering) -> Figure {
    let (x, y) = window(eq17);
    let hidden = hidden_roots(eq17, x);
    let mut chart = overview(eq17, x, y);
    for (name, &(root, _)) in INSET_NAMES.iter().zip(&hidden) {
        let (dx, dy) = (0.016 * (x.1 - x.0), 0.034 * (y.1 - y.0));
        let corners = [(-dx, -dy), (-dx, dy), (dx, dy), (dx, -dy), (-dx, -dy)];
        let outline = corners.map(|(dx, dy)| (root + dx, eq17.right(root) + dy));
        chart = chart
            .with(Mark::line(outline).color(Color::INK).faint())
            .with(Mark::note(
                outline[3],
                Side::Right,
                &format!("inset {name}"),
            ));
    }

    let mut description = "The left side falls from +∞ to −∞ between each old eigenvalue and the next, so the rising right \
        side crosses it once in each gap, and once beyond each end. The crossings are the new eigenvalues."
        .to_owned();
    if !hidden.is_empty() {
        description += " Where the new feature hardly couples to an old mode, the crossing lies just beside its asymptote: see the insets.";
    }
    let mut page = Page::new(
        "bakker-1",
        "Bakker's Figure 1: the eigenvalues after adding a feature",
        &description,
    )
    .row(380.0, [chart]);
    if !hidden.is_empty() {
        page = page.row(
            190.0,
            INSET_NAMES
                .iter()
                .zip(hidden)
                .map(|(name, (root, pole))| inset(eq17, name, root, pole)),
        );
    }
    page.draw()
}

/// One frame of a slider: Eq. 17 in a window that suits `widest`, so that the frames line up.
pub fn crossings_frame(eq17: &Bordering, widest: &Bordering) -> Figure {
    let (x, y) = window(widest);
    let ratio =
        |ratio: Option<f64>| ratio.map_or("undefined".to_owned(), |ratio| significant(ratio, 3));
    let title = format!(
        "λmax/λmin goes from {} to {}",
        ratio(eq17.condition_before()),
        ratio(eq17.condition_after())
    );
    let description = "The asymptotes stay where they are. A stronger correlation bends the curve further from them, \
        which pushes the outer crossings apart.";
    Page::new(
        "",
        "Eq. 17, as the new feature's correlation grows",
        description,
    )
    .row(320.0, [overview(eq17, x, y).title(&title)])
    .draw()
}

/// Ranges that hold every crossing, and the left side's flat stretches near zero.
fn window(eq17: &Bordering) -> (Range, Range) {
    let (low, high) = (eq17.roots().min(), eq17.roots().max());
    let span = [high - low, low.abs(), 1.0]
        .into_iter()
        .find(|&span| span > 0.0)
        .unwrap_or(1.0);
    let y = (
        eq17.right(low) - 0.55 * span,
        eq17.right(high) + 0.55 * span,
    );
    ((low - 0.2 * span, high + 0.2 * span), y)
}

fn overview(eq17: &Bordering, x: Range, y: Range) -> Chart {
    let span = x.1 - x.0;
    let number = |value: f64| {
        if (2.0..1000.0).contains(&span) {
            fixed(value, 2)
        } else {
            significant(value, 3)
        }
    };
    let height = |share: f64| y.0 + share * (y.1 - y.0);
    let readable = |values: &[f64]| {
        let mut values = values.to_vec();
        values.dedup_by(|next, kept| *next - *kept < 0.07 * span);
        values
    };
    let poles = readable(eq17.poles().as_slice()).into_iter();
    let poles = poles
        .map(|pole| Mark::note((pole, height(0.96)), Side::Left, &number(pole)).color(Color::GREY));
    let roots = readable(eq17.roots().as_slice())
        .into_iter()
        .flat_map(|root| {
            let drop = Mark::line([(root, eq17.right(root)), (root, y.0)])
                .color(Color::INK)
                .faint();
            [
                drop,
                Mark::note(
                    (root - 0.005 * span, height(0.04)),
                    Side::Right,
                    &number(root),
                ),
            ]
        });
    let names = [
        "left side, Σ (UᵀQᵢ)² / (λ′ − λᵢ)",
        "right side, λ′ − σ²",
        "old eigenvalue",
        "new eigenvalue",
    ];
    let named = names
        .iter()
        .zip(both_sides(eq17, x))
        .map(|(name, mark)| mark.label(name));
    Chart::new(
        Axis::linear("λ′").range(x.0, x.1),
        Axis::linear("value of each side").range(y.0, y.1),
    )
    .with(Mark::horizontal(0.0).faint())
    .with_all(poles.chain(roots).chain(named))
}

/// The left side, the right side, the asymptotes and the crossings, within `x`.
fn both_sides(eq17: &Bordering, x: Range) -> [Mark; 4] {
    let poles = eq17
        .poles()
        .iter()
        .copied()
        .filter(|pole| (x.0..x.1).contains(pole));
    let asymptotes = poles.flat_map(|pole| {
        [
            (pole, f64::NEG_INFINITY),
            (pole, f64::INFINITY),
            (pole, f64::NAN),
        ]
    });
    [
        Mark::line(left_side(eq17, x)),
        Mark::line([x.0, x.1].map(|lambda| (lambda, eq17.right(lambda)))).color(Color::ORANGE),
        Mark::line(asymptotes).color(Color::GREY).dashed().thin(),
        Mark::dots(eq17.roots().iter().map(|&root| (root, eq17.right(root)))).color(Color::INK),
    ]
}

/// The curve, a branch at a time, with its points crowded towards the poles.
fn left_side(eq17: &Bordering, x: Range) -> Vec<(f64, f64)> {
    let coupled = eq17
        .poles()
        .iter()
        .zip(eq17.couplings())
        .filter(|&(pole, &coupling)| coupling != 0.0 && (x.0..x.1).contains(pole));
    let ends: Vec<f64> = [x.0]
        .into_iter()
        .chain(coupled.map(|(&pole, _)| pole))
        .chain([x.1])
        .collect();
    let samples = (1200 / ends.len()).clamp(8, 100);
    let mut points = Vec::new();
    for (branch, pair) in ends.windows(2).enumerate() {
        let (low, high) = (pair[0], pair[1]);
        let shares = spaced(0.0, 1.0, samples).map(|s| s * s * s * (10.0 - 15.0 * s + 6.0 * s * s));
        let inner = shares
            .map(|share| low + share * (high - low))
            .filter(|&lambda| low < lambda && lambda < high);
        points.push((
            low,
            if branch == 0 {
                eq17.left(low)
            } else {
                f64::INFINITY
            },
        ));
        points.extend(inner.map(|lambda| (lambda, eq17.left(lambda))));
        points.push((
            high,
            if branch + 2 == ends.len() {
                eq17.left(high)
            } else {
                f64::NEG_INFINITY
            },
        ));
        points.push((high, f64::NAN));
    }
    points
}

/// Roots too near a pole to be told from it, each with that pole.
fn hidden_roots(eq17: &Bordering, x: Range) -> Vec<(f64, f64)> {
    let beside_pole = |&root: &f64| {
        let pole = eq17
            .poles()
            .iter()
            .copied()
            .min_by(|a, b| (a - root).abs().total_cmp(&(b - root).abs()))?;
        // Under the lower limit, f64 has too few values between them to draw a curve.
        (1e-9 * pole.abs() + f64::MIN_POSITIVE..HIDDEN * (x.1 - x.0))
            .contains(&(pole - root).abs())
            .then_some((root, pole))
    };
    eq17.roots()
        .iter()
        .filter_map(beside_pole)
        .take(INSET_NAMES.len())
        .collect()
}

fn inset(eq17: &Bordering, name: &str, root: f64, pole: f64) -> Chart {
    let (gap, crossing) = (pole - root, eq17.right(root));
    let (far, near) = (root - 2.0 * gap, pole + 1.2 * gap);
    let x = (far.min(near), far.max(near));
    let reach = (eq17.left(far) - crossing).abs().max(gap.abs()) * 1.4;
    let digits = ((root.abs() / gap.abs()).log10().max(0.0) + 2.5) as usize;
    // The curve comes from the far side, and leaves the chart between the root and the pole.
    let (outward, level) = if gap > 0.0 {
        (Side::Right, 1.0)
    } else {
        (Side::Left, -1.0)
    };
    Chart::new(
        Axis::linear("λ′").range(x.0, x.1),
        Axis::linear("value of each side").range(crossing - reach, crossing + reach),
    )
    .title(&format!(
        "Inset {name}: {} from the asymptote",
        significant(gap.abs(), 2)
    ))
    .with_all(both_sides(eq17, x))
    .with(Mark::note(
        (root - 0.55 * gap, crossing),
        if gap > 0.0 { Side::Below } else { Side::Above },
        &format!("new {}", significant(root, digits)),
    ))
    .with(
        Mark::note(
            (pole, crossing + 0.6 * level * reach),
            outward,
            &format!("old {}", significant(pole, digits)),
        )
        .color(Color::GREY),
    )
}
