//! The docs that describe the ledger agree with it.

use papers::Ledger;

use crate::read;

#[test]
fn the_ledger_page_is_todays() {
    assert!(
        read("docs/ledger.md") == papers::claims(&[""]).markdown(),
        "docs/ledger.md is stale: run `cargo run -p deltalab --no-default-features -- check --markdown > docs/ledger.md`"
    );
}

#[test]
fn the_equation_map_covers_every_equation_with_real_claims() {
    let map = read("docs/equations.md");
    for (heading, equations) in [("## Stone", 13), ("## Bakker", 17)] {
        let rows = map
            .split_once(heading)
            .unwrap()
            .1
            .lines()
            .take_while(|line| !line.starts_with("## "));
        let rows: Vec<Vec<_>> = rows
            .map(|row| row.split('|').map(str::trim).collect())
            .collect();
        for equation in 1..=equations {
            let row = rows
                .iter()
                .find(|row| row.get(1) == Some(&equation.to_string().as_str()));
            let row = row.unwrap_or_else(|| panic!("{heading}: Eq. {equation} is missing"));
            assert!(
                Ledger::ids().any(|id| row[4].contains(&format!("`{id}`"))),
                "{row:?}"
            );

            // A function's cell is [`Type::name`](../path).
            let (name, path) = row[3].trim_end_matches(')').split_once("`](../").unwrap();
            let name = name.rsplit(':').next().unwrap();
            assert!(read(path).contains(&format!("pub fn {name}")), "{row:?}");
        }
    }
}
