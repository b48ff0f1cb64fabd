//! Shapes and text at fractional positions, drawn by plotters.

use plotters::coord::Shift;
use plotters::element::DashedPathElement;
use plotters::prelude::{
    Circle, DrawingArea, IntoDrawingArea, IntoFont, PathElement, Polygon, RGBAColor, Rectangle,
    SVGBackend, ShapeStyle, Text,
};
use plotters::style::text_anchor::{HPos, Pos, VPos};
use plotters::style::{FontStyle, FontTransform};

use crate::Color;

/// Plotters' coordinates are integers, so it draws this much larger and `viewBox` scales it back.
pub(crate) const ZOOM: f64 = 10.0;

/// Plotters' SVG back end divides every font size by this.
const FONT_FACTOR: f64 = 1.24;

pub(crate) type Point = (f64, f64);

/// A rectangle of the page, in pixels from its top left corner.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Area {
    pub left: f64,
    pub top: f64,
    pub right: f64,
    pub bottom: f64,
}

impl Area {
    pub(crate) fn at((left, top): Point, width: f64, height: f64) -> Self {
        Self {
            left,
            top,
            right: left + width,
            bottom: top + height,
        }
    }

    pub(crate) fn width(self) -> f64 {
        self.right - self.left
    }

    pub(crate) fn height(self) -> f64 {
        self.bottom - self.top
    }

    pub(crate) fn centre(self) -> Point {
        (
            self.left.midpoint(self.right),
            self.top.midpoint(self.bottom),
        )
    }

    pub(crate) fn contains(self, (x, y): Point) -> bool {
        let slack = 0.5 / ZOOM;
        (self.left - slack..=self.right + slack).contains(&x)
            && (self.top - slack..=self.bottom + slack).contains(&y)
    }

    pub(crate) fn clamp(self, (x, y): Point) -> Point {
        (
            x.max(self.left).min(self.right),
            y.max(self.top).min(self.bottom),
        )
    }

    pub(crate) fn outline(self) -> [Point; 5] {
        let Self {
            left,
            top,
            right,
            bottom,
        } = self;
        [
            (left, top),
            (right, top),
            (right, bottom),
            (left, bottom),
            (left, top),
        ]
    }
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Pen {
    pub color: Color,
    pub opacity: f64,
    pub width: f64,
    pub dashed: bool,
}

impl Pen {
    pub(crate) fn new(color: Color, width: f64) -> Self {
        Self {
            color,
            opacity: 1.0,
            width,
            dashed: false,
        }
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

#[derive(Clone, Copy)]
pub(crate) struct Font {
    pub size: f64,
    pub color: Color,
    pub bold: bool,
    pub align: HPos,
    pub upward: bool,
}

impl Font {
    pub(crate) const BODY: Self = Self {
        size: 13.0,
        color: Color::INK,
        bold: false,
        align: HPos::Left,
        upward: false,
    };
    pub(crate) const HEADING: Self = Self {
        bold: true,
        ..Self::BODY
    };
    pub(crate) const SMALL: Self = Self {
        size: 12.0,
        color: Color::GREY,
        ..Self::BODY
    };

    pub(crate) fn aligned(self, align: HPos) -> Self {
        Self { align, ..self }
    }

    /// Centred, and reading from bottom to top.
    pub(crate) fn turned(self) -> Self {
        Self {
            upward: true,
            align: HPos::Center,
            ..self
        }
    }

    /// An estimate on the wide side, since the reader's system chooses the font.
    pub(crate) fn width(self, text: &str) -> f64 {
        let ems = text.chars().map(|c| match c {
            ' ' | 'f' | 'i' | 'j' | 'l' | 'r' | 't' | '.' | ',' | ':' | ';' | '(' | ')' => 0.32,
            'm' | 'w' | 'A'..='Z' => 0.76,
            '\u{2e80}'.. => 1.0,
            _ => 0.58,
        });
        ems.sum::<f64>() * self.size * if self.bold { 1.08 } else { 1.0 }
    }

    /// `text`, cut short with an ellipsis if it is wider than `width`.
    pub(crate) fn fit(self, text: &str, width: f64) -> String {
        if self.width(text) <= width {
            return text.to_owned();
        }
        let mut kept = String::new();
        for c in text.chars() {
            if self.width(&format!("{kept}{c}…")) > width {
                break;
            }
            kept.push(c);
        }
        kept + "…"
    }

    pub(crate) fn wrap(self, text: &str, width: f64) -> Vec<String> {
        let mut lines: Vec<String> = Vec::new();
        for word in text.split_whitespace() {
            match lines.last_mut() {
                Some(line) if self.width(&format!("{line} {word}")) <= width => {
                    line.push(' ');
                    line.push_str(word);
                }
                _ => lines.push(self.fit(word, width)),
            }
        }
        lines
    }
}

pub(crate) struct Canvas<'a>(DrawingArea<SVGBackend<'a>, Shift>);

impl Canvas<'_> {
    /// The SVG elements that `paint` draws, one to a line, without their root.
    pub(crate) fn elements(width: f64, height: f64, paint: impl FnOnce(&Canvas)) -> String {
        let mut svg = String::new();
        let size = (zoomed(width) as u32, zoomed(height) as u32);
        paint(&Canvas(
            SVGBackend::with_string(&mut svg, size).into_drawing_area(),
        ));
        let body = svg.split_once('\n').map_or("", |(_root, body)| body);
        // Quotes and angle brackets in text are escaped, so these match markup only.
        let needless = [
            "</svg>\n",
            r#" opacity="1""#,
            r#" stroke="none""#,
            r#" font-family="sans-serif""#,
        ];
        let body = needless
            .iter()
            .fold(body.to_owned(), |body, part| body.replace(part, ""));
        body.replace("\">\n", "\">").replace("\n</text>", "</text>")
    }

