//! Fitting labels along an edge of a chart or a heat map.

use plotters::style::text_anchor::HPos;
use report::words::amount;

use crate::canvas::{Canvas, Pen};
use crate::color::Color;
use crate::font::Font;

const FONT: Font = Font::SMALL;
/// The space between the edge and the labels, which clears a ring on the edge, and what is added to
/// it for leader lines.
const GAP: f64 = 7.0;
const LEADER: f64 = 9.0;
/// A level label that would have to move further than this is turned upright.
const MOST_SHIFT: f64 = 30.0;
/// Upright names may reach this far from the edge.
pub(crate) const DEEPEST: f64 = 160.0;
const MOST_LINES: usize = 3;
/// A key names this many places at most, and counts the rest.
const MOST_KEYED: usize = 200;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Edge {
    Top,
    Bottom,
    Left,
}

impl Edge {
    /// The room that labels may take, in pixels: from `start` to `end` along the edge, and `depth`
    /// away from it.
    pub(crate) fn margin(self, start: f64, end: f64, depth: f64) -> Margin {
        Margin {
            edge: self,
            start,
            end,
            depth,
        }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Margin {
    pub edge: Edge,
    start: f64,
    end: f64,
    depth: f64,
}

struct Label {
    /// The place that it names, and where its own middle is.
    at: f64,
    middle: f64,
    lines: Vec<String>,
    /// The length of edge that it takes, with the space around it.
    extent: f64,
}

pub(crate) struct Ruler {
    edge: Edge,
    /// Whether the text runs along the edge, and not away from it.
    along: bool,
    color: Color,
    labels: Vec<Label>,
    /// Says which name each number stands for, if the names did not fit.
    pub key: Vec<String>,
}

impl Ruler {
    /// Shows every name: level if it can, else upright, else as a number with a key.
    pub(crate) fn of_names(margin: Margin, ticks: &[(f64, String)]) -> Self {
        let places = || ticks.iter().map(|tick| tick.0);
        let spacing = match (places().reduce(f64::min), places().reduce(f64::max)) {
            (Some(first), Some(last)) if first < last => (last - first) / (ticks.len() - 1) as f64,
            _ => margin.end - margin.start,
        };
        let named = |along: bool, width: f64| {
            let labels = place(margin, ticks, along, width)?;
            let fits = |label: &Label| {
                let has_room = if along {
                    (label.middle - label.at).abs() <= MOST_SHIFT
                } else {
                    FONT.widest(&label.lines) <= margin.depth
                };
                has_room && label.lines.len() <= MOST_LINES
            };
            let all_fit = labels.iter().all(fits);
            all_fit.then(|| Self::new(margin.edge, along, Color::INK, labels))
        };
        let level = (margin.edge != Edge::Left).then(|| named(true, spacing - 8.0));
        let ruler = level.flatten().or_else(|| named(false, margin.depth));
        ruler.unwrap_or_else(|| Self::with_key(margin, ticks))
    }

    /// Numbers the places, and gives their names in the key.
    fn with_key(margin: Margin, ticks: &[(f64, String)]) -> Self {
        let numbered = || ticks.iter().zip(1_usize..);
        let numbers = Vec::from_iter(numbered().map(|((at, _), k)| (*at, k.to_string())));
        let heading = match margin.edge {
            Edge::Top => "Along the top:",
            Edge::Bottom => "Along the bottom:",
            Edge::Left => "Along the side:",
        };
        let mut key = vec![heading.to_owned()];
        let names = numbered().map(|((_, name), k)| format!("{k}: {name}"));
        key.extend(names.take(MOST_KEYED));
        if let rest @ 1.. = ticks.len().saturating_sub(MOST_KEYED) {
            key.push(format!("and {} more", amount(rest as f64)));
        }
        let ruler = Self::of_numbers(margin, &numbers);
        Self { key, ..ruler }
    }

    /// Shows all the numbers of a scale, or every second, fifth, tenth and so on.
    pub(crate) fn of_numbers(margin: Margin, ticks: &[(f64, String)]) -> Self {
        let along = margin.edge != Edge::Left;
        // Counting from 1, every fifth should be 5, 10, 15 and not 1, 6, 11.
        let offset = usize::from(ticks.len() > 3 && ticks[0].1 == "1" && ticks[2].1 == "3");
        let mut strides = (0..9).flat_map(|power| [1, 2, 5].map(|m| m * 10_usize.pow(power)));
        let thinned = |stride: usize| {
            let first = (offset * (stride - 1)).min(ticks.len().saturating_sub(1));
            let kept: Vec<_> = ticks.iter().skip(first).step_by(stride).cloned().collect();
            let labels = place(margin, &kept, along, f64::INFINITY)?;
            let apart = |[a, b]: &[Label; 2]| b.at - a.at >= a.extent.midpoint(b.extent);
            labels.array_windows().all(apart).then_some(labels)
        };
        let labels = strides.find_map(thinned).unwrap_or_default();
        Self::new(margin.edge, along, Color::GREY, labels)
    }

    fn new(edge: Edge, along: bool, color: Color, labels: Vec<Label>) -> Self {
        Self {
            edge,
            along,
            color,
            labels,
            key: Vec::new(),
        }
    }

    /// Leader lines are drawn once a label has moved so far that its place is in doubt.
    fn leader(&self) -> f64 {
        let astray = |label: &Label| (label.middle - label.at).abs() > 0.3 * label.extent;
        if self.labels.iter().any(astray) {
            LEADER
        } else {
            0.0
        }
    }

    /// How far the labels reach from the edge.
    pub(crate) fn depth(&self) -> f64 {
        let depth = |label: &Label| match self.along {
            true => FONT.height(label.lines.len()),
            false => FONT.widest(&label.lines),
        };
        let deepest = self.labels.iter().map(depth).reduce(f64::max);
        deepest.map_or(0.0, |depth| (GAP + self.leader() + depth).ceil())
    }

    /// The places that have a label.
    pub(crate) fn places(&self) -> impl Iterator<Item = f64> {
        self.labels.iter().map(|label| label.at)
    }

    /// Draws the labels. The edge lies at `line`: an x for the left edge, and otherwise a y.
    pub(crate) fn draw(&self, canvas: &mut Canvas, line: f64) {
        let point = |along: f64, away: f64| match self.edge {
            Edge::Top => (along, line - away),
            Edge::Bottom => (along, line + away),
            Edge::Left => (line - away, along),
        };
        let font = match (self.along, self.edge) {
            (true, _) => FONT.aligned(HPos::Center),
            (false, Edge::Left) => FONT.aligned(HPos::Right),
            (false, Edge::Bottom) => FONT.aligned(HPos::Right).turned(),
            (false, Edge::Top) => FONT.turned(),
        };
        let leader = self.leader();
        for label in &self.labels {
            if leader > 0.0 {
                let end = point(label.middle, leader + 2.0);
                let path = [point(label.at, 0.0), point(label.at, 3.0), end];
                canvas.line(&path, Pen::new(Color::GREY, 0.7));
            }
            let inset = if self.along {
                FONT.height(label.lines.len()) / 2.0
            } else {
                0.0
            };
            let at = point(label.middle, GAP + leader + inset);
            canvas.text(&label.lines, at, font.colored(self.color));
        }
    }
}

/// The labels wrapped to `width` and moved apart, if they then fit along the margin.
fn place(margin: Margin, ticks: &[(f64, String)], along: bool, width: f64) -> Option<Vec<Label>> {
    let label = |&(at, ref text): &(f64, String)| {
        let lines = FONT.wrap_words(text, width);
        let extent = match (along, lines.len()) {
            (true, _) => FONT.widest(&lines) + 7.0,
            (false, 0 | 1) => FONT.height(1),
            (false, count) => FONT.height(count) + 4.0,
        };
        Label {
            at,
            middle: at,
            lines,
            extent,
        }
    };
    let mut labels: Vec<_> = ticks.iter().map(label).collect();
    labels.sort_by(|a, b| a.at.total_cmp(&b.at));
    spread(labels, margin)
}

/// Keeps the labels in order, apart and within the margin, and moves them least. Less the extents
/// before it, each middle must be at least the last, so this is isotonic regression, solved by
/// pooling adjacent violators.
fn spread(mut labels: Vec<Label>, Margin { start, end, .. }: Margin) -> Option<Vec<Label>> {
    let (mut total, mut pools) = (0.0, Vec::<(f64, usize)>::new());
    for label in &mut labels {
        label.middle = total + label.extent / 2.0;
        let (mut mean, mut count) = (label.at - total - label.extent / 2.0, 1);
        while let Some((other, others)) = pools.pop_if(|pool| pool.0 > mean) {
            mean += (other - mean) * others as f64 / (count + others) as f64;
            count += others;
        }
        pools.push((mean, count));
        total += label.extent;
    }
    let means = pools.iter().flat_map(|&(mean, count)| vec![mean; count]);
    for (label, mean) in labels.iter_mut().zip(means) {
        label.middle += mean.min(end - total).max(start);
    }
    (total <= end - start).then_some(labels)
}
