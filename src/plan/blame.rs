//! Traces a change in a patched template back to the line that a person edited.

use std::collections::BTreeSet;

use super::entry::Reason;
use crate::model::{Field, Object};
use crate::source::Span;
use crate::view::{self, Change, Class, Stored, TemplateUse, Topology, Worker, rollouts};
use crate::yaml::Node;

/// One template, as one part of a Cluster uses it.
#[derive(Clone, Copy)]
pub struct Use<'a> {
    pub topology: Topology<'a>,
    pub class: Option<Class<'a>>,
    /// `None` for the control plane.
    pub entry: Option<Worker<'a>>,
    pub template: Option<TemplateUse<'a>>,
    pub patched: Option<&'a Object>,
}

impl<'a> Use<'a> {
    fn owner(self) -> Field<'a> {
        self.entry
            .map_or(self.topology.control_plane(), |entry| entry.field)
    }

    /// The class's patches that may reach this template.
    fn patches(self) -> Vec<Field<'a>> {
        let selects = |definition: Field| {
            let selector = definition.get("selector");
            self.template
                .is_some_and(|used| used.is_selected_by(selector) != Ok(false))
        };
        let patches = self
            .class
            .into_iter()
            .flat_map(|class| class.patches().items());
        patches
            .filter(|patch| is_external(*patch) || patch.get("definitions").items().any(selects))
            .collect()
    }

    /// Where a variable's value comes from, nearest first.
    fn variable_lists(self) -> impl Iterator<Item = Field<'a>> {
        let given = [Topology::overrides(self.owner()), self.topology.variables()];
        given.into_iter().chain(self.class.map(Class::variables))
    }

    fn variable(self, name: &str) -> Field<'a> {
        let item = self
            .variable_lists()
            .find_map(|list| list.item_named("name", name).ok());
        match item {
            Some(item) if item.get("schema").written().is_some() => {
                item.at("schema.openAPIV3Schema.default")
            }
            Some(item) => item.get("value"),
            None => self.topology.variables().nothing(),
        }
    }
}

fn is_external(patch: Field) -> bool {
    view::Layout::ExternalPatch
        .at(patch.get("external"), "generatePatchesExtension")
        .is_set()
        == Ok(true)
}

fn mentions(node: &Node, word: &str) -> bool {
    let holds_word = |text: &str| {
        text.split(|c: char| !c.is_alphanumeric() && c != '_' && c != '-')
            .any(|own| own == word)
    };
    node.text().is_some_and(holds_word) || node.children().any(|child| mentions(child, word))
}

struct Edit<'a> {
    change: Change<'a>,
    /// What was edited, such as "variable zone".
    source: String,
    /// The patches through which it reaches the template.
    patches: Vec<Span>,
}

/// Every edit that can reach one template of a Cluster.
pub struct Edits<'a> {
    list: Vec<Edit<'a>>,
    /// The first of those that choose the class, the worker class or the template.
    choice: Option<Edit<'a>>,
    /// Whether another choice can matter in ways that `list` does not show.
    hides_choice: bool,
}

fn differences<'a>(new: Field<'a>, old: Field<'a>, label: &str) -> Vec<Change<'a>> {
    match (new.written(), old.written()) {
        (Some(now), Some(before)) if now.same_value(before) => Vec::new(),
        _ => view::changes(&Stored::written(new), &Stored::written(old), label),
    }
}

impl<'a> Edits<'a> {
    /// `written` holds the new and the old template, before their patches.
    pub fn between(
        now: Use<'a>,
        before: Use<'a>,
        written: Option<(&'a Object, &'a Object)>,
    ) -> Self {
        let class = format!(
            "class {}",
            now.topology.class_name().text().unwrap_or_default()
        );
        let mut choices = differences(
            now.topology.class_name(),
            before.topology.class_name(),
            "class",
        );
        choices.extend(differences(
            now.owner().get("class"),
            before.owner().get("class"),
            "worker class",
        ));
        if let Some((new, old)) = now.template.zip(before.template) {
            choices.extend(rollouts::reference_changes(
                new.reference.0,
                old.reference.0,
                "templateRef",
            ));
        }
        let mut edits = Self {
            list: Vec::new(),
            choice: choices.into_iter().next().map(|change| Edit {
                source: change.to_string(),
                change,
                patches: Vec::new(),
            }),
            hides_choice: written.is_none(),
        };
        if let Some((new, old)) = written.filter(|(new, old)| !new.root.same_value(&old.root)) {
            let source = format!("{class}, template {}", new.name);
            edits.add(rollouts::template_changes(new, old), &source, &[]);
        }
        edits.add_patches(now, before, &class);
        edits.add_values(now, before);
        edits
    }

    fn add(&mut self, changes: Vec<Change<'a>>, source: &str, patches: &[Field]) {
        self.list.extend(changes.into_iter().map(|change| Edit {
            change,
            source: source.to_owned(),
            patches: patches.iter().map(|patch| patch.value_span()).collect(),
        }));
    }

