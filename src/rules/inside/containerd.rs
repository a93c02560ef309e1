//! containerd's two ways to find a registry's mirrors, which exclude each other.

use super::reader::Reader;
use crate::contents::{Content, Registries};
use crate::model::{Field, Object, Outcome, Skip};
use crate::rules::Context;
use crate::view::Kubeadm;

const CONFIG: &str = "/etc/containerd/config.toml";
const EFFECT: &str = "containerd's CRI plugin does not load and the node runs no pod";
const HELP: &str = "keep `config_path`, and move each mirror into a `hosts.toml` below it";
/// The node images of kind 0.31. Their containerd 2.2.0 gives `config_path` a default even beside mirrors.
const IMAGES_WITH_A_FOLDER: [&str; 5] = ["v1.31.14", "v1.32.11", "v1.33.7", "v1.34.3", "v1.35.0"];

fn report_both(mirrors: Field, reader: &Reader, cx: &mut Context) {
    let fault = "`registry.mirrors` is set beside `config_path`";
    cx.report(reader, "mirrors-beside-path", mirrors, fault, HELP);
}

pub fn in_files(kubeadm: &Kubeadm, cx: &mut Context) -> Outcome {
    let entry = kubeadm.file_at(CONFIG)?;
    let content = Content::of_file(entry, cx.scope)?;
    let registries = Registries::of(&content.text).ok_or(Skip::Unknown)?;
    if registries.has_mirrors && registries.has_folder == Some(true) {
        report_both(
            entry.get("path"),
            &Reader::of_path(EFFECT, CONFIG, kubeadm),
            cx,
        );
    }
    Ok(())
}

pub fn in_kind(cluster: &Object, cx: &mut Context) -> Outcome {
    let root = cluster.root();
    let (mut mirrors, mut has_folder) = (None, None);
    for patch in root.get("containerdConfigPatches").items() {
        let registries = Registries::of(patch.text()?).ok_or(Skip::Unknown)?;
        mirrors = mirrors.or(registries.has_mirrors.then_some(patch));
        has_folder = registries.has_folder.or(has_folder);
    }
    let mirrors = mirrors.ok_or(Skip::Absent)?;
    if root.get("containerdConfigPatchesJSON6902").has_content()? {
        return Err(Skip::Unknown);
    }
    let has_default = |image: &Field| {
        let name = image.str().unwrap_or_default().split('@').next();
        let tag = name.and_then(|name| name.rsplit_once("kindest/node:"));
        tag.is_some_and(|(_, tag)| IMAGES_WITH_A_FOLDER.contains(&tag))
    };
    let mut images = root.get("nodes").items().map(|node| node.get("image"));
    if has_folder == Some(true) {
        report_both(mirrors, &Reader::new(EFFECT, None), cx);
    } else if let (None, Some(image)) = (has_folder, images.find(has_default)) {
        let message = format!(
            "the containerd 2.2.0 of this node image has a `config_path` by default and refuses `registry.mirrors` beside it, so {EFFECT}"
        );
        let help = "move each mirror into a `hosts.toml` below `/etc/containerd/certs.d`, or use a newer image";
        cx.warn("mirrors-beside-default", mirrors, message, help)
            .related(image, "the image");
    }
    Ok(())
}
