//! Reads YAML and JSON as kubectl does, into one tree that keeps spans and duplicate keys.

mod builder;
mod edit;
mod embed;
mod emit;
mod full;
mod holes;
mod json;
mod key;
mod mask;
mod node;
mod problem;
mod quick;
pub mod rewrite;
mod runs;
mod scalar;
mod split;
pub mod templates;
#[cfg(test)]
mod tests;

use std::ops::Range;

use builder::{Builder, Built};
pub use embed::OffsetMap;
pub use emit::to_yaml;
pub use holes::parse_with_holes;
pub use key::{Digest, Key, keys_in};
use mask::{Excess, Masked};
pub use node::{Entry, Loss, Marks, Node, Value};
pub use problem::{Problem, ProblemKind};
pub use scalar::{Number, reads_as_string};

use crate::grammar::placeholder::Variables;
use crate::limits;
use crate::source::{FileId, Span};

/// kubectl's reader loses a last line without a newline when it fills its buffer exactly.
const READ_BUFFER: usize = 4096;

#[derive(Debug, Default)]
pub struct Stream {
    pub documents: Vec<Document>,
    pub problems: Vec<Problem>,
    /// Documents with nothing in them but comments. kubectl skips them, and kubeadm does not.
    pub comment_only: Vec<Span>,
    pub unknown_values: usize,
}

#[derive(Debug)]
pub struct Document {
    pub root: Node,
    /// The text between its separators, comments included.
    pub extent: Span,
    /// A placeholder stood for whole lines, so anything may be added anywhere.
    pub partial: bool,
}

/// Reads `text`, which begins at `offset` in `file`.
pub fn parse(text: &str, file: FileId, offset: usize, variables: &Variables) -> Stream {
    let mut stream = Stream::default();
    let masked = match Masked::new(text, variables) {
        Ok(masked) => masked,
        Err(excess) => {
            let (at, fault) = match excess {
                Excess::Depth(at) => (
                    at,
                    format!(
                        "this variable nests more than {} levels deep",
                        limits::VARIABLE_DEPTH
                    ),
                ),
                Excess::Size(at) => (
                    at,
                    format!(
                        "the variables up to here make more than {} MiB of text",
                        limits::FILE_BYTES >> 20
                    ),
                ),
            };
            let span = Span::new(file, offset + at, offset + at);
            stream.problems.push(*Problem::limit(
                "variables",
                span,
                &fault,
                "use fewer variables inside variables",
            ));
            return stream;
        }
    };
    let mut builder = Builder::new(file, &masked, offset);
    let is_json = masked.text.trim_start().starts_with('{');
    match is_json
        .then(|| json::parse_stream(&masked.text, &mut builder))
        .flatten()
    {
        Some((roots, problem)) => {
            stream
                .documents
                .extend(roots.into_iter().map(|root| Document {
                    extent: root.span,
                    root,
                    partial: false,
                }));
            stream.problems.extend(problem.map(|problem| *problem));
        }
        None => parse_pieces(&masked, &mut builder, &mut stream),
    }
    stream.unknown_values = builder.unknown_values;
    stream
}

/// Reads a text that no file spells out, such as a template's output, all of it shown at `span`.
pub fn parse_value(text: &str, span: Span) -> Result<Node, Box<Problem>> {
    let stream = parse(text, span.file, 0, &Variables::new());
    if let Some(problem) = stream
        .problems
        .into_iter()
        .find(|problem| problem.kind != ProblemKind::DroppedText)
    {
        return Err(problem.into());
    }
    Ok(match stream.documents.first() {
        Some(document) if document.partial => Node::unknown(span),
        Some(document) => document.root.indirect_copy(Some(span)),
        None => Node::new(Value::Null, span),
    })
}

fn parse_pieces(masked: &Masked, builder: &mut Builder, stream: &mut Stream) {
    let text = masked.text.as_ref();
    let last_line = memchr::memrchr(b'\n', text.as_bytes()).map_or(0, |at| at + 1)..text.len();
    if !last_line.is_empty() && last_line.len().is_multiple_of(READ_BUFFER) {
        let message = "kubectl drops a last line of this exact length when no newline follows it";
        stream.problems.push(*Problem::dropped(
            "last-line",
            builder.span(last_line),
            message,
            "end the file with a newline",
        ));
    }
    let pieces = split::pieces(text);
    stream.documents.reserve(pieces.len().min(16));
    for piece in pieces {
        if let Err(problem) = parse_piece(masked, piece.range, builder, stream) {
            builder.finish();
            let is_limit = problem.kind == ProblemKind::Limit;
            stream.problems.push(*problem);
            if is_limit {
                return;
            }
        }
        if let Some(range) = piece.bad_separator {
            let help = "leave `---` alone on its line; only a comment may follow";
            stream.problems.push(*Problem::syntax(
                "separator",
                builder.span(range),
                "this document separator has text after it",
                help,
            ));
        }
    }
}

fn parse_piece(
    masked: &Masked,
    range: Range<usize>,
    builder: &mut Builder,
    stream: &mut Stream,
) -> Built {
    let piece = &masked.text[range.clone()];
    let base = range.start;
    let extent = builder.span(range.clone());
    let mut partial = false;
    if let Some(root) = quick::parse(piece, base, builder) {
        stream.documents.push(Document {
            root,
            extent,
            partial,
        });
        return Ok(());
    }
    let unknown_values = builder.unknown_values;
    let end = full::parse(piece, base, builder).or_else(|problem| {
        let blanked = masked
            .without_placeholder_lines(range)
            .ok_or_else(|| problem.clone())?;
        builder.finish();
        (partial, builder.unknown_values) = (true, unknown_values + 1);
        full::parse(&blanked, base, builder).map_err(|_| problem)
    })?;
    if let Some(rest) = split::first_content(&piece[end..]) {
        let message = "the document has ended above, so kubectl silently drops everything from here to the next `---`";
        let help = "start a new document with `---`, or indent the whole document alike";
        let span = builder.span(base + end + rest.start..base + end + rest.end);
        stream
            .problems
            .push(*Problem::dropped("trailing-text", span, message, help));
    }
    match builder.finish() {
        Some(root) if !root.is_null() => stream.documents.push(Document {
            root,
            extent,
            partial,
        }),
        _ if piece.contains('#') => stream.comment_only.push(extent),
        _ => {}
    }
    Ok(())
}
