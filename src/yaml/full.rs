//! Reads one document with libyaml-safer, and bridges the few places where it differs from kubectl.

use std::io::{BufReader, Read};
use std::panic::{AssertUnwindSafe, catch_unwind};

use libyaml_safer::{Error, EventData, MappingStyle, Parser, ScalarStyle, SequenceStyle};

use super::builder::{Builder, Built, Properties};
use super::problem::Problem;

/// Stand-ins of the same length for text that kubectl accepts and the parser refuses.
const ESCAPED_QUOTE: &str = "\u{A4}";
const LAST_COLON: &str = "`";
const MOST_BRIDGES: usize = 64;

enum Failure {
    Parser(Error),
    Builder(Box<Problem>),
}

/// Feeds the first document of `piece`, which begins at `base`, to the builder. Returns where its root ended.
pub fn parse(piece: &str, base: usize, builder: &mut Builder) -> Built<usize> {
    let mut bridged: Option<String> = None;
    let mut bridges = 0;
    loop {
        let text = bridged.as_deref().unwrap_or(piece);
        let feed = AssertUnwindSafe(|| feed(text, piece, base, builder));
        let error = match catch_unwind(feed) {
            Ok(Ok(end)) => return Ok(end),
            Ok(Err(Failure::Builder(problem))) => return Err(problem),
            Ok(Err(Failure::Parser(error))) => error,
            Err(_) => {
                let at = base + piece.find('!').unwrap_or(0);
                let help = "put a space after the tag, or quote a value that starts with `!`";
                return Err(Problem::syntax(
                    "tag",
                    builder.span(at..at),
                    "this tag runs into the text after it",
                    help,
                ));
            }
        };
        bridges += 1;
        match bridge(text, &error).filter(|_| bridges * piece.len() <= MOST_BRIDGES << 20) {
            Some(text) => bridged = Some(text),
            None => return Err(explain(&error, piece, base, builder)),
        }
        builder.finish();
    }
}

fn feed(text: &str, written: &str, base: usize, builder: &mut Builder) -> Result<usize, Failure> {
    // The parser copies all that it is offered, and needs the final newline that kubectl adds.
    let newline: &[u8] = if text.ends_with('\n') { b"" } else { b"\n" };
    let mut parser = Parser::new();
    parser.set_input(BufReader::with_capacity(
        4096,
        text.as_bytes().chain(newline),
    ));
    loop {
        let event = parser.parse().map_err(Failure::Parser)?;
        let [start, end] =
            [event.start_mark, event.end_mark].map(|mark| boundary(written, mark.index as usize));
        let built = match event.data {
            EventData::Scalar {
                anchor,
                tag,
                mut value,
                style,
                ..
            } => {
                let raw = &written[start..end.max(start)];
                if !std::ptr::eq(text, written) && text.get(start..end) != Some(raw) {
                    value = value.replace(ESCAPED_QUOTE, "'").replace(LAST_COLON, ":");
                }
                let is_block = matches!(style, ScalarStyle::Literal | ScalarStyle::Folded);
                let range = base + start
                    ..base
                        + start
                        + if is_block {
                            raw.trim_end().len()
                        } else {
                            raw.len()
                        };
                if style == ScalarStyle::DoubleQuoted && raw.replace("\\\\", "").contains("\\/") {
                    let problem = Problem::syntax(
                        "escape",
                        builder.span(range),
                        "`\\/` is no escape in YAML",
                        "write `/` alone",
                    );
                    return Err(Failure::Builder(problem));
                }
                if style == ScalarStyle::Plain && builder.in_flow() && value.contains('?') {
                    let fault = "a `?` ends an unquoted value inside `[ ]` or `{ }`";
                    return Err(Failure::Builder(Problem::syntax(
                        "plain-value",
                        builder.span(range),
                        fault,
                        "quote the value",
                    )));
                }
                builder.scalar(
                    &value,
                    style != ScalarStyle::Plain,
                    range,
                    Properties { anchor, tag },
                )
            }
            EventData::Alias { anchor } => builder.alias(&anchor, base + start..base + end),
            EventData::SequenceStart { anchor, style, .. } => {
                builder.open(false, style == SequenceStyle::Flow, base + start, anchor)
            }
            EventData::MappingStart { anchor, style, .. } => {
                builder.open(true, style == MappingStyle::Flow, base + start, anchor)
            }
            EventData::SequenceEnd | EventData::MappingEnd => builder.close(base + end),
            EventData::StreamEnd => return Ok(written.len()),
            _ => Ok(()),
        };
        built.map_err(Failure::Builder)?;
        if builder.has_root() {
            return Ok(end);
        }
    }
}

