//! The ledger for a terminal.

use std::fmt;

use super::Ledger;
use crate::claim::{Check, Claim};

const WIDTH: usize = 100;

impl fmt::Display for Ledger {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (heading, claims) in self.parts() {
            writeln!(f, "{heading}\n")?;
            for claim in claims {
                writeln!(f, "{}", in_full(claim))?;
            }
        }
        f.write_str(&self.ending())
    }
}

impl Ledger {
    /// One screen of text: the numbers that the papers print beside ours, and the count of verdicts.
    /// It ends on the claims that failed, if there are any.
    pub fn brief(&self) -> String {
        let mut text = String::new();
        for claim in &self.claims {
            let printed = claim.checks().iter().filter(|it| !it.printed.is_empty());
            for (row, check) in printed.enumerate() {
                let id = if row == 0 { claim.id() } else { "" };
                text += &format!("{id:<21} {}\n", evidence(claim, check));
            }
        }
        text + "\n" + &self.ending()
    }

    /// The count, and then each claim that failed, so that the end of a log says what is wrong.
    fn ending(&self) -> String {
        let mut text = wrapped("", &self.summary());
        for claim in self.claims.iter().filter(|claim| !claim.holds()) {
            text += &format!("\n{}", heading(claim));
            for check in claim.checks().iter().filter(|check| !check.holds) {
                text += &wrapped("    ", &evidence(claim, check));
            }
        }
        text.trim_end().to_owned()
    }
}

fn in_full(claim: &Claim) -> String {
    let mut text = heading(claim) + &wrapped("  ", claim.statement());
    if let Some(reason) = claim.explanation() {
        text += &wrapped("  ", &format!("→ {reason}"));
    }
    for (side, checks) in claim.sides() {
        if checks.len() < claim.checks().len() {
            text += &format!("  {side}:\n");
        }
        for check in checks {
            text += &wrapped("    ", &evidence(claim, check));
        }
    }
    text
}

fn heading(claim: &Claim) -> String {
    let id = claim.id();
    let outcome = claim.outcome();
    let place = claim.place_and_weight();
    format!("{id:<23} {outcome:<14} {place}\n")
}

fn evidence(claim: &Claim, check: &Check) -> String {
    let [what, found, wanted, mark] = claim.cells(check);
    let mark = if mark.is_empty() { "·" } else { mark };
    format!("{mark} {what}: {found} ({wanted})")
}

fn wrapped(indent: &str, text: &str) -> String {
    let options = textwrap::Options::new(WIDTH)
        .initial_indent(indent)
        .subsequent_indent(indent);
    textwrap::fill(text, options) + "\n"
}
