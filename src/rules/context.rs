//! What a rule reports through, and what it may consult. Each report starts with its `Message::code`.

use std::sync::Arc;

use crate::grammar::version::Release;
use crate::model::{self, Field, File, Finding, Message, Object, Outcome, RuleId, Severity, Skip};
use crate::scope::Scope;
use crate::source::FileId;
use crate::tables::ProviderVersions;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Versions {
    /// The management cluster's Cluster API release.
    pub capi: Release,
    /// That release is given or pinned, and not merely the newest.
    pub is_capi_stated: bool,
    /// The release that is given or pinned, which may be older than the tables and so than `capi`.
    pub named_capi: Option<Release>,
    /// For manifests that name no Kubernetes version.
    pub kubernetes: Option<Release>,
    /// For `upgrade`: every cluster is read as if it had reached this Kubernetes release.
    pub raised_to: Option<Release>,
    /// For `upgrade`: Cluster API or a provider, and the release that it is taken to have reached.
    pub upgraded: Option<(&'static str, Release)>,
    pub providers: ProviderVersions,
    /// The manifests go through server-side apply.
    pub server_side: bool,
}

impl Versions {
    /// What is assumed where nothing is given or pinned.
    pub fn newest() -> Self {
        Self {
            capi: crate::tables::newest_release(model::Kind::Cluster),
            is_capi_stated: false,
            named_capi: None,
            kubernetes: None,
            raised_to: None,
            upgraded: None,
            providers: ProviderVersions::default(),
            server_side: false,
        }
    }

    /// With a Cluster API release that is given or pinned.
    pub fn with_capi(self, named: Release) -> Self {
        let capi = named.max(crate::tables::oldest_cluster_api());
        Self {
            capi,
            is_capi_stated: capi == named,
            named_capi: Some(named),
            ..self
        }
    }
}

/// Gives the file that a span lies in.
pub type Sources<'a> = &'a dyn Fn(FileId) -> Option<Arc<File>>;

/// A program that reads a setting, and so decides what a fault in it leads to.
pub(super) trait Consumer {
    /// Gives an error on `field` its effect, and whatever severity, doubt and cause go with that.
    fn react(&self, finding: &mut Finding, field: Field, cx: &Context);
}

pub struct Context<'a> {
    pub scope: &'a Scope<'a>,
    pub versions: Versions,
    sources: Sources<'a>,
    rule: RuleId,
    pub(super) found: Vec<Finding>,
    /// The rules that met a value they could not know.
    pub undecided: Vec<RuleId>,
}

impl<'a> Context<'a> {
    pub fn new(scope: &'a Scope<'a>, versions: Versions, sources: Sources<'a>) -> Self {
        Self {
            scope,
            versions,
            sources,
            rule: RuleId::INPUT_LIMIT,
            found: Vec::new(),
            undecided: Vec::new(),
        }
    }

    pub fn take_findings(&mut self) -> Vec<Finding> {
        std::mem::take(&mut self.found)
    }

    /// The file with this id, for a rule that needs a value's text as it is written.
    pub fn source(&self, id: FileId) -> Option<Arc<File>> {
        (self.sources)(id)
    }

    /// Runs one check of a rule.
    #[inline]
    pub(super) fn run(&mut self, rule: RuleId, check: impl FnOnce(&mut Self) -> Outcome) {
        self.rule = rule;
        model::take_unknown_met();
        let outcome = check(self);
        if model::take_unknown_met() || outcome == Err(Skip::Unknown) {
            self.note_undecided(rule);
        }
    }

    /// The same for a check that compares an object with its old state.
    pub(super) fn run_on_change(&mut self, rule: RuleId, check: impl FnOnce(&mut Self) -> Outcome) {
        let first = self.found.len();
        self.run(rule, check);
        for finding in self.found.iter_mut().skip(first) {
            finding.is_about_a_change = true;
        }
    }

    pub(super) fn note_undecided(&mut self, rule: RuleId) {
        // The ids come from one list, so their addresses tell them apart.
        let is_it = |known: &RuleId| std::ptr::eq(known.as_str(), rule.as_str());
        if !self.undecided.iter().any(is_it) {
            self.undecided.push(rule);
        }
    }

    /// Whether the management cluster runs at least Cluster API 1.`minor`.
    pub(super) fn capi_is_at_least(&self, minor: u32) -> bool {
        self.versions.capi >= Release::v1(minor)
    }

    /// An error whose sentence says what will happen.
    pub(super) fn error(
        &mut self,
        code: &str,
        field: Field,
        sentence: impl Into<String>,
        help: impl Into<String>,
    ) -> &mut Finding {
        let message = Message::new(code, sentence, help);
        self.push(Finding::new(self.rule, Severity::Error, field, message))
    }

    pub(super) fn warn(
        &mut self,
        code: &str,
        field: Field,
        sentence: impl Into<String>,
        help: impl Into<String>,
    ) -> &mut Finding {
        let message = Message::new(code, sentence, help);
        self.push(Finding::new(self.rule, Severity::Warning, field, message))
    }

    /// An error for something that admission refuses.
    pub(super) fn refuse(
        &mut self,
        code: &str,
        field: Field,
        fault: impl Into<String>,
        help: impl Into<String>,
    ) -> &mut Finding {
        let message = Message::of_fault(code, fault, help).so(refusal(field.object));
        self.push(Finding {
            is_refusal: true,
            ..Finding::new(self.rule, Severity::Error, field, message)
        })
    }

    /// An error for something that kubeadm's own validation refuses.
    pub(super) fn kubeadm_refuses(
        &mut self,
        code: &str,
        field: Field,
        fault: impl Into<String>,
        help: impl Into<String>,
    ) -> &mut Finding {
        let effect = if field.object.kind.is_node_file() {
            refusal(field.object)
        } else {
            "kubeadm stops on the node and the machine never comes up"
        };
        let message = Message::of_fault(code, fault, help).so(effect);
        self.push(Finding::new(self.rule, Severity::Error, field, message))
    }

    /// A fault in what `consumer` reads, which says what follows from it.
    pub(super) fn report(
        &mut self,
        consumer: &dyn Consumer,
        code: &str,
        field: Field,
        fault: impl Into<String>,
        help: impl Into<String>,
    ) -> &mut Finding {
        let message = Message::of_fault(code, fault, help);
        let mut finding = Finding::new(self.rule, Severity::Error, field, message);
        consumer.react(&mut finding, field, self);
        self.push(finding)
    }

    /// Says that a value is past one of the limits, and was not checked.
    pub(super) fn past_limit(
        &mut self,
        code: &str,
        field: Field,
        sentence: impl Into<String>,
        help: impl Into<String>,
    ) {
        let message = Message::new(code, sentence, help);
        self.push(Finding::new(
            RuleId::INPUT_LIMIT,
            Severity::Error,
            field,
            message,
        ));
    }

    fn push(&mut self, finding: Finding) -> &mut Finding {
        // Past the limit each finding replaces the last, so that the memory stays bounded.
        self.found.truncate(crate::limits::FINDINGS_PER_FILE + 1);
        let index = self.found.len();
        self.found.push(finding);
        &mut self.found[index]
    }
}

/// What happens to an object that fails validation.
pub(super) fn refusal(object: &Object) -> &'static str {
    if object.kind.is_node_file() {
        "kubeadm refuses the file"
    } else if object.is_from_class() {
        "the topology controller cannot create the object"
    } else {
        "the management cluster refuses the object"
    }
}
