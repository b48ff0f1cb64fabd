//! The delta rule in the pattern basis.

use anyhow::{Context, Result, ensure};
use delta::{Pairs, Rate};
use nalgebra::{DMatrix, dmatrix};
use pattern_basis::{Basis, ChangeOfBasis};
use report::words;
use statlearn::pseudo_inverse;

use super::rule::pairs_with;
use crate::claim::{Check, Entry, Gap, Topic, Verdict, gap};
use crate::examples::{conflicting_pairs, random_matrix};
use crate::inputs::{Inputs, matrix};
use crate::numbers::{by_rows, largest, lowest};
use crate::stone::experiments::sweep_factor;
use crate::stone::{history, random_keys, traced, trained};

pub(super) const TOPIC: Topic = Topic {
    module: module_path!(),
    notebook: "02-pattern-basis",
    entries: &[
        Entry {
            id: "stone.fig1",
            place: "Figure 1",
            statement: "In their own basis, the patterns ⟨1, 1⟩ and ⟨1, −1⟩ become ⟨0, 1⟩ and ⟨1, 0⟩.",
            verdict: Verdict::Reproduced,
            explanation: Some(
                "The axes turn by 45° and stretch, which makes p₂ the first. Later Stone puts pattern j \
                 on axis j, and so numbers these two the other way.",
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
            verdict: Verdict::Reproduced,
            explanation: Some(
                "The last part compares the two groups. Taken singly, pair 2 errs less than pair 3 after one sweep.",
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
        Entry {
            id: "book.best_rate",
            place: "Stone's Figure 3",
            statement: "Two keys of length 1 with the overlap c are learned fastest, in the long run, at \
                        η = 2/(1 + √(1 − c²)). For Stone's c = 0.75 that is 1.204, and he uses 1.2 without saying why.",
            verdict: Verdict::Finding,
            explanation: Some(
                "The rule on such keys is the method of Kaczmarz (1937), and a sweep is one of successive \
                 over-relaxation on C, whose best rate Young (1954) found.",
            ),
            section: "The best rate",
            test: best_rate,
        },
        Entry {
            id: "book.dependent_keys",
            place: "Stone, before Figure 2",
            statement: "Sweeps in a fixed order end at W = T M Xᵀ (X M Xᵀ)⁺, where M is the inverse of I plus η times \
                        the part of C above its diagonal. As η tends to 0, that becomes least squares.",
            verdict: Verdict::Finding,
            explanation: Some(
                "Tanabe (1971) proved that the sweeps of Kaczmarz's method converge for any equations, and \
                 Censor et al. (1983) that their limit tends to least squares as the rate falls.",
            ),
            section: "Where dependent keys end",
            test: dependent_keys,
        },
    ],
};

/// Eight sweeps through four pairs.
const TRIALS: usize = 32;

fn figure_1(inputs: &Inputs) -> Result<Vec<Check>> {
    let patterns = matrix(inputs.figure_1_unit)?.transpose();
    ensure!(patterns.ncols() == 2, "Figure 1 has two patterns");
    let axes = Basis::new(&patterns.select_columns(&[1, 0]))?;
    let (sin, cos) = (-45_f64).to_radians().sin_cos();
    let turned = 2_f64.sqrt() * dmatrix![cos, -sin; sin, cos];
    Ok(vec![
        Check::printed(
            "p*₁ and p*₂ on the axes p₂, p₁",
            inputs.figure_1_pattern,
            (axes.transform() * &patterns).as_slice(),
        ),
        Check::zero(
            "Gap between those axes and the units' own, turned clockwise by 45° and stretched by √2",
            [gap(axes.patterns(), &turned)],
        ),
    ])
}

fn pattern_weights(inputs: &Inputs) -> Result<Vec<Check>> {
    let check = |snapshot: &data::stone::Snapshot| {
        let what = format!("W* after {}", words::count(snapshot.sweeps, "sweep"));
        let weights = by_rows(inputs.learner(snapshot.sweeps)?.weights());
        Ok(Check::printed(&what, snapshot.pattern_weights, &weights))
    };
    inputs.figure_3.iter().map(check).collect()
}

/// The plain rule on the units, seen in the pattern basis: at the start, and after each trial.
fn seen_in_patterns(pairs: &Pairs, inputs: &Inputs) -> Result<Vec<DMatrix<f64>>> {
    let change = ChangeOfBasis::new(pairs)?;
    let run = traced(inputs.stone_rate()?.as_stone(), TRIALS)?.run(pairs)?;
    run.weights()?;
    let seen = run.trace().iter().map(|at| change.to_patterns(&at.weights));
    Ok(seen.collect::<Result<_, _>>()?)
}

fn eq_4(inputs: &Inputs) -> Result<Vec<Check>> {
    let seen = seen_in_patterns(&inputs.figure_2()?, inputs)?;
    let learners = history(&matrix(inputs.c)?, inputs.stone_rate()?, TRIALS)?;
    let gaps = (1..=TRIALS).map(|n| gap(learners[n].weights(), &seen[n]));
    let what = "Largest gap between Eq. 4 and P_T W P_I⁻¹ in 32 trials";
    Ok(vec![Check::zero(what, gaps)])
}

fn structure(inputs: &Inputs) -> Result<Vec<Check>> {
    let c = matrix(inputs.c)?;
    let stones = seen_in_patterns(&inputs.figure_2()?, inputs)?;
    let gaps_to = |c: &DMatrix<f64>| -> Result<Vec<Gap>> {
        let others = seen_in_patterns(&pairs_with(c, inputs)?, inputs)?;
        let trials = others.iter().zip(&stones).skip(1);
        Ok(trials.map(|(other, stone)| gap(other, stone)).collect())
    };
    let unlike = gaps_to(&DMatrix::identity(c.nrows(), c.nrows()))?;
    Ok(vec![
        Check::zero(
            "Largest gap in W* for random patterns on more units, with the same C",
            gaps_to(&c)?,
        ),
        Check::above(
            "The same with C = I instead",
            largest(unlike.iter().map(|gap| gap.0)),
            0.1,
        ),
    ])
}

fn crosstalk(inputs: &Inputs) -> Result<Vec<Check>> {
    ensure!(matrix(inputs.c)?.nrows() == 4, "Figure 3 has four pairs");
    // Eq. 4 keeps orthogonal keys apart by its very form, so that part is tested on the units.
    let seen = seen_in_patterns(&inputs.figure_2()?, inputs)?;
    let between_groups = seen[1..].iter().flat_map(|w| {
        [(0, 2), (2, 0)].map(|corner| Gap::new(w.view(corner, (2, 2)).norm(), w.norm()))
    });
    let (mut intrusions, mut by_stage) = (Vec::new(), Vec::new());
    for snapshot in inputs.figure_3 {
        let learner = inputs.learner(snapshot.sweeps)?;
        let (w, errors) = (learner.weights(), learner.pair_errors());
        intrusions.extend([0, 2].map(|j| w[(j, j + 1)] / w[(j + 1, j)]));
        let sweeps = words::count(snapshot.sweeps, "sweep");
        by_stage.push(Check::falling(
            &format!("Errors of pairs 1–2 and of pairs 3–4, after {sweeps}"),
            &[errors[0] + errors[1], errors[2] + errors[3]],
        ));
    }
    let overall = vec![
        Check::zero(
            "Intrusion between orthogonal keys, in 32 trials",
            between_groups,
        ),
        Check::below(
            "The intrusion on pair 2 as a share of that on pair 1, and the same for pairs 4 and 3, at most",
            largest(intrusions),
            1.0,
        ),
    ];
    Ok([overall, by_stage].concat())
}

fn eq_7(inputs: &Inputs) -> Result<Vec<Check>> {
    let pairs = inputs.figure_2()?;
    let seen = seen_in_patterns(&pairs, inputs)?;
    let count = pairs.len();
    // After four sweeps the errors are too small to be found from the weights to ten digits.
    let learners = history(&matrix(inputs.c)?, inputs.stone_rate()?, 15)?;
    let identity = DMatrix::identity(count, count);
    let mut gaps = Vec::new();
    for (n, learner) in learners.iter().enumerate() {
        // The errors are I − W*, so they change by the old weights less the new.
        let miss = learner.error_change(n % count)? - (&seen[n] - &seen[n + 1]);
        gaps.push(Gap::new(miss.norm(), learner.errors().norm()));
        gaps.push(gap(&learner.errors(), &(&identity - &seen[n])));
    }

    let key = 2.0 * pairs.inputs().column(0);
    let target = pairs.targets().column(0).into_owned();
    let share_left = |eta_c: f64| -> Result<f64> {
        let mut weights = DMatrix::zeros(target.len(), key.len());
        let rate = Rate::stone(eta_c / key.norm_squared())?;
        let before = delta::trial(&mut weights, &key, &target, rate)?;
        Ok((&target - weights * &key).norm() / before.norm())
    };
    Ok(vec![
        Check::zero(
            "Largest gap between Eqs. 5 and 7 and the plain rule in 16 trials",
            gaps,
        ),
        Check::equal(
            "Share of its own error that a trial leaves at η cₖₖ = 0.01, 1.99 and 2.01, against |1 − η cₖₖ|",
            &[share_left(0.01)?, share_left(1.99)?, share_left(2.01)?],
            &[0.99, 0.99, 1.01],
        ),
    ])
}

fn best_rate(inputs: &Inputs) -> Result<Vec<Check>> {
    let c = *matrix(inputs.c)?.get((0, 1)).context("C has one key")?;
    let rates = (1..2000).map(|k| f64::from(k) / 1000.0);
    let tried = rates.map(|eta| Ok((eta, sweep_factor(c, eta)?)));
    let best = lowest(&tried.collect::<Result<Vec<_>>>()?);
    // The factor falls far more steeply towards its least value than it rises after it.
    let formula = (2000.0 / (1.0 + (1.0 - c * c).sqrt())).ceil() / 1000.0;
    let stones = sweep_factor(c, inputs.stone_rate()?.as_stone())?;
    Ok(vec![
        Check::equal(
            "The best of 1,999 rates, against the formula rounded up",
            &[best.0],
            &[formula],
        ),
        Check::falling(
            "The factor on the errors per sweep at η = 1, at Stone's rate and at the best",
            &[sweep_factor(c, 1.0)?, stones, best.1],
        ),
    ])
}

fn dependent_keys(inputs: &Inputs) -> Result<Vec<Check>> {
    let end = |pairs: &Pairs, eta: f64| -> Result<DMatrix<f64>> {
        let (x, t) = (pairs.inputs(), pairs.targets());
        let mut triangle = eta * x.tr_mul(x).upper_triangle();
        triangle.fill_diagonal(1.0);
        let m_x = triangle.try_inverse().context("M does not exist")? * x.transpose();
        Ok(t * &m_x * pseudo_inverse(&(x * &m_x))?)
    };
    // Twelve keys that span three of four units, so that X M Xᵀ has no inverse.
    let (mut rng, two) = (inputs.rng(), conflicting_pairs()?);
    let keys = random_keys(3, 12, &mut rng).insert_row(3, 0.0);
    let pairs = Pairs::new(keys, random_matrix(2, 12, &mut rng))?;
    let least_squares = pairs.targets() * pseudo_inverse(pairs.inputs())?;
    let distance = |eta| end(&pairs, eta).map(|weights| gap(&weights, &least_squares).0);
    let by_sweeps = |pairs, eta| trained(pairs, Rate::stone(eta)?, 2000);
    Ok(vec![
        Check::equal(
            "The formula for 1→1, 2→1 at η = 0.2, against 2,000 sweeps",
            &[end(&two, 0.2)?[0]],
            &[by_sweeps(&two, 0.2)?[0]],
        ),
        Check::zero(
            "Their gap for twelve random keys in three dimensions, at η = 1.2",
            [gap(&end(&pairs, 1.2)?, &by_sweeps(&pairs, 1.2)?)],
        ),
        Check::falling(
            "The formula's gap from least squares for those keys, at η = 0.1, 0.01 and 0.001",
            &[distance(0.1)?, distance(0.01)?, distance(0.001)?],
        ),
    ])
}
