//! `capilint get`.

use super::arguments::{Get, Lint, Listing};
use super::setup::Setup;
use super::{Exit, output, supporting};
use crate::{commands, report};

pub fn run(arguments: &Get, lint: &Lint) -> Result<Exit, String> {
    let setup = Setup::new(&arguments.inputs, &[])?;
    let unreadable = match arguments.what {
        Listing::Clusters => {
            let inventory = commands::get_clusters(&setup.request(), &setup.settings, &setup.disk);
            output::to_stdout(|out| {
                report::clusters::write(out, lint.format, &inventory.clusters)
            })?;
            inventory.unreadable
        }
        Listing::Charts => {
            let charts = commands::get_charts(&setup.request(), &setup.settings, &setup.disk);
            output::to_stdout(|out| report::charts::write(out, lint.format, &charts))?;
            Vec::new()
        }
    };
    let faults = supporting::faults(&setup.disk, &setup.working_folder);
    for fault in faults.iter().chain(&unreadable) {
        output::complain(fault);
    }
    Ok(match (faults.is_empty(), unreadable.is_empty()) {
        (false, _) => Exit::CouldNotRun,
        (true, false) => Exit::Findings,
        (true, true) => Exit::Clean,
    })
}
