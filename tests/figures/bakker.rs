//! Bakker's figures, away from the paper's values.

use std::collections::BTreeSet;

use border::Bordering;
use delta::Rate;
use nalgebra::{DMatrix, dmatrix, dvector};
use papers::bakker::{echo, figures, published, with_feature};
use papers::examples::{economy, random_matrix, rng};
use plot::Figure;
use statlearn::Scale;

use super::shown;

fn powers(size: usize, of: f64) -> DMatrix<f64> {
    DMatrix::from_fn(size, size, |i, j| of.powi(i.abs_diff(j) as i32))
}

/// The number that a label starts with, such as "−8.2×10⁻⁵".
fn value(label: &str) -> Option<f64> {
    let plain = |c: char| match "⁰¹²³⁴⁵⁶⁷⁸⁹".chars().position(|raised| raised == c)
    {
        Some(digit) => char::from(b'0' + digit as u8),
        None if "−⁻".contains(c) => '-',
        None => c,
    };
    let number = label.split(' ').next()?;
    let number = number.replace("×10", "e").replace("10⁻", "1e-");
    number.chars().map(plain).collect::<String>().parse().ok()
}

/// Fails unless each eigenvalue has a label that is right to 1% and nearer to it than to any other.
fn assert_labelled(eq17: &Bordering, figure: &Figure, case: &str) {
    let noise = 1e-10 * eq17.roots().amax();
    let values = || eq17.roots().iter().chain(eq17.poles());
    let names = |label: f64, value: f64| {
        let miss = (label - value).abs() - noise;
        miss <= 0.01 * value.abs() && values().all(|other| miss <= (label - other).abs())
    };
    for texts in shown(figure, case) {
        let labels: Vec<_> = texts.iter().filter_map(|text| value(text)).collect();
        let lacking = values().find(|&&value| !labels.iter().any(|&label| names(label, value)));
        assert_eq!(lacking, None, "{case}: this value has no label");
    }
}

#[test]
fn figure_1_labels_every_eigenvalue_of_any_matrix() {
    let names = [
        "realgdp", "realcons", "realinv", "realgovt", "realdpi", "cpi", "m1", "tbilrate", "unemp",
        "pop", "infl", "year",
    ];
    let economy = economy(&names).unwrap().scaled(Scale::Standardize);
    let mut cases = vec![
        powers(12, 0.7),
        economy.moments().r_i(),
        dmatrix![1.0, 0.6, 0.3; 0.6, 1.0, 0.5; 0.3, 0.5, 1.0],
        dmatrix![1.0, 0.8, 0.7; 0.8, 1.0, 0.72; 0.7, 0.72, 1.0],
        dmatrix![3.0],
        DMatrix::zeros(3, 3),
        DMatrix::repeat(4, 4, 1.0),
        DMatrix::identity(12, 12),
        DMatrix::from_diagonal(&dvector![1.0, 5.0, 10.0, 7.0]),
        dmatrix![-1.0, 2.0; 2.0, -5.0],
        dmatrix![2e300, 1e300; 1e300, 3e300],
        dmatrix![2e-300, 1e-300; 1e-300, 3e-300],
        powers(3, 1e-7),
        powers(40, 0.9),
    ];
    cases.extend((0..36).map(|seed| {
        let size = 1 + seed as usize % 12;
        let mut x = random_matrix(size, size + seed as usize % 5, &mut rng(seed));
        for (k, mut row) in x.row_iter_mut().enumerate() {
            row *= f64::from(1 + seed as u32 / 12).powi(k as i32);
        }
        &x * x.transpose()
    }));
    for (k, matrix) in cases.iter().enumerate() {
        let (eq17, case) = (Bordering::of(matrix).unwrap(), format!("matrix {k}"));
        let figure = figures::figure_1_named(&eq17, "housing_median_age");
        assert!(figure.svg().contains("housing_median_age"));
        assert_labelled(&eq17, &figure, &case);
    }
    let large = figures::figure_1(&Bordering::of(&powers(150, 0.7)).unwrap());
    shown(&large, "150 features");
    assert!(large.caption().contains("only the lowest and the highest"));
}

