//! An object as a policy gets it: after the defaults and the mutating webhooks, in the version asked for.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;

use super::request::Request;
use crate::model::{Kind, Object, Origin, Part};
use crate::schema::with_defaults;
use crate::tables::{Served, providers, stored};
use crate::view::{Stored, defaults};
use crate::yaml::{Entry, Node};

const FLUX_LABELS: [&str; 2] = [
    "kustomize.toolkit.fluxcd.io/name",
    "kustomize.toolkit.fluxcd.io/namespace",
];
const CLONE_ANNOTATIONS: [&str; 2] = [
    "cluster.x-k8s.io/cloned-from-groupkind",
    "cluster.x-k8s.io/cloned-from-name",
];
/// The table has the defaults below `spec` of only this kind of Kubernetes itself.
const FULLY_KNOWN: &str = "Deployment";

impl Request<'_> {
    /// The object with the defaults of its schema, and of its provider's webhook.
    fn defaulted(&self, object: &Object) -> Node {
        let provider = providers::kind_of(object).filter(|kind| kind.releases().next().is_some());
        let provider = provider.map(|kind| (kind, self.versions.providers.assumed(kind)));
        let mut root = match (
            self.catalog.served(object, Some(self.versions.capi)),
            provider,
        ) {
            (Served::Yes { shape, .. }, Some((kind, release))) => {
                with_defaults(&object.root, &kind.amend(shape, release))
            }
            (Served::Yes { shape, .. }, None) => with_defaults(&object.root, &shape),
            (_, Some((kind, release))) => with_defaults(&object.root, kind.shape(release)),
            (_, None) => object.root.clone(),
        };
        place_defaults(&mut root, &object.root);
        root
    }

    /// An object that a policy reads beside the one in hand, such as its parameters.
    pub(super) fn stored(&self, object: &Object, exists: bool) -> Object {
        let mut root = self.defaulted(object);
        if object.kind == Kind::Secret {
            fold_string_data(&mut root);
        }
        defaults::admit(object, &mut root, self.versions.capi, exists);
        if stored::is_kubernetes_group(&object.group)
            && object.kind_name != FULLY_KNOWN
            && let Some(spec) = root.get_mut("spec")
        {
            open_maps(spec);
        }
        object.with_root(root)
    }

    pub(super) fn admitted(&self, object: &Object, version: &str) -> Object {
        let mut root = self.stored(object, self.is_update).root;
        let mut add_unknown = |keys: &[&str]| {
            if keys
                .iter()
                .try_fold(&root, |node, key| node.get(key))
                .is_none()
            {
                root.set_keys(keys, Node::unknown(object.root.span));
            }
        };
        if !self.is_cluster_scoped() {
            add_unknown(&["metadata", "namespace"]);
        }
        if self.is_from_flux && !object.is_from_class() {
            for label in FLUX_LABELS {
                add_unknown(&["metadata", "labels", label]);
            }
        }
        let is_cloned = matches!(
            object.kind,
            Kind::Other | Kind::KubeadmControlPlane | Kind::KubeadmConfig
        ) || Part::is_template(&object.kind_name);
        if object.is_from_class() && is_cloned {
            for annotation in CLONE_ANNOTATIONS {
                add_unknown(&["metadata", "annotations", annotation]);
            }
        }
        let mut admitted = object.with_root(root);
        if version == object.version {
            return admitted;
        }
        if object.kind.is_cluster_api() && object.dialect.is_older() && version == "v1beta2" {
            admitted.root = Stored::of(&admitted).to_node();
        } else {
            // No conversion is at hand, so only the fields that both versions have are known.
            admitted.partial = true;
        }
        admitted.root.set(
            "apiVersion",
            Node::string(&format!("{}/{version}", object.group), object.root.span),
        );
        admitted.with_root(admitted.root.clone())
    }
}

/// A schema's default is written in none of the inputs, so it is shown at the map that lacks it.
fn place_defaults(filled: &mut Node, written: &Node) {
    for (item, written) in filled.items_mut().iter_mut().zip(written.items()) {
        place_defaults(item, written);
    }
    let place = written
        .entries()
        .next()
        .map_or(written.span, |first| first.key_span);
    for entry in filled.entries_mut() {
        match written.get(&entry.key) {
            Some(written) => place_defaults(&mut entry.value, written),
            None => {
                *entry = Entry::new(
                    entry.key.clone(),
                    place,
                    entry.value.indirect_copy(Some(place)),
                )
            }
        }
    }
}

/// The server encodes `stringData` into `data` before any admission.
fn fold_string_data(root: &mut Node) {
    let Some(plain) = root.remove("stringData") else {
        return;
    };
    let Some(data) = root.child_or_map("data", plain.key_span) else {
        return;
    };
    if plain.value.is_open() || plain.value.is_unknown() {
        data.open();
    }
    for entry in plain.value.entries() {
        let encoded = match entry.value.as_str() {
            Some(text) if !entry.value.is_unknown() => {
                Node::string(&STANDARD.encode(text), entry.value.span)
            }
            _ => entry.value.clone(),
        };
        data.put(entry.with_value(encoded));
    }
}

/// Kubernetes defaults more than the table lists, so a missing field proves nothing.
fn open_maps(node: &mut Node) {
    if node.is_map() {
        node.open();
    }
    node.items_mut().iter_mut().for_each(open_maps);
    for entry in node.entries_mut() {
        if !["annotations", "labels", "securityContext"].contains(&entry.key.as_str()) {
            open_maps(&mut entry.value);
        }
    }
}

/// A Namespace that no file shows. Only its name is known, and the label that repeats it.
pub fn unseen_namespace(object: &Object) -> Object {
    let span = object.root.span;
    let name = object
        .metadata()
        .get("namespace")
        .node()
        .map_or_else(|_| Node::unknown(span), Node::clone);
    let mut root = Node::map(Vec::new(), span);
    root.set_keys(&["metadata", "name"], name.clone());
    root.set_keys(&["metadata", "labels", "kubernetes.io/metadata.name"], name);
    Object {
        partial: true,
        ..Object::new(root, Origin::Written)
    }
}
