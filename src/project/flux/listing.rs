//! The files in a Flux build that make it fail, and whether the build holds anything of ours.

use std::path::{Path, PathBuf};

use rustc_hash::FxHashMap;

use super::ignores::Ignores;
use crate::check::documents;
use crate::expand::flux::{Deployment, GROUP, failure};
use crate::expand::kustomize::{self, Graph, Kustomization, Use};
use crate::model::{File, Finding, Message, RuleId, Severity};
use crate::project::files::Presence;
use crate::project::store::Store;
use crate::source::Span;
use crate::yaml::ProblemKind;

#[derive(Clone, Copy, Default)]
pub struct Contents {
    pub names_our_api: bool,
    pub has_cluster: bool,
    pub has_namespace: bool,
    /// An Application or a HelmRelease.
    pub has_release: bool,
}

/// Many builds share their files, so each is looked at once.
pub struct Listing<'a> {
    store: &'a Store<'a>,
    graph: &'a Graph,
    contents: FxHashMap<PathBuf, Contents>,
    faults: FxHashMap<PathBuf, Vec<Finding>>,
}

impl<'a> Listing<'a> {
    pub fn new(store: &'a Store<'a>, graph: &'a Graph) -> Self {
        Self {
            store,
            graph,
            contents: FxHashMap::default(),
            faults: FxHashMap::default(),
        }
    }

    pub fn contents(&mut self, resources: &[PathBuf]) -> Contents {
        let mut all = Contents::default();
        for path in self.graph.reach(resources.iter().map(PathBuf::as_path)) {
            let own = self.of_file(path);
            all.names_our_api |= own.names_our_api;
            all.has_cluster |= own.has_cluster;
            all.has_namespace |= own.has_namespace;
            all.has_release |= own.has_release;
        }
        all
    }

    fn of_file(&mut self, path: &Path) -> Contents {
        let store = self.store;
        *self.contents.entry(path.to_owned()).or_insert_with(|| {
            let Ok(file) = store.open(store.id(path)) else {
                return Contents::default();
            };
            let names_our_api = file.names_our_api();
            let is_cluster = |line: &str| line.trim_end() == "kind: Cluster";
            let contents = Contents {
                names_our_api,
                has_cluster: names_our_api && file.text.as_str().lines().any(is_cluster),
                has_namespace: file.may_hold_a_namespace(),
                has_release: file.may_hold_a_release(),
            };
            store.hold(file);
            contents
        })
    }

    /// Manifests are parsed only if it `matters`.
    pub fn faults(
        &mut self,
        deployment: &Deployment,
        resources: &[PathBuf],
        ignores: &Ignores,
        matters: bool,
    ) -> Vec<Finding> {
        let mut faults = Vec::new();
        for path in self.graph.reach(resources.iter().map(PathBuf::as_path)) {
            if kustomize::is_kustomization(path) {
                faults.extend(self.ignored_in(path, ignores));
            } else if !matters {
                continue;
            }
            if !self.faults.contains_key(path) {
                let own = self.faults_in(path);
                self.faults.insert(path.to_owned(), own);
            }
            faults.extend_from_slice(&self.faults[path]);
        }
        for fault in &mut faults {
            fault.related.push((
                deployment.name_span(),
                "Flux builds it for this Kustomization".to_owned(),
            ));
        }
        faults
    }

    fn ignored_in(&self, path: &Path, ignores: &Ignores) -> Vec<Finding> {
        if !self.graph.named_by(path).any(|named| ignores.cover(named)) {
            return Vec::new();
        }
        let entries =
            Kustomization::read(path, self.store).map(|own| own.local_entries(self.store));
        let mut entries = entries.unwrap_or_default();
        entries.retain(|(_, named)| ignores.cover(named) && self.store.files.is_file(named));
        let sentence = "Flux's ignore rules leave this out of the source, so the build fails";
        let help = "let it through in .sourceignore, or in the source's `ignore`";
        let ignored = |(span, _)| failure(span, Message::new("ignored", sentence, help));
        entries.into_iter().map(ignored).collect()
    }

    fn faults_in(&mut self, path: &Path) -> Vec<Finding> {
        if kustomize::is_kustomization(path) {
            let mut faults = self.graph.faults_of(path).to_vec();
            let entries =
                Kustomization::read(path, self.store).map(|own| own.local_entries(self.store));
            for (span, named) in entries.unwrap_or_default() {
                if !self.store.files.is_file(&named)
                    && self.store.files.presence(&named) == Presence::Missing
                {
                    faults.push(kustomize::missing_file(span));
                }
            }
            // Flux writes its own settings into the file, so one that is empty will do.
            faults.retain(|fault| fault.message.code != "no-settings");
            faults
                .iter_mut()
                .for_each(|fault| fault.severity = Severity::Error);
            return faults;
        }
        // Our own files are read in full, and speak for themselves.
        if self.of_file(path).names_our_api || self.graph.use_of(path) == Some(Use::Patch) {
            return Vec::new();
        }
        let file = self.store.open(self.store.id(path));
        Vec::from_iter(file.ok().and_then(|file| stray_document(&file)))
    }
}

/// The syntax error in a file that seems to hold a Flux Kustomization.
pub fn syntax_error(file: &File) -> Option<Finding> {
    let stream = file.stream().ok().filter(|_| file.contains(GROUP))?;
    let mut problems = stream.problems.iter();
    if let Some(problem) = problems.find(|problem| problem.kind == ProblemKind::Syntax) {
        return Some(documents::from_problem(problem));
    }
    let mut roots = stream.documents.iter().map(|document| &document.root);
    let garbled = roots.find(|root| {
        root.text()
            .is_some_and(|text| text.starts_with("apiVersion"))
    });
    garbled.map(documents::not_an_object)
}

fn stray_document(file: &File) -> Option<Finding> {
    let stream = file.parse();
    if let Some(problem) = stream
        .problems
        .iter()
        .find(|problem| problem.kind == ProblemKind::Syntax)
    {
        let finding = documents::from_problem(problem);
        return Some(finding).filter(|finding| finding.rule == RuleId::YAML_SYNTAX);
    }
    let mut roots = stream.documents.iter().map(|document| &document.root);
    let stray = roots.find(|root| {
        let is_blank = root.is_null()
            || root.is_unknown()
            || (root.is_map() && root.children().next().is_none());
        !is_blank && !root.is_open() && root.get("kind").is_none() && root.get("sops").is_none()
    })?;
    let span: Span = stray
        .entries()
        .next()
        .map_or(stray.span, |first| first.key_span);
    let sentence =
        "this is no Kubernetes object, and Flux takes it for one, so the whole build fails";
    let help =
        "move the file, list the manifests in a kustomization.yaml, or name it in .sourceignore";
    Some(failure(span, Message::new("not-an-object", sentence, help)))
}
