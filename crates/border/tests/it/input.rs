//! Bad input is refused by name.

use border::{Bordering, Error, Spectrum};
use nalgebra::{DMatrix, dmatrix, dvector};

use crate::{assert_relative, decomposed};

#[track_caller]
fn assert_refused<T>(result: Result<T, Error>, words: &str) {
    let message = result.err().expect(words).to_string();
    assert!(message.contains(words), "{message}");
}

#[test]
fn a_bad_matrix_is_refused_with_its_row_and_column() {
    let all_refuse = |matrix: DMatrix<f64>, words: &str| {
        assert_refused(Spectrum::of(&matrix), words);
        assert_refused(Bordering::of(&matrix), words);
        assert_refused(Spectrum::growing(&matrix), words);
    };
    let (nan, infinity) = (f64::NAN, f64::INFINITY);
    all_refuse(dmatrix![], "empty: it needs a number in row 1, column 1");
    all_refuse(DMatrix::zeros(2, 3), "2×3, not square: row 3 and column 3");
    all_refuse(dmatrix![1.0, nan; 0.0, 1.0], "row 1, column 2 is NaN");
    all_refuse(
        dmatrix![1.0, 0.0; 0.0, -infinity],
        "row 2, column 2 is -inf",
    );
    all_refuse(
        dmatrix![1.0, 2.0; 2.5, 1.0],
        "row 1, column 2 is 2.0, but row 2, column 1 is 2.5",
    );
    all_refuse(
        dmatrix![0.0, 1e-300; 0.0, 0.0],
        "row 1, column 2 is 1e-300, but",
    );
    all_refuse(DMatrix::repeat(2, 2, 1e308), "scale the matrix down");
    all_refuse(DMatrix::repeat(3, 3, 1e308), "scale the matrix down");
}

#[test]
fn rounding_is_not_asymmetry() {
    let spectrum = decomposed(&dmatrix![1.0, 0.1 + 0.2; 0.3, 1.0]);
    assert_relative(spectrum.values(), &dvector![0.7, 1.3], 1e-15);
}

#[test]
fn bad_parts_are_refused() {
    let values = dvector![1.0, 2.0];
    let from_parts = |vectors| Spectrum::from_parts(&values, &vectors);
    assert_refused(from_parts(dmatrix![1.0, 1.0; 0.0, 1.0]), "not orthonormal");
    assert_refused(from_parts(DMatrix::identity(3, 2)), "but found 3");

    let two = Spectrum::diagonal(&values).unwrap();
    let short = "expected 2 entries in the border, one for each eigenvalue, but found 1";
    assert_refused(two.bordered(&dvector![1.0], 1.0), short);
    assert_refused(two.bordered(&values, f64::NAN), "row 3, column 3 is NaN");
    assert_refused(two.leading_modes(&DMatrix::zeros(3, 1)), "2 rows of shares");
    assert_refused(two.without(2), "there is no feature 3: the matrix has 2");
}
