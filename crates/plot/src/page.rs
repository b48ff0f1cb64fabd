use report::words::harmless;

use crate::area::Area;
use crate::axis::Frame;
use crate::canvas::Canvas;
use crate::chart::Chart;
use crate::font::Font;
use crate::grey;
use crate::heat_map::HeatMap;
use crate::layout::{Drawing, Layout};
use crate::legend;
use crate::mark::Mark;

const GAP: f64 = 18.0;

const TITLE: Font = Font {
    size: 17.0,
    ..Font::HEADING
};

/// A chart or a heat map, and its share of a row's width.
#[derive(Debug, Clone)]
pub struct Panel {
    content: Content,
    share: f64,
}

#[derive(Debug, Clone)]
pub(crate) enum Content {
    Chart(Chart),
    HeatMap(HeatMap),
}

impl From<Chart> for Panel {
    fn from(chart: Chart) -> Self {
        Self {
            content: Content::Chart(chart),
            share: 1.0,
        }
    }
}

impl From<HeatMap> for Panel {
    fn from(heat_map: HeatMap) -> Self {
        Self {
            content: Content::HeatMap(heat_map),
            share: 1.0,
        }
    }
}

impl Panel {
    /// A panel that takes `share` times the usual part of its row.
    pub fn wide(content: impl Into<Self>, share: f64) -> Self {
        Self {
            share,
            ..content.into()
        }
    }

    fn least_width(&self) -> f64 {
        match &self.content {
            Content::Chart(chart) => chart.least_width(),
            Content::HeatMap(heat_map) => heat_map.least_width(),
        }
    }

    /// Draws the title and the legend from the top of `area`, and returns where they end.
    fn draw_header(&self, canvas: &mut Canvas, area: Area) -> f64 {
        let (title, marks) = match &self.content {
            Content::Chart(chart) => (chart.title.clone(), chart.marks.as_slice()),
            Content::HeatMap(heat_map) => (heat_map.heading(), [].as_slice()),
        };
        let title = Font::HEADING.wrap(&title, area.width());
        let end = canvas.paragraph(&title, (area.left, area.top), Font::HEADING);
        legend::draw(canvas, marks, (area.left, end + 4.0), area.width()) + 7.0
    }

    fn draw(&self, canvas: &mut Canvas, area: Area, held: Option<Frame>) -> f64 {
        match &self.content {
            Content::Chart(chart) => chart.draw(canvas, area, held),
            Content::HeatMap(heat_map) => heat_map.draw(canvas, area),
        }
    }
}

/// A figure in the making: a title, rows of panels, and a description that is also its caption.
#[derive(Debug, Clone)]
pub struct Page {
    pub(crate) name: String,
    pub(crate) title: String,
    pub(crate) description: String,
    rows: Vec<(f64, Vec<Panel>)>,
}

impl Page {
    /// An empty page, 760 pixels wide. `name` is the figure's file name without `.svg`, and the
    /// `id` of its root; a figure that is not published has an empty name.
    pub fn new(name: &str, title: &str, description: &str) -> Self {
        let [name, title, description] =
            [name, title, description].map(|text| harmless(text.trim()));
        Self {
            name,
            title,
            description,
            rows: Vec::new(),
        }
    }

    /// Adds a row of panels, `height` pixels high without their titles and legends. A panel grows
    /// if its text needs the room, and the row wraps if its panels would be too narrow.
    pub fn row(mut self, height: f64, panels: impl IntoIterator<Item = impl Into<Panel>>) -> Self {
        self.rows
            .push((height, panels.into_iter().map(Into::into).collect()));
        self
    }

    pub(crate) fn contents(&self) -> impl Iterator<Item = &Content> {
        let panels = self.rows.iter().flat_map(|row| &row.1);
        panels.map(|panel| &panel.content)
    }

