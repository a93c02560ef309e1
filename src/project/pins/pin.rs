//! One pinned release, and how much it weighs for a folder.

use std::ffi::OsStr;
use std::path::Path;
use std::sync::Arc;

use crate::grammar::version::Release;
use crate::model::{CLUSTER_API, Kind, Object};
use crate::tables::providers::{self, Provider};
use crate::tables::{self, Catalog, Served, retired};

/// Folders that hold what is no longer in use.
const ARCHIVES: [&str; 11] = [
    "archive",
    "archived",
    "archives",
    "attic",
    "backup",
    "backups",
    "deprecated",
    "disabled",
    "legacy",
    "old",
    "retired",
];

#[derive(Clone, Copy)]
pub enum Product {
    Core,
    Provider(&'static Provider),
}

/// Of two pins that are equally near, the later kind says more about the management cluster.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum PinSource {
    Script,
    Components,
    GoModule,
    /// The configuration of a provider's end-to-end tests, which speaks only for their data.
    TestSuite,
    Clusterctl,
    Operator,
}

#[derive(Clone)]
pub struct Pin {
    pub product: Product,
    pub release: Release,
    pub file: Arc<Path>,
    source: PinSource,
    archive: Option<usize>,
}

impl Product {
    /// By clusterctl's name and type, or by the last part of a Go module's path. `None` if it is not built in.
    pub(super) fn called(name: &str, provider_type: &str) -> Option<Self> {
        let provider_type = provider_type.to_ascii_lowercase().replace(['-', '_'], "");
        // These have two providers of one name, each with releases of its own.
        let name = match (name, provider_type.trim_end_matches("provider")) {
            (_, "core") | (CLUSTER_API, _) => return Some(Self::Core),
            ("talos", "bootstrap") => "talos-bootstrap",
            ("talos", "controlplane") => "talos-control-plane",
            ("metal3", "ipam") => "ipam-metal3",
            ("nutanix", "ipam") => "ipam-nutanix",
            _ => name,
        };
        let mut all = providers::ALL.iter();
        all.find(|provider| provider.is_called(name))
            .map(Self::Provider)
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Core => CLUSTER_API,
            Self::Provider(provider) => provider.name,
        }
    }
}

impl Pin {
    pub(super) fn new(
        product: Product,
        version: &str,
        file: &Arc<Path>,
        source: PinSource,
    ) -> Option<Self> {
        // Go writes v0.0.0 for a module that is replaced or has no tag.
        let release =
            Release::parse(version).filter(|release| (release.major, release.minor) != (0, 0))?;
        Some(Self {
            product,
            release,
            file: file.clone(),
            source,
            archive: file.parent().and_then(archive_depth),
        })
    }

    /// From `NAME:VERSION` or `NAMESPACE:NAME:VERSION`, as clusterctl and the operator's chart take them.
    pub(super) fn in_list(
        list: &str,
        provider_type: &str,
        file: &Arc<Path>,
        source: PinSource,
    ) -> Vec<Self> {
        let pin = |item: &str| {
            let (name, version) = item.trim().rsplit_once(':')?;
            let name = name.rsplit([':', '/']).next()?;
            Self::new(Product::called(name, provider_type)?, version, file, source)
        };
        list.split([',', ';']).filter_map(pin).collect()
    }

    /// go.mod names a library, so the release that runs is that one or a later one.
    pub fn is_floor(&self) -> bool {
        self.source == PinSource::GoModule
    }

    /// A tag such as v99.1 is somebody's own numbering, and says nothing of what is served.
    pub fn is_private_build(&self) -> bool {
        match self.product {
            Product::Core => self.release.major > 1,
            Product::Provider(_) => self.release.major > 9,
        }
    }

    /// Whether it may well be about another management cluster than the one that a folder is for.
    pub fn is_far_from(&self, folder: &Path) -> bool {
        let shared = self.shared_depth(folder);
        let is_ancient =
            matches!(self.product, Product::Core) && self.release < tables::oldest_cluster_api();
        self.source == PinSource::TestSuite
            || (is_ancient && self.file.parent() != Some(folder))
            || self.archive.max(archive_depth(folder)) >= Some(shared)
    }

    /// False only if the object is of this product, in an API version that the release does not serve.
    pub fn may_serve(&self, object: &Object) -> bool {
        match self.product {
            Product::Core if object.kind.is_cluster_api() => {
                if let Some(last) = retired::last_served(CLUSTER_API, object) {
                    return self.release <= last.release;
                }
                let release = self.release.max(tables::oldest_cluster_api());
                let served = Catalog::default().served(object, Some(release));
                object.kind == Kind::Other
                    || !matches!(
                        served,
                        Served::OtherVersion {
                            releases: Some(_),
                            ..
                        }
                    )
            }
            Product::Core => true,
            Product::Provider(provider) => providers::kind_of(object)
                .filter(|kind| kind.provider == provider.name)
                .is_none_or(|kind| {
                    let release = kind.known_releases().clamp(self.release);
                    kind.releases().any(|at| at == release)
                        || kind
                            .preview()
                            .is_some_and(|preview| preview <= self.release)
                        || (release > self.release && kind.releases().all(|at| at <= release))
                }),
        }
    }

    fn reaches(&self, folder: &Path) -> bool {
        let levels_up = match self.source {
            PinSource::GoModule => 1,
            // It lies in a `config` beside the suite's `data`.
            PinSource::TestSuite => 2,
            _ => return true,
        };
        self.file
            .ancestors()
            .nth(levels_up)
            .is_some_and(|top| folder.starts_with(top))
    }

    fn shared_depth(&self, folder: &Path) -> usize {
        let pairs = self.file.iter().zip(folder);
        pairs.take_while(|(a, b)| a == b).count()
    }
}

/// How many folders lie above the innermost archive on a path.
fn archive_depth(folder: &Path) -> Option<usize> {
    let is_archive = |name: &OsStr| {
        let name = name.to_string_lossy().to_ascii_lowercase();
        ARCHIVES.contains(&name.trim_start_matches(['.', '_']))
    };
    let depths = folder
        .iter()
        .enumerate()
        .filter(|(_, name)| is_archive(name));
    depths.last().map(|(depth, _)| depth)
}

/// For each product, the pin that speaks best for a folder: by the folders that they share, then by
/// lying in no archive, then by its kind, then the newer.
pub fn nearest<'p>(pins: impl Iterator<Item = &'p Pin>, folder: &Path) -> Vec<&'p Pin> {
    let rank = |pin: &Pin| {
        let shared = pin.shared_depth(folder);
        (shared, pin.archive < Some(shared), pin.source, pin.release)
    };
    let mut best: Vec<&Pin> = Vec::new();
    for pin in pins.filter(|pin| pin.reaches(folder)) {
        match best
            .iter_mut()
            .find(|other| other.product.name() == pin.product.name())
        {
            Some(other) if rank(pin) >= rank(other) => *other = pin,
            Some(_) => {}
            None => best.push(pin),
        }
    }
    best
}
