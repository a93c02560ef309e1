//! The values of the operator's Helm chart: in a values file, a HelmRelease or an Argo CD Application.

use std::path::Path;
use std::sync::Arc;

use super::pin::{Pin, PinSource, Product};
use crate::model::{CLUSTER_API, File};
use crate::source::{FileId, Text};
use crate::yaml::Node;

/// The chart's keys, each of which lists the providers of one type.
pub(super) const TYPES: [&str; 6] = [
    "addon",
    "bootstrap",
    "controlPlane",
    "core",
    "infrastructure",
    "ipam",
];

pub fn may_hold_values(file: &File) -> bool {
    file.contains("cluster-api:")
        || file.contains("core.cluster-api.")
        || (names_the_chart(file)
            && (file.contains("infrastructure") || file.contains("bootstrap")))
}

fn names_the_chart(file: &File) -> bool {
    let path = file.path.to_string_lossy();
    file.contains("cluster-api-operator")
        || path.contains("cluster-api-operator")
        || path.contains("capi-operator")
}

pub fn in_values(root: &Node, file: &File) -> Vec<Pin> {
    let mut search = Search {
        file: &file.path,
        is_the_chart: names_the_chart(file),
        pins: Vec::new(),
    };
    search.look_in(root, true);
    search.pins
}

struct Search<'a> {
    file: &'a Arc<Path>,
    /// Otherwise only a `core` that names Cluster API shows that a map holds the chart's values.
    is_the_chart: bool,
    pins: Vec<Pin>,
}

impl Search<'_> {
    fn look_in(&mut self, node: &Node, reads_strings: bool) {
        let has_core = node.get("core").is_some_and(|core| {
            core.get(CLUSTER_API).is_some()
                || core.text().is_some_and(|text| text.contains(CLUSTER_API))
        });
        if has_core || self.is_the_chart {
            for entry in node
                .entries()
                .filter(|entry| TYPES.contains(&entry.key.as_str()))
            {
                self.read_providers(&entry.key, &entry.value);
            }
        }
        // One of Argo CD's `parameters`.
        if let Some((name, version)) = node.text_at("name").zip(node.text_at("value")) {
            self.pins.extend(in_setting(name, version, self.file));
        }
        // Argo CD, a ConfigMap and a HelmChartProxy keep values in a string.
        if let Some(text) = node
            .text()
            .filter(|text| reads_strings && text.contains(":\n") | text.contains(":v"))
        {
            let inner = File::new(
                FileId(u32::MAX),
                self.file.clone(),
                Text::decode(text.into()),
                Arc::default(),
            );
            for document in inner.objects() {
                self.look_in(&document.root, false);
            }
        }
        for child in node.children() {
            self.look_in(child, reads_strings);
        }
    }

    fn read_providers(&mut self, provider_type: &str, providers: &Node) {
        if let Some(list) = providers.text() {
            self.pins.extend(Pin::in_list(
                list,
                provider_type,
                self.file,
                PinSource::Operator,
            ));
        }
        for provider in providers.entries() {
            let version = provider.value.text_at("version").unwrap_or_default();
            let name = format!("{provider_type}.{}.version", provider.key);
            self.pins.extend(in_setting(&name, version, self.file));
        }
    }
}

/// The pins of one value as `--set` names it: `core.cluster-api.version`, or the older `core`.
pub(super) fn in_setting(name: &str, value: &str, file: &Arc<Path>) -> Vec<Pin> {
    match name.split('.').collect::<Vec<_>>()[..] {
        [provider_type] if TYPES.contains(&provider_type) => {
            Pin::in_list(value, provider_type, file, PinSource::Operator)
        }
        [provider_type, provider, "version"] if TYPES.contains(&provider_type) => {
            let product = Product::called(provider, provider_type);
            Vec::from_iter(
                product.and_then(|product| Pin::new(product, value, file, PinSource::Operator)),
            )
        }
        _ => Vec::new(),
    }
}
