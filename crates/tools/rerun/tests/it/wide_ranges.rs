//! Sets every chapter's parameters to seeded values, sensible and absurd. Each run must give a
//! clean result, or stop with one sentence that was written for a reader.
//!
//! `DELTALAB_ROUNDS=20` tries more values.

use std::env;
use std::path::PathBuf;

use base64::prelude::{BASE64_STANDARD, Engine};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;
use rerun::{Kind, Notebook, Parameter, batch};

/// Words of Rust's own panics, of nalgebra's, and of an equation's check that has failed.
const UNEXPLAINED: [&str; 11] = [
    "called `",
    "assertion",
    "out of bounds",
    "out of range",
    "attempt to",
    "must be non-zero",
    "step != 0",
    "mismatch",
    "NaN",
    " { ",
    "This check failed",
];

/// A chapter, whose copies go into `folder`.
struct Chapter {
    path: PathBuf,
    parameters: Vec<Parameter>,
    folder: tempfile::TempDir,
}

impl Chapter {
    fn new(number: &str) -> Self {
        let path = batch::pick(&[number.into()]).unwrap().remove(0);
        let cells = Notebook::read(&path).unwrap().code_cells();
        Self {
            path,
            parameters: Parameter::all(&cells).unwrap(),
            folder: tempfile::tempdir().unwrap(),
        }
    }

    /// Everything that the cells show, or the sentence at which they stop.
    fn run(&self, settings: &[impl AsRef<str>]) -> Result<String, String> {
        let name = self.path.file_name().unwrap();
        let mut command = crate::command(self.folder.path(), &["--out", "."]);
        let settings: Vec<_> = settings.iter().map(AsRef::as_ref).collect();
        command.args(settings.iter().flat_map(|setting| ["--set", setting]));
        command.arg(&self.path);
        let (passed, said) = crate::outcome(command);
        let case = format!("{name:?} with {settings:?}");

        if passed {
            let copy = Notebook::read(&self.folder.path().join(name)).unwrap();
            let cells = copy.code_cells();
            let outputs = cells.iter().map(|cell| cell.outputs.to_string());
            let shown: String = outputs.map(|text| with_figures_decoded(&text)).collect();
            for word in ["NaN", "undefined"] {
                assert!(!shown.contains(word), "{case} shows {word}");
            }
            return Ok(shown);
        }
        // A value of the wrong shape is refused before the cells run.
        let refusal = said
            .lines()
            .next()
            .filter(|line| line.contains("` must be "));
        if let Some(sentence) = refusal {
            return Err(sentence.to_owned());
        }
        let (_, panic) = said
            .split_once("it panicked in code cell")
            .unwrap_or_else(|| panic!("{case}: {said}"));
        // After the place and the line of code, the message is what is indented.
        let lines = panic
            .lines()
            .skip(2)
            .take_while(|line| line.starts_with("  "));
        let message: Vec<_> = lines.filter(|line| !line.contains("called from")).collect();
        let is_explained = |line: &str| UNEXPLAINED.iter().all(|words| !line.contains(words));
        assert!(
            matches!(message[..], [line] if is_explained(line) && line.len() < 400),
            "{case}: {said}"
        );
        Err(message[0].trim().to_owned())
    }
}

fn with_figures_decoded(text: &str) -> String {
    let mut parts = text.split(";base64,");
    let mut decoded = parts.next().unwrap().to_owned();
    for part in parts {
        let (image, rest) = part.split_once('\\').unwrap();
        decoded += &String::from_utf8(BASE64_STANDARD.decode(image).unwrap()).unwrap();
        decoded += rest;
    }
    decoded
}

