//! The ledger as `docs/ledger.md`.

use std::iter::once;

use super::{Ledger, authors, lower_subscripts, with_verdict};
use crate::claim::{Claim, Verdict};

const INTRODUCTION: &str = include_str!("introduction.md");
const NOTES: &str = include_str!("notes.md");

impl Ledger {
    /// The ledger as a Markdown page, with links that start from `docs/`.
    pub fn markdown(&self) -> String {
        let (summary, index) = (self.summary(), self.index());
        let mut page = format!("# The ledger\n\n**{summary}**\n\n{index}\n{INTRODUCTION}");
        page += &self.listed("What changes a result", Claim::changes_a_result);
        page += &self.listed("Slips that change nothing", Claim::is_slip);
        for (paper, claims) in self.parts() {
            page += &format!("\n## {paper}\n");
            page.extend(claims.iter().map(section));
        }
        page + "\n" + NOTES
    }

    /// A section with a line for each claim that `keep` chooses.
    fn listed(&self, heading: &str, keep: fn(&Claim) -> bool) -> String {
        let lines = self.by_weight(keep).into_iter().map(|claim| {
            let (id, reason) = (claim.id(), typeset(claim.explanation().unwrap_or_default()));
            let said = (!claim.is_slip()).then(|| typeset(claim.statement()) + " **We find:** ");
            let (place, said) = (claim.place(), said.unwrap_or_default());
            format!("- [`{id}`](#{id}) ({place}): {said}{reason}\n")
        });
        match lines.collect::<String>() {
            lines if lines.is_empty() => lines,
            lines => format!("\n## {heading}\n\n{lines}"),
        }
    }

    /// A link to each claim, by verdict and paper.
    fn index(&self) -> String {
        let link = |id: &str| format!("[`{}`](#{id})", id.split_once('.').map_or(id, |it| it.1));
        let row = |first: &str, cell: &dyn Fn(&str, &[Claim]) -> String| {
            let cells = self.papers().map(|(paper, claims)| cell(paper, claims));
            row(once(first.to_owned()).chain(cells))
        };
        let mut table = row("Verdict", &|paper, _| authors(paper).to_owned());
        table += &row("---", &|_, _| "---".to_owned());
        for verdict in Verdict::ALL {
            table += &row(&verdict.to_string(), &|_, claims| {
                let links = with_verdict(claims, verdict).map(|it| link(it.id()));
                Vec::from_iter(links).join(", ")
            });
        }
        table
    }
}

fn section(claim: &Claim) -> String {
    let explanation = claim.explanation().map(|text| typeset(text) + "\n\n");
    let tables = claim.sides().map(|(heading, checks)| {
        let rows = String::from_iter(checks.iter().map(|it| row(claim.cells(it).map(typeset))));
        format!("| {heading} | Computed | Should be | |\n|---|---|---|---|\n{rows}\n")
    });
    format!(
        "\n<div {}>\n\n### `{}`: {}\n\n**{}:** {}\n\n{}[Notebook](../notebooks/{}) · [source]({})\n\n{}</div>\n",
        claim.attributes(),
        claim.id(),
        claim.outcome(),
        claim.place_and_weight(),
        typeset(claim.statement()),
        explanation.unwrap_or_default(),
        claim.lesson_link(),
        claim.source_link(),
        tables.collect::<String>(),
    )
}

fn row(cells: impl IntoIterator<Item = String>) -> String {
    format!("| {} |\n", Vec::from_iter(cells).join(" | "))
}

/// Keeps the star of W* from being read as emphasis, and a bar from ending a table's cell.
fn typeset(text: &str) -> String {
    let text = text.replace('<', "&lt;");
    lower_subscripts(&text.replace('*', "\\*").replace('|', "\\|"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn stars_and_bars_stay_text() {
        assert_eq!(typeset("|W*| R_IO"), r"\|W\*\| R<sub>IO</sub>");
    }
}
