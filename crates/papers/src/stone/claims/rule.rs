//! The product rule and the delta rule, on fixed pairs.

use anyhow::Result;
use delta::{Pairs, Rate, hebb};
use nalgebra::DMatrix;
use pattern_basis::{Basis, ChangeOfBasis};
use statlearn::Moments;

use crate::claim::{Check, Entry, Topic, Verdict, gap};
use crate::examples::{conflicting_pairs, random_matrix};
use crate::inputs::{Inputs, matrix};
use crate::stone::trained;

pub(super) const TOPIC: Topic = Topic {
    module: module_path!(),
    notebook: "01-delta-rule",
    entries: &[
        Entry {
            id: "stone.hebb",
            place: "Before Eq. 1",
            statement: "The product rule recalls every target exactly from orthonormal keys, and with crosstalk from others.",
            verdict: Verdict::Reproduced,
            explanation: None,
            section: "Crosstalk",
            test: product_rule,
        },
        Entry {
            id: "stone.independent",
            place: "Eqs. 1–2",
            statement: "If η is small enough, the delta rule learns linearly independent keys exactly, and W* tends to the identity.",
            verdict: Verdict::Reproduced,
            explanation: None,
            section: "Correcting errors",
            test: independent_keys,
        },
        Entry {
            id: "stone.least_squares",
            place: "Before Eq. 1",
            statement: "When the keys are dependent, the delta rule finds the least-squares weights.",
            verdict: Verdict::Conditional,
            explanation: Some(
                "Only as η tends to 0, or in the mean when each trial draws its pair at random. If no weights fit \
                 every pair, then at a fixed η they never settle: each pair pulls them its own way.",
            ),
            section: "When no weights fit",
            test: dependent_keys,
        },
    ],
};

/// Random keys with the inner products `c`, and random targets.
pub(super) fn pairs_with(c: &DMatrix<f64>, inputs: &Inputs) -> Result<Pairs> {
    let (mut rng, count) = (inputs.rng(), c.ncols());
    let keys = Basis::with_correlations(c, &random_matrix(count + 5, count, &mut rng))?;
    let targets = random_matrix(count + 3, count, &mut rng);
    Ok(Pairs::new(keys.patterns().clone(), targets)?)
}

fn product_rule(inputs: &Inputs) -> Result<Vec<Check>> {
    let c = matrix(inputs.c)?;
    let orthonormal = pairs_with(&DMatrix::identity(4, 4), inputs)?;
    let correlated = pairs_with(&c, inputs)?;
    let exact = hebb(&orthonormal)? * orthonormal.inputs();
    let recall = ChangeOfBasis::new(&correlated)?.to_patterns(&hebb(&correlated)?)?;
    Ok(vec![
        Check::zero(
            "Error of recall from orthonormal keys",
            [gap(&exact, orthonormal.targets())],
        ),
        Check::above(
            "Share of target 2 in the answer to key 1, for Stone's own overlapping keys",
            recall[(1, 0)],
            0.01,
        ),
        Check::zero(
            "Gap between all such shares and the keys' inner products",
            [gap(&recall, &c)],
        ),
    ])
}

fn independent_keys(inputs: &Inputs) -> Result<Vec<Check>> {
    let pairs = pairs_with(&matrix(inputs.c)?, inputs)?;
    let rate = inputs.stone_rate()?;
    let mut weights = DMatrix::zeros(pairs.targets().nrows(), pairs.inputs().nrows());
    for k in (0..pairs.len()).cycle().take(60 * pairs.len()) {
        let (key, target) = (pairs.inputs().column(k), pairs.targets().column(k));
        delta::trial(&mut weights, &key.into(), &target.into(), rate)?;
    }
    let in_patterns = ChangeOfBasis::new(&pairs)?.to_patterns(&weights)?;
    let identity = DMatrix::identity(pairs.len(), pairs.len());
    Ok(vec![
        Check::zero(
            "Error of recall from four overlapping keys, after 60 sweeps",
            [gap(&(&weights * pairs.inputs()), pairs.targets())],
        ),
        Check::zero("Gap between W* and I", [gap(&in_patterns, &identity)]),
    ])
}

fn dependent_keys(_: &Inputs) -> Result<Vec<Check>> {
    let pairs = conflicting_pairs()?;
    let least_squares = pairs.inputs().dot(pairs.targets()) / pairs.inputs().norm_squared();
    let (rates, mut ends) = ([0.2, 0.02, 0.002], Vec::new());
    for eta in rates {
        ends.push(trained(&pairs, Rate::stone(eta)?, 5000)?[0]);
    }
    let misses: Vec<_> = ends.iter().map(|end| (end - least_squares).abs()).collect();
    let mean = Moments::of(&pairs)?.expected_weights(Rate::stone(0.2)?, 100)?;
    Ok(vec![
        Check::rising(
            "Weight after each late sweep of 1→1, 2→1 at η = 0.2, and least squares",
            &[ends[0], least_squares],
        )
        .counterexample(),
        Check::equal(
            "Weight after each late sweep at η = 0.2, 0.02 and 0.002, against the fixed point (3 − 4η)/(5 − 4η)",
            &ends,
            &rates.map(|eta| (3.0 - 4.0 * eta) / (5.0 - 4.0 * eta)),
        ),
        Check::falling("Their distances from least squares", &misses),
        Check::below("The last distance, against η itself", misses[2], 0.002),
        Check::equal(
            "Expected weight by Eq. 8, with pairs drawn at random at η = 0.2, against least squares",
            &[mean[0]],
            &[least_squares],
        ),
    ])
}
