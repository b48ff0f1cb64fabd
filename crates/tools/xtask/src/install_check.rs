//! Proof that the project can be installed and depended on, away from the checkout.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use serde_json::Value;
use toml::{Table, toml};

use crate::process::Run;
use crate::workspace::{self, write};

const VERSION: &str = env!("CARGO_PKG_VERSION");
const BINARY: &str = "deltalab";
const LIGHT: [&str; 3] = ["--no-default-features", "--features", "light"];
const MATHS: [&str; 4] = ["border", "delta", "pattern-basis", "statlearn"];
const FIGURES: [&str; 4] = ["stone-1", "stone-2", "stone-3", "bakker-1"];

pub(crate) fn run() -> Result<()> {
    let scratch = tempfile::tempdir()?;
    let scratch = scratch.path();

    let url = format!("file://{}", workspace::root().display());
    let mut install = cargo(scratch, "install");
    // It runs only twice, so optimising our crates would cost more than it saves.
    for (package, _) in workspace::libraries()? {
        install.args([
            "--config",
            &format!("profile.dev.package.{package}.opt-level=0"),
        ]);
    }
    try_binary(install.args(["--git", &url, BINARY]).args(LIGHT))?;
    println!("ok   the last commit, installed light from git, runs `reproduce` and `diagnose`");

    unpack_packages(scratch)?;
    let folder = unpacked(scratch, BINARY);
    // Points its lock file at the unpacked packages, and keeps every other version.
    cargo(&folder, "fetch").run()?;
    try_binary(cargo(&folder, "install").args(["--path", "."]))?;
    println!("ok   the working tree, installed from packages, runs `reproduce` and `diagnose`");

    require_none_of(&["polars"], cargo(&folder, "tree").args(LIGHT))?;
    println!("ok   the light install has no polars");

    for name in MATHS {
        let folder = unpacked(scratch, &format!("{BINARY}-{name}"));
        cargo(&folder, "build").arg("--quiet").run()?;
        require_none_of(&["polars", "plotters"], &mut cargo(&folder, "tree"))?;
        println!("ok   {BINARY}-{name} builds alone, without polars or plotters");
    }
    Ok(())
}

/// Finishes a `cargo tree`, and fails if it lists a `heavy` crate.
fn require_none_of(heavy: &[&str], tree: &mut Command) -> Result<()> {
    let tree = tree.args(["--quiet", "--edges", "no-dev"]).read()?;
    let brought = heavy.iter().find(|it| tree.contains(&format!(" {it} v")));
    ensure!(brought.is_none(), "it brings in {brought:?}:\n{tree}");
    Ok(())
}

/// Cargo in `folder`, reusing the checkout's unoptimised builds where it can.
fn cargo(folder: &Path, subcommand: &str) -> Command {
    let mut cargo = workspace::cargo();
    cargo
        .arg(subcommand)
        .current_dir(folder)
        .env("CARGO_TARGET_DIR", target())
        .env("CARGO_PROFILE_DEV_DEBUG", "false")
        .env("CARGO_PROFILE_DEV_LTO", "off");
    cargo
}

fn target() -> PathBuf {
    let chosen = std::env::var_os("CARGO_TARGET_DIR");
    workspace::root().join(chosen.unwrap_or("target".into()))
}

/// Finishes a `cargo install`, and uses what it installs in an empty folder.
fn try_binary(install: &mut Command) -> Result<()> {
    let (root, empty) = (tempfile::tempdir()?, tempfile::tempdir()?);
    let (root, empty) = (root.path(), empty.path());
    install
        .args(["--locked", "--debug", "--root"])
        .arg(root)
        .run()?;
    let program = root.join("bin").join(BINARY);
    let deltalab = |args: &[&str]| Command::new(&program).args(args).current_dir(empty).read();

    deltalab(&["reproduce"])?;
    for name in FIGURES {
        let file = format!("figures/{name}.svg");
        let same = workspace::read(empty.join(&file))? == workspace::read(&file)?;
        ensure!(same, "the installed binary draws another {file}");
    }

    // By hand, the least-squares slope is 7/5.
    write(&empty.join("line.csv"), "x,y\n1,2\n2,3\n3,5\n4,6\n")?;
    let report = deltalab(&["diagnose", "line.csv", "--target", "y", "--json"])?;
    let report: Value = serde_json::from_str(&report)?;
    let slope = report["regression"]["y"]["weights"]["x"].as_f64();
    let right = slope.is_some_and(|slope| (slope - 1.4).abs() < 1e-12);
    ensure!(right, "the installed binary finds a slope of {slope:?}");
    Ok(())
}

/// Unpacks the packages that we would publish, where it stands in for the registry.
fn unpack_packages(scratch: &Path) -> Result<()> {
    let libraries = workspace::libraries()?;
    // Installing builds them all, so verifying would only do that twice.
    cargo(workspace::root(), "package")
        .args(["--locked", "--no-verify", "--allow-dirty", "-p", BINARY])
        .args(libraries.iter().flat_map(|(package, _)| ["-p", package]))
        .run()?;
    let unpack = |package: &str| -> Result<PathBuf> {
        let archive = format!("package/{package}-{VERSION}.crate");
        let mut tar = Command::new("tar");
        tar.arg("-xzf").arg(target().join(archive));
        tar.current_dir(scratch).run()?;
        let folder = unpacked(scratch, package);
        for file in ["README.md", "LICENSE-MIT", "LICENSE-APACHE"] {
            ensure!(
                folder.join(file).is_file(),
                "{package} is packaged without {file}"
            );
        }
        Ok(folder)
    };
    unpack(BINARY)?;
    let mut patches = Table::new();
    for (package, _) in libraries {
        let path = unpack(&package)?.display().to_string();
        patches.insert(package, toml! { path = path }.into());
    }
    // A package has no profiles. Without these, polars would be compiled a second time.
    let manifest = workspace::manifest()?;
    let tuned = manifest["profile"]["dev"]["package"].as_table();
    let mut tuned = tuned.context("no dev profile")?.clone();
    tuned.retain(|package, _| !package.starts_with(BINARY));
    let config = toml! {
        patch.crates-io = patches
        profile.dev.package = tuned
    };
    write(&scratch.join(".cargo/config.toml"), config.to_string())
}

fn unpacked(scratch: &Path, package: &str) -> PathBuf {
    scratch.join(format!("{package}-{VERSION}"))
}
