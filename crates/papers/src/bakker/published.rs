//! The published figures, each a function of its chapter's parameters. These run the experiments,
//! and [`figures`] draws the results.

use anyhow::{Result, ensure};
use border::{Bordering, Spectrum};
use delta::{Correlations, Rate, Rule, Run, Trace, Training};
use nalgebra::{DMatrix, DVector, dmatrix, dvector};
use plot::Figure;
use statlearn::{Curve, Dataset, Ensemble, Lms, Moments, Normal, Scale};

use super::examples::{half_bound, helpful_feature, small_network};
use super::{best_rate, figures, independent, with_feature};
use crate::Inputs;
use crate::drawing::start_handle;
use crate::examples::{alternating_sum, bowl_rows, economy, penguins, penguins_with_year, rng};
use crate::numbers::spaced;
use crate::stone::traced_by;

pub(crate) fn all() -> Result<Vec<Figure>> {
    let r = Inputs::default().bordered()?;
    let eq17 = Bordering::of(&r)?;
    Ok(vec![
        error_bowl(0.7, 0.15, &dvector![-0.3, 1.2], 80)?,
        mode_decay(&r, 0.35)?,
        edge_of_stability(0.7)?,
        lms_explodes(&r)?,
        learning_curves()?,
        input_scaling()?,
        figures::figure_1(&eq17),
        interlacing()?,
        condition_number(&eq17),
        never_faster()?,
        largest_matters()?,
        multilayer()?,
        multilayer_rate()?,
    ])
}

/// Steepest descent, and LMS on random rows, over the bowl of [`bowl_rows`].
pub fn descents(correlation: f64, eta: f64, from: &[f64], n: usize) -> Result<(Dataset, [Run; 2])> {
    ensure!(
        correlation.abs() <= 0.999,
        "The correlation must be within ±0.999."
    );
    ensure!(from.len() == 2, "The start needs two weights.");
    ensure!(n <= 10_000, "Take at most 10,000 steps.");
    let (pairs, from) = (bowl_rows(correlation)?, dmatrix![from[0], from[1]]);
    let training = |rule| traced_by(rule, eta, n).map(|it| it.start(from.clone()));
    let descent = training(Rule::Steepest)?.run(&pairs)?;
    let lms = training(Rule::Delta)?.run_random(&pairs, &mut rng(2))?;
    Ok((Dataset::new(pairs)?, [descent, lms]))
}

/// Both ways down the bowl, with handles for the start and the correlation.
pub fn error_bowl(correlation: f64, eta: f64, start: &DVector<f64>, n: usize) -> Result<Figure> {
    let (data, [descent, lms]) = descents(correlation, eta, start.as_slice(), n)?;
    let figure = figures::error_bowl(data.moments(), &descent, &lms)?;
    let figure = figure.with(start_handle(start, 4.0));
    Ok(figure.with(figures::valley_handle(correlation)))
}

/// Steepest descent at three rates around Eq. 9's bound.
pub fn edge_of_stability(correlation: f64) -> Result<Figure> {
    let (pairs, mut runs) = (bowl_rows(correlation)?, Vec::new());
    for share in [0.4, 0.9, 1.03] {
        let eta = share * 2.0 / (1.0 + correlation.abs());
        runs.push((share, traced_by(Rule::Steepest, eta, 14)?.run(&pairs)?));
    }
    figures::edge_of_stability(&Moments::of(&pairs)?, &runs)
}

/// Steepest descent at this share of Eq. 9's bound, from a distance of 1 along each mode of `r`.
pub fn mode_decay(r: &DMatrix<f64>, share: f64) -> Result<Figure> {
    let modes = independent(r)?;
    let best = DMatrix::repeat(1, r.ncols(), 1.0) * modes.vectors().transpose();
    let moments = Moments::linear(r, &best, 0.0)?;
    let eta = share * 2.0 / modes.values().max();
    let bowl = Correlations::new(r.clone(), moments.r_io())?;
    let run = traced_by(Rule::Steepest, eta, 40)?.run_descent(&bowl)?;
    figures::mode_decay(&moments, Rate::stone(eta)?, &run)
}

/// 41 runs of LMS on normal inputs, at each of twelve rates up to twice the mean-square bound.
pub fn lms_explodes(r: &DMatrix<f64>) -> Result<Figure> {
    let (moments, mut runs) = (alternating_sum(r, 0.02 * r.trace())?, Vec::new());
    let bound = Lms::normal(&moments)?.mean_square_bound().as_stone();
    for eta in spaced(bound / 6.0, 2.0 * bound, 11) {
        let (rate, normal) = (Rate::stone(eta)?, Normal::new(moments.clone()));
        let ensemble = Ensemble::new(Training::new(Rule::Delta, rate).steps(200), 41);
        runs.push((rate, ensemble.run(&normal, &mut rng(1))?));
    }
    figures::lms_explodes(&moments, 200, &runs)
}

