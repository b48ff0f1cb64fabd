use nalgebra::{Dim, Matrix, RawStorage};

use crate::{display, fixed};

/// `text` made safe to stand in HTML or SVG, between tags or in a quoted attribute.
pub fn escape(text: &str) -> String {
    html_escape::encode_quoted_attribute(text).into_owned()
}

/// A piece of HTML to show in a notebook. A cell shows one, so join several with [`Html::and`].
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Html(String);

impl Html {
    /// Takes markup as it is. Pass any text within it through [`escape`].
    pub fn from_markup(markup: String) -> Self {
        Self(markup)
    }

    /// This, and then `next`. Tables stand side by side where there is room.
    pub fn and(self, next: impl Into<Self>) -> Self {
        Self(format!("{}\n{}", self.0, next.into().0))
    }

    /// The markup.
    pub fn markup(&self) -> &str {
        &self.0
    }

    /// Shows it in an evcxr notebook.
    pub fn evcxr_display(&self) {
        display("text/html", &self.0);
    }
}

/// A table of text, styled in line so that it follows the page's colours anywhere. Columns of
/// numbers are aligned to the right.
#[derive(Debug, Clone)]
pub struct Table {
    caption: String,
    header: Vec<String>,
    rows: Vec<Vec<String>>,
}

impl Table {
    /// A table with these column names and no rows yet.
    pub fn new(caption: &str, header: impl IntoIterator<Item = impl ToString>) -> Self {
        Self {
            caption: caption.to_owned(),
            header: strings(header),
            rows: Vec::new(),
        }
    }

    /// A matrix or vector, rounded to this many decimals.
    pub fn matrix<R: Dim, C: Dim, S: RawStorage<f64, R, C>>(
        caption: &str,
        matrix: &Matrix<f64, R, C, S>,
        decimals: usize,
    ) -> Self {
        let row = |i| (0..matrix.ncols()).map(move |j| fixed(matrix[(i, j)], decimals));
        Self::new(caption, [""; 0]).rows((0..matrix.nrows()).map(row))
    }

    /// Adds a row.
    pub fn row(mut self, cells: impl IntoIterator<Item = impl ToString>) -> Self {
        self.rows.push(strings(cells));
        self
    }

    /// Adds several rows.
    pub fn rows(
        self,
        rows: impl IntoIterator<Item = impl IntoIterator<Item = impl ToString>>,
    ) -> Self {
        rows.into_iter().fold(self, Self::row)
    }

    /// This table, and then `next`.
    pub fn and(self, next: impl Into<Html>) -> Html {
        Html::from(self).and(next)
    }

    /// Shows it in an evcxr notebook.
    pub fn evcxr_display(&self) {
        Html::from(self.clone()).evcxr_display();
    }

    fn is_numeric(&self, column: usize) -> bool {
        let is_number = |cell: &String| {
            cell.trim_start_matches(['−', '-'])
                .starts_with(|c: char| c.is_ascii_digit())
        };
        let numbers = self
            .rows
            .iter()
            .filter_map(|row| row.get(column))
            .filter(|cell| is_number(cell));
        2 * numbers.count() >= self.rows.len()
    }
}

impl From<Table> for Html {
    fn from(table: Table) -> Self {
        let columns = table
            .rows
            .iter()
            .map(Vec::len)
            .fold(table.header.len(), usize::max);
        let align: Vec<_> = (0..columns)
            .map(|j| if table.is_numeric(j) { "right" } else { "left" })
            .collect();
        let line = |tag: &str, cells: &[String]| {
            let cell = |(text, align): (&String, &&str)| {
                format!(
                    r#"<{tag} style="text-align:{align};padding:.2em .6em">{}</{tag}>"#,
                    escape(text)
                )
            };
            format!(
                "<tr>{}</tr>\n",
                cells.iter().zip(&align).map(cell).collect::<String>()
            )
        };
        let head = if table.header.is_empty() {
            String::new()
        } else {
            format!("<thead>{}</thead>", line("th", &table.header))
        };
        let body: String = table.rows.iter().map(|row| line("td", row)).collect();
        Self(format!(
            "<div style=\"display:inline-block;vertical-align:top;max-width:100%;overflow-x:auto;margin:0 1.5em .6em 0\">\
             <div style=\"font-weight:600;margin-bottom:.2em\">{}</div>\
             <table style=\"border-collapse:collapse;margin:0;font-variant-numeric:tabular-nums\">\n\
             {head}<tbody>\n{body}</tbody></table></div>",
            escape(&table.caption)
        ))
    }
}

fn strings(items: impl IntoIterator<Item = impl ToString>) -> Vec<String> {
    items.into_iter().map(|item| item.to_string()).collect()
}
