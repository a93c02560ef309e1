//! The objects of a build in progress.

use smol_str::SmolStr;

use crate::model::{Finding, Object};
use crate::source::Span;
use crate::yaml::Node;

pub struct Resource {
    pub root: Node,
    pub partial: bool,
    /// Something that cannot be applied here may have changed any part of it.
    pub opaque: bool,
    /// Each name and namespace that it has had, the present ones last.
    pub identities: Vec<(SmolStr, SmolStr)>,
    /// The merge patches that went into it.
    pub patches: Vec<Span>,
}

impl Resource {
    pub fn new(object: Object) -> Self {
        let mut resource = Self {
            root: object.root,
            partial: object.partial,
            opaque: false,
            identities: Vec::new(),
            patches: Vec::new(),
        };
        resource.note_identity();
        resource
    }

    pub fn text(&self, path: &str) -> &str {
        self.root.text_at(path).unwrap_or_default()
    }

    pub fn note_identity(&mut self) {
        let identity = (
            self.text("metadata.name").into(),
            self.text("metadata.namespace").into(),
        );
        if self.identities.last() != Some(&identity) {
            self.identities.push(identity);
        }
    }

    pub fn has_had_name(&self, name: &str) -> bool {
        self.identities.iter().any(|(own, _)| own == name)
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
