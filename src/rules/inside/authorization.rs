//! The API server's structured authorization.

use rustc_hash::FxHashSet;

use super::authentication::check_expression;
use super::decoding::{Format, Type};
use super::reader::Reader;
use crate::model::{Field, Outcome, each};
use crate::rules::Context;
use crate::rules::node::mounts;
use crate::view::{self, Component, Kubeadm};

const KIND: &str = "AuthorizationConfiguration";
const CONFIGURATION: Format = Format {
    types: &[
        Type::new("apiserver.config.k8s.io/v1", KIND, "1.32.."),
        Type::new("apiserver.config.k8s.io/v1beta1", KIND, "1.30.."),
        Type::new("apiserver.config.k8s.io/v1alpha1", KIND, ".."),
    ],
    shape: "Authorization",
    strict_from: Some(0),
};
const LONGEST_TIMEOUT: f64 = 30.0;

pub fn configuration(kubeadm: &Kubeadm, cx: &mut Context) -> Outcome {
    let args = kubeadm.args(Component::ApiServer);
    let (reader, content) = Reader::open("authorization-config", args, kubeadm, cx)?;
    let document = reader.decode(&content, &CONFIGURATION, cx)?;
    let mut seen = FxHashSet::default();
    each(document.root().get("authorizers").items(), |authorizer| {
        let (kind, settings) = (authorizer.get("type"), authorizer.get("webhook"));
        let is_webhook = kind.filled()? == "Webhook";
        if !is_webhook && !seen.insert(kind.str()?) {
            let fault = format!("there is a second `{}` authorizer", kind.str()?);
            cx.report(
                &reader,
                "repeated",
                kind,
                fault,
                "delete it: only webhooks may repeat",
            );
        } else if is_webhook != settings.is_set()? {
            let fault = "`type: Webhook` and `webhook` do not come together";
            cx.report(&reader, "webhook", settings, fault, "set both, or neither");
        } else if is_webhook {
            return webhook(settings, kubeadm, &reader, cx);
        }
        Ok(())
    })
}

fn webhook(webhook: Field, kubeadm: &Kubeadm, reader: &Reader, cx: &mut Context) -> Outcome {
    let timeout = webhook.get("timeout");
    if view::seconds(timeout).is_ok_and(|it| it <= 0.0 || it > LONGEST_TIMEOUT) {
        cx.report(
            reader,
            "timeout",
            timeout,
            "this timeout is out of range",
            "use more than 0 and at most `30s`",
        );
    }
    let conditions = webhook.get("matchConditions");
    for condition in conditions.items() {
        check_expression(condition.get("expression"), reader, cx);
    }
    let version = webhook.get("matchConditionSubjectAccessReviewVersion");
    if conditions.items().len() > 0 && !version.has_content()? {
        let help = "set `matchConditionSubjectAccessReviewVersion: v1`";
        cx.report(
            reader,
            "review-version",
            conditions,
            "match conditions have no review version",
            help,
        );
    }
    let connection = webhook.get("connectionInfo");
    let file = connection.get("kubeConfigFile");
    if connection.get("type").str()? != "KubeConfigFile" {
        return Ok(());
    }
    if !file.has_content()? || !file.str()?.starts_with('/') {
        let help = "set `kubeConfigFile` to the whole path in the API server's pod";
        cx.report(
            reader,
            "kubeconfig",
            file,
            "the webhook has no absolute path to its kubeconfig",
            help,
        );
        return Ok(());
    }
    mounts::check_visible(
        file,
        file.str()?,
        kubeadm.args(Component::ApiServer),
        kubeadm,
        cx,
    )
}
