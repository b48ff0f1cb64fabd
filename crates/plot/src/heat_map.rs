use nalgebra::DMatrix;
use plotters::style::text_anchor::HPos;
use report::{fixed, power_of_ten, significant};

use crate::area::Area;
use crate::canvas::{Canvas, Pen};
use crate::color::Color;
use crate::font::Font;
use crate::legend;
use crate::mark::Mark;
use crate::ruler::{DEEPEST, Edge, Ruler};

/// The usual room for an axis name with its labels, above and to the left.
const MARGIN: f64 = 36.0;
const LARGEST_CELL: (f64, f64) = (56.0, 34.0);
/// A larger matrix is drawn in blocks, so that the picture stays small.
const MOST_CELLS: usize = 40;
const NAME: Font = Font {
    align: HPos::Center,
    ..Font::SMALL
};

/// A matrix with its numbers, on cells that are blue if positive and orange if negative. Rows and
/// columns are numbered from 1.
///
/// Very large or small numbers share a power of ten. Where the cells are too small for numbers, a
/// key explains the colours. Past 40 rows or columns, a cell shows the largest entry of a block.
#[derive(Debug, Clone)]
pub struct HeatMap {
    pub(crate) title: String,
    pub(crate) values: DMatrix<f64>,
    pub(crate) rows: Dimension,
    pub(crate) columns: Dimension,
    limit: f64,
    decimals: usize,
    /// Earlier values. A cell that differs from them is outlined.
    earlier: Option<DMatrix<f64>>,
}

/// The rows, or the columns.
#[derive(Debug, Clone)]
pub(crate) struct Dimension {
    pub name: String,
    pub count: usize,
    names: Vec<String>,
}

impl Dimension {
    pub(crate) fn name_of(&self, index: usize) -> &str {
        self.names.get(index).map_or("", String::as_str)
    }

    /// How many entries share a cell.
    fn block(&self) -> usize {
        self.count.div_ceil(MOST_CELLS).max(1)
    }

    fn cells(&self) -> usize {
        self.count.div_ceil(self.block())
    }

    /// Labels for cells of this size, which start at the pixel `first`.
    fn ruler(&self, edge: Edge, first: f64, size: f64, depth: f64) -> Ruler {
        let end = first + size * self.cells() as f64 + 6.0;
        let margin = edge.margin(first - 4.0, end, depth);
        let at = |k: usize| first + (k as f64 + 0.5) * size / self.block() as f64;
        let number = |k: usize| (k + 1).to_string();
        let label = |k: usize| self.names.get(k).cloned().unwrap_or_else(|| number(k));
        let ticks: Vec<_> = (0..self.count).map(|k| (at(k), label(k))).collect();
        if (0..self.count).all(|k| ticks[k].1 == number(k)) {
            Ruler::of_numbers(margin, &ticks)
        } else {
            Ruler::of_names(margin, &ticks)
        }
    }
}

impl HeatMap {
    /// `rows` and `columns` name the two axes. Numbers have two decimals, and the colour is full at ±1.
    pub fn new(title: &str, values: &DMatrix<f64>, rows: &str, columns: &str) -> Self {
        let dimension = |name: &str, count| Dimension {
            name: name.to_owned(),
            count,
            names: Vec::new(),
        };
        Self {
            title: title.to_owned(),
            values: values.clone(),
            rows: dimension(rows, values.nrows()),
            columns: dimension(columns, values.ncols()),
            limit: 1.0,
            decimals: 2,
            earlier: None,
        }
    }

    /// Makes the colour full at ±`limit`.
    pub fn limit(self, limit: f64) -> Self {
        Self { limit, ..self }
    }

    /// Makes the colour full at the largest entry.
    pub fn fitted(self) -> Self {
        let largest = self.largest();
        self.limit(if largest > 0.0 { largest } else { 1.0 })
    }

    /// Shows this many decimals.
    pub fn decimals(self, decimals: usize) -> Self {
        Self { decimals, ..self }
    }

