//! Keeps out of a report whatever the repository's configuration brings in from beyond the repository.

use smol_str::SmolStr;

use super::{MASK, mask_quoted};
use crate::model::{File, Finding, Object, RuleId, Segment};
use crate::settings::Outside;

const SCHEMA_RULES: [RuleId; 6] = [
    RuleId::CRD_RULE,
    RuleId::DUPLICATE_ITEM,
    RuleId::INVALID_VALUE,
    RuleId::REQUIRED_FIELD,
    RuleId::UNKNOWN_FIELD,
    RuleId::WRONG_TYPE,
];

/// `files` are those that the finding's places lie in.
pub fn mask_outside_text(finding: &mut Finding, files: &[&File], outside: &Outside) {
    let group = finding
        .object
        .as_ref()
        .map(|object| Object::split_api_version(&object.api_version).0);
    if SCHEMA_RULES.contains(&finding.rule)
        && group.is_some_and(|group| outside.crd_groups.iter().any(|known| known == group))
    {
        let message = &mut finding.message;
        message.fault = "this does not fit a CRD from outside the repository".to_owned();
        message.effect = Some("the management cluster refuses it".to_owned());
        message.help = "give that CRD with --crds to see why".to_owned();
    }
    let mut used = outside
        .variables
        .iter()
        .filter(|(name, _)| files.iter().any(|file| file.contains(name)))
        .peekable();
    if used.peek().is_none() {
        return;
    }
    let values: Vec<String> = used.map(|(_, value)| value.to_lowercase()).collect();
    // Operators can cut a value up and join it anew, so only text that is written in the repository is safe.
    let is_written = |text: &str| files.iter().any(|file| file.contains(text));
    let mask = |text: &str| {
        if is_written(text) {
            text.to_owned()
        } else {
            MASK.to_owned()
        }
    };
    let taken: Vec<String> = finding
        .message
        .to_string()
        .split('`')
        .skip(1)
        .step_by(2)
        .filter(|part| !is_written(part))
        .map(str::to_owned)
        .collect();
    let mask_in_help = |text: &str| {
        let is_of_a_value = values
            .iter()
            .any(|value| value.contains(&text.to_lowercase()));
        if is_of_a_value
            || taken
                .iter()
                .any(|part| part.contains(text) || text.contains(part))
        {
            mask(text)
        } else {
            text.to_owned()
        }
    };
    let message = &mut finding.message;
    message.help = mask_quoted(&message.help, &mask_in_help);
    for text in message.effect.iter_mut().chain([&mut message.fault]) {
        *text = mask_quoted(text, &mask);
    }
    let unwritten = outside
        .variables
        .iter()
        .map(|(_, value)| value.as_str())
        .chain([finding.value.as_str()]);
    for value in unwritten.filter(|value| value.len() > 3 && !is_written(value)) {
        for text in message.texts_mut() {
            *text = text.replace(value, MASK);
        }
    }
    let mut names: Vec<&mut SmolStr> = vec![&mut finding.value];
    names.extend(&mut finding.item);
    if let Some(object) = &mut finding.object {
        names.extend([&mut object.api_version, &mut object.kind]);
        names.extend(object.name.iter_mut().chain(&mut object.namespace));
    }
    // The last key of a missing field's path comes from the schema.
    let is_missing = finding.rule == RuleId::REQUIRED_FIELD;
    for segment in finding
        .path
        .iter_mut()
        .flat_map(|path| path.0.iter_mut().rev().skip(usize::from(is_missing)))
    {
        if let Segment::Key(key) = segment {
            names.push(key);
        }
    }
    for name in names {
        *name = mask(name).into();
    }
}
