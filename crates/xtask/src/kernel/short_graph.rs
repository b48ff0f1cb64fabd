//! Shows the kernel's rust-analyzer only the crates whose types a cell can name.
//!
//! Before it infers one type, rust-analyzer expands every macro of every crate that
//! `cargo metadata` lists, which for polars is most of a notebook's time. So we answer that
//! question in cargo's place, with the far dependencies left out. Builds use the real cargo.

use std::collections::HashSet;
use std::env;
use std::ffi::OsString;
use std::process::Command;

use anyhow::Result;
use serde_json::Value;

use crate::process::Run;
use crate::workspace::{self, elements};

const REAL_CARGO: &str = "DELTALAB_REAL_CARGO";

/// Makes rust-analyzer, inside `kernel`, run this program as its cargo. It looks in
/// `CARGO_HOME/bin` first, so `mirror` becomes a home with links to everything else.
#[cfg(unix)]
pub(super) fn interpose(kernel: &mut Command, mirror: &std::path::Path) -> Result<()> {
    workspace::clear(mirror)?;
    for entry in std::fs::read_dir(home::cargo_home()?)? {
        let entry = entry?;
        if entry.file_name() != "bin" {
            std::os::unix::fs::symlink(entry.path(), mirror.join(entry.file_name()))?;
        }
    }
    kernel
        .env(REAL_CARGO, workspace::cargo().get_program())
        .env("CARGO", env::current_exe()?)
        .env("CARGO_HOME", mirror);
    Ok(())
}

/// Does the work of cargo, if that is what we were started as.
pub(crate) fn stand_in_for_cargo() -> Option<Result<()>> {
    let mut cargo = Command::new(env::var_os(REAL_CARGO)?);
    let args: Vec<OsString> = env::args_os().skip(1).collect();
    cargo.args(&args);
    Some(if args.first().is_some_and(|arg| arg == "metadata") {
        cargo.read().and_then(|json| {
            println!("{}", shortened(serde_json::from_str(&json)?));
            Ok(())
        })
    } else {
        cargo.run()
    })
}

/// Keeps the local crates and those that the notebook names, with their direct dependencies.
fn shortened(mut metadata: Value) -> Value {
    let nodes = || elements(&metadata["resolve"]["nodes"]);
    let dependencies = |id: &Value| -> Vec<&Value> {
        let node = nodes().find(|node| node["id"] == *id);
        node.map_or(Vec::new(), |node| elements(&node["dependencies"]).collect())
    };
    let local = elements(&metadata["packages"])
        .filter(|package| package["source"].is_null())
        .map(|package| &package["id"]);
    let named = elements(&metadata["workspace_members"]).flat_map(dependencies);
    let kept: HashSet<Value> = local
        .chain(named)
        .flat_map(|id| dependencies(id).into_iter().chain([id]))
        .cloned()
        .collect();

    let prune = |list: Option<&mut Value>, pointer: &str| {
        if let Some(Value::Array(list)) = list {
            list.retain(|entry| entry.pointer(pointer).is_some_and(|id| kept.contains(id)));
        }
    };
    prune(metadata.get_mut("packages"), "/id");
    prune(metadata.pointer_mut("/resolve/nodes"), "/id");
    if let Some(Value::Array(nodes)) = metadata.pointer_mut("/resolve/nodes") {
        for node in nodes {
            prune(node.get_mut("dependencies"), "");
            prune(node.get_mut("deps"), "/pkg");
        }
    }
    metadata
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    /// Metadata for crates that each have these dependencies.
    fn metadata(graph: &[(&str, &[&str])]) -> Value {
        let (mut packages, mut nodes) = (Vec::new(), Vec::new());
        for &(id, dependencies) in graph {
            let source = (!["cells", "plot"].contains(&id)).then_some("registry");
            let deps: Vec<_> = dependencies.iter().map(|id| json!({ "pkg": id })).collect();
            packages.push(json!({ "id": id, "source": source }));
            nodes.push(json!({ "id": id, "dependencies": dependencies, "deps": deps }));
        }
        json!({ "workspace_members": ["cells"], "packages": packages, "resolve": { "nodes": nodes } })
    }

    #[test]
    fn only_far_dependencies_are_left_out() {
        let whole = metadata(&[
            ("cells", &["nalgebra", "plot"]),
            ("nalgebra", &["simba"]),
            ("simba", &["wide"]),
            ("wide", &[]),
            ("plot", &["nalgebra", "plotters"]),
            ("plotters", &["backend"]),
            ("backend", &[]),
        ]);
        let short = metadata(&[
            ("cells", &["nalgebra", "plot"]),
            ("nalgebra", &["simba"]),
            ("simba", &[]),
            ("plot", &["nalgebra", "plotters"]),
            ("plotters", &[]),
        ]);
        assert_eq!(shortened(whole), short);
    }
}
