//! The legend stands above its panel and the key under it, where they can hide no data.
//!
//! Each is drawn downward from a top left corner, and returns where it ends.

use crate::area::{Area, Point};
use crate::canvas::Canvas;
use crate::color::Color;
use crate::font::Font;
use crate::mark::Mark;

const SAMPLE: f64 = 22.0;

/// Draws a sample and the label of each mark that has one.
pub(crate) fn draw(canvas: &mut Canvas, marks: &[Mark], corner: Point, width: f64) -> f64 {
    let labelled = marks
        .iter()
        .filter_map(|mark| Some((Some(mark), mark.label.as_ref()?)));
    flow(canvas, labelled, corner, width, 0.0)
}

/// Lists, in columns, what found no room in a panel itself.
pub(crate) fn draw_key(canvas: &mut Canvas, lists: &[Vec<String>], at: Point, width: f64) -> f64 {
    lists.iter().fold(at.1, |top, list| {
        let column = Font::SMALL.widest(list).min(width);
        let entries = list.iter().map(|text| (None, text));
        flow(canvas, entries, (at.0, top), width, column)
    })
}

/// Lets entries flow into lines. Each is at least `column` wide.
fn flow<'a>(
    canvas: &mut Canvas,
    entries: impl Iterator<Item = (Option<&'a Mark>, &'a String)>,
    (left, top): Point,
    width: f64,
    column: f64,
) -> f64 {
    let font = Font::SMALL.colored(Color::INK);
    let (mut x, mut y, mut height) = (0.0, 0.0, 0.0_f64);
    for (mark, text) in entries {
        let indent = mark.map_or(0.0, |_| SAMPLE + 5.0);
        let lines = font.wrap(text, width - indent);
        let length = column.max(indent + font.widest(&lines));
        if x > 0.0 && x + length > width {
            (x, y) = (0.0, height);
        }
        if let Some(mark) = mark {
            mark.draw_sample(canvas, Area::at((left + x, top + y + 1.5), SAMPLE, 11.0));
        }
        canvas.paragraph(&lines, (left + x + indent, top + y), font);
        x += length + 12.0;
        height = height.max(y + font.height(lines.len().max(1)) + 4.0);
    }
    top + height
}
