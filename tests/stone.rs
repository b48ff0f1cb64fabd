//! What chapters 1 to 5 and 10 conclude from simulations, at seeds that they do not draw. The known
//! values were computed apart from this project, with NumPy.

use delta::{Pairs, Rate, hebb};
use nalgebra::{DMatrix, dmatrix};
use papers::examples::{penguins, rng};
use papers::{Spread, matrix, stone};
use report::fixed;
use statlearn::Scale;

fn within_chance(draws: impl IntoIterator<Item = f64>, expected: f64) {
    let spread = Spread::of(draws);
    let miss = (spread.mean - expected).abs();
    assert!(miss < 5.0 * spread.error, "{spread} for {expected}");
}

#[test]
fn random_keys_on_more_units_take_their_known_steps() {
    let steps = |units| stone::learning_speed(units, &mut rng(2)).unwrap()[1].median;
    assert!(steps(20) > 1000.0 && (20.0..=22.0).contains(&steps(40)));
    assert_eq!([steps(80), steps(200)], [8.0, 4.0]);
}

#[test]
fn wrong_patterns_can_match_the_printed_error_but_hardly_the_hidden_sweep() {
    let rate = Rate::stone(1.2).unwrap();
    let wrong = stone::wrong_patterns(200, 2).unwrap();
    let after = |pairs: &Pairs, sweeps| stone::trained(pairs, rate, sweeps).unwrap();
    let hidden = matrix(data::stone::FIGURE_3[1].unit_weights).unwrap();
    let count = |test: &dyn Fn(&Pairs) -> bool| wrong.iter().filter(|it| test(it)).count();
    let matching = count(&|it| fixed(it.mse(&after(it, 1)).unwrap(), 3) == "0.049");
    let predicting = count(&|it| (after(it, 4) - &hidden).amax() < 0.01);
    let counts = (matching, predicting);
    assert!(matches!(counts, (10..45, ..5)), "{counts:?}");
}

#[test]
fn secret_patterns_are_revealed_by_more_decimals_and_by_an_earlier_snapshot() {
    let miss = |first, decimals| {
        let misses = (2..13).map(|seed| {
            let (secret, found) = stone::secret_recovery(first, decimals, seed).unwrap();
            (secret.inputs().abs() - found.pairs().inputs().abs()).amax()
        });
        Spread::of(misses).median
    };
    let ratios = (miss(1, 2) / miss(1, 3), miss(3, 2) / miss(1, 2));
    assert!(matches!(ratios, (5.0..20.0, 3.0..)), "{ratios:?}");
}

#[test]
fn noisy_examples_teach_the_ridge_response_to_their_prototypes() {
    // C is [4, 2; 2, 4], and P s² is 2, so (C + P s² I)⁻¹ C is [5, 1; 1, 5]/8.
    let prototypes = dmatrix![1.0, 1.0; 1.0, 1.0; 1.0, 1.0; 1.0, -1.0];
    let learner = |seed| stone::evoked(&prototypes, 1.0, &mut rng(seed)).unwrap();
    let runs: Vec<_> = (21..81).map(learner).collect();
    for (entry, eighths) in [5.0, 1.0, 1.0, 5.0].into_iter().enumerate() {
        within_chance(runs.iter().map(|run| run[entry]), eighths / 8.0);
    }
}

#[test]
fn only_averaging_reaches_regression_and_the_worse_order_depends_on_the_rate() {
    let data = penguins().unwrap().scaled(Scale::Standardize);
    let (pairs, least) = (data.pairs().unwrap(), data.modes().unwrap().least_mse());
    let excess = |w: &DMatrix<f64>| pairs.mse(w).unwrap() / least - 1.0;
    let ends = |eta, trials| {
        let runs = stone::presentations(&pairs, eta, trials, 2).unwrap();
        let ends = |way: &[(_, delta::Run)]| {
            Spread::of(way.iter().map(|it| excess(it.1.weights().unwrap())))
        };
        Vec::from_iter(runs.chunks(11).map(ends))
    };
    let (high, low) = (ends(0.03, 30_000), ends(0.0003, 200_000));
    assert!(high[0].lower > high[1].upper && low[0].upper < low[1].lower);
    assert!(high[2].upper < 0.001 && high[3].lower > 0.004 && high[1].lower > 0.004);
    for way in &ends(0.0006, 30_000)[..2] {
        assert!((0.0003..0.003).contains(&way.median), "{way}");
    }

    let rate = Rate::stone(0.03).unwrap();
    let floor = data.lms().unwrap().floor(rate).unwrap();
    let run = stone::traced(0.03, 10 * 342).unwrap().run(&pairs).unwrap();
    let sweep = || run.trace()[9 * 342..].iter().map(|at| excess(&at.weights));
    let (best, worst) = (sweep().fold(1.0, f64::min), sweep().fold(0.0, f64::max));
    let shares = [best, worst, floor / least - 1.0].map(|share| fixed(share, 2));
    assert_eq!(shares, ["0.15", "0.81", "0.06"]);
}

#[test]
fn the_two_memories_follow_their_formulas_and_tie_when_each_is_tuned() {
    for (units, stored, eta) in [(2, 5, 1.5), (8, 24, 0.4)] {
        let sets = (41..441).map(|seed| {
            let keys = stone::random_keys(units, stored, &mut rng(seed));
            let pairs = Pairs::new(keys, DMatrix::identity(stored, stored)).unwrap();
            let delta = stone::trained(&pairs, Rate::stone(eta).unwrap(), 1).unwrap();
            [eta * hebb(&pairs).unwrap(), delta].map(|w| pairs.errors(&w).unwrap())
        });
        let sets = Vec::from_iter(sets);
        let expected = stone::recall_errors(units, stored, eta);
        for (rule, age) in (0..stored).flat_map(|age| [(0, age), (1, age)]) {
            let error = |set: &[DMatrix<f64>; 2]| set[rule].column(stored - 1 - age).norm_squared();
            within_chance(sets.iter().map(error), expected[rule][age]);
        }
    }
    let tuned = |stored, rule: usize| {
        let tried = (1..200).map(|k| stone::recall_errors(32, stored, f64::from(k) / 100.0));
        let means = tried.map(|errors| Spread::of(errors[rule].clone()).mean);
        fixed(means.fold(1.0, f64::min), 3)
    };
    let [product, delta] = [0, 1].map(|rule| [8, 32, 64, 96].map(|stored| tuned(stored, rule)));
    assert_eq!(product, ["0.179", "0.492", "0.663", "0.748"]);
    assert_eq!(delta, ["0.125", "0.463", "0.664", "0.758"]);
}
