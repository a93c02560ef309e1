//! Inventories, in INI and in YAML.

use std::collections::{BTreeMap, BTreeSet};

use smol_str::SmolStr;

use crate::source::{FileId, Span};
use crate::template::Hole;
use crate::yaml::{Entry, Node, Value};

#[derive(Default)]
pub struct Inventory {
    pub groups: BTreeMap<SmolStr, Member>,
    pub hosts: BTreeMap<SmolStr, Member>,
}

/// A host or a group.
#[derive(Default)]
pub struct Member {
    pub parents: BTreeSet<SmolStr>,
    pub variables: Vec<Entry>,
}

/// Groups are nested no deeper in practice, and a ring of them must end.
const MOST_LEVELS: usize = 8;

impl Inventory {
    pub fn from_ini(text: &str, file: FileId) -> Self {
        let span = |part: &str| {
            let start = part.as_ptr().addr() - text.as_ptr().addr();
            Span::new(file, start, start + part.len())
        };
        let variable = |pair: &str| {
            let (name, value) = pair.split_once('=')?;
            let (name, value) = (name.trim(), value.trim());
            Some(Entry::new(
                name,
                span(name),
                Node::new(python_literal(value), span(value)),
            ))
        };
        let mut inventory = Self::default();
        let (mut group, mut section) = ("ungrouped", "");
        for line in text
            .lines()
            .map(str::trim)
            .filter(|it| !it.is_empty() && !it.starts_with(['#', ';']))
        {
            if let Some((header, _)) = line.strip_prefix('[').and_then(|it| it.split_once(']')) {
                (group, section) = header.split_once(':').unwrap_or((header, ""));
                inventory.groups.entry(group.into()).or_default();
                continue;
            }
            let mut words = words(line);
            let (members, name) = match section {
                "vars" => (&mut inventory.groups, group),
                "children" => (&mut inventory.groups, words.next().unwrap_or_default()),
                _ => (&mut inventory.hosts, words.next().unwrap_or_default()),
            };
            let member = members.entry(name.into()).or_default();
            if section == "vars" {
                member.variables.extend(variable(line));
            } else {
                member.parents.insert(group.into());
                member.variables.extend(words.filter_map(variable));
            }
        }
        inventory
    }

    /// `None` if the document is something else.
    pub fn from_yaml(root: &Node) -> Option<Self> {
        let is_section = |entry: &Entry| {
            ["children", "hosts", "vars"].contains(&&*entry.key) && !entry.value.is_list()
        };
        let is_group =
            |group: &Node| group.is_null() || (group.is_map() && group.entries().all(is_section));
        if !root.is_map()
            || !root.children().all(is_group)
            || !root.children().any(|it| it.entries().count() > 0)
        {
            return None;
        }
        let mut inventory = Self::default();
        inventory.add_groups(root, "all");
        Some(inventory)
    }

    fn add_groups(&mut self, groups: &Node, parent: &str) {
        for Entry { key, value, .. } in groups.entries() {
            let section = |name| value.get(name).into_iter().flat_map(Node::entries);
            let group = self.groups.entry(key.clone()).or_default();
            group.parents.insert(parent.into());
            group.variables.extend(section("vars").cloned());
            for entry in section("hosts") {
                let host = self.hosts.entry(entry.key.clone()).or_default();
                host.parents.insert(key.clone());
                host.variables.extend(entry.value.entries().cloned());
            }
            if let Some(children) = value.get("children") {
                self.add_groups(children, key);
            }
        }
    }

    /// The groups of a member with these parents, but for `all`: the outermost first, and then by name.
    pub fn groups_above<'a>(&'a self, parents: &'a BTreeSet<SmolStr>) -> Vec<&'a str> {
        let mut heights: BTreeMap<&str, usize> = BTreeMap::new();
        let mut level: BTreeSet<&SmolStr> = parents.iter().collect();
        for height in 0..MOST_LEVELS {
            level.retain(|name| *name != "all");
            heights.extend(level.iter().map(|name| (name.as_str(), height)));
            let groups = level.iter().filter_map(|name| self.groups.get(*name));
            level = groups.flat_map(|group| &group.parents).collect();
        }
        let mut groups: Vec<&str> = heights.keys().copied().collect();
        groups.sort_by_key(|name| self.depth_of(name, &heights));
        groups
    }

    /// How many groups lie above one, by the way through its nearest parents.
    fn depth_of(&self, group: &str, heights: &BTreeMap<&str, usize>) -> usize {
        let parent = |name: &&str| {
            let parents = self.groups.get(*name)?.parents.iter().map(SmolStr::as_str);
            parents
                .filter(|it| *it != "all")
                .min_by_key(|it| heights.get(it))
        };
        std::iter::successors(Some(group), parent)
            .take(MOST_LEVELS)
            .count()
    }
}

/// Split as a shell would, with the quotes left on.
fn words(line: &str) -> impl Iterator<Item = &str> {
    let mut quote = None;
    let is_gap = move |c: char| {
        match quote {
            Some(open) if c == open => quote = None,
            None if c == '"' || c == '\'' => quote = Some(c),
            _ => {}
        }
        quote.is_none() && c.is_whitespace()
    };
    line.split(is_gap)
        .filter(|it| !it.is_empty())
        .take_while(|it| !it.starts_with('#'))
}

/// Ansible reads a value as Python if it can, and else as text. So `false` is a text, and true.
fn python_literal(written: &str) -> Value {
    let quoted = ['"', '\'']
        .into_iter()
        .find_map(|it| written.strip_prefix(it)?.strip_suffix(it));
    let text = quoted.unwrap_or(written);
    let is_number = text.starts_with(|c: char| c.is_ascii_digit()) && text.parse::<f64>().is_ok();
    match text {
        _ if text.contains(" #") || (text.starts_with(['[', '{']) && !text.starts_with("{{")) => {
            Value::Unknown(Hole::of(text).to_string().into())
        }
        _ if quoted.is_some() => Value::String(text.into()),
        "True" | "False" => Value::Bool(text.into()),
        _ if is_number && (text == "0" || !text.starts_with('0')) => Value::Number(text.into()),
        _ => Value::String(text.into()),
    }
}
