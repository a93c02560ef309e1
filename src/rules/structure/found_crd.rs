//! A CRD that merely lies in the repository may be a stub for tests, or an old copy. It adds fields to
//! a built-in kind, and makes no error of its own.

use rustc_hash::FxHashSet;

use super::report::report;
use crate::model::{Doubt, Finding, Object, Path, RuleId, Segment};
use crate::schema::{self, Breach, Violation};
use crate::tables::Shape;

pub fn shape_at<'s>(root: &'s Shape, path: &Path) -> Option<&'s Shape> {
    path.0.iter().try_fold(root, |shape, key| match key {
        Segment::Key(key) => shape.step(key),
        Segment::Index(_) => shape.step("[]"),
    })
}

/// Whether the violation is only of a field that the CRD adds.
pub fn adds(crd: &Shape, violation: &Violation) -> bool {
    let Path(mut keys) = violation.field.path();
    keys.pop();
    violation.breach == Breach::UnknownField
        && shape_at(crd, &Path(keys))
            .is_some_and(|parent| parent.property(violation.field.name()).is_some())
}

/// How many settings a shape has, down to some depth.
fn field_count(shape: &Shape, depth: usize) -> usize {
    let settings = shape
        .properties
        .iter()
        .filter(|property| depth > 0 && !["metadata", "status"].contains(&property.name.as_str()));
    settings
        .map(|property| 1 + field_count(&property.shape, depth - 1))
        .sum()
}

/// Whether it is no stub, and so shows some release of the provider: perhaps one that the table lacks.
pub fn is_whole(crd: &Shape, table: &Shape) -> bool {
    const DEPTH: usize = 5;
    3 * field_count(crd, DEPTH) >= 2 * field_count(table, DEPTH)
}

/// What both the table and a provider's whole CRD refuse is certain. What only the CRD refuses is not.
pub fn weigh(findings: &mut Vec<Finding>, crd: &Shape, object: &Object) {
    let mut own = schema::check(object.root(), crd, None);
    let refused: FxHashSet<Path> = own.iter().map(|at| at.field.path()).collect();
    findings.retain_mut(|finding| {
        let Some(path) = &finding.path else {
            return true;
        };
        if refused.contains(path) {
            finding
                .doubt
                .take_if(|doubt| matches!(doubt, Doubt::ProviderMayHaveField(_)));
            return true;
        }
        shape_at(crd, path).is_none() || finding.rule == RuleId::UNKNOWN_FIELD
    });
    if own.is_empty() && crd.has_rules && !object.partial {
        own = schema::cel::check(object.root(), crd, None).violations;
    }
    let known: FxHashSet<Path> = findings.iter().filter_map(|at| at.path.clone()).collect();
    for violation in own.iter().filter(|at| !known.contains(&at.field.path())) {
        let mut finding = report(violation);
        finding.doubt(Doubt::OnlyFoundCrdRefuses);
        findings.push(finding);
    }
}
