//! The API server's structured authentication.

use rustc_hash::FxHashSet;

use super::decoding::{Format, Type};
use super::reader::Reader;
use super::server_flags::issuer_fault;
use crate::cel;
use crate::contents::certificates::{self, Unusable};
use crate::grammar::names;
use crate::model::{Field, OrDefault, Outcome, each};
use crate::rules::Context;
use crate::view::{Args, Component, Kubeadm};

const KIND: &str = "AuthenticationConfiguration";
const CONFIGURATION: Format = Format {
    types: &[
        Type::new("apiserver.config.k8s.io/v1", KIND, "1.34.."),
        Type::new("apiserver.config.k8s.io/v1beta1", KIND, "1.30.."),
        Type::new("apiserver.config.k8s.io/v1alpha1", KIND, ".."),
    ],
    shape: "Authentication",
    strict_from: Some(0),
};

pub fn configuration(kubeadm: &Kubeadm, cx: &mut Context) -> Outcome {
    let args = kubeadm.args(Component::ApiServer);
    let (reader, content) = Reader::open("authentication-config", args, kubeadm, cx)?;
    let document = reader.decode(&content, &CONFIGURATION, cx)?;
    let mut urls = FxHashSet::default();
    let authenticators = each(document.root().get("jwt").items(), |jwt| {
        let url = jwt.at("issuer.url");
        if url.filled().is_ok_and(|text| !urls.insert(text)) {
            cx.report(
                &reader,
                "repeated-issuer",
                url,
                "two authenticators have this issuer",
                "merge them",
            );
        }
        let outcome = issuer(jwt.get("issuer"), args, &reader, cx);
        claims(jwt, &reader, cx).and(outcome)
    });
    anonymous(document.root().get("anonymous"), args, &reader, cx).and(authenticators)
}

fn issuer(issuer: Field, args: Args, reader: &Reader, cx: &mut Context) -> Outcome {
    for url in [issuer.get("url"), issuer.get("discoveryURL")] {
        if let Ok(Some(fault)) = url.filled().map(|text| issuer_fault(text, args)) {
            cx.report(reader, "issuer", url.key(), fault.fault, fault.help);
        }
    }
    let authority = issuer.get("certificateAuthority");
    if let Ok(text) = authority.filled()
        && certificates::read(text).is_err_and(|why| why != Unusable::Unknown)
    {
        let help = "write the PEM itself, in a `|` block, and not its path or its base64";
        cx.report(
            reader,
            "no-certificate",
            authority.key(),
            "`certificateAuthority` holds no certificate",
            help,
        );
    }
    let (audiences, policy) = (issuer.get("audiences"), issuer.get("audienceMatchPolicy"));
    if audiences.items().len() > 1 && !policy.has_content()? {
        let fault = "there are several audiences and no policy for them";
        cx.report(
            reader,
            "audiences",
            audiences,
            fault,
            "set `audienceMatchPolicy: MatchAny`",
        );
    }
    Ok(())
}

fn claims(jwt: Field, reader: &Reader, cx: &mut Context) -> Outcome {
    let mappings = jwt.get("claimMappings");
    let rules = jwt.get("claimValidationRules").items();
    let sources = ["username", "groups", "uid"].map(|key| mappings.get(key));
    let sources = sources.into_iter().chain(rules.clone());
    let outcome = each(sources.clone(), |source| {
        claim_or_expression(source, reader, cx)
    });
    let extras = mappings.get("extra").items();
    for key in extras.clone().map(|extra| extra.get("key")) {
        if key.filled().is_ok_and(|text| !is_extra_key(text)) {
            let help = "write it in lower case, like `example.com/tenant`, in a domain of your own";
            cx.report(
                reader,
                "extra-key",
                key,
                "this is no key for extra user data",
                help,
            );
        }
    }
    let with_expressions = sources.chain(jwt.get("userValidationRules").items());
    let expressions: Vec<Field> = with_expressions
        .map(|holder| holder.get("expression"))
        .chain(extras.map(|extra| extra.get("valueExpression")))
        .collect();
    for &expression in &expressions {
        check_expression(expression, reader, cx);
    }
    let username = mappings.at("username.expression");
    let mut words = username
        .str()?
        .split(|c: char| !c.is_alphanumeric() && !"._?".contains(c));
    let uses_email = words.any(|word| word.split('.').take(2).eq(["claims", "email"]));
    let may_verify = |it: &Field| {
        it.has_placeholder() || it.text().is_ok_and(|text| text.contains("email_verified"))
    };
    if uses_email && !expressions.iter().any(may_verify) {
        let fault =
            "the user name comes from `claims.email`, and nothing reads `claims.email_verified`";
        let help = "add the claim validation rule `claims.?email_verified.orValue(true) == true`";
        cx.report(reader, "unverified-email", username.key(), fault, help);
    }
    outcome
}

/// Reports CEL that does not parse.
pub(super) fn check_expression(expression: Field, reader: &Reader, cx: &mut Context) {
    if matches!(
        expression.filled().map(cel::parse),
        Ok(Err(cel::Fault::Refused(_)))
    ) {
        cx.report(
            reader,
            "not-cel",
            expression.key(),
            "this expression is not CEL",
            "correct its syntax",
        );
    }
}

fn is_extra_key(key: &str) -> bool {
    let Some((domain, name)) = key.split_once('/') else {
        return false;
    };
    names::is_dns_name(domain) && !name.is_empty() && !name.contains(char::is_uppercase)
}

fn claim_or_expression(source: Field, reader: &Reader, cx: &mut Context) -> Outcome {
    source.node()?;
    let takes_prefix = ["username", "groups"].contains(&source.name());
    let is_required = ["username", ""].contains(&source.name());
    let has_prefix = source.get("prefix").is_set()?;
    let has_claim = source.get("claim").has_content()?;
    let (fault, help) = match (has_claim, source.get("expression").has_content()?) {
        (true, true) => ("both `claim` and `expression` are set", "keep one"),
        (false, false) if is_required => ("neither `claim` nor `expression` is set", "set one"),
        (true, false) if takes_prefix && !has_prefix => (
            "`claim` is set without `prefix`",
            "set `prefix`; `\"\"` means none",
        ),
        (false, true) if has_prefix => (
            "`prefix` is set beside `expression`",
            "put the prefix into the expression",
        ),
        _ => return Ok(()),
    };
    cx.report(reader, "claim-or-expression", source, fault, help);
    Ok(())
}

fn anonymous(anonymous: Field, args: Args, reader: &Reader, cx: &mut Context) -> Outcome {
    anonymous.node()?;
    let conditions = anonymous.get("conditions");
    if let Some(flag) = args.all("anonymous-auth").next() {
        let fault = "anonymous access is set both here and by the `anonymous-auth` flag";
        cx.report(
            reader,
            "anonymous-twice",
            anonymous,
            fault,
            "delete the flag",
        )
        .related(flag.name, "the flag");
    } else if conditions.items().len() > 0 && !anonymous.get("enabled").bool().or_default(false)? {
        let fault = "anonymous access has conditions but is not enabled";
        cx.report(
            reader,
            "anonymous-disabled",
            conditions,
            fault,
            "set `enabled: true`",
        );
    }
    Ok(())
}
