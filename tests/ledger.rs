//! The ledger holds, and would not if the numbers were wrong.

use data::Printed;
use papers::{Inputs, Ledger, Verdict};

use crate::between;

/// These claims, on inputs that `change` has altered.
fn checked(prefixes: &[&str], change: impl FnOnce(&mut Inputs)) -> Ledger {
    let mut inputs = Inputs::default();
    change(&mut inputs);
    Ledger::check(&inputs, prefixes)
}

/// The claims on the papers' figures that then fail.
fn failing(change: impl FnOnce(&mut Inputs)) -> Vec<String> {
    let ledger = checked(&["stone.fig", "bakker.fig"], change);
    let failed = ledger.claims().iter().filter(|claim| !claim.holds());
    failed.map(|claim| claim.id().to_owned()).collect()
}

fn edit(printed: &mut Printed<'static>, from: &str, to: &str) {
    assert!(printed.0.contains(from));
    *printed = Printed(printed.0.replacen(from, to, 1).leak());
}

#[test]
fn all_verdicts_hold_whatever_the_seed() {
    assert!(crate::ledger().holds());
    for seed in 2..=6 {
        let ledger = checked(&[""], |i| i.seed = seed);
        assert!(ledger.holds(), "seed {seed}:\n{ledger}");
    }
}

#[test]
fn every_verdict_but_reproduced_is_explained() {
    for claim in crate::ledger().claims() {
        let needs_none = claim.verdict() == Verdict::Reproduced;
        assert!(
            needs_none || claim.explanation().is_some(),
            "{}",
            claim.id()
        );
    }
}

#[test]
fn the_id_of_a_finding_and_of_nothing_else_starts_with_book() {
    for claim in crate::ledger().claims() {
        let (id, verdict) = (claim.id(), claim.verdict());
        assert_eq!(id.starts_with("book."), verdict == Verdict::Finding, "{id}");
    }
}

#[test]
fn a_wrong_printed_value_turns_its_claim_red_and_no_other() {
    let fails = |id: &str, change: fn(&mut Inputs)| assert_eq!(failing(change), [id]);
    let [original, bordered] = ["bakker.fig1.original", "bakker.fig1.bordered"];
    fails(bordered, |i| edit(&mut i.after, "14.42", "14.41"));
    fails(bordered, |i| i.border = Printed("1 2 3 21"));
    fails(original, |i| edit(&mut i.before, "4.58", "4.57"));
    fails("stone.fig1", |i| i.figure_1_pattern = Printed("1 0 0 1"));
    fails("stone.fig3.mse", |i| {
        i.figure_3[0].unit_mse = Printed("0.048")
    });
    fails("stone.fig3.pattern", |i| {
        edit(&mut i.figure_3[1].pattern_weights, "0.98", "0.97")
    });
}

#[test]
fn the_fit_cannot_absorb_a_wrong_unit_weight() {
    let failed = failing(|i| edit(&mut i.figure_3[1].unit_weights, "0.59", "0.61"));
    assert!(failed.contains(&"stone.fig3.unit".to_owned()), "{failed:?}");
}

#[test]
fn a_slip_that_is_not_there_turns_its_claim_red() {
    let failed = failing(|i| edit(&mut i.before, "8.59", "8.60"));
    assert_eq!(failed, ["bakker.fig1.original"]);
}

#[test]
fn a_changed_input_turns_all_the_claims_on_it_red() {
    let figure_3 = [
        "stone.fig3.pattern",
        "stone.fig2",
        "stone.fig3.unit",
        "stone.fig3.mse",
    ];
    assert_eq!(failing(|i| i.rate = Printed("1.10")), figure_3);
    let other_c = Printed(data::stone::C.0.replace(".75", ".60").leak());
    assert_eq!(failing(|i| i.c = other_c), figure_3);
    let figure_1 = ["bakker.fig1.original", "bakker.fig1.bordered"];
    assert_eq!(failing(|i| edit(&mut i.r, "15", "16")), figure_1);
}

#[test]
fn a_failed_check_ends_on_the_printed_and_the_computed_values() {
    let ledger = checked(&["stone.fig", "bakker.fig", "bakker.eq5"], |i| {
        i.border = Printed("1 2 3 20.02");
        edit(&mut i.figure_3[1].pattern_weights, "0.98", "0.91");
    });
    for text in [ledger.brief(), ledger.to_string()] {
        let (_, ending) = text.split_once("verdicts hold").unwrap();
        let ending = ending.split_whitespace().collect::<Vec<_>>().join(" ");
        for words in ["for the printed 0.91", "22.46", "14.42, 22.45"] {
            assert!(ending.contains(words), "{ending}");
        }
        assert!(!ending.contains("bakker.eq5"), "{ending}");
    }
}