    /// Draws the page. Its first chart keeps the `held` frame, and the others find their own.
    pub(crate) fn lay_out(&self, layout: Layout, held: Option<Frame>) -> Drawing {
        let Layout { width, margin, .. } = layout;
        let mut drawing = Drawing {
            width,
            millimetres: layout.millimetres,
            ..Drawing::default()
        };
        drawing.elements = Canvas::elements(|canvas| {
            canvas.is_for_print = layout.millimetres.is_some();
            for content in self.contents() {
                if let Content::Chart(chart) = content {
                    let looks: Vec<_> = chart.marks.iter().filter_map(Mark::series_look).collect();
                    canvas.clashing.extend(grey::clashing(&looks));
                }
            }
            let write = |canvas: &Canvas, text: &str, top: f64, font: Font| {
                canvas.paragraph(&font.wrap(text, width - 2.0 * margin), (margin, top), font)
            };
            if layout.is_titled {
                drawing.top = write(canvas, &self.title, 18.0, TITLE) + 4.0;
            }
            drawing.bottom = self.draw_rows(canvas, layout, drawing.top, held);
            drawing.height = match layout.is_titled {
                true => write(canvas, &self.description, drawing.bottom + 2.0, Font::SMALL) + 16.0,
                false => drawing.bottom,
            };
            drawing.frame = canvas.first_frame;
        });
        drawing
    }

    /// The same page with no name, and with more marks on the chart of this number.
    pub(crate) fn overlaid(mut self, chart: usize, marks: Vec<Mark>) -> Self {
        let panels = self.rows.iter_mut().flat_map(|row| &mut row.1);
        let mut charts = panels.filter_map(|panel| match &mut panel.content {
            Content::Chart(chart) => Some(chart),
            Content::HeatMap(_) => None,
        });
        if let Some(chart) = charts.nth(chart) {
            chart.marks.extend(marks);
        }
        self.name.clear();
        self
    }

    /// Draws the panels from `top` down, and returns where they end.
    fn draw_rows(
        &self,
        canvas: &mut Canvas,
        layout: Layout,
        mut top: f64,
        held: Option<Frame>,
    ) -> f64 {
        let inner = layout.width - 2.0 * layout.margin;
        for (height, panels) in &self.rows {
            for line in panels.chunks(panels_per_line(panels, inner)) {
                let mut left = layout.margin;
                let beside = |width: f64| {
                    left += width + GAP;
                    Area::at((left - width - GAP, top + 10.0), width, *height)
                };
                let areas: Vec<_> = widths(line, inner).into_iter().map(beside).collect();
                let placed = || line.iter().zip(&areas);
                let headers = placed().map(|(panel, area)| panel.draw_header(canvas, *area));
                let body = headers.fold(top, f64::max);
                let ends = placed().map(|(panel, area)| {
                    let area = Area::at((area.left, body), area.width(), *height);
                    panel.draw(canvas, area, held.filter(|_| canvas.first_frame.is_none()))
                });
                top = ends.fold(body, f64::max).ceil();
            }
        }
        top + 6.0
    }
}

/// As many as fit side by side, and then fewer if that evens out the lines.
fn panels_per_line(panels: &[Panel], width: f64) -> usize {
    let needed = |panel: &Panel| panel.least_width() + GAP;
    let fits = |line: &[Panel]| line.iter().map(needed).sum::<f64>() <= width + GAP;
    (1..=panels.len())
        .map(|lines| panels.len().div_ceil(lines))
        .find(|&count| panels.chunks(count).all(fits))
        .unwrap_or(1)
}

/// The panels' widths: by their shares, unless that leaves one too narrow.
fn widths(line: &[Panel], width: f64) -> Vec<f64> {
    let divided = |weight: fn(&Panel) -> f64| -> Vec<f64> {
        let unit = (width + GAP - GAP * line.len() as f64) / line.iter().map(weight).sum::<f64>();
        line.iter().map(|panel| unit * weight(panel)).collect()
    };
    let shared = divided(|panel| panel.share);
    let suffices = |(panel, &width): (&Panel, &f64)| width >= panel.least_width();
    if line.iter().zip(&shared).all(suffices) {
        shared
    } else {
        divided(Panel::least_width)
    }
}
