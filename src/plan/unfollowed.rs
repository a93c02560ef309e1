//! The changed inputs that may make a Cluster, and that a plan cannot follow.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::succession::{Handle, Succession};
use crate::expand::kustomize::{self, Kustomization};
use crate::model::{Kind, Object, RuleId, Unchecked};
use crate::project::{Deployer, FileRole, Loaded, Project, Snapshot, TEMPLATE_ENDINGS};
use crate::scope::{Key, Library};
use crate::source::FileId;
use crate::view::Class;

/// Each file with its reason.
pub fn unfollowed(new: &Snapshot, old: &Snapshot) -> BTreeMap<Arc<Path>, String> {
    let mut found = BTreeMap::new();
    // Where both states have something to say of a file, the new one is heard.
    for (state, other) in [(old, new), (new, old)] {
        let changes = Changes { state, other };
        changes.files(&mut found);
        changes.kustomizations(&mut found);
        changes.renderings(&mut found);
    }
    deployers(new.project, old.project, &mut found);
    classes(new, old, &mut found);
    found
}

type Found = BTreeMap<Arc<Path>, String>;

struct Changes<'a> {
    state: &'a Snapshot<'a>,
    other: &'a Snapshot<'a>,
}

impl Changes<'_> {
    /// Given manifests have paths of their own, so there any file with the same text is the counterpart.
    fn has_changed(&self, path: &Path) -> bool {
        let read = |state: &Snapshot, path| state.project.store.files.read(path).ok();
        let text = read(self.state, path);
        let previous = self.state.project.request.previous;
        if previous.is_some_and(|previous| previous.revision.is_some()) {
            return text != read(self.other, path);
        }
        let namesakes = self.other.project.requested_paths();
        let namesakes = namesakes.iter().map(|path| &**path);
        let mut namesakes = namesakes.filter(|other| other.file_name() == path.file_name());
        !namesakes.any(|other| read(self.other, other) == text)
    }

    fn files(&self, found: &mut Found) {
        let project = self.state.project;
        let mut charts = BTreeSet::new();
        for (source, loaded) in self.state.sources.iter().zip(&self.state.loaded) {
            let is_built = || project.builds.is_input(source.id);
            let Some(why) = why_unread(loaded).filter(|_| !is_built()) else {
                continue;
            };
            charts.extend(chart_of(&source.path, project));
            if source.is_requested && self.has_changed(&source.path) {
                found.insert(source.path.clone(), why);
            }
        }
        for source in self
            .state
            .sources
            .iter()
            .filter(|source| source.is_requested)
        {
            let is_in_chart = source
                .path
                .ancestors()
                .any(|folder| charts.contains(folder));
            if is_in_chart && source.build.is_none() && self.has_changed(&source.path) {
                let why = "it belongs to a chart that was not rendered";
                found.entry(source.path.clone()).or_insert(why.to_owned());
            }
        }
        for path in &project.request.passed_over {
            let id = project.store.id(path);
            let is_ours = project
                .store
                .open(id)
                .is_ok_and(|file| file.names_our_api());
            if is_ours
                && is_template(path)
                && !project.builds.is_input(id)
                && self.has_changed(path)
            {
                found.insert(path.as_path().into(), "it is a template".to_owned());
            }
        }
    }

    /// The inputs of what templates make only in part, or for no deployer.
    fn renderings(&self, found: &mut Found) {
        let project = self.state.project;
        let mut seen = FxHashSet::default();
        for (source, loaded) in self.state.sources.iter().zip(&self.state.loaded) {
            let gap = loaded
                .summary
                .skipped
                .iter()
                .find_map(|skipped| match skipped.why {
                    Unchecked::Unmade(gap) => Some(gap),
                    _ => None,
                });
            let why = match (source.role, gap) {
                _ if source.excerpt().is_some() => {
                    let is_ours = loaded
                        .unit
                        .objects
                        .iter()
                        .any(|it| it.kind.is_cluster_api());
                    let template = source.shown_path();
                    if !is_ours && !is_template(template) && gap.is_none() {
                        continue;
                    }
                    if project.is_requested(project.store.id(template))
                        && seen.insert(project.store.id(template))
                        && self.has_changed(template)
                    {
                        found.insert(template.into(), "it is a template".to_owned());
                    }
                    if !is_ours {
                        continue;
                    }
                    "it gives values to a template".to_owned()
                }
                (FileRole::Preview, _) => {
                    "it belongs to a template that nothing here deploys".to_owned()
                }
                (_, Some(gap)) => format!("not all that it makes can be seen ({gap})"),
                (_, None) => continue,
            };
            let inputs = source.build.iter().flat_map(|build| build.all_inputs());
            let inputs = inputs.filter(|it| project.is_requested(it.file) && seen.insert(it.file));
            for path in inputs.filter_map(|input| project.store.path(input.file)) {
                if self.has_changed(&path) {
                    found.insert(path, why.clone());
                }
            }
        }
    }

    fn kustomizations(&self, found: &mut Found) {
        let project = self.state.project;
        for path in project.graph.kustomizations() {
            if !project.is_requested(project.store.id(path)) {
                continue;
            }
            let why = if Kustomization::read(path, &project.store).is_none() {
                "kustomize cannot read it"
            } else if !self.shares_outside_inputs(path) {
                "it changes a remote base, a chart or a generator, which is not fetched or run"
            } else {
                continue;
            };
            if self.has_changed(path) {
                found.insert(path.into(), why.to_owned());
            }
        }
    }

    fn shares_outside_inputs(&self, path: &Path) -> bool {
        let inputs = |state: &Snapshot| {
            let store = &state.project.store;
            let kustomization = Kustomization::read(path, store);
            let entries = kustomization
                .iter()
                .flat_map(|own| own.unread_entries(store));
            Vec::from_iter(entries.map(|(_, entry)| entry.clone()))
        };
        let own = inputs(self.state);
        own.is_empty() || {
            let others = inputs(self.other);
            own.iter()
                .all(|input| others.iter().any(|other| other.same_value(input)))
        }
    }
}

