//! Claims, the checks that are their evidence, and three ways to write them out.

mod check;
mod claim;
mod html;
mod markdown;
mod text;

pub use check::Check;
pub use claim::{Claim, Verdict};
pub(crate) use claim::{Entry, Topic};

use crate::{Inputs, bakker, parallel, stone};

/// Each paper's heading, and its claims by topic.
const PAPERS: [(&str, &[Topic]); 2] = [
    (stone::TITLE, stone::claims::TOPICS),
    (bakker::TITLE, bakker::claims::TOPICS),
];

/// Claims that have been put to the test. It prints as text, and shows as a table in a notebook.
#[derive(Debug, Clone)]
pub struct Ledger {
    claims: Vec<Claim>,
}

/// Checks the claims whose id starts with one of `prefixes`, against what the papers print.
///
/// # Panics
/// If a claim does not hold or none has such an id, so that a notebook stops there.
pub fn claims(prefixes: &[&str]) -> Ledger {
    let ledger = Ledger::check(&Inputs::default(), prefixes);
    assert!(
        !ledger.claims.is_empty(),
        "no claim's id starts with one of {prefixes:?}"
    );
    assert!(ledger.holds(), "{ledger}");
    ledger
}

impl Ledger {
    /// Checks the claims whose id starts with one of `prefixes`. The prefix `""` takes them all.
    pub fn check(inputs: &Inputs, prefixes: &[&str]) -> Self {
        let wanted = |entry: &Entry| prefixes.iter().any(|prefix| entry.id.starts_with(prefix));
        let chosen: Vec<_> = entries().filter(|(.., entry)| wanted(entry)).collect();
        Self {
            claims: parallel::map(&chosen, |&(paper, topic, entry)| {
                Claim::test(paper, topic, entry, inputs)
            }),
        }
    }

    /// The id of every claim that there is.
    pub fn ids() -> impl Iterator<Item = &'static str> {
        entries().map(|(.., entry)| entry.id)
    }

    /// The claims, in the order in which the notebooks teach them.
    pub fn claims(&self) -> &[Claim] {
        &self.claims
    }

    /// Whether the evidence supports every verdict.
    pub fn holds(&self) -> bool {
        self.claims.iter().all(Claim::holds)
    }

    fn by_paper(&self) -> impl Iterator<Item = (&'static str, &[Claim])> {
        self.claims
            .chunk_by(|a, b| a.paper == b.paper)
            .map(|claims| (claims[0].paper, claims))
    }

    /// "34 of 34 verdicts hold: 22 reproduced, …"
    fn summary(&self) -> String {
        let holding = || self.claims.iter().filter(|claim| claim.holds());
        let counts = Verdict::ALL.into_iter().filter_map(|verdict| {
            match (
                holding().filter(|claim| claim.verdict() == verdict).count(),
                verdict,
            ) {
                (0, _) => None,
                (count @ 2.., Verdict::Erratum) => Some(format!("{count} errata")),
                (count, _) => Some(format!("{count} {verdict}")),
            }
        });
        let counts = counts.collect::<Vec<_>>().join(", ");
        let colon = if counts.is_empty() { "" } else { ": " };
        format!(
            "{} of {} verdicts hold{colon}{counts}.",
            holding().count(),
            self.claims.len()
        )
    }
}

/// Every claim, with its paper and topic.
fn entries() -> impl Iterator<Item = (&'static str, &'static Topic, &'static Entry)> {
    let topics = PAPERS
        .into_iter()
        .flat_map(|(paper, topics)| topics.iter().map(move |topic| (paper, topic)));
    topics.flat_map(|(paper, topic)| topic.entries.iter().map(move |entry| (paper, topic, entry)))
}

/// Lowers the subscripts of R_IO, R_I, P_I and P_T, which Unicode cannot, in HTML or Markdown.
fn lower_subscripts(markup: &str) -> String {
    let lower = |markup: String, letters| {
        markup.replace(&format!("_{letters}"), &format!("<sub>{letters}</sub>"))
    };
    ["IO", "I", "T"].into_iter().fold(markup.to_owned(), lower)
}

fn tick(holds: bool) -> &'static str {
    if holds { "✓" } else { "✗ FAILED" }
}
