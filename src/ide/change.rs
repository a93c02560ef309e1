//! What changing one value would do, found by planning a trial change.

use std::path::Path;

use super::cursor::Cursor;
use super::state::State;
use crate::commands;
use crate::grammar::version;
use crate::plan::Action;
use crate::project::{Previous, Request};
use crate::tables::Shape;
use crate::yaml::Node;

/// The rules that refuse a change as such, and not the value that the trial happens to take.
const ON_CHANGES: [&str; 2] = ["class-compatibility", "immutable-field"];

/// A sentence; `None` if the value belongs to no cluster in view, or no other can be made up.
pub fn effect(
    state: State,
    path: &Path,
    text: &str,
    cursor: &Cursor,
    shape: Option<&Shape>,
) -> Option<&'static str> {
    let value = cursor.value();
    let line_start = text[..cursor.word.start].rfind('\n').map_or(0, |at| at + 1);
    let key = cursor.key().unwrap_or("-");
    let key_end = if cursor.is_in_key {
        cursor.word.end
    } else {
        line_start + text[line_start..cursor.word.start].rfind(key)? + key.len()
    };
    let start = key_end + text[key_end..].lines().next()?.find(value)?;
    let mut trial = text.to_owned();
    trial.replace_range(start..start + value.len(), &another(value, shape)?);
    let request = Request {
        previous: Some(Previous {
            files: state.files,
            paths: &[],
            revision: Some("now"),
            settings: state.settings,
        }),
        ..state.request.clone()
    };
    let plan = commands::plan(&request, state.settings, &state.files_with(path, trial));
    let does = |actions: &[Action]| {
        plan.changes
            .iter()
            .any(|change| actions.contains(&change.action))
    };
    Some(
        if plan
            .refused
            .iter()
            .any(|refusal| ON_CHANGES.contains(&refusal.rule.as_str()))
        {
            "The management cluster refuses a change to it."
        } else if does(&[Action::Delete]) {
            "Changing it deletes machines."
        } else if does(&[Action::Replace]) {
            "Changing it replaces machines."
        } else if does(&[Action::Unknown]) {
            "Changing it may replace machines."
        } else if does(&[Action::Scale]) {
            "Changing it adds or removes machines, and replaces none."
        } else if plan.changes.is_empty() && plan.untouched_clusters > 0 {
            "Changing it replaces no machine."
        } else {
            return None;
        },
    )
}

/// Another value of the same sort.
fn another(value: &str, shape: Option<&Shape>) -> Option<String> {
    let mut choices = shape
        .iter()
        .flat_map(|shape| &shape.choices)
        .filter_map(Node::text);
    if let Some(choice) = choices.find(|choice| !choice.is_empty() && *choice != value) {
        return Some(choice.to_owned());
    }
    if let Some(version) = version::strict(value) {
        return Some(format!(
            "v{}.{}.{}",
            version.major,
            version.minor,
            version.patch.checked_add(1)?
        ));
    }
    // Two keeps a count of etcd members odd.
    let digits = value.len() - value.trim_start_matches(|c: char| c.is_ascii_digit()).len();
    Some(match (value, value[..digits].parse::<u32>()) {
        ("true", _) => "false".to_owned(),
        ("false", _) => "true".to_owned(),
        _ if value.is_empty() || value.starts_with(['|', '>', '&', '*', '$']) => return None,
        (_, Ok(number)) => format!("{:0digits$}{}", u64::from(number) + 2, &value[digits..]),
        _ => format!("{value}x"),
    })
}
