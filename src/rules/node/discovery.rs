//! Bootstrap tokens, certificate keys and discovery. No message repeats a credential.

use super::one_of;
use crate::grammar::{names, net};
use crate::model::{Field, OrDefault, Outcome, each};
use crate::rules::Context;
use crate::view::Kubeadm;

const TOKEN_HELP: &str =
    "write 6 lower-case letters or digits, a dot and 16 more, as `kubeadm token generate` does";
const GROUP_PREFIX: &str = "system:bootstrappers:";

/// Cluster API decodes these tokens at admission.
pub fn token_form(kubeadm: &Kubeadm, cx: &mut Context) -> Outcome {
    each(
        kubeadm
            .init
            .get("bootstrapTokens")
            .items()
            .map(|entry| entry.get("token")),
        |token| {
            if !names::is_bootstrap_token(token.str()?) {
                cx.refuse("token", token, "this is not a bootstrap token", TOKEN_HELP);
            }
            Ok(())
        },
    )
}

pub fn token_settings(kubeadm: &Kubeadm, cx: &mut Context) -> Outcome {
    for key in [
        kubeadm.init.get("certificateKey"),
        kubeadm.join.at("controlPlane.certificateKey"),
    ] {
        if key.filled().is_ok_and(|text| !names::is_hex(text, 64)) {
            cx.kubeadm_refuses(
                "certificate-key",
                key,
                "the certificate key is not 64 hexadecimal digits",
                "make one with `kubeadm certs certificate-key`",
            );
        }
    }
    each(kubeadm.init.get("bootstrapTokens").items(), |entry| {
        let (usages, groups) = (entry.get("usages"), entry.get("groups"));
        let _ = each(usages.items(), |usage| {
            one_of(usage, &["signing", "authentication"], cx)
        });
        let is_group = |name: &str| {
            name.strip_prefix(GROUP_PREFIX).is_some_and(|rest| {
                names::is_dns_name(&format!("a{}", rest.replace(':', "-")))
                    && !rest.is_empty()
                    && !rest.contains('.')
            })
        };
        for group in groups
            .items()
            .filter(|group| group.str().is_ok_and(|name| !is_group(name)))
        {
            cx.kubeadm_refuses(
                "group",
                group,
                "a token cannot be put in this group",
                format!("write `{GROUP_PREFIX}` and a lower-case name"),
            );
        }
        if usages.has_content()?
            && usages.closed() == Ok(())
            && usages.items().all(|usage| usage.str() == Ok("signing"))
        {
            cx.kubeadm_refuses(
                "usages",
                usages,
                "a token has groups, by default too, and those need the `authentication` usage",
                "add `authentication`",
            );
        }
        if entry.get("expires").is_set()? {
            let fault = "a token always has a lifetime, of a day by default, and cannot have an expiry time too";
            cx.kubeadm_refuses(
                "lifetime",
                entry.get("expires"),
                fault,
                "delete `expires`, and set the lifetime instead",
            );
        }
        Ok(())
    })
}

pub fn discovery(kubeadm: &Kubeadm, cx: &mut Context) -> Outcome {
    kubeadm.join.node()?;
    let discovery = kubeadm.join.get("discovery");
    let (token, file) = (discovery.get("bootstrapToken"), discovery.get("file"));
    for token in [discovery.get("tlsBootstrapToken"), token.get("token")] {
        if token
            .filled()
            .is_ok_and(|text| !names::is_bootstrap_token(text))
        {
            cx.kubeadm_refuses("token", token, "this is not a bootstrap token", TOKEN_HELP);
        }
    }
    for hash in token.get("caCertHashes").items() {
        if hash.str().is_ok_and(|text| {
            !text
                .to_lowercase()
                .strip_prefix("sha256:")
                .is_some_and(|digits| names::is_hex(digits, 64))
        }) {
            cx.kubeadm_refuses(
                "hash",
                hash,
                "this is not a CA certificate hash",
                "write `sha256:` and 64 hexadecimal digits",
            );
        }
    }
    let endpoint = token.get("apiServerEndpoint");
    if endpoint
        .filled()
        .is_ok_and(|text| net::split_host_port(text).is_none())
    {
        cx.kubeadm_refuses(
            "endpoint",
            endpoint,
            "the discovery endpoint is not a host and a port",
            "write it like `api.example.com:6443`",
        );
    }
    let path = file.get("kubeConfigPath");
    if path.str().is_ok_and(|text| {
        text.split_once("://")
            .is_some_and(|(scheme, _)| !["https", "file"].contains(&scheme))
    }) {
        cx.kubeadm_refuses(
            "file-scheme",
            path,
            "kubeadm cannot fetch a discovery file this way",
            "use a path or an https URL",
        );
    }
    // Cluster API fills in whatever is left out.
    if kubeadm.is_file() {
        is_complete(discovery, cx)
    } else {
        Ok(())
    }
}

fn is_complete(discovery: Field, cx: &mut Context) -> Outcome {
    let (token, file) = (discovery.get("bootstrapToken"), discovery.get("file"));
    if token.is_set()? == file.is_set()? {
        cx.kubeadm_refuses(
            "token-or-file",
            discovery,
            "discovery needs exactly one of `bootstrapToken` and `file`",
            "set one of the two",
        );
        return Ok(());
    }
    let required = if file.is_set()? {
        vec![file.get("kubeConfigPath")]
    } else {
        vec![token.get("apiServerEndpoint"), token.get("token")]
    };
    for field in required
        .into_iter()
        .filter(|field| field.has_content() == Ok(false))
    {
        cx.kubeadm_refuses(
            "incomplete",
            field,
            format!("discovery has no `{}`", field.name()),
            format!("set `{}`", field.name()),
        );
    }
    let skips_verification = token
        .get("unsafeSkipCAVerification")
        .bool()
        .or_default(false)?;
    if token.is_set()? && !token.get("caCertHashes").has_content()? && !skips_verification {
        cx.kubeadm_refuses(
            "unverified",
            token.get("caCertHashes"),
            "token discovery has no way to verify the cluster's CA",
            "add `caCertHashes`, as `kubeadm token create --print-join-command` shows them",
        );
    }
    Ok(())
}
