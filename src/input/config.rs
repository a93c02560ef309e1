//! `.capilint.yaml`. Files that one release reads must open in every later one.

use std::collections::BTreeMap;
use std::fmt;
use std::marker::PhantomData;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use serde::de::{self, Deserialize, Deserializer, Visitor};

use super::bounds;
use super::walk::{CONFIG_NAME, Globs, glob_set};
use crate::grammar::placeholder::Variables;
use crate::grammar::version::Release;
use crate::model::RuleId;
use crate::project::Files;
use crate::rules;
use crate::settings::{Level, Override};
use crate::source::{Text, display_name};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum FailOn {
    #[default]
    Error,
    Warning,
    Never,
}

#[derive(Default, serde::Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Config {
    /// Paths and globs are relative to this.
    #[serde(skip)]
    pub folder: PathBuf,
    #[serde(skip)]
    pub path: Option<PathBuf>,
    capi_version: Option<Parsed<Release>>,
    kubernetes_version: Option<Parsed<Release>>,
    provider_versions: Option<BTreeMap<String, Parsed<Release>>>,
    pub server_side: Option<bool>,
    pub fail_on: Option<FailOn>,
    exclude: Option<Vec<Parsed<Glob>>>,
    include: Option<Vec<Parsed<Glob>>>,
    pub crds: Option<Vec<PathBuf>>,
    /// Charts that come from a registry, or folders of them.
    pub charts: Option<Vec<PathBuf>>,
    /// ValidatingAdmissionPolicies and their bindings, as files or folders.
    pub policies: Option<Vec<PathBuf>>,
    pub vars: Option<BTreeMap<String, String>>,
    pub var_files: Option<Vec<PathBuf>>,
    pub baseline: Option<PathBuf>,
    rules: Option<Levels>,
    overrides: Option<Vec<Scoped>>,
}

type Levels = BTreeMap<Parsed<RuleName>, Level>;

#[derive(serde::Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
struct Scoped {
    files: Vec<Parsed<Glob>>,
    rules: Option<Levels>,
    capi_version: Option<Parsed<Release>>,
    kubernetes_version: Option<Parsed<Release>>,
    provider_versions: Option<BTreeMap<String, Parsed<Release>>>,
    vars: Option<BTreeMap<String, String>>,
    var_files: Option<Vec<PathBuf>>,
}

impl Config {
    /// The given file, or the nearest one from the working folder upward, or the defaults.
    pub fn load(given: Option<PathBuf>, working_folder: &Path) -> Result<Self, String> {
        let found = || {
            working_folder
                .ancestors()
                .map(|folder| folder.join(CONFIG_NAME))
                .find(|path| path.is_file())
        };
        let is_given = given.is_some();
        let Some(path) = given.or_else(found) else {
            return Ok(Self::default());
        };
        let name = display_name(&path, working_folder);
        if !is_given && bounds::leaves_its_repository(&path) {
            return Err(format!(
                "{name} is a link out of the repository; name it with --config to use it"
            ));
        }
        let bytes = std::fs::read(&path).map_err(|error| format!("cannot read {name}: {error}"))?;
        Self::parse(bytes, &path, &name)
    }

    /// This file as an earlier state had it, if it had one that can be read.
    pub fn at(&self, earlier: &dyn Files) -> Option<Self> {
        let path = self.path.as_ref()?;
        Self::parse(earlier.read(path).ok()?, path, "").ok()
    }

    fn parse(bytes: Vec<u8>, path: &Path, name: &str) -> Result<Self, String> {
        let text = Text::decode(bytes);
        let config: Option<Self> = serde_yaml::from_str(text.as_str()).map_err(|error| {
            let position = error
                .location()
                .map(|at| format!(":{}:{}", at.line(), at.column()))
                .unwrap_or_default();
            let fault = error.to_string();
            let fault = fault.split(" at line ").next().unwrap_or(&fault);
            format!("{name}{position}: {}", without_quoted_text(fault))
        })?;
        Ok(Self {
            folder: path.parent().unwrap_or(path).to_owned(),
            path: Some(path.to_owned()),
            ..config.unwrap_or_default()
        })
    }

