//! The walk over a value and its shape.

use rustc_hash::FxHashMap;

use super::{Breach, Violation, hints, mismatch, scalars, subject};
use crate::grammar::placeholder;
use crate::grammar::spelling::counted;
use crate::grammar::version::Release;
use crate::model::{Doubt, Field, Fix, Object, Origin, Path, Skip};
use crate::tables::{Shape, Type};
use crate::yaml::{self, Entry, Marks, Node, Value};

/// Every way in which `field` departs from `shape`. `release` is the one that built-in shapes are for.
pub fn check<'a>(
    field: Field<'a>,
    shape: &'a Shape,
    release: Option<Release>,
) -> Vec<Violation<'a>> {
    let mut walker = Walker {
        ancestors: Vec::with_capacity(16),
        release,
        found: Vec::new(),
    };
    walker.value(field, shape);
    let mut found = walker.found;
    if found.is_empty() {
        return found;
    }
    // A misspelt or misplaced field also leaves its proper place empty.
    let meant: Vec<Path> = found
        .iter()
        .flat_map(|violation| violation.meant.clone())
        .take(1000)
        .collect();
    found.retain(|violation| {
        let follows = |path: Path| {
            meant
                .iter()
                .any(|meant| meant.starts_with(&path) || path.starts_with(meant))
        };
        meant.is_empty()
            || !matches!(violation.breach, Breach::Missing | Breach::Empty)
            || violation
                .field
                .written()
                .is_some_and(|node| !node.is_map() && !node.is_null())
            || !follows(violation.field.path())
    });
    found
}

struct Walker<'a> {
    /// The maps that enclose the current value, outermost first.
    ancestors: Vec<(Field<'a>, &'a Shape)>,
    release: Option<Release>,
    found: Vec<Violation<'a>>,
}

impl<'a> Walker<'a> {
    fn is_full(&self) -> bool {
        self.found.len() > crate::limits::FINDINGS_PER_FILE
    }

    fn value(&mut self, field: Field<'a>, shape: &'a Shape) {
        let Some(node) = field.written().filter(|_| !self.is_full()) else {
            return;
        };
        if let Value::Unknown(text) = &node.value {
            return self.variable(field, node, text, shape);
        }
        if !mismatch::fits(node, shape) {
            return self.found.push(mismatch::explain(field, node, shape));
        }
        match node.value {
            Value::Map(_) => self.map(field, node, shape),
            Value::List(_) => self.list(field, node, shape),
            _ => {
                if let Some(violation) = scalars::check(field, node, shape) {
                    self.found.push(violation);
                }
            }
        }
        if shape.has_combinations() {
            self.combinations(field, node, shape);
        }
    }

    /// A variable's value is unknown, but its quotes and its default can still be judged.
    fn variable(&mut self, field: Field<'a>, node: &Node, text: &str, shape: &Shape) {
        let is_quoted = node.marks.has(Marks::QUOTED);
        if is_quoted && !matches!(shape.kind, Type::String | Type::IntOrString | Type::Any) {
            let fault = format!(
                "the quotes make {} a string whatever the variable holds, but it must be {}",
                subject(field),
                mismatch::name(shape)
            );
            return self.found.push(Violation {
                doubt: Some(Doubt::QuotesMayBeDropped),
                ..Violation::new(
                    "quoted-variable",
                    field,
                    Breach::WrongType,
                    fault,
                    "remove the quotes",
                )
            });
        }
        let Some(default) =
            placeholder::sole_default(text).filter(|default| !default.contains("${"))
        else {
            return;
        };
        let value = if is_quoted {
            Ok(Node::string(default, node.span))
        } else {
            yaml::parse_value(default, node.span)
        };
        let Some(value) = value.ok().filter(|value| !value.is_null()) else {
            return;
        };
        let stand_in = Node::map(vec![Entry::new(field.name(), node.span, value)], node.span);
        let stand_in = Object::new(stand_in, Origin::Written);
        if let Some(inner) = check(stand_in.root().get(field.name()), shape, None)
            .into_iter()
            .next()
        {
            let fault = format!(
                "when the variable is unset and its default applies, {}",
                inner.fault
            );
            let help = "give the variable a valid default, or none so that it must be set";
            self.found.push(Violation {
                doubt: Some(Doubt::VariableMayBeSet),
                ..Violation::new("variable-default", field, Breach::BadValue, fault, help)
            });
        }
    }

