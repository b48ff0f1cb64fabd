//! Hard regressions made from formulas, judged by exact arithmetic on the very same numbers.

use num_bigint::BigInt;

use super::*;

/// Every number here is a whole multiple of 2⁻²⁰⁰.
const BITS: usize = 200;

fn whole(x: f64) -> BigInt {
    let scaled = x * 2_f64.powi(BITS as i32);
    assert_eq!(scaled.fract(), 0.0);
    format!("{scaled:.0}").parse().unwrap()
}

/// The least-squares coefficients, bias first, by Bareiss's elimination of the normal equations.
fn exact_fit(x: &DMatrix<f64>, y: &DMatrix<f64>) -> Vec<f64> {
    let table = numerics::matrix::beside(&[&DMatrix::repeat(x.nrows(), 1, 1.0), x, y]).map(whole);
    let n = x.ncols() + 1;
    let product = |j, k| {
        (0..x.nrows())
            .map(|i| &table[(i, j)] * &table[(i, k)])
            .sum()
    };
    let mut system: DMatrix<BigInt> = DMatrix::from_fn(n, n + 1, product);
    let mut last = BigInt::from(1);
    for k in 0..n {
        system = DMatrix::from_fn(n, n + 1, |i, j| match i == k {
            true => system[(i, j)].clone(),
            false => {
                (&system[(k, k)] * &system[(i, j)] - &system[(i, k)] * &system[(k, j)]) / &last
            }
        });
        last = system[(k, k)].clone();
    }
    let quotient = |i| (&system[(i, n)] << BITS) / &last;
    let number = |i| quotient(i).to_string().parse::<f64>().unwrap() / 2_f64.powi(BITS as i32);
    (0..n).map(number).collect()
}

/// A target that no few smooth columns fit well, since large residuals are what cost digits.
fn rough(rows: usize) -> DMatrix<f64> {
    DMatrix::from_fn(rows, 1, |i, _| {
        (i * i % 17) as f64 * 1e3 + (i as f64).powi(3) / 7.0
    })
}

#[test]
fn the_exact_solver_gives_a_fit_that_is_known_by_hand() {
    let x = DMatrix::from_column_slice(4, 1, &[1.0, 2.0, 3.0, 4.0]);
    let y = DMatrix::from_column_slice(4, 1, &[2.0, 3.0, 5.0, 6.0]);
    assert_eq!(exact_fit(&x, &y), [0.5, 1.4]);
}

#[test]
fn regression_has_13_digits_however_collinear_the_features() {
    let powers = |first: f64, step: f64, degree| {
        DMatrix::from_fn(60, degree, |i, j| {
            (first + step * i as f64).powi(j as i32 + 1)
        })
    };
    let table = |rows, columns, entry: fn(f64, f64) -> f64| {
        DMatrix::from_fn(rows, columns, |i, j| entry(i as f64, j as f64))
    };
    let lauchli = |i: f64, j: f64| f64::from(i == 0.0) + 1e-9 * f64::from(i == j + 1.0);
    let trend = |i: f64, j: f64| (1947.0 + i) * 10_f64.powf(j) + i.powf(j + 2.0) % 17.0;
    let decay = |i: f64, j: f64| (-i * (0.1 + 0.01 * j)).exp();
    let cases = [
        ("powers of 0 to 59", powers(0.0, 1.0, 5)),
        ("ten powers, far from zero", powers(-9.0, 0.1, 10)),
        ("a quadratic in millions", powers(1.5e5, 1.5e5, 2)),
        ("Hilbert's", table(40, 8, |i, j| 1.0 / (i + j + 1.0))),
        ("Läuchli's", table(9, 6, lauchli)),
        ("trends by year", table(16, 6, trend)),
        ("near decays", table(50, 5, decay)),
    ];
    for (name, x) in cases {
        let y = rough(x.nrows());
        let exact = exact_fit(&x, &y);
        for scale in SCALES {
            println!("{name}, {scale:?}");
            let data = dataset(&x, &y).with_bias(true).scaled(scale);
            assert_each_near(&coefficients(&data), &exact, 1e-13);
        }
    }
}
