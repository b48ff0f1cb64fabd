//! The figures of notebooks 06 and 07, from the inputs that those start with.

use anyhow::Result;
use border::{Bordering, Spectrum};
use delta::{Correlations, Pairs, Rate, Rule, Trace, Training};
use nalgebra::{DMatrix, dmatrix, dvector};
use plot::Figure;
use statlearn::{Curve, Dataset, Ensemble, Moments, Normal, Sampler, Scale};

use super::{Network, figures};
use crate::examples::{self, rng};
use crate::{Inputs, Lesson};

pub(crate) const LESSONS: &[Lesson] = &[bowl, figure_1_inputs, penguins, adding_a_feature];

fn traced(rule: Rule, rate: Rate, steps: usize) -> Training {
    Training::new(rule, rate)
        .steps(steps)
        .trace(Trace::Every(1))
}

fn bowl() -> Result<Vec<Figure>> {
    let source = Moments::linear(&dmatrix![1.0, 0.7; 0.7, 1.0], &dmatrix![2.0, -0.5], 0.1)?;
    let pairs = Normal::new(source).sample(60, &mut rng(1))?;
    let (moments, rate) = (Moments::of(&pairs)?, Rate::stone(0.15)?);
    let descent = traced(Rule::Steepest, rate, 80).run(&pairs)?;
    let lms = traced(Rule::Delta, rate, 80).run_random(&pairs, &mut rng(2))?;

    let bound = moments.modes()?.mean_bound()?.as_stone();
    let descend = |share: f64| {
        Ok((
            share,
            traced(Rule::Steepest, Rate::stone(share * bound)?, 14).run(&pairs)?,
        ))
    };
    let runs = [0.4, 0.9, 1.03]
        .into_iter()
        .map(descend)
        .collect::<Result<Vec<_>>>()?;
    Ok(vec![
        figures::error_bowl(&moments, &descent, &lms)?,
        figures::edge_of_stability(&moments, &runs)?,
    ])
}

fn figure_1_inputs() -> Result<Vec<Figure>> {
    let moments = examples::alternating_sum(&Inputs::default().bordered()?, 1.0)?;
    let rate = Rate::bakker(0.015)?;
    let descent = traced(Rule::Steepest, rate, 40)
        .run_descent(&Correlations::new(moments.r_i(), moments.r_io())?)?;

    let simulate = |k: i32| {
        let rate = Rate::stone(0.004 * f64::from(k))?;
        let ensemble = Ensemble::new(Training::new(Rule::Delta, rate).steps(200), 41);
        Ok((
            rate,
            ensemble.run(&Normal::new(moments.clone()), &mut rng(1))?,
        ))
    };
    let simulated = (1..=12).map(simulate).collect::<Result<Vec<_>>>()?;
    Ok(vec![
        figures::mode_decay(&moments, rate, &descent)?,
        figures::lms_explodes(&moments, 200, &simulated)?,
    ])
}

fn penguins() -> Result<Vec<Figure>> {
    let raw = examples::penguins()?;
    let standardized = raw.scaled(Scale::Standardize);
    let predict = |data: &Dataset, share: f64| -> Result<(Rate, Curve)> {
        let rate = Rate::stone(share * data.bounds()?.mean_square.as_stone())?;
        Ok((rate, data.lms()?.curve(rate)))
    };
    let mut cases = Vec::new();
    for share in [0.1, 0.5] {
        let (rate, curve) = predict(&standardized, share)?;
        let training = Training::new(Rule::Delta, rate)
            .steps(1000)
            .trace(Trace::PerDecade(10));
        cases.push((
            rate,
            curve,
            Ensemble::new(training, 200).run(&standardized, &mut rng(1))?,
        ));
    }
    let least_mse = standardized.modes()?.least_mse();

    let forms = [
        ("raw", raw.clone()),
        ("centred", raw.scaled(Scale::Center)),
        ("standardized", standardized),
        ("whitened", raw.whitened()?),
    ];
    let forms = forms
        .into_iter()
        .map(|(name, data)| predict(&data, 0.1).map(|(_, curve)| (name, data, curve)));
    Ok(vec![
        figures::learning_curves(&cases, least_mse),
        figures::input_scaling(&forms.collect::<Result<Vec<_>>>()?)?,
    ])
}

fn adding_a_feature() -> Result<Vec<Figure>> {
    let eq17 = Bordering::of(&Inputs::default().bordered()?)?;
    let explained = eq17
        .couplings()
        .dot(&eq17.couplings().component_div(eq17.poles()));
    let ratio = |correlation: f64, variance: f64| {
        let couplings = eq17.couplings() * correlation * (variance / explained).sqrt();
        Bordering::new(eq17.poles(), &couplings, variance)
            .ok()
            .and_then(|eq17| eq17.condition_after())
            .unwrap_or(f64::NAN)
    };

    let names = [
        "unemp", "quarter", "infl", "realgovt", "tbilrate", "realinv", "pop", "realgdp",
    ];
    let r = examples::economy(&names)?
        .scaled(Scale::Standardize)
        .moments()
        .r_i();

    let descent = |moments: &Moments| -> Result<Curve> {
        let modes = moments.modes()?;
        Ok(modes.descent(Rate::stone(1.0 / modes.eigenvalues().max())?))
    };
    let [without, with] = examples::helpful_feature()?;

    let network = Network::new(
        dmatrix![1.0, -0.5; 0.4, 1.2; -1.1, 0.9],
        dvector![1.0, -0.8, 0.6],
    )?;
    let mixing = dmatrix![1.0, 0.0, 0.0; 0.0, 1.0, 0.0; 0.7, 0.7, 0.1];
    let features = mixing * examples::random_matrix(3, 200, &mut rng(1));
    let old: DMatrix<f64> = features.rows(0, 2).into();
    let targets = network.respond(&old)?;
    let before = Spectrum::of(&network.hessian(&Pairs::new(old, targets.clone())?)?)?;
    let after = Spectrum::of(
        &network
            .with_new_input()
            .hessian(&Pairs::new(features, targets)?)?,
    )?;
    Ok(vec![
        figures::figure_1(&eq17),
        figures::interlacing(&names, &Spectrum::growing(&r)?),
        figures::condition_number(eq17.condition_before().unwrap_or(f64::NAN), ratio),
        figures::never_faster(&descent(&without)?, &descent(&with)?),
        figures::multilayer(before.values(), after.values()),
    ])
}
