//! The published numbers, against values that were computed apart from this project.

use border::Bordering;
use data::Printed;
use data::stone::FIGURE_3;
use delta::Rate;
use nalgebra::{DMatrix, dmatrix};
use papers::examples::rng;
use papers::matrix;
use pattern_basis::{Evidence, Learner};

fn rounded(values: &[f64], decimals: usize) -> String {
    let values: Vec<_> = values
        .iter()
        .map(|value| format!("{value:.decimals$}"))
        .collect();
    values.join(" ")
}

fn bakkers_figure() -> Bordering {
    let r =
        dmatrix![5.0, 1.0, 2.0, 1.0; 1.0, 10.0, 3.0, 2.0; 2.0, 3.0, 15.0, 3.0; 1.0, 2.0, 3.0, 20.0];
    Bordering::of(&r).unwrap()
}

#[test]
fn bakkers_new_eigenvalues_are_as_printed() {
    let eq17 = bakkers_figure();
    assert_eq!(rounded(eq17.roots().as_slice(), 2), "4.57 8.57 14.42 22.45");
    assert_eq!(
        rounded(eq17.roots().as_slice(), 6),
        "4.569872 8.566105 14.415794 22.448229"
    );
}

#[test]
fn bakkers_second_old_eigenvalue_is_misprinted() {
    let eq17 = bakkers_figure();
    assert_eq!(data::bakker::BEFORE.0, "4.58 8.59 16.83");
    assert_eq!(rounded(eq17.poles().as_slice(), 2), "4.58 8.60 16.83");
    assert_eq!(
        rounded(eq17.poles().as_slice(), 6),
        "4.576749 8.595650 16.827602"
    );
}

#[test]
fn stones_48_pattern_weights_are_as_printed() {
    for snapshot in FIGURE_3 {
        let mut learner =
            Learner::new(&matrix(data::stone::C).unwrap(), Rate::stone(1.2).unwrap()).unwrap();
        learner.sweeps(snapshot.sweeps).unwrap();
        let printed = matrix(snapshot.pattern_weights).unwrap();
        assert_eq!(printed.shape(), (4, 4));
        assert!((learner.weights() - printed).amax() < 0.005);
    }
}

/// A claim, the number of one of its checks, and NumPy's values for that check.
const KNOWN: &[(&str, usize, &str)] = &[
    ("stone.least_squares", 1, "0.5238 0.5935 0.5994"),
    ("stone.crosstalk", 2, "1.254 0.146"),
    ("stone.mean_response", 0, "0.900000"),
    ("bakker.lms", 1, "0.02349 0.08909"),
    ("bakker.interlacing", 1, "3.677 4.912"),
    ("bakker.never_faster", 0, "43 4"),
    ("bakker.never_faster", 1, "19 3854"),
    ("bakker.never_faster", 3, "64 2892"),
    ("bakker.never_faster", 4, "43 3"),
    ("bakker.never_faster", 5, "64 4"),
    ("bakker.never_faster", 6, "128 8"),
    ("bakker.free_feature", 0, "21 26 53 468"),
    ("bakker.largest_matters", 0, "308 11255 29263"),
    ("bakker.largest_matters", 1, "95 9014"),
    ("bakker.largest_matters", 2, "152957 145471"),
    ("bakker.largest_matters", 3, "4779 18086"),
    ("bakker.largest_matters", 4, "20186308 34511"),
    ("bakker.largest_matters", 5, "54525779 74535"),
    ("stone.fig2", 4, "0.034"),
    ("stone.fig2", 5, "0.095"),
    ("book.best_rate", 0, "1.2040"),
    ("book.best_rate", 1, "0.5625 0.2500 0.2040"),
    ("book.dependent_keys", 0, "0.5238"),
    ("book.categories", 0, "217"),
    ("book.categories", 1, "205"),
    ("book.categories", 2, "369"),
    ("book.categories", 3, "-192"),
    ("book.categories", 4, "257"),
    ("book.budget", 0, "3 5 11 19 36"),
    ("book.budget", 1, "0.641 0.465 0.359 0.309 0.280"),
    ("book.budget", 2, "1.186 1.074 0.792 0.468 0.308"),
    ("book.peaking", 0, "0.656 0.398"),
    ("book.peaking", 1, "0.398 0.564 10.171"),
    ("book.peaking", 2, "10.679 1.598 1.010"),
    ("book.held_out", 0, "491.8 275.5 232.0 184.5 40.9"),
    ("book.held_out", 1, "589.2 305.0"),
    ("book.held_out", 2, "305.0 321.4 386.5 4038.4"),
];

fn computed(id: &str, check: usize) -> &'static [f64] {
    let claim = crate::ledger().claims().iter().find(|it| it.id() == id);
    &claim.expect(id).checks()[check].computed
}

#[test]
fn the_checks_have_their_known_values() {
    for &(id, check, known) in KNOWN {
        let values = computed(id, check);
        assert!(Printed(known).matches(values), "{id}: {values:?}");
    }
    // These depend on the starts. Each range holds most of NumPy's runs.
    let steepest = computed("bakker.multilayer_rate", 0);
    assert!(matches!(steepest, [29.1..30.2, 1.5..2.8]), "{steepest:?}");
    let steps = computed("bakker.new_path", 0);
    assert!(matches!(steps, [11.8e3..12.7e3, 40.0..120.0]), "{steps:?}");
}

/// The rule is written out here, so that this rests neither on the ledger nor on `delta`.
#[test]
fn stones_144_unit_weights_follow_from_the_recovered_patterns() {
    let pairs = papers::stone::reconstruction().unwrap();
    let (keys, targets) = (pairs.inputs(), pairs.targets());
    for (snapshot, known) in FIGURE_3.into_iter().zip(["0.049", "0.000", "0.000"]) {
        let mut weights = DMatrix::zeros(6, 8);
        for k in (0..4).cycle().take(4 * snapshot.sweeps) {
            weights +=
                1.2 * (targets.column(k) - &weights * keys.column(k)) * keys.column(k).transpose();
        }
        assert!((&weights - matrix(snapshot.unit_weights).unwrap()).amax() < 0.005);
        let error = (targets - weights * keys).norm_squared() / 24.0;
        assert!(Printed(known).matches(&[error]), "{error}");
    }
}

/// SciPy's SLSQP, on the plain rule, lets unit 5 of target 3 run from −0.60731 to −0.51168.
#[test]
fn the_widest_interval_of_figure_2_has_its_known_ends() {
    let seen = FIGURE_3.map(|printed| (printed.sweeps, matrix(printed.unit_weights).unwrap()));
    let c = matrix(data::stone::C).unwrap();
    let evidence = Evidence::new(&c, Rate::stone(1.2).unwrap(), &seen).unwrap();
    let fit = evidence.least_squares(12, &mut rng(1)).unwrap();
    let ends = evidence.intervals(&evidence.tighten(&fit, 32).unwrap(), 0.005);
    let ends = ends.unwrap().map(|pairs| pairs.targets()[(4, 2)]);
    assert!(Printed("-0.607 -0.512").matches(&ends), "{ends:?}");
}
