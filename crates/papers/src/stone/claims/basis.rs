//! The delta rule in the pattern basis.

use anyhow::{Result, ensure};
use delta::Pairs;
use nalgebra::DMatrix;
use pattern_basis::{Basis, ChangeOfBasis, Learner};

use super::rule::pairs_with;
use crate::ledger::{Entry, Topic};
use crate::numbers::{by_rows, gap, largest, plural};
use crate::{Check, Inputs, Verdict, matrix};

pub(super) const TOPIC: Topic = Topic {
    module: module_path!(),
    notebook: "02-pattern-basis",
    entries: &[
        Entry {
            id: "stone.fig1",
            place: "Figure 1",
            statement: "In their own basis, the patterns ⟨1, 1⟩ and ⟨1, −1⟩ become ⟨0, 1⟩ and ⟨1, 0⟩.",
            verdict: Verdict::Conditional,
            explanation: Some(
                "They become unit vectors, but these two only if the axes are listed as p₂, p₁. \
                 The rest of the chapter puts pattern j on axis j, which swaps them.",
            ),
            section: "Patterns as axes",
            test: figure_1,
        },
        Entry {
            id: "stone.fig3.pattern",
            place: "Figure 3, left",
            statement: "The 48 weights in the pattern basis after 1, 4 and 8 sweeps, at η = 1.2.",
            verdict: Verdict::Reproduced,
            explanation: None,
            section: "Learning in both bases",
            test: pattern_weights,
        },
        Entry {
            id: "stone.eq4",
            place: "Eqs. 3–4",
            statement: "Learning in the pattern basis gives P_T W P_I⁻¹ on every trial.",
            verdict: Verdict::Reproduced,
            explanation: None,
            section: "Learning in both bases",
            test: eq_4,
        },
        Entry {
            id: "stone.crosstalk",
            place: "On Figure 3",
            statement: "Orthogonal keys never intrude on each other, pairs 2 and 4 suffer the least intrusion, \
                        and pairs 1 and 2 err more than pairs 3 and 4 at each stage.",
            verdict: Verdict::Conditional,
            explanation: Some(
                "The last part holds for the two groups' totals, and like for like: pair 1 against 3, and 2 against 4. \
                 But after one sweep pair 2, learned after its rival, errs less than pair 3.",
            ),
            section: "One trial at a time",
            test: crosstalk,
        },
        Entry {
            id: "stone.eq7",
            place: "Eqs. 5–7",
            statement: "A trial on pair k changes pair j's error by −η cₖⱼ δ*ₖ, and shrinks its own if 0 < η cₖₖ < 2.",
            verdict: Verdict::Reproduced,
            explanation: None,
            section: "One trial at a time",
            test: eq_7,
        },
        Entry {
            id: "stone.structure",
            place: "After Eq. 7",
            statement: "Only the keys' inner products matter: other patterns with the same C are learned alike.",
            verdict: Verdict::Reproduced,
            explanation: None,
            section: "Only the structure matters",
            test: structure,
        },
    ],
};

/// Eight sweeps through four pairs.
const TRIALS: usize = 32;

fn figure_1(inputs: &Inputs) -> Result<Vec<Check>> {
    let patterns = matrix(inputs.figure_1_unit)?.transpose();
    ensure!(patterns.ncols() == 2, "Figure 1 has two patterns");
    let coordinates = |axes: [usize; 2]| -> Result<DMatrix<f64>> {
        Ok(Basis::new(&patterns.select_columns(&axes))?.transform() * &patterns)
    };
    let printed = inputs.figure_1_pattern;
    Ok(vec![
        Check::printed(
            "p*₁ and p*₂ on the axes p₂, p₁",
            printed,
            coordinates([1, 0])?.as_slice(),
        ),
        Check::misprinted(
            "The same on the axes p₁, p₂",
            printed,
            coordinates([0, 1])?.as_slice(),
        )
        .repeated(),
        Check::equal(
            "The patterns' inner products",
            patterns.tr_mul(&patterns).as_slice(),
            &[2.0, 0.0, 0.0, 2.0],
        ),
    ])
}

fn pattern_weights(inputs: &Inputs) -> Result<Vec<Check>> {
    let check = |snapshot: &data::stone::Snapshot| {
        let weights = by_rows(inputs.learner(snapshot.sweeps)?.weights());
        Ok(Check::printed(
            &format!("W* after {}", plural(snapshot.sweeps, "sweep")),
            snapshot.pattern_weights,
            &weights,
        ))
    };
    inputs.figure_3.iter().map(check).collect()
}

/// The plain rule on the units, seen in the pattern basis: at the start, and after each trial.
fn seen_in_patterns(pairs: &Pairs, inputs: &Inputs) -> Result<Vec<DMatrix<f64>>> {
    let change = ChangeOfBasis::new(pairs)?;
    let mut weights = DMatrix::zeros(pairs.targets().nrows(), pairs.inputs().nrows());
    let mut seen = vec![change.to_patterns(&weights)?];
    for k in (0..pairs.len()).cycle().take(TRIALS) {
        let (key, target) = (
            pairs.inputs().column(k).into(),
            pairs.targets().column(k).into(),
        );
        delta::trial(&mut weights, &key, &target, inputs.stone_rate()?)?;
        seen.push(change.to_patterns(&weights)?);
    }
    Ok(seen)
}

