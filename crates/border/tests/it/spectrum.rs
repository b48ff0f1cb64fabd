//! Full matrices, eigenvectors, and adding features.

use border::{Bordering, Spectrum, plain};
use nalgebra::{DMatrix, DVector, dmatrix, dvector};

use crate::cases::Cases;
use crate::{assert_decomposes, assert_relative, both_ways, decomposed, dense_values, largest};

#[test]
fn both_sides_of_the_equation_meet_at_the_dense_eigenvalues() {
    let matrix = Cases::new(1).gram(9, 5);
    let bordering = Bordering::of(&matrix).unwrap();
    let before = dense_values(&matrix.view((0, 0), (4, 4)).into());
    let after = dense_values(&matrix);
    assert_relative(bordering.poles(), &before, 1e-13);
    assert_relative(bordering.roots(), &after, 1e-13);
    for &root in &after {
        assert!((bordering.left(root) / bordering.right(root) - 1.0).abs() < 1e-9);
    }
    assert!((bordering.condition_before().unwrap() * before[0] / before[3] - 1.0).abs() < 1e-13);
    assert!((bordering.condition_after().unwrap() * after[0] / after[4] - 1.0).abs() < 1e-13);
}

#[test]
fn full_matrices_decompose_at_every_size_and_scale() {
    let mut cases = Cases::new(2);
    for n in (1..40).chain([67, 130]) {
        let ones = DMatrix::from_element(n, n, 1.0);
        let wilkinson = DMatrix::from_fn(n, n, |i, j| match i.abs_diff(j) {
            0 => i.abs_diff(n / 2) as f64,
            apart => f64::from(apart == 1),
        });
        let graded = cases
            .symmetric(n)
            .map_with_location(|i, j, x| x * 1e-5_f64.powi((i + j) as i32));
        let scale = [1e-300, 1.0, 1e300][n % 3];
        for matrix in [
            cases.symmetric(n) * scale,
            cases.gram(n / 2, n),
            ones,
            wilkinson,
            graded,
        ] {
            assert_decomposes(&decomposed(&matrix), &matrix);
        }
    }
}

#[test]
fn zero_and_repeated_rows_give_exact_zeros() {
    let matrix =
        dmatrix![0.0, 0.0, 0.0, 0.0; 0.0, 1.0, 0.0, 1.0; 0.0, 0.0, 0.0, 0.0; 0.0, 1.0, 0.0, 1.0];
    for values in both_ways(&matrix) {
        assert_relative(&values, &dvector![0.0, 0.0, 0.0, 2.0], 1e-15);
    }
}

#[test]
fn a_singular_matrix_never_passes_for_positive_definite() {
    let mut cases = Cases::new(3);
    for round in 0..1500 {
        let n = 2 + round % 9;
        let matrix = cases.gram(n - 1 - round % 2, n);
        let grown = Spectrum::growing(&matrix).unwrap().pop().unwrap();
        assert_eq!(grown[0], 0.0, "{matrix}");
        let smallest = both_ways(&matrix).map(|values| values[0]);
        assert_eq!(smallest, [0.0; 2], "{matrix}");
        assert_eq!(decomposed(&matrix).condition_number(), None);
        assert_eq!(Bordering::of(&matrix).unwrap().condition_after(), None);
    }
}

#[test]
fn a_new_feature_in_other_units_keeps_the_small_eigenvalues() {
    let with_unit = |u: f64| dmatrix![2.0, 1.0, u; 1.0, 2.0, u; u, u, 2.0 * u * u];
    let smallest = |unit| Bordering::of(&with_unit(unit)).unwrap().roots()[0];
    assert!((smallest(1e-30) / (4e-60 / 3.0) - 1.0).abs() < 1e-14);
    assert!((smallest(1e30) - 1.0).abs() < 1e-14);
}

#[test]
fn units_cost_a_correlation_matrix_no_digits() {
    // Cholesky's inverse is blind to units, and its largest eigenvalue is 1/λmin.
    let mut cases = Cases::new(7);
    for round in 0..300 {
        let n = 2 + round % 12;
        let gram = cases.gram(4 * n, n);
        let matrix = cases.rescaled(&gram);
        let smallest = 1.0 / dense_values(&matrix.clone().cholesky().unwrap().inverse())[n - 1];
        assert_decomposes(&decomposed(&matrix), &matrix);
        for values in both_ways(&matrix) {
            let error = (values[0] / smallest - 1.0).abs();
            assert!(error < 1e-12, "{:e} is not {smallest:e}", values[0]);
        }
    }
}

