//! The API server's flags that depend on one another.

use super::flags::Flags;
use crate::grammar::stand_in::has_placeholder;
use crate::grammar::version::Release;
use crate::grammar::{duration, go, net, spelling};
use crate::model::{OrDefault, Outcome, each};
use crate::rules::Context;
use crate::view::{Arg, Args};

const SIGNING_ALGORITHMS: [&str; 9] = [
    "RS256", "RS384", "RS512", "ES256", "ES384", "ES512", "PS256", "PS384", "PS512",
];
/// The authorization modes that need a file, with the flag that names it.
const MODE_FILES: [(&str, &str); 2] = [
    ("Webhook", "authorization-webhook-config-file"),
    ("ABAC", "authorization-policy-file"),
];
const MOST_GOAWAY_CHANCE: f64 = 0.02;
const SHORTEST_TOKEN_SECONDS: f64 = 3600.0;

pub struct IssuerFault {
    pub fault: &'static str,
    pub help: &'static str,
}

fn is_from(minor: u32, args: Args) -> bool {
    args.release().is_none_or(|it| it >= Release::v1(minor))
}

/// What is wrong with the URL of an OIDC issuer. It is never quoted, since it may hold a password.
pub fn issuer_fault(text: &str, args: Args) -> Option<IssuerFault> {
    let is_it = |arg: Arg| arg.str().is_ok_and(|issuer| issuer == text);
    let authority = text.split('/').nth(2).unwrap_or_default();
    let (fault, help) = if net::parse_url(text).is_none_or(|url| url.scheme != "https") {
        (
            "the issuer is not an https URL",
            "write it like `https://login.example.com`",
        )
    } else if is_from(29, args)
        && (text.trim_end_matches(['?', '#']).contains(['?', '#']) || authority.contains('@'))
    {
        (
            "the issuer's URL has a query, a fragment or a user",
            "keep only the host and the path",
        )
    } else if is_from(30, args) && args.all("service-account-issuer").any(is_it) {
        (
            "the issuer is also that of service accounts",
            "give the two different URLs",
        )
    } else {
        return None;
    };
    Some(IssuerFault { fault, help })
}

fn has_prefix(arg: &Arg, prefix: &str) -> bool {
    arg.flag().is_ok_and(|flag| flag.starts_with(prefix))
}

pub fn oidc(flags: &Flags, cx: &mut Context) -> Outcome {
    let args = flags.args;
    let Some(first) = args.iter().find(|arg| has_prefix(arg, "oidc-")) else {
        return Ok(());
    };
    if let Some(file) = args.all("authentication-config").next() {
        file.value.filled()?;
        let fault = "`oidc-` flags are set beside `authentication-config`";
        cx.report(
            flags,
            "oidc-beside-file",
            first.name,
            fault,
            "move these settings into that file",
        )
        .related(file.name, "the file");
        return Ok(());
    }
    for arg in args.all("oidc-issuer-url") {
        if let Ok(text) = arg.str()
            && !text.is_empty()
            && let Some(IssuerFault { fault, help }) = issuer_fault(&text, args)
        {
            let finding = cx.report(flags, "issuer", arg.name, fault, help);
            (finding.setting, finding.value) = ("oidc-issuer-url".into(), text.as_ref().into());
        }
    }
    for arg in args.all("oidc-signing-algs") {
        let is_unknown =
            |it: &&String| !has_placeholder(it) && !SIGNING_ALGORITHMS.contains(&it.as_str());
        if let Some(name) = arg.list()?.iter().find(is_unknown) {
            let help = format!("use {}", spelling::alternatives(SIGNING_ALGORITHMS));
            cx.report(
                flags,
                "signing-algorithm",
                arg.value,
                format!("tokens cannot be signed with `{name}`"),
                help,
            );
        }
    }
    let is_given = |flag| Ok(args.has(flag)? && !args.get(flag)?.text()?.is_empty());
    let lacking = match (is_given("oidc-issuer-url")?, is_given("oidc-client-id")?) {
        (true, false) => "`oidc-client-id`",
        (false, true) => "`oidc-issuer-url`",
        (false, false) if is_from(30, args) => "`oidc-issuer-url` and `oidc-client-id`",
        _ => return Ok(()),
    };
    let fault = format!("OIDC is set up without {lacking}");
    cx.report(
        &flags.with_defaults(),
        "incomplete-oidc",
        first.name,
        fault,
        "set both the issuer and the client id",
    );
    Ok(())
}

