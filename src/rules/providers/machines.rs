//! Whether a group of machines fits what it boots from: its image, and a source for its provider ID.

use super::terms::has_term;
use crate::grammar::version::Release;
use crate::model::{Field, Kind, Object, OrDefault, Outcome, Part, Read, Skip, any, each};
use crate::rules::Context;
use crate::view::{self, Args, Class, Kubeadm, Machines, Reference, Slot, Topology};

/// Infrastructure whose provider leaves it to the node, or to a cloud controller, to set the provider ID.
const WITHOUT_PROVIDER_ID: [&str; 12] = [
    "AWSCluster",
    "AzureCluster",
    "DOCluster",
    "GCPCluster",
    "HetznerCluster",
    "LinodeCluster",
    "NutanixCluster",
    "OpenStackCluster",
    "PacketCluster",
    "TinkerbellCluster",
    "VSphereCluster",
    "VultrCluster",
];
/// Words of settings that set a provider ID, or that bring in text which is not in the manifest.
const PROVIDER_ID_SOURCES: [&str; 5] = [
    "cloudprovider",
    "contentfrom",
    "generateextension",
    "generatepatchesextension",
    "providerid",
];
/// Below this, `v1.N` in an image's name is more likely an operating system's version.
const OLDEST_MINOR: u32 = 20;

/// A control plane or a pool, as the maker of its machines.
#[derive(Clone, Copy)]
pub struct Group<'a> {
    owner: &'a Object,
    pub infrastructure: Reference<'a>,
}

impl<'a> Group<'a> {
    pub fn of(owner: &'a Object) -> Read<Self> {
        let infrastructure = match owner.kind {
            Kind::KubeadmControlPlane => Reference::control_plane_machines(owner),
            Kind::Other => Reference::provider_machines(owner)?,
            // Its owner answers for it.
            _ if Machines(owner).is_owned() => return Err(Skip::Absent),
            _ => Machines(owner).infrastructure(),
        };
        Ok(Self {
            owner,
            infrastructure,
        })
    }

    pub fn version(self) -> Field<'a> {
        if self.is_pool() {
            Machines(self.owner).version()
        } else {
            self.owner.spec().get("version")
        }
    }

    fn is_pool(self) -> bool {
        Machines::KINDS.contains(&self.owner.kind)
    }

    pub fn cluster<'s>(self, cx: &Context<'s>) -> Read<&'s Object> {
        if self.is_pool() {
            cx.scope.cluster(self.owner)
        } else {
            cx.scope.owner(self.owner)
        }
    }

    /// The object that holds the machines' bootstrap settings.
    pub fn bootstrap<'s: 'a>(self, cx: &Context<'s>) -> Read<&'a Object> {
        if self.is_pool() {
            cx.scope.target(Machines(self.owner).bootstrap())
        } else {
            Ok(self.owner)
        }
    }
}

/// The texts in a machine template that name what it boots from.
fn image_names<'a>(field: Field<'a>, is_image: bool, found: &mut Vec<Field<'a>>) {
    let key = field.name().to_ascii_lowercase();
    let is_image = is_image || key.contains("image") || ["ami", "template"].contains(&key.as_str());
    if is_image
        && !key.contains("checksum")
        && field.node().is_ok_and(|node| node.as_str().is_some())
    {
        found.push(field);
    }
    for child in field.entries().chain(field.items()) {
        image_names(child, is_image, found);
    }
}

fn images(template: &Object) -> Vec<Field<'_>> {
    let is_template = Part::is_template(&template.kind_name);
    let spec = template.root().at(if is_template {
        "spec.template.spec"
    } else {
        "spec"
    });
    let mut found = Vec::new();
    image_names(spec, false, &mut found);
    found
}

