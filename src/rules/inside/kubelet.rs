//! The kubelet's configuration as it runs: kubeadm's file with its patches, then drop-ins, then flags.

use super::decoding::{Extras, Type};
use super::kubelet_resources as resources;
use super::kubelet_settings::{Item, Name, Settings, name};
use super::reader::Reader;
use crate::contents::patches::{self, KUBELET};
use crate::contents::{self, Content};
use crate::grammar::version::Release;
use crate::grammar::{duration, go, spelling};
use crate::model::{Doubt, Field, Kind, Object, OrDefault, Outcome, Read, Skip, each};
use crate::rules::Context;
use crate::rules::node::gates::Gates;
use crate::rules::node::release_table::exit_of;
use crate::tables;
use crate::view::{Args, Component, Form, Kubeadm, Role};

const TYPES: [Type; 1] = [Type::new(
    "kubelet.config.k8s.io/v1beta1",
    "KubeletConfiguration",
    "..",
)];
/// Most nodes get no other flag, and none of these has a setting in the configuration that is checked.
const USUAL_FLAGS: [&str; 6] = [
    "cloud-provider",
    "hostname-override",
    "node-ip",
    "node-labels",
    "provider-id",
    "register-with-taints",
];
const SWAP: Name = name("memorySwap.swapBehavior", "");
const CHOICES: [(Name, &[&str]); 8] = [
    // The rule for flag values has these two flags.
    (name("authorization.mode", ""), &["AlwaysAllow", "Webhook"]),
    (name("cgroupDriver", ""), &["cgroupfs", "systemd"]),
    (
        name("cpuManagerPolicy", "cpu-manager-policy"),
        &["none", "static"],
    ),
    (
        name("hairpinMode", "hairpin-mode"),
        &["promiscuous-bridge", "hairpin-veth", "none"],
    ),
    (
        name("memoryManagerPolicy", "memory-manager-policy"),
        &["None", "Static", "BestEffort"],
    ),
    (
        name("topologyManagerPolicy", "topology-manager-policy"),
        &["none", "best-effort", "restricted", "single-numa-node"],
    ),
    (
        name("topologyManagerScope", "topology-manager-scope"),
        &["container", "pod"],
    ),
    (SWAP, &["LimitedSwap", "NoSwap"]),
];

pub fn under_kubeadm(kubeadm: &Kubeadm, cx: &mut Context) -> Outcome {
    if kubeadm.is_file() {
        return of_file(kubeadm, cx);
    }
    let commands = [
        (kubeadm.init, kubeadm.init_kubelet_args()),
        (kubeadm.join, kubeadm.args(Component::Kubelet)),
    ];
    each(commands, |(section, args)| {
        let folder = section.at("patches.directory");
        let doubt_about_defaults = &|| doubt_about_defaults(args, kubeadm);
        if folder.written().is_none() {
            args.field.written().ok_or(Skip::Absent)?;
            if args.has("config") == Ok(false) && args.has("config-dir") == Ok(false) {
                // kubeadm's own configuration has nothing that a flag can clash with. A setting
                // is then unknown just where a folder of patches may yet be added.
                return check(
                    &Settings {
                        config: folder,
                        args,
                        doubt: None,
                        doubt_about_defaults,
                    },
                    cx,
                );
            }
        }
        let mut merged = Merged {
            config: patches::unpatched(KUBELET, section, kubeadm),
            doubt: None,
        };
        let layers = merged.add_layers(folder, args, kubeadm, cx);
        if layers.is_err() {
            merged.config.root.make_unknown();
        }
        let settings = Settings {
            config: merged.config.root(),
            args,
            doubt: merged.doubt,
            doubt_about_defaults,
        };
        let gates = Gates::of_kubernetes("kubelet", args.target);
        let _ = gates.check_map(settings.config.get("featureGates"), cx);
        check(&settings, cx).and(layers)
    })
}

pub fn elsewhere(args: Args, cx: &mut Context) -> Outcome {
    if args.component != Component::Kubelet || args.form != Form::Words {
        return Ok(());
    }
    let settings = Settings {
        config: args.field.nothing(),
        args,
        doubt: None,
        doubt_about_defaults: &|| Some(Doubt::DistributionConfiguresKubelet),
    };
    check(&settings, cx)
}

