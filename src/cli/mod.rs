//! Flags in, exit code out.

mod arguments;
mod baseline;
mod charts;
mod get;
mod guard;
mod hook;
mod lint;
mod lsp;
mod migrate;
mod output;
mod parse;
mod past;
mod plan;
mod policies;
mod progress;
mod rewrite;
mod settings;
mod setup;
mod supporting;
mod upgrade;

use std::process::ExitCode;

use arguments::{Arguments, Command, Inputs};
use setup::Setup;

use crate::expand::helm::Cluster;
use crate::report::{Format, pages};
use crate::{commands, rules};

#[derive(Clone, Copy)]
enum Exit {
    Clean = 0,
    Findings = 1,
    CouldNotRun = 2,
}

pub fn run() -> ExitCode {
    let outcome = std::panic::catch_unwind(|| execute(&parse::arguments()?))
        .unwrap_or_else(|_| Err("this input trips a bug; please report it".to_owned()));
    let exit = outcome.unwrap_or_else(|message| {
        output::complain(&message);
        Exit::CouldNotRun
    });
    ExitCode::from(exit as u8)
}

fn execute(arguments: &Arguments) -> Result<Exit, String> {
    let lint = &arguments.lint;
    let Some(command) = &arguments.command else {
        return lint::run(&arguments.inputs, &arguments.lint);
    };
    match (command, arguments.lint.format) {
        (Command::Render { .. }, _) if arguments.inputs != Inputs::default() => {
            return Err("put the paths and options after `render`".to_owned());
        }
        (Command::Plan(_) | Command::Get(_) | Command::Upgrade(_) | Command::Migrate(_), _)
            if arguments.inputs != Inputs::default() || lint.is_for_the_lint() =>
        {
            return Err("put the paths and options after the command's name".to_owned());
        }
        (Command::Plan(own), _) => return plan::run(own, lint),
        (Command::Get(own), _) => return get::run(own, lint),
        (Command::Upgrade(own), _) => return upgrade::run(own, lint),
        (Command::Migrate(own), _) if own.inputs.helm.is_some() => {
            return Err(
                "migrate cannot rewrite a chart's templates; give it their folder to list them"
                    .to_owned(),
            );
        }
        (Command::Migrate(own), _) => return migrate::run(own, lint),
        (Command::Lsp { .. }, _) => return Ok(lsp::run()),
        (Command::Render { inputs, builds }, _) => return render(inputs, *builds),
        (Command::Rules, Format::Json) => output::to_stdout(pages::write_rules_json),
        (Command::Rules, _) => output::to_stdout(pages::write_rules),
        (Command::Explain { rule }, _) if rule.is_policy() => {
            return Err(format!(
                "`{rule}` is one of the team's own policies, and its file says what it asks"
            ));
        }
        (Command::Explain { rule }, _) => {
            let page = rules::lookup(rule.as_str())?.page();
            output::to_stdout(|out| writeln!(out, "{}", page.body))
        }
        (Command::Completions { shell }, _) => {
            let mut script = Vec::new();
            clap_complete::generate(*shell, &mut parse::command(), "capilint", &mut script);
            output::to_stdout(|out| out.write_all(&script))
        }
    }
    .map(|()| Exit::Clean)
}

fn render(inputs: &Inputs, builds_only: bool) -> Result<Exit, String> {
    let mut setup = Setup::new(inputs, &[])?;
    if let Some(release) = &mut setup.settings.release {
        release.cluster = Cluster::Assumed;
    }
    let rendered = commands::render(&setup.request(), &setup.settings, &setup.disk, builds_only);
    output::verbatim_to_stdout(|out| pages::write_rendered(out, &rendered))?;
    let mut faults = supporting::faults(&setup.disk, &setup.working_folder);
    faults.extend(rendered.iter().filter_map(|part| part.failure.clone()));
    if rendered.is_empty() && !inputs.allow_empty {
        faults.push(format!(
            "found no {} to render",
            if builds_only {
                "kustomization or release"
            } else {
                "Cluster with a topology"
            }
        ));
    }
    faults.iter().for_each(|fault| output::complain(fault));
    Ok(if faults.is_empty() {
        Exit::Clean
    } else {
        Exit::CouldNotRun
    })
}
