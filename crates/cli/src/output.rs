//! Standard output, standard error and files.

use std::fmt::Display;
use std::io::{self, ErrorKind, Write};
use std::path::Path;

use anyhow::{Context, Result};

/// Prints a result. A reader who stops early, as `head` does, is no error.
pub(crate) fn print(result: impl Display) -> Result<()> {
    match writeln!(io::stdout().lock(), "{result}") {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        written => written.context("cannot write to standard output"),
    }
}

/// Prints a warning or an error. If even that fails, there is nowhere left to say so.
pub(crate) fn note(message: impl Display) {
    writeln!(io::stderr().lock(), "{message}").ok();
}

/// Replaces a file whole or not at all.
pub(crate) fn write_file(path: &Path, content: &str) -> Result<()> {
    let write = || -> io::Result<()> {
        let folder = path.parent().unwrap_or(Path::new("."));
        // `make_in` leaves the permissions to the umask, where a temporary file's are private.
        let mut file =
            tempfile::Builder::new().make_in(folder, |path| std::fs::File::create_new(path))?;
        file.write_all(content.as_bytes())?;
        file.persist(path)?;
        Ok(())
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}