fn eq_4(inputs: &Inputs) -> Result<Vec<Check>> {
    let pairs = inputs.figure_2()?;
    let mut learner = inputs.learner(0)?;
    let mut gaps = Vec::new();
    for (trial, seen) in seen_in_patterns(&pairs, inputs)?[1..].iter().enumerate() {
        learner.trial(trial % pairs.len())?;
        gaps.push(gap(learner.weights(), seen));
    }
    Ok(vec![Check::zero(
        "Largest gap between Eq. 4 and P_T W P_I⁻¹ in 32 trials",
        gaps,
    )])
}

fn structure(inputs: &Inputs) -> Result<Vec<Check>> {
    let c = matrix(inputs.c)?;
    let stones = seen_in_patterns(&inputs.figure_2()?, inputs)?;
    let gap_to = |c: &DMatrix<f64>| -> Result<f64> {
        let others = seen_in_patterns(&pairs_with(c, inputs)?, inputs)?;
        Ok(largest(stones.iter().zip(&others).map(|(a, b)| gap(a, b))))
    };
    Ok(vec![
        Check::zero(
            "Largest gap in W* for random patterns on more units, with the same C",
            [gap_to(&c)?],
        ),
        Check::above(
            "The same with C = I instead",
            gap_to(&DMatrix::identity(c.nrows(), c.nrows()))?,
            0.1,
        ),
    ])
}

fn crosstalk(inputs: &Inputs) -> Result<Vec<Check>> {
    ensure!(matrix(inputs.c)?.nrows() == 4, "Figure 3 has four pairs");
    let stages = inputs
        .figure_3
        .iter()
        .map(|snapshot| inputs.learner(snapshot.sweeps))
        .collect::<Result<Vec<_>>>()?;
    let worst = |ratios: fn(&Learner) -> [f64; 2]| largest(stages.iter().flat_map(ratios));
    let between_groups =
        |w: &DMatrix<f64>| [w.view((0, 2), (2, 2)).norm(), w.view((2, 0), (2, 2)).norm()];
    let intrusion = |learner: &Learner| {
        [0, 2].map(|j| learner.weights()[(j, j + 1)] / learner.weights()[(j + 1, j)])
    };
    let like_for_like =
        |learner: &Learner| [0, 1].map(|j| learner.pair_errors()[j + 2] / learner.pair_errors()[j]);
    let first = stages[0].pair_errors();
    Ok(vec![
        Check::zero(
            "Intrusion between orthogonal keys",
            stages
                .iter()
                .flat_map(|stage| between_groups(stage.weights())),
        ),
        Check::below(
            "Intrusion on pair 2 over 1, and on 4 over 3, at most",
            worst(intrusion),
            1.0,
        ),
        Check::falling(
            "Errors of pairs 1 and 3 after one sweep",
            &[first[0], first[2]],
        ),
        Check::falling(
            "Errors of pairs 2 and 4 after one sweep",
            &[first[1], first[3]],
        ),
        Check::below(
            "Error of pair 3 over 1, and of 4 over 2, at any stage at most",
            worst(like_for_like),
            1.0,
        ),
        Check::falling(
            "Total errors of pairs 1–2 and of pairs 3–4 after one sweep",
            &[first[0] + first[1], first[2] + first[3]],
        ),
        Check::rising(
            "Errors of pairs 2 and 3 after one sweep",
            &[first[1], first[2]],
        )
        .counterexample(),
    ])
}

fn eq_7(inputs: &Inputs) -> Result<Vec<Check>> {
    let pairs = inputs.figure_2()?;
    let mut learner = inputs.learner(0)?;
    let mut gaps = Vec::new();
    for (trial, seen) in seen_in_patterns(&pairs, inputs)?.windows(2).enumerate() {
        // The errors are I − W*, so they change by the old weights less the new.
        gaps.push(gap(
            &learner.error_change(trial % pairs.len())?,
            &(&seen[0] - &seen[1]),
        ));
        learner.trial(trial % pairs.len())?;
    }

    let (key, target) = (
        2.0 * pairs.inputs().column(0),
        pairs.targets().column(0).into_owned(),
    );
    let left_after_trial = |eta_c: f64| -> Result<f64> {
        let mut weights = DMatrix::zeros(target.len(), key.len());
        let before = delta::trial(
            &mut weights,
            &key,
            &target,
            delta::Rate::stone(eta_c / key.norm_squared())?,
        )?;
        Ok((&target - weights * &key).norm() / before.norm())
    };
    Ok(vec![
        Check::zero(
            "Largest gap between Eq. 7 and the plain rule in 32 trials",
            gaps,
        ),
        Check::below(
            "Share of its own error that a trial leaves at η cₖₖ = 0.01",
            left_after_trial(0.01)?,
            1.0,
        ),
        Check::below("At η cₖₖ = 1.99", left_after_trial(1.99)?, 1.0),
        Check::above("At η cₖₖ = 2.01", left_after_trial(2.01)?, 1.0),
    ])
}
