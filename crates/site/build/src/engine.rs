//! Compiles the notebooks' cells and the exercises' interpreter to WebAssembly.
//!
//! They are the members of one workspace, built by one command, so each library compiles once.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, bail};
use rerun::process::Run;
use rerun::{Cell, Exercise, Host, Kind, Notebook, Parameter, Program, batch, workspace};
use serde_json::{Map, Value, json};
use toml::{Table, toml};

const TARGET: &str = "wasm32-unknown-unknown";
/// Cells with these tags keep their stored outputs.
const LEFT_OUT: [&str; 3] = ["answer", "exercise", "native"];

/// A module that asks for more than 512 MB stops with a sentence, before it can crash the tab.
const BUILD_SCRIPT: &str = r#"fn main() {
    println!("cargo::rustc-link-arg=--max-memory=536870912\ncargo::rerun-if-changed=../build.rs");
}"#;

/// The start of an engine's `lib.rs`. The standard library prints nowhere on this target.
const HEAD: &str = r#"#![allow(unused_macros)]
macro_rules! print { ($($all:tt)*) => { live::host::display("stdout", &format!($($all)*)) } }
macro_rules! eprint { ($($all:tt)*) => { live::host::display("stderr", &format!($($all)*)) } }
macro_rules! println { () => { print!("\n") }; ($($all:tt)*) => { print!("{}\n", format!($($all)*)) } }
macro_rules! eprintln { () => { eprint!("\n") }; ($($all:tt)*) => { eprint!("{}\n", format!($($all)*)) } }
use live::host as evcxr_host;
#[unsafe(no_mangle)] extern "C" fn begin() { live::begin(find) }
#[unsafe(no_mangle)] extern "C" fn step() { live::step() }
"#;

/// A module that runs some of the chapters.
#[derive(Default)]
struct Engine {
    /// Each program's source, by the name under which the page asks for it.
    programs: BTreeMap<String, String>,
    dependencies: Table,
}

impl Engine {
    fn add(&mut self, name: String, cells: &[Cell], folder: &Path) -> Result<()> {
        let host = Host {
            is_async: true,
            after_cell: &after_cell,
        };
        let program = Program::join(cells, folder, &host).with_context(|| name.clone())?;
        self.dependencies.extend(program.dependencies);
        self.programs.insert(name, program.source);
        Ok(())
    }

    fn write(mut self, member: &str) -> Result<()> {
        let source = folder().join(member).join("src");
        let mut modules = String::new();
        let mut arms =
            "\"problem\" => Box::pin(async { live::jobs::check_problem() }),\n".to_owned();
        if member == "tables" {
            arms += "\"matrix\" => Box::pin(async { live::jobs::read_matrix() }),\n";
        }
        for (name, program) in &self.programs {
            let plain = name.replace(|c: char| !c.is_ascii_alphanumeric(), "_");
            workspace::write(&source.join(format!("chapter_{plain}.rs")), program)?;
            modules += &format!("mod chapter_{plain};\n");
            arms += &format!(
                "{name:?} => Box::pin(async {{ chapter_{plain}::evcxr_run().await.ok(); }}),\n"
            );
        }
        let find = format!("match name {{\n{arms}_ => unreachable!() }}");
        let library = format!("{HEAD}{modules}fn find(name: &str) -> live::Cells {{ {find} }}\n");
        workspace::write(&source.join("lib.rs"), &library)?;

        let (live, table) = (path("crates/site/live"), path("crates/table"));
        // Only cells tagged `native` may use polars, which cannot be built for a browser.
        self.dependencies.extend(toml! {
            live = { path = live }
            table = { package = "deltalab-table", path = table, default-features = false, features = ["workbook"] }
        });
        write_member(member, "src/lib.rs", self.dependencies)
    }
}

fn folder() -> PathBuf {
    workspace::root().join("target/engine")
}

fn path(from_root: &str) -> String {
    workspace::root().join(from_root).display().to_string()
}

