use nalgebra::dmatrix;
use statlearn::Moments;

use super::*;

#[test]
fn one_large_row_sets_the_bounds() {
    let x = DMatrix::from_fn(100, 1, |i, _| if i == 99 { 33.0 } else { 1.0 });
    let bounds = dataset(&x, &x).bounds().unwrap();
    assert_near(bounds.mean.as_stone(), 2.0 / 11.88, 1e-14);
    let mean_square = 2.0 * 1188.0 / 1_186_020.0;
    assert_near(bounds.mean_square.as_stone(), mean_square, 1e-14);
    assert_near(bounds.every_row.as_stone(), 2.0 / 1089.0, 1e-15);
}

#[test]
fn orthogonal_rows_of_nearly_one_length_are_bounded_by_the_longest() {
    // Each row is a mode of its own, so the map's eigenvalues crowd together just below the top.
    let x = DMatrix::from_fn(60, 60, |i, j| {
        f64::from(i == j) * (1.0 - (i * i) as f64 / 1e4)
    });
    let data = dataset(&x, &DMatrix::repeat(60, 1, 1.0));
    assert_near(mean_square(&data), 2.0, 1e-9);
}

#[test]
fn a_wide_tables_bound_is_that_of_plain_power_iteration() {
    let pairs = awkward_pairs(140, 1, 200, 3);
    let data = Dataset::new(pairs.clone()).unwrap();
    let modes = data.modes().unwrap();
    let (lambda, x) = (modes.eigenvalues(), modes.vectors().tr_mul(pairs.inputs()));
    let (mut k, mut growth) = (DMatrix::identity(140, 140), 0.0);
    for _ in 0..80 {
        let forms = (&k * &x).component_mul(&x).row_sum();
        let fourth = x.map_with_location(|_, j, x| x * forms[j] / 200.0) * x.transpose();
        k = fourth.map_with_location(|i, j, entry| entry / (lambda[i] + lambda[j]));
        growth = k.normalize_mut();
    }
    assert_near(mean_square(&data), 1.0 / growth, 1e-6);
}

#[test]
fn bakkers_matrix_is_stable_only_well_inside_his_eq_9() {
    let r =
        dmatrix![5.0, 1.0, 2.0, 1.0; 1.0, 10.0, 3.0, 2.0; 2.0, 3.0, 15.0, 3.0; 1.0, 2.0, 3.0, 20.0];
    let moments = Moments::linear(&r, &DMatrix::zeros(1, 4), 1.0).unwrap();
    let bound = bound(&Lms::normal(&moments).unwrap());
    let modes = moments.modes().unwrap();
    assert!((bound - 0.02349).abs() < 5e-6);
    assert!((modes.mean_bound().unwrap().as_stone() - 0.08909).abs() < 5e-6);
    let term = |value: f64| bound * value / (1.0 - bound * value);
    assert_near(modes.eigenvalues().map(term).sum(), 2.0, 1e-13);

    let x = (r.cholesky().unwrap().l() * normal_nodes(4)).transpose();
    let data = dataset(&x, &DMatrix::repeat(1296, 1, 1.0));
    for (batch, expected) in [(1, 0.023492), (4, 0.055108), (32, 0.083654)] {
        let bound = mean_square(&data.batched(batch));
        assert!((bound - expected).abs() < 5e-7, "{bound}");
    }
}

#[test]
fn a_sample_keeps_the_row_that_matters_and_says_so() {
    let awkward = awkward_pairs(4, 1, 20_000, 6);
    for outlier in [1.0, 30.0] {
        let mut inputs = awkward.inputs().clone();
        inputs.column_mut(12_345).scale_mut(outlier);
        let data = Dataset::new(Pairs::new(inputs, awkward.targets().clone()).unwrap()).unwrap();
        let sampled = data.with_row_limit(2000);
        let (exact, estimate) = (data.bounds().unwrap(), sampled.bounds().unwrap());
        assert!(exact.approximation.is_exact());
        let phrase = estimate.approximation.to_string();
        assert!(phrase.starts_with("estimated from a sample of"));
        assert_eq!(estimate.every_row, exact.every_row);
        assert_near(mean_square(&sampled), mean_square(&data), 0.05);
        let half = rate(exact.mean_square.as_stone() / 2.0);
        let floor = |data: &Dataset| data.lms().unwrap().floor(half).unwrap();
        assert_near(floor(&sampled), floor(&data), 0.05);
    }
}
