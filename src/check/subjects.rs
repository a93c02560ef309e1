//! Turns a unit's objects into subjects: each object, and each set of settings that reaches a node.

use rustc_hash::FxHashSet;

use super::run::Checker;
use crate::model::{Basis, Kind, Object};
use crate::source::Span;
use crate::view::{Class, Machines};

/// `objects` are those of the checker's own unit that rules apply to. `is_in_use` tells of a template
/// that another unit has checked as its machines get it.
pub fn check_unit<'a>(
    checker: &mut Checker<'a>,
    objects: &[&'a Object],
    is_in_use: &dyn Fn(Span) -> bool,
) {
    for &object in objects {
        check_object(checker, object);
    }
    let covered: FxHashSet<Span> = checker
        .checked
        .covered
        .iter()
        .filter(|(_, basis)| *basis > Basis::Built)
        .map(|(root, _)| *root)
        .collect();
    for &object in objects {
        let is_template = matches!(
            object.kind,
            Kind::KubeadmConfig | Kind::KubeadmConfigTemplate | Kind::KubeadmControlPlaneTemplate
        );
        if is_template && !covered.contains(&object.root.span) && !is_in_use(object.root.span) {
            checker.subject(object, &|checker| checker.boot_alone(object));
        }
    }
    let mut documents = objects.to_vec();
    documents.retain(|object| object.kind.is_node_file());
    for file in documents.chunk_by(|a, b| a.root.span.file == b.root.span.file) {
        checker.subject(file[0], &|checker| checker.boot_file(file));
    }
}

fn check_object<'a>(checker: &mut Checker<'a>, object: &'a Object) {
    let start = checker.checked.found.len();
    checker.subject(object, &|checker| checker.admit(object));
    let admitted = checker.checked.found.len();
    match object.kind {
        Kind::KubeadmControlPlane => {
            checker.subject(object, &|checker| checker.boot_control_plane(object))
        }
        Kind::LocalCluster => checker.subject(object, &|checker| checker.boot_kind(object)),
        Kind::Cluster | Kind::ClusterClass if !object.is_retired => {
            if object.kind == Kind::Cluster {
                checker.subject(object, &|checker| checker.cluster_topology(object));
            } else {
                checker.subject(object, &|checker| checker.class_alone(Class(object)));
            }
            // A value that admission refuses never reaches a template.
            let found = &mut checker.checked.found;
            let refused: FxHashSet<Span> = found[start..admitted]
                .iter()
                .map(|found| found.finding.span)
                .collect();
            let mut expanded = found.split_off(admitted);
            expanded.retain(|found| !refused.contains(&found.finding.span));
            found.append(&mut expanded);
        }
        kind if Machines::KINDS.contains(&kind) => {
            checker.subject(object, &|checker| checker.boot_machines(Machines(object)));
        }
        _ => {}
    }
}
