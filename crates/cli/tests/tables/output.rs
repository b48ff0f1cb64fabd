//! Where `--figure` and `--report` write.

use crate::{assert_has, run};

/// Runs a script beside `m.csv`, which must not change, and no temporary file may be left. Its
/// `figure` is `deltalab border m.csv --figure`.
fn shell(script: &str) -> String {
    let start =
        "printf '2,1\\n1,3\\n' > m.csv; figure() { deltalab border m.csv --figure \"$1\"; }";
    let end = "ls -A | grep tmp >&2; cat m.csv >&2";
    let printed = crate::shell(&format!("{start}; {script}; {end}"));
    assert!(!printed.contains(".tmp"), "{printed}");
    let before = printed.strip_suffix("2,1\n1,3\n");
    before.expect(&printed).to_owned()
}

#[test]
fn a_file_of_another_kind_is_never_replaced() {
    for script in [
        "deltalab border - --figure m.csv < m.csv",
        "deltalab diagnose - --target 1 --no-header --report m.csv < m.csv",
        "deltalab basis /dev/stdin --target 1 --figure m.csv < m.csv",
        "cp m.csv z.csv; deltalab diagnose --target 1 --report *.csv",
        "cat m.csv | deltalab train - --target 1 --predict m.csv",
        "figure out > /dev/null; deltalab diagnose m.csv --target 1 --report out",
        "ln m.csv hard; figure hard",
        "ln -s m.csv soft; figure soft",
    ] {
        let printed = shell(&format!("{script}; echo status $?"));
        assert_has(&printed, "would be overwritten");
        assert_has(&printed, "status 2");
    }
    assert_has(&shell("figure mine.pdf"), "rsvg-convert -f pdf");
    let appended = shell("echo before > log; figure /dev/stderr 2>> log > /dev/null; cat log");
    assert!(appended.starts_with("before\n<svg"), "{appended}");
}

#[test]
fn links_pipes_and_devices_are_written_through() {
    for script in [
        "touch real; ln -s real out; figure out; test -L out && cat real",
        "ln -s real out; figure out; test -L out && cat real",
        "touch real; ln real out; figure out; cat real",
        "mkfifo out; cat out > real & figure out; wait; test -p out && cat real",
        "figure /dev/stderr",
    ] {
        assert_has(&shell(script), "</svg>");
    }
}

#[test]
fn standard_output_gets_the_figure_alone() {
    for out in ["-", "/dev/stdout", "piped"] {
        let script = format!("figure file > text; figure {out} > piped 2> notes");
        let compare = "cmp text notes && test \"$(cat file)\" = \"$(cat piped)\" && echo same";
        assert_eq!(shell(&format!("{script}; {compare}")), "same\n");
    }
}

#[test]
fn a_file_keeps_its_mode_and_a_new_one_follows_the_umask() {
    let script = "umask 027; touch old; chmod 604 old; figure old; figure new; ls -l old new";
    let printed = shell(script);
    assert_has(&printed, "-rw----r--");
    assert_has(&printed, "-rw-r-----");
}

#[test]
fn a_write_that_fails_leaves_the_old_file() {
    for link in [":", "ln out other"] {
        let script = format!("echo '<svg/>' > out; {link}; (ulimit -f 1; figure out); cat out");
        let (printed, start) = (shell(&script), "<svg/>\nerror: cannot write out");
        assert!(printed.starts_with(start), "{printed}");
    }
}

#[test]
fn a_figure_that_cannot_be_written_is_refused_before_the_work() {
    for command in [
        "train --target y --steps 1e15",
        "basis --target y",
        "border",
    ] {
        for path in ["nodir/x.svg", "."] {
            let words = format!("{command} --figure {path}");
            run(&words, "x,y\n1,2\n2,5\n").assert_refuses(&format!("cannot write {path}"));
        }
    }
}