    pub fn provider_versions(&self) -> impl Iterator<Item = (&str, Release)> {
        let versions = self.provider_versions.iter().flatten();
        versions.map(|(name, release)| (name.as_str(), release.0))
    }

    pub fn capi_version(&self) -> Option<Release> {
        self.capi_version.as_ref().map(|version| version.0)
    }

    pub fn kubernetes_version(&self) -> Option<Release> {
        self.kubernetes_version.as_ref().map(|version| version.0)
    }

    pub fn excludes(&self) -> Vec<String> {
        patterns(self.exclude.as_deref().unwrap_or_default())
    }

    /// The files that a walk takes whatever their ending.
    pub fn includes(&self) -> Result<Globs, String> {
        let mut globs = Globs::default();
        globs.add(
            &self.folder,
            &patterns(self.include.as_deref().unwrap_or_default()),
        )?;
        Ok(globs)
    }

    /// `rules` and then each override. `read` gives the values in some variable files.
    pub fn overrides(
        &self,
        read: &mut dyn FnMut(&[PathBuf]) -> Result<Variables, String>,
    ) -> Result<Vec<Override>, String> {
        let layer = |levels: &Option<Levels>| Override {
            folder: self.folder.clone(),
            levels: levels
                .iter()
                .flatten()
                .map(|(id, level)| (id.0.0, *level))
                .collect(),
            ..Override::default()
        };
        let mut overrides = vec![layer(&self.rules)];
        for scoped in self.overrides.iter().flatten() {
            let mut own = layer(&scoped.rules);
            own.globs = Some(glob_set(&patterns(&scoped.files))?);
            own.capi = scoped.capi_version.as_ref().map(|version| version.0);
            own.kubernetes = scoped.kubernetes_version.as_ref().map(|version| version.0);
            for (name, release) in scoped.provider_versions.iter().flatten() {
                own.providers.set(name, release.0)?;
            }
            own.variables = read(scoped.var_files.as_deref().unwrap_or_default())?;
            own.variables
                .extend(scoped.vars.clone().unwrap_or_default());
            overrides.push(own);
        }
        Ok(overrides)
    }

    /// Every variable file that it names.
    pub fn variable_files(&self) -> impl Iterator<Item = PathBuf> {
        let scoped = self
            .overrides
            .iter()
            .flatten()
            .map(|scoped| &scoped.var_files);
        let files = scoped.chain([&self.var_files]).flatten().flatten();
        files.map(|path| self.folder.join(path))
    }
}

/// serde repeats a text of the wrong type, which may be a variable with its value.
fn without_quoted_text(fault: &str) -> String {
    match (fault.find(" \""), fault.rfind("\", expected")) {
        (Some(start), Some(end)) if start < end => [&fault[..start], &fault[end + 1..]].concat(),
        _ => fault.to_owned(),
    }
}

fn patterns(globs: &[Parsed<Glob>]) -> Vec<String> {
    globs.iter().map(|glob| glob.0.0.clone()).collect()
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct RuleName(RuleId);

impl FromStr for RuleName {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        rules::id(name).map(Self)
    }
}

struct Glob(String);

impl FromStr for Glob {
    type Err = String;

    fn from_str(pattern: &str) -> Result<Self, String> {
        glob_set(&[pattern.to_owned()]).map(|_| Self(pattern.to_owned()))
    }
}

/// A scalar parsed from its text while the reader still knows its position. `1.30` keeps its zero.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Parsed<T>(T);

impl<'de, T: FromStr<Err = String>> Deserialize<'de> for Parsed<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_str(Parser(PhantomData))
    }
}

struct Parser<T>(PhantomData<T>);

impl<T: FromStr<Err = String>> Visitor<'_> for Parser<T> {
    type Value = Parsed<T>;

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("a string")
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Parsed<T>, E> {
        text.parse().map(Parsed).map_err(E::custom)
    }
}
