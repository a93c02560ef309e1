//! Fills variables into a built object. Flux does it to the YAML that kustomize writes, and reads that again.

use smol_str::SmolStr;

use super::values::{Content, Values, Variable};
use super::{failure, syntax};
use crate::expand::kustomize::Filled;
use crate::grammar::placeholder::{self, Variables};
use crate::grammar::stand_in;
use crate::model::{Finding, Message};
use crate::source::Span;
use crate::yaml::{self, Marks, Node, Value};

/// With no more than this around it, as in `v${version}`, a variable is the value.
const AFFIX_BYTES: usize = 3;

/// A use of a variable that Flux does not have.
pub struct Unset {
    pub variable: String,
    pub used_at: Span,
}

pub struct Substitution<'a> {
    values: &'a Values,
    pub filled: Vec<Filled>,
    pub unset: Vec<Unset>,
    /// What stops the whole build.
    pub failures: Vec<Finding>,
}

/// A variable's name in a placeholder.
struct Mention<'t> {
    name: &'t str,
    has_default: bool,
}

fn mentions(placeholder: &str) -> Vec<Mention<'_>> {
    let mut mentions = Vec::new();
    for rest in placeholder.split("${").skip(1) {
        let rest = rest.strip_prefix('#').unwrap_or(rest);
        let end = rest.find(|c: char| !c.is_ascii_alphanumeric() && c != '_');
        let (name, operator) = rest.split_at(end.unwrap_or(rest.len()));
        if !name.is_empty() {
            let has_default = [":=", ":-", "="]
                .iter()
                .any(|mark| operator.starts_with(mark));
            mentions.push(Mention { name, has_default });
        }
    }
    mentions
}

impl<'a> Substitution<'a> {
    pub fn new(values: &'a Values) -> Self {
        Self {
            values,
            filled: Vec::new(),
            unset: Vec::new(),
            failures: Vec::new(),
        }
    }

    pub fn object(&mut self, root: &mut Node) {
        let is_disabled = ["metadata.labels", "metadata.annotations"]
            .iter()
            .any(|path| {
                let switch = root
                    .at(path)
                    .and_then(|map| map.get("kustomize.toolkit.fluxcd.io/substitute"));
                switch.and_then(Node::text) == Some("disabled")
            });
        if is_disabled || !self.values.may_substitute {
            return;
        }
        let first = self.filled.len();
        self.node(root, "");
        for filled in &mut self.filled[first..] {
            filled.object = root.text_at("metadata.name").unwrap_or_default().into();
        }
    }

    fn node(&mut self, node: &mut Node, key: &str) {
        if !has_variable(node) {
            return;
        }
        for item in node.items_mut() {
            self.node(item, key);
        }
        for entry in node.entries_mut() {
            entry.rename(self.text(&entry.key, entry.key_span, key));
            self.node(&mut entry.value, &entry.key);
        }
        if let Some(fault) = node.text().and_then(syntax::first_fault) {
            return self.cannot_parse(fault, node.span);
        }
        let Value::Unknown(written) = &node.value else {
            return;
        };
        let first = self.filled.len();
        let text = self.text(written, node.span, key);
        if text == written.as_str() {
            return;
        }
        let span = match &self.filled[first..] {
            [only] if literal_bytes(written) <= AFFIX_BYTES => only.set_at,
            _ => node.span,
        };
        *node = read_back(&text, is_written_bare(written), span).unwrap_or_else(|| {
            let sentence = "kustomize writes this value with no quotes, and once it is filled in it is no YAML, so the whole build fails";
            let help = "set `quote: '\"'`, and write `${quote}` before and after the value where it is used";
            let fault = failure(span, Message::new("breaks-yaml", sentence, help));
            self.failures.push(fault);
            Node::unknown(span)
        });
    }

