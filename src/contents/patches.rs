//! kubeadm's patches: which files of a folder it takes, and what they make of their targets.

use serde_json::{Value as Json, json};

use super::merge::{merge_key, merge_nodes};
use super::text::Content;
use crate::expand::json_patch::{Operation, Pointer};
use crate::grammar::paths;
use crate::grammar::version::Release;
use crate::model::{Field, Object, Read, Skip};
use crate::scope::Scope;
use crate::source::Span;
use crate::view::Kubeadm;
use crate::yaml::Node;

pub const KUBELET: &str = "kubeletconfiguration";
pub const PODS: [&str; 4] = [
    "etcd",
    "kube-apiserver",
    "kube-controller-manager",
    "kube-scheduler",
];
/// The other targets, each with the first minor that has it.
const LATER_TARGETS: [(&str, u32); 3] = [
    (KUBELET, 25),
    ("corednsdeployment", 31),
    ("kubeproxydaemonset", 37),
];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Style {
    Strategic,
    Merge,
    Json,
}

/// What kubeadm makes of a file's name.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Name {
    Patch { target: &'static str, style: Style },
    OtherExtension,
    UnknownTarget,
    UnknownStyle,
}

pub struct PatchFile<'a> {
    /// The entry of `files`.
    pub entry: Field<'a>,
    pub path: &'a str,
    pub name: Name,
}

pub fn targets(release: Option<Release>) -> impl Iterator<Item = &'static str> + Clone {
    let exists = move |minor| release.is_none_or(|release| release >= Release::v1(minor));
    let later = LATER_TARGETS.into_iter().filter(move |it| exists(it.1));
    PODS.into_iter().chain(later.map(|(target, _)| target))
}

impl Name {
    pub fn of(name: &str, release: Option<Release>) -> Self {
        if !name.ends_with(".yaml") && !name.ends_with(".json") {
            return Self::OtherExtension;
        }
        let Some(target) = targets(release).find(|target| name.starts_with(target)) else {
            return Self::UnknownTarget;
        };
        let stem = name.split('.').next().unwrap_or(name);
        let style = match stem.split_once('+') {
            None => Style::Strategic,
            Some((_, style)) if style.starts_with("strategic") => Style::Strategic,
            Some((_, style)) if style.starts_with("merge") => Style::Merge,
            Some((_, style)) if style.starts_with("json") => Style::Json,
            Some(_) => return Self::UnknownStyle,
        };
        Self::Patch { target, style }
    }
}

/// The files that are written to a patches folder, in the order in which kubeadm applies them.
pub fn files_in<'a>(folder: &str, kubeadm: &Kubeadm<'a>) -> Vec<PatchFile<'a>> {
    let files = kubeadm.files_within(folder).into_iter();
    let describe = |(path, entry)| PatchFile {
        entry,
        path,
        name: Name::of(paths::file_name(path), kubeadm.release()),
    };
    files.map(describe).collect()
}

/// Whether a patch of `target` may touch a part of it that one of the words names.
pub fn may_touch(target: &str, words: &[&str], kubeadm: &Kubeadm, scope: &Scope) -> bool {
    if kubeadm.has_patches() == Ok(false) {
        return false;
    }
    let touches = |file: &PatchFile| {
        let content = Content::of_file(file.entry, scope);
        matches!(file.name, Name::Patch { target: own, .. } if own == target)
            && content.map_or(true, |it| words.iter().any(|word| it.text.contains(word)))
    };
    let folders = [kubeadm.init, kubeadm.join].map(|it| it.at("patches.directory").filled());
    let in_folder = |folder: Read<&str>| match folder {
        Ok(folder) => {
            let files = files_in(folder, kubeadm);
            // With no file written, the image or a command brings the patches.
            files.is_empty()
                || kubeadm.commands().names(folder) != Ok(false)
                || files.iter().any(touches)
        }
        Err(skip) => skip == Skip::Unknown,
    };
    folders == [Err(Skip::Absent); 2] || folders.into_iter().any(in_folder)
}

/// The parts of a document that kubeadm or kind always writes. `null` is a value that is not
/// known, and a list that ends in `null` has more items.
pub(super) fn outline(json: &Json, span: Span) -> Node {
    fn blur(node: &mut Node) {
        if node.is_null() {
            return node.make_unknown();
        }
        if node.items().last().is_some_and(Node::is_null) {
            node.edit_items(|items| drop(items.pop()));
            node.open();
        }
        node.items_mut().iter_mut().for_each(blur);
        node.entries_mut().for_each(|entry| blur(&mut entry.value));
    }
    let mut root = Node::from_json(json, span);
    blur(&mut root);
    root
}

/// What kubeadm generates for a target, shown at `place`.
pub fn unpatched(target: &str, place: Field, kubeadm: &Kubeadm) -> Object {
    let json = match target {
        KUBELET => json!({
            "apiVersion": "kubelet.config.k8s.io/v1beta1", "kind": "KubeletConfiguration",
            "authentication": null, "authorization": null, "cgroupDriver": null, "clusterDNS": [null],
            "clusterDomain": null, "containerRuntimeEndpoint": null, "cpuManagerReconcilePeriod": null,
            "crashLoopBackOff": null, "evictionPressureTransitionPeriod": null, "fileCheckFrequency": null,
            "healthzBindAddress": null, "healthzPort": null, "httpCheckFrequency": null,
            "imageMaximumGCAge": null, "imageMinimumGCAge": null, "logging": null, "memorySwap": {},
            "nodeStatusReportFrequency": null, "nodeStatusUpdateFrequency": null, "resolvConf": null,
            "rotateCertificates": null, "runtimeRequestTimeout": null, "shutdownGracePeriod": "0s",
            "shutdownGracePeriodCriticalPods": "0s", "staticPodPath": null,
            "streamingConnectionIdleTimeout": null, "syncFrequency": null, "volumeStatsAggPeriod": null,
        }),
        _ if PODS.contains(&target) => pod(target, kubeadm),
        _ => Json::Null,
    };
    Object {
        is_embedded: true,
        ..Object::new(outline(&json, place.span()), place.object.origin.clone())
    }
}

