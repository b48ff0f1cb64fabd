//! The examples that the ledger and the notebooks share. The papers give none of these.

use anyhow::{Context, Result};
use delta::Pairs;
use nalgebra::{DMatrix, DVector, dmatrix};
pub use simulate::random::{mixture, random_matrix, rng};
use statlearn::{Dataset, Moments, Normal};

/// Sixty rows of two features that have exactly this correlation, and mean squares of 1. The best
/// weights are exactly 2 and −0.5, and leave an error of 0.1. So only the bowl's shape depends on it.
pub fn bowl_rows(correlation: f64) -> Result<Pairs> {
    let white = random_matrix(60, 3, &mut rng(1)).qr().q().transpose() * 60_f64.sqrt();
    let features = dmatrix![1.0, 0.0, 0.0; correlation, (1.0 - correlation * correlation).sqrt(), 0.0]
        * &white;
    let targets =
        DMatrix::from_row_slice(1, 2, &[2.0, -0.5]) * &features + 0.1_f64.sqrt() * white.rows(2, 1);
    Ok(Pairs::new(features, targets)?)
}

const LENGTHS: [&str; 3] = ["bill_length_mm", "bill_depth_mm", "flipper_length_mm"];

/// Body mass from bill length, bill depth and flipper length, unscaled and with a bias.
pub fn penguins() -> Result<Dataset> {
    Ok(embedded(data::PENGUINS, "body_mass_g", &LENGTHS)?.with_bias(true))
}

/// The same as [`penguins`], with the year of the measurement as a fourth feature.
pub fn penguins_with_year() -> Result<Dataset> {
    let features = [&LENGTHS[..], &["year"]].concat();
    Ok(embedded(data::PENGUINS, "body_mass_g", &features)?.with_bias(true))
}

/// Consumption from these columns of `data/macrodata.csv`, unscaled and with no bias.
pub fn economy(features: &[&str]) -> Result<Dataset> {
    embedded(data::MACRODATA, "realcons", features)
}

/// The yearly number of sunspots: the years as inputs, and the numbers as targets.
pub fn sunspots() -> Result<Pairs> {
    Ok(embedded(data::SUNSPOTS, "sunspots", &["year"])?.pairs()?)
}

/// The complete rows of one of our own tables.
pub(crate) fn embedded(csv: &str, target: &str, features: &[&str]) -> Result<Dataset> {
    let names = [&[target], features].concat();
    let rows = data::numbers(csv, &names)
        .with_context(|| format!("one of {names:?} is not a column of numbers"))?;
    let all = DMatrix::from_vec(names.len(), rows.len(), rows.concat());
    let (targets, inputs) = (all.rows(0, 1), all.rows(1, features.len()));
    Ok(Dataset::new(Pairs::new(inputs.into(), targets.into())?)?)
}

/// 1 → 1 and 2 → 1, which no single weight fits.
pub(crate) fn conflicting_pairs() -> Result<Pairs> {
    Ok(Pairs::new(dmatrix![1.0, 2.0], dmatrix![1.0, 1.0])?)
}

/// A dog's size and shagginess, and the pitch of its bark.
pub(crate) fn dogs() -> Result<Normal> {
    let covariance = dmatrix![1.0, 0.5, -0.8; 0.5, 1.0, -0.2; -0.8, -0.2, 1.0];
    let moments = Moments::from_covariance(&DVector::zeros(3), &covariance, 2)?;
    Ok(Normal::new(moments))
}

/// A matrix with no inverse, for the pseudo-inverse's series.
pub(crate) fn oblong_matrix() -> DMatrix<f64> {
    dmatrix![1.0, 2.0, 0.0; 0.0, 1.0, 1.0]
}

/// Exclusive or, on the inputs 1, a and b; and the same with the product a b as a fourth.
pub(crate) fn xor() -> Result<[Pairs; 2]> {
    let inputs =
        dmatrix![1.0, 1.0, 1.0, 1.0; 0.0, 0.0, 1.0, 1.0; 0.0, 1.0, 0.0, 1.0; 0.0, 0.0, 0.0, 1.0];
    let targets = dmatrix![0.0, 1.0, 1.0, 0.0];
    Ok([
        Pairs::new(inputs.rows(0, 3).into(), targets.clone())?,
        Pairs::new(inputs, targets)?,
    ])
}

/// Inputs with the correlations `r`, and as target their alternating sum, with noise.
pub(crate) fn alternating_sum(r: &DMatrix<f64>, noise: f64) -> Result<Moments> {
    let weights = DMatrix::from_fn(1, r.ncols(), |_, j| if j % 2 == 0 { 1.0 } else { -1.0 });
    Ok(Moments::linear(r, &weights, noise)?)
}
