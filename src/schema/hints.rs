//! Works out what an unknown field was meant to be.

use super::{Breach, Violation};
use crate::grammar::version::Release;
use crate::grammar::{duration, spelling};
use crate::model::{Field, Fix, Kind, Object, Path};
use crate::tables::{Shape, moves};

type Ancestors<'a, 's> = &'s [(Field<'a>, &'a Shape)];

struct Hint {
    fault: String,
    help: String,
    meant: Vec<Path>,
    fix: Option<Fix>,
}

impl Hint {
    fn new(fault: String, help: impl Into<String>, meant: impl IntoIterator<Item = Path>) -> Self {
        Self {
            fault,
            help: help.into(),
            meant: meant.into_iter().collect(),
            fix: None,
        }
    }
}

/// `ancestors` ends with the map that holds `field`.
pub fn unknown_field<'a>(
    field: Field<'a>,
    ancestors: Ancestors<'a, '_>,
    release: Option<Release>,
) -> Violation<'a> {
    let (parent, shape) = ancestors[ancestors.len() - 1];
    let name = field.name();
    let names = shape
        .properties
        .iter()
        .map(|property| property.name.as_str());
    let hint = other_release(field, shape, release)
        .or_else(|| wrong_case(field, parent, shape))
        .or_else(|| other_version(field, ancestors))
        .or_else(|| misplaced(field, ancestors))
        .unwrap_or_else(|| {
            let meant = spelling::nearest(name, names.clone());
            let help = match meant {
                Some(meant) => format!("write `{meant}`"),
                None if shape.properties.is_empty() => "delete it".to_owned(),
                None => format!("delete it, or use {}", spelling::alternatives(names)),
            };
            Hint::new(
                format!("there is no field `{name}` here"),
                help,
                meant.map(|meant| parent.path().with_keys([meant])),
            )
        });
    Violation {
        meant: hint.meant,
        fix: hint.fix,
        ..Violation::new(field.key(), Breach::UnknownField, hint.fault, hint.help)
    }
}

fn other_release(field: Field, shape: &Shape, release: Option<Release>) -> Option<Hint> {
    let (release, name) = (release?, field.name());
    let (_, releases) = shape.elsewhen.iter().find(|(other, _)| other == name)?;
    let (product, option) = if field.object.kind.is_node_file() {
        ("Kubernetes", "--kubernetes-version")
    } else {
        ("Cluster API", "--capi-version")
    };
    let fault = format!(
        "`{name}` {}, and {product} {release} does not have it",
        releases.explain(release)
    );
    Some(Hint::new(
        fault,
        format!("delete it, or say which release you run with {option}"),
        None,
    ))
}

fn wrong_case(field: Field, parent: Field, shape: &Shape) -> Option<Hint> {
    let name = field.name();
    let meant = &shape
        .properties
        .iter()
        .find(|property| property.name.eq_ignore_ascii_case(name))?
        .name;
    let is_free = parent.get(meant).written().is_none();
    Some(Hint {
        fix: is_free.then(|| Fix::Replace {
            within: field.key().span(),
            old: name.into(),
            new: meant.clone(),
        }),
        ..Hint::new(
            format!("`{name}` has the wrong letter case"),
            format!("write `{meant}`"),
            Some(parent.path().with_keys([meant.as_str()])),
        )
    })
}

/// The absolute path of a path that is relative to the innermost ancestor, if the shape has it.
fn resolve(relative: &str, ancestors: Ancestors) -> Option<Path> {
    let keys = relative.split('.').filter(|key| *key != "^");
    let (base, shape) = ancestors.iter().rev().nth(relative.matches('^').count())?;
    keys.clone()
        .try_fold(*shape, |shape, key| Some(&*shape.property(key)?.shape))?;
    Some(base.path().with_keys(keys))
}

