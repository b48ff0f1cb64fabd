//! Finding a clear place for each note on a chart.

use plotters::style::text_anchor::HPos;
use report::significant;

use crate::area::{Area, Point};
use crate::axis::Frame;
use crate::canvas::{Canvas, Ink, Pen, snapped};
use crate::color::Color;
use crate::font::Font;

/// Where a note stands, seen from its point.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Side {
    /// Centred over it.
    Above,
    /// Centred under it.
    Below,
    /// Ending before it.
    Left,
    /// Starting after it.
    Right,
}

pub(crate) struct Note<'a> {
    pub text: &'a str,
    pub side: Side,
    pub at: Point,
    pub color: Color,
}

/// The distances from its point at which a note is tried, in pixels.
const DISTANCES: [f64; 10] = [9.0, 14.0, 22.0, 32.0, 44.0, 60.0, 80.0, 105.0, 135.0, 170.0];
/// A note further away than this gets a leader line.
const BESIDE: f64 = 14.0;
/// The side of a square of [`Room`], in pixels.
const SQUARE: f64 = 2.0;

/// Draws each note clear of the canvas's ink and of the other notes. Returns a line for the key
/// for each that finds no place.
pub(crate) fn draw(canvas: &mut Canvas, notes: &[Note], frame: Frame) -> Vec<String> {
    let anchored = notes.iter().map(|note| (note, frame.place(note.at)));
    let anchored: Vec<_> = anchored
        .filter(|&(_, at)| frame.area.contains(at))
        .map(|(note, at)| (note, snapped(at)))
        .collect();
    if anchored.is_empty() {
        return Vec::new();
    }
    let mut room = Room::new(frame.area);
    for &(_, at) in &anchored {
        room.take(&Ink::Patch(Area::around(at, 4.0, 4.0)));
    }
    let mut unplaced = Vec::new();
    for (note, at) in anchored {
        canvas.ink.drain(..).for_each(|ink| room.take(&ink));
        let font = Font::SMALL.colored(note.color).aligned(HPos::Center);
        let place = |width: f64| {
            let lines = font.wrap_words(note.text, width);
            let size = (font.widest(&lines), font.height(lines.len()));
            Some((room.nearest(at, note.side, size)?, lines))
        };
        let Some(((area, distance), lines)) = [200.0, 70.0].into_iter().find_map(place) else {
            let [x, y] = [note.at.0, note.at.1].map(|value| significant(value, 4));
            unplaced.push(format!("At ({x}, {y}): {}", note.text));
            continue;
        };
        if distance > BESIDE {
            canvas.line(&leader(at, area), Pen::new(Color::GREY, 0.7));
        }
        canvas.text(&lines, area.centre(), font);
        room.take(&Ink::Patch(area));
        room.notes.push(area);
    }
    unplaced
}

fn leader(at: Point, note: Area) -> [Point; 2] {
    [at, note.grown(2.0).clamp(at)]
}

/// Points along a segment, at most a pixel apart.
fn along([from, to]: [Point; 2]) -> impl Iterator<Item = Point> {
    let steps = (to.0 - from.0).abs().max((to.1 - from.1).abs()) as u32 + 1;
    let shares = (0..=steps).map(move |k| f64::from(k) / f64::from(steps));
    shares.map(move |s| (from.0 + s * (to.0 - from.0), from.1 + s * (to.1 - from.1)))
}

/// A chart's area as a grid of squares, each free or taken.
struct Room {
    area: Area,
    columns: usize,
    taken: Vec<bool>,
    notes: Vec<Area>,
}

impl Room {
    fn new(area: Area) -> Self {
        let [columns, rows] =
            [area.width(), area.height()].map(|side| (side / SQUARE) as usize + 2);
        Self {
            area,
            columns,
            taken: vec![false; columns * rows],
            notes: Vec::new(),
        }
    }

    /// The indices of the squares that `part` touches.
    fn squares(&self, part: Area) -> impl Iterator<Item = usize> + use<> {
        let square = |corner: Point| {
            let (x, y) = self.area.clamp(corner);
            // The bias keeps rounding error from deciding for a point on a square's edge.
            [x - self.area.left, y - self.area.top].map(|offset| (offset / SQUARE + 1e-6) as usize)
        };
        let [left, top] = square((part.left, part.top));
        let [right, bottom] = square((part.right, part.bottom));
        let columns = self.columns;
        (top..=bottom).flat_map(move |row| row * columns + left..=row * columns + right)
    }

    fn take(&mut self, ink: &Ink) {
        match *ink {
            Ink::Patch(area) => self.squares(area).for_each(|k| self.taken[k] = true),
            Ink::Segment(from, to) => {
                along([from, to]).for_each(|at| self.take(&Ink::Patch(Area::at(at, 0.0, 0.0))));
            }
        }
    }

    /// The clear area of this size nearest to `at`, and its distance. At each distance, the
    /// directions nearest to `side` come first.
    fn nearest(&self, at: Point, side: Side, (width, height): (f64, f64)) -> Option<(Area, f64)> {
        let (x, y) = match side {
            Side::Above => (0.0, -1.0),
            Side::Below => (0.0, 1.0),
            Side::Left => (-1.0, 0.0),
            Side::Right => (1.0, 0.0),
        };
        // Points on half of a square's outline, as steps towards `side` and across it.
        let towards = [1.0, 1.0, 1.0, 0.5, 0.0, -0.5, -1.0, -1.0, -1.0];
        let across = [0.0, 0.5, 1.0, 1.0, 1.0, 1.0, 1.0, 0.5, 0.0];
        let directions = std::iter::zip(towards, across)
            .flat_map(|(on, across)| [(on, across), (on, -across)])
            .map(|(on, across): Point| (on * x + across * y, on * y - across * x));
        let places = DISTANCES.into_iter().flat_map(|distance| {
            directions.clone().map(move |(dx, dy)| {
                let gap = distance / (dx * dx + dy * dy).sqrt();
                let centre = (
                    at.0 + dx * (gap + width / 2.0),
                    at.1 + dy * (gap + height / 2.0),
                );
                (Area::around(centre, width, height), distance)
            })
        });
        places.into_iter().find(|&(area, distance)| {
            let padded = area.grown(2.0);
            let crosses_a_note = |at: Point| self.notes.iter().any(|note| note.contains(at));
            self.area.contains((padded.left, padded.top))
                && self.area.contains((padded.right, padded.bottom))
                && !self.squares(padded).any(|k| self.taken[k])
                && (distance <= BESIDE || !along(leader(at, area)).any(crosses_a_note))
        })
    }
}
