use crate::area::{Area, Point};
use crate::axis::Frame;
use crate::canvas::{Canvas, Ink, Pen};
use crate::clip::visible_runs;
use crate::color::Color;
use crate::grey::{self, Look};
use crate::notes::{Note, Side};

/// One thing drawn on a [`Chart`](crate::Chart), in the units of its axes. Where it leaves its
/// chart, a triangle outside the edge says so.
#[derive(Debug, Clone)]
pub struct Mark {
    shape: Shape,
    /// A coordinate that the shape does not use is NaN, which no axis counts.
    pub(crate) points: Vec<Point>,
    pen: Pen,
    pub(crate) label: Option<String>,
    is_endless: bool,
}

#[derive(Debug, Clone)]
enum Shape {
    Line,
    Dots,
    Rings,
    Band,
    /// For each bar, two opposite corners and the point that it stands for.
    Bars,
    /// The two ends of each bar.
    ErrorBars,
    Vertical,
    Horizontal,
    Arrow,
    Note(String, Side),
}

impl Shape {
    /// How it is drawn, unless its mark says otherwise.
    fn pen(&self) -> Pen {
        match self {
            Self::Line | Self::Dots => Pen::new(Color::BLUE, 2.0),
            Self::Rings => Pen::new(Color::INK, 1.4),
            Self::Band => Pen::new(Color::BLUE, 0.0).faded(0.2),
            Self::Bars => Pen::new(Color::BLUE, 0.0),
            Self::ErrorBars => Pen::new(Color::BLUE, 1.4),
            Self::Vertical | Self::Horizontal => Pen::new(Color::GREY, 1.1),
            Self::Arrow => Pen::new(Color::BLUE, 2.6),
            Self::Note(..) => Pen::new(Color::INK, 0.0),
        }
    }
}

impl Mark {
    fn new(shape: Shape, points: impl IntoIterator<Item = Point>) -> Self {
        Self {
            pen: shape.pen(),
            shape,
            points: points.into_iter().collect(),
            label: None,
            is_endless: false,
        }
    }

    /// A curve through the points. A NaN breaks it.
    pub fn line(points: impl IntoIterator<Item = (f64, f64)>) -> Self {
        Self::new(Shape::Line, points)
    }

    /// A filled circle on each point.
    pub fn dots(points: impl IntoIterator<Item = (f64, f64)>) -> Self {
        Self::new(Shape::Dots, points)
    }

    /// An open circle around each point, large enough to hold a dot.
    pub fn rings(points: impl IntoIterator<Item = (f64, f64)>) -> Self {
        Self::new(Shape::Rings, points)
    }

    /// A tinted region, from `(x, low, high)` at each x.
    pub fn band(points: impl IntoIterator<Item = (f64, f64, f64)>) -> Self {
        let known = |&(x, low, high): &(f64, f64, f64)| ![x, low, high].iter().any(|v| v.is_nan());
        let points: Vec<_> = points.into_iter().filter(known).collect();
        let lower = points.iter().map(|&(x, low, _)| (x, low));
        let upper = points.iter().rev().map(|&(x, _, high)| (x, high));
        Self::new(Shape::Band, lower.chain(upper))
    }

    /// A bar of this width from zero to each point.
    pub fn bars(points: impl IntoIterator<Item = (f64, f64)>, width: f64) -> Self {
        let corners = |(x, y): Point| [(x - width / 2.0, 0.0), (x + width / 2.0, y), (x, y)];
        Self::new(Shape::Bars, points.into_iter().flat_map(corners))
    }

    /// An upright bar with caps, from `(x, low, high)` at each x.
    pub fn error_bars(bars: impl IntoIterator<Item = (f64, f64, f64)>) -> Self {
        let ends = bars
            .into_iter()
            .flat_map(|(x, low, high)| [(x, low), (x, high)]);
        Self::new(Shape::ErrorBars, ends)
    }

    /// A guide across the whole chart at this x.
    pub fn vertical(x: f64) -> Self {
        Self::new(Shape::Vertical, [(x, f64::NAN)])
    }

    /// A guide across the whole chart at this y.
    pub fn horizontal(y: f64) -> Self {
        Self::new(Shape::Horizontal, [(f64::NAN, y)])
    }

    /// An arrow from the origin.
    pub fn arrow(tip: (f64, f64)) -> Self {
        Self::new(Shape::Arrow, [(0.0, 0.0), tip])
    }

    /// A few words about a point, on this side of it if that is clear of other marks and text.
    /// Otherwise they take the nearest clear place, or stand under the chart. They are left out if
    /// the point is off the chart.
    pub fn note(at: (f64, f64), side: Side, text: &str) -> Self {
        Self::new(Shape::Note(text.to_owned(), side), [at])
    }

    /// Draws it in this colour.
    pub fn color(mut self, color: Color) -> Self {
        self.pen.color = color;
        self
    }

    /// Names it in the legend.
    pub fn label(mut self, label: &str) -> Self {
        self.label = Some(label.to_owned());
        self
    }

