//! One create or update, as the API server describes it to a policy.

use serde_json::json;

use crate::model::{Object, Origin};
use crate::rules::Versions;
use crate::tables::stored::{self, Verb};
use crate::tables::{Catalog, Served, providers};
use crate::yaml::Node;

#[derive(Clone, Copy)]
pub struct Request<'a> {
    pub object: &'a Object,
    pub is_update: bool,
    /// `None` in an update whose old object is not known.
    pub old: Option<&'a Object>,
    /// Flux labels what it applies.
    pub is_from_flux: bool,
    pub catalog: &'a Catalog,
    pub versions: &'a Versions,
}

impl Request<'_> {
    pub(super) fn operation(&self) -> &'static str {
        if self.is_update { "UPDATE" } else { "CREATE" }
    }

    pub(super) fn is_cluster_scoped(&self) -> bool {
        self.catalog.is_cluster_scoped(self.object)
            || providers::kind_of(self.object).is_some_and(|kind| !kind.is_namespaced())
            || stored::rows_for(self.object).any(|row| row.verb == Verb::Global)
    }

    /// Whether the server may have the object's kind in another API version.
    pub(super) fn may_convert_to(&self, version: &str) -> bool {
        let other = Object {
            version: version.into(),
            ..self.object.clone()
        };
        match self.catalog.served(&other, Some(self.versions.capi)) {
            Served::Yes { .. } => true,
            Served::OtherVersion { .. } => false,
            Served::UnknownKind if providers::kind_of(self.object).is_some() => {
                providers::kind_of(&other).is_some_and(|kind| kind.releases().next().is_some())
            }
            Served::UnknownKind => self.catalog.crd_shape(self.object).is_none(),
        }
    }

    /// The `request` variable. Who makes the request is not known.
    pub(super) fn attributes(&self, version: &str) -> Object {
        let object = self.object;
        let (group, kind) = (object.group.as_str(), object.kind_name.as_str());
        let of_kind = |version: &str| json!({"group": group, "version": version, "kind": kind});
        let of_resource = |version: &str| json!({"group": group, "version": version, "resource": resource_of(kind)});
        let known = json!({
            "operation": self.operation(),
            "dryRun": false,
            "kind": of_kind(version),
            "resource": of_resource(version),
            "requestKind": of_kind(&object.version),
            "requestResource": of_resource(&object.version),
        });
        let mut root = Node::from_json(&known, object.root.span);
        for key in ["name", "namespace"] {
            if let Ok(value) = object.metadata().get(key).node() {
                root.set(key, value.clone());
            }
        }
        root.open();
        Object::new(root, Origin::Written)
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
