//! Finds the shape of an object: in the user's CRDs first, then in the built-in tables.

use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashMap;
use smol_str::SmolStr;

use super::fields::{metadata_shape, newest_release, tables_of};
use super::openapi::from_openapi;
use super::providers;
use super::releases::Releases;
use super::shape::Shape;
use crate::grammar::version::Release;
use crate::model::{Kind, Object};
use crate::yaml::Node;

/// One served version of a CustomResourceDefinition.
#[derive(Clone, Debug)]
pub struct Crd {
    /// Group, kind and version.
    key: (SmolStr, SmolStr, SmolStr),
    is_cluster_scoped: bool,
    schema: Node,
    shape: OnceLock<Arc<Shape>>,
}

impl Crd {
    pub fn kind(&self) -> &SmolStr {
        &self.key.1
    }

    pub fn all_in(definition: &Object) -> Vec<Self> {
        let root = &definition.root;
        let versions = root
            .at("spec.versions")
            .filter(|_| definition.kind == Kind::CustomResourceDefinition);
        let read = |version: &Node| {
            version.get("served")?.as_bool()?.then_some(())?;
            let key = (
                root.text_at("spec.group")?.into(),
                root.text_at("spec.names.kind")?.into(),
                version.text_at("name")?.into(),
            );
            Some(Self {
                key,
                is_cluster_scoped: root.text_at("spec.scope") == Some("Cluster"),
                schema: version.at("schema.openAPIV3Schema")?.clone(),
                shape: OnceLock::new(),
            })
        };
        versions
            .map_or(&[][..], Node::items)
            .iter()
            .filter_map(read)
            .collect()
    }

    fn add_to(self, all: &mut FxHashMap<(SmolStr, SmolStr, SmolStr), Vec<Self>>) {
        let copies = all.entry(self.key.clone()).or_default();
        if !copies
            .iter()
            .any(|copy| copy.schema.same_value(&self.schema))
        {
            copies.push(self);
        }
    }

    fn is_built_in(&self) -> bool {
        let (group, name, version) = &self.key;
        let kind = Kind::of(group, name);
        let mut tables = tables_of(kind).iter();
        tables.any(|table| table.version == version && table.serves(kind).is_some())
            || providers::named(name)
                .any(|kind| kind.group() == group && kind.version() == version && kind.is_served())
    }

    fn shape(&self) -> Arc<Shape> {
        self.shape
            .get_or_init(|| {
                Arc::new(from_openapi(&self.schema).with_envelope(Some(metadata_shape())))
            })
            .clone()
    }
}

fn key_of(object: &Object) -> (SmolStr, SmolStr, SmolStr) {
    (
        object.group.clone(),
        object.kind_name.clone(),
        object.version.clone(),
    )
}

pub enum Served {
    /// `exact` is false if the release lies outside the table, so that a name it lacks may still exist.
    Yes {
        shape: Arc<Shape>,
        exact: bool,
    },
    /// The kind is known but this API version is not served. Holds the releases that do serve it, if any.
    OtherVersion {
        releases: Option<Releases>,
        current: Option<&'static str>,
    },
    UnknownKind,
}

#[derive(Clone, Debug, Default)]
pub struct Catalog {
    /// Several where the inputs hold definitions that disagree.
    crds: FxHashMap<(SmolStr, SmolStr, SmolStr), Vec<Crd>>,
    /// Definitions of built-in kinds that merely lie in the repository. They replace no table.
    found: FxHashMap<(SmolStr, SmolStr, SmolStr), Vec<Crd>>,
}

impl Catalog {
    /// Adds definitions for the kinds that have none yet, and says whether there were any.
    pub fn add(&mut self, crds: impl IntoIterator<Item = Crd>) -> bool {
        let mut added: FxHashMap<_, Vec<Crd>> = FxHashMap::default();
        for crd in crds
            .into_iter()
            .filter(|crd| !self.crds.contains_key(&crd.key))
        {
            crd.add_to(&mut added);
        }
        let any = !added.is_empty();
        self.crds.extend(added);
        any
    }

    /// Adds the definitions that lie in the repository, and that nobody named.
    pub fn add_found(&mut self, crds: &[Crd]) {
        let (built_in, own): (Vec<_>, Vec<_>) = crds.iter().cloned().partition(Crd::is_built_in);
        for crd in built_in {
            crd.add_to(&mut self.found);
        }
        self.add(own);
    }

    /// The shapes that such definitions give an object of a built-in kind, unless `--crds` has one.
    pub fn found_shapes(&self, object: &Object) -> Vec<Arc<Shape>> {
        if self.found.is_empty() || self.crd_of(object).is_some() {
            return Vec::new();
        }
        let crds = self.found.get(&key_of(object));
        crds.into_iter().flatten().map(Crd::shape).collect()
    }

    /// The API groups that the definitions cover.
    pub fn groups(&self) -> std::collections::BTreeSet<&str> {
        self.crds.keys().map(|(group, ..)| group.as_str()).collect()
    }

    fn copies_for(&self, object: &Object) -> &[Crd] {
        if self.crds.is_empty() {
            return &[];
        }
        self.crds.get(&key_of(object)).map_or(&[], Vec::as_slice)
    }

    fn crd_of(&self, object: &Object) -> Option<&Crd> {
        match self.copies_for(object) {
            [only] => Some(only),
            _ => None,
        }
    }

    /// The shape that each definition of an object's type gives it.
    pub fn shapes_of_copies(&self, object: &Object) -> Vec<Arc<Shape>> {
        self.copies_for(object).iter().map(Crd::shape).collect()
    }

    /// The shape that the user's CRDs give an object.
    pub fn crd_shape(&self, object: &Object) -> Option<Arc<Shape>> {
        self.crd_of(object).map(Crd::shape)
    }

    /// Whether the user's CRDs say that an object has no namespace.
    pub fn is_cluster_scoped(&self, object: &Object) -> bool {
        self.crd_of(object).is_some_and(|crd| crd.is_cluster_scoped)
    }

    /// `release` is that of Cluster API, or of Kubernetes for a kubeadm file; if unknown, the newest.
    pub fn served(&self, object: &Object, release: Option<Release>) -> Served {
        if let Some(shape) = self.crd_shape(object) {
            return Served::Yes { shape, exact: true };
        }
        let kind = object.kind;
        let tables = tables_of(kind);
        if tables.is_empty() {
            return Served::UnknownKind;
        }
        let table = tables.iter().find(|table| table.version == object.version);
        let release = release
            .or_else(|| table?.releases().last)
            .unwrap_or_else(|| newest_release(kind));
        let releases = table.and_then(|table| table.serves(kind));
        // The component tables start later than the API versions that they describe.
        let is_component = matches!(
            kind,
            Kind::KubeletConfiguration | Kind::KubeProxyConfiguration
        );
        let is_served = releases.is_some_and(|releases| is_component || releases.contains(release));
        match table
            .filter(|_| is_served)
            .and_then(|table| Some((table, table.shape(kind, release)?)))
        {
            Some((table, shape)) => Served::Yes {
                shape,
                exact: table.releases().contains(release),
            },
            None => {
                let current = tables.iter().find(|table| {
                    table
                        .serves(kind)
                        .is_some_and(|releases| releases.contains(release))
                });
                Served::OtherVersion {
                    releases,
                    current: current.map(|table| table.version),
                }
            }
        }
    }
}
