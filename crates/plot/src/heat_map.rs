use nalgebra::DMatrix;
use plotters::style::text_anchor::HPos;

use crate::canvas::{Area, Canvas, Font, Pen};
use crate::{Color, fixed};

/// Room for an axis name with its labels, above and to the left.
const MARGIN: f64 = 36.0;
const LARGEST_CELL: (f64, f64) = (56.0, 34.0);

/// A matrix with its numbers, to two decimals, on cells that are blue if positive and orange if
/// negative. Rows and columns are numbered from 1.
#[derive(Debug, Clone)]
pub struct HeatMap {
    pub(crate) title: String,
    values: DMatrix<f64>,
    rows: String,
    columns: String,
    limit: f64,
}

impl HeatMap {
    /// `rows` and `columns` name the two axes. The colour is full at ±1.
    pub fn new(title: &str, values: &DMatrix<f64>, rows: &str, columns: &str) -> Self {
        let (title, rows, columns) = (title.to_owned(), rows.to_owned(), columns.to_owned());
        Self {
            title,
            values: values.clone(),
            rows,
            columns,
            limit: 1.0,
        }
    }

    /// Makes the colour full at ±`limit`.
    pub fn limit(self, limit: f64) -> Self {
        Self { limit, ..self }
    }

    pub(crate) fn draw(&self, canvas: &Canvas, outer: Area) {
        let (rows, columns) = self.values.shape();
        let width = ((outer.width() - MARGIN) / columns as f64).min(LARGEST_CELL.0);
        let height = ((outer.height() - MARGIN) / rows as f64).min(LARGEST_CELL.1);
        let grid = Area::at(
            (outer.left + MARGIN, outer.top + MARGIN - 6.0),
            width * columns as f64,
            height * rows as f64,
        );
        let cell = |row: usize, column: usize| {
            let corner = (
                grid.left + width * column as f64,
                grid.top + height * row as f64,
            );
            Area::at(corner, width - 1.0, height - 1.0)
        };

        let label = Font::SMALL.aligned(HPos::Center);
        canvas.text(&self.columns, (grid.centre().0, grid.top - 25.0), label);
        canvas.text(
            &self.rows,
            (outer.left + 7.0, grid.centre().1),
            label.turned(),
        );
        for column in 0..columns {
            canvas.text(
                &(column + 1).to_string(),
                (cell(0, column).centre().0, grid.top - 9.0),
                label,
            );
        }
        let number = Font {
            size: (width / 3.2).min(height / 1.4).min(13.0).floor(),
            color: Color::INK,
            ..label
        };
        for row in 0..rows {
            canvas.text(
                &(row + 1).to_string(),
                (grid.left - 10.0, cell(row, 0).centre().1),
                label,
            );
            for column in 0..columns {
                let (value, area) = (self.values[(row, column)], cell(row, column));
                // Coloured by the number shown, so that cells which read alike look alike.
                let shown = (value * 100.0).round() / 100.0;
                canvas.fill(area, Pen::new(Color::signed(shown / self.limit), 0.0));
                canvas.text(&fixed(value, 2), area.centre(), number);
            }
        }
    }
}
