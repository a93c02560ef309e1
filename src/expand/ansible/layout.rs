//! The files of one Ansible project, each read once.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use smol_str::SmolStr;

use super::inventory::Inventory;
use super::listing::{folder_named, is_named_like_an_inventory, name_of};
use super::tasks::{Tasks, is_play};
use crate::expand::made::Inputs;
use crate::grammar::placeholder::Variables;
use crate::parallel;
use crate::source::{FileId, Text};
use crate::yaml::{self, Entry, Node};

/// The variables of one place, of which the later win.
pub type Layer = Vec<Entry>;

#[derive(Default)]
pub struct Layout {
    /// By the role's folder.
    pub(super) defaults: BTreeMap<PathBuf, Layer>,
    pub(super) role_variables: BTreeMap<PathBuf, Layer>,
    /// By the folder that holds `group_vars` or `host_vars`, and then by name.
    pub(super) groups: BTreeMap<PathBuf, BTreeMap<SmolStr, Layer>>,
    pub(super) hosts: BTreeMap<PathBuf, BTreeMap<SmolStr, Layer>>,
    pub(super) inventories: BTreeMap<PathBuf, Inventory>,
    pub(super) playbook_folders: BTreeSet<PathBuf>,
    pub(super) tasks: Tasks,
    /// The files that give variables.
    pub inputs: Arc<[FileId]>,
}

enum Content {
    Yaml(Node),
    Ini(Inventory),
    /// The names that it seems to set, since it does not parse.
    Unreadable(Vec<SmolStr>),
}

fn read(path: &Path, inputs: &dyn Inputs) -> Option<(FileId, Content)> {
    let (text, id) = (
        Text::decode(inputs.bytes(path).ok()?),
        inputs.id(&inputs.without_links(path.into())),
    );
    let text = text.as_str();
    let is_yaml = [".yml", ".yaml", ".json"]
        .iter()
        .any(|it| name_of(path).ends_with(it));
    if !is_yaml
        && folder_named(path, &["group_vars", "host_vars"]).is_none()
        && text.lines().any(|it| it.starts_with('['))
    {
        return Some((id, Content::Ini(Inventory::from_ini(text, id))));
    }
    // A manifest is of no interest here, and may be large.
    if text.starts_with("apiVersion:") || text.contains("\napiVersion:") {
        return None;
    }
    let stream = yaml::parse(text, id, 0, &Variables::new());
    if stream.problems.is_empty() {
        return Some((id, Content::Yaml(stream.documents.into_iter().next()?.root)));
    }
    let names = text
        .lines()
        .filter_map(|line| Some(line.split_once(':')?.0.trim().into()));
    Some((id, Content::Unreadable(names.collect())))
}

impl Layout {
    /// `files` are those of a `Listing` of `root`.
    pub fn read(root: &Path, files: &[PathBuf], inputs: &(dyn Inputs + Sync)) -> Self {
        let mut layout = Self::default();
        let contents = parallel::flat_map(files, |path| Some((path, read(path, inputs)?)));
        for (path, (_, content)) in &contents {
            match content {
                Content::Yaml(root) if name_of(path.parent().unwrap_or(path)) == "meta" => {
                    layout.tasks.read_role_metadata(root)
                }
                Content::Yaml(root) => {
                    layout.tasks.read(root);
                    if root.items().iter().any(is_play) {
                        layout
                            .playbook_folders
                            .extend(path.parent().map(PathBuf::from));
                    }
                }
                _ => {}
            }
        }
        let mut ids = Vec::new();
        for (path, (id, content)) in contents {
            let inner = path.strip_prefix(root).unwrap_or(path);
            if layout.take_variables(root, inner, content).is_some() {
                ids.push(id);
            }
        }
        layout.inputs = ids.into();
        layout
    }

    /// `None` if the file gives none.
    fn take_variables(&mut self, root: &Path, inner: &Path, content: Content) -> Option<()> {
        let path = root.join(inner);
        let folder = folder_named(inner, &["group_vars", "host_vars", "defaults", "vars"]);
        let is_read_by_a_task = self.tasks.variable_files.contains(name_of(inner));
        let map = match content {
            Content::Ini(inventory)
                if !inventory.hosts.is_empty() || is_named_like_an_inventory(inner) =>
            {
                self.inventories.insert(path, inventory);
                return Some(());
            }
            Content::Unreadable(names)
                if folder.is_some()
                    || is_read_by_a_task
                    || folder_named(inner, &["tasks"]).is_some() =>
            {
                self.tasks.set.extend(names);
                return None;
            }
            Content::Yaml(map) if map.is_map() => map,
            _ => return None,
        };
        let Some(folder) = folder else {
            match Inventory::from_yaml(&map) {
                Some(inventory) => _ = self.inventories.insert(path, inventory),
                None if is_read_by_a_task && name_of(path.parent()?) != "meta" => {
                    self.tasks.play_variables.extend(map.entries().cloned())
                }
                None => return None,
            }
            return Some(());
        };
        let owner: PathBuf = root.join(folder.parent()?).components().collect();
        let first = inner.strip_prefix(folder).ok()?.iter().next()?.to_str()?;
        let name = [".yml", ".yaml", ".json"]
            .iter()
            .find_map(|it| first.strip_suffix(it))
            .unwrap_or(first);
        let layer = match (name_of(folder), name) {
            ("group_vars", _) => self
                .groups
                .entry(owner)
                .or_default()
                .entry(name.into())
                .or_default(),
            ("host_vars", _) => self
                .hosts
                .entry(owner)
                .or_default()
                .entry(name.into())
                .or_default(),
            ("defaults", "main") => self.defaults.entry(owner).or_default(),
            ("vars", "main") => self.role_variables.entry(owner).or_default(),
            _ => &mut self.tasks.play_variables,
        };
        layer.extend(map.entries().cloned());
        Some(())
    }

    /// Whether anything shows that Ansible runs here.
    pub fn is_in_use(&self) -> bool {
        !(self.playbook_folders.is_empty()
            && self.defaults.is_empty()
            && self.groups.is_empty()
            && self.tasks.templates.is_empty())
    }
}
