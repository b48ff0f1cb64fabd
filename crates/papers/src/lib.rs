//! The claims and figures of two papers, computed.
//!
//! - G. O. Stone, "An Analysis of the Delta Rule and the Learning of Statistical Associations".
//! - R. R. N. Bakker, M. A. Kraaijveld, R. P. W. Duin and W. F. Schmidt, "On the Speed of Training
//!   Networks with Correlated Features".
//!
//! The [`Ledger`] puts each claim to the test. Each figure is a function of computed values, in
//! [`stone::figures`] or [`bakker::figures`], and [`figures`] calls them all with the usual inputs.
//!
//! ```
//! let ledger = papers::Ledger::check(&papers::Inputs::default(), &["bakker.fig1"]);
//! assert!(ledger.holds());
//! assert_eq!(ledger.claims()[0].verdict(), papers::Verdict::Erratum);
//! ```

pub mod bakker;
mod claim;
mod drawing;
pub mod examples;
pub mod features;
mod inputs;
mod ledger;
mod numbers;
pub mod stone;

use anyhow::Result;
use numerics::parallel;
use plot::Figure;

pub use claim::{Check, Claim, Verdict};
pub use inputs::{Inputs, matrix};
pub use ledger::{Ledger, claims};
pub use simulate::Spread;

/// Every published figure: the papers' four, and those of the notebooks.
pub fn figures() -> Result<Vec<Figure>> {
    let parts = [
        stone::published::all,
        bakker::published::all,
        features::published,
    ];
    let drawn = parallel::map(parts, |draw| draw());
    Ok(drawn.into_iter().collect::<Result<Vec<_>>>()?.concat())
}
