//! The variables that patches can read: the Cluster's, with their defaults and overrides.

use crate::model::Field;
use crate::schema::{self, with_defaults};
use crate::tables::from_openapi;
use crate::view::{Class, Slot, Topology, Worker};
use crate::yaml::{Entry, Node};

/// The variables that every template of the Cluster sees.
pub fn shared(class: Class, topology: Option<Topology>) -> Node {
    let span = class.0.root.span;
    let mut values = Node::map(Vec::new(), span);
    if class.has_hidden_variables() || !is_fully_known(class.variables()) {
        values.open();
    }
    // Admission refuses a Cluster that misspells a variable or lacks a required one. Those values
    // count as unknown, so that one mistake gives one finding.
    let is_closed = topology.is_some_and(|topology| {
        is_fully_known(topology.variables()) && are_defined(topology.variables(), class)
    });
    for definition in class.variables().items() {
        let Ok(name) = definition.get("name").text() else {
            continue;
        };
        let default = definition.at("schema.openAPIV3Schema.default");
        if is_closed && default.is_set() == Ok(true) {
            values.put(Entry::new(name, span, admitted(class, name, default)));
        } else if !is_closed || definition.get("required").bool() == Ok(true) {
            values.put(Entry::new(name, span, Node::unknown(span)));
        }
    }
    if let Some(topology) = topology {
        assign(&mut values, class, topology.variables());
    }
    values
}

/// The topology's list of variables with every default filled in; `None` if it has none.
pub fn as_admitted(class: Class, topology: Topology) -> Option<Node> {
    let (values, written) = (shared(class, Some(topology)), topology.variables());
    let mut items = Vec::new();
    for Entry { key, value, .. } in values.entries() {
        let mut item = match written.item_named("name", key).and_then(Field::node) {
            Ok(item) => item.clone(),
            Err(_) => Node::map(
                vec![Entry::new(
                    "name",
                    value.span,
                    Node::string(key, value.span),
                )],
                value.span,
            ),
        };
        item.set("value", value.clone());
        items.push(item);
    }
    let mut list = Node::list(items, written.span());
    if values.is_open() {
        list.open();
    }
    (list.is_open() || !list.items().is_empty()).then_some(list)
}

/// The shared variables with one template's overrides.
pub fn for_part(
    shared: &Node,
    class: Class,
    topology: Option<Topology>,
    slot: Slot,
    entry: Option<Worker>,
) -> Node {
    let mut values = shared.clone();
    match (entry, topology) {
        (Some(entry), _) => assign(&mut values, class, Topology::overrides(entry.field)),
        (None, Some(topology)) if slot != Slot::Infrastructure => {
            assign(
                &mut values,
                class,
                Topology::overrides(topology.control_plane()),
            );
        }
        _ => {}
    }
    values
}

fn is_fully_known(variables: Field) -> bool {
    variables.closed().is_ok()
        && variables
            .items()
            .all(|variable| variable.get("name").str().is_ok())
}

fn are_defined(variables: Field, class: Class) -> bool {
    let mut names = variables
        .items()
        .flat_map(|variable| variable.get("name").str());
    class.has_hidden_variables()
        || names.all(|name| class.variables().item_named("name", name).is_ok())
}

/// A value with its schema's defaults, or unknown if the schema refuses it.
fn admitted(class: Class, name: &str, value: Field) -> Node {
    let Ok(node) = value.node() else {
        return Node::unknown(value.span());
    };
    let definition = class.variables().item_named("name", name);
    let Ok(schema) =
        definition.and_then(|definition| definition.at("schema.openAPIV3Schema").node())
    else {
        return node.clone();
    };
    let shape = from_openapi(schema);
    if schema::check(value, &shape, None)
        .iter()
        .any(|violation| violation.doubt.is_none())
    {
        return Node::unknown(node.span);
    }
    with_defaults(node, &shape)
}

fn assign(values: &mut Node, class: Class, variables: Field) {
    if !is_fully_known(variables) {
        values
            .entries_mut()
            .for_each(|entry| entry.value.make_unknown());
        values.open();
    }
    for variable in variables.items() {
        let value = variable.get("value");
        if let (Ok(name), Ok(node)) = (variable.get("name").str(), value.node()) {
            values.put(Entry::new(name, node.span, admitted(class, name, value)));
        }
    }
}
