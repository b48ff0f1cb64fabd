use std::fmt;

use unicode_width::UnicodeWidthStr;

use crate::html::{Html, NO_MATH, escape};
use crate::table::Table;
use crate::words::harmless;

/// Paragraphs and tables, written once. `Display` gives them as text, and [`Document::html`] as HTML.
#[derive(Clone, Debug, Default)]
pub struct Document {
    text: Vec<String>,
    html: Vec<Html>,
}

impl Document {
    /// Adds one block in both forms.
    fn add(&mut self, text: String, html: Html) {
        self.text.push(text);
        self.html.push(html);
    }

    /// Adds a heading.
    pub fn heading(&mut self, text: &str) {
        let text = harmless(text);
        let html = Html::text(&text).between("<h3>", "</h3>");
        self.add(format!("{text}\n{}\n", "-".repeat(text.width())), html);
    }

    /// Adds a paragraph.
    pub fn paragraph(&mut self, text: impl AsRef<str>) {
        let html = Html::text(text.as_ref()).between("<p>", "</p>");
        self.add(harmless(text.as_ref()) + "\n", html);
    }

    /// Adds a question in bold, and its answer under it.
    pub fn answer(&mut self, question: &str, answer: impl AsRef<str>) {
        let [question, answer] = [question, answer.as_ref()].map(harmless);
        let bold =
            Html::text(&question).between("<p><strong style=\"display:block\">", "</strong> ");
        let html = Html::text(&answer).between(bold.markup(), "</p>");
        self.add(format!("{question}\n{answer}\n"), html);
    }

    /// Adds lines of code, which keep their breaks and indentation.
    pub fn code(&mut self, code: &str) {
        let code = Vec::from_iter(code.lines().map(harmless)).join("\n");
        let open = "<pre style=\"white-space:pre-wrap\"><code>";
        let html = Html::from_markup(escape(&code)).between(open, "</code></pre>");
        self.add(code + "\n", html);
    }

    /// Adds a table.
    pub fn table(&mut self, table: Table) {
        self.add(table.text(), Html::from(table).between("<div>", "</div>"));
    }

    /// Adds what only the HTML shows, such as a figure.
    pub fn embed(&mut self, html: impl Into<Html>) {
        self.html.push(html.into());
    }

    /// Adds a part that the HTML hides behind `label`. The text shows it whole, under the label.
    pub fn fold(&mut self, label: &str, part: Self) {
        let html = part.html().folded(label);
        self.add(format!("{}\n{part}\n", harmless(label)), html);
    }

    /// Adds all of another document.
    pub fn append(&mut self, other: Self) {
        self.text.extend(other.text);
        self.html.extend(other.html);
    }

    /// The document as HTML.
    pub fn html(&self) -> Html {
        let open = format!("<div class=\"{NO_MATH}\" style=\"overflow-wrap:break-word\">");
        let blocks = self.html.iter().cloned();
        blocks
            .fold(Html::from_markup(open), Html::and)
            .between("", "\n</div>")
    }

    /// Shows it in an evcxr notebook.
    pub fn evcxr_display(&self) {
        self.html().evcxr_display();
    }
}

impl fmt::Display for Document {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.text.join("\n").trim_end())
    }
}
