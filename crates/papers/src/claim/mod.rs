//! A claim: what a paper says, our verdict, and the evidence.

mod check;

use std::fmt;

use anyhow::Result;

pub use check::Check;
pub(crate) use check::{Gap, gap};

use crate::inputs::Inputs;

/// What became of a claim.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Verdict {
    /// It holds as printed.
    Reproduced,
    /// It holds, with inputs that our copy lacks and that we recovered from what it prints.
    Reconstructed,
    /// It holds only under a condition that the paper leaves out.
    Conditional,
    /// It is wrong as printed, and holds once corrected.
    Erratum,
    /// It is no claim of a paper, but this book's answer to a question that they leave open.
    Finding,
}

impl Verdict {
    /// The verdicts on a paper's claim.
    pub(crate) const ALL: [Self; 4] = [
        Self::Reproduced,
        Self::Reconstructed,
        Self::Conditional,
        Self::Erratum,
    ];
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Reproduced => "reproduced",
            Self::Reconstructed => "reconstructed",
            Self::Conditional => "conditional",
            Self::Erratum => "erratum",
            Self::Finding => "finding",
        })
    }
}

/// The conditions and errata that change a result, the weightiest first. The others are slips.
const WEIGHTY: [&str; 6] = [
    "bakker.never_faster",
    "bakker.lms",
    "bakker.free_feature",
    "bakker.multilayer_rate",
    "stone.mean_response",
    "stone.least_squares",
];

/// The claims of one source file, which one notebook teaches.
#[derive(Debug)]
pub(crate) struct Topic {
    /// `module_path!()`, which unlike `file!()` is the same wherever the crate is built.
    pub module: &'static str,
    pub notebook: &'static str,
    pub entries: &'static [Entry],
}

/// A claim before its test.
#[derive(Debug)]
pub(crate) struct Entry {
    pub id: &'static str,
    pub place: &'static str,
    /// What the paper claims, in our words.
    pub statement: &'static str,
    pub verdict: Verdict,
    /// The plain reason for the verdict, of which `Reproduced` needs none. A `Finding` credits its first finders here.
    pub explanation: Option<&'static str>,
    /// The heading in the topic's notebook under which it is shown.
    pub section: &'static str,
    pub test: fn(&Inputs) -> Result<Vec<Check>>,
}

/// One row of the ledger: what a paper says, our verdict, and the evidence.
#[derive(Debug, Clone)]
pub struct Claim {
    pub(crate) paper: &'static str,
    /// Whether it was tested on the numbers that the papers print.
    pub(crate) as_printed: bool,
    topic: &'static Topic,
    entry: &'static Entry,
    checks: Vec<Check>,
}

impl Claim {
    pub(crate) fn test(
        paper: &'static str,
        topic: &'static Topic,
        entry: &'static Entry,
        inputs: &Inputs,
    ) -> Self {
        let checks = (entry.test)(inputs).unwrap_or_else(|error| vec![Check::broken(&error)]);
        Self {
            paper,
            as_printed: inputs.are_as_printed(),
            topic,
            entry,
            checks,
        }
    }

    /// Its lasting name, such as `stone.eq9`.
    pub fn id(&self) -> &str {
        self.entry.id
    }

    /// Where the paper makes it.
    pub fn place(&self) -> &str {
        self.entry.place
    }

    /// What the paper claims, in our words.
    pub fn statement(&self) -> &str {
        self.entry.statement
    }

    /// Our verdict.
    pub fn verdict(&self) -> Verdict {
        self.entry.verdict
    }

    /// The reason for the verdict, unless the claim simply holds.
    pub fn explanation(&self) -> Option<&str> {
        self.entry.explanation
    }

    /// Whether it is a condition or an erratum that changes a result.
    pub fn changes_a_result(&self) -> bool {
        WEIGHTY.contains(&self.id())
    }

    /// Whether it is a condition or an erratum that changes nothing.
    pub fn is_slip(&self) -> bool {
        self.is_two_sided() && !self.changes_a_result()
    }

    /// Its place in order of weight: what changes a result, then the slips, and then the rest.
    pub(crate) fn rank(&self) -> usize {
        let place = WEIGHTY.iter().position(|&id| id == self.id());
        place.unwrap_or(WEIGHTY.len() + usize::from(!self.is_slip()))
    }

