//! The value that each variable has for a template on a host, by Ansible's order of precedence.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};
use smol_str::SmolStr;

use super::inventory::{Inventory, Member};
use super::layout::{Layer, Layout};
use super::listing::role_of;
use crate::template::jinja::{Definition, Whitespace};
use crate::template::{Budget, Unfollowed};
use crate::yaml::{Entry, Node};

/// Every definition of each name, of which the later win.
type Index<'a> = FxHashMap<&'a str, Vec<&'a Node>>;

fn index<'a>(layers: impl IntoIterator<Item = &'a Layer>) -> Index<'a> {
    let mut index = Index::default();
    for Entry { key, value, .. } in layers.into_iter().flatten() {
        index.entry(key).or_default().push(value);
    }
    index
}

/// What holds for a role on every host.
struct Role<'a> {
    set: &'a FxHashSet<SmolStr>,
    own_variables: Index<'a>,
    /// Those of plays, of files that tasks read, and of other roles. Each wins over an inventory if it applies.
    may_apply: Index<'a>,
    own_defaults: Index<'a>,
    other_defaults: Index<'a>,
}

pub struct Host<'a> {
    role: Rc<Role<'a>>,
    layers: Vec<&'a Layer>,
    /// What its inventory gives to any group or host.
    of_others: Rc<Index<'a>>,
    own: std::cell::OnceCell<Index<'a>>,
}

impl<'a> Host<'a> {
    /// Where it is not known which of several definitions applies, the value is known only if they agree.
    pub fn variable(&self, name: &str) -> Definition<'a> {
        let role = &self.role;
        let all = |index: &Index<'a>| index.get(name).cloned().unwrap_or_default();
        let last = |index: &Index<'a>| index.get(name).and_then(|it| it.last().copied());
        let own = self.own.get_or_init(|| index(self.layers.iter().copied()));
        let mut candidates = match (
            last(&role.own_variables),
            last(own),
            last(&role.own_defaults),
        ) {
            _ if role.set.contains(name) => return Definition::Unknown,
            (Some(value), ..) | (_, Some(value), _) => vec![value],
            // The template may never be written for a host that lacks what others are given.
            (.., Some(default)) => [vec![default], all(&self.of_others)].concat(),
            _ if !role.other_defaults.contains_key(name) && self.of_others.contains_key(name) => {
                return Definition::Unknown;
            }
            _ => [all(&role.other_defaults), all(&self.of_others)].concat(),
        };
        candidates.extend(all(&role.may_apply));
        match candidates.split_first() {
            Some((first, others)) if others.iter().all(|it| it.same_value(first)) => {
                Definition::Written(first)
            }
            _ => Definition::Unknown,
        }
    }

    pub fn size(&self) -> usize {
        self.layers.iter().map(|it| it.len() + 1).sum()
    }
}

impl Layout {
    /// The hosts that a template may be written for. With no inventory, there is one that has only defaults.
    pub fn hosts(&self, template: &Path, budget: &mut Budget) -> Result<Vec<Host<'_>>, Unfollowed> {
        let folder = role_of(template);
        let of_roles = |own: bool| {
            move |(role, _): &(&PathBuf, &Layer)| (Some(role.as_path()) == folder) == own
        };
        let [variables, defaults] = [&self.role_variables, &self.defaults];
        let role = Rc::new(Role {
            set: &self.tasks.set,
            own_variables: index(variables.iter().filter(of_roles(true)).map(|it| it.1)),
            may_apply: index(
                variables
                    .iter()
                    .filter(of_roles(false))
                    .map(|it| it.1)
                    .chain([&self.tasks.play_variables]),
            ),
            own_defaults: index(defaults.iter().filter(of_roles(true)).map(|it| it.1)),
            other_defaults: index(defaults.iter().filter(of_roles(false)).map(|it| it.1)),
        });
        let name = folder
            .and_then(Path::file_name)
            .unwrap_or_default()
            .to_string_lossy();
        let patterns = self
            .tasks
            .patterns
            .get(&*name)
            .map_or(&[][..], Vec::as_slice);
        let mut hosts = Vec::new();
        for (folder, inventory) in self.all_inventories() {
            let site = Site::new(self, folder, inventory);
            let of_others = Rc::new(index(site.all_layers()));
            budget.spend(of_others.len() + 1)?;
            for layers in site.layers_of_hosts(patterns, budget)? {
                hosts.push(Host {
                    role: role.clone(),
                    layers,
                    of_others: of_others.clone(),
                    own: Default::default(),
                });
            }
        }
        Ok(hosts)
    }

    /// Each with its folder. One that a script or a plugin makes shows only by its `group_vars`.
    fn all_inventories(&self) -> Vec<(Option<&Path>, &Inventory)> {
        static EMPTY: Inventory = Inventory {
            groups: BTreeMap::new(),
            hosts: BTreeMap::new(),
        };
        let mut all: Vec<_> = self
            .inventories
            .iter()
            .map(|(path, it)| (path.parent(), it))
            .collect();
        let known: BTreeSet<&Path> = all.iter().filter_map(|it| it.0).collect();
        let folders = self
            .groups
            .keys()
            .filter(|it| !known.contains(it.as_path()) && !self.playbook_folders.contains(*it));
        all.extend(folders.map(|it| (Some(it.as_path()), &EMPTY)));
        if all.is_empty() {
            all.push((None, &EMPTY));
        }
        all
    }

    /// As the tasks that may write the template ask for it.
    pub fn whitespace(&self, template: &Path) -> Result<Vec<Whitespace>, Unfollowed> {
        let name = template.file_name().unwrap_or_default().to_string_lossy();
        let names_it = |source: &str| {
            let last = source.rsplit('/').next().unwrap_or(source);
            let (start, end) = (last.split("{{").next(), last.rsplit("}}").next());
            name.starts_with(start.unwrap_or_default()) && name.ends_with(end.unwrap_or_default())
        };
        let mut ways = Vec::new();
        for task in self
            .tasks
            .templates
            .iter()
            .filter(|it| it.text_at("src").is_some_and(names_it))
        {
            let mut whitespace = Whitespace::ANSIBLE;
            for Entry { key, value, .. } in task.entries() {
                match whitespace.set(key, value.text().unwrap_or_default()) {
                    // A task whose `src` is a variable is more likely about another template.
                    Err(why) if task.text_at("src").is_some_and(|it| it.ends_with(&*name)) => {
                        return Err(why);
                    }
                    _ => {}
                }
            }
            if !ways.contains(&whitespace) {
                ways.push(whitespace);
            }
        }
        if ways.is_empty() {
            ways.push(Whitespace::ANSIBLE);
        }
        Ok(ways)
    }
}

