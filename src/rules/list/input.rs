//! The rules whose findings arise while files are read, held against their schema or expanded.

use crate::rules::rule::Check::Object;
use crate::rules::rule::rules;
use crate::rules::update::support;

rules! {
    "api-version" Input [Object(&[], support::v1beta1_served)];
    "class-patch-failure" Input NeverStale [];
    "class-patch-replaces-list" Input NeverStale [];
    "crd-rule" Input [];
    "dropped-text" Input [];
    "duplicate-item" Input [];
    "flux-build" Input NeverStale [];
    "flux-variable" Input NeverStale [];
    "helm-template" Input NeverStale [];
    "helm-unread-value" Input NeverStale [];
    "helm-values" Input NeverStale [];
    "input-limit" Input AlwaysSelected [];
    "jinja-indent" Input NeverStale [];
    "kustomize-build" Input NeverStale [];
    "kustomize-list-replaced" Input NeverStale [];
    "kustomize-target" Input NeverStale [];
    "migration" Input NeverStale [];
    "required-field" Input [];
    "server-side-null" Input NeverStale [];
    "suppression" Input NeverStale [];
    "unknown-field" Input [];
    "unknown-kind" Input [];
    "wrong-type" Input [];
    "yaml-syntax" Input AlwaysSelected [];
}
