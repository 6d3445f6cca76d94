//! Replaces and removes existing files, which Windows refuses more often than other systems do.

use std::fs::{self, Permissions};
use std::io;
use std::path::Path;
use std::time::Duration;

/// A virus scanner, or another run that waits for its turn, opens a file for only a moment.
const RETRIES: u32 = 40;
const PAUSE: Duration = Duration::from_millis(25);

pub(super) fn rename(from: &Path, to: &Path) -> io::Result<()> {
    insist(to, || fs::rename(from, to))
}

pub(super) fn remove(path: &Path) -> io::Result<()> {
    insist(path, || fs::remove_file(path))
}

/// Keeps the file at `path` under a second name, so that it can be put back.
pub(super) fn back_up(path: &Path, backup: &Path) -> io::Result<()> {
    let _ = remove(backup);
    // Windows cannot remove a link to a file that another program has open, and FAT has no links.
    if cfg!(windows) || fs::hard_link(path, backup).is_err() {
        fs::copy(path, backup)?;
    }
    Ok(())
}

/// Calls `change`, which Windows refuses while the file at `path` is read-only or open.
fn insist(path: &Path, change: impl Fn() -> io::Result<()>) -> io::Result<()> {
    if !cfg!(windows) {
        return change();
    }
    let read_only = path.metadata().map(|it| it.permissions()).ok().filter(Permissions::readonly);
    if let Some(mut writable) = read_only.clone() {
        #[allow(clippy::permissions_set_readonly_false, reason = "this runs only on Windows")]
        writable.set_readonly(false);
        fs::set_permissions(path, writable)?;
    }
    for _ in 0..RETRIES {
        match change() {
            Err(error) if error.kind() != io::ErrorKind::NotFound => std::thread::sleep(PAUSE),
            outcome => return outcome,
        }
    }
    change().inspect_err(|_| drop(read_only.map(|marked| fs::set_permissions(path, marked))))
}
