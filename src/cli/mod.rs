//! Flags in, exit code out.

mod arguments;
mod lint;
mod output;
mod past;
mod rewrite;
mod settings;
mod setup;
mod supporting;

use std::process::ExitCode;

use arguments::{Arguments, Command, Inputs};
use clap::{CommandFactory, Parser};
use setup::Setup;

use crate::report::{Format, pages};
use crate::{commands, rules};

#[derive(Clone, Copy)]
enum Exit {
    Clean = 0,
    Findings = 1,
    CouldNotRun = 2,
}

pub fn run() -> ExitCode {
    let arguments = Arguments::parse();
    let outcome = std::panic::catch_unwind(|| execute(&arguments))
        .unwrap_or_else(|_| Err("this input trips a bug; please report it".to_owned()));
    let exit = outcome.unwrap_or_else(|message| {
        output::complain(&message);
        Exit::CouldNotRun
    });
    ExitCode::from(exit as u8)
}

fn execute(arguments: &Arguments) -> Result<Exit, String> {
    let Some(command) = &arguments.command else {
        return lint::run(&arguments.inputs, &arguments.lint);
    };
    match (command, arguments.lint.format) {
        (Command::Render { .. }, _) if arguments.inputs != Inputs::default() => {
            return Err("put the paths and options after `render`".to_owned());
        }
        (Command::Render { inputs, builds }, Format::Text) => return render(inputs, *builds),
        (Command::Rules, Format::Json) => output::to_stdout(pages::write_rules_json),
        (Command::Rules, Format::Text | Format::Short) => output::to_stdout(pages::write_rules),
        (Command::Explain { rule }, Format::Text) => {
            let page = rules::lookup(rule.as_str())?.page();
            output::to_stdout(|out| writeln!(out, "{}", page.body))
        }
        (Command::Completions { shell }, Format::Text) => {
            let mut script = Vec::new();
            clap_complete::generate(*shell, &mut Arguments::command(), "capilint", &mut script);
            output::to_stdout(|out| out.write_all(&script))
        }
        _ => Err("this command does not have that format".to_owned()),
    }
    .map(|()| Exit::Clean)
}

fn render(inputs: &Inputs, builds_only: bool) -> Result<Exit, String> {
    let setup = Setup::new(inputs, &[])?;
    let rendered = commands::render(&setup.request(), &setup.settings, &setup.disk, builds_only);
    output::to_stdout(|out| pages::write_rendered(out, &rendered))?;
    let mut faults = supporting::faults(&setup.disk, &setup.working_folder);
    if rendered.is_empty() && !inputs.allow_empty {
        faults.push(format!(
            "found no {} to render",
            if builds_only {
                "kustomization"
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
