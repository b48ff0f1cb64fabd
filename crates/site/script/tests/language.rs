//! An expression means what it means in mathematics, or is refused with a true hint.

use nalgebra::DMatrix;
use script::Interpreter;

const MANUAL: &str = include_str!("../../../../docs/rhai.md");

/// Runs this with the manual's `m`, `v` and `x`, and with `one`, which is a 1×1 matrix of 25.
fn run(body: &str) -> Result<DMatrix<f64>, String> {
    let values = MANUAL.split("```").nth(3).unwrap().replace("rhai", "");
    let code = format!("fn f() {{ {values} let one = v.transpose() * v;\n{body}\n}}");
    let result = Interpreter::default().call(&code, "f", vec![]);
    result.map(Option::unwrap).map_err(|it| it.to_string())
}

#[test]
fn the_manuals_examples_give_numpys_values() {
    let table = MANUAL.split_once("| Gives |\n").unwrap().1.lines().skip(1);
    let rows = Vec::from_iter(table.take_while(|row| !row.is_empty()));
    assert!(rows.len() > 30);
    for row in rows {
        let cells = Vec::from_iter(row.split('`'));
        let [found, right] = [3, 5].map(|k| run(&cells[k].replace('\\', "")).expect(row));
        assert!((found - right).amax() < 5e-4, "{row}");
    }
}

#[test]
fn these_hold_as_in_mathematics() {
    let truths = "one > 24 && 26.0 > one && one >= one && one == 25 && !(one != 25.0)
        max(one, 1) == 25 && min(1.0, one) == 1 && one ** 2 == 625 && one.powi(2) == 625
        1 ** one == 1 && one % 7 == 4 && (v + one)[0] == 28 && (12 / v)[1] == 3
        1e-17 > 0.0 && 1e-17 != 0 && 1.0000000000000002 > 1 && 9007199254740993 > 9007199254740992
        -2**2 == -4 && (-x)**2 == 9 && 1 - x**2 == -8 && -(x + 1) ** 2 == -16 && -v[0]**2 == -9
        18 / -x**2 == -2 && 2 ** -1 ** 2 == 0.5 && -2.0.powi(2) == -4 && -v.norm() /* é */ **2 == -25
        -5e-1**2 == -0.25 && 5e-1**2 == 0.25 && 10**20 == 1e20 && -x**2*2 + 1 == -17
        { let n = -1; n %= 3; n **= -1; n == 0.5 } && \"-x**2\" == \"-x*\" + \"*2\"
        x != () && true != false && (true ^ false) && { let z = 0.0 / 0.0; z != z }";
    for truth in truths.lines() {
        assert_eq!(
            run(&format!("if ({truth}) {{ 1 }} else {{ 0 }}")).expect(truth)[0],
            1.0,
            "{truth}"
        );
    }
}

#[test]
fn each_habit_gets_its_own_hint() {
    for (habit, hint) in [
        ("def g(a):", "fn name"),
        ("for k in range(3):", "no colon"),
        ("for k in range(3) {}", "0..n"),
        ("for _ in 0..3 {}", "a name"),
        ("for e in v {}", "0..v.len()"),
        ("if x > 0 and x < 1 {}", "&&"),
        ("m[:, 0]", "m.column(k)"),
        ("m[0, 0] // a: &b", "m[[j, k]]"),
        ("v.T", "m.transpose()"),
        ("m @ v", "a * b"),
        ("m.dot(v)", "a * b"),
        ("x # as in Eq. 1: this & that", "//"),
        ("y = 1;", "let y"),
        ("let y: f64 = 1;", "types"),
        ("np.zeros(2)", "name alone"),
        ("2^2", "**"),
        ("x^2", "**"),
        ("v * v", "component_mul"),
        ("m ** 2", "m.pow(2)"),
        ("1 - m", "identity(n)"),
        ("v > 0", "needs one number"),
        ("0 < x < 1", "a < x && x < b"),
        ("x == \"3\"", "needs a number"),
    ] {
        let sentence = run(habit).expect_err(habit);
        assert!(
            sentence.contains("line 6") && sentence.contains(hint),
            "{habit}: {sentence}"
        );
    }
}

#[test]
fn what_python_would_compute_otherwise_draws_a_warning() {
    for (body, warning) in [
        ("x // 2", "a comment"),
        ("let n = 3; n /= 2; n", "3/2 is 1"),
        ("m.dot(m)", "a * b"),
    ] {
        run(body).unwrap();
        assert!(script::take_notes()[0].contains(warning));
    }
}
