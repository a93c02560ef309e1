//! The objects of a build in progress.

use smol_str::SmolStr;

use crate::model::{Finding, Object, is_cluster_api_group};
use crate::source::Span;
use crate::yaml::Node;

#[derive(PartialEq, Eq)]
pub struct Identity {
    pub name: SmolStr,
    pub namespace: SmolStr,
}

pub struct Resource {
    pub root: Node,
    pub partial: bool,
    /// Something that cannot be applied here may have changed any part of it.
    pub opaque: bool,
    /// Each name and namespace that it has had, the present ones last.
    pub identities: Vec<Identity>,
    /// A JSON patch has rewritten it, which drops every quote that is not needed.
    pub is_rewritten: bool,
    /// A patch has deleted it, and it leaves the list when that round of patches ends.
    pub is_deleted: bool,
    /// The merge patches that went into it.
    pub patches: Vec<Span>,
    /// It is only there for a replacement or a var to read, and is none of the reader's business.
    pub is_aside: bool,
    pub is_generated: bool,
    pub gets_hash: bool,
    /// The vars that take their values from it.
    pub vars: Vec<Node>,
}

impl Resource {
    pub fn new(object: Object) -> Self {
        let mut resource = Self {
            root: object.root,
            partial: object.partial,
            opaque: false,
            identities: Vec::new(),
            is_rewritten: false,
            is_deleted: false,
            patches: Vec::new(),
            is_aside: false,
            is_generated: false,
            gets_hash: false,
            vars: Vec::new(),
        };
        super::quotes::reread(&mut resource.root);
        resource.note_identity();
        resource
    }

    pub fn text(&self, path: &str) -> &str {
        self.root.text_at(path).unwrap_or_default()
    }

    pub fn is_ours(&self) -> bool {
        is_cluster_api_group(Object::split_api_version(self.text("apiVersion")).0)
    }

    pub fn note_identity(&mut self) {
        let identity = Identity {
            name: self.text("metadata.name").into(),
            namespace: self.text("metadata.namespace").into(),
        };
        if self.identities.last() != Some(&identity) {
            self.identities.push(identity);
        }
    }

    pub fn has_had_name(&self, name: &str) -> bool {
        self.identities.iter().any(|identity| identity.name == name)
    }

    /// False once a replacement has written its name or its namespace.
    pub fn has_known_identity(&self) -> bool {
        ["metadata.name", "metadata.namespace"]
            .iter()
            .all(|path| self.root.at(path).is_none_or(|node| node.text().is_some()))
    }

    /// Whether it is there only for the build to read, and is left out of the output.
    pub fn is_local(&self) -> bool {
        let mark = self
            .root
            .at("metadata.annotations")
            .and_then(|annotations| annotations.get("config.kubernetes.io/local-config"));
        mark.is_some_and(|mark| mark.text() != Some("false"))
    }
}

#[derive(Default)]
pub struct Resources {
    pub list: Vec<Resource>,
    /// The transformer configurations gathered so far.
    pub configurations: Vec<Node>,
    /// Some objects, or some of their names, cannot be known.
    pub incomplete: bool,
}

/// What a build has to say besides its objects.
#[derive(Default)]
pub struct Notes {
    pub findings: Vec<Finding>,
    /// Inline merge patches that met no object, and so have to be checked alone.
    pub unapplied: Vec<Node>,
    /// Entries that name a file which is not there.
    pub missing: Vec<Span>,
}

impl Resources {
    pub fn absorb(&mut self, other: Self) {
        self.list.extend(other.list);
        self.incomplete |= other.incomplete;
        for configuration in other.configurations {
            if !self
                .configurations
                .iter()
                .any(|known| known.span == configuration.span)
            {
                self.configurations.push(configuration);
            }
        }
    }

    pub fn make_opaque(&mut self) {
        self.incomplete = true;
        self.list
            .iter_mut()
            .for_each(|resource| resource.opaque = true);
    }

    /// The entries under one key of every configuration.
    pub fn configured(&self, key: &str) -> Vec<Node> {
        self.configurations
            .iter()
            .filter_map(|configuration| configuration.get(key))
            .flat_map(Node::items)
            .cloned()
            .collect()
    }
}