    /// Outlines each cell that differs from this earlier matrix by more than rounding.
    pub fn changed_from(mut self, earlier: &DMatrix<f64>) -> Self {
        self.earlier = Some(earlier.clone());
        self
    }

    /// The title, with any power of ten that the numbers share, where it cannot be missed.
    pub(crate) fn heading(&self) -> String {
        match self.exponent() {
            0 => self.title.clone(),
            exponent => format!("{}, × {}", self.title, power_of_ten(exponent)),
        }
    }

    /// Labels the rows with these names.
    pub fn row_names(mut self, names: impl IntoIterator<Item = impl ToString>) -> Self {
        self.rows.names = names.into_iter().map(|name| name.to_string()).collect();
        self
    }

    /// Labels the columns with these names.
    pub fn column_names(mut self, names: impl IntoIterator<Item = impl ToString>) -> Self {
        self.columns.names = names.into_iter().map(|name| name.to_string()).collect();
        self
    }

    /// The width at which its numbers read well.
    pub(crate) fn least_width(&self) -> f64 {
        let names = Font::SMALL.widest(&self.rows.names).min(110.0);
        let cell = match self.columns.count.max(self.rows.count) {
            ..=24 => 36.0,
            _ if self.columns.names.is_empty() => 7.0,
            _ => 15.0,
        };
        let cells = cell * self.columns.cells() as f64;
        MARGIN + names + cells.max(130.0)
    }

    fn largest(&self) -> f64 {
        let sizes = self.values.iter().map(|value| value.abs());
        sizes.filter(|size| size.is_finite()).fold(0.0, f64::max)
    }

    /// The power of ten that the numbers share. Entries that are small beside the limit stay as
    /// they are, since they may be mere rounding error.
    fn exponent(&self) -> i32 {
        match self.largest() {
            largest if largest >= 100.0 || (largest > 1e-300 && largest.max(self.limit) < 0.1) => {
                largest.log10().floor() as i32
            }
            _ => 0,
        }
    }

    /// Each block's entry of greatest size. NaN counts as the greatest.
    fn blocks(&self) -> DMatrix<f64> {
        let mut cells = DMatrix::<f64>::zeros(self.rows.cells(), self.columns.cells());
        for (k, &value) in self.values.iter().enumerate() {
            let (row, column) = (k % self.rows.count, k / self.rows.count);
            let cell = &mut cells[(row / self.rows.block(), column / self.columns.block())];
            if value.abs().total_cmp(&cell.abs()).is_gt() {
                *cell = value;
            }
        }
        cells
    }

    /// Draws the map from the top of `outer`, and returns where it ends.
    pub(crate) fn draw(&self, canvas: &mut Canvas, outer: Area) -> f64 {
        let [rows, columns] = [&self.rows, &self.columns].map(|side| side.cells().max(1) as f64);
        let least = (400.0 / rows).min(20.0);
        // Low rows let a stack of maps fit on a page.
        let most = if canvas.is_for_print {
            20.0
        } else {
            LARGEST_CELL.1
        };
        let height = ((outer.height() - MARGIN) / rows).clamp(least, most);
        let deepest = (0.35 * outer.width()).min(110.0);
        let row_labels = |top: f64| self.rows.ruler(Edge::Left, top, height, deepest);
        let row_name = NAME.wrap_upright(&self.rows.name, rows * height);
        let left =
            outer.left + NAME.height(row_name.len()) + 4.0 + row_labels(0.0).depth().max(16.0);
        let width = ((outer.right - left) / columns).clamp(0.5, LARGEST_CELL.0);
        let column_labels = self.columns.ruler(Edge::Top, left, width, DEEPEST);

        let column_name = NAME.wrap(&self.columns.name, outer.right - left);
        let middle = left + (columns * width).max(NAME.widest(&column_name)) / 2.0;
        let top = canvas.paragraph(&column_name, (middle, outer.top - 4.0), NAME)
            + column_labels.depth()
            + 1.0;
        let tall = (rows * height).max(NAME.widest(&row_name));
        let middle = (
            outer.left + NAME.height(row_name.len()) / 2.0,
            top + tall / 2.0,
        );
        canvas.text(&row_name, middle, NAME.turned());
        let row_labels = row_labels(top);
        row_labels.draw(canvas, left);
        column_labels.draw(canvas, top);

        let (remarks, numbered) = self.draw_cells(canvas, Area::at((left, top), width, height));

        let mut end = top + tall + 8.0;
        if !numbered {
            let swatches = [-1.0, -0.5, 0.0, 0.5, 1.0].map(|share| {
                let swatch = Mark::bars([], 0.0).color(Color::signed(share));
                swatch.label(&significant(share * self.limit, 2))
            });
            end = legend::draw(canvas, &swatches, (outer.left, end), outer.width());
        }
        let key = [remarks, column_labels.key, row_labels.key];
        legend::draw_key(canvas, &key, (outer.left, end), outer.width())
    }

