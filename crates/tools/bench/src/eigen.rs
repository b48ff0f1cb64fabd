//! The rows that time `border`.

use anyhow::{Context, Result};
use border::{Bordering, Spectrum};
use nalgebra::{DMatrix, DVector};
use serde_json::json;

use crate::data::noise;
use crate::peers::Peers;
use crate::results::Row;

/// Every eigenvalue of a positive definite matrix: 2000 poles on the diagonal, and a border.
pub(crate) fn all_roots(peers: &mut Peers, peer: &'static str) -> Result<Row> {
    const POLES: usize = 2000;
    let mut poles = noise(POLES, 1, 1).add_scalar(2.0);
    poles.as_mut_slice().sort_by(f64::total_cmp);
    let couplings = noise(POLES, 1, 2) / (POLES as f64).sqrt();
    let variance = 1.0 + couplings.component_div(&poles).dot(&couplings);
    let arguments = json!({
        "poles": peers.share("poles", &poles)?,
        "couplings": peers.share("couplings", &couplings)?,
        "variance": variance,
    });

    let vector = |matrix: DMatrix<f64>| DVector::from_column_slice(matrix.as_slice());
    let (poles, couplings) = (vector(poles), vector(couplings));
    let solve = || Ok(Bordering::new(&poles, &couplings, variance)?);
    let solved = solve()?;
    let times = peers.race(peer, &arguments, solved.roots().as_slice(), solve)?;
    Ok(times.into())
}

/// The condition number without each of 300 features. Our time includes the decomposition.
pub(crate) fn drop_each(peers: &mut Peers) -> Result<Row> {
    let samples = noise(300, 900, 1);
    let mut r = &samples * samples.transpose() / 900.0;
    r.fill_upper_triangle_with_lower_triangle();
    let arguments = json!({"r": peers.share("r", &r)?});

    let solve = || -> Result<Vec<f64>> {
        let without = Spectrum::of(&r)?.drop_each();
        let conditions = without.iter().map(|extremes| extremes.condition_on_range());
        conditions
            .collect::<Option<_>>()
            .context("a condition number is missing")
    };
    let times = peers.race("eigvalsh each", &arguments, &solve()?, solve)?;
    Ok(times.into())
}
