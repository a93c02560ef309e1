//! Files, users, disks and Ignition in a kubeadm bootstrap configuration.

use rustc_hash::FxHashMap;

use crate::grammar::{names, spelling};
use crate::model::{Field, Fix, OrDefault, Outcome, each};
use crate::rules::Context;
use crate::view::Kubeadm;

const PARTITION_TYPES: [&str; 7] = [
    "Linux",
    "LinuxSwap",
    "LinuxRAID",
    "LVM",
    "Fat32",
    "NTFS",
    "LinuxExtended",
];

fn exclusive(holder: Field, keys: [&str; 2], cx: &mut Context) -> Outcome {
    let [first, second] = keys.map(|key| holder.get(key));
    if second.is_set()? && first.has_content()? {
        cx.refuse(
            "both-set",
            second,
            format!("`{}` and `{}` are both set", keys[0], keys[1]),
            "keep one of the two",
        )
        .related(first, "the other one");
    }
    Ok(())
}

pub fn sources(kubeadm: &Kubeadm, cx: &mut Context) -> Outcome {
    let files = kubeadm
        .files()
        .map(|file| (file, ["content", "contentFrom"]));
    let users = kubeadm
        .spec
        .get("users")
        .items()
        .map(|user| (user, ["passwd", "passwdFrom"]));
    let discovery = (
        kubeadm.join.at("discovery.file.kubeConfig.user"),
        ["authProvider", "exec"],
    );
    each(files.chain(users).chain([discovery]), |(holder, keys)| {
        exclusive(holder, keys, cx)
    })
}

pub fn file_paths(kubeadm: &Kubeadm, cx: &mut Context) -> Outcome {
    let mut seen: FxHashMap<&str, Field> = FxHashMap::default();
    each(kubeadm.files(), |file| {
        let path = file.get("path");
        let Some(first) = seen.insert(path.text()?, file) else {
            return Ok(());
        };
        let finding = cx.refuse(
            "repeated-path",
            path,
            "two files have this path",
            "merge their content into one entry; `append` does not lift this",
        );
        finding.related(first.get("path"), "the first is here");
        if file.node()?.same_value(first.node()?) && !file.get("append").is_set()? {
            finding.fix(file, Fix::Delete(file.whole_span()));
        }
        Ok(())
    })
}

pub fn ignition(kubeadm: &Kubeadm, cx: &mut Context) -> Outcome {
    let spec = kubeadm.spec;
    if spec.get("format").str().or_default("")? != "ignition" {
        if spec.get("ignition").has_content()? {
            cx.refuse(
                "other-format",
                spec.get("ignition"),
                "`ignition` is set, but the format is cloud-config",
                "add `format: ignition`, or delete this",
            );
        }
        return Ok(());
    }
    let inactive = spec
        .get("users")
        .items()
        .map(|user| user.get("inactive"))
        .filter(|inactive| inactive.bool() == Ok(true));
    let compressed = kubeadm
        .files()
        .map(|file| file.get("encoding"))
        .filter(|encoding| encoding.str().is_ok_and(|name| name.starts_with("gzip")));
    let tables = spec
        .at("diskSetup.partitions")
        .items()
        .map(|partition| partition.get("tableType"))
        .filter(|table| table.str() == Ok("mbr"));
    let filesystems = spec
        .at("diskSetup.filesystems")
        .items()
        .flat_map(|filesystem| ["replaceFS", "partition"].map(|key| filesystem.get(key)));
    let others = filesystems
        .chain([spec.get("bootCommands")])
        .filter(|field| field.has_content() == Ok(true));
    for field in inactive.chain(compressed).chain(tables).chain(others) {
        let setting = field.text().map_or_else(
            |_| field.name().to_owned(),
            |value| format!("{}: {value}", field.name()),
        );
        cx.refuse(
            "unsupported",
            field,
            format!("Ignition has nothing like `{setting}`"),
            "delete it, or use the cloud-config format",
        );
    }
    Ok(())
}

pub fn partitions(kubeadm: &Kubeadm, cx: &mut Context) -> Outcome {
    each(
        kubeadm.spec.at("diskSetup.partitions").items(),
        |partition| {
            let layout = partition.get("diskLayout");
            for kind in layout.items().map(|part| part.get("partitionType")) {
                if let Some(name) = kind
                    .filled()
                    .into_iter()
                    .find(|name| !PARTITION_TYPES.contains(name) && !names::is_uuid(name))
                {
                    cx.refuse(
                        "type",
                        kind,
                        format!("`{name}` is neither a known partition type nor a GUID"),
                        spelling::suggest(name, PARTITION_TYPES),
                    );
                }
            }
            let total: i64 = layout
                .items()
                .flat_map(|part| part.get("percentage").int())
                .sum();
            if total > 100 {
                cx.refuse(
                    "total",
                    layout,
                    format!("these partitions take {total}% of the disk"),
                    "keep the sum to 100",
                );
            }
            if cx.capi_is_at_least(13)
                && !partition.dialect().is_older()
                && partition.get("layout").is_set()? == layout.is_set()?
            {
                cx.refuse(
                    "layout",
                    partition,
                    "a partition needs exactly one of `layout` and `diskLayout`",
                    "set one of the two",
                );
            }
            Ok(())
        },
    )
}
