//! What no report may show. File content, commands and the values of unknown keys are hidden unless
//! a finding needs that very text, and credentials are hidden even then.

mod hidden;
mod outside;
mod patterns;
mod secrets;
mod tree;
mod unparsed;

pub use hidden::{Hidden, Secrecy};
pub use outside::mask_outside_text;
pub use secrets::keep_secret;
pub use unparsed::split_key;

use crate::model::{File, Finding, RuleId};
use crate::rules::{self, Versions};
use crate::source::Span;
use crate::tables::Catalog;

const MASK: &str = "***";

pub fn hidden_in(file: &File, catalog: &Catalog) -> Hidden {
    let text = file.text.as_str();
    let mut hidden = Hidden::default();
    let mut read_up_to = 0;
    for document in file.stream().map_or(&[][..], |stream| &stream.documents) {
        let root = &document.root;
        let extent = if tree::is_secret(root) {
            document.extent
        } else {
            root.span
        };
        unparsed::hide(text, read_up_to..extent.start as usize, &mut hidden);
        tree::hide(root, extent.range(), &mut hidden);
        read_up_to = extent.end as usize;
    }
    unparsed::hide(text, read_up_to..text.len(), &mut hidden);
    for mut object in file.objects() {
        let root = object.root.clone();
        let findings =
            rules::validate_schema(&mut object, catalog, Versions::newest(), None).findings;
        if object.has_schema && !object.is_retired {
            let unknown = findings
                .iter()
                .filter(|finding| finding.rule == RuleId::UNKNOWN_FIELD);
            tree::hide_under_keys(
                &root,
                &unknown.map(|finding| finding.span).collect(),
                &mut hidden,
            );
        } else {
            tree::hide_unlisted(&root, &mut hidden);
        }
    }
    for range in patterns::credentials(text) {
        hidden.add(range, Secrecy::Credential);
    }
    hidden.finish()
}

/// What every sentence, name and error passes on its way out.
pub fn without_credentials(text: &str) -> String {
    mask_quoted(&secrets::without_secrets(text), &|quoted| {
        patterns::masked(quoted, MASK)
    })
}

/// Whether the value ends up as a credential, whatever it is called where it is written.
pub fn is_about_a_credential(finding: &Finding) -> bool {
    !finding.value.is_empty()
        && patterns::names_a_credential(&finding.setting)
        && !patterns::is_harmless_value(&finding.value)
}

/// Takes out of a finding the value that it is about, if that is hidden.
pub fn mask_value(finding: &mut Finding, hidden: &Hidden) {
    if finding.value.is_empty()
        || !(hidden.hides_all_of(finding.span.range()) || is_about_a_credential(finding))
    {
        return;
    }
    for text in finding.message.texts_mut() {
        *text = without_value(text, &finding.value);
    }
    (finding.value, finding.item) = (MASK.into(), None);
}

/// Takes out of a finding's words the credentials at one of its other places, such as a variable's value.
pub fn mask_credentials_at(finding: &mut Finding, place: Span, file: &File, hidden: &Hidden) {
    if let Some(range) = hidden.overlapping(place.range(), Secrecy::Credential) {
        mask_lines(finding, &file.text.as_str()[range.clone()]);
    }
}

/// A team's policy may put any part of an object into its message, with no quotes around it.
pub fn mask_policy_words(finding: &mut Finding, file: &File, hidden: &Hidden) {
    let document = file
        .document_at(finding.span.start)
        .map(|document| document.extent.range());
    for secrecy in [Secrecy::Content, Secrecy::Credential] {
        for range in hidden.within(document.clone().unwrap_or_default(), secrecy) {
            mask_lines(finding, &file.text.as_str()[range.clone()]);
        }
    }
    finding.message.fault = patterns::masked(&finding.message.fault, MASK);
}

fn mask_lines(finding: &mut Finding, hidden_text: &str) {
    let lines = hidden_text
        .lines()
        .map(|line| line.trim().trim_matches(['"', '\'']));
    for line in lines.filter(|line| line.len() > 3) {
        for text in finding
            .message
            .effect
            .iter_mut()
            .chain([&mut finding.message.fault])
        {
            *text = text.replace(line, MASK);
        }
        if finding.faulty_text().contains(line) {
            finding.message.help = finding.message.help.replace(line, MASK);
            (finding.value, finding.item) = (MASK.into(), None);
        }
    }
}

fn without_value(text: &str, value: &str) -> String {
    let text = text.replace(&format!("\"{value}\""), &format!("\"{MASK}\""));
    // A quoted part of the value gives it away too, though not a word as short as a key.
    let text = mask_quoted(&text, &|quoted| {
        let is_part = quoted == value
            || (quoted.len() > 12 && value.contains(quoted) && !is_variable(quoted));
        if is_part {
            MASK.to_owned()
        } else {
            quoted.to_owned()
        }
    });
    // So does the number that YAML reads it as.
    match text
        .split_once("a number (")
        .and_then(|(before, rest)| Some((before, rest.split_once(')')?.1)))
    {
        Some((before, after)) => format!("{before}a number{after}"),
        None if value.len() > 3 => text.replace(value, MASK),
        None => text,
    }
}

/// `$NAME` or `${NAME}`, which names a value and is none.
fn is_variable(text: &str) -> bool {
    let name = text.trim_matches(['$', '{', '}']);
    text.starts_with('$') && name.chars().all(|c| c.is_ascii_uppercase() || c == '_')
}

/// Rewrites each part of a sentence that stands between backticks.
fn mask_quoted(text: &str, mask: &dyn Fn(&str) -> String) -> String {
    let parts = text.split('`').enumerate();
    let parts: Vec<String> = parts
        .map(|(index, part)| {
            if index % 2 == 1 {
                mask(part)
            } else {
                part.to_owned()
            }
        })
        .collect();
    parts.join("`")
}
