//! What the repository says of the document that a cursor is in.

use std::path::Path;
use std::sync::Arc;

use super::cursor::Cursor;
use super::state::State;
use crate::grammar::placeholder::Variables;
use crate::grammar::version::Release;
use crate::model::{Kind, Object, Origin};
use crate::project::{Project, Visit, version_path};
use crate::rules::Versions;
use crate::scope::{Key, Link};
use crate::source::{FileId, Span};
use crate::tables::components::{self, Section};
use crate::tables::moves::EACH;
use crate::tables::{self, Catalog, Served, Shape, providers};
use crate::view::{self, Component, Topology};
use crate::yaml::{self, Entry, Node};

pub struct Context {
    /// It has nothing but its type.
    pub object: Object,
    pub namespace: Option<String>,
    pub versions: Versions,
    /// The release of the cluster that the document is for.
    pub kubernetes: Option<Release>,
    /// The ClusterClass that it is, or is made from.
    pub class: Option<Object>,
    catalog: Catalog,
}

/// How an object has to do with the document. The nearest comes first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Relation {
    Itself,
    RefersToIt,
    SameFile,
    Neighbour,
}

impl Context {
    pub fn of(state: State, path: &Path, text: &str, cursor: &Cursor) -> Self {
        let files = state.files_with(path, readable(text, cursor.word.start));
        let project = State {
            files: &files,
            ..state
        }
        .project();
        let place = Span::new(project.store.id(path), cursor.word.start, cursor.word.start);
        let entry = |key: &str| {
            Entry::new(
                key,
                place,
                Node::string(cursor.value_at(0, key).unwrap_or_default(), place),
            )
        };
        let object = Object::new(
            Node::map(vec![entry("apiVersion"), entry("kind")], place),
            Origin::Written,
        );
        let written = written_object(&project, place);
        let own = project
            .sources()
            .iter()
            .find(|source| &*source.path == path);
        let versions = own.map_or_else(Versions::newest, |source| *source.versions);
        let (mut releases, mut class) = (Vec::new(), None);
        if let Some(written) = &written {
            for (mut found, its_class) in project.visit(&|visit| surroundings(visit, written)) {
                releases.append(&mut found);
                class = class.or(its_class);
            }
        }
        Self {
            object,
            namespace: written
                .and_then(|object| object.namespace)
                .map(String::from),
            kubernetes: releases
                .into_iter()
                .min()
                .map(|(_, release)| release)
                .or(versions.kubernetes),
            versions,
            class,
            catalog: project.catalog.clone(),
        }
    }

    /// The release whose table describes the document: of Cluster API, its provider or Kubernetes.
    pub fn release(&self) -> Option<Release> {
        match providers::kind_of(&self.object) {
            Some(kind) => {
                let assumed = self.versions.providers.assumed(kind);
                kind.releases()
                    .find(|release| *release <= assumed)
                    .or(kind.releases().last())
            }
            None if self.object.kind.is_node_file() => self.kubernetes,
            None => Some(self.versions.capi),
        }
    }

    /// The shape of the value at `keys`, in one release.
    pub fn shape(&self, keys: &[&str], release: Option<Release>) -> Option<Shape> {
        let root = match self.catalog.served(&self.object, release) {
            Served::Yes { shape, .. } => shape,
            _ => Arc::new(providers::kind_of(&self.object)?.shape(release?).clone()),
        };
        keys.iter()
            .try_fold(&*root, |shape, key| shape.step(key))
            .cloned()
    }

    /// The same, with a class's own schema for the value of one of its variables.
    pub fn shape_at(&self, cursor: &Cursor, keys: &[&str]) -> Option<Shape> {
        let is_a_value =
            |steps: &[&str]| matches!(steps, ["variables" | "overrides", EACH, "value"]);
        let Some(at) = keys
            .windows(3)
            .position(is_a_value)
            .filter(|_| self.object.kind == Kind::Cluster)
        else {
            return self.shape(keys, self.release());
        };
        let name = cursor.value_at(at + 2, "name")?;
        let variable = self
            .variables()
            .find(|variable| variable.text_at("name") == Some(name))?;
        let root = tables::from_openapi(variable.at("schema.openAPIV3Schema")?);
        keys[at + 3..]
            .iter()
            .try_fold(&root, |shape, key| shape.step(key))
            .cloned()
    }

    pub fn variables(&self) -> impl Iterator<Item = &Node> {
        let list = self
            .class
            .iter()
            .filter_map(|class| class.root.at("spec.variables"));
        list.flat_map(Node::items)
    }

    /// The flags that the list or map at `keys` may name, and the release of their program.
    pub fn flags(&self, keys: &[&str]) -> Option<(&'static Section, Option<Release>)> {
        let component = match keys {
            [.., "kubeletExtraArgs"] => Component::Kubelet,
            [.., "apiServer", "extraArgs"] => Component::ApiServer,
            [.., "controllerManager", "extraArgs"] => Component::ControllerManager,
            [.., "scheduler", "extraArgs"] => Component::Scheduler,
            [.., "etcd", "local", "extraArgs"] => {
                let etcd = self.kubernetes.and_then(components::default_etcd);
                return Some((Component::Etcd.flags(), etcd.and_then(Release::parse)));
            }
            _ => return None,
        };
        Some((component.flags(), self.kubernetes))
    }
}

/// The text with the line at `offset` blanked, if it does not parse with it.
fn readable(text: &str, offset: usize) -> String {
    let mut readable = text.to_owned();
    if !yaml::parse(text, FileId(0), 0, &Variables::new())
        .problems
        .is_empty()
    {
        let start = text[..offset].rfind('\n').map_or(0, |at| at + 1);
        let end = text[offset..]
            .find(['\r', '\n'])
            .map_or(text.len(), |at| offset + at);
        // The lines below may belong to its item.
        let kept = end - text[start..end].trim_start_matches([' ', '-']).len();
        readable.replace_range(kept..end, &" ".repeat(end - kept));
    }
    readable
}

fn written_object(project: &Project, place: Span) -> Option<Object> {
    let file = project.store.parsed(place.file).ok()?;
    let document = file
        .document_at(place.start)
        .or(file.document_at(place.start.checked_sub(1)?))?;
    Some(Object::new(document.root.clone(), Origin::Written))
}

/// The releases that a unit's objects ask for, and the class of `written` if the unit shows it.
fn surroundings(visit: &Visit, written: &Object) -> (Vec<(Relation, Release)>, Option<Object>) {
    let (mut releases, mut class) = (Vec::new(), None);
    let objects = &visit.loaded.unit.objects;
    let own = objects
        .iter()
        .find(|object| object.root.span == written.root.span);
    let key = Key::of(own.unwrap_or(written));
    for object in objects {
        let relation = match object.root.span {
            span if span == written.root.span => Relation::Itself,
            _ if Link::all_in(object).iter().any(|link| link.key == key) => Relation::RefersToIt,
            span if span.file == written.root.span.file => Relation::SameFile,
            _ => Relation::Neighbour,
        };
        let release =
            version_path(object).and_then(|path| view::release(object.root().at(path)).ok());
        releases.extend(release.map(|release| (relation, release)));
    }
    if written.kind == Kind::ClusterClass {
        class = Some(written.clone());
    } else if let Some(Ok(topology)) = own.map(Topology::of) {
        class = visit
            .scope
            .class(topology)
            .ok()
            .map(|class| class.0.clone());
    }
    (releases, class)
}
