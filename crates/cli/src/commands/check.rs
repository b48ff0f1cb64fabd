use anyhow::{Result, ensure};
use papers::{Check, Claim, Inputs, Ledger};
use serde_json::{Value, json};

use crate::{Outcome, output};

/// Put the papers' claims to the test, and print the ledger
#[derive(clap::Args)]
#[command(after_help = "Examples:
  deltalab check                    every claim of both papers
  deltalab check bakker.fig1        the two claims on Bakker's Figure 1
  deltalab check --seed 7 --json    other random examples, for a script")]
pub(crate) struct Args {
    /// Only the claims whose id starts with this, such as `stone` or `bakker.fig1`
    id_prefix: Option<String>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    /// Print a Markdown page
    #[arg(long, conflicts_with = "json")]
    markdown: bool,
    /// Seed the random examples and simulations with this
    #[arg(long, value_name = "N", default_value_t = Inputs::default().seed)]
    seed: u64,
}

pub(crate) fn run(args: &Args) -> Result<Outcome> {
    let mut inputs = Inputs::default();
    inputs.seed = args.seed;
    let prefix = args.id_prefix.as_deref().unwrap_or_default();
    let ledger = Ledger::check(&inputs, &[prefix]);
    ensure!(
        !ledger.claims().is_empty(),
        "no claim's id starts with {prefix:?}. The ids are {}",
        Ledger::ids().collect::<Vec<_>>().join(", ")
    );

    if args.json {
        output::print(json!({
        "version": env!("CARGO_PKG_VERSION"),
        "seed": args.seed,
        "ok": ledger.holds(),
        "claims": ledger.claims().iter().map(claim_json).collect::<Value>(),
        }))?;
    } else if args.markdown {
        output::print(ledger.markdown().trim_end())?;
    } else {
        output::print(&ledger)?;
    }
    Ok(if ledger.holds() {
        Outcome::Done
    } else {
        Outcome::Failed
    })
}

fn claim_json(claim: &Claim) -> Value {
    let check_json = |check: &Check| {
        json!({
            "what": check.what,
            "computed": check.computed,
            "counterexample": check.is_counterexample,
            "ok": check.holds,
        })
    };
    json!({
        "id": claim.id(),
        "verdict": claim.verdict().to_string(),
        "ok": claim.holds(),
        "changes_a_result": claim.changes_a_result(),
        "printed": claim.printed(),
        "computed": claim.computed(),
        "place": claim.place(),
        "statement": claim.statement(),
        "explanation": claim.explanation(),
        "checks": claim.checks().iter().map(check_json).collect::<Value>(),
    })
}
