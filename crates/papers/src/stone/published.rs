//! The figures of notebooks 01 to 05, from the inputs that those start with.

use anyhow::Result;
use delta::{Pairs, Rate, Rule, Trace, Training, hebb};
use nalgebra::{DMatrix, dmatrix};
use pattern_basis::{Basis, ChangeOfBasis};
use plot::Figure;
use statlearn::{Normal, Sampler, Scale, pseudo_inverse, pseudo_inverse_series};

use super::figures;
use crate::examples::{self, rng};
use crate::{Inputs, Lesson, matrix};

pub(crate) const LESSONS: &[Lesson] = &[
    delta_rule,
    pattern_basis,
    recovery,
    statistical_learning,
    regression,
];

/// The delta rule at Stone's η, with a trace of every trial.
fn traced(eta: f64, steps: usize) -> Result<Training> {
    Ok(Training::new(Rule::Delta, Rate::stone(eta)?)
        .steps(steps)
        .trace(Trace::Every(1)))
}

fn delta_rule() -> Result<Vec<Figure>> {
    let targets = DMatrix::identity(3, 3);
    let apart = Pairs::new(
        0.5 * dmatrix![1.0, 1.0, 1.0; 1.0, -1.0, 1.0; 1.0, 1.0, -1.0; 1.0, -1.0, -1.0],
        targets.clone(),
    )?;
    let alike = Pairs::new(
        0.5 * dmatrix![1.0, 1.0, 1.0; 1.0, 1.0, 1.0; 1.0, 1.0, -1.0; 1.0, -1.0, -1.0],
        targets,
    )?;
    let answers = [
        (
            "Product rule, orthogonal keys",
            hebb(&apart)? * apart.inputs(),
        ),
        (
            "Product rule, overlapping keys",
            hebb(&alike)? * alike.inputs(),
        ),
        (
            "Delta rule, overlapping keys",
            traced(1.0, 60)?.run(&alike)?.weights()? * alike.inputs(),
        ),
    ];

    let two = Pairs::new(dmatrix![1.0, 0.8; 0.0, 0.6], dmatrix![0.3, 1.0])?;
    let conflicting = examples::conflicting_pairs()?;
    let runs = [
        (0.2, traced(0.2, 120)?.run(&conflicting)?),
        (0.02, traced(0.02, 120)?.run(&conflicting)?),
    ];
    Ok(vec![
        figures::crosstalk(&answers),
        figures::error_correction(&two, &traced(1.0, 24)?.run(&two)?)?,
        figures::conflicting_pairs(
            &runs,
            (conflicting.targets() * pseudo_inverse(conflicting.inputs())?)[0],
        ),
    ])
}

fn pattern_basis() -> Result<Vec<Figure>> {
    let inputs = Inputs::default();
    let pairs = inputs.figure_2()?;
    let stages = inputs.figure_3.iter().map(|snapshot| {
        Ok((
            snapshot.sweeps,
            inputs.unit_weights(&pairs, snapshot.sweeps)?,
        ))
    });
    let mut history = vec![inputs.learner(0)?];
    for trial in 0..12 {
        let mut learner = history[trial].clone();
        learner.trial(trial % pairs.len())?;
        history.push(learner);
    }
    Ok(vec![
        figures::figure_1(&Basis::new(&matrix(inputs.figure_1_unit)?.transpose())?)?,
        figures::figure_2(&ChangeOfBasis::new(&pairs)?),
        figures::figure_3(&pairs, &stages.collect::<Result<Vec<_>>>()?)?,
        figures::pair_errors(&history),
    ])
}

fn recovery() -> Result<Vec<Figure>> {
    let inputs = Inputs::default();
    let rounding = inputs.figure_3[0].unit_weights.tolerance();
    let held_out = figures::held_out(&inputs.held_out_misses()?, rounding);
    let fit = inputs.fit()?;
    Ok(vec![
        figures::residuals(&fit.least_squares, &fit.tight, rounding),
        held_out,
    ])
}

fn statistical_learning() -> Result<Vec<Figure>> {
    let (dogs, rate) = (examples::dogs()?, Rate::stone(0.1)?);
    let training = traced(rate.as_stone(), 100)?;
    let run = |seed| {
        let mut rng = rng(seed);
        training.run_stream(|count| dogs.sample(count, &mut rng))
    };
    let runs = (1..=12).map(run).collect::<Result<Vec<_>, _>>()?;
    let expected = (0..=100)
        .map(|n| dogs.moments().expected_weights(rate, n))
        .collect::<Result<Vec<_>, _>>()?;

    let b = examples::oblong_matrix();
    let distances = |first: usize| -> Result<Vec<f64>> {
        (1..=80)
            .map(|terms| {
                Ok(
                    (pseudo_inverse_series(&b, rate, first..first + terms)? - pseudo_inverse(&b)?)
                        .norm(),
                )
            })
            .collect()
    };

    let met = Normal::new(dogs.moments().select(&[0])?).sample(20_000, &mut rng(1))?;
    let learned = Training::new(Rule::Delta, Rate::stone(0.01)?)
        .average()
        .run(&met)?;
    Ok(vec![
        figures::expected_path(&["size", "shagginess"], &runs, &expected),
        figures::series(&distances(1)?, &distances(0)?),
        figures::dogs_and_barks(&met, learned.weights()?[0]),
        figures::mixtures(
            &[2, 16, 256].map(|inputs| (inputs, examples::mixture(inputs, 10_000, &mut rng(1)))),
        ),
    ])
}

fn regression() -> Result<Vec<Figure>> {
    let pairs = examples::penguins()?.scaled(Scale::Standardize).pairs()?;
    let training = |rule, eta| -> Result<Training> {
        Ok(Training::new(rule, Rate::stone(eta)?)
            .steps(300_000)
            .trace(Trace::PerDecade(16)))
    };
    let runs = [
        ("in file order", training(Rule::Delta, 0.03)?.run(&pairs)?),
        (
            "at random",
            training(Rule::Delta, 0.03)?.run_random(&pairs, &mut rng(1))?,
        ),
        (
            "averaged",
            training(Rule::Delta, 0.03)?
                .average_after(500)
                .run_random(&pairs, &mut rng(1))?,
        ),
        (
            "normalized, averaged",
            training(Rule::Normalized, 0.1)?
                .average_after(500)
                .run_random(&pairs, &mut rng(1))?,
        ),
    ];

    let [plain, with_product] = examples::xor()?;
    let responses = |pairs: &Pairs| -> Result<DMatrix<f64>> {
        let run = Training::new(Rule::Delta, Rate::stone(0.01)?)
            .steps(200_000)
            .average()
            .run_random(pairs, &mut rng(1))?;
        Ok(run.weights()? * pairs.inputs())
    };
    let responses = [
        ("Inputs 1, a and b", responses(&plain)?),
        ("With a × b as well", responses(&with_product)?),
    ];
    Ok(vec![
        figures::approach(&pairs, &runs)?,
        figures::xor(plain.targets(), &responses),
    ])
}
