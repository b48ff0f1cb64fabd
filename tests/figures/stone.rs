//! Stone's figures, away from his values.

use delta::{Pairs, Rate};
use nalgebra::{DMatrix, dmatrix, dvector};
use papers::examples::{random_matrix, rng};
use papers::stone::{self, figures, reconstruction};
use pattern_basis::{Basis, ChangeOfBasis, History, Learner, Sweeps};
use plot::Figure;
use statlearn::{Moments, Normal};

use super::shown;

fn says(figure: &Figure, words: &str) {
    shown(figure, words);
    assert!(figure.caption().contains(words), "{}", figure.caption());
}

fn random_pairs(count: usize, units: usize, size: f64) -> Pairs {
    let mut rng = rng(count as u64);
    let [keys, targets] = [(); 2].map(|()| random_matrix(units, count, &mut rng));
    Pairs::new(keys / (units as f64).sqrt(), targets * size).unwrap()
}

fn history(c: &DMatrix<f64>, eta: f64, trials: usize) -> Vec<Learner> {
    stone::history(c, Rate::stone(eta).unwrap(), trials).unwrap()
}

#[test]
fn the_pattern_basis_is_drawn_at_any_size_and_rate() {
    for (count, units, size, eta) in [
        (1, 1, 1.0, 1.0),
        (2, 2, 1e-6, 0.05),
        (5, 9, 1e5, 2.5),
        (12, 12, 1.0, 3.0),
    ] {
        let (pairs, case) = (random_pairs(count, units, size), format!("{count} pairs"));
        let change = ChangeOfBasis::new(&pairs).unwrap();
        let history = history(&change.keys().correlations(), eta, 3 * count);
        let stages = [1, 3].map(|n| (n, change.to_units(history[n * count].weights()).unwrap()));
        for figure in [
            figures::figure_2(&change),
            figures::figure_3(&pairs, &stages).unwrap(),
            figures::latest_trial(&change, &history).unwrap(),
            figures::pair_errors(&history),
        ] {
            shown(&figure, &case);
            assert!(!figure.svg().contains("reconstruct"), "{case}");
        }
    }
    for seed in 0..12 {
        let patterns = random_matrix(2, 2, &mut rng(seed)) * 100_f64.powi(seed as i32 % 3 - 1);
        let figure = figures::figure_1(&Basis::new(&patterns).unwrap());
        shown(&figure.unwrap(), &format!("seed {seed}"));
    }
    let ours = figures::figure_2(&ChangeOfBasis::new(&reconstruction().unwrap()).unwrap());
    assert!(ours.caption().contains("reconstruction"));
}

#[test]
fn the_caption_says_what_a_trial_did() {
    // A trial multiplies its own pair's error by 1 − η.
    for (eta, words) in [
        (1.0, "cuts"),
        (1.2, "cuts"),
        (2.0, "as large as it was"),
        (2.5, "too high"),
    ] {
        let history = history(&dmatrix![1.0, 0.75; 0.75, 1.0], eta, 6);
        says(&figures::pair_errors(&history), words);
    }
    let apart = figures::pair_errors(&history(&DMatrix::identity(3, 3), 0.5, 6));
    assert!(apart.caption().contains("flat") && !apart.caption().contains("overlapping"));
}

#[test]
fn a_users_pairs_are_drawn_with_every_name() {
    for (count, units, size, eta) in [
        (1, 1, 0.0, 1.0),
        (6, 3, 1.0, 0.3),
        (20, 30, 1e4, 2.6),
        (300, 60, 1.0, 0.1),
    ] {
        let pairs = random_pairs(count, units, size);
        let run = History::new(&pairs, Rate::stone(eta).ok(), Sweeps::Exactly(5)).unwrap();
        let names = Vec::from_iter((0..units).map(|k| format!("housing_median_age_{k}x")));
        let (w, w_star) = (&run.weights, run.pattern_weights.as_ref().ok());
        let figure = figures::own_pairs(&pairs, &names, &names, &run.errors, w, w_star);
        for texts in shown(&figure, &format!("{count} own pairs")) {
            assert!(names.iter().all(|name| texts.concat().contains(name)));
        }
        assert_eq!(figure.caption().contains("too high"), eta > 2.0);
    }
}

#[test]
fn the_handles_of_short_patterns_have_room_to_come_out() {
    let figure = figures::figure_1(&Basis::new(&dmatrix![0.1, 0.0; 0.0, 0.1]).unwrap()).unwrap();
    assert!(report::Html::from(&figure).markup().contains(r#"["1.5","#));
}

#[test]
fn the_zigzag_follows_the_run() {
    for (overlap, eta, words) in [
        (0.0, 1.0, "is right too"),
        (-0.99, 0.05, "not yet reached"),
        (0.8, 2.2, "the weights diverge"),
        (0.8, 50.0, "the weights diverge"),
        (1.0, 1.0, "cannot settle"),
    ] {
        let figure = figures::zigzag(overlap, eta, &dvector![0.0, 0.0], 24);
        says(&figure.unwrap(), words);
    }
    let uphill = figures::your_zigzag(|pairs, start, eta| {
        let mut path = vec![start];
        for n in 0..24 {
            let (i, t) = (pairs.inputs().column(n % 2), pairs.targets().column(n % 2));
            path.push(&path[n] - eta * (t - &path[n] * i) * i.transpose());
        }
        Some(path)
    });
    says(&uphill.unwrap(), "×10");
}

#[test]
fn the_captions_of_statistical_learning_are_true_at_the_extremes() {
    let dogs = Moments::linear(&dmatrix![1.0, 0.5; 0.5, 1.0], &dmatrix![-0.9, 0.3], 0.3);
    let dogs = Normal::new(dogs.unwrap());
    for (eta, trials, words) in [
        (0.1, 0, "No learner"),
        (0.005, 9, "not settled"),
        (1.0, 100, "stray"),
    ] {
        let figure = figures::learners(&dogs, Rate::stone(eta).unwrap(), trials);
        says(&figure.unwrap(), words);
    }
    let upright = figures::two_lines(&dmatrix![0.4, 1.0; 0.4, 2.0; 0.4, 0.0], 9);
    says(&upright.unwrap(), "no single answer");
    let pairs = random_pairs(30, 3, 1.0);
    for (eta, words) in [(1e-4, "for “averaged”"), (50.0, "without limit in 11 runs")] {
        let runs = stone::presentations(&pairs, eta, 1000, 1).unwrap();
        says(&figures::approach(&pairs, &runs).unwrap(), words);
    }
}

#[test]
fn numbers_of_any_kind_are_drawn() {
    let kinds = [0.0, -1.0, 1e-300, 1e300, f64::INFINITY, f64::NAN];
    for (value, count) in kinds.map(|value| (value, 5)).into_iter().chain([(1.0, 0)]) {
        let (values, matrix) = (vec![value; count], DMatrix::repeat(count, 2, value));
        for figure in [
            figures::series(&values, &values),
            figures::mixtures(&[(count, values.clone())]),
            figures::held_out(&matrix, value),
            figures::crosstalk(&[("Answers", matrix.clone())]),
            figures::xor(&matrix, &[("Answers", matrix.clone())]),
            figures::expected_path(&["a"], &[], &vec![matrix.clone(); count]),
            figures::dogs_and_barks(&random_pairs(3, 1, 1e3), value),
            figures::conflicting_pairs(&[], value),
            figures::pair_errors(&[]),
        ] {
            shown(&figure, &format!("{count} of {value:e}"));
        }
    }
}
