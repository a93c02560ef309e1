//! The nulls that a client-side apply drops, and that a server-side apply hands to the validator.

use crate::model::{Doubt, Field, Finding, Kind, Message, Object, RuleId, Severity};
use crate::rules::context::refusal;
use crate::tables::providers::{self, Verb};
use crate::tables::{Shape, Type};

/// Their webhooks write the object back through Go types, which drops every null.
const DEFAULTED: [Kind; 10] = [
    Kind::Cluster,
    Kind::ClusterResourceSet,
    Kind::ExtensionConfig,
    Kind::KubeadmConfigTemplate,
    Kind::KubeadmControlPlane,
    Kind::Machine,
    Kind::MachineDeployment,
    Kind::MachineHealthCheck,
    Kind::MachinePool,
    Kind::MachineSet,
];

pub fn nulls(object: &Object, shape: &Shape) -> Vec<Finding> {
    let built_in = providers::kind_of(object);
    let is_defaulted = DEFAULTED.contains(&object.kind);
    // In a patch a null deletes, and the topology controller drops them itself.
    if is_defaulted || object.partial || object.is_from_class() || object.kind.is_node_file() {
        return Vec::new();
    }
    let mut fields = Vec::new();
    if let Some(spec) = shape.child("spec") {
        collect(object.spec(), spec, &mut fields);
    }
    let mut findings = Vec::new();
    for field in fields {
        let message = format!(
            "`{}` is null, which server-side apply does not drop, so {}",
            field.name(),
            refusal(object)
        );
        let help = "delete the key, or give it a value";
        let rule = RuleId::SERVER_SIDE_NULL;
        let mut finding = Finding::new(
            rule,
            Severity::Error,
            field,
            Message::new("null", message, help),
        );
        finding.doubt_if(
            object.kind == Kind::Other && built_in.is_none_or(|kind| kind.has(Verb::Mutates)),
            Doubt::WebhookMayDrop,
        );
        findings.push(finding);
    }
    findings
}

fn collect<'a>(field: Field<'a>, shape: &Shape, nulls: &mut Vec<Field<'a>>) {
    let is_null = field.written().is_some_and(|node| node.is_null());
    let is_allowed = shape.nullable || shape.default.is_some() || shape.kind == Type::Any;
    // A null item of a list is refused either way, and reported as a wrong type.
    if is_null && !is_allowed && !field.name().is_empty() {
        nulls.push(field);
    }
    for entry in field.entries() {
        if let Some(inner) = shape.child(entry.name()) {
            collect(entry, inner, nulls);
        }
    }
    if let Some(element) = &shape.element {
        field.items().for_each(|item| collect(item, element, nulls));
    }
}