fn of_file(kubeadm: &Kubeadm, cx: &mut Context) -> Outcome {
    let config = kubeadm.document(Kind::KubeletConfiguration);
    let (first, joining) = (
        kubeadm.init_kubelet_args(),
        kubeadm.args(Component::Kubelet),
    );
    each(
        [(first, config), (joining, config.nothing())],
        |(args, config)| {
            let has_other_files =
                kubeadm.has_patches()? || args.has("config")? || args.has("config-dir")?;
            let doubt_about_defaults = if has_other_files {
                Some(Doubt::OtherFileMaySet)
            } else if config.written().is_none()
                && args.owner.object.kind == Kind::JoinConfiguration
            {
                Some(Doubt::InheritedKubeletSettings)
            } else {
                None
            };
            check(
                &Settings {
                    config,
                    args,
                    doubt: None,
                    doubt_about_defaults: &|| doubt_about_defaults.clone(),
                },
                cx,
            )
        },
    )
}

fn doubt_about_defaults(args: Args, kubeadm: &Kubeadm) -> Option<Doubt> {
    let commands = kubeadm.commands();
    if kubeadm.role != Role::ControlPlane && args.has("config") != Ok(true) {
        Some(Doubt::InheritedKubeletSettings)
    } else if commands.names("KUBELET_EXTRA_ARGS") != Ok(false)
        || commands.writes("/var/lib/kubelet/config.yaml") != Ok(false)
    {
        Some(Doubt::CommandMaySet)
    } else {
        kubeadm.rewrite_doubt()
    }
}

struct Merged {
    config: Object,
    doubt: Option<Doubt>,
}

impl Merged {
    fn add_layers(
        &mut self,
        folder: Field,
        args: Args,
        kubeadm: &Kubeadm,
        cx: &mut Context,
    ) -> Outcome {
        if args.has("config")? {
            let (reader, content) = Reader::open("config", args, kubeadm, cx)?;
            self.config = self.read(&content, &reader, cx)?;
        } else if let Some(folder) = folder.filled().optional()? {
            self.add_patches(folder, kubeadm, cx)?;
        }
        let Some(flag) = args.only("config-dir").optional()? else {
            return Ok(());
        };
        let files = kubeadm.files_within(&flag.str()?);
        if files.is_empty() || kubeadm.commands().names(&flag.str()?)? {
            self.doubt = Some(Doubt::NodeMayAddDropIn);
        }
        for path in files.keys().filter(|path| path.ends_with(".conf")) {
            let (reader, content) = Reader::open_path(path, flag.value, args, kubeadm, cx)?;
            let drop_in = self.read(&content, &reader, cx)?;
            contents::merge(&mut self.config, drop_in.root());
        }
        Ok(())
    }

    fn read(&mut self, content: &Content, reader: &Reader, cx: &mut Context) -> Read<Object> {
        let document = reader.first_document(content, cx)?;
        reader.check_type(document.root(), &TYPES, cx)?;
        self.check_fields(&document, reader, cx)
    }

    fn check_fields(
        &mut self,
        document: &Object,
        reader: &Reader,
        cx: &mut Context,
    ) -> Read<Object> {
        self.doubt = self.doubt.take().or(reader.doubt());
        let shape =
            tables::node_document_shape(Kind::KubeletConfiguration, "v1beta1", reader.release);
        Ok(reader.check_fields(
            document.root(),
            &*shape.ok_or(Skip::Unknown)?,
            Extras::Dropped,
            cx,
        ))
    }

    /// What keeps kubeadm from applying a patch is for the rule on patches to report.
    fn add_patches(&mut self, folder: &str, kubeadm: &Kubeadm, cx: &mut Context) -> Outcome {
        let files = patches::files_in(folder, kubeadm);
        if files.is_empty()
            || !kubeadm
                .edits_of(&format!("{folder}/{KUBELET}.yaml"))
                .is_empty()
        {
            self.doubt = Some(Doubt::NodeMayAddPatch);
        }
        let mut last = None;
        for file in files {
            let patches::Name::Patch {
                target: KUBELET,
                style,
            } = file.name
            else {
                continue;
            };
            let content = Content::of_file(file.entry, cx.scope)?;
            let source = cx.source(content.holder.value_span().file);
            for patch in content.documents(source)?.map_err(|_| Skip::Unknown)? {
                patches::apply(&mut self.config, &patch, style).map_err(|_| Skip::Unknown)?;
            }
            let reader = Reader::of_path(exit_of("kubelet"), file.path, kubeadm);
            self.doubt = self.doubt.take().or(reader.doubt());
            last = Some(reader);
        }
        if let Some(reader) = last {
            self.config = self.check_fields(&self.config.clone(), &reader, cx)?;
        }
        Ok(())
    }
}

