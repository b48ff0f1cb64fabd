//! A line on the terminal that counts the steps.

use std::io::{IsTerminal, stderr};
use std::sync::Mutex;
use std::time::{Duration, Instant};

const INTERVAL: Duration = Duration::from_millis(100);

/// Blanks its line when dropped. It shows nothing unless standard error is a terminal.
pub(super) struct Progress {
    /// When the line was last drawn, and its width.
    drawn: Option<Mutex<(Instant, usize)>>,
}

impl Progress {
    pub(super) fn new() -> Self {
        Self {
            drawn: stderr()
                .is_terminal()
                .then(|| Mutex::new((Instant::now() - INTERVAL, 0))),
        }
    }

    pub(super) fn show(&self, step: usize, last: usize) {
        if let Some(Ok(mut drawn)) = self.drawn.as_ref().map(Mutex::lock)
            && drawn.0.elapsed() >= INTERVAL
        {
            let percent = 100.0 * step as f64 / last.max(1) as f64;
            let line = format!("training: {percent:3.0}%, step {step} of {last}");
            eprint!("\r{line}");
            *drawn = (Instant::now(), line.len());
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if let Some(Ok((_, width))) = self.drawn.take().map(Mutex::into_inner) {
            eprint!("\r{:width$}\r", "");
        }
    }
}
