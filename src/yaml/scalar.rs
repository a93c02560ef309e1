//! What an unquoted scalar means to kubectl, which follows YAML 1.1.

use crate::grammar::go;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Number {
    Int(i64),
    Float(f64),
}

impl Number {
    pub fn float(self) -> f64 {
        match self {
            Self::Int(int) => int as f64,
            Self::Float(float) => float,
        }
    }

    /// kubectl sends a whole float as an integer, so `2.0` counts.
    pub fn whole(self) -> Option<i64> {
        match self {
            Self::Int(int) => Some(int),
            Self::Float(float) => {
                (float.fract() == 0.0 && float.abs() < 9.2e18).then_some(float as i64)
            }
        }
    }
}

impl std::fmt::Display for Number {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Int(int) => int.fmt(out),
            Self::Float(float) if float.abs() >= 1e21 => write!(out, "{float:e}"),
            Self::Float(float) => float.fmt(out),
        }
    }
}

pub fn is_null(text: &str) -> bool {
    matches!(text, "" | "~" | "null" | "Null" | "NULL")
}

#[inline]
pub fn is_keyword(text: &str) -> bool {
    text.len() <= "false".len() && (is_null(text) || boolean(text).is_some())
}

pub fn boolean(text: &str) -> Option<bool> {
    match text {
        "y" | "Y" | "yes" | "Yes" | "YES" | "on" | "On" | "ON" | "true" | "True" | "TRUE" => {
            Some(true)
        }
        "n" | "N" | "no" | "No" | "NO" | "off" | "Off" | "OFF" | "false" | "False" | "FALSE" => {
            Some(false)
        }
        _ => None,
    }
}

pub fn number(text: &str) -> Option<Number> {
    if !matches!(text.as_bytes().first()?, b'0'..=b'9' | b'+' | b'-' | b'.') {
        return None;
    }
    let plain = if text.contains('_') && !text.starts_with('.') {
        &text.replace('_', "")
    } else {
        text
    };
    if let Some(int) = go::integer(plain) {
        return Some(i64::try_from(int).map_or(Number::Float(int as f64), Number::Int));
    }
    let looks_decimal = plain
        .bytes()
        .all(|byte| matches!(byte, b'0'..=b'9' | b'+' | b'-' | b'.' | b'e' | b'E'));
    plain
        .parse()
        .ok()
        .filter(|float: &f64| looks_decimal && float.is_finite())
        .map(Number::Float)
}

/// `.inf` and `.nan` have no JSON form, so kubectl refuses the document.
pub fn is_not_finite(text: &str) -> bool {
    matches!(
        text.strip_prefix(['+', '-']).unwrap_or(text),
        ".inf" | ".Inf" | ".INF"
    ) || matches!(text, ".nan" | ".NaN" | ".NAN")
}

/// Whether an unquoted text is read as that same string.
pub fn reads_as_string(text: &str) -> bool {
    !is_keyword(text) && number(text).is_none() && !is_not_finite(text)
}

pub fn has_braces(text: &str) -> bool {
    let bytes = text.as_bytes();
    memchr::memchr_iter(b'{', bytes).any(|at| matches!(bytes.get(at + 1), Some(b'{' | b'%')))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_read_as_in_yaml_1_1() {
        let whole = |text| number(text).and_then(Number::whole);
        let read = [
            "0644", "0o644", "0x1F", "0b11", "1_000", "+1", "0888", "1e3", "2.0",
        ]
        .map(whole);
        assert_eq!(read, [420, 420, 31, 3, 1000, 1, 888, 1000, 2].map(Some));
        for text in [
            "22:30",
            "2024-01-02",
            "1e999",
            "1.2.3",
            "-",
            ".",
            "+inf",
            "0x",
            "--1",
        ] {
            assert_eq!(number(text), None, "{text}");
        }
    }
}
