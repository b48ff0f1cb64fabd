//! A diagnosis put together, as text, for a notebook, and as a page that stands alone.

use std::fmt;

use plot::Figure;
use report::{Document, Html, STYLE, escape};

use crate::diagnosis::Diagnosis;
use crate::error::Result;
use crate::phrases::rate;

impl Diagnosis {
    /// The recommendation and the five answers alone, for a notebook.
    pub fn answers(&self) -> Html {
        self.opening().html()
    }

    /// Shows those and the detail in an evcxr notebook.
    pub fn evcxr_display(&self) {
        self.document([None, None, None]).evcxr_display();
    }

    /// One self-contained HTML page: the recommendation, the answers, the detail and the figures.
    pub fn report(&self) -> Result<String> {
        let figures = [
            Some(self.curve_figure()?),
            Some(self.spectrum_figure()),
            self.interlacing_figure(),
        ];
        let mut document = self.document(figures);
        self.problem.add_account(&mut document);
        let targets = self.problem.target_names(0..self.problem.targets.len());
        let title = format!("Learning {targets} by the delta rule");
        Ok(format!(
            include_str!("report.html"),
            title = escape(&title),
            style = STYLE,
            heading = Html::text(&title).markup(),
            body = document.html().markup(),
            version = env!("CARGO_PKG_VERSION"),
        ))
    }

    fn opening(&self) -> Document {
        let mut document = Document::default();
        document.paragraph(self.recommendation());
        if let Some(asked) = &self.asked {
            let question = format!("What happens at a rate of {}?", rate(asked.rate));
            document.answer(&question, self.at_own_rate(asked));
        }
        if let Some(budget) = &self.budget {
            document.answer(&budget.question(), budget.answer());
        }
        for text in self.outliers() {
            document.paragraph(text);
        }
        document.paragraph(self.problem.origin());
        for (question, answer) in self.questions() {
            document.answer(question, answer);
        }
        for text in self.caveats() {
            document.paragraph(text);
        }
        document
    }

    fn document(&self, [curve, spectrum, interlacing]: [Option<Figure>; 3]) -> Document {
        let mut document = self.opening();
        let embed = |document: &mut Document, figure: Option<Figure>| {
            figure.into_iter().for_each(|figure| document.embed(figure));
        };
        if let Some(budget) = &self.budget {
            budget.detail(&mut document);
            embed(&mut document, curve.as_ref().map(|_| budget.figure()));
        }
        self.rates(&mut document);
        embed(&mut document, curve);
        self.spectrum(&mut document);
        embed(&mut document, spectrum);
        self.each_feature(&mut document);
        embed(&mut document, interlacing);
        self.scaling(&mut document);
        self.fit(&mut document);
        document
    }
}

impl fmt::Display for Diagnosis {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.document([None, None, None]).fmt(f)
    }
}
