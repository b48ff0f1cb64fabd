//! Each exercise in Rhai: the book's answer, another right one, and the usual wrong ones.

use std::fs;
use std::path::Path;

use checker::{Numbers, Returned};
use script::{Argument, Interpreter};
use serde_json::Value;

/// The answer that a chapter prints.
fn answer(chapter: usize) -> String {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../notebooks");
    let mut files = fs::read_dir(folder).unwrap().map(Result::unwrap);
    let start = format!("{chapter:02}-");
    let file = files.find(|file| file.file_name().to_string_lossy().starts_with(&start));
    let notebook: Value = serde_json::from_slice(&fs::read(file.unwrap().path()).unwrap()).unwrap();
    let cells = notebook["cells"].as_array().unwrap().iter();
    let lines = cells.flat_map(|cell| cell["source"].as_array().unwrap());
    let text: String = lines.map(|line| line.as_str().unwrap()).collect();
    let (_, rest) = text.split_once("```rhai\n").unwrap();
    rest.split("```").next().unwrap().to_owned()
}

fn m(value: &impl Numbers) -> Argument {
    Argument::from(value.to_matrix())
}

fn whole(n: usize) -> Argument {
    Argument::from(n as i64)
}

struct Reader<'a>(Interpreter, &'a str);

impl Reader<'_> {
    fn call<T: Returned>(&self, name: &str, arguments: &[Argument]) -> T {
        let result = self.0.call(self.1, name, arguments.to_vec());
        checker::foreign(result.map_err(|mistake| mistake.to_string()))
    }
}

/// The feedback on this code, and then the interpreter's notes.
fn judge(chapter: usize, code: &str) -> String {
    let x = Argument::from_float;
    let it = Reader(Interpreter::default(), code);
    let feedback = match chapter {
        1 => checker::trial(|w, i, t, eta| it.call("one_trial", &[m(w), m(i), m(t), x(eta)])),
        2 => checker::errors_after(|e, c, k, eta| {
            it.call("errors_after", &[m(e), m(c), whole(k), x(eta)])
        }),
        3 => checker::unit_weights(|i, t, w| it.call("unit_weights", &[m(i), m(t), m(w)])),
        4 => checker::expected_weights(|r, p, eta, n| {
            it.call("expected_weights", &[m(r), m(p), x(eta), whole(n)])
        }),
        5 => checker::regression(|rows, y| it.call("regression", &[m(rows), m(y)])),
        6 => checker::descent_error(|l, v, eta, n| {
            it.call("descent_error", &[m(l), m(v), x(eta), whole(n)])
        }),
        7 => checker::largest_root(|l, c, s| it.call("largest_root", &[m(l), m(c), x(s)])),
        8 => checker::safe_rate(|rows| it.call("safe_rate", &[m(rows)])),
        9 => checker::cancel(|s, d, n, eta| it.call("cancel", &[m(s), m(d), whole(n), x(eta)])),
        10 => checker::block_errors(|e, c, eta| it.call("block_errors", &[m(e), m(c), x(eta)])),
        12 => checker::lms_error(|w, noise, kept, eta, n| {
            it.call(
                "lms_error",
                &[m(w), x(noise), whole(kept), x(eta), whole(n)],
            )
        }),
        _ => checker::own_rule(|rows, d, eta| it.call("own_rule", &[m(rows), m(d), x(eta)])),
    };
    format!("{feedback}\n{}", script::take_notes().join("\n"))
}

/// Each slip replaces a piece of the book's answer, and must draw these words.
fn exercise(chapter: usize, other: &str, slips: &[(&str, &str, &str)]) {
    let answer = answer(chapter);
    for code in [&answer, other] {
        let feedback = judge(chapter, code);
        assert!(feedback.starts_with("✓ Right"), "{code}\n{feedback}");
    }
    let stub = format!("{}\n    \n}}", answer.lines().next().unwrap());
    assert!(judge(chapter, &stub).starts_with("Not written yet"));
    for (right, wrong, words) in slips {
        assert!(answer.contains(right), "{right}");
        let feedback = judge(chapter, &answer.replace(right, wrong));
        let is_told = feedback.starts_with("✗ Not yet. For ") && feedback.contains(words);
        assert!(is_told, "{wrong}\n{feedback}");
    }
}

