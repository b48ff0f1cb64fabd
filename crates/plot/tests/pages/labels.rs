//! The rule for placing text, on seeded charts and heat maps.

use nalgebra::DMatrix;
use plot::{Axis, Chart, HeatMap, Mark, Page, Panel, Side};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

use crate::legible::assert_legible;

/// Makes random panels, and remembers every name that it put in them.
struct Maker {
    rng: Pcg64,
    names: Vec<String>,
}

impl Maker {
    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        *choices.choose(&mut self.rng).unwrap()
    }

    fn name(&mut self, words: usize) -> String {
        let parts = [
            "housing_", "median ", "age", "WWW", "x", "λ′ ", "年齢", "1e-7 ", "mmmmmmmm",
        ];
        let count = self.rng.random_range(0..=words);
        let name: String = (0..count).map(|_| self.pick(&parts)).collect();
        self.names.push(format!("{name}#{}#", self.names.len()));
        self.names[self.names.len() - 1].clone()
    }

    fn names(&mut self, count: usize) -> Vec<String> {
        let words = self.pick(&[0, 3, 12]);
        (0..count).map(|_| self.name(words)).collect()
    }

    /// An axis, and the values at its two ends.
    fn axis(&mut self) -> (Axis, f64, f64) {
        let name = self.name(8);
        let size = self.pick(&[1e-300, 1e-5, 1.0, 1.0, 1e5, 1e300]);
        let low = size * self.pick(&[-1.0, 0.0, 1.0, 1e7]);
        match self.rng.random_range(0..4) {
            0 => {
                let count = self.pick(&[1, 3, 8, 20, 40, 70]);
                let axis = Axis::categories(&name, self.names(count));
                (axis, -0.5, count as f64 - 0.5)
            }
            1 => (Axis::log(&name), size, size * self.pick(&[1.5, 1e7])),
            _ => (Axis::linear(&name), low, low + size),
        }
    }

    fn chart(&mut self) -> Chart {
        let ((x, left, right), (y, bottom, top)) = (self.axis(), self.axis());
        let point =
            |rng: &mut Pcg64| (rng.random_range(left..right), rng.random_range(bottom..top));
        let mut chart = Chart::new(x, y).title(&self.name(12));
        for _ in 0..self.pick(&[0, 1, 4]) {
            let points: Vec<_> = (0..self.pick(&[2, 5, 40]))
                .map(|_| point(&mut self.rng))
                .collect();
            let mark = self.pick(&[Mark::line, Mark::dots, Mark::rings])(points);
            chart = chart.with(mark.label(&self.name(12)));
        }
        let (mut at, crowd) = (point(&mut self.rng), self.rng.random_bool(0.3));
        for _ in 0..self.pick(&[0, 2, 10]) {
            at = if crowd { at } else { point(&mut self.rng) };
            let side = self.pick(&[Side::Above, Side::Below, Side::Left, Side::Right]);
            chart = chart.with(Mark::note(at, side, &self.name(3)));
        }
        match self.rng.random_range(0..5) {
            0 => chart.equal_units(),
            1 => {
                let ticks = self.names(5).into_iter().map(|name| (at.0, name));
                chart.above(&self.name(4), ticks).with(Mark::dots([at]))
            }
            _ => chart,
        }
    }

    fn heat_map(&mut self) -> HeatMap {
        let [rows, columns] = [(); 2].map(|()| self.pick(&[0, 1, 2, 4, 9, 13, 45]));
        let size = self.pick(&[0.0, 1e-9, 1.0, 99.0, 1e300, f64::INFINITY, f64::NAN]);
        let values = DMatrix::from_fn(rows, columns, |_, _| {
            size * self.rng.random_range(-1.0..1.0)
        });
        let map = HeatMap::new(&self.name(8), &values, &self.name(4), &self.name(4)).fitted();
        if self.rng.random_bool(0.5) {
            map.row_names(self.names(rows))
                .column_names(self.names(columns))
        } else {
            map
        }
    }
}

#[test]
fn all_text_is_shown_whole_and_clear() {
    let squeezed = |text: &str| text.replace(' ', "");
    for seed in 0..150 {
        let (rng, names) = (Pcg64::seed_from_u64(seed), Vec::new());
        let mut maker = Maker { rng, names };
        let panel = |_| match maker.rng.random_bool(0.7) {
            true => Panel::from(maker.chart()),
            false => maker.heat_map().into(),
        };
        let panels: Vec<_> = (0..=seed % 4).map(panel).collect();
        let page = Page::new("", &"Title ".repeat(seed as usize % 30), "A caption.");
        let figure = page.row(maker.pick(&[84.0, 200.0, 340.0]), panels).draw();
        for texts in assert_legible(&figure, &format!("seed {seed}")) {
            let shown = squeezed(&texts.concat());
            for name in &maker.names {
                assert!(shown.contains(&squeezed(name)), "seed {seed}: {name}");
            }
        }
    }
}
