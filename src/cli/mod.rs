//! Flags in, exit code out.

mod arguments;
mod baseline;
mod lint;
mod migrate;
mod output;
mod past;
mod plan;
mod policies;
mod progress;
mod rewrite;
mod settings;
mod setup;
mod supporting;
mod upgrade;

use std::path::Path;
use std::process::ExitCode;

use arguments::{Arguments, Command, Inputs};
use clap::{CommandFactory, FromArgMatches};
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
    let arguments = parse();
    let outcome = std::panic::catch_unwind(|| execute(&arguments))
        .unwrap_or_else(|_| Err("this input trips a bug; please report it".to_owned()));
    let exit = outcome.unwrap_or_else(|message| {
        output::complain(&message);
        Exit::CouldNotRun
    });
    ExitCode::from(exit as u8)
}

/// The plugin says by which name the user called it.
fn command() -> clap::Command {
    match std::env::var_os("CAPILINT_AS_PLUGIN") {
        Some(_) => Arguments::command().bin_name("kubectl capilint"),
        None => Arguments::command(),
    }
}

fn parse_with(command: clap::Command) -> Arguments {
    Arguments::from_arg_matches(&command.get_matches()).unwrap_or_else(|error| error.exit())
}

/// A folder that is named like one of these commands was linted before they came, and still is.
fn parse() -> Arguments {
    let words: Vec<_> = std::env::args_os().skip(1).collect();
    let has_target = words
        .iter()
        .any(|word| word == "--to" || word.as_encoded_bytes().starts_with(b"--to="));
    let is_folder = |name: &&str| words.iter().any(|word| word == name) && Path::new(name).is_dir();
    let Some(name) = ["plan", "upgrade", "migrate"]
        .into_iter()
        .find(is_folder)
        .filter(|_| !has_target)
    else {
        return parse_with(command());
    };
    let lenient = Arguments::command().ignore_errors(true).try_get_matches();
    if !lenient.is_ok_and(|matches| matches.subcommand_name() == Some(name)) {
        return parse_with(command());
    }
    let arguments =
        parse_with(command().mut_subcommand(name, |command| command.name("\0").hide(true)));
    let advice = if name == "plan" {
        "run it from another folder"
    } else {
        "give --to"
    };
    let note = format!("note: linting the folder `{name}`; for the command of that name, {advice}");
    output::note(&arguments.lint, &note);
    arguments
}

fn execute(arguments: &Arguments) -> Result<Exit, String> {
    let lint = &arguments.lint;
    let mut formats = lint
        .report
        .iter()
        .map(|(format, _)| format)
        .chain([&lint.format]);
    if formats.any(|format| *format == Format::Markdown)
        && !matches!(arguments.command, Some(Command::Plan(_)))
    {
        return Err("only `capilint plan` writes markdown".to_owned());
    }
    let Some(command) = &arguments.command else {
        return lint::run(&arguments.inputs, &arguments.lint);
    };
    match (command, arguments.lint.format) {
        (Command::Render { .. }, _) if arguments.inputs != Inputs::default() => {
            return Err("put the paths and options after `render`".to_owned());
        }
        (Command::Plan(_) | Command::Upgrade(_) | Command::Migrate(_), _)
            if arguments.inputs != Inputs::default() || lint.is_for_the_lint() =>
        {
            return Err("put the paths and options after the command's name".to_owned());
        }
        (Command::Plan(own), _) => return plan::run(own, lint),
        (Command::Upgrade(own), _) => return upgrade::run(own, lint),
        (Command::Migrate(own), _) => return migrate::run(own, lint),
        (Command::Render { inputs, builds }, Format::Text) => return render(inputs, *builds),
        (Command::Rules, Format::Json) => output::to_stdout(pages::write_rules_json),
        (Command::Rules, Format::Text | Format::Short) => output::to_stdout(pages::write_rules),
        (Command::Explain { rule }, Format::Text) if rule.is_policy() => {
            return Err(format!(
                "`{rule}` is one of the team's own policies, and its file says what it asks"
            ));
        }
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
