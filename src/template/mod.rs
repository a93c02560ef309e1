//! The Go templates of ClusterClass patches and naming strategies.

mod constraint;
mod sprig;
mod values;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, LazyLock, Mutex, OnceLock, PoisonError};
use std::time::Duration;

use gtmpl_ng::{Context, Limits, ParseError, Template};
use rustc_hash::FxHashMap;

pub use values::NEEDS_VARIABLE;

use crate::grammar::placeholder;
use crate::limits;
use crate::yaml::Node;

/// Stops a template that recurses without looping or printing.
const DEADLINE: Duration = Duration::from_secs(2);

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Failure {
    /// Go would not parse it either.
    Syntax(String),
    /// It goes past one of capilint's limits.
    Limit(String),
    /// Its output cannot be known here, for this reason.
    Unknown(String),
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Functions {
    /// Go's own, as in naming templates.
    Standard,
    /// Those and sprig's repeatable ones, as in patches.
    Sprig,
}

pub struct Parsed {
    template: Template,
    branches: bool,
    /// Once it has hit a limit, it is not run again.
    exhausted: OnceLock<Failure>,
}

/// Parses each text once, since every Cluster of a class runs the same templates.
pub fn parse(text: &str, functions: Functions) -> Result<Arc<Parsed>, Failure> {
    type Cache = FxHashMap<(String, Functions), Result<Arc<Parsed>, Failure>>;
    static PARSED: LazyLock<Mutex<Cache>> = LazyLock::new(Mutex::default);
    let mut parsed = PARSED.lock().unwrap_or_else(PoisonError::into_inner);
    parsed
        .entry((text.to_owned(), functions))
        .or_insert_with(|| parse_anew(text, functions).map(Arc::new))
        .clone()
}

fn parse_anew(text: &str, functions: Functions) -> Result<Parsed, Failure> {
    if nesting(text) > limits::TEMPLATE_DEPTH {
        return Err(Failure::Limit(format!(
            "nests more than {} levels deep",
            limits::TEMPLATE_DEPTH
        )));
    }
    let bounds = Limits::DEFAULT
        .with_total_iterations(limits::TEMPLATE_STEPS)
        .with_output_bytes(limits::TEMPLATE_OUTPUT_BYTES)
        .with_function_output(limits::TEMPLATE_OUTPUT_BYTES)
        .with_deadline(DEADLINE);
    let mut template = Template::with_limits(bounds);
    sprig::add_comparisons(&mut template);
    if functions == Functions::Sprig {
        sprig::add_to(&mut template, text);
    }
    let words = || text.split(|c: char| !c.is_ascii_alphanumeric());
    let is_newer_syntax = text
        .split("else")
        .skip(1)
        .any(|rest| rest.trim_start().starts_with("with "));
    match catch_unwind(AssertUnwindSafe(|| template.parse(text))) {
        Ok(Ok(())) => {
            let branches = words().any(|word| {
                matches!(
                    word,
                    "if" | "with" | "range" | "and" | "or" | "not" | "default"
                )
            });
            Ok(Parsed {
                template,
                branches,
                exhausted: OnceLock::new(),
            })
        }
        Ok(Err(ParseError::MaxParseDepth { .. })) => {
            Err(Failure::Limit("nests too deeply".to_owned()))
        }
        Ok(Err(ParseError::WithContext(_, reason))) if !is_newer_syntax => {
            Err(Failure::Syntax(reason))
        }
        Ok(Err(error)) if !is_newer_syntax => Err(Failure::Syntax(error.to_string())),
        _ => Err(Failure::Unknown(
            "it uses syntax that capilint lacks".to_owned(),
        )),
    }
}

/// Renders a naming template with a sample value at each of the dotted keys.
pub fn render_name(text: &str, keys: &[&str]) -> Result<String, Failure> {
    let mut values = Node::map(Vec::new(), crate::source::Span::default());
    for key in keys {
        values.set(
            key,
            Node::string(if *key == "random" { "x7k2p" } else { "name" }, values.span),
        );
    }
    match parse(text, Functions::Standard)?.render(&Data::new(&values)) {
        // Go prints this for a missing key at any depth, where the engine stops.
        Err(Failure::Unknown(reason)) if reason.contains("field") => Ok("<no value>".to_owned()),
        rendered => rendered,
    }
}

/// The deepest run of open parentheses within one action.
fn nesting(text: &str) -> usize {
    let deepest =
        |action: &str| {
            let depths = action.split("}}").next().unwrap_or_default().bytes().scan(
                0_usize,
                |depth, byte| {
                    *depth = (*depth + usize::from(byte == b'('))
                        .saturating_sub(usize::from(byte == b')'));
                    Some(*depth)
                },
            );
            depths.max().unwrap_or(0)
        };
    text.split("{{").skip(1).map(deepest).max().unwrap_or(0)
}

/// The values that a template can read.
pub struct Data {
    as_written: Context,
    /// The same with each variable that is one bare placeholder emptied, and those placeholders.
    emptied: Option<(Context, Vec<String>)>,
}

impl Data {
    /// Placeholders under `builtin` stand for names and versions, which are never empty.
    pub fn new(values: &Node) -> Self {
        let mut bare = Vec::new();
        let mut emptied = values.clone();
        for entry in emptied
            .entries_mut()
            .filter(|entry| entry.key != "builtin" && entry.value.holds_unknown())
        {
            empty_placeholders(&mut entry.value, &mut bare);
        }
        let context = |node| Context::from(values::from_node(node));
        Self {
            as_written: context(values),
            emptied: (!bare.is_empty()).then(|| (context(&emptied), bare)),
        }
    }
}

fn empty_placeholders(node: &mut Node, bare: &mut Vec<String>) {
    if let Some(text) = node
        .text()
        .filter(|text| !text.is_empty() && placeholder::replace(text, |_| String::new()).is_empty())
    {
        bare.push(text.to_owned());
        *node = Node::string("", node.span);
    }
    node.items_mut()
        .iter_mut()
        .for_each(|item| empty_placeholders(item, bare));
    node.entries_mut()
        .for_each(|entry| empty_placeholders(&mut entry.value, bare));
}

impl Parsed {
    /// The output, in which placeholders that were only copied stay as they are.
    pub fn render(&self, data: &Data) -> Result<String, Failure> {
        let output = self.run(&data.as_written)?;
        if let Some((emptied, bare)) = data.emptied.as_ref().filter(|_| self.branches) {
            let without = bare.iter().fold(output.clone(), |text, placeholder| {
                text.replace(placeholder, "")
            });
            if self.run(emptied)? != without {
                return Err(Failure::Unknown(values::NEEDS_VARIABLE.to_owned()));
            }
        }
        Ok(output)
    }

    fn run(&self, context: &Context) -> Result<String, Failure> {
        self.exhausted.get().cloned().map_or(Ok(()), Err)?;
        let rendered = catch_unwind(AssertUnwindSafe(|| self.template.render(context)));
        rendered
            .map_err(|_| Failure::Unknown("it could not be run".to_owned()))?
            .map_err(|error| {
                // The engine wraps every error in its position, which leaves only the text to go by.
                let reason = error
                    .as_structured()
                    .map_or_else(|| error.to_string(), |inner| inner.message.clone());
                let limit = match reason.as_str() {
                    text if text.contains(values::NEEDS_VARIABLE) => {
                        return Failure::Unknown(values::NEEDS_VARIABLE.to_owned());
                    }
                    text if text.ends_with("iterations allowed") => {
                        format!("takes more than {} steps", limits::TEMPLATE_STEPS)
                    }
                    text if text.ends_with(" allowed") => {
                        format!("makes more than {} bytes", limits::TEMPLATE_OUTPUT_BYTES)
                    }
                    text if text.contains("nesting depth") || text.contains("did not finish") => {
                        "calls itself without end".to_owned()
                    }
                    _ => return Failure::Unknown(reason),
                };
                self.exhausted.get_or_init(|| Failure::Limit(limit)).clone()
            })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::source::Span;

    fn render(text: &str) -> Result<String, Failure> {
        let values =
            "zones: [b, a]\nsize: 3\nversion: v1.33.4\nproxy: ${PROXY}\nbuiltin: {name: '${NAME}'}";
        parse(text, Functions::Sprig)?.render(&Data::new(
            &crate::yaml::parse_value(values, Span::default()).unwrap(),
        ))
    }

    #[test]
    fn sprig_functions_give_go_results() {
        for (text, output) in [
            (
                r#"{{ .zones | sortAlpha | join "," | upper | quote }}"#,
                r#""A,B""#,
            ),
            (
                r#"{{ .missing | default "x" }} {{ add .size 1 }} {{ ternary "a" "b" (has "a" .zones) }}"#,
                "x 4 a",
            ),
            (
                r#"{{ semverCompare ">= 1.29.0-0, < 1.34" .version }} {{ (semver .version).Minor }}"#,
                "true 33",
            ),
            (
                r#"{{ regexReplaceAll "v(\\d+)" .version "r$1" | trunc 5 }}{{ toJson .zones | nindent 2 }}"#,
                "r1.33\n  [\"b\",\"a\"]",
            ),
        ] {
            assert_eq!(render(text).as_deref(), Ok(output), "{text}");
        }
    }

    #[test]
    fn a_placeholder_may_be_copied_but_not_examined() {
        assert_eq!(
            render("{{ if .size }}{{ .builtin.name }}-{{ .proxy | quote }}{{ end }}").as_deref(),
            Ok("${NAME}-\"${PROXY}\"")
        );
        for text in [
            "{{ if .proxy }}true{{ end }}",
            r#"{{ eq .builtin.name "a" }}"#,
            "{{ trunc 3 .proxy }}",
            "{{ bcrypt .version }}",
        ] {
            assert!(matches!(render(text), Err(Failure::Unknown(_))), "{text}");
        }
    }

    #[test]
    fn faults_and_limits_are_told_apart() {
        assert!(matches!(
            render("{{ env \"HOME\" }}"),
            Err(Failure::Syntax(_))
        ));
        assert!(matches!(
            render("{{ range until 9999 }}{{ range until 9999 }}{{ end }}{{ end }}"),
            Err(Failure::Limit(_))
        ));
        assert!(matches!(
            render(&format!(
                "{{{{ {}1{} }}}}",
                "(".repeat(9000),
                ")".repeat(9000)
            )),
            Err(Failure::Limit(_))
        ));
    }
}