    fn add_patches(&mut self, now: Use<'a>, before: Use<'a>, class: &str) {
        let (Some(new), Some(old)) = (now.class, before.class) else {
            return;
        };
        let reaching = [now.patches(), before.patches()].concat();
        let names: BTreeSet<&str> = reaching
            .iter()
            .filter_map(|patch| patch.get("name").text().ok())
            .collect();
        for name in names {
            let [patch, former] = [new, old].map(|class| {
                class
                    .patches()
                    .item_named("name", name)
                    .unwrap_or(class.patches().nothing())
            });
            let [new, old] = [patch, former].map(|patch| {
                let mut stored = Stored::written(patch);
                stored.take("description");
                // A selector follows its template to the next API version.
                stored.remove_all(|key, _| key == "apiVersion");
                // The extension's own key differs between API versions, so it is compared apart.
                stored.take("external");
                stored
            });
            let mut changes = view::changes(&new, &old, "");
            let [extension, was] = [patch, former].map(|patch| {
                view::Layout::ExternalPatch.at(patch.get("external"), "generatePatchesExtension")
            });
            changes.extend(differences(extension, was, "extension"));
            changes.extend(differences(
                patch.at("external.settings"),
                former.at("external.settings"),
                "settings",
            ));
            let written: Vec<Field> = [patch, former]
                .into_iter()
                .filter(|patch| patch.written().is_some())
                .collect();
            self.add(changes, &format!("{class}, patch {name}"), &written);
        }
        let mut order = differences(new.patches(), old.patches(), "patches");
        order.retain(|change| change.label == "patches");
        self.add(order, class, &reaching);
    }

    /// The variables and builtins that a patch reads.
    fn add_values(&mut self, now: Use<'a>, before: Use<'a>) {
        let patches = [now.patches(), before.patches()].concat();
        let lists = now.variable_lists().chain(before.variable_lists());
        let names: BTreeSet<&str> = lists
            .flat_map(Field::items)
            .filter_map(|item| item.get("name").text().ok())
            .collect();
        let is_class_unseen = now.class.is_none() || before.class.is_none();
        for name in names {
            let changes = differences(now.variable(name), before.variable(name), "value");
            if changes.is_empty() {
                continue;
            }
            let mut readers = patches.clone();
            readers.retain(|patch| is_external(*patch) || reads(*patch, name));
            if is_class_unseen || !readers.is_empty() {
                self.add(changes, &format!("variable {name}"), &readers);
            }
        }
        let network = |used: Use<'a>| used.topology.0.object.spec().get("clusterNetwork");
        let of_cluster = |used: Use<'a>, key| used.topology.0.object.metadata().get(key);
        let of_part = |used: Use<'a>, key| used.owner().get("metadata").get(key);
        let metadata = ["labels", "annotations"].into_iter().flat_map(|key| {
            [
                (key, of_cluster(now, key), of_cluster(before, key)),
                (key, of_part(now, key), of_part(before, key)),
            ]
        });
        let builtins = [
            (
                "replicas",
                now.owner().get("replicas"),
                before.owner().get("replicas"),
            ),
            ("version", now.topology.version(), before.topology.version()),
            ("network", network(now), network(before)),
        ];
        for (name, new, old) in builtins.into_iter().chain(metadata) {
            let mut readers = patches.clone();
            readers.retain(|patch| reads(*patch, "builtin") && reads(*patch, name));
            if !readers.is_empty() {
                self.add(
                    differences(new, old, name),
                    &format!("builtin {name}"),
                    &readers,
                );
            }
        }
    }

    /// Each source of edits once, with what is said of its effect.
    pub fn all(&self, effect: &str) -> Vec<Reason> {
        let mut reasons: Vec<Reason> = Vec::new();
        for edit in &self.list {
            reasons.push(Reason::new(
                edit.change.new,
                format!("{} changed; {effect}", edit.source),
            ));
        }
        reasons.dedup_by(|next, last| next.message == last.message);
        if let Some(choice) = self.choice.as_ref().filter(|_| self.hides_choice) {
            reasons.push(Reason::new(
                choice.change.new,
                format!("{}; {effect}", choice.source),
            ));
        }
        reasons
    }

    /// A reason for each certain change, at the edit that most likely made it.
    pub fn behind(&self, changes: &[Change]) -> Vec<Reason> {
        let reason = |change: &Change| match self.cause(change) {
            Some(edit) => Reason::new(edit.change.new, format!("{}: {change}", edit.source)),
            None => Reason::new(change.new, change.to_string()),
        };
        changes
            .iter()
            .filter(|change| change.is_certain())
            .map(reason)
            .collect()
    }

    fn cause(&self, change: &Change) -> Option<&Edit<'a>> {
        let places = [change.new, change.old].map(|field| field.written().map(|node| node.span));
        let covers = |span: Span| places.iter().flatten().any(|place| span.contains(*place));
        let is_copied = |edit: &&Edit| {
            let sides = [edit.change.new, edit.change.old];
            sides
                .iter()
                .any(|side| side.written().is_some_and(|node| covers(node.span)))
        };
        let is_patched = |edit: &&Edit| edit.patches.iter().copied().any(covers);
        let edits = || self.list.iter();
        // After a switch to another class or template, the switch is the line that was edited.
        let found = self.choice.as_ref().or_else(|| edits().find(is_copied));
        found
            .or_else(|| edits().find(is_patched))
            .or(self.list.first())
    }
}

fn reads(patch: Field, word: &str) -> bool {
    patch.written().is_some_and(|node| mentions(node, word))
}
