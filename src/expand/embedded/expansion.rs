//! What a shell makes of an unquoted heredoc. Nothing is run: each variable and command is a hole.

use crate::template::{Hole, Traced};

/// `None` if a bracket or a backtick is never closed.
pub fn expand(body: &Traced) -> Option<Traced> {
    let text = body.as_str();
    let mut out = Traced::default();
    let (mut copied, mut from) = (0, 0);
    while let Some(at) = text[from..].find(['\\', '$', '`']).map(|at| from + at) {
        let rest = &text[at..];
        let is_in_name = |byte: &u8| byte.is_ascii_alphanumeric() || *byte == b'_';
        // A second shell, as behind `ssh`, may yet run an escaped command.
        let escaped_command = rest
            .strip_prefix("\\$(")
            .and_then(|_| end_of_brackets(rest.lines().next()?.get(1..)?, b'(', b')'));
        // How much is dropped, and how much after that is taken as it is.
        let (dropped, kept) = match rest.as_bytes() {
            _ if escaped_command.is_some() => (1 + escaped_command?, 0),
            [b'\\', b'$' | b'`' | b'\\', ..] => (1, 1),
            [b'\\', b'\n', ..] => (2, 0),
            [b'\\', b'\r', b'\n', ..] => (3, 0),
            [b'`', ..] => (rest[1..].find('`')? + 2, 0),
            [b'$', b'{', ..] => (end_of_brackets(rest, b'{', b'}')?, 0),
            [b'$', b'(', ..] => (end_of_brackets(rest, b'(', b')')?, 0),
            [
                b'$',
                b'0'..=b'9' | b'@' | b'*' | b'#' | b'?' | b'$' | b'!',
                ..,
            ] => (2, 0),
            [b'$', name @ ..] if name.first().is_some_and(is_in_name) => {
                (1 + name.iter().take_while(|it| is_in_name(it)).count(), 0)
            }
            _ => (0, 1),
        };
        from = at + dropped + kept;
        if dropped > 0 {
            out.copy_from(body, copied..at);
            copied = at + dropped;
            if escaped_command.is_some() || !rest.starts_with('\\') {
                let name = rest[..dropped].trim_matches(['$', '{', '}']);
                out.push_hole(Hole::of(name), body.place_of(at..copied));
            }
        }
    }
    out.copy_from(body, copied..text.len());
    Some(out)
}

/// Just past the bracket that closes the first one.
fn end_of_brackets(text: &str, opening: u8, closing: u8) -> Option<usize> {
    let (mut depth, mut quote) = (0, None);
    let mut bytes = text.bytes().enumerate();
    while let Some((at, byte)) = bytes.next() {
        match (byte, quote) {
            (b'\\', None | Some(b'"')) => _ = bytes.next(),
            (_, Some(open)) if byte == open => quote = None,
            (_, Some(_)) => {}
            (b'"' | b'\'', None) => quote = Some(byte),
            _ if byte == opening => depth += 1,
            _ if byte == closing && depth == 1 => return Some(at + 1),
            _ if byte == closing => depth -= 1,
            _ => {}
        }
    }
    None
}
