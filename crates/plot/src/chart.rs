use plotters::style::text_anchor::HPos;

use crate::area::Area;
use crate::axis::{Axis, Frame, Scale};
use crate::canvas::{Canvas, Pen, snapped};
use crate::color::Color;
use crate::font::Font;
use crate::legend;
use crate::mark::Mark;
use crate::notes;
use crate::ruler::{DEEPEST, Edge, Margin, Ruler};

/// The part of a row's height that is for one line of tick labels and the axis name. A chart that
/// needs more grows downward.
const FOOT: f64 = 40.0;
const GAP: f64 = 5.0;
const LEAST_HEIGHT: f64 = 30.0;
const NAME: Font = Font {
    align: HPos::Center,
    ..Font::BODY
};

/// Marks on two named axes. Later marks lie over earlier ones.
#[derive(Debug, Clone)]
pub struct Chart {
    pub(crate) title: String,
    pub(crate) x: Axis,
    pub(crate) y: Axis,
    top: Option<Axis>,
    pub(crate) marks: Vec<Mark>,
    equal_units: bool,
}

impl Chart {
    /// An empty chart.
    pub fn new(x: Axis, y: Axis) -> Self {
        Self {
            title: String::new(),
            x,
            y,
            top: None,
            marks: Vec::new(),
            equal_units: false,
        }
    }

    /// Puts a heading over it.
    pub fn title(mut self, title: &str) -> Self {
        self.title = title.to_owned();
        self
    }

    /// Adds a mark.
    pub fn with(self, mark: Mark) -> Self {
        self.with_all([mark])
    }

    /// Adds several marks.
    pub fn with_all(mut self, marks: impl IntoIterator<Item = Mark>) -> Self {
        self.marks.extend(marks);
        self
    }

    /// Makes a unit as long on one axis as on the other, so that angles are true. It does nothing
    /// if only one axis is logarithmic.
    pub fn equal_units(mut self) -> Self {
        self.equal_units = self.x.log == self.y.log;
        self
    }

    /// Labels these values of x along the top edge, under `name`.
    pub fn above(
        mut self,
        name: &str,
        ticks: impl IntoIterator<Item = (f64, impl ToString)>,
    ) -> Self {
        self.top = Some(Axis::linear(name).ticks(ticks));
        self
    }

    /// The width at which the labels of its edges read well.
    pub(crate) fn least_width(&self) -> f64 {
        let above = self.top.as_ref().map_or(0, Axis::name_count);
        (100.0 + 36.0 * self.x.name_count().max(above) as f64).clamp(220.0, 350.0)
    }

