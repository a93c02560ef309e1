//! Files as text. This is the only place that turns bytes into lines and columns.

use encoding_rs::{Encoding, UTF_8, UTF_16BE};
use std::sync::OnceLock;

/// Names one file for the length of a run.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct FileId(pub u32);

/// A range of bytes in the decoded text, as the user wrote it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Span {
    pub file: FileId,
    pub start: u32,
    pub end: u32,
}

impl Span {
    #[inline]
    pub fn new(file: FileId, start: usize, end: usize) -> Self {
        Self {
            file,
            start: start as u32,
            end: end.max(start) as u32,
        }
    }

    pub fn range(self) -> std::ops::Range<usize> {
        self.start as usize..self.end as usize
    }

    pub fn contains(self, other: Self) -> bool {
        self.file == other.file && self.start <= other.start && other.end <= self.end
    }

    pub fn to(self, other: Self) -> Self {
        Self {
            end: other.end.max(self.end),
            ..self
        }
    }
}

/// A line and a column, both from 1. Columns count characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Position {
    pub line: usize,
    pub column: usize,
}

/// The text of one file, with what it takes to write it back byte for byte.
#[derive(Debug)]
pub struct Text {
    text: String,
    /// `None` if bad bytes were replaced, so that the text cannot be written back.
    encoding: Option<&'static Encoding>,
    has_mark: bool,
    index: OnceLock<LineIndex>,
}

#[derive(Debug)]
struct LineIndex {
    starts: Vec<u32>,
    /// Characters before each block, so that a column on a huge line is quick to find.
    chars_before: Vec<u32>,
}

const BLOCK: usize = 512;

impl Text {
    /// Decodes as kubectl does: UTF-8, or UTF-16 behind a byte order mark.
    pub fn decode(bytes: Vec<u8>) -> Self {
        let (text, encoding, is_damaged) = UTF_8.decode(&bytes);
        Self {
            has_mark: encoding != UTF_8 || text.len() < bytes.len(),
            encoding: (!is_damaged).then_some(encoding),
            text: text.into_owned(),
            index: OnceLock::new(),
        }
    }

    /// A text that lies in no file, and so cannot be written back.
    pub fn made(text: String) -> Self {
        Self {
            text,
            encoding: None,
            has_mark: false,
            index: OnceLock::new(),
        }
    }

    /// Encodes `edited` as this text was encoded; `None` if that would change other bytes.
    pub fn encode(&self, edited: &str) -> Option<Vec<u8>> {
        let text = if self.has_mark {
            format!("\u{FEFF}{edited}")
        } else {
            edited.to_owned()
        };
        if self.encoding? == UTF_8 {
            return Some(text.into_bytes());
        }
        let bytes = if self.encoding? == UTF_16BE {
            u16::to_be_bytes
        } else {
            u16::to_le_bytes
        };
        Some(text.encode_utf16().flat_map(bytes).collect())
    }

    pub fn has_utf8_mark(&self) -> bool {
        self.has_mark && self.encoding == Some(UTF_8)
    }

    pub fn as_str(&self) -> &str {
        &self.text
    }

    pub fn position(&self, offset: usize) -> Position {
        let offset = offset.min(self.text.len());
        let line = self.line_of(offset);
        let start = self.index().starts[line - 1] as usize;
        Position {
            line,
            column: self.chars_before(offset) - self.chars_before(start) + 1,
        }
    }

    pub fn line_of(&self, offset: usize) -> usize {
        self.index()
            .starts
            .partition_point(|&start| start as usize <= offset)
    }

    pub fn line_count(&self) -> usize {
        self.index().starts.len()
    }

    /// The bytes of a line, without its line end.
    pub fn line_range(&self, line: usize) -> std::ops::Range<usize> {
        let starts = &self.index().starts;
        let start = starts[line - 1] as usize;
        let end = starts
            .get(line)
            .map_or(self.text.len(), |&next| next as usize);
        start..start + self.text[start..end].trim_end_matches(['\n', '\r']).len()
    }

    pub fn line(&self, line: usize) -> &str {
        &self.text[self.line_range(line)]
    }

    fn chars_before(&self, offset: usize) -> usize {
        let block = offset / BLOCK;
        self.index().chars_before[block] as usize
            + count_chars(&self.text.as_bytes()[block * BLOCK..offset])
    }

    fn index(&self) -> &LineIndex {
        self.index.get_or_init(|| {
            let bytes = self.text.as_bytes();
            let ends = memchr::memchr2_iter(b'\n', b'\r', bytes)
                .filter(|&at| bytes[at] == b'\n' || bytes.get(at + 1) != Some(&b'\n'));
            let totals = bytes.chunks(BLOCK).scan(0, |total, block| {
                *total += count_chars(block) as u32;
                Some(*total)
            });
            LineIndex {
                starts: [0]
                    .into_iter()
                    .chain(ends.map(|at| at as u32 + 1))
                    .collect(),
                chars_before: [0].into_iter().chain(totals).collect(),
            }
        })
    }
}

fn count_chars(bytes: &[u8]) -> usize {
    bytes.iter().filter(|&&byte| byte & 0xC0 != 0x80).count()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn columns_count_characters_after_any_line_end() {
        let text = Text::decode("a\r\né: ü\rb\nc".into());
        assert_eq!(text.position(7), Position { line: 2, column: 4 });
        assert_eq!(
            (text.line(2), text.line(3), text.line(4)),
            ("é: ü", "b", "c")
        );
    }

    #[test]
    fn text_encodes_back_to_its_bytes() {
        for bytes in [&b"\xEF\xBB\xBFa"[..], b"\xFF\xFEa\0", b"\xFE\xFF\0a", b"a"] {
            let text = Text::decode(bytes.to_vec());
            assert_eq!(
                (text.as_str(), text.encode("a").as_deref()),
                ("a", Some(bytes))
            );
        }
        assert_eq!(Text::decode(b"a\xFF".to_vec()).encode("a"), None);
    }
}
