//! What compiles, and still keeps a policy from doing its job in the cluster.

use super::load::{BINDING, Fault, GROUP, POLICY};
use super::request::resource_of;
use crate::grammar::spelling;
use crate::model::{Field, Kind, Object};

pub fn hints(objects: &[Object]) -> Vec<Fault> {
    let mut hints = Vec::new();
    let mut hint = |field: Field, message: String| {
        let span = field.span();
        hints.push(Fault { span, message });
    };
    for object in objects.iter().filter(|object| object.group == GROUP) {
        let spec = object.spec();
        let rules = match object.kind_name.as_str() {
            POLICY => spec.at("matchConstraints.resourceRules"),
            BINDING => spec.at("matchResources.resourceRules"),
            _ => continue,
        };
        for rule in rules.items() {
            for resource in rule.get("resources").items() {
                if let Some(reason) = why_unmatched(resource, rule) {
                    hint(
                        resource,
                        format!("this rule of `{}` matches nothing: {reason}", object.name),
                    );
                }
            }
        }
        let actions = spec.get("validationActions");
        if ["Deny", "Warn"].iter().all(|action| lists(actions, action)) {
            hint(
                actions,
                "the API server refuses `Deny` together with `Warn`; keep one".to_owned(),
            );
        }
        let reference = spec.get("paramRef");
        if reference.written().is_some()
            && reference.get("parameterNotFoundAction").written().is_none()
        {
            let message = "the API server refuses a `paramRef` with no `parameterNotFoundAction`; write `Allow` or `Deny`";
            hint(reference, message.to_owned());
        }
    }
    hints
}

fn lists(list: Field, wanted: &str) -> bool {
    list.items()
        .any(|item| matches!(item.text(), Ok(text) if text == wanted || text == "*"))
}

/// Only a slip of a built-in resource counts, since any provider may add resources of its own.
fn why_unmatched(resource: Field, rule: Field) -> Option<String> {
    let name = resource.text().ok()?.split('/').next()?;
    let core = Kind::ALL.iter().filter(|known| known.2.is_cluster_api());
    let known: Vec<(&str, String)> = core.map(|known| (known.0, resource_of(known.1))).collect();
    let groups = rule.get("apiGroups");
    if let Some((home, _)) = known.iter().find(|(_, resource)| resource == name) {
        let is_ours = |group: Field| known.iter().any(|(own, _)| group.text() == Ok(own));
        if !lists(groups, home) {
            return groups
                .items()
                .all(is_ours)
                .then(|| format!("`{name}` are in the group `{home}`"));
        }
        let versions = rule.get("apiVersions");
        let is_retired = |version: Field| matches!(version.text(), Ok("v1alpha3" | "v1alpha4"));
        return versions
            .items()
            .all(is_retired)
            .then(|| "Cluster API no longer serves that API version".to_owned());
    }
    let in_groups = known.iter().filter(|(group, _)| lists(groups, group));
    let slip = spelling::nearest(name, in_groups.map(|(_, resource)| resource.as_str()));
    // Providers share these groups, and their names may end as Cluster API's do.
    let slip = slip.filter(|meant| {
        meant
            .get(..2)
            .is_some_and(|start| name.to_lowercase().starts_with(start))
    });
    // A resource is a plural in lower case, where a kind is neither.
    let is_a_kind = name != "*" && (!name.ends_with('s') || name.contains(char::is_uppercase));
    let meant = match slip {
        Some(meant) => meant.to_owned(),
        None if is_a_kind => resource_of(name.trim_end_matches('s')),
        None => return None,
    };
    Some(format!("there is no resource `{name}`; write `{meant}`"))
}
