//! Flags that a component refuses together, and those whose values have a range.

use super::flag_lists;
use super::flags::Flags;
use super::{gated_apis, server_flags};
use crate::grammar::{duration, go};
use crate::model::{OrDefault, Outcome, each};
use crate::rules::Context;
use crate::rules::node::flag_values::CIPHERS;
use crate::view::{Args, Component, Form, Kubeadm};

type Check = fn(&Flags, &mut Context) -> Outcome;

const HTTP2_CIPHERS: [&str; 2] = [
    "TLS_ECDHE_RSA_WITH_AES_128_GCM_SHA256",
    "TLS_ECDHE_ECDSA_WITH_AES_128_GCM_SHA256",
];
/// client-go lengthens each retry by up to this factor.
const JITTER: f64 = 1.2;
const LONGEST_ELECTION_MS: f64 = 50_000.0;

pub fn under_kubeadm(args: Args, kubeadm: &Kubeadm, cx: &mut Context) -> Outcome {
    let kubeadm = Some(kubeadm);
    check(&Flags { args, kubeadm }, cx)
}

pub fn elsewhere(args: Args, cx: &mut Context) -> Outcome {
    if args.form != Form::Words {
        return Ok(());
    }
    check(
        &Flags {
            args,
            kubeadm: None,
        },
        cx,
    )
}

fn check(flags: &Flags, cx: &mut Context) -> Outcome {
    let checks: &[Check] = match flags.args.component {
        Component::ApiServer => &[
            ciphers,
            ports,
            server_flags::oidc,
            server_flags::authorization,
            server_flags::audit_log,
            server_flags::bounds,
            server_flags::encryption_reload,
            flag_lists::runtime_config,
            gated_apis::in_flags,
        ],
        Component::ControllerManager => &[
            ciphers,
            ports,
            leader_election,
            pod_range,
            flag_lists::controllers,
        ],
        Component::Scheduler => &[ciphers, ports, leader_election],
        Component::Kubelet => &[ciphers, ports, credential_folder],
        Component::Etcd => &[election_timeout, compaction],
    };
    each(checks, |check| check(flags, cx))
}

fn ciphers(flags: &Flags, cx: &mut Context) -> Outcome {
    let args = flags.args;
    let last = args.get("tls-cipher-suites")?;
    let mut listed = Vec::new();
    for arg in args.all("tls-cipher-suites") {
        arg.str()?;
        listed.extend(arg.list()?);
    }
    // A name that is no cipher has its own finding.
    let are_ciphers = listed.iter().all(|name| CIPHERS.contains(&name.as_str()));
    if listed.is_empty() || !are_ciphers || listed.iter().any(|it| HTTP2_CIPHERS.contains(&&**it)) {
        return Ok(());
    }
    if args.value("tls-min-version").or_default("")? != "VersionTLS13" {
        let fault = "none of these ciphers is one that HTTP/2 requires";
        cx.report(
            &flags.with_defaults(),
            "ciphers",
            last.value,
            fault,
            format!("add `{}`", HTTP2_CIPHERS[0]),
        );
    }
    Ok(())
}

fn ports(flags: &Flags, cx: &mut Context) -> Outcome {
    let lowest = i128::from(flags.args.component == Component::ApiServer);
    let names = ["secure-port", "port", "healthz-port", "read-only-port"];
    each(names.iter().flat_map(|name| flags.args.all(name)), |arg| {
        let exists = flags
            .args
            .component
            .flags()
            .row(&arg.flag()?, None)
            .is_some();
        if exists && go::integer(&arg.str()?).is_some_and(|port| !(lowest..=65535).contains(&port))
        {
            cx.report(
                flags,
                "port",
                arg.value,
                "this is not a port",
                "use 1 to 65535",
            );
        }
        Ok(())
    })
}

