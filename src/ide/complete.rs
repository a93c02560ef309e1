//! What may be written at a place.

use std::ops::Range;
use std::path::Path;

use super::context::Context;
use super::cursor::Cursor;
use super::names;
use super::state::State;
use crate::grammar::version::Release;
use crate::model::Kind;
use crate::schema;
use crate::tables::components::{ADMISSION_PLUGINS, GATES, KUBEADM_GATES, Section};
use crate::tables::moves::EACH;
use crate::tables::{self, Shape, Type};
use crate::yaml::Node;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum CompletionKind {
    Field,
    Choice,
    Flag,
    Variable,
    Object,
}

pub struct Completion {
    pub label: String,
    pub kind: CompletionKind,
    pub detail: String,
    /// What takes the place of the word.
    pub text: String,
}

fn offer(label: &str, kind: CompletionKind, detail: impl Into<String>) -> Completion {
    Completion {
        label: label.to_owned(),
        kind,
        detail: detail.into(),
        text: label.to_owned(),
    }
}

/// The word at `offset`, and what may take its place.
pub fn complete(
    state: State,
    path: &Path,
    text: &str,
    offset: usize,
) -> Option<(Range<usize>, Vec<Completion>)> {
    let cursor = Cursor::at(text, offset)?;
    let context = Context::of(state, path, text, &cursor);
    let mut completions = Vec::new();
    if cursor.is_in_key || cursor.key().is_none() {
        completions = keys(&cursor, &context);
        let ending = if cursor.is_in_key { "" } else { ": " };
        completions.iter_mut().for_each(|key| key.text += ending);
    }
    if !cursor.is_in_key {
        completions.extend(values(&cursor, &context));
        if let Some(kind) = kind_referred_to(&cursor) {
            let namespace = cursor.sibling("namespace").or(context.namespace.as_deref());
            let names = names::of_kind(state, kind, namespace, path);
            completions.extend(
                names
                    .iter()
                    .map(|name| offer(name, CompletionKind::Object, kind)),
            );
        }
    }
    Some((cursor.word, completions))
}

/// The keys that the map does not have yet.
fn keys(cursor: &Cursor, context: &Context) -> Vec<Completion> {
    let holder = cursor.holder();
    let shape = context.shape_at(cursor, &holder).unwrap_or_default();
    let mut keys = match (context.flags(&holder), &holder[..]) {
        (Some((flags, release)), _) if shape.kind != Type::List => listed(flags, release),
        (_, ["featureGates"]) if context.object.kind != Kind::ClusterConfiguration => {
            listed(&GATES, context.kubernetes)
        }
        (_, [.., "featureGates"]) => listed(&KUBEADM_GATES, context.kubernetes),
        (_, []) if shape.properties.is_empty() => ["apiVersion", "kind"]
            .map(|key| offer(key, CompletionKind::Field, ""))
            .into(),
        _ => fields(&shape),
    };
    keys.retain(|key| {
        cursor.sibling(&key.label).is_none() && !(holder.is_empty() && key.label == "status")
    });
    keys
}

fn fields(shape: &Shape) -> Vec<Completion> {
    let field = |property: &tables::Property| {
        let required = if property.required { ", required" } else { "" };
        let detail = format!("{}{required}", schema::type_name(&property.shape));
        offer(&property.name, CompletionKind::Field, detail)
    };
    shape.properties.iter().map(field).collect()
}

/// The names that a section of the component tables has in a release, or else in its newest.
fn listed(section: &Section, release: Option<Release>) -> Vec<Completion> {
    let known = section.releases();
    let release = release.or(known.last).map(|release| known.clamp(release));
    let rows = section
        .names(release)
        .filter_map(|name| section.row(name, release));
    let detail = |kind: &str| if kind.contains(['=', '@']) { "" } else { kind }.to_owned();
    rows.map(|row| offer(row.name, CompletionKind::Flag, detail(row.value_type())))
        .collect()
}

