//! What a rule reports. A finding owns its data and holds no tree.

use smol_str::SmolStr;

use super::doubt::Doubt;
use super::field::Field;
use super::object::{ObjectName, Origin};
use super::path::{Path, Segment};
use super::rule_id::RuleId;
use crate::source::{Message, Span};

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

/// The label of the kustomization whose build shows a finding.
pub const BUILT_BY: &str = "built by this kustomization";

/// How much is known of the use of a template, a base or a patch. The best-informed findings stand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Basis {
    Alone,
    /// As a build makes it, with nothing in view that uses it.
    Built,
    InClass,
    InUse,
}

#[derive(Clone, Debug)]
pub struct Finding {
    pub rule: RuleId,
    pub severity: Severity,
    pub message: Message,
    pub span: Span,
    pub object: Option<ObjectName>,
    pub path: Option<Path>,
    /// For a derived object: the value's span and the key missing below it, which give its path as written.
    pub written_at: Option<(Span, Option<SmolStr>)>,
    pub related: Vec<(Span, String)>,
    pub fix: Option<Fix>,
    pub doubt: Option<Doubt>,
    /// Admission answers that the object is invalid.
    pub is_refusal: bool,
    /// It comes of a comparison with the old state.
    pub is_about_a_change: bool,
    /// The document that it judges, and how much was known of that document's use.
    pub basis: Option<(Span, Basis)>,
    /// The string that it is about, if it is about one.
    pub value: SmolStr,
    /// The item of `value` that is at fault, if that is a list in a string.
    pub item: Option<SmolStr>,
    /// The name of the field, flag or variable that has the value.
    pub setting: SmolStr,
}

impl Finding {
    pub fn at_span(rule: RuleId, severity: Severity, span: Span, message: Message) -> Self {
        Self {
            rule,
            severity,
            message,
            span,
            object: None,
            path: None,
            written_at: None,
            related: Vec::new(),
            fix: None,
            doubt: None,
            is_refusal: false,
            is_about_a_change: false,
            basis: None,
            value: SmolStr::default(),
            item: None,
            setting: SmolStr::default(),
        }
    }

    pub fn new(rule: RuleId, severity: Severity, field: Field, message: Message) -> Self {
        let object = field.object;
        let path = field.path();
        let mut finding = Self {
            object: ObjectName::of(&object.root),
            setting: setting_of(field, &path).into(),
            path: Some(path),
            value: field.text().unwrap_or_default().into(),
            written_at: (object.origin != Origin::Written)
                .then(|| (field.value_span(), field.missing_key().map(SmolStr::from))),
            ..Self::at_span(rule, severity, field.span(), message)
        };
        if object.is_embedded {
            finding.written_at = Some((finding.span, None));
        }
        match object.origin {
            Origin::Overlay(span) if span.file != finding.span.file => {
                finding.related.push((span, BUILT_BY.into()))
            }
            Origin::Topology(span) => finding
                .related
                .push((span, "expanded for this Cluster".into())),
            _ => {}
        }
        finding
    }

    /// Says which item of a list in a string is at fault.
    pub fn about(&mut self, item: &str) -> &mut Self {
        self.item = Some(item.into());
        self
    }

    pub fn faulty_text(&self) -> &str {
        self.item.as_ref().unwrap_or(&self.value)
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

    /// Says why this is not certain. `check::doubt` then makes it a warning. The first doubt stays.
    pub fn doubt(&mut self, reason: Doubt) -> &mut Self {
        if self.doubt.is_none() {
            self.doubt = Some(reason);
        }
        self
    }

    pub fn doubt_if(&mut self, is_doubtful: bool, reason: Doubt) -> &mut Self {
        if is_doubtful {
            self.doubt(reason)
        } else {
            self
        }
    }

    /// Passes on a doubt that was worked out elsewhere, if there is one.
    pub fn with_doubt(&mut self, doubt: Option<Doubt>) -> &mut Self {
        match doubt {
            Some(reason) => self.doubt(reason),
            None => self,
        }
    }

    /// Whether it will be reported as an error.
    pub fn is_certain_error(&self) -> bool {
        self.severity == Severity::Error && self.doubt.is_none()
    }
}

/// The last key of a field's path or, in a `{name, value}` item, the name. A name is no setting's value.
fn setting_of<'a>(field: Field<'a>, path: &'a Path) -> &'a str {
    let Some(last) = path
        .0
        .iter()
        .rposition(|segment| matches!(segment, Segment::Key(_)))
    else {
        return "";
    };
    let item = || {
        path.0[..last]
            .iter()
            .try_fold(&field.object.root, |node, segment| match segment {
                Segment::Index(index) => node.items().get(*index),
                Segment::Key(key) => node.get(key),
            })
    };
    match &path.0[last] {
        _ if field.is_key() => "",
        Segment::Key(key) if key == "value" => {
            item().and_then(|item| item.text_at("name")).unwrap_or(key)
        }
        Segment::Key(key)
            if key == "name" && item().is_some_and(|item| item.get("value").is_some()) =>
        {
            ""
        }
        Segment::Key(key) => key,
        Segment::Index(_) => "",
    }
}
