//! Fills a generator's parameters into an ApplicationSet's strings, each by itself.

use std::cell::OnceCell;

use rustc_hash::FxHashMap;
use smol_str::SmolStr;

use crate::expand::places::{Places, only_document};
use crate::grammar::placeholder::Variables;
use crate::source::{FileId, Provenance, Span};
use crate::template::{
    self, Conversion, Dialect, Hole, Library, Placeholders, Run, Traced, Tree, Value,
};
use crate::yaml::{self, Entry, Node};

/// Maps merge, a null deletes, and all else replaces.
pub fn merged(base: &Node, patch: &Node) -> Node {
    if !base.is_map() || !patch.is_map() {
        return patch.clone();
    }
    let mut result = base.clone();
    for entry in patch.entries() {
        match base.get(&entry.key) {
            _ if entry.value.is_null() => drop(result.remove(&entry.key)),
            Some(old) => result.put(entry.with_value(merged(old, &entry.value))),
            None => result.put(entry.clone()),
        }
    }
    if patch.is_open() {
        result.open();
    }
    result
}

/// The templates of one ApplicationSet, parsed once.
pub struct Templates<'a> {
    pub places: &'a Places<'a>,
    /// `None` without `goTemplate`. A text that does not parse has no entry.
    trees: Option<FxHashMap<SmolStr, Tree>>,
}

impl<'a> Templates<'a> {
    pub fn new(spec: &Node, places: &'a Places<'a>) -> Self {
        fn add(node: &Node, trees: &mut FxHashMap<SmolStr, Tree>) {
            let keys = node.entries().map(|entry| entry.key.as_str());
            for text in keys.chain(node.text()).filter(|text| text.contains("{{")) {
                if let Ok(tree) = template::parse_for_helm(text, FileId::default()) {
                    trees.insert(text.into(), tree);
                }
            }
            node.children().for_each(|child| add(child, trees));
        }
        let is_go = spec.get("goTemplate").and_then(Node::as_bool) == Some(true);
        let mut trees = is_go.then(FxHashMap::default);
        trees.iter_mut().for_each(|trees| add(spec, trees));
        Self { places, trees }
    }

    pub fn is_go(&self) -> bool {
        self.trees.is_some()
    }

    pub fn with<'f>(&'f self, parameters: &'f Node) -> Filler<'f> {
        Filler {
            templates: self,
            parameters,
            data: OnceCell::new(),
        }
    }
}

pub struct Filler<'a> {
    templates: &'a Templates<'a>,
    parameters: &'a Node,
    data: OnceCell<Value>,
}

