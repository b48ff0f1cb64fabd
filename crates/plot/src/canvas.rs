//! Shapes and text at fractional positions, drawn by plotters.

use plotters::coord::Shift;
use plotters::prelude::{
    Circle, DrawingArea, IntoDrawingArea, IntoFont, PathElement, Polygon, RGBAColor, Rectangle,
    SVGBackend, ShapeStyle, Text,
};
use plotters::style::text_anchor::{Pos, VPos};
use plotters::style::{FontStyle, FontTransform};

use crate::area::{Area, Point};
use crate::axis::Frame;
use crate::color::Color;
use crate::font::Font;
use crate::grey::{self, Look};

/// Plotters' coordinates are integers, so it draws this much larger and `viewBox` scales it back.
pub(crate) const ZOOM: f64 = 10.0;

/// Plotters' SVG back end divides every font size by this.
const FONT_FACTOR: f64 = 1.24;

#[derive(Debug, Clone, Copy)]
pub(crate) struct Pen {
    pub color: Color,
    pub opacity: f64,
    pub width: f64,
    pub dashed: bool,
    /// Which of the looks for grey it has. The plain one is 0.
    pub variant: usize,
}

impl Pen {
    pub(crate) fn new(color: Color, width: f64) -> Self {
        Self {
            color,
            opacity: 1.0,
            width,
            dashed: false,
            variant: 0,
        }
    }

    pub(crate) fn faded(mut self, factor: f64) -> Self {
        self.opacity *= factor;
        self
    }

    fn style(self, filled: bool) -> ShapeStyle {
        let [r, g, b] = self.color.0;
        let stroke_width = zoomed(self.width) as u32;
        ShapeStyle {
            color: RGBAColor(r, g, b, self.opacity),
            filled,
            stroke_width,
        }
    }
}

/// Something drawn that text must keep clear of.
pub(crate) enum Ink {
    Segment(Point, Point),
    Patch(Area),
}

pub(crate) struct Canvas<'a> {
    backend: DrawingArea<SVGBackend<'a>, Shift>,
    /// For each line and polygon drawn, an attribute that plotters cannot write, or nothing.
    attributes: Vec<String>,
    pub ink: Vec<Ink>,
    pub first_frame: Option<Frame>,
    /// The looks that must vary to be told apart in grey.
    pub clashing: Vec<Look>,
    pub is_for_print: bool,
}

