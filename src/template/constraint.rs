//! The version constraints of sprig's `semverCompare`.

use crate::grammar::version::{self, Release, Version};

const OPERATORS: [&str; 12] = [
    "", "=", "!=", ">", "<", ">=", "=>", "<=", "=<", "~", "~>", "^",
];

/// A version that may leave out its patch and minor, whatever its suffix.
pub fn parse(text: &str) -> Option<Version> {
    let (numbers, suffix) = text.split_at(text.find(['-', '+']).unwrap_or(text.len()));
    version::strict(&format!("{}{suffix}", version::tolerant(numbers)?))
}

struct Bound<'a> {
    operator: &'a str,
    /// With a zero for each number that is left out or is a wildcard.
    version: Version,
    /// How many of the three numbers are given.
    given: usize,
}

/// `None` for a constraint that this does not understand.
pub fn allows(constraint: &str, version: &Version, capi: Release) -> Option<bool> {
    let mut is_allowed = false;
    for alternative in constraint.split("||") {
        let bounds = bounds(alternative)?;
        // A prerelease meets only a bound that has one. From the library of 1.12, one in the range will do.
        let range_admits =
            capi >= Release::v1(12) && bounds.iter().any(|bound| !bound.version.pre.is_empty());
        is_allowed |= bounds.iter().all(|bound| {
            let is_exact_exclusion =
                capi < Release::v1(12) && bound.operator == "!=" && bound.given == 3;
            (version.pre.is_empty()
                || range_admits
                || !bound.version.pre.is_empty()
                || is_exact_exclusion)
                && bound.holds(version)
        });
    }
    Some(is_allowed)
}

fn bounds(range: &str) -> Option<Vec<Bound<'_>>> {
    let mut bounds: Vec<Bound> = Vec::new();
    let mut operator = "";
    for word in range.split([',', ' ']).filter(|word| !word.is_empty()) {
        if word == "-" {
            bounds.last_mut()?.operator = ">=";
            operator = "<=";
            continue;
        }
        let (mark, text) =
            word.split_at(word.find(|c| !"<>=!~^".contains(c)).unwrap_or(word.len()));
        if !mark.is_empty() {
            operator = mark;
        }
        if !text.is_empty() {
            bounds.push(Bound::new(std::mem::take(&mut operator), text)?);
        }
    }
    (!bounds.is_empty() && operator.is_empty()).then_some(bounds)
}

impl<'a> Bound<'a> {
    fn new(operator: &'a str, text: &str) -> Option<Self> {
        let (numbers, suffix) = text.split_at(text.find(['-', '+']).unwrap_or(text.len()));
        let given: Vec<&str> = numbers
            .split('.')
            .take_while(|number| !["x", "X", "*"].contains(number))
            .collect();
        let numbers = if given.is_empty() {
            "0".to_owned()
        } else {
            given.join(".")
        };
        let version = parse(&format!("{numbers}{suffix}"))?;
        OPERATORS.contains(&operator).then_some(Self {
            operator,
            version,
            given: given.len(),
        })
    }

    fn holds(&self, version: &Version) -> bool {
        let bound = &self.version;
        let order = version.cmp_precedence(bound);
        let numbers = |version: &Version| [version.major, version.minor, version.patch];
        let first = |count: usize| numbers(version)[..count].cmp(&numbers(bound)[..count]);
        match (self.operator, self.given) {
            (">=" | "=>", _) => order.is_ge(),
            ("<", _) => order.is_lt(),
            (">", 1 | 2) => first(self.given).is_gt(),
            (">", _) => order.is_gt(),
            ("<=" | "=<", 3) => order.is_le(),
            ("<=" | "=<", given) => first(if given == 1 { 1 } else { 2 }).is_le(),
            ("!=", 1) => first(1).is_ne(),
            ("!=", 2) => first(2).is_ne() || version.pre != bound.pre,
            ("!=", _) => order.is_ne(),
            ("" | "=", 3) => order.is_eq(),
            ("^", given) if bound.major > 0 || given == 1 => order.is_ge() && first(1).is_eq(),
            ("^", given) if bound.minor > 0 || given == 2 => order.is_ge() && first(2).is_eq(),
            ("^", _) => order.is_ge() && first(3).is_eq(),
            // What is left is `~`, and `=` with a wildcard.
            (_, 0 | 3) if numbers(bound) == [0; 3] => order.is_ge(),
            (_, given) => order.is_ge() && first(given.min(2)).is_eq(),
        }
    }
}
