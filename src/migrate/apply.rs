//! Makes the wanted edits in the text of one file.

use std::collections::BTreeMap;
use std::ops::Range;

use serde::de::IgnoredAny;

use super::convert::{self, Converted, Obstacle};
use super::patch_text;
use super::rewrite::NewValue;
use super::work::{Edit, Piece, Refusal, Target, Wanted};
use crate::model::{File, Kind};
use crate::source::Span;
use crate::yaml::rewrite::{Draft, Member};
use crate::yaml::{self, Node};

pub struct Editor<'a> {
    file: &'a File,
    target: Target,
    /// A build reads the file, and parses it before any variable is filled in.
    is_built: bool,
    pub refusals: Vec<(Piece, Refusal)>,
}

/// What is still to be done in one document, by the offset of its value.
#[derive(Default)]
struct Pending<'w> {
    edits: BTreeMap<usize, &'w Wanted>,
    /// The new text of each patch that is written inside a string.
    blocks: BTreeMap<usize, String>,
}

struct Opened<'w> {
    extent: Range<usize>,
    draft: Draft,
    edits: &'w [&'w Wanted],
}

impl<'a> Editor<'a> {
    pub fn new(file: &'a File, target: Target, is_built: bool) -> Self {
        Self {
            is_built,
            file,
            target,
            refusals: Vec::new(),
        }
    }

    /// The new text. It is good only if nothing was refused. `edits` are sorted by place.
    pub fn edit(&mut self, edits: &[&Wanted]) -> String {
        let (file, text) = (self.file, self.file.text.as_str());
        let extent = |wanted: &Wanted| {
            file.document_at(wanted.place.start)
                .map(|document| document.extent)
        };
        let mut opened = Vec::new();
        for edits in edits.chunk_by(|a, b| extent(a) == extent(b)) {
            opened.extend(self.open(edits));
        }
        let added = carry_health_timeout(&mut opened);
        let mut out = String::new();
        let mut copied = 0;
        for document in &mut opened {
            out += &text[copied..document.extent.start];
            out += &self.rewrite(document);
            copied = document.extent.end;
        }
        out += &text[copied..];
        if let Some(added) = added {
            let newline = if text.contains("\r\n") { "\r\n" } else { "\n" };
            if !out.ends_with('\n') {
                out += newline;
            }
            if !out.trim_end().ends_with("\n---") && !text.trim_start().starts_with('{') {
                out += &format!("---{newline}");
            }
            out += &added.write();
        }
        out
    }

    fn refuse_all(&mut self, edits: &[&Wanted], message: &str, help: &str) {
        for wanted in edits {
            self.refusals
                .push((wanted.piece, Refusal::new(wanted.place, message, help)));
        }
    }

