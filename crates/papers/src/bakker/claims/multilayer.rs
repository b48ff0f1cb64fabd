//! The end of Section 4: what carries over to a network with hidden units.

use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};

use anyhow::Result;
use delta::{Pairs, Rate};
use simulate::{Network, Spread, sine_fits};

use super::certified::eigenvalues;
use crate::bakker::examples::{at_a_minimum, small_network};
use crate::claim::{Check, Entry, Topic, Verdict, gap};
use crate::examples::random_matrix;
use crate::inputs::Inputs;
use crate::numbers::largest;

pub(super) const TOPIC: Topic = Topic {
    module: module_path!(),
    notebook: "07-adding-a-feature",
    entries: &[
        Entry {
            id: "bakker.multilayer",
            place: "Section 4",
            statement: "Where a multilayer network's error is locally quadratic, the result holds there too.",
            verdict: Verdict::Reproduced,
            explanation: Some(
                "We compare the two networks where they compute the same function: at a minimum of the smaller, \
                 with the new input's weights at zero.",
            ),
            section: "More than one layer",
            test: hessians,
        },
        Entry {
            id: "bakker.multilayer_rate",
            place: "Section 4, last sentence",
            statement: "In a nonlinear network too, more features call for a lower rate.",
            verdict: Verdict::Conditional,
            explanation: Some(
                "It holds at the same weights, where the highest stable rate is 2 over the Hessian's λmax. But a \
                 useful feature can lead training to another minimum, which may be flatter and allow a higher \
                 rate. The rate here is Bakker's η, which multiplies the gradient.",
            ),
            section: "More than one layer",
            test: rates,
        },
        Entry {
            id: "bakker.new_path",
            place: "Section 4",
            statement: "In a nonlinear network, a new feature may open a path to a minimum that is reached much sooner.",
            verdict: Verdict::Reproduced,
            explanation: Some(
                "Three tanh units learn sin 2.5x at 41 points, to 1% of its variance, at Bakker's η = 0.05. The new feature is the target itself.",
            ),
            section: "More than one layer",
            test: new_path,
        },
    ],
};

/// Over nine starts of [`sine_fits`], the median steps and the median λmax, each without and with
/// the feature. Two claims need them, and they take seconds, so they are found once for each seed.
fn median_fits(inputs: &Inputs) -> Result<[[f64; 2]; 2]> {
    static KNOWN: Mutex<BTreeMap<u64, [[f64; 2]; 2]>> = Mutex::new(BTreeMap::new());
    let mut known = KNOWN.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some(&medians) = known.get(&inputs.seed) {
        return Ok(medians);
    }
    let fits = sine_fits(9, &mut inputs.rng())?;
    let median = |fits: &Vec<[f64; 2]>, k: usize| Spread::of(fits.iter().map(|it| it[k])).median;
    let medians = [0, 1].map(|k| fits.each_ref().map(|fits| median(fits, k)));
    Ok(*known.entry(inputs.seed).or_insert(medians))
}

fn hessians(inputs: &Inputs) -> Result<Vec<Check>> {
    let mut rng = inputs.rng();
    let mut random = |rows, columns| random_matrix(rows, columns, &mut rng);
    let both =
        |networks: [(Network, Pairs); 2]| networks.map(|(network, pairs)| network.hessian(&pairs));
    let (mut gaps, mut ratios) = (Vec::new(), Vec::new());
    for _ in 0..10 {
        let network = Network::new(random(3, 2), random(3, 1).column(0).into())?;
        let [old, new] = both(at_a_minimum(network, random(3, 3) * random(3, 50))?);
        let (old, new) = (old?, new?);
        gaps.push(gap(&new.view((0, 0), old.shape()), &old));
        ratios.push(eigenvalues(&old)?.max() / eigenvalues(&new)?.max());
    }
    // A random network's λmin can be lost in rounding, so that end is tested on the example.
    let [old, new] = both(small_network(&mut inputs.rng())?);
    Ok(vec![
        Check::zero(
            "Change in the old block of the Hessian, in 10 random tanh networks",
            gaps,
        ),
        Check::below(
            "The Hessian's old λmax over its new one, at most",
            largest(ratios),
            1.0,
        ),
        Check::falling(
            "Its λmin in one fixed network, without and with the feature",
            &[eigenvalues(&old?)?.min(), eigenvalues(&new?)?.min()],
        ),
    ])
}

fn rates(inputs: &Inputs) -> Result<Vec<Check>> {
    let (mut bounds, mut growths) = (Vec::new(), Vec::new());
    for (network, pairs) in small_network(&mut inputs.rng())? {
        let bound = 2.0 / eigenvalues(&network.hessian(&pairs)?)?.max();
        for rate in [Rate::bakker(0.98 * bound)?, Rate::bakker(1.02 * bound)?] {
            let errors = network.nudged(1e-6).descend(&pairs, rate, 400)?;
            growths.push(errors[errors.len() - 1] / errors[0]);
        }
        bounds.push(bound);
    }
    Ok(vec![
        Check::falling(
            "The Hessian's λmax where three tanh units have learned sin 2.5x, without and with the target as an input (medians of 9 starts)",
            &median_fits(inputs)?[1],
        )
        .counterexample(),
        Check::falling(
            "2 over the Hessian's λmax at the same weights, without and with a feature",
            &bounds,
        ),
        Check::rising(
            "The error's growth in 400 steps from near those weights: at 0.98 of that rate, at most; none; and at 1.02, at least",
            &[growths[0].max(growths[2]), 1.0, growths[1].min(growths[3])],
        ),
    ])
}

fn new_path(inputs: &Inputs) -> Result<Vec<Check>> {
    let [steps, _] = median_fits(inputs)?;
    Ok(vec![
        Check::falling("Median steps of 9 starts, without and with it", &steps),
        Check::above("How many times sooner that is", steps[0] / steps[1], 10.0),
    ])
}
