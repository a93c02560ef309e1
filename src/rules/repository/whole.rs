//! The facts of all units, and which of those units meet in one management cluster.

use std::path::Path;
use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashMap;
use smol_str::SmolStr;

use super::facts::Facts;
use crate::source::{FileId, Span, paths};

/// A cluster that objects are applied to.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Site {
    /// The folder that it is bootstrapped from, or else the one that holds the topmost deployer.
    pub folder: Arc<Path>,
    /// The repository shows where it is bootstrapped from, and so all that it gets.
    pub is_rooted: bool,
    /// Set for another cluster than the one that the deployer runs in.
    pub destination: Option<SmolStr>,
}

impl Site {
    fn may_be(&self, other: &Self) -> bool {
        self == other || !(self.is_rooted && other.is_rooted)
    }
}

/// A deployer, as far as these rules need it.
#[derive(Clone)]
pub struct Applier {
    pub site: Site,
    /// Its kind and name.
    pub title: SmolStr,
    pub namespace: Option<SmolStr>,
    pub name_span: Span,
    pub is_suspended: bool,
}

/// Where a unit lies, and what applies it.
pub struct Placement {
    pub path: Arc<Path>,
    pub appliers: Vec<Applier>,
    pub is_build: bool,
    /// A kustomization beside it does not list it.
    pub is_left_out: bool,
    pub has_cluster: bool,
    /// It may hold more than could be read.
    pub is_open: bool,
}

/// What is known of the repository besides its units.
#[derive(Default)]
pub struct Surroundings {
    /// Every unit is in view, so that what is not seen is not in the repository.
    pub is_whole: bool,
    /// Clusters get to their management cluster through known deployers. What none applies is only a file.
    pub is_deployed: bool,
    /// The deployers whose objects cannot be seen, each with its settings as text.
    pub unseen: Vec<(Site, String)>,
    /// The other clusters that deployers apply to, by name or by the name of a kubeconfig.
    pub destinations: Vec<SmolStr>,
    /// The kinds whose CRD is in the repository.
    pub defined_kinds: Vec<SmolStr>,
}

#[derive(Default)]
pub struct Repository {
    pub facts: Facts,
    pub units: FxHashMap<FileId, Placement>,
    pub around: Surroundings,
    /// For each Cluster, the add-ons that may select it. Worked out when a rule first asks.
    pub(super) selected: OnceLock<Vec<Vec<Selected>>>,
}

#[derive(Clone, Copy)]
pub(super) struct Selected {
    /// Its position among the add-ons.
    pub add_on: usize,
    pub is_certain: bool,
}

impl Repository {
    /// False for a file that is switched off, or is only an example.
    pub(super) fn is_in_use(&self, unit: FileId) -> bool {
        !self.around.is_deployed || self.is_applied(unit)
    }

    pub(super) fn is_applied(&self, unit: FileId) -> bool {
        !self.units[&unit].appliers.is_empty()
    }

    pub(super) fn sites(&self, unit: FileId) -> impl Iterator<Item = &Site> + Clone {
        self.units[&unit].appliers.iter().map(|by| &by.site)
    }

    /// Whether two units are meant for one management cluster. Overlays that nothing applies are
    /// alternatives, and so may be two plain files that each hold a Cluster.
    pub(super) fn are_together(&self, a: FileId, b: FileId) -> bool {
        if !self.is_in_use(a) {
            return false;
        }
        let shares_a_site = || self.sites(a).any(|own| self.sites(b).any(|it| it == own));
        let both_have_clusters = || self.units[&a].has_cluster && self.units[&b].has_cluster;
        a == b || shares_a_site() || (self.is_loose(a) && self.is_loose(b) && !both_have_clusters())
    }

    /// The same for pools, of which every example brings its own: plain files must lie in one folder.
    pub(super) fn are_of_one_fleet(&self, a: FileId, b: FileId) -> bool {
        match self.is_loose(a) && self.is_loose(b) {
            true => paths::are_siblings(&self.units[&a].path, &self.units[&b].path),
            false => self.are_together(a, b),
        }
    }

    /// Whether a provider's unit speaks for another's management cluster. A plain file deep in some
    /// folder, such as a test's, does not speak for the rest of the repository.
    pub(super) fn installs_for(&self, provider: FileId, unit: FileId) -> bool {
        let above = self.units[&provider].path.ancestors().nth(2);
        let is_near = || above.is_none_or(|above| self.units[&unit].path.starts_with(above));
        self.are_together(unit, provider) && (!self.is_loose(provider) || is_near())
    }

    /// False only if the two certainly go to different clusters.
    pub(super) fn may_meet(&self, a: FileId, b: FileId) -> bool {
        !self.is_applied(a)
            || !self.is_applied(b)
            || (self.sites(a)).any(|own| self.sites(b).any(|other| own.may_be(other)))
    }

    /// A plain file, in a repository where people apply such files themselves.
    fn is_loose(&self, unit: FileId) -> bool {
        let placed = &self.units[&unit];
        !self.around.is_deployed && placed.appliers.is_empty() && !placed.is_build
    }

    /// The settings of each deployer that may give a unit's cluster objects which cannot be seen.
    pub(super) fn unseen_beside(&self, unit: FileId) -> impl Iterator<Item = &str> {
        let reaches = move |site: &Site| {
            !self.is_applied(unit) || self.sites(unit).any(|own| own.may_be(site))
        };
        let unseen = self.around.unseen.iter();
        unseen
            .filter(move |(site, _)| reaches(site))
            .map(|(_, settings)| settings.as_str())
    }

    /// Whether all that a unit's management cluster gets from the repository can be seen.
    pub(super) fn is_closed_for(&self, unit: FileId) -> bool {
        let hides = |(other, placed): (&FileId, &Placement)| {
            placed.is_open && self.is_applied(*other) && self.may_meet(unit, *other)
        };
        self.around.is_deployed
            && self.is_applied(unit)
            && self.sites(unit).all(|site| site.is_rooted)
            && self.unseen_beside(unit).next().is_none()
            && !self.units.iter().any(hides)
    }
}
