//! The JSON report. Scripts depend on these fields: add to them, and never rename or remove one.

use std::io::{self, Write};

use serde::Serialize;

use super::statistics::{self, Cause};
use crate::diagnostics::{Diagnostic, Report};
use crate::model::Severity;
use crate::model::{Assumed, CLUSTER_API, Evidence};

#[derive(Serialize)]
struct Document<'a> {
    version: u32,
    findings: Vec<Finding<'a>>,
    summary: Summary,
}

#[derive(Serialize)]
struct Statistics<'a> {
    version: u32,
    statistics: Vec<Cause<'a>>,
    summary: Summary,
}

#[derive(Serialize)]
pub(super) struct Finding<'a> {
    rule: &'a str,
    severity: &'a str,
    message: &'a str,
    help: &'a str,
    doubt: Option<&'a str>,
    file: &'a str,
    line: usize,
    column: usize,
    end_line: usize,
    end_column: usize,
    object: Option<Object<'a>>,
    path: Option<&'a str>,
    related: Vec<Related<'a>>,
    fixable: bool,
    not_fixed: Option<&'a str>,
    fingerprint: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    release: Option<String>,
}

#[derive(Serialize)]
struct Object<'a> {
    #[serde(rename = "apiVersion")]
    api_version: &'a str,
    kind: &'a str,
    namespace: Option<&'a str>,
    name: Option<&'a str>,
}

#[derive(Serialize)]
struct Related<'a> {
    file: &'a str,
    line: usize,
    column: usize,
    message: &'a str,
}

#[derive(Serialize)]
struct Summary {
    files: usize,
    checked: usize,
    skipped: usize,
    errors: usize,
    warnings: usize,
    suppressed: usize,
    baselined: usize,
    mended: usize,
    unknown_values: usize,
    unresolved_references: usize,
    skipped_cel_rules: usize,
    deprecated_objects: usize,
    compared: usize,
    unused_patches: usize,
    releases: Vec<Release>,
    provider_releases: Vec<Release>,
}

#[derive(Serialize)]
struct Release {
    product: &'static str,
    release: String,
    source: &'static str,
    file: Option<String>,
    oldest: Option<String>,
}

fn release(assumed: &Assumed) -> Release {
    let (source, file, oldest) = match &assumed.evidence {
        Evidence::Given => ("given", None, Some(assumed.release)),
        Evidence::Pinned(file) => ("pinned", Some(file.clone()), Some(assumed.release)),
        Evidence::Range(oldest) => ("newest", None, *oldest),
    };
    Release {
        product: assumed.product,
        release: assumed.release.to_string(),
        source,
        file,
        oldest: oldest.map(|release| release.to_string()),
    }
}

fn summary(report: &Report) -> Summary {
    let counts = &report.summary;
    let assumed = counts.assumed().into_iter().map(release);
    let (releases, provider_releases) = assumed.partition(|at| at.product == CLUSTER_API);
    Summary {
        files: counts.files,
        checked: counts.checked,
        skipped: counts.skipped.len(),
        errors: report.count(Severity::Error),
        warnings: report.count(Severity::Warning),
        suppressed: counts.suppressed,
        baselined: counts.baselined,
        mended: counts.mended,
        unknown_values: counts.unknown_values,
        unresolved_references: counts.unresolved.len(),
        skipped_cel_rules: counts.skipped_cel_rules,
        deprecated_objects: counts.deprecated,
        compared: counts.compared.unwrap_or(0),
        unused_patches: counts.fragments,
        releases,
        provider_releases,
    }
}

pub fn write_statistics(out: &mut dyn Write, report: &Report) -> io::Result<()> {
    let statistics = Statistics {
        version: 1,
        statistics: statistics::causes(report),
        summary: summary(report),
    };
    super::write_json(out, &statistics)
}

pub fn write(out: &mut dyn Write, report: &Report) -> io::Result<()> {
    super::write_json(
        out,
        &Document {
            version: 1,
            findings: report.diagnostics.iter().map(finding).collect(),
            summary: summary(report),
        },
    )
}

pub(super) fn finding(diagnostic: &Diagnostic) -> Finding<'_> {
    let location = &diagnostic.location;
    let related = diagnostic.related.iter();
    Finding {
        rule: diagnostic.rule.as_str(),
        severity: diagnostic.severity.name(),
        message: &diagnostic.message,
        help: &diagnostic.help,
        doubt: diagnostic.doubt.as_deref(),
        file: &location.file,
        line: location.start.line,
        column: location.start.column,
        end_line: location.end.line,
        end_column: location.end.column,
        object: diagnostic.object.as_ref().map(|object| Object {
            api_version: &object.api_version,
            kind: &object.kind,
            namespace: object.namespace.as_deref(),
            name: object.name.as_deref(),
        }),
        path: diagnostic.path.as_deref(),
        related: related
            .map(|(place, message)| Related {
                file: &place.file,
                line: place.start.line,
                column: place.start.column,
                message,
            })
            .collect(),
        fixable: !diagnostic.edits.is_empty(),
        not_fixed: diagnostic.not_fixed,
        fingerprint: &diagnostic.fingerprint,
        release: diagnostic.release.map(|release| release.to_string()),
    }
}
