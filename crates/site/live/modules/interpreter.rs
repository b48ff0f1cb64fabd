//! The module that runs a reader's Rhai. `src/reader.rs` is its caller, and describes the values.

#![expect(unsafe_code, reason = "the page calls `step` by its name")]

#[path = "../src/page.rs"]
mod page;

use script::{Argument, Interpreter, take_notes};

thread_local! {
    static INTERPRETER: Interpreter = Interpreter::default();
}

fn argument(text: &str) -> Argument {
    let numbers: Vec<f64> = text.split(' ').skip(1).flat_map(str::parse).collect();
    match text.split(' ').next() {
        Some("whole") => Argument::from_int(numbers[0] as i64),
        Some("number") => Argument::from_float(numbers[0]),
        _ => script::from_columns(numbers[0] as usize, &numbers[2..]),
    }
}

/// Makes one call, and sends its reply, any line that is at fault, and what the code printed.
#[unsafe(no_mangle)]
extern "C" fn step() {
    page::report_panics();
    let call = page::value("call");
    let mut lines = call.lines();
    let function = lines.next().unwrap_or_default();
    let arguments = lines.map(argument).collect();
    let code = page::value("code");
    let reply = match INTERPRETER.with(|it| it.call(&code, function, arguments)) {
        Ok(None) => "unwritten".to_owned(),
        Ok(Some(value)) => {
            let entries: String = value.iter().map(|entry| format!(" {entry:e}")).collect();
            format!("matrix {} {}{entries}", value.nrows(), value.ncols())
        }
        Err(mistake) => {
            let line = mistake.line.unwrap_or(0);
            page::send("mistake", &format!("{line} {mistake}"));
            format!("error {mistake}")
        }
    };
    page::send("reply", &reply);
    for note in take_notes() {
        page::send("note", &note);
    }
}
