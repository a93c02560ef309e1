//! The rules whose findings arise while files are read, held against their schema or expanded.

use crate::rules::rule::rules;

rules! {
    "api-version" Input [];
    "class-patch-failure" Input NeverStale [];
    "class-patch-replaces-list" Input NeverStale [];
    "crd-rule" Input [];
    "dropped-text" Input [];
    "duplicate-item" Input [];
    "input-limit" Input AlwaysSelected [];
    "kustomize-build" Input NeverStale [];
    "kustomize-list-replaced" Input NeverStale [];
    "required-field" Input [];
    "server-side-null" Input NeverStale [];
    "suppression" Input NeverStale [];
    "unknown-field" Input [];
    "unknown-kind" Input [];
    "wrong-type" Input [];
    "yaml-syntax" Input AlwaysSelected [];
}
