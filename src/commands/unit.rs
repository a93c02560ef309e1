//! Runs the rules on one unit of a project.

use super::repository::{self, Noted};
use crate::check::{self, Checked, Checker};
use crate::model::{Basis, Doubt, Kind, Object, RuleId, is_cluster_api_group};
use crate::policy::Lookups;
use crate::project::{FileRole, Project, Visit};
use crate::rules::{Context, Registry};
use crate::source::Span;

pub struct UnitFindings {
    pub checked: Checked,
    /// The rules that met a value they could not know.
    pub undecided: Vec<RuleId>,
    pub noted: Option<Noted>,
}

/// A template for which `is_in_use` holds is not checked alone, since those findings would be dropped.
pub fn check(
    visit: &Visit,
    project: &Project,
    registry: &Registry,
    is_in_use: &dyn Fn(Span) -> bool,
) -> UnitFindings {
    let loaded = visit.loaded;
    let sources = |id| project.store.parsed(id).ok();
    let scope = visit.scope.with_home(&loaded.unit);
    let cx = Context::new(&scope, *visit.source.versions, &sources);
    let mut checker = Checker::new(cx, registry, &project.catalog, loaded.checked.clone());
    checker.noter = repository::noter(visit.source, loaded, project);
    if loaded.role != FileRole::Base {
        let objects: Vec<&Object> = loaded
            .unit
            .objects
            .iter()
            .filter(|object| has_rules(object))
            .collect();
        check::check_unit(&mut checker, &objects, is_in_use);
    }
    let policies = &project.settings.policies;
    if loaded.role.is_applied() && !policies.is_empty() {
        let lookups = Lookups {
            unit: &loaded.unit,
            is_from_flux: visit
                .source
                .deployers
                .iter()
                .any(|by| by.kind == "Kustomization"),
            is_on: &|rule| project.settings.is_on(rule),
        };
        for object in &loaded.unit.objects {
            checker.policies(policies, &lookups, object);
        }
    }
    let Checker {
        cx,
        mut checked,
        noter,
        ..
    } = checker;
    for found in &mut checked.found {
        let finding = &mut found.finding;
        if loaded.role == FileRole::Patch && found.subject > 0 {
            // The builds that apply a patch know more.
            let mut roots = loaded.unit.objects.iter().map(|patch| patch.root.span);
            finding.basis = roots
                .find(|root| root.contains(finding.span))
                .map(|root| (root, Basis::Alone));
        }
        let is_unused = loaded.role == FileRole::Fragment && finding.object.is_some();
        finding.doubt_if(is_unused, Doubt::UnusedPatch);
    }
    checked.cap();
    UnitFindings {
        noted: noter
            .and_then(|noter| Noted::new(noter, visit.source, loaded, &cx, &checked, project)),
        checked,
        undecided: cx.undecided,
    }
}

fn has_rules(object: &Object) -> bool {
    object.has_schema || object.kind == Kind::Secret || is_cluster_api_group(&object.group)
}
