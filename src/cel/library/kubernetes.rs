//! Kubernetes' own libraries: URLs, addresses, quantities, versions and named formats.

use std::net::IpAddr;
use std::rc::Rc;

use super::Called;
use crate::cel::value::{BILLION, Evaluated, Stop, Value, fails};
use crate::cel::work::{Work, order};
use crate::grammar::net::{self, Cidr};
use crate::grammar::version::{self, Version};
use crate::grammar::{duration, names};

/// A format's name, and the test of a text against it.
type NamedFormat = (&'static str, fn(&str) -> bool);

const FORMATS: [NamedFormat; 5] = [
    ("dns1123Label", names::is_dns_label),
    ("dns1123Subdomain", names::is_dns_name),
    ("dns1035Label", |text| {
        names::is_dns_label(text) && !text.starts_with(|c: char| c.is_ascii_digit())
    }),
    ("qualifiedName", names::is_label_key),
    ("labelValue", names::is_label_value),
];

pub fn call<'a>(name: &str, arguments: &[Value<'a>], _: &mut Work) -> Called<'a> {
    use Value::{Bool, Cidr, Int, Ip, Quantity, Semver, Text, Url};
    let format = |name: &str| {
        FORMATS
            .iter()
            .find(|(known, _)| *known == name)
            .ok_or(Stop::Unknown)
    };
    Ok(Some(match (name, arguments) {
        ("url" | "ip" | "cidr" | "quantity" | "semver", [Text(text), options @ ..]) => {
            required(name, parse(name, text, options)?)?
        }
        ("isURL" | "isIP" | "isCIDR" | "isQuantity" | "isSemver", [Text(text), options @ ..]) => {
            Bool(parse(&name[2..].to_lowercase(), text, options)?.is_some())
        }
        (
            ".getScheme" | ".getHost" | ".getHostname" | ".getPort" | ".getEscapedPath",
            [Url(text)],
        ) => Value::text(url_part(name, text).ok_or(Stop::Unknown)?),
        ("ip.isCanonical", [Text(text)]) => Bool(
            matches!(required("ip", parse("ip", text, &[])?)?, Ip(address) if address.to_string() == *text),
        ),
        (".family", [Ip(address)]) => Int(if address.is_ipv4() { 4 } else { 6 }),
        (".isUnspecified", [Ip(address)]) => Bool(address.is_unspecified()),
        (".isLoopback", [Ip(address)]) => Bool(address.is_loopback()),
        (".isLinkLocalUnicast", [Ip(address)]) => Bool(is_link_local(*address)),
        (".isGlobalUnicast", [Ip(address)]) => {
            let is_broadcast = *address == IpAddr::from([255; 4]);
            Bool(
                !(address.is_unspecified()
                    || address.is_loopback()
                    || address.is_multicast()
                    || is_link_local(*address)
                    || is_broadcast),
            )
        }
        (".ip", [Cidr(range)]) => Ip(range.address),
        (".prefixLength", [Cidr(range)]) => Int(range.prefix.into()),
        (".masked", [Cidr(range)]) => Cidr(net::Cidr {
            address: range.nth(0),
            ..*range
        }),
        (".containsIP" | ".containsCIDR", [Cidr(range), inner]) => {
            let kind = name[".contains".len()..].to_lowercase();
            match if let Text(text) = inner {
                required(&kind, parse(&kind, text, &[])?)?
            } else {
                inner.clone()
            } {
                Ip(address) => Bool(range.contains(address)),
                Cidr(inner) => Bool(inner.prefix >= range.prefix && range.contains(inner.address)),
                _ => return Err(Stop::Unknown),
            }
        }
        (".isLessThan" | ".isGreaterThan" | ".compareTo", [left, right]) => {
            match (name, order(left, right).ok_or(Stop::Unknown)?) {
                (".isLessThan", order) => Bool(order.is_lt()),
                (".isGreaterThan", order) => Bool(order.is_gt()),
                (_, order) => Int(order as i64),
            }
        }
        (".sign" | "sign", [Quantity(amount)]) => Int(amount.signum() as i64),
        (".asApproximateFloat", [Quantity(amount)]) => {
            Value::Double(*amount as f64 / BILLION as f64)
        }
        (".asInteger", [Quantity(amount)]) if amount % BILLION == 0 => {
            Int((amount / BILLION).try_into().map_err(|_| Stop::Unknown)?)
        }
        (".add" | ".sub", [Quantity(amount), other]) => {
            let other = match other {
                Quantity(other) => *other,
                Int(other) => i128::from(*other) * BILLION,
                _ => return Err(Stop::Unknown),
            };
            Quantity(if name == ".add" {
                amount.saturating_add(other)
            } else {
                amount.saturating_sub(other)
            })
        }
        (".major", [Semver(version)]) => Int(version.major as i64),
        (".minor", [Semver(version)]) => Int(version.minor as i64),
        (".patch", [Semver(version)]) => Int(version.patch as i64),
        ("format.named", [Text(name)]) => Value::some(Value::Format(format(name)?.0)),
        (_, []) if name.starts_with("format.") => {
            Value::Format(format(&name["format.".len()..])?.0)
        }
        (".validate", [Value::Format(name), Text(text)]) if format(name)?.1(text) => {
            Value::Optional(None)
        }
        // Kubernetes' own words for the fault are not known here.
        (".validate", [Value::Format(_), Text(_)]) => Value::some(Value::Unknown),
        _ => return Ok(None),
    }))
}