/// Returns a folder with the modules, and with `chapters.json`, which says what they can run.
/// With `ledger`, it also has the ledger's check, as the program `tests/ledger.wasm`.
pub(super) fn build(ledger: bool) -> Result<PathBuf> {
    let mut chapters = Map::new();
    let mut engines = BTreeMap::from([("tables", Engine::default())]);
    for path in batch::pick(&[])? {
        let name = path.file_name().unwrap_or_default().display().to_string();
        let notebook = Notebook::read(&path)?;
        let mut cells = notebook.code_cells();
        let exercise = Exercise::of(&cells)?;
        cells.retain(|cell| !LEFT_OUT.iter().any(|tag| cell.has_tag(tag)));
        let parameters = Parameter::all(&cells)?;
        if parameters.is_empty() {
            continue;
        }
        // The readers of tables are large, so the other chapters load them only for a paste.
        let takes_table = parameters.iter().any(|it| it.limits["text"].is_string());
        let module = if takes_table { "tables" } else { "engine" };
        let indices = |cells: &[Cell]| Vec::from_iter(cells.iter().map(|cell| cell.index));
        let mut about = json!({
            "name": name,
            "module": module,
            "cells": indices(&cells),
            "inputs": rerun::inputs(&cells)?,
            "parameters": Vec::from_iter(parameters.iter().map(describe)),
            "exercise": null,
        });
        let engine = engines.entry(module).or_default();
        engine.add(name.clone(), &cells, notebook.folder())?;
        if let Some(it) = exercise {
            engine.add(format!("{name}#exercise"), &it.cells, notebook.folder())?;
            let cells = indices(&it.cells);
            about["exercise"] =
                json!({"function": it.function, "arguments": it.arguments, "cells": cells});
        }
        chapters.insert(name, about);
    }

    let folder = folder();
    let mut modules = Vec::from_iter(engines.keys().copied());
    modules.push("interpreter");
    for (member, engine) in engines {
        engine.write(member)?;
    }
    write_workspace(&modules)?;
    let built = compile(ledger)?;
    workspace::clear(&folder.join("out/tests"))?;
    let copies = modules.iter().map(|&name| ("", name));
    for (place, name) in copies.chain(ledger.then_some(("tests", "ledger"))) {
        let file = format!("{name}.wasm");
        fs::copy(built.join(&file), folder.join("out").join(place).join(file))?;
    }
    let chapters = Value::from(chapters).to_string();
    workspace::write(&folder.join("out/chapters.json"), chapters)?;
    Ok(folder.join("out"))
}

/// A report takes long to make, so it is made only when the reader saves it.
fn after_cell(cell: &Cell) -> String {
    let described = cell.metadata["deltalab"].as_object().into_iter().flatten();
    let offers = described
        .filter(|(_, about)| about["download"].is_string())
        .map(|(name, _)| format!("live::offer(|| {name}.report());"));
    offers.collect::<String>() + "live::pause().await;"
}

/// The `Parameter` of `types.d.ts`.
fn describe(parameter: &Parameter) -> Value {
    let mut about = parameter.limits.clone();
    about["kind"] = json!(match parameter.kind {
        Kind::Real | Kind::Integer => "number",
        Kind::Whole => "count",
        Kind::Text | Kind::Boolean => "text",
        Kind::Vector => "vector",
        Kind::Matrix => "matrix",
    });
    if parameter.kind == Kind::Boolean {
        about["choices"] = json!(["true", "false"]);
    }
    about["name"] = json!(parameter.name);
    about["label"] = json!(parameter.label);
    about["cell"] = json!(parameter.cell);
    about["start"] = json!(parameter.default);
    about
}

fn write_member(name: &str, source: &str, needed: Table) -> Result<()> {
    let manifest = toml! {
        package = { name = name, edition = "2024", build = "../build.rs" }
        lib = { path = source, crate-type = ["cdylib"] }
        dependencies = needed
    };
    let file = folder().join(name).join("Cargo.toml");
    workspace::write(&file, manifest.to_string())
}

fn write_workspace(modules: &[&str]) -> Result<()> {
    let (script, papers) = (path("crates/site/script"), path("crates/papers"));
    let interpreter = path("crates/site/live/modules/interpreter.rs");
    write_member(
        "interpreter",
        &interpreter,
        toml! { script = { path = script } },
    )?;
    let (members, ledger) = (modules.to_vec(), path("crates/papers/examples/ledger.rs"));
    let manifest = toml! {
        package = { name = "ledger", edition = "2024", build = false }
        bin = [{ name = "ledger", path = ledger }]
        dependencies = { papers = { package = "deltalab-papers", path = papers } }
        workspace = { members = members }

        // One unit a crate takes the least work to compile, and gives the smallest module.
        [profile.release]
        opt-level = 2
        codegen-units = 1
        strip = true

        // The cells only call the libraries, and the extras must load quickly, so these are made
        // small rather than fast.
        [profile.release.package]
        engine.opt-level = "s"
        interpreter.opt-level = "s"
        tables.opt-level = "s"
        calamine.opt-level = "s"
        rhai.opt-level = "s"
        script.opt-level = "s"
    };
    workspace::write(&folder().join("build.rs"), BUILD_SCRIPT)?;
    workspace::write(&folder().join("Cargo.toml"), manifest.to_string())?;
    workspace::write(&folder().join("Cargo.lock"), workspace::read("Cargo.lock")?)
}

/// Returns the folder of what was built.
fn compile(ledger: bool) -> Result<PathBuf> {
    let library = Command::new("rustc")
        .args(["--print", "target-libdir", "--target", TARGET])
        .read()?;
    let mut rustup = Command::new("rustup");
    if !Path::new(&library).exists() && rustup.args(["target", "add", TARGET]).run().is_err() {
        bail!("the site needs Rust's standard library for {TARGET}, and rustup could not add it");
    }
    workspace::cargo()
        .args(["build", "--release", "--workspace", "--lib"])
        .args(ledger.then_some("--bins"))
        .args(["--target", TARGET, "--target-dir=target"])
        .current_dir(folder())
        .run()
        .context("the cells do not build for a browser: tag any that cannot run there `native`")?;
    Ok(folder().join(format!("target/{TARGET}/release")))
}
