//! A place to report on, which outlives its unit's trees.

use crate::model::{BUILT_BY, Field, Finding, Message, Object, Origin, RuleId, Severity};
use crate::source::{FileId, Span};

#[derive(Clone)]
pub struct Spot {
    pub unit: FileId,
    pub span: Span,
    /// A place in the object, and one in the Cluster that it belongs to. Either's annotation may waive a finding.
    pub owners: [Span; 2],
    detail: Detail,
}

#[derive(Clone)]
enum Detail {
    /// The object and the path are read from the file, should there be a finding.
    Brief { built_by: Option<Span> },
    /// A finding that lacks only its rule and its words.
    Full(Box<Finding>),
}

impl Spot {
    pub fn of(unit: FileId, field: Field) -> Self {
        let blank = Message::default();
        let finding = Finding::new(RuleId::INPUT_LIMIT, Severity::Warning, field, blank);
        Self {
            detail: Detail::Full(finding.into()),
            ..Self::brief(unit, field)
        }
    }

    /// For what most objects have, and few are reported for.
    pub fn brief(unit: FileId, field: Field) -> Self {
        let own = field.object.written_at();
        let (cluster, built_by) = match field.object.origin {
            Origin::Topology(cluster) => (cluster, None),
            Origin::Overlay(kustomization) => (own, Some(kustomization)),
            _ => (own, None),
        };
        Self {
            unit,
            span: field.span(),
            owners: [own, cluster],
            detail: Detail::Brief { built_by },
        }
    }

    pub fn finding(&self, rule: RuleId, severity: Severity, message: Message) -> Finding {
        match &self.detail {
            Detail::Full(finding) => Finding {
                rule,
                severity,
                message,
                ..Finding::clone(finding)
            },
            Detail::Brief { built_by } => {
                let elsewhere = built_by.filter(|by| by.file != self.span.file);
                Finding {
                    written_at: Some((self.span, None)),
                    related: Vec::from_iter(elsewhere.map(|by| (by, BUILT_BY.to_owned()))),
                    ..Finding::at_span(rule, severity, self.span, message)
                }
            }
        }
    }
}

/// A small object of a rare kind, which is kept whole.
#[derive(Clone)]
pub struct Held {
    pub unit: FileId,
    pub object: Object,
}

impl Held {
    pub fn at(&self, field: Field) -> Spot {
        Spot::of(self.unit, field)
    }

    pub fn name(&self) -> Field<'_> {
        self.object.metadata().get("name")
    }
}
