//! Real tables are sorted, sparse and repetitive. Random ones never show what that can break.

use rand::seq::SliceRandom;
use statlearn::pseudo_inverse;

use super::*;

/// Each kind of table, with sizes that depend on the seed. Some have less than full rank.
fn tables(seed: u64) -> Vec<(&'static str, DMatrix<f64>)> {
    let rng = &mut rng(seed);
    let (groups, each) = (rng.random_range(40..70), rng.random_range(6..14));
    let rows = groups * each;
    let noise = random(rows, groups, rng);
    let table =
        |columns, entry: &dyn Fn(usize, usize) -> f64| DMatrix::from_fn(rows, columns, entry);
    let hat = |i: usize, j: usize| (1.0 - (i as f64 / each as f64 - j as f64).abs()).max(0.0);
    let sign = |bits: usize| 1.0 - 2.0 * f64::from(bits.count_ones() % 2);
    let level = |i: usize, j: usize| f64::from(i / each == j);
    let panel = |i: usize, j: usize| {
        f64::from(i / each == j + 1 || i % each + groups == j + 2 && j + 1 >= groups)
    };
    let factorial = DMatrix::from_fn(512, 40, |i, j| sign((i / 8) & (j + 1)));
    let stretch = |i: usize, j: usize| f64::from(i * 4 / rows == j % 4) * noise[(i, j)];
    let copy = |i: usize, j: usize| noise[(i, j * 3 / groups)];
    vec![
        ("every level of a sorted category", table(groups, &level)),
        ("a panel", table(groups + each - 2, &panel)),
        ("a factorial design", factorial),
        ("steps", table(groups - 1, &|i, j| f64::from(i / each > j))),
        ("hat functions", table(groups, &hat)),
        ("repeated rows", table(30, &|i, j| noise[(i / each, j)])),
        ("long stretches of zeros", table(groups, &stretch)),
        ("copies of a column", table(groups, &copy)),
    ]
}

/// All that is computed from a table, with the weights in the order of `columns`' values.
fn results(x: &DMatrix<f64>, y: &DMatrix<f64>, columns: &[usize]) -> [DMatrix<f64>; 5] {
    let data = dataset(&x.select_columns(columns), y).with_bias(true);
    let (fit, modes) = (data.regression().unwrap(), data.modes().unwrap());
    let mut weights = vec![fit.bias[0]; 1 + columns.len()];
    for (&column, &weight) in columns.iter().zip(&fit.weights) {
        weights[1 + column] = weight;
    }
    let bounds = data.bounds().unwrap();
    let rates = [bounds.mean, bounds.mean_square, bounds.every_row].map(Rate::as_stone);
    let rank = [modes.rank() as f64];
    [
        &weights[..],
        modes.eigenvalues().as_slice(),
        &[fit.mse[0], modes.least_mse()],
        &rank,
        &rates,
    ]
    .map(as_column)
}

#[test]
fn no_result_depends_on_the_order_or_repetition_of_rows_or_the_order_of_columns() {
    for seed in 1..=2 {
        let rng = &mut rng(seed);
        for (name, x) in tables(seed) {
            let y = random(x.nrows(), 1, rng) + &x * random(x.ncols(), 1, rng);
            let (rows, columns) = (Vec::from_iter(0..x.nrows()), Vec::from_iter(0..x.ncols()));
            let (mut shuffled, mut permuted) = (rows.clone(), columns.clone());
            shuffled.shuffle(rng);
            permuted.shuffle(rng);
            let sorted = results(&x, &y, &columns);
            for (rows, columns) in [
                (&shuffled, &columns),
                (&rows.repeat(3), &columns),
                (&rows, &permuted),
            ] {
                println!("{name}, seed {seed}");
                let other = results(&x.select_rows(rows), &y.select_rows(rows), columns);
                for (other, sorted) in other.iter().zip(&sorted) {
                    assert_matrix_near(other, sorted, 1e-10);
                }
            }
        }
    }
}

#[test]
fn nalgebras_dense_solver_agrees() {
    for (name, x) in tables(3) {
        println!("{name}");
        let y = random(x.nrows(), 1, &mut rng(3));
        let [weights, eigenvalues, ..] = results(&x, &y, &Vec::from_iter(0..x.ncols()));
        let a = x.insert_column(0, 1.0);
        let dense = a.tr_mul(&a).try_symmetric_eigen(1e-16, 100_000).unwrap();
        let floor = 1e-11 * dense.eigenvalues.max();
        let inverses = dense
            .eigenvalues
            .map(|value| if value > floor { 1.0 / value } else { 0.0 });
        let q = &dense.eigenvectors;
        let inverse = q * DMatrix::from_diagonal(&inverses) * q.transpose() * a.transpose();
        assert_matrix_near(&weights, &(&inverse * y), 1e-9);
        assert_matrix_near(&pseudo_inverse(&a).unwrap(), &inverse, 1e-9);

        let mut values = dense.eigenvalues / a.nrows() as f64;
        values.as_mut_slice().sort_by(f64::total_cmp);
        assert!((eigenvalues.column(0) - &values).amax() < 1e-13 * values.max());
    }
}

/// The values are NumPy's. With 300 groups, the reflections are applied as matrix products.
#[test]
fn a_table_sorted_by_its_category_is_fitted_rightly() {
    let fit = |groups: usize| {
        let x = DMatrix::from_fn(12 * groups, groups, |i, j| match j {
            0 => (i % 12) as f64,
            _ => f64::from(i / 12 == j),
        });
        let y = DMatrix::from_fn(12 * groups, 1, |i, _| {
            (i * i % 11 + i / 12 % 5 + i % 12) as f64
        });
        let data = dataset(&x, &y).with_bias(true);
        let largest = data.modes().unwrap().eigenvalues().max();
        [data.regression().unwrap().mse[0], largest]
    };
    assert_each_near(&fit(90), &[7.95197669357, 42.8968035136], 1e-9);
    assert_each_near(&fit(300), &[7.94464246795, 42.8912312945], 1e-9);
}