fn is_template(path: &Path) -> bool {
    let ending = path.extension().unwrap_or_default();
    TEMPLATE_ENDINGS.iter().any(|known| ending == *known)
        && !["example", "sample", "dist"]
            .iter()
            .any(|known| ending == *known)
}

fn why_unread(loaded: &Loaded) -> Option<String> {
    let file = loaded.files.first()?;
    let mut findings = loaded.checked.found.iter().map(|found| found.finding.rule);
    if findings.any(|rule| rule == RuleId::YAML_SYNTAX || rule == RuleId::INPUT_LIMIT) {
        return Some("it cannot be read".to_owned());
    }
    loaded
        .summary
        .skipped
        .iter()
        .find_map(|skipped| match skipped.why {
            Unchecked::Template(form) => Some(format!("it is a {form} template")),
            Unchecked::Encrypted if file.names_our_api() => Some("it is encrypted".to_owned()),
            _ => None,
        })
}

fn chart_of<'p>(template: &'p Path, project: &Project) -> Option<&'p Path> {
    let templates = template
        .ancestors()
        .find(|folder| folder.ends_with("templates"))?;
    let chart = templates.parent()?;
    project
        .store
        .files
        .is_file(&chart.join("Chart.yaml"))
        .then_some(chart)
}

/// Those that come, go or change, and whose objects cannot be seen.
fn deployers(new: &Project, old: &Project, found: &mut Found) {
    let succession = Succession::new(&new.builds.deployers, &old.builds.deployers);
    let mut note = |deployer: &Deployer, file: FileId, state: &Project| {
        if let (Some(why), Some(path)) = (deployer.unfollowed, state.store.path(file))
            && state.is_requested(file)
            && !kustomize::is_kustomization(&path)
        {
            found.insert(path, format!("the {deployer} cannot be followed: {why}"));
        }
    };
    let mut kept = FxHashSet::default();
    for before in &old.builds.deployers {
        let Some(now) = succession.of(before) else {
            note(before, before.name_span.file, old);
            continue;
        };
        kept.insert(Handle::of(now));
        for (position, setting) in now.settings.iter().enumerate() {
            if !before
                .settings
                .get(position)
                .is_some_and(|former| former.same_value(setting))
            {
                note(now, setting.span.file, new);
            }
        }
    }
    for now in new
        .builds
        .deployers
        .iter()
        .filter(|now| !kept.contains(&Handle::of(now)))
    {
        note(now, now.name_span.file, new);
    }
}

/// A changed class reaches every Cluster that uses it, and those may be kept elsewhere.
fn classes(new: &Snapshot, old: &Snapshot, found: &mut Found) {
    for (position, source) in new.sources.iter().enumerate() {
        if !source.is_requested || !source.role.is_applied() {
            continue;
        }
        let scope = new.scope_with_past(position, old);
        for class in scope.home().of_kind(Kind::ClusterClass.name()) {
            let has_users = new.index().holders(Key::users_of(&class.name)).len() > 0;
            let differs = |new: &Object| {
                let spec = |object: &Object| object.root.get("spec").cloned();
                let specs = scope
                    .previous(new)
                    .ok()
                    .and_then(|old| spec(old).zip(spec(new)));
                specs.is_some_and(|(old, new)| !old.same_value(&new))
            };
            let templates = Class(class).templates().into_iter();
            let templates = templates.filter_map(|used| scope.target(used.reference).ok());
            for changed in templates
                .chain([class])
                .filter(|own| !has_users && differs(own))
            {
                let why = format!(
                    "no Cluster here uses the class {}, which it changes",
                    class.name
                );
                let path = new.project.store.path(changed.written_at().file);
                found.extend(path.map(|path| (path, why)));
            }
        }
    }
}
