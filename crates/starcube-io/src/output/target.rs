//! Finds what an output path leads to.

use std::fs::{self, File, Metadata};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

/// As many symbolic links as Linux follows.
const MAX_LINKS: usize = 40;

pub(super) enum Target {
    Stdout,
    /// A device, a pipe or an open descriptor: written in place.
    Stream,
    /// A regular file, present or not, at a path that is free of links.
    File {
        path: PathBuf,
        existing: Option<Metadata>,
    },
}

impl Target {
    /// Follows links one at a time, because the last may dangle or stand for a descriptor.
    pub(super) fn find(path: &Path) -> io::Result<Self> {
        match path.as_os_str().as_encoded_bytes() {
            b"-" => return Ok(Self::Stdout),
            b"" => return Err(io::Error::other("the path is empty")),
            [.., b'/'] | [.., b'/', b'.'] => return Err(ErrorKind::IsADirectory.into()),
            _ => {}
        }
        let own_descriptors = fs::canonicalize("/dev/fd").ok();
        let mut path = std::path::absolute(path)?;
        for _ in 0..MAX_LINKS {
            let (Some(folder), Some(name)) = (path.parent(), path.file_name()) else {
                return Err(ErrorKind::IsADirectory.into());
            };
            let folder = fs::canonicalize(folder)?;
            // Replacing the file behind `/dev/stdout` would undo the shell's redirection.
            if Some(&folder) == own_descriptors.as_ref() {
                return Ok(if name == "1" { Self::Stdout } else { Self::Stream });
            }
            path = folder.join(name);
            match fs::symlink_metadata(&path) {
                Ok(found) if found.is_symlink() => path = folder.join(fs::read_link(&path)?),
                Ok(found) if found.is_dir() => return Err(ErrorKind::IsADirectory.into()),
                Ok(found) if found.is_file() => {
                    // A rename would replace even a read-only file, so ask for the right to write.
                    File::options().write(true).open(&path)?;
                    return Ok(Self::File { path, existing: Some(found) });
                }
                Ok(_) => return Ok(Self::Stream),
                Err(error) if error.kind() == ErrorKind::NotFound => {
                    return Ok(Self::File { path, existing: None });
                }
                Err(error) => return Err(error),
            }
        }
        Err(io::Error::other("its symbolic links form a loop"))
    }
}
