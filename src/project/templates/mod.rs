//! Finds the manifests in Jinja and Terraform templates and in scripts, and makes a build of each outcome.

mod render;
mod texts;

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::form::Form;
use super::open::Project;
use super::role;
use crate::expand::ansible::{self, Layout, Listing};
use crate::expand::embedded::{count_headers, may_name_our_api};
use crate::model::File;
use crate::parallel;
use crate::source::FileId;

impl Project<'_> {
    /// Puts the builds of the requested templates in the place of those files. Nothing refers to such a build.
    pub(super) fn add_templates(&mut self) {
        if self.settings.leaves_releases || self.settings.release.is_some() {
            return;
        }
        let given = self.given_templates();
        self.requested.extend(given.keys());
        let mut templates = given;
        let mut layouts = BTreeMap::new();
        for root in self.roots_of_given_variables() {
            let mut unseen = Listing::of(&root, &self.store).templates;
            unseen
                .retain(|it| !self.request.files.contains(it) && !self.store.files.is_excluded(it));
            templates.extend(
                unseen
                    .iter()
                    .filter_map(|path| self.template(self.store.id(path))),
            );
        }
        if templates.is_empty() {
            return;
        }
        let mut jobs = Vec::new();
        for (file, form) in templates.into_values() {
            let is_jinja = matches!(form, Form::Jinja | Form::Tasks);
            let layout = is_jinja.then(|| self.layout_around(&file.path, &mut layouts));
            jobs.push((file, form, layout));
        }
        let store = &self.store;
        let build = |(file, form, layout): &(Arc<File>, Form, Option<Arc<Layout>>)| {
            let rendered = render::render(file, *form, layout.as_deref(), store);
            texts::builds(rendered, file, layout.as_deref(), store)
        };
        let made = parallel::flat_map(&Vec::from_iter(&jobs), |&job| build(job));
        let (builds, graph) = (
            Arc::make_mut(&mut self.builds),
            Arc::make_mut(&mut self.graph),
        );
        for (path, build) in made {
            builds.add(path, build, store, graph);
        }
        builds
            .consumed
            .extend(jobs.iter().map(|(file, ..)| file.id));
        let inputs = jobs.iter().flat_map(|(file, _, layout)| {
            layout
                .iter()
                .flat_map(|it| it.inputs.iter())
                .chain([&file.id])
        });
        let given: BTreeSet<FileId> = inputs
            .copied()
            .filter(|it| self.requested.contains(it))
            .collect();
        let mut sources = self.plan(&Vec::from_iter(given), true);
        sources.retain(|it| it.excerpt().is_some());
        self.sources
            .retain(|it| !self.builds.consumed.contains(&it.id));
        self.add(sources);
    }

    /// For an old state, in which a template must not pass for a manifest either.
    pub(super) fn drop_templates(&mut self) {
        let ids = self.survey.templates.iter();
        let templates: BTreeMap<_, _> = ids.filter_map(|id| self.template(*id)).collect();
        self.sources.retain(|it| !templates.contains_key(&it.id));
    }

    fn given_templates(&self) -> BTreeMap<FileId, (Arc<File>, Form)> {
        let mut ids: Vec<FileId> = self
            .survey
            .templates
            .iter()
            .copied()
            .filter(|id| self.is_requested(*id))
            .collect();
        if !self.request.is_narrowed {
            ids.extend(
                self.request
                    .passed_over
                    .iter()
                    .map(|path| self.store.id(path)),
            );
        }
        BTreeMap::from_iter(parallel::flat_map(&ids, |&id| self.template(id)))
    }

    fn template(&self, id: FileId) -> Option<(FileId, (Arc<File>, Form))> {
        let file = self.store.open(id).ok()?;
        let (path, files) = (&*file.path, self.store.files);
        if !may_name_our_api(file.text.as_str())
            || self.builds.is_input(id)
            || self.graph.use_of(path).is_some()
            || role::unapplied(path, self.request, files).is_some()
        {
            return None;
        }
        let is_passed_over = || self.request.passed_over.iter().any(|it| it == path);
        // The hook names every file, also those whose notation is no YAML.
        let is_named_in_vain = || {
            self.request.named.contains(path)
                && !self.store.parsed(id).is_ok_and(|it| it.is_sound())
        };
        let is_taken_as_yaml = self.request.files.contains(path)
            && !(self.request.is_narrowed && is_passed_over())
            && !is_named_in_vain();
        let form = Form::of(&file, is_taken_as_yaml, files)?;
        // A script may name an API only to ask for it.
        let is_wanted = matches!(form, Form::Jinja | Form::TerraformTemplate)
            || count_headers(file.text.as_str()) > 0;
        is_wanted.then_some((id, (file, form)))
    }

    /// The Ansible projects whose variables are requested, perhaps without their templates.
    fn roots_of_given_variables(&self) -> BTreeSet<PathBuf> {
        let files = self.request.named.iter().map(|it| it.to_path_buf());
        let folders = self.request.folders.iter().map(|it| it.join("all.yml"));
        let mut paths: Vec<PathBuf> = files
            .chain(folders)
            .filter(|it| ansible::may_hold_variables(it))
            .collect();
        paths.dedup_by(|a, b| a.parent() == b.parent());
        paths
            .iter()
            .filter_map(|path| self.ansible_root(path))
            .map(PathBuf::from)
            .collect()
    }

    /// A playbook needs no landmark, so without one the template's own folder is the project.
    fn layout_around(
        &self,
        template: &Path,
        by_root: &mut BTreeMap<PathBuf, Arc<Layout>>,
    ) -> Arc<Layout> {
        let own = ansible::role_of(template).filter(|it| self.store.files.is_in_repository(it));
        let root = self
            .ansible_root(template)
            .or(own)
            .or(template.parent())
            .unwrap_or(template);
        let read = || {
            let mut files = Listing::of(root, &self.store).files;
            files.retain(|it| !self.store.files.is_excluded(it));
            Layout::read(root, &files, &self.store).into()
        };
        by_root.entry(root.to_owned()).or_insert_with(read).clone()
    }

    fn ansible_root<'p>(&self, file: &'p Path) -> Option<&'p Path> {
        ansible::root_of(
            file,
            &|it| self.store.files.is_in_repository(it),
            &self.store,
        )
    }
}
