//! Which releases each unit is checked for, and on what evidence.

use std::path::Path;

use super::open::Project;
use super::pins::{self, Pin, Product};
use super::unit_source::Source;
use crate::grammar::version::Release;
use crate::model::{Assumed, CLUSTER_API, Evidence, Kind, Object};
use crate::rules::Versions;
use crate::tables::{self, ProviderVersions, providers};

/// The pins that speak for a folder or a unit, at most one for each product.
#[derive(Clone)]
pub struct Pinned<'p>(Vec<&'p Pin>);

impl<'p> Pinned<'p> {
    fn of(&self, product: &str) -> Option<&'p Pin> {
        self.0
            .iter()
            .copied()
            .find(|pin| pin.product.name() == product)
    }

    /// The pin of a product, if it says which release runs.
    fn exact(&self, product: &str) -> Option<&'p Pin> {
        self.of(product).filter(|pin| {
            let is_past_tables = matches!(pin.product, Product::Core)
                && pin.release > tables::newest_release(Kind::Cluster);
            !pin.is_private_build() && (!pin.is_floor() || is_past_tables)
        })
    }

    pub fn versions(&self) -> Versions {
        let mut versions = Versions::newest();
        if let Some(pin) = self.exact(CLUSTER_API) {
            versions = versions.with_capi(pin.release);
        }
        if !self.0.is_empty() {
            versions.providers =
                ProviderVersions::from_fn(&|provider| Some(self.exact(provider.name)?.release));
        }
        versions
    }

    /// Whether a private build, which may have any field, serves an object's kind.
    pub fn has_private_build_of(&self, provider: &str) -> bool {
        // The Docker provider is released with Cluster API itself.
        let core = self.of(CLUSTER_API).filter(|_| provider == "docker");
        self.of(provider)
            .or(core)
            .is_some_and(Pin::is_private_build)
    }

    /// The oldest Cluster API release that go.mod allows.
    pub fn floor(&self) -> Option<Release> {
        let pin = self.of(CLUSTER_API)?;
        (pin.is_floor() && !pin.is_private_build()).then_some(pin.release)
    }

    /// Whether it takes a look at each unit to know that these apply.
    pub fn has_any_far_from(&self, folder: &Path) -> bool {
        self.0.iter().any(|pin| pin.is_far_from(folder))
    }
}

pub(super) fn folder_of(file: &Path) -> &Path {
    file.parent().unwrap_or(file)
}

impl Project<'_> {
    pub(super) fn pinned_for_folder(&self, folder: &Path) -> Pinned<'_> {
        Pinned(pins::nearest(self.survey.pins.iter(), folder))
    }

    /// A far pin applies only where it could serve what the unit holds.
    pub fn pinned(&self, source: &Source) -> Pinned<'_> {
        let folder = folder_of(&source.path);
        let nearest = self.pinned_for_folder(folder);
        if !nearest.has_any_far_from(folder) {
            return nearest;
        }
        let mut paths: Vec<&Path> = self.graph.reach([&*source.path]).into_iter().collect();
        paths.push(&source.path);
        let files = paths
            .iter()
            .filter_map(|path| self.store.open(self.store.id(path)).ok());
        let ours = files.filter(|file| file.names_our_api());
        let objects: Vec<Object> = ours.flat_map(|file| file.objects()).collect();
        let applies = |pin: &&Pin| {
            !pin.is_far_from(folder) || objects.iter().all(|object| pin.may_serve(object))
        };
        Pinned(pins::nearest(
            self.survey.pins.iter().filter(applies),
            folder,
        ))
    }

    /// The release of Cluster API that a unit is checked for. `floor` is the oldest that its manifests allow.
    pub fn assumed_release(&self, source: &Source, floor: Option<Release>) -> Assumed {
        let versions = &source.versions;
        let mut release = versions.named_capi.unwrap_or(versions.capi);
        let evidence = if self.settings.names_capi_release(&source.places()) {
            Evidence::Given
        } else {
            let pinned = self.pinned(source);
            match pinned.exact(CLUSTER_API) {
                Some(pin) => {
                    release = pin.release;
                    Evidence::Pinned(self.name(&pin.file))
                }
                None => Evidence::Range(floor.max(pinned.floor())),
            }
        };
        Assumed {
            product: CLUSTER_API,
            release,
            evidence,
        }
    }

    /// The releases that are given or pinned for the providers of some objects.
    pub fn assumed_providers(&self, source: &Source, objects: &[Object]) -> Vec<Assumed> {
        if source.versions.providers.is_empty() {
            return Vec::new();
        }
        let given = self
            .settings
            .versions_for(&source.places(), Versions::newest())
            .providers;
        let pinned = self.pinned(source);
        let assumed = |object| {
            let kind = providers::kind_of(object)?;
            let (release, evidence) = match given.of(kind) {
                Some(release) => (release, Evidence::Given),
                None => {
                    let pin = pinned.exact(kind.provider)?;
                    (pin.release, Evidence::Pinned(self.name(&pin.file)))
                }
            };
            Some(Assumed {
                product: kind.provider,
                release,
                evidence,
            })
        };
        objects.iter().filter_map(assumed).collect()
    }
}
