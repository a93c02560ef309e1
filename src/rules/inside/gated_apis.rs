//! Feature gates whose controllers, inside the API server, wait for an API that is off by default.

use super::flags::Flags;
use super::reader::Reader;
use crate::grammar::go;
use crate::model::{Doubt, Field, Object, OrDefault, Outcome, Read, Skip, each};
use crate::rules::Context;
use crate::tables::Releases;
use crate::view::{Args, Target};

struct GatedApi {
    gate: &'static str,
    api: &'static str,
    releases: &'static str,
    /// Whether kube-apiserver was seen to hang with this version of the API off.
    is_proven: bool,
}

const fn gated(
    gate: &'static str,
    api: &'static str,
    releases: &'static str,
    is_proven: bool,
) -> GatedApi {
    GatedApi {
        gate,
        api,
        releases,
        is_proven,
    }
}

const POLICY: &str = "MutatingAdmissionPolicy";
const ELECTION: &str = "CoordinatedLeaderElection";
const ALL: [GatedApi; 6] = [
    gated(
        POLICY,
        "admissionregistration.k8s.io/v1alpha1",
        "1.32..1.33",
        false,
    ),
    gated(
        POLICY,
        "admissionregistration.k8s.io/v1beta1",
        "1.34..1.35",
        true,
    ),
    gated(
        ELECTION,
        "coordination.k8s.io/v1alpha1",
        "1.31..1.31",
        false,
    ),
    gated(
        ELECTION,
        "coordination.k8s.io/v1alpha2",
        "1.32..1.32",
        false,
    ),
    gated(ELECTION, "coordination.k8s.io/v1beta1", "1.33..1.36", true),
    gated(
        "StorageVersionAPI",
        "internal.apiserver.k8s.io/v1alpha1",
        "1.26..1.36",
        true,
    ),
];

impl GatedApi {
    fn of(gate: &str, target: Option<Target>) -> Read<&'static Self> {
        let mut rows = ALL.iter().filter(|row| row.gate == gate).peekable();
        rows.peek().ok_or(Skip::Absent)?;
        let release = target.ok_or(Skip::Unknown)?.release;
        rows.find(|row| Releases::parse(row.releases).contains(release))
            .ok_or(Skip::Absent)
    }

    /// Whether a key of `runtime-config` may turn it on.
    fn is_named_by(&self, key: &str) -> bool {
        let maturity = if self.api.contains("alpha") {
            "api/alpha"
        } else {
            "api/beta"
        };
        key.starts_with(self.api)
            || ["api/all", maturity].contains(&key)
            || key.contains(['$', '{'])
    }

    fn report(&self, field: Field, place: &str, doubt: Option<Doubt>, cx: &mut Context) {
        let reader = Reader::new("kube-apiserver never becomes ready", None);
        let fault = format!("the gate `{}` is on and its API is off", self.gate);
        let help = format!("set `{}` to `true` in {place}", self.api);
        cx.report(&reader, "gate-without-api", field, fault, help)
            .doubt_if(!self.is_proven, Doubt::Withheld)
            .with_doubt(doubt);
    }
}

/// The keys of a flag's `key=value` items that are not set to false.
fn switched_on(args: Args, flag: &str) -> Read<Vec<String>> {
    let mut keys = Vec::new();
    args.get(flag).optional()?;
    for arg in args.all(flag) {
        for item in arg.items()? {
            let (key, value) = item.split_once('=').unwrap_or((&item, ""));
            if go::boolean(value.trim()) != Some(false) {
                keys.push(key.trim().to_owned());
            }
        }
    }
    Ok(keys)
}

pub fn in_flags(flags: &Flags, cx: &mut Context) -> Outcome {
    let args = flags.args;
    let arg = args.only("feature-gates")?;
    each(arg.items()?, |item| {
        let (gate, value) = item.split_once('=').ok_or(Skip::Absent)?;
        let gated = GatedApi::of(gate.trim(), args.target)?;
        let is_excused = switched_on(args, "runtime-config")?
            .iter()
            .any(|key| gated.is_named_by(key))
            || switched_on(args, "disable-admission-plugins")?
                .iter()
                .any(|it| it == gated.gate)
            || args.has("emulated-version")?;
        if go::boolean(value.trim()) == Some(true) && !is_excused {
            let doubt = flags.doubt_about_defaults(cx);
            gated.report(arg.value, "the API server's `runtime-config`", doubt, cx);
        }
        Ok(())
    })
}

/// Only the first node's image counts, as `target`.
pub(super) fn in_kind(cluster: &Object, target: Option<Target>, cx: &mut Context) -> Outcome {
    let root = cluster.root();
    each(root.get("featureGates").entries(), |gate| {
        let gated = GatedApi::of(gate.name(), target)?;
        let apis = root.get("runtimeConfig");
        apis.closed()?;
        let is_on = |api: Field| gated.is_named_by(api.name()) && api.text() != Ok("false");
        let owners = root.get("nodes").items().chain([root]);
        let mut patches = owners.flat_map(|owner| {
            let json = owner.get("kubeadmConfigPatchesJSON6902").items();
            owner
                .get("kubeadmConfigPatches")
                .items()
                .chain(json.map(|it| it.get("patch")))
        });
        let may_set_it = |patch: Field| {
            patch
                .text()
                .map_or(true, |it| it.contains("runtime-config"))
        };
        if gate.bool()? && !apis.entries().any(is_on) && !patches.any(may_set_it) {
            gated.report(gate.key(), "`runtimeConfig`", None, cx);
        }
        Ok(())
    })
}
