use table::polars::prelude::{DataFrame, ParquetCompression, ParquetWriter, df};
use table::{Frame, Kind, Options, Table};

use crate::{Refusal, select, select_with};

fn write(mut frame: DataFrame, compression: ParquetCompression) -> Vec<u8> {
    let mut bytes = Vec::new();
    let writer = ParquetWriter::new(&mut bytes).with_compression(compression);
    writer.finish(&mut frame).unwrap();
    bytes
}

#[test]
fn compressed_files_with_mixed_types_open() {
    let frame = df!(
        "kind" => ["a", "b", "c"],
        "bytes" => [&b"a"[..], b"b", b"c"],
        "small" => [1i8, 2, 3],
        "single" => [Some(0.5f32), None, Some(1.5)],
        "y" => [7.0, 8.0, 9.0],
    );
    for compression in [ParquetCompression::Snappy, ParquetCompression::Zstd(None)] {
        let data = select(write(frame.clone().unwrap(), compression)).unwrap();
        assert_eq!(data.feature_names, ["small", "single"]);
        assert_eq!(data.features.as_slice(), [1.0, 3.0, 0.5, 1.5]);
        assert_eq!(data.notes.len(), 3);
    }
}

#[test]
fn faults_are_named() {
    let frame = df!("x" => [1.0, f64::INFINITY], "y" => [1, 2]).unwrap();
    let file = write(frame, ParquetCompression::Snappy);
    select(&file).assert_says("row 2, column \"x\": the value is infinite");
    select(&file[..file.len() / 2]).assert_says("Parquet file cannot be read");
}

#[test]
fn the_frame_has_types_and_shows_text_as_text() {
    let table = Table::from_reader("<b>,n,x\n<i>,1,0.5\n007,NA,2\nc,3,4\n".as_bytes()).unwrap();
    let frame = table.frame().unwrap();
    assert_eq!(frame.shape(), (3, 3));
    let types = frame.columns().iter().map(|it| it.dtype().to_string());
    assert_eq!(Vec::from_iter(types), ["str", "i64", "f64"]);
    let html = &report::capture(|| frame.evcxr_display())[0].1;
    assert!(html.contains("&lt;b&gt;") && html.contains("007"), "{html}");
}

#[test]
fn a_frame_goes_back_to_a_selection() {
    let frame = df!(
        "kind" => ["b", "a", "b", "a"],
        "tame" => [true, false, false, true],
        "y" => [Some(1i32), Some(2), Some(3), None],
    );
    let frame = frame.unwrap();
    let table = Table::from_frame(&frame).unwrap();
    assert_eq!(table.kinds(), [Kind::Text, Kind::Boolean, Kind::Numeric]);
    let data = table.select(&["y"], &["kind", "tame"]).unwrap();
    assert_eq!(data.feature_names, ["kind=b", "tame=true"]);
    assert_eq!(data.features.as_slice(), [1.0, 0.0, 1.0, 1.0, 0.0, 0.0]);

    let shown = report::capture(|| Frame::from(frame.clone()).evcxr_display());
    assert_eq!(shown[0].0, "text/html");
    assert_eq!(shown[0].1.matches("<tr>").count(), 5);
}

#[test]
fn a_pandas_index_and_an_unreadable_column_are_left_out() {
    let file = include_bytes!("../files/pandas.parquet");
    let data = select(file).unwrap();
    assert_eq!(data.feature_names, ["x", "price"]);
    assert_eq!(data.features.as_slice(), [1.0, 2.0, 4.0, 0.25, 1.5, 3.0]);
    let (names, kinds): (Vec<_>, Vec<_>) = data.left_out_columns.into_iter().unzip();
    assert_eq!(names, ["kind", "huge", "id"]);
    assert_eq!(kinds, [Kind::Text, Kind::Other, Kind::Index]);
    let asked = select_with(file, &Options::new("y", "id,kind")).unwrap();
    assert_eq!(asked.features.as_slice(), [10.0, 20.0, 30.0, 0.0, 1.0, 0.0]);
    let huge = select_with(file, &Options::new("y", "huge"));
    huge.assert_says("\"huge\" holds no numbers");
}

#[test]
fn an_arrow_type_that_polars_does_not_know_is_refused() {
    let result = select(include_bytes!("../files/list-view.parquet"));
    result.assert_says("Parquet file cannot be read");
}

#[test]
fn half_floats_are_read_and_a_number_can_mean_missing() {
    let mut options = Options::new("y", "");
    options.missing = Some("4".into());
    let data = select_with(include_bytes!("../files/float16.parquet"), &options).unwrap();
    assert_eq!(data.features.as_slice(), [0.5]);
    assert_eq!(data.left_out_rows, 2);
}

#[test]
fn a_damaged_decimal_is_called_damaged() {
    let mut unreadable = 0;
    for at in (4..600).step_by(3) {
        let mut file = include_bytes!("../files/pandas.parquet").to_vec();
        file[at] ^= 0xff;
        let left_out = select(&file).map_or(Vec::new(), |data| data.left_out_columns);
        if let Some((_, kind)) = left_out.iter().find(|column| column.0 == "price") {
            assert!([Kind::Unreadable, Kind::Empty].contains(kind), "{at}");
            unreadable += usize::from(*kind == Kind::Unreadable);
        }
    }
    assert!(unreadable > 0);
}
