//! Seeded random files. `DELTALAB_FUZZ=100000` tries more of them.

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;
use table::{Matrix, Options};

use crate::select_with;

fn generators() -> impl Iterator<Item = Pcg64> {
    let cases = std::env::var("DELTALAB_FUZZ").map_or(1000, |cases| cases.parse().unwrap());
    (0..cases).map(Pcg64::seed_from_u64)
}

fn pick<'a>(rng: &mut Pcg64, choices: &[&'a str]) -> &'a str {
    choices.choose(rng).unwrap()
}

/// A table in a random mixture of forms, with its rows of numbers and the line of each.
fn random_table(rng: &mut Pcg64) -> (String, Vec<Vec<f64>>, Vec<usize>) {
    let separator = pick(rng, &[",", ", ", ";", "\t", "|", " | ", " ", "   "]);
    let mark = match separator {
        ";" => pick(rng, &[",", "."]),
        _ => pick(rng, &["."]),
    };
    let (width, has_text, quotes) = (rng.random_range(2..6), rng.random(), rng.random_bool(0.2));
    let text_at = rng.random_range(0..=width);
    let line = |mut cells: Vec<String>, text: &str| {
        if quotes {
            cells = cells.iter().map(|cell| format!("\"{cell}\"")).collect();
        }
        if has_text {
            cells.insert(text_at, text.to_owned());
        }
        cells.join(separator) + "\n"
    };
    let titles = ["", "", "Title\n", "# A note, of 2020\n\n", "One\nTwo\n"];
    let texts = ["Rex", "\"a, b; c\"", "\"two\nlines\"", "\"5\"\" é\""];
    let mut file = pick(rng, &titles).to_owned();
    file += pick(rng, &["", "", "# "]);
    file += &line((0..width).map(|j| format!("x{j}")).collect(), "who");
    if rng.random_bool(0.2) {
        file += &line(vec!["kg".into(); width], "name");
    }
    let (mut rows, mut lines) = (Vec::new(), Vec::new());
    for _ in 0..rng.random_range(2..9) {
        file += pick(rng, &["", "", "", "", "\n", "# so \"far, 12\n"]);
        let row = (0..width).map(|_| f64::from(rng.random_range(-9999..9999)) / 100.0);
        let row: Vec<_> = row.collect();
        let cells = row.iter().map(|x| x.to_string().replace('.', mark));
        lines.push(file.matches('\n').count() + 1);
        file += &line(cells.collect(), pick(rng, &texts));
        rows.push(row);
    }
    file += pick(rng, &["", "", "\n\n", "Source: the census\n"]);
    let file = file.replace('\n', pick(rng, &["\n", "\r\n", "\r"]));
    (file, rows, lines)
}

#[test]
fn any_mixture_of_forms_gives_back_its_numbers_and_lines() {
    for mut rng in generators() {
        let (file, rows, lines) = random_table(&mut rng);
        let data = select_with(&file, &Options::new("x0", "")).unwrap();
        let (targets, features) = (data.targets.column_iter(), data.features.column_iter());
        let columns = targets.chain(features);
        let row = |i| Vec::from_iter(columns.clone().map(|column| column[i]));
        assert_eq!(Vec::from_iter((0..data.lines.len()).map(row)), rows);
        assert_eq!(data.lines, lines);
    }
}

#[test]
fn no_damage_makes_reading_panic_or_let_through_what_is_no_number() {
    let pieces = [
        "\n", "\n", "\n", ",", ",", ",", ";", "\t", " ", "|", "\"", "#", "# ", "0", "1", "2", ".5",
        "x0", "NA", "é", "\u{a0}", "\u{feff}", "\r", "inf", "%", "---", "a: ", "True", "\"\"", "[",
        "]", "Total", "$",
    ];
    for mut rng in generators() {
        let mut file = match rng.random_bool(0.4) {
            true => random_table(&mut rng).0.into_bytes(),
            false => Vec::new(),
        };
        for _ in 0..rng.random_range(1..14) {
            let start = rng.random_range(0..=file.len());
            let end = file.len().min(start + rng.random_range(0..8) / 6);
            file.splice(start..end, pick(&mut rng, &pieces).bytes());
        }
        let mut options = Options::new(pick(&mut rng, &["x0", "1", "2", ""]), "");
        let headers = [None, None, Some(true), Some(false)];
        options.header = *headers.choose(&mut rng).unwrap();
        options.lags = pick(&mut rng, &["", "", "1", "2=2"]).into();
        options.encode = rng.random();
        println!("{options:?}");
        if let Ok(data) = select_with(&file, &options) {
            let mut numbers = data.features.iter().chain(&data.targets);
            assert!(numbers.all(|x| x.is_finite()));
            assert_eq!(data.lines.len() + data.left_out_rows, data.source_rows);
            assert!(data.lines.is_sorted_by(|a, b| a < b));
        }
        let matrices =
            [Matrix::square, Matrix::rectangle].map(|read| read(&file[..], &Options::default()));
        assert!(matrices[0].iter().all(|it| it.values.is_square()));
        for Matrix { values, names, .. } in matrices.into_iter().flatten() {
            assert!(values.iter().all(|x| x.is_finite()));
            assert!(names.is_none_or(|names| names.len() == values.ncols()));
        }
    }
}
