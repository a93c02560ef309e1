//! Pins in the operator's objects, clusterctl's configuration, go.mod and the controllers' own manifests.

use std::path::Path;
use std::sync::Arc;

use super::pin::{Pin, PinSource, Product};
use crate::model::{CLUSTER_API, File, Object};
use crate::project::files::Files;
use crate::source::{Marker, Text};
use crate::yaml::Node;

pub fn may_be_clusterctl_config(file: &File) -> bool {
    static COMPONENTS: Marker = Marker::new("-components.yaml");
    file.has(&COMPONENTS) && file.contains("providers")
}

/// clusterctl puts this label on all of a provider's components.
pub const PROVIDER_LABEL: &str = "cluster.x-k8s.io/provider";

/// The release of a provider whose components are kept in the repository, by its controller's image.
fn in_deployment(deployment: &Node, file: &Arc<Path>) -> Option<Pin> {
    let label = deployment
        .at("metadata.labels")?
        .get(PROVIDER_LABEL)?
        .text()?;
    let containers = deployment.at("spec.template.spec.containers")?.items();
    let manager = containers
        .iter()
        .find(|container| container.text_at("name") == Some("manager"))?;
    let image = manager.text_at("image")?.split('@').next()?;
    let (repository, tag) = image.rsplit_once(':')?;
    let product = match label {
        CLUSTER_API if repository.ends_with("/cluster-api-controller") => Product::Core,
        // The Docker provider is released with Cluster API itself.
        "infrastructure-docker" => Product::Core,
        _ => {
            let types = ["addon", "bootstrap", "control-plane", "infrastructure"];
            let provider_type = types.into_iter().find(|prefix| label.starts_with(prefix))?;
            let name = label[provider_type.len()..].strip_prefix('-')?;
            Product::called(name, provider_type)?
        }
    };
    Pin::new(product, tag, file, PinSource::Components)
}

/// The pins in an object of the operator or of Rancher Turtles, in a controller, or in clusterctl's configuration.
pub fn in_object(object: &Object, file: &Arc<Path>) -> Vec<Pin> {
    let root = &object.root;
    let pin = |name: Option<&str>, provider_type: Option<&str>, version: Option<&str>, source| {
        Pin::new(
            Product::called(name?, provider_type?)?,
            version?,
            file,
            source,
        )
    };
    let version = root.text_at("spec.version");
    match object.group.as_str() {
        "operator.cluster.x-k8s.io" => Vec::from_iter(pin(
            Some(&object.name),
            Some(&object.kind_name),
            version,
            PinSource::Operator,
        )),
        "turtles-capi.cattle.io" => {
            let name = root.text_at("spec.name").or(Some(&object.name));
            Vec::from_iter(pin(
                name,
                root.text_at("spec.type"),
                version,
                PinSource::Operator,
            ))
        }
        "apps" => Vec::from_iter(in_deployment(root, file)),
        "" => {
            let providers = root.get("providers").map_or(&[][..], |list| list.items());
            let pins = providers.iter().filter_map(|provider| {
                if let Some(versions) = provider.get("versions") {
                    let release = sole_release(versions);
                    return pin(
                        provider.text_at("name"),
                        provider.text_at("type"),
                        release,
                        PinSource::TestSuite,
                    );
                }
                // The release is the folder that holds the components.
                let release = provider
                    .text_at("url")
                    .and_then(|url| url.rsplit('/').nth(1));
                pin(
                    provider.text_at("name"),
                    provider.text_at("type"),
                    release,
                    PinSource::Clusterctl,
                )
            });
            pins.collect()
        }
        _ => Vec::new(),
    }
}

/// A suite that tests upgrades installs several releases, and so pins none.
fn sole_release(versions: &Node) -> Option<&str> {
    match versions.items() {
        // A provider's own build is called after its next release, with the patch 99.
        [only] => only.text_at("name").filter(|name| !name.ends_with(".99")),
        _ => None,
    }
}

/// The Cluster API modules that the go.mod of a folder requires, if it has one.
pub fn in_go_module(folder: &Path, files: &dyn Files) -> Vec<Pin> {
    let path = folder.join("go.mod");
    let Ok(text) = files.read(&path).map(Text::decode) else {
        return Vec::new();
    };
    let path: Arc<Path> = path.into();
    let (mut required, mut replaced) = (Vec::new(), Vec::new());
    for line in text
        .as_str()
        .lines()
        .filter(|line| !line.contains("// indirect"))
    {
        let line = line.split("//").next().unwrap_or(line);
        let words: Vec<&str> = line
            .split_whitespace()
            .skip_while(|word| ["require", "replace"].contains(word))
            .collect();
        let [module, .., version] = words[..] else {
            continue;
        };
        let Some(name) = module.split('/').find(|part| part.starts_with(CLUSTER_API)) else {
            continue;
        };
        let list = if words.contains(&"=>") {
            &mut replaced
        } else {
            &mut required
        };
        let product = Product::called(name, "");
        list.extend(
            product.and_then(|product| Pin::new(product, version, &path, PinSource::GoModule)),
        );
    }
    required.retain(|pin: &Pin| {
        replaced
            .iter()
            .all(|other: &Pin| other.product.name() != pin.product.name())
    });
    [required, replaced].concat()
}
