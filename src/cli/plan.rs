//! `capilint plan`.

use super::arguments::{Lint, Plan};
use super::past::Past;
use super::setup::Setup;
use super::{Exit, output, supporting};
use crate::commands;
use crate::project::Request;
use crate::report::{Format, plan};

pub fn run(arguments: &Plan, lint: &Lint) -> Result<Exit, String> {
    if ![Format::Text, Format::Markdown, Format::Json].contains(&lint.format) {
        return Err("a plan is written as text, markdown or json".to_owned());
    }
    let setup = Setup::new(&arguments.inputs, &arguments.previous)?;
    let (base, previous) = (arguments.base.as_deref(), &arguments.previous);
    let Some(past) = Past::open(base, previous, &arguments.inputs, &setup)? else {
        return Err("a plan needs the old state: give --base or --previous".to_owned());
    };
    let request = Request {
        previous: Some(past.previous()),
        ..setup.request()
    };
    let report = commands::plan(&request, &setup.settings, &setup.disk);
    let mut faults = supporting::faults(&setup.disk, &setup.working_folder);
    faults.extend(past.fault(&setup));
    if setup.expects_objects
        && !report.found_objects
        && report.unreadable.is_empty()
        && report.not_compared.is_empty()
        && faults.is_empty()
    {
        faults.push(
            "found no Cluster API object in either state; pass --allow-empty if that is right"
                .to_owned(),
        );
    }
    output::to_stdout(|out| match lint.format {
        Format::Json => plan::write_json(out, &report),
        Format::Markdown => plan::write_markdown(out, &report),
        _ => plan::write_text(out, &report, lint.quiet),
    })?;
    for fault in faults.iter().chain(&report.unreadable) {
        output::complain(fault);
    }
    Ok(match (faults.is_empty(), report.unreadable.is_empty()) {
        (false, _) => Exit::CouldNotRun,
        (true, false) => Exit::Findings,
        (true, true) => Exit::Clean,
    })
}
