//! Notebooks of the reader's own that need no other crates.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::outcome;

/// A notebook in a folder of its own, with a space in its path.
struct Own {
    folder: TempDir,
    path: PathBuf,
}

fn cell(source: &str) -> Value {
    json!({"cell_type": "code", "execution_count": null, "metadata": {}, "outputs": [], "source": source})
}

fn tagged(tag: &str, source: &str) -> Value {
    let mut cell = cell(source);
    cell["metadata"] = json!({"tags": [tag]});
    cell
}

fn read(path: &Path) -> Value {
    serde_json::from_slice(&fs::read(path).unwrap()).unwrap()
}

/// The plain text that a cell displays.
fn shown(notebook: &Value, index: usize) -> &Value {
    &notebook["cells"][index]["outputs"][0]["data"]["text/plain"][0]
}

impl Own {
    fn new(name: &str, cells: &[Value]) -> Self {
        let folder = TempDir::with_prefix("my notes").unwrap();
        let path = folder.path().join(format!("{name}.ipynb"));
        let notebook =
            json!({"cells": cells, "metadata": {"mine": 1}, "nbformat": 4, "nbformat_minor": 4});
        rerun::workspace::write(&path, notebook.to_string()).unwrap();
        Self { folder, path }
    }

    fn command(&self, args: &[&str]) -> Command {
        let cache = Path::new(env!("CARGO_TARGET_TMPDIR")).join("a cache");
        let mut command = crate::command(self.folder.path(), args);
        command.arg(&self.path).env("DELTALAB_CACHE", cache);
        command
    }

    #[track_caller]
    fn passes(&self, args: &[&str]) -> String {
        let (passed, said) = outcome(self.command(args));
        assert!(passed, "{said}");
        said
    }

    /// Requires a failure that says each of `parts`, and leaves the notebook as it was.
    #[track_caller]
    fn fails(&self, args: &[&str], parts: &[&str]) {
        let before = fs::read(&self.path).unwrap();
        let (passed, said) = outcome(self.command(args));
        assert!(!passed && !said.contains("evcxr_"), "{said}");
        for part in parts {
            assert!(said.contains(part), "no {part:?} in:\n{said}");
        }
        assert_eq!(fs::read(&self.path).unwrap(), before);
    }
}

#[test]
fn it_writes_the_bytes_that_the_kernel_stored() {
    let kernels = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/evcxr.ipynb");
    let mut bare = read(&kernels);
    bare["metadata"] = json!({});
    for cell in bare["cells"].as_array_mut().unwrap() {
        (cell["outputs"], cell["execution_count"]) = (json!([]), Value::Null);
    }
    let own = Own::new("rules", &[]);
    fs::write(&own.path, bare.to_string()).unwrap();
    own.fails(&["--check"], &["code cell 1 has a stale output"]);
    own.passes(&[]);
    assert_eq!(
        fs::read_to_string(&own.path).unwrap(),
        fs::read_to_string(kernels).unwrap()
    );
    own.passes(&["--check"]);
}

#[test]
fn a_mistake_is_told_in_the_readers_cell_and_line() {
    let first =
        cell("fn half(n: u8) -> u8 {\n    assert!(n % 2 == 0, \"n is odd.\");\n    n / 2\n}");
    let prose = json!({"cell_type": "markdown", "metadata": {}, "source": "Not counted."});
    let mistakes: [(&str, &[&str]); 11] = [
        (
            "let λ: u8 = \"one\";",
            &["mismatched types", "\n                ^^^^^ expected `u8`"],
        ),
        (
            "println!(\"{}\", missing);",
            &["cannot find value `missing`"],
        ),
        ("use std::{fmt, nothing};", &["unresolved import"]),
        ("|x: u8| x", &["Debug"]),
        ("let a = (1;", &["no partner"]),
        ("let a = 1", &["expected `;`"]),
        (":clear", &["`:clear` cannot run without the kernel"]),
        (":dep gone = { path = \"gone\" }", &["cannot find gone"]),
        (
            "Vec::<u8>::new().chunks(0);",
            &["it panicked", "must be non-zero"],
        ),
        ("\"one\".parse::<u8>()?;", &["invalid digit"]),
        ("std::process::exit(0);", &["it stopped"]),
    ];
    for (line, parts) in mistakes {
        let own = Own::new(
            "mistake",
            &[first.clone(), prose.clone(), cell(&format!("// λ\n{line}"))],
        );
        let place = format!("code cell 2, line 2:\n    {line}\n");
        own.fails(&[], &[parts, &["FAIL mistake", &place]].concat());
    }
    let own = Own::new("mistake", &[first, cell("half(3)")]);
    own.fails(
        &[],
        &[
            "code cell 1, line 2",
            "called from code cell 2",
            "n is odd.",
        ],
    );
}