    fn open<'w>(&mut self, edits: &'w [&'w Wanted]) -> Option<Opened<'w>> {
        let document = self.file.document_at(edits[0].place.start);
        if document.is_some_and(|document| document.partial) {
            let message = "a variable stands for whole lines of this document, which may hold fields that move";
            self.refuse_all(
                edits,
                message,
                "write those lines out, or move the document by hand",
            );
            return None;
        }
        let extent = document.map_or(0..0, |document| document.extent.range());
        self.read(extent, edits)
    }

    fn read<'w>(&mut self, extent: Range<usize>, edits: &'w [&'w Wanted]) -> Option<Opened<'w>> {
        let draft = Draft::read(&self.file.text.as_str()[extent.clone()], extent.start);
        if draft.is_none() {
            let message = "this document is laid out in a way that capilint cannot write back";
            self.refuse_all(
                edits,
                message,
                "write each key as `key: value`, without `?`, or move the document by hand",
            );
        }
        Some(Opened {
            draft: draft?,
            extent,
            edits,
        })
    }

    fn rewrite(&mut self, document: &mut Opened) -> String {
        let mut pending = Pending::default();
        let holder = |wanted: &Wanted| {
            let root = &self.file.document_at(wanted.place.start)?.root;
            let string = string_around(root, wanted.place)?;
            (string.start as usize >= document.extent.start).then_some(string)
        };
        let runs: Vec<_> = document
            .edits
            .chunk_by(|a, b| holder(a) == holder(b))
            .map(|run| (holder(run[0]), run))
            .collect();
        for (string, edits) in runs {
            match string {
                Some(string) => pending.blocks.extend(
                    self.inline_patch(string, edits)
                        .map(|text| (string.start as usize, text)),
                ),
                None => pending.edits.extend(
                    edits
                        .iter()
                        .map(|wanted| (wanted.place.start as usize, *wanted)),
                ),
            }
        }
        self.walk(&mut document.draft.root, &mut pending);
        let unreached: Vec<&Wanted> = pending.edits.into_values().collect();
        self.refuse_all(
            &unreached,
            "this is written in a form that capilint cannot edit",
            "write it out as plain YAML",
        );
        let text = document.draft.write();
        if yaml::parse_value(&text, document.edits[0].place).is_err() {
            let message = "with its fields moved, this document would no longer be YAML: an alias may come before its anchor";
            self.refuse_all(document.edits, message, "write the aliased value out");
        } else if self.is_built
            && is_plain_yaml(&self.file.text.as_str()[document.extent.clone()]) == Some(true)
            && is_plain_yaml(&text) == Some(false)
        {
            let message = "a variable would stand without quotes between brackets, which kustomize and Flux cannot read";
            self.refuse_all(
                document.edits,
                message,
                "write that map as a block, with one key on each line",
            );
        }
        text
    }

    /// The new text of a kustomization's inline patch.
    fn inline_patch(&mut self, string: Span, edits: &[&Wanted]) -> Option<String> {
        let written = &self.file.text.as_str()[string.range()];
        let Some(header) = written.find('\n').filter(|_| written.starts_with('|')) else {
            self.refuse_all(
                edits,
                "this patch is inside a quoted or folded string",
                "write it as a block, after `patch: |`",
            );
            return None;
        };
        let mut inner = self.read(
            string.start as usize + header + 1..string.end as usize,
            edits,
        )?;
        Some(self.rewrite(&mut inner))
    }

    /// Children go first, since an object's moves change the way to them.
    fn walk(&mut self, member: &mut Member, pending: &mut Pending) {
        let mut operations = BTreeMap::new();
        for child in member.members_mut() {
            let wanted = child.offset.and_then(|offset| pending.edits.get(&offset));
            if let Some(Edit::Operation(rewrite)) = wanted.map(|wanted| &wanted.edit) {
                operations.insert(child.offset, rewrite);
            }
            self.walk(child, pending);
        }
        if member.is_list() && !operations.is_empty() {
            member.edit_members(|items| {
                for item in std::mem::take(items) {
                    items.extend(
                        operations
                            .get(&item.offset)
                            .into_iter()
                            .flat_map(|rewrite| patch_text::parents(rewrite)),
                    );
                    items.push(item);
                }
            });
            member.retain(|item| {
                operations
                    .get(&item.offset)
                    .is_none_or(|rewrite| rewrite.value != NewValue::Needless)
            });
        }
        let Some(offset) = member.offset else {
            return;
        };
        if let Some(text) = pending.blocks.remove(&offset) {
            member.set_block(&text);
        }
        if let Some(wanted) = pending.edits.remove(&offset)
            && let Err(obstacle) = self.apply(member, &wanted.edit)
        {
            let span = obstacle
                .offset
                .map_or(wanted.place, |at| Span::new(self.file.id, at, at));
            self.refusals.push((
                wanted.piece,
                Refusal::new(span, obstacle.message, obstacle.help),
            ));
        }
    }

    fn apply(&self, member: &mut Member, edit: &Edit) -> Converted {
        match edit {
            Edit::Text(text) => {
                member.set_text(text);
                Ok(())
            }
            _ if !member.is_map() => Err(Obstacle {
                offset: member.offset,
                message: "this is an alias, or is inside a quoted or folded string".to_owned(),
                help: "write it out as plain YAML, or as a block after `patch: |`",
            }),
            Edit::Object(kind) => convert::object(member, *kind, self.target),
            Edit::Patch { kind, inherited } => {
                convert::patch(member, *kind, inherited, self.target)
            }
            Edit::Operation(rewrite) => patch_text::rewrite(member, rewrite),
        }
    }
}

/// Whether a text is YAML before its variables are filled in; `None` if it has none.
fn is_plain_yaml(text: &str) -> Option<bool> {
    text.contains("${")
        .then(|| serde_yaml::from_str::<IgnoredAny>(text).is_ok())
}

/// The scalar that has `place` inside it.
fn string_around(node: &Node, place: Span) -> Option<Span> {
    // A `List` may have thousands of items, which lie in order.
    let items = node.items();
    let item = items.get(items.partition_point(|item| item.span.end < place.end));
    let values = node.written_entries().iter().map(|entry| &entry.value);
    match item
        .into_iter()
        .chain(values)
        .find(|child| child.span.contains(place))
    {
        Some(child) => string_around(child, place),
        None => (node.text().is_some() && node.span != place).then_some(node.span),
    }
}

/// In a plain kubeadm file the API server's timeout moves to the documents of the nodes.
/// Returns an InitConfiguration to add, if the file has none.
fn carry_health_timeout(documents: &mut [Opened]) -> Option<Draft> {
    const NEW: [&str; 2] = ["timeouts", "controlPlaneComponentHealthCheck"];
    let position = |kind| {
        let is_kind = |document: &Opened| document.edits[0].edit == Edit::Object(kind);
        documents.iter().position(is_kind)
    };
    let [cluster, init, join] = [
        Kind::ClusterConfiguration,
        Kind::InitConfiguration,
        Kind::JoinConfiguration,
    ]
    .map(position);
    let timeout = documents[cluster?]
        .draft
        .root
        .take(&["apiServer", "timeoutForControlPlane"])?;
    if let Some(join) = join {
        documents[join]
            .draft
            .root
            .put(&NEW, timeout.bare_copy(), usize::MAX);
    }
    if let Some(init) = init {
        documents[init].draft.root.put(&NEW, timeout, usize::MAX);
        return None;
    }
    let api_version = Target::V1Beta4.api_version(Kind::InitConfiguration);
    let type_fields = vec![
        Member::string("apiVersion", &api_version),
        Member::string("kind", Kind::InitConfiguration.name()),
    ];
    let mut init = Member::map("", type_fields);
    init.put(&NEW, timeout, usize::MAX);
    Some(documents[cluster?].draft.sibling(init))
}
