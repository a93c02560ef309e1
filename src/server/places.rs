//! Files and positions as the protocol writes them.

use std::ops::Range;
use std::path::{Path, PathBuf};

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};
use serde::{Deserialize, Serialize};

use crate::diagnostics::Location;
use crate::source::{Text, normalize};

const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC
    .remove(b'/')
    .remove(b'-')
    .remove(b'.')
    .remove(b'_')
    .remove(b'~')
    .remove(b':');

/// `None` for anything but a file of this machine.
pub fn path_of(uri: &str) -> Option<PathBuf> {
    let rest = uri.strip_prefix("file://")?;
    let path = percent_decode_str(rest.strip_prefix("localhost").unwrap_or(rest))
        .decode_utf8()
        .ok()?;
    let path = Path::new(if cfg!(windows) {
        path.trim_start_matches('/')
    } else {
        &path
    });
    path.is_absolute().then(|| normalize(path))
}

pub fn uri_of(path: &Path) -> String {
    let path = path
        .to_string_lossy()
        .replace(std::path::MAIN_SEPARATOR, "/");
    format!(
        "file:///{}",
        utf8_percent_encode(path.trim_start_matches('/'), ESCAPED)
    )
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Deserialize, Serialize)]
pub struct Position {
    line: usize,
    character: usize,
}

#[derive(Clone, Copy, Deserialize, Serialize)]
pub struct Extent {
    pub start: Position,
    pub end: Position,
}

/// What a column counts.
#[derive(Clone, Copy)]
pub enum Encoding {
    Utf8,
    Utf16,
    Utf32,
}

impl Encoding {
    /// The first of the client's that is known.
    pub fn choose<'a>(offered: impl IntoIterator<Item = &'a str>) -> Self {
        let known = |name| {
            [Self::Utf8, Self::Utf16, Self::Utf32]
                .into_iter()
                .find(|own| own.name() == name)
        };
        offered.into_iter().find_map(known).unwrap_or(Self::Utf16)
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Utf8 => "utf-8",
            Self::Utf16 => "utf-16",
            Self::Utf32 => "utf-32",
        }
    }

    fn width(self, c: char) -> usize {
        match self {
            Self::Utf8 => c.len_utf8(),
            Self::Utf16 => c.len_utf16(),
            Self::Utf32 => 1,
        }
    }

    /// A place past the end of its line, or of the text, is that end.
    pub fn offset(self, text: &str, position: Position) -> usize {
        let start: usize = text
            .split_inclusive('\n')
            .take(position.line)
            .map(str::len)
            .sum();
        let line = text[start..].lines().next().unwrap_or_default();
        let mut column = 0;
        let is_reached = |(_, c): &(usize, char)| {
            column += self.width(*c);
            column > position.character
        };
        start
            + line
                .char_indices()
                .find(is_reached)
                .map_or(line.len(), |(at, _)| at)
    }

    pub fn extent(self, text: &Text, range: Range<usize>) -> Extent {
        let position = |offset: usize| {
            let before = &text.as_str()[..offset];
            let line = before.rsplit('\n').next().unwrap_or_default();
            Position {
                line: text.line_of(offset - line.len()) - 1,
                character: line.chars().map(|c| self.width(c)).sum(),
            }
        };
        Extent {
            start: position(range.start),
            end: position(range.end),
        }
    }
}

/// The bytes of a finding's place in the text of its file, which may have changed since.
pub fn bytes_of(location: &Location, text: &Text) -> Range<usize> {
    let line = text.line_range(location.start.line.clamp(1, text.line_count()));
    let offset = |column: usize| {
        let mut chars = text.as_str()[line.clone()].char_indices();
        chars
            .nth(column - 1)
            .map_or(line.end, |(at, _)| line.start + at)
    };
    offset(location.start.column)..offset(location.end.column.max(location.start.column))
}