#[test]
fn units_do_not_hide_that_a_matrix_is_singular() {
    let mut cases = Cases::new(8);
    for round in 0..1500 {
        let n = 2 + round % 9;
        let gram = cases.gram(n - 1 - round % 2, n);
        let matrix = cases.rescaled(&gram);
        let smallest = both_ways(&matrix).map(|values| values[0]);
        assert_eq!(smallest, [0.0; 2], "{matrix:?}");
    }
}

#[test]
fn known_small_eigenvalues_outlive_a_bordering() {
    let tilt = 1e-12;
    let known =
        Spectrum::from_parts(&dvector![1.0, 1e20], &dmatrix![1.0, tilt; -tilt, 1.0]).unwrap();
    let after = known.bordered(&dvector![0.5, 0.0], 1.0).unwrap();
    assert_relative(after.values(), &dvector![0.5, 1.5, 1e20], 1e-14);
}

#[test]
fn hard_cases_have_orthogonal_vectors() {
    let mut cases = Cases::new(4);
    for round in 0..3000 {
        let case = cases.hard(round % 24);
        let before = Spectrum::diagonal(&case.poles).unwrap();
        let after = before.bordered(&case.couplings, case.variance).unwrap();
        assert_eq!(after.values(), &case.roots());
        assert_decomposes(&after, &case.matrix());
    }
}

#[test]
fn vectors_stay_orthogonal_through_hundreds_of_borderings() {
    let mut cases = Cases::new(5);
    let n = 200;
    let clustered = DMatrix::identity(n, n) + cases.symmetric(n) * 1e-14;
    for matrix in [cases.symmetric(n), cases.gram(n / 2, n), clustered] {
        let mut spectrum = Spectrum::diagonal(&DVector::zeros(0)).unwrap();
        for k in 0..n {
            let border = matrix.column(k).rows(0, k).into_owned();
            spectrum = spectrum.bordered(&border, matrix[(k, k)]).unwrap();
        }
        assert_decomposes(&spectrum, &matrix);
    }
}

#[test]
fn growing_gives_each_leading_block() {
    let matrix = Cases::new(6).symmetric(12);
    let spectra = Spectrum::growing(&matrix).unwrap();
    assert_eq!(spectra.len(), 12);
    for (values, n) in spectra.iter().zip(1..) {
        let expected = dense_values(&matrix.view((0, 0), (n, n)).into());
        assert!(largest((values - expected).as_slice()) < 1e-13);
    }
}

#[test]
fn a_condition_number_needs_a_positive_definite_matrix() {
    let condition = |entries| Spectrum::diagonal(&entries).unwrap().condition_number();
    assert_eq!(condition(dvector![4.0, 1e-30, 2.0]), Some(4.0 / 1e-30));
    assert_eq!(condition(dvector![4.0, 0.0]), None);
    assert_eq!(condition(dvector![-4.0, -1.0]), None);

    let alone = Bordering::of(&dmatrix![3.0]).unwrap();
    assert_eq!(alone.roots(), &dvector![3.0]);
    assert_eq!(alone.condition_before(), None);
    assert_eq!(alone.condition_after(), Some(1.0));
}

#[test]
fn the_plain_equations_vanish_on_eigenpairs_and_only_there() {
    let r = dmatrix![5.0, 1.0, 2.0; 1.0, 10.0, 3.0; 2.0, 3.0, 15.0];
    let (u, variance) = (dvector![1.0, 2.0, 3.0], 20.0);
    let old = Spectrum::of(&r).unwrap();
    let new = old.bordered(&u, variance).unwrap();
    let couplings = old.vectors().tr_mul(&u);
    let (poles, z) = (old.values().as_slice(), couplings.as_slice());
    for (root, vector) in new.values().iter().zip(new.vectors().column_iter()) {
        let (omega, beta) = (vector.rows(0, 3).into_owned(), vector[3]);
        let psi = old.vectors().tr_mul(&omega);
        for lambda in [*root, root + 0.1] {
            let blocks = plain::residual_in_blocks(&r, &u, variance, lambda, &omega, beta);
            for gap in [
                plain::residual(&plain::bordered(&r, &u, variance), lambda, &vector.into()).amax(),
                blocks.0.amax(),
                blocks.1.abs(),
                largest(&plain::old_rows(poles, z, lambda, psi.as_slice(), beta)),
                plain::new_row(z, variance, lambda, psi.as_slice(), beta).abs(),
                (&psi - DVector::from(plain::psi(poles, z, lambda, beta))).amax(),
            ] {
                assert_eq!(gap < 1e-12, lambda == *root);
            }
        }
    }
}
