//! A kubeadm template as the API server gives it to the topology controller, which is not quite as
//! it is written. A patch needs its parent in this form.

use crate::grammar::version::Release;
use crate::model::{Kind, Object};
use crate::tables::stored::{Verb, rows_for};
use crate::yaml::{Entry, Node};

/// v1beta2 tells these from a missing value even when they are empty.
const KEPT_WHEN_EMPTY: [&str; 2] = ["controlPlane", "taints"];

pub struct Stored {
    pub root: Node,
    /// What the server filled in, by dotted path, parents first.
    filled: Vec<(String, Node)>,
}

impl Stored {
    pub fn of(template: &Object, capi: Release) -> Self {
        let mut stored = Self {
            root: template.root.clone(),
            filled: Vec::new(),
        };
        if !matches!(
            template.kind,
            Kind::KubeadmControlPlaneTemplate | Kind::KubeadmConfigTemplate
        ) {
            return stored;
        }
        let rows = |verb| {
            rows_for(template).filter(move |row| row.verb == verb && row.releases.contains(capi))
        };
        for row in rows(Verb::Lost) {
            if let Some((key, parent)) = row.keys.split_last()
                && let Some(parent) = stored.root.at_mut(&parent.join("."))
            {
                parent.remove(key);
            }
        }
        let is_converted = template.dialect.is_older() && capi >= Release::v1(11);
        if let Some(content) = stored.root.at_mut("spec.template") {
            prune(content, is_converted && !template.partial);
        }
        for row in rows(Verb::Read) {
            stored.fill(&row.keys.join("."), row.json());
        }
        stored
    }

    fn fill(&mut self, path: &str, value: serde_json::Value) {
        let (parent, key) = path.rsplit_once('.').unwrap_or_default();
        if self
            .root
            .at(parent)
            .is_some_and(|parent| parent.is_map() && !parent.is_open() && parent.get(key).is_none())
            && let Some(parent) = self.root.at_mut(parent)
        {
            let value = Node::from_json(&value, parent.span);
            parent.put(Entry::new(key, parent.span, value.clone()));
            self.filled.push((path.to_owned(), value));
        }
    }

    /// The tree without what the server filled in and no patch touched, which says nothing.
    pub fn into_root(mut self) -> Node {
        for (path, value) in self.filled.iter().rev() {
            let (parent, key) = path.rsplit_once('.').unwrap_or_default();
            let is_untouched =
                |now: &Node| now.span == value.span && !now.is_open() && now.same_value(value);
            if !["spec", "kubeadmConfigSpec"].contains(&key)
                && self.root.at(path).is_some_and(is_untouched)
                && let Some(parent) = self.root.at_mut(parent)
            {
                parent.remove(key);
            }
        }
        self.root
    }
}

/// The server drops nulls, and a conversion drops whatever is empty as well.
fn prune(node: &mut Node, drops_empty: bool) {
    let is_lost = |entry: &Entry| {
        let value = &entry.value;
        let is_empty = (value.is_map() || value.is_list())
            && !value.is_open()
            && value.children().next().is_none();
        value.is_null()
            || (drops_empty && is_empty && !KEPT_WHEN_EMPTY.contains(&entry.key.as_str()))
    };
    if !holds(node, &is_lost) {
        return;
    }
    node.items_mut()
        .iter_mut()
        .for_each(|item| prune(item, drops_empty));
    node.entries_mut()
        .for_each(|entry| prune(&mut entry.value, drops_empty));
    let lost: Vec<_> = node
        .entries()
        .filter(|entry| is_lost(entry))
        .map(|entry| entry.key.clone())
        .collect();
    for key in lost {
        node.remove(&key);
    }
}

fn holds(node: &Node, is_wanted: &dyn Fn(&Entry) -> bool) -> bool {
    node.entries().any(is_wanted) || node.children().any(|child| holds(child, is_wanted))
}
