//! Makes the table's moves in the text of one object, or of a part of one.

use super::work::{Inherited, Target};
use crate::model::Kind;
use crate::tables::moves::{self, Conversion, EACH, Move};
use crate::tables::{Shape, newest_shape, stored};
use crate::view;
use crate::yaml::rewrite::Member;

/// Why a value cannot be converted. The caller knows which file it is in.
pub struct Obstacle {
    pub offset: Option<usize>,
    pub message: String,
    pub help: &'static str,
}

pub type Converted = Result<(), Obstacle>;

fn obstacle(member: &Member, message: String, help: &'static str) -> Converted {
    Err(Obstacle {
        offset: member.offset,
        message,
        help,
    })
}

/// Converts a whole object.
pub fn object(root: &mut Member, kind: Kind, target: Target) -> Converted {
    if root.at(&["apiVersion"]).is_none() {
        let message = "this item takes its API version from the list around it".to_owned();
        return obstacle(
            root,
            message,
            "give each item its own `apiVersion` and `kind`",
        );
    }
    // The server ignores a manifest's status, but refuses one with fields that it does not know.
    root.remove(&["status"]);
    below(root, kind, &[])?;
    set_api_version(root, kind, target);
    if let Some(shape) = newest_shape(kind) {
        tidy(root, &shape);
    }
    Ok(())
}

/// Converts a merge patch.
pub fn patch(root: &mut Member, kind: Kind, inherited: &[Inherited], target: Target) -> Converted {
    for row in moves::of_kind(kind).iter() {
        if row.conversion == Conversion::Arguments
            && let Some(arguments) = root.at_mut(&row.old)
        {
            arguments.retain(|argument| !argument.is_null());
            for argument in inherited.iter().filter(|argument| argument.list == row.old) {
                arguments.push(Member::string(&argument.name, &argument.value));
            }
        }
    }
    below(root, kind, &[])?;
    set_api_version(root, kind, target);
    if let Some(shape) = newest_shape(kind) {
        tidy_patch(root, &shape);
    }
    Ok(())
}

fn set_api_version(root: &mut Member, kind: Kind, target: Target) {
    let own_group = format!("{}/", kind.group());
    if let Some(version) = root.at_mut(&["apiVersion"])
        && version
            .text()
            .is_some_and(|text| text.starts_with(&own_group))
    {
        version.set_text(&target.api_version(kind));
    }
}

/// Makes the moves inside `value`, which lies at the older path `path` of an object.
pub fn below(value: &mut Member, kind: Kind, path: &[&str]) -> Converted {
    let moves = moves::of_kind(kind);
    let depth = moves.newer_path(path).len();
    for row in moves.iter().filter(|row| row.lies_below(path)) {
        if row.shared_depth() >= depth
            && moves::starts_with(&moves.newer_path(path), &row.new[..depth])
        {
            apply(value, row, depth)?;
        } else if let Some(member) = value.at(&row.halfway[depth..]) {
            let message = format!(
                "`{}` moves out of the value that this patch sets",
                member.name
            );
            return obstacle(member, message, "set it in an operation of its own");
        }
    }
    Ok(())
}

/// Makes one move. `depth` of its keys have led to `member`.
fn apply(member: &mut Member, row: &Move, depth: usize) -> Converted {
    if depth < row.shared_depth() {
        let key = row.new[depth];
        for child in member.members_mut() {
            if key == EACH || child.name == key {
                apply(child, row, depth + 1)?;
            }
        }
        return Ok(());
    }
    let (from, to) = (&row.halfway[depth..], &row.new[depth..]);
    let Some(field) = member.at_mut(from) else {
        return Ok(());
    };
    let mut copy = field.bare_copy();
    let field = if row.is_copy { &mut copy } else { field };
    value(field, row.conversion)?;
    let is_zero = matches!(
        field.text(),
        Some("0" | "false" | "False" | "FALSE" | "no" | "off")
    );
    let is_placed = if row.is_dropped() || (row.zero_is_unset && is_zero) {
        member.remove(from);
        Some(())
    } else if row.is_copy {
        member.put(to, copy, usize::MAX)
    } else if from != to {
        member.move_member(from, to)
    } else {
        Some(())
    };
    if is_placed.is_none() {
        let message = format!(
            "`{}` cannot move to `{}`, which is taken or an alias",
            from.join("."),
            to.join(".")
        );
        return obstacle(
            member,
            message,
            "write the value out once, under its v1beta1 name",
        );
    }
    Ok(())
}