fn leader_election(flags: &Flags, cx: &mut Context) -> Outcome {
    const LEASE: &str = "leader-elect-lease-duration";
    const RENEW: &str = "leader-elect-renew-deadline";
    const RETRY: &str = "leader-elect-retry-period";
    let args = flags.args;
    let written = |names: [&str; 2]| names.into_iter().find_map(|name| args.all(name).next());
    // A scheduler's file has these settings too.
    if go::boolean(args.value("leader-elect").or_default("true")?) != Some(true)
        || args.has("config")?
    {
        return Ok(());
    }
    let seconds = |flag, default| flags.number(flag, default, duration::seconds);
    let (lease, renew, retry) = (
        seconds(LEASE, 15.0)?,
        seconds(RENEW, 10.0)?,
        seconds(RETRY, 2.0)?,
    );
    if lease <= renew
        && let Some(arg) = written([RENEW, LEASE])
    {
        let fault = format!(
            "the leader's lease of {lease}s is no longer than its renew deadline of {renew}s"
        );
        cx.report(
            &flags.with_defaults(),
            "lease",
            arg.value,
            fault,
            format!("make `{LEASE}` the longer one"),
        );
    } else if renew <= JITTER * retry
        && let Some(arg) = written([RETRY, RENEW])
    {
        let fault = format!(
            "the leader's renew deadline of {renew}s leaves no room for a retry every {retry}s"
        );
        let help = format!("make `{RENEW}` more than {JITTER} times `{RETRY}`");
        cx.report(
            &flags.with_defaults(),
            "renew-deadline",
            arg.value,
            fault,
            help,
        );
    }
    Ok(())
}

fn pod_range(flags: &Flags, cx: &mut Context) -> Outcome {
    let (args, Some(kubeadm)) = (flags.args, flags.kubeadm) else {
        return Ok(());
    };
    let arg = args.only("allocate-node-cidrs")?;
    let has_other_source = args.has("cluster-cidr")?
        || args.has("cidr-allocator-type")?
        || args.value("controllers").or_default("")?.contains("ipam");
    // A v1beta1 range may be dropped, or may reach kubeadm all the same.
    let has_own_range = kubeadm.cluster.at("networking.podSubnet").has_content()?;
    if go::boolean(&arg.str()?) == Some(true)
        && !has_other_source
        && !has_own_range
        && kubeadm.pod_ranges()?.is_empty()
    {
        let fault = "nodes are to get pod ranges, and the cluster has none to share out";
        cx.report(
            &flags.with_defaults(),
            "no-pod-range",
            arg.value,
            fault,
            "give the cluster a pod range, or delete the flag",
        );
    }
    Ok(())
}

fn credential_folder(flags: &Flags, cx: &mut Context) -> Outcome {
    let arg = flags.args.only("image-credential-provider-config")?;
    if !arg.str()?.is_empty() && !flags.args.has("image-credential-provider-bin-dir")? {
        let fault = "credential providers are configured, and no folder holds their programs";
        cx.report(
            &flags.with_defaults(),
            "no-provider-folder",
            arg.value,
            fault,
            "set `image-credential-provider-bin-dir`",
        );
    }
    Ok(())
}

fn election_timeout(flags: &Flags, cx: &mut Context) -> Outcome {
    let args = flags.args;
    let given = args.only("election-timeout").optional()?;
    let arg = given.map_or_else(|| args.only("heartbeat-interval"), Ok)?;
    let whole = |text: &str| go::integer(text).map(|number| number as f64);
    let election = flags.number("election-timeout", 1000.0, whole)?;
    let heartbeat = flags.number("heartbeat-interval", 100.0, whole)?;
    if election < 5.0 * heartbeat || election > LONGEST_ELECTION_MS {
        let fault = format!(
            "an election timeout of {election} ms does not suit a heartbeat of {heartbeat} ms"
        );
        let help = format!(
            "make `election-timeout` at least five heartbeats, and at most {LONGEST_ELECTION_MS}"
        );
        cx.report(
            &flags.with_defaults(),
            "election-timeout",
            arg.value,
            fault,
            help,
        );
    }
    Ok(())
}

fn compaction(flags: &Flags, cx: &mut Context) -> Outcome {
    let mode = flags.check_choice("auto-compaction-mode", &["periodic", "revision"], cx);
    let arg = flags.args.only("auto-compaction-retention")?;
    let text = arg.str()?;
    if !text.chars().all(|c| c.is_ascii_digit()) && duration::seconds(&text).is_none() {
        let help = "write a whole number, or a duration such as `30m` or `24h`";
        cx.report(
            flags,
            "retention",
            arg.value,
            format!("`{text}` is not a retention"),
            help,
        );
    }
    mode
}
