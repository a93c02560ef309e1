//! Turns a fix into edits. Wherever the layout is unusual, or a comment is in the way, it offers none.

use crate::grammar::go;
use crate::model::{File, Fix};
use crate::source::Span;
use crate::yaml::rewrite::{Member, splice};
use crate::yaml::{self, Value};

pub use splice::{Edit, apply};

pub fn for_fix(fix: &Fix, file: &File) -> Option<Vec<Edit>> {
    let text = &file.text;
    let written = |span: Span| {
        text.as_str()
            .get(span.range())
            .filter(|_| span.file == file.id)
    };
    let edit = match fix {
        Fix::Quote(span) => splice::replace(span.range(), format!("\"{}\"", written(*span)?)),
        Fix::Replace { within, old, new } => {
            let start = within.start as usize + written(*within)?.find(old.as_str())?;
            splice::replace(start..start + old.len(), new.as_str())
        }
        Fix::Delete(span) => written(*span).and(splice::delete(text, span.range()))?,
        Fix::ReshapeArgs(key) => {
            let root = written(*key).and(file.root_at(key.start))?;
            splice::change_member(text, root, key.start, |args| reshape(args, *key))?
        }
    };
    Some(vec![edit])
}

/// A map becomes a list in the order of its names, which is how the server has stored it.
fn reshape(args: &mut Member, place: Span) -> Option<()> {
    if args.is_list() {
        args.list_to_map("name", "value")?;
        return args
            .members_mut()
            .iter_mut()
            .try_for_each(|value| make_string(value, place));
    }
    for argument in args.members_mut() {
        if argument.name.contains(['$', '{', '<']) {
            return None;
        }
        make_string(argument, place)?;
    }
    let is_repeated = args.has_repeated_key();
    (!is_repeated).then(|| args.map_to_list("name", "value"))
}

fn make_string(value: &mut Member, place: Span) -> Option<()> {
    let text = value
        .text()
        .filter(|_| !value.has_anchor() && !value.is_null())?
        .to_owned();
    if value.is_plain() {
        match yaml::parse_value(&text, place).ok()?.value {
            // No component reads `yes` or `off`.
            Value::Bool(_) if go::boolean(&text).is_none() => return None,
            Value::Bool(_) | Value::Number(_) => value.quote_text(),
            _ => {}
        }
    }
    Some(())
}
