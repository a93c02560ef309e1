//! Kubernetes names, labels and image names.

pub const DNS_NAME_HELP: &str =
    "use lower-case letters, digits, `-` and `.`, with a letter or digit at each end";
pub const DNS_LABEL_HELP: &str =
    "use at most 63 lower-case letters, digits and `-`, with a letter or digit at each end";
pub const LABEL_KEY_HELP: &str = "write an optional lower-case domain and `/`, then at most 63 letters, digits and \
    `-_.`, with a letter or digit at each end";
pub const LABEL_VALUE_HELP: &str =
    "use at most 63 letters, digits and `-_.`, with a letter or digit at each end";

const LOWER_OR_DIGIT: u8 = 1;
const UPPER: u8 = 2;
const DASH: u8 = 4;
const DOT: u8 = 8;
const UNDERSCORE: u8 = 16;
/// Every name of every object comes this way, most of them several times.
static CLASSES: [u8; 256] = {
    let (mut classes, mut byte) = ([0; 256], 0_u8);
    while byte.is_ascii() {
        classes[byte as usize] = match byte {
            b'a'..=b'z' | b'0'..=b'9' => LOWER_OR_DIGIT,
            b'A'..=b'Z' => UPPER,
            b'-' => DASH,
            b'.' => DOT,
            b'_' => UNDERSCORE,
            _ => 0,
        };
        byte += 1;
    }
    classes
};

/// Whether the first and last bytes are of the classes in `ends`, and the others of those or of `inner`.
fn is_word(bytes: &[u8], ends: u8, inner: u8) -> bool {
    let is_in = |classes: u8| move |byte: &u8| CLASSES[usize::from(*byte)] & classes != 0;
    bytes.first().is_some_and(is_in(ends))
        && bytes.last().is_some_and(is_in(ends))
        && bytes.iter().all(is_in(ends | inner))
}

fn is_lower_alphanumeric(byte: &u8) -> bool {
    byte.is_ascii_lowercase() || byte.is_ascii_digit()
}

pub fn is_dns_label(text: &str) -> bool {
    text.len() <= 63 && is_word(text.as_bytes(), LOWER_OR_DIGIT, DASH)
}

/// Kubernetes bounds the whole name, not each part of it.
pub fn is_dns_name(text: &str) -> bool {
    let is_part = |part| is_word(part, LOWER_OR_DIGIT, DASH);
    let bytes = text.as_bytes();
    text.len() <= 253 && (is_part(bytes) || bytes.split(|&byte| byte == b'.').all(is_part))
}

pub fn is_label_value(text: &str) -> bool {
    let (ends, inner) = (LOWER_OR_DIGIT | UPPER, DASH | DOT | UNDERSCORE);
    text.is_empty() || (text.len() <= 63 && is_word(text.as_bytes(), ends, inner))
}

pub fn is_label_key(text: &str) -> bool {
    let (domain, name) = text
        .split_once('/')
        .map_or((None, text), |(domain, name)| (Some(domain), name));
    domain.is_none_or(is_dns_name) && !name.is_empty() && is_label_value(name)
}

/// Whether `name` is `domain` or lies below it.
pub fn is_in_domain(name: &str, domain: &str) -> bool {
    name.strip_suffix(domain)
        .is_some_and(|rest| rest.is_empty() || rest.ends_with('.'))
}

/// Whether two different names could be equal once their variables are filled in.
pub fn may_be_equal(a: &str, b: &str) -> bool {
    fn literal_ends(name: &str) -> (&str, &str) {
        (
            name.find(['$', '{']).map_or(name, |at| &name[..at]),
            name.rfind(['}', ')']).map_or(name, |at| &name[at + 1..]),
        )
    }
    // Variables that both start with stand for the same text.
    let shared = a.bytes().zip(b.bytes()).take_while(|(a, b)| a == b).count();
    let shared = a.as_bytes()[..shared]
        .iter()
        .rposition(|&byte| byte == b'}')
        .map_or(0, |at| at + 1);
    let (a, b) = (&a[shared..], &b[shared..]);
    if !a.contains(['$', '{']) && !b.contains(['$', '{']) {
        return false;
    }
    let ((a_start, a_end), (b_start, b_end)) = (literal_ends(a), literal_ends(b));
    (a_start.starts_with(b_start) || b_start.starts_with(a_start))
        && (a_end.ends_with(b_end) || b_end.ends_with(a_end))
}

pub fn is_hex(text: &str, digits: usize) -> bool {
    text.len() == digits && text.bytes().all(|byte| byte.is_ascii_hexdigit())
}

pub fn is_uuid(text: &str) -> bool {
    text.split('-').count() == 5
        && text
            .split('-')
            .zip([8, 4, 4, 4, 12])
            .all(|(part, digits)| is_hex(part, digits))
}

pub fn is_bootstrap_token(text: &str) -> bool {
    text.split_once('.').is_some_and(|(id, secret)| {
        id.len() == 6
            && secret.len() == 16
            && id
                .bytes()
                .chain(secret.bytes())
                .all(|byte| is_lower_alphanumeric(&byte))
    })
}

/// Whether an image name can be made by adding `/name` to `text`.
pub fn is_image_repository(text: &str) -> bool {
    let is_path_part = |part: &str| {
        is_word(part.as_bytes(), LOWER_OR_DIGIT, DASH | DOT | UNDERSCORE)
            && part
                .split(|c: char| c.is_ascii_alphanumeric())
                .all(|gap| matches!(gap, "." | "_" | "__") || gap.bytes().all(|byte| byte == b'-'))
    };
    let is_registry = |part: &str| {
        let host = part
            .rsplit_once(':')
            .filter(|(_, port)| port.parse::<u32>().is_ok())
            .map_or(part, |(host, _)| host);
        (host.starts_with('[') && host.ends_with(']'))
            || host
                .split('.')
                .all(|label| is_word(label.as_bytes(), LOWER_OR_DIGIT | UPPER, DASH))
    };
    let mut parts = text.split('/');
    parts
        .next()
        .is_some_and(|first| is_registry(first) || is_path_part(first))
        && parts.all(is_path_part)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn label_keys_have_one_optional_domain() {
        assert!(["tier", "example.com/Tier_1"].into_iter().all(is_label_key));
        assert!(
            !["", "/a", "a/", "a/b/c", "Example.com/a", "-a"]
                .into_iter()
                .any(is_label_key)
        );
    }

    #[test]
    fn names_may_be_equal_only_where_a_variable_stands() {
        assert!(
            may_be_equal("${A}-md-0", "edge-md-0") && may_be_equal("${A}-${POOL}", "${A}-md-0")
        );
        assert!(
            !may_be_equal("${A}-md-0", "${A}-md-1")
                && !may_be_equal("${A}-md-0", "${B}-gpu")
                && !may_be_equal("a", "ab")
        );
    }

    #[test]
    fn repositories_have_no_scheme_tag_or_trailing_slash() {
        assert!(
            [
                "registry.k8s.io",
                "Mirror.example:5000/a__b/c",
                "[fd00::1]:5000"
            ]
            .into_iter()
            .all(is_image_repository)
        );
        assert!(
            ![
                "https://a.io",
                "a.io/",
                "a.io/b:v1",
                "a.io/Team",
                "a.io/b..c"
            ]
            .into_iter()
            .any(is_image_repository)
        );
    }
}
