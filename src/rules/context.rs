//! What a rule reports through, and what it may consult.

use smol_str::SmolStr;

use crate::grammar::version::Release;
use crate::model::{Field, Finding, Object, Severity};
use crate::scope::Scope;

#[derive(Clone, Copy, Debug)]
pub struct Versions {
    /// The management cluster's Cluster API release.
    pub capi: Release,
    /// For manifests that name no Kubernetes version.
    pub kubernetes: Option<Release>,
}

pub struct Context<'a> {
    pub scope: &'a Scope<'a>,
    pub versions: Versions,
    pub(super) rule: &'static str,
    /// Each finding, with the text of the value that it is about.
    pub(super) found: Vec<(Finding, SmolStr)>,
    /// The rules that met a value they could not know.
    pub undecided: Vec<&'static str>,
}

impl<'a> Context<'a> {
    pub fn new(scope: &'a Scope<'a>, versions: Versions) -> Self {
        Self {
            scope,
            versions,
            rule: "",
            found: Vec::new(),
            undecided: Vec::new(),
        }
    }

    pub fn take_findings(&mut self) -> Vec<Finding> {
        self.found.drain(..).map(|(finding, _)| finding).collect()
    }

    /// Whether the management cluster runs at least Cluster API 1.`minor`.
    pub(super) fn capi_is_at_least(&self, minor: u32) -> bool {
        self.versions.capi >= Release::v1(minor)
    }

    /// An error whose message already says what will happen.
    pub(super) fn error(
        &mut self,
        field: Field,
        message: impl Into<String>,
        help: impl Into<String>,
    ) -> &mut Finding {
        self.push(Severity::Error, field, message.into(), help.into())
    }

    pub(super) fn warn(
        &mut self,
        field: Field,
        message: impl Into<String>,
        help: impl Into<String>,
    ) -> &mut Finding {
        self.push(Severity::Warning, field, message.into(), help.into())
    }

    /// An error for something that admission refuses.
    pub(super) fn refuse(
        &mut self,
        field: Field,
        fault: impl AsRef<str>,
        help: impl Into<String>,
    ) -> &mut Finding {
        self.error(
            field,
            format!("{}, so {}", fault.as_ref(), refusal(field.object)),
            help,
        )
    }

    /// An error for something that kubeadm's own validation refuses.
    pub(super) fn kubeadm_refuses(
        &mut self,
        field: Field,
        fault: impl AsRef<str>,
        help: impl Into<String>,
    ) -> &mut Finding {
        let effect = if field.object.kind.is_node_file() {
            refusal(field.object)
        } else {
            "kubeadm stops on the node and the machine never comes up"
        };
        self.error(field, format!("{}, so {effect}", fault.as_ref()), help)
    }

    fn push(
        &mut self,
        severity: Severity,
        field: Field,
        message: String,
        help: String,
    ) -> &mut Finding {
        let text = field.str().map(SmolStr::from).unwrap_or_default();
        // Past the limit each finding replaces the last, so that the memory stays bounded.
        self.found.truncate(crate::limits::FINDINGS_PER_FILE + 1);
        let index = self.found.len();
        self.found.push((
            Finding::new(self.rule, severity, field, message, help),
            text,
        ));
        &mut self.found[index].0
    }
}

/// What happens to an object that fails validation.
pub(super) fn refusal(object: &Object) -> &'static str {
    if object.kind.is_node_file() {
        "kubeadm refuses the file"
    } else if object.is_from_class() {
        "the topology controller cannot create the object"
    } else {
        "the management cluster refuses the object"
    }
}

/// Whether a value is a word such as `REPLACE_ME` or `__HOST__`, which a script or an overlay is meant to replace.
pub(super) fn is_stand_in(text: &str) -> bool {
    let is_shouted = !text.contains(|c: char| c.is_lowercase() || c == '\n');
    let is_marked = ["HOLDER", "REPLACE", "CHANGEME", "CHANGE_ME"]
        .iter()
        .any(|word| text.contains(word));
    has_bare_variable(text)
        || (is_shouted && (is_marked || (text.starts_with("__") && text.ends_with("__"))))
}

/// Whether a short value holds `$NAME` or `$(NAME)`, which envsubst, kustomize or a shell may yet fill in.
pub(super) fn has_bare_variable(text: &str) -> bool {
    !text.contains('\n')
        && text
            .split('$')
            .skip(1)
            .any(|rest| rest.starts_with(|c: char| c.is_ascii_alphabetic() || c == '(' || c == '_'))
}
