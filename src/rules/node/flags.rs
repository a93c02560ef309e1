//! The names of component flags.

use std::cell::LazyCell;

use rustc_hash::{FxHashMap, FxHashSet};

use super::release_table::{ReleaseTable, exit_of};
use crate::contents::patches;
use crate::grammar::version::{self, Release};
use crate::model::{Doubt, Field, Fix, Loss, LostKey, Outcome, Skip, each};
use crate::rules::Context;
use crate::view::{self, Arg, Args, Component, Kubeadm};

const IN_TREE_DISABLED: Release = Release::v1(29);
const LAST_IN_TREE_REMOVED: Release = Release::v1(31);
/// The first minor without each built-in cloud provider.
const IN_TREE_REMOVED: [(&str, u32); 5] = [
    ("aws", 27),
    ("openstack", 26),
    ("azure", 30),
    ("vsphere", 30),
    ("gce", 31),
];

pub fn duplicates(args: Args, _: &Kubeadm, cx: &mut Context) -> Outcome {
    repeated_keys(args, cx);
    if !args.may_repeat() {
        return Ok(());
    }
    let mut seen: FxHashMap<&str, Arg> = FxHashMap::default();
    each(args.iter(), |arg| {
        let name = arg.name.text()?;
        let Some(earlier) = seen.insert(name, arg) else {
            return Ok(());
        };
        let is_exact = arg.item.node()?.same_value(earlier.item.node()?);
        let finding = if args.field.dialect().refuses_repeated_args() {
            cx.refuse(
                "refused",
                arg.name,
                format!("`{name}` is set twice"),
                "keep one entry; join the values with commas if the flag takes a list",
            )
        } else if args
            .component
            .flags()
            .row(&arg.flag()?, None)
            .is_some_and(|row| !row.has("repeats"))
        {
            cx.warn(
                "kept-once",
                arg.name,
                format!(
                    "`{name}` is set twice, and {} keeps only one value",
                    args.component.name()
                ),
                "keep one entry",
            )
        } else {
            return Ok(());
        };
        finding.related(earlier.name, "also set here");
        if is_exact {
            finding.fix(arg.item, Fix::Delete(arg.item.whole_span()));
        }
        Ok(())
    })
}

fn repeated_keys(args: Args, cx: &mut Context) {
    let is_strict = args.field.object.kind.is_node_file();
    let effect = if is_strict {
        "`kubeadm config validate` fails"
    } else {
        "the first value is silently dropped"
    };
    for LostKey {
        lost,
        kept,
        is_same_value,
        ..
    } in args
        .field
        .lost_keys()
        .into_iter()
        .filter(|key| key.why == Loss::Repeated)
    {
        let help = "keep one; join the values with commas if the flag takes a list";
        let message = format!("`{}` is set twice, so {effect}", kept.name());
        let finding = if is_strict {
            cx.error("repeated", kept.key(), message, help)
        } else {
            cx.warn("repeated", kept.key(), message, help)
        };
        finding.related(lost.key(), "this value is lost");
        if is_same_value {
            finding.fix(kept, Fix::Delete(kept.whole_span()));
        }
    }
}

pub fn missing_names(args: Args, kubeadm: &Kubeadm, cx: &mut Context) -> Outcome {
    if !kubeadm.is_file() {
        return Ok(());
    }
    each(args.field.items(), |item| {
        let name = item.get("name");
        if item.node()?.is_map() && !name.has_content()? {
            cx.kubeadm_refuses(
                "no-name",
                name,
                "this argument has no name",
                "set `name` to the flag, without dashes",
            );
        }
        Ok(())
    })
}

pub fn names(args: Args, cx: &mut Context) -> Outcome {
    let table = ReleaseTable::of_flags(args);
    let component = args.component.name();
    let written_names = LazyCell::new(|| {
        args.iter()
            .flat_map(|arg| arg.name.text())
            .collect::<FxHashSet<_>>()
    });
    each(args.iter(), |arg| {
        let name = arg.flag()?;
        if name.starts_with('-') {
            let (written, bare) = (arg.name.str()?, arg.name.str()?.trim_start_matches('-'));
            let sentence = format!(
                "kubeadm adds its own dashes to `{written}`, so {}",
                exit_of(component)
            );
            let finding = cx.error("dashes", arg.name, sentence, format!("write `{bare}`"));
            if !bare.is_empty() && !written_names.contains(bare) {
                finding.fix(
                    arg.name,
                    Fix::Replace {
                        within: arg.name.span(),
                        old: written.into(),
                        new: bare.into(),
                    },
                );
            }
        } else if let Some(fault) = table.long_gone(component, "flag", arg.name, &name, cx) {
            cx.report(
                &table.of(component),
                "unknown",
                arg.name,
                fault,
                "delete it",
            );
        } else if let Some(row) = table.row(&name) {
            let tag = table
                .source
                .filter(|source| source.name() == "imageTag")
                .map(Field::str)
                .transpose()?;
            let running = tag
                .and_then(|tag| version::tolerant(tag.split(['-', '_']).next()?))
                .filter(|running| running.patch > 0);
            let since = running
                .as_ref()
                .and_then(|_| version::tolerant(row.fact("since")?));
            if let Some((running, since)) = running
                .zip(since)
                .filter(|(running, since)| running.minor == since.minor && running < since)
            {
                cx.report(
                    &table.of(component),
                    "later-patch",
                    arg.name,
                    format!("etcd {running} has no flag `{name}`: it arrives in {since}"),
                    "delete it, or use a newer image",
                );
            }
        } else if let Some(fault) = table.absence(component, "flag", &name) {
            cx.report(
                &table.of(component),
                "unknown",
                arg.name,
                fault,
                advice(&name, args.component, table),
            );
        }
        Ok(())
    })
}

