//! Reads the command line, and holds each command to the formats that it can write.

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::error::{ContextKind, ContextValue};
use clap::{Arg, CommandFactory, FromArgMatches, ValueEnum};

use super::arguments::Arguments;
use crate::report::Format::{self, Github, Gitlab, Json, Junit, Markdown, Sarif, Short, Text};

const OF_FINDINGS: &[Format] = &[Text, Short, Json, Sarif, Github, Gitlab, Junit];

fn formats_of(command: &str) -> &'static [Format] {
    match command {
        "capilint" | "upgrade" => OF_FINDINGS,
        "plan" | "get" => &[Text, Markdown, Json],
        "migrate" | "rules" => &[Text, Short, Json],
        _ => &[Text],
    }
}

/// The command line, in which each command lists its own formats.
pub fn command() -> clap::Command {
    let root = Arguments::command();
    let format = root
        .get_arguments()
        .find(|arg| arg.get_id() == "format")
        .cloned()
        .unwrap_or_default();
    let root = root.mut_arg("format", |format| limited(format, OF_FINDINGS));
    root.mut_subcommands(|command| {
        let own = limited(format.clone(), formats_of(command.get_name()));
        command.arg(own)
    })
}

fn limited(format: Arg, formats: &[Format]) -> Arg {
    let names = PossibleValuesParser::new(formats.iter().filter_map(Format::to_possible_value));
    format.value_parser(names.try_map(|name| Format::from_str(&name, false)))
}

pub fn arguments() -> Result<Arguments, String> {
    let mut command = command();
    // The plugin says by which name the user called it.
    if std::env::var_os("CAPILINT_AS_PLUGIN").is_some() {
        command = command.bin_name("kubectl capilint");
    }
    let matches = command
        .try_get_matches()
        .unwrap_or_else(|error| without_value(error).exit());
    let arguments = Arguments::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    // The option may also stand before the command's name.
    let name = matches.subcommand_name().unwrap_or("capilint");
    let lint = &arguments.lint;
    let is_own = |format: &Format| formats_of(name).contains(format);
    if is_own(&lint.format) && lint.report.iter().all(|(format, _)| is_own(format)) {
        return Ok(arguments);
    }
    let names = formats_of(name)
        .iter()
        .filter_map(Format::to_possible_value);
    let names: Vec<String> = names.map(|format| format.get_name().to_owned()).collect();
    Err(format!(
        "`{name}` does not have that format; it writes {}",
        names.join(", ")
    ))
}

/// clap repeats a value that it refuses, and that of a variable may be a credential.
fn without_value(mut error: clap::Error) -> clap::Error {
    let option = error
        .get(ContextKind::InvalidArg)
        .map(ToString::to_string)
        .unwrap_or_default();
    if option.contains("=VALUE>") {
        error.insert(
            ContextKind::InvalidValue,
            ContextValue::String("***".to_owned()),
        );
    }
    error
}
