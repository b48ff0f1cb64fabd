//! Eq. 17 for crowded eigenvalues. Each gap between old eigenvalues is drawn as wide as any other,
//! and is stretched so that its crossing lies in its middle. Each also has its own vertical scale,
//! since in mixed units the gaps differ by many orders of magnitude.

use std::ops::Range;

use border::Bordering;
use plot::{Axis, Chart};

use super::eigenvalues::{Point, is_coupled, labelled, marks, noise};
use crate::numbers::spaced;

const PER_CHART: usize = 6;
/// Of more crossings than this, only the lowest and the highest are drawn.
pub(super) const MOST_DRAWN: usize = 48;

/// The gap that holds one root.
struct Gap {
    low: f64,
    high: f64,
    /// The ratio of the root's distances from the two ends.
    odds: f64,
    /// The root's place in the drawn gap, from 0 to 1.
    place: f64,
}

impl Gap {
    fn of_root(eq17: &Bordering, k: usize) -> Self {
        let (root, poles) = (eq17.roots()[k], eq17.poles());
        let [below, above] = [k.wrapping_sub(1), k].map(|k| poles.get(k).copied());
        // An outer gap has no far end, so it mirrors the near one.
        let mirrored = |pole: Option<f64>| root + (root - pole.unwrap_or(root));
        let low = below.unwrap_or(mirrored(above));
        let high = above.unwrap_or(mirrored(below));
        // Closer than this to a pole, f64 has too few values between them to draw a curve.
        let resolved = |distance: f64| distance > (1e-11 * root.abs()).max(noise(eq17));
        let (odds, place) = match (resolved(root - low), resolved(high - root)) {
            (true, true) => ((root - low) / (high - root), 0.5),
            (true, false) => (1.0, 1.0),
            (false, true) => (1.0, 0.0),
            (false, false) => (f64::NAN, 0.5),
        };
        Self {
            low,
            high,
            odds,
            place,
        }
    }

    /// The λ′ at this share of the drawn gap, by a Möbius map that keeps the ends.
    fn at(&self, share: f64) -> f64 {
        let (up, down) = (self.odds * share, 1.0 - share);
        self.low + (self.high - self.low) * (up / (up + down))
    }
}

/// Charts that show every crossing apart from the others.
pub(super) fn charts(eq17: &Bordering) -> Vec<Chart> {
    let count = eq17.roots().len();
    let size = count.div_ceil(count.div_ceil(PER_CHART));
    let drawn = |start: usize| chart(eq17, start..(start + size).min(count));
    if count <= MOST_DRAWN {
        return (0..count).step_by(size).map(drawn).collect();
    }
    let lowest = (0..MOST_DRAWN / 2).step_by(PER_CHART);
    let highest = (count - MOST_DRAWN / 2..count).step_by(PER_CHART);
    lowest.chain(highest).map(drawn).collect()
}

fn chart(eq17: &Bordering, roots: Range<usize>) -> Chart {
    let (mut left, mut right, mut new) = (Vec::new(), Vec::new(), Vec::new());
    for k in roots.clone() {
        let (gap, root) = (Gap::of_root(eq17, k), eq17.roots()[k]);
        let x = |share: f64| k as f64 + share;
        let swing = (eq17.left(gap.at(0.25)) - eq17.left(gap.at(0.75))).abs();
        let y = |side: f64| (side - eq17.right(root)) / swing.max(gap.at(0.75) - gap.at(0.25));
        let inner = spaced(0.002, 0.998, 30).map(|share| (x(share), gap.at(share)));
        // Next to a pole that it is coupled to, the curve runs off the chart.
        let end = |pole: usize, y: f64| if is_coupled(eq17, pole) { y } else { f64::NAN };
        left.push((x(0.0), end(k.wrapping_sub(1), f64::INFINITY)));
        left.extend(inner.clone().map(|(x, lambda)| (x, y(eq17.left(lambda)))));
        left.extend([(x(1.0), end(k, f64::NEG_INFINITY)), (x(1.0), f64::NAN)]);
        right.extend(inner.map(|(x, lambda)| (x, y(eq17.right(lambda)))));
        right.push((x(1.0), f64::NAN));
        new.push((x(gap.place), root));
    }
    let poles = roots.start.max(1)..=roots.end.min(eq17.poles().len());
    let old: Vec<Point> = poles.map(|k| (k as f64, eq17.poles()[k - 1])).collect();
    let crossings = new.iter().map(|&(x, _)| (x, 0.0)).collect();
    let y = Axis::linear("each side, rescaled").ticks([(0.0, "")]);
    let x = (roots.start as f64 - 0.1, roots.end as f64 + 0.1);
    let places: Vec<_> = old.iter().map(|pole| pole.0).collect();
    let (first, last) = (roots.start + 1, roots.end);
    labelled(eq17, x, y.range(-1.5, 1.5), &old, &new)
        .title(&format!("Crossings {first} to {last}, stretched apart"))
        .with_all(marks(left, right, &places, crossings))
}
