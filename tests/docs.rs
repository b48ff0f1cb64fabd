//! The docs that describe the ledger agree with it.

use papers::Ledger;

use crate::{between, read};

#[test]
fn the_ledger_page_is_todays() {
    assert!(
        read("docs/ledger.md") == crate::ledger().markdown(),
        "docs/ledger.md is stale: run `cargo run -p deltalab --no-default-features -- check --markdown > docs/ledger.md`"
    );
}

#[test]
fn the_equation_map_covers_every_equation_with_real_claims() {
    let map = read("docs/equations.md");
    for (heading, equations) in [("## Stone", 13), ("## Bakker", 17)] {
        let table = map.split_once(heading).unwrap().1;
        let table = table.split("\n## ").next().unwrap();
        for equation in 1..=equations {
            let row = between(table, &format!("\n| {equation} |"), "\n");
            let claims = row.split('|').nth(2).unwrap();
            let is_named = |id| claims.contains(&format!("`{id}`"));
            assert!(Ledger::ids().any(is_named), "{row}");
        }
    }
}

#[test]
fn each_function_of_the_equation_map_is_in_its_file() {
    let map = read("docs/equations.md");
    let links = map
        .split("[`")
        .filter_map(|it| it.split_once("`](../crates/"));
    let mut count = 0;
    for (function, rest) in links {
        let code = read(&format!("crates/{}", rest.split_once(')').unwrap().0));
        let name = function.rsplit(':').next().unwrap();
        let is_defined = |next| code.contains(&format!("pub fn {name}{next}"));
        assert!(is_defined('(') || is_defined('<'), "{function}");
        count += 1;
    }
    assert!(count > 33);
}
