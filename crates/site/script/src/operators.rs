//! Arithmetic and comparison, with their meanings in mathematics. A 1×1 matrix is a number throughout.

use std::cmp::Ordering::{self, Equal, Greater, Less};

use rhai::{Dynamic, Engine, NativeCallContext};

use crate::limits::{Outcome, allow, is_stuck};
use crate::notes;
use crate::value::{Matrix, each, entrywise, from_value, is_vector, like, misfit, number};

pub(crate) fn register(engine: &mut Engine) {
    // Rhai's quick operators would pass ours by.
    engine.set_fast_operators(false);
    of_matrices(engine);
    of_numbers(engine);
    comparisons(engine);
}

/// Pairs the entries of one shape, or a number with each entry of a vector. A matrix is refused a
/// number, since 1 − A may mean I − A.
fn spread(what: &str, a: &Matrix, b: &Matrix, operation: fn(f64, f64) -> f64) -> Outcome<Matrix> {
    match (a.len(), b.len()) {
        (1, _) if is_vector(b) => like(b, || b.map(|y| operation(a[0], y))),
        (_, 1) if is_vector(a) => like(a, || a.map(|x| operation(x, b[0]))),
        (1, _) | (_, 1) => misfit(
            what,
            a,
            b,
            "Use identity(n) for the diagonal, or m.map(|x| …) for each entry.",
        ),
        _ => entrywise(what, a, b, operation),
    }
}

fn product(a: &Matrix, b: &Matrix) -> Outcome<Matrix> {
    let hint = match (a.len(), b.len()) {
        _ if a.ncols() == b.nrows() => {
            return allow(a.nrows(), b.ncols(), a.ncols()).map(|()| a * b);
        }
        (1, _) => return like(b, || a[0] * b),
        (_, 1) => return like(a, || a * b[0]),
        _ if a.ncols() == 1 && b.ncols() == 1 => {
            "The outer product is a * b.transpose(), the inner one is a.dot(b), and a.component_mul(b) goes entry by entry."
        }
        _ => "The first needs as many columns as the second has rows.",
    };
    misfit("multiply", a, b, hint)
}

fn of_matrices(engine: &mut Engine) {
    type Operation = fn(&Matrix, &Matrix) -> Outcome<Matrix>;
    let operations: [(&str, Operation); 8] = [
        ("+", |a, b| spread("add", a, b, |x, y| x + y)),
        ("-", |a, b| spread("subtract", a, b, |x, y| x - y)),
        ("*", product),
        ("/", |a, b| match b.len() {
            1 => like(a, || a / b[0]),
            _ if is_vector(a) && is_vector(b) => spread("divide", a, b, |x, y| x / y),
            _ => misfit("divide", a, b, "Use .try_inverse() or .component_div()."),
        }),
        ("max", |a, b| spread("compare", a, b, f64::max)),
        ("min", |a, b| spread("compare", a, b, f64::min)),
        ("component_mul", |a, b| {
            entrywise("pair", a, b, |x, y| x * y)
        }),
        ("component_div", |a, b| {
            entrywise("pair", a, b, |x, y| x / y)
        }),
    ];
    for (name, operation) in operations {
        engine.register_fn(name, move |a: Matrix, b: Dynamic| {
            operation(&a, &from_value(&b)?)
        });
        engine.register_fn(name, move |a: Dynamic, b: Matrix| {
            operation(&from_value(&a)?, &b)
        });
    }
    engine.register_fn("-", |m: Matrix| like(&m, || -&m));
}

fn power(a: &Dynamic, b: &Dynamic) -> Outcome<Dynamic> {
    if a.read_lock::<Matrix>().is_some_and(|m| !is_vector(&m)) {
        return Err("Write m.pow(2) for m * m, or m.powi(2) to square each entry.".into());
    }
    let wholes = a.as_int().ok().zip(b.as_int().ok());
    let whole = wholes.and_then(|(a, b)| a.checked_pow(b.try_into().ok()?));
    let exponent = number(b)?;
    whole.map_or_else(|| each(a, |x| x.powf(exponent)), |n| Ok(n.into()))
}

