//! A table's means and a square root of its covariance, without forming any sum of products.

use std::ops::Range;

use nalgebra::{DMatrix, DVector};

use crate::Failure;
use crate::matrix::column;
use crate::parallel::{blocks, map, parts};
use crate::qr::{BLOCK, absorb_all, absorb_root, block_rows};

/// The mean and the lower triangular L, where L Lᵀ is the covariance. The variables are the rows
/// of both tables, and the cases are their columns.
pub fn mean_and_root(tables: [&DMatrix<f64>; 2]) -> Result<(DVector<f64>, DMatrix<f64>), Failure> {
    let mean = tables.map(means).concat();
    let (size, cases) = (mean.len(), tables[0].ncols());
    // Each part's root is size × size, and merging it takes work, so wider tables have longer parts.
    let parts = map(parts(cases, size.max(1024)), |cases| {
        let mut root = DMatrix::zeros(size, size);
        let blocks = blocks(cases, block_rows(size)).map(|block| deviations(tables, block, &mean));
        absorb_all(&mut root, blocks).map(|()| root)
    });
    let mut parts = parts.into_iter();
    let mut root = parts.next().expect("there is always a part")?;
    for part in parts {
        absorb_root(&mut root, &part?)?;
    }
    Ok((mean.into(), root / (cases as f64).sqrt()))
}

/// The same with a root that is not triangular, and has a column for each case.
pub fn mean_and_deviations(tables: [&DMatrix<f64>; 2]) -> (DVector<f64>, DMatrix<f64>) {
    let (mean, cases) = (tables.map(means).concat(), tables[0].ncols());
    let root = deviations(tables, 0..cases, &mean).transpose() / (cases as f64).sqrt();
    (mean.into(), root)
}

/// The mean of the columns. It is taken about the first, so that of a constant is exact.
fn means(patterns: &DMatrix<f64>) -> Vec<f64> {
    let (first, count) = (column(patterns, 0), patterns.ncols());
    let parts = map(parts(count, 1 << 16), |range| {
        let mut total = DVector::zeros(first.len());
        for block in blocks(range, BLOCK) {
            let mut sums = vec![0.0; first.len()];
            for case in block {
                for ((sum, x), first) in sums.iter_mut().zip(column(patterns, case)).zip(first) {
                    *sum += x - first;
                }
            }
            total += DVector::from_vec(sums);
        }
        total
    });
    let total: DVector<f64> = parts.into_iter().sum();
    let means = first.iter().zip(&total);
    means
        .map(|(first, sum)| first + sum / count as f64)
        .collect()
}

/// Some cases less the origin, one a row.
fn deviations(tables: [&DMatrix<f64>; 2], range: Range<usize>, origin: &[f64]) -> DMatrix<f64> {
    let mut entries = Vec::with_capacity(range.len() * origin.len());
    let mut origin_of = origin.iter();
    for patterns in tables {
        let units = patterns.nrows();
        let block = &patterns.as_slice()[range.start * units..range.end * units];
        for (unit, origin) in (0..units).zip(&mut origin_of) {
            entries.extend(block.chunks_exact(units).map(|case| case[unit] - origin));
        }
    }
    DMatrix::from_vec(range.len(), origin.len(), entries)
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};
    use rand_pcg::Pcg64;

    use super::*;
    use crate::parallel::map_on;

    #[test]
    fn a_wide_root_gives_the_plain_covariance_in_each_columns_own_units() {
        let mut rng = Pcg64::seed_from_u64(1);
        for (size, cases) in [(255, 300), (256, 40), (287, 2400), (433, 530)] {
            let mut x = DMatrix::from_fn(size, cases, |_, _| rng.random_range(-1.0..1.0));
            x.set_row(100, &x.row(7).into_owned());
            x.row_mut(3).fill(2.0);
            let t = x.rows(0, 1) * 3.0;
            let mut all = x.clone().insert_row(size, 0.0);
            all.set_row(size, &t.row(0));
            let mean = all.column_mean();
            let centred = all.map_with_location(|i, _, entry| entry - mean[i]);
            let expected = &centred * centred.transpose() / cases as f64;

            let power = |i: usize| if i < size { i as i32 % 7 - 3 } else { 0 };
            let unit = |i: usize| 1e10_f64.powi(power(i));
            let x = x.map_with_location(|i, _, entry| entry * unit(i));
            let on =
                |threads| map_on(threads, [()], |()| mean_and_root([&x, &t]).unwrap().1).remove(0);
            let root = on(1);
            assert_eq!(root, on(2));
            assert_eq!(root, root.lower_triangle());
            let root = root.map_with_location(|i, _, entry| entry / unit(i));
            let gaps = (&root * root.transpose() - expected).abs();
            for gap in &gaps {
                assert!(*gap < 1e-13, "{size}: {gap:e}");
            }
        }
    }
}
