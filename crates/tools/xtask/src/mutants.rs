//! Proof that the claims test the plain functions: a mistake in any of them fails its claim.
//!
//! The crates are copied, and each function gets a faulty twin of its body that a variable of the
//! environment turns on. So one build serves every mistake.

use std::collections::BTreeMap;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use serde_json::Value;
use toml::toml;

use crate::process::Run;
use crate::workspace;

/// A function of the equation map, a piece of its body, and a mistake to put in its place.
const MISTAKES: &[(&str, &str, &str)] = &[
    ("delta::hebb", "pairs.targets() *", "-pairs.targets() *"),
    ("delta::trial", "target - &*weights", "target + &*weights"),
    ("delta::trial", "&*weights + rate", "&*weights - rate"),
    (
        "delta::Pairs::errors",
        "targets - weights",
        "targets + weights",
    ),
    ("delta::Pairs::mse", "norm_squared()", "norm()"),
    ("delta::Correlations::descend", "as_stone", "as_bakker"),
    (
        "pattern_basis::ChangeOfBasis::to_patterns",
        "weights * keys",
        "weights * self.keys.transform().transpose()",
    ),
    (
        "pattern_basis::Learner::trial",
        "weights + self.eta",
        "weights - self.eta",
    ),
    ("pattern_basis::Learner::errors", ") - &self", ") + &self"),
    (
        "pattern_basis::Learner::error_change",
        "-self.eta",
        "self.eta",
    ),
    ("statlearn::plain::expected_step", "- eta", "+ eta"),
    (
        "statlearn::plain::expected_weights",
        "take(trials)",
        "take(trials + 1)",
    ),
    ("statlearn::plain::limit_by_series", "0..terms", "1..terms"),
    ("statlearn::plain::limit_by_inverse", ".try_inverse()?", ""),
    ("statlearn::plain::limit", "pseudo_inverse(r_i)?", "r_i"),
    ("statlearn::plain::expected_target", "* input", "* -input"),
    (
        "statlearn::plain::regression",
        "solve(&x.tr_mul(y))",
        "solve(&-x.tr_mul(y))",
    ),
    ("statlearn::plain::mse", "- 2.0", "+ 2.0"),
    (
        "statlearn::plain::mse_from_minimum",
        "weights - best",
        "weights + best",
    ),
    ("statlearn::plain::mse_by_modes", "least +", "-least +"),
    ("statlearn::plain::trajectory", "2.0 * ", ""),
    ("statlearn::plain::mode_decay", "2.0 * ", ""),
    ("statlearn::plain::is_stable", "1.0 /", "2.0 /"),
    ("border::plain::bordered", "u.transpose()", "-u.transpose()"),
    ("border::plain::residual", "- lambda", "+ lambda"),
    (
        "border::plain::residual_in_blocks",
        "+ beta * u",
        "- beta * u",
    ),
    (
        "border::plain::residual_in_blocks",
        "variance * beta",
        "variance",
    ),
    ("border::plain::old_rows", "+ beta", "- beta"),
    (
        "border::plain::new_row",
        "lambda - variance",
        "lambda + variance",
    ),
    ("border::plain::psi", "lambda - pole", "pole - lambda"),
    ("border::plain::left", "z * (z /", "(z /"),
    (
        "border::plain::roots",
        "lambda - variance",
        "lambda + variance",
    ),
];

/// The crates that are copied: those with plain functions, and those that use them.
const COPIED: [&str; 6] = [
    "border",
    "delta",
    "papers",
    "pattern_basis",
    "simulate",
    "statlearn",
];
const MAIN: &str = r#"fn main() {
    let ledger = papers::Ledger::check(&Default::default(), &[&std::env::args().nth(1).unwrap()]);
    println!("{}", ledger.holds());
}"#;

pub(crate) fn run() -> Result<()> {
    let folder = workspace::root().join("target/mutants");
    let map = equation_map()?;
    for function in map.keys() {
        ensure!(
            MISTAKES.iter().any(|it| it.0 == function),
            "no mistake is listed for {function}"
        );
    }
    copy_crates(&folder)?;
    for (number, &(function, right, wrong)) in MISTAKES.iter().enumerate() {
        let (file, _) = map
            .get(function)
            .with_context(|| format!("the map lacks {function}"))?;
        let code = mutated(
            &workspace::read(folder.join(file))?,
            function,
            number,
            right,
            wrong,
        );
        let code = code.with_context(|| format!("{function} does not hold `{right}`"))?;
        workspace::write(&folder.join(file), code)?;
    }
    add_documented_claim(&folder).context("docs/architecture.md's new claim has no place")?;
    let mut cargo = workspace::cargo();
    cargo.args([
        "build",
        "--package=mutants",
        "--target=host-tuple",
        "--message-format=json-render-diagnostics",
    ]);
    let messages = cargo
        .envs(rerun::package::build_environment()?)
        .current_dir(&folder)
        .read()?;
    let mut messages = messages.lines().flat_map(serde_json::from_str::<Value>);
    let built = messages.find_map(|it| it["executable"].as_str().map(String::from));
    let built = built.context("cargo built no program")?;

    let holds = |claim: &str, mistake: &str| -> Result<bool> {
        let mut program = Command::new(&built);
        Ok(program
            .arg(claim)
            .env("MISTAKE", mistake)
            .envs([rerun::package::library_path()?])
            .read()?
            == "true")
    };
    ensure!(
        holds("bakker.trace", "")?,
        "docs/architecture.md's new claim fails"
    );
    for (number, (function, right, wrong)) in MISTAKES.iter().enumerate() {
        let claim = &map[*function].1;
        ensure!(holds(claim, "")?, "{claim} fails with no mistake");
        let told = format!("`{wrong}` for `{right}` in {function}");
        ensure!(
            !holds(claim, &number.to_string())?,
            "{claim} still holds with {told}"
        );
        println!("ok   {claim} fails with {told}");
    }
    Ok(())
}