impl Filler<'_> {
    pub fn node(&self, node: &Node) -> Node {
        let value = match (&node.value, node.text()) {
            (yaml::Value::Map(_), _) => {
                yaml::Value::Map(node.entries().map(|entry| self.entry(entry)).collect())
            }
            (yaml::Value::List(items), _) => {
                yaml::Value::List(items.iter().map(|item| self.node(item)).collect())
            }
            (_, Some(text)) if text.contains("{{") => return self.scalar(text, node.span),
            _ => return node.clone(),
        };
        Node { value, ..*node }
    }

    /// The second generator of a matrix. Its `values` wait for its own parameters.
    pub fn second_generator(&self, generator: &Node) -> Node {
        let mut filled = self.node(generator);
        for kind in generator.entries() {
            if let (Some(values), Some(own)) =
                (kind.value.entry("values"), filled.get_mut(&kind.key))
            {
                own.put(values.clone());
            }
        }
        filled
    }

    fn entry(&self, entry: &Entry) -> Entry {
        let has_actions = entry.value.text().is_some_and(|text| text.contains("{{"));
        let mut filled = entry.with_value(match entry.key.as_str() {
            // It is read here, while it is still known which parameter gave which value.
            "values" | "elementsYaml" if has_actions => self.document(&entry.value),
            _ => self.node(&entry.value),
        });
        if entry.key.contains("{{") {
            filled.rename(self.text(&entry.key).as_str());
        }
        filled
    }

    /// A string that shows one parameter is shown where that was written.
    fn scalar(&self, text: &str, span: Span) -> Node {
        let filled = self.text(text);
        let mut values = filled.map().values();
        let only = values.next().filter(|first| values.all(|it| it == *first));
        let only = only.filter(|_| !text.contains('\n'));
        Node::string(filled.as_str(), only.unwrap_or(span))
    }

    /// The YAML that a string gives.
    pub fn document(&self, scalar: &Node) -> Node {
        let filled = self.text(scalar.text().unwrap_or_default());
        let offsets = self.templates.places.offsets(scalar, filled.as_str());
        let place = |span: Span| {
            let mut parts = filled.map().within(span.range());
            let value = parts.find_map(|(_, provenance)| provenance.value);
            value.unwrap_or_else(|| offsets.span(span.range()))
        };
        let mut stream = yaml::parse(filled.as_str(), scalar.span.file, 0, &Variables::new());
        for document in &mut stream.documents {
            document.root = moved(&document.root, &place);
        }
        only_document(stream, &Node::string(filled.as_str(), scalar.span))
    }

    fn text(&self, text: &str) -> Traced {
        let Some(trees) = &self.templates.trees else {
            return self.with_tags_replaced(text);
        };
        let mut output = Traced::default();
        let conversion = Conversion::of_file(Placeholders::Text);
        let data = self.data.get_or_init(|| conversion.value(self.parameters));
        let dialect = Dialect::Helm {
            sees_cluster: true,
            lacks_values: false,
        };
        let rendered = trees.get(text).is_some_and(|tree| {
            let mut library = Library::default();
            library.add(tree);
            // What one string edits, the next must not see.
            let data = if tree.edits_maps {
                &data.deep_copy()
            } else {
                data
            };
            Run::new(&library, dialect)
                .render(tree, data, &mut output)
                .is_ok()
        });
        if !rendered {
            output = Traced::default();
            let hole = Hole::of(text).to_string();
            output.push_added(if text.contains("{{") { &hole } else { text });
        }
        output
    }

    /// Without `goTemplate`, a tag is a flat name, and one that no parameter has stays.
    fn with_tags_replaced(&self, mut rest: &str) -> Traced {
        let mut output = Traced::default();
        while let Some((before, after)) = rest.split_once("{{")
            && let Some((tag, after)) = after.split_once("}}")
            && output.as_str().len() < crate::limits::TEMPLATE_OUTPUT_BYTES
        {
            output.push_added(before);
            match parameter(self.parameters, tag.trim()).and_then(|it| Some((it.text()?, it.span)))
            {
                Some((text, span)) => {
                    let provenance = Provenance {
                        value: Some(span),
                        ..Provenance::default()
                    };
                    output.push(text, provenance)
                }
                None if self.parameters.is_open() => {
                    output.push_added(&Hole::of(tag.trim()).to_string())
                }
                None => output.push_added(&format!("{{{{{tag}}}}}")),
            }
            rest = after;
        }
        output.push_added(rest);
        output
    }
}

/// The parameter with a flat name such as `cluster.zones.0`.
pub fn parameter<'a>(holder: &'a Node, name: &str) -> Option<&'a Node> {
    let child = |key: &str| {
        holder
            .get(key)
            .or_else(|| holder.items().get(key.parse::<usize>().ok()?))
    };
    child(name).or_else(|| {
        let mut dots = name.match_indices('.');
        dots.find_map(|(at, _)| parameter(child(&name[..at])?, &name[at + 1..]))
    })
}

fn moved(node: &Node, place: &dyn Fn(Span) -> Span) -> Node {
    let entry = |entry: &Entry| {
        Entry::new(
            entry.key.clone(),
            place(entry.key_span),
            moved(&entry.value, place),
        )
    };
    let value = match &node.value {
        yaml::Value::Map(_) => yaml::Value::Map(node.entries().map(entry).collect()),
        yaml::Value::List(items) => {
            yaml::Value::List(items.iter().map(|it| moved(it, place)).collect())
        }
        scalar => scalar.clone(),
    };
    Node {
        value,
        span: place(node.span),
        marks: node.marks,
    }
}
