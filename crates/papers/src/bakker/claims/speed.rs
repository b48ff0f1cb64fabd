//! Section 2: the error bowl, and how fast it is descended.

use anyhow::{Context, Result, ensure};
use delta::{Correlations, Rate};
use nalgebra::{DMatrix, DVector};
use statlearn::{Lms, Moments, Normal, Sampler, plain};

use super::certified::{eigenvalues, eq_7_weights, spectrum, steps_to};
use crate::claim::{Check, Entry, Topic, Verdict, gap};
use crate::examples::{alternating_sum, random_matrix};
use crate::inputs::Inputs;
use crate::numbers::{in_errors, misses};

pub(super) const TOPIC: Topic = Topic {
    module: module_path!(),
    notebook: "06-learning-speed",
    entries: &[
        Entry {
            id: "bakker.eq5",
            place: "Eqs. 1–5",
            statement: "The mean squared error is a bowl in the weights, whose axes are the eigenvectors of R.",
            verdict: Verdict::Reproduced,
            explanation: None,
            section: "The error bowl",
            test: eq_5,
        },
        Entry {
            id: "bakker.eq7",
            place: "Eqs. 6–8",
            statement: "Steepest descent shrinks each mode by a fixed factor a step, and the mode of λmin is the slowest.",
            verdict: Verdict::Reproduced,
            explanation: Some(
                "So it is at every rate up to the best, Stone's η = 2/(λmin + λmax). Between that and \
                 Eq. 9's bound, the mode of λmax swings from side to side and dies more slowly still.",
            ),
            section: "Each mode at its own pace",
            test: eq_7,
        },
        Entry {
            id: "bakker.eq9",
            place: "Eq. 9",
            statement: "Steepest descent is stable if Bakker's η is under 1/λmax.",
            verdict: Verdict::Reproduced,
            explanation: None,
            section: "The edge of stability",
            test: eq_9,
        },
        Entry {
            id: "bakker.lms",
            place: "Footnote to Eq. 7",
            statement: "Eq. 7 is approximately valid for LMS, the delta rule, too.",
            verdict: Verdict::Conditional,
            explanation: Some(
                "It holds for the mean of the weights. Their spread has a much lower limit on the rate, \
                 and past that, single runs can explode at rates which Eq. 9 calls stable. Horowitz and Senne (1981) \
                 and Feuer and Weinstein (1985) found that limit.",
            ),
            section: "Why LMS explodes inside the bound",
            test: lms,
        },
        Entry {
            id: "bakker.whitening",
            place: "Section 4",
            statement: "Learning is fastest when all eigenvalues are equal.",
            verdict: Verdict::Reproduced,
            explanation: None,
            section: "Reshaping the bowl",
            test: whitening,
        },
    ],
};

/// Inputs with Figure 1's 4×4 matrix as R, and a noisy target.
fn problem(inputs: &Inputs) -> Result<Moments> {
    alternating_sum(&inputs.bordered()?, 1.0)
}

fn correlations(moments: &Moments) -> Result<Correlations> {
    Ok(Correlations::new(moments.r_i(), moments.r_io())?)
}

/// Stone's row of weights as Bakker's column.
fn as_vector(row: &DMatrix<f64>) -> DVector<f64> {
    row.row(0).transpose()
}

fn eq_5(inputs: &Inputs) -> Result<Vec<Check>> {
    let mut rng = inputs.rng();
    let pairs = Normal::new(problem(inputs)?).sample(200, &mut rng)?;
    let moments = Moments::of(&pairs)?;
    let (r, p, best) = (moments.r_i(), moments.r_io(), moments.limit()?);
    let (spectrum, least) = (spectrum(&r)?, pairs.mse(&best)?);

    let w = random_matrix(1, r.ncols(), &mut rng);
    let [p, best, weights] = [&p, &best, &w].map(as_vector);
    let v = spectrum.vectors().tr_mul(&(&weights - &best));
    let eq_3 = plain::mse(moments.r_o()[0], &r, &p, &weights);
    let eq_4 = plain::mse_from_minimum(least, &r, &best, &weights);
    let eq_5 = plain::mse_by_modes(least, spectrum.values(), &v);
    Ok(vec![Check::equal(
        "Eqs. 3, 4 and 5 at random weights, against the mean over 200 pairs",
        &[eq_3, eq_4, eq_5],
        &[pairs.mse(&w)?; 3],
    )])
}

fn eq_7(inputs: &Inputs) -> Result<Vec<Check>> {
    let moments = problem(inputs)?;
    let descent = correlations(&moments)?;
    let best = moments.limit()?;
    let spectrum = spectrum(&moments.r_i())?;
    let rate = Rate::bakker(0.5 / spectrum.values().max())?;
    let modes = |weights: &DMatrix<f64>| as_vector(&((weights - &best) * spectrum.vectors()));

    let mut path = vec![&best * 0.0];
    let (mut gaps_7, mut gaps_8) = (Vec::new(), Vec::new());
    for step in 1..=40 {
        let weights = descent.descend(&path[step - 1], rate)?;
        let eq_8 = plain::mode_decay(spectrum.values(), &modes(&path[0]), rate, step);
        gaps_7.push(gap(&weights, &eq_7_weights(&moments, rate, step)?));
        gaps_8.push(gap(&modes(&weights), &eq_8));
        path.push(weights);
    }
    let left = modes(&path[40]);

    let (low, high) = (spectrum.values().min(), spectrum.values().max());
    let past_the_best = Rate::stone((2.0 / (low + high)).midpoint(2.0 / high))?;
    let swinging = modes(&eq_7_weights(&moments, past_the_best, 80)?);
    Ok(vec![
        Check::zero("Largest gap between Eq. 7 and 40 steps of Eq. 6", gaps_7),
        Check::zero("The same for Eq. 8", gaps_8),
        Check::above(
            "After 40 steps, the share of the distance to the best weights that lies along λmin's eigenvector",
            left[0].abs() / left.norm(),
            0.999,
        ),
        Check::above(
            "At a rate between the best and the bound, the share along λmax's eigenvector",
            swinging[swinging.len() - 1].abs() / swinging.norm(),
            0.999,
        ),
    ])
}

