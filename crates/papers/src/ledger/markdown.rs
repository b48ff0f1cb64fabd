//! The ledger as `docs/ledger.md`.

use super::tick;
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
        .map(|text| format!("{}\n\n", literal(text)));
    let rows = claim.checks().iter().map(|check| {
        let cells = [&check.heading(), &check.found, &check.wanted].map(|cell| literal(cell));
        format!("| {} | {} |\n", cells.join(" | "), tick(check.holds()))
    });
    format!(
        "\n### `{}`\n\n{}: {}\n\n**Verdict: {}.** {}[Notebook](../notebooks/{}) · [source]({})\n\n\
         | Check | Computed | Should be | |\n|---|---|---|---|\n{}",
        claim.id(),
        claim.place(),
        literal(claim.statement()),
        claim.verdict(),
        explanation.unwrap_or_default(),
        claim.lesson_link(),
        claim.source_link(),
        rows.collect::<String>(),
    )
}

/// Keeps W* and R_I from being read as emphasis.
fn literal(text: &str) -> String {
    ['*', '_', '|', '<', '[']
        .iter()
        .fold(text.to_owned(), |text, c| {
            text.replace(*c, &format!("\\{c}"))
        })
}
