//! `capilint upgrade`.

use super::arguments::{Lint, Upgrade};
use super::setup::Setup;
use super::{Exit, output, supporting};
use crate::commands;
use crate::model::Kind;
use crate::report::{self, Format};
use crate::tables;

pub fn run(arguments: &Upgrade, lint: &Lint) -> Result<Exit, String> {
    let (to, newest) = (
        arguments.to,
        tables::newest_release(Kind::ClusterConfiguration),
    );
    if to.major != 1 || to > newest {
        return Err(format!(
            "capilint knows Kubernetes up to {newest}, not {to}"
        ));
    }
    if to <= tables::newest_release(Kind::Cluster).next() {
        return Err(format!(
            "--to names a Kubernetes release, and {to} looks like one of Cluster API"
        ));
    }
    let mut setup = Setup::new(&arguments.inputs, &[])?;
    setup.select(&arguments.rules);
    let mut upgrade = commands::upgrade(&setup.request(), &setup.settings, &setup.disk, to);
    let faults = supporting::faults(&setup.disk, &setup.working_folder);
    upgrade.report.unreadable.splice(0..0, faults);
    if lint.format == Format::Text {
        output::to_stdout(|out| report::upgrade::write_text(out, &upgrade, lint.quiet))?;
    } else {
        output::report(&upgrade.report, lint, &setup.working_folder, false)?;
    }
    Ok(super::lint::exit(&upgrade.report, &setup))
}
