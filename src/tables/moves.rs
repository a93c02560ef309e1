//! Where each field goes from one API version to the next. Views, hints, diffs, plans and
//! migrations all read this one table.

use std::sync::{LazyLock, OnceLock};

use rustc_hash::FxHashMap;

use crate::model::Kind;

/// The key that stands for each item of a list.
pub const EACH: &str = "[]";

type Keys = Vec<&'static str>;

/// What happens to a value on its way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Conversion {
    None,
    /// A duration becomes whole seconds.
    Seconds,
    /// An API version becomes its group.
    Group,
    /// A map becomes a list of names and values, sorted by name.
    Arguments,
    /// The field is gone. Holds what to do about it.
    Dropped(&'static str),
}

#[derive(Clone, Debug)]
pub struct Move {
    pub old: Keys,
    /// Where the field is once the maps above it have moved.
    pub halfway: Keys,
    /// For a dropped field, the same as `halfway`.
    pub new: Keys,
    pub conversion: Conversion,
    /// The older version cannot tell `false` or 0 from no value.
    pub zero_is_unset: bool,
    /// A later row moves the same field elsewhere.
    pub is_copy: bool,
}

impl Move {
    pub fn is_dropped(&self) -> bool {
        matches!(self.conversion, Conversion::Dropped(_))
    }

    /// Whether the field lies strictly below an older path.
    pub fn lies_below(&self, path: &[&str]) -> bool {
        self.old.len() > path.len() && starts_with(path, &self.old[..path.len()])
    }

    /// How many keys lead to the innermost map that holds both ends of the move.
    pub fn shared_depth(&self) -> usize {
        let pairs = self.halfway.iter().zip(&self.new);
        let shared = pairs.take_while(|(from, to)| from == to).count();
        shared.min(self.halfway.len() - 1).min(self.new.len() - 1)
    }
}

/// The moves below one map. Applied in order, each finds its field at `halfway`.
#[derive(Default)]
pub struct Moves(Vec<Move>);

/// The rows of a kind or a layout, parsed when they are first needed.
#[derive(Default)]
struct Block {
    rows: Vec<&'static str>,
    moves: OnceLock<Moves>,
}

impl Block {
    fn moves(&self) -> &Moves {
        self.moves.get_or_init(|| parse(&self.rows))
    }
}

static BLOCKS: LazyLock<FxHashMap<&'static str, Block>> = LazyLock::new(blocks);
static NO_MOVES: Moves = Moves(Vec::new());

/// The moves from the root of an object.
pub fn of_kind(kind: Kind) -> &'static Moves {
    BLOCKS.get(kind.name()).map_or(&NO_MOVES, Block::moves)
}

/// The moves of a `layout` block.
pub fn of_layout(name: &str) -> &'static Moves {
    BLOCKS[name].moves()
}

/// Whether `path` starts with `pattern`, in which `[]` matches a position in a list.
pub fn starts_with(path: &[&str], pattern: &[&str]) -> bool {
    let is_position = |key: &str| key == "-" || key.parse::<usize>().is_ok();
    let mut pairs = path.iter().zip(pattern);
    path.len() >= pattern.len()
        && pairs.all(|(key, wanted)| key == wanted || (*wanted == EACH && is_position(key)))
}

/// `path` with its start `from` replaced by `to`. List positions carry over.
pub fn replace_start<'k>(path: &[&'k str], from: &[&str], to: &[&'k str]) -> Vec<&'k str> {
    let in_lists = from.iter().zip(path).filter(|(key, _)| **key == EACH);
    let mut positions = in_lists.map(|(_, position)| *position);
    let mut replaced = Vec::new();
    for &key in to {
        match key {
            EACH => replaced.push(positions.next().unwrap_or(EACH)),
            _ => replaced.push(key),
        }
    }
    replaced.extend(&path[from.len()..]);
    replaced
}

impl Moves {
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = &Move> + Clone {
        self.0.iter()
    }

    /// The move of the field at an older path, or of the nearest map above it that has one.
    pub fn covering(&self, old: &[&str]) -> Option<&Move> {
        self.iter().rfind(|row| starts_with(old, &row.old))
    }

    pub fn newer_path<'k>(&self, old: &[&'k str]) -> Vec<&'k str> {
        match self.covering(old) {
            Some(row) => replace_start(old, &row.old, &row.new),
            None => old.to_vec(),
        }
    }

    pub fn older_path<'k>(&self, new: &[&'k str]) -> Vec<&'k str> {
        let rows = self.iter().filter(|row| starts_with(new, &row.new));
        match rows.max_by_key(|row| row.new.len()) {
            Some(row) => replace_start(new, &row.new, &row.old),
            None => new.to_vec(),
        }
    }
}

