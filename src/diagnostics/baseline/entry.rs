//! What tells one finding from another, from commit to commit.
//!
//! An entry has no line, list position or wording, so it survives edits around it and new releases. It has a
//! digest in place of the value, so it shows nothing and hides no other fault.

use std::path::{Component, Path, PathBuf};

use serde::Deserialize;
use serde_json::Value;

use crate::diagnostics::fingerprint::fnv1a;
use crate::diagnostics::{Diagnostic, printable};
use crate::grammar::version;
use crate::model::Severity;
use crate::source::display_name;

/// The fields are in the order that the file is sorted by.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
pub struct Entry {
    pub(super) file: String,
    /// `kind/namespace/name`, as far as the object has those.
    #[serde(default)]
    pub(super) object: String,
    #[serde(default)]
    pub(super) path: String,
    pub rule: String,
    /// A digest of the message's code, the setting and its value.
    #[serde(default)]
    pub(super) fault: String,
    /// In place of `fault`, in an entry that version 1 wrote.
    #[serde(default)]
    pub(super) wording: String,
    /// The build or the cluster that the fault reaches from a shared base, class or template.
    #[serde(default)]
    pub(super) reaches: String,
    pub(super) severity: Severity,
}

impl Entry {
    /// With no `reaches`. Files are named from `root`.
    pub(super) fn of(diagnostic: &Diagnostic, root: &Path) -> Self {
        let location = &diagnostic.location;
        let file = if location.path.ends_with("<stdin>") {
            location.file.clone()
        } else {
            relative_name(&location.path, root)
        };
        let names = diagnostic.object.iter().flat_map(|name| {
            [
                Some(&name.kind),
                name.namespace.as_ref(),
                name.name.as_ref(),
            ]
        });
        let object: Vec<&str> = names.flatten().map(|part| part.as_str()).collect();
        // A patch release changes no fault.
        let value = match version::strict(&diagnostic.value) {
            Some(version) => format!("{}.{}", version.major, version.minor),
            None => diagnostic.value.clone(),
        };
        Self {
            file,
            object: object.join("/"),
            path: without_positions(diagnostic.path.as_deref().unwrap_or_default()),
            rule: diagnostic.rule.to_string(),
            fault: digest(&[&diagnostic.code, diagnostic.setting.as_str(), &value].join("\0")),
            wording: String::new(),
            reaches: String::new(),
            severity: diagnostic.severity,
        }
    }

    /// One for each build or cluster that the finding reaches.
    pub(super) fn all_of(diagnostic: &Diagnostic, root: &Path) -> Vec<Self> {
        let plain = Self::of(diagnostic, root);
        let mut entries = Vec::new();
        for (build, cluster) in &diagnostic.reaches {
            let build = build.iter().map(|path| relative_name(path, root));
            let names: Vec<String> = build.chain(cluster.clone()).collect();
            entries.push(Self {
                reaches: names.join(": "),
                ..plain.clone()
            });
        }
        if entries.is_empty() {
            vec![plain]
        } else {
            entries
        }
    }

    /// For a template: its name, and the entry without that name and the file's.
    pub(super) fn of_any_template(&self) -> Option<(&str, Self)> {
        let kind = self.object.split('/').next()?;
        let (place, name) = self
            .object
            .rsplit_once('/')
            .filter(|_| kind.ends_with("Template"))?;
        let folder = self.file.rsplit_once('/').map_or("", |(folder, _)| folder);
        let nameless = Self {
            file: folder.to_owned(),
            object: place.to_owned(),
            ..self.clone()
        };
        Some((name, nameless))
    }

    pub(super) fn to_line(&self) -> String {
        let quoted = |text: &str| Value::from(text).to_string();
        let [file, object, path, rule] =
            [&self.file, &self.object, &self.path, &self.rule].map(|text| quoted(text));
        let severity = self.severity.name();
        let mut line = format!(
            "- {{file: {file}, object: {object}, path: {path}, rule: {rule}, severity: {severity}"
        );
        for (key, text) in [
            ("fault", &self.fault),
            ("wording", &self.wording),
            ("reaches", &self.reaches),
        ] {
            if !text.is_empty() {
                line += &format!(", {key}: {}", quoted(text));
            }
        }
        line + "}\n"
    }
}

/// The first and the last bytes of a text reach different halves of the hash.
pub(super) fn digest(text: &str) -> String {
    let hash = fnv1a(text.as_bytes());
    format!("{:016x}", (hash >> 64) as u64 ^ hash as u64)
}

/// `files[2].path` becomes `files[].path`.
pub(super) fn without_positions(text: &str) -> String {
    let mut pieces = text.split('[');
    let mut out = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let rest = piece.trim_start_matches(|c: char| c.is_ascii_digit());
        out.push('[');
        out += if rest.starts_with(']') { rest } else { piece };
    }
    out
}

fn relative_name(path: &Path, root: &Path) -> String {
    let mut up = PathBuf::new();
    for folder in root.ancestors() {
        if let Ok(rest) = path.strip_prefix(folder) {
            return printable(&display_name(&up.join(rest), Path::new("")));
        }
        up.push(Component::ParentDir);
    }
    printable(&display_name(path, root))
}
