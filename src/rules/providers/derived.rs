//! Values that a webhook works out, such as a name from the object's own. To write one later, or to
//! stop writing it, is a change unless it is what the webhook would have chosen.

use super::place::BuiltIn;
use super::site::Site;
use crate::model::{Field, Object, Path, Read, Skip};
use crate::tables::providers::{Row, Verb};

/// Each derived value that only one state writes, and whether it then changes.
pub fn written_on_one_side(now: BuiltIn, old: &Object) -> Vec<(Path, bool)> {
    let before = now.in_state(old);
    let mut found = Vec::new();
    // A dump holds what was derived, and a class's objects are named at random.
    if old.is_live()
        || old.partial
        || now.object.partial
        || now.object.is_from_class()
        || now.object.version != old.version
    {
        return found;
    }
    for row in now.rows().filter(|row| row.verb == Verb::Derived) {
        for place in &row.places {
            let [field, former] = [now, before].map(|state| state.at(place).field);
            let (written, lacking) = match (field.has_content(), former.has_content()) {
                (Ok(true), Ok(false)) => (field, before),
                (Ok(false), Ok(true)) => (former, now),
                _ => continue,
            };
            if Site::base_meets(lacking, &row.conditions) {
                found.push((written.path(), could_be_derived(row, written) == Ok(false)));
            }
        }
    }
    found
}

fn could_be_derived(row: &Row, field: Field) -> Read<bool> {
    let (text, name) = (field.str()?, field.object.metadata().get("name").str()?);
    // Some webhooks replace a name's dots.
    if name.contains('.') {
        return Err(Skip::Unknown);
    }
    Ok(row.operands.iter().any(|form| {
        let form = form.replace("{name}", name);
        match form.split_once('*') {
            Some((start, end)) => text.starts_with(start) && text.ends_with(end),
            None => text == form,
        }
    }))
}