    fn is_two_sided(&self) -> bool {
        matches!(self.verdict(), Verdict::Conditional | Verdict::Erratum)
    }

    /// The evidence.
    pub fn checks(&self) -> &[Check] {
        &self.checks
    }

    /// Whether the evidence supports the verdict. An erratum or a condition needs both its sides:
    /// a case that fails, and a form that holds.
    pub fn holds(&self) -> bool {
        let has_side = |against| self.checks.iter().any(|it| it.is_counterexample == against);
        let has_its_sides = has_side(false) && has_side(true) == self.is_two_sided();
        has_its_sides && self.checks.iter().all(|check| check.holds)
    }

    /// The numbers that the paper prints for it, if any: by rows, sweep after sweep.
    pub fn printed(&self) -> Vec<&str> {
        self.checks
            .iter()
            .flat_map(|it| it.printed.clone())
            .collect()
    }

    /// Our value for each [printed](Self::printed) number. Where the paper prints none, the values
    /// of all the checks.
    pub fn computed(&self) -> Vec<f64> {
        let none_printed = self.printed().is_empty();
        let counts = |check: &&Check| none_printed || !check.printed.is_empty();
        let checks = self.checks.iter().filter(counts);
        checks.flat_map(|check| &check.computed).copied().collect()
    }

    /// The checks under their headings. A verdict with two sides shows where the claim fails first.
    pub(crate) fn sides(&self) -> impl Iterator<Item = (&'static str, Vec<&Check>)> {
        let [fails, holds] = match self.verdict() {
            Verdict::Erratum => ["Wrong as printed", "What is true"],
            Verdict::Conditional => ["Where it fails", "Where it holds"],
            _ => ["Against", "Check"],
        };
        let (against, others): (Vec<_>, _) =
            self.checks.iter().partition(|it| it.is_counterexample);
        let sides = [(fails, against), (holds, others)];
        sides.into_iter().filter(|(_, checks)| !checks.is_empty())
    }

    /// What a check computed, its value, what that should be, and a mark. A tick means that the
    /// paper is right, so an erratum has none, and neither has a counterexample.
    pub(crate) fn cells<'a>(&self, check: &'a Check) -> [&'a str; 4] {
        let mark = match check.holds {
            false => "✗ FAILED",
            true if check.is_counterexample || self.verdict() == Verdict::Erratum => "",
            true => "✓",
        };
        [&check.what, &check.found, &check.wanted, mark]
    }

    /// The verdict, with a warning if the evidence does not support it.
    pub(crate) fn outcome(&self) -> String {
        let warning = if self.holds() { "" } else { " ✗ FAILED" };
        format!("{}{warning}", self.verdict())
    }

    /// Its place in the paper and, for a condition or an erratum, its weight.
    pub(crate) fn place_and_weight(&self) -> String {
        let weight = match self.is_two_sided() {
            true if self.changes_a_result() => " (changes a result)",
            true => " (a slip that changes nothing)",
            false => "",
        };
        format!("{}{weight}", self.place())
    }

    /// The attributes by which a page links to it and filters it.
    pub(crate) fn attributes(&self) -> String {
        let (id, verdict) = (self.id(), self.verdict());
        let paper = id.split('.').next().unwrap_or(id);
        format!(r#"class="claim" id="{id}" data-paper="{paper}" data-verdict="{verdict}""#)
    }

    /// The notebook's section that shows it, from `notebooks/`.
    pub(crate) fn lesson_link(&self) -> String {
        let anchor = self.entry.section.replace(' ', "-");
        format!("{}.ipynb#{anchor}", self.topic.notebook)
    }

    /// The file that checks it, from a folder at the top of the project.
    pub(crate) fn source_link(&self) -> String {
        let path = self.topic.module.replacen("::", "/src/", 1);
        format!("../crates/{}.rs", path.replace("::", "/"))
    }
}

#[test]
fn each_weighty_id_is_that_of_a_claim() {
    for id in WEIGHTY {
        assert!(crate::Ledger::ids().any(|known| known == id), "{id}");
    }
}
