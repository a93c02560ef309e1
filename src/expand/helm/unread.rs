//! Keys in a user's values that no template reads. Helm passes over them without a word.
//!
//! A key counts as read if this run read it, or if the text of any branch could.

use super::chart::Chart;
use super::values::{Scoped, is_helms_own};
use crate::grammar::spelling::nearest;
use crate::model::{Finding, Message, RuleId, Severity};
use crate::template::{Mentions, Usage, Value};
use crate::yaml::{Entry, Marks, Node};

/// `other_reader` is a text that may read the same values.
pub fn keys(
    written: &[Node],
    scoped: &Scoped,
    mentions: &Mentions,
    other_reader: Option<&str>,
) -> Vec<Finding> {
    let mut search = Search {
        mentions,
        written,
        other_reader: other_reader.unwrap_or_default(),
        top: scoped.chart,
        findings: Vec::new(),
    };
    for root in written {
        search.chart(root, scoped);
    }
    search.findings
}

struct Search<'a> {
    mentions: &'a Mentions,
    written: &'a [Node],
    top: &'a Chart,
    other_reader: &'a str,
    findings: Vec<Finding>,
}

/// One map of the user's, and what is known of its place.
#[derive(Clone)]
struct Level<'a> {
    chart: &'a Chart,
    merged: Value,
    /// The same map among the chart's defaults.
    defaults: Option<&'a Node>,
    /// Its name, if templates reach it only by chains such as `.Values.a.b`.
    chain: Option<&'a str>,
}

impl<'a> Search<'a> {
    fn chart(&mut self, root: &'a Node, scoped: &Scoped<'a>) {
        let chart = scoped.chart;
        let level = Level {
            chart,
            merged: scoped.values.clone(),
            defaults: chart.defaults.first(),
            chain: Some("Values").filter(|name| self.mentions.only_steps_through(name)),
        };
        for entry in root.entries().filter(|entry| !is_helms_own(&entry.key)) {
            let mut subcharts = scoped.subcharts.iter();
            if let Some(subchart) = subcharts.find(|it| it.chart.name == entry.key) {
                // The parent may read its subchart's values too.
                if !self.mentions.has_word(&entry.key) && !is_used_whole(&scoped.values) {
                    self.chart(&entry.value, subchart);
                }
            } else if chart.dependencies.iter().all(|it| it.key != entry.key) {
                self.entry(entry, &level);
            }
        }
    }

    fn entry(&mut self, entry: &'a Entry, level: &Level<'a>) {
        let Some(map) = level.merged.as_map().map(|map| map.borrow()) else {
            return;
        };
        let (key, usage) = (entry.key.as_str(), map.usage.get());
        let Some(slot) = map.entries.get(key).filter(|_| usage != Usage::Whole) else {
            return;
        };
        let is_mentioned = match level.chain {
            Some(name) => self.mentions.steps_from(name).any(|field| field == key),
            None => self.mentions.has_word(key),
        };
        let default = level.defaults.and_then(|defaults| defaults.entry(key));
        if slot.is_read.get() || usage == Usage::EachKey || is_mentioned {
            let inner = Level {
                chart: level.chart,
                merged: slot.value.clone(),
                defaults: default.map(|default| &default.value),
                chain: level
                    .chain
                    .map(|_| key)
                    .filter(|key| self.mentions.only_steps_through(key)),
            };
            return entry
                .value
                .entries()
                .for_each(|child| self.entry(child, &inner));
        }
        if default.is_some() || self.has_another_use(entry, level.chart) {
            return;
        }
        let defaults = level.defaults.into_iter().flat_map(Node::entries);
        let fields = level
            .chain
            .into_iter()
            .flat_map(|name| self.mentions.steps_from(name));
        let asked = map.asked_for.borrow();
        let names = defaults.map(|it| it.key.as_str()).chain(fields);
        let near = nearest(key, names.chain(asked.iter().map(|it| it.as_str())));
        // Unless every use of the map is in view, a branch that is off may take all of it.
        if level.chain.is_some() || (usage == Usage::SomeKeys && near.is_some()) {
            self.report(entry, near);
        }
    }

    /// An anchor, a word for the schema or a condition, or a value that another's template reads.
    fn has_another_use(&self, entry: &Entry, chart: &Chart) -> bool {
        fn holds_anchor(node: &Node) -> bool {
            node.marks.has(Marks::ANCHOR) || node.children().any(holds_anchor)
        }
        fn is_in_a_template(key: &str, node: &Node) -> bool {
            node.text()
                .is_some_and(|text| text.contains("{{") && text.contains(key))
                || node.children().any(|child| is_in_a_template(key, child))
        }
        let key = entry.key.as_str();
        let mut trees = self
            .written
            .iter()
            .chain(&chart.defaults)
            .chain(&self.top.defaults);
        let conditions = self.top.dependencies.iter();
        let mut conditions = conditions.filter_map(|it| it.entry.text_at("condition"));
        entry.key_is_unknown()
            || self.other_reader.contains(key)
            || holds_anchor(&entry.value)
            || chart.schema.as_ref().is_some_and(|it| it.mentions(key))
            || conditions.any(|condition| condition.contains(key))
            || trees.any(|tree| is_in_a_template(key, tree))
    }

    fn report(&mut self, entry: &Entry, near: Option<&str>) {
        let help = match near {
            Some(near) => format!("did you mean `{near}`?"),
            None => "delete it, or move it to where the chart reads it".to_owned(),
        };
        let fault = format!("no template of the chart reads `{}`", entry.key);
        let message = Message::of_fault("unread", fault, help).so("it has no effect");
        let (rule, span) = (RuleId::HELM_UNREAD_VALUE, entry.key_span);
        self.findings
            .push(Finding::at_span(rule, Severity::Warning, span, message));
    }
}

fn is_used_whole(values: &Value) -> bool {
    let map = values.as_map();
    map.is_some_and(|map| map.borrow().usage.get() >= Usage::EachKey)
}