    pub(crate) fn line(&self, points: &[Point], pen: Pen) {
        let (path, style) = (path(points), pen.style(false));
        drawn(if pen.dashed {
            self.0.draw(&DashedPathElement::new(
                path,
                zoomed(6.0),
                zoomed(4.5),
                style,
            ))
        } else {
            self.0.draw(&PathElement::new(path, style))
        });
    }

    pub(crate) fn polygon(&self, points: &[Point], pen: Pen) {
        drawn(self.0.draw(&Polygon::new(path(points), pen.style(true))));
    }

    pub(crate) fn fill(&self, area: Area, pen: Pen) {
        let corners = [(area.left, area.top), (area.right, area.bottom)].map(position);
        drawn(self.0.draw(&Rectangle::new(corners, pen.style(true))));
    }

    pub(crate) fn circle(&self, centre: Point, radius: f64, pen: Pen, filled: bool) {
        drawn(self.0.draw(&Circle::new(
            position(centre),
            zoomed(radius),
            pen.style(filled),
        )));
    }

    /// One line of text, centred vertically on `at`.
    pub(crate) fn text(&self, text: &str, at: Point, font: Font) {
        if text.is_empty() {
            return;
        }
        let weight = if font.bold {
            FontStyle::Bold
        } else {
            FontStyle::Normal
        };
        let turn = if font.upward {
            FontTransform::Rotate270
        } else {
            FontTransform::None
        };
        let style = (
            "sans-serif",
            f64::from(zoomed(font.size)) * FONT_FACTOR,
            weight,
        )
            .into_font()
            .transform(turn)
            .color(&Pen::new(font.color, 0.0).style(true).color)
            .pos(Pos::new(font.align, VPos::Center));
        drawn(
            self.0
                .draw(&Text::new(printable(text), position(at), style)),
        );
    }
}

/// `text` on one line, without the characters that XML forbids.
pub(crate) fn printable(text: &str) -> String {
    text.replace(
        |c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}'),
        " ",
    )
}

fn zoomed(length: f64) -> i32 {
    // Halves are common in a layout. The nudge keeps the last bit from deciding which way they go.
    (length * ZOOM + 1e-4).round() as i32
}

fn position((x, y): Point) -> (i32, i32) {
    (zoomed(x), zoomed(y))
}

fn path(points: &[Point]) -> Vec<(i32, i32)> {
    let mut path: Vec<_> = points.iter().copied().map(position).collect();
    path.dedup();
    path
}

fn drawn<E: std::fmt::Debug>(result: Result<(), E>) {
    result.expect("drawing into a string cannot fail");
}
