//! Applies a class's patches, in order, to one template.

use std::cell::LazyCell;

use super::Expansion;
use crate::expand::json_patch::{Operation, Pointer};
use crate::grammar::spelling::counted;
use crate::model::RuleId;
use crate::model::{Field, Finding, Kind, Object, Origin, Severity};
use crate::template::{self, Data, Failure, Functions};
use crate::view::{Class, TemplateUse};
use crate::yaml::{self, Node, Value};

/// Maps that a stored v1beta1 template has whenever their parent exists, written or not.
const IMPLIED_IN_V1BETA1: [&str; 11] = [
    "apiServer",
    "controllerManager",
    "discovery",
    "dns",
    "etcd",
    "kubeadmConfigSpec",
    "localAPIEndpoint",
    "networking",
    "nodeRegistration",
    "scheduler",
    "spec",
];

pub fn patch(
    template: &Object,
    class: Class,
    used: TemplateUse,
    values: &Node,
    origin: &Origin,
    expansion: &mut Expansion,
) -> Node {
    let data = LazyCell::new(|| Data::new(values));
    let mut patcher = Patcher {
        template,
        root: template.root.clone(),
        values,
        data: &|| &*data,
        origin,
        expansion,
        patch_name: "",
    };
    let is_converted =
        used.reference.0.get("apiVersion").text().ok() != template.root.text_at("apiVersion");
    if class.patches().closed().is_err() {
        patcher.doubt_everything("the class's patches are not all known");
    }
    for patch in class.patches().items() {
        patcher.patch_name = patch.get("name").text().unwrap_or_default();
        let definitions = patch.get("definitions");
        let is_external = patch
            .get("external")
            .either("generatePatchesExtension", "generateExtension")
            .is_set()
            != Ok(false);
        let selected = definitions
            .items()
            .map(|definition| (definition, used.is_selected_by(definition.get("selector"))));
        let selected: Vec<_> = selected
            .filter(|(_, is_selected)| *is_selected != Ok(false))
            .collect();
        let is_vague = definitions.closed().is_err()
            || selected
                .iter()
                .any(|(definition, _)| definition.get("jsonPatches").closed().is_err());
        let enabled = if is_external || is_vague || !selected.is_empty() {
            patcher.is_enabled(patch.get("enabledIf"))
        } else {
            Some(false)
        };
        match enabled {
            Some(false) => {}
            _ if is_external => patcher.doubt_everything("an extension makes it"),
            _ if is_vague => patcher.doubt_everything("its operations are not all known"),
            _ if is_converted => {
                patcher.doubt_everything("it applies to another API version of the template")
            }
            _ => {
                for (definition, is_selected) in selected {
                    definition.get("jsonPatches").items().for_each(|operation| {
                        patcher.operate(operation, enabled.is_some() && is_selected.is_ok())
                    });
                }
            }
        }
    }
    patcher.root
}

struct Patcher<'p, 'e, 'a> {
    template: &'p Object,
    root: Node,
    values: &'p Node,
    data: &'p dyn Fn() -> &'p Data,
    origin: &'p Origin,
    expansion: &'e mut Expansion<'a>,
    patch_name: &'p str,
}

