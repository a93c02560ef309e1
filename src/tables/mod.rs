//! The facts under `rules/tables`, embedded in the binary and parsed only when first needed.
//! A user's CRDs load into the same shape.

mod catalog;
pub mod components;
mod fields;
pub mod management;
pub mod moves;
mod openapi;
pub mod providers;
mod releases;
pub mod retired;
mod shape;
pub mod stored;
pub mod support;

pub use catalog::{Catalog, Crd, Served};
pub use fields::{
    newest_release, newest_shape, node_document_shape, node_file_releases, node_file_shape,
    oldest_cluster_api, tables_of, talos_shape,
};
pub use openapi::from_openapi;
pub use providers::ProviderVersions;
pub use releases::Releases;
pub use shape::{Format, Property, Shape, Type};

use crate::grammar::version::{self, Version};

/// The rows of a table, without comments and blank lines.
fn rows(table: &'static str) -> impl Iterator<Item = &'static str> + Clone {
    table
        .lines()
        .filter(|line| !line.is_empty() && !line.starts_with('#'))
}

/// The CoreDNS versions that Cluster API can migrate between, oldest first.
pub fn coredns_versions() -> Vec<Version> {
    rows(include_str!("../../rules/tables/coredns.txt"))
        .filter(|row| !row.starts_with("last "))
        .flat_map(str::split_whitespace)
        .filter_map(version::strict)
        .collect()
}

/// The newest of those that a Cluster API release knows, if it gets no more patches.
pub fn last_coredns_version(capi: version::Release) -> Option<Version> {
    let start = format!("last {capi} ");
    rows(include_str!("../../rules/tables/coredns.txt"))
        .find_map(|row| version::strict(row.strip_prefix(&start)?))
}

/// The names that a kubeadm command accepts in `skipPhases`.
pub fn kubeadm_phases(command: &str) -> Vec<String> {
    let own = rows(include_str!("../../rules/tables/kubeadm-phases.txt"))
        .filter_map(|row| row.strip_prefix(command)?.strip_prefix(' '));
    let names = |row: &'static str| {
        let (phase, parts) = row.split_once(' ').unwrap_or((row, ""));
        parts
            .split_whitespace()
            .map(move |part| format!("{phase}/{part}"))
            .chain([phase.to_owned()])
    };
    own.flat_map(names).collect()
}