pub fn authorization(flags: &Flags, cx: &mut Context) -> Outcome {
    let args = flags.args;
    let is_legacy =
        |arg: &Arg| arg.is("authorization-mode") || has_prefix(arg, "authorization-webhook-");
    if let Some(file) = args.all("authorization-config").next() {
        file.value.filled()?;
        if let Some(legacy) = args.iter().find(is_legacy) {
            let fault = format!("`{}` is set beside `authorization-config`", legacy.flag()?);
            cx.report(
                flags,
                "beside-authorization-file",
                legacy.name,
                fault,
                "delete it, and list the authorizers in that file",
            )
            .related(file.name, "the file");
        }
        return Ok(());
    }
    let given = args.only("authorization-mode").optional()?;
    let mut modes = Vec::new();
    if let Some(arg) = given {
        arg.str()?;
        modes = arg.list()?;
        modes.sort();
        if let Some(pair) = modes.windows(2).find(|pair| pair[0] == pair[1]) {
            let fault = format!("the mode `{}` is listed twice", pair[0]);
            cx.report(flags, "repeated-mode", arg.value, fault, "keep one");
        }
    }
    each(MODE_FILES, |(mode, flag)| {
        let has_mode = modes.iter().any(|listed| listed == mode);
        let has_file = !args.value(flag).or_default("")?.is_empty();
        let (place, fault) = match given {
            Some(arg) if has_mode && !has_file => {
                (arg, format!("the `{mode}` mode lacks `{flag}`"))
            }
            _ if has_file && !has_mode => {
                (args.get(flag)?, format!("`{flag}` lacks the `{mode}` mode"))
            }
            _ => return Ok(()),
        };
        let help = "set both the mode, in `authorization-mode`, and its file";
        cx.report(
            &flags.with_defaults(),
            "repeated-mode",
            place.value,
            fault,
            help,
        );
        Ok(())
    })
}

pub fn audit_log(flags: &Flags, cx: &mut Context) -> Outcome {
    let args = flags.args;
    // The other flags are read only when there is a log.
    if args.get("audit-log-path")?.text()?.is_empty() {
        return Ok(());
    }
    let _ = flags.check_choice("audit-log-format", &["legacy", "json"], cx);
    let _ = flags.check_choice(
        "audit-log-mode",
        &["batch", "blocking", "blocking-strict"],
        cx,
    );
    each(
        [
            "audit-log-maxage",
            "audit-log-maxbackup",
            "audit-log-maxsize",
        ],
        |flag| {
            let arg = args.only(flag)?;
            if go::integer(&arg.str()?).is_some_and(|limit| limit < 0) {
                cx.report(
                    flags,
                    "negative",
                    arg.value,
                    format!("`{flag}` is negative"),
                    "use 0 or more",
                );
            }
            Ok(())
        },
    )
}

pub fn bounds(flags: &Flags, cx: &mut Context) -> Outcome {
    for arg in flags.args.all("goaway-chance") {
        if arg
            .str()?
            .parse()
            .is_ok_and(|it: f64| !(0.0..=MOST_GOAWAY_CHANCE).contains(&it))
        {
            let help = format!("use 0 to {MOST_GOAWAY_CHANCE}; 0.001 is usual");
            cx.report(
                flags,
                "goaway-chance",
                arg.value,
                "`goaway-chance` is out of range",
                help,
            );
        }
    }
    let arg = flags.args.only("service-account-max-token-expiration")?;
    if duration::seconds(&arg.str()?).is_some_and(|it| it != 0.0 && it < SHORTEST_TOKEN_SECONDS) {
        let fault = "service account tokens may not be limited to less than an hour";
        cx.report(
            flags,
            "token-lifetime",
            arg.value,
            fault,
            "use `1h` or more",
        );
    }
    Ok(())
}

pub fn encryption_reload(flags: &Flags, cx: &mut Context) -> Outcome {
    let arg = flags
        .args
        .only("encryption-provider-config-automatic-reload")?;
    if go::boolean(&arg.str()?) == Some(true) && !flags.args.has("encryption-provider-config")? {
        let fault = "there is no encryption file to reload";
        cx.report(
            &flags.with_defaults(),
            "nothing-to-reload",
            arg.value,
            fault,
            "set `encryption-provider-config`",
        );
    }
    Ok(())
}
