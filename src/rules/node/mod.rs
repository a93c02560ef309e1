//! What admission accepts and a node then chokes on: kubeadm's own validation, component flags,
//! and the faults that people report.

pub mod addresses;
pub mod cloud_init;
pub mod cluster;

pub mod discovery;
pub mod dns;
pub mod drift;
pub mod flag_values;
pub mod flags;
pub mod gates;
pub mod hazards;
pub mod ignored;
pub mod kube_proxy;
pub mod kube_vip;
pub mod labels;
pub mod mounts;
pub mod registration;
pub mod release_table;
pub mod substitution;
pub mod user_data;

use std::borrow::Cow;

use super::Context;
use crate::grammar::{paths, placeholder, spelling};
use crate::model::{Field, Outcome, Read, Skip};

/// The path, unless it is relative, which kubeadm refuses.
pub(super) fn absolute_path<'a>(field: Field<'a>, cx: &mut Context) -> Read<&'a str> {
    let path = field.filled()?;
    if paths::is_absolute(path) {
        return Ok(path);
    }
    cx.kubeadm_refuses(
        "relative-path",
        field,
        format!("`{path}` is not an absolute path"),
        "write the whole path on the node, starting with `/`",
    );
    Err(Skip::Absent)
}

/// Refuses a value that is not one of the choices.
fn one_of(field: Field, choices: &[&'static str], cx: &mut Context) -> Outcome {
    // An empty field takes its default, and an empty list item has none.
    let text = if field.name().is_empty() {
        field.str()?
    } else {
        field.filled()?
    };
    if !choices.contains(&text) {
        let subject = if field.name().is_empty() {
            "this item".to_owned()
        } else {
            format!("`{}`", field.name())
        };
        cx.kubeadm_refuses(
            "not-a-choice",
            field,
            format!("{subject} cannot be `{text}`"),
            spelling::suggest(text, choices.iter().copied()),
        );
    }
    Ok(())
}

/// `text` with a plain letter in place of each `{{ }}` and `${ }`, so that the rest can be judged.
fn with_blanks_filled(text: &str) -> Cow<'_, str> {
    if !text.contains('{') {
        return text.into();
    }
    let text = placeholder::replace(text, |_| "x".to_owned());
    let mut filled = String::with_capacity(text.len());
    // A template that prints a cloud-init expression nests one pair of braces in another.
    let mut depth = 0_usize;
    let mut chars = text.chars().peekable();
    while let Some(c) = chars.next() {
        match c {
            '{' if chars.next_if_eq(&'{').is_some() => {
                filled += if depth == 0 { "x" } else { "" };
                depth += 1;
            }
            '}' if depth > 0 && chars.next_if_eq(&'}').is_some() => depth -= 1,
            _ if depth == 0 => filled.push(c),
            _ => {}
        }
    }
    filled.into()
}