fn required<'a>(kind: &str, parsed: Option<Value<'a>>) -> Evaluated<'a> {
    parsed.map_or_else(
        || fails(format!("`{kind}` gets a text that is not one")),
        Ok,
    )
}

/// `None` if Kubernetes refuses the text.
fn parse<'a>(kind: &str, text: &str, options: &[Value]) -> Evaluated<'a, Option<Value<'a>>> {
    // An IPv4 address written as IPv6 is refused.
    let is_plain = |address: &IpAddr| address.to_canonical() == *address;
    Ok(match (kind, options) {
        ("url", _) => {
            let is_absolute = net::parse_url(text)
                .is_some_and(|url| !url.scheme.is_empty() || text.starts_with('/'));
            is_absolute.then(|| Value::Url(text.into()))
        }
        ("ip", _) => text.parse().ok().filter(is_plain).map(Value::Ip),
        ("cidr", _) => Cidr::parse_strictly(text)
            .filter(|range| is_plain(&range.address))
            .map(Value::Cidr),
        ("quantity", _) if duration::is_quantity(text) => {
            Some(Value::Quantity(billionths(text).ok_or(Stop::Unknown)?))
        }
        ("semver", [Value::Bool(true)]) => {
            version::tolerant(text).map(|version| Value::Semver(Rc::new(version)))
        }
        ("semver", _) => Version::parse(text)
            .ok()
            .map(|version| Value::Semver(Rc::new(version))),
        _ => None,
    })
}

fn is_link_local(address: IpAddr) -> bool {
    match address {
        IpAddr::V4(address) => address.is_link_local(),
        IpAddr::V6(address) => address.is_unicast_link_local(),
    }
}

/// Each part is as it is written: a default port stays, and an empty path is empty.
fn url_part(getter: &str, text: &str) -> Option<String> {
    let url = net::parse_url(text)?;
    let (name, port) = match url.host.rsplit_once(':') {
        Some((name, port)) if !port.ends_with(']') => (name, port),
        _ => (url.host, ""),
    };
    let part = match getter {
        ".getScheme" => &url.scheme,
        ".getHost" => url.host,
        ".getHostname" => name.trim_matches(['[', ']']),
        ".getPort" => port,
        _ => {
            let address = text.split(['?', '#']).next()?;
            let path = if url.scheme.is_empty() {
                address
            } else {
                address
                    .split_once("://")?
                    .1
                    .trim_start_matches(|c| c != '/')
            };
            let needs_no_escape =
                |c: char| c.is_ascii_alphanumeric() || "-._~/%:@&=+$,;".contains(c);
            path.chars().all(needs_no_escape).then_some(path)?
        }
    };
    Some(part.to_owned())
}

/// `None` for a quantity that is too large or too fine to be counted so.
fn billionths(text: &str) -> Option<i128> {
    let (number, suffix) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
    let (whole, fraction) = number.split_once('.').unwrap_or((number, ""));
    let mut amount: i128 = format!("{whole}{fraction}").parse().ok()?;
    let mut exponent = 9 - i32::try_from(fraction.len()).ok()?;
    if let Some(position) = ["Ki", "Mi", "Gi", "Ti", "Pi", "Ei"]
        .iter()
        .position(|known| *known == suffix)
    {
        amount = amount.checked_mul(1 << (10 * (position + 1)))?;
    } else if let Some(position) = ["n", "u", "m", "", "k", "M", "G", "T", "P", "E"]
        .iter()
        .position(|known| *known == suffix)
    {
        exponent += 3 * (position as i32 - 3);
    } else {
        exponent = exponent.checked_add(suffix[1..].parse().ok()?)?;
    }
    amount.checked_mul(10_i128.checked_pow(exponent.try_into().ok()?)?)
}
