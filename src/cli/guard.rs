//! GitHub Actions obeys any line of a log that starts with `::`, so no text of a user's may start one.

use std::io::{self, Write};

/// Puts a backslash between two colons at the start of a line.
pub struct Guarded<W> {
    out: W,
    /// How many colons the line has begun with; `None` once it has anything else but blanks.
    colons: Option<u8>,
}

impl<W: Write> Guarded<W> {
    pub fn new(out: W) -> Self {
        Self {
            out,
            colons: Some(0),
        }
    }
}

impl<W: Write> Write for Guarded<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let mut written = 0;
        for (at, byte) in bytes.iter().enumerate() {
            self.colons = match (byte, self.colons) {
                (b'\n', _) => Some(0),
                (b':', Some(0)) => Some(1),
                (b':', Some(_)) => {
                    self.out.write_all(&bytes[written..at])?;
                    self.out.write_all(b"\\")?;
                    written = at;
                    None
                }
                // Some blanks are outside ASCII.
                (b' ' | b'\t' | 0x80.., Some(0)) => Some(0),
                _ => None,
            };
        }
        self.out.write_all(&bytes[written..])?;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}
