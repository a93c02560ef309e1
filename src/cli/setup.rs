//! Turns flags and the configuration file into checked settings and a set of files. Flags win.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use rayon::prelude::*;

use super::arguments::Inputs;
use crate::expand::kustomize::FILE_NAMES;
use crate::grammar::placeholder::Variables;
use crate::input::git;
use crate::input::{Config, Disk, stdin, variables};
use crate::model::Kind;
use crate::project::{self, Files, Request};
use crate::settings::Settings;

use crate::source::{display_name, normalize};
use crate::tables::{self, Catalog, ProviderVersions};

pub struct Setup {
    pub working_folder: PathBuf,
    pub config: Config,
    pub settings: Settings,
    pub disk: Disk,
    builds: Vec<PathBuf>,
    /// A folder or a stream was given, so finding nothing to check is a failure.
    pub expects_objects: bool,
}

impl Setup {
    /// `reserved` paths hold the old state, and are neither linted nor taken for neighbours.
    pub fn new(inputs: &Inputs, reserved: &[PathBuf]) -> Result<Self, String> {
        let working_folder = std::env::current_dir()
            .map_err(|error| format!("cannot find the working folder: {error}"))?;
        let absolute = |path: &PathBuf| normalize(&working_folder.join(path));
        let config = Config::load(inputs.config.as_ref().map(absolute), &working_folder)?;
        let settings = settings(inputs, &config, &working_folder)?;
        let mut disk = Disk::default();
        disk.excludes.add(&config.folder, &config.excludes())?;
        disk.includes = config.includes()?;
        disk.excludes.add(&working_folder, &inputs.exclude)?;
        disk.reserved = reserved.iter().map(absolute).collect();

        let mut paths: Vec<PathBuf> = inputs
            .paths
            .iter()
            .chain(&inputs.filename)
            .cloned()
            .collect();
        if paths.is_empty() && inputs.kustomize.is_empty() {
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
        let expects_objects = !inputs.allow_empty && !only_files;
        Ok(Self {
            working_folder,
            config,
            settings,
            disk,
            builds,
            expects_objects,
        })
    }

    pub fn request(&self) -> Request<'_> {
        Request {
            files: self.disk.files.clone(),
            folders: self.disk.folders.clone(),
            named: self.disk.named.clone(),
            passed_over: self.disk.passed_over.clone(),
            repository: git::repository_root(&self.working_folder),
            builds: self.builds.clone(),
            working_folder: self.working_folder.clone(),
            ..Request::default()
        }
    }
}

/// A message for each path that could not be read.
pub fn faults(disk: &Disk, working_folder: &Path) -> Vec<String> {
    disk.faults
        .iter()
        .map(|(path, reason)| {
            format!(
                "cannot read {}: {reason}",
                display_name(path, working_folder)
            )
        })
        .collect()
}

/// The files at paths that must all be readable, such as CRDs or the old state.
pub fn supporting_files(paths: &[PathBuf], working_folder: &Path) -> Result<Disk, String> {
    let mut disk = Disk::default();
    for path in paths {
        match path.to_str() {
            Some("-") => disk.add_piped(
                working_folder.join("<stdin>"),
                stdin::read().map_err(|error| format!("cannot read stdin: {error}"))?,
            ),
            _ => disk.add(normalize(&working_folder.join(path)), working_folder),
        }
    }
    faults(&disk, working_folder)
        .into_iter()
        .next()
        .map_or(Ok(disk), Err)
}

fn provider_versions(inputs: &Inputs, config: &Config) -> Result<ProviderVersions, String> {
    let mut versions = ProviderVersions::default();
    for (name, release) in config.provider_versions() {
        versions.set(name, release)?;
    }
    for (name, release) in &inputs.provider_version {
        versions.set(name, *release)?;
    }
    Ok(versions)
}

fn settings(inputs: &Inputs, config: &Config, working_folder: &Path) -> Result<Settings, String> {
    let capi = inputs.capi_version.or(config.capi_version());
    let (oldest, newest) = (tables::oldest_cluster_api(), || {
        tables::newest_release(Kind::Cluster)
    });
    if let Some(capi) = capi.filter(|capi| capi.major != 1 || *capi < oldest) {
        return Err(format!(
            "capilint knows Cluster API {oldest} to {}, not {capi}",
            newest()
        ));
    }
    let in_config = |paths: &Option<Vec<PathBuf>>| {
        paths
            .iter()
            .flatten()
            .map(|path| config.folder.join(path))
            .collect::<Vec<_>>()
    };
    let mut values = Variables::new();
    in_config(&config.var_files)
        .iter()
        .try_for_each(|path| variables::read(path).map(|read| values.extend(read)))?;
    values.extend(config.vars.clone().unwrap_or_default());
    inputs
        .var_file
        .iter()
        .try_for_each(|path| variables::read(path).map(|read| values.extend(read)))?;
    values.extend(inputs.var.iter().cloned());

    let mut catalog = Catalog::default();
    for path in inputs
        .crds
        .iter()
        .rev()
        .chain(in_config(&config.crds).iter().rev())
    {
        let disk = supporting_files(std::slice::from_ref(path), working_folder)?;
        let read = |file: &PathBuf| {
            disk.read(file).map(project::definitions).map_err(|error| {
                format!(
                    "cannot read {}: {error}",
                    display_name(file, working_folder)
                )
            })
        };
        let crds = disk
            .files
            .par_iter()
            .map(read)
            .collect::<Result<Vec<_>, _>>()?
            .concat();
        if crds.is_empty() {
            return Err(format!(
                "{} holds no CustomResourceDefinition with a schema",
                path.display()
            ));
        }
        catalog.add(crds);
    }
    Ok(Settings {
        capi,
        kubernetes: inputs.kubernetes_version.or(config.kubernetes_version()),
        providers: provider_versions(inputs, config)?,
        server_side: inputs.server_side || config.server_side == Some(true),
        masked_values: Vec::new(),
        variables: Arc::new(values),
        catalog,
        overrides: config.overrides()?,
        selected: Vec::new(),
        ignored: Vec::new(),
    })
}
