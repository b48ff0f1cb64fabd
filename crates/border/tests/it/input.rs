//! Bad input is refused by name.

use border::{Bordering, Error, Spectrum};
use nalgebra::{DMatrix, dmatrix, dvector};

#[test]
fn a_bad_matrix_is_refused_with_its_row_and_column() {
    let refusals = [
        (
            DMatrix::zeros(0, 0),
            "empty: it needs a number in row 1, column 1",
        ),
        (DMatrix::zeros(2, 3), "2×3, not square: row 3 and column 3"),
        (dmatrix![1.0, f64::NAN; 0.0, 1.0], "row 1, column 2 is NaN"),
        (
            dmatrix![1.0, 0.0; 0.0, f64::NEG_INFINITY],
            "row 2, column 2 is -inf",
        ),
        (
            dmatrix![1.0, 2.0; 2.5, 1.0],
            "row 1, column 2 is 2.0, but row 2, column 1 is 2.5",
        ),
        (
            dmatrix![0.0, 1e-300; 0.0, 0.0],
            "row 1, column 2 is 1e-300, but",
        ),
        (DMatrix::from_element(2, 2, 1e308), "scale the matrix down"),
        (DMatrix::from_element(3, 3, 1e308), "scale the matrix down"),
    ];
    for (matrix, words) in refusals {
        for error in [
            Spectrum::of(&matrix).err(),
            Bordering::of(&matrix).err(),
            Spectrum::growing(&matrix).err(),
        ] {
            let message = error.expect(words).to_string();
            assert!(message.contains(words), "{message}");
        }
    }
}

#[test]
fn rounding_is_not_asymmetry() {
    let spectrum = Spectrum::of(&dmatrix![1.0, 0.1 + 0.2; 0.3, 1.0]).unwrap();
    assert!(
        spectrum
            .values()
            .relative_eq(&dvector![0.7, 1.3], 0.0, 1e-15)
    );
}

#[test]
fn bad_parts_are_refused() {
    let values = dvector![1.0, 2.0];
    let from_parts = |vectors| Spectrum::from_parts(&values, &vectors).unwrap_err();
    assert_eq!(
        from_parts(dmatrix![1.0, 1.0; 0.0, 1.0]),
        Error::NotOrthonormal
    );
    assert!(matches!(
        from_parts(DMatrix::identity(3, 2)),
        Error::Length { found: 3, .. }
    ));

    let spectrum = Spectrum::diagonal(&values).unwrap();
    assert!(matches!(
        spectrum.bordered(&dvector![1.0], 1.0),
        Err(Error::Length {
            expected: 2,
            found: 1,
            ..
        })
    ));
    assert!(matches!(
        spectrum.bordered(&values, f64::NAN),
        Err(Error::NotFinite {
            row: 2,
            column: 2,
            ..
        })
    ));
    assert!(matches!(
        spectrum.leading_modes(&DMatrix::zeros(3, 1)),
        Err(Error::Length { .. })
    ));
    assert_eq!(
        spectrum.without(2).unwrap_err().to_string(),
        "there is no feature 3: the matrix has 2"
    );
}