fn pod(name: &str, kubeadm: &Kubeadm) -> Json {
    let mut container = json!({
        "name": name, "command": [null], "image": null, "imagePullPolicy": null, "livenessProbe": null,
        "ports": null, "readinessProbe": null, "resources": {"requests": null}, "startupProbe": null,
        "volumeMounts": [null],
    });
    // kubeadm hands its own proxy variables on.
    let owners = kubeadm.cluster.entries().chain([kubeadm.local_etcd()]);
    if owners
        .into_iter()
        .any(|it| it.get("extraEnvs").written().is_some())
        || kubeadm.commands().names("_proxy") != Ok(false)
        || kubeadm.commands().names("_PROXY") != Ok(false)
    {
        container["env"] = Json::Null;
    }
    let mut metadata =
        json!({"name": name, "namespace": null, "labels": null, "creationTimestamp": null});
    if ["etcd", "kube-apiserver"].contains(&name) {
        metadata["annotations"] = Json::Null;
    }
    json!({
        "apiVersion": "v1", "kind": "Pod", "metadata": metadata, "status": {},
        "spec": {
            "containers": [container], "hostNetwork": null, "priority": null,
            "priorityClassName": null, "securityContext": null, "volumes": [null],
        },
    })
}

/// Why kubeadm cannot apply a patch.
pub enum Failure<'a> {
    /// A list where a map is needed, or the reverse.
    WrongForm,
    /// An operation without a known `op`, or without a `path`.
    Malformed(Field<'a>),
    /// The operation's `path`, and the start of it that the target lacks.
    Missing(Field<'a>, String),
    /// A list item, and the key that it lacks.
    NoMergeKey(Field<'a>, &'static str),
}

pub fn apply<'a>(target: &mut Object, patch: &'a Object, style: Style) -> Result<(), Failure<'a>> {
    let root = &patch.root;
    if root.is_unknown() || patch.partial {
        target.root.make_unknown();
        return Ok(());
    }
    let has_its_form = match style {
        Style::Json => root.is_list(),
        _ => root.is_map(),
    };
    if !has_its_form {
        return Err(Failure::WrongForm);
    }
    if style == Style::Json {
        let mut operations = patch.root().items();
        return operations.try_for_each(|operation| run(operation, &mut target.root));
    }
    let is_strategic = style == Style::Strategic;
    if is_strategic {
        check_merge_keys(patch.root(), &target.root)?;
    }
    merge_nodes(&mut target.root, root, is_strategic);
    Ok(())
}

/// Items are paired, and so need their key, only where the target has the list too.
fn check_merge_keys<'a>(patch: Field<'a>, target: &Node) -> Result<(), Failure<'a>> {
    for value in patch.entries() {
        let Some(old) = target.get(value.name()) else {
            continue;
        };
        check_merge_keys(value, old)?;
        let Some(key) = merge_key(value.name()).filter(|_| old.is_list()) else {
            continue;
        };
        for item in value
            .items()
            .filter(|it| it.get("$patch").written().is_none())
        {
            if item.get(key).is_set() == Ok(false) {
                return Err(Failure::NoMergeKey(item, key));
            }
            let is_its_pair = |old: &&Node| old.text_at(key) == item.get(key).text().ok();
            if let Some(pair) = old.items().iter().find(is_its_pair) {
                check_merge_keys(item, pair)?;
            }
        }
    }
    Ok(())
}

fn run<'a>(operation: Field<'a>, root: &mut Node) -> Result<(), Failure<'a>> {
    let (op, path) = (operation.get("op"), operation.get("path"));
    let (name, text) = match (op.str(), path.str()) {
        (Ok(name), Ok(text)) => (name, text),
        (Err(Skip::Absent), _) | (_, Err(Skip::Absent)) => {
            return Err(Failure::Malformed(operation));
        }
        _ => {
            root.make_unknown();
            return Ok(());
        }
    };
    let pointer = Pointer::parse(text, path.span());
    let value = operation.get("value").written().cloned();
    let value = value.unwrap_or(Node::unknown(path.span()));
    let parent = pointer.prefix(pointer.keys.len().saturating_sub(1));
    let step = match name {
        // kubeadm's library replaces a key that a map lacks.
        "replace" if parent.get(root).is_some_and(Node::is_map) => Operation::Add(value),
        "add" => Operation::Add(value),
        "replace" => Operation::Replace(value),
        "remove" => Operation::Remove,
        "copy" | "move" => Operation::Doubt,
        "test" => return Ok(()),
        _ => return Err(Failure::Malformed(op)),
    };
    pointer.apply(root, step).map_err(|missing| {
        let keys = &pointer.keys[..missing.depth];
        Failure::Missing(path, format!("/{}", keys.join("/")))
    })
}
