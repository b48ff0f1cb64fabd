use nalgebra::{DVector, dmatrix};
use statlearn::Moments;

use super::*;

/// The expected error on `measured` at each of the first steps of the delta rule on `pairs`, by
/// brute force: a trial is a linear map on (w, 1), so the second moments of that average over rows.
/// Each step is the mean over a batch of rows.
fn plain_curve(pairs: &Pairs, measured: &Pairs, eta: f64, steps: usize, batch: f64) -> Vec<f64> {
    let (inputs, outputs) = (pairs.inputs().nrows(), pairs.targets().nrows());
    let mut curve = vec![0.0; steps + 1];
    for output in 0..outputs {
        // With z = (x, −t), the error is −zᵀ(w, 1).
        let joined = |pairs: &Pairs| {
            let mut z = pairs.inputs().clone().insert_row(inputs, 0.0);
            z.set_row(inputs, &-pairs.targets().row(output));
            z
        };
        let x = pairs.inputs().clone().insert_row(inputs, 0.0);
        let (z, judged) = (joined(pairs), joined(measured));
        let share = 1.0 / pairs.len() as f64;
        let mut second = DMatrix::zeros(inputs + 1, inputs + 1);
        second[(inputs, inputs)] = 1.0;
        for mse in &mut curve {
            *mse += judged.dot(&(&second * &judged)) * share / outputs as f64;
            let images = &second * &z;
            let squared_errors = images.component_mul(&z).row_sum();
            let weighted =
                DMatrix::from_fn(inputs + 1, x.ncols(), |i, j| x[(i, j)] * squared_errors[j]);
            let pull = &x * images.transpose();
            let of_two_rows = &pull * &z * x.transpose() * share;
            let squared = (weighted * x.transpose() + of_two_rows * (batch - 1.0)) / batch;
            second += (squared * eta - pull.transpose() - pull) * (eta * share);
        }
    }
    curve
}

#[track_caller]
fn assert_follows(curve: &statlearn::Curve, plain: &[f64], relative: f64) {
    let found: Vec<f64> = (0..plain.len()).map(|n| curve.at(n as f64)).collect();
    assert_each_near(&found, plain, relative);
}

/// The theory against brute force, for single rows.
#[track_caller]
fn assert_learns(lms: &Lms, pairs: &Pairs, eta: f64, steps: usize, relative: f64) {
    let plain = plain_curve(pairs, pairs, eta, steps, 1.0);
    assert_follows(&lms.curve(rate(eta)), &plain, relative);
}

#[test]
fn a_tables_curve_is_exact_below_and_above_the_bound() {
    for (inputs, outputs, count) in [(1, 1, 1), (1, 1, 5), (4, 2, 30), (6, 1, 4)] {
        let pairs = awkward_pairs(inputs, outputs, count, 1);
        let lms = Dataset::new(pairs.clone()).unwrap().lms().unwrap();
        assert!(lms.approximation().is_exact());
        for fraction in [1e-4, 0.1, 0.9, 1.0, 1.3] {
            let eta = fraction * bound(&lms);
            let steps = if count == 1 { 3 } else { 40 };
            assert_learns(&lms, &pairs, eta, steps, 1e-9);
        }
    }
}

#[test]
fn the_normalized_rules_curve_is_exact_too() {
    let awkward = awkward_pairs(3, 2, 20, 2);
    let mut inputs = awkward.inputs().clone();
    inputs.column_mut(7).fill(0.0);
    let pairs = Pairs::new(inputs, awkward.targets().clone()).unwrap();
    let data = Dataset::new(pairs.clone()).unwrap();
    let lms = data.normalized_lms_with(0.0).unwrap();
    assert_near(bound(&lms), 2.0, 1e-12);
    for eta in [0.05, 1.0, 2.2] {
        let plain = plain_curve(&pairs.normalized().unwrap(), &pairs, eta, 50, 1.0);
        assert_follows(&lms.curve(rate(eta)), &plain, 1e-10);
    }
}

