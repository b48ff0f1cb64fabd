//! Chapter 12's conclusions, against simulations at other seeds.

use super::Rows::{Correlated, Fresh, Table};
use super::tables::spectra_errors;
use super::*;
use crate::examples::rng;

#[test]
fn simulations_follow_the_theory_which_for_a_table_is_within_5_percent() {
    let tables = [10, 40, 300].map(|rows| (Table(rows), 0.05));
    let fresh = [0.9, -0.9].map(|rho| (Correlated(rho), 0.0));
    for (rows, slack) in tables.into_iter().chain(fresh) {
        let learners = |kept| [10, 300].map(|steps| Learner(rows, kept, steps));
        for learner in [1, 3, 10, 40].into_iter().flat_map(learners) {
            let (eta, error) = learner.tuned().unwrap();
            let found = learner.simulate(eta, 200, &mut rng(2)).unwrap();
            let agrees = (found.mean - error).abs() < f64::max(slack * error, 4.0 * found.error);
            assert!(agrees, "{learner:?}: {found}, {error}");
        }
    }
}

#[test]
fn the_sign_of_the_correlation_decides_and_long_training_brings_the_peak_back() {
    let tuned = |rows| Learner(rows, 15, 100).tuned().unwrap().1;
    let errors = [Correlated(0.9), Fresh, Correlated(-0.9)].map(tuned);
    assert!(errors.is_sorted(), "{errors:?}");
    let late = |n| Learner(Table(40), n, 10_000).simulate(0.5 / (n + 2) as f64, 40, &mut rng(2));
    let [under, at, over] = [20, 40, 80].map(|n| late(n).unwrap().median);
    assert!(at > 1.3 * under.max(over));
}

#[test]
fn easing_the_looser_limit_gains_little() {
    let error = |rows, steps| {
        let of = |kept| Learner(Table(rows), kept, steps).tuned().unwrap().1;
        (1..=20).map(of).fold(f64::INFINITY, f64::min)
    };
    assert!(error(20, 1000) > 0.95 * error(20, 200) && error(1000, 20) > 0.95 * error(200, 20));
    assert!(error(200, 200) < 0.8 * error(20, 200).min(error(200, 20)));
}

#[test]
fn on_the_spectra_decorrelating_wins_and_a_middling_number_of_channels_is_best() {
    for (seed, steps) in (2..8).zip([100, 1000].into_iter().cycle()) {
        let errors = spectra_errors(steps, &mut rng(seed)).unwrap();
        let [plain, white, exact] = errors.map(|it| Vec::from_iter(it.iter().map(|it| it.median)));
        let least = |errors: &[f64]| errors.iter().copied().fold(f64::INFINITY, f64::min);
        assert!(least(&plain) > 2.0 * least(&white), "{plain:?} {white:?}");
        assert_eq!(least(&plain) > 100.0, steps == 100, "{plain:?}");
        assert!((8.0..13.0).contains(&exact[4]), "{exact:?}");
        assert!(exact[0] > 130.0, "{exact:?}");
        assert_eq!(white[8] < 1.5 * exact[8], steps == 1000, "{white:?}");
        for errors in [white, exact] {
            let (middle, ends) = (least(&errors[3..6]), errors[2].min(errors[8]));
            assert!(1.5 * middle < ends, "{errors:?}");
        }
    }
}