    fn map(&mut self, field: Field<'a>, node: &'a Node, shape: &'a Shape) {
        self.ancestors.push((field, shape));
        let is_patch = field.object.partial;
        let (mut size, mut doubtful, mut required) = (0, 0, 0);
        for entry in node.entries() {
            let known = shape.of_entry(entry);
            required += usize::from(matches!(known, Some((_, true))) && !entry.value.is_null());
            if !entry.value.is_unknown()
                && known.is_some_and(|(inner, _)| scalars::is_plainly_right(&entry.value, inner))
            {
                size += 1;
                continue;
            }
            let child = field.enter(entry);
            let is_null = entry.value.is_null();
            // What a patch may or may not have put there is neither present nor absent.
            let is_doubtful =
                (entry.value.is_unknown() || entry.value.is_open()) && child.is_set().is_err();
            (size, doubtful) = (
                size + usize::from(!is_null),
                doubtful + usize::from(is_doubtful),
            );
            match known {
                _ if self.is_full() => break,
                _ if is_patch && (is_null || entry.key.starts_with('$')) => {}
                Some(_) if is_null => {}
                Some((inner, _)) => self.value(child, inner),
                None if shape.keeps_unknown_fields || entry.key_is_unknown() => {}
                None => self.found.push(Violation {
                    doubt: is_doubtful.then_some(Doubt::PatchMayAddField),
                    ..hints::unknown_field(child, &self.ancestors, self.release)
                }),
            }
        }
        self.ancestors.pop();
        let before = self.found.len();
        if shape.properties.iter().filter(|it| it.required).count() > required {
            self.missing(field, node, shape);
        }
        let defaulted = |property: &&crate::tables::Property| {
            property.shape.default.is_some() && node.get(&property.name).is_none()
        };
        if self.found.len() == before
            && doubtful == 0
            && (shape.min_size.is_some_and(|least| size < least) || shape.max_size.is_some())
        {
            self.size(
                field,
                size + shape.properties.iter().filter(defaulted).count(),
                "entry",
                shape,
            );
        }
    }

    fn missing(&mut self, field: Field<'a>, node: &Node, shape: &'a Shape) {
        for property in shape
            .properties
            .iter()
            .filter(|property| property.required && property.shape.default.is_none())
        {
            if node.get(&property.name).is_some()
                || (property.shape.nullable && node.entry(&property.name).is_some())
            {
                continue;
            }
            let missing = field.get(&property.name);
            if missing.node().err() == Some(Skip::Absent) {
                let fault = format!(
                    "the required field `{}` is {}",
                    property.name,
                    if missing.written().is_some() {
                        "null"
                    } else {
                        "missing"
                    }
                );
                let help = format!(
                    "set `{}` to {}",
                    property.name,
                    mismatch::describe(&property.shape)
                );
                self.found.push(Violation::new(
                    "missing",
                    missing,
                    Breach::Missing,
                    fault,
                    help,
                ));
            }
        }
    }

    fn list(&mut self, field: Field<'a>, node: &'a Node, shape: &'a Shape) {
        self.size(field, node.items().len(), "item", shape);
        // Go reads a null item as a zero value; the API server refuses it.
        let allows_null = |element: &Shape| {
            element.nullable || element.default.is_some() || field.object.kind.is_node_file()
        };
        if let Some(element) = &shape.element {
            for item in field
                .items()
                .filter(|item| item.node().is_ok() || !allows_null(element))
            {
                self.value(item, element);
            }
        }
        // The rule for repeated arguments says more, and covers this.
        if node.items().len() > 1
            && !field.is_args()
            && (shape.unique_items || !shape.list_keys.is_empty())
        {
            self.duplicates(field, shape);
        }
    }