fn values(cursor: &Cursor, context: &Context) -> Vec<Completion> {
    let (path, kind) = (cursor.path(), context.object.kind);
    let flag = match &path[..] {
        [list @ .., EACH, "name"] if context.flags(list).is_some() => {
            return context
                .flags(list)
                .map(|(flags, release)| listed(flags, release))
                .unwrap_or_default();
        }
        [list @ .., EACH, "value"] if context.flags(list).is_some() => cursor.sibling("name"),
        [map @ .., flag] if context.flags(map).is_some() => Some(*flag),
        _ => None,
    };
    let choices = |names: Vec<&str>| {
        names
            .into_iter()
            .map(|name| offer(name, CompletionKind::Choice, ""))
            .collect()
    };
    match (flag, &path[..]) {
        (Some("feature-gates"), _) => listed(&GATES, context.kubernetes),
        (Some("enable-admission-plugins" | "disable-admission-plugins"), _) => {
            listed(&ADMISSION_PLUGINS, context.kubernetes)
        }
        (_, ["apiVersion"]) => api_versions(cursor.sibling("kind")),
        (_, ["kind"]) => {
            let kinds = Kind::ALL.iter().filter(|(group, ..)| {
                context.object.group.is_empty() || *group == context.object.group
            });
            choices(kinds.map(|(_, name, _)| *name).collect())
        }
        (_, [.., "variables" | "overrides", EACH, "name"]) if kind == Kind::Cluster => {
            variables(context)
        }
        (_, [.., "valueFrom", "variable"]) => variables(context),
        (_, ["spec", "topology", "workers", list, EACH, "class"]) => {
            let workers = context
                .class
                .iter()
                .filter_map(|class| class.root.at("spec.workers")?.get(list));
            choices(
                workers
                    .flat_map(Node::items)
                    .filter_map(|worker| worker.text_at("class"))
                    .collect(),
            )
        }
        _ => match context.shape_at(cursor, &path) {
            Some(shape) if shape.kind == Type::Boolean => choices(vec!["true", "false"]),
            Some(shape) => choices(
                shape
                    .choices
                    .iter()
                    .filter_map(Node::text)
                    .filter(|text| !text.is_empty())
                    .collect(),
            ),
            None => Vec::new(),
        },
    }
}

fn variables(context: &Context) -> Vec<Completion> {
    let variable = |variable: &Node| {
        let kind = variable
            .text_at("schema.openAPIV3Schema.type")
            .unwrap_or_default();
        Some(offer(
            variable.text_at("name")?,
            CompletionKind::Variable,
            kind,
        ))
    };
    context.variables().filter_map(variable).collect()
}

fn api_versions(wanted: Option<&str>) -> Vec<Completion> {
    let mut versions = Vec::new();
    for (group, _, kind) in Kind::ALL
        .iter()
        .filter(|(_, name, _)| wanted.is_none_or(|wanted| wanted == *name))
    {
        let newest = tables::newest_release(*kind);
        let served = tables::tables_of(*kind).iter().filter(|table| {
            table
                .serves(*kind)
                .is_some_and(|releases| releases.contains(newest))
        });
        versions.extend(served.map(|table| format!("{group}/{}", table.version)));
    }
    versions.sort();
    versions.dedup();
    versions
        .iter()
        .map(|version| offer(version, CompletionKind::Choice, ""))
        .collect()
}

/// The kind of the object that the value names, if it is a reference's.
fn kind_referred_to(cursor: &Cursor) -> Option<&str> {
    match cursor.path()[..] {
        ["spec", "topology", "class"] | ["spec", "topology", "classRef", "name"] => {
            Some(Kind::ClusterClass.name())
        }
        [.., "spec", "clusterName"] => Some(Kind::Cluster.name()),
        [.., "secret", "name"] => Some(Kind::Secret.name()),
        [_, .., holder, "name"] if holder != "metadata" => cursor.sibling("kind"),
        _ => None,
    }
}
