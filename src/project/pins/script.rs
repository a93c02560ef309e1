//! The releases that a script, a Makefile, a pipeline or Terraform installs.

use std::path::Path;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::chart::{self, TYPES};
use super::included;
use super::pin::{Pin, PinSource, Product};
use crate::grammar::version::Release;
use crate::model::File;
use crate::project::files::Files;
use crate::source::paths;

/// clusterctl's flags, with the type of provider that each names.
const FLAGS: [(&str, &str); 9] = [
    ("--addon", "addon"),
    ("--bootstrap", "bootstrap"),
    ("--control-plane", "controlPlane"),
    ("--core", "core"),
    ("--infrastructure", "infrastructure"),
    ("--ipam", "ipam"),
    ("-b", "bootstrap"),
    ("-c", "controlPlane"),
    ("-i", "infrastructure"),
];
/// A variable's value that is longer is no version, nor a list of them.
const LONGEST_VALUE: usize = 200;

pub fn is_script(path: &Path) -> bool {
    let name = paths::file_name(path);
    let endings = [
        ".bash", ".mk", ".sh", ".tf", ".tfvars", "Justfile", "Makefile", "justfile",
    ];
    endings
        .iter()
        .any(|ending| name.ends_with(ending.as_bytes()))
}

pub fn may_run_clusterctl(file: &File) -> bool {
    file.contains("clusterctl init")
}

pub fn in_script(text: &str, file: &Arc<Path>, files: &dyn Files) -> Vec<Pin> {
    let lower = text.to_ascii_lowercase();
    let names = [
        "clusterctl",
        "cluster-api",
        "cluster_api",
        "cluster api",
        "clusterapi",
        "capi",
    ];
    if !names.iter().any(|name| lower.contains(name)) {
        return Vec::new();
    }
    let text = text.replace("\r\n", "\n").replace("\\\n", " ");
    let lines: Vec<&str> = text.lines().filter_map(without_comment).collect();
    let settings = if lower.contains("clusterctl") {
        included::settings_of(&text, file, files)
    } else {
        String::new()
    };
    let settings = settings.lines().filter_map(without_comment);
    let variables = variables(&Vec::from_iter(lines.iter().copied().chain(settings)));
    let lines: Vec<String> = lines.iter().map(|line| filled(line, &variables)).collect();
    let mut pins: Vec<Pin> = lines
        .iter()
        .flat_map(|line| in_command(line, file))
        .collect();
    if lower.contains("cluster-api-operator") || lower.contains("capi-operator") {
        let words: Vec<&str> = lines.iter().flat_map(|line| words(line)).collect();
        pins.extend(in_chart_settings(&words, file));
    }
    if file
        .extension()
        .is_some_and(|ending| ending == "tf" || ending == "tfvars")
    {
        pins.extend(in_terraform_variables(&variables, file));
    }
    pins
}

/// The newest release on a line that installs kubeadm, or in a setting such as `kubernetesVersion`.
pub fn kubernetes_in(text: &str) -> Option<Release> {
    const SETTINGS: [&str; 4] = [
        "k8sversion",
        "kubeadmversion",
        "kubernetesversion",
        "kubeversion",
    ];
    let text = text.replace("\r\n", "\n").replace("\\\n", " ");
    let lines: Vec<&str> = text.lines().filter_map(without_comment).collect();
    let variables = variables(&lines);
    let settings = variables.iter().filter(|(name, _)| {
        let name = name.to_ascii_lowercase().replace(['_', '-'], "");
        SETTINGS.contains(&name.as_str())
    });
    let installs = lines.iter().filter(|line| line.contains("kubeadm"));
    let installs = installs.map(|line| filled(line, &variables));
    let texts = settings
        .map(|(_, value)| (*value).to_owned())
        .chain(installs);
    texts.filter_map(|text| newest_release(&text)).max()
}

/// Of the words such as `v1.30` and `1.30.2`. An address has more parts.
fn newest_release(text: &str) -> Option<Release> {
    let words = text.split(|c: char| !c.is_ascii_alphanumeric() && c != '.');
    let releases = words.filter(|word| word.split('.').count() <= 3);
    releases
        .filter_map(Release::parse)
        .filter(|it| it.major == 1)
        .max()
}

fn without_comment(line: &str) -> Option<&str> {
    let line = line.split(" #").next()?.trim();
    (!line.starts_with('#') && !line.starts_with("//")).then_some(line)
}

fn words(line: &str) -> impl Iterator<Item = &str> {
    let words = line.split(|c: char| c.is_whitespace() || "\"'=(){}[]".contains(c));
    words
        .map(|word| word.trim_end_matches([':', ',', ';']))
        .filter(|word| !word.is_empty())
}

