//! How much work a schema can ask for. A few lines of `$ref` can stand for billions of checks.

use rustc_hash::FxHashMap;
use serde_json::Value as Json;

use crate::limits;

const REFERENCES: [&str; 3] = ["$ref", "$dynamicRef", "$recursiveRef"];

#[derive(Clone, Copy)]
pub struct Cost {
    /// The number of values, with each reference written out once.
    size: usize,
    /// The references among those that lead back into themselves.
    loops: usize,
}

impl Cost {
    /// `None` if a reference is no JSON pointer into the schema itself.
    pub fn of(schema: &Json) -> Option<Self> {
        let mut counter = Counter {
            root: schema,
            known: FxHashMap::default(),
        };
        counter.of_value(schema, 0)
    }

    /// Each level of the values may go through every loop again.
    pub fn allows(self, values: &Json) -> bool {
        let repeats = self.loops.max(1).saturating_pow(depth_of(values));
        self.size.saturating_mul(repeats) <= limits::CHART_STEPS
    }

    fn add(&mut self, other: Self) {
        self.size = self.size.saturating_add(other.size);
        self.loops = self.loops.saturating_add(other.loops);
    }
}

struct Counter<'a> {
    root: &'a Json,
    known: FxHashMap<&'a str, Cost>,
}

impl<'a> Counter<'a> {
    fn of_value(&mut self, json: &'a Json, depth: usize) -> Option<Cost> {
        if depth > 10 * limits::YAML_DEPTH {
            return None;
        }
        let mut cost = Cost { size: 1, loops: 0 };
        for reference in REFERENCES.iter().filter_map(|key| json.get(key)?.as_str()) {
            cost.add(self.of_reference(reference, depth + 1)?);
        }
        for child in children(json) {
            cost.add(self.of_value(child, depth + 1)?);
        }
        Some(cost)
    }

    fn of_reference(&mut self, reference: &'a str, depth: usize) -> Option<Cost> {
        if let Some(&known) = self.known.get(reference) {
            return Some(known);
        }
        // This is what the target finds if it comes back here.
        self.known.insert(reference, Cost { size: 0, loops: 1 });
        let target = self.root.pointer(reference.strip_prefix('#')?)?;
        let cost = self.of_value(target, depth)?;
        self.known.insert(reference, cost);
        Some(cost)
    }
}

fn children(json: &Json) -> impl Iterator<Item = &Json> {
    let members = json.as_object().into_iter().flat_map(|map| map.values());
    members.chain(json.as_array().into_iter().flatten())
}

fn depth_of(json: &Json) -> u32 {
    children(json).map(|it| depth_of(it) + 1).max().unwrap_or(0)
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn a_schema_that_forks_at_each_level_takes_only_shallow_values() {
        let again = json!({"properties": {"k": {"$ref": "#"}}});
        let cost = Cost::of(&json!({"anyOf": [again, again]})).unwrap();
        let nested = |depth| (0..depth).fold(json!(1), |inner, _| json!({"k": inner}));
        assert!(cost.allows(&nested(5)));
        assert!(!cost.allows(&nested(40)));
    }

    #[test]
    fn a_reference_that_is_no_pointer_has_no_known_cost() {
        assert!(Cost::of(&json!({"$ref": "#anchor"})).is_none());
    }
}
