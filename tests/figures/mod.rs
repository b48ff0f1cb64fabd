//! The committed figures are today's, and every figure reads well for any values.

mod bakker;
#[path = "../../crates/plot/tests/pages/legible.rs"]
mod legible;
mod stone;

use std::collections::BTreeSet;
use std::fs;
use std::sync::LazyLock;

use border::Bordering;
use nalgebra::DVector;
use plot::{Figure, Handle};
use report::{Html, View, capture_for};

use crate::{between, project, read};

static PUBLISHED: LazyLock<Vec<Figure>> = LazyLock::new(|| papers::figures().unwrap());

/// Checks that the figure is legible, and returns its texts on a wide screen and on a phone. It is
/// saved in `target/tmp/figures` first, so that a failure can be looked at.
fn shown(figure: &Figure, case: &str) -> [Vec<String>; 2] {
    let folder = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join("figures");
    fs::create_dir_all(&folder).unwrap();
    let case = format!("{case} {}", figure.name());
    let save = |form: &str, svg: &str| fs::write(folder.join(format!("{case}{form}.svg")), svg);
    save("", figure.svg()).unwrap();
    save(".phone", &legible::images(Html::from(figure).markup())[0]).unwrap();
    for width in [85.0, 170.0] {
        save(&format!(".{width}mm"), &figure.print(width, "")).unwrap();
    }
    assert!(figure.svg().len() < 500_000, "{case} is too large");
    let texts = legible::assert_legible(figure, &case);
    assert!(!texts[0].concat().contains("NaN"), "{case} shows NaN");
    texts
}

#[test]
fn published_figures_are_legible_with_every_label_in_its_chart() {
    for figure in PUBLISHED.iter() {
        let is_keyed = |text: &&String| text.starts_with("At (") || text.starts_with("No value");
        let texts = shown(figure, "published").concat();
        assert_eq!(texts.iter().find(is_keyed), None, "{}", figure.name());
        let column = figure.print(85.0, "");
        let height = between(&column, "height=\"", "mm").parse::<f64>().unwrap();
        assert!(height < 240.0, "{} is {height} mm high", figure.name());
    }
}

#[test]
fn figure_1_stays_whole_while_a_handle_is_held() {
    // The second has crowded roots, and so a logarithmic axis.
    for poles in [
        vec![4.6, 8.6, 16.8],
        (0..12).map(|k| 2_f64.powi(k)).collect(),
    ] {
        let poles = DVector::from_vec(poles);
        let figure = |coupling: f64, variance: f64| {
            let eq17 = Bordering::new(&poles, &poles.map(|it| coupling * it.sqrt()), variance);
            let handle = Handle::new("σ²", (variance, 0.0));
            papers::bakker::figures::figure_1(&eq17.unwrap()).with(handle)
        };
        shown(&figure(0.1, 20.0), &format!("{} poles", poles.len()));
        let frame = |html: &str| between(html, "data-frames=\"", ",").to_owned();
        let scales = |html: &str| Vec::from_iter(frame(html).split(' ').skip(5)).join(" ");
        let start = Html::from(figure(0.1, 20.0));
        let hold = frame(start.markup());
        let view = View::Page { hold };
        for (coupling, variance) in [(0.01, 20.0), (0.1, 8.6), (1.2, 20.0), (0.1, 1e5)] {
            let case = format!("{} poles held at {coupling}, {variance}", poles.len());
            let figure = figure(coupling, variance);
            let html = capture_for(&view, || figure.evcxr_display()).remove(0).1;
            assert_eq!(scales(&html), scales(start.markup()), "{case}");
            let image = legible::images(&html).remove(1);
            let svg = image.split_once('\n').unwrap().1.strip_suffix("</svg>\n");
            let texts = legible::legible_texts(svg.unwrap(), &case).concat();
            assert!(!texts.contains("No value"), "{case}");
            assert_eq!(texts.contains("logarithmic"), poles.len() > 3, "{case}");
            let points_beyond = image.contains("class=\"beyond\"");
            assert!(variance < 1e5 || points_beyond, "{case}");
        }
    }
}

#[test]
fn the_folder_holds_just_the_figures_that_the_code_draws() {
    let notebooks = String::from_iter(files("notebooks", ".ipynb").iter().map(|it| read(it)));
    let mut committed = files("figures", ".svg");
    for figure in PUBLISHED.iter() {
        let (name, svg) = (figure.name(), figure.svg());
        let file = format!("figures/{name}.svg");
        assert!(committed.remove(&file), "{name} is missing, or drawn twice");
        assert!(read(&file) == svg, "{name} is stale: run `cargo reproduce`");
        let is_shown = notebooks.contains(&format!(r#" data-figure=\"{name}\""#));
        assert!(is_shown, "no notebook shows {name}");
        let document = roxmltree::Document::parse(svg).unwrap();
        for tag in ["title", "desc"] {
            let node = document.descendants().find(|node| node.has_tag_name(tag));
            assert!(
                node.and_then(|it| it.text()).is_some(),
                "{name} has no {tag}"
            );
        }
    }
    assert!(committed.is_empty(), "nothing draws {committed:?}");
}

/// The files of a folder that have this ending, as paths from the top of the project.
fn files(folder: &str, ending: &str) -> BTreeSet<String> {
    let entries = fs::read_dir(project(folder)).unwrap();
    let paths = entries.map(|it| format!("{folder}/{}", it.unwrap().file_name().display()));
    paths.filter(|path| path.ends_with(ending)).collect()
}