/// A value within the parameter's stated limits, or else far outside them.
fn value(parameter: &Parameter, is_wild: bool, rng: &mut Pcg64) -> String {
    let limit = |key: &str| {
        let limit = parameter.limits[key].as_f64();
        limit.unwrap_or_else(|| panic!("`{}` states no {key}", parameter.name))
    };
    match parameter.kind {
        Kind::Real if is_wild => {
            let size = [0.0, 1.0, 10_f64.powf(rng.random_range(-12.0..12.0))];
            (size.choose(rng).unwrap() * [1.0, 1.0, -1.0].choose(rng).unwrap()).to_string()
        }
        Kind::Whole if is_wild => [0.0, 1.0, 2.0 * limit("max")]
            .choose(rng)
            .unwrap()
            .to_string(),
        Kind::Real | Kind::Whole => {
            let (min, max) = (limit("min"), limit("max"));
            let within = match parameter.limits["log"] == true {
                true => rng.random_range(min.ln()..max.ln()).exp(),
                false => rng.random_range(min..max),
            };
            let value = *[min, max, within, within].choose(rng).unwrap();
            let is_whole = parameter.kind == Kind::Whole;
            if is_whole { value.round() } else { value }.to_string()
        }
        Kind::Vector | Kind::Matrix => {
            let max_size = parameter.limits["max_size"].as_u64().unwrap_or(6);
            matrix(parameter, is_wild, max_size as usize, rng)
        }
        _ => {
            let words = [
                "",
                "year",
                "species",
                "year,bill_depth_mm",
                "<b>\"$",
                "x\n1",
            ];
            let choices = parameter.limits["choices"].as_array().filter(|_| !is_wild);
            let choice = choices.and_then(|choices| choices.choose(rng)?.as_str());
            choice.unwrap_or(words.choose(rng).unwrap()).to_owned()
        }
    }
}

/// The default with its entries moved, or else any entries in any shape.
fn matrix(parameter: &Parameter, is_wild: bool, max_size: usize, rng: &mut Pcg64) -> String {
    let numbers = |row: &str| row.split(',').map(|x| x.parse().unwrap()).collect();
    let mut rows: Vec<Vec<f64>> = parameter.default.split(';').map(numbers).collect();
    let mut spread = 0.1;
    if is_wild {
        let [height, width] = [0; 2].map(|_| rng.random_range(1..=max_size));
        let height = if parameter.kind == Kind::Vector {
            1
        } else {
            height
        };
        let shapes = [(height, width), (rows.len(), rows[0].len())];
        let &(height, width) = shapes.choose(rng).unwrap();
        rows = vec![vec![0.0; width]; height];
        spread = *[0.0, 1e-6, 1.0, 1e6].choose(rng).unwrap();
    }
    let is_symmetric = parameter.limits["symmetric"] == true && rows.len() == rows[0].len();
    for i in 0..rows.len() {
        for j in 0..rows[0].len() {
            rows[i][j] += spread * rng.random_range(-1.0..1.0);
            if is_symmetric && j < i {
                rows[i][j] = rows[j][i];
            }
        }
    }
    let text = |row: &Vec<f64>| row.iter().map(f64::to_string).collect::<Vec<_>>().join(",");
    rows.iter().map(text).collect::<Vec<_>>().join(";")
}

fn any_values_give_a_clean_result_or_one_sentence(number: u64) {
    let rounds = env::var("DELTALAB_ROUNDS").map_or(1, |text| text.parse().unwrap());
    let chapter = Chapter::new(&format!("{number:02}-"));
    let mut rng = Pcg64::seed_from_u64(number);
    let parameters = chapter
        .parameters
        .iter()
        .filter(|it| it.name != "problem_seed");
    let numbers = parameters
        .clone()
        .filter(|it| ![Kind::Text, Kind::Boolean].contains(&it.kind));
    for _ in 0..rounds {
        let mut setting = |parameter: &Parameter, is_wild| {
            format!("{}={}", parameter.name, value(parameter, is_wild, &mut rng))
        };
        // One absurd value at a time, since the first would hide the others. Each may be refused.
        for parameter in parameters.clone() {
            chapter.run(&[setting(parameter, true)]).ok();
        }
        let all = Vec::from_iter(numbers.clone().map(|it| setting(it, false)));
        chapter.run(&all).ok();
    }
    // Refusing everything would pass so far. So every number moves in three steps, and no step may be refused.
    let moved = [0.01, 0.05, 0.2].map(|share| {
        let all = Vec::from_iter(numbers.clone().map(|it| moved(it, share)));
        chapter
            .run(&all)
            .unwrap_or_else(|said| panic!("{all:?}: {said}"))
    });
    assert!(
        moved[0] != moved[1] && moved[1] != moved[2],
        "chapter {number} ignores its values"
    );
}

