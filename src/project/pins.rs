//! The releases that a repository pins: in the operator's objects, clusterctl's configuration, go.mod
//! or the controllers' own manifests.

use std::path::Path;
use std::sync::Arc;

use smol_str::SmolStr;

use super::files::Files;
use crate::grammar::version::Release;
use crate::model::{File, Object};
use crate::source::Text;
use crate::yaml::Node;

/// clusterctl's name for Cluster API itself.
pub const CORE: &str = "cluster-api";

/// Of two pins that are equally near, the later kind says more about the management cluster.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Source {
    Components,
    GoModule,
    Clusterctl,
    Operator,
}

#[derive(Clone, Debug)]
pub struct Pin {
    /// `CORE`, a provider's name in clusterctl, or the last part of a Go module's path.
    pub product: SmolStr,
    pub release: Release,
    pub file: Arc<Path>,
    source: Source,
}

impl Pin {
    fn new(product: &str, version: &str, file: &Arc<Path>, source: Source) -> Option<Self> {
        // Go writes v0.0.0 for a module that is replaced or has no tag.
        let release =
            Release::parse(version).filter(|release| (release.major, release.minor) != (0, 0))?;
        Some(Self {
            product: product.into(),
            release,
            file: file.clone(),
            source,
        })
    }

    /// How well it speaks for a folder: by the folders that they share, then by its kind, then the newer.
    fn rank(&self, folder: &Path) -> (usize, Source, Release) {
        let shared = self
            .file
            .iter()
            .zip(folder)
            .take_while(|(a, b)| a == b)
            .count();
        (shared, self.source, self.release)
    }
}

/// The pin of a product that is nearest to a folder.
pub fn nearest<'p>(
    pins: &'p [Pin],
    folder: &Path,
    is_product: &dyn Fn(&str) -> bool,
) -> Option<&'p Pin> {
    let applies = |pin: &&Pin| {
        let is_above = pin
            .file
            .parent()
            .is_some_and(|module| folder.starts_with(module));
        is_product(&pin.product) && (pin.source != Source::GoModule || is_above)
    };
    pins.iter()
        .filter(applies)
        .max_by_key(|pin| pin.rank(folder))
}

pub fn may_be_clusterctl_config(file: &File) -> bool {
    file.contains("-components.yaml") && file.contains("providers")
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
        CORE if repository.ends_with("/cluster-api-controller") => CORE.to_owned(),
        // The Docker provider is released with Cluster API itself.
        "infrastructure-docker" => CORE.to_owned(),
        _ => {
            let types = ["addon", "bootstrap", "control-plane", "infrastructure"];
            let provider_type = types.into_iter().find(|prefix| label.starts_with(prefix))?;
            let name = label[provider_type.len()..].strip_prefix('-')?;
            product(name, &provider_type.replace('-', ""))
        }
    };
    Pin::new(&product, tag, file, Source::Components)
}

/// The pins in an object of the operator or of Rancher Turtles, in a controller, or in clusterctl's configuration.
pub fn in_object(object: &Object, file: &Arc<Path>) -> Vec<Pin> {
    let root = &object.root;
    let pin = |name: Option<&str>, provider_type: Option<&str>, version: Option<&str>, source| {
        Pin::new(&product(name?, provider_type?), version?, file, source)
    };
    let version = root.text_at("spec.version");
    match object.group.as_str() {
        "operator.cluster.x-k8s.io" => Vec::from_iter(pin(
            Some(&object.name),
            Some(&object.kind_name),
            version,
            Source::Operator,
        )),
        "turtles-capi.cattle.io" => {
            let name = root.text_at("spec.name").or(Some(&object.name));
            Vec::from_iter(pin(
                name,
                root.text_at("spec.type"),
                version,
                Source::Operator,
            ))
        }
        "apps" => Vec::from_iter(in_deployment(root, file)),
        "" => {
            let providers = root.get("providers").map_or(&[][..], |list| list.items());
            let pins = providers.iter().filter_map(|provider| {
                // The release is the folder that holds the components.
                let release = provider
                    .text_at("url")
                    .and_then(|url| url.rsplit('/').nth(1));
                pin(
                    provider.text_at("name"),
                    provider.text_at("type"),
                    release,
                    Source::Clusterctl,
                )
            });
            pins.collect()
        }
        _ => Vec::new(),
    }
}

/// Talos has two providers of one name, each with releases of its own.
fn product(name: &str, provider_type: &str) -> String {
    match (
        name,
        provider_type
            .to_ascii_lowercase()
            .trim_end_matches("provider"),
    ) {
        (_, "core") => CORE.to_owned(),
        ("talos", "bootstrap") => "talos-bootstrap".to_owned(),
        ("talos", "controlplane") => "talos-control-plane".to_owned(),
        _ => name.to_owned(),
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
        let Some(name) = module.split('/').find(|part| part.starts_with(CORE)) else {
            continue;
        };
        let list = if words.contains(&"=>") {
            &mut replaced
        } else {
            &mut required
        };
        list.extend(Pin::new(name, version, &path, Source::GoModule));
    }
    required.retain(|pin: &Pin| {
        replaced
            .iter()
            .all(|other: &Pin| other.product != pin.product)
    });
    [required, replaced].concat()
}
