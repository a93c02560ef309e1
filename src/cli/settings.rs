//! Turns flags and the configuration file into checked settings. Flags win.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::arguments::Inputs;
use super::supporting::supporting_files;
use crate::grammar::placeholder::Variables;
use crate::grammar::version::Release;
use crate::input::{Config, bounds, git, variables};
use crate::model::Kind;
use crate::parallel;
use crate::project::{self, Files};
use crate::settings::{Outside, Override, Settings};
use crate::source::{display_name, normalize};
use crate::tables::{self, Catalog, Crd, ProviderVersions};

/// Where settings come from, in one state of the repository.
pub struct Sources<'a> {
    pub inputs: &'a Inputs,
    pub config: &'a Config,
    pub working_folder: &'a Path,
    /// An earlier state. Its files take the place of today's, where it has them.
    pub earlier: Option<&'a dyn Files>,
}

impl Sources<'_> {
    pub fn settings(&self) -> Result<Settings, String> {
        let (inputs, config) = (self.inputs, self.config);
        let capi = inputs.capi_version.or(config.capi_version());
        refuse_unknown_release(capi)?;
        let mut outside = Outside::default();
        let mut values = self.configured_variables(
            config.var_files.as_deref().unwrap_or_default(),
            &mut outside,
        )?;
        values.extend(config.vars.clone().unwrap_or_default());
        let mut given = Variables::new();
        for path in &inputs.var_file {
            given.extend(self.variable_file(&normalize(&self.working_folder.join(path)))?);
        }
        given.extend(inputs.var.iter().cloned());
        let overrides = self.overrides(&given, &mut outside)?;
        values.extend(given);
        // The old state shares today's catalog.
        let catalog = if self.earlier.is_none() {
            self.catalog(&mut outside)?
        } else {
            Catalog::default()
        };
        Ok(Settings {
            capi,
            oldest_capi: None,
            raised_to: None,
            upgraded: None,
            kubernetes: inputs.kubernetes_version.or(config.kubernetes_version()),
            providers: provider_versions(inputs, config)?,
            server_side: inputs.server_side || config.server_side == Some(true),
            variables: Arc::new(values),
            outside,
            catalog,
            policies: Arc::default(),
            charts: Arc::default(),
            release: None,
            leaves_releases: false,
            overrides,
            selected: Vec::new(),
            ignored: Vec::new(),
        })
    }

    /// The configuration's overrides, less what the flags set.
    fn overrides(&self, given: &Variables, outside: &mut Outside) -> Result<Vec<Override>, String> {
        let inputs = self.inputs;
        let mut overrides = self
            .config
            .overrides(&mut |files| self.configured_variables(files, outside))?;
        for layer in &mut overrides {
            refuse_unknown_release(layer.capi)?;
            layer.capi = inputs.capi_version.or(layer.capi);
            layer.kubernetes = inputs.kubernetes_version.or(layer.kubernetes);
            for (name, release) in &inputs.provider_version {
                layer.providers.set(name, *release)?;
            }
            layer.variables.retain(|name, _| !given.contains_key(name));
        }
        Ok(overrides)
    }

    /// Whether the repository's own configuration names a path beyond the repository.
    fn is_outside(&self, path: &Path) -> bool {
        git::repository_root(&self.config.folder)
            .is_some_and(|root| !bounds::is_inside(path, &root))
    }

    /// The values in variable files that the configuration names.
    fn configured_variables(
        &self,
        files: &[PathBuf],
        outside: &mut Outside,
    ) -> Result<Variables, String> {
        let mut values = Variables::new();
        for path in files
            .iter()
            .map(|path| normalize(&self.config.folder.join(path)))
        {
            let read = self.variable_file(&path)?;
            if self.is_outside(&path) {
                outside.variables.extend(read.clone());
            }
            values.extend(read);
        }
        Ok(values)
    }

    fn variable_file(&self, path: &Path) -> Result<Variables, String> {
        let name = display_name(path, self.working_folder);
        let bytes = match self.earlier {
            Some(earlier) if earlier.is_file(path) => earlier.read(path),
            _ => variables::read_file(path),
        };
        variables::parse(
            bytes.map_err(|error| format!("cannot read {name}: {error}"))?,
            &name,
        )
    }

    /// The last that is named wins.
    fn catalog(&self, outside: &mut Outside) -> Result<Catalog, String> {
        let mut catalog = Catalog::default();
        for path in self.inputs.crds.iter().rev() {
            catalog.add(self.crds(path)?);
        }
        for path in self
            .config
            .crds
            .iter()
            .flatten()
            .rev()
            .map(|path| self.config.folder.join(path))
        {
            let crds = self.crds(&path)?;
            if self.is_outside(&path) {
                let mut own = Catalog::default();
                own.add(crds.clone());
                outside
                    .crd_groups
                    .extend(own.groups().into_iter().map(str::to_owned));
            }
            catalog.add(crds);
        }
        Ok(catalog)
    }

    fn crds(&self, path: &PathBuf) -> Result<Vec<Crd>, String> {
        let disk = supporting_files(std::slice::from_ref(path), self.working_folder)?;
        let read = |file: &Path| match disk.read(file) {
            Ok(bytes) => Ok(project::definitions(bytes)),
            Err(error) => Err(format!(
                "cannot read {}: {error}",
                display_name(file, self.working_folder)
            )),
        };
        let crds = parallel::map(&Vec::from_iter(disk.files.iter()), |file| read(file))
            .into_iter()
            .collect::<Result<Vec<_>, _>>()?
            .concat();
        if crds.is_empty() {
            return Err(format!(
                "{} holds no CustomResourceDefinition with a schema",
                path.display()
            ));
        }
        Ok(crds)
    }
}

fn refuse_unknown_release(capi: Option<Release>) -> Result<(), String> {
    match capi {
        Some(capi) if capi.major > 1 => {
            let newest = tables::newest_release(Kind::Cluster);
            Err(format!(
                "capilint knows Cluster API up to {newest}, not {capi}"
            ))
        }
        _ => Ok(()),
    }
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
