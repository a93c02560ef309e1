//! Finds the files around the requested ones that they need, by name and without parsing the rest.

use std::path::{Path, PathBuf};

use memchr::memmem;
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};
use smol_str::SmolStr;

use super::session::Session;
use super::task::{self, Task};
use crate::expand::kustomize::{Graph, Reader, is_kustomization};
use crate::model::{Kind, is_cluster_api_group};
use crate::scope::{Key, Unit};
use crate::source::Text;

/// How many files to look through: around files that are whole clusters, and around any others.
const NEAR: usize = 128;
const FAR: usize = 50_000;
/// The longest chain is a template, its class, a Cluster, and that Cluster's pools.
const ROUNDS: usize = 4;

/// What a unit has that others may refer to.
#[derive(Default)]
pub struct Offers {
    names: Vec<SmolStr>,
    /// It holds a Cluster with its control plane and workers, or nothing of ours, so it has little to do with
    /// other files.
    pub is_whole_cluster: bool,
}

impl Offers {
    pub fn of(unit: &Unit) -> Self {
        let has = |kind: &str| unit.of_kind(kind).next().is_some();
        let is_target = |kind: &str| {
            kind.starts_with("Cluster")
                || kind.starts_with("KubeadmCon")
                || kind.ends_with("ControlPlane")
                || kind == "Secret"
        };
        let targets = unit.objects.iter().filter(|object| {
            is_target(&object.kind_name)
                && (object.kind != Kind::Other || is_cluster_api_group(&object.group))
        });
        let names: Vec<_> = targets.map(|object| object.name.clone()).collect();
        let has_workers = has("MachineDeployment") || has("MachinePool");
        let is_whole_cluster =
            (has("Cluster") && has("KubeadmControlPlane") && has_workers && !has("ClusterClass"))
                || names.is_empty() && !has_workers;
        Self {
            names,
            is_whole_cluster,
        }
    }
}

pub fn gather(session: &mut Session) {
    let files = session.workspace.files;
    let folders: FxHashSet<&Path> = session
        .requested
        .iter()
        .flat_map(|path| path.ancestors().skip(1))
        .collect();
    let under_kustomization = folders.iter().any(|folder| {
        files.is_in_repository(folder) && session.workspace.kustomization_in(folder).is_some()
    });
    let outcomes = || session.outcomes.values().map(|(_, outcome)| outcome);
    let is_self_contained = outcomes().all(|outcome| {
        outcome.offers.is_whole_cluster && outcome.misses.iter().all(|miss| miss.sought.is_none())
    });
    // A file with faults may yet turn out to be a patch.
    let may_be_patch = session.requested.len() < NEAR
        && outcomes()
            .any(|outcome| outcome.offers.names.is_empty() && !outcome.judged.found.is_empty());
    if !under_kustomization
        && outcomes().all(|outcome| outcome.summary.checked == 0 && outcome.offers.names.is_empty())
        && !session
            .requested
            .iter()
            .any(|path| may_be_json_patch(session, path))
    {
        return;
    }
    let around = files.surroundings(
        if is_self_contained && !under_kustomization && !may_be_patch {
            NEAR
        } else {
            FAR
        },
    );
    let (kustomizations, mut candidates): (Vec<_>, Vec<_>) = around
        .into_iter()
        .filter(|path| !session.requested.contains(path))
        .partition(|path| is_kustomization(path));
    if !kustomizations.is_empty() {
        let own = session
            .requested
            .iter()
            .filter(|path| is_kustomization(path))
            .cloned();
        session.graph = Graph::new(own.chain(kustomizations).collect(), &session.workspace);
        session.run_requested();
    }

    let mut fresh: Vec<PathBuf> = session.outcomes.keys().cloned().collect();
    // The keys of the requested units, and of the units that refer to those.
    let mut referred: FxHashSet<Key> = FxHashSet::default();
    for round in 0..ROUNDS {
        if candidates.is_empty() {
            break;
        }
        let mut needles = Needles::default();
        for (_, outcome) in fresh.iter().map(|path| &session.outcomes[path]) {
            outcome
                .misses
                .iter()
                .filter_map(|miss| miss.sought.as_ref())
                .for_each(|(kind, name)| needles.add(name, kind));
            if round == 0
                || outcome
                    .misses
                    .iter()
                    .any(|miss| referred.contains(&miss.key))
            {
                referred.extend(&outcome.keys);
                outcome
                    .offers
                    .names
                    .iter()
                    .for_each(|name| needles.add(name, "cluster.x-k8s.io"));
            }
        }
        needles.any_placeholder = !session.settings.variables.is_empty();
        let is_hit = |path: &PathBuf| {
            !needles.words.is_empty()
                && files
                    .read(path)
                    .is_ok_and(|bytes| needles.are_in(Text::decode(bytes).as_str()))
        };
        let hits: Vec<PathBuf>;
        (hits, candidates) = if candidates.len() > NEAR {
            candidates.into_par_iter().partition(is_hit)
        } else {
            candidates.into_iter().partition(is_hit)
        };
        let mut plan = task::plan(hits.iter().map(PathBuf::as_path), &session.graph, None);
        plan.retain(|_, task| *task != Task::Patch);
        fresh = session.run(plan);
    }
}

fn may_be_json_patch(session: &Session, path: &Path) -> bool {
    session
        .workspace
        .load(path)
        .is_ok_and(|file| file.contains("/spec/"))
}

/// Words to look for, each with the texts of which one must be in the same file.
#[derive(Default)]
struct Needles {
    words: FxHashMap<String, Vec<SmolStr>>,
    /// Any variable may have been filled in with any of the words.
    any_placeholder: bool,
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_ascii_alphanumeric() && !matches!(c, '-' | '.' | '_'))
        .filter(|word| !word.is_empty())
}

impl Needles {
    fn add(&mut self, name: &str, companion: &str) {
        // A name with a variable may be spelt in several ways, all of which have its first word.
        if let Some(word) = words(name).next() {
            let companions = self.words.entry(word.to_owned()).or_default();
            if !companions.iter().any(|known| known == companion) {
                companions.push(companion.into());
            }
        }
    }

    fn are_in(&self, text: &str) -> bool {
        let has = |part: &str| memmem::find(text.as_bytes(), part.as_bytes()).is_some();
        if self.any_placeholder && has("${") && has("cluster.x-k8s.io") {
            return true;
        }
        let is_worth_reading = self.words.len() > 16 || self.words.keys().any(|word| has(word));
        let mut seen = FxHashSet::default();
        is_worth_reading
            && words(text)
                .filter_map(|word| self.words.get(word))
                .flatten()
                .any(|companion| seen.insert(companion) && has(companion))
    }
}
