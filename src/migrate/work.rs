//! What a migration wants to do, before any text is touched.

use rustc_hash::FxHashMap;

use super::rewrite::Rewrite;
use crate::model::{Field, Finding, Kind, Message, Object, RuleId, Severity};
use crate::source::Span;

/// An object that moves or stays as a whole, known by the place where it is written. It keeps
/// that place through every kustomize build.
pub type Piece = Span;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Target {
    /// Cluster API's objects, from v1beta1
    #[value(name = "v1beta2")]
    V1Beta2,
    /// Plain kubeadm files, from v1beta3
    #[value(name = "v1beta4")]
    V1Beta4,
}

impl Target {
    pub fn version(self) -> &'static str {
        match self {
            Self::V1Beta2 => "v1beta2",
            Self::V1Beta4 => "v1beta4",
        }
    }

    pub fn covers(self, kind: Kind) -> bool {
        match self {
            Self::V1Beta2 => kind.is_cluster_api(),
            Self::V1Beta4 => kind.group() == "kubeadm.k8s.io",
        }
    }

    /// Whether a kind in this API version can be converted.
    pub fn converts(self, kind: Kind, version: &str) -> bool {
        let was_alpha = matches!(
            kind,
            Kind::ExtensionConfig | Kind::IPAddress | Kind::IPAddressClaim
        );
        self.covers(kind)
            && match self {
                Self::V1Beta2 => version == "v1beta1" || (was_alpha && version == "v1alpha1"),
                Self::V1Beta4 => version == "v1beta3",
            }
    }

    pub fn moves(self, object: &Object) -> bool {
        self.converts(object.kind, &object.version)
    }

    pub fn api_version(self, kind: Kind) -> String {
        format!("{}/{}", kind.group(), self.version())
    }
}

/// An edit to the value that starts at some place.
#[derive(Clone, Debug, PartialEq)]
pub enum Edit {
    Object(Kind),
    /// A merge patch. A list replaces the base's, so each list of arguments gains those of the base.
    Patch {
        kind: Kind,
        inherited: Vec<Inherited>,
    },
    Operation(Rewrite),
    Text(String),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Inherited {
    pub list: Vec<&'static str>,
    pub name: String,
    pub value: String,
}

/// Why something needs a person.
#[derive(Clone, Debug)]
pub struct Refusal {
    pub span: Span,
    pub message: String,
    pub help: String,
}

impl Refusal {
    pub fn new(span: Span, message: impl Into<String>, help: impl Into<String>) -> Self {
        Self {
            span,
            message: message.into(),
            help: help.into(),
        }
    }

    pub fn at(field: Field, message: impl Into<String>, help: impl Into<String>) -> Self {
        Self::new(field.span(), message, help)
    }

    pub fn into_finding(self) -> Finding {
        Finding::at_span(
            RuleId::MIGRATION,
            Severity::Error,
            self.span,
            Message::new("left", self.message, self.help),
        )
    }
}

pub struct Wanted {
    pub piece: Piece,
    pub place: Span,
    pub edit: Edit,
}

#[derive(Default)]
pub struct Work {
    pub edits: Vec<Wanted>,
    /// Pairs of pieces that move together or not at all.
    pub ties: Vec<[Piece; 2]>,
    pub refusals: Vec<(Piece, Refusal)>,
    /// The patches and kustomizations that some build has applied.
    pub followed: Vec<Span>,
}

impl Work {
    pub fn edit(&mut self, piece: Piece, place: Span, edit: Edit) {
        self.edits.push(Wanted { piece, place, edit });
    }

    pub fn refuse(&mut self, piece: Piece, refusal: Refusal) {
        self.refusals.push((piece, refusal));
    }

    pub fn absorb(&mut self, mut other: Self) {
        self.edits.append(&mut other.edits);
        self.ties.append(&mut other.ties);
        self.followed.append(&mut other.followed);
        self.refusals.append(&mut other.refusals);
    }

    /// Leaves one edit for each place. Pieces that share a place are tied, and must want the same of it.
    pub fn settle(&mut self) {
        self.edits.sort_by_key(|wanted| wanted.place);
        self.edits.dedup_by(|next, kept| {
            if next.place != kept.place {
                return false;
            }
            self.ties.push([next.piece, kept.piece]);
            if next.edit != kept.edit {
                let refusal = Refusal::new(
                    kept.place,
                    "this applies to several objects, and each needs it rewritten in another way",
                    "split it into one patch for each of them",
                );
                self.refusals.push((kept.piece, refusal));
            }
            true
        });
    }

    /// For each tied piece, the one that stands for its whole group.
    pub fn groups(&self) -> FxHashMap<Piece, Piece> {
        let mut neighbours: FxHashMap<Piece, Vec<Piece>> = FxHashMap::default();
        for &[a, b] in &self.ties {
            neighbours.entry(a).or_default().push(b);
            neighbours.entry(b).or_default().push(a);
        }
        let mut groups = FxHashMap::default();
        for &[first, _] in &self.ties {
            let mut pending = vec![first];
            while let Some(piece) = pending.pop() {
                groups.entry(piece).or_insert(first);
                pending.extend(neighbours.remove(&piece).unwrap_or_default());
            }
        }
        groups
    }
}
