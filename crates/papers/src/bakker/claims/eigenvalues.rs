//! Section 3: the eigenvalues of the bordered matrix.

use anyhow::{Result, ensure};
use border::{Bordering, plain};
use data::Printed;
use nalgebra::DVector;
use rand::RngExt;

use super::certified::{eigenvalues, ratio, spectrum};
use crate::claim::{Check, Entry, Gap, Topic, Verdict};
use crate::examples::random_matrix;
use crate::inputs::{Inputs, matrix};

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

fn original(inputs: &Inputs) -> Result<Vec<Check>> {
    let r = matrix(inputs.r)?;
    let eigenvalues = eigenvalues(&r)?;
    let printed: Vec<_> = inputs.before.strings().map(Printed).collect();
    ensure!(
        printed.len() == 3 && eigenvalues.len() == 3,
        "Figure 1 starts from three eigenvalues"
    );
    let [first, second, third] = [0, 1, 2].map(|j| [eigenvalues[j]]);
    let rounded = (100.0 * second[0]).round() / 100.0;
    Ok(vec![
        Check::printed("The smallest", printed[0], &first),
        Check::misprinted("The second", printed[1], &second),
        Check::printed("The largest", printed[2], &third),
        Check::equal("The second, rounded", &[rounded], &[8.6]),
        Check::below(
            "Its distance from print, which is less than one unit of the last digit",
            (second[0] - printed[1].values()[0]).abs(),
            2.0 * printed[1].tolerance(),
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
    let check = Check::printed("The roots of Eq. 17", inputs.after, eq17.roots().as_slice());
    Ok(vec![check])
}

fn eq_17(inputs: &Inputs) -> Result<Vec<Check>> {
    let (whole, r) = (inputs.bordered()?, matrix(inputs.r)?);
    let (old, n) = (spectrum(&r)?, r.nrows());
    let (u, variance) = (whole.column(n).rows(0, n).into_owned(), whole[(n, n)]);
    let couplings = old.vectors().tr_mul(&u);
    let (poles, couplings) = (old.values().as_slice(), couplings.as_slice());
    let roots = plain::roots(poles, couplings, variance);

    // Any multiple of an eigenvector is one too, so β is ours to choose.
    const BETA: f64 = 0.5;
    let (mut sides, mut eigenpairs, mut steps) = (Vec::new(), Vec::new(), Vec::new());
    for &root in &roots {
        let psi = plain::psi(poles, couplings, root, BETA);
        let omega = old.vectors() * DVector::from_column_slice(&psi);
        let vector = omega.push(BETA);
        let relative = |residual: f64| Gap::new(residual, root * vector.norm());
        let (left, right) = (plain::left(poles, couplings, root), root - variance);
        sides.push(Gap::new(left - right, root));
        eigenpairs.push(relative(plain::residual(&whole, root, &vector).norm()));
        let (upper, lower) = plain::residual_in_blocks(&r, &u, variance, root, &omega, BETA);
        let eq_13 = plain::old_rows(poles, couplings, root, &psi, BETA);
        let eq_14 = plain::new_row(couplings, variance, root, &psi, BETA);
        steps.extend(eq_13.into_iter().map(relative));
        steps.extend([upper.norm(), lower, eq_14].map(relative));
    }
    Ok(vec![
        Check::zero("Gap between the two sides of Eq. 17 at its roots", sides),
        Check::zero(
            "Gap between R Q′ and λ′ Q′, with Q′ from Eq. 15",
            eigenpairs,
        ),
        Check::equal(
            "The roots, against the whole matrix's eigenvalues",
            &roots,
            eigenvalues(&whole)?.as_slice(),
        ),
        Check::zero("Gap between the two sides of Eqs. 12, 13 and 14", steps),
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
            eigenvalues(&r.view((0, 0), (n, n)).into())?,
            eigenvalues(&r)?,
        );
        let mut below = 0.0;
        for value in (0..=2 * n).map(|k| [&new, &old][k % 2][k / 2]) {
            breaches.push(Gap::new(f64::max(below - value, 0.0), r.trace()));
            below = value;
        }
    }
    Ok(vec![
        Check::zero(
            "The most by which 0 ≤ λ′₁ ≤ λ₁ ≤ λ′₂ ≤ … fails, in 200 random correlation matrices",
            breaches,
        ),
        Check::rising(
            "λmax/λmin in Figure 1, before and after",
            &[ratio(&matrix(inputs.r)?)?, ratio(&inputs.bordered()?)?],
        ),
    ])
}

fn uncorrelated(inputs: &Inputs) -> Result<Vec<Check>> {
    let r = matrix(inputs.r)?;
    let (old, n) = (eigenvalues(&r)?, r.nrows());
    let (low, middle, high) = (old.min(), old.mean(), old.max());
    let with = |variance: f64| {
        let mut whole = r.clone().resize(n + 1, n + 1, 0.0);
        whole[(n, n)] = variance;
        whole
    };
    let growth = |variance: f64| ratio(&with(variance)).map(|after| after / (high / low));
    // The sums of their first n + 1 powers fix n + 1 numbers, and a trace needs no solver.
    let (claimed, powers) = (old.push(middle), 1..=u32::try_from(n + 1)?);
    let power_sums = powers.map(|k| {
        let trace = with(middle).pow(k).trace();
        let sum = claimed.map(|lambda| lambda.powi(k as i32)).sum();
        Gap::new(sum - trace, trace)
    });
    Ok(vec![
        Check::zero(
            "With U = 0, the gap between the new eigenvalues and the old ones with σ² added, compared by their power sums",
            power_sums,
        ),
        Check::equal(
            "The factor by which λmax/λmin grows, when σ² is λmin, lies between, or is λmax",
            &[growth(low)?, growth(middle)?, growth(high)?],
            &[1.0; 3],
        ),
        Check::above("That factor when σ² is 0.9 λmin", growth(0.9 * low)?, 1.0),
        Check::above("That factor when σ² is 1.1 λmax", growth(1.1 * high)?, 1.0),
    ])
}
