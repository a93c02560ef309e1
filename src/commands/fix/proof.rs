//! What must stay the same across a fix: the meaning of each document and of each build, with no finding added.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::sync::Arc;

use super::meaning;
use crate::commands::lint::lint_project;
use crate::diagnostics::{Diagnostic, Location, Report};
use crate::model::{File, RuleId, Severity};
use crate::project::{FileRole, Project, Visit};
use crate::source::{FileId, Span, Text};

const CHANGES_MEANING: &str = "it would change more than this value";
const CHANGES_BUILD: &str = "it would change what an overlay or a template builds";
const ADDS_FINDING: &str = "the result would have another fault";

/// A document by its file and its position there, which no fix changes.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Document {
    path: Arc<Path>,
    position: usize,
}

impl Document {
    pub fn of(location: &Location) -> Self {
        Self {
            path: location.path.clone(),
            position: location.document,
        }
    }
}

/// One document as it is written, or one object as it is built.
struct Meaning {
    hash: u64,
    document: Option<Document>,
}

struct UnitMeaning {
    objects: Vec<Meaning>,
    /// Every file that went in.
    files: Vec<Arc<Path>>,
    is_build: bool,
}

pub struct Proof {
    pub report: Report,
    units: BTreeMap<Arc<Path>, UnitMeaning>,
}

impl Proof {
    pub fn of(project: &Project) -> Self {
        let units =
            project.visit(&|visit| (visit.source.path.clone(), unit_meaning(visit, project)));
        Self {
            report: lint_project(project),
            units: units.into_iter().collect(),
        }
    }

    /// The edited documents that did harm on the way to `after`, each with the harm.
    pub fn harm(
        &self,
        after: &Self,
        edited: &BTreeSet<Document>,
    ) -> BTreeMap<Document, &'static str> {
        let mut harmed = BTreeMap::new();
        let mut blame = |documents: Vec<Document>, files: &[Arc<Path>], reason| {
            for document in culprits(edited, documents, files) {
                harmed.entry(document).or_insert(reason);
            }
        };
        for (path, old) in &self.units {
            let new = after.units.get(path).map_or(&[][..], |unit| &unit.objects);
            let reason = if old.is_build {
                CHANGES_BUILD
            } else {
                CHANGES_MEANING
            };
            if new.len() != old.objects.len() {
                blame(Vec::new(), &old.files, reason);
                continue;
            }
            for (before, _) in old
                .objects
                .iter()
                .zip(new)
                .filter(|(before, now)| before.hash != now.hash)
            {
                blame(Vec::from_iter(before.document.clone()), &old.files, reason);
            }
        }
        let mut left: BTreeMap<_, usize> = BTreeMap::new();
        for diagnostic in &self.report.diagnostics {
            *left.entry(identity(diagnostic)).or_default() += 1;
        }
        for diagnostic in &after.report.diagnostics {
            match left.get_mut(&identity(diagnostic)) {
                Some(count) if *count > 0 => *count -= 1,
                _ => {
                    let places = [&diagnostic.location]
                        .into_iter()
                        .chain(diagnostic.related.iter().map(|(place, _)| place));
                    let documents: Vec<Document> = places.map(Document::of).collect();
                    let files: Vec<_> = documents
                        .iter()
                        .map(|document| document.path.clone())
                        .collect();
                    blame(documents, &files, ADDS_FINDING);
                }
            }
        }
        harmed
    }
}

/// The edited documents among those that show the harm; else those in its files; else any of them.
fn culprits(
    edited: &BTreeSet<Document>,
    mut documents: Vec<Document>,
    files: &[Arc<Path>],
) -> Vec<Document> {
    documents.retain(|document| edited.contains(document));
    if documents.is_empty() {
        for path in files {
            let in_file = |position| Document {
                path: path.clone(),
                position,
            };
            documents.extend(edited.range(in_file(0)..in_file(usize::MAX)).cloned());
        }
    }
    if documents.is_empty() {
        edited.iter().cloned().collect()
    } else {
        documents
    }
}

/// A fix moves paths and lines, so those are left out.
fn identity(diagnostic: &Diagnostic) -> (Document, RuleId, Severity, &str, &str) {
    (
        Document::of(&diagnostic.location),
        diagnostic.rule,
        diagnostic.severity,
        &diagnostic.code,
        &diagnostic.value,
    )
}

fn unit_meaning(visit: &Visit, project: &Project) -> UnitMeaning {
    let files = visit
        .loaded
        .files
        .iter()
        .map(|file| file.path.clone())
        .collect();
    let is_build = visit.loaded.role == FileRole::Build;
    let objects = if is_build {
        let document = |span: Span| {
            let file = project.store.parsed(span.file).ok()?;
            Some(Document {
                path: file.path.clone(),
                position: file.document_position(span.start),
            })
        };
        let built = project.as_written(visit.source).objects;
        built
            .iter()
            .map(|object| Meaning {
                hash: meaning::of(&object.root),
                document: document(object.root.span),
            })
            .collect()
    } else if visit.source.is_requested {
        visit
            .loaded
            .files
            .iter()
            .flat_map(|file| as_written(file))
            .collect()
    } else {
        Vec::new()
    };
    UnitMeaning {
        objects,
        files,
        is_build,
    }
}

/// With no variable filled in, since a fix must hold for every value that one may have.
fn as_written(file: &File) -> Vec<Meaning> {
    let bare = File::new(
        FileId(0),
        file.path.clone(),
        Text::decode(file.text.as_str().into()),
        Arc::default(),
    );
    let documents = bare.stream().map_or(&[][..], |stream| &stream.documents);
    let meaning = |(position, document): (usize, &crate::yaml::Document)| Meaning {
        hash: meaning::of(&document.root),
        document: Some(Document {
            path: file.path.clone(),
            position,
        }),
    };
    documents.iter().enumerate().map(meaning).collect()
}