#[test]
fn one_trial() {
    let other = "fn one_trial(w, i, t, eta) {
        let o = w * i;
        for j in 0..w.nrows() { for k in 0..w.ncols() { w[[j, k]] += eta * (t[j] - o[j]) * i[k] } }
        return w;
    }";
    let slips = [
        ("t - w * i", "w * i - t", "uphill"),
        ("t - w * i", "t", "product rule"),
        ("w + eta", "w + 2 * eta", "Bakker's rate"),
        ("w + eta", "w + 1/2 * eta", "On line 3, 1/2 is 0"),
        ("eta * delta", "delta", "rate is missing"),
        ("w + eta", "eta", "the change"),
        ("let delta", "let mut delta", "line 2. Leave out `mut`"),
        ("w * i;", "&w * i;", "line 2. Leave out `&`"),
        ("(w, i,", "(w: DMatrix<f64>, i,", "Leave out the types"),
        ("w * i;", "w * i.transpose();", "line 2. It cannot"),
        ("i.transpose()", "i", "line 3. It cannot"),
        (
            "i.transpose()",
            "i.transposed()",
            "no such operation as transposed",
        ),
        ("let delta", "let error", "delta"),
        ("fn one_trial", "fn trial", "needs a function `one_trial`"),
    ];
    exercise(1, other, &slips);
}

#[test]
fn errors_after() {
    let other = "fn errors_after(errors, c, k, eta) {
        let own = errors.column(k);
        for j in 0..c.nrows() { errors.set_column(j, errors.column(j) - eta * c[[k, j]] * own) }
        errors
    }";
    let slips = [
        ("errors - eta", "errors + eta", "sign"),
        ("- eta", "- 2 * eta", "Bakker's rate"),
        ("errors - eta", "-eta", "the change"),
        ("errors.column(k) * c", "c.column(k) * errors", "not a row"),
        ("c.row(k)", "c.column(k)", "a 2×1 vector and a 2×1 vector"),
        ("c.row(k)", "c.row(k + 9)", "There is no row"),
    ];
    exercise(2, other, &slips);
    let in_place = other.replace("* own", "* errors.column(k)");
    assert!(judge(2, &in_place).contains("Keep a copy"));
}

#[test]
fn unit_weights() {
    let other = "fn unit_weights(x, t, w) { (x * (x.transpose() * x).try_inverse().unwrap() * (t * w).transpose()).transpose() }";
    let slips = [
        (" * c.try_inverse()", "", "C⁻¹ is missing"),
        (" * w_star", "", "W* is missing"),
        (".try_inverse()", "", "not C"),
        (
            "w_star * c.try_inverse()",
            "c.try_inverse() * w_star",
            "should give",
        ),
    ];
    exercise(3, other, &slips);
}

#[test]
fn expected_weights() {
    let other = "fn expected_weights(r_i, r_io, eta, n) {
        let one = identity(r_i.nrows());
        r_io * r_i.try_inverse() * (one - (one - eta * r_i).pow(n))
    }";
    let slips = [
        ("0..n", "0..=n", "One term too many"),
        (
            "(r_io - w",
            "(r_io - eta * r_io * r_i - w",
            "starts at j = 0",
        ),
        ("    w\n", "    w / eta\n", "factor η"),
        ("+= eta", "+= 2 * eta", "Bakker's rate"),
    ];
    exercise(4, other, &slips);
}

#[test]
fn regression() {
    let other = "fn regression(rows, y) {
        let a = zeros(rows.nrows(), rows.ncols() + 1).add_scalar(1);
        for k in 0..rows.ncols() { a.set_column(k + 1, rows.column(k)) }
        (y.transpose() * a * (a.transpose() * a).try_inverse()).transpose()
    }";
    let slips = [
        ("(0, 1.0)", "(rows.ncols(), 1.0)", "bias should come first"),
        (".insert_column(0, 1.0)", "", "no bias"),
        (".try_inverse()", ".pow(0)", "inverse is missing"),
    ];
    exercise(5, other, &slips);
}

#[test]
fn descent_error() {
    let other = "fn descent_error(lambda, start, eta, n) {
        let v = start.component_mul(lambda.map(|l| (1 - eta * l) ** n));
        v.transpose() * lambda.component_mul(v)
    }";
    let slips = [
        ("- eta", "- 2 * eta", "Bakker's rate"),
        ("lambda[k] * v * v", "v * v", "weighted by its λ"),
        ("v * v", "v * start[k]", "power 2n"),
    ];
    exercise(6, other, &slips);
}

