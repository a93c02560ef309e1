//! The answers about one open file, in the protocol's form.

use std::path::Path;

use serde_json::{Value, json};

use super::documents::{Document, Documents};
use super::places::{self, Encoding, Extent, Position};
use crate::diagnostics::{Diagnostic, Location};
use crate::ide::{self, Action, CompletionKind, State};
use crate::model::Severity;
use crate::project::Files;
use crate::rules;
use crate::source::Text;

pub const FIX_ALL: &str = "source.fixAll.capilint";

pub struct Answers<'a> {
    pub encoding: Encoding,
    pub documents: &'a Documents,
    pub disk: &'a dyn Files,
    pub path: &'a Path,
    pub document: &'a Document,
    pub findings: &'a [Diagnostic],
}

impl Answers<'_> {
    fn extent_of(&self, location: &Location, text: &Text) -> Extent {
        self.encoding.extent(text, places::bytes_of(location, text))
    }

    fn location(&self, location: &Location) -> Option<Value> {
        Some(match self.documents.0.get(&*location.path) {
            Some(open) => json!({"uri": open.uri, "range": self.extent_of(location, &open.text)}),
            None => {
                let text = Text::decode(self.disk.read(&location.path).ok()?);
                json!({"uri": places::uri_of(&location.path), "range": self.extent_of(location, &text)})
            }
        })
    }

    fn diagnostic(&self, found: &Diagnostic) -> Value {
        let doubt = found
            .doubt
            .iter()
            .map(|doubt| format!(" (only a warning, since {doubt})"));
        let related = |(place, label): &(Location, String)| {
            Some(json!({"location": self.location(place)?, "message": label}))
        };
        json!({
            "range": self.extent_of(&found.location, &self.document.text),
            "severity": if found.severity == Severity::Error { 1 } else { 2 },
            "code": found.rule.as_str(),
            "source": "capilint",
            "message": format!("{}{}\nhelp: {}", found.message, String::from_iter(doubt), found.help),
            "relatedInformation": Vec::from_iter(found.related.iter().filter_map(related)),
        })
    }

    pub fn diagnostics(&self) -> Value {
        self.findings
            .iter()
            .map(|found| self.diagnostic(found))
            .collect()
    }

    fn offset(&self, position: Position) -> usize {
        self.encoding.offset(self.document.text.as_str(), position)
    }

    pub fn completion(&self, state: State, position: Position) -> Value {
        let text = &self.document.text;
        let (word, completions) =
            ide::complete(state, self.path, text.as_str(), self.offset(position))
                .unwrap_or_default();
        let range = self.encoding.extent(text, word);
        let item = |completion: ide::Completion| {
            let kind = match completion.kind {
                CompletionKind::Field => 5,
                CompletionKind::Variable => 6,
                CompletionKind::Flag => 10,
                CompletionKind::Object => 18,
                CompletionKind::Choice => 20,
            };
            json!({
                "label": completion.label,
                "kind": kind,
                "detail": completion.detail,
                "textEdit": {"range": range, "newText": completion.text},
            })
        };
        json!({"isIncomplete": false, "items": Value::from_iter(completions.into_iter().map(item))})
    }

    pub fn hover(&self, state: State, position: Position) -> Value {
        let (text, offset) = (&self.document.text, self.offset(position));
        let mut paragraphs = ide::hover(state, self.path, text.as_str(), offset);
        for found in self.findings {
            let place = places::bytes_of(&found.location, text);
            if let Some(rule) =
                rules::find(found.rule).filter(|_| (place.start..=place.end).contains(&offset))
            {
                paragraphs.push(rule.page().body);
            }
        }
        paragraphs.dedup();
        if paragraphs.is_empty() {
            return Value::Null;
        }
        json!({"contents": {"kind": "markdown", "value": paragraphs.join("\n\n")}})
    }

    pub fn definition(&self, state: State, position: Position) -> Value {
        let found = ide::definitions(
            state,
            self.path,
            self.document.text.as_str(),
            self.offset(position),
        );
        found
            .iter()
            .filter_map(|place| self.location(place))
            .collect()
    }

    /// `only` holds the kinds of action that the client asks for, if it names any.
    pub fn actions(&self, state: State, range: Extent, only: &[String]) -> Value {
        let text = &self.document.text;
        let is_asked = |kind: &str| only.iter().any(|asked| kind.starts_with(asked.as_str()));
        let mut actions = Vec::new();
        if is_asked(FIX_ALL) {
            actions.extend(
                ide::fix_all(state, self.path, text)
                    .map(|action| self.action(action, FIX_ALL, None)),
            );
        }
        if only.is_empty() || is_asked("quickfix") {
            // The cursor may be anywhere on the finding's line.
            let lines =
                text.line_of(self.offset(range.start))..=text.line_of(self.offset(range.end));
            for found in self
                .findings
                .iter()
                .filter(|found| lines.contains(&found.location.start.line))
            {
                let fixes =
                    ide::quick_fixes(state, found, text, places::bytes_of(&found.location, text));
                actions.extend(
                    fixes
                        .into_iter()
                        .map(|action| self.action(action, "quickfix", Some(found))),
                );
            }
        }
        actions.into()
    }

    fn action(&self, action: Action, kind: &str, found: Option<&Diagnostic>) -> Value {
        let edit = json!({
            "range": self.encoding.extent(&self.document.text, action.edit.range),
            "newText": action.edit.text,
        });
        json!({
            "title": action.title,
            "kind": kind,
            "isPreferred": action.is_safe,
            "diagnostics": Value::from_iter(found.map(|found| self.diagnostic(found))),
            "edit": {"changes": {self.document.uri.as_str(): [edit]}},
        })
    }
}
