//! A kustomize base moves together with the patches, targets and field paths that aim at it.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use super::operation::Follower;
use super::work::{Edit, Inherited, Piece, Refusal, Target, Work};
use crate::expand::kustomize::{self, Kustomization, Reader};
use crate::model::{File, Kind, Object, Origin};
use crate::project::Source;
use crate::tables::moves::{self, Conversion, EACH, Move};
use crate::yaml::{Marks, Node};

/// Notes the work for each patch as the build applies it.
struct Watcher<'a> {
    reader: &'a dyn Reader,
    target: Target,
    work: Mutex<Work>,
}

impl Reader for Watcher<'_> {
    fn without_links(&self, path: PathBuf) -> PathBuf {
        self.reader.without_links(path)
    }

    fn file(&self, path: &Path) -> Option<Arc<File>> {
        self.reader.file(path)
    }

    fn is_file(&self, path: &Path) -> bool {
        self.reader.is_file(path)
    }

    fn matters(&self, file: &File) -> bool {
        self.reader.matters(file)
    }

    fn saw_patch(&self, before: &Node, patch: &Node, selector: Option<&Node>) {
        let object = Object::new(before.clone(), Origin::Written);
        let work = &mut *self.work.lock().unwrap_or_else(PoisonError::into_inner);
        work.followed.push(patch.span);
        if self.target.moves(&object) {
            follow_patch(&object, patch, selector, self.target, work);
        }
    }
}

/// Notes what must change in a patch when the object that it applies to moves.
pub fn follow_patch(
    object: &Object,
    patch: &Node,
    selector: Option<&Node>,
    target: Target,
    work: &mut Work,
) {
    let piece = object.root.span;
    // Even an object that an overlay deletes is found by its API version.
    work.edit(piece, piece, Edit::Object(object.kind));
    if let Some(selector) = selector {
        set_version(selector, object, target, work);
    }
    if patch.is_map() {
        let kind = object.kind;
        return match inherited(object, patch) {
            Ok(inherited) => work.edit(piece, patch.span, Edit::Patch { kind, inherited }),
            Err(refusal) => work.refuse(piece, refusal),
        };
    }
    let mut follower = Follower::new(object, None);
    for operation in patch.items() {
        match follower.follow(operation, None) {
            // It may be in a form that cannot be edited, so it is left alone if it can be.
            Ok(rewrite) if !rewrite.changes(operation) => {}
            Ok(rewrite) => work.edit(piece, operation.span, Edit::Operation(rewrite)),
            Err(refusal) => return work.refuse(piece, refusal),
        }
    }
}

/// The base's arguments that a merge patch leaves alone in each map that it touches.
fn inherited(base: &Object, patch: &Node) -> Result<Vec<Inherited>, Refusal> {
    let mut inherited = Vec::new();
    for row in moves::of_kind(base.kind)
        .iter()
        .filter(|row| row.conversion == Conversion::Arguments)
    {
        let (Some(own), Some(given)) = (descend(&base.root, &row.old), descend(patch, &row.old))
        else {
            continue;
        };
        for entry in own
            .entries()
            .filter(|entry| given.entry(&entry.key).is_none())
        {
            let is_put_there = entry.value.marks.has(Marks::INDIRECT)
                && !base.root.span.contains(entry.value.span);
            if is_put_there || (entry.value.is_unknown() && entry.value.text().is_none()) {
                let message = format!(
                    "this patch would have to repeat `{}`, whose value the build fills in",
                    entry.key
                );
                let help = "set that argument after this patch is applied, and move both by hand";
                return Err(Refusal::new(given.span, message, help));
            }
            inherited.push(Inherited {
                list: row.old.clone(),
                name: entry.key.to_string(),
                value: entry.value.text().unwrap_or_default().to_owned(),
            });
        }
    }
    Ok(inherited)
}

fn descend<'n>(root: &'n Node, keys: &[&str]) -> Option<&'n Node> {
    keys.iter().try_fold(root, |node, key| node.get(key))
}

