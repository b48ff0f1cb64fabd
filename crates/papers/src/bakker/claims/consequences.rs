//! What the paper concludes about learning from the new eigenvalues.

use anyhow::{Context, Result};
use border::{Bordering, Spectrum};
use delta::{Pairs, Rate};
use nalgebra::dvector;
use statlearn::Moments;

use super::eigenvalues::ratios;
use crate::bakker::Network;
use crate::examples::{helpful_feature, random_matrix};
use crate::ledger::{Entry, Topic};
use crate::numbers::gap;
use crate::{Check, Inputs, Verdict};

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
                "That is enough, but not needed. The feature must be uncorrelated with the fastest and the slowest \
                 mode. It may correlate with those between, while the eigenvalues that it moves stay inside the old range.",
            ),
            section: "A correlated feature that costs nothing",
            test: only_when,
        },
        Entry {
            id: "bakker.never_faster",
            place: "Abstract",
            statement: "Adding a feature never makes learning faster.",
            verdict: Verdict::Conditional,
            explanation: Some(
                "True of the slowest mode, and so of the hardest target. But the error of a given target can fall \
                 much sooner, if the new feature moves it into a fast mode. Section 4 hints at this.",
            ),
            section: "A correlated feature that speeds learning up",
            test: never_faster,
        },
        Entry {
            id: "bakker.multilayer",
            place: "Section 4",
            statement: "Where a multilayer network's error is locally quadratic, the result holds there too.",
            verdict: Verdict::Reproduced,
            explanation: Some(
                "We compare the two networks where they compute the same function: at a minimum of the smaller, \
                 with the new input's weights at zero.",
            ),
            section: "More than one layer",
            test: multilayer,
        },
    ],
};

fn only_when(_: &Inputs) -> Result<Vec<Check>> {
    let add = |u: [f64; 3]| Bordering::new(&dvector![1.0, 5.0, 10.0], &u.to_vec().into(), 5.0);
    let middle = add([0.0, 1.0, 0.0])?;
    let [before, after] = ratios(&middle)?;
    Ok(vec![
        Check::equal(
            "Eigenvalues of diag(1, 5, 10) with U = (0, 1, 0) and σ² = 5",
            middle.roots().as_slice(),
            &[1.0, 4.0, 6.0, 10.0],
        ),
        Check::equal(
            "λmax/λmin with that correlated feature, against before",
            &[after],
            &[before],
        )
        .counterexample(),
        Check::above(
            "With U = (1, 0, 0), on the slowest mode",
            ratios(&add([1.0, 0.0, 0.0])?)?[1],
            before,
        ),
        Check::above(
            "With U = (0, 0, 1), on the fastest",
            ratios(&add([0.0, 0.0, 1.0])?)?[1],
            before,
        ),
        Check::above(
            "With U = (0, 4.5, 0), which pushes a root out of the range",
            ratios(&add([0.0, 4.5, 0.0])?)?[1],
            before,
        ),
    ])
}

/// Steps of steepest descent, at Stone's η = 1/λmax, to 1% of the starting error.
fn steps_to_one_percent(moments: &Moments) -> Result<f64> {
    let modes = moments.modes()?;
    let curve = modes.descent(Rate::stone(1.0 / modes.eigenvalues().max())?);
    curve
        .steps_to(0.01 * curve.at(0.0))
        .context("descent does not converge")
}

fn never_faster(_: &Inputs) -> Result<Vec<Check>> {
    let [before, after] = helpful_feature()?;
    let for_hardest_target = |moments: &Moments| {
        let slowest = moments.modes()?.vectors().columns(0, 1).transpose();
        steps_to_one_percent(&Moments::linear(&moments.r_i(), &slowest, 0.0)?)
    };
    let steps = [
        steps_to_one_percent(&before)?,
        steps_to_one_percent(&after)?,
    ];
    Ok(vec![
        Check::falling(
            "Steps to 1% of the error for x₁ − x₂, without and with a third feature",
            &steps,
        )
        .counterexample(),
        Check::rising(
            "λmax/λmin, without and with it",
            &ratios(&Bordering::of(&after.r_i())?)?,
        ),
        Check::rising(
            "Steps for a target along the slowest mode",
            &[for_hardest_target(&before)?, for_hardest_target(&after)?],
        ),
    ])
}

fn multilayer(inputs: &Inputs) -> Result<Vec<Check>> {
    let mut rng = inputs.rng();
    let mut random = |rows, columns| random_matrix(rows, columns, &mut rng);
    let (mut gaps, mut rises, mut growth) = (Vec::new(), Vec::new(), f64::INFINITY);
    for _ in 0..10 {
        let network = Network::new(random(3, 2), random(3, 1).column(0).into())?;
        let features = random(3, 3) * random(3, 50);
        let first_two = features.rows(0, 2).into_owned();
        // Its own answers as targets put the network at a minimum.
        let targets = network.respond(&first_two)?;
        let old = network.hessian(&Pairs::new(first_two, targets.clone())?)?;
        let new = network
            .with_new_input()
            .hessian(&Pairs::new(features, targets)?)?;
        gaps.push(gap(&new.view((0, 0), old.shape()).into(), &old));
        let (old, new) = (Spectrum::of(&old)?, Spectrum::of(&new)?);
        growth = growth.min(new.values().max() - old.values().max());
        rises.push((new.values().min() - old.values().min()).max(0.0));
    }
    Ok(vec![
        Check::zero(
            "Change in the old block of the Hessian, in 10 random tanh networks",
            gaps,
        ),
        Check::above("Least rise of the Hessian's λmax", growth, 0.0),
        Check::zero("Largest rise of its λmin", rises),
    ])
}
