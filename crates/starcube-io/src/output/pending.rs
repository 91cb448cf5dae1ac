//! Temporary files that wait to be renamed, listed so that an interrupt can remove them.
//!
//! So can an allocator that has run out, if it gets the list. Nothing here allocates while it holds that,
//! except `std` for a path of several hundred bytes.

use std::collections::LinkedList;
use std::fs::{self, File, Metadata};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError, TryLockError};
use std::time::Duration;

/// `None` once [`discard_all`] has run.
static WAITING: Mutex<Option<LinkedList<PathBuf>>> = Mutex::new(Some(LinkedList::new()));

fn waiting() -> MutexGuard<'static, Option<LinkedList<PathBuf>>> {
    WAITING.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Removes the temporary file of every uncommitted [`Output`](super::Output), before an exit that
/// runs no destructors. From then on no output file can be created or committed.
///
/// It takes a lock, so call it from a thread, as the `ctrlc` crate does, not from a raw signal handler.
pub fn discard_all() {
    // The thread that holds the list may be this one, out of memory, so the wait must end.
    for _ in 0..5000 {
        let mut waiting = match WAITING.try_lock() {
            Ok(waiting) => waiting,
            Err(TryLockError::Poisoned(poisoned)) => poisoned.into_inner(),
            Err(TryLockError::WouldBlock) => {
                std::thread::sleep(Duration::from_millis(1));
                continue;
            }
        };
        for path in waiting.take().into_iter().flatten() {
            let _ = fs::remove_file(path);
        }
        return;
    }
}

/// A temporary file beside its destination. Dropping it removes the file.
#[derive(Debug)]
pub(super) struct Pending {
    temporary: PathBuf,
    destination: PathBuf,
}

impl Pending {
    pub(super) fn create(destination: PathBuf, existing: Option<&Metadata>) -> io::Result<(File, Self)> {
        let folder = destination.parent().unwrap_or(Path::new("."));
        let mut builder = tempfile::Builder::new();
        builder.prefix(".starcube-").suffix(".tmp");
        let (file, temporary) = builder.make_in(folder, |path| create_listed(path, existing))?.keep()?;
        Ok((file, Self { temporary, destination }))
    }

    pub(super) fn destination(&self) -> &Path {
        &self.destination
    }

    pub(super) fn set_old_aside(&self) -> io::Result<Option<PathBuf>> {
        let aside = self.temporary.with_extension(self.destination.file_name().unwrap_or_default());
        match fs::rename(&self.destination, &aside) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
            moved => moved.map(|()| Some(aside)),
        }
    }

    pub(super) fn rename(self) -> io::Result<()> {
        let mut waiting = waiting();
        let list = waiting.as_mut().ok_or_else(interrupted)?;
        fs::rename(&self.temporary, &self.destination)?;
        self.strike_off(list);
        Ok(())
    }

    /// Whether the file was still listed.
    fn strike_off(&self, list: &mut LinkedList<PathBuf>) -> bool {
        list.extract_if(|path| *path == self.temporary).next().is_some()
    }
}

impl Drop for Pending {
    fn drop(&mut self) {
        if let Some(list) = waiting().as_mut()
            && self.strike_off(list)
        {
            let _ = fs::remove_file(&self.temporary);
        }
    }
}

/// Creates a file and lists it, in one step.
fn create_listed(path: &Path, existing: Option<&Metadata>) -> io::Result<File> {
    let mut options = File::options();
    options.write(true).create_new(true);
    #[cfg(unix)]
    if existing.is_some() {
        // It stays private until it has the old file's owner and mode.
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    }
    let mut entry = LinkedList::from([path.to_owned()]);
    let mut waiting = waiting();
    let list = waiting.as_mut().ok_or_else(interrupted)?;
    let file = options.open(path)?;
    list.append(&mut entry);
    if let Some(existing) = existing {
        inherit(&file, existing);
    }
    Ok(file)
}

/// Copies owner, group and mode as far as allowed: some file systems have none of them.
fn inherit(file: &File, existing: &Metadata) {
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        let _ = fchown(file, None, Some(existing.gid()));
        let _ = fchown(file, Some(existing.uid()), None);
    }
    let _ = file.set_permissions(existing.permissions());
}

fn interrupted() -> io::Error {
    io::Error::other("the run was interrupted")
}
