//! An object as the management cluster stores it: in the newest API version, without what is empty.
//! Each value keeps the field that it was written at.

use std::collections::BTreeMap;

use smol_str::SmolStr;

use crate::grammar::duration;
use crate::model::{Field, Object, Skip};
use crate::tables::moves::{self, Conversion, EACH, Move};
use crate::tables::stored::{self, Verb};
use crate::yaml::{Entry, Node};

#[derive(Clone, Debug)]
pub struct Stored<'a> {
    pub field: Field<'a>,
    pub(super) value: Value<'a>,
    /// More may be added to this map or list.
    pub(super) is_open: bool,
}

#[derive(Clone, Debug)]
pub(super) enum Value<'a> {
    Absent,
    /// Nothing is known of it.
    Opaque,
    /// Text with something in it that is yet to be filled in.
    Pending(SmolStr),
    Text(SmolStr),
    Number(f64),
    Bool(bool),
    List(Vec<Stored<'a>>),
    Map(BTreeMap<&'a str, Stored<'a>>),
}

impl<'a> Stored<'a> {
    /// The whole object, with v1beta2's or v1beta4's names whichever version it is written in.
    pub fn of(object: &'a Object) -> Self {
        let mut root = Self::written(object.root());
        if object.dialect.is_older() {
            for row in moves::of_kind(object.kind).iter() {
                root.apply(row, 0);
            }
        }
        root
    }

    /// The same, without the values that only spell out a default.
    pub fn without_defaults(object: &'a Object) -> Self {
        let mut root = Self::of(object);
        for row in stored::rows_for(object).filter(|row| row.verb == Verb::Same) {
            root.remove_text(&row.keys, row.operand);
        }
        root
    }

