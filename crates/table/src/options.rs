//! How to read a file, and what to take from it.

use crate::error::Error;
use crate::limits::MAX_BYTES;
use crate::names;

/// An item of the lags: its column if it names one, its first lag if it is a range, and its last.
type Lags = (Option<String>, Option<usize>, usize);

/// How to read a file, and what to take from it.
///
/// Give the same options to reading and to selecting. Where the first row may hold either names
/// or data, the columns asked for decide.
///
/// ```
/// use table::{Options, Table};
///
/// let mut options = Options::new("1", "");
/// options.lags = "2".into();
/// let series = Table::from_reader_with("5\n11\n16\n23\n".as_bytes(), &options)?;
/// let data = series.select_with(&options)?;
///
/// assert_eq!(data.feature_names, ["1[-1]", "1[-2]"]);
/// assert_eq!(data.features, nalgebra::dmatrix![11.0, 5.0; 16.0, 11.0]);
/// assert_eq!(data.lines, [3, 4]);
/// # Ok::<(), table::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Options {
    /// The columns to predict, separated by commas.
    pub targets: String,
    /// The columns to predict from, separated by commas. With none and no lags, all the others.
    pub features: String,
    /// What is not to be a feature, separated by commas: columns, or single levels and lags such
    /// as `species=Gentoo` and `y[-2]`.
    pub exclude: String,
    /// Whether the table has a row of names, if known. Without one, the columns are `1`, `2`, …
    pub header: Option<bool>,
    /// Which sheet of a workbook to read. It is needed only if several hold a table.
    pub sheet: Option<String>,
    /// Whether text and Boolean columns become indicators named `COLUMN=LEVEL`. One that is named
    /// in `features` does in any case.
    pub encode: bool,
    /// Whether the model will have a bias, which stands for each encoded feature's first level.
    /// True by default.
    pub bias: bool,
    /// Earlier values to use as features, as `[COLUMN=]N,…`: those of the column, or else of the
    /// targets, 1 to N rows before. A column that is no target also gives its present value.
    /// Several counts for one column, or a range such as `3..5`, mean just those lags.
    pub lags: String,
    /// The cells, besides empty ones, that mean a missing value, separated by commas. They may be
    /// numbers, and they replace the usual list.
    pub missing: Option<String>,
    /// Whether rows that sum up others, such as totals and means, count as data.
    pub keep_totals: bool,
    /// The most memory that a table or a selection may take. 4 GB by default.
    pub max_bytes: u64,
}

impl Default for Options {
    fn default() -> Self {
        Self::new("", "")
    }
}

impl Options {
    /// Takes two lists of columns, each separated by commas.
    pub fn new(targets: &str, features: &str) -> Self {
        Self {
            targets: targets.to_owned(),
            features: features.to_owned(),
            exclude: String::new(),
            header: None,
            sheet: None,
            encode: false,
            bias: true,
            lags: String::new(),
            missing: None,
            keep_totals: false,
            max_bytes: MAX_BYTES,
        }
    }

    /// The line for a POSIX shell with which `deltalab diagnose` reads a file in this way.
    ///
    /// ```
    /// let line = table::Options::new("-y", "a b").command("-t.csv");
    /// assert_eq!(line, "deltalab diagnose ./-t.csv --target=-y --features 'a b'");
    /// ```
    pub fn command(&self, file: &str) -> String {
        let quoted = |text: &str| shlex::try_quote(text).unwrap_or_default().into_owned();
        let folder = if file.starts_with('-') { "./" } else { "" };
        let mut line = format!("deltalab diagnose {folder}{}", quoted(file));
        let given = |text| Some(text).filter(|text: &&String| !text.trim().is_empty());
        for (flag, value) in [
            ("target", Some(&self.targets)),
            ("features", given(&self.features)),
            ("exclude", given(&self.exclude)),
            ("sheet", self.sheet.as_ref()),
            ("lags", given(&self.lags)),
            ("missing", self.missing.as_ref()),
        ] {
            let link = |value: &String| if value.starts_with('-') { '=' } else { ' ' };
            line.extend(value.map(|value| format!(" --{flag}{}{}", link(value), quoted(value))));
        }
        let switches = [
            (" --header", self.header == Some(true)),
            (" --no-header", self.header == Some(false)),
            (" --encode", self.encode),
            (" --keep-totals", self.keep_totals),
            (" --no-bias", !self.bias),
        ];
        line.extend(switches.iter().filter(|it| it.1).map(|it| it.0));
        line
    }

    pub(crate) fn parsed_lags(&self) -> Result<Vec<Lags>, Error> {
        let (mut lags, mut item) = (Vec::new(), String::new());
        for piece in self.lags.split_inclusive(',') {
            item += piece;
            let whole = item.trim_end_matches(',');
            let (column, count) = whole.rsplit_once('=').unwrap_or(("", whole));
            let (first, last) = count.split_once("..").unzip();
            let [first, last] = [first, last.or(Some(count))].map(|it| Some(it?.trim().parse()));
            // A piece that ends in no count may be the start of a name that has a comma.
            if let (Ok(first), Some(Ok(last))) = (first.transpose(), last) {
                let column = Some(column.trim().to_owned()).filter(|name| !name.is_empty());
                lags.push((column, first, last));
                item.clear();
            }
        }
        match item.trim() {
            "" => Ok(lags),
            item => Err(Error::BadLags(item.to_owned())),
        }
    }

    /// Whether any columns are asked for, and all of them are among `names`.
    pub(crate) fn asks_among(&self, names: &[impl AsRef<str>]) -> bool {
        let names: Vec<_> = names.iter().map(AsRef::as_ref).collect();
        let lagged = self.parsed_lags().unwrap_or_default();
        let mut asked = names::split(&names, &self.targets);
        asked.extend(names::split(&names, &self.features));
        asked.extend(lagged.into_iter().filter_map(|(column, ..)| column));
        let is_found = |name: &String| !names::matches(&names, name).is_empty();
        !asked.is_empty() && asked.iter().all(is_found)
    }

    pub(crate) fn check_size(&self, bytes: u64) -> Result<(), Error> {
        match self.max_bytes {
            limit if bytes > limit => Err(Error::TooLarge { limit }),
            _ => Ok(()),
        }
    }
}
