//! The marks and labels that every chart of Eq. 17 has.

use border::Bordering;
use plot::{Axis, Chart, Color, Mark};
use report::{distinct_digits, fixed, significant};

pub(super) type Point = (f64, f64);

pub(super) const Y: &str = "value of each side";

/// The left side, the right side, the asymptotes at `poles` and the crossings.
pub(super) fn marks(
    left: Vec<Point>,
    right: Vec<Point>,
    poles: &[f64],
    crossings: Vec<Point>,
) -> [Mark; 4] {
    let upright = |&x: &f64| [f64::NEG_INFINITY, f64::INFINITY, f64::NAN].map(|y| (x, y));
    let asymptotes = Mark::line(poles.iter().flat_map(upright)).color(Color::GREY);
    [
        Mark::line(left).endless(),
        Mark::line(right).color(Color::ORANGE).endless(),
        asymptotes.dashed().thin().endless(),
        Mark::dots(crossings).color(Color::INK),
    ]
}

/// A chart with the old eigenvalues along its top and the new ones along its bottom. Each is
/// given as its place and its value.
pub(super) fn labelled(
    eq17: &Bordering,
    x: (f64, f64),
    y: Axis,
    old: &[Point],
    new: &[Point],
) -> Chart {
    let ticks = |values: &[Point]| -> Vec<_> {
        let same = |a: &Point, b: &Point| (b.0 - a.0).abs() <= 1e-11 * (x.1 - x.0);
        let tick = |equal: &[Point]| match (label(eq17, equal[0].1), equal.len()) {
            (label, 1) => (equal[0].0, label),
            (label, times) => (equal[0].0, format!("{label} ({times} times)")),
        };
        values.chunk_by(same).map(tick).collect()
    };
    let x = Axis::linear("new eigenvalues, λ′").range(x.0, x.1);
    let chart = Chart::new(x.ticks(ticks(new)), y);
    if old.is_empty() {
        chart
    } else {
        chart.above("old eigenvalues, λ", ticks(old))
    }
}

/// Eigenvalues closer together than this differ by rounding error only.
pub(super) fn noise(eq17: &Bordering) -> f64 {
    1e-14 * eq17.roots().amax()
}

/// Whether the new feature couples to mode `k`, so that the left side has a pole there.
pub(super) fn is_coupled(eq17: &Bordering, k: usize) -> bool {
    let coupling = eq17.couplings().get(k);
    coupling.is_some_and(|it| it.abs() > noise(eq17))
}

/// An eigenvalue, with digits enough to differ from the others, old and new. From 1 to 1000 it has
/// the paper's two decimals at least.
fn label(eq17: &Bordering, value: f64) -> String {
    if value.abs() <= noise(eq17) {
        return "0".to_owned();
    }
    let others = eq17.roots().iter().chain(eq17.poles()).copied();
    let near =
        others.filter(|other| (noise(eq17)..0.02 * value.abs()).contains(&(other - value).abs()));
    let whole = (value.abs().log10() + 1e-9).floor() + 1.0;
    let usual = if (1.0..=3.0).contains(&whole) {
        whole as usize + 2
    } else {
        3
    };
    let needed = near.map(|other| distinct_digits([value, other], usual));
    match needed.max().unwrap_or(usual) {
        digits if (-3.0..=3.0).contains(&whole) => fixed(value, (digits as f64 - whole) as usize),
        digits => significant(value, digits),
    }
}
