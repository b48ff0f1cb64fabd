//! All the claims put to the test, and three ways to write them out.

mod html;
mod markdown;
mod text;

use numerics::parallel;
use report::{require, words};

use crate::claim::{Claim, Entry, Topic, Verdict};
use crate::inputs::Inputs;
use crate::{bakker, features, stone};

const STONE: &str =
    "Stone, “An Analysis of the Delta Rule and the Learning of Statistical Associations”";
const BAKKER: &str = "Bakker et al., “On the Speed of Training Networks with Correlated Features”";
const FINDINGS: &str = "What the papers leave open";

/// The parts of the ledger. A finding goes in the last, whichever topic holds it.
const PARTS: [(&str, &[Topic]); 3] = [
    (STONE, stone::claims::TOPICS),
    (BAKKER, bakker::claims::TOPICS),
    (FINDINGS, features::claims::TOPICS),
];

/// Claims that have been put to the test. It prints as text, and shows as a table in a notebook.
#[derive(Debug, Clone)]
pub struct Ledger {
    claims: Vec<Claim>,
    /// The prefixes asked for that no id starts with.
    unknown: Vec<String>,
}

/// Checks the claims whose id starts with one of `prefixes`, against what the papers print.
///
/// # Panics
/// If a claim does not hold or a prefix fits none, so that a notebook stops there.
#[track_caller]
pub fn claims(prefixes: &[&str]) -> Ledger {
    let ledger = Ledger::check(&Inputs::default(), prefixes);
    require(ledger.unknown.is_empty(), ledger.summary());
    require(ledger.holds(), &ledger);
    ledger
}

impl Ledger {
    /// Checks the claims whose id starts with one of `prefixes`. The prefix `""` takes them all.
    pub fn check(inputs: &Inputs, prefixes: &[&str]) -> Self {
        let wanted = |entry: &Entry| prefixes.iter().any(|prefix| entry.id.starts_with(prefix));
        let chosen: Vec<_> = entries().filter(|(.., entry)| wanted(entry)).collect();
        let unknown = prefixes
            .iter()
            .filter(|&prefix| !Self::ids().any(|id| id.starts_with(prefix)));
        Self {
            unknown: unknown.map(ToString::to_string).collect(),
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

    /// Whether the evidence supports every verdict that was asked for. A prefix that fits no claim
    /// has no support, and neither has an empty ledger.
    pub fn holds(&self) -> bool {
        self.unknown.is_empty() && !self.claims.is_empty() && self.claims.iter().all(Claim::holds)
    }

    fn parts(&self) -> impl Iterator<Item = (&'static str, &[Claim])> {
        self.claims
            .chunk_by(|a, b| a.paper == b.paper)
            .map(|claims| (claims[0].paper, claims))
    }

    /// The same without the book's own findings.
    fn papers(&self) -> impl Iterator<Item = (&'static str, &[Claim])> {
        self.parts().filter(|&(heading, _)| heading != FINDINGS)
    }

    /// The claims that `keep` chooses, with those that change a result first.
    fn by_weight(&self, keep: impl Fn(&Claim) -> bool) -> Vec<&Claim> {
        let mut claims: Vec<_> = self.claims.iter().filter(|claim| keep(claim)).collect();
        claims.sort_by_key(|claim| claim.rank());
        claims
    }

    /// "2 of 2 verdicts hold: 1 reproduced, 1 erratum." The book's findings are counted apart.
    fn summary(&self) -> String {
        if !self.unknown.is_empty() {
            let unknown = words::list(self.unknown.iter().map(|prefix| words::quoted(prefix)));
            return format!("No claim's id starts with {unknown}.");
        }
        let is_finding = |claim: &&Claim| claim.verdict() == Verdict::Finding;
        let (findings, verdicts): (Vec<_>, Vec<_>) = self.claims.iter().partition(is_finding);
        let mut counts = String::new();
        for verdict in Verdict::ALL {
            let all = with_verdict(&self.claims, verdict);
            let count = all.filter(|claim| claim.holds()).count();
            let name = match verdict {
                Verdict::Erratum => words::plural(count, "erratum", "errata"),
                _ => &verdict.to_string(),
            };
            if count > 0 {
                counts += &format!(
                    "{} {count} {name}",
                    if counts.is_empty() { ':' } else { ',' }
                );
            }
        }
        let sentence = |claims: &[&Claim], noun: &str, whose: &str, detail: &str| {
            let holding = claims.iter().filter(|claim| claim.holds()).count();
            let all = words::count(claims.len(), noun);
            let verb = words::plural(claims.len(), "holds", "hold");
            (!claims.is_empty()).then(|| format!("{holding} of {all}{whose} {verb}{detail}."))
        };
        let first = sentence(&verdicts, "verdict", "", &counts);
        let second = sentence(&findings, "finding", " of this book", "");
        Vec::from_iter(first.into_iter().chain(second)).join(" ")
    }
}

/// Every claim, with its part's heading and its topic.
fn entries() -> impl Iterator<Item = (&'static str, &'static Topic, &'static Entry)> {
    let (mut claims, mut findings) = (Vec::new(), Vec::new());
    for (heading, topics) in PARTS {
        for topic in topics {
            for entry in topic.entries {
                match entry.verdict {
                    Verdict::Finding => findings.push((FINDINGS, topic, entry)),
                    _ => claims.push((heading, topic, entry)),
                }
            }
        }
    }
    claims.into_iter().chain(findings)
}

fn with_verdict(claims: &[Claim], verdict: Verdict) -> impl Iterator<Item = &Claim> {
    claims.iter().filter(move |it| it.verdict() == verdict)
}

/// Lowers the subscripts of R_IO, R_I, P_I and P_T, which Unicode cannot, in HTML or Markdown.
fn lower_subscripts(markup: &str) -> String {
    let lower = |markup: String, letters| {
        markup.replace(&format!("_{letters}"), &format!("<sub>{letters}</sub>"))
    };
    ["IO", "I", "T"].into_iter().fold(markup.to_owned(), lower)
}

/// A paper's heading without its title.
fn authors(paper: &str) -> &str {
    paper.split(',').next().unwrap_or(paper)
}
