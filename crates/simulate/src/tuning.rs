//! The one search by which every side of a comparison gets its rate.

/// The rate with the least `loss`, which must be positive.
///
/// The search walks from 0.001 in factors of 10, and then in smaller ones, so it has no grid whose
/// edge could hold it. A move must gain 1%, or chance would lead it on along a plateau.
pub fn best_rate(loss: impl Fn(f64) -> f64) -> f64 {
    let factors = [10.0, 0.1, 3.2, 0.32, 1.8, 0.56, 1.3, 0.75];
    walk(1e-3, &factors, 0.99, &loss).0
}

/// Multiplies the rate by each factor in turn, for as long as that brings the loss under this
/// `share` of what it was. It gives the last rate, and its loss.
pub(crate) fn walk(
    start: f64,
    factors: &[f64],
    share: f64,
    loss: &dyn Fn(f64) -> f64,
) -> (f64, f64) {
    let (mut best, mut least) = (start, loss(start));
    for factor in factors {
        while let Some(lower) = Some(loss(factor * best)).filter(|&it| it < share * least) {
            (best, least) = (factor * best, lower);
        }
    }
    (best, least)
}

/// The geometric mean, which one unlucky draw cannot dominate.
pub(crate) fn typical(losses: impl ExactSizeIterator<Item = f64>) -> f64 {
    let count = losses.len() as f64;
    f64::exp(losses.map(f64::ln).sum::<f64>() / count)
}
