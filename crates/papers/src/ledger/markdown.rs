//! The ledger as `docs/ledger.md`.

use super::{lower_subscripts, tick};
use crate::{Claim, Ledger};

const INTRODUCTION: &str = include_str!("introduction.md");

impl Ledger {
    /// The ledger as a Markdown page, with links that start from `docs/`.
    pub fn markdown(&self) -> String {
        let mut page = format!("# The ledger\n\n**{}**\n\n{INTRODUCTION}", self.summary());
        for (paper, claims) in self.by_paper() {
            page += &format!("\n## {paper}\n");
            page.extend(claims.iter().map(section));
        }
        page
    }
}

fn section(claim: &Claim) -> String {
    let explanation = claim
        .explanation()
        .map(|text| format!("{}\n\n", typeset(text)));
    let rows = claim.checks().iter().map(|check| {
        let cells = [&check.heading(), &check.found, &check.wanted].map(|cell| typeset(cell));
        format!("| {} | {} |\n", cells.join(" | "), tick(check.holds()))
    });
    format!(
        "\n### `{}`\n\n{}: {}\n\n**Verdict: {}.** {}[Notebook](../notebooks/{}) · [source]({})\n\n\
         | Check | Computed | Should be | |\n|---|---|---|---|\n{}",
        claim.id(),
        claim.place(),
        typeset(claim.statement()),
        claim.verdict(),
        explanation.unwrap_or_default(),
        claim.lesson_link(),
        claim.source_link(),
        rows.collect::<String>(),
    )
}

/// Keeps the star of W* from being read as emphasis, and a bar from ending a table's cell.
fn typeset(text: &str) -> String {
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
