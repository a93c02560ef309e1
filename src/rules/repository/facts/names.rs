//! The names that objects have, and those that they ask for.

use smol_str::{SmolStr, format_smolstr};

use crate::model::{Field, Kind, Object, Part, Read};
use crate::rules::Context;
use crate::rules::providers::links;
use crate::rules::repository::spot::Spot;
use crate::scope::Key;
use crate::source::FileId;
use crate::tables::providers;
use crate::view::{ObjectRef, Reference, Topology};

/// The providers make these themselves.
const MADE_BY_PROVIDERS: [&str; 1] = ["AWSClusterControllerIdentity"];

/// What a namespaced kind's twin without a namespace starts with.
const GLOBAL: &str = "Global";

pub struct Named {
    pub kind: SmolStr,
    pub name: SmolStr,
    /// `None` if it is unknown, or the kind has none.
    pub namespace: Option<SmolStr>,
    pub spot: Spot,
    /// Of its `spec`, if a deployer applies it and it is known which object that overwrites.
    pub content: Option<u64>,
}

impl Named {
    pub fn of(unit: FileId, object: &Object, is_applied: bool) -> Self {
        let (name, is_global) = (object.metadata().get("name"), is_global(object));
        let is_identified = || !name.has_placeholder() && (is_global || object.namespace.is_some());
        let content = || object.root.get("spec").map_or(0, |it| it.content_hash());
        Self {
            kind: object.kind_name.clone(),
            name: object.name.clone(),
            namespace: object.namespace.clone().filter(|_| !is_global),
            spot: Spot::brief(unit, name),
            content: (is_applied && is_identified() && !object.partial).then(content),
        }
    }

    pub fn may_be_a_target(object: &Object) -> bool {
        object.kind == Kind::Other
            || !matches!(Part::of(&object.kind_name), Part::Cluster | Part::Other)
    }
}

fn is_global(object: &Object) -> bool {
    object.kind == Kind::ExtensionConfig
        || providers::kind_of(object).is_some_and(|kind| !kind.is_namespaced())
}

/// Kinds that differ only in their scope are easily mixed up.
pub fn family(kind: &str) -> &str {
    kind.strip_prefix(GLOBAL).unwrap_or(kind)
}

/// Whether the repository has a kind of this one's family.
pub fn has_family(kind: &str, has_kind: impl Fn(&str) -> bool) -> bool {
    has_kind(family(kind)) || has_kind(&format_smolstr!("{GLOBAL}{}", family(kind)))
}

/// A reference that its own unit does not answer.
pub struct Want {
    pub kind: SmolStr,
    pub name: SmolStr,
    pub namespace: Option<SmolStr>,
    pub spot: Spot,
}

impl Want {
    /// Scripts and generators often make these.
    pub fn is_data(&self) -> bool {
        ["ConfigMap", "Secret"].contains(&self.kind.as_str())
    }

    pub fn all_in(
        unit: FileId,
        object: &Object,
        cx: &Context,
        wants: &mut Vec<Self>,
        used: &mut Vec<Key>,
    ) {
        let mut note = |name: Field, target: Read<ObjectRef>| {
            let Ok(target) = target else { return };
            let key = Key::identity(target.kind, &target.name);
            used.push(key);
            let mut own = cx.scope.home().in_namespace(key, target.namespace);
            let is_open = own.next().is_none() && !name.has_placeholder() && !object.is_live();
            if is_open && !MADE_BY_PROVIDERS.contains(&target.kind) {
                wants.push(Self {
                    kind: target.kind.into(),
                    name: target.name,
                    namespace: target.namespace.map(SmolStr::from),
                    spot: Spot::brief(unit, name),
                });
            }
        };
        // The topology controller makes these targets too.
        if !object.is_from_class() {
            for reference in Reference::all_in(object) {
                note(reference.name(), reference.wanted());
            }
        }
        match object.kind {
            Kind::Cluster => {
                if let Ok(topology) = Topology::of(object) {
                    note(topology.class_name(), topology.class());
                }
            }
            Kind::ClusterResourceSet => {
                for resource in object.spec().get("resources").items() {
                    note(resource.get("name"), Reference(resource).wanted());
                }
            }
            Kind::IPAddressClaim => {
                let pool = Reference(object.spec().get("poolRef"));
                note(pool.name(), pool.wanted());
            }
            Kind::Other => {
                for (name, mut target) in links::final_targets(object, cx) {
                    // Secrets are rarely kept in Git, and other kinds may belong to any controller.
                    if providers::named(target.kind).next().is_some() {
                        target.namespace = target.namespace.or(object.namespace.as_deref());
                        note(name, Ok(target));
                    }
                }
            }
            _ => {}
        }
    }
}
