//! Applies a class's patches, in order, to one template.

use std::cell::OnceCell;

use rustc_hash::FxHashSet;

use super::blanks::Blank;
use super::hidden_path;
use super::stored::Stored;
use super::values::{self, Fault, Trouble};
use crate::expand::json_patch::{Operation, Pointer};
use crate::grammar::spelling::counted;
use crate::grammar::version::Release;
use crate::model::{Doubt, Field, Finding, Kind, Message, Object, Origin, RuleId, Severity};
use crate::tables::{providers, support};
use crate::template::{self, Data};
use crate::view::{Class, Layout, Slot, TemplateUse};
use crate::yaml::Node;

/// What patching has to say besides its result.
#[derive(Default)]
pub struct Notes {
    pub findings: Vec<Finding>,
    pub unknowns: Vec<String>,
    pub blanks: Vec<Blank>,
}

pub fn patch(
    template: &Object,
    class: Class,
    used: TemplateUse,
    values: &Node,
    capi: Release,
    notes: &mut Notes,
) -> Node {
    let mut patcher = Patcher {
        class,
        template,
        stored: Stored::of(template, capi),
        values,
        data: OnceCell::new(),
        capi,
        notes,
        patch_name: "",
    };
    if class.patches().closed().is_err() {
        patcher.doubt_everything("the class's patches are not all known");
    }
    for patch in class.patches().items() {
        patcher.apply(patch, used);
    }
    // Until 1.11 the webhooks drop a null, and a provider's may still.
    if template.kind != Kind::Other && capi >= Release::v1(11) {
        let patched = template.with_root(patcher.stored.root.clone());
        patcher.report_nulls(patched.spec().at("template.spec"));
    }
    let mut root = patcher.stored.into_root();
    if used.slot == Slot::ControlPlane
        && class
            .template(Slot::ControlPlaneMachines)
            .reference
            .0
            .node()
            .is_ok()
    {
        restore_machine_metadata(&mut root, template);
    }
    root
}

/// The controller keeps the machines' metadata as it was before the patches.
fn restore_machine_metadata(root: &mut Node, template: &Object) {
    const MACHINES: &str = "spec.template.spec.machineTemplate";
    if let Some(machines) = root.at_mut(MACHINES) {
        machines.remove("metadata");
        if let Some(written) = template
            .root
            .at(MACHINES)
            .and_then(|machines| machines.entry("metadata"))
        {
            machines.put(written.clone());
        }
    }
}

struct Patcher<'p> {
    class: Class<'p>,
    template: &'p Object,
    stored: Stored,
    values: &'p Node,
    /// The same values, once a template needs them.
    data: OnceCell<Data<'p>>,
    capi: Release,
    notes: &'p mut Notes,
    patch_name: &'p str,
}

impl<'p> Patcher<'p> {
    fn apply(&mut self, patch: Field<'p>, used: TemplateUse) {
        self.patch_name = patch.get("name").text().unwrap_or_default();
        let definitions = patch.get("definitions");
        let is_external = Layout::ExternalPatch
            .at(patch.get("external"), "generatePatchesExtension")
            .is_set()
            != Ok(false);
        let is_selected = |definition: &Field| used.is_selected_by(definition.get("selector"));
        let selected: Vec<Field> = definitions
            .items()
            .filter(|definition| is_selected(definition) != Ok(false))
            .collect();
        let is_vague = definitions.closed().is_err()
            || selected
                .iter()
                .any(|definition| definition.get("jsonPatches").closed().is_err());
        if !is_external && !is_vague && selected.is_empty() {
            return;
        }
        let is_converted = used.reference.0.get("apiVersion").text().ok()
            != self.template.root.text_at("apiVersion");
        match self.is_enabled(patch.get("enabledIf")) {
            Some(false) => {}
            _ if is_external => self.doubt_everything("an extension makes it"),
            _ if is_vague => self.doubt_everything("its operations are not all known"),
            _ if is_converted => {
                self.doubt_everything("it applies to another API version of the template")
            }
            enabled => {
                for definition in selected {
                    let is_certain = enabled.is_some() && is_selected(&definition).is_ok();
                    for operation in definition.get("jsonPatches").items() {
                        self.operate(operation, is_certain);
                    }
                }
            }
        }
    }

