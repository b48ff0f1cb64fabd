//! What the paper concludes about learning from the new eigenvalues.

use anyhow::{Context, Result, ensure};
use delta::Rate;
use nalgebra::{DMatrix, dmatrix};
use statlearn::{Lms, Moments};

use super::certified::{eigenvalues, ratio, spectrum, steps_to};
use crate::bakker::examples::{half_bound, helpful_feature};
use crate::claim::{Check, Entry, Topic, Verdict};
use crate::examples::{alternating_sum, penguins, penguins_with_year};
use crate::inputs::Inputs;

pub(super) const TOPIC: Topic = Topic {
    module: module_path!(),
    notebook: "07-adding-a-feature",
    entries: &[
        Entry {
            id: "bakker.only_when",
            place: "Sections 1 and 4",
            statement: "The condition number is unharmed only when the new feature is uncorrelated and properly scaled.",
            verdict: Verdict::Erratum,
            explanation: Some(
                "A feature may also correlate with the modes between the fastest and the slowest, if the eigenvalues \
                 that it moves stay in the old range.",
            ),
            section: "A correlated feature that costs nothing",
            test: only_when,
        },
        Entry {
            id: "bakker.free_feature",
            place: "Sections 1 and 4",
            statement: "An uncorrelated, properly scaled feature does not slow learning.",
            verdict: Verdict::Conditional,
            explanation: Some(
                "That holds for steepest descent, but the paper covers LMS too. With N white normal inputs and no noise, \
                 the best rate of LMS is Stone's η = 1/(N + 2), and its steps grow in proportion to N + 2. This follows \
                 from the mean-square analysis of Horowitz and Senne (1981) and Feuer and Weinstein (1985).",
            ),
            section: "An uncorrelated feature that slows LMS",
            test: free_feature,
        },
        Entry {
            id: "bakker.never_faster",
            place: "Abstract",
            statement: "Adding a feature never makes learning faster.",
            verdict: Verdict::Conditional,
            explanation: Some(
                "That holds for the slowest mode while R keeps full rank, but not for the time to a given error, as \
                 Section 4 hints. At Stone's η = 1/λmax, a nearly redundant feature brings our example to 1% of its starting \
                 error ten times sooner, and to 0.1% 45 times later. An exactly redundant one is faster at every goal.",
            ),
            section: "A correlated feature that speeds learning up",
            test: never_faster,
        },
        Entry {
            id: "bakker.largest_matters",
            place: "Section 4",
            statement: "When learning is stopped before the small modes matter, the rise of λmax, which forces a lower rate, \
                        costs more than the fall of λmin.",
            verdict: Verdict::Reproduced,
            explanation: Some(
                "We predict the penguins' mass from three raw lengths and a bias, add the year, and descend at \
                 Stone's η = 1/λmax. Every goal is a multiple of the three lengths' least error. The lower rate explains \
                 all of the delay to a rough fit. That the year is faster to a close fit is our own remark.",
            ),
            section: "Which eigenvalue matters",
            test: largest_matters,
        },
    ],
};

fn only_when(_: &Inputs) -> Result<Vec<Check>> {
    let with = |[a, b, c]: [f64; 3]| -> DMatrix<f64> {
        dmatrix![1.0, 0.0, 0.0, a; 0.0, 5.0, 0.0, b; 0.0, 0.0, 10.0, c; a, b, c, 5.0]
    };
    let (middle, before) = (with([0.0, 1.0, 0.0]), 10.0);
    let harms = |what, u| Ok::<_, anyhow::Error>(Check::above(what, ratio(&with(u))?, before));
    Ok(vec![
        Check::equal(
            "λmax/λmin of diag(1, 5, 10) with the correlated feature U = (0, 1, 0), σ² = 5, against before",
            &[ratio(&middle)?],
            &[before],
        )
        .counterexample(),
        Check::equal(
            "The eigenvalues with that feature",
            eigenvalues(&middle)?.as_slice(),
            &[1.0, 4.0, 6.0, 10.0],
        ),
        harms("λmax/λmin with U = (1, 0, 0), on the slowest mode", [1.0, 0.0, 0.0])?,
        harms("With U = (0, 0, 1), on the fastest", [0.0, 0.0, 1.0])?,
        harms("With U = (0, 4.5, 0), which pushes a root out of the range", [0.0, 4.5, 0.0])?,
    ])
}

