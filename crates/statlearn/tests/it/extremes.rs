//! Degenerate and extreme tables give sound numbers or an error, and never a NaN or a panic.

use statlearn::Result;

use super::*;

/// A few rows of zeros, repeats and small whole numbers, in columns of any units.
fn odd_columns(rows: usize, columns: usize, widest: i32, rng: &mut Pcg64) -> DMatrix<f64> {
    let mut x = DMatrix::from_fn(rows, columns, |_, _| f64::from(rng.random_range(-1..3)));
    for j in 0..columns {
        let source = x.column(rng.random_range(0..=j));
        let source = source.add_scalar(source.amax() * [0.0, 0.0, 100.0][rng.random_range(0..3)]);
        let unit = 10.0_f64.powi(rng.random_range(-widest..=widest));
        let fresh = x.column(j) * unit;
        x.set_column(j, &if rng.random_bool(0.3) { source } else { fresh });
    }
    x
}

#[track_caller]
fn check_theory(data: &Dataset, lms: &Lms) {
    let start = data.moments().r_o().trace() / data.moments().outputs() as f64;
    let curve = lms.curve(rate(bound(lms) / 2.0));
    if !lms.approximation().rounded {
        assert!((curve.at(0.0) - start).abs() <= 1e-5 * start, "{start:e}");
    }
    assert!(curve.at(1e12).is_finite() && curve.floor().is_some());
    let goal = 1.01 * curve.floor().unwrap() + 0.01 * start;
    assert!(curve.steps_to(goal).is_some());
}

fn check_all(data: &Dataset, slack: f64) -> Result<()> {
    let (fit, start) = (data.regression()?, data.moments().r_o().diagonal().mean());
    let excess = fit.mse.mean() - data.modes()?.least_mse();
    assert!(excess.abs() <= slack * start, "{excess:e} of {start:e}");
    let (bounds, lms) = (data.bounds()?, data.lms()?);
    assert_near(bound(&lms), bounds.mean_square.as_stone(), 1e-5);
    check_theory(data, &lms);
    check_theory(data, &Lms::normal(data.moments())?);
    check_theory(data, &data.normalized_lms_with(0.0)?);
    Ok(())
}

#[test]
fn odd_tables_are_answered_or_refused() {
    let rng = &mut rng(1);
    for (widest, slack) in [(0, 1e-12), (4, 1e-12), (12, 1e-6), (290, 1e-3)] {
        for _ in 0..400 {
            let (rows, columns) = (rng.random_range(1..9), rng.random_range(1..6));
            let x = odd_columns(rows, columns, widest, rng);
            let data = dataset(&x, &odd_columns(rows, 2, widest.min(100), rng));
            let data = data
                .with_bias(rng.random())
                .scaled(SCALES[rng.random_range(0..3)]);
            match check_all(&data, slack) {
                Ok(()) | Err(statlearn::Error::NoSignal) => {}
                Err(error) => assert!(widest > 12, "{error}: {x}"),
            }
        }
    }
}
