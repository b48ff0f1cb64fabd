//! Statistical learning: the expected weights and their limit.

use anyhow::{Context, Result};
use delta::Rate;
use nalgebra::{DMatrix, dmatrix};
use statlearn::{Moments, Normal, Sampler, Stage, plain, pseudo_inverse_series};

use crate::claim::{Check, Entry, Topic, Verdict, gap};
use crate::examples::{dogs, oblong_matrix};
use crate::inputs::Inputs;
use crate::numbers::misses;

pub(super) const TOPIC: Topic = Topic {
    module: module_path!(),
    notebook: "04-statistical-learning",
    entries: &[
        Entry {
            id: "stone.eq8",
            place: "Eq. 8",
            statement: "With pairs drawn at random, E[W(n)] = E[W(n − 1)] (I − η R_I) + η R_IO.",
            verdict: Verdict::Reproduced,
            explanation: None,
            section: "The expected path",
            test: eq_8,
        },
        Entry {
            id: "stone.eq9",
            place: "Eq. 9",
            statement: "E[W(n)] is η R_IO times the sum of (I − η R_I)ʲ, for j from 0 to n.",
            verdict: Verdict::Erratum,
            explanation: Some("The sum ends at n − 1, not n, which leaves its limit as it is."),
            section: "One term too many",
            test: eq_9,
        },
        Entry {
            id: "stone.pseudoinverse",
            place: "Before Eq. 10, and Eq. 10",
            statement: "For a small η, the pseudo-inverse B⁺ is η Bᵀ times the sum of (I − η B Bᵀ)ʲ, for j from 1 up.",
            verdict: Verdict::Erratum,
            explanation: Some("The sum starts at 0, not 1, but Stone uses the correct limit."),
            section: "One term too few",
            test: series,
        },
        Entry {
            id: "stone.eq12",
            place: "Eqs. 10–12",
            statement: "If η is small enough, the expected weights tend to R_IO R_I⁺.",
            verdict: Verdict::Reproduced,
            explanation: None,
            section: "Where the weights end",
            test: eq_12,
        },
    ],
};

const ETA: f64 = 0.1;

/// Eq. 8, applied `trials` times from zero.
fn recursion(moments: &Moments, rate: Rate, trials: usize) -> DMatrix<f64> {
    let (r_i, r_io) = (moments.r_i(), moments.r_io());
    (0..trials).fold(0.0 * &r_io, |weights, _| {
        plain::expected_step(&weights, &r_i, &r_io, rate)
    })
}

fn eq_8(inputs: &Inputs) -> Result<Vec<Check>> {
    let (dogs, rate) = (dogs()?, Rate::stone(ETA)?);
    let runs = inputs.simulate(&dogs, rate, &[1, 2, 5, 10, 20, 40], 1000)?;
    let miss = |stage: &Stage| misses(stage, &recursion(dogs.moments(), rate, stage.step()));
    Ok(vec![Check::within_chance(
        "Largest miss of the mean of 1,000 runs, from trial 1 to 40",
        runs.stages.iter().flat_map(miss),
    )])
}

fn eq_9(inputs: &Inputs) -> Result<Vec<Check>> {
    let dogs = dogs()?;
    let moments = dogs.moments();
    let (r_i, r_io, rate) = (moments.r_i(), moments.r_io(), Rate::stone(ETA)?);
    let sum_to = |last: usize| plain::expected_weights(&r_i, &r_io, rate, last + 1);
    let after_one = &inputs.simulate(&dogs, rate, &[1], 1000)?.stages[0];
    let closed_form = moments.expected_weights(rate, 20)?;
    Ok(vec![
        Check::beyond_chance(
            "Miss of the printed sum after one trial, in 1,000 runs",
            misses(after_one, &sum_to(1)),
        )
        .counterexample(),
        Check::within_chance("Miss of the sum to n − 1", misses(after_one, &sum_to(0))),
        Check::zero(
            "Gap between that sum and Eq. 8, for n up to 20",
            (1..=20).map(|n| gap(&sum_to(n - 1), &recursion(moments, rate, n))),
        ),
        Check::zero(
            "Gap between that sum and its closed form, at n = 20",
            [gap(&sum_to(19), &closed_form)],
        ),
    ])
}

fn series(_: &Inputs) -> Result<Vec<Check>> {
    let (b, rate) = (oblong_matrix(), Rate::stone(ETA)?);
    // B has independent rows, so B⁺ is Bᵀ (B Bᵀ)⁻¹.
    let gram_inverse = (&b * b.transpose()).try_inverse();
    let inverse = b.transpose() * gram_inverse.context("B Bᵀ has no inverse")?;
    let printed = pseudo_inverse_series(&b, rate, 1..400)?;
    let corrected = pseudo_inverse_series(&b, rate, 0..400)?;
    let dogs = dogs()?.moments().clone();
    let eq_10 = plain::limit_by_series(&dogs.r_i(), &dogs.r_io(), rate, 1000)
        .context("R_I has no inverse")?;
    let (left, right) = (&corrected * &b, &b * &corrected);
    let penrose = [
        gap(&(&b * &left), &b),
        gap(&(&left * &corrected), &corrected),
        gap(&left, &left.transpose()),
        gap(&right, &right.transpose()),
    ];
    Ok(vec![
        Check::above(
            "Gap between the printed series and B⁺, for a 2×3 matrix",
            gap(&printed, &inverse).0,
            0.01,
        )
        .counterexample(),
        Check::zero(
            "Its gap from B⁺ − η Bᵀ",
            [gap(&printed, &(&inverse - ETA * b.transpose()))],
        ),
        Check::zero(
            "Gap between the series from j = 0 and B⁺",
            [gap(&corrected, &inverse)],
        ),
        Check::zero(
            "That series' gap in the four equations that define a pseudo-inverse",
            penrose,
        ),
        Check::zero(
            "Gap between Eq. 10 from j = 0, and Eq. 8 after 1,000 trials",
            [gap(&eq_10, &recursion(&dogs, rate, 1000))],
        ),
    ])
}

fn eq_12(inputs: &Inputs) -> Result<Vec<Check>> {
    let dogs = dogs()?;
    // A third input that is the sum of the other two makes R_I singular.
    let (regular, spread) = (dogs.moments(), dmatrix![1.0, 0.0, 1.0; 0.0, 1.0, 1.0]);
    let r_i = spread.tr_mul(&regular.r_i()) * &spread;
    let singular = Moments::exact(&r_i, &(regular.r_io() * spread), &regular.r_o())?;

    let rate = Rate::stone(ETA)?;
    let limit = |moments: &Moments| plain::limit(&moments.r_i(), &moments.r_io());
    let late = |moments: &Moments| recursion(moments, rate, 1000);
    let by_inverse =
        plain::limit_by_inverse(&regular.r_i(), &regular.r_io()).context("R_I has no inverse")?;
    let runs = inputs.simulate(&Normal::new(singular.clone()), rate, &[200], 300)?;
    Ok(vec![
        Check::zero(
            "Gap between Eq. 8 after 1,000 trials and R_IO R_I⁺, or Eq. 11's R_IO R_I⁻¹",
            [limit(regular)?, by_inverse].map(|limit| gap(&late(regular), &limit)),
        ),
        Check::zero(
            "The same with a redundant input, where R_I has no inverse",
            [gap(&late(&singular), &limit(&singular)?)],
        ),
        Check::within_chance(
            "Miss of the mean of 300 runs with that input",
            misses(&runs.stages[0], &limit(&singular)?),
        ),
    ])
}
