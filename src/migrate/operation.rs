//! Works out what each JSON patch operation must become, by following what it does to one object.

use std::collections::BTreeMap;

use super::arguments::{Condition, List, holds};
use super::rewrite::{Keys, NewValue, Parent, Rewrite, Source, borrowed, keys_of, owned, pointer};
use super::work::Refusal;
use crate::model::{Field, Object};
use crate::tables::moves::{self, Conversion};
use crate::view::Stored;
use crate::yaml::Node;

/// An object under a series of operations.
pub struct Follower<'a> {
    object: &'a Object,
    /// The definitions of the class's variables.
    variables: Option<Field<'a>>,
    stored: Stored<'a>,
    /// The values that operations have set, and the empty parents made for them, by their newer paths.
    added: Vec<(Keys, Condition<'a>)>,
    made: Vec<(Keys, Condition<'a>)>,
    lists: BTreeMap<Keys, List<'a>>,
}

const BY_HAND: &str =
    "move the object and this patch by hand, and check the result with `capilint plan`";

impl<'a> Follower<'a> {
    pub fn new(object: &'a Object, variables: Option<Field<'a>>) -> Self {
        Self {
            object,
            variables,
            stored: Stored::of(object),
            added: Vec::new(),
            made: Vec::new(),
            lists: BTreeMap::new(),
        }
    }

    pub fn follow(
        &mut self,
        operation: &Node,
        condition: Condition<'a>,
    ) -> Result<Rewrite, Refusal> {
        let place = operation
            .get("path")
            .map_or(operation.span, |path| path.span);
        let refuse = |message: &str, help: &str| Refusal::new(place, message, help);
        let (Some(op), Some(path)) = (operation.text_at("op"), operation.text_at("path")) else {
            return Err(refuse(
                "this operation cannot be read",
                "give it an `op` and a `path`",
            ));
        };
        let keys = keys_of(path);
        let old = borrowed(&keys);
        let moves = moves::of_kind(self.object.kind);
        let new = moves.newer_path(&old);
        let row = moves.covering(&old);
        let conversion = row.map_or(Conversion::None, |row| row.conversion);
        let mut rewrite = Rewrite {
            parents: Vec::new(),
            op: op.to_owned(),
            path: pointer(&new),
            value: NewValue::Same,
        };
        let is_moved = |keys: &[&str]| {
            moves.covering(keys).is_some() || moves.iter().any(|row| row.lies_below(keys))
        };
        if let Some(from) = operation.text_at("from") {
            let from = keys_of(from);
            if is_moved(&old) || is_moved(&borrowed(&from)) {
                return Err(refuse(
                    "this copies or moves a field that changes its place",
                    BY_HAND,
                ));
            }
            return Ok(rewrite);
        }
        if let Conversion::Dropped(advice) = conversion {
            return Err(refuse(
                "this patches a field that the new version lacks",
                advice,
            ));
        }
        if moves
            .iter()
            .any(|row| row.is_copy && moves::starts_with(&old, &row.old))
        {
            let help = "set it in the template, or patch `timeouts` of both `initConfiguration` and `joinConfiguration` by hand";
            return Err(refuse(
                "this patches a field that moves to two places",
                help,
            ));
        }
        if conversion == Conversion::Arguments && row.is_some_and(|row| old.len() > row.old.len()) {
            self.argument(operation, &old, condition, &mut rewrite)
                .map_err(|message| refuse(message, BY_HAND))?;
            return Ok(rewrite);
        }
        if let Some(source) = operation.get("valueFrom") {
            let changes_form = conversion != Conversion::None;
            if changes_form || self.may_build_moved_fields(source, &old) {
                let message =
                    "a Go template or a variable builds a structure that changes its form";
                return Err(Refusal::new(source.span, message, BY_HAND));
            }
        } else if is_moved(&old) {
            rewrite.value = NewValue::Converted {
                kind: self.object.kind,
                path: keys.clone(),
            };
        }
        self.note_arguments(operation.get("value"), &old, condition);
        match op {
            "add" | "replace" => {
                self.make_parents(&new, condition, &mut rewrite)
                    .map_err(|message| refuse(message, BY_HAND))?;
                // v1beta1 serves some maps unasked, so that they could be replaced.
                if self.exists(&new, condition) == Some(false) {
                    rewrite.op = "add".to_owned();
                }
                self.added.push((owned(&new), condition));
            }
            "remove" if self.exists(&new, condition) == Some(false) => {
                rewrite.value = NewValue::Needless
            }
            _ => {}
        }
        Ok(rewrite)
    }

    /// Follows an operation that sets an empty value, which the newer version refuses.
    pub fn follow_emptying(
        &mut self,
        operation: &Node,
        condition: Condition<'a>,
    ) -> Result<Rewrite, Refusal> {
        let keys = keys_of(operation.text_at("path").unwrap_or_default());
        let path = moves::of_kind(self.object.kind).newer_path(&borrowed(&keys));
        let value = match self.exists(&path, condition) {
            Some(true) => NewValue::None,
            Some(false) => NewValue::Needless,
            None => {
                let message = "this empties a value that another patch may or may not have set";
                return Err(Refusal::new(operation.span, message, BY_HAND));
            }
        };
        Ok(Rewrite {
            parents: Vec::new(),
            op: "remove".to_owned(),
            path: pointer(&path),
            value,
        })
    }

    fn may_build_moved_fields(&self, source: &Node, path: &[&str]) -> bool {
        let mut text = source.text_at("template").unwrap_or_default().to_owned();
        let variable = source.text_at("variable");
        let copies_whole = ["toYaml", "toJson", "range $"]
            .iter()
            .any(|call| text.contains(call));
        // What a variable holds is known only by its schema.
        for definition in self.variables.into_iter().flat_map(Field::items) {
            let name = definition.get("name").text().unwrap_or_default();
            let is_read = variable.is_some_and(|path| path.split(['.', '[']).next() == Some(name))
                || (copies_whole && text.contains(&format!(".{name}")));
            if let (true, Ok(schema)) = (is_read, definition.get("schema").node()) {
                text += &schema.to_json().to_string();
            }
        }
        let rows = moves::of_kind(self.object.kind).iter();
        let mut rows = rows.filter(|row| {
            row.lies_below(path) && (row.old != row.new || row.conversion != Conversion::None)
        });
        rows.any(|row| {
            let key = row.old[row.old.len() - 1];
            text.contains(&format!("{key}:")) || text.contains(&format!("\"{key}\""))
        })
    }

    /// `None` if that depends on a condition other than `condition`.
    fn exists(&self, path: &[&str], condition: Condition) -> Option<bool> {
        if self.stored.has(path) {
            return Some(true);
        }
        let within = self
            .added
            .iter()
            .filter(|(added, _)| moves::starts_with(path, &borrowed(added)));
        let mut setting = within.chain(self.made.iter().filter(|(made, _)| made == path));
        if setting.clone().any(|(_, when)| holds(*when, condition)) {
            return Some(true);
        }
        setting.next().is_none().then_some(false)
    }

    fn make_parents(
        &mut self,
        path: &[&str],
        condition: Condition<'a>,
        rewrite: &mut Rewrite,
    ) -> Result<(), &'static str> {
        // An overlay's `metadata` is kustomize's to make.
        if path.first() != Some(&"spec") {
            return Ok(());
        }
        for depth in 2..path.len() {
            match self.exists(&path[..depth], condition) {
                Some(true) => {}
                Some(false) => {
                    let is_list = path[depth] == "-" || path[depth].parse::<usize>().is_ok();
                    rewrite.parents.push(Parent {
                        path: pointer(&path[..depth]),
                        is_list,
                    });
                    self.made.push((owned(&path[..depth]), condition));
                }
                // It was no different before, unless v1beta1 served this parent unasked.
                None if !self.made.iter().any(|(made, _)| *made == path[..depth]) => {}
                None => {
                    return Err(
                        "this needs a parent that v1beta2 does not serve unasked, and another patch may or may not have added it",
                    );
                }
            }
        }
        Ok(())
    }

    /// Keeps track of the maps of arguments in a value that an operation sets or removes.
    fn note_arguments(&mut self, value: Option<&Node>, path: &[&str], condition: Condition<'a>) {
        for row in moves::of_kind(self.object.kind).iter() {
            if row.conversion == Conversion::Arguments && moves::starts_with(&row.old, path) {
                let mut inner = row.old[path.len()..].iter();
                let map = value.and_then(|value| inner.try_fold(value, |node, key| node.get(key)));
                self.list(&row.old).replace(map, condition);
            }
        }
    }

    fn list(&mut self, path: &[&str]) -> &mut List<'a> {
        let written = path
            .iter()
            .try_fold(&self.object.root, |node, key| node.get(key));
        self.lists
            .entry(owned(path))
            .or_insert_with(|| List::of(written, None))
    }

    /// A key of a map becomes an item of a list, at its place in the order.
    fn argument(
        &mut self,
        operation: &Node,
        path: &[&str],
        condition: Condition<'a>,
        rewrite: &mut Rewrite,
    ) -> Result<(), &'static str> {
        let (name, list_path) = path.split_last().ok_or("this operation has no path")?;
        let source = match (
            operation.get("value"),
            operation.text_at("valueFrom.variable"),
            operation.text_at("valueFrom.template"),
        ) {
            _ if rewrite.op == "remove" => None,
            _ if rewrite.op == "test" || name.contains(['$', '{']) => {
                return Err("this operation has no form that works on a list of arguments");
            }
            (_, Some(variable), _) => Some(Source::Variable(variable.to_owned())),
            (_, _, Some(template)) => Some(Source::Template(template.to_owned())),
            (value, ..) => Some(Source::Literal(
                value.and_then(Node::text).unwrap_or_default().to_owned(),
            )),
        };
        self.make_parents(list_path, condition, rewrite)?;
        rewrite.path = pointer(list_path);
        self.list(list_path).set(name, source, condition, rewrite)
    }
}