/// The Kubernetes releases in a name such as `ubuntu-2404-kube-v1.33.4` or `node-v1-33-4`.
fn releases_in(name: &str) -> Vec<Release> {
    let name = name.to_ascii_lowercase();
    let mut releases = Vec::new();
    for (at, _) in name.match_indices('1') {
        let before = name[..at].trim_end_matches(['-', '_', ':']);
        let is_marked = ["v", "kube", "k8s", "kubernetes"]
            .iter()
            .any(|mark| before.ends_with(mark));
        let Some(rest) = name[at + 1..].strip_prefix(['.', '-', '_']) else {
            continue;
        };
        let digits = rest
            .split(|c: char| !c.is_ascii_digit())
            .next()
            .unwrap_or_default();
        if let (true, 2, Ok(minor @ OLDEST_MINOR..)) = (is_marked, digits.len(), digits.parse()) {
            releases.push(Release::v1(minor));
        }
    }
    releases
}

pub fn image_version(owner: &Object, cx: &mut Context) -> Outcome {
    let group = Group::of(owner)?;
    let template = cx.scope.target(group.infrastructure)?;
    image_fits(group.version(), template, group.bootstrap(cx)?, cx)
}

pub fn topology_image_version(cluster: &Object, cx: &mut Context) -> Outcome {
    let topology = Topology::of(cluster)?;
    let class = cx.scope.class(topology)?;
    // Most classes pick the image in a patch, by version or by a variable.
    let mut check = |infrastructure: Reference, bootstrap: Reference| {
        let kind = infrastructure.kind().str()?.to_ascii_lowercase();
        let template = cx.scope.target(infrastructure)?;
        if has_term(
            class.patches(),
            &[&kind, "generateextension", "generatepatchesextension"],
        ) {
            return Ok(());
        }
        image_fits(
            topology.version(),
            template,
            cx.scope.target(bootstrap)?,
            cx,
        )
    };
    let [machines, control_plane] =
        [Slot::ControlPlaneMachines, Slot::ControlPlane].map(|slot| class.template(slot).reference);
    let workers = topology.workers().flat_map(|entry| class.worker_for(entry));
    let pairs = workers.map(|worker| [worker.infrastructure(), worker.bootstrap()]);
    each(
        pairs.chain([[machines, control_plane]]),
        |[infrastructure, bootstrap]| check(infrastructure, bootstrap),
    )
}

/// Whether a command puts another Kubernetes on the image: from packages, as binaries or as a system extension.
fn installs_kubernetes(kubeadm: &Kubeadm) -> Read<bool> {
    let commands = kubeadm.commands();
    let downloads =
        ["dl.k8s.io", "kubernetes-release", "sysext"].map(|source| commands.names(source));
    let binaries = [
        "/usr/bin/kubelet",
        "/usr/local/bin/kubelet",
        "/opt/bin/kubelet",
    ]
    .map(|path| commands.writes(path));
    any(downloads
        .into_iter()
        .chain(binaries)
        .chain([commands.installs("kube")]))
}

fn image_fits(version: Field, template: &Object, bootstrap: &Object, cx: &mut Context) -> Outcome {
    let wanted = view::release(version)?;
    let mut named = Vec::new();
    for image in images(template) {
        named.extend(
            releases_in(image.text()?)
                .into_iter()
                .map(|release| (image, release)),
        );
    }
    let &(image, release) = named.first().ok_or(Skip::Absent)?;
    // RKE2, k3s and Talos bring their own binaries.
    let kubeadm = Kubeadm::inside(bootstrap).ok_or(Skip::Absent)?;
    let installs = installs_kubernetes(&kubeadm)?;
    if !installs && named.iter().all(|&(_, other)| other != wanted) {
        let message = format!(
            "the machines ask for Kubernetes {wanted} and their image is named for {release}, so they boot with the wrong kubeadm and kubelet"
        );
        cx.warn(
            "image-version",
            version,
            message,
            format!("point them at a new machine template with an image for {wanted}"),
        )
        .related(image, "the image");
    }
    Ok(())
}

