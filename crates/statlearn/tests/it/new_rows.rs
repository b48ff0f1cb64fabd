use statlearn::{Error, Split, pseudo_inverse};

use super::*;

/// The error at one row, of least squares of least norm on the others, scaled by hand.
fn refitted(x: &DMatrix<f64>, t: &DMatrix<f64>, row: usize, scale: Scale, bias: bool) -> f64 {
    let others = x.clone().remove_row(row);
    let (mean, variance) = (others.row_mean(), others.row_variance());
    let scaled = x.map_with_location(|_, j, x| match scale {
        Scale::None => x,
        _ if variance[j] == 0.0 => 0.0,
        Scale::Center => x - mean[j],
        Scale::Standardize => (x - mean[j]) / variance[j].sqrt(),
    });
    let inputs = scaled.insert_column(0, f64::from(bias));
    let inverse = pseudo_inverse(&inputs.clone().remove_row(row)).unwrap();
    t[row] - (inputs.row(row) * inverse * t.clone().remove_row(row))[0]
}

#[test]
fn leaving_one_out_is_refitting_at_any_rank_and_leverage() {
    for (rows, features) in [(2, 1), (12, 3), (8, 6), (8, 7), (8, 8), (6, 15)] {
        let plain = random(rows, features, &mut rng(1)).add_scalar(2.0);
        let flagged = plain.map_with_location(|i, j, x| if j == 0 { f64::from(i == 1) } else { x });
        let repeated = plain.select_rows(&Vec::from_iter((0..rows).map(|i| i.max(1))));
        let t = random(rows, 1, &mut rng(2)).add_scalar(5.0);
        for x in [plain, flagged, repeated] {
            for (scale, bias) in SCALES.into_iter().flat_map(|s| [(s, true), (s, false)]) {
                let data = dataset(&x, &t).scaled(scale).with_bias(bias);
                let expected = DMatrix::from_fn(1, rows, |_, i| refitted(&x, &t, i, scale, bias));
                assert_matrix_near(&data.leave_one_out().unwrap(), &expected, 1e-8);
            }
        }
    }
}

#[test]
fn held_out_rows_are_scaled_by_the_learned_rows_alone() {
    let x = DMatrix::from_row_slice(4, 2, &[9.0, 1.0, 9.0, 3.0, 9.0, 100.0, 9.0, -6.0]);
    let data = dataset(&x, &x.columns(1, 1).add_scalar(1.0)).with_bias(true);
    let data = data.select(&[1]).unwrap();
    let data = data.scaled_only(&[0], Scale::Standardize).unwrap();
    let (learned, new) = data.split(&Split::in_time(4, 2).unwrap()).unwrap();
    let inputs = new.pairs().unwrap().inputs().clone();
    assert_each_near(inputs.as_slice(), &[1.0, 98.0, 1.0, -8.0], 1e-14);
    assert!(new.mse(&learned.regression().unwrap()).unwrap()[0] < 1e-24);
    let mean = learned.select(&[]).unwrap().regression().unwrap();
    assert!(new.mse(&mean).is_err());
    let errors = new.select(&[]).unwrap().mse(&mean).unwrap();
    assert_near(errors[0], 4834.0, 1e-14);
}

#[test]
fn folds_hold_out_each_row_once_and_a_bad_split_is_refused() {
    let folds = Split::folds(11, 3, &mut rng(3)).unwrap();
    let mut rows = Vec::from_iter(folds.iter().flat_map(|fold| fold.held_out.clone()));
    rows.sort_unstable();
    assert_eq!(rows, Vec::from_iter(0..11));
    assert_eq!(Split::random(11, 4, &mut rng(3)).unwrap().learned.len(), 7);

    for folds in [0, 1, 12] {
        assert!(Split::folds(11, folds, &mut rng(3)).is_err());
    }
    let data = Dataset::new(awkward_pairs(1, 1, 3, 4)).unwrap();
    for row in [0, 3] {
        let (learned, held_out) = (vec![0], vec![row]);
        let refused = data.split(&Split { learned, held_out }).unwrap_err();
        assert_eq!(refused, Error::SplitRow(row));
    }
}
