//! Turns a file or a build into a unit, and reports what goes wrong on the way.

use std::io;
use std::sync::Arc;

use super::deployer::Deployer;
use super::loaded::{Loaded, is_encrypted};
use super::made;
use super::raise::raise;
use super::reader::BuildReader;
use super::role::{self, FileRole};
use super::store::Store;
use super::unit_source::Source;
use crate::check::{Found, documents, doubt};
use crate::expand::kustomize::{self, Reader};
use crate::limits;
use crate::model::{
    Basis, Dialect, Doubt, File, Finding, Kind, Message, Object, RuleId, Severity, Summary,
    Unchecked,
};
use crate::rules::{self, Versions};
use crate::scope::Unit;
use crate::source::Span;
use crate::tables::Catalog;
use crate::view;

#[derive(Clone, Copy)]
pub struct Loader<'a> {
    pub store: &'a Store<'a>,
    pub catalog: &'a Catalog,
}

impl Loader<'_> {
    /// A unit whose objects have been held against their schemas, and are ready for the rules.
    pub fn load(self, source: &Source) -> Loaded {
        let mut loaded = self.read(source);
        self.validate_schemas(&mut loaded, *source.versions);
        loaded
    }

    /// A unit that is good for its outline.
    pub fn read(self, source: &Source) -> Loaded {
        let mut loaded = Loaded::new(source.role);
        match (self.store.open(source.id), source.role) {
            _ if source.is_made_up() => self.build(source, &mut loaded),
            (Ok(_), FileRole::Build) => self.build(source, &mut loaded),
            (Ok(file), FileRole::Unapplied(what)) if file.names_our_api() => {
                loaded.skip_file(Unchecked::Unapplied(what))
            }
            (Ok(_), FileRole::Unapplied(_)) => loaded.skip_file(Unchecked::Unrelated),
            (Ok(file), _) => self.read_file(file, source, &mut loaded),
            (Err(error), _) if error.kind() == io::ErrorKind::FileTooLarge => {
                let message = format!(
                    "this file is larger than {} MiB, so it was not checked",
                    limits::FILE_BYTES >> 20
                );
                let (rule, span) = (RuleId::INPUT_LIMIT, Span::new(source.id, 0, 0));
                loaded.report([Finding::at_span(
                    rule,
                    Severity::Error,
                    span,
                    Message::new("file-size", message, "split it, or exclude it"),
                )]);
            }
            (Err(error), _) => loaded.unreadable = Some(error.to_string()),
        }
        if let Some(release) = source.versions.raised_to {
            for object in &mut loaded.unit.objects {
                raise(object, release);
            }
        }
        loaded
    }

    fn build(self, source: &Source, loaded: &mut Loaded) {
        let Some(build) = &source.build else {
            return;
        };
        let mut built = build.run(&BuildReader::new(self.store, &source.path));
        as_deployed(&mut built.findings, &source.deployers);
        loaded.filled = built.filled;
        for finding in &mut built.findings {
            super::generated::weigh_missing_file(finding, self.store);
        }
        loaded.report(built.findings);
        // The build has the last word on its patches, and on each base whose result it knows.
        let known = built
            .unit
            .objects
            .iter()
            .filter(|object| object.spec().is_set().is_ok() || !object.partial);
        let roots = known.map(Object::written_at).chain(built.applied);
        loaded.checked.covered = roots.map(|root| (root, Basis::Built)).collect();
        loaded.unit = built.unit;
        if let Some(excerpt) = &build.excerpt {
            // The script or the play may apply others too.
            loaded.unit.is_whole = false;
            for object in &mut loaded.unit.objects {
                object.partial |= excerpt.is_partial;
            }
        }
        loaded.files = built.files;
        loaded.loose_patches = built.unapplied;
        if let Some(text) = loaded.made_text().cloned() {
            for gap in made::gaps(&text) {
                loaded.skip_file(Unchecked::Unmade(gap));
            }
            loaded.summary.unknown_values = text.stream().map_or(0, |stream| stream.unknown_values);
        }
    }

    fn read_file(self, file: Arc<File>, source: &Source, loaded: &mut Loaded) {
        loaded.files.push(file.clone());
        let has_crd_group = || {
            self.catalog
                .groups()
                .iter()
                .any(|group| file.contains(group))
        };
        if !self.store.matters(&file) && loaded.role != FileRole::Patch && !has_crd_group() {
            return loaded.skip_file(Unchecked::Unrelated);
        }
        self.store.parse(&file);
        let stream = match file.stream() {
            Ok(stream) => stream,
            Err(why) if file.names_our_api() => return loaded.skip_file(why.clone()),
            Err(_) => return loaded.skip_file(Unchecked::Unrelated),
        };
        if !stream.problems.is_empty() && file.names_our_api() {
            loaded.report(stream.problems.iter().map(documents::from_problem));
        }
        let mut objects = file.objects();
        for object in objects.iter_mut().filter(|object| is_encrypted(object)) {
            if let Some(plain) = object.clone().decrypted() {
                *object = plain;
            }
        }
        let others: Vec<_> = objects
            .extract_if(.., |object| !is_manifest(object))
            .collect();
        loaded.report(objects.iter().filter_map(documents::swallowed_object));
        let lacks_fields = |object: &Object| self.lacks_fields(object, *source.versions);
        let is_placed_like_a_patch = || {
            source.is_in_folder_of_patches
                || role::is_named_like_a_patch(&file.path, self.store.files)
        };
        if loaded.role == FileRole::Manifest
            && role::is_fragment(&file, &objects, is_placed_like_a_patch(), &lacks_fields)
        {
            loaded.role = FileRole::Fragment;
        }
        if loaded.role == FileRole::Manifest {
            loaded.report(documents::stray_documents(
                &objects,
                &others,
                &stream.comment_only,
                &file,
            ));
        }
        for object in &mut objects {
            object.partial |= source.overlaid_kinds.contains(&object.kind_name);
        }
        if loaded.role.is_partial() {
            for patch in &mut objects {
                patch.partial = true;
                kustomize::drop_quotes(&mut patch.root);
            }
        }
        for other in others.iter().filter(|other| other.root.is_map()) {
            loaded.skip_object(other);
        }
        loaded.summary.unknown_values = stream.unknown_values;
        loaded.unit = Unit::new(
            objects,
            file.is_sound() && loaded.role == FileRole::Manifest,
        );
    }

    fn lacks_fields(self, object: &Object, versions: Versions) -> bool {
        let validated = rules::validate_schema(&mut object.clone(), self.catalog, versions, None);
        let lacks_spec = object.dialect != Dialect::Other
            && !object.kind.is_node_file()
            && object.root.get("spec").is_none();
        lacks_spec
            || validated
                .findings
                .iter()
                .any(|finding| finding.rule == RuleId::REQUIRED_FIELD)
    }

    pub fn validate_schemas(self, loaded: &mut Loaded, versions: Versions) {
        let mut objects = std::mem::take(&mut loaded.unit.objects);
        self.validate(&mut objects, loaded.role, versions, loaded);
        let mut patches = std::mem::take(&mut loaded.loose_patches);
        self.validate(&mut patches, FileRole::Patch, versions, loaded);
        if loaded.role == FileRole::Build && loaded.made_text().is_none() {
            // The files themselves are counted, once for all builds.
            loaded.summary = Summary::default();
        } else if !loaded.files.is_empty() {
            count(&objects, versions, loaded);
        }
        if loaded.role == FileRole::Base {
            // Only a build shows what a reference from outside will find.
            for base in &mut objects {
                base.make_opaque();
                base.is_base = true;
            }
        }
        loaded.unit.objects = objects;
    }

    fn validate(
        self,
        objects: &mut [Object],
        role: FileRole,
        versions: Versions,
        loaded: &mut Loaded,
    ) {
        let cluster = objects
            .iter()
            .find(|object| object.kind == Kind::ClusterConfiguration);
        let written =
            cluster.and_then(|cluster| view::release(cluster.root().get("kubernetesVersion")).ok());
        let kubernetes = written.or(versions.kubernetes);
        let is_kubeadm_file = objects
            .iter()
            .any(|object| object.group == "kubeadm.k8s.io");
        for object in objects {
            let validated = rules::validate_schema(object, self.catalog, versions, kubernetes);
            loaded.summary.skipped_cel_rules += validated.skipped_cel_rules;
            for mut finding in validated.findings {
                if !holds_alone(finding.rule, role) || loaded.checked.is_full() {
                    continue;
                }
                let is_lenient = object.kind.is_node_file()
                    && !is_kubeadm_file
                    && finding.rule == RuleId::UNKNOWN_FIELD;
                finding.doubt_if(is_lenient, Doubt::OnlyLogged);
                if [RuleId::REQUIRED_FIELD, RuleId::WRONG_TYPE].contains(&finding.rule)
                    && let Ok(file) = self.store.open(finding.span.file)
                {
                    doubt::weigh_blank(&mut finding, &file);
                }
                // An overlay may mend a base, and a patch under a `target` may claim any kind.
                if role == FileRole::Base
                    || (role == FileRole::Patch && finding.rule != RuleId::API_VERSION)
                {
                    finding.basis = Some((object.root.span, Basis::Alone));
                }
                loaded.checked.found.push(Found::new(finding, object));
            }
        }
    }
}

