//! The grammar of Flux's envsubst, which refuses much that a shell and clusterctl accept.

use crate::limits;

/// The first `${…` in a text that Flux cannot parse, up to its brace or the end of its line.
pub fn first_fault(text: &str) -> Option<&str> {
    let mut rest = text;
    while let Some(at) = rest.find('$') {
        let start = &rest[at..];
        rest = match start.as_bytes().get(1) {
            Some(b'$') => &start[2..],
            Some(b'{') => match after_expression(&start[2..], 0) {
                Some(after) => after,
                None => {
                    return Some(
                        start[..start.find(['}', '\n']).map_or(start.len(), |end| end + 1)]
                            .trim_end(),
                    );
                }
            },
            _ => &start[1..],
        };
    }
    None
}

/// What follows an expression, given what follows its `${`. Where only a brace is missing, one further down
/// the document may close it, so that passes.
fn after_expression(text: &str, depth: usize) -> Option<&str> {
    let is_length = text.starts_with('#');
    let name = &text[usize::from(is_length)..];
    let rest = name.trim_start_matches(|c: char| c.is_alphanumeric() || c == '_');
    if rest.len() == name.len() {
        return None;
    }
    match rest.chars().next()? {
        '}' => Some(&rest[1..]),
        _ if is_length => None,
        ',' | '^' => rest.trim_start_matches([',', '^']).strip_prefix('}'),
        ':' | '=' | '#' | '%' => after_operand(&rest[1..], depth),
        '/' => {
            let pattern = rest[1..]
                .strip_prefix(['/', '#', '%'])
                .unwrap_or(&rest[1..]);
            let unescaped = pattern
                .match_indices('/')
                .find(|(at, _)| !pattern[..*at].ends_with('\\'));
            // With no second slash, the pattern swallows the brace and runs on to whatever slash comes next.
            after_operand(&pattern[unescaped?.0..], depth)
        }
        _ => None,
    }
}

fn after_operand(mut text: &str, depth: usize) -> Option<&str> {
    loop {
        let Some(close) = text.find('}').filter(|_| depth < limits::VARIABLE_DEPTH) else {
            return Some("");
        };
        match text[..close].find("${") {
            Some(inner) => text = after_expression(&text[inner + 2..], depth + 1)?,
            None => return Some(&text[close + 1..]),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_flux_cannot_parse_is_a_fault() {
        for text in [
            "$a $(b) $${c[@]} ${d:=${e}-x}",
            r"${a//\//-} ${#a} ${a^^} ${a:1:2} ${a%%.*} ${1}",
        ] {
            assert_eq!(first_fault(text), None, "{text}");
        }
        for fault in [
            "${a[@]}", "${!a}", "${ a }", "${a-x}", "${a.b}", "${a/b}", "${}", "${#a[@]}",
        ] {
            assert_eq!(first_fault(&format!("x ${{ok}} {fault} y")), Some(fault));
        }
    }
}
