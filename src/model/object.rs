//! One manifest, as written or as an overlay or a class makes it.

use smol_str::SmolStr;

use super::field::Field;
use super::kind::{Dialect, Kind};
use crate::grammar::placeholder;
use crate::source::{FileId, Span};
use crate::yaml::Node;

#[derive(Clone, Debug)]
pub struct Object {
    pub root: Node,
    pub kind: Kind,
    pub dialect: Dialect,
    pub group: SmolStr,
    pub version: SmolStr,
    pub kind_name: SmolStr,
    /// With each variable reduced to its name; empty if there is none.
    pub name: SmolStr,
    /// `None` if it is missing or holds a variable: it then matches any namespace.
    pub namespace: Option<SmolStr>,
    /// Anything may yet be added, as to a patch, so no field is proven absent.
    pub partial: bool,
    pub origin: Origin,
    /// Its API version or kind is not served, so its fields are not known for sure.
    pub is_retired: bool,
    /// It has been held against a table or a CRD.
    pub has_schema: bool,
    /// It is written inside a string of another object, whose name and path its findings take.
    pub is_embedded: bool,
    /// A kustomize base, of which only a build knows the content.
    pub is_base: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Origin {
    Written,
    /// Built by the kustomization at this span.
    Overlay(Span),
    /// Made from a ClusterClass template, for the Cluster whose name is at this span.
    Topology(Span),
    /// A ClusterClass template with no Cluster in view; what patches could touch is unknown.
    Class,
}

/// Tells an object from every other of its state, even from another build's use of the same base.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ObjectId {
    /// The id of the unit's path.
    pub unit: FileId,
    /// Its position among the unit's objects.
    pub index: usize,
}

/// How reports name an object.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct ObjectName {
    pub api_version: SmolStr,
    pub kind: SmolStr,
    pub namespace: Option<SmolStr>,
    pub name: Option<SmolStr>,
}

impl ObjectName {
    /// `None` unless `root` says what it is.
    pub fn of(root: &Node) -> Option<Self> {
        let text = |path| root.text_at(path).map(SmolStr::from);
        Some(Self {
            api_version: text("apiVersion")?,
            kind: text("kind")?,
            namespace: text("metadata.namespace"),
            name: text("metadata.name"),
        })
    }
}

impl Object {
    pub fn new(root: Node, origin: Origin) -> Self {
        let api_version = root.text_at("apiVersion").unwrap_or_default();
        let (group, version) = Self::split_api_version(api_version);
        let kind_name = root.text_at("kind").unwrap_or_default();
        let metadata = root.get("metadata");
        let name = metadata.and_then(|metadata| metadata.text_at("name"));
        let namespace = metadata
            .and_then(|metadata| metadata.get("namespace"))
            .filter(|node| !node.is_unknown())
            .and_then(Node::as_str);
        Self {
            kind: Kind::of(group, kind_name),
            dialect: Dialect::of(group, version),
            group: group.into(),
            version: version.into(),
            kind_name: kind_name.into(),
            name: Self::comparable(name.unwrap_or_default()),
            namespace: namespace.filter(|name| !name.is_empty()).map(SmolStr::from),
            partial: false,
            is_retired: false,
            has_schema: false,
            is_embedded: false,
            is_base: false,
            origin,
            root,
        }
    }

    pub fn split_api_version(api_version: &str) -> (&str, &str) {
        api_version.split_once('/').unwrap_or(("", api_version))
    }

    /// A name in the form in which names are compared.
    pub fn comparable(name: &str) -> SmolStr {
        if name.bytes().any(|byte| byte == b'$') {
            placeholder::canonical(name).into()
        } else {
            name.into()
        }
    }

    /// The same object with other content.
    pub fn with_root(&self, root: Node) -> Self {
        Self {
            partial: self.partial,
            is_retired: self.is_retired,
            has_schema: self.has_schema,
            is_embedded: self.is_embedded,
            ..Self::new(root, self.origin.clone())
        }
    }

    /// The object as SOPS would give it, with each encrypted value unknown. `None` for a kind of which nothing
    /// but those values is of interest.
    pub fn decrypted(mut self) -> Option<Self> {
        let is_encrypted = self.root.remove("sops").is_some();
        (!is_encrypted || self.dialect != Dialect::Other).then_some(self)
    }

    /// Keeps the object's identity, and makes all that it says unknown.
    pub fn make_opaque(&mut self) {
        self.root.set("spec", Node::unknown(self.root.span));
        self.root.remove("type");
        self.partial = true;
    }

    /// Its document. All that is built from one base shares this.
    pub fn written_at(&self) -> Span {
        self.root.span
    }

    #[inline]
    pub fn root(&self) -> Field<'_> {
        Field::root(self)
    }

    #[inline]
    pub fn spec(&self) -> Field<'_> {
        self.root().get("spec")
    }

    #[inline]
    pub fn metadata(&self) -> Field<'_> {
        self.root().get("metadata")
    }

    pub fn annotation(&self, key: &'static str) -> Field<'_> {
        self.metadata().get("annotations").get(key)
    }

    pub fn label(&self, key: &'static str) -> Field<'_> {
        self.metadata().get("labels").get(key)
    }

    pub fn shares_namespace(&self, namespace: Option<&str>) -> bool {
        self.namespace
            .as_deref()
            .zip(namespace)
            .is_none_or(|(own, other)| own == other)
    }

    /// Whether this is read back from a cluster rather than written for one.
    pub fn is_live(&self) -> bool {
        let has_uid = |metadata: &Node| metadata.get("uid").is_some();
        self.root.get("status").is_some_and(says_something)
            || self.root.get("metadata").is_some_and(has_uid)
    }

    pub fn is_namespace(&self) -> bool {
        self.group.is_empty() && self.kind_name == "Namespace"
    }

    pub fn is_from_class(&self) -> bool {
        matches!(self.origin, Origin::Topology(_) | Origin::Class)
    }
}

/// A Go program that prints an object writes a status of zeros.
fn says_something(status: &Node) -> bool {
    let is_zero = |text: &str| ["", "0", "false", "null"].contains(&text);
    status.text().is_some_and(|text| !is_zero(text)) || status.children().any(says_something)
}