/// Never negative, where Rhai's own has the sign of `a`.
fn remainder(a: &Dynamic, b: &Dynamic) -> Outcome<Dynamic> {
    let whole = || a.as_int().ok()?.checked_rem_euclid(b.as_int().ok()?);
    let divisor = number(b)?;
    whole().map_or_else(|| each(a, |x| x.rem_euclid(divisor)), |n| Ok(n.into()))
}

fn caret(a: &Dynamic, b: &Dynamic) -> Outcome<Dynamic> {
    match (a.as_bool(), b.as_bool()) {
        (Ok(a), Ok(b)) => Ok((a != b).into()),
        _ => Err("A power is x ** 2. The sign ^ means exclusive or.".into()),
    }
}

/// Whole, as in Rust, so that it can be an index. It warns when that loses a remainder.
fn quotient(call: NativeCallContext, a: i64, b: i64) -> Outcome<i64> {
    let quotient = a
        .checked_div(b)
        .ok_or("A whole number cannot be divided by 0.")?;
    if quotient * b != a {
        let line = call.call_position().line().unwrap_or(1);
        notes::warn(format!(
            "On line {line}, {a}/{b} is {quotient}, since both are whole numbers. Write {a}.0/{b}.0 for the fraction."
        ));
    }
    Ok(quotient)
}

fn of_numbers(engine: &mut Engine) {
    type Function = fn(f64) -> f64;
    let sign: Function = |x| if x == 0.0 { 0.0 } else { x.signum() };
    let functions: [(&str, Function); 7] = [
        ("abs", f64::abs),
        ("exp", f64::exp),
        ("ln", f64::ln),
        ("sign", sign),
        ("signum", sign),
        ("sqrt", f64::sqrt),
        ("tanh", f64::tanh),
    ];
    for (name, function) in functions {
        engine.register_fn(name, move |x: Dynamic| each(&x, function));
    }
    for name in ["powi", "powf"] {
        engine.register_fn(name, |x: Dynamic, n: Dynamic| {
            number(&n).and_then(|n| each(&x, |x| x.powf(n)))
        });
    }
    type Operator = fn(&Dynamic, &Dynamic) -> Outcome<Dynamic>;
    for (name, operator) in [("**", power as Operator), ("%", remainder), ("^", caret)] {
        engine.register_fn(name, move |a: Dynamic, b: Dynamic| operator(&a, &b));
        let assign = move |a: &mut Dynamic, b: Dynamic| operator(a, &b).map(|new| *a = new);
        engine.register_fn(format!("{name}="), assign);
    }
    let assign =
        |call: NativeCallContext, a: &mut i64, b| quotient(call, *a, b).map(|new| *a = new);
    engine.register_fn("/", quotient).register_fn("/=", assign);
}

/// Rhai's own comparison has a tolerance, and is false for values of unlike types.
fn order(a: &Dynamic, b: &Dynamic) -> Outcome<Option<Ordering>> {
    if let (Ok(a), Ok(b)) = (a.as_int(), b.as_int()) {
        return Ok(Some(a.cmp(&b)));
    }
    if a.is_bool() != b.is_bool() {
        return Err(
            "It cannot compare true or false with a number. Write a < x && x < b for a < x < b."
                .into(),
        );
    }
    let (a, b) = (number(a)?, number(b)?);
    Ok(a.partial_cmp(if is_stuck(a, b) { &a } else { &b }))
}

fn comparisons(engine: &mut Engine) {
    let signs: [(_, &[_]); 4] = [
        ("<", &[Less]),
        ("<=", &[Less, Equal]),
        (">", &[Greater]),
        (">=", &[Greater, Equal]),
    ];
    for (sign, orders) in signs {
        engine.register_fn(sign, move |a: Dynamic, b: Dynamic| {
            order(&a, &b).map(|order| order.is_some_and(|order| orders.contains(&order)))
        });
    }
    for (sign, is_equal) in [("==", true), ("!=", false)] {
        engine.register_fn(sign, move |a: Dynamic, b: Dynamic| {
            let are_alike =
                a.type_id() == b.type_id() && (a.is_bool() || a.is_string() || a.is_char());
            match are_alike || a.is_unit() || b.is_unit() {
                true => Ok((format!("{a:?}") == format!("{b:?}")) == is_equal),
                false => order(&a, &b).map(|order| (order == Some(Equal)) == is_equal),
            }
        });
    }
}
