//! The ledger for a terminal.

use std::fmt;

use super::tick;
use crate::{Claim, Ledger};

const WIDTH: usize = 100;

impl fmt::Display for Ledger {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (paper, claims) in self.by_paper() {
            writeln!(f, "{paper}\n")?;
            claims.iter().try_for_each(|claim| write_claim(f, claim))?;
        }
        write!(f, "{}", self.summary())
    }
}

fn write_claim(f: &mut fmt::Formatter<'_>, claim: &Claim) -> fmt::Result {
    writeln!(
        f,
        "{} {:<22} {:<14} {}",
        tick(claim.holds()),
        claim.id(),
        claim.verdict(),
        claim.place()
    )?;
    let mut paragraph = |first: &str, rest: &str, text: &str| {
        let options = textwrap::Options::new(WIDTH)
            .initial_indent(first)
            .subsequent_indent(rest);
        writeln!(f, "{}", textwrap::fill(text, options))
    };
    paragraph("  ", "  ", claim.statement())?;
    if let Some(explanation) = claim.explanation() {
        paragraph("  → ", "    ", explanation)?;
    }
    for check in claim.checks() {
        let line = format!(
            "{} {}: {} ({})",
            tick(check.holds()),
            check.heading(),
            check.found,
            check.wanted
        );
        paragraph("    ", "      ", &line)?;
    }
    writeln!(f)
}
