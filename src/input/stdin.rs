//! Standard input.

use std::io;

/// Whether it is a pipe or a file. A terminal, a socket and `/dev/null` bring no manifests.
#[cfg(unix)]
pub fn is_redirected() -> bool {
    use std::os::fd::AsFd;
    use std::os::unix::fs::FileTypeExt;
    let metadata = io::stdin()
        .as_fd()
        .try_clone_to_owned()
        .and_then(|handle| std::fs::File::from(handle).metadata());
    metadata.is_ok_and(|metadata| metadata.is_file() || metadata.file_type().is_fifo())
}

#[cfg(not(unix))]
pub fn is_redirected() -> bool {
    !io::IsTerminal::is_terminal(&io::stdin())
}

pub fn read() -> io::Result<Vec<u8>> {
    super::disk::read_capped(io::stdin().lock())
}
