use nalgebra::{DVector, dmatrix};
use statlearn::{Error, Moments};

use super::*;

#[test]
fn modes_decompose_r_and_the_error() {
    for (inputs, count) in [(1, 4), (6, 40), (9, 4), (130, 200)] {
        let moments = Moments::of(&awkward_pairs(inputs, 2, count, 1)).unwrap();
        let modes = moments.modes().unwrap();
        let (q, values) = (modes.vectors(), modes.eigenvalues());
        assert!(values.as_slice().is_sorted());
        let positive = values.iter().filter(|&&x| x != 0.0);
        assert_eq!(positive.count(), inputs.min(count));
        assert_matrix_near(&q.tr_mul(q), &DMatrix::identity(inputs, inputs), 1e-13);
        let r = q * DMatrix::from_diagonal(values) * q.transpose();
        assert_matrix_near(&r, &moments.r_i(), 1e-13);
        let correlations = (moments.r_io() * q).transpose();
        assert_matrix_near(&modes.target_correlations(), &correlations, 1e-12);
        let start = moments.r_o().trace() / 2.0;
        assert_near(modes.least_mse() + modes.shares().sum(), start, 1e-13);
    }
}

#[test]
fn tiny_eigenvalues_keep_their_digits() {
    // Scaling column j by sⱼ multiplies the determinant by sⱼ², and (R⁻¹)ⱼⱼ by its inverse.
    let rng = &mut rng(2);
    for _ in 0..20 {
        let x = random(30, 8, rng);
        let r = x.transpose() * &x / 30.0;
        let units = DVector::from_fn(8, |_, _| 10.0_f64.powi(rng.random_range(-15..15)));
        let data = dataset(&(x * DMatrix::from_diagonal(&units)), &random(30, 1, rng));
        let values = data.modes().unwrap().eigenvalues();
        let determinant = r.determinant() * units.product().powi(2);
        assert_near(values.product(), determinant, 1e-12);
        let inverse = r.try_inverse().unwrap().diagonal();
        let inverse = inverse.component_div(&units.map(|s| s * s));
        assert_near(values.map(f64::recip).sum(), inverse.sum(), 1e-12);
    }
}

#[test]
fn the_error_without_each_input_is_that_of_refitting() {
    let (x, y) = columns(data::MACRODATA, "realcons");
    let with_a_copy = DMatrix::from_fn(x.nrows(), 14, |i, j| x[(i, j % 13)]);
    let data = dataset(&with_a_copy, &y).with_bias(true);
    let refit = |left_out: usize| {
        let others: Vec<usize> = (0..15).filter(|&j| j != left_out).collect();
        let moments = data.moments().select(&others).unwrap();
        moments.modes().unwrap().least_mse()
    };
    let expected: Vec<f64> = (0..15).map(refit).collect();
    let found = data.modes().unwrap().least_mse_without();
    assert_each_near(found.as_slice(), &expected, 1e-9);
}

#[test]
fn whitened_inputs_have_equal_eigenvalues_and_the_same_fit() {
    let raw = table(data::MACRODATA, "realcons");
    let white = raw.whitened().unwrap();
    let values = white.modes().unwrap().eigenvalues();
    assert_each_near(values.as_slice(), &[1.0; 14], 1e-11);
    let least = |data: &Dataset| data.regression().unwrap().mse[0];
    assert_near(least(&white), least(&raw), 1e-11);
}

#[test]
fn eigenvalues_out_of_range_are_an_error_that_scaling_mends() {
    for unit in [1e-200, 1e200] {
        let data = dataset(&(dmatrix![1.0; 2.0; 4.0] * unit), &dmatrix![1.0; 2.0; 3.0]);
        assert!(matches!(data.modes(), Err(Error::OutOfRange(_))));
        let bounds = data.scaled(Scale::Standardize).bounds().unwrap();
        assert_near(bounds.mean.as_stone(), 2.0, 1e-15);
    }
}

#[test]
fn wide_tables_have_the_modes_that_were_put_in_at_any_condition_and_rank() {
    let (n, rows, rng) = (260, 270, &mut rng(1));
    let (u, v) = (random(rows, n, rng).qr().q(), random(n, n, rng).qr().q());
    let targets = random(rows, 1, rng);
    for (decades, zeros) in [(2.0, 0), (4.4, 0), (6.0, 0), (2.0, 2)] {
        let size = |k: usize| f64::from(k >= zeros) * 10_f64.powf(decades * k as f64 / n as f64);
        let x = u.map_with_location(|_, k, u| u * size(k)) * v.transpose();
        let data = dataset(&x, &targets);
        let modes = data.modes().unwrap();
        let expected: Vec<_> = (0..n).map(|k| size(k).powi(2) / rows as f64).collect();
        assert_each_near(modes.eigenvalues().as_slice(), &expected, 1e-7);
        let share = |k: usize, _, c: f64| f64::from(k >= zeros) * c * c / rows as f64;
        let shares = u.tr_mul(&targets).map_with_location(share);
        assert_matrix_near(&as_column(modes.shares().as_slice()), &shares, 1e-6);
        let least = targets.norm_squared() / rows as f64 - shares.sum();
        assert_near(data.regression().unwrap().mse[0], least, 1e-9);
    }
}
