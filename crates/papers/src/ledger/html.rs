//! The ledger for a notebook. Links start from `notebooks/`.

use std::iter::once;

use report::{Html, Table, escape};

use super::{Ledger, authors, lower_subscripts, with_verdict};
use crate::claim::{Claim, Verdict};

impl Ledger {
    /// Shows each claim with its evidence in an evcxr notebook.
    pub fn evcxr_display(&self) {
        Html::from(self.clone()).evcxr_display();
    }

    /// The claims that have one of these verdicts, by weight, each with a link to its evidence.
    /// A slip has one line.
    pub fn overview(&self, verdicts: &[Verdict]) -> Html {
        let claims = self.by_weight(|claim| verdicts.contains(&claim.verdict()));
        let boxes = claims.into_iter().map(|claim| {
            let link = format!(r#"<a href="{}">evidence</a>"#, escape(&claim.lesson_link()));
            let content = match claim.explanation().filter(|_| claim.is_slip()) {
                Some(slip) => format!("<div>{} · {} · {link}</div>", heading(claim), typeset(slip)),
                None => format!("<div>{} · {link}</div>{}", heading(claim), finding(claim)),
            };
            framed(claim, "", &content)
        });
        Html::from_markup(boxes.collect())
    }

    /// How many claims of each paper have each verdict.
    pub fn tally(&self) -> Table {
        let header = once("Paper".to_owned()).chain(Verdict::ALL.map(|it| it.to_string()));
        Table::new(&self.summary(), header).rows(self.papers().map(|(paper, claims)| {
            let count = |verdict| with_verdict(claims, verdict).count().to_string();
            once(authors(paper).to_owned()).chain(Verdict::ALL.map(count))
        }))
    }
}

impl From<Ledger> for Html {
    fn from(ledger: Ledger) -> Self {
        let cards = Self::from_markup(ledger.claims.iter().map(card).collect());
        if ledger.unknown.is_empty() {
            cards
        } else {
            cards.and(Self::paragraph(&ledger.summary()))
        }
    }
}

fn card(claim: &Claim) -> String {
    let rows = claim.sides().map(|(heading, checks)| {
        let rows = checks.iter().map(|check| row("td", claim.cells(check)));
        row("th", [heading, "Computed", "Should be", ""]) + &rows.collect::<String>()
    });
    let inputs = if claim.as_printed {
        "This box is about the paper's inputs, or our own examples where it gives none. \
         Values that you change on this page do not reach it."
    } else {
        "This box is about inputs that were changed from the paper's."
    };
    let evidence = format!(
        "<div style=\"overflow-x:auto\"><table style=\"border-collapse:collapse;width:100%;margin:0;font-size:.9em\">\n\
         {}</table></div>\n<p style=\"margin:.3em 0;font-size:.85em;opacity:.8\">{inputs} <a href=\"{}\">Its source</a>.</p>",
        rows.collect::<String>(),
        claim.source_link(),
    );
    let evidence = Html::from_markup(finding(claim) + &evidence);
    let line = evidence.checked(claim.holds(), Html::from_markup(heading(claim)));
    framed(claim, &format!("{} ", claim.attributes()), line.markup())
}

/// The widths are fixed so that the columns of successive claims line up.
fn row(tag: &str, cells: [&str; 4]) -> String {
    let cells = cells.iter().zip([52, 23, 21, 4]).map(|(text, width)| {
        format!(r#"<{tag} style="width:{width}%;text-align:left;vertical-align:top;padding:.2em .8em .2em 0">{}</{tag}>"#, typeset(text))
    });
    format!("<tr>{}</tr>\n", cells.collect::<String>())
}

fn framed(claim: &Claim, attributes: &str, content: &str) -> String {
    let colour = match claim.verdict() {
        Verdict::Reproduced => "#009E73",
        Verdict::Reconstructed => "#0072B2",
        Verdict::Conditional => "#E69F00",
        Verdict::Erratum => "#D55E00",
        Verdict::Finding => "#CC79A7",
    };
    format!(
        "<div {attributes}style=\"border-left:4px solid {colour};padding-left:.9em;margin:.2em 0\">\n{content}</div>\n"
    )
}

/// The verdict, the claim's name and its place, on one line.
fn heading(claim: &Claim) -> String {
    let (outcome, id) = (claim.outcome(), claim.id());
    let place = escape(&claim.place_and_weight());
    format!("<b>{outcome}</b> · <code>{id}</code> · {place}")
}

fn finding(claim: &Claim) -> String {
    let paragraph = |who: &str, text: &str| {
        let text = typeset(text);
        format!(r#"<p style="margin:.3em 0"><b>{who}:</b> {text}</p>"#)
    };
    let [first, second] = match claim.verdict() {
        Verdict::Finding => ["We find", "Credit"],
        _ => ["The paper", "We find"],
    };
    let explanation = claim.explanation().map(|text| paragraph(second, text));
    paragraph(first, claim.statement()) + &explanation.unwrap_or_default()
}

fn typeset(text: &str) -> String {
    lower_subscripts(Html::text(text).markup())
}