#[test]
fn what_changes_a_result_comes_before_the_slips() {
    let overview = crate::ledger().overview(&[Verdict::Erratum, Verdict::Conditional]);
    let place = |id: &str| overview.markup().find(id).unwrap();
    assert!(place("stone.mean_response") < place("stone.least_squares"));
    assert!(place("stone.least_squares") < place("stone.eq9"));
}

#[test]
fn a_broken_input_fails_with_its_cause() {
    let ledger = checked(&["bakker.fig1.bordered"], |i| edit(&mut i.r, "1", "7"));
    assert!(!ledger.holds());
    assert!(ledger.to_string().contains("symmetric"), "{ledger}");
}

#[test]
fn nonsense_confirms_no_erratum() {
    for word in ["banana", "NaN", "inf", "999", "8.58", ""] {
        let change = |i: &mut Inputs| edit(&mut i.before, "8.59", word);
        let ledger = checked(&["bakker.fig1.original"], change);
        assert!(!ledger.holds(), "{word}");
    }
}

#[test]
fn an_unknown_id_does_not_hold() {
    for prefixes in [&["typo"][..], &["stone.hebb", "typo"]] {
        let ledger = Ledger::check(&Inputs::default(), prefixes);
        assert!(!ledger.holds());
        let text = ledger.to_string();
        assert!(text.ends_with("No claim's id starts with \"typo\"."));
    }
    assert!(!Ledger::check(&Inputs::default(), &[]).holds());
}

#[test]
fn the_verdicts_do_not_depend_on_the_units() {
    for unit in ["e-12", "e12"] {
        let scaled = |printed: Printed<'static>| {
            let row = |row| Vec::from_iter(Printed(row).strings().map(|x| format!("{x}{unit}")));
            let rows = Vec::from_iter(printed.0.lines().map(|line| row(line).join(" ")));
            Printed(rows.join("\n").leak())
        };
        let ids = ["bakker.eq", "bakker.uncorrelated", "bakker.whitening"];
        let ledger = checked(&ids, |i| (i.r, i.border) = (scaled(i.r), scaled(i.border)));
        assert!(ledger.holds(), "{ledger}");
    }
}

/// A claim as text, as a notebook's box and as a section of the page.
fn forms(inputs: &Inputs, id: &str) -> [String; 3] {
    let ledger = Ledger::check(inputs, &[id]);
    let shown = report::capture(|| ledger.evcxr_display()).remove(0).1;
    [ledger.to_string(), shown, ledger.markdown()]
}

#[test]
fn a_tick_stands_only_where_the_paper_is_right() {
    let ticks = |id| forms(&Inputs::default(), id).map(|form| form.matches('✓').count());
    assert_eq!(ticks("stone.eq9"), [0; 3]);
    assert_eq!(ticks("stone.mean_response"), [2; 3]);
    assert_eq!(ticks("stone.hebb"), [3; 3]);
}

#[test]
fn a_box_has_an_anchor_and_says_whose_inputs_it_is_about() {
    let mut inputs = Inputs::default();
    let [_, shown, page] = forms(&inputs, "stone.eq9");
    let anchor = r#"id="stone.eq9" data-paper="stone" data-verdict="erratum""#;
    assert!(shown.contains(anchor) && page.contains(anchor));
    assert!(shown.contains("about the paper's inputs"));
    inputs.rate = Printed("1.10");
    assert!(forms(&inputs, "stone.eq9")[1].contains("changed from the paper's"));
}

#[test]
fn each_claim_links_to_the_section_that_shows_it() {
    let page = crate::ledger().markdown();
    for (id, link) in Ledger::ids().zip(page.split("[Notebook](../").skip(1)) {
        let (file, anchor) = link.split_once(')').unwrap().0.split_once('#').unwrap();
        let (notebook, heading) = (crate::read(file), anchor.replace('-', " "));
        let section = between(&notebook, &format!("\"## {heading}"), "\"## ");
        let shown = format!(r#"id=\"{id}\""#);
        assert!(section.contains(&shown), "{id} in {file}#{anchor}");
    }
}
