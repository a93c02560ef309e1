//! Writes files, and refuses where that could do harm.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::bounds::leaves_its_repository;

/// Replaces a file that still holds `old`, in one step. Its mode, its owner and any link to it stay.
pub fn replace_file(path: &Path, old: &[u8], new: &[u8]) -> io::Result<()> {
    let target = writable_target(path, old)?;
    let metadata = fs::metadata(&target)?;
    let mut draft = tempfile::NamedTempFile::new_in(target.parent().unwrap_or(&target))?;
    if !take_identity(draft.as_file(), &metadata) {
        // A new file cannot stand in for this one, so it is written where it is.
        return overwrite(&target, old, new);
    }
    draft.write_all(new)?;
    draft.as_file().set_permissions(metadata.permissions())?;
    draft.as_file().sync_all()?;
    draft
        .persist(&target)
        .map(drop)
        .map_err(|failure| failure.error)
}

/// Nothing is cut before all is written, and a failure puts the old bytes back, which need no new room.
fn overwrite(path: &Path, old: &[u8], new: &[u8]) -> io::Result<()> {
    let write = |bytes: &[u8]| {
        let mut file = fs::OpenOptions::new().write(true).open(path)?;
        file.write_all(bytes)?;
        file.set_len(bytes.len() as u64)?;
        file.sync_all()
    };
    write(new).inspect_err(|_| _ = write(old))
}

/// The real file behind a path, if `replace_file` would write it.
pub fn writable_target(path: &Path, old: &[u8]) -> io::Result<PathBuf> {
    refuse_link_out(path)?;
    let target = fs::canonicalize(path)?;
    if fs::metadata(&target)?.permissions().readonly() {
        return Err(io::Error::new(
            io::ErrorKind::PermissionDenied,
            "it is read-only",
        ));
    }
    if fs::read(&target)? != old {
        return Err(io::Error::other(
            "it has changed since it was read; run again",
        ));
    }
    Ok(target)
}

/// Creates a report or the like, or empties it.
pub fn create_file(path: &Path) -> io::Result<fs::File> {
    refuse_link_out(path)?;
    fs::File::create(path)
}

fn refuse_link_out(path: &Path) -> io::Result<()> {
    if leaves_its_repository(path) {
        Err(io::Error::other("a link leads it out of the repository"))
    } else {
        Ok(())
    }
}

/// Gives a draft the owner and group of the original. False if that fails, or if the original has other names.
#[cfg(unix)]
fn take_identity(draft: &fs::File, original: &fs::Metadata) -> bool {
    use std::os::unix::fs::{MetadataExt, fchown};
    original.nlink() == 1 && fchown(draft, Some(original.uid()), Some(original.gid())).is_ok()
}

#[cfg(not(unix))]
fn take_identity(_: &fs::File, _: &fs::Metadata) -> bool {
    true
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_that_changed_since_it_was_read_is_left_alone() {
        let file = tempfile::NamedTempFile::new().unwrap();
        fs::write(file.path(), "edited meanwhile").unwrap();
        let fault = replace_file(file.path(), b"as read", b"fixed").unwrap_err();
        assert!(fault.to_string().contains("changed since"));
        assert_eq!(fs::read(file.path()).unwrap(), b"edited meanwhile");
    }
}
