//! The team's policies, on each object as it is applied and on what its class makes of a Cluster.

use super::run::Checker;
use crate::expand::topology;
use crate::model::{Kind, Object};
use crate::policy::{Lookups, Policies, Request};

impl<'a> Checker<'a> {
    pub fn policies(&mut self, policies: &Policies, lookups: &Lookups, object: &'a Object) {
        if object.kind.is_node_file() || object.is_retired {
            return;
        }
        self.subject(object, &|checker| {
            let (scope, versions) = (checker.cx.scope, checker.cx.versions);
            let old = scope.previous(object).ok();
            let defaulted = |object| match object {
                cluster @ &Object {
                    kind: Kind::Cluster,
                    ..
                } => topology::with_default_variables(cluster, scope),
                other => other.clone(),
            };
            let (new, old) = (defaulted(object), old.map(defaulted));
            let request = Request {
                object: &new,
                is_update: old.is_some(),
                old: old.as_ref(),
                catalog: checker.catalog,
                is_from_flux: lookups.is_from_flux,
                versions: &versions,
            };
            checker
                .checked
                .add(policies.check(&request, lookups), object, None);
            if let Ok(expansion) = topology::of_cluster(object, scope, versions.capi) {
                for made in expansion.objects() {
                    let request = Request {
                        object: made,
                        old: None,
                        ..request
                    };
                    checker
                        .checked
                        .add(policies.check(&request, lookups), made, None);
                }
            }
        });
    }
}
