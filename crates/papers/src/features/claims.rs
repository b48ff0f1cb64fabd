//! What the book finds about the number of features.

use anyhow::Result;
use simulate::problem::{FEATURES, least_squares_error, simulate_least_squares};

use super::tables::sunspot_errors;
use super::{Learner, Rows};
use crate::claim::{Check, Entry, Topic, Verdict};
use crate::inputs::Inputs;
use crate::numbers::in_errors;

pub(crate) const TOPICS: &[Topic] = &[Topic {
    module: module_path!(),
    notebook: "12-how-many-features",
    entries: &[
        Entry {
            id: "book.budget",
            place: "Bakker et al., Section 1",
            statement: "Of 120 white normal features with weights in proportion to 1/k, LMS with a limited number \
                        of steps does best with only the first few, and with more as the budget grows.",
            verdict: Verdict::Finding,
            explanation: Some(
                "The recursion is that of Horowitz and Senne (1981) and Feuer and Weinstein (1985). Signal \
                 processing knows the question as the choice of a filter's length: see Gong and Cowan (2005).",
            ),
            section: "A feature slows learning",
            test: budget,
        },
        Entry {
            id: "book.peaking",
            place: "Bakker et al., reference 2",
            statement: "On P = 40 rows of the same problem, the error of least squares on new rows peaks at N = P features \
                        and then falls again. Stopping early removes the peak.",
            verdict: Verdict::Finding,
            explanation: Some(
                "The formula below the peak is in Breiman and Freedman (1983), and that above it in Belkin et al. \
                 (2020). Vallet et al. (1989) saw the second descent, and Advani et al. (2020) analyse early stopping.",
            ),
            section: "A feature is fitted to noise",
            test: peaking,
        },
        Entry {
            id: "book.held_out",
            place: "Bakker et al., Section 2",
            statement: "Least squares fits 60 years of sunspots better with each further lag, but with many lags it \
                        forecasts the later years worse.",
            verdict: Verdict::Finding,
            explanation: Some("Yule (1927) forecast the sunspots from two lags."),
            section: "Real tables",
            test: held_out,
        },
    ],
}];

fn budget(inputs: &Inputs) -> Result<Vec<Check>> {
    let (mut counts, mut errors, mut of_all, mut misses) = (vec![], vec![], vec![], vec![]);
    let mut rng = inputs.rng();
    for steps in [10, 30, 100, 300, 1000] {
        let tuned = (1..=FEATURES).map(|n| Learner(Rows::Fresh, n, steps).tuned());
        let tuned = tuned.collect::<Result<Vec<_>>>()?;
        let best = (0..FEATURES).fold(0, |a, b| if tuned[b].1 < tuned[a].1 { b } else { a });
        let (eta, error) = tuned[best];
        let runs = if steps < 100 { 1000 } else { 100 };
        let simulated = Learner(Rows::Fresh, best + 1, steps).simulate(eta, runs, &mut rng)?;
        misses.push(in_errors(simulated.mean - error, simulated.error));
        counts.push((best + 1) as f64);
        errors.push(error);
        of_all.push(tuned[FEATURES - 1].1);
    }
    Ok(vec![
        Check::rising("The best N for 10, 30, 100, 300 and 1,000 steps", &counts),
        Check::falling("Its error on new rows", &errors),
        Check::falling("The error with all 120 features", &of_all),
        Check::above(
            "That error after 1,000 steps, against the best",
            of_all[4],
            errors[4],
        ),
        Check::within_chance("Simulated runs at each best N, against the formula", misses),
    ])
}

fn peaking(inputs: &Inputs) -> Result<Vec<Check>> {
    let formula = |n| least_squares_error(n, 40);
    let (mut misses, mut stopped, mut rng) = (vec![], vec![], inputs.rng());
    for n in [15, 80] {
        let simulated = simulate_least_squares(n, 40, &mut rng)?;
        misses.push(in_errors(simulated.mean - formula(n), simulated.error));
    }
    for n in [20, 40, 80] {
        let learner = Learner(Rows::Table(40), n, 100);
        stopped.push(learner.simulate(0.5 / (n + 2) as f64, 100, &mut rng)?.mean);
    }
    Ok(vec![
        Check::falling(
            "The error of least squares for N = 1 and 7",
            &[1, 7].map(formula),
        ),
        Check::rising("For N = 7, 20 and 38", &[7, 20, 38].map(formula)),
        Check::falling("For N = 42, 50 and 80", &[42, 50, 80].map(formula)),
        Check::within_chance(
            "Simulated tables at N = 15 and 80, against the formula",
            misses,
        ),
        Check::rising(
            "Simulated LMS after 100 steps, for N = 20, 40 and 80",
            &stopped,
        ),
    ])
}

fn held_out(_: &Inputs) -> Result<Vec<Check>> {
    let [learned, later] = sunspot_errors(&[1, 2, 9, 20, 50])?;
    Ok(vec![
        Check::falling(
            "The error on 1750–1809 with 1, 2, 9, 20 and 50 lags",
            &learned,
        ),
        Check::falling(
            "The error on the later years with 1 and 2 lags",
            &later[..2],
        ),
        Check::rising("With 2, 9, 20 and 50 lags", &later[1..]),
    ])
}