fn eq_9(inputs: &Inputs) -> Result<Vec<Check>> {
    let moments = problem(inputs)?;
    let eigenvalues = eigenvalues(&moments.r_i())?;
    let largest = eigenvalues.max();
    let allowed =
        |share: f64| Rate::bakker(share / largest).map(|rate| plain::is_stable(&eigenvalues, rate));
    ensure!(
        allowed(0.99)? && !allowed(1.01)?,
        "Eq. 9 must allow 0.99/λmax and forbid 1.01/λmax"
    );
    let (descent, best) = (correlations(&moments)?, moments.limit()?);
    let descend = |share: f64, steps: usize| -> Result<DMatrix<f64>> {
        let rate = Rate::bakker(share / largest)?;
        Ok((0..steps).try_fold(&best * 0.0, |weights, _| descent.descend(&weights, rate))?)
    };
    let distance = |steps| descend(1.01, steps).map(|weights| (weights - &best).norm());
    Ok(vec![
        Check::zero(
            "Distance from the best weights after 2,000 steps at 0.99/λmax",
            [gap(&descend(0.99, 2000)?, &best)],
        ),
        Check::equal(
            "The factor by which that distance grows in step 500 at 1.01/λmax, against |1 − 2ηλmax|",
            &[distance(500)? / distance(499)?],
            &[1.02],
        ),
    ])
}

/// The factor by which a late trial of LMS multiplies the weights' variance K, for normal inputs:
/// K ← K − η (R K + K R) + η² (2 R K R + R tr(R K)).
fn variance_growth(r: &DMatrix<f64>, eta: f64) -> f64 {
    let trial = |k: DMatrix<f64>, _| {
        let k = k.symmetric_part() / k.trace();
        let rk = r * &k;
        k - eta * (&rk + rk.transpose()) + eta * eta * (2.0 * &rk * r + r * rk.trace())
    };
    (0..500)
        .fold(DMatrix::identity(r.nrows(), r.nrows()), trial)
        .trace()
}

fn lms(inputs: &Inputs) -> Result<Vec<Check>> {
    let moments = problem(inputs)?;
    let theory = Lms::normal(&moments)?;
    let sampler = Normal::new(moments.clone());
    let bound = theory.mean_square_bound().as_stone();
    let eq_9 = moments.modes()?.mean_bound()?.as_stone();
    let safe = Rate::stone(bound / 4.0)?;
    let calm = inputs.simulate(&sampler, safe, &[5, 20, 80], 600)?;
    let curve = theory.curve(safe);
    let (mut mean_misses, mut error_misses) = (Vec::new(), Vec::new());
    for stage in &calm.stages {
        mean_misses.extend(misses(stage, &eq_7_weights(&moments, safe, stage.step())?));
        let miss = stage.mse() - curve.at(stage.step() as f64);
        error_misses.push(in_errors(miss, stage.mse_standard_error()));
    }
    let wild = inputs.simulate(&sampler, Rate::stone(0.5 * eq_9)?, &[400], 50)?;
    let just_past = inputs.simulate(&sampler, Rate::stone(1.1 * bound)?, &[200], 50)?;
    let just_past = just_past.stages.last().context("nothing was traced")?;
    Ok(vec![
        Check::above(
            "Runs of 50 that explode at half of Eq. 9's bound",
            wild.diverged as f64,
            45.0,
        )
        .counterexample(),
        Check::rising(
            "The highest η for Figure 1's matrix, in Stone's units: to keep the error of LMS bounded, and by Eq. 9",
            &[bound, eq_9],
        ),
        Check::equal(
            "The factor by which a trial multiplies the weights' variance, at the lower of those rates",
            &[variance_growth(&moments.r_i(), bound)],
            &[1.0],
        ),
        Check::within_chance(
            "Miss of the mean of 600 runs from Eq. 7, at a quarter of that rate",
            mean_misses,
        ),
        Check::within_chance(
            "Miss of their mean error from the mean-square recursion",
            error_misses,
        ),
        Check::below(
            "The median run's error after 200 trials at 1.1 times that rate, over its start",
            just_past.mse_quantile(0.5) / curve.at(0.0),
            1.0,
        ),
    ])
}

fn whitening(inputs: &Inputs) -> Result<Vec<Check>> {
    let r = inputs.bordered()?;
    let white = DMatrix::identity(r.nrows(), r.nrows()) * r.diagonal().mean();
    let mut steps = Vec::new();
    for colour in [1.0, 0.5, 0.1, 0.0] {
        let moments = alternating_sum(&(colour * &r + (1.0 - colour) * &white), 0.0)?;
        let eigenvalues = eigenvalues(&moments.r_i())?;
        // This rate makes the fastest and the slowest mode shrink alike, and none is better.
        let rate = Rate::bakker(1.0 / (eigenvalues.min() + eigenvalues.max()))?;
        steps.push(steps_to(&moments, rate, 1e-9 * moments.r_o()[0])?);
    }
    Ok(vec![
        Check::falling(
            "Steps to a billionth of the error at the best rate, as Figure 1's eigenvalues are drawn together",
            &steps,
        ),
        Check::equal("Steps once they are equal", &steps[3..], &[1.0]),
    ])
}
