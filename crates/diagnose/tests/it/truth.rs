//! The sentences, read as a user reads them, against a plain loop that shares no code with them.

use diagnose::{Rate, Scale};
use nalgebra::DVector;

use super::*;
use crate::plain::{descend, fit, inputs, learn, mse};
use crate::tables::Seeded;

const RUNS: u64 = 60;

/// The number that follows `words`.
#[track_caller]
fn number_after(text: &str, words: &str) -> f64 {
    assert_has(text, words);
    let (_, rest) = text.split_once(words).unwrap();
    let word = rest.split(' ').next().unwrap().replace(',', "");
    word.trim_end_matches([':', '.']).parse().unwrap()
}

/// The mean error of many runs of the delta rule at each stop, and its standard error.
fn simulate<const N: usize>(
    x: &DMatrix<f64>,
    y: &DVector<f64>,
    rate: f64,
    batch: usize,
    stops: [f64; N],
) -> [(f64, f64); N] {
    let runs = Vec::from_iter((0..RUNS).map(|seed| learn(x, y, rate, batch, stops, seed)));
    std::array::from_fn(|stop| {
        let errors = DVector::from_fn(runs.len(), |run, _| mse(x, y, &runs[run][stop]));
        let spread = errors.add_scalar(-errors.mean()).norm() / RUNS as f64;
        (errors.mean(), spread)
    })
}

#[test]
fn the_opening_recommendation_takes_the_steps_that_it_says_for_every_target() {
    let mut tried = 0;
    for seed in 0..80 {
        let (table, batch) = (Seeded::new(seed), [1, 1, 1, 5][seed as usize % 4]);
        let diagnosis = table.problem().with_batch(batch).diagnose().unwrap();
        let text = diagnosis.to_string();
        for stray in [" --", "NaN", "undefined"] {
            assert!(!text.contains(stray), "{text}");
        }
        let opening = text.lines().next().unwrap();
        // Those that are about new rows have tests of their own.
        if opening.contains("new rows") {
            continue;
        }
        let scale = match opening.split(' ').next().unwrap() {
            "Standardize" => Scale::Standardize,
            "Centre" => Scale::Center,
            _ => Scale::None,
        };
        assert_eq!(scale, diagnosis.best_scale());
        let rate = number_after(opening, "a rate of ");
        let steps = number_after(opening, "about ");
        if steps * batch as f64 > 4e4 {
            continue;
        }
        tried += 1;
        let x = inputs(&table.x, scale);
        // The steps are shown to two digits.
        let stops = [(steps / 2.0).floor(), 1.05 * steps];
        let mut needs_over_half = false;
        for (o, &least) in diagnosis.regression().mse.iter().enumerate() {
            let [early, late] = simulate(&x, &table.target(o), rate, batch, stops);
            // The excess in slacks, given the benefit of four standard errors.
            let slacks = |error: f64| (error - least) / table.slack(o, least);
            let left = slacks(late.0 - 4.0 * late.1);
            assert!(left <= 2.0, "{seed}: {left} slacks. {opening}");
            needs_over_half |= slacks(early.0 + 4.0 * early.1) > 1.0;
        }
        assert!(needs_over_half, "{seed}: too many. {opening}");
    }
    assert!(tried >= 50, "{tried}");
}

#[test]
fn the_users_own_rate_levels_off_or_explodes_as_it_says() {
    let mut tried = 0;
    for seed in 100..200 {
        let (mut table, batch) = (Seeded::new(seed), [1, 4, 32][seed as usize / 3 % 3]);
        table.y = table.y.columns(0, 1).into();
        let problem = table.problem().scaled(Scale::Standardize).with_batch(batch);
        let diagnosis = problem.diagnose().unwrap();
        let at = |rate: f64| diagnosis.at_rate(Rate::stone(rate).unwrap());
        let (x, y) = (inputs(&table.x, Scale::Standardize), table.target(0));

        let high = 1.3 * diagnosis.bounds().mean.as_stone();
        assert_has(at(high), "Even steepest descent diverges");
        let [start, end] = simulate(&x, &y, high, batch, [0.0, 30.0]);
        assert!(end.0 > 100.0 * start.0, "{seed}");

        // Nearer the bound, rare bursts carry the mean, and few runs would miss them.
        let rate = diagnosis.bounds().mean_square.as_stone() / 4.0;
        let text = at(rate).to_string();
        let said = text.lines().nth(3).unwrap();
        if said.contains("negligible") || said.contains("worse than") {
            continue;
        }
        tried += 1;
        let floor = number_after(said, "levels off at ");
        let steps = number_after(said, "after about ");
        let [(mean, spread)] = simulate(&x, &y, rate, batch, [1.05 * steps]);
        let room = 4.0 * spread + 0.011 * floor;
        assert!((mean - floor).abs() < room, "{seed}: {mean}. {said}");
    }
    assert!(tried >= 50, "{tried}");
}

/// The rows of chapter 8's opening figure, and what it says of them.
#[test]
fn a_feature_far_from_zero_needs_far_more_steps_to_the_same_error() {
    let spread = DMatrix::from_fn(40, 1, |n, _| (n as f64 - 19.5) / 11.5);
    let y = spread.map_with_location(|n, _, z| 4.0 - z + 0.7 * (2.4 * n as f64).sin());
    let x = spread.add_scalar(6.0);
    let table = Seeded { x, y };
    let json = diagnosis(&table.problem());
    let least = number(&json["regression"]["y0"]["mse"]);
    let error = |scale, rate: &Value, steps: f64| {
        let x = inputs(&table.x, scale);
        simulate(&x, &table.target(0), number(rate), 1, [steps])[0].0 / least
    };
    let (raw, few) = (&json["rate"]["recommended"], number(&json["best"]["steps"]));
    assert!(error(Scale::Center, &json["best"]["rate"], few) < 1.03);
    assert!(error(Scale::None, raw, 30.0 * few) > 1.03);
    assert!(error(Scale::None, raw, number(&json["steps"])) < 1.03);
}

