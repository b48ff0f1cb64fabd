//! The folder, outside the checkout, that holds installed tools and the kernel's builds.

use std::fs::{self, File, TryLockError};
use std::path::{self, Path, PathBuf};

use anyhow::{Context, Result};

pub(crate) fn root() -> Result<PathBuf> {
    let root = std::env::var_os("DELTALAB_CACHE")
        .map(PathBuf::from)
        .or_else(|| Some(dirs::cache_dir()?.join("deltalab")))
        .context("no cache folder is known: set DELTALAB_CACHE")?;
    Ok(path::absolute(root)?)
}

/// Fills `folder` by `fill`, unless it was last filled, to the end, from the same `recipe`.
/// An interrupted `fill` is called again on what it left.
pub(crate) fn fill_once(
    folder: &Path,
    recipe: &str,
    fill: impl FnOnce() -> Result<()>,
) -> Result<()> {
    let _lock = lock(folder)?;
    let stamp = folder.join("finished");
    if let Ok(finished) = fs::read_to_string(&stamp) {
        if finished == recipe {
            return Ok(());
        }
        fs::remove_file(&stamp)?;
    }
    fill()?;
    Ok(fs::write(stamp, recipe)?)
}

/// Claims `folder` until the file is dropped, or returns `None` if another process has it.
pub(crate) fn try_lock(folder: &Path) -> Result<Option<File>> {
    let file = lock_file(folder)?;
    match file.try_lock() {
        Ok(()) => Ok(Some(file)),
        Err(TryLockError::WouldBlock) => Ok(None),
        Err(TryLockError::Error(error)) => Err(error.into()),
    }
}

fn lock(folder: &Path) -> Result<File> {
    if let Some(file) = try_lock(folder)? {
        return Ok(file);
    }
    eprintln!("Waiting for another run to set up {}", folder.display());
    let file = lock_file(folder)?;
    file.lock()?;
    Ok(file)
}

fn lock_file(folder: &Path) -> Result<File> {
    fs::create_dir_all(folder)
        .and_then(|()| File::create(folder.join("lock")))
        .with_context(|| format!("cannot write in {} (see DELTALAB_CACHE)", folder.display()))
}

#[cfg(test)]
mod tests {
    use anyhow::bail;

    use super::*;

    fn fills(folder: &Path, recipe: &str) -> bool {
        let mut filled = false;
        let fill = || {
            filled = true;
            Ok(())
        };
        fill_once(folder, recipe, fill).unwrap();
        filled
    }

    #[test]
    fn a_folder_is_filled_again_only_for_a_new_recipe() {
        let folder = tempfile::tempdir().unwrap();
        assert!(fills(folder.path(), "one"));
        assert!(!fills(folder.path(), "one"));
        assert!(fills(folder.path(), "two"));
    }

    #[test]
    fn an_interrupted_fill_counts_for_neither_recipe() {
        for recipe in ["old", "new"] {
            let folder = tempfile::tempdir().unwrap();
            assert!(fills(folder.path(), "old"));
            assert!(fill_once(folder.path(), "new", || bail!("interrupted")).is_err());
            assert!(fills(folder.path(), recipe));
        }
    }

    #[test]
    fn a_folder_has_one_holder_at_a_time() {
        let folder = tempfile::tempdir().unwrap();
        let held = try_lock(folder.path()).unwrap();
        assert!(held.is_some());
        assert!(try_lock(folder.path()).unwrap().is_none());
        drop(held);
        assert!(try_lock(folder.path()).unwrap().is_some());
    }
}
