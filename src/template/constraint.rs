//! The version constraints of sprig's `semverCompare`.

use semver::VersionReq;

use crate::grammar::version::{self, Version};

/// `None` for a constraint that this does not understand.
pub fn allows(constraint: &str, version: &Version) -> Option<bool> {
    let mut any = false;
    for alternative in constraint.split("||") {
        let mut all = true;
        let mut operator = "";
        for word in alternative
            .split([',', ' '])
            .filter(|word| !word.is_empty())
        {
            let (mark, bound) =
                word.split_at(word.find(|c| !"<>=!~^".contains(c)).unwrap_or(word.len()));
            operator = if mark.is_empty() { operator } else { mark };
            if !bound.is_empty() {
                all &= holds(
                    std::mem::take(&mut operator),
                    bound.trim_start_matches('v'),
                    version,
                )?;
            }
        }
        any |= all;
    }
    Some(any)
}

fn holds(operator: &str, bound: &str, version: &Version) -> Option<bool> {
    let (numbers, prerelease) = bound.split_once('-').unwrap_or((bound, ""));
    if prerelease.is_empty() {
        // A prerelease meets only a bound that has one; the rest reads as Cargo does.
        let requirement = |operator| VersionReq::parse(&format!("{operator}{bound}")).ok();
        return Some(
            version.pre.is_empty()
                && match operator {
                    "" | "=" => requirement("=")?.matches(version),
                    "!=" => !requirement("=")?.matches(version),
                    _ => requirement(operator)?.matches(version),
                },
        );
    }
    let bound = Version {
        pre: prerelease.parse().ok()?,
        ..version::tolerant(numbers)?
    };
    let order = version.cmp_precedence(&bound);
    match operator {
        ">=" => Some(order.is_ge()),
        "<" => Some(order.is_lt()),
        ">" if numbers.matches('.').count() == 2 => Some(order.is_gt()),
        "<=" if numbers.matches('.').count() == 2 => Some(order.is_le()),
        _ => None,
    }
}