fn free_feature(_: &Inputs) -> Result<Vec<Check>> {
    let (mut by_lms, mut by_descent) = (Vec::new(), Vec::new());
    for n in [3, 4, 10, 100] {
        let white = alternating_sum(&DMatrix::identity(n, n), 0.0)?;
        let (theory, goal) = (Lms::normal(&white)?, 0.01 * n as f64);
        let curve = |share: f64| Rate::stone(share / (n + 2) as f64).map(|rate| theory.curve(rate));
        let (best, others) = (curve(1.0)?, curve(0.99)?.at(1.0).min(curve(1.01)?.at(1.0)));
        ensure!(best.at(1.0) < others, "1/(N + 2) is not the best rate");
        by_lms.push(best.steps_to(goal).context("LMS does not converge")?);
        by_descent.push(steps_to(&white, half_bound(&white)?, goal)?);
    }
    let what = "Steps of LMS at its best rate to 1% of the starting error, for N = 3, 4, 10, 100";
    Ok(vec![
        Check::rising(what, &by_lms).counterexample(),
        Check::equal("Steps of steepest descent", &by_descent, &[1.0; 4]),
    ])
}

fn never_faster(_: &Inputs) -> Result<Vec<Check>> {
    let [before, after, redundant] = helpful_feature()?;
    let steps = |moments: &Moments, share: f64| {
        steps_to(moments, half_bound(moments)?, share * moments.r_o()[0])
    };
    let for_hardest_target = |moments: &Moments| {
        let modes = spectrum(&moments.r_i())?;
        let slowest = modes.vectors().columns(0, 1).transpose();
        steps(&Moments::linear(&moments.r_i(), &slowest, 0.0)?, 0.01)
    };
    let sooner = |what: &str, share: f64| -> Result<Check> {
        let steps = [steps(&before, share)?, steps(&redundant, share)?];
        Ok(Check::falling(what, &steps).counterexample())
    };
    Ok(vec![
        Check::falling(
            "Steps to 1% of the starting error for the target x₁ − x₂, without and with a nearly redundant feature",
            &[steps(&before, 0.01)?, steps(&after, 0.01)?],
        )
        .counterexample(),
        Check::rising(
            "λmax/λmin, without and with it",
            &[ratio(&before.r_i())?, ratio(&after.r_i())?],
        ),
        Check::rising(
            "Steps to 1% for a target along the slowest mode",
            &[for_hardest_target(&before)?, for_hardest_target(&after)?],
        ),
        Check::rising(
            "Steps to 0.1% for the target x₁ − x₂",
            &[steps(&before, 0.001)?, steps(&after, 0.001)?],
        ),
        sooner("Steps to 1%, without and with an exactly redundant feature", 1e-2)?,
        sooner("The same, to 0.1%", 1e-3)?,
        sooner("The same, to a millionth", 1e-6)?,
    ])
}

fn largest_matters(_: &Inputs) -> Result<Vec<Check>> {
    let (three, year) = (penguins()?, penguins_with_year()?);
    let (before, after) = (three.moments(), year.moments());
    let (rate, lower) = (half_bound(before)?, half_bound(after)?);
    let (old, new) = (three.modes()?, year.modes()?);
    let steps = |multiple: f64| -> Result<[f64; 2]> {
        let goal = multiple * old.least_mse();
        Ok([steps_to(before, rate, goal)?, steps_to(after, lower, goal)?])
    };
    let (rough, fair, close) = (steps(2.0)?, steps(1.5)?, steps(1.1)?);
    let control = steps_to(before, lower, 2.0 * old.least_mse())?;
    let (without, with) = (old.descent(rate), new.descent(lower));
    let mut later = (fair[1] as u32..100_000).map(f64::from);
    let crossing = later.find(|&n| with.at(n) < without.at(n));
    let crossing = crossing.context("the curves do not cross")?;
    let higher = rate.as_stone() / lower.as_stone();
    Ok(vec![
        Check::rising(
            "Steps to twice the three lengths' least error: without the year; with it; and without it, but at the rate that it forces",
            &[rough[0], rough[1], control],
        ),
        Check::rising(
            "How many times higher λmax is with the year, and how many times lower λmin",
            &[higher, old.eigenvalues().min() / new.eigenvalues().min()],
        ),
        Check::falling(
            "The least error, without and with the year",
            &[old.least_mse(), new.least_mse()],
        ),
        Check::rising("Steps to 1.5 times the first, without and with it", &fair),
        Check::falling("Steps to 1.1 times", &close),
        Check::falling("Steps to 1.01 times", &steps(1.01)?),
        Check::below("The step at which the year overtakes", crossing, close[1]),
    ])
}
