//! What runs on Node.js: the bundler, the linters of the site's scripts, and its tests.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result};
use rerun::process::Run;
use rerun::workspace;

const FOLDER: &str = "crates/site/build";

/// Runs Biome and tsc. With `fix`, Biome also formats the scripts.
pub fn lint_js(fix: bool) -> Result<()> {
    node()?
        .args(["node_modules/@biomejs/biome/bin/biome", "check"])
        .args(["--error-on-warnings", "--config-path=."])
        .args(["browser", "scripts", "bundle.js"])
        .args(fix.then_some("--write"))
        .run()?;
    node()?.arg("node_modules/typescript/bin/tsc").run()
}

/// Joins the modules in `scripts` into the classic scripts that a page loads.
pub(super) fn bundle(out: &Path) -> Result<()> {
    node()?.arg("bundle.js").arg(out).run()
}

/// Runs each `*.test.js`, which Node.js finds by that name: in Chromium, and if `slow` in Firefox and WebKit too.
pub(super) fn test(site: &Path, slow: bool) -> Result<()> {
    node()?
        .args(["--test", "--test-concurrency=2", "--test-reporter=spec"])
        .env("DELTALAB_SITE", site)
        .envs(slow.then_some(("DELTALAB_BROWSERS", "chromium,firefox,webkit")))
        .run()
}

/// The command for a script in `browser`, which reads the site in the folder `site`.
pub(super) fn script(name: &str, site: &Path) -> Result<Command> {
    let mut node = node()?;
    node.arg(Path::new("browser").join(name))
        .env("DELTALAB_SITE", site);
    Ok(node)
}

/// Node.js, once the pinned packages are installed.
fn node() -> Result<Command> {
    let folder = workspace::root().join(FOLDER);
    let pins = workspace::read(folder.join("package-lock.json"))?;
    let installed = folder.join("node_modules/.pins");
    if !fs::read_to_string(&installed).is_ok_and(|old| old == pins) {
        Command::new(if cfg!(windows) { "npm.cmd" } else { "npm" })
            .args(["ci", "--ignore-scripts", "--no-audit", "--no-fund"])
            .current_dir(&folder)
            .run()
            .context("this needs Node.js 20 or later, with npm")?;
        workspace::write(&installed, pins)?;
    }
    let mut node = Command::new("node");
    node.current_dir(folder);
    Ok(node)
}
