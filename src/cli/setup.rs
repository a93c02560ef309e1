//! What a command starts from: its settings, and the files that were asked for.

use std::path::{Path, PathBuf};

use super::arguments::{Inputs, Selection};
use super::charts;
use super::settings::Sources;
use crate::diagnostics;
use crate::expand::kustomize::{FILE_NAMES, is_kustomization};
use crate::input::{Config, Disk, git, stdin};
use crate::project::{self, Files, Request};
use crate::settings::Settings;
use crate::source::{PathSet, normalize};

pub struct Setup {
    pub working_folder: PathBuf,
    pub config: Config,
    pub settings: Settings,
    pub disk: Disk,
    /// The files that the commit deletes, under `--hook`.
    pub deleted: PathSet,
    builds: Vec<PathBuf>,
    /// A folder or a stream was given, so finding nothing to check is a failure.
    pub expects_objects: bool,
}

impl Setup {
    /// `reserved` paths hold the old state, and are neither linted nor taken for neighbours.
    pub fn new(inputs: &Inputs, reserved: &[PathBuf]) -> Result<Self, String> {
        Self::open(working_folder()?, inputs, reserved, true)
    }

    /// The same, where no path means no file.
    pub fn for_a_hook(inputs: &Inputs, reserved: &[PathBuf]) -> Result<Self, String> {
        Self::open(working_folder()?, inputs, reserved, false)
    }

    /// All of a folder, under the name that an editor has for it.
    pub fn of_folder(folder: &Path) -> Result<Self, String> {
        let inputs = Inputs {
            paths: vec![folder.to_owned()],
            ..Inputs::default()
        };
        Self::open(folder.to_owned(), &inputs, &[], false)
    }

    fn open(
        working_folder: PathBuf,
        inputs: &Inputs,
        reserved: &[PathBuf],
        has_default_path: bool,
    ) -> Result<Self, String> {
        let absolute = |path: &PathBuf| normalize(&working_folder.join(path));
        let config = Config::load(inputs.config.as_ref().map(absolute), &working_folder)?;
        let mut settings = Sources {
            inputs,
            config: &config,
            working_folder: &working_folder,
            earlier: None,
        }
        .settings()?;
        diagnostics::keep_secret(&settings);
        let mut disk = Disk::default();
        disk.excludes.add(&config.folder, &config.excludes())?;
        disk.includes = config.includes()?;
        disk.excludes.add(&working_folder, &inputs.exclude)?;
        disk.reserved = reserved.iter().map(absolute).collect();
        settings.charts = charts::offers(inputs, &config, &working_folder, &mut disk)?;
        settings.release = charts::release(inputs, &working_folder, &mut disk)?;

        let mut paths = inputs.paths.clone();
        paths.extend(
            inputs
                .filename
                .iter()
                .flat_map(|list| split_at_commas(list)),
        );
        if paths.is_empty()
            && inputs.kustomize.is_empty()
            && inputs.helm.is_none()
            && has_default_path
        {
            paths.push(if stdin::is_redirected() { "-" } else { "." }.into());
        }
        let is_stdin = |path: &&PathBuf| path.as_os_str() == "-";
        paths
            .iter()
            .filter(|path| !is_stdin(path))
            .for_each(|path| disk.add(absolute(path), &working_folder));
        if paths.iter().any(|path| is_stdin(&path)) {
            let path = absolute(inputs.stdin_filename.as_ref().unwrap_or(&"<stdin>".into()));
            if inputs.stdin_filename.is_some() && path.is_file() {
                disk.add_home(path.parent().unwrap_or(&path), &working_folder);
            } else if paths.len() == 1 && git::repository_root(&working_folder).is_some() {
                disk.add_home(&working_folder, &working_folder);
                disk.is_stream = true;
            }
            disk.add_piped(
                path,
                stdin::read().map_err(|error| format!("cannot read stdin: {error}"))?,
            );
        }
        let mut builds = Vec::new();
        for folder in inputs.kustomize.iter().map(absolute) {
            disk.add_home(&folder, &working_folder);
            match FILE_NAMES
                .iter()
                .map(|name| folder.join(name))
                .find(|path| path.is_file())
            {
                Some(path) => builds.push(path),
                None => disk
                    .faults
                    .push((folder, "it holds no kustomization.yaml".to_owned())),
            }
        }
        let only_files = disk.folders.is_empty() && disk.piped.is_empty() && builds.is_empty();
        let expects_objects = !inputs.allow_empty && (!only_files || inputs.helm.is_some());
        Ok(Self {
            working_folder,
            config,
            settings,
            disk,
            deleted: PathSet::default(),
            builds,
            expects_objects,
        })
    }

