//! The article, the README's findings and the citations are today's.
//!
//! Each paragraph or row of the article names the claims that it rests on, in a link or a comment.
//! Any number in it must be one that the ledger gives for those claims, rounded as it is written.

use std::collections::BTreeSet;

use papers::Ledger;

use crate::{between, project, read};

/// A number after one of these words names something, and measures nothing.
const LABELS: [&str; 6] = [
    "chapter", "Chapter", "Figure", "Figures", "Section", "Table",
];

/// Each number of a text, with half a unit of its last digit. After "about", zeros only fill places.
fn numbers(text: &str) -> Vec<(f64, f64)> {
    let words = text.split(|c: char| !c.is_alphanumeric() && !".,−".contains(c));
    let words = Vec::from_iter([""].into_iter().chain(words));
    let number = |pair: &[&str]| {
        let digits = pair[1]
            .trim_end_matches(['.', ','])
            .replace(',', "")
            .replace('−', "-");
        let places = match digits.split_once('.') {
            Some((_, decimals)) => -(decimals.len() as i32),
            None if pair[0] == "about" => {
                (digits.len() - digits.trim_end_matches('0').len()) as i32
            }
            None => 0,
        };
        let value = digits.parse().ok().filter(|_| !LABELS.contains(&pair[0]))?;
        Some((value, 0.5 * 10_f64.powi(places)))
    };
    words.windows(2).filter_map(number).collect()
}

/// A text without the targets of its links.
fn shown(text: &str) -> String {
    let mut pieces = text.split("](");
    let first = pieces.next().unwrap().to_owned();
    pieces.fold(first, |text, it| text + " " + it.split_once(')').unwrap().1)
}

/// The numbers of a paragraph that none of its claims gives. The ledger's page gives its counts.
fn unfounded(paragraph: &str, ledger: &Ledger, page: &str) -> Vec<f64> {
    let values = |text: &str| numbers(&shown(text)).into_iter().map(|it| it.0);
    let mut known = Vec::new();
    if paragraph.contains("(ledger.md)") {
        known.extend(values(page.lines().nth(2).unwrap()));
    }
    let claims = ledger.claims().iter();
    for claim in claims.filter(|it| paragraph.contains(it.id())) {
        let anchor = format!("id=\"{}\"", claim.id());
        known.extend(values(between(page, &anchor, "</div>")));
        known.extend(claim.printed().into_iter().flat_map(|it| it.parse::<f64>()));
        known.extend(claim.checks().iter().flat_map(|check| &check.computed));
    }
    let mut missing = Vec::new();
    for (k, piece) in shown(paragraph).replace("$$", "$").split('$').enumerate() {
        let is_algebra = |value| k % 2 == 1 && [0.0, 1.0, 2.0].contains(&value);
        let is_known = |value: f64, half| known.iter().any(|it| (it - value).abs() <= half);
        let found = numbers(piece)
            .into_iter()
            .filter(|&(value, half)| !is_algebra(value) && !is_known(value, half));
        missing.extend(found.map(|(value, _)| value));
    }
    missing
}

#[test]
fn the_article_has_only_the_ledgers_numbers_and_verdicts_and_the_published_figures() {
    let (article, ledger) = (read("docs/article.md"), crate::ledger());
    let page = ledger.markdown();
    let (body, references) = article.split_once("## References").unwrap();
    let is_year = |value: &f64| references.contains(&format!("({value})"));
    let readme = read("README.md");
    let findings = readme.split("\n- **").skip(1);
    let paragraphs = body
        .split("\n\n")
        .flat_map(|it| it.split("\n|"))
        .chain(findings.flat_map(|it| it.split("\n\n").next()))
        .filter(|it| !it.starts_with('#'));
    let faults = Vec::from_iter(paragraphs.filter_map(|paragraph| {
        let mut missing = unfounded(paragraph, ledger, &page);
        missing.retain(|value| !is_year(value));
        (!missing.is_empty()).then(|| format!("{missing:?} in: {paragraph}"))
    }));
    assert!(
        faults.is_empty(),
        "Stale, or with no claim named:\n{}",
        faults.join("\n\n")
    );
    let stale = "4.57 and 22.46 [x](#bakker.fig1.bordered), and $8.6 + 7$";
    assert_eq!(unfounded(stale, ledger, &page), [22.46, 7.0]);

    for claim in ledger.claims() {
        let (id, verdict) = (claim.id(), claim.verdict());
        let row = between(body, &format!("\n| {verdict} |"), "\n");
        assert!(row.contains(&format!("#{id})")), "{id} is {verdict}");
    }
    for image in body.split("\n![").skip(1) {
        let file = between(image, "](../figures/", ")");
        assert!(project("figures").join(file).exists(), "{file}");
    }
}

#[test]
fn each_citation_has_the_workspaces_version() {
    let version = env!("CARGO_PKG_VERSION");
    for (file, before) in [
        ("CITATION.cff", "\nversion: "),
        ("docs/citing.md", "{Version "),
        ("docs/article.md", "Version "),
    ] {
        let text = read(file);
        let citations = text.split(before).skip(1);
        let cited = citations.flat_map(|rest| rest.split([' ', '\n', '}']).next());
        assert_eq!(BTreeSet::from_iter(cited), [version].into(), "{file}");
    }
}