#[test]
fn crowded_crossings_can_be_told_apart() {
    let figure = figures::figure_1(&Bordering::of(&powers(12, 0.7)).unwrap());
    let document = roxmltree::Document::parse(figure.svg()).unwrap();
    let dots = document
        .descendants()
        .filter(|it| it.has_tag_name("circle"));
    let places = Vec::from_iter(dots.map(|dot| dot.attribute("cx").unwrap()));
    assert_eq!(places.len(), 25);
    // The last twelve are those of the stretched charts. A pixel is ten units.
    let column = |x: &&str| (x.parse::<f64>().unwrap() / 300.0) as i32;
    let columns = BTreeSet::from_iter(places[13..].iter().map(column));
    assert_eq!(columns.len(), 12);
}

#[test]
fn every_correlation_has_its_labels() {
    let paper = Bordering::of(&dmatrix![5.0, 1.0, 2.0, 1.0; 1.0, 10.0, 3.0, 2.0; 2.0, 3.0, 15.0, 3.0; 1.0, 2.0, 3.0, 20.0]).unwrap();
    let with = |rho: f64| with_feature(&paper, rho, 20.0).unwrap();
    for rho in (0..=25).map(|k| f64::from(k) / 25.0) {
        let (eq17, figure) = (with(rho), figures::crossings_frame(&with(rho), &with(1.0)));
        let case = format!("correlation {rho}");
        assert!(!figure.svg().contains("stretched"), "{case} adds a row");
        assert_labelled(&eq17, &figure, &case);
    }
}

#[test]
fn the_bowl_is_drawn_at_any_rate() {
    for (correlation, eta) in [(0.0, 0.001), (0.7, 0.15), (-0.99, 0.9), (0.7, 30.0)] {
        let bowl = published::error_bowl(correlation, eta, &dvector![0.0, 0.0], 60).unwrap();
        let too_high = eta * (1.0 + f64::abs(correlation)) > 2.0;
        assert_eq!(bowl.caption().contains("Each path has diverged"), too_high);
        shown(&bowl, &format!("rate {eta}"));
        let (data, [a, b]) = published::descents(correlation, eta, &[0.0; 2], 60).unwrap();
        let bounds = figures::rate_frame(&data, Rate::stone(eta).unwrap(), &a, &b, 60).unwrap();
        shown(&bounds, &format!("bounds {eta}"));
    }
}

#[test]
fn the_modes_of_any_matrix_are_drawn() {
    let (tiny, mixed) = (dmatrix![3e-20], dmatrix![1e6, 1.0; 1.0, 1e-3]);
    for (r, share) in [(tiny, 0.5), (mixed, 0.01), (powers(12, 0.9), 1.1)] {
        let decay = published::mode_decay(&r, share).unwrap();
        assert_eq!(decay.caption().contains("too high"), share > 1.0);
        let wider = r.clone().resize(r.nrows() + 1, r.nrows() + 1, 0.0);
        let cost = published::condition_number(&Bordering::of(&wider).unwrap());
        for figure in [decay, published::lms_explodes(&r).unwrap(), cost] {
            shown(&figure, &format!("{} modes", r.nrows()));
        }
    }
    assert!(published::mode_decay(&powers(3, 1.0), 0.5).is_err());
}

/// At a rate of 0.028 the weights burst and then come back, so their last value would hide it.
#[test]
fn an_echo_that_bursts_is_said_to() {
    let (room, call) = echo::call(0.9, 16, 1500, &mut rng(1)).unwrap();
    for (eta, bursts) in [(0.001, false), (0.02, false), (0.028, true), (0.2, true)] {
        let figure = figures::echo_canceller(&room, &call, eta, 1500).unwrap();
        assert_eq!(figure.caption().contains("explode"), bursts, "{eta}");
        assert_eq!(figure.svg().contains("the filter, w"), eta < 0.1);
        shown(&figure, &format!("echo {eta}"));
    }
}
