//! The block form against the plain form, in every layout that this processor can run.

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

use super::*;

fn noise(rows: usize, columns: usize, rng: &mut Pcg64) -> DMatrix<f64> {
    DMatrix::from_fn(rows, columns, |_, _| rng.random_range(-1.0..1.0))
}

struct Case {
    pairs: [DMatrix<f64>; 2],
    order: Vec<usize>,
    start: DMatrix<f64>,
}

impl Case {
    /// Draws from few pairs, so that blocks hold repeats.
    fn new(inputs: usize, outputs: usize, trials: usize, rng: &mut Pcg64) -> Self {
        Self {
            pairs: [noise(inputs, 23, rng), noise(outputs, 23, rng)],
            order: (0..trials).map(|_| rng.random_range(0..23)).collect(),
            start: noise(outputs, inputs, rng),
        }
    }

    /// The weights and the sum of iterates that `learn` leaves.
    fn after(
        &self,
        learn: impl Fn(Trials, &mut DMatrix<f64>, Option<&mut DMatrix<f64>>),
    ) -> (DMatrix<f64>, DMatrix<f64>) {
        let batch = Trials {
            inputs: &self.pairs[0],
            targets: &self.pairs[1],
            order: &self.order,
            eta: 1.5 / self.start.ncols() as f64,
        };
        let (mut weights, mut sum) = (self.start.clone(), -&self.start);
        learn(batch, &mut weights, Some(&mut sum));

        let mut unaveraged = self.start.clone();
        learn(batch, &mut unaveraged, None);
        assert_eq!(weights, unaveraged);
        (weights, sum)
    }

    fn assert_forms_agree(&self) {
        let (weights, sum) = self.after(|batch, w, sum| batch.learn_plainly(w, sum));
        let (trials, shape) = (self.order.len(), weights.shape());
        let tolerance = 32.0 * f64::EPSILON * weights.amax().max(1.0);
        for layout in Layout::all(shape) {
            let block = self.after(|batch, w, sum| batch.learn_in_blocks(w, sum, layout, 1));
            let gaps = [block.0 - &weights, (block.1 - &sum) / trials as f64];
            let agree = gaps.iter().flatten().all(|gap| gap.abs() <= tolerance);
            assert!(agree, "{shape:?}, {trials} trials, {layout:?}");
        }
    }
}

#[test]
fn blocks_match_the_plain_rule_on_every_small_shape() {
    let mut rng = Pcg64::seed_from_u64(1);
    for inputs in 1..=26 {
        for outputs in 1..=35 {
            Case::new(inputs, outputs, rng.random_range(1..40), &mut rng).assert_forms_agree();
        }
    }
}

#[test]
fn blocks_match_the_plain_rule_for_every_ragged_count_of_trials() {
    let mut rng = Pcg64::seed_from_u64(2);
    for trials in (1..=17).chain([127, 128, 129, 300]) {
        for (inputs, outputs) in [(8, 1), (11, 2), (9, 16), (5, 37), (700, 3)] {
            Case::new(inputs, outputs, trials, &mut rng).assert_forms_agree();
        }
    }
}

#[test]
fn blocks_match_the_plain_rule_on_large_shapes() {
    let mut rng = Pcg64::seed_from_u64(3);
    let few_outputs = [(512, 1), (515, 5), (9001, 2)];
    let many = [(64, 16), (256, 256), (1031, 33), (9001, 17)];
    for (inputs, outputs) in few_outputs.into_iter().chain(many) {
        Case::new(inputs, outputs, 43, &mut rng).assert_forms_agree();
    }
}

#[test]
fn blocks_match_the_plain_rule_on_pairs_in_order() {
    let mut rng = Pcg64::seed_from_u64(5);
    // At 2048 inputs a stretch is 32 trials, and the pairs are prefetched.
    for (inputs, outputs) in [(8, 1), (16, 19), (13, 2), (2048, 2), (2048, 17)] {
        let mut case = Case {
            pairs: [noise(inputs, 77, &mut rng), noise(outputs, 77, &mut rng)],
            order: Vec::new(),
            start: noise(outputs, inputs, &mut rng),
        };
        for (first, trials) in [(0, 77), (5, 72), (3, 150)] {
            case.order = (0..77).cycle().skip(first).take(trials).collect();
            case.assert_forms_agree();
        }
    }
}

#[test]
fn the_number_of_threads_changes_no_bit() {
    let mut rng = Pcg64::seed_from_u64(4);
    for (inputs, outputs) in [(7, 1), (200, 17), (3, 32), (19, 100), (40, 129)] {
        let case = Case::new(inputs, outputs, 50, &mut rng);
        for layout in Layout::all((outputs, inputs)) {
            let on =
                |threads| case.after(|batch, w, s| batch.learn_in_blocks(w, s, layout, threads));
            for threads in [2, 3, 64] {
                assert_eq!(on(threads), on(1), "{threads} threads, {layout:?}");
            }
        }
    }
}
