//! A text file, workbook or Parquet file becomes named numeric columns.
//!
//! Files are read as people save them: with commas, semicolons, tabs, pipes or spaces, decimal
//! points or commas, titles, comments, blank rows and stray spaces. What could be read in two ways
//! is an [`Error`] that gives its place.
//!
//! ```
//! let text = "Field notes\n\ndog; mass; pitch\nRex; 31,5; 210\nPip; 4,2; 690\nBo; NA; 400\n";
//! let table = table::Table::from_reader(text.as_bytes())?;
//! let data = table.select(&["Pitch"], &[])?;
//!
//! assert_eq!(data.feature_names, ["mass"]);
//! assert_eq!(data.features.as_slice(), [31.5, 4.2]);
//! assert_eq!(data.targets.as_slice(), [210.0, 690.0]);
//! assert_eq!(data.notes[1], r#"left out 1 text column: "dog""#);
//! # Ok::<(), table::Error>(())
//! ```
//!
//! [`Options`] add tables with no header, categories and lags. A [`Recipe`] gives new rows the
//! same features.
//!
//! | Feature, on by default | Adds |
//! |---|---|
//! | `workbook` | Excel and OpenDocument workbooks |
//! | `polars` | Parquet files and data frames. Without it, the crate builds for a browser. |

mod account;
mod batch;
mod body;
mod cell;
mod column;
mod complete;
mod error;
#[cfg(feature = "polars")]
mod frame;
mod header;
mod kind;
mod limits;
mod lines;
mod matrix;
mod missing;
mod names;
mod options;
#[cfg(feature = "polars")]
mod parquet;
mod read;
mod recipe;
mod records;
mod select;
mod separator;
mod series;
mod setting;
mod shape;
mod source;
mod table;
mod totals;
mod variable;
#[cfg(feature = "workbook")]
mod workbook;

pub use account::{Finding, Sparse};
pub use error::{Error, Place};
#[cfg(feature = "polars")]
pub use frame::Frame;
pub use kind::Kind;
pub use limits::MAX_COLUMNS;
pub use matrix::Matrix;
pub use options::Options;
#[cfg(feature = "polars")]
pub use polars;
pub use select::{Recipe, Selection};
pub use setting::Setting;
pub use table::Table;
