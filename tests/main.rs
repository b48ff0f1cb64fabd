//! Tests of the project as a whole. Each library tests its own mathematics.

mod article;
mod docs;
mod figures;
mod ledger;
mod numbers;
mod races;
mod stone;

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

fn project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(path)
}

fn read(path: &str) -> String {
    std::fs::read_to_string(project(path)).unwrap_or_else(|error| panic!("{path}: {error}"))
}

/// The whole ledger takes seconds to check, so the tests share it.
fn ledger() -> &'static papers::Ledger {
    static LEDGER: LazyLock<papers::Ledger> = LazyLock::new(|| papers::claims(&[""]));
    &LEDGER
}

/// The text between the first `before` and the next `after`.
fn between<'a>(text: &'a str, before: &str, after: &str) -> &'a str {
    let rest = text.split_once(before).expect(before).1;
    rest.split_once(after).expect(after).0
}
