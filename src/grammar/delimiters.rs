//! How template engines mark their actions.

use std::ops::Range;

use memchr::memmem;

struct Delimiters {
    open: &'static str,
    close: &'static str,
    /// Whether the text between them prints a value. Shell, TOML and YAML use some of these marks too.
    prints: Option<fn(&str) -> bool>,
}

/// Longer marks come first. `{{ … }}` is not listed as printing, since cloud-init and classes use it.
const ALL: [Delimiters; 9] = [
    Delimiters {
        open: "${{",
        close: "}}",
        prints: Some(|_| true),
    },
    Delimiters {
        open: "[[[",
        close: "]]]",
        prints: Some(reads_a_field),
    },
    Delimiters {
        open: "[[",
        close: "]]",
        prints: Some(reads_a_field),
    },
    Delimiters {
        open: "<%",
        close: "%>",
        prints: Some(|inside| inside.starts_with('=')),
    },
    Delimiters {
        open: "#{",
        close: "}#",
        prints: Some(|_| true),
    },
    Delimiters {
        open: "{{",
        close: "}}",
        prints: None,
    },
    Delimiters {
        open: "{%",
        close: "%}",
        prints: None,
    },
    Delimiters {
        open: "{#",
        close: "#}",
        prints: None,
    },
    Delimiters {
        open: "%{",
        close: "}",
        prints: None,
    },
];
const KEYWORDS: [&str; 12] = [
    "block", "define", "elif", "else", "end", "endfor", "endif", "for", "if", "range", "set",
    "with",
];
/// An action is sought no further than this from its start, so that stray marks cost little.
const LONGEST: usize = 400;

fn reads_a_field(inside: &str) -> bool {
    let name = inside.trim_start_matches(['-', ' ']).strip_prefix('.');
    name.is_some_and(|name| name.starts_with(|c: char| c.is_ascii_alphabetic()))
}

impl Delimiters {
    fn may_open(&self, text: &str) -> bool {
        text.as_bytes().first_chunk::<2>() == self.open.as_bytes().first_chunk()
    }

    /// What stands between the marks, for a text that starts with an action on one line.
    fn inside<'a>(&self, text: &'a str) -> Option<&'a str> {
        let rest = text.strip_prefix(self.open)?;
        let reach = &rest.as_bytes()[..rest.len().min(LONGEST)];
        let inside = &rest[..memmem::find(reach, self.close.as_bytes())?];
        (!inside.contains('\n')).then_some(inside)
    }
}

/// The actions that print a value, other than `{{ … }}`, in order.
pub fn foreign_values(text: &str) -> Vec<Range<usize>> {
    let mut found: Vec<Range<usize>> = Vec::new();
    // Each opening mark has one of these as its first or second sign.
    for sign in memchr::memchr3_iter(b'{', b'[', b'%', text.as_bytes()) {
        for start in [sign.saturating_sub(1), sign] {
            let is_new = found.last().is_none_or(|last| last.end <= start);
            let Some(rest) = text.get(start..).filter(|_| is_new) else {
                continue;
            };
            let length = ALL.iter().find_map(|marks| {
                let prints = marks.prints.filter(|_| marks.may_open(rest))?;
                let inside = marks.inside(rest).filter(|inside| prints(inside))?;
                Some(marks.open.len() + inside.len() + marks.close.len())
            });
            found.extend(length.map(|length| start..start + length));
        }
    }
    found
}

/// Whether a text has an action such as `{% if … %}` or `[[ end ]]`, which decides what lines there are.
pub fn has_statement(text: &str) -> bool {
    ALL.iter().any(|marks| {
        text.match_indices(marks.open).any(|(at, _)| {
            let inside = marks.inside(&text[at..]).unwrap_or_default();
            let mut words = inside
                .split(|c: char| " -~+".contains(c))
                .filter(|word| !word.is_empty());
            words.next().is_some_and(|word| KEYWORDS.contains(&word))
        })
    })
}

/// Whether a text starts with the opening mark of any engine.
pub fn starts_with_action(text: &str) -> bool {
    ALL.iter().any(|marks| text.starts_with(marks.open))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shell_and_toml_have_no_actions() {
        let text = "a: ${{ values.n }}-[[[ .B ]]] #{c}# [[ -f x ]] [[a.b]] {{ d }} %{http_code}";
        let found: Vec<&str> = foreign_values(text)
            .into_iter()
            .map(|range| &text[range])
            .collect();
        assert_eq!(found, ["${{ values.n }}", "[[[ .B ]]]", "#{c}#"]);
        assert!(!has_statement(text));
        assert!(
            ["[[[- end ]]]", "%{ if a }", "a{% for b in c %}"]
                .into_iter()
                .all(has_statement)
        );
    }
}
