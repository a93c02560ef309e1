//! A class's patches: their form, selectors, paths and templates.

use super::{builtins, unique_names};
use crate::grammar::{names, spelling};
use crate::model::{Doubt, Field, Object, OrDefault, Outcome, Read, any, each};
use crate::rules::Context;
use crate::template::{self, Failure, Functions};
use crate::view::{Class, Layout, PoolKind, Slot, TemplateUse};

pub fn patches(class: &Object, cx: &mut Context) -> Outcome {
    let class = Class(class);
    unique_names(class.patches(), "patch", cx);
    each(class.patches().items(), |patch| {
        if patch.get("name").str() == Ok("inline") {
            cx.refuse(
                "reserved-name",
                patch.get("name"),
                "the patch name `inline` is reserved",
                "choose another name",
            );
        }
        let _ = parses(patch.get("enabledIf"), class, cx);
        for definition in patch.get("definitions").items() {
            let _ = selector(definition.get("selector"), class, cx);
            let _ = each(definition.get("jsonPatches").items(), |operation| {
                each([path, source], |check| check(operation, class, cx))
            });
        }
        form(patch, cx)
    })
}

fn form(patch: Field, cx: &mut Context) -> Outcome {
    let external = patch.get("external");
    let hooks = [
        Layout::ExternalPatch.at(external, "generatePatchesExtension"),
        Layout::ExternalPatch.at(external, "validateTopologyExtension"),
    ];
    if patch.get("definitions").is_set()? == external.is_set()? {
        cx.refuse(
            "definitions-or-external",
            patch,
            "a patch needs exactly one of `definitions` and `external`",
            "set one of the two",
        );
    } else if external.is_set()? && !hooks[0].has_content()? && !hooks[1].has_content()? {
        cx.refuse(
            "no-extension",
            external,
            "this external patch names no extension that generates or validates",
            format!("set `{}` or `{}`", hooks[0].name(), hooks[1].name()),
        );
    }
    Ok(())
}

fn parses(field: Field, class: Class, cx: &mut Context) -> Outcome {
    match template::parse(field.template()?, Functions::Sprig) {
        Err(Failure::Syntax(reason)) => {
            cx.refuse(
                "syntax",
                field,
                format!("this template does not parse ({reason})"),
                "check its braces and `end`s; only sprig's repeatable functions exist here",
            );
        }
        Err(Failure::Limit(excess)) => {
            cx.past_limit(
                "template",
                field,
                format!("this template {excess}, so it was not checked"),
                "flatten it",
            );
        }
        Ok(parsed) if !class.has_hidden_variables() => {
            for name in parsed
                .variables()
                .filter(|name| class.defines(name) == Ok(false))
            {
                let defined = class
                    .variables()
                    .items()
                    .flat_map(|definition| definition.get("name").str());
                cx.warn("undefined-variable", 
                    field,
                    format!("this template reads `.{name}`, which the class does not define, so it never has a value"),
                    format!("define it under `spec.variables`, or {}", spelling::suggest(name, defined.chain(["builtin"]))),
                );
            }
        }
        _ => {}
    }
    Ok(())
}

/// Whether any of the templates has the selector's type.
fn any_fits<'a>(templates: impl Iterator<Item = TemplateUse<'a>>, selector: Field) -> Read<bool> {
    any(templates.map(|used| used.has_type_of(selector)))
}

fn selector(selector: Field, class: Class, cx: &mut Context) -> Outcome {
    let resources = selector.get("matchResources");
    resources.node()?;
    let templates = class.templates();
    let wanted = format!(
        "{} in `{}`",
        selector.get("kind").text()?,
        selector.get("apiVersion").text()?
    );
    let help = "use the `kind` and the exact `apiVersion` of the class's template reference";
    let mut targets_any = false;
    for (key, slots) in [
        ("infrastructureCluster", &[Slot::Infrastructure][..]),
        (
            "controlPlane",
            &[Slot::ControlPlane, Slot::ControlPlaneMachines],
        ),
    ] {
        let is_targeted = resources.get(key).bool().or_default(false)?;
        targets_any |= is_targeted;
        let in_slots = templates
            .iter()
            .copied()
            .filter(|used| slots.contains(&used.slot));
        if is_targeted
            && in_slots.clone().next().is_some()
            && any_fits(in_slots, selector) == Ok(false)
        {
            cx.refuse(
                "no-template",
                resources.get(key),
                format!("the class's `{key}` has no {wanted}"),
                help,
            )
            .related(selector.get("kind"), "the selector's type");
        }
    }
    for kind in PoolKind::BOTH {
        let patterns = resources.get(kind.selector()).get("names");
        targets_any |= patterns.has_content()?;
        let _ = each(patterns.items(), |pattern| {
            let text = pattern.str()?;
            let stem = text.strip_prefix('*').or(text.strip_suffix('*'));
            if text.contains('*')
                && stem.is_none_or(|stem| !names::is_label_value(&format!("a{stem}a")))
            {
                cx.refuse(
                    "pattern",
                    pattern,
                    format!("`{text}` is not a name with one `*` at its start or end"),
                    "write one like `*-gpu` or `linux-*`",
                );
                return Ok(());
            }
            class.0.spec().get("workers").get(kind.list()).closed()?;
            let workers = class.workers().filter(|worker| worker.kind == kind);
            let named = workers.clone().filter(|worker| {
                TemplateUse::name_matches(pattern, worker.class_name()) != Ok(false)
            });
            if named.clone().next().is_none() {
                cx.refuse(
                    "no-worker-class",
                    pattern,
                    format!("the class has no `{text}` among its {}", kind.list()),
                    spelling::suggest(text, workers.flat_map(|worker| worker.class_name().str())),
                );
            } else if !any_fits(named.flat_map(TemplateUse::of_worker), selector)? {
                cx.refuse(
                    "no-worker-template",
                    pattern,
                    format!("the worker class `{text}` has no {wanted}"),
                    help,
                )
                .related(selector.get("kind"), "the selector's type");
            }
            Ok(())
        });
    }
    if !targets_any {
        cx.refuse(
            "no-target",
            resources,
            "this selector enables no target",
            "set `controlPlane`, `infrastructureCluster` or the names of a worker class",
        );
    }
    Ok(())
}

