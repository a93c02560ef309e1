//! The flags, feature gates and admission plugins of each component, by release.

use std::sync::OnceLock;

use rustc_hash::FxHashMap;

use super::releases::Releases;
use crate::grammar::version::Release;

const TABLE: &str = include_str!("../../rules/tables/components.txt");

const NAMES: &str = include_str!("../../rules/tables/names.txt");

/// A list of names, sorted, in which a name may have a row for each span of releases.
pub struct Section {
    name: &'static str,
    table: &'static str,
    /// Its releases, and the text from its first row on.
    head: OnceLock<(Releases, &'static str)>,
    content: OnceLock<Content>,
}

struct Content {
    rows: Vec<Row>,
    first_rows: FxHashMap<&'static str, usize>,
}

#[derive(Clone, Copy, Debug)]
pub struct Row {
    pub name: &'static str,
    facts: &'static str,
    releases: Releases,
}

pub static API_SERVER: Section = Section::new("kube-apiserver");
pub static CONTROLLER_MANAGER: Section = Section::new("kube-controller-manager");
pub static SCHEDULER: Section = Section::new("kube-scheduler");
pub static KUBELET: Section = Section::new("kubelet");
pub static ETCD: Section = Section::new("etcd");
pub static ETCD_GATES: Section = Section::new("etcd-gates");
pub static GATES: Section = Section::new("gates");
pub static KUBEADM_GATES: Section = Section::new("kubeadm-gates");
pub static ADMISSION_PLUGINS: Section = Section::new("admission-plugins");
pub static API_VERSIONS: Section = Section::within(NAMES, "api-versions");
pub static CONTROLLERS: Section = Section::within(NAMES, "controllers");
pub static SCHEDULER_PLUGINS: Section = Section::within(NAMES, "scheduler-plugins");
static DEFAULT_ETCD: Section = Section::new("default-etcd");

impl Section {
    const fn new(name: &'static str) -> Self {
        Self::within(TABLE, name)
    }

    const fn within(table: &'static str, name: &'static str) -> Self {
        Self {
            name,
            table,
            head: OnceLock::new(),
            content: OnceLock::new(),
        }
    }

    fn head(&self) -> (Releases, &'static str) {
        *self.head.get_or_init(|| {
            let header = format!("\nsection {} ", self.name);
            let start = memchr::memmem::find(self.table.as_bytes(), header.as_bytes())
                .map_or(self.table.len(), |at| at + header.len());
            let (releases, rows) = self.table[start..].split_once('\n').unwrap_or_default();
            (Releases::parse(releases), rows)
        })
    }

    fn content(&self) -> &Content {
        self.content.get_or_init(|| {
            let lines = self.head().1.lines();
            let row = |line: &'static str| {
                let (name, facts) = line.split_at(line.find(' ').unwrap_or(line.len()));
                Row {
                    name,
                    facts,
                    releases: Releases::of_row(facts),
                }
            };
            let mut rows: Vec<Row> = lines
                .map_while(|line| line.strip_prefix("  "))
                .map(row)
                .collect();
            rows.sort_by_key(|row| row.name);
            let first_rows = (0..rows.len())
                .rev()
                .map(|at| (rows[at].name, at))
                .collect();
            Content { rows, first_rows }
        })
    }

    /// The releases that the section covers.
    pub fn releases(&self) -> Releases {
        self.head().0
    }

    pub fn rows(&self, name: &str) -> &[Row] {
        let content = self.content();
        let Some(&first) = content.first_rows.get(name) else {
            return &[];
        };
        let rows = &content.rows[first..];
        &rows[..rows.iter().take_while(|row| row.name == name).count()]
    }

    /// The row for `name` in a release, or its newest row if no release is given.
    pub fn row(&self, name: &str, release: Option<Release>) -> Option<Row> {
        self.rows(name)
            .iter()
            .rfind(|row| row.holds_in(release))
            .copied()
    }

    pub fn names(&self, release: Option<Release>) -> impl Iterator<Item = &'static str> + Clone {
        self.content()
            .rows
            .iter()
            .filter(move |row| row.holds_in(release))
            .map(|row| row.name)
    }
}

impl Row {
    pub fn releases(self) -> Releases {
        self.releases
    }

    fn holds_in(self, release: Option<Release>) -> bool {
        release.is_none_or(|release| self.releases().contains(release))
    }

    /// The type of a flag's value.
    pub fn value_type(self) -> &'static str {
        self.facts
            .split_ascii_whitespace()
            .next()
            .unwrap_or_default()
    }

    pub fn has(self, fact: &str) -> bool {
        self.facts.split_ascii_whitespace().any(|word| word == fact)
    }

    /// The value of a `name=value` fact.
    pub fn fact(self, name: &str) -> Option<&'static str> {
        self.facts
            .split_ascii_whitespace()
            .find_map(|word| word.strip_prefix(name)?.strip_prefix('='))
    }
}

/// The etcd version that kubeadm installs with a Kubernetes release.
pub fn default_etcd(kubernetes: Release) -> Option<&'static str> {
    DEFAULT_ETCD
        .names(Some(kubernetes))
        .next()
        .filter(|_| DEFAULT_ETCD.releases().contains(kubernetes))
}
