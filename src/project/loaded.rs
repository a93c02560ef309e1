//! A unit that has been read, with what was found and passed over on the way.

use std::sync::Arc;

use super::outline::Outline;
use super::role::FileRole;
use crate::check::{Checked, Found};
use crate::expand::kustomize::Filled;
use crate::limits;
use crate::model::{Dialect, File, Finding, Object, RuleId, Skipped, Summary, Unchecked};
use crate::scope::Unit;

pub struct Loaded {
    pub unit: Unit,
    pub role: FileRole,
    /// What reading, building and the schema have found.
    pub checked: Checked,
    pub summary: Summary,
    /// Every file that went in.
    pub files: Vec<Arc<File>>,
    pub unreadable: Option<String>,
    /// Where a deployer has filled in variables.
    pub filled: Vec<Filled>,
    /// A build's inline patches that met no object.
    pub(super) loose_patches: Vec<Object>,
}

impl Loaded {
    pub fn new(role: FileRole) -> Self {
        Self {
            unit: Unit::default(),
            role,
            checked: Checked::default(),
            summary: Summary::default(),
            files: Vec::new(),
            unreadable: None,
            filled: Vec::new(),
            loose_patches: Vec::new(),
        }
    }

    /// What templates made for it, if they did.
    pub fn made_text(&self) -> Option<&Arc<File>> {
        self.files.first().filter(|file| file.made.is_some())
    }

    pub fn outline(&self) -> Outline {
        if self.role.is_partial() || self.role == FileRole::Preview {
            Outline::default()
        } else {
            Outline::of(&self.unit)
        }
    }

    /// The error that keeps a deployer from applying any of it.
    pub fn build_failure(&self) -> Option<&Finding> {
        let mut findings = self.checked.found.iter().map(|found| &found.finding);
        findings.find(|finding| {
            [
                RuleId::FLUX_BUILD,
                RuleId::HELM_TEMPLATE,
                RuleId::HELM_VALUES,
                RuleId::KUSTOMIZE_BUILD,
            ]
            .contains(&finding.rule)
                && finding.is_certain_error()
        })
    }

    pub(super) fn report(&mut self, findings: impl IntoIterator<Item = Finding>) {
        let room = (limits::FINDINGS_PER_FILE + 1).saturating_sub(self.checked.found.len());
        self.checked
            .found
            .extend(findings.into_iter().take(room).map(Found::from));
    }

    pub(super) fn skip_file(&mut self, why: Unchecked) {
        self.summary.skipped.push(Skipped {
            why,
            file: None,
            what: None,
            line: None,
        });
    }

    pub(super) fn skip_object(&mut self, object: &Object) {
        let why = match object.dialect {
            _ if is_encrypted(object) => Unchecked::Encrypted,
            Dialect::Other => Unchecked::Unrelated,
            // clusterctl reads these files itself, and no CRD describes them.
            _ if object.group == "clusterctl.cluster.x-k8s.io"
                && object.kind_name != "Provider" =>
            {
                Unchecked::Unrelated
            }
            // The same goes for clusterawsadm's.
            _ if object.kind_name == "AWSIAMConfiguration" => Unchecked::Unrelated,
            _ => Unchecked::NoSchema,
        };
        self.summary.skipped.push(Skipped {
            why,
            file: None,
            what: Some((object.kind_name.clone(), object.name.clone())),
            line: self
                .made_text()
                .is_none()
                .then(|| self.files[0].text.line_of(object.root.span.start as usize)),
        });
    }
}

pub(super) fn is_encrypted(object: &Object) -> bool {
    object.root.get("sops").is_some()
}