    /// Dashes its line.
    pub fn dashed(mut self) -> Self {
        self.pen.dashed = true;
        self
    }

    /// Makes its line thinner, or its dots smaller.
    pub fn thin(mut self) -> Self {
        self.pen.width *= 0.55;
        self
    }

    /// Makes it thin and pale, as one of many in the background.
    pub fn faint(mut self) -> Self {
        self.pen = self.pen.faded(0.5);
        self.thin()
    }

    /// Lets it leave the chart unsaid, as a contour or an asymptote is meant to.
    pub fn endless(mut self) -> Self {
        self.is_endless = true;
        self
    }

    /// Its label, or a note's words.
    pub(crate) fn name(&self) -> Option<&str> {
        (self.label.as_deref()).or(self.as_note().map(|note| note.text))
    }

    pub(crate) fn kind(&self) -> &'static str {
        match self.shape {
            Shape::Line => "line",
            Shape::Dots => "dot",
            Shape::Rings => "ring",
            Shape::Band => "band",
            Shape::Bars => "bar",
            Shape::ErrorBars => "error bar",
            Shape::Vertical | Shape::Horizontal => "guide",
            Shape::Arrow => "arrow",
            Shape::Note(..) => "note",
        }
    }

    /// The x, y, low and high that it was given for each point, with NaN for those it has not.
    pub(crate) fn numbers(&self) -> Vec<[f64; 4]> {
        let (points, none) = (&self.points, f64::NAN);
        let point = |at: &Point| [at.0, at.1, none, none];
        let upright = |(low, high): (&Point, &Point)| [low.0, none, low.1, high.1];
        let pairs = points.chunks_exact(2).map(|ends| (&ends[0], &ends[1]));
        let sides = points.iter().zip(points.iter().rev());
        match self.shape {
            Shape::Band => sides.take(points.len() / 2).map(upright).collect(),
            Shape::ErrorBars => pairs.map(upright).collect(),
            Shape::Bars => points.iter().skip(2).step_by(3).map(point).collect(),
            Shape::Arrow => vec![point(&points[1])],
            _ => points.iter().map(point).collect(),
        }
    }

    /// Its look, if a reader must tell it from others by that. A note names an unlabelled arrow or guide.
    pub(crate) fn series_look(&self) -> Option<Look> {
        let (kind, is_series) = match self.shape {
            Shape::ErrorBars | Shape::Note(..) => return None,
            Shape::Vertical | Shape::Horizontal => ("line", false),
            Shape::Band | Shape::Arrow => (self.kind(), false),
            _ => (self.kind(), self.pen.opacity == 1.0),
        };
        let look = (kind, self.pen.dashed, self.pen.width < 1.3);
        (is_series || self.label.is_some()).then_some((look, self.pen.color))
    }

    pub(crate) fn as_note(&self) -> Option<Note<'_>> {
        let Shape::Note(text, side) = &self.shape else {
            return None;
        };
        Some(Note {
            text,
            side: *side,
            at: self.points[0],
            color: self.pen.color,
        })
    }

    /// Whether it draws data, and is no mere guide, within `frame`.
    pub(crate) fn shows(&self, frame: Frame) -> bool {
        let points: Vec<_> = self.points.iter().map(|&at| frame.place(at)).collect();
        match self.shape {
            Shape::Vertical | Shape::Horizontal => false,
            // A curve that is played from its start has no segment yet, and nothing is hidden.
            Shape::Line if points.len() < 2 => points.iter().all(|&at| frame.area.contains(at)),
            Shape::Line | Shape::Arrow | Shape::ErrorBars => {
                !visible_runs(&points, frame.area).is_empty()
            }
            Shape::Band | Shape::Bars => !points.is_empty(),
            _ => points.iter().any(|&at| frame.area.contains(at)),
        }
    }

    pub(crate) fn draw(&self, canvas: &mut Canvas, frame: Frame) {
        let points: Vec<_> = self.points.iter().map(|&at| frame.place(at)).collect();
        self.paint(canvas, &points, frame.area);
        let mut said: Vec<Point> = Vec::new();
        for beyond in self.beyond(&points, frame.area) {
            let (x, y) = frame.area.clamp(beyond);
            let is_apart = |at: &Point| (at.0 - x).abs() + (at.1 - y).abs() > 9.001;
            if said.iter().all(is_apart) {
                said.push((x, y));
                canvas.pointer(frame.area, beyond, self.pen);
            }
        }
    }

    /// The places outside `area` at which it leaves, or where it lies if it never enters.
    fn beyond(&self, points: &[Point], area: Area) -> Vec<Point> {
        let (x, y) = area.centre();
        let mut places = match self.shape {
            _ if self.is_endless => Vec::new(),
            Shape::Line | Shape::Arrow => {
                let runs = visible_runs(points, area.grown(1.0));
                let ends = runs.iter().flat_map(|run| [run[0], run[run.len() - 1]]);
                let first = points.iter().find(|at| !(at.0 + at.1).is_nan());
                ends.chain(first.filter(|_| runs.is_empty()).copied())
                    .collect()
            }
            Shape::Dots | Shape::Rings | Shape::ErrorBars => points.to_vec(),
            Shape::Bars => points.iter().copied().skip(2).step_by(3).collect(),
            Shape::Vertical if self.label.is_some() => vec![(points[0].0, y)],
            Shape::Horizontal if self.label.is_some() => vec![(x, points[0].1)],
            _ => Vec::new(),
        };
        places.retain(|&at| !(at.0 + at.1).is_nan() && !area.contains(at));
        places
    }

    /// Draws a sample of the mark that fills `area`, for a legend.
    pub(crate) fn draw_sample(&self, canvas: &mut Canvas, area: Area) {
        let (x, y) = area.centre();
        let points = match self.shape {
            Shape::Line | Shape::Arrow => vec![(area.left, y), (area.right, y)],
            Shape::ErrorBars => vec![(x, area.top), (x, area.bottom)],
            Shape::Band => area.outline().to_vec(),
            Shape::Bars => vec![(area.left, area.top), (area.right, area.bottom), (x, y)],
            Shape::Vertical => {
                return canvas.line(&[(area.left, y), (area.right, y)], self.pen(canvas));
            }
            _ => vec![(x, y)],
        };
        self.paint(canvas, &points, area);
    }

    fn pen(&self, canvas: &Canvas) -> Pen {
        let varies = self
            .series_look()
            .is_some_and(|look| canvas.clashing.contains(&look));
        let mut pen = self.pen;
        match (varies, pen.color, &self.shape) {
            // Ink is for the curve that matters most, so that one grows bolder and keeps its line whole.
            (true, Color::INK, Shape::Line) if self.label.is_some() => pen.width *= 1.6,
            (false, ..) | (_, Color::INK, _) => {}
            _ => pen.variant = pen.color.rank().unwrap_or(0),
        }
        pen
    }

    fn paint(&self, canvas: &mut Canvas, points: &[Point], area: Area) {
        let pen = self.pen(canvas);
        let mut stroke = |points: &[Point]| {
            visible_runs(points, area)
                .iter()
                .for_each(|run| canvas.line(run, pen))
        };
        let inside = points.iter().copied().filter(|&point| area.contains(point));
        match &self.shape {
            Shape::Line => stroke(points),
            Shape::Vertical => stroke(&[(points[0].0, area.top), (points[0].0, area.bottom)]),
            Shape::Horizontal => stroke(&[(area.left, points[0].1), (area.right, points[0].1)]),
            Shape::Dots => inside.for_each(|at| canvas.circle(at, 1.8 * pen.width, pen, true)),
            Shape::Rings => inside.for_each(|at| canvas.circle(at, 5.5, pen, false)),
            Shape::Band => {
                let mut outline: Vec<_> = points.iter().map(|&at| area.clamp(at)).collect();
                outline.extend(outline.first().copied());
                canvas.polygon(&outline, pen);
                if pen.variant > 0 {
                    canvas.line(&outline, Pen::new(pen.color, 0.6));
                }
            }
            Shape::Bars => {
                for corners in points.chunks_exact(3) {
                    bar(canvas, [corners[0], corners[1]], area, pen);
                }
            }
            Shape::ErrorBars => {
                points.chunks_exact(2).for_each(&mut stroke);
                inside.for_each(|(x, y)| stroke(&[(x - 3.5, y), (x + 3.5, y)]));
            }
            Shape::Arrow => visible_runs(points, area)
                .iter()
                .for_each(|run| arrow(canvas, run[0], run[1], pen)),
            // The chart places these, once it knows what room is left.
            Shape::Note(..) => {}
        }
    }
}