    fn cannot_parse(&mut self, text: &str, span: Span) {
        // The text may be anything that a script holds, so no more than its form is shown.
        let is_shown = |c: char| c.is_ascii_graphic() && c != '`' || c == ' ';
        let shown: String = text.chars().take(40).take_while(|&c| is_shown(c)).collect();
        let sentence = format!("Flux cannot parse `{shown}`, so the whole build fails");
        let help = "write `$${` if it is not meant for Flux, or else use the form `${name}` or `${name:=default}`";
        self.failures.push(failure(
            span,
            Message::new("variable-syntax", sentence, help),
        ));
    }

    pub fn text(&mut self, written: &str, used_at: Span, key: &str) -> String {
        placeholder::replace(written, |placeholder| {
            if placeholder.starts_with("$$") {
                return placeholder.to_owned();
            }
            self.evaluate(placeholder, used_at, key)
        })
    }

    fn evaluate(&mut self, placeholder: &str, used_at: Span, key: &str) -> String {
        let mut known = Variables::new();
        let mut unknown = placeholder.to_owned();
        for Mention { name, has_default } in mentions(placeholder) {
            match self.values.variables.get(name) {
                Some(Variable {
                    content: Content::Plain(value),
                    span,
                    doubt,
                    ..
                }) => {
                    known.insert(name.to_owned(), value.clone());
                    self.filled.push(Filled {
                        variable: name.to_owned(),
                        used_at,
                        set_at: *span,
                        object: SmolStr::default(),
                        key: key.into(),
                        doubt: doubt.clone(),
                    });
                }
                Some(hidden) if hidden.has_changed_unseen => {
                    unknown = unknown.replacen(name, &format!("{name}_before"), 1);
                }
                None if self.values.is_complete && has_default => {
                    known.insert(name.to_owned(), String::new());
                }
                // The names of objects must go on matching.
                None if self.values.had_other_sources && !key.to_lowercase().contains("name") => {
                    unknown = unknown.replacen(name, &format!("{name}_before"), 1);
                }
                None if self.values.is_complete => self.unset.push(Unset {
                    variable: name.to_owned(),
                    used_at,
                }),
                _ => {}
            }
        }
        placeholder::evaluate(placeholder, &known).unwrap_or(unknown)
    }
}

fn has_variable(node: &Node) -> bool {
    node.text().is_some_and(|text| text.contains("${"))
        || node.entries().any(|entry| entry.key.contains("${"))
        || node.children().any(has_variable)
}

fn literal_bytes(written: &str) -> usize {
    placeholder::replace(written, |_| String::new()).len()
}

/// Whether kustomize writes a string with no quotes, whatever quotes its author gave it.
fn is_written_bare(text: &str) -> bool {
    !text.starts_with(|c| " #,[]{}&*!|>'\"%@`".contains(c))
        && !text.ends_with([' ', ':'])
        && !["- ", "? ", "---"]
            .iter()
            .any(|start| text.starts_with(start))
        && !["\n", "\t", ": ", " #"]
            .iter()
            .any(|part| text.contains(part))
}

/// A bare value is read as YAML again, so it may become a number, a boolean, null or a list. `None` if it is none.
fn read_back(text: &str, is_bare: bool, span: Span) -> Option<Node> {
    if text.contains("${") || stand_in::is_marked(text) {
        let marks = Marks::INDIRECT.with(Marks::QUOTED, !is_bare);
        return Some(Node {
            value: Value::Unknown(text.into()),
            span,
            marks,
        });
    }
    // Only at the start of a line do these begin or end a document.
    if !is_bare || text.starts_with("---") || text.starts_with("...") {
        return Some(Node::string(text, span));
    }
    match yaml::parse_value(text, span) {
        Ok(node) if node.marks.has(Marks::FLOW) || !(node.is_map() || node.is_list()) => {
            Some(node.indirect_copy(Some(span)))
        }
        // As a list's item, `a: b` is a map. A tag is Go's to judge.
        Ok(_) => Some(Node::unknown(span)),
        Err(_) if text.starts_with('!') => Some(Node::unknown(span)),
        Err(_) => None,
    }
}
