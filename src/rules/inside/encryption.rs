//! The API server's encryption at rest. No message or place shows a key.

use base64::Engine;
use base64::alphabet::STANDARD;
use base64::engine::{GeneralPurpose, GeneralPurposeConfig};
use rustc_hash::FxHashSet;

use super::decoding::{Format, Type};
use super::reader::Reader;
use crate::grammar::capitals::{self, Likeness};
use crate::model::{Doubt, Field, OrDefault, Outcome, Skip, each};
use crate::rules::Context;
use crate::view::{Args, Component, Kubeadm};

const CONFIGURATION: Format = Format {
    types: &[
        Type::new(
            "apiserver.config.k8s.io/v1",
            "EncryptionConfiguration",
            "..",
        ),
        Type::new("v1", "EncryptionConfig", ".."),
    ],
    shape: "Encryption",
    strict_from: Some(31),
};
const PROVIDERS: [&str; 5] = ["aescbc", "aesgcm", "identity", "kms", "secretbox"];
/// Go does not mind bits left over in the last character.
const BASE64: GeneralPurpose = GeneralPurpose::new(
    &STANDARD,
    GeneralPurposeConfig::new().with_decode_allow_trailing_bits(true),
);

pub fn configuration(kubeadm: &Kubeadm, cx: &mut Context) -> Outcome {
    let args = kubeadm.args(Component::ApiServer);
    let (reader, content) = Reader::open("encryption-provider-config", args, kubeadm, cx)?;
    let document = reader.decode(&content, &CONFIGURATION, cx)?;
    each(document.root().get("resources").items(), |entry| {
        let names = resources(entry.get("resources"), &reader, cx);
        let providers = entry.get("providers").items();
        each(providers, |item| provider(item, args, &reader, cx)).and(names)
    })
}

fn resources(list: Field, reader: &Reader, cx: &mut Context) -> Outcome {
    let all: FxHashSet<&str> = list.items().flat_map(Field::str).collect();
    let mut seen = FxHashSet::default();
    each(list.items(), |item| {
        let name = item.str()?;
        let (resource, group) = name.split_once('.').unwrap_or((name, ""));
        let wildcards = ["*.*".to_owned(), format!("*.{group}")];
        if name == "*"
            || name.contains(char::is_uppercase)
            || ["events.k8s.io", "extensions"].contains(&group)
            || (group == "*" && resource != "*")
        {
            let help = "write a lower-case plural with its group, `*.group`, `*.` or `*.*`";
            let fault = format!("`{name}` is no resource that can be encrypted");
            cx.report(reader, "resource", item, fault, help)
                .with_doubt(reader.release.and(reader.release_doubt()));
        } else if reader.is_from(27)
            && (!seen.insert(name) || wildcards.iter().any(|it| it != name && all.contains(&**it)))
        {
            let fault = format!("`{name}` overlaps another resource of this list");
            cx.report(
                reader,
                "overlap",
                item,
                fault,
                "delete it, or give it an entry of its own above",
            );
        }
        Ok(())
    })
}

fn provider(item: Field, args: Args, reader: &Reader, cx: &mut Context) -> Outcome {
    let mut chosen = Vec::new();
    for name in PROVIDERS {
        if item.get(name).is_set()? {
            chosen.push(item.get(name));
        }
    }
    let [provider] = chosen[..] else {
        let (fault, help) = match chosen.len() {
            0 => (
                "this item names no provider",
                "write one, such as `identity: {}`",
            ),
            _ => (
                "this item names several providers",
                "start each with its own `- `",
            ),
        };
        cx.report(reader, "provider", item, fault, help);
        return Ok(());
    };
    if provider.name() == "kms" {
        return kms(provider, args, reader, cx);
    }
    each(provider.get("keys").items(), |key| {
        secret(key.get("secret"), provider.name(), reader, cx)
    })
}

fn secret(field: Field, provider: &str, reader: &Reader, cx: &mut Context) -> Outcome {
    let text = field.filled()?;
    let (sizes, wanted): (&[usize], _) = match provider {
        "secretbox" => (&[32], "32"),
        _ => (&[16, 24, 32], "16, 24 or 32"),
    };
    let fault = match BASE64.decode(text.replace(['\r', '\n'], "")) {
        Ok(key) if sizes.contains(&key.len()) => return Ok(()),
        _ if text.starts_with('<') => return Err(Skip::Unknown),
        Ok(key) => format!(
            "this key has {} bytes, and {provider} needs {wanted}",
            key.len()
        ),
        Err(_) => "this key is not base64".to_owned(),
    };
    let help = "make one with `head -c 32 /dev/urandom | base64`";
    cx.report(reader, "secret", field.key(), fault, help)
        .doubt_if(
            capitals::likeness(text, "secret") == Likeness::Likely,
            Doubt::StandIn,
        );
    Ok(())
}

fn kms(provider: Field, args: Args, reader: &Reader, cx: &mut Context) -> Outcome {
    let endpoint = provider.get("endpoint");
    if endpoint
        .filled()
        .is_ok_and(|text| !text.starts_with("unix:"))
    {
        let help = "write it like `unix:///var/run/kms/plugin.sock`";
        cx.report(
            reader,
            "endpoint",
            endpoint,
            "a KMS endpoint is not a Unix socket",
            help,
        );
    }
    let (version, cache) = (provider.get("apiVersion"), provider.get("cachesize"));
    if version.filled().or_default("v1")? == "v2" {
        if cache.is_set()? {
            cx.report(
                reader,
                "cache-size",
                cache.key(),
                "KMS v2 has no `cachesize`",
                "delete it",
            );
        }
        return Ok(());
    }
    let gates = args.get("feature-gates").optional()?;
    let may_be_on = gates.is_some_and(|arg| arg.str().map_or(true, |it| it.contains("KMSv1")));
    if reader.is_from(29) && !may_be_on {
        let help = "write `apiVersion: v2`, or switch the `KMSv1` feature gate on";
        cx.report(
            reader,
            "kms-v1",
            version,
            "this provider is KMS v1, which is off from 1.29",
            help,
        )
        .with_doubt(reader.release_doubt());
    }
    Ok(())
}
