use nalgebra::{dmatrix, dvector};
use statlearn::{Error, Moments};

use super::*;

#[track_caller]
fn assert_moments_of(moments: &Moments, pairs: &Pairs) {
    let (x, t, n) = (pairs.inputs(), pairs.targets(), pairs.len() as f64);
    assert_eq!(moments.count(), Some(pairs.len()));
    assert_matrix_near(&moments.r_i(), &(x * x.transpose() / n), 1e-13);
    assert_matrix_near(&moments.r_io(), &(t * x.transpose() / n), 1e-13);
    assert_matrix_near(&moments.r_o(), &(t * t.transpose() / n), 1e-13);
    assert!((moments.input_mean() - x.column_mean()).amax() < 1e-13);
    assert!((moments.target_mean() - t.column_mean()).amax() < 1e-13);
}

#[test]
fn moments_are_the_plain_averages_at_any_size() {
    for (inputs, outputs, count) in [(1, 1, 1), (3, 2, 2), (7, 3, 257), (20, 1, 9001)] {
        let pairs = awkward_pairs(inputs, outputs, count, 1);
        assert_moments_of(&Moments::of(&pairs).unwrap(), &pairs);
    }
}

#[test]
fn the_error_of_weights_is_that_on_the_pairs() {
    let pairs = awkward_pairs(5, 3, 40, 3);
    let weights = random(3, 5, &mut rng(4));
    let mse = Moments::of(&pairs).unwrap().mse(&weights).unwrap();
    assert_near(mse, pairs.mse(&weights).unwrap(), 1e-13);
}

#[test]
fn expected_weights_follow_stones_recursion_to_its_limit() {
    // Three pairs cannot span five inputs.
    for count in [3, 30] {
        let moments = Moments::of(&awkward_pairs(5, 2, count, 5)).unwrap();
        let (r_i, r_io, eta) = (moments.r_i(), moments.r_io(), 1.0 / moments.r_i().trace());
        let mut weights = DMatrix::zeros(2, 5);
        for n in 0..3000 {
            if n < 5 || n % 500 == 0 {
                let expected = moments.expected_weights(rate(eta), n).unwrap();
                assert_matrix_near(&expected, &weights, 1e-11);
            }
            weights += (&r_io - &weights * &r_i) * eta;
        }
        assert_eq!(moments.rank(), count.min(5));
        assert_matrix_near(&moments.limit().unwrap(), &weights, 1e-10);
    }
}

#[test]
fn given_moments_come_back_even_if_singular() {
    for (seed, rank) in (0..100).zip([1, 2, 4, 6].into_iter().cycle()) {
        let x = random(6, rank, &mut rng(seed)).resize_horizontally(7, 0.0);
        let t = random(2, 7, &mut rng(seed + 1));
        let (r_i, r_io, r_o) = (&x * x.transpose(), &t * x.transpose(), &t * t.transpose());
        let moments = Moments::exact(&r_i, &r_io, &r_o).unwrap();
        assert_eq!(moments.rank(), rank);
        assert_matrix_near(&moments.r_i(), &r_i, 1e-13);
        assert_matrix_near(&moments.r_o(), &r_o, 1e-10);
        let limit = &t * statlearn::pseudo_inverse(&x).unwrap();
        assert_matrix_near(&moments.limit().unwrap(), &limit, 1e-7);
    }
}

#[test]
fn a_linear_teacher_is_the_limit() {
    let moments =
        Moments::linear(&dmatrix![2.0, 1.0; 1.0, 3.0], &dmatrix![1.0, -2.0], 0.5).unwrap();
    assert_matrix_near(&moments.limit().unwrap(), &dmatrix![1.0, -2.0], 1e-15);
    assert_near(moments.modes().unwrap().least_mse(), 0.5, 1e-15);
}

#[test]
fn impossible_moments_are_refused() {
    let zero = dvector![0.0, 0.0];
    for covariance in [
        dmatrix![1.0, 2.0; 2.0, 1.0],
        dmatrix![1.0, 0.5; 0.4, 1.0],
        dmatrix![-1.0, 0.0; 0.0, 1.0],
        dmatrix![0.0, 0.1; 0.1, 1.0],
        dmatrix![1.0, 1e300; 1e300, 1e-300],
    ] {
        let refused = Moments::from_covariance(&zero, &covariance, 1);
        assert!(matches!(refused, Err(Error::NotMoments(_))), "{covariance}");
    }
    let one = dmatrix![1.0];
    let refused = Moments::linear(&one, &one, -1.0);
    assert_eq!(refused.unwrap_err(), Error::Variance(-1.0));
    assert!(Moments::from_covariance(&zero, &DMatrix::identity(2, 2), 2).is_err());
}

#[test]
fn a_short_wide_table_has_the_plain_moments() {
    let pairs = awkward_pairs(300, 2, 20, 1);
    let moments = Moments::of(&pairs).unwrap();
    assert_moments_of(&moments, &pairs);
    assert_eq!(moments.rank(), 20);
    for kept in [3, 299] {
        let fewer = Pairs::new(pairs.inputs().rows(0, kept).into(), pairs.targets().clone());
        let selected = moments.select(&Vec::from_iter(0..kept)).unwrap();
        assert_moments_of(&selected, &fewer.unwrap());
    }
}
