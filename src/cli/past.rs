//! The old state that `--base` or `--previous` names.

use std::path::PathBuf;

use super::arguments::Inputs;
use super::output;
use super::setup::Setup;
use super::supporting::supporting_files;
use crate::input::Disk;
use crate::input::git::Revision;
use crate::project::{Files, Previous};
use crate::settings::Settings;
use crate::source::display_name;

pub struct Past {
    source: Source,
    paths: Vec<PathBuf>,
    settings: Settings,
}

enum Source {
    Revision { name: String, revision: Revision },
    Given(Box<Disk>),
}

impl Past {
    /// `None` if neither is given. What cannot be had of it is said on stderr, even under `--quiet`.
    pub fn open(
        base: Option<&str>,
        previous: &[PathBuf],
        inputs: &Inputs,
        setup: &Setup,
    ) -> Result<Option<Self>, String> {
        if let Some(base) = base {
            return Self::at_revision(base, inputs, setup).map(Some);
        }
        if previous.is_empty() {
            return Ok(None);
        }
        let disk = supporting_files(previous, &setup.working_folder)?;
        let paths = disk.files.iter().map(|path| path.to_path_buf()).collect();
        Ok(Some(Self {
            source: Source::Given(Box::new(disk)),
            paths,
            settings: setup.settings.clone(),
        }))
    }

    fn at_revision(base: &str, inputs: &Inputs, setup: &Setup) -> Result<Self, String> {
        let disk = &setup.disk;
        let near = disk.first_input().unwrap_or(&setup.working_folder);
        // A submodule's own history does not have the revisions of the repository around it.

        let revision = match Revision::open(base, &setup.working_folder) {
            Ok(revision) if revision.covers(near) => revision,
            _ => Revision::open(base, near)?,
        };
        if revision.has_diverged {
            output::complain(&format!(
                "`{base}` is no ancestor of HEAD, so its own changes count as yours; `--base {base}...` compares with the merge base"
            ));
        }
        for path in &revision.missing_submodules {
            let name = display_name(path, &setup.working_folder);
            output::complain(&format!(
                "the submodule {name} lacks its old commit, so it is not compared; fetch it"
            ));
        }
        if disk.piped.keys().any(|path| !revision.is_file(path)) && inputs.stdin_filename.is_none()
        {
            output::complain(
                "a stream has no old state in Git, so it is not compared; name it with --stdin-filename",
            );
        }
        let settings = setup.settings_at(&revision, inputs);
        Ok(Self {
            paths: revision.vanished(),
            source: Source::Revision {
                name: base.to_owned(),
                revision,
            },
            settings,
        })
    }

    pub fn previous(&self) -> Previous<'_> {
        let (files, revision): (&dyn Files, _) = match &self.source {
            Source::Revision { name, revision } => (revision, Some(name.as_str())),
            Source::Given(disk) => (&**disk, None),
        };
        Previous {
            files,
            paths: &self.paths,
            revision,
            settings: &self.settings,
        }
    }

    /// A message for an old file that Git could not produce during the run.
    pub fn fault(&self, setup: &Setup) -> Option<String> {
        let Source::Revision {
            revision,
            name: base,
        } = &self.source
        else {
            return None;
        };
        let name = display_name(&revision.take_failure()?, &setup.working_folder);
        if revision.is_partial_clone() {
            return Some(format!(
                "this is a partial (blobless) clone that lacks the old {name}, and capilint fetches nothing; \
                 clone without a filter or a sparse checkout, or let Git fetch the old files with `git diff {base} > /dev/null`"
            ));
        }
        Some(format!(
            "git cannot produce the old {name}; fetch the base with its files"
        ))
    }

    /// Manifests that were given as the old state, and that no object pairs with, are likely the wrong ones.
    pub fn complain_if_unused(&self, compared: usize) {
        if compared == 0 && matches!(self.source, Source::Given(_)) {
            output::complain(
                "--previous holds the old state of none of these objects, so no change was checked",
            );
        }
    }
}
