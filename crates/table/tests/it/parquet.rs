use polars::prelude::{DataFrame, ParquetCompression, ParquetWriter, df};

use crate::{assert_says, select};

fn write(mut frame: DataFrame, compression: ParquetCompression) -> Vec<u8> {
    let mut bytes = Vec::new();
    ParquetWriter::new(&mut bytes)
        .with_compression(compression)
        .finish(&mut frame)
        .unwrap();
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
    assert_says(
        select(&file).unwrap_err(),
        "row 2, column \"x\": the value is infinite",
    );
    assert_says(
        select(&file[..file.len() / 2]).unwrap_err(),
        "Parquet file cannot be read",
    );
}

#[test]
fn text_may_start_with_the_magic_number() {
    assert_eq!(select("PAR1,y\n1,2\n").unwrap().feature_names, ["PAR1"]);
}
