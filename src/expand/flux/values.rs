//! The variables of `postBuild`, and the ConfigMaps and Secrets that supply them.

use std::collections::BTreeMap;

use base64::Engine;
use smol_str::SmolStr;

use super::failure;
use crate::model::{Doubt, Finding, Message, Object, Severity};
use crate::source::Span;
use crate::yaml::Node;

#[derive(Clone, PartialEq, Eq)]
pub enum Content {
    Plain(String),
    /// Unknown to every build but the one that `Values::revealed` is for.
    Secret(String),
    /// Encrypted, or yet to be filled in itself. The text only shows whether it has changed.
    Unknown(String),
}

/// What the text under one key of a ConfigMap or a Secret amounts to.
type Reading = fn(String) -> Content;

#[derive(Clone)]
pub struct Variable {
    pub content: Content,
    /// Where it is set.
    pub span: Span,
    /// Why Flux may use another value.
    pub doubt: Option<Doubt>,
    /// In an old state: it is not known, but was not what it is now.
    pub has_changed_unseen: bool,
}

impl Variable {
    pub fn new(content: Content, span: Span) -> Self {
        Self {
            content,
            span,
            doubt: None,
            has_changed_unseen: false,
        }
    }

    fn of(value: &Node, content: Reading) -> Self {
        // Flux removes every line break from a value.
        let text = value.text().unwrap_or_default().replace('\n', "");
        if value.is_unknown() || value.is_map() || value.is_list() {
            return Self::new(Content::Unknown(text), value.span);
        }
        Self::new(content(text), value.span)
    }
}

/// A ConfigMap or a Secret.
#[derive(Clone)]
pub struct Supplier {
    pub kind: SmolStr,
    pub name: SmolStr,
    pub namespace: Option<SmolStr>,
    pub span: Span,
    pub variables: BTreeMap<String, Variable>,
    /// It may have more keys than these.
    pub is_open: bool,
    /// No object has this name, since kustomize adds a hash to it.
    pub lacks_its_hash: bool,
}

impl Supplier {
    pub fn of(object: &Object) -> Option<Self> {
        let is_encrypted = object.root.get("sops").is_some();
        let fields: &[(&str, Reading)] = match object.kind_name.as_str() {
            _ if !object.group.is_empty() => return None,
            "ConfigMap" | "Secret" if is_encrypted => {
                &[("data", Content::Unknown), ("stringData", Content::Unknown)]
            }
            "ConfigMap" => &[("data", Content::Plain)],
            "Secret" => &[("data", decode), ("stringData", Content::Secret)],
            _ => return None,
        };
        let mut supplier = Self {
            kind: object.kind_name.clone(),
            name: object.name.clone(),
            namespace: object.namespace.clone(),
            span: object.root.span,
            variables: BTreeMap::new(),
            is_open: false,
            lacks_its_hash: false,
        };
        // Something that cannot be followed may have changed any of it.
        if object.partial {
            supplier.is_open = true;
            return Some(supplier);
        }
        for (key, content) in fields {
            let Some(map) = object.root.get(key) else {
                continue;
            };
            supplier.is_open |= !map.is_map() || map.is_open();
            for entry in map.entries() {
                let variable = Variable::of(&entry.value, *content);
                supplier.variables.insert(entry.key.to_string(), variable);
            }
        }
        Some(supplier)
    }

    /// What a generator makes: under its name, and under the one that it had before its hash.
    pub fn generated(object: &Object, before_hash: &str) -> Vec<Self> {
        let Some(mut supplier) = Self::of(object) else {
            return Vec::new();
        };
        // An encrypted file's own bookkeeping is gone when Flux has decrypted it.
        supplier
            .variables
            .retain(|name, _| !name.starts_with("sops_"));
        for variable in supplier.variables.values_mut() {
            match &variable.content {
                // The kustomization's own lines would show it.
                Content::Secret(text) => variable.content = Content::Unknown(text.clone()),
                Content::Plain(text) if text.starts_with("ENC[") => {
                    variable.content = Content::Unknown(text.clone())
                }
                _ => {}
            }
        }
        let former = (supplier.name != before_hash).then(|| Self {
            name: before_hash.into(),
            lacks_its_hash: true,
            ..supplier.clone()
        });
        former.into_iter().chain([supplier]).collect()
    }

    pub fn has_same_values(&self, other: &Self) -> bool {
        self.is_open == other.is_open && are_alike(&self.variables, &other.variables)
    }
}

fn are_alike(a: &BTreeMap<String, Variable>, b: &BTreeMap<String, Variable>) -> bool {
    a.keys().eq(b.keys())
        && a.values()
            .zip(b.values())
            .all(|(a, b)| a.content == b.content)
}

fn unhashed(reference: &Node, supplier: &Supplier) -> Finding {
    let is_optional = reference.get("optional").and_then(Node::as_bool) == Some(true);
    let effect = if is_optional {
        "Flux goes on without its variables"
    } else {
        "Flux does not find it, and fails"
    };
    let fault = format!(
        "kustomize adds a hash to this {}'s name, and does not change it here",
        supplier.kind
    );
    let help = "set `disableNameSuffixHash: true` in the generator's `options`, or list this field under `nameReference`";
    let span = reference.get("name").unwrap_or(reference).span;
    let mut finding = failure(
        span,
        Message::of_fault("hashed-name", fault, help).so(effect),
    );
    if is_optional {
        finding.severity = Severity::Warning;
    }
    finding
}

