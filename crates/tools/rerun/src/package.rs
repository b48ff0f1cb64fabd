//! How cells are compiled.
//!
//! The kernel is given the same profile, flags and build folder, so that a dependency is compiled
//! once for both.

use std::ffi::OsString;
use std::fs::File;
use std::io::{BufRead, BufReader, Read};
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::thread;

use anyhow::{Context, Result, bail};
use serde_json::{Value, json};
use toml::{Table, toml};

use crate::join::Program;
use crate::notebook::Cell;
use crate::process::Run;
use crate::workspace::elements;
use crate::{cache, diagnostics, tell, workspace};

const HOST: &str = include_str!("embedded/host.rs");
const MAIN: &str = "mod evcxr_host;\nfn main() { evcxr_host::main() }\n";
/// The first words of the lines in which cargo reports slow work.
const PROGRESS: [&str; 4] = ["Blocking", "Compiling", "Downloading", "Updating"];

/// The `[profile.dev]` of cells. The crates that compute are optimised, as in the checkout.
pub fn profile() -> Result<Table> {
    let manifest = workspace::manifest()?;
    let optimised = manifest["profile"]["dev"]["package"].as_table();
    let mut optimised = optimised.context("no dev profile")?.clone();
    // A reader edits the cells and not the crates, so incremental state for those is only a cost.
    optimised.insert("*".into(), toml! { incremental = false }.into());
    Ok(toml! {
        debug = false
        lto = "off"
        strip = "debuginfo"
        rpath = true
        package = optimised
    })
}

