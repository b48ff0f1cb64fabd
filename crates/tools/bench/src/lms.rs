//! The rows that time `delta`: one sweep in order, from zero weights.

use anyhow::Result;
use delta::{Pairs, Rate, Rule, Run, Training};
use serde_json::{Value, json};

use crate::data::noise;
use crate::measure::{Comparison, PATIENCE, agreement, seconds};
use crate::peers::Peers;
use crate::results::{LOOP, Row};

/// The size of the inputs and targets together.
const BYTES: usize = 30_000_000;

pub(crate) struct Problem {
    pub(crate) pairs: Pairs,
    rate: Rate,
    sweeps: usize,
}

impl Problem {
    fn new(inputs: usize, outputs: usize) -> Result<Self> {
        let count = BYTES / size_of::<f64>() / (inputs + outputs);
        Self::swept(inputs, outputs, count, 1)
    }

    pub(crate) fn swept(
        inputs: usize,
        outputs: usize,
        count: usize,
        sweeps: usize,
    ) -> Result<Self> {
        Ok(Self {
            pairs: Pairs::new(noise(inputs, count, 1), noise(outputs, count, 2))?,
            // Stable, and slow enough that the first row still shows in the last weights.
            rate: Rate::stone(1.0 / (count * sweeps).max(inputs) as f64)?,
            sweeps,
        })
    }

    pub(crate) fn learn(&self, threads: usize) -> Result<Run> {
        Ok(Training::new(Rule::Delta, self.rate)
            .sweeps(self.sweeps)
            .threads(threads)
            .run(&self.pairs)?)
    }

    pub(crate) fn share(&self, peers: &Peers) -> Result<Value> {
        Ok(json!({
            "x": peers.share("x", self.pairs.inputs())?,
            "t": peers.share("t", self.pairs.targets())?,
            "rate": self.rate.as_stone(),
            "sweeps": self.sweeps,
        }))
    }
}

/// Against a compiled loop, with padasip and scikit-learn beside it.
pub(crate) fn against_loops(peers: &mut Peers, inputs: usize, outputs: usize) -> Result<Row> {
    let problem = Problem::new(inputs, outputs)?;
    let (arguments, run) = (problem.share(peers)?, problem.learn(1)?);
    let weights = run.weights()?;
    let main = peers.race(LOOP, &arguments, weights.as_slice(), || problem.learn(1))?;

    let first_output = weights.row(0).transpose();
    let mut beside = Vec::new();
    for peer in ["padasip", "SGDRegressor"] {
        let one = peers.race(peer, &arguments, first_output.as_slice(), || {
            problem.learn(1)
        })?;
        // These learn one output at a time, and each costs the same.
        beside.push(Comparison {
            theirs: one.theirs * outputs as f64,
            ..one
        });
    }
    Ok(Row {
        beside,
        ..main.into()
    })
}

/// Against matrix products with as many flops: the most that the processor can do.
pub(crate) fn against_dgemm(peers: &mut Peers) -> Result<Row> {
    let problem = Problem::new(1024, 1024)?;
    let (pairs, arguments) = (&problem.pairs, problem.share(peers)?);
    // The products are not the rule, so the loop vouches for our weights.
    let difference = peers.check(LOOP, &arguments, problem.learn(1)?.weights()?.as_slice())?;

    let last_response = delta::hebb(pairs)? * pairs.inputs().column(pairs.len() - 1);
    let arguments = json!({"x": arguments["x"], "t": arguments["t"]});
    let main = peers.race("dgemm", &arguments, last_response.as_slice(), || {
        problem.learn(1)
    })?;
    Ok(Comparison { difference, ..main }.into())
}

pub(crate) fn on_two_threads() -> Result<Row> {
    let problem = Problem::new(256, 256)?;
    let (two, one) = (problem.learn(2)?, problem.learn(1)?);
    let difference = agreement(two.weights()?.as_slice(), one.weights()?.as_slice())?;
    let time = |threads| seconds(|| problem.learn(threads));
    Ok(Comparison::in_turn("one thread", difference, PATIENCE, || time(2), || time(1))?.into())
}