fn check(settings: &Settings, cx: &mut Context) -> Outcome {
    let (config, args) = (settings.config, &settings.args);
    let has_none =
        args.field.written().is_none() || (config.is_closed() && args.has_only(&USUAL_FLAGS));
    if config.written().is_none() && has_none {
        return Ok(());
    }
    let checks = [
        choices,
        image_collection,
        shutdown,
        parallel_pulls,
        resources::maps,
        resources::grace_periods,
        resources::enforcement,
        resources::reserved_cpus,
        resources::static_policy,
    ];
    each(checks, |check| check(settings, cx))
}

fn choices(settings: &Settings, cx: &mut Context) -> Outcome {
    each(&CHOICES, |&(name, choices)| {
        let item = settings.value(name)?;
        // It passes where the release is not known.
        let was_a_choice =
            item.text == "UnlimitedSwap" && settings.args.release() < Some(Release::v1(30));
        if !choices.contains(&item.text.as_str()) && !was_a_choice {
            let help = spelling::suggest(&item.text, choices.iter().copied());
            cx.report(
                settings,
                "not-a-choice",
                item.field,
                format!("`{}` cannot be `{}`", item.key, item.text),
                help,
            );
        }
        Ok(())
    })
}

fn image_collection(settings: &Settings, cx: &mut Context) -> Outcome {
    let low = settings
        .value(name("imageGCLowThresholdPercent", "image-gc-low-threshold"))
        .optional()?;
    let high = settings
        .value(name(
            "imageGCHighThresholdPercent",
            "image-gc-high-threshold",
        ))
        .optional()?;
    let percent = |item: &Option<Item>, default| match item {
        Some(item) => go::integer(&item.text).ok_or(Skip::Unknown),
        None => Ok(default),
    };
    let (from, to) = (percent(&low, 80)?, percent(&high, 85)?);
    if from < to && from >= 0 && to <= 100 {
        return Ok(());
    }
    let fault = format!("image collection runs from {to}% down to {from}%, which is no range");
    let help = "keep the low threshold below the high one, both within 0 to 100";
    match (low, high) {
        (Some(low), Some(high)) => {
            cx.report(settings, "image-collection", low.field, fault, help)
                .related(high.field, "the high threshold");
        }
        (Some(only), None) | (None, Some(only)) => {
            cx.report(
                &settings.with_defaults(),
                "image-collection",
                only.field,
                fault,
                help,
            );
        }
        (None, None) => {}
    }
    Ok(())
}

fn shutdown(settings: &Settings, cx: &mut Context) -> Outcome {
    let critical = settings.config.get("shutdownGracePeriodCriticalPods");
    let total = settings.config.get("shutdownGracePeriod");
    let seconds = |field: Field| duration::seconds(field.str()?).ok_or(Skip::Unknown);
    if seconds(critical)? > seconds(total).or_default(0.0)? {
        let fault = "critical pods get more time than the whole shutdown has";
        cx.report(
            &settings.with_defaults(),
            "shutdown",
            critical,
            fault,
            "make `shutdownGracePeriod` at least as long",
        )
        .related(total, "the whole period");
    }
    Ok(())
}

fn parallel_pulls(settings: &Settings, cx: &mut Context) -> Outcome {
    let most = settings.config.get("maxParallelImagePulls");
    let serial = settings.value(name("serializeImagePulls", "serialize-image-pulls"))?;
    if most.int()? > 1 && go::boolean(&serial.text) == Some(true) {
        cx.report(
            settings,
            "image-pulls",
            most,
            "images are to be pulled both in parallel and one at a time",
            format!("set `{}` to false", serial.key),
        )
        .related(serial.field, "one at a time");
    }
    Ok(())
}
