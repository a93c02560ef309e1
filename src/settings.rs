//! How to check: the releases, the variables and the rules' levels, each of which may differ by folder.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use globset::GlobSet;

use crate::expand::helm::{CHART_FILE, Cluster, Offer, is_archive};
use crate::grammar::placeholder::Variables;
use crate::grammar::version::Release;
use crate::model::{CLUSTER_API, RuleId, Severity};
use crate::policy::Policies;
use crate::rules::{self, Property, Versions};
use crate::tables::{Catalog, ProviderVersions};

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Level {
    Off,
    Warning,
    Error,
}

/// Settings for the files that match.
#[derive(Clone, Default)]
pub struct Override {
    /// `None` covers every file.
    pub globs: Option<GlobSet>,
    /// The globs are relative to this.
    pub folder: PathBuf,
    pub levels: BTreeMap<RuleId, Level>,
    /// The rest never contradicts a flag.
    pub capi: Option<Release>,
    pub kubernetes: Option<Release>,
    pub providers: ProviderVersions,
    pub variables: Variables,
}

#[derive(Clone, Default)]
pub struct Settings {
    /// `None` leaves it to the repository's pins.
    pub capi: Option<Release>,
    /// For `migrate`: a release that is given or pinned counts as at least this one.
    pub oldest_capi: Option<Release>,
    pub kubernetes: Option<Release>,
    /// For `upgrade`: the Kubernetes release that every cluster is taken to have reached.
    pub raised_to: Option<Release>,
    /// For `upgrade`: Cluster API or a provider, and the release that it is taken to have reached.
    pub upgraded: Option<(&'static str, Release)>,
    pub providers: ProviderVersions,
    pub server_side: bool,
    pub variables: Arc<Variables>,
    pub outside: Outside,
    pub catalog: Catalog,
    pub policies: Arc<Policies>,
    /// What stands in for charts from a registry.
    pub charts: Arc<[Offer]>,
    /// For `migrate`, which edits files as they are written: no chart or template is rendered, and Argo CD is not followed.
    pub leaves_releases: bool,
    /// With it, this release is all that is checked.
    pub release: Option<GivenRelease>,
    /// A later one wins.
    pub overrides: Vec<Override>,
    /// If any are given, only these rules run, whatever the overrides switch off.
    pub selected: Vec<RuleId>,
    pub ignored: Vec<RuleId>,
}

/// What `--helm` and its options ask for.
#[derive(Clone)]
pub struct GivenRelease {
    pub chart: PathBuf,
    pub values: Vec<PathBuf>,
    /// Each `--set`, and then each `--set-string`, for which the flag is set.
    pub assignments: Vec<(String, bool)>,
    pub name: Option<String>,
    pub namespace: Option<String>,
    pub cluster: Cluster,
}

impl GivenRelease {
    /// The archive, or the folder's `Chart.yaml`.
    pub fn first_file(&self) -> PathBuf {
        match is_archive(&self.chart) {
            true => self.chart.clone(),
            false => self.chart.join(CHART_FILE),
        }
    }
}

/// What the configuration brings in from beyond the repository. It is used, and no output shows it.
#[derive(Clone, Default)]
pub struct Outside {
    /// Several folders may each have a value under one name.
    pub variables: Vec<(String, String)>,
    pub crd_groups: Vec<String>,
}

impl Override {
    fn covers(&self, path: &Path) -> bool {
        let Some(globs) = &self.globs else {
            return true;
        };
        let relative = path.strip_prefix(&self.folder).unwrap_or(path);
        relative.ancestors().any(|part| globs.is_match(part))
    }
}

impl Settings {
    /// The overrides that set something and cover any of the paths, in their order.
    fn layers<'s>(
        &'s self,
        paths: &'s [&Path],
        sets: fn(&Override) -> bool,
    ) -> impl Iterator<Item = &'s Override> {
        let applies =
            move |layer: &&Override| sets(layer) && paths.iter().any(|path| layer.covers(path));
        self.overrides.iter().filter(applies)
    }

    /// The variables of a file, or of a file in a build.
    pub fn variables_for(&self, paths: &[&Path]) -> Arc<Variables> {
        let mut variables = self.variables.clone();
        for layer in self.layers(paths, |layer| !layer.variables.is_empty()) {
            Arc::make_mut(&mut variables).extend(layer.variables.clone());
        }
        variables
    }

    pub fn overrides_variables_for(&self, path: &Path) -> bool {
        self.layers(&[path], |layer| !layer.variables.is_empty())
            .next()
            .is_some()
    }

    /// Whether any path has settings of its own.
    pub fn varies_by_path(&self) -> bool {
        !self.overrides.is_empty()
    }

    /// The releases that a file is checked for. What the user gives wins over what the repository pins.
    pub fn versions_for(&self, paths: &[&Path], pinned: Versions) -> Versions {
        let (mut capi, mut kubernetes, mut providers) =
            (self.capi, self.kubernetes, self.providers);
        for layer in self.layers(paths, |layer| layer.globs.is_some()) {
            capi = layer.capi.or(capi);
            kubernetes = layer.kubernetes.or(kubernetes);
            providers = layer.providers.or(providers);
        }
        let (mut capi, mut providers) =
            (capi.or(pinned.named_capi), providers.or(pinned.providers));
        match self.upgraded {
            Some((CLUSTER_API, release)) => capi = capi.max(Some(release)),
            Some((provider, release)) => providers.raise(provider, release),
            None => {}
        }
        let named = match capi {
            Some(release) => pinned.with_capi(release.max(self.oldest_capi.unwrap_or(release))),
            None => pinned,
        };
        Versions {
            kubernetes: kubernetes.max(self.raised_to),
            raised_to: self.raised_to,
            upgraded: self.upgraded,
            providers,
            server_side: self.server_side,
            ..named
        }
    }

    pub fn names_capi_release(&self, paths: &[&Path]) -> bool {
        self.capi.is_some()
            || matches!(self.upgraded, Some((CLUSTER_API, _)))
            || self
                .layers(paths, |layer| layer.capi.is_some())
                .next()
                .is_some()
    }

    fn is_chosen(&self, rule: RuleId) -> bool {
        let is_always_selected =
            || rules::find(rule).is_some_and(|rule| rule.has(Property::AlwaysSelected));
        !self.ignored.contains(&rule)
            && (self.selected.is_empty() || self.selected.contains(&rule) || is_always_selected())
    }

    /// Whether a rule is on for any file.
    pub fn is_on(&self, rule: RuleId) -> bool {
        let mut is_off = false;
        for layer in &self.overrides {
            match layer.levels.get(&rule) {
                Some(Level::Off) if layer.globs.is_none() => is_off = true,
                Some(Level::Warning | Level::Error) => is_off = false,
                _ => {}
            }
        }
        self.is_chosen(rule) && (!is_off || self.selected.contains(&rule))
    }

    /// Whether the configuration makes a rule's findings errors anywhere.
    pub fn raises(&self, rule: RuleId) -> bool {
        let mut levels = self
            .overrides
            .iter()
            .filter_map(|layer| layer.levels.get(&rule));
        levels.any(|level| matches!(level, Level::Error))
    }

    /// The severity to report a rule's finding in a file with; `None` if the rule is off there.
    pub fn severity(&self, rule: RuleId, path: &Path, found: Severity) -> Option<Severity> {
        if !self.is_chosen(rule) {
            return None;
        }
        let mut layers = self
            .overrides
            .iter()
            .rev()
            .filter(|layer| layer.covers(path));
        match layers.find_map(|layer| layer.levels.get(&rule)) {
            Some(Level::Off) if !self.selected.contains(&rule) => None,
            Some(Level::Warning) => Some(Severity::Warning),
            Some(Level::Error) => Some(Severity::Error),
            _ => Some(found),
        }
    }
}
