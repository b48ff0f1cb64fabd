//! No code can hang the interpreter, fill its memory, make it panic or reach outside it.

use nalgebra::dmatrix;
use script::{Argument, Interpreter};

fn run(interpreter: &Interpreter, body: &str) -> Result<f64, String> {
    let m = Argument::from(dmatrix![1.0, 2.0, 3.0; 4.0, 5.0, 6.0]);
    let result = interpreter.call(&format!("fn f(m) {{\n{body}\n}}"), "f", vec![m]);
    result
        .map(|value| value.unwrap().sum())
        .map_err(|mistake| mistake.to_string())
}

#[test]
fn each_limit_stops_a_call_with_a_sentence_and_the_next_call_works() {
    let interpreter = Interpreter::default();
    let (long, deep) = ("1;".repeat(10_001), "(".repeat(5_000));
    for (body, words) in [
        ("loop {}", "300,000 steps"),
        ("loop { try { loop {} } catch {} }", "300,000 steps"),
        ("f(m)", "24 calls within calls"),
        ("m.map(|x| f(zeros(2)))", "24 calls within calls"),
        ("m.map(|x| x * m.min())", "cannot use m itself"),
        ("zeros(100000, 100000)", "at most 10,000 entries"),
        ("zeros(9223372036854775807)", "at most 10,000 entries"),
        ("zeros(5000) * zeros(1, 5000)", "at most 10,000 entries"),
        (
            "let a = identity(100); loop { a *= a }",
            "5 million operations",
        ),
        ("let a = [1]; loop { a += a }", "at most 10,000 entries"),
        ("let s = \"a\"; loop { s += s }", "at most 10,000 entries"),
        ("eval(\"1\")", "eval"),
        ("import \"x\"; 1", "line 2"),
        ("timestamp()", "no such operation"),
        ("sleep(100)", "no such operation"),
        (&long, "20,000 characters"),
        (&deep, "line 2"),
    ] {
        let sentence = run(&interpreter, body).unwrap_err();
        assert!(sentence.contains(words), "{body:.50}: {sentence}");
        assert_eq!(run(&interpreter, "m"), Ok(21.0));
    }
}

#[test]
fn no_operation_panics_on_any_of_these_values() {
    let values = [
        "m",
        "m.transpose()",
        "m.row(0)",
        "zeros(2, 2)",
        "zeros(1)",
        "0",
        "-1",
        "2.5",
        "[]",
        "[1, []]",
        "\"a\"",
        "()",
        "9223372036854775807",
    ];
    let unary =
        "zeros identity matrix vector transpose try_inverse sqrt sum norm len row_iter print"
            .split(' ');
    let binary = "zeros identity dot pow powi row column add_scalar component_div map".split(' ');
    let interpreter = Interpreter::default();
    let mut worked = 0;
    for a in values {
        let mut bodies: Vec<_> = unary.clone().map(|name| format!("{name}({a})")).collect();
        for b in values {
            bodies.extend(binary.clone().map(|name| format!("{name}({a}, {b})")));
            bodies.extend(["+", "*", "/", "%", "**"].map(|sign| format!("({a}) {sign} ({b})")));
            bodies.extend(
                ["set_row", "set_column", "insert_column"]
                    .map(|name| format!("m.{name}({a}, {b}); m")),
            );
            bodies.extend([format!("m[[{a}, {b}]]"), format!("m[{a}] = {b}; m")]);
        }
        worked += bodies
            .iter()
            .filter(|body| run(&interpreter, body).is_ok())
            .count();
    }
    assert!(worked > 100);
}

#[test]
fn what_is_printed_is_bounded() {
    let interpreter = Interpreter::default();
    run(&interpreter, "for n in 0..1000 { print(m) } 1").unwrap();
    let line = "a 2×3 matrix: [1.0, 2.0, 3.0], [4.0, 5.0, 6.0]";
    assert_eq!(script::take_notes(), [line; 20]);
}