/// Builds one top-level kustomization, and notes all in it that must follow its objects.
pub fn gather(source: &Source, reader: &dyn Reader, target: Target) -> Work {
    let watcher = Watcher {
        reader,
        target,
        work: Mutex::default(),
    };
    let build = source.build.as_deref();
    let built = build
        .map(|build| build.run_unfilled(&watcher))
        .unwrap_or_default();
    let mut work = watcher
        .work
        .into_inner()
        .unwrap_or_else(PoisonError::into_inner);
    let objects: Vec<&Object> = built
        .unit
        .objects
        .iter()
        .filter(|object| target.moves(object))
        .collect();
    let paths = built.files.iter().map(|file| &file.path);
    for path in paths.filter(|path| kustomize::is_kustomization(path)) {
        if let Some(kustomization) = Kustomization::read(path, reader) {
            follow_settings(&kustomization, &objects, reader, target, &mut work);
            // A component that is built alone has not met the objects that it is for.
            if !kustomization.is_component() || *path != source.path {
                work.followed.push(kustomization.root.span);
            }
        }
    }
    work
}

pub fn follow_settings(
    kustomization: &Kustomization,
    objects: &[&Object],
    reader: &dyn Reader,
    target: Target,
    work: &mut Work,
) {
    let objects = objects.to_vec();
    Settings {
        objects,
        target,
        work,
    }
    .kustomization(kustomization, reader);
}

/// Follows the settings that name a kind with its version, or with the path of a field.
struct Settings<'a> {
    objects: Vec<&'a Object>,
    target: Target,
    work: &'a mut Work,
}

impl<'a> Settings<'a> {
    fn kustomization(&mut self, kustomization: &Kustomization, reader: &dyn Reader) {
        for key in [
            "replacements",
            "vars",
            "labels",
            "configurations",
            "transformers",
        ] {
            for entry in kustomization.list(key) {
                let file = if entry.is_map() {
                    entry.get("path")
                } else {
                    Some(entry)
                };
                self.walk(entry);
                let documents = file.and_then(|file| kustomization.documents(file, reader));
                for document in documents.iter().flatten() {
                    self.walk(document);
                }
            }
        }
    }

    fn walk(&mut self, node: &Node) {
        let dotted = node.get("fieldPaths").map_or(&[][..], Node::items);
        let dotted = dotted
            .iter()
            .chain(node.get("fieldPath"))
            .chain(node.at("fieldref.fieldpath"))
            .chain(node.at("fieldref.fieldPath"));
        let selector = node.get("select").or(node.get("objref")).unwrap_or(node);
        let is_selector = [
            "kind",
            "version",
            "name",
            "group",
            "labelSelector",
            "annotationSelector",
        ]
        .iter()
        .any(|key| selector.get(key).is_some());
        if is_selector && node.get("metadata").is_none() {
            for object in self.selected(selector) {
                set_version(selector, object, self.target, self.work);
                for path in dotted.clone() {
                    self.follow(
                        path,
                        object,
                        dotted_path(path.text().unwrap_or_default(), object),
                    );
                }
                if let Some(path) = node.get("path") {
                    self.follow(path, object, field_spec(node, object));
                }
            }
        }
        // Labels may be named like the keys of a selector.
        let entries = node
            .entries()
            .filter(|entry| !["pairs", "labels", "annotations"].contains(&entry.key.as_str()));
        for child in node.items().iter().chain(entries.map(|entry| &entry.value)) {
            self.walk(child);
        }
    }

    /// Names are left out of account: they change during a build, and a kind moves as a whole.
    fn selected(&self, selector: &Node) -> Vec<&'a Object> {
        let fits = |key, own: &str| selector.text_at(key).is_none_or(|wanted| wanted == own);
        let mut objects = self.objects.clone();
        objects.retain(|object| {
            fits("kind", &object.kind_name)
                && fits("group", &object.group)
                && fits("version", &object.version)
        });
        if selector.get("kind").is_none() {
            objects.retain(|object| fits("name", &object.name));
        }
        objects
    }

    fn follow(&mut self, path: &Node, object: &Object, moved: Result<String, &'static str>) {
        let piece: Piece = object.root.span;
        match moved {
            Ok(text) if Some(text.as_str()) == path.text() => {}
            Ok(text) => self.work.edit(piece, path.span, Edit::Text(text)),
            Err(message) => {
                let help = "move the object and this path by hand, and compare the two builds";
                self.work
                    .refuse(piece, Refusal::new(path.span, message, help));
            }
        }
    }
}