/// Converts one value where it is. An alias follows its anchor.
pub fn value(field: &mut Member, conversion: Conversion) -> Converted {
    match (conversion, field.text().map(str::to_owned)) {
        _ if field.is_null() => {}
        (Conversion::Seconds, Some(text)) => match view::whole_seconds(&text) {
            Some(seconds) => field.set_plain(&seconds),
            None => {
                let message = format!(
                    "`{}` becomes a number of seconds, and this is no duration that can be read",
                    field.name
                );
                return obstacle(
                    field,
                    message,
                    "write a duration, or a variable that counts seconds, as in `${TIMEOUT}s`",
                );
            }
        },
        (Conversion::Group, Some(text)) => match view::api_group(&text) {
            Some(group) => field.set_text(group),
            None => {
                let message =
                    "a reference now names only its API group, and a variable hides it".to_owned();
                return obstacle(
                    field,
                    message,
                    "write the group out, as in `infrastructure.cluster.x-k8s.io/${VERSION}`",
                );
            }
        },
        (Conversion::Arguments, Some(_)) => {
            let message = "these arguments become a list, and a variable hides them".to_owned();
            return obstacle(
                field,
                message,
                "write the arguments out, with a variable for each value",
            );
        }
        (Conversion::Arguments, None) if field.is_map() => return arguments(field),
        _ => {}
    }
    Ok(())
}

fn arguments(map: &mut Member) -> Converted {
    for argument in map.members_mut() {
        if argument.name == "<<" {
            let message = "these arguments become a list, and a list cannot be extended with `<<`";
            return obstacle(
                argument,
                message.to_owned(),
                "write the merged arguments out",
            );
        }
        if argument.name.contains(['$', '{']) {
            let message =
                "arguments are stored in the order of their names, and a variable hides this one";
            return obstacle(argument, message.to_owned(), "write the name out");
        }
        if argument.is_null() {
            argument.set_text("");
        }
    }
    map.map_to_list("name", "value");
    Ok(())
}

fn is_empty(member: &Member) -> bool {
    let is_collection = member.is_map() || member.is_list();
    let has_nothing = is_collection && member.members().iter().all(Member::is_null);
    (has_nothing || member.text() == Some("")) && !member.is_null() && !member.has_anchor()
}

/// Removes the empty values that the newer version refuses, and adds what it requires.
fn tidy(member: &mut Member, shape: &Shape) {
    if member.is_list() {
        for item in member.members_mut() {
            if let Some(element) = &shape.element {
                tidy(item, element);
            }
        }
        return;
    }
    member.retain(|field| {
        let Some(property) = shape.property(&field.name) else {
            return true;
        };
        tidy(field, &property.shape);
        let needs_content = property.shape.min_size > Some(0);
        let was_emptied = field.offset.is_some()
            && field.has_edits()
            && field.name != "controlPlane"
            && !property.required;
        !(is_empty(field) && (needs_content || was_emptied))
    });
    let lacks_type = member.is_map() && member.at(&["type"]).is_none() && !is_empty(member);
    if lacks_type
        && shape.property("type").is_some()
        && let Some(implied) = stored::implied_text(&[&member.name, "type"])
    {
        member.insert(0, Member::string("type", implied));
    }
}

/// In a merge patch an empty map changes nothing, and an empty list clears the base's, as `null` does.
fn tidy_patch(member: &mut Member, shape: &Shape) {
    member.retain(|field| {
        let Some(property) = shape.property(&field.name) else {
            return true;
        };
        if field.is_list() {
            tidy(field, &property.shape);
        } else {
            tidy_patch(field, &property.shape);
        }
        let is_refused =
            is_empty(field) && field.members().is_empty() && property.shape.min_size > Some(0);
        if is_refused && !field.is_map() {
            field.set_plain("null");
        }
        !(is_refused && field.is_map())
    });
}