    pub fn select(&mut self, rules: &Selection) {
        self.settings.selected = rules.select.clone();
        self.settings.ignored = rules.ignore.clone();
        self.config.fail_on = rules.fail_on.or(self.config.fail_on);
    }

    /// The settings of an earlier state, so that its manifests get the variables that they had then.
    /// Where that state's own configuration cannot be used, today's stands in.
    pub fn settings_at(&self, earlier: &dyn Files, inputs: &Inputs) -> Settings {
        let config = self.config.at(earlier);
        let config = config.as_ref().unwrap_or(&self.config);
        let sources = Sources {
            inputs,
            config,
            working_folder: &self.working_folder,
            earlier: Some(earlier),
        };
        let settings = Settings {
            charts: self.settings.charts.clone(),
            release: self.settings.release.clone(),
            ..sources.settings().unwrap_or_else(|_| self.settings.clone())
        };
        diagnostics::keep_secret(&settings);
        settings
    }

    /// An earlier report may lie among the inputs, and is no loss.
    pub fn refuse_to_overwrite_an_input(
        &self,
        output: &Path,
        inputs: &Inputs,
        baseline: Option<&Path>,
    ) -> Result<(), String> {
        let lost = || {
            Err(format!(
                "{} is an input, and would be lost; write to another file",
                output.display()
            ))
        };
        let Ok(real) = output.canonicalize() else {
            // This run may yet write the baseline.
            let is_baseline = baseline == Some(&normalize(&self.working_folder.join(output)));
            return if is_baseline { lost() } else { Ok(()) };
        };
        let configured = self.config.variable_files();
        let mut given = configured
            .chain(self.config.path.clone())
            .chain(baseline.map(Path::to_owned))
            .chain(inputs.var_file.iter().cloned());
        let is_given = |path: &Path| path.canonicalize().is_ok_and(|path| path == real);
        let is_manifest = real.is_file()
            && std::fs::read(&real)
                .is_ok_and(|bytes| project::holds_objects(bytes) || is_kustomization(&real));
        let is_yaml = real
            .extension()
            .is_some_and(|ending| ending == "yaml" || ending == "yml");
        if is_manifest
            || given.any(|path| is_given(&path))
            || (is_yaml && self.disk.files.iter().any(|path| is_given(path)))
        {
            return lost();
        }
        Ok(())
    }

    pub fn request(&self) -> Request<'_> {
        Request {
            files: self.disk.files.clone(),
            folders: self.disk.folders.clone(),
            named: self.disk.named.clone(),
            deleted: self.deleted.clone(),
            passed_over: self.disk.passed_over.clone(),
            links_out: self.disk.links_out.clone(),
            is_stream: self.disk.is_stream,
            linked_folders: self.disk.linked_folders.clone(),
            repository: git::repository_root(&self.working_folder),
            builds: self.builds.clone(),
            working_folder: self.working_folder.clone(),
            ..Request::default()
        }
    }
}

fn working_folder() -> Result<PathBuf, String> {
    std::env::current_dir().map_err(|error| format!("cannot find the working folder: {error}"))
}

/// As kubectl reads `-f a,b`. A file whose own name has a comma is taken as it is.
fn split_at_commas(list: &Path) -> Vec<PathBuf> {
    match list.to_str() {
        Some(text) if !list.exists() => text.split(',').map(PathBuf::from).collect(),
        _ => vec![list.to_owned()],
    }
}
