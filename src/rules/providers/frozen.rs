//! What cannot change in a provider's object, compared as its webhook compares: after the defaults.

use rustc_hash::FxHashSet;

use super::derived;
use super::place::BuiltIn;
use super::site::Site;
use crate::model::{Field, Object, Outcome, Part, Path, Read, Segment, each};
use crate::rules::Context;
use crate::schema::with_defaults;
use crate::tables::providers::{ProviderKind, Row, Verb};
use crate::view::{ChangeKind, Stored, changes, with_interfaces_like};

/// One certain difference below `spec`.
pub struct Edit {
    pub path: Path,
    /// The old object had a value there.
    pub was_set: bool,
    is_removal: bool,
}

impl Edit {
    pub fn is_under<'k>(&self, keys: impl Iterator<Item = &'k str>) -> bool {
        let mut own = self.path.0.iter();
        keys.into_iter().all(|key| match own.next() {
            Some(Segment::Key(name)) => name == key,
            Some(Segment::Index(_)) => key == "[]",
            None => false,
        })
    }

    pub fn field<'a>(&'a self, object: &'a Object) -> Field<'a> {
        follow(&self.path, object)
    }
}

/// The field at a path, or the nearest place to it.
fn follow<'a>(path: &'a Path, object: &'a Object) -> Field<'a> {
    let mut field = object.root();
    for segment in &path.0 {
        field = match segment {
            Segment::Key(key) => field.get(key),
            Segment::Index(index) => field.items().nth(*index).unwrap_or(field),
        };
    }
    field
}

/// The differences between two states of any provider's object.
pub fn edits(new: &Object, old: &Object, cx: &Context) -> Vec<Edit> {
    let is_migration = new.version != old.version;
    let is_same = new.root.get("spec").zip(old.root.get("spec"));
    if is_same.is_some_and(|(now, before)| now.same_value(before)) {
        return Vec::new();
    }
    // A dump holds its defaults, and an apply leaves alone what the manifest does not name.
    let stored = |object: &Object, other: &Object| {
        let root = with_interfaces_like(object, other);
        match BuiltIn::of(object, cx) {
            Ok(built_in) if !old.is_live() && !is_migration && !object.partial => {
                object.with_root(with_defaults(&root, built_in.shape))
            }
            _ => object.with_root(root),
        }
    };
    let (now, before) = (stored(new, old), stored(old, new));
    let [spec, old_spec] = [&now, &before].map(|object| Stored::written(object.spec()));
    let mut edits = Vec::new();
    for change in changes(&spec, &old_spec, "") {
        let place = match change.kind {
            ChangeKind::Changed if !is_migration || has_same_type(change.new, change.old) => {
                change.new
            }
            // Another API version may have moved or renamed it.
            _ if is_migration => continue,
            ChangeKind::Added if !is_zero(change.new) => change.new,
            ChangeKind::Removed if !is_zero(change.old) && !old.is_live() => change.old,
            ChangeKind::Reordered => change.new,
            _ => continue,
        };
        edits.push(Edit {
            path: place.path(),
            was_set: change.kind != ChangeKind::Added && !is_zero(change.old),
            is_removal: change.kind == ChangeKind::Removed,
        });
    }
    edits
}

/// A plain Go field cannot tell these from a missing value.
fn is_zero(field: Field) -> bool {
    let is_all_zero = field.entries().next().is_some() && field.entries().all(is_zero);
    field.bool() == Ok(false) || field.int() == Ok(0) || is_all_zero
}

fn has_same_type(new: Field, old: Field) -> bool {
    let [now, before] = [new, old].map(|field| field.node().map(|node| node.type_name()));
    now == before
}

/// The row that refuses an edit. Its conditions are about the old state.
pub fn refusing_row(built_in: BuiltIn, old: &Object, edit: &Edit) -> Option<&'static Row> {
    built_in.rows().find(|row| {
        let is_frozen_at = |depth: usize| match row.verb {
            Verb::FrozenOnceSet => edit.was_set,
            Verb::FrozenWhileSet => edit.path.0.len() > depth || (edit.was_set && !edit.is_removal),
            _ => true,
        };
        let refuses_at = |place: &&'static str| {
            let keys = built_in.kind.keys(place);
            let excuses =
                |path: &&'static str| edit.is_under(keys.clone().chain(ProviderKind::split(path)));
            edit.is_under(keys.clone())
                && is_frozen_at(keys.clone().count())
                && !row.operands.iter().any(excuses)
        };
        let freezing = [Verb::Frozen, Verb::FrozenOnceSet, Verb::FrozenWhileSet];
        freezing.contains(&row.verb)
            && row.places.iter().any(refuses_at)
            && Site::base_meets(built_in.in_state(old), &row.conditions)
    })
}