/// An inventory with the `group_vars` and `host_vars` beside it, and then those beside the playbooks.
struct Site<'a> {
    inventory: &'a Inventory,
    groups: Vec<&'a BTreeMap<SmolStr, Layer>>,
    hosts: Vec<&'a BTreeMap<SmolStr, Layer>>,
}

impl<'a> Site<'a> {
    fn new(layout: &'a Layout, folder: Option<&Path>, inventory: &'a Inventory) -> Self {
        let of_playbooks = layout.playbook_folders.iter().map(PathBuf::as_path);
        // A folder of inventories beside a playbook is no playbook's folder itself.
        let is_another_site = |it: &Path| {
            Some(it) == folder
                || (folder.is_some_and(|own| !own.starts_with(it))
                    && layout
                        .inventories
                        .keys()
                        .any(|other| other.parent() == Some(it)))
        };
        let folders: Vec<&Path> = folder
            .into_iter()
            .chain(of_playbooks.filter(|it| !is_another_site(it)))
            .collect();
        Self {
            inventory,
            groups: folders
                .iter()
                .filter_map(|it| layout.groups.get(*it))
                .collect(),
            hosts: folders
                .iter()
                .filter_map(|it| layout.hosts.get(*it))
                .collect(),
        }
    }

    fn all_layers(&self) -> impl Iterator<Item = &'a Layer> {
        let members = self
            .inventory
            .groups
            .values()
            .chain(self.inventory.hosts.values());
        let files = self
            .groups
            .iter()
            .chain(&self.hosts)
            .flat_map(|it| it.values());
        members.map(|it| &it.variables).chain(files)
    }

    /// Those of each host that the plays may reach, and of one more for each group that has no host yet.
    fn layers_of_hosts(
        &self,
        patterns: &[SmolStr],
        budget: &mut Budget,
    ) -> Result<Vec<Vec<&'a Layer>>, Unfollowed> {
        let mut hosts = Vec::new();
        let mut filled = BTreeSet::from(["all"]);
        for (name, host) in &self.inventory.hosts {
            let groups = self.inventory.groups_above(&host.parents);
            budget.spend(groups.len() + 1)?;
            filled.extend(groups.iter().copied());
            hosts.push((
                self.is_reached(patterns, name, &groups),
                self.layers(&groups, Some((name, host))),
            ));
        }
        for name in self
            .groups
            .iter()
            .flat_map(|it| it.keys())
            .filter(|it| !filled.contains(it.as_str()))
        {
            let parents = BTreeSet::from([name.clone()]);
            let groups = self.inventory.groups_above(&parents);
            hosts.push((
                self.is_reached(patterns, name, &groups),
                self.layers(&groups, None),
            ));
        }
        if hosts.iter().any(|(is_reached, _)| *is_reached) {
            hosts.retain(|(is_reached, _)| *is_reached);
        } else if hosts.is_empty() {
            hosts.push((true, self.layers(&[], None)));
        }
        let mut seen = FxHashSet::default();
        let addresses =
            |layers: &[&Layer]| Vec::from_iter(layers.iter().map(|it| it.as_ptr().addr()));
        Ok(hosts
            .into_iter()
            .map(|it| it.1)
            .filter(|it| seen.insert(addresses(it)))
            .collect())
    }

    fn is_reached(&self, patterns: &[SmolStr], host: &str, groups: &[&str]) -> bool {
        let mut parts = patterns.iter().flat_map(|it| it.split([':', ',']));
        patterns.is_empty()
            || parts.any(|part| {
                let name = part.split('[').next().unwrap_or(part).trim();
                name == "all"
                    || name == host
                    || groups.contains(&name)
                    || name.contains(['*', '{', '~'])
            })
    }

    fn layers(&self, groups: &[&str], host: Option<(&str, &'a Member)>) -> Vec<&'a Layer> {
        let inline = ["all"]
            .iter()
            .chain(groups)
            .filter_map(|it| self.inventory.groups.get(*it));
        let mut layers: Vec<&Layer> = inline.map(|it| &it.variables).collect();
        for names in [&["all"], groups] {
            for folder in &self.groups {
                layers.extend(names.iter().filter_map(|it| folder.get(*it)));
            }
        }
        if let Some((name, host)) = host {
            layers.push(&host.variables);
            layers.extend(self.hosts.iter().filter_map(|it| it.get(name)));
        }
        layers.retain(|it| !it.is_empty());
        layers
    }
}