/// Follows the recipe for a new claim in the copy, since that is being built anyway.
fn add_documented_claim(folder: &Path) -> Option<()> {
    let recipe = workspace::read("docs/architecture.md").ok()?;
    let entry = recipe.split_once("```rust")?.1.split_once("```")?.0;
    let topic = folder.join("crates/papers/src/bakker/claims/eigenvalues.rs");
    let code = workspace::read(&topic).ok()?;
    let (head, entries) = code.split_once("entries: &[")?;
    workspace::write(&topic, format!("{head}entries: &[{entry}{entries}")).ok()
}

/// The file and the claim of each plain function.
fn equation_map() -> Result<BTreeMap<String, (String, String)>> {
    let row = |row: &str| {
        let cells: Vec<_> = row.split('|').map(str::trim).collect();
        let (function, file) = cells.get(3)?.strip_prefix("[`")?.split_once("`](../")?;
        let claim = cells[4].split('`').nth(1)?;
        Some((
            function.into(),
            (file.trim_end_matches(')').into(), claim.into()),
        ))
    };
    Ok(workspace::read("docs/equations.md")?
        .lines()
        .filter_map(row)
        .collect())
}

/// Makes a workspace of the copies, whose other crates are the checkout's own.
fn copy_crates(folder: &Path) -> Result<()> {
    workspace::clear(folder)?;
    let root = workspace::root();
    for name in COPIED {
        workspace::copy_folder(
            &root.join("crates").join(name),
            &folder.join("crates").join(name),
        )?;
    }
    let mut manifest = workspace::manifest()?;
    let shared = manifest["workspace"]
        .as_table_mut()
        .context("no workspace")?;
    shared.remove("default-members");
    shared["members"] = vec!["crates/*"].into();
    for (name, entry) in shared["dependencies"]
        .as_table_mut()
        .context("no dependencies")?
    {
        if let Some(toml::Value::String(path)) = entry.get_mut("path")
            && !COPIED.contains(&name.as_str())
        {
            *path = root.join(&*path).display().to_string();
        }
    }
    // Each claim is quick, so optimising the copies would cost more than it saves.
    let mut profile = rerun::package::profile()?;
    let tuned = profile["package"]
        .as_table_mut()
        .context("no dev profile")?;
    tuned.retain(|package, _| {
        !COPIED
            .iter()
            .any(|name| package.replace('-', "_").ends_with(name))
    });
    manifest["profile"] = toml! { dev = profile }.into();
    let main = toml! {
        package = { name = "mutants", edition = "2024" }
        dependencies.papers.workspace = true
    };
    workspace::write(&folder.join("Cargo.toml"), manifest.to_string())?;
    workspace::write(&folder.join("Cargo.lock"), workspace::read("Cargo.lock")?)?;
    workspace::write(&folder.join("crates/mutants/Cargo.toml"), main.to_string())?;
    workspace::write(&folder.join("crates/mutants/src/main.rs"), MAIN)
}

/// `code` with a faulty twin of the function's body before the body itself.
fn mutated(code: &str, function: &str, number: usize, right: &str, wrong: &str) -> Option<String> {
    let signature = code.find(&format!("pub fn {}(", function.rsplit(':').next()?))?;
    // rustfmt closes a function at the indentation at which it opens.
    let indent = &code[code[..signature].rfind('\n')?..signature];
    let start = signature + code[signature..].find("{\n")? + 2;
    let body = &code[start..start + code[start..].find(&format!("{indent}}}\n"))?];
    let twin = body.contains(right).then(|| body.replace(right, wrong))?;
    let is_on = format!(r#"std::env::var("MISTAKE").is_ok_and(|it| it == "{number}")"#);
    Some(format!(
        "{}#[allow(warnings)] if {is_on} {{ return {{ {twin} }}; }}\n{}",
        &code[..start],
        &code[start..]
    ))
}
