//! Tells a template, which is not YAML until it is rendered, from a broken manifest.

use crate::grammar::cloud_init;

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

/// Whether a comment carries a ytt annotation. Such files parse, but mean something else.
pub fn is_ytt(text: &str) -> bool {
    text.contains("#@") && structural_lines(text).any(has_ytt_annotation)
}

/// Code such as `#@ load(…)`, or an annotation that ytt has. `#@ops please check` is a plain comment.
fn has_ytt_annotation(line: &str) -> bool {
    const NAMESPACES: [&str; 8] = [
        "assert", "data", "library", "overlay", "schema", "template", "yaml", "ytt",
    ];
    const KEYWORDS: [&str; 7] = ["def", "elif", "else", "end", "for", "if", "load"];
    let (bare, comment) = bare_text_and_comment(line);
    let Some(rest) = comment.strip_prefix("#@") else {
        return false;
    };
    let word = rest
        .trim_start()
        .split(|c: char| !c.is_ascii_alphabetic())
        .next()
        .unwrap_or_default();
    let stands_for_a_value = bare.trim_end().ends_with([':', '-']);
    let is_code = rest.starts_with(' ') && (KEYWORDS.contains(&word) || rest.contains(['=', '(']));
    stands_for_a_value || is_code || (NAMESPACES.contains(&word) && rest.contains(['/', '.']))
}

/// Whether a value is a Chainsaw binding, such as `($cluster)`. Its test files hold patterns, not objects.
pub fn is_chainsaw(text: &str) -> bool {
    text.contains(": ($")
        && structural_lines(text).any(|line| bare_text_and_comment(line).0.contains(": ($"))
}

/// Whether Helm, Jinja or the like has left a mark that could explain a syntax error.
pub fn has_template_marks(text: &str) -> bool {
    structural_lines(text).any(|line| {
        let (bare, comment) = bare_text_and_comment(line);
        let code = &line[..line.len() - comment.len()];
        let is_helm = |action: &str| {
            [".Values", ".Release", ".Chart", "include \"", "required \""]
                .iter()
                .any(|name| action.contains(name))
        };
        let opens_twice = |action: &str| {
            action
                .split("}}")
                .next()
                .is_some_and(|inside| inside.contains('"'))
                && code.contains("\"{{")
        };
        ["{%", "{#", "<%", "%{"]
            .iter()
            .any(|mark| bare.contains(mark))
            || bare
                .split("{{")
                .skip(1)
                .any(|action| !cloud_init::is_expression(action))
            || code.split("{{").skip(1).any(|action| {
                is_helm(action) || (opens_twice(action) && !cloud_init::is_expression(action))
            })
    })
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
        ] {
            assert!(!has_template_marks(text), "{text}");
        }
        for text in [
            "{{- if .x }}",
            "url: {{ URL }}",
            "{% if ha %}",
            "a: |\n{{ x | indent 2 }}",
            "a: \"{{ include \"n\" . }}\"",
        ] {
            assert!(has_template_marks(text), "{text}");
        }
    }

    #[test]
    fn ytt_needs_a_real_comment() {
        assert!(is_ytt("replicas: #@ data.values.n"));
        assert!(!is_ytt("a: 'x #@ y'\nb: |\n  #@ c\n"));
    }
}
