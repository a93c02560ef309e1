//! Which objects a policy or a binding is for.

use super::request::{Request, resource_of};
use crate::grammar::selector::Requirement;
use crate::model::{Field, OrDefault, Read, Skip};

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

fn lists(entries: &[String], wanted: &str) -> bool {
    entries.iter().any(|entry| entry == "*" || entry == wanted)
}

impl ResourceRule {
    /// Whether it names the object, in whatever version.
    fn names(&self, request: &Request) -> Read<bool> {
        let (object, operation) = (request.object, request.operation());
        if !lists(&self.groups, &object.group) || !lists(&self.operations, operation) {
            return Ok(false);
        }
        let resource = resource_of(&object.kind_name);
        // `clusters/*` is the resource with all its subresources.
        let is_its_resource = |entry: &String| {
            [resource.as_str(), "*"].contains(&entry.strip_suffix("/*").unwrap_or(entry))
        };
        if !self.resources.iter().any(is_its_resource)
            || self
                .is_cluster_scoped
                .is_some_and(|wanted| wanted != request.is_cluster_scoped())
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
    pub fn version_for<'a>(&'a self, request: &Request<'a>) -> Read<Option<&'a str>> {
        if self.first_version(&self.excluded, request)?.is_some() {
            Ok(None)
        } else if self.rules.is_empty() {
            Ok(Some(&request.object.version))
        } else {
            self.first_version(&self.rules, request)
        }
    }

    fn first_version<'a>(
        &self,
        rules: &'a [ResourceRule],
        request: &Request<'a>,
    ) -> Read<Option<&'a str>> {
        let (object, mut equivalent) = (request.object, None);
        for rule in rules {
            if !rule.names(request)? {
                continue;
            }
            if lists(&rule.versions, &object.version) {
                return Ok(Some(&object.version));
            }
            if !self.is_exact {
                let served = rule
                    .versions
                    .iter()
                    .filter(|version| request.may_convert_to(version));
                equivalent = equivalent.or(served.max().map(String::as_str));
            }
        }
        Ok(equivalent)
    }
}

impl Selector {
    pub fn selects(&self, labels: Field) -> Read<bool> {
        let mut verdict = Ok(true);
        for requirement in &self.0 {
            match holds(requirement, labels) {
                Ok(false) => return Ok(false),
                Ok(true) => {}
                Err(_) => verdict = Err(Skip::Unknown),
            }
        }
        verdict
    }
}

fn holds(requirement: &Requirement, labels: Field) -> Read<bool> {
    let label = labels.get(&requirement.key);
    Ok(requirement.holds(match requirement.reads_the_value() {
        true => label.str().optional()?,
        false => label.is_set()?.then_some(""),
    }))
}
