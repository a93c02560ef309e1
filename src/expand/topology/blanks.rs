//! The empty variables that patches put into objects, so that a finding on the result can name its cause.

use crate::model::{Field, Finding};
use crate::source::Span;
use crate::template::{self, Functions};
use crate::yaml::Node;

pub struct Blank {
    name: String,
    /// Where the variable is set to the empty text.
    value: Span,
    /// Where findings on the patched value lie.
    result: Span,
}

impl Blank {
    /// For `valueFrom.variable`, whose result is the variable's own value.
    pub(super) fn of_variable(variable: Field, value: &Node) -> Option<Self> {
        (value.as_str()?.is_empty()).then(|| Self {
            name: variable.text().unwrap_or_default().to_owned(),
            value: value.span,
            result: value.span,
        })
    }

    /// For `valueFrom.template`.
    pub(super) fn in_template(template: Field, values: &Node) -> Vec<Self> {
        let is_empty = |value: &&Node| value.as_str() == Some("");
        if !values.children().any(|value| is_empty(&value)) {
            return Vec::new();
        }
        let Ok(parsed) = template::parse(template.text().unwrap_or_default(), Functions::Sprig)
        else {
            return Vec::new();
        };
        let blank = |name: &str| {
            Some(Self {
                name: name.to_owned(),
                value: values.get(name).filter(is_empty)?.span,
                result: template.value_span(),
            })
        };
        parsed.variables().filter_map(blank).collect()
    }

    pub fn explain(blanks: &[Self], finding: &mut Finding) {
        let cause = blanks
            .iter()
            .find(|blank| blank.result.contains(finding.span));
        if let Some(Self { name, value, .. }) = cause.filter(|_| finding.value.is_empty()) {
            finding.message.help = format!(
                "the variable `{name}` is empty: set it, or guard its patch with `enabledIf`; otherwise {}",
                finding.message.help
            );
            if *value != finding.span {
                finding.related.push((*value, "the empty value".to_owned()));
            }
        }
    }
}
