//! A file that has been read, and is parsed when something needs its content.

use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use memchr::memmem;

use super::object::{Object, Origin};
use crate::grammar::placeholder::Variables;
use crate::source::{FileId, Text};
use crate::yaml::{self, Document, Entry, Node, ProblemKind, Stream, templates};

const GROUPS: [&str; 4] = [
    "cluster.x-k8s.io",
    "kubeadm.k8s.io",
    "kubelet.config.k8s.io",
    "kubeproxy.config.k8s.io",
];

/// Why a file or a document was not checked.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Unchecked {
    Template(&'static str),
    Encrypted,
    /// Another provider's kind, with no CRD to go by.
    NoSchema,
    Unrelated,
}

#[derive(Debug)]
pub struct File {
    pub id: FileId,
    pub path: PathBuf,
    pub text: Text,
    /// It lies in the `templates` folder of a Helm chart.
    in_chart: bool,
    variables: Arc<Variables>,
    parsed: OnceLock<Result<Stream, Unchecked>>,
}

impl File {
    pub fn new(
        id: FileId,
        path: PathBuf,
        text: Text,
        in_chart: bool,
        variables: Arc<Variables>,
    ) -> Self {
        Self {
            id,
            path,
            text,
            in_chart,
            variables,
            parsed: OnceLock::new(),
        }
    }

    pub fn contains(&self, text: &str) -> bool {
        memmem::find(self.text.as_str().as_bytes(), text.as_bytes()).is_some()
    }

    /// Whether the text names a Cluster API or kubeadm API version. Only then is a syntax error ours to report.
    pub fn names_our_api(&self) -> bool {
        let text = self.text.as_str().as_bytes();
        let has_version = |after: &[u8]| {
            matches!(
                after.strip_prefix(b"\\").unwrap_or(after),
                [b'/', b'v' | b'$', b'0'..=b'9' | b'{', ..]
            )
        };
        GROUPS.iter().any(|group| {
            memmem::find_iter(text, group)
                .any(|at| !text[..at].ends_with(b"multi") && has_version(&text[at + group.len()..]))
        })
    }

    /// UTF-16 without a byte order mark reads as text with a zero after each letter.
    pub fn is_unmarked_utf16(&self) -> bool {
        self.text.as_str().bytes().take(2).any(|byte| byte == 0)
            && GROUPS
                .iter()
                .any(|group| self.text.as_str().replace('\0', "").contains(group))
    }

    /// Whether it is worth parsing for its own sake, or for objects that ours refer to.
    pub fn may_matter(&self) -> bool {
        GROUPS
            .iter()
            .chain(&["Secret", "Scale"])
            .any(|marker| self.contains(marker))
    }

    pub fn stream(&self) -> Result<&Stream, &Unchecked> {
        self.parsed.get_or_init(|| self.parse()).as_ref()
    }

    fn parse(&self) -> Result<Stream, Unchecked> {
        let text = self.text.as_str();
        if self.in_chart && self.contains("{{") {
            return Err(Unchecked::Template("Helm"));
        }
        if templates::is_ytt(text) {
            return Err(Unchecked::Template("ytt"));
        }
        if templates::is_chainsaw(text) {
            return Err(Unchecked::Template("Chainsaw"));
        }
        let stream = yaml::parse(text, self.id, 0, &self.variables);
        if stream
            .problems
            .iter()
            .any(|problem| problem.kind == ProblemKind::Syntax)
            && templates::has_template_marks(text)
        {
            return Err(Unchecked::Template(if self.contains(".Values") {
                "Helm"
            } else {
                "Jinja or Go"
            }));
        }
        Ok(stream)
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
        let mut objects = Vec::new();
        for document in self.stream().map_or(&[][..], |stream| &stream.documents) {
            unwrap_lists(document.root.clone(), &mut |root| {
                objects.push(Object {
                    partial: document.partial,
                    ..Object::new(root, Origin::Written)
                })
            });
        }
        objects
    }

    pub fn document_at(&self, offset: u32) -> Option<&Document> {
        let documents = &self.stream().ok()?.documents;
        documents
            .get(documents.partition_point(|document| document.extent.end <= offset))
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
