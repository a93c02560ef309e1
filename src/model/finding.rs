//! What a rule reports. A finding owns its data and holds no tree.

use smol_str::SmolStr;

use super::field::Field;
use super::object::{ObjectName, Origin};
use super::path::Path;
use crate::source::Span;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    Warning,
    Error,
}

impl Severity {
    pub fn name(self) -> &'static str {
        match self {
            Self::Warning => "warning",
            Self::Error => "error",
        }
    }
}

/// An edit with one right answer. The engine, which has the text, turns it into bytes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Fix {
    Quote(Span),
    /// Replaces the first occurrence of `old` within the span.
    Replace {
        within: Span,
        old: SmolStr,
        new: SmolStr,
    },
    /// Deletes the lines of a block entry or list item.
    Delete(Span),
    /// Rewrites the arguments under this key from a map to a list, or back.
    ReshapeArgs(Span),
}

#[derive(Clone, Debug)]
pub struct Finding {
    pub rule: &'static str,
    pub severity: Severity,
    pub message: String,
    pub help: String,
    pub span: Span,
    pub object: Option<ObjectName>,
    pub path: Option<Path>,
    /// For a derived object: the value's span and the key missing below it, which give its path as written.
    pub written_at: Option<(Span, Option<SmolStr>)>,
    pub related: Vec<(Span, String)>,
    pub fix: Option<Fix>,
}

impl Finding {
    pub fn at_span(
        rule: &'static str,
        severity: Severity,
        span: Span,
        message: impl Into<String>,
        help: impl Into<String>,
    ) -> Self {
        Self {
            rule,
            severity,
            message: message.into(),
            help: help.into(),
            span,
            object: None,
            path: None,
            written_at: None,
            related: Vec::new(),
            fix: None,
        }
    }

    pub fn new(
        rule: &'static str,
        severity: Severity,
        field: Field,
        message: impl Into<String>,
        help: impl Into<String>,
    ) -> Self {
        let object = field.object;
        let mut finding = Self {
            object: ObjectName::of(&object.root),
            path: Some(field.path()),
            written_at: (object.origin != Origin::Written)
                .then(|| (field.value_span(), field.missing_key().map(SmolStr::from))),
            ..Self::at_span(rule, severity, field.span(), message, help)
        };
        match object.origin {
            Origin::Overlay(span) if span.file != finding.span.file => finding
                .related
                .push((span, "built by this kustomization".into())),
            Origin::Topology(span) => finding
                .related
                .push((span, "expanded for this Cluster".into())),
            _ => {}
        }
        finding
    }

    pub fn related(&mut self, field: Field, message: impl Into<String>) -> &mut Self {
        if field.span() != self.span {
            self.related.push((field.span(), message.into()));
        }
        self
    }

    pub fn related_if(&mut self, field: Option<Field>, message: &str) -> &mut Self {
        match field {
            Some(field) => self.related(field, message),
            None => self,
        }
    }

    /// Offers `fix` if the text of `field` may be edited.
    pub fn fix(&mut self, field: Field, fix: Fix) -> &mut Self {
        self.fix = field.is_editable().then_some(fix);
        self
    }

    /// Lowers an error to a warning unless it is certain.
    pub fn certain(&mut self, is_certain: bool) -> &mut Self {
        if !is_certain {
            self.severity = Severity::Warning;
        }
        self
    }
}