#[test]
fn largest_root() {
    let other =
        "fn gap(l, c, s, x) { c.component_mul(c).component_div((-l).add_scalar(x)).sum() - x + s }
    fn largest_root(l, c, s) {
        let x = l.max() + s;
        let step = s;
        while step > 1e-12 { step /= 2; if gap(l, c, s, x - step) < 0 { x -= step } }
        x
    }";
    let slips = [
        (".powi(2)", "", "must be squared"),
        ("let low", "variance **= 2; let low", "σ² already"),
        ("left > x", "left < x", "wrong half"),
    ];
    exercise(7, other, &slips);
    let until_they_meet = answer(7).replace("for halving in 0..60", "while low < high");
    assert!(until_they_meet.contains("while") && judge(7, &until_they_meet).starts_with("✓ Right"));
}

#[test]
fn safe_rate() {
    let other =
        "fn safe_rate(rows) { 2 / vector(rows.row_iter().map(|x| x * x.transpose())).max() }";
    let slips = [
        ("norm_squared", "norm", "squared length"),
        ("row_iter", "column_iter", "not a column"),
        ("2.0 /", "1.0 /", "twice"),
        ("longest\n", "rows.norm()**2 * rows.nrows()", "average row"),
    ];
    exercise(8, other, &slips);
}

#[test]
fn cancel() {
    let other = "fn cancel(s, d, taps, eta) {
        let w = zeros(1, taps);
        let x = zeros(taps);
        let sent = [];
        for n in 0..s.len() {
            for k in range(taps - 1, 0, -1) { x[k] = x[k - 1] }
            x[0] = s[n];
            let error = d[n] - (w * x)[0];
            sent.push(error);
            w += eta * error * x.transpose();
        }
        sent
    }";
    let slips = [
        ("w += eta", "w -= eta", "uphill"),
        (
            "<= n { x[k] = s[n",
            "< n { x[k] = s[n - 1",
            "one sample late",
        ),
        ("w += eta", "w += eta / x.dot(x)", "normalized rule"),
        ("w += eta", "w += 0", "Keep the weights"),
        ("    sent\n", "    d - sent\n", "predicted echo"),
        (
            "* x;",
            "* x; sent[n] = d[n] - x.dot(w);",
            "before the weights learn",
        ),
        ("if k <= n", "if true", "line 7. There is no entry -1"),
    ];
    exercise(9, other, &slips);
}

#[test]
fn block_errors() {
    let other = "fn block_errors(first, c, eta) {
        let triangle = identity(c.nrows());
        for j in 0..c.nrows() { for k in 0..j { triangle[[k, j]] = eta * c[[k, j]] } }
        first * triangle.try_inverse()
    }";
    let slips = [
        ("errors.column(k)", "first.column(k)", "corrected error"),
        ("- eta", "+ eta", "sign"),
        ("eta * ", "", "rate is missing"),
        ("0..j", "0..=j", "without k = j"),
        ("0..j", "0..0", "mini-batch"),
        ("c[[k, j]]", "c[(k, j)]", "m[[j, k]]"),
    ];
    exercise(10, other, &slips);
}

#[test]
fn own_rule() {
    let other = "fn own_rule(rows, d, eta) {
        let w = zeros(1, rows.ncols());
        for n in 0..d.len() {
            w += eta * (d[n] - w.dot(rows.row(n))).signum() * rows.row(n);
            rows.set_row(n, w);
        }
        rows
    }";
    let slips = [
        ("w += eta", "w -= eta", "move away"),
        ("d[n]", "d[d.len() / 2]", "depend on a later target"),
        ("w += eta", "w += eta / rows.norm()", "later target or row"),
        (
            "let w",
            "if d.len() > 40 { throw } let w",
            "the race's 300 rows",
        ),
        (
            "    path\n",
            "    w\n",
            "a row of weights after each example",
        ),
    ];
    exercise(11, other, &slips);
}

#[test]
fn lms_error() {
    let other = "fn lms_error(w, noise, kept, eta, n) {
        let signal = 0;
        for k in 0..kept { signal += w[k]**2 }
        let least = noise + w.transpose() * w - signal;
        let shrink = -eta**2 * (kept + 2) + 2 * eta;
        let floor = kept * eta**2 * least / shrink;
        least + floor + (signal - floor) * (1 - shrink)**n
    }";
    let slips = [
        ("kept + 2.0", "kept", "has N + 2"),
        ("least += weights[k].powi(2)", "", "left out"),
    ];
    exercise(12, other, &slips);
}
