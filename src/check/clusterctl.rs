//! The list of providers in clusterctl's configuration, which is no Kubernetes object.

use crate::model::{Field, Finding, Message, Object, Outcome, RuleId, Severity, Skip};
use crate::tables::management::ProviderType;

pub fn faults(configuration: &Object) -> Vec<Finding> {
    let mut findings = Vec::new();
    if configuration.kind_name.is_empty() {
        for provider in configuration.root().get("providers").items() {
            let _ = check(provider, &mut findings);
        }
    }
    findings
}

fn check(provider: Field, findings: &mut Vec<Finding>) -> Outcome {
    // Other tools have lists of providers too. clusterctl's name a file of components.
    if !provider.get("url").text()?.ends_with("-components.yaml") {
        return Ok(());
    }
    let (name, of_type) = (provider.get("name"), provider.get("type"));
    let written = of_type.str()?;
    let (field, code, fault, help) = if ProviderType::ALL.iter().all(|it| it.0 != written) {
        let meant = ProviderType::loosely(&written.replace('-', "")).ok_or(Skip::Unknown)?;
        (
            of_type,
            "clusterctl-type",
            "this is not a provider type",
            meant.kind().to_owned(),
        )
    } else if name.str()?.contains(|c: char| c.is_ascii_uppercase()) {
        (
            name,
            "clusterctl-name",
            "a provider's name must be in lower case",
            name.str()?.to_lowercase(),
        )
    } else {
        return Ok(());
    };
    let message = Message::of_fault(code, fault, format!("write `{help}`"))
        .so("each clusterctl command that reads this list fails");
    findings.push(Finding::new(
        RuleId::PROVIDER_OBJECT,
        Severity::Warning,
        field,
        message,
    ));
    Ok(())
}
