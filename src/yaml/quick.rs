//! A fast reader for the plain block style that most manifests use. It gives up on anything
//! unusual or wrong, and the full parser starts over; a test holds the two to the same tree.

use super::builder::{Builder, Properties};

/// Feeds the whole of `piece`, which begins at `base`, to the builder; `None` if it gave up.
pub fn parse(piece: &str, base: usize, builder: &mut Builder) -> Option<()> {
    let is_odd = |byte: u8| !(b' '..=b'~').contains(&byte) & (byte != b'\n');
    if !piece.ends_with('\n')
        || piece
            .as_bytes()
            .chunks(256)
            .any(|chunk| chunk.iter().fold(false, |odd, &byte| odd | is_odd(byte)))
    {
        return None;
    }
    let mut reader = Reader {
        text: piece,
        at: 0,
        line: 0,
        base,
        builder,
    };
    reader.next_content();
    if reader.at == piece.len() || reader.column() != 0 {
        return None;
    }
    reader.map()?;
    (reader.at == piece.len()).then_some(())
}

/// The bytes of a word, which mean nothing to YAML in any place after its first letter.
static IN_WORD: [bool; 256] = {
    let (mut table, mut byte) = ([false; 256], 0_u8);
    while byte.is_ascii() {
        table[byte as usize] = byte.is_ascii_alphanumeric() || matches!(byte, b'-' | b'.' | b'/');
        byte += 1;
    }
    table
};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Style {
    /// See `Builder::word`.
    Word,
    Plain,
    Quoted,
}

struct Reader<'a, 'b> {
    /// Printable ASCII that ends with a newline.
    text: &'a str,
    at: usize,
    /// Where the current line starts.
    line: usize,
    base: usize,
    builder: &'a mut Builder<'b>,
}

