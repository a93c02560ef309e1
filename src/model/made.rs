//! What is known of a text that a template made.

use std::path::Path;
use std::sync::Arc;

use super::doubt::Doubt;
use super::finding::Finding;
use crate::source::{FileId, SourceMap, Span};

#[derive(Debug, Default)]
pub struct Made {
    pub map: SourceMap,
    /// What asks for the text, such as a release. A finding with no better place starts there.
    pub request: Option<Span>,
    /// Archives and folders that are not the user's to edit. No finding points into one.
    pub foreign: Vec<Arc<Path>>,
    /// The files of values that went in.
    pub values: Vec<FileId>,
    /// Nothing deploys it, so its values are only defaults or a test's.
    pub is_preview: bool,
    /// Its values can be replaced when it is rendered, as Ansible's can with `-e`.
    pub is_overridable: bool,
    /// Those values have left some of the template out.
    pub has_dead_branch: bool,
    /// Why the real text may differ, so that no finding in this one is certain.
    pub doubt: Option<Doubt>,
    /// What went wrong while it was made.
    pub findings: Vec<Finding>,
    /// For each part that is missing from the text, why. The summary counts them.
    pub gaps: Vec<&'static str>,
}

/// The label of a `request`, beside a finding in a template that many share.
pub const IN_THIS_RELEASE: &str = "in this release";
