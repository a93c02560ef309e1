//! Works out what an unknown field was meant to be.

use super::{Breach, Violation};
use crate::grammar::version::Release;
use crate::grammar::{duration, spelling};
use crate::model::{Field, Fix, Object, Path, Segment};
use crate::tables::moves::{self, Conversion, Move};
use crate::tables::{Shape, providers};

/// How many moves one piece of advice spells out.
const MOST_STEPS: usize = 3;

type Ancestors<'a, 's> = &'s [(Field<'a>, &'a Shape)];

const MOST_KEYS_HINTED: usize = 200;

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
    // Each of these searches the map, and one with so many keys holds more than a slip.
    let is_small = parent
        .written()
        .is_none_or(|map| map.written_entries().len() <= MOST_KEYS_HINTED);
    let from_its_place = || {
        wrong_case(field, parent, shape)
            .or_else(|| other_version(field, ancestors))
            .or_else(|| misplaced(field, ancestors))
            .or_else(|| beside_its_list(field, parent, shape))
            .or_else(|| needless_level(field, parent, shape))
    };
    let hint = other_release(field, shape, release)
        .or_else(|| is_small.then(from_its_place)?)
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
        ..Violation::new(
            "unknown-field",
            field.key(),
            Breach::UnknownField,
            hint.fault,
            hint.help,
        )
    }
}

fn other_release(field: Field, shape: &Shape, release: Option<Release>) -> Option<Hint> {
    let (release, name) = (release?, field.name());
    let (_, releases) = shape.elsewhen.iter().find(|(other, _)| other == name)?;
    let (product, option) = match providers::kind_of(field.object) {
        Some(kind) => (kind.provider, "--provider-version"),
        None if field.object.kind.is_node_file() => ("Kubernetes", "--kubernetes-version"),
        None => ("Cluster API", "--capi-version"),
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

/// A field of the other API version, and where this version keeps it.
struct Step<'a> {
    /// From the unknown field's parent.
    from: Vec<&'static str>,
    value: Field<'a>,
    to: Path,
    conversion: Conversion,
}

fn other_version(field: Field, ancestors: Ancestors) -> Option<Hint> {
    let (object, name, parent) = (field.object, field.name(), ancestors.last()?.0);
    let is_older = object.dialect.is_older();
    let fault = format!(
        "`{name}` is a field of {}, and this is {}",
        object.dialect.counterpart().name(),
        object.version
    );
    let own: Vec<String> = parent.path().0.iter().map(segment_text).collect();
    let own: Vec<&str> = own.iter().map(String::as_str).collect();
    let moves = moves::of_kind(object.kind);
    let mut foreign = if is_older {
        moves.newer_path(&own)
    } else {
        moves.older_path(&own)
    };
    foreign.push(name);
    let mut steps = Vec::new();
    for row in moves
        .iter()
        .filter(|row| !row.is_copy && !row.is_dropped() && row.old != row.new)
    {
        let (from, to) = if is_older {
            (&row.new, &row.old)
        } else {
            (&row.old, &row.new)
        };
        let start = &from[..from.len().min(foreign.len())];
        let is_below = from.len() >= foreign.len() && moves::starts_with(&foreign, start);
        // Moved to the right map by hand, but under its former name.
        let is_beside = from.last() == Some(&name)
            && to.len() == own.len() + 1
            && moves::starts_with(&own, &to[..own.len()]);
        if is_beside {
            let to = parent.path().with_keys(to.last().copied());
            steps.push(Step::new(&from[from.len() - 1..], parent, to, row));
        } else if is_below && !from[start.len()..].contains(&moves::EACH) {
            let to = moves::replace_start(&foreign, start, to);
            let to = Path(to.into_iter().map(segment).collect());
            steps.push(Step::new(&from[start.len() - 1..], parent, to, row));
        }
    }
    steps.retain(|step| has_path(ancestors[0].1, &step.to));
    if steps.iter().any(|step| step.value.written().is_some()) {
        steps.retain(|step| step.value.written().is_some());
    }
    // What moves within a moved map gets its own finding once the map is in its place.
    if let Some(outer) = steps
        .first()
        .filter(|step| step.from.len() == 1)
        .map(|step| step.to.clone())
    {
        steps.retain(|step| step.to == outer || !step.to.starts_with(&outer));
    }
    let advice: Vec<String> = steps.iter().take(MOST_STEPS).map(Step::advice).collect();
    if advice.is_empty() {
        return dropped(field, &foreign).map(|advice| Hint::new(fault, advice, None));
    }
    let meant = steps.into_iter().map(|step| step.to);
    Some(Hint::new(fault, advice.join("; "), meant))
}

/// The advice for a field that the newer version lacks.
fn dropped(field: Field, older_path: &[&str]) -> Option<&'static str> {
    match moves::of_kind(field.object.kind)
        .covering(older_path)?
        .conversion
    {
        Conversion::Dropped(advice) if !field.dialect().is_older() => Some(advice),
        _ => None,
    }
}

