//! Patches that no build shows at work: those of an unused component, of a transformer that is kept as a
//! resource, or of an Argo CD Application. What they may aim at stays as it is, unless they fit both versions.

use std::path::PathBuf;
use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::overlays::{follow_patch, follow_settings};
use super::work::{Edit, Refusal, Target, Work};
use crate::expand::kustomize::{Kustomization, Patch, Reader, Round};
use crate::limits;
use crate::model::{File, Object};
use crate::parallel;
use crate::project::Project;
use crate::source::Span;
use crate::yaml::Node;

/// `objects` are those that would move.
pub fn hold(project: &Project, objects: &[&Object], target: Target, work: &mut Work) {
    let (request, store) = (project.request, &project.store);
    let mut paths: Vec<PathBuf> = store.files.surroundings(limits::NEIGHBOURS);
    paths.extend(request.files.iter().map(|path| path.to_path_buf()));
    paths.extend(request.around.iter().cloned());
    let followed: FxHashSet<Span> = work.followed.iter().copied().collect();
    let of_file = |path: &PathBuf| {
        let file = store.open(store.id(path)).ok()?;
        let may_patch = ["Component", "Transformer", "argoproj.io"]
            .iter()
            .any(|word| file.contains(word));
        let file = store.file(path).filter(|_| may_patch)?;
        let mut needed = Work::default();
        for holder in holders(&file)
            .iter()
            .filter(|holder| !followed.contains(&holder.root.span))
        {
            let mut patches = holder.patches_of(&holder.root, store);
            if patches.is_empty() {
                patches.extend(
                    [Round::First, Round::AfterRenaming, Round::Last]
                        .into_iter()
                        .flat_map(|round| holder.patches(round, store)),
                );
            }
            for patch in &patches {
                follow(patch, objects, &followed, target, &mut needed);
            }
            follow_settings(holder, objects, store, target, &mut needed);
        }
        Some(needed)
    };
    for needed in parallel::flat_map(&paths, of_file) {
        let edits = needed
            .edits
            .iter()
            .filter(|wanted| !matches!(wanted.edit, Edit::Object(_)));
        let places = edits.map(|wanted| (wanted.piece, wanted.place));
        for (piece, place) in places.chain(
            needed
                .refusals
                .iter()
                .map(|(piece, refusal)| (*piece, refusal.span)),
        ) {
            let message = "this must move together with the objects that it changes, and no build here shows which those are";
            let help = "move it and those objects by hand, or delete it if nothing uses it";
            work.refuse(piece, Refusal::new(place, message, help));
        }
    }
}

/// The parts of a file that are laid out like a kustomization, or like one of its transformers.
fn holders(file: &Arc<File>) -> Vec<Kustomization> {
    let mut roots = Vec::new();
    for object in file.objects() {
        if object.group == "argoproj.io" {
            kustomize_settings(&object.root, &mut roots);
        } else if object.kind_name == "Component" || object.version == "builtin" {
            roots.push(object.root);
        }
    }
    let holder = |root| Kustomization {
        file: file.clone(),
        root,
        deployer_file: None,
    };
    roots.into_iter().map(holder).collect()
}

fn kustomize_settings(node: &Node, found: &mut Vec<Node>) {
    found.extend(node.get("kustomize").cloned());
    node.children()
        .for_each(|child| kustomize_settings(child, found));
}

fn follow(
    patch: &Patch,
    objects: &[&Object],
    followed: &FxHashSet<Span>,
    target: Target,
    needed: &mut Work,
) {
    let documents = patch.documents.iter().flatten();
    for document in documents.filter(|document| !followed.contains(&document.span)) {
        let aim = patch.target.as_ref().unwrap_or(document);
        let name = aim.text_at("name").or(aim.text_at("metadata.name"));
        // A name may be a pattern, and builds add prefixes and suffixes.
        let may_name = |object: &Object| {
            name.is_none_or(|name| {
                name.contains(&*object.name) || name.contains(['*', '|', '{', '$'])
            })
        };
        let may_select = |object: &&&Object| {
            aim.text_at("kind")
                .is_none_or(|kind| kind.contains(&*object.kind_name))
                && may_name(object)
        };
        let is_moved = document
            .text_at("apiVersion")
            .is_some_and(|version| version.ends_with(target.version()));
        for object in objects.iter().filter(may_select).filter(|_| !is_moved) {
            follow_patch(object, document, patch.target.as_ref(), target, needed);
        }
    }
}
