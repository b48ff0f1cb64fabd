//! Two real tables, each learned on 60 rows and judged on the others.

use anyhow::{Context, Result};
use delta::{Pairs, Rate, Rule, Training};
use nalgebra::DMatrix;
use rand::Rng;
use rand_pcg::Pcg64;
use statlearn::{Dataset, Scale, Split};

use crate::Spread;
use crate::examples::{embedded, rng, sunspots};

const LEARNED: usize = 60;
pub(super) const LAGS: usize = 50;
pub(super) const CHANNELS: [usize; 9] = [1, 2, 4, 6, 8, 12, 16, 24, 32];

/// The sunspots of each year from 1750, with the 50 years before it as features, the latest first.
pub fn sunspot_lags() -> Result<Dataset> {
    let counts = sunspots()?.targets().clone();
    let years = counts.len() - LAGS;
    let past = DMatrix::from_fn(LAGS, years, |lag, year| counts[LAGS + year - 1 - lag]);
    let data = Dataset::new(Pairs::new(past, counts.columns(LAGS, years).into())?)?;
    Ok(data.scaled(Scale::Standardize).with_bias(true))
}

/// For these numbers of lags, regression's errors on the years 1750–1809, and on all later ones.
pub(super) fn sunspot_errors(lags: &[usize]) -> Result<[Vec<f64>; 2]> {
    let data = sunspot_lags()?;
    let (learned, later) = data.split(&Split::in_time(data.rows(), data.rows() - LEARNED)?)?;
    let mut errors = [Vec::new(), Vec::new()];
    for first in lags.iter().map(|&lags| Vec::from_iter(0..lags)) {
        let model = learned.select(&first)?.regression()?;
        errors[0].push(model.mse[0]);
        errors[1].push(later.select(&first)?.mse(&model)?[0]);
    }
    Ok(errors)
}

/// The fat in meat, from 32 channels of its spectrum. Each channel halves a widest gap between
/// those before it, so the first few already span the spectrum.
fn spectra() -> Result<Dataset> {
    let name = |k: u8| format!("channel_{}", 3 + 3 * (k.reverse_bits() >> 3));
    let names = Vec::from_iter((0..32).map(name));
    let names = Vec::from_iter(names.iter().map(String::as_str));
    let data = embedded(data::TECATOR, "fat", &names)?;
    Ok(data.scaled(Scale::Standardize).with_bias(true))
}

/// For each number of [`CHANNELS`], the held-out errors over 15 random splits: of LMS, of LMS on
/// decorrelated channels, and of least squares.
pub(super) fn spectra_errors(steps: usize, rng: &mut Pcg64) -> Result<[Vec<Spread>; 3]> {
    let (data, mut errors) = (spectra()?, Vec::new());
    for _ in 0..15 {
        let split = Split::random(data.rows(), data.rows() - LEARNED, rng)?;
        let (learned, new) = data.split(&split)?;
        let parts = [learned.pairs()?, new.pairs()?];
        // Gram–Schmidt on the learned rows, as a triangular matrix that applies to any row.
        let rows = parts[0].inputs().transpose() / (LEARNED as f64).sqrt();
        let mixing = rows.qr().r().transpose().try_inverse();
        let mixing = mixing.context("a channel is redundant")?;
        for (kept, seed) in CHANNELS.map(|kept| (kept + 1, rng.next_u64())) {
            let first = |matrix: &DMatrix<f64>| {
                let mix = |part: &Pairs| matrix.rows(0, kept) * part.inputs();
                let pairs = |part| Pairs::new(mix(part), part.targets().clone());
                anyhow::Ok([pairs(&parts[0])?, pairs(&parts[1])?])
            };
            let (plain, white) = (first(&DMatrix::identity(33, 33))?, first(&mixing)?);
            let fit = white[0].targets() * white[0].inputs().transpose() / LEARNED as f64;
            let [by_plain, by_white] = [lms(&plain, steps, seed)?, lms(&white, steps, seed)?];
            errors.push([by_plain, by_white, white[1].mse(&fit)?]);
        }
    }
    let spread =
        |way: usize, k: usize| Spread::of(errors.chunks(CHANNELS.len()).map(|it| it[k][way]));
    Ok([0, 1, 2].map(|way| (0..CHANNELS.len()).map(|k| spread(way, k)).collect()))
}

/// The held-out error of LMS, at whichever of eight rates fits the learned rows best.
fn lms([learned, new]: &[Pairs; 2], steps: usize, seed: u64) -> Result<f64> {
    let mut best = (f64::INFINITY, f64::INFINITY);
    for halvings in 0..8 {
        let rate = Rate::stone(0.5_f64.powi(halvings) / learned.inputs().nrows() as f64)?;
        let training = Training::new(Rule::Delta, rate).steps(steps);
        if let Ok(weights) = training.run_random(learned, &mut rng(seed))?.weights()
            && learned.mse(weights)? < best.0
        {
            best = (learned.mse(weights)?, new.mse(weights)?);
        }
    }
    Ok(best.1)
}
