//! nalgebra's matrices in Rhai. Each operation checks its shapes, where nalgebra would panic.

use rhai::{Array, Dynamic, Engine, EvalAltResult, FnPtr, NativeCallContext, Position};

use crate::limits::{Outcome, allow};
use crate::notes;
use crate::value::{Matrix, entrywise, from_value, is_vector, like, misfit, named, number};

pub(crate) fn register(engine: &mut Engine) {
    engine.register_type_with_name::<Matrix>("matrix");
    making(engine);
    algebra(engine);
    parts(engine);
    summaries(engine);
}

fn index(at: i64, count: usize, what: &str) -> Outcome<usize> {
    let last = count - 1;
    let inside = usize::try_from(at).ok().filter(|&at| at <= last);
    inside.ok_or_else(|| {
        format!("There is no {what} {at}: they are counted from 0 to {last}.").into()
    })
}

/// The place of `m[k]` or `m[[j, k]]` among the entries, which are stored by columns.
fn place(matrix: &Matrix, at: &Dynamic) -> Outcome<usize> {
    if at.is_string() {
        // Rhai tries `m.T` as `m["T"]`.
        return Err(EvalAltResult::ErrorDotExpr(format!("'{at}'"), Position::NONE).into());
    }
    let whole = |at: &Dynamic| at.as_int().map_err(|_| "An index must be a whole number.");
    match at.read_lock::<Array>().as_deref().map(Vec::as_slice) {
        Some([j, k]) => Ok(index(whole(j)?, matrix.nrows(), "row")?
            + index(whole(k)?, matrix.ncols(), "column")? * matrix.nrows()),
        None if is_vector(matrix) => index(whole(at)?, matrix.len(), "entry"),
        _ => Err(format!(
            "An entry of {} is m[[j, k]], and a row is m.row(j).",
            named(matrix)
        )
        .into()),
    }
}

fn making(engine: &mut Engine) {
    let zeros = |rows: i64, columns: i64| -> Outcome<Matrix> {
        if rows.min(columns) < 1 {
            return Err("A matrix needs at least one row and one column.".into());
        }
        let [rows, columns] = [rows, columns].map(|n| usize::try_from(n).unwrap_or(usize::MAX));
        allow(rows, columns, 1).map(|()| Matrix::zeros(rows, columns))
    };
    let identity =
        move |rows, columns| zeros(rows, columns).map(|m| Matrix::identity(m.nrows(), m.ncols()));
    engine
        .register_fn("zeros", zeros)
        .register_fn("zeros", move |n: i64| zeros(n, 1))
        .register_fn("identity", identity)
        .register_fn("identity", move |n: i64| identity(n, n))
        .register_fn("matrix", |rows: Dynamic| from_value(&rows))
        .register_fn("vector", |entries: Dynamic| from_value(&entries));
    // These matter in Rust, and do no harm here.
    for name in ["clone", "unwrap", "into_owned"] {
        engine.register_fn(name, |m: &mut Matrix| like(m, || m.clone()));
    }
}

/// Allows the work of multiplying or inverting this matrix.
fn square(m: &Matrix) -> Outcome<()> {
    match m.is_square() {
        true => allow(m.nrows(), m.nrows(), m.nrows()),
        false => Err(format!("This needs a square matrix, but has {}.", named(m)).into()),
    }
}

fn algebra(engine: &mut Engine) {
    engine.register_fn("transpose", |m: &mut Matrix| like(m, || m.transpose()));
    engine.register_fn("add_scalar", |m: &mut Matrix, x: Dynamic| {
        like(m, || number(&x).map(|x| m.add_scalar(x)))?
    });
    engine.register_fn("try_inverse", |m: Matrix| -> Outcome<_> {
        square(&m)?;
        Ok(m.try_inverse().ok_or("This matrix has no inverse.")?)
    });
    engine.register_fn("pow", |m: &mut Matrix, power: i64| -> Outcome<_> {
        square(m)?;
        let refusal = "A matrix's power must be a whole number from 0 up.";
        Ok(m.pow(u32::try_from(power).or(Err(refusal))?))
    });
    engine.register_fn("map", map);
}