/// The setting of a number to this share of the way from its default to the middle of its range.
/// A matrix shrinks by that share, which keeps it symmetric and definite.
fn moved(parameter: &Parameter, share: f64) -> String {
    let (limits, name) = (&parameter.limits, &parameter.name);
    let ends = [0, 1].map(|end| {
        limits["slider"][end]
            .as_f64()
            .or(limits[["min", "max"][end]].as_f64())
    });
    let middle = match ends {
        [Some(min), Some(max)] if limits["log"] == true => (min * max).sqrt(),
        [Some(min), Some(max)] if matches!(parameter.kind, Kind::Real | Kind::Whole) => {
            min.midpoint(max)
        }
        _ => 0.0,
    };
    let entry = |text: &str| {
        let value = (1.0 - share) * text.parse::<f64>().unwrap() + share * middle;
        if parameter.kind == Kind::Whole {
            value.round()
        } else {
            value
        }
        .to_string()
    };
    let row = |row: &str| Vec::from_iter(row.split(',').map(entry)).join(",");
    format!(
        "{name}={}",
        Vec::from_iter(parameter.default.split(';').map(row)).join(";")
    )
}

macro_rules! chapters {
    ($($name:ident $number:literal)+) => {$(
        #[test]
        fn $name() {
            any_values_give_a_clean_result_or_one_sentence($number);
        }
    )+};
}
chapters!(chapter_01 1 chapter_02 2 chapter_03 3 chapter_04 4 chapter_05 5);
chapters!(chapter_06 6 chapter_07 7 chapter_08 8 chapter_09 9 chapter_10 10);
chapters!(chapter_00 0 chapter_11 11 chapter_12 12);

#[test]
fn the_usual_mistakes_are_named() {
    let cases: [(&str, &[(&str, &str)]); 3] = [
        (
            "02-",
            &[
                ("c=1,.5;.75,1", "(2, 1)"),
                ("eta=12", "lower the rate"),
                ("keys=1,0;0,1", "2 input patterns but 3 target"),
            ],
        ),
        (
            "07-",
            &[
                ("variance=0.5", "raise σ² above 0.864"),
                ("r=5,9,2;9,10,3;2,3,15", "the eigenvalue −1.8"),
                ("r=5,1;1,10", "2, not 3"),
            ],
        ),
        ("08-", &[("path=data/macrodata.csv", "data/macrodata.csv")]),
    ];
    for (number, mistakes) in cases {
        let chapter = Chapter::new(number);
        for (setting, words) in mistakes {
            let sentence = chapter.run(&[setting]).err().unwrap();
            assert!(sentence.contains(words), "{setting}: {sentence}");
        }
    }
}

#[test]
fn readers_can_bring_their_own_inputs() {
    let shows = |chapter: &Chapter, settings: &[&str], words: &str| {
        let shown = chapter.run(settings).unwrap();
        assert!(shown.contains(words), "{settings:?} lacks {words}");
    };
    let patterns = Chapter::new("02-");
    // After one sweep, key 1 evokes η − (η c)² of its own target, which is 0.84.
    shows(&patterns, &["c=1,.5;.5,1"], ">0.84<");
    let dependent = ["keys=1,0;0,1;1,1", "targets=1;2;3", "probe=2,5"];
    shows(&patterns, &dependent, "12.00");

    let border = Chapter::new("07-");
    // An uncorrelated feature adds its variance to the trace, and to the eigenvalues.
    shows(&border, &["u=0,0,0", "variance=8"], "both 38");
    shows(&border, &["r=1", "u=.9", "variance=1"], "both 0.9");

    let table = ["pasted=a,b\n1,3\n2,5\n4,9.5", "target=b"];
    shows(&Chapter::new("08-"), &table, "9.5");
}
