//! The kubeadm patches of a kind configuration: those that stop it, and those that it drops without a word.

use super::decoding::Extras;
use super::kind::REFUSAL;
use super::reader::Reader;
use crate::contents::Content;
use crate::contents::kind::{self, DOCUMENTS, KindNode};
use crate::grammar::spelling;
use crate::grammar::version::Release;
use crate::model::{Field, Kind, Object, OrDefault, Outcome, Skip, each};
use crate::rules::Context;
use crate::tables;

/// The kubeadm APIs that a current kind writes for some node image.
const CURRENT_VERSIONS: [&str; 2] = ["v1beta3", "v1beta4"];

/// What a patch says it applies to.
struct Aim<'a> {
    kind: Field<'a>,
    version: Field<'a>,
    /// As `group/version`; empty if it takes any.
    api_version: String,
}

pub fn patches(cluster: &Object, cx: &mut Context) -> Outcome {
    let nodes = kind::nodes(cluster, cx.versions.kubernetes);
    let release_of = |node: &KindNode| node.target.map(|target| target.release);
    let mut releases = nodes.iter().map(release_of);
    let first = releases.next().flatten();
    let shared = if releases.all(|release| release == first) {
        first
    } else {
        None
    };
    let _ = check_patches(cluster.root(), None, shared, cx);
    let first = nodes.iter().find(|node| node.is_first);
    each(&nodes, |node| {
        if let Some(first) = first.filter(|_| !node.is_first) {
            cluster_wide_patches(node.field, first.field, cx);
        }
        check_patches(node.field, Some(*node), release_of(node), cx)
    })
}

/// A node that joins downloads these documents from the cluster. A copy of the first node's patch does no harm.
fn cluster_wide_patches(node: Field, first: Field, cx: &mut Context) {
    let source = cx.source(node.value_span().file);
    let [Some(own), Some(shared), Some(firsts)] =
        [node, node.object.root(), first].map(|owner| kind::patches_of(owner, &source))
    else {
        return;
    };
    for patch in &own {
        let is_cluster_wide = kind::kind_of(patch).is_some_and(|kind| {
            ![Kind::InitConfiguration, Kind::JoinConfiguration].contains(&kind)
        });
        let is_copy = shared
            .iter()
            .chain(&firsts)
            .any(|other| other.root.same_value(&patch.root));
        if is_cluster_wide && !is_copy {
            let message = format!(
                "this node joins, and takes its {} from the cluster, so the patch does nothing",
                patch.kind_name
            );
            let help = "move it to the cluster's own `kubeadmConfigPatches`; for one node, use a JoinConfiguration";
            cx.warn("joining-node", patch.root().get("kind"), message, help);
        }
    }
}

fn check_patches(
    owner: Field,
    node: Option<KindNode>,
    release: Option<Release>,
    cx: &mut Context,
) -> Outcome {
    let reader = Reader::new(REFUSAL, release);
    let mut documents = Vec::new();
    let read = each(owner.get("kubeadmConfigPatches").items(), |item| {
        documents.extend(reader.documents(&Content::of_string(item)?, cx)?);
        Ok(())
    });
    documents.retain(|document| document.root.is_map());
    let mut aims = Vec::new();
    for root in documents.iter().map(Object::root) {
        let version = root.get("apiVersion");
        if let Ok(api_version) = version.str().or_default("") {
            aims.push(Aim {
                kind: root.get("kind"),
                version,
                api_version: api_version.to_owned(),
            });
        }
    }
    for patch in owner.get("kubeadmConfigPatchesJSON6902").items() {
        let _ = Content::of_string(patch.get("patch")).and_then(|it| reader.documents(&it, cx));
        let (group, version) = (patch.get("group"), patch.get("version"));
        if let (Ok(group), Ok(name)) = (group.filled(), version.filled()) {
            aims.push(Aim {
                kind: patch.get("kind"),
                version,
                api_version: format!("{group}/{name}"),
            });
        }
    }
    let _ = each(&aims, |aim| check_aim(aim, &aims, node, release, cx));
    each(&documents, |patch| check_fields(patch, release, cx)).and(read)
}

fn check_aim(
    aim: &Aim,
    all: &[Aim],
    node: Option<KindNode>,
    release: Option<Release>,
    cx: &mut Context,
) -> Outcome {
    let name = aim.kind.str().or_default("")?;
    let Some(kind) = DOCUMENTS.into_iter().find(|kind| kind.name() == name) else {
        let message =
            "this patch names no kind of document that kind writes, so it is silently dropped";
        cx.warn(
            "no-kind",
            aim.kind,
            message,
            spelling::suggest(name, DOCUMENTS.map(Kind::name)),
        );
        return Ok(());
    };
    let versions = release.map_or(CURRENT_VERSIONS.to_vec(), |it| {
        vec![kind::kubeadm_version(it)]
    });
    let written: Vec<String> = versions
        .iter()
        .map(|it| kind::api_version(kind, it))
        .collect();
    let has_patch_for = |kind: Kind| {
        all.iter().any(|other| {
            other.kind.str() == Ok(kind.name())
                && (other.api_version.is_empty() || written.contains(&other.api_version))
        })
    };
    // People keep a patch for each version, and for each of the two commands, on purpose.
    if !has_patch_for(kind) {
        let message = format!(
            "kind writes `{}` here, so this patch for another version is silently dropped",
            written[0]
        );
        cx.warn(
            "other-version",
            aim.version,
            message,
            "name that version; in `kubeadmConfigPatches`, leave `apiVersion` out",
        );
        return Ok(());
    }
    let (command, meant) = match (kind, node.map(|node| node.is_first)) {
        (Kind::InitConfiguration, Some(false)) => ("join", Kind::JoinConfiguration),
        (Kind::JoinConfiguration, Some(true)) => ("init", Kind::InitConfiguration),
        _ => return Ok(()),
    };
    if !has_patch_for(meant) {
        let message = format!("this node runs `kubeadm {command}`, so nothing reads its {name}");
        cx.warn(
            "other-command",
            aim.kind,
            message,
            format!("write `{}`", meant.name()),
        );
    }
    Ok(())
}

fn check_fields(patch: &Object, release: Option<Release>, cx: &mut Context) -> Outcome {
    let version = match release {
        Some(release) => kind::kubeadm_version(release),
        None => kind::version_meant(patch),
    };
    let mut document = kind::as_document(patch, version).ok_or(Skip::Absent)?;
    // kind's own document supplies what is required.
    document.partial = true;
    let shape = tables::node_document_shape(document.kind, &document.version, release)
        .ok_or(Skip::Unknown)?;
    let reader = Reader::new(
        "kubeadm stops and kind does not create the cluster",
        release,
    );
    reader.check_fields(document.root(), &shape, Extras::Dropped, cx);
    Ok(())
}
