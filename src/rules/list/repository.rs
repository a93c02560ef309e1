//! The rules on faults between files: wiring, add-ons and the management cluster.

use crate::model::Kind::Other;
use crate::rules::operator;
use crate::rules::repository::{
    add_ons, cni, endpoints, installed, once, pools, siblings, targets, twice, values,
};
use crate::rules::rule::Check::{Change, Object, Repository, Update};
use crate::rules::rule::rules;

rules! {
    "add-on-missing" Admission NeverStale Repository [Repository(siblings::lacking)];
    "add-on-selector" Admission NeverStale Repository [Repository(add_ons::just_misses)];
    "address-pool" Admission NeverStale Repository [
        Repository(pools::overlap),
        Repository(pools::holds_endpoint),
        Repository(pools::too_small),
        Object(&[Other], pools::promised_twice),
    ];
    "applied-twice" Admission NeverStale Repository [Repository(twice::applied)];
    "apply-once" Admission NeverStale Repository [Change(once::edited)];
    "cni-settings" Admission NeverStale Repository [Repository(cni::settings)];
    "missing-target" Admission NeverStale Repository [Repository(targets::missing)];
    "provider-gate" Admission NeverStale Repository [
        Object(&[Other], operator::unknown_gates),
        Repository(installed::gate_off),
    ];
    "provider-missing" Admission NeverStale Repository [Repository(installed::missing)];
    "provider-object" Admission NeverStale Repository [
        Object(&[Other], operator::version),
        Object(&[Other], operator::name),
        Repository(installed::twice),
    ];
    "provider-release" Admission NeverStale Repository [
        Update(&[Other], operator::step),
        Repository(installed::contracts),
        Repository(installed::patch_release),
    ];
    "shared-endpoint" Admission NeverStale Repository [Repository(endpoints::shared)];
    "values-template" Admission NeverStale Repository [
        Object(&[Other], values::syntax),
        Repository(values::rendered),
    ];
}