/// No script can mend a build that a deployer makes from the files as they are committed.
fn as_deployed(findings: &mut Vec<Finding>, deployers: &[Arc<Deployer>]) {
    let is_told = |finding: &Finding| {
        deployers
            .iter()
            .flat_map(|own| &own.faults)
            .any(|told| told.span == finding.span)
    };
    findings.retain(|finding| finding.rule != RuleId::KUSTOMIZE_BUILD || !is_told(finding));
    let is_certain = deployers.iter().any(|own| own.reads_this_branch);
    for finding in findings {
        if finding.rule == RuleId::KUSTOMIZE_BUILD && is_certain {
            finding.severity = Severity::Error;
        }
        finding.doubt_if(
            finding.rule == RuleId::FLUX_BUILD && !is_certain,
            Doubt::SourceMayDiffer,
        );
    }
}

/// Whether a fault of this kind is one whatever is merged with the file.
fn holds_alone(rule: RuleId, role: FileRole) -> bool {
    match role {
        FileRole::Base => rule == RuleId::API_VERSION || rule == RuleId::UNKNOWN_FIELD,
        FileRole::Patch => rule != RuleId::UNKNOWN_KIND,
        _ => true,
    }
}

fn count(objects: &[Object], versions: Versions, loaded: &mut Loaded) {
    for object in objects {
        if !object.has_schema {
            loaded.skip_object(object);
            continue;
        }
        loaded.summary.checked += 1;
        if object.kind.is_cluster_api() && object.version == "v1beta1" && versions.capi.minor >= 11
        {
            loaded.summary.deprecated += 1;
        }
    }
    if loaded.role == FileRole::Fragment {
        loaded.summary.fragments = 1;
    }
    if loaded.summary.checked == 0 {
        loaded.summary.unknown_values = 0;
        if loaded.summary.skipped.is_empty()
            && loaded.checked.found.is_empty()
            && loaded.role != FileRole::Patch
        {
            loaded.skip_file(Unchecked::Unrelated);
        }
    }
}

fn is_manifest(object: &Object) -> bool {
    (!object.version.is_empty() || !object.kind_name.is_empty()) && !is_encrypted(object)
}
