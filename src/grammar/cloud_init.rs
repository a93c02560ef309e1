//! The Jinja expressions that cloud-init renders on the node.

/// The names that cloud-init gives to Jinja on the node.
const NAMES: &[&str] = &[
    "availability_zone",
    "base64_encoded_keys",
    "cloud_id",
    "cloud_name",
    "distro",
    "distro_release",
    "distro_version",
    "ds",
    "features",
    "instance_id",
    "kernel_release",
    "local_hostname",
    "machine",
    "merged_cfg",
    "merged_system_cfg",
    "platform",
    "public_ssh_keys",
    "python_version",
    "region",
    "sensitive_keys",
    "subplatform",
    "sys_info",
    "system_platform",
    "userdata",
    "v1",
    "variant",
    "vendordata",
];

/// Whether the inside of a `{{ }}` starts with a name that cloud-init defines.
pub fn is_expression(expression: &str) -> bool {
    let expression = expression.trim_start_matches(['-', '+', ' ', '(']);
    let mut names = expression.split(|c: char| !c.is_ascii_alphanumeric() && c != '_');
    names.next().is_some_and(|name| NAMES.contains(&name))
}
