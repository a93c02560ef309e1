//! Turns a task into a unit of screened objects, and reports what goes wrong on the way.

use std::io;
use std::path::Path;
use std::sync::Arc;

use super::summary::{Skipped, Summary};
use super::task::Task;
use super::workspace::Workspace;
use crate::check::Found;
use crate::check::documents::{from_problem, stray_documents};
use crate::expand::kustomize::{self, Reader};
use crate::limits;
use crate::model::Basis;
use crate::model::RuleId;
use crate::model::{
    Dialect, File, Finding, Kind, Object, Severity, Unchecked, is_cluster_api_group,
};
use crate::rules::{self, Versions};
use crate::scope::Unit;
use crate::source::Span;
use crate::tables::{Catalog, Crd};
use crate::view;
use crate::yaml::Problem;

#[derive(Default)]
pub struct Prepared {
    pub unit: Unit,
    /// Whether each object has a schema.
    pub is_checked: Vec<bool>,
    pub found: Vec<Found>,
    /// The patches that are judged as part of this unit.
    pub applied: Vec<Span>,
    pub summary: Summary,
    pub crds: Vec<Crd>,
    pub files: Vec<Arc<File>>,
    pub unreadable: Option<String>,
}

#[derive(Clone, Copy)]
pub struct Preparer<'a> {
    pub workspace: &'a Workspace<'a>,
    pub catalog: &'a Catalog,
    pub versions: Versions,
}

