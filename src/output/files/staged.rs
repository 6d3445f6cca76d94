//! A file that is written out of sight and then given its name in one step.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, RwLock, RwLockReadGuard};

use same_file::Handle;

use super::replace;

/// Hidden files that Ctrl-C must remove.
static NAMED: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());
/// Held while files take their names, so that Ctrl-C waits for the whole set.
static PLACING: RwLock<()> = RwLock::new(());

fn named() -> MutexGuard<'static, Vec<PathBuf>> {
    NAMED.lock().unwrap_or_else(PoisonError::into_inner)
}

pub(super) fn hold_interrupts() -> RwLockReadGuard<'static, ()> {
    PLACING.read().unwrap_or_else(PoisonError::into_inner)
}

/// Makes Ctrl-C let a commit finish, remove unfinished files and exit with status 130.
///
/// For a program to call once. It does nothing if Ctrl-C already has a handler.
pub fn clean_up_on_interrupt() {
    let _ = ctrlc::set_handler(|| {
        let _placing = PLACING.write();
        let named = named();
        for part in named.iter() {
            let _ = fs::remove_file(part);
        }
        std::process::exit(130);
    });
}

/// A hidden name beside `path`. It is always the same, so a rerun clears what a kill left.
pub(super) fn hidden(path: &Path, role: &str) -> PathBuf {
    let name = path.file_name().unwrap_or_default().as_encoded_bytes();
    path.with_file_name(format!(".rgpatch-{:016x}.{role}", crc_fast::crc64_nvme(name)))
}

/// The sole right to change the files of one stem in one folder, such as `g.nes`, `g.bps` and
/// `g.spoiler.json`. It is a lock on a hidden file, which is removed when the turn ends.
pub(super) struct Turn {
    lock: PathBuf,
    _locked: Option<Handle>,
}

impl Turn {
    pub(super) fn lock_for(path: &Path) -> PathBuf {
        let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        let stem = name.split('.').next().unwrap_or_default();
        hidden(&path.with_file_name(format!("{stem}-")), "lock")
    }

    /// Waits for the lock. Where the file system has no locks, runs do not take turns.
    pub(super) fn take(lock: PathBuf) -> Self {
        let locked = loop {
            let file = File::options().write(true).create(true).truncate(false).open(&lock);
            let Ok(locked) = file.and_then(|file| file.lock().and(Handle::from_file(file))) else {
                break None;
            };
            // The run before this one may have removed the file while this one waited for it.
            match Handle::from_path(&lock) {
                Ok(named) if named != locked => {}
                Err(error) if error.kind() == io::ErrorKind::NotFound => {}
                _ => break Some(locked),
            }
        };
        named().push(lock.clone());
        Self { lock, _locked: locked }
    }
}

impl Drop for Turn {
    fn drop(&mut self) {
        named().retain(|known| *known != self.lock);
        let _ = fs::remove_file(&self.lock);
    }
}

/// On Linux the file has no name until it is placed, so not even a kill leaves it behind.
/// Elsewhere it has a hidden name, which dropping it removes.
pub(super) struct Staged {
    pub file: Arc<File>,
    pub path: PathBuf,
    part: Option<PathBuf>,
}

impl Staged {
    pub(super) fn create(path: &Path) -> io::Result<Self> {
        let folder = path.parent().unwrap_or(Path::new("."));
        match nameless::create(folder) {
            Some(file) => Ok(Self { file: Arc::new(file), path: path.to_owned(), part: None }),
            None => Self::create_named(path),
        }
    }

    fn create_named(path: &Path) -> io::Result<Self> {
        let part = hidden(path, "part");
        let mut named = named();
        if let Ok(leftover) = File::open(&part) {
            if matches!(leftover.try_lock(), Err(fs::TryLockError::WouldBlock)) {
                return Err(io::Error::other("another rgpatch is writing it; wait for that one"));
            }
            fs::remove_file(&part)?;
        }
        let file = File::create_new(&part)?;
        // Where locks do not exist, two runs that write one name are not told apart.
        let _ = file.try_lock();
        named.push(part.clone());
        Ok(Self { file: Arc::new(file), path: path.to_owned(), part: Some(part) })
    }

    /// Gives the file its name, replacing what is there if `replace` is set.
    pub(super) fn place(&mut self, replace: bool) -> io::Result<()> {
        if self.part.is_none() && !replace {
            return nameless::link(&self.file, &self.path);
        }
        let part = hidden(&self.path, "part");
        if self.part.is_none() {
            let _ = fs::remove_file(&part);
            nameless::link(&self.file, &part)?;
            self.part = Some(part.clone());
        }
        replace::rename(&part, &self.path)?;
        self.forget_part();
        Ok(())
    }

    fn forget_part(&mut self) {
        let part = self.part.take();
        named().retain(|known| Some(known) != part.as_ref());
    }
}

impl Drop for Staged {
    fn drop(&mut self) {
        if let Some(part) = &self.part {
            let _ = fs::remove_file(part);
            self.forget_part();
        }
    }
}

#[cfg(target_os = "linux")]
mod nameless {
    use std::os::fd::AsRawFd;
    use std::sync::OnceLock;

    use rustix::fs::{AtFlags, CWD, Mode, OFlags};

    use super::{File, Path, io};

    fn handle(file: &File) -> String {
        format!("/proc/self/fd/{}", file.as_raw_fd())
    }

    pub(super) fn create(folder: &Path) -> Option<File> {
        let flags = OFlags::TMPFILE | OFlags::RDWR | OFlags::CLOEXEC;
        let file = File::from(rustix::fs::open(folder, flags, Mode::from(0o666)).ok()?);
        static HAS_HANDLES: OnceLock<bool> = OnceLock::new();
        HAS_HANDLES.get_or_init(|| Path::new(&handle(&file)).exists()).then_some(file)
    }

    pub(super) fn link(file: &File, path: &Path) -> io::Result<()> {
        Ok(rustix::fs::linkat(CWD, handle(file), CWD, path, AtFlags::SYMLINK_FOLLOW)?)
    }
}

#[cfg(not(target_os = "linux"))]
mod nameless {
    use super::{File, Path, io};

    pub(super) fn create(_: &Path) -> Option<File> {
        None
    }

    pub(super) fn link(_: &File, _: &Path) -> io::Result<()> {
        Err(io::ErrorKind::Unsupported.into())
    }
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use super::*;

    #[test]
    fn a_named_stage_clears_leftovers_excludes_a_rival_and_leaves_only_the_result() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("out.bin");
        let count = || folder.path().read_dir().unwrap().count();
        fs::write(hidden(&path, "part"), "left by a kill").unwrap();
        drop(Staged::create_named(&path).unwrap());
        assert_eq!(count(), 0);

        let mut staged = Staged::create_named(&path).unwrap();
        staged.file.write_all(b"new").unwrap();
        assert!(
            Staged::create_named(&path).is_err_and(|error| error.to_string().contains("another"))
        );
        assert!(!path.exists());
        staged.place(false).unwrap();
        drop(staged);
        assert_eq!((fs::read(&path).unwrap(), count()), (b"new".to_vec(), 1));
    }
}
