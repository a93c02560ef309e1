//! What is known of the field or the flag at a place, as Markdown.

use std::path::Path;

use super::change;
use super::context::Context;
use super::cursor::Cursor;
use super::state::State;
use crate::grammar::spelling::alternatives;
use crate::grammar::version::Release;
use crate::model::Kind;
use crate::schema;
use crate::tables::moves::{self, EACH};
use crate::tables::{self, Shape, Type, providers};
use crate::yaml::Node;

/// Its paragraphs.
pub fn hover(state: State, path: &Path, text: &str, offset: usize) -> Vec<String> {
    let Some(cursor) = Cursor::at(text, offset).filter(|cursor| !cursor.word.is_empty()) else {
        return Vec::new();
    };
    let context = Context::of(state, path, text, &cursor);
    let keys = cursor.path();
    let shape = context.shape_at(&cursor, &keys);
    let mut paragraphs = match (flag(&cursor, &context), &shape) {
        (Some(flag), _) => vec![flag],
        (None, Some(shape)) if !keys.is_empty() => field(&cursor, &context, shape),
        _ => Vec::new(),
    };
    if !matches!(keys[..], ["apiVersion" | "kind"]) {
        paragraphs
            .extend(change::effect(state, path, text, &cursor, shape.as_ref()).map(str::to_owned));
    }
    paragraphs
}

fn flag(cursor: &Cursor, context: &Context) -> Option<String> {
    let (list, name) = match &cursor.path()[..] {
        [list @ .., EACH, "name"] => (context.flags(list), cursor.value()),
        [list @ .., EACH, "value"] => (context.flags(list), cursor.sibling("name")?),
        [map @ .., name] => (context.flags(map), *name),
        [] => return None,
    };
    let (flags, release) = list?;
    let row = flags.row(name, release).or(flags.row(name, None))?;
    let releases: Vec<Release> = flags
        .releases()
        .each()
        .filter(|release| flags.row(name, Some(*release)).is_some())
        .collect();
    Some(format!(
        "**--{}**: {}, in {}",
        row.name,
        row.value_type(),
        span_of(&releases)?
    ))
}

fn field(cursor: &Cursor, context: &Context, shape: &Shape) -> Vec<String> {
    let keys = cursor.path();
    let (name, above) = keys.split_last().unwrap_or((&"", &[]));
    let holder = context.shape_at(cursor, above).unwrap_or_default();
    let mut facts = vec![schema::type_name(shape).to_owned()];
    facts.extend(
        holder
            .property(name)
            .filter(|property| property.required)
            .map(|_| "required".to_owned()),
    );
    facts.extend(
        shape
            .default
            .iter()
            .map(|default| format!("`{}` by default", default.to_json())),
    );
    facts.extend(bounds(shape));
    let title = match holder.property(name) {
        Some(property) => format!("**{}**: ", property.name),
        None => String::new(),
    };
    let mut paragraphs = vec![title + &facts.join("; ")];
    paragraphs.extend(releases(context, &keys));
    paragraphs.extend(moved(context, &keys));
    paragraphs
}

fn bounds(shape: &Shape) -> Vec<String> {
    let mut facts = Vec::new();
    if !shape.choices.is_empty() {
        facts.push(alternatives(shape.choices.iter().filter_map(Node::text)));
    }
    for (bound, words) in [
        (shape.minimum, ["at least", "above"]),
        (shape.maximum, ["at most", "below"]),
    ] {
        facts.extend(
            bound.map(|bound| format!("{} {}", words[usize::from(bound.exclusive)], bound.value)),
        );
    }
    let unit = match shape.kind {
        Type::List => "items",
        Type::Map => "entries",
        _ => "characters",
    };
    facts.extend(match (shape.min_size, shape.max_size) {
        (Some(least), Some(most)) => Some(format!("{least} to {most} {unit}")),
        (Some(least), None) => Some(format!("{least} or more {unit}")),
        (None, Some(most)) => Some(format!("at most {most} {unit}")),
        (None, None) => None,
    });
    facts.extend(
        shape
            .pattern
            .iter()
            .map(|pattern| format!("matches `{}`", pattern.source)),
    );
    facts
}

/// Which of the known releases have the field in this API version.
fn releases(context: &Context, keys: &[&str]) -> Option<String> {
    let object = &context.object;
    let (product, mut known): (_, Vec<Release>) = match providers::kind_of(object) {
        Some(kind) => (
            format!("the {} provider", kind.provider),
            kind.releases().collect(),
        ),
        None => {
            let table = tables::tables_of(object.kind)
                .iter()
                .find(|table| table.version == object.version)?;
            let product = if object.kind.is_node_file() {
                "Kubernetes"
            } else {
                "Cluster API"
            };
            (product.to_owned(), table.each_release().collect())
        }
    };
    known.retain(|release| context.shape(keys, Some(*release)).is_some());
    Some(format!("In {product} {}.", span_of(&known)?))
}

fn span_of(releases: &[Release]) -> Option<String> {
    let (first, last) = (releases.iter().min()?, releases.iter().max()?);
    Some(if first == last {
        first.to_string()
    } else {
        format!("{first} to {last}")
    })
}

fn moved(context: &Context, keys: &[&str]) -> Option<String> {
    let object = &context.object;
    if object.kind == Kind::Other {
        return None;
    }
    let moves = moves::of_kind(object.kind);
    let other = if object.dialect.is_older() {
        moves.newer_path(keys)
    } else {
        moves.older_path(keys)
    };
    let path = other.join(".").replace(".[]", "[]");
    (other != keys).then(|| format!("In {} it is `{path}`.", object.dialect.counterpart().name()))
}