/// Whether the edit is part of a section that comes or goes, and that a row of its own reports.
fn is_reported_whole(now: BuiltIn, old: &Object, edit: &Edit) -> bool {
    now.rows().any(|row| {
        let lacking = match row.verb {
            Verb::Kept if row.conditions.is_empty() => now,
            Verb::NotAdded => now.in_state(old),
            _ => return false,
        };
        row.places.iter().any(|place| {
            edit.is_under(now.kind.keys(place)) && lacking.at(place).field.is_set() == Ok(false)
        })
    })
}

pub fn fields(new: &Object, old: &Object, cx: &mut Context) -> Outcome {
    let built_in = BuiltIn::of(new, cx)?;
    let mut edits = edits(new, old, cx);
    for (path, is_changed) in derived::written_on_one_side(built_in, old) {
        edits.retain(|edit| edit.path != path);
        edits.extend(is_changed.then_some(Edit {
            path,
            was_set: true,
            is_removal: false,
        }));
    }
    for edit in edits {
        let row = refusing_row(built_in, old, &edit);
        let Some(row) = row.filter(|_| !is_reported_whole(built_in, old, &edit)) else {
            continue;
        };
        let help = if Part::is_template(&new.kind_name) {
            "copy the template under a new name, change the copy, and point its users at that"
        } else {
            "restore the old value, or create a new object under another name"
        };
        let fault = format!(
            "`{}` cannot change once the {} exists",
            edit.path, new.kind_name
        );
        cx.refuse("changed", edit.field(new), fault, help)
            .related(edit.field(old), "the old state")
            .with_doubt(built_in.doubt_about(row));
    }
    Ok(())
}

pub fn removed_sections(new: &Object, old: &Object, cx: &mut Context) -> Outcome {
    let before = BuiltIn::of(old, cx)?;
    // An apply leaves alone what only a dump has.
    if old.is_live() || new.version != old.version {
        return Ok(());
    }
    each(before.rows().filter(|row| row.verb == Verb::Kept), |row| {
        each(before.places(row), |place| {
            let path = place.field.path();
            let now = follow(&path, new);
            if !now.is_set()? && Site::new(before, place).meets(&row.conditions)? {
                let help = match row.conditions[..] {
                    [] => "restore it",
                    _ => "switch it off first, and remove it in a later change",
                };
                cx.refuse("removed", now, format!("`{path}` cannot be removed"), help)
                    .related(place.field, "the old state");
            }
            Ok(())
        })
    })
}

pub fn added_sections(new: &Object, old: &Object, cx: &mut Context) -> Outcome {
    let now = BuiltIn::of(new, cx)?;
    if new.version != old.version {
        return Ok(());
    }
    each(now.rows().filter(|row| row.verb == Verb::NotAdded), |row| {
        each(now.places(row), |place| {
            let path = place.field.path();
            let before = follow(&path, old);
            if !before.is_set()? {
                let fault = format!("`{path}` cannot be added once the {} exists", new.kind_name);
                let help = "leave it out, or create a new object under another name";
                cx.refuse("added", place.field, fault, help)
                    .related(before, "the old state");
            }
            Ok(())
        })
    })
}

pub fn removed_items(new: &Object, old: &Object, cx: &mut Context) -> Outcome {
    let before = BuiltIn::of(old, cx)?;
    if old.is_live() || new.version != old.version {
        return Ok(());
    }
    let rows = before.rows().filter(|row| row.verb == Verb::KeptItems);
    each(rows, |row| {
        each(before.places(row), |place| {
            let (path, key) = (place.field.path(), row.operands[0]);
            let list = follow(&path, new);
            list.closed()?;
            let names = list.items().map(|item| item.get(key).str());
            let names: FxHashSet<&str> = names.collect::<Read<_>>()?;
            // A CEL rule does not run on a list that is gone.
            list.node()?;
            each(place.field.items(), |item| {
                let name = item.get(key).str()?;
                if !names.contains(&name) {
                    let fault = format!("the item `{name}` cannot be removed from `{path}`");
                    cx.refuse("removed-item", list, fault, "restore it")
                        .related(item, "the old item")
                        .with_doubt(before.doubt_about(row));
                }
                Ok(())
            })
        })
    })
}