/// The environment in which cargo builds cells.
pub fn build_environment() -> Result<[(&'static str, OsString); 3]> {
    Ok([
        // All builds share their dependencies, taking turns under cargo's lock.
        (
            "CARGO_BUILD_BUILD_DIR",
            cache::root()?.join("builds/shared").into(),
        ),
        ("RUSTFLAGS", "-Cprefer-dynamic".into()),
        // The kernel would set a value of its own, and a change of it makes cargo rebuild polars.
        ("RUSTC", std::env::var_os("RUSTC").unwrap_or("rustc".into())),
    ])
}

/// The variable through which cells find the standard library, which they link to dynamically.
pub fn library_path() -> Result<(&'static str, OsString)> {
    let name = match std::env::consts::OS {
        "windows" => "PATH",
        "macos" => "DYLD_FALLBACK_LIBRARY_PATH",
        _ => "LD_LIBRARY_PATH",
    };
    let library = Command::new("rustc")
        .args(["--print", "target-libdir"])
        .read()?;
    let others = std::env::var_os(name);
    let others = others.iter().flat_map(std::env::split_paths);
    Ok((
        name,
        std::env::join_paths([library.into()].into_iter().chain(others))?,
    ))
}

/// The package of one notebook, which no other run touches while we hold it.
pub(crate) struct Package {
    folder: PathBuf,
    _lock: File,
}

impl Package {
    /// Writes the package for the notebook called `name`.
    pub(crate) fn write(name: &str, program: &Program) -> Result<Self> {
        let folder = cache::folder_for("builds/notebook", name)?;
        let _lock = cache::lock(&folder)?;
        // Cargo tells the packages in the shared build folder apart by their names.
        let name = folder.file_name().unwrap_or_default().display().to_string();
        let (needed, mut profile) = (program.dependencies.clone(), profile()?);
        // With these, a panic inside a library can be traced to the reader's line.
        let lines = toml! { debug = "line-tables-only" strip = "none" };
        let tuned = profile["package"].as_table_mut().context("no profile")?;
        tuned.insert(name.clone(), lines.into());
        let manifest = toml! {
            dependencies = needed
            profile.dev = profile

            [package]
            name = name
            edition = "2024"

            [workspace]
            members = ["features"]
        };
        let (lock, features) = (workspace::read("Cargo.lock")?, features()?.to_string());
        let write = |file, text: &str| workspace::write(&folder.join(file), text);
        // Cargo prunes the lock file and adds the reader's own crates, so it is renewed only with its sources.
        let pins = format!("{manifest}{features}{lock}");
        if !workspace::read(folder.join("pins")).is_ok_and(|old| old == pins) {
            write("Cargo.toml", &manifest.to_string())?;
            write("Cargo.lock", &lock)?;
            write("features/Cargo.toml", &features)?;
            write("features/src/lib.rs", "")?;
            write("pins", &pins)?;
        }
        write("src/main.rs", &format!("{}{MAIN}", program.source))?;
        write("src/evcxr_host.rs", HOST)?;
        Ok(Self { folder, _lock })
    }

    /// Builds the program and returns its path. An error quotes `cells`.
    pub(crate) fn build(&self, program: &Program, cells: &[Cell]) -> Result<PathBuf> {
        let mut cargo = workspace::cargo()
            .args(["build", "--message-format=json", "--color=never"])
            .args(["--target=host-tuple", "--target-dir=target"])
            .args(["--workspace", "--bins"])
            .envs(build_environment()?)
            .current_dir(&self.folder)
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .context("cannot start cargo")?;
        let stderr = cargo.stderr.take().context("cargo has no standard error")?;
        let log = thread::spawn(|| relay_progress(stderr));
        let output = cargo.wait_with_output()?;
        let log = log.join().unwrap_or_default();
        let messages = output.stdout.split(|&byte| byte == b'\n');
        let messages: Vec<Value> = messages.flat_map(serde_json::from_slice).collect();
        if !output.status.success() {
            let errors = diagnostics::errors(&messages, &self.folder, program, cells);
            match (errors, log.split_once("error: ")) {
                (Some(errors), _) => bail!("it does not compile\n{errors}"),
                (None, Some((_, cause))) => {
                    bail!("its `:dep` lines cannot be built: {}", cause.trim())
                }
                (None, None) => bail!("cargo stopped ({})\n{log}", output.status),
            }
        }
        let built = messages
            .iter()
            .rev()
            .find_map(|it| it["executable"].as_str());
        Ok(built.context("cargo built no program")?.into())
    }
}

/// The manifest of a package that depends on all that the workspace does, and is never built.
///
/// Cargo joins the features of the packages that it is given, and `--bins` then builds only what
/// the notebook needs. So a dependency has the same features in every notebook and in the tests,
/// and a new `:dep` rebuilds nothing.
fn features() -> Result<Table> {
    let mut manifest = json!({"package": {"name": "features", "edition": "2024"}});
    let mut cargo = workspace::cargo();
    cargo.args(["metadata", "--no-deps", "--format-version=1"]);
    let metadata: Value = cargo.read()?.parse()?;
    let all = elements(&metadata["packages"]).flat_map(|it| elements(&it["dependencies"]));
    for wanted in all.filter(|it| it["path"].is_null()) {
        let section = match wanted["kind"] == "build" {
            true => "build-dependencies",
            false => "dependencies",
        };
        let entry = &mut manifest[section][wanted["name"].as_str().unwrap_or_default()];
        let features = elements(&entry["features"]).chain(elements(&wanted["features"]));
        *entry = json!({
            "version": wanted["req"],
            "features": features.collect::<Vec<_>>(),
            "default-features": entry["default-features"] == true || wanted["uses_default_features"] == true,
        });
    }
    Ok(Table::try_from(manifest)?)
}

/// Shows cargo's progress as it comes, and returns its other lines.
fn relay_progress(stderr: impl Read) -> String {
    let mut rest = String::new();
    for line in BufReader::new(stderr).lines().map_while(Result::ok) {
        if PROGRESS
            .iter()
            .any(|word| line.trim_start().starts_with(word))
        {
            tell!(stderr, "{}", line.split(" (").next().unwrap_or_default());
        } else {
            rest.extend([&line, "\n"]);
        }
    }
    rest
}