#[test]
fn the_bound_is_where_the_plain_curve_starts_to_grow() {
    let data = table(data::STACKLOSS, "stackloss").scaled(Scale::Standardize);
    let (bounds, lms) = (data.bounds().unwrap(), data.lms().unwrap());
    assert!(bounds.every_row < bounds.mean_square && bounds.mean_square < bounds.mean);
    assert_near(bound(&lms), mean_square(&data), 1e-11);

    let pairs = data.pairs().unwrap();
    let [below, above] = [0.98, 1.02].map(|fraction| fraction * mean_square(&data));
    let floor = plain_curve(&pairs, &pairs, below, 1500, 1.0)[1500];
    assert_near(lms.floor(rate(below)).unwrap(), floor, 1e-6);
    assert_near(lms.curve(rate(below)).floor().unwrap(), floor, 1e-6);
    assert_near(lms.rate_for_floor(floor).unwrap().as_stone(), below, 1e-6);
    assert!(plain_curve(&pairs, &pairs, above, 1500, 1.0)[1500] > 1e6 * floor);
    assert_eq!(lms.floor(rate(above)), None);
    assert_eq!(lms.curve(rate(above)).floor(), None);
    assert_eq!(lms.curve(rate(above)).at(1e9), f64::INFINITY);
    assert_eq!(lms.curve(rate(1e300)).at(9.0), f64::INFINITY);
    assert_eq!(lms.rate_for_floor(0.0), None);
}

#[test]
fn normal_pairs_learn_as_a_table_with_their_fourth_moments_does() {
    let mixing = random(4, 3, &mut rng(3));
    for mean in [0.0, 1.5] {
        let joint = (&mixing * normal_nodes(3)).add_scalar(mean);
        let pairs = Pairs::new(joint.rows(0, 2).into(), joint.rows(2, 2).into()).unwrap();
        let covariance = &mixing * mixing.transpose();
        let moments = Moments::from_covariance(&DVector::repeat(4, mean), &covariance, 2);
        let lms = Lms::normal(&moments.unwrap()).unwrap();
        let eta = 0.7 * bound(&lms);
        assert_learns(&lms, &pairs, eta, 40, 1e-10);
    }
}

#[test]
fn descent_follows_its_iteration() {
    let pairs = awkward_pairs(4, 2, 30, 4);
    let moments = Moments::of(&pairs).unwrap();
    let modes = moments.modes().unwrap();
    for fraction in [0.05, 0.5, 0.99, 1.1] {
        let eta = fraction * modes.mean_bound().unwrap().as_stone();
        let (mut weights, mut plain) = (DMatrix::zeros(2, 4), Vec::new());
        for _ in 0..60 {
            plain.push(pairs.mse(&weights).unwrap());
            weights += (moments.r_io() - &weights * moments.r_i()) * eta;
        }
        let curve = modes.descent(rate(eta));
        assert_follows(&curve, &plain, 1e-11);
        assert_eq!(curve.floor(), (fraction < 1.0).then_some(modes.least_mse()));
        if fraction < 1.0 {
            let between = f64::midpoint(plain[10], plain[11]);
            assert_eq!(curve.steps_to(between), Some(11.0));
        }
        assert_eq!(curve.steps_to(0.9 * modes.least_mse()), None);
    }
}

#[test]
fn a_correlated_pair_of_features_takes_43_steps() {
    let moments =
        Moments::linear(&dmatrix![1.0, 0.9; 0.9, 1.0], &dmatrix![1.0, -1.0], 0.0).unwrap();
    let curve = moments.modes().unwrap().descent(rate(1.0 / 1.9));
    assert_eq!(curve.steps_to(0.01 * curve.at(0.0)), Some(43.0));
}

