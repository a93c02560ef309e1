//! Reads the files of `--policies`.

use std::path::{Path, PathBuf};

use super::setup::Setup;
use super::supporting::supporting_files;
use crate::grammar::spelling;
use crate::input::{bounds, git};
use crate::model::{File, RuleId};
use crate::policy::{self, Policies};
use crate::project::Files;
use crate::settings::Settings;
use crate::source::{FileId, Span, Text, display_name, normalize};
use crate::yaml::ProblemKind;

/// Gives the settings the policies of the flags and of the configuration.
pub fn add(given: &[PathBuf], setup: &mut Setup) -> Result<(), String> {
    let config = &setup.config;
    let mut paths = given.to_vec();
    for path in config
        .policies
        .iter()
        .flatten()
        .map(|path| normalize(&config.folder.join(path)))
    {
        // A finding shows a policy's text, and a stranger may have written the configuration.
        if git::repository_root(&config.folder).is_some_and(|root| !bounds::is_inside(&path, &root))
        {
            return Err("the configuration names policies outside the repository; give those with --policies".to_owned());
        }
        paths.push(path);
    }
    setup.settings.policies = read(&paths, &setup.working_folder)?.into();
    check_names(&setup.settings)
}

fn read(paths: &[PathBuf], working_folder: &Path) -> Result<Policies, String> {
    if paths.is_empty() {
        return Ok(Policies::default());
    }
    let disk = supporting_files(paths, working_folder)?;
    let mut files = Vec::new();
    for (path, number) in disk.files.iter().zip(0..) {
        let bytes = disk.read(path).map_err(|error| {
            format!(
                "cannot read {}: {error}",
                display_name(path, working_folder)
            )
        })?;
        files.push(File::new(
            FileId(number),
            path.clone(),
            Text::decode(bytes),
            Default::default(),
        ));
    }
    let at = |span: Span, message: &str| {
        let file = &files[span.file.0 as usize];
        let position = file.text.position(span.start as usize);
        format!(
            "{}:{}:{}: {message}",
            display_name(&file.path, working_folder),
            position.line,
            position.column
        )
    };
    for file in &files {
        let Ok(stream) = file.stream() else {
            return Err(at(
                Span::new(file.id, 0, 0),
                "this file is a template; give what it renders",
            ));
        };
        if let Some(problem) = stream
            .problems
            .iter()
            .find(|problem| problem.kind != ProblemKind::DroppedText)
        {
            return Err(at(problem.span, &problem.message.to_string()));
        }
    }
    let objects: Vec<_> = files.iter().flat_map(File::objects).collect();
    let hints = policy::hints(&objects);
    let policies =
        policy::load(objects).map_err(|policy::Fault { span, message }| at(span, &message))?;
    if policies.is_empty() {
        return Err(format!(
            "{} holds no ValidatingAdmissionPolicy",
            display_name(&paths[0], working_folder)
        ));
    }
    for hint in hints {
        super::output::complain(&at(hint.span, &format!("warning: {}", hint.message)));
    }
    Ok(policies)
}

/// A configuration may name a policy that only some runs load, but a flag or a loaded set leaves no doubt.
fn check_names(settings: &Settings) -> Result<(), String> {
    let known = settings.policies.rules().map(RuleId::as_str);
    let mut named = settings.selected.clone();
    if !settings.policies.is_empty() {
        named.extend(&settings.ignored);
        named.extend(
            settings
                .overrides
                .iter()
                .flat_map(|layer| layer.levels.keys()),
        );
    }
    match named
        .iter()
        .find(|rule| rule.is_policy() && !known.clone().any(|own| own == rule.as_str()))
    {
        Some(rule) if settings.policies.is_empty() => Err(format!(
            "there is no rule `{rule}`; name its file with --policies"
        )),
        Some(rule) => Err(format!(
            "there is no rule `{rule}`; {}",
            spelling::suggest(rule.as_str(), known)
        )),
        None => Ok(()),
    }
}
