//! Collects the work for every unit of a project.

use rustc_hash::FxHashSet;

use super::work::{Edit, Refusal, Target, Work};
use super::{objects, overlays, unfollowed};
use crate::model::{File, Kind, Object, Unchecked};
use crate::parallel;
use crate::project::{FileRole, Snapshot};
use crate::source::Span;
use crate::tables::moves::{self, Conversion};

pub fn gather(state: &Snapshot, target: Target) -> Work {
    let mut work = Work::default();
    for own in parallel::map_range(state.sources.len(), |position| {
        of_unit(state, position, target)
    }) {
        work.absorb(own);
    }
    let reached: FxHashSet<Span> = work.edits.iter().map(|wanted| wanted.place).collect();
    for (source, loaded) in state.sources.iter().zip(&state.loaded) {
        if !source.is_requested || loaded.role == FileRole::Build {
            continue;
        }
        for object in &loaded.unit.objects {
            if target.moves(object) && !reached.contains(&object.root.span) {
                unreached(object, loaded.role, &mut work);
            }
        }
        if let Some(refusal) = loaded.files.first().and_then(|file| unread(file, target)) {
            work.refuse(refusal.span, refusal);
        }
    }
    let store = &state.project.store;
    for path in &state.project.request.passed_over {
        let file = store.open(store.id(path));
        if let Some(place) = file
            .ok()
            .and_then(|file| older_object(&file, target, &|_| true))
        {
            let message =
                "this file is a template or an example, and is not moved with the manifests";
            work.refuse(
                place,
                Refusal::new(
                    place,
                    message,
                    "move it by hand, or name it on the command line",
                ),
            );
        }
    }
    let written = state
        .loaded
        .iter()
        .filter(|loaded| matches!(loaded.role, FileRole::Manifest | FileRole::Base));
    let objects = written.flat_map(|loaded| &loaded.unit.objects);
    let moving: Vec<&Object> = objects.filter(|object| target.moves(object)).collect();
    if !moving.is_empty() {
        unfollowed::hold(state.project, &moving, target, &mut work);
    }
    work.settle();
    work
}

fn of_unit(state: &Snapshot, position: usize, target: Target) -> Work {
    let loaded = &state.loaded[position];
    let mut work = match loaded.role {
        FileRole::Build => overlays::gather(&state.sources[position], &state.project.store, target),
        FileRole::Manifest => Work::default(),
        _ => return Work::default(),
    };
    let scope = state.scope(position);
    for object in &loaded.unit.objects {
        objects::gather(object, &scope, target, &mut work);
    }
    // kubeadm reads a file in one API version.
    if target == Target::V1Beta4 {
        let documents = loaded
            .unit
            .objects
            .iter()
            .filter(|object| target.moves(object));
        let pieces: Vec<Span> = documents.map(|object| object.root.span).collect();
        work.ties
            .extend(pieces.windows(2).map(|pair| [pair[0], pair[1]]));
    }
    work
}

/// An object that is in no build's result, or a patch that no build applies.
fn unreached(object: &Object, role: FileRole, work: &mut Work) {
    let (piece, kind) = (object.root.span, object.kind);
    if role == FileRole::Base {
        return work.edit(piece, piece, Edit::Object(kind));
    }
    let inherited = Vec::new();
    work.edit(piece, piece, Edit::Patch { kind, inherited });
    let mut lists = moves::of_kind(kind)
        .iter()
        .filter(|row| row.conversion == Conversion::Arguments);
    let has_arguments = lists.any(|row| object.root.at(&row.old.join(".")).is_some());
    if role == FileRole::Patch || has_arguments {
        let message = "this patch must move together with the object that it changes, which is not among the inputs";
        let help = "move it by hand when its base moves; a list of arguments then replaces the base's whole list";
        work.refuse(
            piece,
            Refusal::at(object.root().get("apiVersion"), message, help),
        );
    }
}

/// Where a text seems to hold an older object, among the offsets that `is_unread` takes.
fn older_object(file: &File, target: Target, is_unread: &dyn Fn(&usize) -> bool) -> Option<Span> {
    let text = file.text.as_str();
    let older = if target == Target::V1Beta2 {
        "v1beta1"
    } else {
        "v1beta3"
    };
    Kind::ALL
        .iter()
        .filter(|known| target.covers(known.2))
        .find_map(|(group, kind, _)| {
            let line = format!("apiVersion: {group}/{older}");
            let at = text
                .match_indices(&line)
                .map(|(at, _)| at)
                .find(is_unread)?;
            file.contains(&format!("kind: {kind}"))
                .then(|| Span::new(file.id, at, at + line.len()))
        })
}

/// A file that seems to hold an older object, in text that could not be read.
fn unread(file: &File, target: Target) -> Option<Refusal> {
    if file.is_sound() {
        return None;
    }
    let place = older_object(file, target, &|at| file.document_at(*at as u32).is_none())?;
    Some(match file.stream() {
        Err(Unchecked::Template(engine)) => {
            let message =
                format!("this file is a {engine} template, which is not YAML until it is rendered");
            Refusal::new(
                place,
                message,
                "move it by hand; `capilint migrate --diff` on its output shows what to write",
            )
        }
        _ => Refusal::new(
            place,
            "this document cannot be read",
            "fix what `capilint` reports in this file first",
        ),
    })
}
