//! Merges a release's values, and then a chart's defaults. The winning layer keeps its place in its file.

use smol_str::SmolStr;

use super::chart::{Chart, Dependency};
use super::set;
use crate::source::{FileId, Span};
use crate::template::{Conversion, Form, Hole, Map, Placeholders, Slot, Trace, Value};
use crate::yaml::Node;

const GLOBAL: &str = "global";

/// One source of values. A later one wins.
#[derive(Clone)]
pub enum Layer {
    File(FileId),
    /// A file of a chart from a registry, by its name.
    OfChart(String),
    /// Values within another object.
    Inline(Node, Placeholders),
    /// As `--set` or `--set-string` takes them, with the places of the key and of the value.
    Set {
        text: String,
        keeps_text: bool,
        spans: [Span; 2],
    },
    /// Values that cannot be seen, and may replace any.
    Unseen(Hole),
}

impl Layer {
    pub fn file(&self) -> Option<FileId> {
        match self {
            Self::File(id) => Some(*id),
            _ => None,
        }
    }
}

/// The user's values, without the defaults.
pub struct Given {
    pub values: Value,
    /// The trees that went in.
    pub written: Vec<Node>,
}

impl Default for Given {
    fn default() -> Self {
        Self {
            values: Map::default().into(),
            written: Vec::new(),
        }
    }
}

impl Given {
    pub fn add_tree(&mut self, node: &Node, placeholders: Placeholders) {
        if node.is_unknown() {
            return self.add_unseen(Hole::of(node.text()));
        }
        if let Some(values) = self.values.as_map().filter(|_| node.is_map()) {
            let added = Conversion::of_file(placeholders).map(node);
            overlay(&mut values.borrow_mut(), added);
            self.written.push(node.clone());
        }
    }

    pub fn add_unseen(&mut self, cause: Hole) {
        self.values = Value::from(Map {
            opening: Some(cause),
            ..Map::default()
        });
    }

    pub fn add_assignments(&mut self, text: &str, keeps_text: bool, spans: [Span; 2]) {
        if set::assign(text, keeps_text, spans, &mut self.values).is_none() {
            self.add_unseen(Hole::of(text));
        }
    }
}

/// Maps merge, and all else replaces. A null stays, to delete a default later.
fn overlay(below: &mut Map, above: Map) {
    if above.is_open() {
        *below = above;
        return;
    }
    for (key, mut slot) in above.entries {
        let old = below.peek(&key);
        match (old.as_ref().map(|old| &old.form), slot.value.as_map()) {
            (Some(Form::Map(old)), Some(new)) => {
                let mut merged = old.take();
                overlay(&mut merged, new.take());
                slot.value = Value::from(merged).with_trace(slot.value.trace);
            }
            (Some(Form::Unknown(hole)), Some(_)) => open(&slot.value, *hole),
            _ => {}
        }
        below.entries.insert(key, slot);
    }
}

/// Lets a map, and each map in it, have more keys.
fn open(value: &Value, cause: Hole) {
    if let Some(map) = value.as_map() {
        let mut map = map.borrow_mut();
        map.opening = Some(cause);
        for (key, slot) in &map.entries {
            open(&slot.value, Hole::of((cause, key)));
        }
    }
}

/// Adds the defaults that `values` does not replace. Nulls under `spared` are left for a subchart's defaults.
fn fill(values: &mut Map, defaults: Map, spared: &dyn Fn(&str) -> bool, deletes: bool) {
    let opening = defaults.opening;
    for (key, default) in defaults.entries {
        let deletes = deletes && !spared(&key);
        let Some(own) = values.entries.get(&key) else {
            let is_dropped = default.value.is_nil() && deletes;
            if !values.is_open() && !is_dropped {
                drop_nulls(&default.value, deletes);
                values.entries.insert(key, default);
            }
            continue;
        };
        if let (Some(own), Some(default)) = (own.value.as_map(), default.value.as_map()) {
            fill(&mut own.borrow_mut(), default.take(), &|_| false, deletes);
        } else if own.value.is_nil() && deletes {
            let null = own.value.trace.origin();
            values.entries.remove(&key);
            values.deleted.extend(null.map(|null| (key, null)));
        }
    }
    values.opening = values.opening.or(opening);
}

/// Helm 4 leaves a default that is null out. What a template prints for it still leads there.
fn drop_nulls(value: &Value, deletes: bool) {
    let Some(map) = value.as_map().filter(|_| deletes) else {
        return;
    };
    let map = &mut *map.borrow_mut();
    map.entries.retain(|key, slot| {
        drop_nulls(&slot.value, true);
        let null = slot.value.trace.origin().filter(|_| slot.value.is_nil());
        map.deleted.extend(null.map(|null| (key.clone(), null)));
        !slot.value.is_nil()
    });
}

fn defaults_of(chart: &Chart) -> Map {
    let mut defaults = Map::default();
    for document in chart.defaults.iter().filter(|root| root.is_map()) {
        let added = Conversion::of_file(Placeholders::Text).map(document);
        if defaults.entries.is_empty() {
            defaults = added;
        } else {
            overlay(&mut defaults, added);
        }
    }
    defaults
}