fn set_version(selector: &Node, object: &Object, target: Target, work: &mut Work) {
    let piece = object.root.span;
    if let Some(version) = selector
        .get("version")
        .filter(|version| version.text() == Some(&object.version))
    {
        work.edit(piece, version.span, Edit::Text(target.version().to_owned()));
    }
    if let Some(version) = selector
        .get("apiVersion")
        .filter(|version| version.text() == object.root.text_at("apiVersion"))
    {
        work.edit(
            piece,
            version.span,
            Edit::Text(target.api_version(object.kind)),
        );
    }
}

const CHANGES_FORM: &str = "this path names a field that changes its form or is dropped";

/// The new form of a replacement's path, such as `spec.files.[path=/etc/a.conf].content`.
fn dotted_path(path: &str, object: &Object) -> Result<String, &'static str> {
    let mut depth = 0;
    let written: Vec<&str> = path
        .split(|c| {
            depth += i32::from(c == '[') - i32::from(c == ']');
            c == '.' && depth == 0
        })
        .collect();
    let is_item = |key: &&str| *key == "*" || (key.starts_with('[') && key.contains('='));
    let keys: Vec<&str> = written
        .iter()
        .map(|key| if is_item(key) { EACH } else { key })
        .collect();
    let moves = moves::of_kind(object.kind);
    let mut new: Vec<String> = match moves.covering(&keys) {
        Some(row) => moves::replace_start(&written, &row.old, &row.new),
        None => written.clone(),
    }
    .into_iter()
    .map(str::to_owned)
    .collect();
    match moves.covering(&keys) {
        Some(row) if row.conversion == Conversion::Arguments && keys.len() == row.old.len() + 1 => {
            let name = keys[keys.len() - 1].trim_matches(['[', ']']);
            // A replacement that creates an argument would put it at the end, out of order.
            let map = descend(&object.root, &row.old);
            if map.is_some_and(|map| map.is_map() && map.get(name).is_some()) {
                new.pop();
                new.extend([format!("[name={name}]"), "value".to_owned()]);
            } else {
                return Err(
                    "this path names an argument that the object lacks, and a list of arguments must stay sorted",
                );
            }
        }
        Some(row) if row.conversion != Conversion::None => return Err(CHANGES_FORM),
        _ if moves
            .iter()
            .any(|row| row.lies_below(&keys) && !row.zero_is_unset) =>
        {
            return Err(CHANGES_FORM);
        }
        _ => {}
    }
    Ok(new.join("."))
}

/// The new form of a field spec's path, such as `spec/template/spec/infrastructureRef/name`, which skips lists.
fn field_spec(spec: &Node, object: &Object) -> Result<String, &'static str> {
    let written: Vec<&str> = spec
        .text_at("path")
        .unwrap_or_default()
        .split('/')
        .collect();
    let keys: Vec<&str> = written
        .iter()
        .map(|key| key.trim_end_matches(EACH))
        .collect();
    let without_lists = |path: &[&'static str]| {
        path.iter()
            .copied()
            .filter(|key| *key != EACH)
            .collect::<Vec<_>>()
    };
    let kind: Kind = object.kind;
    // Given a whole reference, kustomize writes a `namespace` into it, which references no longer have.
    let is_its_group = |row: &&Move| {
        row.conversion == Conversion::Group
            && without_lists(&row.old)
                .split_last()
                .is_some_and(|(_, reference)| reference == keys)
    };
    if let Some(row) = moves::of_kind(kind).iter().find(is_its_group) {
        let mut name = without_lists(&row.new);
        name.pop();
        return Ok(format!("{}/name", name.join("/")));
    }
    let Some(row) = moves::of_kind(kind)
        .iter()
        .rfind(|row| keys.starts_with(&without_lists(&row.old)))
    else {
        return Ok(written.join("/"));
    };
    let creates = spec.get("create").and_then(Node::as_bool) == Some(true);
    let (old, new) = (without_lists(&row.old), without_lists(&row.new));
    match row.conversion {
        Conversion::Dropped(_) if !creates => Ok(written.join("/")),
        Conversion::Arguments if keys.len() > old.len() => Ok(format!("{}/value", new.join("/"))),
        Conversion::None => {
            let shared = old
                .iter()
                .zip(&new)
                .take_while(|(old, new)| old == new)
                .count();
            Ok([&written[..shared], &new[shared..], &written[old.len()..]]
                .concat()
                .join("/"))
        }
        _ => Err(CHANGES_FORM),
    }
}
