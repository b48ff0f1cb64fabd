//! The published figures, with the values that their chapters start with.

use anyhow::Result;
use delta::{Pairs, Rate, Rule, Training, hebb};
use nalgebra::{DMatrix, dmatrix, dvector};
use pattern_basis::{Basis, ChangeOfBasis};
use plot::Figure;
use statlearn::{Moments, Normal, Sampler, Scale, pseudo_inverse, pseudo_inverse_series};

use super::{figures, history, presentations, reconstruction, traced, trained};
use crate::examples::{self, rng};
use crate::{Inputs, matrix};

pub(crate) fn all() -> Result<Vec<Figure>> {
    Ok([rule()?, basis()?, recovery()?, statistics()?, regression()?].concat())
}

fn rule() -> Result<Vec<Figure>> {
    let apart = dmatrix![1.0, 1.0, 1.0; 1.0, -1.0, 1.0; 1.0, 1.0, -1.0; 1.0, -1.0, -1.0] / 2.0;
    let keys = dmatrix![1.0, 1.0, 1.0; 1.0, 1.0, 1.0; 1.0, 1.0, -1.0; 1.0, -1.0, -1.0] / 2.0;
    let pairs = Pairs::new(keys.clone(), DMatrix::identity(3, 3))?;
    let learned = trained(&pairs, Rate::stone(1.0)?, 20)?;
    let cycle = |eta| anyhow::Ok(traced(eta, 120)?.run(&examples::conflicting_pairs()?)?);
    Ok(vec![
        figures::zigzag(0.8, 1.0, &dvector![-1.5, 1.5], 24)?,
        figures::crosstalk(&[
            ("Product rule, first keys", apart.tr_mul(&apart)),
            ("Product rule, your keys", hebb(&pairs)? * &keys),
            ("Delta rule, your keys", learned * &keys),
        ]),
        figures::conflicting_pairs(&[(0.2, cycle(0.2)?), (0.02, cycle(0.02)?)], 0.6),
    ])
}

fn basis() -> Result<Vec<Figure>> {
    let (pairs, rate) = (reconstruction()?, Rate::stone(1.2)?);
    let stage = |sweeps| trained(&pairs, rate, sweeps).map(|weights| (sweeps, weights));
    Ok(vec![
        figures::figure_1(&Basis::new(&dmatrix![1.0, 1.0; 1.0, -1.0])?)?,
        figures::figure_2(&ChangeOfBasis::new(&pairs)?),
        figures::figure_3(&pairs, &[stage(1)?, stage(4)?, stage(8)?])?,
        figures::pair_errors(&history(&matrix(data::stone::C)?, rate, 12)?),
    ])
}

fn recovery() -> Result<Vec<Figure>> {
    let inputs = Inputs::default();
    let evidence = inputs.evidence(&inputs.figure_3)?;
    let least_squares = evidence.least_squares(12, &mut rng(1))?;
    let tight = evidence.tighten(&least_squares, 32)?;
    Ok(vec![
        figures::residuals(&least_squares, &tight, 0.005),
        figures::held_out(&inputs.held_out_misses()?, 0.005),
        figures::intervals(tight.pairs(), &evidence.intervals(&tight, 0.005)?),
    ])
}

fn statistics() -> Result<Vec<Figure>> {
    let dogs = examples::dogs()?;
    let rate = Rate::stone(0.1)?;
    let b = examples::oblong_matrix();
    let distances = |first: usize| -> Result<Vec<f64>> {
        let sum = |terms| pseudo_inverse_series(&b, rate, first..first + terms);
        (1..=80)
            .map(|terms| Ok((sum(terms)? - pseudo_inverse(&b)?).norm()))
            .collect()
    };
    let met = Normal::new(dogs.moments().select(&[0])?).sample(20_000, &mut rng(1))?;
    let averaged = Training::new(Rule::Delta, Rate::stone(0.01)?).average();
    let mixed = |count| (count, examples::mixture(count, 10_000, &mut rng(1)));
    Ok(vec![
        figures::learners(&dogs, rate, 100)?,
        figures::series(&distances(1)?, &distances(0)?),
        figures::dogs_and_barks(&met, averaged.run(&met)?.weights()?[0]),
        figures::mixtures(&[2, 16, 256].map(mixed)),
    ])
}

fn regression() -> Result<Vec<Figure>> {
    let pairs = examples::penguins()?.scaled(Scale::Standardize).pairs()?;
    let responses = |it: &Pairs| anyhow::Ok(Moments::of(it)?.limit()? * it.inputs());
    let [plain, extended] = examples::xor()?;
    let responses = [
        ("A bias, i₁ and i₂", responses(&plain)?),
        ("With i₁ × i₂ as well", responses(&extended)?),
    ];
    Ok(vec![
        figures::approach(&pairs, &presentations(&pairs, 0.03, 30_000, 1)?)?,
        figures::xor(plain.targets(), &responses),
    ])
}