fn map(call: NativeCallContext, m: &mut Matrix, function: FnPtr) -> Outcome<Matrix> {
    let mut mapped = m.clone();
    for entry in mapped.iter_mut() {
        *entry = number(&function.call_within_context(&call, (*entry,))?)?;
    }
    Ok(mapped)
}

fn row(m: &mut Matrix, j: i64) -> Outcome<Matrix> {
    let j = index(j, m.nrows(), "row")?;
    allow(1, m.ncols(), 1).map(|()| m.rows(j, 1).into_owned())
}

fn column(m: &mut Matrix, k: i64) -> Outcome<Matrix> {
    let k = index(k, m.ncols(), "column")?;
    allow(m.nrows(), 1, 1).map(|()| m.columns(k, 1).into_owned())
}

fn insert_column(m: Matrix, k: i64, value: Dynamic) -> Outcome<Matrix> {
    allow(m.nrows(), m.ncols() + 1, 1)?;
    let k = index(k, m.ncols() + 1, "column")?;
    Ok(m.insert_column(k, number(&value)?))
}

fn parts(engine: &mut Engine) {
    engine.register_indexer_get(|m: &mut Matrix, at: Dynamic| place(m, &at).map(|at| m[at]));
    engine.register_indexer_set(|m: &mut Matrix, at: Dynamic, value: Dynamic| {
        let at = place(m, &at)?;
        number(&value).map(|value| m[at] = value)
    });
    engine.register_fn("row", row).register_fn("column", column);
    engine.register_fn("row_iter", |m: &mut Matrix| -> Outcome<Array> {
        let rows = (0..m.nrows() as i64).map(|j| row(m, j));
        rows.map(|it| it.map(Dynamic::from)).collect()
    });
    engine.register_fn("column_iter", |m: &mut Matrix| -> Outcome<Array> {
        let columns = (0..m.ncols() as i64).map(|k| column(m, k));
        columns.map(|it| it.map(Dynamic::from)).collect()
    });
    engine.register_fn("set_row", |m: &mut Matrix, j: i64, new: Matrix| {
        let new = entrywise("exchange", &row(m, j)?, &new, |_, y| y);
        new.map(|new| m.rows_mut(j as usize, 1).copy_from(&new))
    });
    engine.register_fn("set_column", |m: &mut Matrix, k: i64, new: Matrix| {
        let new = entrywise("exchange", &column(m, k)?, &new, |_, y| y);
        new.map(|new| m.columns_mut(k as usize, 1).copy_from(&new))
    });
    engine.register_fn("insert_column", insert_column);
}

fn summaries(engine: &mut Engine) {
    type Summary = fn(&Matrix) -> f64;
    let summaries: [(&str, Summary); 7] = [
        ("sum", Matrix::sum),
        ("mean", Matrix::mean),
        ("max", Matrix::max),
        ("min", Matrix::min),
        ("amax", Matrix::amax),
        ("norm", Matrix::norm),
        ("norm_squared", Matrix::norm_squared),
    ];
    for (name, summary) in summaries {
        engine.register_fn(name, move |m: Dynamic| from_value(&m).map(|m| summary(&m)));
    }
    for name in ["to_string", "print"] {
        engine.register_fn(name, |m: &mut Matrix| {
            let rows = m
                .row_iter()
                .take(10)
                .map(|row| format!("{:?}", Vec::from_iter(row.iter().take(10))));
            format!("{}: {}", named(m), rows.collect::<Vec<_>>().join(", "))
        });
    }
    engine.register_fn("dot", |a: &mut Matrix, b: Matrix| {
        let what = "take the inner product of";
        let product = "The product of matrices is a * b.";
        match is_vector(a) && is_vector(&b) {
            true => {}
            false if a.shape() != b.shape() => return misfit(what, a, &b, product),
            false => notes::warn(format!(
                "a.dot(b) adds up the products of all the entries. {product}"
            )),
        }
        entrywise(what, a, &b, |x, y| x * y).map(|m| m.sum())
    });
    engine
        .register_fn("len", |m: &mut Matrix| m.len() as i64)
        .register_fn("nrows", |m: &mut Matrix| m.nrows() as i64)
        .register_fn("ncols", |m: &mut Matrix| m.ncols() as i64);
}