/// A chart that is rendered, with its values.
pub struct Scoped<'a> {
    pub chart: &'a Chart,
    pub values: Value,
    pub subcharts: Vec<Scoped<'a>>,
    /// It depends on a chart that is not at hand, or that may be off.
    pub is_partial: bool,
}

impl<'a> Scoped<'a> {
    /// `defaults` take the place of the chart's own.
    pub fn new(chart: &'a Chart, values: Value, defaults: Option<Map>) -> Self {
        let mut scoped = Self {
            chart,
            values,
            subcharts: Vec::new(),
            is_partial: false,
        };
        let Some(own) = scoped.values.as_map() else {
            return scoped;
        };
        let is_subchart = |key: &str| chart.dependencies.iter().any(|it| it.key == key);
        fill(
            &mut own.borrow_mut(),
            defaults.unwrap_or_else(|| defaults_of(chart)),
            &is_subchart,
            true,
        );
        for dependency in &chart.dependencies {
            let inner = values_for(dependency, &own.borrow());
            let subchart = (dependency.chart.as_ref()).map(|it| Self::new(it, inner.clone(), None));
            let slot = Slot::new(Trace::None, inner.clone());
            let before = own
                .borrow_mut()
                .entries
                .insert(dependency.key.clone(), slot);
            match (is_enabled(dependency, &scoped.values), subchart) {
                (Some(true), Some(subchart)) => {
                    import(dependency, &inner, &mut own.borrow_mut());
                    scoped.is_partial |= subchart.is_partial;
                    scoped.subcharts.push(subchart);
                }
                (Some(false), _) => {
                    let entries = &mut own.borrow_mut().entries;
                    entries.remove(&dependency.key);
                    entries.extend(before.map(|slot| (dependency.key.clone(), slot)));
                }
                _ => {
                    open(&inner, Hole::of(&dependency.key));
                    scoped.is_partial = true;
                }
            }
        }
        scoped
    }

    /// It and all the charts below it.
    pub fn all(&self) -> Vec<&Self> {
        let below = self.subcharts.iter().flat_map(Self::all);
        [self].into_iter().chain(below).collect()
    }
}

/// A subchart sees its own key, and the globals, where the parent's win.
fn values_for(dependency: &Dependency, parent: &Map) -> Value {
    let copy_of = |key: &str| match parent.peek(key).map(|value| value.deep_copy().form) {
        Some(Form::Map(map)) => map.take(),
        Some(Form::Unknown(hole)) => Map {
            opening: Some(hole),
            ..Map::default()
        },
        _ => Map::default(),
    };
    let (mut own, mut shared) = (copy_of(&dependency.key), Map::default());
    shared.insert(GLOBAL, copy_of(GLOBAL));
    overlay(&mut own, shared);
    own.into()
}

fn at(values: &Value, path: &str) -> Option<Value> {
    path.split('.')
        .try_fold(values.clone(), |value, key| match value.as_map() {
            Some(map) => map.borrow().get(key),
            None => value.is_unknown().then(|| value.clone()),
        })
}

/// The first condition that is a boolean decides, and else the tags. `None` if that is not known.
fn is_enabled(dependency: &Dependency, values: &Value) -> Option<bool> {
    let conditions = dependency.entry.text_at("condition").unwrap_or_default();
    for value in conditions
        .trim()
        .split(',')
        .filter_map(|path| at(values, path))
    {
        match value.form {
            Form::Bool(is_on) => return Some(is_on),
            _ if value.is_unknown() && !conditions.is_empty() => return None,
            _ => {}
        }
    }
    let tags = dependency.entry.get("tags").map_or(&[][..], Node::items);
    let tag = |tag: &Node| at(values, &format!("tags.{}", tag.text()?));
    let set: Vec<Value> = tags.iter().filter_map(tag).collect();
    let any_is = |wanted| set.iter().any(|value| value.form == Form::Bool(wanted));
    (any_is(true) || !set.iter().any(Value::is_unknown)).then(|| any_is(true) || !any_is(false))
}

/// `import-values` gives the parent further defaults.
fn import(dependency: &Dependency, child: &Value, parent: &mut Map) {
    let imports = dependency.entry.get("import-values");
    for entry in imports.map_or(&[][..], Node::items) {
        let (from, to) = match (entry.text(), entry.text_at("child")) {
            (Some(name), _) => (format!("exports.{name}"), "."),
            (_, Some(from)) => (from.to_owned(), entry.text_at("parent").unwrap_or(".")),
            _ => continue,
        };
        let Some(mut imported) = at(child, &from).map(|value| value.deep_copy()) else {
            continue;
        };
        for key in to.rsplit('.').filter(|key| !key.is_empty()).take(32) {
            let mut holder = Map::default();
            holder.insert(key, imported);
            imported = holder.into();
        }
        if let Some(imported) = imported.as_map() {
            fill(parent, imported.take(), &|_| false, false);
        }
    }
}

/// The keys that Helm itself reads at the top of a chart's values.
pub fn is_helms_own(key: &SmolStr) -> bool {
    key == GLOBAL || key == "tags"
}
