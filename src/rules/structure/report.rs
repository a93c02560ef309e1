//! Words a schema violation as a finding.

use crate::model::{Doubt, Finding, Kind, Message, RuleId, Severity};
use crate::rules::context::refusal;
use crate::schema::{Breach, Violation};

pub fn report(violation: &Violation) -> Finding {
    let field = violation.field;
    let rule = match violation.breach {
        Breach::UnknownField => RuleId::UNKNOWN_FIELD,
        Breach::WrongType => RuleId::WRONG_TYPE,
        Breach::Missing => RuleId::REQUIRED_FIELD,
        Breach::Empty | Breach::NotAChoice | Breach::BadValue => RuleId::INVALID_VALUE,
        Breach::Duplicate => RuleId::DUPLICATE_ITEM,
        Breach::Rule => RuleId::CRD_RULE,
    };
    let effect = match violation.breach {
        Breach::UnknownField if field.object.kind.is_node_file() => {
            "the setting is lost and `kubeadm config validate` fails"
        }
        _ => refusal(field.object),
    };
    let mut finding = Finding::new(
        rule,
        Severity::Error,
        field,
        Message::of_fault(violation.code, &violation.fault, &violation.help).so(effect),
    );
    finding.with_doubt(violation.doubt.clone()).doubt_if(
        violation.breach == Breach::Empty
            && field.object.is_from_class()
            && field.object.kind == Kind::KubeadmConfigTemplate,
        Doubt::WebhookMayDropEmpty,
    );
    if let Some((other, label)) = violation.related {
        finding.related(other, label);
    }
    if let Some(fix) = violation.fix.clone() {
        finding.fix(field, fix);
    }
    finding
}