    fn note(&mut self, reason: &str) {
        self.notes
            .unknowns
            .push(format!("patch `{}`: {reason}", self.patch_name));
    }

    fn report(&mut self, field: Field, fault: Fault) -> &mut Finding {
        let mut finding = Finding::new(fault.rule, fault.severity, field, fault.message);
        if let Origin::Topology(cluster) = self.template.origin
            && field.object.origin != self.template.origin
        {
            finding
                .related
                .push((cluster, "expanded for this Cluster".to_owned()));
        }
        let position = self.notes.findings.len();
        self.notes.findings.push(finding);
        &mut self.notes.findings[position]
    }

    fn doubt_everything(&mut self, reason: &str) {
        let root = &mut self.stored.root;
        Pointer::parse("/spec/template/spec", root.span).doubt(root);
        self.note(reason);
    }

    /// The value, or else an unknown one and the reason for it.
    fn settle(&mut self, field: Field, outcome: Result<Node, Trouble>) -> Node {
        match outcome {
            Ok(value) => return value,
            Err(Trouble::Unknown(reason)) => self.note(&reason),
            Err(Trouble::Fault(fault)) => _ = self.report(field, fault),
        }
        Node::unknown(field.span())
    }

    fn render(&mut self, field: Field) -> Node {
        let output = values::render(
            field,
            self.data.get_or_init(|| Data::new(self.values, self.capi)),
        );
        self.settle(field, output)
    }

    fn is_enabled(&mut self, condition: Field) -> Option<bool> {
        if condition.has_content() == Ok(false) {
            return Some(true);
        }
        let value = self.render(condition);
        if !value.holds_unknown() {
            return Some(value.as_bool() == Some(true));
        }
        if value.text().is_some() {
            self.note(template::NEEDS_VARIABLE);
        }
        None
    }

    fn value(&mut self, operation: Field) -> Node {
        let [variable, template] =
            ["valueFrom.variable", "valueFrom.template"].map(|path| operation.at(path));
        if let Some(value) = operation
            .get("value")
            .written()
            .filter(|value| !value.is_null())
        {
            return value.clone();
        }
        if variable.written().is_some() {
            let value = self.settle(variable, values::variable(variable, self.values));
            self.notes
                .blanks
                .extend(Blank::of_variable(variable, &value));
            return value;
        }
        self.notes
            .blanks
            .extend(Blank::in_template(template, self.values));
        let output = self.render(template);
        if values::lacks_a_value(&output) && !values::reads_undefined(template, self.class) {
            let fault = Fault {
                rule: RuleId::CLASS_PATCH_FAILURE,
                severity: Severity::Warning,
                message: Message::new(
                    "unset-variable",
                    format!(
                        "this template prints a variable that is not set, so the object gets the text `{}`",
                        template::NO_VALUE
                    ),
                    "set the variable, give it a default, or guard its use with `if` or `enabledIf`",
                ),
            };
            self.report(template, fault);
        }
        output
    }

