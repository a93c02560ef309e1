//! Flags that list API versions or controllers.

use super::flags::Flags;
use crate::grammar::go;
use crate::grammar::stand_in::has_placeholder;
use crate::model::{Field, Outcome, each};
use crate::rules::Context;
use crate::rules::node::release_table::ReleaseTable;
use crate::tables::components::{API_VERSIONS, CONTROLLERS};
use crate::view::Target;

const SERVER: &str = "kube-apiserver";
/// These stand for many versions at once.
const SELECTORS: [&str; 4] = ["api/all", "api/ga", "api/beta", "api/alpha"];

pub fn runtime_config(flags: &Flags, cx: &mut Context) -> Outcome {
    each(flags.args.all("runtime-config"), |arg| {
        for item in arg.items()? {
            let (key, value) = item.split_once('=').unwrap_or((&item, ""));
            runtime_config_entry(arg.value, key.trim(), value.trim(), flags.args.target, cx);
        }
        Ok(())
    })
}

pub fn runtime_config_entry(
    field: Field,
    key: &str,
    value: &str,
    target: Option<Target>,
    cx: &mut Context,
) {
    // The core group has several spellings.
    let is_core =
        key == "api/legacy" || ["v1", "api/v1", "/v1"].iter().any(|it| key.starts_with(it));
    if key.is_empty() || is_core || has_placeholder(key) {
        return;
    }
    let table = ReleaseTable::new(&API_VERSIONS, target);
    let is_selector = SELECTORS.contains(&key);
    let version = key
        .match_indices('/')
        .nth(1)
        .map_or(key, |(end, _)| &key[..end]);
    if !is_selector && table.row(version).is_none() {
        if let Some(fault) = table.absence(SERVER, "API version", version) {
            cx.report(
                &table.of(SERVER),
                "runtime-config",
                field,
                fault,
                table.advice(version),
            );
        }
        return;
    }
    let is_valid = if is_selector {
        ["true", "false"].contains(&value)
    } else {
        value.is_empty() || go::boolean(value).is_some()
    };
    if !is_valid && !has_placeholder(value) {
        let fault = format!("`{key}` is neither on nor off");
        cx.report(
            &table.of(SERVER),
            "not-a-switch",
            field,
            fault,
            format!("write `{key}=true` or `{key}=false`"),
        );
    }
}

pub fn controllers(flags: &Flags, cx: &mut Context) -> Outcome {
    let table = ReleaseTable::new(&CONTROLLERS, flags.args.target);
    let program = flags.args.component.name();
    each(flags.args.all("controllers"), |arg| {
        for item in arg.list()? {
            let name = item.strip_prefix('-').unwrap_or(&item);
            if name == "*" || has_placeholder(name) || table.row(name).is_some() {
                continue;
            }
            // Newer releases add controllers, so beyond the table only a slip of the hand is worth a word.
            let is_worth_saying = table.is_certain() || table.nearest(name).is_some();
            if is_worth_saying && let Some(fault) = table.absence(program, "controller", name) {
                cx.report(
                    &table.of(program),
                    "controllers",
                    arg.value,
                    fault,
                    table.advice(name),
                );
            }
        }
        Ok(())
    })
}
