//! Every root of a bordered diagonal matrix, to a relative 1e-14.

use border::{Bordering, plain};

use crate::cases::{Arrowhead, Cases};
use crate::exact::is_eigenvalue;
use crate::{dense_values, largest};

#[track_caller]
fn assert_accurate(case: &Arrowhead) {
    let roots = case.roots();
    assert_eq!(roots.len(), case.poles.len() + 1);
    for (k, &root) in roots.iter().enumerate() {
        assert!(
            is_eigenvalue(case, k, root),
            "root {k} is not {root:e} in {case:?}"
        );
    }
}

#[test]
fn hard_cases_pass_the_exact_oracle() {
    let mut cases = Cases::new(1);
    for round in 0..1000 {
        assert_accurate(&cases.hard(round % 8));
    }
}

#[test]
fn sizes_that_fill_vector_registers_pass_the_exact_oracle() {
    let mut cases = Cases::new(2);
    for n in [8, 9, 15, 16, 17, 31, 33, 50] {
        assert_accurate(&cases.graded(n, 1.0));
        assert_accurate(&cases.graded(n, 24.0));
    }
}

#[test]
fn a_long_sum_of_like_terms_does_not_drift() {
    let poles: Vec<f64> = (0..1100)
        .map(|i| 1.0 + f64::from(i) * f64::EPSILON)
        .collect();
    let case = Arrowhead::new(&poles, &[0.1; 1100], 0.3);
    let roots = case.roots();
    for k in [0, 1100] {
        assert!(is_eigenvalue(&case, k, roots[k]));
    }
}

#[test]
fn a_singular_matrix_has_a_root_of_exactly_zero() {
    // 1/3 + 4/6 is 1, though no finite binary precision can show it.
    for scale in [1.0, 2_f64.powi(-1000), 2_f64.powi(1000)] {
        let case = Arrowhead::new(&[3.0 * scale, 6.0 * scale], &[scale, 2.0 * scale], scale);
        assert_eq!(case.roots()[0].to_bits(), 0);
    }
}

#[test]
fn cancellation_beyond_doubled_precision_loses_nothing() {
    // The first two terms cancel σ² exactly, and leave the third: −1e-200.
    let case = Arrowhead::new(&[3.0, 6.0, 1.0], &[1.0, 2.0, 1e-100], 1.0);
    assert!(case.roots()[0] < -1e-201);
    assert_accurate(&case);
}

#[test]
fn the_ends_of_f64_go_through() {
    let huge = f64::MAX / 4.0;
    let sizes = [0.0, 5e-324, -f64::MIN_POSITIVE, 1.0, -huge, huge];
    for code in 0..sizes.len().pow(4) {
        let digit = |place: u32| sizes[code / sizes.len().pow(place) % sizes.len()];
        let [first, second, z, variance] = [0, 1, 2, 3].map(digit);
        assert_accurate(&Arrowhead::new(&[first, second], &[z, 1.0], variance));
    }
}

#[test]
fn plain_tuned_and_dense_agree_at_every_size() {
    let mut cases = Cases::new(3);
    for n in 0..70 {
        let mut case = cases.graded(n, 2.0);
        if n > 3 && n % 2 == 0 {
            (case.poles[1], case.couplings[2]) = (case.poles[0], 0.0);
        }
        let tuned = case.roots();
        let (poles, couplings) = (case.poles.as_slice(), case.couplings.as_slice());
        let plain = plain::roots(poles, couplings, case.variance);
        for other in [plain.into(), dense_values(&case.matrix())] {
            let gap = largest((other - &tuned).as_slice());
            assert!(gap <= 1e-14 * tuned.amax(), "{case:?}");
        }
    }
}

#[test]
fn a_diagonal_old_matrix_goes_through_exactly() {
    let mut cases = Cases::new(4);
    for round in 0..200 {
        let case = cases.hard(round % 8);
        let bordering = Bordering::of(&case.matrix()).unwrap();
        assert_eq!(bordering.roots(), &case.roots());
    }
}