    fn operate(&mut self, operation: Field, is_certain: bool) {
        let path = operation.get("path");
        let Ok(text) = path.text() else {
            return self.doubt_everything("a path is not known");
        };
        let pointer = Pointer::parse(text, path.span());
        let step = match operation.get("op").str() {
            Ok("add") if is_certain => Operation::Add(self.value(operation)),
            Ok("replace") if is_certain => Operation::Replace(self.value(operation)),
            Ok("remove") if is_certain => Operation::Remove,
            _ => Operation::Doubt,
        };
        if let Some(fault) =
            hidden_path::fault(&pointer, &self.stored.root, self.template, self.capi)
        {
            self.report(path, fault).doubt(Doubt::PatchMayAddField);
        }
        if let Operation::Add(new) = &step {
            self.warn_of_lost_items(path, &pointer, new);
        }
        let Err(missing) = pointer.apply(&mut self.stored.root, step) else {
            return;
        };
        let absent = pointer.prefix(missing.depth);
        absent.doubt(&mut self.stored.root);
        // Another provider's webhook may add the parent as a default.
        let is_providers = self.template.kind == Kind::Other;
        if (is_providers && !providers::never_adds(self.template, &absent.keys))
            || self.template.partial
            || !text.starts_with("/spec/template/")
        {
            return self.note("its path may be one of the provider's defaults");
        }
        let (kind, place) = (&self.template.kind_name, absent.keys.join("/"));
        let was_written = absent.get(&self.template.root).is_some();
        let (cause, help) = if was_written
            && absent
                .get(&Stored::of(self.template, self.capi).root)
                .is_none()
        {
            (
                " as it is stored from Cluster API 1.11 on",
                "storage loses what is empty or retired: add that parent with its content in one operation",
            )
        } else if missing.depth == pointer.keys.len() {
            ("", "use `op: add`, or put the field in the template")
        } else {
            (
                "",
                "put that parent in the template, or add it with its content in one operation",
            )
        };
        let message = format!(
            "the {kind}{cause} has no `/{place}` when this operation runs, so the patch fails and no Cluster that uses it is reconciled"
        );
        self.report(
            path,
            Fault {
                rule: RuleId::CLASS_PATCH_FAILURE,
                severity: Severity::Error,
                message: Message::new("missing-path", message, help),
            },
        )
        .doubt_if(is_providers, Doubt::ProviderMayDefault);
    }

    fn warn_of_lost_items(&mut self, path: Field, pointer: &Pointer, new: &Node) {
        let is_in_map = pointer
            .keys
            .last()
            .is_some_and(|key| key.parse::<i64>().is_err());
        if !is_in_map || self.template.kind == Kind::Other || !new.is_list() {
            return;
        }
        let old = pointer.get(&self.stored.root).map_or(&[][..], Node::items);
        let kept: FxHashSet<String> = new.items().iter().map(identity).collect();
        let lost = old
            .iter()
            .filter(|item| !kept.contains(&identity(item)))
            .count();
        if lost > 0 {
            let first = old[0].span;
            let fault = Fault {
                rule: RuleId::CLASS_PATCH_REPLACES_LIST,
                severity: Severity::Warning,
                message: Message::new(
                    "replaced",
                    format!(
                        "`add` at a list's own path replaces the list, so it silently loses {}",
                        counted(lost, "item")
                    ),
                    "append each item with a path that ends in `/-`, or say `op: replace` if you mean it",
                ),
            };
            self.report(path, fault)
                .related
                .push((first, "the list that is replaced".to_owned()));
        }
    }

    /// The stored template has no null, so each is a patch's, and server-side apply keeps it.
    fn report_nulls(&mut self, field: Field) {
        for child in field.entries().chain(field.items()) {
            if child.name().is_empty() || child.is_set() != Ok(false) {
                self.report_nulls(child);
                continue;
            }
            let fault = Fault {
                rule: RuleId::CLASS_PATCH_FAILURE,
                severity: Severity::Error,
                message: Message::new(
                    "null",
                    format!(
                        "a patch makes `{}` null, so from Cluster API 1.11 the topology controller cannot create the object",
                        child.name()
                    ),
                    "empty output is null: guard the patch with `enabledIf`, or leave the key out with `if`",
                ),
            };
            // v1beta2 came with 1.11.
            let is_old = self.class.0.dialect.is_older() && self.is_cluster_older_than_supported();
            self.report(child, fault)
                .doubt_if(is_old, Doubt::OlderCluster);
        }
    }

    fn is_cluster_older_than_supported(&self) -> bool {
        let version = self.values.text_at("builtin.cluster.topology.version");
        let oldest = support::kubernetes_for(self.capi).and_then(|releases| releases.first);
        version
            .and_then(Release::parse)
            .zip(oldest)
            .is_some_and(|(release, oldest)| release < oldest)
    }
}

/// What tells one item of a list from another.
fn identity(item: &Node) -> String {
    match item.text_at("path").or(item.text_at("name")) {
        Some(name) => name.to_owned(),
        None => item.to_json().to_string(),
    }
}