fn other_version(field: Field, ancestors: Ancestors) -> Option<Hint> {
    let object = field.object;
    if object.kind == Kind::Other {
        return None;
    }
    let (name, parent) = (field.name(), ancestors.last()?.0);
    let is_older = object.dialect.is_older();
    let fault = format!(
        "`{name}` is a field of {}, and this is {}",
        object.dialect.counterpart().name(),
        object.version
    );
    let mut matching: Vec<_> = moves::all()
        .filter_map(|row| {
            let (from, to) = if is_older {
                (row.new, row.old)
            } else {
                (row.old, row.new)
            };
            (from.split('.').next() == Some(name)).then_some(())?;
            Some((from, resolve(to, ancestors)?, row.to_seconds))
        })
        .collect();
    if matching
        .iter()
        .any(|(from, ..)| parent.at(from).written().is_some())
    {
        matching.retain(|(from, ..)| parent.at(from).written().is_some());
    }
    if matching.is_empty() {
        let holder = if parent.name().is_empty() {
            list_name(parent)?
        } else {
            parent.name().to_owned()
        };
        return moves::dropped(&holder, name)
            .filter(|_| !is_older)
            .map(|advice| Hint::new(fault, advice, None));
    }
    let steps = matching.iter().take(3).map(|(from, to, to_seconds)| {
        let value = parent.at(from);
        let shape = match (value.text(), to_seconds) {
            (Ok(text), true) if is_older => format!(", as a duration: `{text}s`"),
            (Ok(text), true) => duration::seconds(text)
                .map_or(", in whole seconds".to_owned(), |seconds| {
                    format!(", in seconds: `{seconds}`")
                }),
            (Ok(text), false) if name == "apiVersion" => {
                format!(
                    ", without the version: `{}`",
                    Object::split_api_version(text).0
                )
            }
            _ if name == "apiGroup" => ", with the version added".to_owned(),
            _ => String::new(),
        };
        format!("move `{from}` to `{to}`{shape}")
    });
    Some(Hint::new(
        fault,
        steps.collect::<Vec<_>>().join("; "),
        matching.into_iter().map(|(_, to, _)| to),
    ))
}

fn list_name(item: Field) -> Option<String> {
    item.path()
        .0
        .into_iter()
        .rev()
        .find_map(|segment| match segment {
            crate::model::Segment::Key(key) => Some(key.to_string()),
            crate::model::Segment::Index(_) => None,
        })
}

/// Looks for the field a few levels up and down: the usual slip is one of indentation.
fn misplaced(field: Field, ancestors: Ancestors) -> Option<Hint> {
    const REACH: usize = 3;
    let name = field.name();
    let mut places = Vec::new();
    for (up, (base, shape)) in ancestors.iter().rev().take(REACH + 1).enumerate() {
        let down = if up <= 1 { REACH - up } else { 0 };
        for keys in routes(shape, name, down) {
            let exists = |keys: &[&str]| {
                keys.iter()
                    .try_fold(base.written()?, |node, key| node.get(key))
                    .map(drop)
            };
            if exists(&keys).is_none() {
                let has_parent = exists(&keys[..keys.len() - 1]).is_some();
                places.push((
                    up + keys.len() + usize::from(!has_parent),
                    base.path().with_keys(keys),
                ));
            }
        }
    }
    let nearest = places.iter().map(|(distance, _)| *distance).min()?;
    let is_typo = nearest > 2
        && spelling::nearest(
            name,
            ancestors
                .last()?
                .1
                .properties
                .iter()
                .map(|property| property.name.as_str()),
        )
        .is_some();
    let meant: Vec<Path> = places
        .into_iter()
        .filter(|(distance, _)| *distance == nearest)
        .map(|(_, path)| path)
        .take(3)
        .collect();
    let paths: Vec<String> = meant.iter().map(Path::to_string).collect();
    let help = format!(
        "move it to {}",
        spelling::alternatives(paths.iter().map(String::as_str))
    );
    (!is_typo).then(|| {
        Hint::new(
            format!("`{name}` does not belong at this level"),
            help,
            meant,
        )
    })
}

/// Each way to reach a field called `name` through at most `depth` maps.
fn routes<'s>(shape: &'s Shape, name: &str, depth: usize) -> Vec<Vec<&'s str>> {
    let mut found = Vec::new();
    for property in shape.properties.iter().filter(|property| {
        property.name != "metadata"
            || name == "labels"
            || name == "annotations"
            || name == "namespace"
    }) {
        if property.name == name {
            found.push(vec![property.name.as_str()]);
        } else if depth > 0 {
            found.extend(
                routes(&property.shape, name, depth - 1)
                    .into_iter()
                    .map(|rest| [vec![property.name.as_str()], rest].concat()),
            );
        }
    }
    found
}
