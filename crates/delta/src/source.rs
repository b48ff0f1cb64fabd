//! Where the pairs of a run come from, and in what order.

use std::borrow::Cow;

use rand::Rng;
use rand::distr::{Distribution, Uniform};

use crate::error::check_shape;
use crate::{Pairs, Result};

pub(crate) enum Order<'a> {
    /// First to last, over and over.
    InTurn,
    /// Uniformly, with replacement.
    AtRandom(&'a mut dyn Rng),
    /// Each pair once. When they run out, this makes the next batch.
    Fresh(&'a mut dyn FnMut() -> Result<Pairs>),
}

pub(crate) struct Source<'a> {
    /// The pairs that the last draw points into.
    pub(crate) pairs: Cow<'a, Pairs>,
    order: Order<'a>,
    next: usize,
}

impl<'a> Source<'a> {
    pub(crate) fn new(pairs: Cow<'a, Pairs>, order: Order<'a>) -> Self {
        Self {
            pairs,
            order,
            next: 0,
        }
    }

    /// Fills `drawn` with the indices of the next trials: at least one, and at most `most`.
    pub(crate) fn draw(&mut self, most: usize, drawn: &mut Vec<usize>) -> Result<()> {
        drawn.clear();
        let count = self.pairs.len();
        match &mut self.order {
            Order::InTurn => {
                while drawn.len() < most {
                    let end = count.min(self.next + most - drawn.len());
                    drawn.extend(self.next..end);
                    self.next = if end == count { 0 } else { end };
                }
            }
            Order::AtRandom(rng) => {
                let index = Uniform::new(0, count).expect("there is always a pair");
                drawn.extend((0..most).map(|_| index.sample(rng)));
            }
            Order::Fresh(make) => {
                if self.next == count {
                    let (batch, (outputs, inputs)) = (make()?, self.pairs.weight_shape());
                    let count = batch.len();
                    check_shape("stream's inputs", batch.inputs().shape(), (inputs, count))?;
                    check_shape(
                        "stream's targets",
                        batch.targets().shape(),
                        (outputs, count),
                    )?;
                    (self.pairs, self.next) = (Cow::Owned(batch), 0);
                }
                drawn.extend((self.next..self.pairs.len()).take(most));
                self.next += drawn.len();
            }
        }
        Ok(())
    }
}
