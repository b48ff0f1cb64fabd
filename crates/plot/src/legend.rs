//! The legend stands above its chart, where it can hide no data.

use crate::Mark;
use crate::canvas::{Area, Canvas, Font, Point};

const LINE: f64 = 18.0;
const SAMPLE: f64 = 18.0;
const FONT: Font = Font {
    size: 12.0,
    ..Font::BODY
};

pub(crate) struct Legend<'a>(Vec<(Point, &'a Mark, String)>);

impl<'a> Legend<'a> {
    /// Flows the labelled marks into lines of this width.
    pub(crate) fn new(marks: &'a [Mark], width: f64) -> Self {
        let (mut x, mut y) = (0.0, 0.0);
        let entries = marks.iter().filter_map(|mark| {
            let label = FONT.fit(mark.label.as_ref()?, width - SAMPLE - 5.0);
            let length = SAMPLE + 5.0 + FONT.width(&label);
            if x > 0.0 && x + length > width {
                (x, y) = (0.0, y + LINE);
            }
            let at = (x, y);
            x += length + 12.0;
            Some((at, mark, label))
        });
        Self(entries.collect())
    }

    pub(crate) fn height(&self) -> f64 {
        self.0.last().map_or(0.0, |((_, y), ..)| y + LINE)
    }

    pub(crate) fn draw(&self, canvas: &Canvas, (left, top): Point) {
        for ((x, y), mark, label) in &self.0 {
            let sample = Area::at((left + x, top + y + 2.0), SAMPLE, 11.0);
            mark.draw_sample(canvas, sample);
            canvas.text(label, (sample.right + 5.0, sample.centre().1), FONT);
        }
    }
}
