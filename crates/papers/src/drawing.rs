//! What the figures share, which lets them show any values: zeros, and runs that diverge.

use nalgebra::{DMatrix, DVector};
use plot::{Axis, Chart, Color, Figure, Handle, HeatMap, Mark, Page};

/// A logarithmic y axis for sizes that may be zero or may explode. Zeros are drawn at a place of
/// their own under the rest, and an explosion leaves by the top.
#[derive(Clone, Copy)]
pub(crate) struct Sizes {
    /// Values up to this count as zero.
    zero: f64,
    /// Where zeros are drawn, if there are any.
    floor: Option<f64>,
    /// NaN leaves the top of the axis to the values.
    top: f64,
}

impl Sizes {
    /// For errors or distances that begin at about `start`.
    pub(crate) fn from_start(values: impl IntoIterator<Item = f64>, start: f64) -> Self {
        let start = if start > 0.0 { start } else { 1.0 };
        let (zero, top) = (1e-12 * start, 1e4 * start);
        let (zeros, others): (Vec<f64>, Vec<f64>) = values.into_iter().partition(|&v| v <= zero);
        let finite = others.iter().copied().filter(|v| v.is_finite());
        let least = finite.reduce(f64::min).unwrap_or(10.0).min(top);
        let floor = 10_f64.powf((least.log10() + 1e-6).floor() - 1.0);
        let explodes = others.iter().any(|&v| v > top);
        Self {
            zero,
            floor: (!zeros.is_empty()).then_some(floor),
            top: if explodes { top } else { f64::NAN },
        }
    }

    pub(crate) fn chart(self, x: Axis, name: &str) -> Chart {
        let y = Axis::log(name).range(f64::NAN, self.top);
        match self.floor {
            Some(floor) => Chart::new(x, y.floor(floor, "≈ 0")),
            None => Chart::new(x, y),
        }
    }

    /// The height at which this size is drawn.
    pub(crate) fn height(self, size: f64) -> f64 {
        self.floor.filter(|_| size <= self.zero).unwrap_or(size)
    }

    /// The points as they are to be drawn.
    pub(crate) fn lift(self, points: impl IntoIterator<Item = (f64, f64)>) -> Vec<(f64, f64)> {
        Vec::from_iter(points.into_iter().map(|(x, y)| (x, self.height(y))))
    }
}

/// A figure of one row of charts, which is this many pixels high.
pub(crate) fn in_a_row(
    name: &str,
    title: &str,
    caption: &str,
    height: f64,
    charts: impl IntoIterator<Item = Chart>,
) -> Figure {
    Page::new(name, title, caption).row(height, charts).draw()
}

/// The starting weights, which a reader can drag within ±`reach`.
pub(crate) fn start_handle(start: &DVector<f64>, reach: f64) -> Handle {
    let handle = Handle::new("The starting weights", (start[0], start[1]));
    handle.free(["start[0]", "start[1]"], reach, 0.05)
}

/// A heat map of weights as they are learned. Small ones stay pale, so that they are seen to grow.
pub(crate) fn learned_map(title: &str, w: &DMatrix<f64>, axes: [&str; 2], limit: f64) -> HeatMap {
    HeatMap::new(title, w, axes[0], axes[1]).limit(limit.max(w.amax() / 1.5))
}

/// The mark in this colour, and under this name in the legend.
pub(crate) fn named(mark: Mark, color: Color, name: &str) -> Mark {
    mark.color(color).label(name)
}

/// Series `index` of several, of which the first twelve all look different.
pub(crate) fn series(line: Mark, index: usize) -> Mark {
    let line = line.color(Color::series(index));
    if (index + index / 6) % 2 == 1 {
        line.dashed()
    } else {
        line
    }
}

/// `sentence` and a space if `applies`, for a caption that follows the values.
pub(crate) fn when(applies: bool, sentence: &str) -> String {
    if applies {
        format!("{sentence} ")
    } else {
        String::new()
    }
}

/// What became of a run, for a caption that must be true of any values.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Fate {
    /// Within 2% of its goal.
    Arrived,
    Converging,
    /// No nearer and no further, to rounding.
    Level,
    Diverging,
}

impl Fate {
    /// From the run's distances from a goal of this size.
    pub(crate) fn of(distances: &[f64], size: f64) -> Self {
        let [first, last] = [distances.first(), distances.last()].map(|it| *it.unwrap_or(&1.0));
        match last / first {
            _ if first.max(last) <= 1e-12 * size => Self::Arrived,
            ratio if (ratio - 1.0).abs() < 1e-9 => Self::Level,
            ..0.02 => Self::Arrived,
            ..1.0 => Self::Converging,
            _ => Self::Diverging,
        }
    }
}
