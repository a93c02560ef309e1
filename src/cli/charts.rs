//! `--helm` and `--charts`.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::arguments::Inputs;
use crate::expand::helm::{self, CHART_FILE, Cluster, Fault, Offer, Package, is_archive};
use crate::input::{Config, Disk};
use crate::parallel;
use crate::project::Files;
use crate::settings::GivenRelease;
use crate::source::{display_name, normalize};

/// The release that `--helm` asks for. It lets `disk` read its files.
pub fn release(
    inputs: &Inputs,
    working_folder: &Path,
    disk: &mut Disk,
) -> Result<Option<GivenRelease>, String> {
    let absolute = |path: &PathBuf| normalize(&working_folder.join(path));
    let Some(chart) = inputs.helm.as_ref().map(absolute) else {
        let has_values =
            !inputs.values.is_empty() || !inputs.set.is_empty() || !inputs.set_string.is_empty();
        if has_values || inputs.release_name.is_some() || inputs.namespace.is_some() {
            return Err(
                "--values, --set, --set-string, --release-name and --namespace need --helm"
                    .to_owned(),
            );
        }
        return Ok(None);
    };
    let typed = inputs.set.iter().map(|text| (text.clone(), false));
    let release = GivenRelease {
        chart,
        values: inputs.values.iter().map(absolute).collect(),
        assignments: typed
            .chain(inputs.set_string.iter().map(|text| (text.clone(), true)))
            .collect(),
        name: inputs.release_name.clone(),
        namespace: inputs.namespace.clone(),
        cluster: Cluster::Asked,
    };
    // The text may hold a credential, so it is not repeated.
    if let Some(help) = release
        .assignments
        .iter()
        .find_map(|(text, _)| helm::fault_in_assignments(text))
    {
        return Err(format!("a --set or --set-string cannot be read; {help}"));
    }
    let first_file = release.first_file();
    for path in release.values.iter().chain([&first_file]) {
        if !path.is_file() {
            return Err(format!(
                "cannot read {}: there is no such file",
                display_name(path, working_folder)
            ));
        }
        disk.values.insert(path);
    }
    disk.add_home(first_file.parent().unwrap_or(&first_file), working_folder);
    Ok(Some(release))
}

/// The charts that `--charts` or the configuration supply. `disk` then leaves them out of its walks.
pub fn offers(
    inputs: &Inputs,
    config: &Config,
    working_folder: &Path,
    disk: &mut Disk,
) -> Result<Arc<[Offer]>, String> {
    let mut paths: Vec<PathBuf> = inputs
        .charts
        .iter()
        .map(|it| normalize(&working_folder.join(it)))
        .collect();
    // A cache may not be filled yet. The releases are then counted as skipped.
    let configured = config
        .charts
        .iter()
        .flatten()
        .map(|it| normalize(&config.folder.join(it)));
    paths.extend(configured.filter(|path| path.exists()));
    let mut charts = Vec::new();
    for path in &paths {
        if is_chart(path) {
            charts.push(path.clone());
            continue;
        }
        let name = display_name(path, working_folder);
        let entries =
            std::fs::read_dir(path).map_err(|error| format!("cannot read {name}: {error}"))?;
        charts.extend(
            entries
                .flatten()
                .map(|entry| entry.path())
                .filter(|it| is_chart(it)),
        );
    }
    charts.sort();
    disk.reserved.extend(paths);
    let offer = |path: &PathBuf| {
        let reason = match read(path).map(Offer::of) {
            Ok(Some(offer)) => return Ok(offer),
            Err(Fault::Limit(excess)) => format!("it has {excess}"),
            _ => "it is no chart with a name and a version".to_owned(),
        };
        Err(format!(
            "cannot use {}: {reason}",
            display_name(path, working_folder)
        ))
    };
    let offers: Result<Vec<Offer>, String> = parallel::map(&charts, offer).into_iter().collect();
    Ok(offers?.into())
}

fn is_chart(path: &Path) -> bool {
    (is_archive(path) && path.is_file()) || path.join(CHART_FILE).is_file()
}

fn read(path: &Path) -> Result<Package, Fault> {
    let mut disk = Disk::default();
    if is_archive(path) {
        disk.values.insert(path);
        return Package::from_archive(path, &disk.read(path).map_err(|_| Fault::Unreadable)?);
    }
    disk.add_home(path, path);
    Package::from_folder(path, &|it| disk.entries(it), &|it| disk.read(it))
}