    fn size(&mut self, field: Field<'a>, size: usize, noun: &str, shape: &Shape) {
        let name = || subject(field);
        if let Some(least) = shape
            .min_size
            .filter(|&least| size < least && field.closed().is_ok())
        {
            let (fault, help) = match size {
                0 => (
                    format!("{} is empty", name()),
                    format!("delete it, or give it at least {}", counted(least, noun)),
                ),
                _ => (
                    format!("{} has only {}", name(), counted(size, noun)),
                    format!("give it at least {least}"),
                ),
            };
            self.found
                .push(Violation::new("size", field, Breach::Empty, fault, help));
        } else if let Some(most) = shape.max_size.filter(|&most| size > most) {
            let fault = format!("{} has {}", name(), counted(size, noun));
            self.found.push(Violation::new(
                "count",
                field,
                Breach::BadValue,
                fault,
                format!("keep it to {most}"),
            ));
        }
    }

    fn duplicates(&mut self, list: Field<'a>, shape: &'a Shape) {
        let mut seen: FxHashMap<String, Field> = FxHashMap::default();
        for item in list.items() {
            let Some(node) = item.written().filter(|_| !self.is_full()) else {
                continue;
            };
            let key_value = |key: &str| {
                node.get(key)
                    .or_else(|| shape.element.as_ref()?.child(key)?.default.as_ref())
            };
            let parts = if shape.list_keys.is_empty() {
                Some(vec![node])
            } else {
                shape.list_keys.iter().map(|key| key_value(key)).collect()
            };
            let Some(parts) = parts.filter(|parts| !parts.iter().any(|part| part.holds_unknown()))
            else {
                continue;
            };
            let identity = parts
                .iter()
                .map(|part| part.to_json().to_string())
                .collect::<Vec<_>>()
                .join(" and ");
            let Some(&first) = seen.get(&identity) else {
                seen.insert(identity, item);
                continue;
            };
            let keys = shape
                .list_keys
                .iter()
                .map(|key| format!("`{key}`"))
                .collect::<Vec<_>>()
                .join(" and ");
            let fault = format!(
                "two items of {} have the same {}",
                subject(list),
                if keys.is_empty() { "value" } else { &keys }
            );
            let place = |item: Field<'a>| shape.list_keys.first().map_or(item, |key| item.get(key));
            let is_exact = first.written().is_some_and(|first| first.same_value(node));
            self.found.push(Violation {
                related: Some((place(first), "the first is here")),
                fix: is_exact.then_some(Fix::Delete(node.span)),
                ..Violation::new(
                    "repeated-item",
                    place(item),
                    Breach::Duplicate,
                    fault,
                    "delete one, or make them differ",
                )
            });
        }
    }

    fn combinations(&mut self, field: Field<'a>, node: &Node, shape: &'a Shape) {
        shape
            .all_of
            .iter()
            .for_each(|branch| self.value(field, branch));
        let has_choice =
            !shape.any_of.is_empty() || !shape.one_of.is_empty() || shape.not.is_some();
        if !has_choice || node.holds_unknown() || field.object.partial {
            return;
        }
        let filled = Object::new(super::with_defaults(node, shape), Origin::Written);
        let fitting = |branches: &[Shape]| {
            branches
                .iter()
                .filter(|branch| check(filled.root(), branch, None).is_empty())
                .count()
        };
        let fault = if !shape.any_of.is_empty() && fitting(&shape.any_of) == 0 {
            "fits none of the forms under its schema's `anyOf`"
        } else if !shape.one_of.is_empty() && fitting(&shape.one_of) != 1 {
            "does not fit exactly one of the forms under its schema's `oneOf`"
        } else if shape
            .not
            .as_deref()
            .is_some_and(|not| fitting(std::slice::from_ref(not)) == 1)
        {
            "has the form that its schema's `not` forbids"
        } else {
            return;
        };
        let help = "write it in a form that the schema allows";
        self.found.push(Violation::new(
            "key",
            field,
            Breach::BadValue,
            format!("{} {fault}", subject(field)),
            help,
        ));
    }
}