    /// Draws the cells, of which `first` is the top left. Returns what the key must say of them,
    /// and whether they hold their numbers.
    fn draw_cells(&self, canvas: &mut Canvas, first: Area) -> (Vec<String>, bool) {
        let (cells, exponent) = (self.blocks(), self.exponent());
        let unit = 10_f64.powi(exponent);
        let text = |value: &f64| fixed(value / unit, self.decimals).replace("undefined", "?");
        let texts: Vec<_> = cells.iter().map(text).collect();
        let size = (first.width() - 3.0) / Font::BODY.widest(&texts) * Font::BODY.size;
        let font = Font {
            size: size.min(first.height() / 1.4).min(Font::BODY.size).floor(),
            ..NAME.colored(Color::INK)
        };
        let blocked = cells.len() < self.values.len();
        let least = if canvas.is_for_print { NAME.size } else { 9.0 };
        let numbered = font.size >= least && !blocked;
        let is_dashed = |value: f64| !numbered && value <= -0.05 * self.limit;
        let earlier = self.earlier.as_ref().filter(|_| !blocked);
        for (k, (value, text)) in cells.iter().zip(texts).enumerate() {
            let (row, column) = ((k % cells.nrows()) as f64, (k / cells.nrows()) as f64);
            let corner = (
                first.left + column * first.width(),
                first.top + row * first.height(),
            );
            let area = Area::at(corner, first.width() - 1.0, first.height() - 1.0);
            // The value is rounded, so that rounding error cannot change a colour.
            let share = (value / unit * 100.0).round() / 100.0 * (unit / self.limit);
            canvas.fill(area, Pen::new(Color::signed(share), 0.0));
            let earlier = earlier.and_then(|earlier| earlier.get(k));
            if earlier.is_some_and(|earlier| (earlier - value).abs() > 1e-10 * self.limit) {
                canvas.line(&area.grown(-0.5).outline(), Pen::new(Color::INK, 1.2));
            }
            if numbered {
                canvas.text(&[text], area.centre(), font);
            } else if is_dashed(*value) {
                // In grey, the two signs look alike. Black is SVG's default, so it takes no bytes.
                let dash = Area::around(area.centre(), (0.5 * area.width()).min(8.0), 1.0);
                canvas.fill(dash, Pen::new(Color([0; 3]), 0.0));
            }
        }
        let mut key = Vec::new();
        if numbered && exponent != 0 {
            key.push(format!("In units of {}.", power_of_ten(exponent)));
        }
        if blocked {
            let block = format!(
                "a block of {} × {}",
                self.rows.block(),
                self.columns.block()
            );
            key.push(format!(
                "A cell shows the entry of greatest size in {block}."
            ));
        }
        if cells.iter().copied().any(is_dashed) {
            key.push("A dash marks a negative cell.".to_owned());
        }
        if cells.iter().any(|value| value.is_nan()) {
            key.push("Grey cells are undefined.".to_owned());
        }
        (key, numbered)
    }
}
