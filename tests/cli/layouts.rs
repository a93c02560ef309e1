//! Random Flux layouts and edits. A plan must create and delete just what the two states' builds differ in.

use std::collections::{BTreeMap, BTreeSet};

use crate::applied::{bootstrap, cluster, kustomization};
use crate::random::Random;
use crate::sandbox::{Sandbox, findings_in};

const SITES: [&str; 2] = ["east", "west"];
/// A path takes in the folders below it.
const FOLDERS: [&str; 5] = ["a", "a/inner", "b", "c", "archive"];
const SETTINGS: [&str; 3] = [
    "",
    ", commonMetadata: {labels: {team: x}}",
    ", postBuild: {substitute: {x: z}}",
];

#[derive(Clone, Debug)]
struct Kustomization {
    site: &'static str,
    name: usize,
    path: &'static str,
    settings: &'static str,
}

#[derive(Clone, Debug, Default)]
struct Layout {
    /// The folder of each Cluster's file.
    files: BTreeMap<usize, &'static str>,
    /// The folders with a kustomization.yaml, each with the Clusters that it leaves out.
    lists: BTreeMap<&'static str, BTreeSet<usize>>,
    kustomizations: Vec<Kustomization>,
}

/// A management cluster and a Cluster's name.
type Copy = (String, String);

impl Layout {
    fn edit(&mut self, random: &mut Random) {
        let (cluster, folder) = (random.below(6), FOLDERS[random.below(FOLDERS.len())]);
        let fresh = Kustomization {
            site: SITES[random.below(2)],
            name: random.below(3),
            path: FOLDERS[random.below(FOLDERS.len() - 1)],
            settings: SETTINGS[random.below(SETTINGS.len())],
        };
        let chosen = random.below(self.kustomizations.len().max(1));
        match (random.below(10), self.kustomizations.get_mut(chosen)) {
            (0..=2, _) => _ = self.files.insert(cluster, folder),
            (3, _) => _ = self.files.remove(&cluster),
            (4, _) if self.lists.remove(folder).is_some() => {}
            (4, _) => _ = self.lists.insert(folder, [cluster].into()),
            (5, Some(own)) => own.settings = fresh.settings,
            (6, Some(own)) => own.path = fresh.path,
            (7, Some(_)) => _ = self.kustomizations.remove(chosen),
            _ => self.kustomizations.push(fresh),
        }
        // No site has one name twice, or one folder from two sides.
        let mut taken = BTreeSet::new();
        self.kustomizations.retain(|own| {
            taken.insert((own.site, own.name.to_string()))
                && taken.insert((own.site, own.path[..1].to_owned()))
        });
    }

    fn clusters_in(&self, folder: &str) -> Vec<usize> {
        let left_out = self.lists.get(folder);
        let files = self
            .files
            .iter()
            .filter(|(_, own)| **own == folder)
            .map(|(name, _)| *name);
        let mut clusters =
            Vec::from_iter(files.filter(|name| left_out.is_none_or(|list| !list.contains(name))));
        if folder == "a" && left_out.is_none() {
            clusters.extend(self.clusters_in("a/inner"));
        }
        clusters
    }

    /// Each copy, with the name of the Kustomization that applies it.
    fn applied(&self) -> BTreeMap<Copy, usize> {
        let mut applied = BTreeMap::new();
        for own in &self.kustomizations {
            for cluster in self.clusters_in(own.path) {
                applied.insert(
                    (format!("sites/{}", own.site), format!("c{cluster}")),
                    own.name,
                );
            }
        }
        applied
    }

