//! What playbooks and tasks say about variables and templates.

use std::path::Path;

use rustc_hash::{FxHashMap, FxHashSet};
use smol_str::SmolStr;

use crate::yaml::{Entry, Node};

#[derive(Default)]
pub struct Tasks {
    /// Set while the play runs, or for one task, and so above all that is written elsewhere.
    pub set: FxHashSet<SmolStr>,
    /// The `vars` of plays.
    pub play_variables: Vec<Entry>,
    /// The names of the files that `vars_files` and `include_vars` read.
    pub variable_files: FxHashSet<SmolStr>,
    /// The `hosts` of the plays that name each role.
    pub patterns: FxHashMap<SmolStr, Vec<SmolStr>>,
    /// The arguments of each `template` task.
    pub templates: Vec<Node>,
}

fn last_part(path: &str) -> SmolStr {
    Path::new(path)
        .file_name()
        .unwrap_or_default()
        .to_string_lossy()
        .into()
}

pub fn is_play(item: &Node) -> bool {
    item.get("hosts").is_some()
}

impl Tasks {
    /// Takes in a playbook or a list of tasks.
    pub fn read(&mut self, list: &Node) {
        for item in list.items() {
            self.read_item(item, None);
        }
    }

    fn read_item(&mut self, item: &Node, pattern: Option<&str>) {
        let pattern = item.get("hosts").map_or(pattern, Node::text);
        for Entry { key, value, .. } in item.entries() {
            match key.rsplit('.').next().unwrap_or_default() {
                "vars" if is_play(item) => self.play_variables.extend(value.entries().cloned()),
                "vars" | "set_fact" | "add_host" => self.set_keys(value),
                "register" => self.set.extend(value.text().map(SmolStr::from)),
                "loop_control" => self
                    .set
                    .extend(value.children().filter_map(Node::text).map(SmolStr::from)),
                "vars_prompt" => {
                    let names = value.children().filter_map(|it| it.text_at("name"));
                    self.set.extend(names.map(SmolStr::from));
                }
                "vars_files" | "include_vars" => {
                    let names = value.children().chain([value]).filter_map(Node::text);
                    self.variable_files.extend(names.map(last_part));
                }
                "roles" | "dependencies" => value
                    .items()
                    .iter()
                    .for_each(|role| self.use_role(role, pattern)),
                "include_role" | "import_role" => self.use_role(value, pattern),
                "template" => self.templates.push(value.clone()),
                "tasks" | "pre_tasks" | "post_tasks" | "handlers" | "block" | "rescue"
                | "always" => value
                    .items()
                    .iter()
                    .for_each(|task| self.read_item(task, pattern)),
                _ => {}
            }
        }
    }

    /// Those of a map, or of `a=1 b=2`.
    fn set_keys(&mut self, arguments: &Node) {
        self.set
            .extend(arguments.entries().map(|it| it.key.clone()));
        let pairs = arguments.text().into_iter().flat_map(str::split_whitespace);
        self.set
            .extend(pairs.filter_map(|it| Some(it.split_once('=')?.0.into())));
    }

    /// With no `pattern`, it is not known where the role runs.
    fn use_role(&mut self, role: &Node, pattern: Option<&str>) {
        self.set_keys(role);
        role.get("vars").inspect(|it| self.set_keys(it));
        if let Some(name) = role
            .text()
            .or(role.text_at("role"))
            .or(role.text_at("name"))
        {
            let name = last_part(name.rsplit('.').next().unwrap_or(name));
            self.patterns
                .entry(name)
                .or_default()
                .push(pattern.unwrap_or("all").into());
        }
    }

    pub fn read_role_metadata(&mut self, metadata: &Node) {
        self.read_item(metadata, None);
    }
}
