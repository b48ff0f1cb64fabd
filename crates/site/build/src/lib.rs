//! The site and its tests. The Python in `book` makes the pages. See `docs/site.md`.

mod engine;
mod node;

use std::fs;
use std::path::{self, Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use rerun::process::Run;
use rerun::workspace;

pub use node::lint_js;

/// Marks a folder as one that we made, and so may replace.
const MARK: &str = ".deltalab-site";

/// Gives the command that runs a Python module, with the pinned packages.
pub type Python<'a> = &'a dyn Fn(&str) -> Command;

/// The flags of `cargo xtask site`.
#[derive(clap::Args)]
pub struct Options {
    /// Also write the whole book as one PDF, with Chromium
    #[arg(long)]
    pdf: bool,
    /// Then test it in Chromium
    #[arg(long)]
    check: bool,
    /// With --check, also write the PDF, and test in Firefox and WebKit
    #[arg(long, requires = "check")]
    slow: bool,
    /// Then time drags, playing, edits and exercises
    #[arg(long)]
    bench: bool,
    /// Then record the README's animation
    #[arg(long)]
    film: bool,
    /// A new or empty folder, or an earlier site [default: target/site]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
}

impl Options {
    /// Whether Python should have the packages that print and film. A check runs beside the lints,
    /// which install those anyway.
    pub fn drives_a_browser(&self) -> bool {
        self.pdf || self.check || self.film
    }
}

/// Writes the site, and then does what the flags ask.
pub fn run(options: &Options, python: Python) -> Result<()> {
    let out = options.out.as_deref();
    let site = out.map_or(Ok(workspace::root().join("target/site")), path::absolute)?;
    let built = engine::build(options.check)?;
    node::bundle(&built)?;
    replace(&site, |fresh| {
        python("book")
            .args([workspace::root(), &built, fresh])
            .args((options.pdf || options.slow).then_some("--pdf"))
            .run()
    })?;
    println!("Wrote the site: {}", site.join("index.html").display());

    if options.check {
        node::test(&site, options.slow)?;
    }
    if options.bench {
        node::script("bench.js", &site)?.run()?;
    }
    if options.film {
        let frames = tempfile::tempdir()?;
        node::script("film.js", &site)?.arg(frames.path()).run()?;
        let film = workspace::root().join("docs/drag.gif");
        python("browser.film").args([frames.path(), &film]).run()?;
    }
    Ok(())
}

/// Puts a folder filled by `fill` in place of `out`, once it is whole.
fn replace(out: &Path, fill: impl FnOnce(&Path) -> Result<()>) -> Result<()> {
    let cannot = || format!("cannot write the site to {}", out.display());
    fs::create_dir_all(out).with_context(cannot)?;
    let out = out.canonicalize()?;
    ensure!(
        out.join(MARK).exists() || fs::read_dir(&out)?.next().is_none(),
        "{} holds other files: choose an empty folder",
        out.display()
    );
    let scratch = tempfile::tempdir_in(out.parent().with_context(cannot)?).with_context(cannot)?;
    let fresh = scratch.path().join("site");
    workspace::write(&fresh.join(MARK), "")?;
    fill(&fresh)?;
    fs::remove_dir_all(&out)?;
    Ok(fs::rename(fresh, out)?)
}

#[cfg(test)]
mod tests {
    use anyhow::bail;

    use super::*;

    #[test]
    fn only_a_whole_site_replaces_only_a_site() {
        let folder = tempfile::tempdir().unwrap();
        let out = folder.path().join("site");
        let page = |name: &'static str| move |at: &Path| workspace::write(&at.join(name), "");
        replace(&out, page("old")).unwrap();
        replace(&out, page("new")).unwrap();
        assert!(replace(&out, |_| bail!("broken")).is_err());
        assert!(replace(folder.path(), page("other")).is_err());
        assert!(out.join("new").exists() && !out.join("old").exists());
    }
}