    /// Draws the chart from the top of `outer`, and returns where it ends. A `held` frame is kept,
    /// and only moves down if the text above it needs the room.
    pub(crate) fn draw(&self, canvas: &mut Canvas, outer: Area, held: Option<Frame>) -> f64 {
        let mut frame = held.unwrap_or_else(|| self.frame(outer));
        let y_name = self.y_name(frame.area.height());
        let inner = outer.left + NAME.height(y_name.len());
        let (centre, _) = frame.area.centre();
        // A name is centred on the chart, as far as it stays within the panel.
        let name = |canvas: &Canvas, axis: &Axis, top: f64| {
            let lines = NAME.wrap(&axis.name, outer.right - inner);
            let half = NAME.widest(&lines) / 2.0;
            let middle = centre.min(outer.right - half).max(inner + half);
            canvas.paragraph(&lines, (middle, top), NAME)
        };
        let level = |axis: &Axis, edge: Edge| {
            let margin = edge.margin(frame.area.left - 8.0, outer.right + 6.0, DEEPEST);
            ruler(axis, frame.x, margin, frame.area.left, frame.area.right)
        };
        let (bottom, mut key) = (level(&self.x, Edge::Bottom), Vec::new());
        let mut top = outer.top.max(frame.area.top);
        if let Some(axis) = &self.top {
            let ruler = level(axis, Edge::Top);
            top = top.max(name(canvas, axis, outer.top) + ruler.depth() + 2.0);
            ruler.draw(canvas, top);
            key.push(ruler.key);
        }
        let corner = (frame.area.left, top);
        let area = Area::at(corner, frame.area.width(), frame.area.height());
        let left = self.left_ruler(frame.y, area.top, area.height(), outer.width());

        let grid = Pen::new(Color::GRID, 1.0);
        for x in bottom.places() {
            canvas.line(&[(x, area.bottom), (x, area.top)], grid);
        }
        for y in left.places() {
            canvas.line(&[(area.left, y), (area.right, y)], grid);
        }
        canvas.line(&area.outline()[2..], Pen::new(Color::GREY, 1.0));
        bottom.draw(canvas, area.bottom);
        left.draw(canvas, area.left);
        let half = NAME.widest(&y_name) / 2.0;
        let middle = area.centre().1.max(area.top - 6.0 + half);
        canvas.text(&y_name, (outer.left.midpoint(inner), middle), NAME.turned());
        let end =
            name(canvas, &self.x, area.bottom + bottom.depth().max(GAP) + 3.0).max(middle + half);

        frame.area = area;
        canvas.first_frame.get_or_insert(frame);
        canvas.ink.clear();
        self.marks.iter().for_each(|mark| mark.draw(canvas, frame));
        let notes: Vec<_> = self.marks.iter().filter_map(Mark::as_note).collect();
        key.extend([bottom.key, left.key]);
        key.push(notes::draw(canvas, &notes, frame));
        if !self.marks.iter().any(|mark| mark.shows(frame)) {
            key.push(vec!["No value lies within these axes.".to_owned()]);
        }
        legend::draw_key(canvas, &key, (outer.left, end + 4.0), outer.width())
    }

    /// The scales, and the area that is left for them beside the labels of the y axis.
    fn frame(&self, outer: Area) -> Frame {
        let points = || self.marks.iter().flat_map(|mark| &mark.points);
        let mut x = self.x.scale(points().map(|point| point.0));
        let mut y = self.y.scale(points().map(|point| point.1));
        if self.equal_units {
            (x, y) = (
                x.at_least(y.half_span() / 3.0),
                y.at_least(x.half_span() / 3.0),
            );
        }
        let aspect = x.half_span() / y.half_span();
        let mut height = (outer.height() - FOOT).max(LEAST_HEIGHT);
        loop {
            let labels = self.left_ruler(y, outer.top, height, outer.width()).depth();
            let left = outer.left + NAME.height(self.y_name(height).len()) + GAP + labels.max(22.0);
            let mut width = (outer.right - 8.0 - left).max(LEAST_HEIGHT);
            if self.equal_units {
                // A lower chart has other labels, so its margin is found anew.
                if width / aspect < height - 0.5 {
                    height = width / aspect;
                    continue;
                }
                width = height * aspect;
            }
            let (width, height) = snapped((width, height));
            let area = Area::at((left, outer.top), width, height);
            return Frame { area, x, y };
        }
    }

    fn left_ruler(&self, y: Scale, top: f64, height: f64, width: f64) -> Ruler {
        let depth = DEEPEST.min(0.35 * width);
        let margin = Edge::Left.margin(top - 7.0, top + height + 6.0, depth);
        ruler(&self.y, y, margin, top + height, top)
    }

    fn y_name(&self, height: f64) -> Vec<String> {
        NAME.wrap_upright(&self.y.name, height + 12.0)
    }
}

/// The labels of an axis whose lower end is at the pixel `from` and whose upper end is at `to`.
fn ruler(axis: &Axis, scale: Scale, margin: Margin, from: f64, to: f64) -> Ruler {
    let spacing = match margin.edge {
        Edge::Left => 44.0,
        Edge::Top | Edge::Bottom => 56.0,
    };
    let labels = axis.labels(scale, (to - from).abs() / spacing).into_iter();
    let ticks: Vec<_> = labels
        .map(|(at, label)| (from + at * (to - from), label))
        .collect();
    if axis.name_count() > 0 {
        Ruler::of_names(margin, &ticks)
    } else {
        Ruler::of_numbers(margin, &ticks)
    }
}
