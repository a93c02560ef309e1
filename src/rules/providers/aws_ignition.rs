//! AWS: the URLs in a machine's `ignition`. Only the machine's webhook reads them, not its template's.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;

use super::place::BuiltIn;
use crate::grammar::net;
use crate::model::{Field, Outcome, each};
use crate::rules::Context;
use crate::tables::providers::Effect;

pub fn proxies(object: BuiltIn, cx: &mut Context) -> Outcome {
    let proxy = object.spec().at("ignition.proxy");
    each(["httpProxy", "httpsProxy"], |key| {
        url(object, proxy.get(key), cx)
    })
}

pub fn authorities(object: BuiltIn, cx: &mut Context) -> Outcome {
    let sources = object.spec().at("ignition.tls.certificateAuthorities");
    each(sources.items(), |source| {
        let Some(data) = source.str()?.strip_prefix("data:") else {
            return url(object, source, cx);
        };
        let is_garbled = |(_, content)| STANDARD.decode(content).is_err();
        if data.split_once(',').is_none_or(is_garbled) && !object.awaits_patches(cx) {
            let fault = "this data URL holds no base64 after a comma";
            let help = "write `data:text/plain;base64,` and the output of `base64 -w0 ca.pem`";
            cx.report(
                &object.meeting(Effect::Late),
                "data-url",
                source,
                fault,
                help,
            );
        }
        Ok(())
    })
}

fn url(object: BuiltIn, field: Field, cx: &mut Context) -> Outcome {
    if net::parse_url(field.str()?).is_none() && !object.awaits_patches(cx) {
        let help = "write it like `http://192.0.2.1:3128`, with a scheme and a number for a port";
        cx.report(
            &object.meeting(Effect::Late),
            "url",
            field,
            "this is not a URL",
            help,
        );
    }
    Ok(())
}