fn path(operation: Field, _: Class, cx: &mut Context) -> Outcome {
    let field = operation.get("path");
    let (text, is_add) = (field.str()?, operation.get("op").str()? == "add");
    let mut indexes = text.split('/').flat_map(str::parse::<i64>);
    if !text.starts_with(if cx.capi_is_at_least(11) {
        "/spec"
    } else {
        "/spec/"
    }) {
        cx.refuse(
            "outside-spec",
            field,
            "a patch can only change a template's `spec`",
            "start the path with `/spec/`",
        );
    } else if is_add && indexes.clone().any(|index| index != 0) {
        cx.refuse(
            "add-position",
            field,
            "`add` can only prepend to a list or append to it",
            "use the index `0` or `-`",
        );
    } else if !is_add && indexes.next().is_some() {
        cx.refuse(
            "item-operation",
            field,
            "only `add` can address an item of a list",
            "replace the whole list instead",
        );
    }
    Ok(())
}

fn source(operation: Field, class: Class, cx: &mut Context) -> Outcome {
    // Admission does not look at a value that is never used.
    if operation.get("op").str()? == "remove" {
        return Ok(());
    }
    let from = operation.get("valueFrom");
    let (variable, template) = (from.get("variable"), from.get("template"));
    let _ = parses(template, class, cx);
    let has_value = operation.get("value").is_set()?;
    if has_value && from.is_set()? {
        cx.refuse(
            "both-values",
            from,
            "`value` and `valueFrom` are both set",
            "keep one of the two",
        );
    } else if !has_value && !from.is_set()? && operation.get("value").written().is_none() {
        cx.refuse(
            "no-value",
            operation,
            "this operation has no value",
            "set `value` or `valueFrom`",
        );
    } else if from.is_set()? && variable.is_set()? == template.is_set()? {
        cx.refuse(
            "variable-or-template",
            from,
            "`valueFrom` needs exactly one of `variable` and `template`",
            "set one of the two",
        );
    }
    let path = variable.filled()?;
    let name = path
        .split(['.', '['])
        .find(|name| !name.is_empty())
        .unwrap_or_default();
    if path.starts_with("builtin.") {
        builtins::check(variable, cx)?;
    } else if class
        .variables()
        .item_named("name", name)
        .optional()?
        .is_none()
    {
        let help = spelling::suggest(
            name,
            class
                .variables()
                .items()
                .flat_map(|definition| definition.get("name").str()),
        );
        cx.refuse(
            "no-variable",
            variable,
            format!("the class defines no variable `{name}`"),
            format!("define it under `spec.variables`, or {help}"),
        )
        .doubt_if(
            class.has_hidden_variables() && name != "builtin",
            Doubt::ExtensionMayDefine,
        );
    }
    Ok(())
}

/// Writes that the topology controller throws away once the patches have run.
pub fn discarded(class: &Object, cx: &mut Context) -> Outcome {
    let class = Class(class);
    let definitions = class
        .patches()
        .items()
        .flat_map(|patch| patch.get("definitions").items());
    each(definitions, |definition| {
        let is_control_plane = class
            .template(Slot::ControlPlane)
            .is_selected_by(definition.get("selector"))
            == Ok(true);
        let has_machines = class
            .template(Slot::ControlPlaneMachines)
            .reference
            .0
            .is_set()
            == Ok(true);
        each(definition.get("jsonPatches").items(), |operation| {
            let path = operation.get("path");
            let keys: Vec<&str> = path.str()?.split('/').skip(1).collect();
            let help = match keys[..] {
                ["spec", "template", "spec", "version"] if is_control_plane => {
                    // The controller writes that very value.
                    let variable = operation.at("valueFrom.variable").str().or_default("")?;
                    if [
                        "builtin.cluster.topology.version",
                        "builtin.controlPlane.version",
                    ]
                    .contains(&variable)
                    {
                        return Ok(());
                    }
                    "set `spec.topology.version` in the Cluster"
                }
                [
                    "spec",
                    "template",
                    "spec",
                    "machineTemplate",
                    "metadata",
                    ..,
                ] if is_control_plane && has_machines => {
                    "set `controlPlane.metadata` in the class or the Cluster"
                }
                ["spec", key, ..] if key != "template" => {
                    "start the path with `/spec/template/spec/`"
                }
                _ => return Ok(()),
            };
            cx.warn("discarded", path, "the topology controller throws away what a patch writes here, so this operation has no effect", help);
            Ok(())
        })
    })
}
