//! The languages, other than YAML, in which people keep manifests.

use std::path::Path;

use super::files::Files;
use crate::expand::ansible::role_of;
use crate::model::File;
use crate::source::{Marker, paths};
use crate::template::has_terraform_directive;

/// Those that are only counted, by ending.
const UNREAD: [(&str, &str); 8] = [
    ("cue", "CUE"),
    ("dhall", "Dhall"),
    ("jsonnet", "jsonnet"),
    ("k", "KCL"),
    ("libsonnet", "jsonnet"),
    ("pkl", "Pkl"),
    ("star", "ytt"),
    ("ytt", "ytt"),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    Jinja,
    /// An Ansible playbook or list of tasks, whose blocks are Jinja.
    Tasks,
    TerraformTemplate,
    /// A `.tf` file, whose heredocs are templates.
    Terraform,
    Script,
}

fn ending_of(path: &Path) -> &str {
    let name = paths::file_name(path);
    match name.iter().rposition(|&byte| byte == b'.') {
        Some(dot @ 1..) => str::from_utf8(&name[dot + 1..]).unwrap_or_default(),
        _ => "",
    }
}

pub fn unread_language(path: &Path) -> Option<&'static str> {
    let ending = ending_of(path);
    UNREAD.iter().find(|it| it.0 == ending).map(|it| it.1)
}

/// Whether a file with this name is never YAML.
pub fn is_program(path: &Path) -> bool {
    ["bash", "sh", "tf"].contains(&ending_of(path))
}

pub fn may_lie_with_templates(path: &Path) -> bool {
    static NAME: Marker = Marker::new("template");
    NAME.is_in_path(path)
}

/// A quick look, for every file of a walk. Only a YAML file needs it, since the others show by their ending.
pub fn may_be_a_template(file: &File) -> bool {
    let has_statement = || file.contains("{{") || file.contains("{%") || file.contains("%{");
    !["yaml", "yml", "json"].contains(&ending_of(&file.path))
        || is_a_list(file)
        || (may_lie_with_templates(&file.path) && has_statement())
}

fn is_a_list(file: &File) -> bool {
    let is_substance =
        |line: &&str| !line.trim().is_empty() && !line.starts_with('#') && !line.starts_with("---");
    let first = file.text.as_str().lines().find(is_substance);
    first.is_some_and(|it| it.starts_with("- "))
}

impl Form {
    /// A file that `is_taken_as_yaml`, by name or through `include`, stays a manifest unless it needs rendering.
    pub fn of(file: &File, is_taken_as_yaml: bool, files: &dyn Files) -> Option<Self> {
        let (text, role) = (file.text.as_str(), role_of(&file.path));
        let has_jinja = text.contains("{{") || text.contains("{%") || text.starts_with("#jinja2:");
        let is_in_role = || {
            role.is_some_and(|it| {
                ["tasks/main.yml", "tasks/main.yaml"]
                    .iter()
                    .any(|main| files.is_file(&it.join(main)))
            })
        };
        let is_in_chart = || role.is_some_and(|it| files.is_file(&it.join("Chart.yaml")));
        let is_script = text.starts_with("#!/") || text.starts_with("#cloud-config");
        let has_expression = || {
            text.split("${")
                .skip(1)
                .any(|it| it.split('}').next().is_some_and(|it| it.contains('(')))
        };
        Some(match ending_of(&file.path) {
            _ if is_in_chart() => return None,
            "j2" | "jinja" | "jinja2" if has_jinja || is_script || !is_taken_as_yaml => Self::Jinja,
            "tf" => Self::Terraform,
            "yaml" | "yml" if is_a_list(file) => {
                let is_ansible = ["\n- hosts:", "\n  hosts:"]
                    .iter()
                    .any(|it| text.contains(it))
                    || text.starts_with("- hosts:")
                    || file
                        .path
                        .parent()
                        .is_some_and(|it| it.iter().any(|name| name == "tasks"));
                return is_ansible.then_some(Self::Tasks);
            }
            _ if has_terraform_directive(text) => Self::TerraformTemplate,
            _ if has_jinja && is_in_role() => Self::Jinja,
            "sh" | "bash" => Self::Script,
            "tftpl" | "tpl" if is_script || has_expression() || !is_taken_as_yaml => {
                Self::TerraformTemplate
            }
            _ if text.starts_with("#!/")
                && text.lines().next().is_some_and(|it| it.ends_with("sh")) =>
            {
                Self::Script
            }
            _ => return None,
        })
    }
}