fn bar(canvas: &mut Canvas, corners: [Point; 2], area: Area, pen: Pen) {
    if (corners[1].0 + corners[1].1).is_nan() {
        return;
    }
    let [(left, base), (right, end)] = corners.map(|corner| area.clamp(corner));
    let bar = Area::at((left, base.min(end)), right - left, (end - base).abs());
    canvas.fill(bar, pen.faded(grey::tint(pen.variant)));
    if pen.variant > 0 {
        canvas.line(&bar.outline(), Pen::new(pen.color, 1.0));
    }
}

fn arrow(canvas: &mut Canvas, from: Point, tip: Point, pen: Pen) {
    let length = (tip.0 - from.0).hypot(tip.1 - from.1).max(1e-9);
    let (dx, dy) = ((tip.0 - from.0) / length, (tip.1 - from.1) / length);
    let behind = |back: f64, aside: f64| {
        (
            tip.0 - back * dx - aside * dy,
            tip.1 - back * dy + aside * dx,
        )
    };
    if length < 1.0 {
        return canvas.circle(tip, 3.0, pen, true);
    }
    canvas.line(&[from, behind(length.min(10.0), 0.0)], pen);
    canvas
        .ink
        .push(Ink::Patch(Area::around(behind(7.0, 0.0), 14.0, 14.0)));
    canvas.polygon(&[tip, behind(13.0, 5.0), behind(13.0, -5.0)], pen);
}