    fn write(&self, sandbox: &Sandbox) {
        for folder in ["fleet", "sites"] {
            let _ = std::fs::remove_dir_all(sandbox.path(folder));
        }
        for site in SITES {
            bootstrap(sandbox, site);
            sandbox.write(&format!("sites/{site}/own.yaml"), cluster(site));
        }
        for own in &self.kustomizations {
            let (name, settings) = (
                format!("k{}", own.name),
                format!("prune: true{}", own.settings),
            );
            let text = kustomization(&name, &format!("fleet/{}", own.path), &settings);
            sandbox.write(&format!("sites/{}/{name}.yaml", own.site), text);
        }
        for folder in FOLDERS {
            sandbox.write(&format!("fleet/{folder}/README"), "");
        }
        for (name, folder) in &self.files {
            sandbox.write(
                &format!("fleet/{folder}/c{name}.yaml"),
                cluster(&format!("c{name}")),
            );
        }
        for folder in self.lists.keys() {
            let names = Vec::from_iter(
                self.clusters_in(folder)
                    .iter()
                    .map(|name| format!("c{name}.yaml")),
            );
            sandbox.write(
                &format!("fleet/{folder}/kustomization.yaml"),
                format!("resources: [{}]\n", names.join(", ")),
            );
        }
    }
}

fn planned(sandbox: &Sandbox) -> [BTreeSet<Copy>; 2] {
    let plan = sandbox.run("plan . --base HEAD -o json").json();
    let changes = plan["changes"].as_array().unwrap();
    let of = |action: &str| {
        let rows = changes.iter().filter(|row| row["action"] == action);
        let text = |value: &serde_json::Value| value.as_str().unwrap_or_default().to_owned();
        BTreeSet::from_iter(rows.map(|row| (text(&row["management"]), text(&row["cluster"]))))
    };
    let found = [of("create"), of("delete")];
    assert_eq!(changes.len(), found[0].len() + found[1].len(), "{plan:#}");
    found
}

/// The Clusters that the hook warns of, given what pre-commit would give it.
fn warned_of(sandbox: &Sandbox) -> BTreeSet<String> {
    let mut git = sandbox.git("add -A").command("git");
    let staged = git
        .args(["diff", "--cached", "--name-only", "--diff-filter=d"])
        .output();
    let report = sandbox.report(&format!(
        "--hook {}",
        String::from_utf8(staged.unwrap().stdout).unwrap()
    ));
    let deletions = findings_in(&report)
        .iter()
        .filter(|found| found["rule"] == "deletion");
    deletions
        .map(|found| {
            found["message"]
                .as_str()
                .unwrap()
                .split('`')
                .nth(1)
                .unwrap()
                .to_owned()
        })
        .collect()
}

#[test]
fn a_plan_creates_and_deletes_what_the_builds_differ_in() {
    let rounds = std::env::var("ROUNDS").map_or(40, |count| count.parse().unwrap());
    let (mut random, sandbox, mut layout) =
        (Random(0x5eed_f1c5), Sandbox::new(), Layout::default());
    (0..20).for_each(|_| layout.edit(&mut random));
    layout.write(&sandbox);
    let mut seen = 0;
    for round in 0..rounds {
        sandbox.write("round", round.to_string()).commit();
        let before = layout.clone();
        (0..3).for_each(|_| layout.edit(&mut random));
        layout.write(&sandbox);
        let (old, new) = (before.applied(), layout.applied());
        let created =
            BTreeSet::from_iter(new.keys().filter(|copy| !old.contains_key(copy)).cloned());
        // What changes hands may be pruned before its new Kustomization has it.
        let deleted = BTreeSet::from_iter(
            old.keys()
                .filter(|copy| new.get(copy) != old.get(copy))
                .cloned(),
        );
        let names = BTreeSet::from_iter(deleted.iter().map(|(_, name)| name.clone()));
        seen += created.len() + deleted.len();
        assert_eq!(
            planned(&sandbox),
            [created, deleted],
            "round {round}:\n{before:?}\n{layout:?}"
        );
        assert_eq!(
            warned_of(&sandbox),
            names,
            "round {round}:\n{before:?}\n{layout:?}"
        );
    }
    assert!(seen > rounds / 2, "only {seen} changes");
}
