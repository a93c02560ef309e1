//! Tells a template, which is not YAML until it is rendered, from a broken manifest.

use super::node::Node;
use crate::grammar::{cloud_init, delimiters};

use crate::source::Marker;

/// The lines of `text` that are not inside a block scalar.
fn structural_lines(text: &str) -> impl Iterator<Item = &str> {
    let mut block_parent = None;
    text.lines().filter(move |line| {
        let content = line.trim_start();
        let indent = line.len() - content.len();
        if content.is_empty() || block_parent.is_some_and(|parent| indent > parent) {
            return false;
        }
        let header = content
            .split(" #")
            .next()
            .unwrap_or_default()
            .trim_end()
            .trim_end_matches(|c: char| "+-".contains(c) || c.is_ascii_digit());
        let is_header = header.ends_with(" |") || header.ends_with(" >");
        let dashes = if header.contains(": ") {
            content.len() - content.trim_start_matches(['-', ' ']).len()
        } else {
            0
        };
        block_parent = is_header.then_some(indent + dashes);
        true
    })
}

/// Splits a line into its text outside quotes and its comment.
fn bare_text_and_comment(line: &str) -> (String, &str) {
    let mut bare = String::new();
    let mut quote = None;
    for (at, c) in line.char_indices() {
        let after_gap = bare.is_empty() || bare.ends_with([' ', '[', ',']);
        match quote {
            Some(open) if c == open => quote = None,
            Some(_) => {}
            None if after_gap && matches!(c, '"' | '\'') => quote = Some(c),
            None if after_gap && c == '#' => return (bare, &line[at..]),
            None => bare.push(c),
        }
    }
    (bare, "")
}

/// Whether a comment is in one of ytt's own forms. Such files parse, but mean something else.
pub fn is_ytt(text: &str) -> bool {
    static COMMENT: Marker = Marker::new("#@");
    if !COMMENT.is_in(text) {
        return false;
    }
    let lines: Vec<&str> = structural_lines(text).chain([""]).collect();
    lines
        .windows(2)
        .any(|pair| has_ytt_comment(pair[0], pair[1]))
}

/// `#@ops please check` is a plain comment, and so is `#@ if you change this, say so`.
fn has_ytt_comment(line: &str, next: &str) -> bool {
    const NAMESPACES: [&str; 8] = [
        "assert", "data", "library", "overlay", "schema", "template", "yaml", "ytt",
    ];
    let (bare, comment) = bare_text_and_comment(line);
    let Some(rest) = comment.trim_end().strip_prefix("#@") else {
        return false;
    };
    let Some(code) = rest.strip_prefix(' ').map(str::trim_start) else {
        return rest
            .split_once('/')
            .is_some_and(|(namespace, _)| NAMESPACES.contains(&namespace));
    };
    let opens_block = [
        "def ", "elif ", "else", "for ", "for/end ", "if ", "if/end ",
    ];
    let is_statement = code == "end"
        || code.starts_with("load(")
        || (code.ends_with(':') && opens_block.iter().any(|keyword| code.starts_with(keyword)));
    let indent = |line: &str| line.len() - line.trim_start().len();
    let has_own_value = indent(next) > indent(line)
        || (bare.trim_end().ends_with(':')
            && indent(next) == indent(line)
            && next.trim_start().starts_with("- "));
    let is_in_an_item = bare.trim_start().starts_with("- ");
    let stands_for_a_value =
        bare.trim_end().ends_with([':', '-']) && (is_in_an_item || !has_own_value);
    is_statement || stands_for_a_value
}

/// The kinds that a ytt file's overlays match.
pub fn kinds_of_ytt_overlays(text: &str) -> impl Iterator<Item = &str> {
    static MATCH: Marker = Marker::new("#@overlay/match ");
    MATCH.places_in(text).filter_map(|at| {
        let (_, rest) = text[at..].lines().next()?.split_once("kind")?;
        rest.split(|c: char| !c.is_ascii_alphanumeric())
            .find(|word| !word.is_empty())
    })
}

