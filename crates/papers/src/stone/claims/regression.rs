//! The delta rule as multiple regression.

use anyhow::{Context, Result};
use delta::{Pairs, Rate};
use nalgebra::DMatrix;
use statlearn::{Dataset, Scale, plain};

use crate::claim::{Check, Entry, Topic, Verdict, gap};
use crate::examples::{penguins, xor};
use crate::inputs::Inputs;
use crate::numbers::{by_rows, misses};
use crate::stone::trained;

pub(super) const TOPIC: Topic = Topic {
    module: module_path!(),
    notebook: "05-regression",
    entries: &[
        Entry {
            id: "stone.regression",
            place: "On regression",
            statement: "With a bias, the delta rule's expected weights tend to the coefficients of multiple linear regression.",
            verdict: Verdict::Reproduced,
            explanation: None,
            section: "Four ways to present the rows",
            test: regression,
        },
        Entry {
            id: "stone.nonlinear",
            place: "Summary",
            statement: "Wherever linear regression gives a poor account, so does the delta rule.",
            verdict: Verdict::Reproduced,
            explanation: None,
            section: "Where both fail",
            test: nonlinear,
        },
    ],
};

/// The regression's b = (XᵀX)⁻¹ Xᵀ y, as a row.
fn normal_equations(pairs: &Pairs) -> Result<DMatrix<f64>> {
    let (x, y) = (pairs.inputs().transpose(), pairs.targets().transpose());
    let b = plain::regression(&x, &y).context("XᵀX has no inverse")?;
    Ok(b.transpose())
}

fn regression(inputs: &Inputs) -> Result<Vec<Check>> {
    let (data, rate) = (penguins()?.scaled(Scale::Standardize), Rate::stone(0.05)?);
    let b = normal_equations(&data.pairs()?)?;
    let expected = data.moments().expected_weights(rate, 5000)?;
    let runs = inputs.simulate(&data, rate, &[800], 100)?;
    Ok(vec![
        Check::equal(
            "Expected weights for the penguins' mass, against the normal equations",
            &by_rows(&expected),
            &by_rows(&b),
        ),
        Check::within_chance(
            "Miss of the mean of 100 runs of 800 trials",
            misses(&runs.stages[0], &b),
        ),
    ])
}

fn nonlinear(inputs: &Inputs) -> Result<Vec<Check>> {
    let [cases, with_product] = xor()?;
    let b = normal_equations(&cases)?;
    let data = Dataset::new(cases.clone())?;
    let runs = inputs.simulate(&data, Rate::stone(0.2)?, &[300], 200)?;
    let mended = trained(&with_product, Rate::stone(0.4)?, 1000)? * with_product.inputs();
    Ok(vec![
        Check::equal(
            "Regression's answers to the four cases of XOR",
            &by_rows(&(&b * cases.inputs())),
            &[0.5; 4],
        ),
        Check::within_chance(
            "Miss of the mean of 200 runs from those weights",
            misses(&runs.stages[0], &b),
        ),
        Check::zero(
            "The rule's error once the inputs' product is an input too",
            [gap(&mended, with_product.targets())],
        ),
    ])
}