#[test]
fn the_slowest_modes_are_learned_on_time_after_1e15_steps() {
    // At a small rate the jitter adds little, so LMS must follow steepest descent all the way.
    let data = table(data::MACRODATA, "realcons");
    let (lms, modes) = (data.lms().unwrap(), data.modes().unwrap());
    let slow = rate(1e-6 * bound(&lms));
    let (curve, descent) = (lms.curve(slow), modes.descent(slow));
    for steps in (0..48).map(|n| 10.0_f64.powf(f64::from(n) / 2.0)) {
        assert_near(curve.at(steps), descent.at(steps), 1e-5);
    }
    let half = rate(bound(&lms) / 2.0);
    assert_near(lms.curve(half).at(1e18), lms.floor(half).unwrap(), 1e-9);
    assert!(lms.curve(half).at(1e14) > 1.001 * lms.floor(half).unwrap());
}

#[test]
fn raw_penguins_follow_the_recursion_in_80_digits() {
    // After 1, 10, … 1e15 steps, by powers of the map in `plain_curve`. λmax/λmin is 2.6e13.
    let exact = [
        9.360070574022e6,
        3.441103914816e6,
        3.400855910165e6,
        3.041321078428e6,
        1.322611196615e6,
        8.320605369146e5,
        8.255454091278e5,
        8.242845013652e5,
        8.242840657637e5,
        8.242797010055e5,
        8.242360809301e5,
        8.238026191360e5,
        8.197306292566e5,
        7.968594583565e5,
        7.862077371134e5,
        7.862076561498e5,
    ];
    let lms = table(data::PENGUINS, "body_mass_g").lms().unwrap();
    let curve = lms.curve(rate(4e-7));
    let found = Vec::from_iter((0..16).map(|power| curve.at(10.0_f64.powi(power))));
    assert_each_near(&found, &exact, 1e-10);
}

#[test]
fn many_modes_are_approximated_closely_and_say_so() {
    let mild = awkward_pairs(26, 1, 150, 5);
    let heavy_tailed = mild.inputs().map(|x| x * x.abs());
    let one_hot = DMatrix::from_fn(26, 150, |i, j| {
        f64::from(i == j * j / 860) + f64::from(i == 0)
    });
    for (inputs, gap) in [
        (mild.inputs().clone(), 0.02),
        (heavy_tailed, 0.07),
        (one_hot, 0.05),
    ] {
        let pairs = Pairs::new(inputs, mild.targets().clone()).unwrap();
        let data = Dataset::new(pairs.clone()).unwrap();
        let (lms, eta) = (data.lms().unwrap(), mean_square(&data) / 2.0);
        assert!(lms.approximation().reduced);
        assert_near(bound(&lms), mean_square(&data), 1e-9);
        let plain = plain_curve(&pairs, &pairs, eta, 600, 1.0);
        let curve = lms.curve(rate(eta));
        assert_follows(&curve, &plain, gap);
        assert_near(curve.at(600.0), plain[600], 0.005);

        let curve = data.normalized_lms_with(0.0).unwrap().curve(rate(0.5));
        let plain = plain_curve(&pairs.normalized().unwrap(), &pairs, 0.5, 100, 1.0);
        assert_near(curve.at(0.0), plain[0], 1e-12);
        assert_follows(&curve, &plain, 0.1);
    }
}

#[test]
fn many_heavy_tailed_features_are_followed_near_the_bound() {
    for seed in 0..12 {
        let rng = &mut rng(seed);
        let (own, shared) = (random(26, 120, rng), random(1, 120, rng));
        let units = random(26, 1, rng).map(|z| (z * (seed % 3 * 2) as f64).exp());
        let inputs = own.map_with_location(|i, j, z| match seed % 2 {
            0 => units[i] * (1.5 * z).exp(),
            _ => units[i] * (0.6 * z + shared[j]).exp(),
        });
        let weights = random(1, 26, rng).component_div(&units.transpose());
        let targets = weights * &inputs + random(1, 120, rng) * 0.1;
        let data = Dataset::new(Pairs::new(inputs, targets).unwrap()).unwrap();
        let data = data.with_bias(true).scaled(SCALES[seed as usize / 4 % 3]);
        let (lms, pairs) = (data.lms().unwrap(), data.pairs().unwrap());
        let eta = 0.95 * mean_square(&data);
        assert_learns(&lms, &pairs, eta, 400, 0.2);
    }
}

