//! How a containerd configuration finds registries.

use toml::de::{DeTable, DeValue};

/// The plugin that pulls images, in each version of the file's format.
const PLUGINS: [&str; 3] = [
    "cri",
    "io.containerd.grpc.v1.cri",
    "io.containerd.cri.v1.images",
];

#[derive(Clone, Copy, Default)]
pub struct Registries {
    pub has_mirrors: bool,
    /// Whether `config_path` names a folder; `None` if it is not written.
    pub has_folder: Option<bool>,
}

impl Registries {
    /// `None` if the text is not TOML.
    pub fn of(text: &str) -> Option<Self> {
        let mut found = Self::default();
        if !text.contains("registry") {
            return Some(found);
        }
        let root = DeValue::Table(DeTable::parse(text).ok()?.into_inner());
        for plugin in PLUGINS {
            let setting = |key| {
                let keys = ["plugins", plugin, "registry", key];
                keys.into_iter()
                    .try_fold(&root, |table, key| Some(table.get(key)?.get_ref()))
            };
            let mirrors = setting("mirrors").and_then(DeValue::as_table);
            found.has_mirrors |= mirrors.is_some_and(|mirrors| !mirrors.is_empty());
            let folder = setting("config_path").and_then(DeValue::as_str);
            found.has_folder = folder.map(|path| !path.is_empty()).or(found.has_folder);
        }
        Some(found)
    }
}