/// Until 1.35 kubeadm chooses etcd's flags by the image's tag.
pub fn etcd_image(kubeadm: &Kubeadm, cx: &mut Context) -> Outcome {
    let tag = kubeadm.local_etcd().get("imageTag");
    let etcd = view::release(tag)?;
    let target = kubeadm.context.target.ok_or(Skip::Unknown)?;
    let is_older = etcd.major == 3 && etcd.minor < 6;
    if is_older && target.release >= Release::v1(36) && !kubeadm.has_external_etcd()? {
        let message = format!(
            "kubeadm {} always passes flags that etcd {etcd} lacks, so {}",
            target.release,
            exit_of("etcd")
        );
        let may_be_patched =
            patches::may_touch("etcd", &["command", "args", "image"], kubeadm, cx.scope);
        cx.error(
            "old-etcd",
            tag,
            message,
            "move to etcd 3.6 first, or delete `imageTag`",
        )
        .related_if(target.field, "the version that runs")
        .doubt_if(may_be_patched, Doubt::KubeadmPatchMaySetFlags)
        .with_doubt(kubeadm.pod_rewrite_doubt());
    }
    Ok(())
}

fn advice(name: &str, own: Component, table: ReleaseTable) -> String {
    let has_it = |other: &Component| {
        *other != own
            && other
                .flags()
                .row(
                    name,
                    table
                        .table_release()
                        .filter(|_| *other != Component::Etcd && own != Component::Etcd),
                )
                .is_some()
    };
    let dashed: String = name
        .chars()
        .flat_map(|c| {
            [
                c.is_ascii_uppercase().then_some('-'),
                Some(c.to_ascii_lowercase()),
            ]
        })
        .flatten()
        .collect();
    match Component::ALL.into_iter().find(has_it) {
        Some(other) if table.section.rows(name).is_empty() => {
            format!("move it to the arguments of {}, which has it", other.name())
        }
        _ if table.row(&dashed).is_some() => format!("write `{dashed}`"),
        _ if name.contains('=') => "put the part after `=` in the value".to_owned(),
        _ => table.advice(name),
    }
}

pub fn cloud_provider(args: Args, cx: &mut Context) -> Outcome {
    let arg = args.get("cloud-provider")?;
    let provider = &*arg.str()?;
    if ["", "external"].contains(&provider)
        || !matches!(
            args.component,
            Component::Kubelet | Component::ControllerManager
        )
    {
        return Ok(());
    }
    let table = ReleaseTable::of_flags(args);
    let removed = IN_TREE_REMOVED
        .iter()
        .find(|(name, _)| *name == provider)
        .map(|&(_, minor)| Release::v1(minor));
    let is_gone = table
        .release
        .is_none_or(|release| release >= removed.unwrap_or(LAST_IN_TREE_REMOVED));
    let is_switched_on = || {
        args.all("feature-gates").any(|gates| {
            gates
                .value
                .text()
                .map_or(true, |text| text.contains("DisableCloudProviders"))
        })
    };
    let fault = match removed {
        Some(removed) if is_gone => {
            format!("the built-in `{provider}` cloud provider is gone from Kubernetes {removed} on")
        }
        None if is_gone => format!("Kubernetes has no built-in cloud provider `{provider}`"),
        _ if table.release >= Some(IN_TREE_DISABLED) && !is_switched_on() => {
            format!(
                "built-in cloud providers are off by default from Kubernetes {IN_TREE_DISABLED} on"
            )
        }
        _ => return Ok(()),
    };
    let help = "write `external`, and run the provider's cloud controller manager";
    cx.report(
        &table.of(args.component.name()),
        "removed",
        arg.value,
        fault,
        help,
    )
    .doubt_if(!is_gone, Doubt::GateSetElsewhere);
    Ok(())
}