#[test]
fn batches_follow_their_recursion_and_their_bound() {
    for (inputs, count, batch, gap) in [(1, 5, 2, 1e-9), (4, 30, 7, 1e-9), (26, 100, 4, 0.1)] {
        let pairs = awkward_pairs(inputs, 2, count, 9);
        let data = Dataset::new(pairs.clone()).unwrap().batched(batch);
        let lms = data.lms().unwrap();
        assert_near(bound(&lms), mean_square(&data), 1e-9);
        for eta in [0.3, 0.9, 1.1].map(|fraction| fraction * mean_square(&data)) {
            let plain = plain_curve(&pairs, &pairs, eta, 60, batch as f64);
            assert_follows(&lms.curve(rate(eta)), &plain, gap);
        }
        let plain = plain_curve(&pairs.normalized().unwrap(), &pairs, 1.5, 60, batch as f64);
        let normalized = data.normalized_lms_with(0.0).unwrap();
        assert_follows(&normalized.curve(rate(1.5)), &plain, gap);
    }
}

#[test]
fn hundreds_of_modes_are_followed_in_groups() {
    let lambda = DVector::from_fn(200, |k, _| 0.97_f64.powi(k as i32));
    let weights = random(1, 200, &mut rng(7));
    let moments = Moments::linear(&DMatrix::from_diagonal(&lambda), &weights, 0.5).unwrap();
    let lms = Lms::normal(&moments).unwrap();
    assert!(lms.approximation().reduced);
    let eta = bound(&lms) / 2.0;

    // For normal inputs, the variances along the modes have a recursion of their own.
    let (mut variances, mut plain) = (weights.transpose().map(|w| w * w), Vec::new());
    for _ in 0..2000 {
        let mse = 0.5 + lambda.dot(&variances);
        plain.push(mse);
        variances.zip_apply(&lambda, |variance, value| {
            let step = eta * value;
            *variance += 2.0 * step * (step - 1.0) * *variance + eta * step * mse;
        });
    }
    let curve = lms.curve(rate(eta));
    for n in [0, 1, 10, 100, 1999] {
        assert_near(curve.at(n as f64), plain[n], 0.01);
    }
}

#[test]
fn a_huge_feature_beside_a_bias_leaves_the_early_steps_right() {
    for unit in [1e7, 1e9, 1e15, 1e40] {
        let x = dmatrix![1.0, 3.0; 2.0, -1.0; 3.0, 0.5; 4.0, 2.0] * dmatrix![unit, 0.0; 0.0, 1e-3];
        let data = dataset(&x, &dmatrix![3.0; 5.0; 7.0; 9.5]).with_bias(true);
        let (lms, pairs) = (data.lms().unwrap(), data.pairs().unwrap());
        for fraction in [0.3, 0.5] {
            let eta = fraction * bound(&lms);
            assert_learns(&lms, &pairs, eta, 30, 1e-6);
        }
    }
}

#[test]
fn celsius_beside_kelvin_is_one_mode_for_the_normalized_rule_too() {
    let rng = &mut rng(8);
    let celsius = random(9, 1, rng) / 100.0;
    let x = DMatrix::from_fn(9, 2, |i, j| celsius[i] + 273.15 * j as f64);
    let data = dataset(&x, &random(9, 1, rng)).scaled(Scale::Center);
    let pairs = data.pairs().unwrap();
    let plain = plain_curve(&pairs.normalized().unwrap(), &pairs, 0.5, 100, 1.0);
    let curve = data.normalized_lms_with(0.0).unwrap().curve(rate(0.5));
    assert_follows(&curve, &plain, 1e-8);
    assert_near(curve.floor().unwrap(), plain[100], 1e-8);
}