/// Whether a field's whole value is a Chainsaw expression, such as `($cluster)`. Its test files hold
/// patterns, not objects. An annotation or a label may say anything.
pub fn has_chainsaw_binding(node: &Node) -> bool {
    let is_binding = |text: &str| {
        let name = text.strip_prefix("($").unwrap_or_default();
        name.starts_with(|c: char| c.is_ascii_alphabetic()) && name.ends_with(')')
    };
    let mut entries = node
        .entries()
        .filter(|entry| !["annotations", "labels"].contains(&entry.key.as_str()));
    entries.any(|entry| {
        entry.value.text().is_some_and(is_binding) || has_chainsaw_binding(&entry.value)
    }) || node.items().iter().any(has_chainsaw_binding)
}

/// Whether Helm, Jinja or the like explains a syntax error at this offset. An action that decides what
/// lines there are explains any, and one inside a line only an error there.
pub fn explains_error(text: &str, offset: usize) -> bool {
    let mut previous = "";
    for line in structural_lines(text) {
        let start = line.as_ptr() as usize - text.as_ptr() as usize;
        // The parser may notice only on the next line.
        let is_at_fault = (start..=start + line.len()).contains(&offset);
        let is_last = start + line.len() >= text.trim_end().len() && offset >= start;
        if shapes_the_text(line)
            || ((is_at_fault || is_last) && [previous, line].into_iter().any(has_inline_action))
        {
            return true;
        }
        previous = line;
    }
    false
}

fn shapes_the_text(line: &str) -> bool {
    const OF_HELM: [&str; 5] = [".Values", ".Release", ".Chart", "include \"", "required \""];
    let (bare, comment) = bare_text_and_comment(line);
    let code = &line[..line.len() - comment.len()];
    let is_helm = |action: &str| OF_HELM.iter().any(|name| action.contains(name));
    delimiters::has_statement(&bare)
        || delimiters::starts_with_action(bare.trim_start())
        || code.split("{{").skip(1).any(is_helm)
}

fn has_inline_action(line: &str) -> bool {
    let (bare, comment) = bare_text_and_comment(line);
    let code = &line[..line.len() - comment.len()];
    let is_foreign = |action: &str| !cloud_init::is_expression(action);
    // In `"{{ a | default("b") }}"` the inner quote ends the string.
    let ends_its_string = |action: &str| {
        action
            .split("}}")
            .next()
            .is_some_and(|inside| inside.contains(['"', '\'']))
    };
    ["{%", "{#", "<%", ": ($"]
        .iter()
        .any(|mark| bare.contains(mark))
        || line.starts_with("${")
        || bare.split("{{").skip(1).any(is_foreign)
        || code
            .split("{{")
            .skip(1)
            .any(|action| ends_its_string(action) && is_foreign(action))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn braces_in_strings_and_cloud_init_names_are_no_template() {
        for text in [
            "a: '{{ .x }}'",
            "a: |\n  {{ if .x }}\nb: c",
            "name: {{ ds.meta_data.hostname }}",
            "a: b # {{ x }}",
            "a: b\nc: d\ne: x-{{ .name }}",
            "a: curl -w %{http_code}",
        ] {
            assert!(!explains_error(text, 0), "{text}");
        }
        for text in [
            "{{- if .x }}",
            "url: {{ URL }}",
            "a: b\n{% if ha %}",
            "a: |\n{{ x | indent 2 }}",
            "a: \"{{ include \"n\" . }}\"",
        ] {
            assert!(explains_error(text, 0), "{text}");
        }
    }

    #[test]
    fn ytt_needs_a_comment_of_its_own_form() {
        for text in [
            "replicas: #@ data.values.n",
            "#@ if ha:\na: b",
            "#@overlay/match by=all",
        ] {
            assert!(is_ytt(text), "{text}");
        }
        for text in [
            "a: 'x #@ y'\nb: |\n  #@ c\n",
            "a: #@ ops, see this\n  b: c",
            "#@ if in doubt (ask)",
        ] {
            assert!(!is_ytt(text), "{text}");
        }
    }
}
