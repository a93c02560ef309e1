//! What admission accepts and a node then chokes on: kubeadm's own validation, component flags,
//! and the faults that people report.

pub mod addresses;
pub mod cloud_init;
pub mod cluster;
pub mod component_configs;
pub mod discovery;
pub mod drift;
pub mod flag_values;
pub mod flags;
pub mod gates;
pub mod hazards;
pub mod labels;
pub mod mounts;
pub mod registration;

use super::Context;
use crate::grammar::version::Release;
use crate::grammar::{paths, placeholder, spelling};
use crate::model::{Field, Finding, Outcome, Read, Skip};
use crate::tables::components::{self, Row, Section};
use crate::view::{Component, Kubeadm};

/// The release that a component's names are judged by.
#[derive(Clone, Copy)]
struct Judge<'a> {
    section: &'static Section,
    release: Option<Release>,
    /// Where that release is written.
    source: Option<Field<'a>>,
}

impl<'a> Judge<'a> {
    fn new(section: &'static Section, kubeadm: &Kubeadm<'a>) -> Self {
        Self {
            section,
            release: kubeadm.release(),
            source: kubeadm.context.target.and_then(|target| target.field),
        }
    }

    /// etcd has versions of its own: the image tag's, or else the one that kubeadm installs.
    fn of_component(
        section: &'static Section,
        component: Component,
        kubeadm: &Kubeadm<'a>,
    ) -> Self {
        let judge = Self::new(section, kubeadm);
        let tag = kubeadm.local_etcd().get("imageTag");
        match tag.has_content() {
            _ if component != Component::Etcd => judge,
            Ok(false) => Self {
                release: judge
                    .release
                    .and_then(components::default_etcd)
                    .and_then(Release::parse),
                ..judge
            },
            _ => Self {
                section,
                release: crate::view::release(tag).into_iter().next(),
                source: Some(tag),
            },
        }
    }

    /// Only a known release within the tables proves anything.
    fn is_certain(self) -> bool {
        self.release
            .is_some_and(|release| self.section.releases().contains(release))
    }

    /// Why a name that the table lacks may exist all the same.
    fn doubt(self) -> Option<String> {
        match self.release {
            None => Some("the release that runs is not known".to_owned()),
            Some(_) if self.is_certain() => None,
            Some(release) => Some(format!("release {release} is outside the built-in tables")),
        }
    }

    /// The nearest release that the tables have.
    fn table_release(self) -> Option<Release> {
        self.release
            .map(|release| self.section.releases().clamp(release))
    }

    fn row(self, name: &str) -> Option<Row> {
        self.section.row(name, self.table_release())
    }

    fn nearest(self, name: &str) -> Option<&'static str> {
        spelling::nearest(name, self.section.names(self.table_release()))
    }

    /// Says that `owner` lacks a name, and since or until when; `None` if it is not worth saying.
    fn absence(self, owner: &str, noun: &str, name: &str) -> Option<String> {
        let rows = self.section.rows(name);
        let is_older = self.release < self.table_release();
        let owner = self
            .release
            .map_or(owner.to_owned(), |release| format!("{owner} {release}"));
        match (rows.first(), rows.last(), self.table_release()) {
            (Some(first), Some(last), Some(release)) => {
                let releases = if first.releases().first > Some(release) {
                    first.releases()
                } else {
                    last.releases()
                };
                Some(format!(
                    "{owner} has no {noun} `{name}`: it {}",
                    releases.explain(release)
                ))
            }
            // A release before the tables had many names that are gone since.
            _ if is_older && self.nearest(name).is_none() => None,
            _ => Some(format!("{owner} has no {noun} `{name}`")),
        }
    }

    /// Help for a name that the release lacks.
    fn advice(self, name: &str) -> String {
        match self
            .nearest(name)
            .filter(|_| self.section.rows(name).is_empty())
        {
            Some(meant) => format!("write `{meant}`"),
            None => "delete it, or use a release that has it".to_owned(),
        }
    }

    /// Reports something that stops a component.
    fn report<'c>(
        self,
        cx: &'c mut Context,
        field: Field,
        component: &str,
        fault: String,
        help: impl Into<String>,
    ) -> &'c mut Finding {
        let effect = if component == "kubelet" {
            "the kubelet exits and the node never joins".to_owned()
        } else {
            format!("{component} exits and the control plane never comes up")
        };
        cx.error(field, format!("{fault}, so {effect}"), help)
            .with_doubt(self.doubt())
            .related_if(self.source, "the version that runs")
    }
}

/// The path, unless it is relative, which kubeadm refuses.
pub(super) fn absolute_path<'a>(field: Field<'a>, cx: &mut Context) -> Read<&'a str> {
    let path = field.filled()?;
    if paths::is_absolute(path) {
        return Ok(path);
    }
    cx.kubeadm_refuses(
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
            field,
            format!("{subject} cannot be `{text}`"),
            spelling::suggest(text, choices.iter().copied()),
        );
    }
    Ok(())
}

/// `text` with a plain letter in place of each `{{ }}` and `${ }`, so that the rest can be judged.
fn with_blanks_filled(text: &str) -> String {
    let text = placeholder::replace(text, |_| "x".to_owned());
    let mut filled = String::new();
    // A template that prints a cloud-init expression nests one pair of braces in another.
    let mut depth = 0_usize;
    for c in text.replace("{{", "\u{1}").replace("}}", "\u{2}").chars() {
        match c {
            '\u{1}' => {
                filled += if depth == 0 { "x" } else { "" };
                depth += 1;
            }
            '\u{2}' if depth > 0 => depth -= 1,
            _ if depth == 0 => filled.push(c),
            _ => {}
        }
    }
    filled
}

fn has_blanks(text: &str) -> bool {
    crate::grammar::stand_in::has_placeholder(text)
}
