//! Temporary files that wait to be renamed, listed so that an interrupt can remove them.

use std::fs::{self, File, Metadata};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

/// `None` once [`discard_all`] has run.
static WAITING: Mutex<Option<Vec<PathBuf>>> = Mutex::new(Some(Vec::new()));

fn waiting() -> MutexGuard<'static, Option<Vec<PathBuf>>> {
    WAITING.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Removes the temporary file of every uncommitted [`Output`](super::Output), before an exit that
/// runs no destructors. From then on no output file can be created or committed.
///
/// It takes a lock, so call it from a thread, as the `ctrlc` crate does, not from a raw signal handler.
pub fn discard_all() {
    let mut waiting = waiting();
    for path in waiting.take().into_iter().flatten() {
        let _ = fs::remove_file(path);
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
        let mut builder = tempfile::Builder::new();
        builder.prefix(".starcube-").suffix(".tmp");
        #[cfg(unix)]
        if existing.is_none() {
            // The umask then applies, as for any new file.
            builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
        }
        let mut waiting = waiting();
        let list = waiting.as_mut().ok_or_else(interrupted)?;
        let file = builder.tempfile_in(destination.parent().unwrap_or(Path::new(".")))?;
        if let Some(existing) = existing {
            inherit(file.as_file(), existing);
        }
        let (file, temporary) = file.keep()?;
        list.push(temporary.clone());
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
        list.retain(|path| *path != self.temporary);
        Ok(())
    }
}

impl Drop for Pending {
    fn drop(&mut self) {
        if let Some(list) = waiting().as_mut()
            && let Some(at) = list.iter().position(|path| *path == self.temporary)
        {
            let _ = fs::remove_file(list.swap_remove(at));
        }
    }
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
