use nalgebra::dmatrix;
use statlearn::Error;

use super::*;

#[test]
fn exact_fits_come_out_exact_in_any_units() {
    let small = [1.0, 2.0, 3.0, 4.0, 1e-7, -1e-7, -1e-7, 1e-7];
    // The features, a column after another; the target; and the coefficients.
    let cases: [[&[f64]; 3]; 8] = [
        [
            &[100.0, 200.0, 300.0],
            &[503.0, 1003.0, 1503.0],
            &[3.0, 5.0],
        ],
        [&[0.0, 0.5, 1.0], &[0.0, 0.5, 1.0], &[0.0, 1.0]],
        [&small, &[2.0, 1.0, 2.0, 5.0], &[0.0, 1.0, 1e7]],
        [
            &[1e15, 2e15, 3e15, 4e15],
            &[3.0, 5.0, 7.0, 9.0],
            &[1.0, 2e-15],
        ],
        [&[1e200, 2e200, 4e200], &[3.0, 5.0, 9.0], &[1.0, 2e-200]],
        [&[1e-200, 2e-200, 4e-200], &[3.0, 5.0, 9.0], &[1.0, 2e200]],
        [
            &[1e14, 1e14 + 1.0, 1e14 + 3.0],
            &[0.0, 1.0, 3.0],
            &[-1e14, 1.0],
        ],
        [&[1.0, 2.0], &[0.0, 0.0], &[0.0, 0.0]],
    ];
    for [x, y, expected] in cases {
        let x = DMatrix::from_column_slice(y.len(), x.len() / y.len(), x);
        for scale in SCALES {
            let data = dataset(&x, &as_column(y)).with_bias(true).scaled(scale);
            assert_each_near(&coefficients(&data), expected, f64::EPSILON);
            assert!(data.regression().unwrap().mse[0] < 1e-50, "{x} {scale:?}");
        }
    }
}

#[test]
fn a_poor_fit_to_collinear_powers_keeps_every_digit() {
    // Sixth differences vanish on polynomials of degree 5, so this residual changes no weight.
    let x = DMatrix::from_fn(21, 5, |i, j| (i as f64).powi(j as i32 + 1));
    let residual = [1.0, -6.0, 15.0, -20.0, 15.0, -6.0, 1.0];
    let y = DMatrix::from_fn(21, 1, |i, _| 1.0 + x.row(i).sum() + 1e9 * residual[i % 7]);
    assert_eq!(coefficients(&dataset(&x, &y).with_bias(true)), [1.0; 6]);
}

#[test]
fn below_full_rank_the_weights_have_the_least_norm() {
    let x = dmatrix![1.0, 0.0, -1.0; 1.0, 1.0, 1.0; 1.0, 1.0, 1.0; 1.0, 1.0, 1.0];
    let data = dataset(&x, &as_column(&[0.0, 1.0, 2.0, 3.0]));
    assert_eq!(data.moments().rank(), 2);
    let share = 2.0 / 3.0;
    assert_each_near(&coefficients(&data), &[0.0, share, share, share], 1e-15);
}

#[test]
fn a_copy_of_a_huge_column_shares_only_its_weight() {
    let x = DMatrix::from_fn(5, 2, |i, _| [1.1e15, 2.3e15, 3.7e15, 4.1e15, 9.3e15][i]);
    let y = DMatrix::from_fn(5, 1, |i, _| 1.0 + x[i] / 1e14);
    let data = dataset(&x, &y).with_bias(true);
    assert_each_near(&coefficients(&data), &[1.0, 5e-15, 5e-15], 1e-14);
}

#[test]
fn rank_ignores_units_and_offsets() {
    let rng = &mut rng(1);
    for rows in [10, 300, 20_000] {
        let mut x = random(rows, 6, rng);
        x.set_column(3, &x.column(0).add_scalar(273_150.0));
        x.set_column(4, &(x.column(1) - x.column(2) * 0.3));
        let almost_constant = x.column(5).map(|z| if z > 0.0 { 0.1 + 0.2 } else { 0.3 });
        x.set_column(5, &almost_constant);
        for mut column in x.column_iter_mut() {
            column *= 10.0_f64.powi(rng.random_range(-30..30));
        }
        let data = dataset(&x, &random(rows, 1, rng)).with_bias(true);
        let least = data.select(&[0, 1, 2]).unwrap().regression().unwrap().mse[0];
        for scale in SCALES {
            let data = data.scaled(scale);
            assert_eq!(data.modes().unwrap().rank(), 4, "{rows} {scale:?}");
            assert_near(data.regression().unwrap().mse[0], least, 1e-9);
        }
    }
}

#[test]
fn every_view_fits_as_the_pseudo_inverse_of_its_pairs_does() {
    for (inputs, count) in [(4, 50), (9, 5), (3, 1), (2, 5000)] {
        let raw = Dataset::new(awkward_pairs(inputs, 3, count, 2)).unwrap();
        for (scale, bias) in SCALES.into_iter().flat_map(|s| [(s, false), (s, true)]) {
            let data = raw.scaled(scale).with_bias(bias);
            let pairs = data.pairs().unwrap();
            let inverse = statlearn::pseudo_inverse(&pairs.inputs().transpose()).unwrap();
            let weights = pairs.targets() * inverse.transpose();
            let (fit, plain) = (data.regression().unwrap(), data.model(&weights).unwrap());
            assert_matrix_near(&fit.weights, &plain.weights, 1e-11);
            assert!((&fit.mse - &plain.mse).amax() < 1e-11);

            let responses = fit.predict(raw.pairs().unwrap().inputs()).unwrap();
            assert_matrix_near(&responses, &(weights * pairs.inputs()), 1e-11);
        }
    }
}

#[test]
fn a_constant_column_becomes_zero_when_scaled() {
    let x = dmatrix![0.1, 1.0; 0.1, 2.0; 0.1, 6.0];
    let data = dataset(&x, &as_column(&[1.0, 2.0, 6.0])).scaled(Scale::Standardize);
    let deviation = (14.0_f64 / 3.0).sqrt();
    let expected = dmatrix![0.0, 0.0, 0.0; -2.0, -1.0, 3.0] / deviation;
    let pairs = data.pairs().unwrap();
    assert_each_near(pairs.inputs().as_slice(), expected.as_slice(), 1e-15);
    assert_each_near(&coefficients(&data.with_bias(true)), &[0.0, 0.0, 1.0], 0.0);
}

#[test]
fn no_features_leave_the_mean_or_nothing() {
    let data = dataset(&as_column(&[0.0, 0.0]), &as_column(&[1.0, 3.0]));
    for empty in [data.clone(), data.select(&[]).unwrap()] {
        assert_eq!(empty.regression().unwrap().mse[0], 5.0);
        assert_eq!(empty.modes().unwrap().condition_number(), None);
        assert_eq!(empty.bounds(), Err(Error::NoSignal));
        assert_eq!(empty.with_bias(true).regression().unwrap().bias[0], 2.0);
    }
    assert_eq!(
        data.select(&[1]).unwrap_err(),
        Error::NoSuchInput {
            input: 1,
            inputs: 1
        }
    );
}