#[test]
fn a_panic_in_a_library_is_told_at_its_line_inside_a_loop() {
    let code = "for n in 0..3 {\n    let n = n + 1;\n    vec![n; usize::MAX];\n}";
    let own = Own::new("looped", &[cell(code)]);
    own.fails(&[], &["code cell 1, line 3", "capacity overflow"]);
}

#[test]
fn the_compilers_help_is_whole_and_names_the_line_that_loads_a_crate() {
    let own = Own::new("help", &[cell("use rand::Rng;\nuse statlearn::Split;")]);
    own.fails(&[], &[":dep rand = \"0.", ":dep statlearn = { package"]);
    let own = Own::new("help", &[cell("let n: usize = 2;\n1.5_f64 * n")]);
    own.fails(
        &[],
        &["`f64` implements `Mul<&f64>`", "`&f64` implements `Mul`"],
    );
}

#[test]
fn parameters_are_set_without_compiling_and_answers_are_left_out() {
    let parameters = "// The rate\nlet eta: f64 = 0.5;\nlet steps = 2;\nlet name: &str = \"a\";";
    let own = Own::new(
        "set",
        &[
            tagged("parameters", parameters),
            tagged(
                "answer",
                "let only_here = 1; assert_eq!(eta, 0.5); only_here",
            ),
            tagged("answer", "let needed = 7;"),
            cell("(eta, steps, name, needed)"),
            tagged("answer", "let last = eta;"),
            tagged("answer", "assert_eq!(last, 0.5); last"),
        ],
    );
    own.passes(&[]);
    let original = read(&own.path);
    assert_eq!(shown(&original, 3), r#"(0.5, 2, "a", 7)"#);
    assert_eq!(shown(&original, 5), "0.5");

    let said = own.passes(&[
        "--set",
        "eta=3",
        "--set",
        "name=\"); λ=",
        "--out",
        "new/folder",
    ]);
    assert!(!said.contains("Compiling"), "{said}");
    assert_eq!(read(&own.path), original);
    let copied = own.folder.path().join("new/folder/set.ipynb");
    let copy = read(&copied);
    assert_eq!(shown(&copy, 3), r#"(3.0, 2, "\"); λ=", 7)"#);
    assert_eq!(copy["cells"][0]["source"][1], "let eta: f64 = 3.0;\n");
    assert_eq!(
        copy["cells"][0]["source"][3],
        r#"let name: &str = "\"); λ=";"#
    );
    assert_eq!(copy["metadata"]["mine"], 1);
    for answer in [1, 2, 4, 5] {
        let mut cleared = original["cells"][answer].clone();
        (cleared["outputs"], cleared["execution_count"]) = (json!([]), Value::Null);
        assert_eq!(copy["cells"][answer], cleared);
    }

    own.fails(&["--set", "eta=3"], &["--out"]);
    own.fails(&["--set", "eta=3", "--out", "."], &["the notebook itself"]);
}

#[test]
fn a_bad_setting_gets_the_list_of_parameters() {
    let mut parameters = tagged(
        "parameters",
        "// The rate\nlet eta: f64 = 0.5;\nlet n: usize = 1_000;\nlet u = dvector![1.0, -2.0];\n\
         let r: DMatrix<f64> = dmatrix![\n    5.0, 1.0;\n    1.0, 10.0];",
    );
    parameters["metadata"]["deltalab"] = json!({"r": {"symmetric": true}});
    let own = Own::new("bad", &[parameters]);
    let list = "eta=0.5  (a number) The rate\n  n=1000  (a whole number)\n  \
                u=1.0,-2.0  (a vector)\n  r=5.0,1.0;1.0,10.0  (a matrix)";
    for (setting, cause) in [
        ("rate=1", "no parameter is called `rate`"),
        ("eta=1,2", "`eta` must be a number"),
        ("eta=NaN", "`eta` must be a number"),
        ("n=-1", "`n` must be a whole number"),
        ("u=1,2;3,4", "`u` must be a vector"),
        ("r=", "`r` must be a matrix"),
        ("r=1,2;3", "rows 1 and 2 of `r` differ in length"),
        ("r=1,2", "must be square"),
        ("r=1,2;3,4", "entries (2, 1) and (1, 2) differ"),
    ] {
        own.fails(&["--set", setting, "--out", "out"], &[cause, list]);
    }
    assert!(!own.folder.path().join("out").exists());
}

#[test]
fn paths_start_at_the_notebook() {
    let own = Own::new(
        "paths",
        &[cell(
            ":dep ./mine\n:timing\nmine::DOUBLE * std::fs::read(\"three\")?.len()",
        )],
    );
    let write = |name: &str, text: &str| {
        rerun::workspace::write(&own.folder.path().join(name), text).unwrap()
    };
    write(
        "mine/Cargo.toml",
        "[package]\nname = 'mine'\nedition = '2024'",
    );
    write("mine/src/lib.rs", "pub const DOUBLE: usize = 2;");
    write("three", "abc");
    let output = own.command(&[]).current_dir("/").output().unwrap();
    assert!(String::from_utf8_lossy(&output.stderr).contains("`:timing` is skipped"));
    assert_eq!(shown(&read(&own.path), 0), "6");

    write("mine/src/lib.rs", "pub const DOUBLE: usize = 2.0;");
    own.fails(&[], &["mismatched types", "lib.rs"]);
}

#[test]
fn an_edit_made_during_the_run_is_kept() {
    let edit = r#"std::fs::write("edited.ipynb", "{\"cells\": [], \"metadata\": {}}")?;"#;
    let own = Own::new("edited", &[cell(edit)]);
    let (passed, said) = outcome(own.command(&[]));
    assert!(!passed && said.contains("edited as it ran"), "{said}");
    assert_eq!(read(&own.path)["cells"], json!([]));
}

#[test]
fn a_notebook_of_a_megabyte_is_stored_but_fails_the_check() {
    let own = Own::new("large", &[cell(r#""x".repeat(1_000_000)"#)]);
    assert!(own.passes(&[]).contains("over 1 MB"));
    own.fails(&["--check"], &["over 1 MB"]);
}

#[test]
fn a_figure_must_be_the_published_one_of_its_name() {
    let svg = "<svg id=\"proof\"></svg>\n";
    let image = BASE64_STANDARD.encode(format!("<svg>\n{svg}</svg>\n"));
    let html = format!(r#"<img src="data:image/svg+xml;base64,{image}">"#);
    let display = format!("EVCXR_BEGIN_CONTENT text/html\n{html}\nEVCXR_END_CONTENT");
    let own = Own::new(
        "notebooks/drawn",
        &[cell(&format!("println!({display:?});"))],
    );
    let published = own.folder.path().join("figures/proof.svg");
    rerun::workspace::write(&published, "other").unwrap();
    own.passes(&[]);
    own.fails(&["--check"], &["differs from figures/proof.svg"]);
    fs::write(published, svg).unwrap();
    own.passes(&["--check"]);
}

#[cfg(unix)]
#[test]
fn ctrl_c_leaves_the_file_as_it_was() {
    use std::os::unix::process::CommandExt;

    // A background job ignores SIGINT, and so would its children. A handler is not inherited.
    let always = std::sync::Arc::new(true.into());
    signal_hook::flag::register_conditional_default(signal_hook::consts::SIGINT, always).unwrap();

    // The cell signals its own process group, as a terminal would.
    let interrupt = r#"std::process::Command::new("sh").args(["-c", "kill -INT 0"]).status()?;"#;
    let own = Own::new("interrupted", &[cell("1"), cell(interrupt)]);
    let before = fs::read(&own.path).unwrap();
    let output = own.command(&[]).process_group(0).output().unwrap();
    assert!(!output.status.success());
    assert_eq!(fs::read(&own.path).unwrap(), before);
    assert_eq!(fs::read_dir(&own.folder).unwrap().count(), 1);
}

#[test]
fn a_copy_that_the_reader_has_edited_is_replaced_only_by_force() {
    let own = Own::new("copied", &[tagged("parameters", "let n = 1;"), cell("n")]);
    let copy = own.folder.path().join("mine/copied.ipynb");
    own.passes(&["--set", "n=2", "--out", "mine"]);
    own.passes(&["--set", "n=3", "--out", "mine"]);
    let edits: [fn(&mut Value); 4] = [
        |it| {
            it["cells"]
                .as_array_mut()
                .unwrap()
                .push(json!({"cell_type": "markdown", "metadata": {}, "source": "A note"}))
        },
        |it| it["cells"][0]["source"] = json!("let n = 9;"),
        |it| it["cells"][1]["metadata"]["tags"] = json!(["mine"]),
        |it| *it = json!("no notebook"),
    ];
    for edit in edits {
        let mut edited = read(&copy);
        edit(&mut edited);
        fs::write(&copy, edited.to_string()).unwrap();
        own.fails(
            &["--set", "n=4", "--out", "mine"],
            &["has changes of its own", "--force"],
        );
        assert_eq!(read(&copy), edited);
        own.passes(&["--set", "n=4", "--out", "mine", "--force"]);
        assert_eq!(shown(&read(&copy), 1), "4");
    }
}

#[test]
fn endless_printing_is_stopped_and_a_panic_shows_what_came_before() {
    for print in ["println", "eprintln"] {
        let endless = cell(&format!(
            r#"loop {{ {print}!("{{}}", "x".repeat(9999)); }}"#
        ));
        Own::new("loud", &[cell("1"), endless]).fails(&[], &["code cell 2", "at most 20 MB"]);
    }
    let code = r#"for n in 0..50 { println!("step {n}"); } eprintln!("careful"); assert!(false, "too far");"#;
    Own::new("loud", &[cell(code)]).fails(
        &[],
        &["too far", "printed:\n    step 40", "step 49", "careful"],
    );
}

#[test]
fn formats_narrow_types_and_the_readers_kernel_are_respected() {
    let own = Own::new(
        "formats",
        &[
            tagged("parameters", "let y: f32 = 1234.5;"),
            cell(":fmt {:.2e}"),
            cell("y"),
        ],
    );
    let mut notebook = read(&own.path);
    notebook["metadata"]["kernelspec"] = json!({"name": "mine"});
    fs::write(&own.path, notebook.to_string()).unwrap();
    own.passes(&[]);
    assert_eq!(shown(&read(&own.path), 2), "1.23e3");
    assert_eq!(
        read(&own.path)["metadata"]["kernelspec"],
        json!({"name": "mine"})
    );
    own.fails(&["--set", "y=1e300", "--out", "mine"], &["`y` cannot hold"]);
}

#[cfg(unix)]
#[test]
fn a_hard_link_is_kept_and_a_closed_pipe_is_no_error() {
    let own = Own::new("linked", &[cell("7")]);
    let link = own.folder.path().join("link");
    fs::hard_link(&own.path, &link).unwrap();
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let mut command = own.command(&[]);
    command.stdout(writer.try_clone().unwrap()).stderr(writer);
    assert!(command.status().unwrap().success());
    assert_eq!(shown(&read(&link), 0), "7");
}

#[cfg(unix)]
#[test]
fn the_cells_end_when_the_command_is_terminated() {
    let code = r#"let file = std::fs::File::create("lock").unwrap(); file.lock().unwrap();
        std::fs::write("ready", "").unwrap(); std::thread::sleep(std::time::Duration::from_secs(600));"#;
    let own = Own::new("terminated", &[cell(code)]);
    let mut rerun = own.command(&[]).spawn().unwrap();
    let wait_for = |is_so: &dyn Fn() -> bool| {
        (0..3000).any(|_| {
            std::thread::sleep(std::time::Duration::from_millis(100));
            is_so()
        })
    };
    assert!(wait_for(&|| own.folder.path().join("ready").exists()));
    Command::new("kill")
        .arg(rerun.id().to_string())
        .status()
        .unwrap();
    rerun.wait().unwrap();
    let lock = fs::File::open(own.folder.path().join("lock")).unwrap();
    assert!(wait_for(&|| lock.try_lock().is_ok()));
}