/// 200 runs on the standardized penguins, at a tenth and at half of the mean-square bound.
pub fn learning_curves() -> Result<Figure> {
    let data = penguins()?.scaled(Scale::Standardize);
    let (theory, mut cases) = (data.lms()?, Vec::new());
    for share in [0.1, 0.5] {
        let rate = Rate::stone(share * theory.mean_square_bound().as_stone())?;
        let training = Training::new(Rule::Delta, rate).trace(Trace::PerDecade(10));
        let runs = Ensemble::new(training.steps(1000), 200).run(&data, &mut rng(1))?;
        cases.push((rate, theory.curve(rate), runs));
    }
    Ok(figures::learning_curves(&cases, data.modes()?.least_mse()))
}

/// The penguins in four forms, each at the rate that brings it soonest to 1.2 times the least error.
pub fn input_scaling() -> Result<Figure> {
    let raw = penguins()?;
    let (goal, mut forms) = (1.2 * raw.modes()?.least_mse(), Vec::new());
    for (name, data) in [
        ("raw", raw.clone()),
        ("centred", raw.scaled(Scale::Center)),
        ("standardized", raw.scaled(Scale::Standardize)),
        ("whitened", raw.whitened()?),
    ] {
        let theory = data.lms()?;
        let bound = theory.mean_square_bound().as_stone();
        let curve = |share: f64| Rate::stone(share * bound).map(|rate| theory.curve(rate));
        let steps = |share| curve(share).ok()?.steps_to(goal);
        let share = best_rate(|share| steps(share).unwrap_or(f64::NAN));
        forms.push((name, data, curve(share)?));
    }
    figures::input_scaling(&forms)
}

/// Eight standardized series of the US economy, added one at a time.
pub fn interlacing() -> Result<Figure> {
    let columns = "unemp quarter infl realgovt tbilrate realinv pop realgdp";
    let names = "unemployment quarter inflation government interest investment population output";
    let [columns, names] = [columns, names].map(|words| Vec::from_iter(words.split(' ')));
    let data = economy(&columns)?.scaled(Scale::Standardize);
    let spectra = Spectrum::growing(&data.moments().r_i())?;
    Ok(figures::interlacing(&names, &spectra))
}

/// λmax/λmin as this feature's correlation and mean square vary.
pub fn condition_number(eq17: &Bordering) -> Figure {
    let ratio = |rho, variance| with_feature(eq17, rho, variance).ok()?.condition_after();
    let before = eq17.condition_before().unwrap_or(f64::INFINITY);
    figures::condition_number(before, |a, b| ratio(a, b).unwrap_or(f64::INFINITY))
}

fn descent(moments: &Moments, rate_of: &Moments) -> Result<Curve> {
    Ok(moments.modes()?.descent(half_bound(rate_of)?))
}

/// Steepest descent on x₁ − x₂, without and with a nearly redundant third feature.
pub fn never_faster() -> Result<Figure> {
    let [two, three, _] = helpful_feature()?;
    let (without, with) = (descent(&two, &two)?, descent(&three, &three)?);
    Ok(figures::never_faster(&without, &with))
}

/// Steepest descent on the penguins, without and with the year.
pub fn largest_matters() -> Result<Figure> {
    let [three, year] = [penguins()?, penguins_with_year()?].map(|it| it.moments().clone());
    let (without, with) = (descent(&three, &three)?, descent(&year, &year)?);
    let control = descent(&three, &year)?;
    Ok(figures::largest_matters(&without, &control, &with))
}

/// The spectrum of a small network's Hessian, at the same weights without and with a new input.
pub fn multilayer() -> Result<Figure> {
    let [before, after] = small_network(&mut rng(1))?.map(|it| it.0.curvatures(&it.1));
    Ok(figures::multilayer(&before?, &after?))
}

/// Descent from near those weights, just under and just over the bound of the network with the input.
pub fn multilayer_rate() -> Result<Figure> {
    let (networks, mut runs) = (small_network(&mut rng(1))?, Vec::new());
    let bound = 2.0 / networks[1].0.curvatures(&networks[1].1)?.max();
    for ((network, pairs), name) in networks.iter().zip(["Two inputs", "With the third"]) {
        let start = network.nudged(1e-4);
        for eta in [0.95 * bound, 1.05 * bound] {
            runs.push((name, eta, start.descend(pairs, Rate::bakker(eta)?, 60)?));
        }
    }
    Ok(figures::multilayer_rate(&runs))
}
