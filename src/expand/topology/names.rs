//! The names that the topology controller generates.

use crate::grammar::version::Release;
use crate::template::{self, Data, Functions};
use crate::view::{Class, Layout, Slot, Worker};
use crate::yaml::Node;

/// Stands for the random part of a generated name.
const RANDOM: &str = "${RANDOM}";

pub struct Names<'a> {
    pub class: Class<'a>,
    pub cluster: &'a str,
    pub capi: Release,
}

impl Names<'_> {
    /// Of the object that is made from a template.
    pub fn of_part(&self, slot: Slot, entry: Option<Worker>) -> String {
        let template = match slot {
            Slot::Infrastructure => {
                Layout::Class.at(self.class.0.spec(), "infrastructure.naming.template")
            }
            Slot::ControlPlane => {
                Layout::ClassPart.at(self.class.control_plane(), "naming.template")
            }
            _ => return self.standard(entry),
        };
        self.generate(template.text().ok(), None)
    }

    pub fn of_pool(&self, entry: Worker) -> String {
        let template = self.class.worker_for(entry).and_then(|worker| {
            Layout::ClassWorker
                .at(worker.field, "naming.template")
                .text()
        });
        self.generate(template.ok(), Some(entry))
    }

    fn standard(&self, entry: Option<Worker>) -> String {
        match entry {
            Some(entry) => format!("{}-{}-{RANDOM}", self.cluster, entry_name(entry)),
            None => format!("{}-{RANDOM}", self.cluster),
        }
    }

    fn generate(&self, template: Option<&str>, entry: Option<Worker>) -> String {
        let Some(text) = template.filter(|text| !text.is_empty()) else {
            return self.standard(entry);
        };
        let span = self.class.0.root.span;
        let mut values = Node::map(Vec::new(), span);
        values.set("cluster.name", Node::string(self.cluster, span));
        values.set("random", Node::string(RANDOM, span));
        if let Some(entry) = entry {
            values.set_keys(
                &[entry.kind.builtin(), "topologyName"],
                Node::string(entry_name(entry), span),
            );
        }
        let name = template::parse(text, Functions::Standard)
            .and_then(|parsed| parsed.render(&Data::new(&values, self.capi)));
        // The rule for naming templates reports those that give no valid name.
        name.ok()
            .filter(|name| is_valid(name))
            .unwrap_or_else(|| "${NAME}".to_owned())
    }
}

fn entry_name(entry: Worker<'_>) -> &str {
    entry.field.get("name").text().unwrap_or_default()
}

/// A longer name is cut, and ends in more random characters.
fn is_valid(name: &str) -> bool {
    let sample = crate::grammar::placeholder::replace(name, |_| "x7k2p".to_owned());
    sample.len() <= 63 && crate::grammar::names::is_dns_name(&sample)
}