impl Preparer<'_> {
    pub fn prepare(self, path: &Path, task: Task) -> Prepared {
        let mut prepared = Prepared::default();
        match self.workspace.load(path) {
            Ok(_) if task == Task::Build => self.build(path, &mut prepared),
            Ok(file) => self.read(file, task, &mut prepared),
            Err(error) if error.kind() == io::ErrorKind::FileTooLarge => {
                let message = format!(
                    "this file is larger than {} MiB, so it was not checked",
                    limits::FILE_BYTES >> 20
                );
                let span = Span::new(self.workspace.id(path), 0, 0);
                prepared.found.push(
                    Finding::at_span(
                        RuleId::INPUT_LIMIT,
                        Severity::Error,
                        span,
                        message,
                        "split it, or exclude it",
                    )
                    .into(),
                );
            }
            Err(error) => prepared.unreadable = Some(error.to_string()),
        }
        prepared
    }

    fn build(self, path: &Path, prepared: &mut Prepared) {
        let mut built = kustomize::build(path, self.workspace);
        prepared
            .found
            .extend(built.findings.into_iter().map(Found::from));
        // The files themselves are counted and their API versions reported, once for all builds.
        prepared.is_checked = self.screen(&mut built.unit.objects, Task::Build, prepared);
        self.screen(&mut built.unapplied, Task::Patch, prepared);
        prepared.summary = Summary::default();
        (prepared.unit, prepared.applied, prepared.files) =
            (built.unit, built.applied, built.files);
    }

    fn read(self, file: Arc<File>, task: Task, prepared: &mut Prepared) {
        prepared.files.push(file.clone());
        let skip_file = |summary: &mut Summary, why| {
            summary.skip(Skipped {
                why,
                what: None,
                line: None,
            })
        };
        if file.is_unmarked_utf16() {
            let problem = Problem::syntax(
                Span::new(file.id, 0, 0),
                "this file is UTF-16 without a byte order mark",
                "save it as UTF-8",
            );
            return prepared.found.push(from_problem(&problem).into());
        }
        if !file.may_matter()
            && task != Task::Patch
            && !self
                .catalog
                .groups()
                .iter()
                .any(|group| file.contains(group))
        {
            return skip_file(&mut prepared.summary, Unchecked::Unrelated);
        }
        let is_ours = || file.names_our_api();
        let stream = match file.stream() {
            Ok(stream) => stream,
            Err(why) => {
                return skip_file(
                    &mut prepared.summary,
                    if is_ours() {
                        why.clone()
                    } else {
                        Unchecked::Unrelated
                    },
                );
            }
        };
        let most_problems = if !stream.problems.is_empty() && is_ours() {
            limits::FINDINGS_PER_FILE + 1
        } else {
            0
        };
        prepared.found.extend(
            stream
                .problems
                .iter()
                .take(most_problems)
                .map(|problem| from_problem(problem).into()),
        );
        let (mut objects, others): (Vec<_>, Vec<_>) = file
            .objects()
            .into_iter()
            .partition(|object| is_manifest(object) && object.root.get("sops").is_none());
        for patch in objects.iter_mut().filter(|_| task == Task::Patch) {
            patch.partial = true;
            kustomize::drop_quotes(&mut patch.root);
        }
        if task == Task::Plain && file.contains("$patch") {
            objects
                .iter_mut()
                .for_each(|object| object.partial |= kustomize::has_directive(&object.root));
        }
        if task == Task::Plain {
            prepared.found.extend(
                stray_documents(&objects, &others, &stream.comment_only, &file)
                    .into_iter()
                    .map(Found::from),
            );
        }
        prepared.crds.extend(
            objects
                .iter()
                .filter(|object| task != Task::Patch && is_provider_crd(object, &objects))
                .flat_map(Crd::all_in),
        );
        prepared.is_checked = self.screen(&mut objects, task, prepared);

        let summary = &mut prepared.summary;
        let line = |object: &Object| Some(file.text.line_of(object.root.span.start as usize));
        let unchecked = objects
            .iter()
            .zip(&prepared.is_checked)
            .filter(|(_, is_checked)| !**is_checked)
            .map(|(object, _)| object);
        for object in unchecked.chain(others.iter().filter(|other| other.root.is_map())) {
            let why = match object.dialect {
                _ if object.root.get("sops").is_some() => Unchecked::Encrypted,
                Dialect::Other => Unchecked::Unrelated,
                _ => Unchecked::NoSchema,
            };
            summary.skip(Skipped {
                why,
                what: Some(
                    format!("{} {}", object.kind_name, object.name)
                        .trim()
                        .to_owned(),
                ),
                line: line(object),
            });
        }
        if summary.checked > 0 {
            summary.unknown_values += stream.unknown_values;
        } else if summary.skipped.is_empty() && prepared.found.is_empty() && task != Task::Patch {
            skip_file(summary, Unchecked::Unrelated);
        }
        if task == Task::Base {
            // Nothing shows which overlay's result a reference from outside means.
            objects.iter_mut().for_each(Object::make_opaque);
        }
        prepared.unit = Unit::new(objects, file.is_sound() && task == Task::Plain);
    }

    /// Whether a file that no kustomization names still seems to hold fragments: patches that are left over
    /// or that a script applies, or a test's assertions.
    fn is_placed_like_a_patch(self, path: &Path) -> bool {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let mut folders = path.ancestors().skip(1).take(2);
        folders.clone().any(|folder| folder.ends_with("patches"))
            || ["kustomiz", "assert"]
                .iter()
                .any(|word| name.contains(word))
            || (name.contains("patch")
                && folders.any(|folder| self.workspace.kustomization_in(folder).is_some()))
    }

    fn screen(self, objects: &mut [Object], task: Task, prepared: &mut Prepared) -> Vec<bool> {
        let written = objects
            .iter()
            .find(|object| object.kind == Kind::ClusterConfiguration)
            .map(|cluster| cluster.root().get("kubernetesVersion"));
        let kubernetes = written
            .and_then(|version| view::release(version).ok())
            .or(self.versions.kubernetes);
        // With no kubeadm document beside it, only the component reads its configuration, and it is lenient.
        let is_kubeadm_file = objects
            .iter()
            .any(|object| object.group == "kubeadm.k8s.io");
        let screen = |object: &mut Object| {
            let mut screened =
                rules::validate_schema(object, self.catalog, self.versions, kubernetes);
            let lacks_fields = screened
                .findings
                .iter()
                .any(|finding| finding.rule == RuleId::REQUIRED_FIELD);
            let is_fragment = task == Task::Plain
                && (lacks_fields || object.root.get("spec").is_none())
                && self.is_placed_like_a_patch(&prepared.files[0].path);
            object.partial |= is_fragment;
            screened.findings.retain(|finding| match task {
                Task::Base => [RuleId::API_VERSION, RuleId::UNKNOWN_FIELD].contains(&finding.rule),
                Task::Patch => finding.rule != RuleId::UNKNOWN_KIND,
                Task::Plain | Task::Build => true,
            });
            screened
                .findings
                .truncate((limits::FINDINGS_PER_FILE + 1).saturating_sub(prepared.found.len()));
            for mut finding in screened.findings {
                finding.doubt_if(
                    !is_kubeadm_file
                        && object.kind.is_node_file()
                        && finding.rule == RuleId::UNKNOWN_FIELD,
                    "the component itself only logs an unknown field",
                );
                finding.doubt_if(
                    is_fragment && finding.rule == RuleId::REQUIRED_FIELD,
                    "this seems to be a patch that no kustomization uses",
                );
                // A patch under a `target` may claim any kind, so its builds have the last word.
                let stands_for = (task == Task::Patch && finding.rule != RuleId::API_VERSION)
                    .then_some(object.root.span);
                finding.basis = stands_for.map(|root| (root, Basis::Alone));
                prepared.found.push(Found::new(finding, object));
            }
            prepared.summary.checked += usize::from(screened.is_checked);
            prepared.summary.skipped_cel_rules += screened.skipped_cel_rules;
            let is_deprecated = object.kind.is_cluster_api()
                && object.version == "v1beta1"
                && self.versions.capi.minor >= 11;
            prepared.summary.deprecated += usize::from(is_deprecated);
            screened.is_checked
        };
        objects.iter_mut().map(screen).collect()
    }
}

fn is_manifest(object: &Object) -> bool {
    !object.version.is_empty() || !object.kind_name.is_empty()
}

/// A repository may keep CRDs of all sorts, with samples that are never applied.
fn is_provider_crd(object: &Object, beside: &[Object]) -> bool {
    let group = object
        .root
        .text_at("spec.group")
        .filter(|_| object.kind == Kind::CustomResourceDefinition);
    group.is_some_and(|group| {
        (is_cluster_api_group(group) && !group.starts_with("clusterctl."))
            || beside.iter().any(|other| other.group == group)
    })
}
