//! `capilint migrate`.

use std::collections::BTreeMap;
use std::path::PathBuf;

use super::arguments::{Lint, Migrate};
use super::rewrite::{self, HiddenChange};
use super::setup::Setup;
use super::{Exit, output, supporting};
use crate::commands::{self, Migration, Rewritten};
use crate::grammar::spelling::counted;
use crate::input::writable_target;
use crate::source::display_name;

pub fn run(arguments: &Migrate, lint: &Lint) -> Result<Exit, String> {
    let setup = Setup::new(&arguments.inputs, &[])?;
    let is_stream = !setup.disk.piped.is_empty();
    if is_stream && (setup.disk.files.len() > 1 || !arguments.inputs.kustomize.is_empty()) {
        return Err("migrate takes either a stream or paths".to_owned());
    }
    // A missing path may hold something that must move with the rest.
    if let Some(fault) = supporting::faults(&setup.disk, &setup.working_folder)
        .into_iter()
        .next()
    {
        return Err(fault);
    }
    let migration = commands::migrate(&setup.request(), &setup.settings, &setup.disk, arguments.to);
    if let Some(fault) = migration.report.unreadable.first() {
        return Err(fault.clone());
    }
    if arguments.diff {
        rewrite::show_diff(&migration.files, &setup, HiddenChange::Mask)?;
    } else if let Some((path, unchanged)) = setup.disk.piped.iter().next() {
        let bytes = migration
            .files
            .get(path)
            .map_or(unchanged, |file| &file.new);
        output::verbatim_to_stdout(|out| out.write_all(bytes))?;
    } else {
        write_all_or_none(&migration.files, &setup)?;
    }
    output::findings(&migration.report, lint, arguments.diff || is_stream)?;
    for note in notes(&migration, arguments) {
        output::note(lint, &note);
    }
    if !migration.report.diagnostics.is_empty() {
        return Ok(Exit::Findings);
    }
    if setup.expects_objects && !migration.found_objects {
        return Err(
            "found no Cluster API or kubeadm object; pass --allow-empty if that is right"
                .to_owned(),
        );
    }
    Ok(Exit::Clean)
}

/// A half-moved base or class is broken, so a failure puts back what was written before it.
fn write_all_or_none(files: &BTreeMap<PathBuf, Rewritten>, setup: &Setup) -> Result<(), String> {
    for (path, file) in files {
        if let Err(error) = writable_target(path, &file.old) {
            let name = display_name(path, &setup.working_folder);
            return Err(format!("cannot write {name}: {error}; no file was changed"));
        }
    }
    let Some(failure) = rewrite::write_files(files, setup).into_iter().next() else {
        return Ok(());
    };
    let mut undone = BTreeMap::new();
    for (path, Rewritten { old, new }) in files {
        let (old, new) = (new.clone(), old.clone());
        undone.insert(path.clone(), Rewritten { old, new });
    }
    Err(match rewrite::write_files(&undone, setup).first() {
        None => format!("{failure}; no file was changed"),
        Some(second) => {
            format!("{failure}; restore the files from Git, since undoing failed too: {second}")
        }
    })
}

fn notes(migration: &Migration, arguments: &Migrate) -> Vec<String> {
    let (moved, files) = (
        counted(migration.moved, "object"),
        counted(migration.files.len(), "file"),
    );
    let verb = if arguments.diff {
        "would move"
    } else {
        "moved"
    };
    let mut tally = format!("{verb} {moved} to {}, in {files}", arguments.to.version());
    if migration.left > 0 {
        tally += &format!("; {} left for a person", migration.left);
    }
    let mut notes = vec![tally];
    if migration.providers > 0 {
        let objects = counted(migration.providers, "object");
        notes.push(format!("providers' own API versions are not converted ({objects}); see each provider's release notes"));
    }
    if migration.lost_networking > 0 {
        let objects = counted(migration.lost_networking, "object");
        notes.push(format!("v1beta2 has no `networking`, so it is dropped from {objects}; each Cluster that uses one must state the same in `spec.clusterNetwork`"));
    }
    if let Some(release) = migration.too_old_release.filter(|_| migration.moved > 0) {
        notes.push(format!("Cluster API {release} does not serve v1beta2; upgrade it to 1.11 or later before you apply these"));
    }
    notes
}
