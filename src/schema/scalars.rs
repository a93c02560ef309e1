//! The bounds on a scalar: choices, length, pattern, format and range.

use base64::Engine;

use super::{Breach, Violation, subject};
use crate::grammar::net::{self, Cidr};
use crate::grammar::spelling::{self, counted};
use crate::grammar::{duration, names};
use crate::model::Field;
use crate::tables::{Format, Shape, Type};
use crate::yaml::Node;

/// Rendering shortens a text by a few characters at most, which matters only to a short limit.
const LONG_TEXT: usize = 1000;

/// Settles most strings with a few comparisons. For any other value, `check` and the walker decide.
#[inline]
pub fn is_plainly_right(node: &Node, shape: &Shape) -> bool {
    let Some(text) = node.as_str() else {
        return false;
    };
    matches!(shape.kind, Type::String | Type::Any)
        && shape.max_size.is_none_or(|most| text.len() <= most)
        && shape
            .min_size
            .is_none_or(|least| least <= usize::from(!text.is_empty()))
        && shape.choices.is_empty()
        && shape.format.is_none()
        && !shape.has_combinations()
        && (shape.pattern.as_ref()).is_none_or(|pattern| pattern.matches(text) == Some(true))
}

/// The first bound that a scalar of the right type breaks.
pub fn check<'a>(field: Field<'a>, node: &Node, shape: &Shape) -> Option<Violation<'a>> {
    let text = node.text()?;
    let report = |breach, fault: String, help: String| {
        Some(Violation::new(
            "value",
            field,
            breach,
            format!("{} {fault}", subject(field)),
            help,
        ))
    };
    if node.as_str().is_some() {
        let too_long = |&most: &usize| {
            text.len() > most
                && text.chars().count() > most
                && (most > LONG_TEXT || !node.is_unknown())
        };
        if let Some(most) = shape.max_size.filter(too_long) {
            return report(
                Breach::BadValue,
                format!("is {} characters long", text.chars().count()),
                format!("keep it to {most}"),
            );
        }
    }
    if node.is_unknown() {
        return None;
    }
    if !shape.choices.is_empty() && !shape.choices.iter().any(|choice| choice.same_value(node)) {
        let help = spelling::suggest(text, shape.choices.iter().filter_map(Node::text));
        return report(
            Breach::NotAChoice,
            if text.is_empty() {
                "is empty".to_owned()
            } else {
                format!("cannot be `{text}`")
            },
            help,
        );
    }
    if let Some(number) = node.as_number() {
        return range_help(number.float(), shape)
            .and_then(|help| report(Breach::BadValue, format!("cannot be {number}"), help));
    }
    node.as_str()?;
    if let Some(least) = shape
        .min_size
        .filter(|&least| text.chars().take(least).count() < least)
    {
        let fault = if text.is_empty() {
            "is an empty string"
        } else {
            "is too short"
        };
        return report(
            Breach::Empty,
            fault.to_owned(),
            format!(
                "give it at least {}, or leave it out if it is optional",
                counted(least, "character")
            ),
        );
    }
    if let Some(pattern) = shape
        .pattern
        .as_ref()
        .filter(|pattern| pattern.matches(text) == Some(false))
    {
        let help = match text.split_once('/') {
            Some((group, _)) if field.name() == "apiGroup" => {
                format!("write the group alone: `{group}`")
            }
            _ => pattern.help(),
        };
        return report(Breach::BadValue, format!("cannot be `{text}`"), help);
    }
    let (what, example) = format_fault(text, shape.format?)?;
    report(
        Breach::BadValue,
        format!("is not {what}"),
        format!("write it like {example}"),
    )
}

fn range_help(number: f64, shape: &Shape) -> Option<String> {
    if let Some(bound) = shape
        .minimum
        .filter(|bound| number < bound.value || (bound.exclusive && number == bound.value))
    {
        return Some(format!(
            "use {} {}",
            if bound.exclusive {
                "more than"
            } else {
                "at least"
            },
            bound.value
        ));
    }
    if let Some(bound) = shape
        .maximum
        .filter(|bound| number > bound.value || (bound.exclusive && number == bound.value))
    {
        return Some(format!(
            "use {} {}",
            if bound.exclusive {
                "less than"
            } else {
                "at most"
            },
            bound.value
        ));
    }
    if shape.format == Some(Format::Int32)
        && !(f64::from(i32::MIN)..=f64::from(i32::MAX)).contains(&number)
    {
        return Some("use a number that fits in 32 bits".to_owned());
    }
    let step = shape
        .multiple_of
        .filter(|step| *step >= 1.0 && step.fract() == 0.0 && number % step != 0.0)?;
    Some(format!("use a multiple of {step}"))
}

/// What the text fails to be, with an example.
fn format_fault(text: &str, format: Format) -> Option<(&'static str, &'static str)> {
    let is_base64 = || {
        base64::engine::general_purpose::STANDARD
            .decode(text.replace(['\n', '\r'], ""))
            .is_ok()
    };
    let is_ip = |mark| net::parse_ip(text).is_some() && text.contains(mark);
    let (fits, what, example) = match format {
        Format::Int32 | Format::SchemaDuration => return None,
        Format::Timestamp => (
            duration::is_timestamp(text),
            "a full timestamp",
            "`2030-01-31T08:00:00Z`",
        ),
        Format::Date => (duration::is_date(text), "a date", "`2030-01-31`"),
        Format::Base64 => (is_base64(), "base64", "the output of `base64 -w0`"),
        Format::Duration => (
            duration::seconds(text).is_some(),
            "a duration",
            "`90s`, `5m` or `24h`; a unit is needed, and days are not one",
        ),
        Format::Ipv4 => (is_ip('.'), "an IPv4 address", "`192.0.2.1`"),
        Format::Ipv6 => (is_ip(':'), "an IPv6 address", "`2001:db8::1`"),
        Format::Cidr => (
            Cidr::parse(text).is_some(),
            "an address range",
            "`192.0.2.0/24`",
        ),
        Format::Uuid => (
            names::is_hex(&text.replace('-', ""), 32),
            "a UUID",
            "`123e4567-e89b-12d3-a456-426614174000`",
        ),
        Format::Uri => (
            net::parse_url(text).is_some_and(|url| !url.scheme.is_empty() || text.starts_with('/')),
            "a URI",
            "`https://example.com/path`",
        ),
        Format::Email => (
            text.trim_matches('@').contains('@'),
            "an email address",
            "`team@example.com`",
        ),
        Format::Mac => (
            [12, 16, 40]
                .iter()
                .any(|&digits| names::is_hex(&text.replace([':', '-', '.'], ""), digits)),
            "a MAC address",
            "`00:00:5e:00:53:01`",
        ),
        Format::Hostname => (is_hostname(text), "a host name", "`node.example.com`"),
        Format::Host => (
            is_hostname(text) || net::parse_ip(text).is_some(),
            "a host name or an IP address",
            "`node.example.com` or `192.0.2.1`, with no scheme and no port",
        ),
    };
    (!fits).then_some((what, example))
}

/// As the API server reads `format: hostname`. The last of several labels is letters alone, so no address is one.
fn is_hostname(text: &str) -> bool {
    let is_label = |label: &str| {
        (1..=63).contains(&label.len())
            && !label.starts_with('-')
            && !label.contains([' ', '_', '/', ':'])
    };
    let ends_in_letters =
        |(_, last): (&str, &str)| last.chars().count() > 1 && last.chars().all(char::is_alphabetic);
    text.len() <= 255
        && text.split('.').all(is_label)
        && text.rsplit_once('.').is_none_or(ends_in_letters)
}
