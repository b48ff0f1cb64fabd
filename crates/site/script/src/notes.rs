//! What shows under the feedback: the lines that the code prints, and our warnings.

use std::cell::RefCell;

const MOST_LINES: usize = 20;

thread_local! {
    static NOTES: RefCell<Vec<String>> = const { RefCell::new(Vec::new()) };
}

pub(crate) fn print(line: &str) {
    if NOTES.with_borrow(Vec::len) < MOST_LINES {
        NOTES.with_borrow_mut(|notes| notes.push(format!("{line:.300}")));
    }
}

pub(crate) fn warn(warning: String) {
    if !NOTES.with_borrow(|notes| notes.contains(&warning)) {
        print(&warning);
    }
}

/// Takes what the code has printed, and our own warnings.
pub fn take_notes() -> Vec<String> {
    NOTES.take()
}
