//! Versions of Kubernetes, Cluster API and etcd.

use std::cmp::Ordering;
use std::fmt;
use std::str::FromStr;

pub use semver::Version;

/// A minor release, such as 1.33.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Release {
    pub major: u32,
    pub minor: u32,
}

impl Release {
    pub const fn v1(minor: u32) -> Self {
        Self { major: 1, minor }
    }

    /// The release of `1.33`, `v1.33.4+build` and the like.
    pub fn parse(text: &str) -> Option<Self> {
        let mut parts = text
            .strip_prefix('v')
            .unwrap_or(text)
            .split(['.', '-', '+']);
        Some(Self {
            major: parts.next()?.parse().ok()?,
            minor: parts.next()?.parse().ok()?,
        })
    }

    /// How many minors this release is after `other`; a whole major counts as very many.
    pub fn minors_after(self, other: Self) -> i64 {
        (i64::from(self.major) - i64::from(other.major)) * 1000 + i64::from(self.minor)
            - i64::from(other.minor)
    }

    pub fn next(self) -> Self {
        Self {
            minor: self.minor.saturating_add(1),
            ..self
        }
    }

    pub fn previous(self) -> Self {
        Self {
            minor: self.minor.saturating_sub(1),
            ..self
        }
    }
}

impl fmt::Display for Release {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}.{}", self.major, self.minor)
    }
}

impl FromStr for Release {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        Self::parse(text).ok_or_else(|| format!("`{text}` is not a version; write it like 1.33"))
    }
}

/// A strict semantic version, with or without its `v`.
pub fn strict(text: &str) -> Option<Version> {
    Version::parse(text.strip_prefix('v').unwrap_or(text)).ok()
}

/// A version as Cluster API compares them: leading zeros and a missing patch number pass.
pub fn tolerant(text: &str) -> Option<Version> {
    let text = text.trim().trim_start_matches('v');
    let (numbers, suffix) = text.split_at(text.find(['-', '+']).unwrap_or(text.len()));
    let numbers: Vec<u64> = numbers
        .split('.')
        .map(|number| number.parse().ok())
        .collect::<Option<_>>()?;
    let number = |index| numbers.get(index).unwrap_or(&0);
    let is_whole = numbers.len() == 3 || (numbers.len() < 3 && suffix.is_empty());
    Version::parse(&format!(
        "{}.{}.{}{suffix}",
        number(0),
        number(1),
        number(2)
    ))
    .ok()
    .filter(|_| is_whole)
}

/// Orders two versions as Cluster API does where build tags count: part by part, numbers before
/// words. Two different words have no order.
pub fn compare_with_build(a: &Version, b: &Version) -> Option<Ordering> {
    if a.cmp_precedence(b).is_ne() {
        return Some(a.cmp_precedence(b));
    }
    let [own, other] = [a, b].map(|version| version.build.split_terminator('.'));
    for (a, b) in own.clone().zip(other.clone()) {
        let order = match (a.parse::<u64>(), b.parse::<u64>()) {
            (Ok(a), Ok(b)) => a.cmp(&b),
            (Ok(_), Err(_)) => Ordering::Less,
            (Err(_), Ok(_)) => Ordering::Greater,
            _ if a == b => Ordering::Equal,
            _ => return None,
        };
        if order.is_ne() {
            return Some(order);
        }
    }
    Some(own.count().cmp(&other.count()))
}

/// Three numbers and any suffix of letters, digits and `-_.+`: what Cluster API admitted before 1.14.
pub fn is_loose(text: &str) -> bool {
    let is_number = |part: &str| {
        !part.is_empty()
            && part.bytes().all(|byte| byte.is_ascii_digit())
            && (part == "0" || !part.starts_with('0'))
    };
    let mut parts = text.strip_prefix('v').unwrap_or(text).splitn(3, '.');
    parts.next().is_some_and(is_number)
        && parts.next().is_some_and(is_number)
        && parts.next().is_some_and(|rest| {
            rest.starts_with(|c: char| c.is_ascii_digit())
                && rest
                    .chars()
                    .all(|c| c.is_ascii_alphanumeric() || "-_.+".contains(c))
        })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_three_readings_differ() {
        let read = |text| {
            (
                strict(text).is_some(),
                tolerant(text).is_some(),
                is_loose(text),
            )
        };
        assert_eq!(read("v1.33.4-rc.1+x"), (true, true, true));
        assert_eq!(read("v1.33.04"), (false, true, true));
        assert_eq!(read("v1.33.4.1"), (false, false, true));
        assert_eq!(read("1.33"), (false, true, false));
    }
}
