use plotters::style::text_anchor::HPos;

use crate::canvas::{Area, Canvas, Font, Pen};
use crate::legend::Legend;
use crate::mark::Frame;
use crate::{Axis, Color, Mark};

/// Room for an axis name, and for one line of tick labels.
const NAME: f64 = 22.0;
const TICKS: f64 = 18.0;
/// Longer tick labels are cut short.
const LONGEST_LABEL: f64 = 130.0;

/// Marks on two named axes. Later marks lie over earlier ones.
#[derive(Debug, Clone)]
pub struct Chart {
    pub(crate) title: String,
    x: Axis,
    y: Axis,
    marks: Vec<Mark>,
    equal_units: bool,
}

impl Chart {
    /// An empty chart.
    pub fn new(x: Axis, y: Axis) -> Self {
        Self {
            title: String::new(),
            x,
            y,
            marks: Vec::new(),
            equal_units: false,
        }
    }

    /// Puts a heading over it.
    pub fn title(self, title: &str) -> Self {
        Self {
            title: title.to_owned(),
            ..self
        }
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

    /// Makes a unit as long on one axis as on the other, so that angles are true.
    pub fn equal_units(self) -> Self {
        Self {
            equal_units: true,
            ..self
        }
    }

    pub(crate) fn legend(&self, width: f64) -> Legend<'_> {
        Legend::new(&self.marks, width)
    }

    pub(crate) fn draw(&self, canvas: &Canvas, outer: Area) {
        let points = || self.marks.iter().flat_map(|mark| &mark.points);
        let x = self.x.scale(points().map(|point| point.0));
        let y = self.y.scale(points().map(|point| point.1));

        let y_labels = self.y.labels(y, outer.height() / 48.0);
        let left = outer.left + NAME + widest(&y_labels).max(20.0) + 6.0;
        let mut area = Area {
            left,
            right: outer.right - 8.0,
            bottom: outer.bottom - NAME - TICKS,
            ..outer
        };
        if self.equal_units {
            let unit = (area.width() / x.half_span()).min(area.height() / y.half_span());
            area = Area::at(
                (area.left, area.top),
                unit * x.half_span(),
                unit * y.half_span(),
            );
        }
        let frame = Frame { area, x, y };
        let x_labels = self.x.labels(x, area.width() / 56.0);

        for &(at, _) in &x_labels {
            grid_line(canvas, frame, (at, 0.0), (at, 1.0));
        }
        for &(at, _) in &y_labels {
            grid_line(canvas, frame, (0.0, at), (1.0, at));
        }
        canvas.line(&area.outline()[2..], Pen::new(Color::GREY, 1.0));
        self.marks.iter().for_each(|mark| mark.draw(canvas, frame));

        for (at, label) in spaced(&x_labels, |label| {
            (Font::SMALL.width(label) + 4.0) / area.width()
        }) {
            let place = (frame.at_fraction((at, 0.0)).0, area.bottom + 12.0);
            canvas.text(&label, place, Font::SMALL.aligned(HPos::Center));
        }
        for (at, label) in spaced(&y_labels, |_| 13.0 / area.height()) {
            let place = (area.left - 6.0, frame.at_fraction((0.0, at)).1);
            canvas.text(&label, place, Font::SMALL.aligned(HPos::Right));
        }
        let (centre_x, centre_y) = area.centre();
        let x_name = Font::BODY.fit(&self.x.name, outer.width());
        let y_name = Font::BODY.fit(&self.y.name, outer.height());
        canvas.text(
            &x_name,
            (centre_x, area.bottom + TICKS + 13.0),
            Font::BODY.aligned(HPos::Center),
        );
        canvas.text(&y_name, (outer.left + 7.0, centre_y), Font::BODY.turned());
    }
}

fn grid_line(canvas: &Canvas, frame: Frame, from: (f64, f64), to: (f64, f64)) {
    canvas.line(
        &[from, to].map(|end| frame.at_fraction(end)),
        Pen::new(Color::GRID, 1.0),
    );
}

fn widest(labels: &[(f64, String)]) -> f64 {
    let widths = labels.iter().map(|(_, label)| Font::SMALL.width(label));
    widths.fold(0.0, f64::max).min(LONGEST_LABEL)
}

/// The labels that remain when none may touch another. `extent` is a label's share of the axis.
fn spaced(labels: &[(f64, String)], extent: impl Fn(&str) -> f64) -> Vec<(f64, String)> {
    let mut kept: Vec<(f64, String)> = Vec::new();
    for (at, label) in labels {
        let label = Font::SMALL.fit(label, LONGEST_LABEL);
        let clear = |(last, before): &(f64, String)| {
            (at - last).abs() >= extent(before).midpoint(extent(&label))
        };
        if kept.last().is_none_or(clear) {
            kept.push((*at, label));
        }
    }
    kept
}
