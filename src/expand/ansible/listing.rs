//! Where an Ansible project starts, and what its files are by their names.

use std::path::{Path, PathBuf};

use crate::expand::made::Inputs;
use crate::limits;

/// The folders and files that show where a project starts.
const LANDMARKS: [&str; 6] = [
    "ansible.cfg",
    "group_vars",
    "inventories",
    "inventory",
    "playbooks",
    "roles",
];
/// What they set is for a test, or no variable at all.
const PASSED_BY: [&str; 7] = [
    "files",
    "molecule",
    "node_modules",
    "test",
    "tests",
    "vendor",
    "venv",
];

pub fn name_of(path: &Path) -> &str {
    path.file_name()
        .and_then(|it| it.to_str())
        .unwrap_or_default()
}

/// The nearest folder above a path with one of these names.
pub fn folder_named<'p>(path: &'p Path, names: &[&str]) -> Option<&'p Path> {
    path.ancestors()
        .skip(1)
        .find(|it| names.contains(&name_of(it)))
}

/// The folder that holds a template's `templates`.
pub fn role_of(template: &Path) -> Option<&Path> {
    folder_named(template, &["templates", "tasks"])?.parent()
}

/// By its name alone.
pub fn may_hold_variables(path: &Path) -> bool {
    let names = ["defaults", "group_vars", "host_vars", "vars"];
    let mut above = path.ancestors().skip(1).take(2);
    above.any(|it| names.contains(&name_of(it))) || is_named_like_an_inventory(path)
}

pub fn is_named_like_an_inventory(path: &Path) -> bool {
    let (stem, ending) = name_of(path).split_once('.').unwrap_or((name_of(path), ""));
    let is_in_folder = || {
        path.ancestors()
            .skip(1)
            .take(2)
            .any(|it| name_of(it).starts_with("inventor"))
    };
    ["", "ini", "yml", "yaml"].contains(&ending)
        && (stem.starts_with("hosts") || stem.starts_with("inventor") || is_in_folder())
}

/// The outermost folder of the repository above a file that looks like an Ansible project's.
pub fn root_of<'p>(
    file: &'p Path,
    is_inside: &dyn Fn(&Path) -> bool,
    inputs: &dyn Inputs,
) -> Option<&'p Path> {
    let has_landmark = |folder: &&Path| {
        let mut entries = inputs.entries(folder).into_iter();
        entries.any(|(name, _)| {
            LANDMARKS.contains(&&*name) || (name == "tasks" && role_of(file) == Some(folder))
        })
    };
    file.ancestors()
        .skip(1)
        .take_while(|it| is_inside(it))
        .filter(has_landmark)
        .last()
}

#[derive(Default)]
pub struct Listing {
    /// Those that may hold variables or tasks, in the order in which Ansible reads a folder.
    pub files: Vec<PathBuf>,
    pub templates: Vec<PathBuf>,
}

impl Listing {
    /// It is empty for a project with more files than are looked at, so that all its variables are unknown.
    pub fn of(root: &Path, inputs: &dyn Inputs) -> Self {
        let (mut listing, mut seen) = (Self::default(), 0);
        let mut folders = vec![(root.to_owned(), false, 0)];
        while let Some((folder, has_templates, depth)) = folders.pop() {
            let is_for_names =
                folder_named(&folder.join("file"), &["group_vars", "host_vars"]).is_some();
            let has_free_names = is_for_names || name_of(&folder).starts_with("inventor");
            for (name, is_folder) in inputs.entries(&folder) {
                seen += 1;
                let (path, ending) = (folder.join(&name), name.rsplit_once('.').map(|it| it.1));
                // Inventories often share their variables through a link. Any other would show files twice.
                let is_link = || {
                    !is_for_names
                        && !name.ends_with("_vars")
                        && inputs.without_links(path.clone()) != path
                };
                match (is_folder, ending) {
                    _ if name.starts_with('.') => {}
                    (true, _) if depth == limits::ANSIBLE_FOLDER_DEPTH || is_link() => {}
                    (true, _) if PASSED_BY.contains(&&*name) && !has_free_names => {}
                    (true, _) => {
                        folders.push((path, has_templates || name == "templates", depth + 1))
                    }
                    _ if has_templates || ending == Some("j2") => listing.templates.push(path),
                    (_, Some("yml" | "yaml" | "ini")) => listing.files.push(path),
                    _ if is_for_names || is_named_like_an_inventory(&path) => {
                        listing.files.push(path)
                    }
                    _ => {}
                }
            }
            if seen > limits::NEIGHBOURS {
                return Self::default();
            }
        }
        listing.files.sort();
        listing
    }
}
