//! The ConfigMaps and Secrets that a kustomization generates, and the hashes that end their names.

use std::collections::BTreeMap;
use std::sync::Arc;

use base64::Engine;
use serde_json::json;
use sha2::{Digest, Sha256};

use super::Reader;
use super::kustomization::{Kustomization, Source};
use super::resource::{Resource, Resources};
use crate::model::{File, Object, Origin};
use crate::source::Span;
use crate::yaml::{Entry, Node};

pub const KINDS: [(&str, &str); 2] = [
    ("configMapGenerator", "ConfigMap"),
    ("secretGenerator", "Secret"),
];
/// Kustomize breaks a Secret's longer values into lines of this many characters.
const BASE64_LINE: usize = 70;

pub struct Generators<'a> {
    pub kustomization: &'a Kustomization,
    pub reader: &'a dyn Reader,
    /// The files that were read.
    pub files: &'a mut Vec<Arc<File>>,
}

impl Generators<'_> {
    /// False if one changes an object that is not among the resources.
    pub fn run(&mut self, resources: &mut Resources) -> bool {
        let mut found_all = true;
        for (key, kind) in KINDS {
            for entry in self.kustomization.list(key) {
                let generated = self.generate(entry, kind);
                found_all &= add(
                    generated,
                    entry.text_at("behavior").unwrap_or_default(),
                    resources,
                );
            }
        }
        found_all
    }

    fn generate(&mut self, entry: &Node, kind: &str) -> Resource {
        let span = entry.span;
        let mut root = Node::from_json(&json!({"apiVersion": "v1", "kind": kind}), span);
        for key in ["name", "namespace"] {
            if let Some(value) = entry.get(key) {
                root.set_keys(&["metadata", key], value.clone());
            }
        }
        let options = [
            self.kustomization.root.get("generatorOptions"),
            entry.get("options"),
        ];
        let options = || options.into_iter().flatten();
        for key in ["labels", "annotations"] {
            for pair in options()
                .filter_map(|own| own.get(key))
                .flat_map(Node::entries)
            {
                root.set_keys(&["metadata", key, &pair.key], pair.value.clone());
            }
        }
        let mut data = Node::map(Vec::new(), span);
        let is_whole = self.read_pairs(entry, &mut |key, value, place| {
            // An excerpt of a .env file would show a Secret's value, so nothing may point there.
            let (value, place) = if kind == "Secret" {
                (encoded(value), span)
            } else {
                (value.to_owned(), place)
            };
            data.put(Entry::new(key, place, Node::string(&value, place)));
        });
        if !is_whole {
            data.open();
        }
        if kind == "Secret" {
            root.set(
                "type",
                entry
                    .get("type")
                    .cloned()
                    .unwrap_or(Node::string("Opaque", span)),
            );
        }
        if kind == "Secret" || !is_whole || data.children().next().is_some() {
            root.set("data", data);
        }
        let mut resource = Resource::new(Object::new(root, Origin::Written));
        let disables =
            |own: &Node| own.get("disableNameSuffixHash").and_then(Node::as_bool) == Some(true);
        (resource.is_generated, resource.gets_hash) = (true, !options().any(disables));
        resource
    }

    /// Gives each key with its value and its place. False if there may be more, or others.
    fn read_pairs(&mut self, entry: &Node, take: &mut dyn FnMut(&str, &str, Span)) -> bool {
        let list = |key| entry.get(key).map_or(&[][..], Node::items);
        let mut is_whole = true;
        for path in list("envs").iter().chain(entry.get("env")) {
            let Some(file) = self.read(path) else {
                is_whole = false;
                continue;
            };
            for number in 1..=file.text.line_count() {
                let line = file.text.line(number).trim_start();
                if !line.is_empty() && !line.starts_with('#') {
                    let (key, value) = line.split_once('=').unwrap_or((line, ""));
                    let end = file.text.line_range(number).end;
                    take(key, value, Span::new(file.id, end - value.len(), end));
                }
            }
            // Flux decrypts it before kustomize reads it.
            is_whole &= !file.contains("ENC[");
        }
        for literal in list("literals") {
            match literal.text().and_then(|text| text.split_once('=')) {
                Some((key, value)) => take(key, unquoted(value), literal.span),
                None => is_whole = false,
            }
        }
        for named in list("files") {
            let (key, path) = key_and_path(named.text().unwrap_or_default());
            let file = self.read(&Node::string(path, named.span));
            let bytes = file.and_then(|file| file.text.encode(file.text.as_str()));
            match bytes.and_then(|bytes| String::from_utf8(bytes).ok()) {
                Some(text) => {
                    is_whole &= !text.contains("ENC[");
                    take(key, &text, named.span);
                }
                None => is_whole = false,
            }
        }
        is_whole
    }

    fn read(&mut self, path: &Node) -> Option<Arc<File>> {
        let Source::File(path) = self.kustomization.source(path, self.reader) else {
            return None;
        };
        let file = self.reader.file(&path)?;
        self.files.push(file.clone());
        Some(file)
    }
}

