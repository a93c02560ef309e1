//! The API server's audit policy.

use super::decoding::{Format, Type};
use super::reader::Reader;
use crate::grammar::names;
use crate::model::{Field, Outcome, each};
use crate::rules::Context;
use crate::view::{Component, Kubeadm};

const POLICY: Format = Format {
    types: &[
        Type::new("audit.k8s.io/v1", "Policy", ".."),
        Type::new("audit.k8s.io/v1beta1", "Policy", "..1.23"),
        Type::new("audit.k8s.io/v1alpha1", "Policy", "..1.23"),
    ],
    shape: "AuditPolicy",
    strict_from: None,
};

pub fn policy(kubeadm: &Kubeadm, cx: &mut Context) -> Outcome {
    let args = kubeadm.args(Component::ApiServer);
    let (reader, content) = Reader::open("audit-policy-file", args, kubeadm, cx)?;
    let policy = reader.decode(&content, &POLICY, cx)?;
    each(policy.root().get("rules").items(), |rule| {
        let groups = rule.get("resources").items();
        each(groups, |group| resources(group, &reader, cx)).and(urls(rule, &reader, cx))
    })
}

fn resources(entry: Field, reader: &Reader, cx: &mut Context) -> Outcome {
    let names = entry.get("resourceNames");
    if names.has_content()? && !entry.get("resources").has_content()? {
        let fault = "`resourceNames` is set without `resources`";
        cx.report(
            reader,
            "names-without-resources",
            names,
            fault,
            "say which resources the names are of",
        );
    }
    let group = entry.get("group");
    let text = group.filled()?;
    if !(names::is_dns_name(text) || (text == "*" && reader.is_from(36))) {
        let help = "write the group alone, with no version; the core group is `\"\"`";
        cx.report(
            reader,
            "group",
            group,
            format!("`{text}` is not an API group"),
            help,
        );
    }
    Ok(())
}

fn urls(rule: Field, reader: &Reader, cx: &mut Context) -> Outcome {
    let urls = rule.get("nonResourceURLs");
    if urls.items().len() > 0
        && ["resources", "namespaces"]
            .iter()
            .any(|key| rule.get(key).items().len() > 0)
    {
        let fault = "one rule has both `nonResourceURLs` and resources or namespaces";
        cx.report(
            reader,
            "urls-and-resources",
            urls,
            fault,
            "split it into two rules",
        );
    }
    each(urls.items(), |url| {
        let text = url.str()?;
        let start = text.strip_suffix('*').unwrap_or(text);
        if text != "*" && (!start.starts_with('/') || start.contains('*')) {
            let help = "start it with `/`, and use `*` only at the end";
            cx.report(
                reader,
                "url",
                url,
                format!("`{text}` is not a URL pattern"),
                help,
            );
        }
        Ok(())
    })
}
