//! The built-in providers. Each has one table, parsed when one of its kinds is first met.
//! `docs/adding-a-provider.md` describes the notation.

mod kind;
mod rows;

use std::sync::OnceLock;

pub use kind::ProviderKind;
pub use rows::{Effect, Row, Verb};

use super::fields::Table;
use crate::grammar::spelling;
use crate::grammar::version::Release;
use crate::model::{Dialect, Kind, Object};

pub struct Provider {
    /// As clusterctl and `--provider-version` know it.
    pub name: &'static str,
    /// Its `owner/name` on GitHub.
    repository: &'static str,
    /// How the names of its kinds start, so that other kinds cost no parsing.
    prefixes: &'static [&'static str],
    table: Table,
    kinds: OnceLock<Vec<ProviderKind>>,
}

macro_rules! providers {
    ($($name:literal $repository:literal $prefixes:expr;)+) => {
        const COUNT: usize = [$($name),+].len();
        pub static ALL: [Provider; COUNT] = [$(Provider {
            name: $name,
            repository: $repository,
            prefixes: &$prefixes,
            table: Table::new("", include_str!(concat!("../../../rules/tables/providers/", $name, ".txt"))),
            kinds: OnceLock::new(),
        }),+];
    };
}

providers! {
    "aws" "kubernetes-sigs/cluster-api-provider-aws" ["AWS", "EKS", "Nodeadm", "ROSA"];
    "azure" "kubernetes-sigs/cluster-api-provider-azure" ["Azure"];
    "docker" "kubernetes-sigs/cluster-api" ["Dev", "Docker"];
    "gcp" "kubernetes-sigs/cluster-api-provider-gcp" ["GCP", "GKE"];
    "helm" "kubernetes-sigs/cluster-api-addon-provider-helm" ["Helm"];
    "hetzner" "syself/cluster-api-provider-hetzner" ["HCloud", "Hetzner"];
    "k3s" "k3s-io/cluster-api-k3s" ["KThrees"];
    "metal3" "metal3-io/cluster-api-provider-metal3" ["Metal3"];
    "openstack" "kubernetes-sigs/cluster-api-provider-openstack" ["OpenStack"];
    "proxmox" "ionos-cloud/cluster-api-provider-proxmox" ["Proxmox"];
    "rke2" "rancher/cluster-api-provider-rke2" ["RKE2"];
    "talos-bootstrap" "siderolabs/cluster-api-bootstrap-provider-talos" ["TalosConfig"];
    "talos-control-plane" "siderolabs/cluster-api-control-plane-provider-talos" ["TalosControlPlane"];
    "vsphere" "kubernetes-sigs/cluster-api-provider-vsphere" ["VSphere", "ProviderServiceAccount"];
}

impl Provider {
    /// Whether a pin means this provider: by clusterctl's name for it, or by its Go module's.
    pub fn is_called(&self, name: &str) -> bool {
        name == self.name || self.repository.rsplit('/').next() == Some(name)
    }

    fn kinds(&'static self) -> &'static [ProviderKind] {
        self.kinds.get_or_init(|| {
            let rows = self.table.kinds().iter();
            rows.map(|row| ProviderKind::new(self.name, &self.table, row))
                .collect()
        })
    }
}

/// Every built-in kind with this name, in any group and version.
pub fn named(kind: &str) -> impl Iterator<Item = &'static ProviderKind> + Clone {
    let claims = |provider: &&Provider| {
        let mut prefixes = provider.prefixes.iter();
        prefixes.any(|prefix| {
            kind.as_bytes().first() == prefix.as_bytes().first() && kind.starts_with(prefix)
        })
    };
    let kinds = ALL.iter().find(claims).map_or(&[][..], Provider::kinds);
    kinds.iter().filter(move |known| known.name() == kind)
}

/// The built-in kind with an object's group, kind and version.
pub fn kind_of(object: &Object) -> Option<&'static ProviderKind> {
    if object.kind != Kind::Other || object.dialect == Dialect::Other {
        return None;
    }
    named(&object.kind_name)
        .find(|known| known.version() == object.version && known.group() == object.group)
}

/// Whether no known release gives an object a value at these keys unless it is written there.
pub fn never_adds(object: &Object, keys: &[impl AsRef<str>]) -> bool {
    let Some(kind) = kind_of(object) else {
        return false;
    };
    let has_default = |release| {
        let mut shape = kind.shape(release);
        for key in keys.iter().map(AsRef::as_ref) {
            match shape.child(key).or(shape.element.as_deref()) {
                Some(inner) if inner.default.is_none() => shape = inner,
                found => return found.is_some(),
            }
        }
        false
    };
    !kind.has(Verb::Mutates) && !kind.releases().any(has_default)
}

/// The release of each provider, where the user or the repository names one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ProviderVersions([Option<Release>; COUNT]);

impl ProviderVersions {
    pub fn from_fn(release_of: &dyn Fn(&Provider) -> Option<Release>) -> Self {
        Self(ALL.each_ref().map(release_of))
    }

    pub fn set(&mut self, name: &str, release: Release) -> Result<(), String> {
        let Some(position) = ALL.iter().position(|provider| provider.name == name) else {
            let help = spelling::suggest(name, ALL.iter().map(|provider| provider.name));
            return Err(format!("`{name}` is not a built-in provider; {help}"));
        };
        self.0[position] = Some(release);
        Ok(())
    }

    /// These, and for the other providers those of `fallback`.
    pub fn or(self, fallback: Self) -> Self {
        Self(std::array::from_fn(|at| self.0[at].or(fallback.0[at])))
    }

    /// The release that is named, else the newest that is known.
    pub fn assumed(&self, kind: &ProviderKind) -> Release {
        let newest = kind.known_releases().last;
        self.of(kind).or(newest).expect("a table has releases")
    }

    pub fn of(&self, kind: &ProviderKind) -> Option<Release> {
        self.0[ALL.iter().position(|known| known.name == kind.provider)?]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_kind_is_found_and_loads_for_every_release() {
        for kind in ALL.iter().flat_map(Provider::kinds) {
            let is_found = named(kind.name()).any(|found| std::ptr::eq(found, kind));
            assert!(is_found, "no prefix leads to {}", kind.name());
            for release in kind.releases() {
                assert!(kind.shape(release).property("metadata").is_some());
            }
        }
    }

    #[test]
    fn every_hand_kept_row_names_fields_that_exist() {
        let mut unknown = Vec::new();
        for provider in &ALL {
            for block in rows::blocks(provider.table.text()) {
                let covers = |kind: &&ProviderKind| block.covers(kind.name(), kind.version());
                let kinds: Vec<_> = provider.kinds().iter().filter(covers).collect();
                for name in &block.kinds {
                    let name = name.split('@').next().unwrap();
                    if !kinds.iter().any(|kind| kind.name() == name) {
                        unknown.push(name.to_owned());
                    }
                }
                for row in &block.rows {
                    for path in Row::parse(row, &provider.table).paths() {
                        if !kinds.iter().any(|kind| kind.has_path(&path)) {
                            unknown.push(format!("{}: {path}", block.kinds[0]));
                        }
                    }
                }
            }
        }
        assert!(unknown.is_empty(), "{unknown:#?}");
    }
}