pub fn image_format(owner: &Object, cx: &mut Context) -> Outcome {
    let group = Group::of(owner)?;
    let template = cx.scope.target(group.infrastructure)?;
    let bootstrap = group.bootstrap(cx)?;
    let format = match Kubeadm::inside(bootstrap) {
        Some(kubeadm) => kubeadm
            .spec
            .get("format")
            .filled()
            .or_default("cloud-config")?,
        None if bootstrap.kind_name.starts_with("Talos") => "talos",
        None => return Ok(()),
    };
    if format != "cloud-config" {
        return super::proxmox::cloud_init_check(template, cx);
    }
    if let Some(&image) = images(template).iter().find(|image| {
        image
            .text()
            .is_ok_and(|name| name.to_ascii_lowercase().contains("flatcar"))
    }) {
        cx.warn(
            "flatcar",
            image,
            "Flatcar boots from Ignition and these machines get cloud-config, so they never join",
            "write `format: ignition` in their kubeadm settings",
        )
        .related(group.infrastructure.name(), "it is used here");
    }
    Ok(())
}

pub fn provider_id_in_cluster(cluster: &Object, cx: &mut Context) -> Outcome {
    let infrastructure = Reference(cluster.spec().get("infrastructureRef"))
        .kind()
        .str()?;
    if !WITHOUT_PROVIDER_ID.contains(&infrastructure) {
        return Ok(());
    }
    let control_plane = cx.scope.control_plane(cluster)?;
    if has_term(control_plane.spec(), &PROVIDER_ID_SOURCES) {
        return Ok(());
    }
    let mut settings = vec![control_plane];
    for pool in cx.scope.members(cluster, &cluster.name) {
        settings.push(cx.scope.target(pool.bootstrap())?);
    }
    warn_without_provider_id(infrastructure, &settings, cx)
}

pub fn provider_id_in_class(object: &Object, cx: &mut Context) -> Outcome {
    let class = Class(object);
    let template = class
        .template(Slot::Infrastructure)
        .reference
        .kind()
        .str()?;
    let infrastructure = Part::made_from(template).ok_or(Skip::Absent)?;
    if !WITHOUT_PROVIDER_ID.contains(&infrastructure) {
        return Ok(());
    }
    let mut settings = vec![
        cx.scope
            .target(class.template(Slot::ControlPlane).reference)?,
        object,
    ];
    for worker in class.workers() {
        settings.push(cx.scope.target(worker.bootstrap())?);
    }
    warn_without_provider_id(infrastructure, &settings, cx)
}

/// `settings` starts with the control plane.
fn warn_without_provider_id(
    infrastructure: &str,
    settings: &[&Object],
    cx: &mut Context,
) -> Outcome {
    let control_plane = settings[0];
    let (place, help) = match Kubeadm::inside(control_plane) {
        // Commands, files and patches may set it in ways that no word shows.
        Some(kubeadm) if kubeadm.may_be_rewritten() || kubeadm.has_patches()? => return Ok(()),
        Some(kubeadm) => (
            kubeadm.init.get("nodeRegistration"),
            "give every kubelet `cloud-provider: external` and run the cloud controller, or give it `provider-id`",
        ),
        None if control_plane.kind_name == "TalosControlPlane" => (
            control_plane.spec().at("controlPlaneConfig.controlplane"),
            "patch in `cluster.externalCloudProvider` and run the cloud controller, or set the kubelet's `providerID`",
        ),
        None => return Ok(()),
    };
    let may_set_it =
        |object: &&Object| object.partial || has_term(object.spec(), &PROVIDER_ID_SOURCES);
    if place.is_set()? && !settings.iter().any(may_set_it) {
        let message = format!(
            "nothing gives the nodes a provider ID, and the provider of {infrastructure} sets none, so no Machine finds its Node"
        );
        cx.warn("no-provider-id", place, message, help);
    }
    Ok(())
}

/// Cluster API compares provider IDs as text, and OpenStack's have a region, most often empty, before the instance.
pub fn provider_id_form(args: Args, _: &Kubeadm, cx: &mut Context) -> Outcome {
    let arg = args.get("provider-id")?;
    if arg
        .text()?
        .strip_prefix("openstack://")
        .is_some_and(|rest| !rest.contains(['/', '$']))
    {
        let message =
            "the provider gives its Machines IDs with three slashes, so no Machine finds its Node";
        cx.warn("form", arg.value, message, "start it with `openstack:///`");
    }
    Ok(())
}