impl Patcher<'_, '_, '_> {
    fn note(&mut self, reason: &str) {
        self.expansion
            .unknowns
            .push(format!("patch `{}`: {reason}", self.patch_name));
    }

    fn report(
        &mut self,
        rule: RuleId,
        severity: Severity,
        field: Field,
        message: String,
        help: &str,
    ) {
        let mut finding = Finding::new(rule, severity, field, message, help);
        if let Origin::Topology(cluster) = self.origin {
            finding
                .related
                .push((*cluster, "expanded for this Cluster".to_owned()));
        }
        self.expansion.findings.push(finding);
    }

    fn doubt_everything(&mut self, reason: &str) {
        Pointer::parse("/spec/template/spec", self.root.span).doubt(&mut self.root);
        self.note(reason);
    }

    fn is_enabled(&mut self, condition: Field) -> Option<bool> {
        if condition.has_content() == Ok(false) {
            return Some(true);
        }
        let value = self.render(condition)?;
        if value.holds_unknown() {
            self.note(template::NEEDS_VARIABLE);
        }
        (!value.holds_unknown()).then(|| value.as_bool() == Some(true))
    }

    /// The template's output, read as YAML.
    fn render(&mut self, field: Field) -> Option<Node> {
        let text = field.text().ok()?;
        let actions = || {
            text.split("{{")
                .skip(1)
                .filter_map(|rest| rest.split("}}").next())
        };
        // A variable that an extension defines may have a default that no file shows.
        let reads_hidden = |action: &str| {
            let words = action.split(|c: char| !c.is_alphanumeric() && !"._$".contains(c));
            let mut names = words.filter_map(|word| {
                word.trim_start_matches('$')
                    .strip_prefix('.')?
                    .split('.')
                    .next()
            });
            names.any(|name| self.values.get(name).is_none())
        };
        let output = match template::parse(text, Functions::Sprig) {
            _ if actions().any(|action| action.contains("${")) => {
                Err(Failure::Unknown(template::NEEDS_VARIABLE.to_owned()))
            }
            _ if self.values.is_open() && actions().any(reads_hidden) => Err(Failure::Unknown(
                "it reads variables that are not in view".to_owned(),
            )),
            parsed => parsed.and_then(|parsed| parsed.render((self.data)())),
        };
        let reason = match output.map(|output| {
            (
                output.contains("<no value>"),
                yaml::parse_value(&output, field.span()),
            )
        }) {
            Ok((false, Ok(value))) => return Some(value),
            Ok((true, _)) => "its template prints a variable that is not set".to_owned(),
            Ok((_, Err(_))) => "its template's output is not YAML".to_owned(),
            Err(Failure::Limit(excess)) => {
                let message = format!("this template {excess}, so its output was not checked");
                self.report(
                    RuleId::INPUT_LIMIT,
                    Severity::Error,
                    field,
                    message,
                    "make it do less",
                );
                format!("its template {excess}")
            }
            Err(Failure::Syntax(reason) | Failure::Unknown(reason)) => reason,
        };
        self.note(&reason);
        None
    }

    fn value(&mut self, operation: Field) -> Option<Node> {
        let source = operation.get("valueFrom");
        if let Some(value) = operation.get("value").written() {
            return Some(value.clone());
        }
        let variable = source.get("variable");
        if variable.written().is_none() {
            return self.render(source.get("template"));
        }
        let path = variable.str().ok()?;
        let mut value = self.values;
        for key in path.split(['.', '[']) {
            let next = key.strip_suffix(']').map_or_else(
                || value.get(key),
                |index| value.items().get(index.parse::<usize>().ok()?),
            );
            match next {
                Some(next) => value = next,
                None if value.is_unknown()
                    || value.is_open()
                    || path.starts_with("builtin")
                    || self.values.is_open() =>
                {
                    return None;
                }
                None => {
                    let message = format!(
                        "`{path}` has no value and no default, so this patch fails and the Cluster is never reconciled"
                    );
                    self.report(
                        RuleId::CLASS_PATCH_FAILURE,
                        Severity::Error,
                        variable,
                        message,
                        "set the variable, give it a default, or guard the patch with `enabledIf`",
                    );
                    return None;
                }
            }
        }
        Some(value.clone())
    }

    fn operate(&mut self, operation: Field, is_certain: bool) {
        let path = operation.get("path");
        let Ok(text) = path.text() else {
            return self.doubt_everything("a path is not known");
        };
        let pointer = Pointer::parse(text, path.span());
        let mut value = || {
            self.value(operation)
                .unwrap_or(Node::unknown(operation.span()))
        };
        let step = match operation.get("op").str() {
            Ok("add") if is_certain => Operation::Add(value()),
            Ok("replace") if is_certain => Operation::Replace(value()),
            Ok("remove") if is_certain => Operation::Remove,
            _ => Operation::Doubt,
        };
        if let Operation::Add(new) = &step {
            self.warn_of_lost_items(path, &pointer, new);
        }
        self.add_implied_parents(&pointer);
        let Err(missing) = pointer.apply(&mut self.root, step) else {
            return;
        };
        let absent = pointer.prefix(missing.depth);
        absent.doubt(&mut self.root);
        // Another provider's webhook may add the parent as a default.
        if self.template.kind == Kind::Other
            || self.template.partial
            || !text.starts_with("/spec/template/")
        {
            return self.note("its path may be one of the provider's defaults");
        }
        let (kind, absent) = (&self.template.kind_name, absent.keys.join("/"));
        let message = format!(
            "the {kind} has no `/{absent}` when this operation runs, so the patch fails and no \
                Cluster that uses it is reconciled"
        );
        let help = if missing.depth == pointer.keys.len() {
            "use `op: add`, or put the field in the template"
        } else {
            "put that parent in the template, or add it with its content in one operation"
        };
        self.report(
            RuleId::CLASS_PATCH_FAILURE,
            Severity::Error,
            path,
            message,
            help,
        );
    }

    fn add_implied_parents(&mut self, pointer: &Pointer) {
        let is_older = self.template.kind != Kind::Other && self.template.dialect.is_older();
        for depth in (1..=pointer.keys.len()).filter(|&depth| {
            is_older && IMPLIED_IN_V1BETA1.contains(&pointer.keys[depth - 1].as_str())
        }) {
            let parent = pointer.prefix(depth);
            if parent.get(&self.root).is_none()
                && pointer
                    .prefix(depth - 1)
                    .get(&self.root)
                    .is_some_and(|above| above.is_map() && !above.is_open())
            {
                let empty = Node::map(Vec::new(), self.root.span);
                let _ = parent.apply(&mut self.root, Operation::Add(empty));
            }
        }
    }

    fn warn_of_lost_items(&mut self, path: Field, pointer: &Pointer, new: &Node) {
        let is_in_map = pointer
            .keys
            .last()
            .is_some_and(|key| key.parse::<i64>().is_err());
        let Some(old) = pointer.get(&self.root).filter(|_| {
            is_in_map && self.template.kind != Kind::Other && matches!(new.value, Value::List(_))
        }) else {
            return;
        };
        let identity = |item: &Node| {
            item.text_at("path")
                .or(item.text_at("name"))
                .map(str::to_owned)
        };
        let is_kept = |old: &Node| {
            new.items().iter().take(200).any(|new| {
                new.same_value(old) || (identity(old).is_some() && identity(old) == identity(new))
            })
        };
        let lost = old.items().iter().filter(|old| !is_kept(old)).count();
        if let Some(first) = old
            .items()
            .first()
            .map(|first| first.span)
            .filter(|_| lost > 0)
        {
            let message = format!(
                "`add` at a list's own path replaces the list, so it silently loses {}",
                counted(lost, "item")
            );
            self.report(
                RuleId::CLASS_PATCH_REPLACES_LIST,
                Severity::Warning,
                path,
                message,
                "append each item with a path that ends in `/-`, or say `op: replace` if you mean it",
            );
            self.expansion
                .findings
                .last_mut()
                .into_iter()
                .for_each(|finding| {
                    finding
                        .related
                        .push((first, "the list that is replaced".to_owned()))
                });
        }
    }
}
