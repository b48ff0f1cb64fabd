//! Statistical learning: what the trained system answers.

use std::f64::consts::SQRT_2;

use anyhow::Result;
use delta::{Pairs, Rate, Rule, Training};
use nalgebra::dvector;
use statlearn::{Dataset, Moments, Normal, Sampler, Scale, plain};

use crate::claim::{Check, Entry, Gap, Topic, Verdict};
use crate::examples::{conflicting_pairs, dogs, mixture, penguins};
use crate::inputs::Inputs;
use crate::numbers::{binned, in_errors, largest, spaced};
use crate::stone::experiments::{SPECIES, birds};

pub(super) const TOPIC: Topic = Topic {
    module: module_path!(),
    notebook: "04-statistical-learning",
    entries: &[
        Entry {
            id: "stone.mean_response",
            place: "After Eq. 12",
            statement: "For any distribution of pairs, the mean response after learning is the mean target.",
            verdict: Verdict::Conditional,
            explanation: Some(
                "A bias unit is enough to make it true, and so are zero means for both inputs and targets. \
                 Without either, it can fail. \
                 The proof merges three separate expectations into one, which is not allowed.",
            ),
            section: "The mean response",
            test: mean_response,
        },
        Entry {
            id: "stone.eq13",
            place: "Eq. 13",
            statement: "If inputs and targets are jointly normal with zero means, the expected response to an input is the mean of the targets that go with it.",
            verdict: Verdict::Reproduced,
            explanation: None,
            section: "The response to one dog",
            test: eq_13,
        },
        Entry {
            id: "stone.normality",
            place: "Before Eq. 13",
            statement: "A linear mixture of many independent inputs, none of them dominant, is close to normal even if they are not.",
            verdict: Verdict::Reproduced,
            explanation: None,
            section: "Why normal inputs are common",
            test: normality,
        },
        Entry {
            id: "book.categories",
            place: "Stone's Eq. 13",
            statement: "Eq. 13 need not hold for a mixture of categories. Penguins' mass rises with bill depth in every species, \
                        but the rule learns a falling line, unless each species has a unit of its own.",
            verdict: Verdict::Finding,
            explanation: Some(
                "Yule (1903) and Simpson (1951) showed that pooling groups can change an association within them. \
                 The reversal is known as Simpson's paradox.",
            ),
            section: "Relations within categories",
            test: categories,
        },
    ],
};

fn mean_response(_: &Inputs) -> Result<Vec<Check>> {
    // Steepest descent follows the expected weights, which is Eq. 8.
    let training = Training::new(Rule::Steepest, Rate::stone(0.2)?).steps(4000);
    let response = |data: &Dataset| -> Result<f64> {
        let pairs = data.pairs()?;
        Ok((training.run(&pairs)?.weights()? * pairs.inputs()).mean())
    };
    let pairs = Dataset::new(conflicting_pairs()?)?;
    let penguins = penguins()?.scaled(Scale::Standardize);
    Ok(vec![
        // The weight is E[t i]/E[i²] = 3/5, and the mean input is 3/2.
        Check::equal(
            "Mean response with i = 1 or 2, where the target is always 1",
            &[response(&pairs)?],
            &[0.9],
        )
        .counterexample(),
        Check::zero(
            "The same with only the inputs centred",
            [Gap::new(response(&pairs.scaled(Scale::Center))?, 1.0)],
        )
        .counterexample(),
        Check::equal(
            "Mean response to those inputs with a bias unit",
            &[response(&pairs.with_bias(true))?],
            &[1.0],
        ),
        Check::equal(
            "Mean response for the penguins with a bias, against their mean mass",
            &[response(&penguins)?],
            &[penguins.pairs()?.targets().mean()],
        ),
    ])
}

fn eq_13(inputs: &Inputs) -> Result<Vec<Check>> {
    let by_size = Normal::new(dogs()?.moments().select(&[0])?);
    let normal = by_size.sample(20_000, &mut inputs.rng())?;
    let bend = normal.inputs().map(|size| 0.3 * (size * size - 1.0));
    let bent = Pairs::new(normal.inputs().clone(), normal.targets() + bend)?;

    let misses = |pairs: &Pairs, moments: &Moments| -> Result<Vec<f64>> {
        // The response is linear in the size, so that to a size of 1 gives them all.
        let slope = plain::expected_target(&moments.r_i(), &moments.r_io(), &dvector![1.0])?[0];
        let dogs = pairs.inputs().iter().zip(pairs.targets());
        let errors = Vec::from_iter(dogs.map(|(&size, pitch)| (size, pitch - slope * size)));
        let misses = binned(&errors).map(|(_, bin)| in_errors(bin.mean, bin.error));
        Ok(misses.collect())
    };
    Ok(vec![
        Check::within_chance(
            "Largest miss of the mean pitch, in seven classes of size among 20,000 dogs",
            misses(&normal, by_size.moments())?,
        ),
        Check::beyond_chance(
            "The same where pitch bends with size, so that size is normal but the pairs are not jointly normal",
            misses(&bent, &Moments::of(&bent)?)?,
        ),
    ])
}

fn normality(inputs: &Inputs) -> Result<Vec<Check>> {
    const SAMPLES: usize = 4000;
    let mut rng = inputs.rng();
    // For each of nine thresholds: the share of outputs under it less the normal's, and its standard error.
    let [one, few, many] = [1, 8, 1024].map(|count| {
        let outputs = mixture(count, SAMPLES, &mut rng);
        let compare = |threshold: f64| {
            let normal = 0.5 * libm::erfc(-threshold / SQRT_2);
            let under = outputs.iter().filter(|&&output| output < threshold).count();
            let error = (normal * (1.0 - normal) / SAMPLES as f64).sqrt();
            (under as f64 / SAMPLES as f64 - normal, error)
        };
        spaced(-1.6, 1.6, 8).map(compare).collect::<Vec<_>>()
    });
    let distances = [&one, &few, &many].map(|gaps| largest(gaps.iter().map(|(gap, _)| *gap)));
    Ok(vec![
        Check::falling(
            "Distance from the normal distribution, with 1, 8 and 1,024 on-or-off inputs",
            &distances,
        ),
        Check::within_chance(
            "Largest miss with 1,024 inputs, in 4,000 samples",
            many.iter().map(|(gap, error)| gap / error),
        ),
    ])
}

fn categories(_: &Inputs) -> Result<Vec<Check>> {
    let slope =
        |groups: &[&[&str]]| -> Result<f64> { Ok(Moments::of(&birds(groups)?)?.limit()?[0]) };
    let mut checks = Vec::new();
    for name in SPECIES {
        let what = format!("Slope of mass on bill depth among the {name}s, in g/mm");
        checks.push(Check::above(&what, slope(&[&[name]])?, 0.0));
    }
    let pooled = slope(&[&SPECIES])?;
    let apart = slope(&Vec::from_iter(SPECIES.chunks(1)))?;
    checks.extend([
        Check::below(
            "The rule's limit on all the birds, with a bias",
            pooled,
            0.0,
        ),
        Check::above("The same with a unit for each species", apart, 0.0),
    ]);
    Ok(checks)
}