/// An entry of `files` is `key=path`, or a path whose last name is the key.
pub fn key_and_path(entry: &str) -> (&str, &str) {
    entry
        .split_once('=')
        .unwrap_or((entry.rsplit('/').next().unwrap_or(entry), entry))
}

fn unquoted(value: &str) -> &str {
    let inside = |quote| value.strip_prefix(quote)?.strip_suffix(quote);
    ['"', '\''].into_iter().find_map(inside).unwrap_or(value)
}

fn encoded(value: &str) -> String {
    let text = base64::engine::general_purpose::STANDARD.encode(value);
    if text.len() < BASE64_LINE {
        return text;
    }
    let lines = text
        .as_bytes()
        .chunks(BASE64_LINE)
        .map(String::from_utf8_lossy);
    lines.map(|line| line + "\n").collect()
}

/// False if it changes an object that is not there.
fn add(mut new: Resource, behavior: &str, resources: &mut Resources) -> bool {
    if !["merge", "replace"].contains(&behavior) {
        resources.list.push(new);
        return true;
    }
    let is_meant = |old: &&mut Resource| {
        old.text("kind") == new.text("kind") && old.has_had_name(new.text("metadata.name"))
    };
    let Some(old) = resources.list.iter_mut().find(is_meant) else {
        new.partial = true;
        resources.list.push(new);
        return false;
    };
    if behavior == "replace" {
        old.root.remove("data");
    }
    for keys in [
        &["data"][..],
        &["metadata", "labels"],
        &["metadata", "annotations"],
    ] {
        let Some(map) = new.root.at(&keys.join(".")) else {
            continue;
        };
        for pair in map.entries() {
            old.root
                .set_keys(&[keys, &[&pair.key]].concat(), pair.value.clone());
        }
        old.partial |= map.is_open();
    }
    old.gets_hash &= new.gets_hash;
    (old.is_generated, old.is_aside) = (true, false);
    true
}

/// Says whether any name has changed.
pub fn add_hashes(resources: &mut Resources) -> bool {
    let mut has_any = false;
    for resource in resources
        .list
        .iter_mut()
        .filter(|resource| resource.gets_hash)
    {
        let hash = hash_of(&resource.root);
        let is_known = !resource.partial
            && !resource.opaque
            && !resource.root.get("data").is_some_and(Node::is_open);
        // What is known of it still shows whether it has changed.
        let suffix = if is_known {
            hash
        } else {
            format!("${{hash_{hash}}}")
        };
        if let Some(name) = resource.root.at_mut("metadata.name") {
            *name = Node::string(
                &format!("{}-{suffix}", name.text().unwrap_or_default()),
                name.span,
            );
        }
        resource.note_identity();
        has_any = true;
    }
    has_any
}

/// The start of the SHA-256 of its content as Go writes JSON, spelt so that it forms no word.
fn hash_of(root: &Node) -> String {
    let pairs = |key| {
        let entries = root.get(key)?.entries();
        let pairs =
            entries.map(|entry| (entry.key.as_str(), entry.value.text().unwrap_or_default()));
        Some(json!(BTreeMap::from_iter(pairs)))
    };
    let kind = root.text_at("kind").unwrap_or_default();
    // Kustomize means to take in the name, and looks it up where there is none.
    let mut content = BTreeMap::from([("kind", json!(kind)), ("name", json!(""))]);
    content.insert("data", pairs("data").unwrap_or(json!("")));
    let other = if kind == "Secret" {
        "stringData"
    } else {
        "binaryData"
    };
    content.extend(pairs(other).map(|pairs| (other, pairs)));
    if kind == "Secret" {
        content.insert("type", json!(root.text_at("type").unwrap_or_default()));
    }
    let mut text = json!(content).to_string();
    for escaped in ['<', '>', '&', '\u{2028}', '\u{2029}'] {
        text = text.replace(escaped, &format!("\\u{:04x}", u32::from(escaped)));
    }
    let nibbles = Sha256::digest(text)
        .into_iter()
        .flat_map(|byte| [byte >> 4, byte & 15]);
    nibbles
        .take(10)
        .map(|nibble| char::from(b"gh2k456789mbcdtf"[usize::from(nibble)]))
        .collect()
}
