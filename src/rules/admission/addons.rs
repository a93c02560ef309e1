//! Drain rules, IP addresses and runtime extensions.

use crate::grammar::{names, net};
use crate::model::{Field, Fix, Kind, Object, OrDefault, Outcome, each};
use crate::rules::Context;
use crate::view::{ObjectRef, Reference};

pub fn drain_rule(rule: &Object, cx: &mut Context) -> Outcome {
    for list in ["machines", "pods"].map(|key| rule.spec().get(key)) {
        let entries: Vec<_> = list
            .items()
            .take(64)
            .filter_map(|entry| Some((entry, entry.written()?)))
            .collect();
        for (index, (entry, node)) in entries.iter().enumerate() {
            if let Some((first, _)) = entries[..index]
                .iter()
                .find(|(_, earlier)| earlier.same_value(node) && !node.holds_unknown())
            {
                cx.refuse(
                    "repeated-entry",
                    *entry,
                    format!("`{}` has this entry twice", list.name()),
                    "delete one",
                )
                .related(*first, "the first is here")
                .fix(*entry, Fix::Delete(node.span));
            }
        }
    }
    let (behavior, order) = (
        rule.spec().at("drain.behavior").str()?,
        rule.spec().at("drain.order"),
    );
    if behavior != "Drain" && order.is_set()? {
        cx.refuse(
            "order",
            order,
            format!("pods that are not drained (`{behavior}`) have no order"),
            "delete `order`",
        );
    }
    Ok(())
}

pub fn ip_address(object: &Object, cx: &mut Context) -> Outcome {
    let spec = object.spec();
    let parse = |text: &str| {
        text.split('%')
            .next()
            .and_then(|address| address.parse::<std::net::IpAddr>().into_iter().next())
    };
    let _ = each([spec.get("address"), spec.get("gateway")], |field| {
        if parse(field.filled()?).is_none() {
            cx.refuse(
                "not-an-address",
                field,
                format!("`{}` is not an IP address", field.str()?),
                "write the address alone, with no mask",
            );
        }
        Ok(())
    });
    let width = if parse(spec.get("address").str()?).is_some_and(|address| address.is_ipv4()) {
        32
    } else {
        128
    };
    if !(0..=width).contains(&spec.get("prefix").int()?) {
        cx.refuse(
            "prefix",
            spec.get("prefix"),
            "this prefix does not fit the address",
            format!("use 0 to {width}"),
        );
    }
    Ok(())
}

pub fn ip_address_pool(object: &Object, cx: &mut Context) -> Outcome {
    let claim = cx.scope.find(
        object,
        &ObjectRef::named(Kind::IPAddressClaim, object.spec().at("claimRef.name"))?,
    )?;
    let [own, claimed] = [object, claim].map(|holder| Reference(holder.spec().get("poolRef")));
    if own.name().str()? != claimed.name().str()?
        || own.kind().str()? != claimed.kind().str()?
        || own.group()? != claimed.group()?
    {
        cx.refuse(
            "other-pool",
            own.0,
            "this address comes from another pool than its claim asks for",
            "use the claim's `poolRef`",
        )
        .related(claimed.0, "the claim's pool");
    }
    Ok(())
}

pub fn extension(config: &Object, cx: &mut Context) -> Outcome {
    let client = config.spec().get("clientConfig");
    client.node()?;
    let (url, service) = (client.get("url"), client.get("service"));
    if url.has_content()? == service.has_content()? {
        cx.refuse(
            "url-or-service",
            client,
            "`clientConfig` needs exactly one of `url` and `service`",
            "set one of the two",
        );
    } else if url
        .filled()
        .is_ok_and(|text| net::parse_url(text).is_none_or(|url| url.scheme != "https"))
    {
        cx.refuse(
            "url",
            url,
            "this is not an https URL",
            "write it like `https://hooks.example.com:9443`",
        );
    }
    service.node()?;
    service_address(service, cx)
}

fn service_address(service: Field, cx: &mut Context) -> Outcome {
    let [name, namespace, path, port] =
        ["name", "namespace", "path", "port"].map(|key| service.get(key));
    if name.str().is_ok_and(|text| {
        !names::is_dns_label(text) || text.starts_with(|c: char| c.is_ascii_digit())
    }) {
        cx.refuse(
            "service-name",
            name,
            "this is not a valid Service name",
            format!("{}, starting with a letter", names::DNS_LABEL_HELP),
        );
    }
    if namespace.str().is_ok_and(|text| !names::is_dns_label(text)) {
        cx.refuse(
            "namespace",
            namespace,
            "this is not a valid namespace name",
            names::DNS_LABEL_HELP,
        );
    }
    if path
        .filled()
        .is_ok_and(|text| !text.starts_with('/') || net::parse_url(text).is_none())
    {
        cx.refuse(
            "path",
            path,
            "this is not a URL path",
            "start it with `/`, and write a literal `%` as `%25`",
        );
    }
    if !(1..=65535).contains(&port.int().or_default(443)?) {
        cx.refuse("port", port, "this is not a port", "use 1 to 65535");
    }
    Ok(())
}
