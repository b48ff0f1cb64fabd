//! The results, as a table and as JSON.

use report::Table;
use serde::Serialize;
use serde_json::{Map, Value, json};

use crate::measure::{Comparison, geometric_mean};

/// The peer of the rows whose ratios are summed up by a geometric mean.
pub(crate) const LOOP: &str = "numba";

#[derive(Default, Serialize)]
pub(crate) struct Row {
    #[serde(flatten)]
    pub(crate) main: Comparison,
    pub(crate) note: String,
    /// Other peers.
    pub(crate) beside: Vec<Comparison>,
    /// The shapes of which this row is the geometric mean, if it is one.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(crate) shapes: Vec<Shape>,
}

#[derive(Serialize)]
pub(crate) struct Shape {
    pub(crate) inputs: usize,
    pub(crate) outputs: usize,
    #[serde(flatten)]
    pub(crate) times: Comparison,
    /// For a streamed table, the seconds that it takes merely to read it.
    pub(crate) read_once: Option<f64>,
}

impl From<Comparison> for Row {
    fn from(main: Comparison) -> Self {
        Self {
            main,
            ..Self::default()
        }
    }
}

pub(crate) fn json(rows: &[(&str, Row)], peers: &str) -> Value {
    let by_name = |value: fn(&Row) -> Value| {
        Map::from_iter(
            rows.iter()
                .map(|(name, row)| (name.to_string(), value(row))),
        )
    };
    json!({
        "ratios": by_name(|row| json!(row.main.ratio())),
        "lms_geometric_mean": mean_against_loop(rows),
        "rows": by_name(|row| json!(row)),
        "peers": peers,
    })
}

pub(crate) fn text(rows: &[(&str, Row)], peers: &str) -> String {
    let cells = |name: &str, it: &Comparison, note: &str| {
        let [ours, theirs, ratio] =
            [it.ours * 1e3, it.theirs * 1e3, it.ratio()].map(|number| format!("{number:.2}"));
        let difference = format!("{:.0e}", it.difference);
        [name, it.peer, &ours, &theirs, &ratio, &difference, note].map(String::from)
    };
    let header = ["row", "peer", "ours, ms", "peer, ms", "ratio", "differ", ""];
    let mut table = Table::new("Median times, and the peer's over ours", header);
    for (name, row) in rows {
        table = table.row(cells(name, &row.main, &row.note));
        table = table.rows(row.beside.iter().map(|other| cells("", other, "")));
    }
    let mean =
        mean_against_loop(rows).map(|it| format!("Geometric mean against {LOOP}: {it:.2}\n"));
    format!(
        "{}\n{}Peers: {peers}",
        table.text(),
        mean.unwrap_or_default()
    )
}

fn mean_against_loop(rows: &[(&str, Row)]) -> Option<f64> {
    let mains = rows.iter().map(|(_, row)| &row.main);
    let ratios = mains.filter(|it| it.peer == LOOP).map(Comparison::ratio);
    (ratios.clone().count() > 1).then(|| geometric_mean(ratios))
}

#[test]
fn a_ratio_is_the_peers_time_over_ours() {
    let rows = [("a", LOOP, 1.0), ("b", LOOP, 4.0), ("c", "dgemm", 9.0)];
    let rows = rows.map(|(name, peer, theirs)| {
        let times = Comparison {
            peer,
            ours: 2.0,
            theirs,
            difference: 0.0,
        };
        (name, times.into())
    });
    let ratios = json!({"a": 0.5, "b": 2.0, "c": 4.5});
    assert_eq!(json(&rows, "")["ratios"], ratios);
    assert!(text(&rows, "").contains("against numba: 1.00"));
}
