//! Kustomize reads its own files as Go's JSON decoder does, in which a key may have any letter case.

use crate::yaml::Node;

const KEYS: &str = "\
    behavior configMapGenerator delimiter disableNameSuffixHash envs fieldPath fieldref files generatorOptions index \
    literals objref reject secretGenerator source vars \
    allowKindChange allowNameChange annotationSelector apiVersion bases commonAnnotations commonLabels components \
    configurations count crds create fieldPaths fields fieldSpecs generators group helmCharts images includeSelectors \
    includeTemplates kind labels labelSelector name namePrefix namespace nameSuffix openapi options pairs patch patches \
    patchesJson6902 patchesStrategicMerge path replacements replicas resources select target targets transformers version";

/// The keys below these are the user's own.
const FREE_MAPS: [&str; 5] = [
    "commonAnnotations",
    "commonLabels",
    "metadata",
    "pairs",
    "patch",
];

pub fn normalize(node: &mut Node) {
    if !has_other_case(node) {
        return;
    }
    node.items_mut().iter_mut().for_each(normalize);
    for entry in node.entries_mut() {
        if let Some(known) = known(&entry.key) {
            entry.rename(known);
        }
        if !FREE_MAPS.contains(&entry.key.as_str()) {
            normalize(&mut entry.value);
        }
    }
}

fn known(key: &str) -> Option<&'static str> {
    KEYS.split(' ')
        .find(|known| known.eq_ignore_ascii_case(key))
}

fn has_other_case(node: &Node) -> bool {
    node.entries()
        .any(|entry| known(&entry.key).is_some_and(|known| known != entry.key))
        || node.children().any(has_other_case)
}