impl<'a> Step<'a> {
    fn new(from: &[&'static str], parent: Field<'a>, to: Path, row: &Move) -> Self {
        Self {
            from: from.to_vec(),
            value: from.iter().copied().fold(parent, Field::get),
            to,
            conversion: row.conversion,
        }
    }

    fn advice(&self) -> String {
        let is_older = self.value.dialect().is_older();
        let form = match (self.conversion, self.value.text()) {
            (Conversion::Seconds, Ok(text)) if is_older => format!(", as a duration: `{text}s`"),
            (Conversion::Seconds, Ok(text)) => match duration::seconds(text) {
                Some(seconds) => format!(", in seconds: `{seconds}`"),
                None => ", in whole seconds".to_owned(),
            },
            (Conversion::Group, _) if is_older => ", with the version added".to_owned(),
            (Conversion::Group, Ok(text)) => {
                let group = Object::split_api_version(text).0;
                format!(", without the version: `{group}`")
            }
            _ => String::new(),
        };
        format!("move `{}` to `{}`{form}", self.from.join("."), self.to)
    }
}

fn segment_text(segment: &Segment) -> String {
    match segment {
        Segment::Key(key) => key.to_string(),
        Segment::Index(position) => position.to_string(),
    }
}

fn segment(key: &str) -> Segment {
    key.parse()
        .map_or_else(|_| Segment::Key(key.into()), Segment::Index)
}

/// The table of moves covers every release, and this one may lack the field.
fn has_path(root: &Shape, path: &Path) -> bool {
    let end = path
        .0
        .iter()
        .try_fold(root, |shape, segment| match segment {
            Segment::Key(key) => Some(&*shape.property(key)?.shape),
            Segment::Index(_) => shape.element.as_deref(),
        });
    end.is_some()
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

/// A field of a list's item that has slipped out to the list's own level.
fn beside_its_list(field: Field, parent: Field, shape: &Shape) -> Option<Hint> {
    let name = field.name();
    parent.entries().find_map(|list| {
        shape.child(list.name())?.step("[]")?.property(name)?;
        let item = list
            .items()
            .rfind(|item| item.get(name).written().is_none())?;
        Some(Hint::new(
            format!("`{name}` does not belong at this level"),
            format!("indent it into an item of `{}`", list.name()),
            Some(item.path().with_keys([name])),
        ))
    })
}

/// A key that only wraps fields of the map that it is in.
fn needless_level(field: Field, parent: Field, shape: &Shape) -> Option<Hint> {
    let names: Vec<&str> = field.entries().map(Field::name).collect();
    let fits = |name: &&str| shape.property(name).is_some() && parent.get(name).written().is_none();
    let known = shape
        .properties
        .iter()
        .map(|property| property.name.as_str());
    let is_typo = spelling::nearest(field.name(), known).is_some();
    (!names.is_empty() && names.iter().all(fits) && !is_typo).then(|| {
        Hint::new(
            format!("there is no field `{}` here", field.name()),
            format!(
                "delete the line with `{}`, and move what it holds up one level",
                field.name()
            ),
            names.iter().map(|&name| parent.path().with_keys([name])),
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
