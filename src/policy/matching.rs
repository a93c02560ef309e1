//! Which objects a policy or a binding is for.

use crate::model::{Field, Object, OrDefault, Read, Skip};

#[derive(Default)]
pub struct Resources {
    /// With none, a binding is for all that its policy is for.
    pub rules: Vec<ResourceRule>,
    pub excluded: Vec<ResourceRule>,
    /// `matchPolicy: Exact`: a rule for another version of the object does not count.
    pub is_exact: bool,
    pub objects: Selector,
    pub namespaces: Selector,
}

pub struct ResourceRule {
    pub groups: Vec<String>,
    pub versions: Vec<String>,
    pub resources: Vec<String>,
    pub operations: Vec<String>,
    pub names: Vec<String>,
    pub is_cluster_scoped: Option<bool>,
}

#[derive(Default)]
pub struct Selector(pub Vec<Requirement>);

pub struct Requirement {
    pub key: String,
    /// With none, any value will do.
    pub values: Vec<String>,
    pub is_negated: bool,
}

/// The kinds that a management cluster's manifests hold outside any namespace, besides providers'.
const CLUSTER_SCOPED: [&str; 5] = [
    "ClusterRole",
    "ClusterRoleBinding",
    "CustomResourceDefinition",
    "ExtensionConfig",
    "Namespace",
];

pub fn is_cluster_scoped(object: &Object) -> bool {
    match crate::tables::providers::kind_of(object) {
        Some(kind) => !kind.is_namespaced(),
        None => CLUSTER_SCOPED.contains(&object.kind_name.as_str()),
    }
}

/// The name of a kind's resource, by the convention that CRDs follow.
pub fn resource_of(kind: &str) -> String {
    let name = kind.to_lowercase();
    match name.strip_suffix('y') {
        Some(stem) if !stem.ends_with(['a', 'e', 'o', 'u']) => format!("{stem}ies"),
        _ if ["s", "x", "ch", "sh"]
            .iter()
            .any(|ending| name.ends_with(ending)) =>
        {
            name + "es"
        }
        _ => name + "s",
    }
}

fn lists(entries: &[String], wanted: &str) -> bool {
    entries.iter().any(|entry| entry == "*" || entry == wanted)
}

impl ResourceRule {
    /// Whether it names the object, in whatever version.
    fn names(&self, object: &Object, operation: &str) -> Read<bool> {
        if !lists(&self.groups, &object.group) || !lists(&self.operations, operation) {
            return Ok(false);
        }
        let resource = resource_of(&object.kind_name);
        // `clusters/*` is the resource with all its subresources.
        let is_its_resource = |entry: &String| {
            [resource.as_str(), "*"].contains(&entry.strip_suffix("/*").unwrap_or(entry))
        };
        if !self.resources.iter().any(is_its_resource)
            || self.is_cluster_scoped == Some(!is_cluster_scoped(object))
        {
            return Ok(false);
        }
        Ok(self.names.is_empty()
            || self
                .names
                .contains(&object.metadata().get("name").str()?.to_owned()))
    }
}

impl Resources {
    /// The API version in which the rules want the object; `None` if they are not for it.
    pub fn version_for<'a>(&'a self, object: &'a Object, operation: &str) -> Read<Option<&'a str>> {
        if self
            .first_version(&self.excluded, object, operation)?
            .is_some()
        {
            Ok(None)
        } else if self.rules.is_empty() {
            Ok(Some(&object.version))
        } else {
            self.first_version(&self.rules, object, operation)
        }
    }

    fn first_version<'a>(
        &self,
        rules: &'a [ResourceRule],
        object: &'a Object,
        operation: &str,
    ) -> Read<Option<&'a str>> {
        let mut equivalent = None;
        for rule in rules {
            if !rule.names(object, operation)? {
                continue;
            }
            if lists(&rule.versions, &object.version) {
                return Ok(Some(&object.version));
            }
            if !self.is_exact {
                equivalent = equivalent.or(rule.versions.iter().max().map(String::as_str));
            }
        }
        Ok(equivalent)
    }
}

impl Selector {
    pub fn selects(&self, labels: Field) -> Read<bool> {
        let mut verdict = Ok(true);
        for requirement in &self.0 {
            match requirement.holds(labels) {
                Ok(false) => return Ok(false),
                Ok(true) => {}
                Err(_) => verdict = Err(Skip::Unknown),
            }
        }
        verdict
    }
}

impl Requirement {
    fn holds(&self, labels: Field) -> Read<bool> {
        let label = labels.get(&self.key);
        let is_met = if self.values.is_empty() {
            label.is_set()?
        } else {
            label
                .str()
                .optional()?
                .is_some_and(|value| self.values.iter().any(|listed| listed == value))
        };
        Ok(is_met != self.is_negated)
    }
}