fn boundary(text: &str, offset: usize) -> usize {
    (0..=offset.min(text.len()))
        .rev()
        .find(|&at| text.is_char_boundary(at))
        .unwrap_or(0)
}

fn bridge(text: &str, error: &Error) -> Option<String> {
    let at = error.problem_mark()?.index as usize;
    let (head, tail) = text.split_at_checked(at)?;
    if let Some(rest) = tail.strip_prefix("\\'") {
        return Some(format!("{head}{ESCAPED_QUOTE}{rest}"));
    }
    let rest = tail
        .strip_prefix(':')
        .filter(|_| error.problem().contains("unexpected ':'"))?;
    Some(format!("{head}{LAST_COLON}{rest}"))
}

fn is_forbidden(c: char) -> bool {
    (c.is_control() && !matches!(c, '\t' | '\n' | '\r' | '\u{85}'))
        || matches!(c, '\u{FFFE}' | '\u{FFFF}')
}

/// Rewords the parser's complaint in terms of the slip that usually causes it.
fn explain(error: &Error, piece: &str, base: usize, builder: &Builder) -> Box<Problem> {
    let point = |at: usize| {
        let at = boundary(piece, at.min(piece.trim_end().len()));
        let width = piece[at..]
            .chars()
            .next()
            .filter(|c| !matches!(c, '\n' | '\r'))
            .map_or(0, char::len_utf8);
        builder.span(base + at..base + at + width)
    };
    let Some(mark) = error.problem_mark() else {
        let at = piece.find(is_forbidden).unwrap_or(0);
        return Problem::syntax(
            "control-character",
            point(at),
            "YAML does not allow this control character",
            "delete it, or escape it in double quotes",
        );
    };
    let at = mark.index as usize;
    let context = error.context_mark().map(|mark| mark.index as usize);
    let said = error.problem();
    let doing = error.context().unwrap_or_default();
    let next = piece.as_bytes().get(at).copied();
    let (place, fault, help) = match () {
        () if next == Some(b'\t') || said.contains("tab") => (
            at,
            "this line is indented with a tab",
            "indent with spaces, on blank lines too",
        ),
        () if doing.contains("quoted scalar") && said.contains("unexpected") => (
            context.unwrap_or(at),
            "this quote is never closed",
            "add the closing quote",
        ),
        () if said.contains("escape") || said.contains("hexdecimal") => (
            at,
            "this backslash starts no valid escape",
            "double the backslash, or use single quotes",
        ),
        () if said.contains("mapping values") => (
            at,
            "a `: ` appears where no key can start",
            "line the key up with its siblings, or quote a value that holds `: `",
        ),
        () if said.contains("sequence entries") => (
            at,
            "a list item starts on the line of its key",
            "move it to its own line, or quote the value",
        ),
        () if said.contains("expected ':'") => (
            context.unwrap_or(at),
            "this line is neither a key nor part of a value",
            "write `key: value`, or indent the line",
        ),
        () if said.contains("expected key") || said.contains("'-' indicator") => (
            at,
            "this does not line up with the block around it",
            "match the indentation of its siblings, and check the quotes before it",
        ),
        () if doing.contains("flow") => (
            at,
            "a `[` or `{` is not closed, or a comma is missing",
            "close it, and quote values that hold `,`, `:` or brackets",
        ),
        () if said.contains("cannot start any token") => (
            at,
            "no unquoted value can start with this character",
            "quote the value",
        ),
        () if doing.contains("directive") || said.contains("document start") => (
            at,
            "kubectl cannot read `%` directives",
            "delete the directive",
        ),
        () => (
            at,
            "this is not valid YAML",
            "quote the value if it starts with a special character, and check the indentation",
        ),
    };
    let mut problem = Problem::syntax("parser", point(place), fault, help);
    problem.context = context
        .filter(|&start| start < place)
        .map(|start| (point(start), "the enclosing part starts here".to_owned()));
    problem
}
