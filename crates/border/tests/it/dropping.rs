//! Dropping features.

use border::Spectrum;
use nalgebra::{DMatrix, DVector, dmatrix, dvector};

use crate::cases::Cases;
use crate::{assert_decomposes, assert_relative, decomposed, dense_values, largest};

fn minor(matrix: &DMatrix<f64>, feature: usize) -> DMatrix<f64> {
    matrix.clone().remove_row(feature).remove_column(feature)
}

#[test]
fn each_drop_agrees_with_a_dense_solver() {
    let mut cases = Cases::new(1);
    for n in 2..20 {
        let repeated = DMatrix::identity(n, n).add_scalar(0.5);
        let diagonal = DMatrix::from_diagonal(&cases.graded(n, 1.0).poles);
        for matrix in [
            cases.symmetric(n),
            cases.gram(2 * n, n),
            cases.gram(n / 2, n),
            repeated,
            diagonal,
        ] {
            let spectrum = decomposed(&matrix);
            let all = spectrum.drop_each();
            assert_eq!(all.len(), n);
            for (feature, ends) in all.iter().enumerate() {
                let expected = dense_values(&minor(&matrix, feature));
                let without = spectrum.without(feature).unwrap();
                let left = without.values();
                assert!(largest((left - expected).as_slice()) <= 1e-14 * spectrum.values().amax());
                assert_eq!([ends.smallest, ends.largest], [left[0], left[n - 2]]);
                let nonzero = left.iter().copied().find(|value| *value != 0.0);
                assert_eq!(ends.smallest_nonzero, nonzero);
            }
        }
    }
}

#[test]
fn vectors_stay_orthogonal_through_many_drops() {
    let mut matrix = Cases::new(2).symmetric(120);
    let mut spectrum = decomposed(&matrix);
    for feature in (0..60).rev() {
        (spectrum, matrix) = (spectrum.without(feature).unwrap(), minor(&matrix, feature));
    }
    assert_decomposes(&spectrum, &matrix);
}

#[test]
fn dropping_a_duplicate_mends_the_rank_and_dropping_another_does_not() {
    let mut table = Cases::new(3).uniform(20, 6);
    table.set_column(4, &(table.column(1) * 2.0));
    let matrix = table.transpose() * table;
    for (feature, ends) in decomposed(&matrix).drop_each().iter().enumerate() {
        let expected = dense_values(&minor(&matrix, feature));
        let zeros = usize::from(feature != 1 && feature != 4);
        assert_eq!(ends.smallest == 0.0, zeros == 1);
        let ratio = ends.condition_on_range().unwrap();
        assert!((ratio * expected[zeros] / expected[4] - 1.0).abs() < 1e-12);
    }
}

#[test]
fn small_eigenvalues_keep_their_digits_on_the_way_down() {
    // Bordering a diagonal matrix is accurate however graded it is, so it is both start and oracle.
    let mut cases = Cases::new(4);
    for n in 1..20 {
        let poles = cases.graded(n, 20.0).poles.abs();
        let correlations = cases.uniform(n, 1);
        let couplings = poles.map(f64::sqrt).component_mul(&correlations.column(0));
        let leading = |k: usize| Spectrum::diagonal(&poles.rows(0, k).into()).unwrap();
        let whole = leading(n).bordered(&couplings, n as f64).unwrap();
        let all = whole.leading_modes(&DMatrix::zeros(n + 1, 0)).unwrap();
        for (modes, k) in all.iter().zip(1..=n) {
            assert_relative(&modes.values, leading(k).values(), 1e-12);
        }
    }
}

#[test]
fn shares_give_the_error_that_the_remaining_features_explain() {
    let mut cases = Cases::new(5);
    let (matrix, targets) = (cases.gram(30, 9), cases.uniform(9, 2));
    let spectrum = decomposed(&matrix);
    let shares = spectrum.vectors().tr_mul(&targets);
    let assert_explains = |modes: &border::Modes, r: DMatrix<f64>, p: DMatrix<f64>| {
        let inverse = DMatrix::from_diagonal(&modes.values.map(f64::recip));
        let by_modes = modes.shares.tr_mul(&(inverse * &modes.shares));
        let by_solving = p.tr_mul(&r.cholesky().unwrap().solve(&p));
        assert!(by_modes.relative_eq(&by_solving, 1e-15, 1e-12));
    };
    let leading = spectrum.leading_modes(&shares).unwrap();
    assert_eq!(leading.len(), 9);
    for (k, first) in leading.iter().enumerate() {
        let block = matrix.view((0, 0), (k + 1, k + 1));
        assert_explains(first, block.into(), targets.rows(0, k + 1).into());
        let without = spectrum.modes_without(k, &shares).unwrap();
        assert_explains(&without, minor(&matrix, k), targets.clone().remove_row(k));
    }
}

#[test]
fn a_wide_table_keeps_its_rank_on_the_way_down() {
    let table = Cases::new(6).uniform(4, 15);
    let spectrum = decomposed(&(table.transpose() * table));
    let leading = spectrum.leading_modes(&DMatrix::zeros(15, 0)).unwrap();
    for (modes, k) in leading.iter().zip(1..) {
        let rank = modes.values.iter().filter(|value| **value != 0.0).count();
        assert_eq!(rank, k.min(4));
    }
}

#[test]
fn nothing_may_be_left() {
    let alone = decomposed(&dmatrix![2.0]);
    assert_eq!(alone.drop_each(), []);
    assert_eq!(alone.without(0).unwrap().values(), &DVector::zeros(0));
    let modes = alone.modes_without(0, &dmatrix![1.0]).unwrap();
    assert!(modes.values.is_empty());

    let ends = Spectrum::diagonal(&dvector![0.0, 3.0]).unwrap().drop_each();
    assert_eq!(ends[0].condition_on_range(), Some(1.0));
    assert_eq!(ends[1].condition_on_range(), None);
}
