//! What rests on our reconstruction of Figure 2.

use anyhow::Result;
use data::stone::Snapshot;
use report::words;

use crate::Spread;
use crate::claim::{Check, Entry, Topic, Verdict};
use crate::inputs::Inputs;
use crate::numbers::{by_rows, largest};
use crate::stone::trained;

pub(super) const TOPIC: Topic = Topic {
    module: module_path!(),
    notebook: "03-recovering-figure-2",
    entries: &[
        Entry {
            id: "stone.fig2",
            place: "Figure 2",
            statement: "Four keys on 8 units have the inner products C, and four targets on 6 units have unit length.",
            verdict: Verdict::Reconstructed,
            explanation: Some(
                "Our copy has C but not the patterns. We fit them to the weights of Figure 3, \
                 which fix each entry to about one decimal, up to the signs of pairs 1–2 and of pairs 3–4.",
            ),
            section: "The verdict",
            test: patterns,
        },
        Entry {
            id: "stone.fig3.unit",
            place: "Figure 3, right",
            statement: "The 144 weights in the unit basis after 1, 4 and 8 sweeps.",
            verdict: Verdict::Reconstructed,
            explanation: Some(
                "The plain delta rule gives them all, when it is run on the recovered patterns.",
            ),
            section: "The verdict",
            test: unit_weights,
        },
        Entry {
            id: "stone.fig3.mse",
            place: "Figure 3",
            statement: "The mean squared errors in both bases after 1, 4 and 8 sweeps.",
            verdict: Verdict::Reconstructed,
            explanation: Some(
                "They are means over all cells. The fit of the patterns never sees them.",
            ),
            section: "The verdict",
            test: errors,
        },
    ],
};

fn patterns(inputs: &Inputs) -> Result<Vec<Check>> {
    let fit = inputs.fit()?;
    let (keys, targets) = (fit.pairs().inputs(), fit.pairs().targets());
    let lengths: Vec<_> = targets.column_iter().map(|target| target.norm()).collect();
    let rounding = inputs.figure_3[0].unit_weights.tolerance();
    let widths = inputs.interval_widths()?;
    let median = Spread::of(widths.iter().copied()).median;
    Ok(vec![
        Check::printed(
            "The keys' inner products, which the fit imposes",
            inputs.c,
            &by_rows(&keys.tr_mul(keys)),
        ),
        Check::equal("The targets' lengths, likewise", &lengths, &[1.0; 4]),
        Check::below(
            "Largest error of the fit, with 42 free numbers for 144",
            fit.largest_error(),
            rounding,
        ),
        // Both the fitted weights and the predicted ones were rounded.
        Check::below(
            "Largest error in sweep 4, predicted from sweeps 1 and 8 alone",
            largest(by_rows(&inputs.held_out_misses()?)),
            2.0 * rounding,
        ),
        Check::below(
            "Range of an entry over all patterns that round as printed, at the median",
            median,
            0.1,
        ),
        Check::below("The widest such range", largest(widths), 0.1),
    ])
}

fn unit_weights(inputs: &Inputs) -> Result<Vec<Check>> {
    let pairs = inputs.figure_2()?;
    let check = |snapshot: &Snapshot| {
        let what = format!("W after {}", words::count(snapshot.sweeps, "sweep"));
        let weights = by_rows(&trained(&pairs, inputs.stone_rate()?, snapshot.sweeps)?);
        Ok(Check::printed(&what, snapshot.unit_weights, &weights))
    };
    inputs.figure_3.iter().map(check).collect()
}

fn errors(inputs: &Inputs) -> Result<Vec<Check>> {
    let pairs = inputs.figure_2()?;
    let mut checks = Vec::new();
    for snapshot in inputs.figure_3 {
        let sweeps = words::count(snapshot.sweeps, "sweep");
        let check =
            |basis, printed, mse| Check::printed(&format!("{basis}, {sweeps}"), printed, &[mse]);
        let in_patterns = inputs.learner(snapshot.sweeps)?.mse();
        let in_units = pairs.mse(&trained(&pairs, inputs.stone_rate()?, snapshot.sweeps)?)?;
        checks.push(check("Pattern basis", snapshot.pattern_mse, in_patterns));
        checks.push(check("Unit basis", snapshot.unit_mse, in_units));
    }
    Ok(checks)
}
