//! The YAML, JSON or TOML inside a string, with the parts that something fills in left unknown.

use std::ops::Range;
use std::sync::Arc;

use serde::de::IgnoredAny;

use super::text::Content;
use crate::grammar::capitals::{self, Likeness};
use crate::grammar::{placeholder, stand_in};
use crate::model::{File, Object, Read, Skip};
use crate::source::Span;
use crate::yaml::{Node, OffsetMap, ProblemKind};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Language {
    Json,
    Toml,
}

pub struct SyntaxFault {
    /// An empty document at the fault, to report on.
    pub place: Object,
    pub fault: String,
    pub help: String,
}

impl Content<'_> {
    /// `source` is the file that the holder is written in.
    fn offsets(&self, source: Option<Arc<File>>) -> OffsetMap {
        let scalar = self.holder.value_span();
        // A finding shows the text that it points at, and this text may be a secret.
        let start = Span {
            end: scalar.start,
            ..scalar
        };
        let written = source
            .as_ref()
            .and_then(|file| file.text.as_str().get(scalar.range()));
        match written {
            Some(written) if self.is_verbatim => OffsetMap::new(&self.text, scalar, written, start),
            _ => OffsetMap::at(start),
        }
    }

    fn embed(&self, root: Node) -> Object {
        Object {
            is_embedded: true,
            ..Object::new(root, self.holder.object.origin.clone())
        }
    }

    /// The text with each Jinja expression written as a variable of the same length.
    fn with_jinja_as_variables(&self) -> Read<String> {
        // A statement or a comment may change the structure.
        if self.text.contains("{%") || self.text.replace("${#", "").contains("{#") {
            return Err(Skip::Unknown);
        }
        let mut covered = String::with_capacity(self.text.len());
        let mut rest = &*self.text;
        while let Some((before, after)) = rest.split_once("{{") {
            let (inside, after) = after.split_once("}}").ok_or(Skip::Unknown)?;
            if inside.contains(['\n', '{']) {
                return Err(Skip::Unknown);
            }
            covered += &format!("{before}${{{}}}", "x".repeat(inside.len() + 1));
            rest = after;
        }
        Ok(covered + rest)
    }

    /// The YAML or JSON documents in the text.
    pub fn documents(&self, source: Option<Arc<File>>) -> Read<Result<Vec<Object>, SyntaxFault>> {
        let text = self.with_jinja_as_variables()?;
        let stream = self.offsets(source).parse(&text);
        let mut problems = stream.problems.into_iter();
        if let Some(problem) = problems.find(|it| it.kind != ProblemKind::DroppedText) {
            if problem.kind == ProblemKind::Limit || has_line_of_its_own(&text) {
                return Err(Skip::Unknown);
            }
            return Ok(Err(SyntaxFault {
                place: self.embed(Node::unknown(problem.span)),
                fault: problem.message.fault,
                help: problem.message.help,
            }));
        }
        let documents = stream.documents.into_iter().map(|document| Object {
            partial: document.partial,
            ..self.embed(document.root)
        });
        Ok(Ok(documents.collect()))
    }

    /// The first fault in the syntax, if it is on a line that nothing fills in.
    pub fn syntax_fault(
        &self,
        language: Language,
        source: Option<Arc<File>>,
    ) -> Read<Option<SyntaxFault>> {
        let with_variables = self.with_jinja_as_variables()?;
        // A digit is a value, a key, and a part of a string.
        let text = placeholder::replace(&with_variables, |variable| {
            format!("{:<1$}", 1, variable.len())
        });
        let found = match language {
            Language::Json => json_fault(&text),
            Language::Toml => toml_fault(&text),
        };
        let Some((offset, fault)) = found else {
            return Ok(None);
        };
        let line = &with_variables[line_around(&with_variables, offset)];
        let code = line.split(" #").next().unwrap_or(line);
        // A word in capitals may stand for a value that needs no quotes.
        let is_filled_in = |word: &str| {
            stand_in::is_marked(word)
                || (!word.contains(['"', '\'']) && capitals::likeness(word, "") == Likeness::Likely)
        };
        if code.contains('$')
            || code.split([' ', ',']).any(is_filled_in)
            || has_line_of_its_own(&with_variables)
        {
            return Err(Skip::Unknown);
        }
        Ok(Some(SyntaxFault {
            place: self.embed(Node::unknown(self.offsets(source).point(offset))),
            fault,
            help: "correct the syntax here".to_owned(),
        }))
    }
}

/// Whether a placeholder is a whole line, which it may replace with any number of lines.
fn has_line_of_its_own(text: &str) -> bool {
    let mut lines = text.lines().map(str::trim);
    lines.any(|line| line.starts_with('$') || (!line.contains(':') && stand_in::is_marked(line)))
}

fn line_around(text: &str, offset: usize) -> Range<usize> {
    let (before, after) = text.as_bytes().split_at(offset.min(text.len()));
    let start = memchr::memrchr(b'\n', before).map_or(0, |at| at + 1);
    start..before.len() + memchr::memchr(b'\n', after).unwrap_or(after.len())
}

fn json_fault(text: &str) -> Option<(usize, String)> {
    let mut values = serde_json::Deserializer::from_str(text).into_iter::<IgnoredAny>();
    let error = values.find_map(Result::err)?;
    let lines_before = text
        .split_inclusive('\n')
        .take(error.line().saturating_sub(1));
    let offset = lines_before.map(str::len).sum::<usize>() + error.column().saturating_sub(1);
    let message = error.to_string();
    let fault = message.split(" at line ").next().unwrap_or_default();
    Some((offset, fault.to_owned()))
}

fn toml_fault(text: &str) -> Option<(usize, String)> {
    let error = toml::de::DeTable::parse(text).err()?;
    Some((error.span()?.start, error.message().to_owned()))
}