/// What `NAME=value`, `NAME ?= value`, `NAME=${NAME:-value}`, `NAME: value` and Terraform's `variable` set.
fn variables<'t>(lines: &[&'t str]) -> FxHashMap<&'t str, &'t str> {
    let mut values = FxHashMap::default();
    let mut declared = None;
    for line in lines {
        if let Some(rest) = line.strip_prefix("variable ") {
            declared = words(rest).next();
        }
        let Some((left, right)) = line.split_once('=').or(line.split_once(": ")) else {
            continue;
        };
        let name = match words(left.trim_end_matches(['?', ':'])).last() {
            Some("default") => declared,
            name => name,
        };
        let value = right
            .rsplit(":-")
            .next()
            .and_then(|value| words(value).next());
        if let Some((name, value)) = name.zip(value)
            && value.len() <= LONGEST_VALUE
            && !value.contains('$')
        {
            values.entry(name).or_insert(value);
        }
    }
    values
}

/// A line with the known values in place of `$NAME`, `${NAME}`, `$(NAME)` and `var.NAME`.
fn filled(line: &str, variables: &FxHashMap<&str, &str>) -> String {
    let line = line
        .replace("${var.", "${")
        .replace("${local.", "${")
        .replace(" var.", " $")
        .replace(" local.", " $");
    let mut pieces = line.split('$');
    let mut out = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let (inner, rest) = match piece.strip_prefix(['{', '(']) {
            Some(open) => open.split_once(['}', ')']).unwrap_or((open, "")),
            None => {
                let end = piece.find(|c: char| !c.is_ascii_alphanumeric() && c != '_');
                piece.split_at(end.unwrap_or(piece.len()))
            }
        };
        let (name, default) = inner.split_once(":-").unwrap_or((inner, inner));
        out.push_str(variables.get(name).unwrap_or(&default));
        out.push_str(rest);
    }
    out
}

/// `clusterctl init --core cluster-api:v1.9.6`, or the same for `generate provider`.
fn in_command(line: &str, file: &Arc<Path>) -> Vec<Pin> {
    let is_clusterctl = |word: &&str| word.to_ascii_lowercase().contains("clusterctl");
    let words: Vec<&str> = words(line)
        .skip_while(|word| !is_clusterctl(word))
        .collect();
    if !words.iter().any(|word| ["init", "provider"].contains(word)) {
        return Vec::new();
    }
    let mut pins = Vec::new();
    for pair in words.windows(2) {
        if let Some((_, provider_type)) = FLAGS.iter().find(|(flag, _)| *flag == pair[0]) {
            pins.extend(Pin::in_list(
                pair[1],
                provider_type,
                file,
                PinSource::Script,
            ));
        }
    }
    pins
}

/// The operator chart's values in `--set`, in Terraform's `set`, or as a map in any notation.
fn in_chart_settings(words: &[&str], file: &Arc<Path>) -> Vec<Pin> {
    let mut pins = Vec::new();
    for (position, name) in words.iter().enumerate() {
        let mut rest = &words[position + 1..];
        if let ["value", value, ..] | [value, ..] = rest {
            pins.extend(chart::in_setting(name, value, file));
        }
        while let [provider, "version", version, more @ ..] = rest
            && TYPES.contains(name)
        {
            pins.extend(chart::in_setting(
                &format!("{name}.{provider}.version"),
                version,
                file,
            ));
            rest = more;
        }
    }
    pins
}

/// Variables such as `capi_core_version`, and beside one of those `proxmox_provider_version`.
fn in_terraform_variables(variables: &FxHashMap<&str, &str>, file: &Arc<Path>) -> Vec<Pin> {
    let mut pins = Vec::new();
    for (name, value) in variables {
        let Some(subject) = name.strip_suffix("_version") else {
            continue;
        };
        let subject = subject
            .replace("cluster_api", "capi")
            .replace("clusterapi", "capi")
            .replace("control_plane", "controlplane");
        let parts: Vec<&str> = subject
            .split('_')
            .filter(|part| *part != "provider")
            .collect();
        let product = match parts[..] {
            // The operator's chart has the 0.x releases.
            ["capi"] | ["capi", "core"] | ["core"]
                if !value.trim_start_matches('v').starts_with("0.") =>
            {
                Some(Product::Core)
            }
            ["capi", name] | [name] => Product::called(name, ""),
            ["capi", name, provider_type] | [name, provider_type] => {
                Product::called(name, provider_type)
            }
            _ => None,
        };
        // `talos_version` or `k3s_version` is the distribution's own.
        let is_provider = name.contains("capi")
            || name.contains("provider")
            || ["bootstrap", "controlplane"]
                .iter()
                .any(|role| parts.contains(role));
        let version = value.rsplit(':').next().unwrap_or(value);
        let product = product.filter(|_| is_provider || subject == "capi");
        pins.extend(
            product.and_then(|product| Pin::new(product, version, file, PinSource::Script)),
        );
    }
    // Terraform has providers of its own, with the same names.
    if !pins.iter().any(|pin| matches!(pin.product, Product::Core)) {
        pins.clear();
    }
    pins
}
