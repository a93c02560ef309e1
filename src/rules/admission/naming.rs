//! Templates for the names of generated objects.

use super::{control_plane_spec, topology_parts};
use crate::grammar::{names, spelling};
use crate::model::{Field, Kind, Object, Outcome, Skip, each};
use crate::rules::Context;
use crate::template::{self, Failure};
use crate::view::Layout;

pub fn templates(object: &Object, cx: &mut Context) -> Outcome {
    let of_machines = |spec: Field<'_>, key, cx: &mut Context| {
        let field = Layout::Deployment.at(spec, "machineNaming.template");
        if field.has_content()? && !field.template()?.contains("{{ .random }}") {
            cx.refuse(
                "not-random",
                field,
                "this template lacks `{{ .random }}`, written with exactly those spaces",
                "add `-{{ .random }}`",
            );
            return Ok(());
        }
        renders_to_name(field, Some(key), cx)
    };
    match object.kind {
        Kind::MachineDeployment | Kind::MachineSet => {
            of_machines(object.spec(), "machineSet.name", cx)
        }
        Kind::ClusterClass => {
            let (control_plane, workers) = topology_parts(object);
            let _ = renders_to_name(
                Layout::Class.at(object.spec(), "infrastructure.naming.template"),
                None,
                cx,
            );
            let keyed = workers.iter().map(|worker| {
                (
                    worker.field,
                    Some(format!("{}.topologyName", worker.kind.builtin())),
                )
            });
            each(keyed.chain([(control_plane, None)]), |(part, key)| {
                renders_to_name(
                    Layout::ClassPart.at(part, "naming.template"),
                    key.as_deref(),
                    cx,
                )
            })
        }
        _ => of_machines(control_plane_spec(object), "kubeadmControlPlane.name", cx),
    }
}

fn renders_to_name(field: Field, own_key: Option<&str>, cx: &mut Context) -> Outcome {
    let text = Some(field.template()?)
        .filter(|text| !text.is_empty())
        .ok_or(Skip::Absent)?;
    let keys: Vec<&str> = ["cluster.name", "random"]
        .into_iter()
        .chain(own_key)
        .collect();
    let offered: Vec<String> = keys.iter().map(|key| format!(".{key}")).collect();
    match template::render_name(text, &keys, cx.versions.capi) {
        Err(Failure::Syntax(reason)) => cx.refuse(
            "syntax",
            field,
            format!("this template does not parse ({reason})"),
            "check its braces; only Go's own functions exist here",
        ),
        Ok(name) if name.contains(template::NO_VALUE) => cx.refuse(
            "unknown-key",
            field,
            "this template reads a key that it is not given",
            format!(
                "use {}",
                spelling::alternatives(offered.iter().map(String::as_str))
            ),
        ),
        Ok(name) if !names::is_dns_name(&name) => cx.refuse(
            "invalid-name",
            field,
            format!("this template gives names like `{name}`, which are not valid"),
            names::DNS_NAME_HELP,
        ),
        Err(Failure::Stops(reason)) => cx.refuse(
            "stops",
            field,
            format!("this template stops when {reason}"),
            "use only the keys that it is given, which are strings",
        ),
        Ok(_) => return Ok(()),
        Err(_) => return Err(Skip::Unknown),
    };
    Ok(())
}
