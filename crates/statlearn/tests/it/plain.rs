//! The tuned forms against the equations as they read.

use delta::{Rule, Training};
use nalgebra::DVector;
use statlearn::{Moments, plain};

use super::*;

#[test]
fn stones_equations_give_the_expected_weights_and_their_limit() {
    for seed in 0..20 {
        let moments = Moments::of(&awkward_pairs(1 + seed as usize % 4, 2, 40, seed)).unwrap();
        let (r_i, r_io) = (moments.r_i(), moments.r_io());
        let rate = rate(1.0 / r_i.trace());
        let mut weights = 0.0 * &r_io;
        for trials in 1..12 {
            weights = plain::expected_step(&weights, &r_i, &r_io, rate);
            let summed = plain::expected_weights(&r_i, &r_io, rate, trials);
            assert_matrix_near(&summed, &weights, 1e-13);
            let tuned = moments.expected_weights(rate, trials).unwrap();
            assert_matrix_near(&tuned, &weights, 1e-13);
        }
        let limit = moments.limit().unwrap();
        for plain in [
            plain::limit_by_series(&r_i, &r_io, rate, 1 << 30),
            plain::limit_by_inverse(&r_i, &r_io),
            plain::limit(&r_i, &r_io).ok(),
        ] {
            assert_matrix_near(&plain.unwrap(), &limit, 1e-10);
        }
        let input = DVector::repeat(r_i.nrows(), 2.0);
        let target = plain::expected_target(&r_i, &r_io, &input).unwrap();
        assert_each_near(target.as_slice(), (limit * input).as_slice(), 1e-9);
    }
}

#[test]
fn bakkers_equations_give_the_error_and_the_path_of_descent() {
    for seed in 0..20 {
        let pairs = awkward_pairs(1 + seed as usize % 4, 1, 40, seed);
        let moments = Moments::of(&pairs).unwrap();
        let (r, modes) = (moments.r_i(), moments.modes().unwrap());
        let (lambda, q, least) = (modes.eigenvalues(), modes.vectors(), modes.least_mse());
        let vector = |row: &DMatrix<f64>| row.row(0).transpose();
        let start = random(1, r.nrows(), &mut rng(seed));
        let (w, best) = (vector(&start), vector(&moments.limit().unwrap()));
        let v = q.tr_mul(&(&w - &best));
        for mse in [
            plain::mse(moments.r_o()[0], &r, &vector(&moments.r_io()), &w),
            plain::mse_from_minimum(least, &r, &best, &w),
            plain::mse_by_modes(least, lambda, &v),
            moments.mse(&start).unwrap(),
        ] {
            assert_near(mse, pairs.mse(&start).unwrap(), 1e-12);
        }

        let bound = modes.mean_bound().unwrap().as_stone();
        assert!(plain::is_stable(lambda, rate(0.999 * bound)));
        assert!(!plain::is_stable(lambda, rate(1.001 * bound)));
        let rate = rate(0.8 * bound);
        let training = Training::new(Rule::Steepest, rate).start(start).steps(9);
        let tuned = training.run(&pairs).unwrap().weights().unwrap().clone();
        let by_modes = &best + q * plain::mode_decay(lambda, &v, rate, 9);
        for path in [plain::trajectory(&r, &best, &w, rate, 9), by_modes] {
            assert_each_near(path.as_slice(), tuned.as_slice(), 1e-10);
        }
    }
}
