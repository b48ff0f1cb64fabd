//! The committed figures are today's, and the notebooks show every one.

use std::collections::BTreeSet;
use std::fs;

use border::Bordering;
use nalgebra::{DMatrix, dmatrix};

use crate::{project, read};

#[test]
fn the_folder_holds_just_the_figures_that_the_code_draws() {
    let figures = papers::figures().unwrap();
    let drawn: BTreeSet<_> = figures
        .iter()
        .map(|figure| format!("{}.svg", figure.name()))
        .collect();
    let committed = fs::read_dir(project("figures"))
        .unwrap()
        .map(|file| file.unwrap().file_name().into_string().unwrap());
    assert_eq!(drawn.len(), figures.len());
    assert_eq!(drawn, committed.collect());

    let notebooks = fs::read_dir(project("notebooks"))
        .unwrap()
        .map(|file| file.unwrap().path());
    let notebooks: String = notebooks
        .filter_map(|path| fs::read_to_string(path).ok())
        .collect();
    for figure in figures {
        let name = figure.name();
        assert!(
            read(&format!("figures/{name}.svg")) == figure.svg(),
            "{name} is stale: run `cargo reproduce`"
        );
        assert!(
            notebooks.contains(&format!(r#" id=\"{name}\""#)),
            "no notebook shows {name}"
        );
        let document = roxmltree::Document::parse(figure.svg()).unwrap();
        for tag in ["title", "desc"] {
            assert!(
                document
                    .descendants()
                    .any(|node| node.has_tag_name(tag) && node.text().is_some()),
                "{name} has no {tag}"
            );
        }
    }
}

#[test]
fn bakkers_figure_marks_every_root_of_any_matrix() {
    let cases: [DMatrix<f64>; 6] = [
        dmatrix![3.0],
        DMatrix::zeros(3, 3),
        DMatrix::repeat(4, 4, 1.0),
        dmatrix![-1.0, 2.0; 2.0, -5.0],
        dmatrix![2e300, 1e300; 1e300, 3e300],
        dmatrix![2e-300, 1e-300; 1e-300, 3e-300],
    ];
    for matrix in cases {
        let figure = papers::bakker::figures::figure_1(&Bordering::of(&matrix).unwrap());
        let document = roxmltree::Document::parse(figure.svg()).unwrap();
        let dots = document
            .descendants()
            .filter(|node| node.has_tag_name("circle"))
            .count();
        // The legend has one more.
        assert_eq!(dots, matrix.nrows() + 1, "{matrix}");
    }
}