fn blocks() -> FxHashMap<&'static str, Block> {
    let mut blocks: FxHashMap<&str, Block> = FxHashMap::default();
    let mut name = "";
    for row in super::rows(include_str!("../../rules/tables/moves.txt")) {
        match row.strip_prefix("  ") {
            Some(row) => blocks.entry(name).or_default().rows.push(row),
            None => name = row.rsplit(' ').next().unwrap_or(row),
        }
    }
    blocks
}

fn parse(rows: &[&'static str]) -> Moves {
    let mut moves = Moves(rows.iter().copied().flat_map(parse_row).collect());
    moves.0.sort_by_key(|row| row.old.len());
    for index in 0..moves.0.len() {
        let old = &moves.0[index].old;
        let (parents, key) = old.split_at(old.len() - 1);
        let halfway = [&moves.newer_path(parents), key].concat();
        let row = &mut moves.0[index];
        if row.is_dropped() {
            row.new = halfway.clone();
        }
        row.halfway = halfway;
    }
    moves
}

fn parse_row(row: &'static str) -> Vec<Move> {
    let keys = |path: &'static str| path.split('.').filter(|key| !key.is_empty()).collect();
    let mut words = row.splitn(3, ' ');
    let [old, new, how] = [(); 3].map(|()| words.next().unwrap_or_default());
    let has = |word| new != "-" && how.split(' ').any(|given| given == word);
    let own = Move {
        old: keys(old),
        halfway: Vec::new(),
        new: keys(if matches!(new, "=" | "-") { old } else { new }),
        conversion: match how.split(' ').next() {
            _ if new == "-" => Conversion::Dropped(how),
            Some("seconds") => Conversion::Seconds,
            Some("group") => Conversion::Group,
            Some("arguments") => Conversion::Arguments,
            _ => Conversion::None,
        },
        zero_is_unset: has("unset"),
        is_copy: has("copy"),
    };
    let Some(layout) = how.strip_prefix('@') else {
        return vec![own];
    };
    let below = |inner: &Move| Move {
        old: [&own.old[..], &inner.old].concat(),
        new: [&own.new[..], &inner.new].concat(),
        ..inner.clone()
    };
    let mut moves: Vec<Move> = of_layout(layout).iter().map(below).collect();
    if own.old != own.new {
        moves.push(own);
    }
    moves
}

#[cfg(test)]
mod tests {
    use super::super::fields::{newest_release, tables_of};
    use super::*;
    use crate::tables::Shape;

    fn has_path(shape: &Shape, keys: &[&str]) -> bool {
        let end = keys.iter().try_fold(shape, |shape, key| match *key {
            EACH => shape.element.as_deref(),
            _ => Some(&*shape.property(key)?.shape),
        });
        end.is_some()
    }

    fn all_paths(shape: &Shape, path: &mut Vec<String>, paths: &mut Vec<Vec<String>>) {
        if shape.properties.is_empty() && shape.element.is_none() {
            paths.push(path.clone());
        }
        let fields = shape.properties.iter();
        let fields = fields.map(|field| (field.name.as_str(), &*field.shape));
        for (key, child) in fields.chain(shape.element.as_deref().map(|item| (EACH, item))) {
            if !["status", "openAPIV3Schema"].contains(&key) {
                path.push(key.to_owned());
                all_paths(child, path, paths);
                path.pop();
            }
        }
    }

    #[test]
    fn every_older_field_has_a_place_in_the_newer_version_or_is_dropped() {
        let mut checked = 0;
        for &(_, _, kind) in Kind::ALL {
            let [newer, older, ..] = tables_of(kind) else {
                continue;
            };
            let shapes = [newer, older].map(|table| table.shape(kind, newest_release(kind)));
            let [Some(newer), Some(older)] = shapes else {
                continue;
            };
            let mut paths = Vec::new();
            all_paths(&older, &mut Vec::new(), &mut paths);
            for path in paths {
                let keys: Vec<&str> = path.iter().map(String::as_str).collect();
                let is_kept = match of_kind(kind).covering(&keys) {
                    Some(row) if row.is_dropped() => true,
                    _ => has_path(&newer, &of_kind(kind).newer_path(&keys)),
                };
                assert!(is_kept, "{kind:?} {}", keys.join("."));
                checked += 1;
            }
        }
        assert!(checked > 1000);
    }
}
