//! Section 3: the eigenvalues of the bordered matrix.

use anyhow::{Context, Result, ensure};
use border::{Bordering, Spectrum};
use data::Printed;
use nalgebra::DVector;
use rand::RngExt;

use crate::examples::random_matrix;
use crate::ledger::{Entry, Topic};
use crate::numbers::largest;
use crate::{Check, Inputs, Verdict, matrix};

pub(super) const TOPIC: Topic = Topic {
    module: module_path!(),
    notebook: "07-adding-a-feature",
    entries: &[
        Entry {
            id: "bakker.fig1.original",
            place: "Figure 1",
            statement: "The 3×3 matrix has the eigenvalues 4.58, 8.59 and 16.83.",
            verdict: Verdict::Erratum,
            explanation: Some(
                "The second is 8.5956, which rounds to 8.60. Nothing else depends on it.",
            ),
            section: "Where the two sides cross",
            test: original,
        },
        Entry {
            id: "bakker.fig1.bordered",
            place: "Figure 1",
            statement: "Bordered with (1, 2, 3, 20), it has the eigenvalues 4.57, 8.57, 14.42 and 22.45.",
            verdict: Verdict::Reproduced,
            explanation: None,
            section: "Where the two sides cross",
            test: bordered,
        },
        Entry {
            id: "bakker.eq17",
            place: "Eqs. 10–17",
            statement: "The roots of Eq. 17, with the vectors of Eq. 15, are the eigenpairs of the bordered matrix.",
            verdict: Verdict::Reproduced,
            explanation: None,
            section: "Where the two sides cross",
            test: eq_17,
        },
        Entry {
            id: "bakker.interlacing",
            place: "After Eq. 17",
            statement: "New and old eigenvalues interlace and none is negative, so λmax/λmin never falls.",
            verdict: Verdict::Reproduced,
            explanation: None,
            section: "Interlacing",
            test: interlacing,
        },
        Entry {
            id: "bakker.uncorrelated",
            place: "After Eq. 17",
            statement: "An uncorrelated feature keeps the old eigenvalues and, if it is properly scaled, their ratio.",
            verdict: Verdict::Reproduced,
            explanation: None,
            section: "Correlation and scale",
            test: uncorrelated,
        },
    ],
};

/// λmax/λmin before and after.
pub(super) fn ratios(eq17: &Bordering) -> Result<[f64; 2]> {
    let (before, after) = eq17
        .condition_before()
        .zip(eq17.condition_after())
        .context("R is not positive definite")?;
    Ok([before, after])
}

fn original(inputs: &Inputs) -> Result<Vec<Check>> {
    let r = matrix(inputs.r)?;
    let eigenvalues = Spectrum::of(&r)?.values().clone();
    let printed: Vec<_> = inputs.before.strings().map(Printed).collect();
    ensure!(
        printed.len() == 3 && eigenvalues.len() == 3,
        "Figure 1 starts from three eigenvalues"
    );
    let [first, second, third] = [0, 1, 2].map(|j| [eigenvalues[j]]);
    Ok(vec![
        Check::printed("The smallest", printed[0], &first),
        Check::misprinted("The second", printed[1], &second),
        Check::printed("The largest", printed[2], &third),
        Check::equal(
            "The second, rounded",
            &[(100.0 * second[0]).round() / 100.0],
            &[8.6],
        ),
        Check::equal(
            "Their sum and product, against the trace and determinant",
            &[eigenvalues.sum(), eigenvalues.product()],
            &[r.trace(), r.determinant()],
        ),
    ])
}

fn bordered(inputs: &Inputs) -> Result<Vec<Check>> {
    let eq17 = Bordering::of(&inputs.bordered()?)?;
    Ok(vec![Check::printed(
        "The roots of Eq. 17",
        inputs.after,
        eq17.roots().as_slice(),
    )])
}

fn eq_17(inputs: &Inputs) -> Result<Vec<Check>> {
    let (whole, old) = (inputs.bordered()?, Spectrum::of(&matrix(inputs.r)?)?);
    let (eq17, n) = (Bordering::of(&whole)?, old.values().len());
    let couplings = old.vectors().tr_mul(&whole.column(n).rows(0, n));
    let residual = |&root: &f64| {
        let psi = couplings.zip_map(old.values(), |coupling, pole| coupling / (root - pole));
        let vector = (old.vectors() * psi).push(1.0).normalize();
        (&whole * &vector - root * &vector).norm()
    };
    Ok(vec![
        Check::zero(
            "Gap between the two sides of Eq. 17 at its roots",
            eq17.roots()
                .iter()
                .map(|&root| eq17.left(root) - eq17.right(root)),
        ),
        Check::zero(
            "Gap between R Q′ and λ′ Q′, with Q′ from Eq. 15",
            eq17.roots().iter().map(residual),
        ),
        Check::equal(
            "The roots' sum, against the trace",
            &[eq17.roots().sum()],
            &[whole.trace()],
        ),
    ])
}

fn interlacing(inputs: &Inputs) -> Result<Vec<Check>> {
    // Both spectra come from whole decompositions, since a solver of Eq. 17 interlaces by design.
    let mut rng = inputs.rng();
    let mut breaches = Vec::new();
    for _ in 0..200 {
        let n = rng.random_range(1..8);
        let rows = random_matrix(rng.random_range(1..16), n + 1, &mut rng);
        let r = rows.tr_mul(&rows);
        let (old, new) = (
            Spectrum::of(&r.view((0, 0), (n, n)).into())?,
            Spectrum::of(&r)?,
        );
        let order = [0.0]
            .into_iter()
            .chain((0..=2 * n).map(|k| [new.values(), old.values()][k % 2][k / 2]));
        let order: Vec<f64> = order.collect();
        breaches.push(largest(
            order.windows(2).map(|pair| (pair[0] - pair[1]).max(0.0)),
        ));
    }
    Ok(vec![
        Check::zero(
            "Largest breach of 0 ≤ λ′₁ ≤ λ₁ ≤ λ′₂ ≤ … in 200 random correlation matrices",
            breaches,
        ),
        Check::rising(
            "λmax/λmin in Figure 1, before and after",
            &ratios(&Bordering::of(&inputs.bordered()?)?)?,
        ),
    ])
}

fn uncorrelated(inputs: &Inputs) -> Result<Vec<Check>> {
    let r = matrix(inputs.r)?;
    let (old, n) = (Spectrum::of(&r)?.values().clone(), r.nrows());
    let (low, middle, high) = (old.min(), old.mean(), old.max());
    // The whole matrix is decomposed, since a solver of Eq. 17 keeps uncoupled modes by design.
    let add = |variance: f64| -> Result<DVector<f64>> {
        let mut whole = r.clone().resize(n + 1, n + 1, 0.0);
        whole[(n, n)] = variance;
        Ok(Spectrum::of(&whole)?.values().clone())
    };
    let growth = |variance: f64| add(variance).map(|new| new.max() / new.min() / (high / low));
    let mut expected = old.push(middle);
    expected.as_mut_slice().sort_by(f64::total_cmp);
    Ok(vec![
        Check::equal(
            "Eigenvalues with U = 0, against the old ones and σ²",
            add(middle)?.as_slice(),
            expected.as_slice(),
        ),
        Check::equal(
            "Growth of λmax/λmin with σ² at λmin, between, and at λmax",
            &[growth(low)?, growth(middle)?, growth(high)?],
            &[1.0; 3],
        ),
        Check::above("With σ² at 0.9 λmin", growth(0.9 * low)?, 1.0),
        Check::above("With σ² at 1.1 λmax", growth(1.1 * high)?, 1.0),
    ])
}