    fn remove_text(&mut self, keys: &[&'a str], text: &str) {
        match (&mut self.value, keys) {
            (Value::List(items), [EACH, rest @ ..]) => {
                items
                    .iter_mut()
                    .for_each(|item| item.remove_text(rest, text));
            }
            (Value::Map(members), [key]) => {
                members.retain(|name, member| *name != *key || member.field.text() != Ok(text));
            }
            (Value::Map(members), [key, rest @ ..]) => {
                if let Some(member) = members.get_mut(*key) {
                    member.remove_text(rest, text);
                }
            }
            _ => {}
        }
    }

    /// A value with the names that it is written with.
    pub fn written(field: Field<'a>) -> Self {
        let value = match field.node() {
            Err(Skip::Absent) => Value::Absent,
            Err(Skip::Unknown) => Value::Opaque,
            Ok(node) if node.is_list() => Value::List(field.items().map(Self::written).collect()),
            Ok(node) if node.is_map() => {
                let members = field.entries();
                Value::Map(members.map(|at| (at.name(), Self::written(at))).collect())
            }
            Ok(node) => match (node.text(), node.as_bool(), node.as_number()) {
                (None, ..) => Value::Opaque,
                (_, Some(flag), _) => Value::Bool(flag),
                (_, _, Some(number)) => Value::Number(number.float()),
                (Some(text), ..) if node.is_unknown() => Value::Pending(text.into()),
                (Some(text), ..) => Value::Text(text.into()),
            },
        };
        let is_open = matches!(value, Value::List(_) | Value::Map(_)) && field.closed().is_err();
        Self {
            field,
            value,
            is_open,
        }
    }

    fn new(field: Field<'a>, value: Value<'a>) -> Self {
        Self {
            field,
            value,
            is_open: false,
        }
    }

    /// What stands for a key that this value lacks.
    pub(super) fn missing(&self, key: &'a str) -> Self {
        let is_absent = matches!(self.value, Value::Map(_) | Value::Absent) && !self.is_open;
        let value = if is_absent {
            Value::Absent
        } else {
            Value::Opaque
        };
        Self::new(self.field.get(key), value)
    }

    /// A copy of the value at a dotted path.
    pub fn at(&self, path: &'a str) -> Self {
        let (key, rest) = path.split_once('.').unwrap_or((path, ""));
        match &self.value {
            _ if path.is_empty() => self.clone(),
            Value::Map(members) if members.contains_key(key) => members[key].at(rest),
            _ => self.missing(key).at(rest),
        }
    }

    /// The same as a tree, in which each value is shown where it was written.
    pub fn to_node(&self) -> Node {
        let span = self.field.value_span();
        let mut node = match &self.value {
            Value::Absent => Node::from_json(&serde_json::Value::Null, span),
            Value::Opaque | Value::Pending(_) => Node::unknown(span),
            Value::Text(text) => Node::string(text, span),
            Value::Number(number) => Node::from_json(&(*number).into(), span),
            Value::Bool(flag) => Node::from_json(&(*flag).into(), span),
            Value::List(items) => Node::list(items.iter().map(Self::to_node).collect(), span),
            Value::Map(members) => {
                let is_kept =
                    |member: &Self| !member.is_empty() || matches!(member.value, Value::Text(_));
                let kept = members.iter().filter(|(_, member)| is_kept(member));
                let entries = kept.map(|(key, member)| {
                    Entry::new(*key, member.field.key().span(), member.to_node())
                });
                Node::map(entries.collect(), span)
            }
        };
        if self.is_open {
            node.open();
        }
        node
    }

    /// Whether anything is stored at a path, which may have positions in it.
    pub fn has(&self, keys: &[&str]) -> bool {
        let Some((key, rest)) = keys.split_first() else {
            return !self.is_empty();
        };
        let next = match &self.value {
            Value::Map(members) => members.get(*key),
            Value::List(items) => key.parse().ok().and_then(|at: usize| items.get(at)),
            Value::Opaque | Value::Pending(_) => return true,
            _ => None,
        };
        next.is_some_and(|next| next.has(rest))
    }

    /// Removes the value at a dotted path, and returns it.
    pub fn take(&mut self, path: &'a str) -> Self {
        let keys: Vec<&str> = path.split('.').collect();
        self.take_keys(&keys).unwrap_or_else(|| self.at(path))
    }

    /// Removes each value that `is_unwanted` accepts, given its key and text, at any depth.
    pub fn remove_all(&mut self, is_unwanted: fn(&str, &str) -> bool) {
        match &mut self.value {
            Value::List(items) => items.iter_mut().for_each(|at| at.remove_all(is_unwanted)),
            Value::Map(members) => members.retain(|key, member| {
                member.remove_all(is_unwanted);
                !member.field.text().is_ok_and(|text| is_unwanted(key, text))
            }),
            _ => {}
        }
    }

    /// Removes the value at a dotted path if it only spells out `default`.
    pub fn remove_default(&mut self, path: &'a str, default: &str) {
        if self.at(path).field.text() == Ok(default) {
            self.take(path);
        }
    }

    /// Whether this is no value, or one that Go cannot tell from none.
    pub fn is_empty(&self) -> bool {
        match &self.value {
            Value::Absent => true,
            Value::Text(text) => text.is_empty() && !is_meant_when_empty(self.field),
            Value::List(items) => {
                items.is_empty() && !self.is_open && !is_meant_when_empty(self.field)
            }
            Value::Map(members) => {
                let is_closed = !self.is_open || self.field.object.partial;
                is_closed && members.values().all(Self::is_empty)
            }
            _ => false,
        }
    }

    fn take_keys(&mut self, keys: &[&str]) -> Option<Self> {
        let Value::Map(members) = &mut self.value else {
            return None;
        };
        match keys {
            [] => None,
            [key] => members.remove(*key),
            [key, rest @ ..] => members.get_mut(*key)?.take_keys(rest),
        }
    }

    fn put(&mut self, keys: &[&'a str], value: Self) {
        let Some((key, rest)) = keys.split_first() else {
            *self = value;
            return;
        };
        if matches!(self.value, Value::Absent) {
            self.value = Value::Map(BTreeMap::new());
        }
        let parent = Self {
            is_open: self.is_open,
            ..Self::new(value.field, Value::Absent)
        };
        if let Value::Map(members) = &mut self.value {
            members.entry(key).or_insert(parent).put(rest, value);
        }
    }

    /// Makes one move. `depth` of its keys have led to this value.
    fn apply(&mut self, row: &Move, depth: usize) {
        if depth < row.shared_depth() {
            match &mut self.value {
                Value::List(items) if row.new[depth] == EACH => {
                    items.iter_mut().for_each(|item| item.apply(row, depth + 1));
                }
                Value::Map(members) => {
                    if let Some(member) = members.get_mut(row.new[depth]) {
                        member.apply(row, depth + 1);
                    }
                }
                _ => {}
            }
            return;
        }
        let Some(mut moved) = self.take_keys(&row.halfway[depth..]) else {
            return;
        };
        if row.is_copy {
            self.put(&row.halfway[depth..], moved.clone());
        }
        moved.convert(row.conversion);
        let is_zero = matches!(moved.value, Value::Bool(false) | Value::Number(0.0));
        if !(row.is_dropped() || (row.zero_is_unset && is_zero)) {
            self.put(&row.new[depth..], moved);
        }
    }

    fn convert(&mut self, conversion: Conversion) {
        let value = std::mem::replace(&mut self.value, Value::Absent);
        self.value = match (conversion, value) {
            (Conversion::Seconds, Value::Text(text) | Value::Pending(text)) => {
                match whole_seconds(&text) {
                    Some(count) => count
                        .parse()
                        .map_or(Value::Pending(count.into()), Value::Number),
                    None => Value::Pending(text),
                }
            }
            (Conversion::Group, Value::Text(text) | Value::Pending(text)) => {
                match api_group(&text) {
                    Some(group) => Value::Text(group.into()),
                    None => Value::Pending(text),
                }
            }
            (Conversion::Arguments, Value::Map(members)) => {
                Value::List(members.into_iter().map(argument).collect())
            }
            (_, value) => value,
        };
    }
}

fn argument<'a>((name, mut value): (&'a str, Stored<'a>)) -> Stored<'a> {
    let key = value.field.key();
    let name = match key.str() {
        Ok(_) => Value::Text(name.into()),
        Err(_) => Value::Pending(name.into()),
    };
    if matches!(value.value, Value::Absent) {
        value.value = Value::Text(SmolStr::default());
    }
    let field = value.field;
    let members = [("name", Stored::new(key, name)), ("value", value)];
    Stored::new(field, Value::Map(members.into()))
}

/// No taints is not the default taint, no bootstrap data is not data yet to come, and a label may be blank.
fn is_meant_when_empty(field: Field) -> bool {
    match field.name() {
        "dataSecretName" => true,
        "taints" => field.path().to_string().contains("nodeRegistration"),
        name => name.contains('/'),
    }
}

/// A duration as a count of seconds, cut down. Of variables, only `${NAME}s` has one.
pub fn whole_seconds(text: &str) -> Option<String> {
    match text.strip_suffix('s') {
        Some(count) if count.starts_with("${") && count.find('}') == Some(count.len() - 1) => {
            Some(count.to_owned())
        }
        _ => Some((duration::seconds(text)? as i64).to_string()),
    }
}

/// The group of an API version, unless a variable hides it.
pub fn api_group(api_version: &str) -> Option<&str> {
    let (group, version) = Object::split_api_version(api_version);
    let naming = if group.is_empty() { version } else { group };
    (!naming.contains(['$', '{'])).then_some(group)
}

/// Azure's defaulter moves a machine's own `subnetName` and `acceleratedNetworking` into a first network
/// interface, in the old object too. This does so where only the `other` state has interfaces.
pub fn with_interfaces_like(object: &Object, other: &Object) -> Node {
    let mut root = object.root.clone();
    let path = match object.kind_name.as_str() {
        "AzureMachine" => "spec",
        "AzureMachineTemplate" => "spec.template.spec",
        _ => return root,
    };
    let has_interfaces = |it: &Object| it.root().at(path).get("networkInterfaces").has_content();
    if has_interfaces(object) == Ok(false)
        && has_interfaces(other) == Ok(true)
        && let Some(spec) = root.at_mut(path)
    {
        let moved = ["subnetName", "acceleratedNetworking"].map(|key| spec.remove(key));
        let interface = Node::map(moved.into_iter().flatten().collect(), spec.span);
        spec.set("networkInterfaces", Node::list(vec![interface], spec.span));
    }
    root
}
