//! What the management cluster's release supports.

use crate::model::{Doubt, Kind, Object, Outcome};
use crate::rules::Context;
use crate::tables::support;
use crate::view::{self, Machines, Topology};

pub fn kubernetes_release(object: &Object, cx: &mut Context) -> Outcome {
    let capi = cx.versions.capi;
    if !cx.versions.is_capi_stated {
        return Ok(());
    }
    let version = match object.kind {
        Kind::Cluster => Topology::of(object)?.version(),
        Kind::KubeadmControlPlane => object.spec().get("version"),
        // Workers run the control plane's release or one near it, so one warning covers the cluster.
        _ => match cx.scope.cluster(object) {
            Ok(_) => return Ok(()),
            Err(_) => Machines(object).version(),
        },
    };
    let release = view::release(version)?;
    let Some(supported) =
        support::kubernetes_for(capi).filter(|supported| !supported.contains(release))
    else {
        return Ok(());
    };
    let nearest = supported.clamp(release);
    let (limit, help) = match support::cluster_api_for(release) {
        _ if release < nearest => (
            "from",
            format!("upgrade this cluster to {nearest} or later"),
        ),
        Some(needed) => (
            "up to",
            format!("upgrade the management cluster to Cluster API {needed} or later first"),
        ),
        None => (
            "up to",
            "check that the patch release of Cluster API that you run has added it".to_owned(),
        ),
    };
    let message = format!(
        "Cluster API {capi} supports Kubernetes {limit} {nearest}, so it is not tested with {release} and its machines may fail to join"
    );
    cx.warn("unsupported", version, message, help);
    Ok(())
}

pub fn v1beta1_served(object: &Object, cx: &mut Context) -> Outcome {
    let capi = cx.versions.capi;
    if capi >= support::V1BETA1_ENDS && object.kind.is_cluster_api() && object.version == "v1beta1"
    {
        cx.refuse(
            "v1beta1",
            object.root().get("apiVersion"),
            format!("Cluster API {capi} does not serve v1beta1"),
            "run `capilint migrate --to v1beta2`",
        )
        .doubt(Doubt::UpstreamPlan);
    }
    Ok(())
}
