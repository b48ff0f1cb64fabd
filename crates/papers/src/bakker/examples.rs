//! The problems that the ledger and the figures both put the paper's claims to.

use anyhow::{Result, ensure};
use border::{Bordering, Spectrum};
use delta::{Pairs, Rate};
use nalgebra::{DMatrix, dmatrix, dvector};
use rand_pcg::Pcg64;
use statlearn::Moments;

use super::Network;
use crate::examples::random_matrix;

/// Stone's η = 1/λmax, which is half of Eq. 9's bound.
pub(super) fn half_bound(moments: &Moments) -> Result<Rate> {
    Ok(Rate::stone(1.0 / moments.modes()?.eigenvalues().max())?)
}

/// The target x₁ − x₂ of two much alike inputs: with those alone, with a third that is nearly a
/// multiple of the target, and with a third that is exactly one.
pub(super) fn helpful_feature() -> Result<[Moments; 3]> {
    let with = |c: f64| {
        let r = dmatrix![1.0, 0.9, c; 0.9, 1.0, -c; c, -c, 1.0];
        Moments::linear(&r, &dmatrix![1.0, -1.0, 0.0], 0.0)
    };
    let (near, exact) = (with(0.223)?, with(0.05_f64.sqrt())?);
    Ok([near.select(&[0, 1])?, near, exact])
}

/// A network of two inputs, and the same with a third, each with pairs that it fits exactly.
pub(super) fn at_a_minimum(network: Network, x: DMatrix<f64>) -> Result<[(Network, Pairs); 2]> {
    let first_two = x.rows(0, 2).into_owned();
    let targets = network.respond(&first_two)?;
    let wider = (network.with_new_input(), Pairs::new(x, targets.clone())?);
    Ok([(network, Pairs::new(first_two, targets)?), wider])
}

/// Three tanh units at a minimum, and a third feature that is nearly a multiple of the others' sum.
pub(super) fn small_network(rng: &mut Pcg64) -> Result<[(Network, Pairs); 2]> {
    let hidden = dmatrix![1.0, -0.5; 0.4, 1.2; -1.1, 0.9];
    let network = Network::new(hidden, dvector![1.0, -0.8, 0.6])?;
    let mixing = dmatrix![1.0, 0.0, 0.0; 0.0, 1.0, 0.0; 0.7, 0.7, 0.1];
    at_a_minimum(network, mixing * random_matrix(3, 200, rng))
}

/// The modes of a reader's matrix, unless it is not that of independent features of a workable size.
pub fn independent(r: &DMatrix<f64>) -> Result<Spectrum> {
    let spectrum = Spectrum::of(r)?;
    let (least, largest) = (spectrum.values()[0], spectrum.values().amax());
    ensure!(
        least > 1e-14 * largest,
        "R has the eigenvalue {}, but independent features give only ones clearly above 0: weaken the correlations.",
        report::significant(least, 3)
    );
    let is_workable = (1e-100..1e100).contains(&largest);
    ensure!(is_workable, "Rescale R, to between 1e-100 and 1e100.");
    Ok(spectrum)
}

/// A feature like this one, with its couplings stretched to give the correlation `rho`.
pub fn with_feature(like: &Bordering, rho: f64, variance: f64) -> Result<Bordering> {
    ensure!(rho.abs() <= 1.0, "ρ must lie between −1 and 1.");
    // A U of zeros has no direction, so then we couple to all modes alike.
    let direction = like.couplings().try_normalize(0.0);
    let direction = direction.unwrap_or(like.poles().map(|_| 1.0));
    let predicted = direction.dot(&direction.component_div(like.poles()));
    let couplings = direction * rho * (variance / predicted).sqrt();
    Ok(Bordering::new(like.poles(), &couplings, variance)?)
}