fn is_name(key: &str) -> bool {
    !key.starts_with(|c: char| c.is_ascii_digit())
        && key.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
}

fn decode(encoded: String) -> Content {
    match base64::engine::general_purpose::STANDARD.decode(&encoded) {
        Ok(bytes) => Content::Secret(String::from_utf8_lossy(&bytes).replace('\n', "")),
        Err(_) => Content::Unknown(encoded),
    }
}

#[derive(Clone, Default)]
pub struct Values {
    pub(super) variables: BTreeMap<String, Variable>,
    /// Flux substitutes, and has no variables but these.
    pub(super) is_complete: bool,
    /// The ConfigMaps and Secrets that went in.
    pub suppliers: Vec<Span>,
    /// False if Flux has no variable at all. It then leaves the text as it is, defaults included.
    pub may_substitute: bool,
    /// What keeps Flux from loading them.
    pub faults: Vec<Finding>,
    /// The ConfigMaps and Secrets that cannot be read here.
    unread: Vec<String>,
    /// In an old state: those were others than they are now.
    pub(super) had_other_sources: bool,
}

impl Values {
    /// `find` gives the ConfigMap or Secret with a kind and a name.
    pub fn of<'s>(kustomization: &Node, find: &dyn Fn(&str, &str) -> Option<&'s Supplier>) -> Self {
        let Some(post_build) = kustomization.at("spec.postBuild") else {
            return Self::default();
        };
        let references = post_build.get("substituteFrom");
        let inline = post_build.get("substitute");
        let mut values = Self {
            is_complete: post_build.is_map()
                && references.is_none_or(|list| list.is_list() && !list.is_open()),
            ..Self::default()
        };
        for reference in references.map_or(&[][..], Node::items) {
            let [kind, name] = ["kind", "name"].map(|key| reference.text_at(key).unwrap_or("?"));
            let supplier = find(kind, name);
            if supplier.is_none_or(|supplier| supplier.is_open) {
                values.may_be_replaced_by(&format!("{kind} `{name}`"));
            }
            if let Some(supplier) = supplier {
                values.faults.extend(
                    supplier
                        .lacks_its_hash
                        .then(|| unhashed(reference, supplier)),
                );
                values.variables.extend(supplier.variables.clone());
                values.suppliers.push(supplier.span);
            }
        }
        if let Some(inline) = inline {
            if !inline.is_map() || inline.is_open() {
                values.may_be_replaced_by("`substitute`");
            }
            for entry in inline.entries() {
                let variable = Variable::of(&entry.value, Content::Plain);
                values.variables.insert(entry.key.to_string(), variable);
            }
        }
        let is_forced = post_build.text_at("substituteStrategy") == Some("Always");
        let has_any = is_forced || !values.variables.is_empty();
        values.may_substitute = has_any || !values.is_complete;
        values.is_complete &= has_any;
        for (name, variable) in &values.variables {
            if !is_name(name) && !name.contains("${") {
                // A stray line of a Secret's file may be a part of the secret.
                let key = match variable.content {
                    Content::Plain(_) => format!("`{name}`"),
                    _ => "a key here".to_owned(),
                };
                let sentence = format!(
                    "{key} is no variable name, so Flux fails on it even if nothing uses it"
                );
                let help = "use only letters, digits and `_`, and start with no digit";
                let mut fault =
                    failure(variable.span, Message::new("variable-name", sentence, help));
                fault
                    .related
                    .push((post_build.span, "read here".to_owned()));
                values.faults.push(fault);
            }
        }
        values
    }

    fn may_be_replaced_by(&mut self, what: &str) {
        self.is_complete = false;
        self.unread.push(what.to_owned());
        for variable in self.variables.values_mut() {
            variable.doubt = Some(Doubt::UnreadableVariables(what.into()));
        }
    }

    pub fn spans(&self) -> impl Iterator<Item = Span> {
        let variables = self.variables.values().map(|variable| variable.span);
        self.suppliers.iter().copied().chain(variables)
    }

    /// The same with the Secrets' values known; `None` if there are none.
    pub fn revealed(&self) -> Option<Self> {
        let mut revealed = self.clone();
        let mut has_secrets = false;
        for variable in revealed.variables.values_mut() {
            if let Content::Secret(text) = &variable.content {
                variable.content = Content::Plain(text.clone());
                has_secrets = true;
            }
        }
        has_secrets.then_some(revealed)
    }

    /// Keeps a value that is hidden in both states from passing for unchanged when it is not.
    pub fn note_changes_in(&mut self, newer: &Self) {
        self.had_other_sources = !self.unread.is_empty() && self.unread != newer.unread;
        for (name, old) in &mut self.variables {
            let new = newer.variables.get(name);
            old.has_changed_unseen = new.is_some_and(|new| new.content != old.content);
        }
    }
}
