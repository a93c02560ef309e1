//! A file that has been read, and is parsed when something needs its content.

use std::path::Path;
use std::sync::{Arc, OnceLock};

use memchr::memmem;

use super::kind::OUTSIDE_GROUPS;
use super::made::Made;
use super::object::{Object, Origin};
use super::summary::Unchecked;
use crate::grammar::placeholder::Variables;
use crate::source::{FileId, Marker, Text};
use crate::yaml::{self, Document, Entry, Node, ProblemKind, Stream};

const GROUPS: [&str; 5] = [
    "cluster.x-k8s.io",
    "kind.x-k8s.io",
    "kubeadm.k8s.io",
    "kubelet.config.k8s.io",
    "kubeproxy.config.k8s.io",
];

pub fn names_our_api(text: &str) -> bool {
    let text = text.as_bytes();
    let has_version = |after: &[u8]| {
        matches!(
            after.strip_prefix(b"\\").unwrap_or(after),
            [b'/', b'v' | b'$', b'0'..=b'9' | b'{', ..]
        )
    };
    GROUPS.iter().chain(&OUTSIDE_GROUPS).any(|group| {
        memmem::find_iter(text, group)
            .any(|at| !text[..at].ends_with(b"multi") && has_version(&text[at + group.len()..]))
    })
}

#[derive(Debug)]
pub struct File {
    pub id: FileId,
    pub path: Arc<Path>,
    pub text: Text,
    /// Set if templates made the text. No file then lies at its path.
    pub made: Option<Box<Made>>,
    variables: Arc<Variables>,
    parsed: OnceLock<Result<Stream, Unchecked>>,
    is_encrypted: OnceLock<bool>,
}

impl File {
    pub fn new(id: FileId, path: Arc<Path>, text: Text, variables: Arc<Variables>) -> Self {
        Self {
            id,
            path,
            text,
            made: None,
            variables,
            parsed: OnceLock::new(),
            is_encrypted: OnceLock::new(),
        }
    }

    pub fn contains(&self, text: &str) -> bool {
        memmem::find(self.text.as_str().as_bytes(), text.as_bytes()).is_some()
    }

    /// The same, for what every file is asked.
    pub fn has(&self, marker: &Marker) -> bool {
        marker.is_in(self.text.as_str())
    }

    /// Whether the text names a Cluster API or kubeadm API version. Only then is a syntax error ours to report.
    pub fn names_our_api(&self) -> bool {
        names_our_api(self.text.as_str())
    }

    /// Whether it names the API of Argo CD's Applications or of Flux's HelmReleases.
    pub fn may_hold_a_release(&self) -> bool {
        self.contains("argoproj.io/v") || self.contains("helm.toolkit.fluxcd.io/")
    }

    /// Whether it is worth parsing for its own sake, or for objects that ours refer to.
    pub fn may_matter(&self) -> bool {
        static LIKELIEST: Marker = Marker::new(GROUPS[0]);
        let mut others = GROUPS[1..]
            .iter()
            .chain(&["Secret", "Scale"])
            .chain(&OUTSIDE_GROUPS);
        self.has(&LIKELIEST) || others.any(|marker| self.contains(marker))
    }

    pub fn may_hold_a_namespace(&self) -> bool {
        self.contains("kind: Namespace") || self.contains("\"Namespace\"")
    }

    pub fn stream(&self) -> Result<&Stream, &Unchecked> {
        self.parsed.get_or_init(|| Ok(self.parse())).as_ref()
    }

    /// Lets the caller say that the text is no YAML yet. It has no effect on a file that is parsed already.
    pub fn parse_with(&self, parse: &dyn Fn() -> Result<Stream, Unchecked>) {
        self.parsed.get_or_init(parse);
    }

    /// Whether values may be filled into its text.
    pub fn has_given_variables(&self) -> bool {
        !self.variables.is_empty() && self.contains("${")
    }

    /// Reads the text, with the values of variables filled in.
    pub fn parse(&self) -> Stream {
        match self.made {
            Some(_) => yaml::parse_with_holes(self.text.as_str(), self.id, &self.variables),
            None => yaml::parse(self.text.as_str(), self.id, 0, &self.variables),
        }
    }

    /// SOPS signs every value of a file, so an edit to any of them breaks it.
    pub fn is_encrypted(&self) -> bool {
        *self.is_encrypted.get_or_init(|| {
            let documents = self.stream().map_or(&[][..], |stream| &stream.documents);
            documents
                .iter()
                .any(|document| document.root.get("sops").is_some())
        })
    }

    /// Whether every document could be read.
    pub fn is_sound(&self) -> bool {
        self.stream().is_ok_and(|stream| {
            stream
                .problems
                .iter()
                .all(|problem| problem.kind == ProblemKind::DroppedText)
        })
    }

    /// Each document as an object, with the items of a `List` in its place.
    pub fn objects(&self) -> Vec<Object> {
        let documents = self.stream().map_or(&[][..], |stream| &stream.documents);
        let mut objects = Vec::with_capacity(documents.len());
        for document in documents {
            unwrap_lists(document.root.clone(), &mut |root| {
                objects.push(Object {
                    partial: document.partial,
                    ..Object::new(root, Origin::Written)
                })
            });
        }
        objects
    }

    /// How many documents end before an offset.
    pub fn document_position(&self, offset: u32) -> usize {
        self.stream().map_or(0, |stream| {
            stream
                .documents
                .partition_point(|document| document.extent.end <= offset)
        })
    }

    pub fn document_at(&self, offset: u32) -> Option<&Document> {
        let documents = &self.stream().ok()?.documents;
        documents
            .get(self.document_position(offset))
            .filter(|document| document.extent.start <= offset)
    }

    /// The innermost document or `List` item that covers an offset.
    pub fn root_at(&self, offset: u32) -> Option<&Node> {
        let mut root = &self.document_at(offset)?.root;
        while let Some(items) = list_items(root) {
            let Some(item) = items
                .get(items.partition_point(|item| item.span.end <= offset))
                .filter(|item| item.span.start <= offset)
            else {
                break;
            };
            root = item;
        }
        Some(root)
    }
}

fn list_items(root: &Node) -> Option<&[Node]> {
    root.text_at("kind").filter(|kind| kind.ends_with("List"))?;
    root.entry("items").map(|items| items.value.items())
}

fn unwrap_lists(root: Node, keep: &mut impl FnMut(Node)) {
    let Some(items) = list_items(&root) else {
        return keep(root);
    };
    for mut item in items.iter().cloned() {
        // The API's own lists, such as a ClusterList, may leave the type out of their items.
        if let (None, Some(kind), Some(version)) = (
            item.get("kind"),
            root.text_at("kind"),
            root.entry("apiVersion"),
        ) {
            let span = item.span;
            item.put(Entry::new(
                "kind",
                span,
                Node::string(kind.trim_end_matches("List"), span),
            ));
            item.put(version.clone());
        }
        unwrap_lists(item, keep);
    }
}
