//! The Kubernetes releases that a repository names for its hand-made clusters. Only a finding asks for them.

use std::collections::BTreeSet;
use std::path::Path;

use super::open::{NamedReleases, Project};
use super::{pins, role};
use crate::grammar::version::Release;
use crate::source::Text;

impl Project<'_> {
    /// From the innermost folder around a file that names any.
    pub fn kubernetes_near(&self, file: &Path) -> Option<(Release, &Path)> {
        let named = self.kubernetes.get_or_init(|| self.named_releases());
        let (release, named_in) = file.ancestors().find_map(|folder| named.get(folder))?;
        Some((*release, named_in))
    }

    fn named_releases(&self) -> NamedReleases {
        let files = self.store.files;
        let mut paths = BTreeSet::from_iter(files.scripts());
        paths.extend(self.sources.iter().map(|it| it.shown_path().to_owned()));
        let templates = self.store.paths(&self.survey.templates);
        paths.extend(templates.iter().map(|(_, path)| path.to_path_buf()));
        paths.retain(|path| role::unapplied(path, self.request, files).is_none());

        let mut named = NamedReleases::default();
        for path in paths {
            let text = files.read(&path).ok().map(Text::decode);
            let Some(release) = text.and_then(|text| pins::kubernetes_in(text.as_str())) else {
                continue;
            };
            let folders = path.ancestors().skip(1);
            for folder in folders.take_while(|folder| files.is_in_repository(folder)) {
                if named.get(folder).is_none_or(|(known, _)| *known < release) {
                    named.insert(folder.to_owned(), (release, path.clone()));
                }
            }
        }
        named
    }
}