impl Canvas<'_> {
    /// The SVG elements that `paint` draws, one to a line and without their root.
    pub(crate) fn elements(paint: impl FnOnce(&mut Canvas)) -> String {
        let mut svg = String::new();
        // A page's height is known only once it is drawn.
        let boundless = (1 << 30, 1 << 30);
        let mut canvas = Canvas {
            backend: SVGBackend::with_string(&mut svg, boundless).into_drawing_area(),
            attributes: Vec::new(),
            ink: Vec::new(),
            first_frame: None,
            clashing: Vec::new(),
            is_for_print: false,
        };
        paint(&mut canvas);
        let mut attributes = std::mem::take(&mut canvas.attributes).into_iter();
        drop(canvas);

        // Quotes and angle brackets in text are escaped, so these patterns match markup only.
        let needless = [
            "</svg>\n",
            r#" opacity="1""#,
            r#" stroke="none""#,
            r##" fill="#000000""##,
            r#" font-family="sans-serif""#,
            r#" text-anchor="start""#,
        ];
        let svg = needless.iter().fold(svg, |svg, part| svg.replace(part, ""));
        let svg = svg
            .replace("\">\n", "\">")
            .replace("\n</text>", "</text>")
            .replace(".00000000000001\"", "\"");
        let element = |line: &str| match line.split_once(' ') {
            Some((tag @ ("<polyline" | "<polygon"), rest)) => {
                format!("{tag}{} {rest}\n", attributes.next().unwrap_or_default())
            }
            _ => format!("{line}\n"),
        };
        let body = svg.find('>').map_or("", |end| svg[end + 1..].trim_start());
        body.lines().map(element).collect()
    }

    pub(crate) fn line(&mut self, points: &[Point], pen: Pen) {
        let path = path(points);
        let segment = |ends: &[(i32, i32)]| Ink::Segment(point(ends[0]), point(ends[1]));
        // A note may lie over a faint line, as it may over the grid.
        if pen.opacity > 0.5 {
            self.ink.extend(path.windows(2).map(segment));
        }
        // Plotters would write an element for each dash.
        self.attributes
            .push(match grey::dashes(pen.variant, pen.dashed) {
                "" => String::new(),
                dashes => format!(" stroke-dasharray=\"{dashes}\""),
            });
        drawn(self.backend.draw(&PathElement::new(path, pen.style(false))));
    }

    /// A tint or an arrow's head. It leaves no [`Ink`], so text may lie over it.
    pub(crate) fn polygon(&mut self, points: &[Point], pen: Pen) {
        self.attributes.push(String::new());
        drawn(
            self.backend
                .draw(&Polygon::new(path(points), pen.style(true))),
        );
    }

    /// A triangle outside `area`, which points to where something lies `beyond` it.
    pub(crate) fn pointer(&mut self, area: Area, beyond: Point, pen: Pen) {
        let (x, y) = area.clamp(beyond);
        let (dx, dy) = match (beyond.0 - x, beyond.1 - y) {
            (dx, dy) if dx.abs() > dy.abs() => (dx.signum(), 0.0),
            (_, dy) => (0.0, dy.signum()),
        };
        let at = |out: f64, aside: f64| (x + out * dx + aside * dy, y + out * dy + aside * dx);
        self.polygon(&[at(6.0, 0.0), at(1.0, 4.0), at(1.0, -4.0)], pen);
        self.attributes.pop();
        self.attributes.push(" class=\"beyond\"".to_owned());
    }

    pub(crate) fn fill(&mut self, area: Area, pen: Pen) {
        let corners = [(area.left, area.top), (area.right, area.bottom)].map(position);
        self.ink.push(Ink::Patch(area));
        drawn(self.backend.draw(&Rectangle::new(corners, pen.style(true))));
    }

    pub(crate) fn circle(&mut self, centre: Point, radius: f64, pen: Pen, filled: bool) {
        let side = 2.0 * radius;
        self.ink
            .push(Ink::Patch(Area::around(snapped(centre), side, side)));
        if pen.variant == 0 {
            let circle = Circle::new(position(centre), zoomed(radius), pen.style(filled));
            return drawn(self.backend.draw(&circle));
        }
        let outline = grey::symbol(pen.variant, centre, radius);
        match filled {
            true => self.polygon(&outline, pen),
            false => self.line(&outline, Pen::new(pen.color, pen.width)),
        }
    }

    /// Writes lines downward from `top`, and returns where they end.
    pub(crate) fn paragraph(&self, lines: &[String], (x, top): Point, font: Font) -> f64 {
        let height = font.height(lines.len());
        self.text(lines, (x, top + height / 2.0), font);
        top + height
    }

    /// Lines of text. `at` is level with the middle one.
    pub(crate) fn text(&self, lines: &[String], (x, y): Point, font: Font) {
        let mut style = ("sans-serif", font.size * ZOOM * FONT_FACTOR)
            .into_font()
            .color(&Pen::new(font.color, 0.0).style(true).color)
            .pos(Pos::new(font.align, VPos::Center));
        if font.bold {
            style.font = style.font.style(FontStyle::Bold);
        }
        if font.upward {
            style = style.transform(FontTransform::Rotate270);
        }
        for (k, line) in lines.iter().enumerate() {
            let shift = font.height(k) - font.height(lines.len() - 1) / 2.0;
            let at = if font.upward {
                (x + shift, y)
            } else {
                (x, y + shift)
            };
            let text = Text::new(line.as_str(), position(at), &style);
            drawn(self.backend.draw(&text));
        }
    }
}

fn zoomed(length: f64) -> i32 {
    // Halves are common in a layout. The small bias keeps rounding error from deciding their way.
    (length * ZOOM + 1e-4).round() as i32
}

fn position((x, y): Point) -> (i32, i32) {
    (zoomed(x), zoomed(y))
}

fn point((x, y): (i32, i32)) -> Point {
    (f64::from(x) / ZOOM, f64::from(y) / ZOOM)
}

/// The point as it is drawn. A layout that starts from these is the same on every processor.
pub(crate) fn snapped(at: Point) -> Point {
    point(position(at))
}

/// The points as they are drawn, less those within half a pixel of the one before.
fn path(points: &[Point]) -> Vec<(i32, i32)> {
    let mut path: Vec<_> = points.iter().copied().map(position).collect();
    let last = path.pop();
    path.dedup_by(|next, kept| (next.0 - kept.0).abs().max((next.1 - kept.1).abs()) < 5);
    path.extend(last);
    path
}

fn drawn<E: std::fmt::Debug>(result: Result<(), E>) {
    result.expect("drawing into a string cannot fail");
}
