//! Runs the Rhai that a reader writes in an exercise. `docs/rhai.md` describes the language.
//!
//! The code gets its arguments and arithmetic, and nothing else. No mistake in it can panic, since
//! WebAssembly could not go on after that.

mod errors;
mod limits;
mod matrix;
mod notes;
mod operators;
mod text;
mod value;

use nalgebra::DMatrix;
use rhai::packages::{
    ArithmeticPackage, BasicArrayPackage, BasicIteratorPackage, BasicStringPackage, LogicPackage,
    Package,
};
use rhai::{CallFnOptions, Dynamic, Engine, Scope};

pub use errors::Mistake;
pub use notes::take_notes;

/// An argument of the reader's function: an `i64`, an `f64` or a `DMatrix<f64>`, which may have one column.
pub type Argument = Dynamic;

/// A matrix of this many rows, from its entries by columns.
pub fn from_columns(rows: usize, entries: &[f64]) -> Argument {
    let matrix = DMatrix::from_column_slice(rows, entries.len() / rows, entries);
    Argument::from(matrix)
}

/// An interpreter that knows matrices.
pub struct Interpreter {
    engine: Engine,
}

impl Default for Interpreter {
    fn default() -> Self {
        let mut engine = Engine::new_raw();
        ArithmeticPackage::new().register_into_engine(&mut engine);
        LogicPackage::new().register_into_engine(&mut engine);
        BasicArrayPackage::new().register_into_engine(&mut engine);
        BasicIteratorPackage::new().register_into_engine(&mut engine);
        BasicStringPackage::new().register_into_engine(&mut engine);
        engine.disable_symbol("eval");
        limits::set(&mut engine);
        matrix::register(&mut engine);
        operators::register(&mut engine);
        engine.on_print(notes::print);
        Self { engine }
    }
}

impl Interpreter {
    /// Calls the function `name` of `code`. A number comes back as a 1×1 matrix, and the result of an
    /// empty function as `None`.
    pub fn call(
        &self,
        code: &str,
        name: &str,
        arguments: Vec<Argument>,
    ) -> Result<Option<DMatrix<f64>>, Mistake> {
        limits::start(code)?;
        let program = self.engine.compile(text::prepared(code));
        let program = program.map_err(|error| Mistake::in_syntax(&error, code))?;
        let mut functions = program.iter_functions();
        if !functions.any(|it| it.name == name && it.params.len() == arguments.len()) {
            return Err(Mistake::new(format!(
                "The code needs a function `{name}` with the arguments that it began with."
            )));
        }
        let only_the_function = CallFnOptions::new().eval_ast(false);
        let mut scope = Scope::new();
        let result: Dynamic = self
            .engine
            .call_fn_with_options(only_the_function, &mut scope, &program, name, arguments)
            .map_err(|error| Mistake::in_running(&error))?;
        if result.is_unit() {
            let is_empty = |line: &str| {
                ["", "}", "//", "fn"].contains(&line.trim().get(..2).unwrap_or(line.trim()))
            };
            let forgotten = "The function gives nothing back. Its last line must be the result.";
            return if code.lines().all(is_empty) && code.lines().count() > 1 {
                Ok(None)
            } else {
                Err(Mistake::new(forgotten.into()))
            };
        }
        value::from_value(&result)
            .map(Some)
            .map_err(|error| Mistake::in_running(&error))
    }
}
