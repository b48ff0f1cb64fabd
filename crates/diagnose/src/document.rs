//! Paragraphs and tables, written once and shown as text or as HTML.

use std::fmt;

use plot::{Figure, Html, escape};
use unicode_width::UnicodeWidthStr;

use crate::words::printable;

#[derive(Clone, Debug, Default)]
pub(crate) struct Document(Vec<Block>);

#[derive(Clone, Debug)]
enum Block {
    Heading(String),
    Paragraph(String),
    Answer(&'static str, String),
    /// The header, and then the rows.
    Table(Vec<Vec<String>>),
    Figure(Figure),
}

impl Document {
    pub(crate) fn heading(&mut self, text: &str) {
        self.0.push(Block::Heading(text.to_owned()));
    }

    pub(crate) fn paragraph(&mut self, text: impl Into<String>) {
        self.0.push(Block::Paragraph(text.into()));
    }

    pub(crate) fn answer(&mut self, question: &'static str, answer: String) {
        self.0.push(Block::Answer(question, answer));
    }

    pub(crate) fn table<Row: IntoIterator<Item = String>>(
        &mut self,
        header: &[&str],
        rows: impl IntoIterator<Item = Row>,
    ) {
        let header = header.iter().map(|text| printable(text)).collect();
        let rows = rows
            .into_iter()
            .map(|row| row.into_iter().map(|text| printable(&text)).collect());
        self.0
            .push(Block::Table(std::iter::once(header).chain(rows).collect()));
    }

    pub(crate) fn figure(&mut self, figure: Option<Figure>) {
        self.0.extend(figure.map(Block::Figure));
    }

    pub(crate) fn html(&self) -> Html {
        let markup = |block: &Block| match block {
            Block::Heading(text) => format!("<h3>{}</h3>\n", escape(text)),
            Block::Paragraph(text) => format!("<p>{}</p>\n", escape(text)),
            Block::Answer(question, answer) => {
                format!("<p><strong>{question}</strong> {}</p>\n", escape(answer))
            }
            Block::Table(rows) => {
                let table = plot::Table::new("", &rows[0]).rows(&rows[1..]);
                format!("<div>{}</div>\n", Html::from(table).markup())
            }
            Block::Figure(figure) => format!("<figure>{}</figure>\n", figure.svg()),
        };
        // The classes keep a notebook from taking dollar signs in names for mathematics.
        let body: String = self.0.iter().map(markup).collect();
        Html::from_markup(format!(
            "<div class=\"tex2jax_ignore mathjax_ignore\">\n{body}</div>"
        ))
    }
}

impl fmt::Display for Document {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = |block: &Block| match block {
            Block::Heading(text) => Some(format!("{text}\n{}\n", "-".repeat(text.width()))),
            Block::Paragraph(text) => Some(format!("{text}\n")),
            Block::Answer(question, answer) => Some(format!("{question}\n{answer}\n")),
            Block::Table(rows) => Some(aligned(rows)),
            Block::Figure(_) => None,
        };
        let blocks: Vec<_> = self.0.iter().filter_map(text).collect();
        f.write_str(blocks.join("\n").trim_end())
    }
}

/// Columns with a number in them are aligned to the right.
fn aligned(rows: &[Vec<String>]) -> String {
    let is_number = |text: &String| text.starts_with(|c: char| c.is_ascii_digit() || c == '-');
    let column = |j: usize| {
        let width = rows.iter().map(|row| row[j].width()).max().unwrap_or(0);
        (
            width,
            j > 0 && rows[1..].iter().any(|row| is_number(&row[j])),
        )
    };
    let columns: Vec<_> = (0..rows[0].len()).map(column).collect();
    let pad = |(text, &(width, right)): (&String, &(usize, bool))| {
        let gap = " ".repeat(width - text.width());
        if right {
            format!("  {gap}{text}")
        } else {
            format!("  {text}{gap}")
        }
    };
    let line = |row: &Vec<String>| {
        row.iter()
            .zip(&columns)
            .map(pad)
            .collect::<String>()
            .trim_end()
            .to_owned()
            + "\n"
    };
    rows.iter().map(line).collect()
}