impl<'a> Reader<'a, '_> {
    fn byte(&self, at: usize) -> u8 {
        self.text.as_bytes().get(at).copied().unwrap_or(b'\n')
    }

    fn is_blank(&self, at: usize) -> bool {
        matches!(self.byte(at), b' ' | b'\n')
    }

    fn column(&self) -> usize {
        self.at - self.line
    }

    fn continues_at(&self, indent: usize) -> bool {
        self.at < self.text.len() && self.column() == indent
    }

    fn is_deeper(&self, indent: usize) -> bool {
        self.at < self.text.len() && self.column() > indent
    }

    fn at_dash(&self) -> bool {
        self.byte(self.at) == b'-' && self.is_blank(self.at + 1)
    }

    fn line_end(&self, from: usize) -> usize {
        memchr::memchr(b'\n', &self.text.as_bytes()[from..])
            .map_or(self.text.len(), |length| from + length)
    }

    fn skip_spaces(&mut self) {
        let rest = self.text.as_bytes().get(self.at..).unwrap_or_default();
        // Much of a manifest is indentation, so it is skipped a word at a time.
        let mut length = 0;
        for word in rest.as_chunks::<8>().0 {
            let others = u64::from_le_bytes(*word) ^ u64::from_le_bytes([b' '; 8]);
            if others != 0 {
                self.at += length + others.trailing_zeros() as usize / 8;
                return;
            }
            length += 8;
        }
        self.at += length
            + rest[length..]
                .iter()
                .take_while(|&&byte| byte == b' ')
                .count();
    }

    /// Moves past spaces, comments and line ends.
    fn next_content(&mut self) {
        while self.at < self.text.len() {
            self.skip_spaces();
            match self.byte(self.at) {
                b'#' => self.at = self.line_end(self.at) + 1,
                b'\n' => self.at += 1,
                _ => return,
            }
            self.line = self.at;
        }
    }

    fn at_line_end(&mut self) -> bool {
        self.skip_spaces();
        self.byte(self.at) == b'\n'
            || (self.byte(self.at) == b'#' && self.byte(self.at - 1) == b' ')
    }

    fn emit(&mut self, value: &str, style: Style, start: usize, end: usize) -> Option<()> {
        let range = self.base + start..self.base + end;
        if style == Style::Word {
            return self.builder.word(value, range).ok();
        }
        self.builder
            .scalar(value, style == Style::Quoted, range, Properties::default())
            .ok()
    }

    fn map(&mut self) -> Option<()> {
        let indent = self.column();
        self.builder
            .open(true, false, self.base + self.at, None)
            .ok()?;
        while self.continues_at(indent) {
            let start = self.at;
            let (key, style) = self.scalar(false)?;
            if !self.at_colon() || self.at - start > 1000 || key.starts_with("...") {
                return None;
            }
            self.emit(key, style, start, self.at)?;
            self.at += 1;
            self.value(indent, true)?;
        }
        (!self.is_deeper(indent)).then_some(())?;
        self.builder.close(0).ok()
    }

    fn at_colon(&self) -> bool {
        self.byte(self.at) == b':' && self.is_blank(self.at + 1)
    }

    fn list(&mut self) -> Option<()> {
        let indent = self.column();
        self.builder
            .open(false, false, self.base + self.at, None)
            .ok()?;
        while self.continues_at(indent) && self.at_dash() {
            self.at += 1;
            self.value(indent, false)?;
        }
        (!self.is_deeper(indent)).then_some(())?;
        self.builder.close(0).ok()
    }

    /// Reads what follows a key's colon or an item's dash.
    fn value(&mut self, indent: usize, after_key: bool) -> Option<()> {
        let mark_end = self.at;
        if self.at_line_end() {
            self.next_content();
            return match (self.is_deeper(indent), self.at_dash()) {
                (true, true) => self.list(),
                (true, false) => self.map(),
                (false, true) if after_key && self.continues_at(indent) => self.list(),
                (false, _) => self.emit("", Style::Plain, mark_end, mark_end),
            };
        }
        let start = self.at;
        match self.byte(start) {
            b'|' => return self.literal(indent),
            b'[' | b'{' => self.flow()?,
            _ => {
                let (value, style) = self.scalar(false)?;
                if self.at_colon() && !after_key {
                    self.at = start;
                    return self.map();
                }
                self.emit(value, style, start, self.at)?;
            }
        }
        self.at_line_end().then(|| self.next_content())
    }

    /// Reads a scalar that lies on one line.
    fn scalar(&mut self, in_flow: bool) -> Option<(&'a str, Style)> {
        let rest = &self.text.as_bytes()[self.at..];
        let length = rest.iter().position(|&byte| !IN_WORD[usize::from(byte)])?;
        let is_over = matches!(rest[length..], [b'\n', ..] | [b':', b' ' | b'\n', ..]);
        if is_over && rest[0].is_ascii_alphabetic() {
            self.at += length;
            return Some((&self.text[self.at - length..self.at], Style::Word));
        }
        self.any_scalar(in_flow)
    }

    fn any_scalar(&mut self, in_flow: bool) -> Option<(&'a str, Style)> {
        let start = self.at;
        let first = self.byte(start);
        if matches!(first, b'"' | b'\'') {
            let length = memchr::memchr2(first, b'\n', &self.text.as_bytes()[start + 1..])?;
            let inner = &self.text[start + 1..start + 1 + length];
            self.at = start + length + 2;
            let is_simple = self.byte(self.at - 1) == first
                && self.byte(self.at) != b'\''
                && (first == b'\'' || !inner.contains('\\'));
            return is_simple.then_some((inner, Style::Quoted));
        }
        let is_negative = first == b'-' && self.byte(start + 1).is_ascii_alphanumeric();
        if !(first.is_ascii_alphanumeric()
            || matches!(first, b'/' | b'_' | b'.' | b'$')
            || is_negative)
        {
            return None;
        }
        let mut at = start;
        loop {
            match self.byte(at) {
                b'\n' => break,
                b':' if self.is_blank(at + 1) => break,
                b'#' if self.byte(at - 1) == b' ' => break,
                b',' | b']' | b'}' if in_flow => break,
                b':' | b'?' | b'[' | b'{' if in_flow => return None,
                _ => at += 1,
            }
        }
        let value = self.text[start..at].trim_ascii_end();
        self.at = start + value.len();
        Some((value, Style::Plain))
    }

    /// Reads a `[ ]` or `{ }` that closes on its own line.
    fn flow(&mut self) -> Option<()> {
        let is_map = self.byte(self.at) == b'{';
        let closer = if is_map { b'}' } else { b']' };
        self.builder
            .open(is_map, true, self.base + self.at, None)
            .ok()?;
        self.at += 1;
        self.skip_spaces();
        while self.byte(self.at) != closer {
            if is_map {
                let start = self.at;
                self.flow_scalar()?;
                (self.at_colon() && self.at - start <= 1000).then(|| self.at += 1)?;
                self.skip_spaces();
            }
            if matches!(self.byte(self.at), b'[' | b'{') {
                self.flow()?
            } else {
                self.flow_scalar()?
            }
            self.skip_spaces();
            if self.byte(self.at) != closer {
                (self.byte(self.at) == b',').then(|| self.at += 1)?;
                self.skip_spaces();
            }
        }
        self.at += 1;
        self.builder.close(self.base + self.at).ok()
    }

    fn flow_scalar(&mut self) -> Option<()> {
        let start = self.at;
        let (value, style) = self.scalar(true)?;
        self.emit(value, style, start, self.at)
    }

    /// Reads a `|` or `|-` block whose first line has text.
    fn literal(&mut self, indent: usize) -> Option<()> {
        let start = self.at;
        let strip = self.byte(start + 1) == b'-';
        let mut at = start + 1 + usize::from(strip);
        (self.byte(at) == b'\n').then(|| at += 1)?;
        let spaces = |line: &str| line.len() - line.trim_start_matches(' ').len();
        let margin = spaces(&self.text[at..]);
        if margin <= indent || self.byte(at + margin) == b'\n' {
            return None;
        }
        let mut value = String::new();
        while at < self.text.len() {
            let line = &self.text[at..self.line_end(at)];
            if spaces(line) < margin.min(line.len()) {
                break;
            }
            value += line.get(margin..).unwrap_or_default();
            value.push('\n');
            at += line.len() + 1;
        }
        value.truncate(value.trim_end_matches('\n').len() + usize::from(!strip));
        self.emit(
            &value,
            Style::Quoted,
            start,
            start + self.text[start..at].trim_end().len(),
        )?;
        (self.at, self.line) = (at, at);
        self.next_content();
        Some(())
    }
}