/// The steps of steepest descent on each of two sets of inputs, until every target is near the
/// higher of its two least errors.
fn race(table: &Seeded, both: [&DMatrix<f64>; 2]) -> [f64; 2] {
    let of_target = |o: usize| {
        let y = table.target(o);
        let [first, second] = both.map(|x| mse(x, &y, &fit(x, &y)));
        let least = first.max(second);
        both.map(|x| descend(x, &y, least + table.slack(o, least), 1e5))
    };
    let later = |a: [f64; 2], b: [f64; 2]| [a[0].max(b[0]), a[1].max(b[1])];
    (0..table.y.ncols()).map(of_target).fold([0.0; 2], later)
}

#[track_caller]
fn assert_says(text: &str, words: [&str; 2], steps: [f64; 2]) {
    for (words, steps) in words.into_iter().zip(steps) {
        let said = number_after(text, words);
        assert!(
            (steps - said).abs() <= 1.0 + 0.05 * said,
            "{steps} after {words:?} in {text}"
        );
    }
}

#[test]
fn what_is_said_of_features_holds_at_a_goal_that_both_sides_reach() {
    let mut seen = std::collections::BTreeMap::new();
    for seed in 200..700 {
        let mut table = Seeded::new(seed);
        // Most tables that are far from zero are too slow for a plain loop, but these are not.
        let offset = if seed % 6 == 0 { 4.0 } else { 0.0 };
        table.x.add_scalar_mut(offset);
        let scale = [Scale::None, Scale::None, Scale::Standardize][seed as usize / 3 % 3];
        let (json, n) = (diagnosis(&table.problem().scaled(scale)), table.x.ncols());
        let last = format!("x{}", n - 1);
        let is_slow = |it: &Value| it["descent_steps"].as_f64().is_none_or(|steps| steps > 5e4);
        // An exact fit far from zero ends in rounding, where two ways of counting cannot agree.
        let is_rounding = |o: usize| {
            let least = number(&json["regression"][format!("y{o}")]["mse"]);
            table.slack(o, least) < 1e-24 * table.target(o).mean().powi(2)
        };
        if is_slow(&json) || is_slow(&json["without"][&last]) {
            continue;
        }
        if (0..table.y.ncols()).any(is_rounding) {
            continue;
        }
        let mut saw = |kind: &str| *seen.entry(kind.to_owned()).or_insert(0) += 1;
        let x = inputs(&table.x, scale);
        let standardized = inputs(&table.x, Scale::Standardize);
        let race_without = |j: usize| race(&table, [&x, &x.clone().remove_row(j + 1)]);
        let race_rescaled = |j: usize| {
            let mut changed = x.clone();
            changed.set_row(j + 1, &standardized.row(j + 1));
            race(&table, [&x, &changed])
        };
        let dropped = Vec::from_iter((0..n).map(race_without));
        let rescaled = Vec::from_iter((0..n).map(race_rescaled));
        let gain = |[before, after]: [f64; 2]| before / after.max(3.0);
        let best = |j: usize| gain(rescaled[j]).max(if n > 1 { gain(dropped[j]) } else { 0.0 });
        let (most, said) = ((0..n).map(best).fold(0.0, f64::max), answer(&json, 2));
        if let Some(culprit) = json["culprit"].as_str() {
            let j: usize = culprit[1..].parse().unwrap();
            assert!(best(j) >= 1.5 && best(j) > 0.999 * most, "{seed}: {said}");
            if said.contains("by its units") {
                saw("units");
                assert_says(said, ["instead of ", "descent takes "], rescaled[j]);
                assert!(gain(rescaled[j]) >= 1.5, "{seed}: {said}");
            }
            if said.contains("Without it") {
                saw("presence");
                assert_says(said, ["same error in ", "least error in "], dropped[j]);
                assert!(gain(dropped[j]) >= 1.5, "{seed}: {said}");
            }
        } else {
            saw("no culprit");
            assert!(most < 1.5, "{seed}: {most}");
        }

        let causes = json["blame"].as_array().unwrap();
        for cause in causes.iter().filter(|_| scale == Scale::None) {
            saw(cause.as_str().unwrap());
            let centred = inputs(&table.x, Scale::Center);
            let mending = match cause.as_str().unwrap() {
                "offset" => race(&table, [&x, &centred]),
                "scale" => race(&table, [&centred, &standardized]),
                _ => [race(&table, [&standardized; 2])[0], 1.0],
            };
            assert!(gain(mending) >= 10.0, "{seed}: {cause} {mending:?}");
        }

        let ([with, without], said) = (dropped[n - 1], answer(&json, 3));
        for (kind, holds) in [("faster: ", with < without), ("slower: ", with > without)] {
            if said.contains(kind) {
                saw(kind);
                assert!(holds, "{seed}: {said}");
                assert_says(said, [kind, "instead of "], [with, without]);
            }
        }
        let shared = number(&json["added"][&last]["shared_goal_steps"]);
        assert!((shared - with).abs() <= 1.0, "{seed}: {shared} {with}");
    }
    assert!(
        seen.len() == 8 && seen.values().all(|&cases| cases >= 20),
        "{seen:?}"
    );
}
