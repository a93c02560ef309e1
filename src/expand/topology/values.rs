//! The value that one operation of a patch writes, from a variable or a template.

use crate::grammar::stand_in;
use crate::model::{Field, Message, RuleId, Severity};
use crate::template::{self, Data, Failure, Functions};
use crate::view::Class;
use crate::yaml::{self, Node, ProblemKind};

/// Why there is no value.
pub enum Trouble {
    /// It cannot be worked out here, for this reason.
    Unknown(String),
    Fault(Fault),
}

pub struct Fault {
    pub rule: RuleId,
    pub severity: Severity,
    pub message: Message,
}

impl Fault {
    pub fn stops_the_cluster(fault: &str, help: &'static str) -> Self {
        let message = format!("{fault}, so the patch fails and the Cluster is never reconciled");
        Self {
            rule: RuleId::CLASS_PATCH_FAILURE,
            severity: Severity::Error,
            message: Message::new("stops", message, help),
        }
    }
}

fn not_known() -> Trouble {
    Trouble::Unknown(template::NEEDS_VARIABLE.to_owned())
}

/// The template's output, read as YAML.
pub fn render(field: Field, data: &Data) -> Result<Node, Trouble> {
    let text = field.text().map_err(|_| not_known())?;
    let output = template::parse(text, Functions::Sprig)
        .and_then(|parsed| parsed.render(data))
        .map_err(describe)?;
    match yaml::parse_value(&output, field.span()) {
        Ok(value) => Ok(value),
        // Go reads only the first document, and a placeholder may stand for any text.
        Err(problem)
            if problem.kind != ProblemKind::Syntax
                || output.contains("\n---")
                || stand_in::has_substitution(&output) =>
        {
            Err(Trouble::Unknown(
                "its template's output could not be read".to_owned(),
            ))
        }
        Err(_) => Err(Trouble::Fault(Fault::stops_the_cluster(
            "this template's output is not YAML",
            "pass each value that may hold special characters or line breaks through `toJson` or `nindent`",
        ))),
    }
}

fn describe(failure: Failure) -> Trouble {
    Trouble::Fault(match failure {
        // The class's own rule reports a template that does not parse.
        Failure::Syntax(reason) | Failure::Unknown(reason) => return Trouble::Unknown(reason),
        Failure::Stops(reason) => {
            let help = if reason.contains("a float") {
                "every number in the variables reaches a template as a float: convert it with `int`"
            } else if reason.contains("not set") {
                "set the value, give it a default, or guard its use with `if` or `enabledIf`"
            } else {
                "correct the template, or the Cluster's variables"
            };
            Fault::stops_the_cluster(&format!("this template stops when {reason}"), help)
        }
        Failure::Limit(excess) => Fault {
            rule: RuleId::INPUT_LIMIT,
            severity: Severity::Error,
            message: Message::new(
                "template",
                format!("this template {excess}, so its output was not checked"),
                "make it do less",
            ),
        },
    })
}

/// The value at a path such as `proxy.hosts[0]`.
pub fn variable(field: Field, values: &Node) -> Result<Node, Trouble> {
    let path = field.str().map_err(|_| not_known())?;
    let mut value = values;
    for key in path.split(['.', '[']) {
        let next = match key.strip_suffix(']') {
            Some(index) => index
                .parse()
                .ok()
                .and_then(|index: usize| value.items().get(index)),
            None => value.get(key),
        };
        value = match next {
            Some(next) => next,
            None if value.is_unknown() || value.is_open() => return Err(not_known()),
            None => return Err(Trouble::Fault(missing(path))),
        };
    }
    Ok(value.clone())
}

fn missing(path: &str) -> Fault {
    if path.starts_with("builtin.") {
        Fault::stops_the_cluster(
            &format!("there is no `{path}` for this template of this Cluster"),
            "a builtin exists only where the Cluster sets it, and only for its own part: guard the patch with `enabledIf`",
        )
    } else {
        Fault::stops_the_cluster(
            &format!("`{path}` has no value and no default"),
            "set the variable, give it a default, or guard the patch with `enabledIf`",
        )
    }
}

/// Whether Go has written `<no value>` into a template's output.
pub fn lacks_a_value(output: &Node) -> bool {
    output
        .text()
        .is_some_and(|text| text.contains(template::NO_VALUE))
        || output.children().any(lacks_a_value)
}

/// Whether a template reads a variable that the class lacks, which the class's own rule reports.
pub fn reads_undefined(field: Field, class: Class) -> bool {
    let parsed = template::parse(field.text().unwrap_or_default(), Functions::Sprig);
    parsed.is_ok_and(|parsed| {
        parsed
            .variables()
            .any(|name| class.defines(name) == Ok(false))
    })
}
