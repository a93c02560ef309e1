//! What EC2 can boot: an image that EKS still publishes, and user data within its limit.

use super::machines::Group;
use super::place::BuiltIn;
use crate::grammar::version::Release;
use crate::model::{Field, Object, OrDefault, Outcome, Part, Skip, any};
use crate::rules::Context;
use crate::view::{self, Reference};

const FIRST_WITHOUT_AMAZON_LINUX_2: Release = Release::v1(33);
const LOOKUP_KEYS: [&str; 3] = ["imageLookupFormat", "imageLookupOrg", "imageLookupBaseOS"];
const USER_DATA_BYTES: usize = 16_384;
/// Where the bootstrap providers keep their `files`, below the `spec`.
const FILES: [&str; 4] = [
    "files",
    "kubeadmConfigSpec.files",
    "k0sConfigSpec.files",
    "kthreesConfigSpec.files",
];

pub fn eks_image(pool: &Object, cx: &mut Context) -> Outcome {
    let group = Group::of(pool)?;
    let path = match group.infrastructure.kind().str()? {
        "AWSMachineTemplate" => "spec.template.spec",
        "AWSMachinePool" | "AWSManagedMachinePool" => "spec.awsLaunchTemplate",
        _ => return Ok(()),
    };
    let release = view::release(group.version())?;
    let control_plane = Reference(group.cluster(cx)?.spec().get("controlPlaneRef"));
    if release < FIRST_WITHOUT_AMAZON_LINUX_2
        || control_plane.kind().str()? != "AWSManagedControlPlane"
    {
        return Ok(());
    }
    let machine = cx.scope.target(group.infrastructure)?.root().at(path);
    let lookup = machine.at("ami.eksLookupType");
    let holders = [machine, cx.scope.target(control_plane)?.spec()];
    let own_lookups = holders
        .iter()
        .flat_map(|holder| LOOKUP_KEYS.map(|key| holder.get(key).has_content()));
    if machine.is_set()?
        && !machine.at("ami.id").has_content()?
        && !lookup.str().or_default("")?.contains("2023")
        && !any(own_lookups)?
    {
        let message = format!(
            "the provider looks up an Amazon Linux 2 image for these machines, and EKS has none for {release}, so none is made"
        );
        let help = "set `ami.eksLookupType` to `AmazonLinux2023`, or name an `ami.id`; `amiType` does not count";
        cx.warn("eks-image", lookup, message, help)
            .related(group.version(), "the version");
    }
    Ok(())
}

/// Amazon Linux 2023 lacks the tools that fetch user data from Secrets Manager.
pub fn secrets_manager(template: &Object, cx: &mut Context) -> Outcome {
    if template.kind_name != "AWSMachineTemplate" || BuiltIn::of(template, cx)?.awaits_patches(cx) {
        return Ok(());
    }
    let machine = template.spec().at("template.spec");
    let lookup = machine.at("ami.eksLookupType");
    if lookup.str()?.contains("2023")
        && !machine.at("ami.id").has_content()?
        && !machine
            .at("cloudInit.insecureSkipSecretsManager")
            .bool()
            .or_default(false)?
    {
        let message = "Amazon Linux 2023 cannot fetch its user data from Secrets Manager, so these machines never join";
        cx.warn(
            "secrets-manager",
            lookup,
            message,
            "set `cloudInit.insecureSkipSecretsManager: true`",
        );
    }
    Ok(())
}

/// The files alone are a lower bound of the user data.
pub fn user_data_size(owner: &Object, cx: &mut Context) -> Outcome {
    let group = Group::of(owner)?;
    if group.infrastructure.kind().str()? != "AWSMachineTemplate" {
        return Ok(());
    }
    let machine = cx
        .scope
        .target(group.infrastructure)?
        .spec()
        .at("template.spec");
    let direct = machine.at("cloudInit.insecureSkipSecretsManager");
    if !direct.bool()?
        || !machine
            .get("uncompressedUserData")
            .bool()
            .or_default(true)?
    {
        return Ok(());
    }
    let bootstrap = group.bootstrap(cx)?;
    let spec = bootstrap
        .root()
        .at(if Part::is_template(&bootstrap.kind_name) {
            "spec.template.spec"
        } else {
            "spec"
        });
    if machine.get("ignition").is_set()? || spec.get("gzipUserData").bool().or_default(false)? {
        return Err(Skip::Absent);
    }
    let length = |file: Field| file.get("content").text().map_or(0, str::len);
    let bytes: usize = FILES
        .iter()
        .flat_map(|path| spec.at(path).items())
        .map(length)
        .sum();
    if bytes > USER_DATA_BYTES {
        let message = format!(
            "the user data goes to EC2 uncompressed, and its files alone have {bytes} of the {USER_DATA_BYTES} bytes allowed, so no instance starts"
        );
        let help = "write `uncompressedUserData: false` beside `cloudInit`, or put the large files into the image";
        cx.warn("user-data-size", direct, message, help).related(
            bootstrap.metadata().get("name"),
            "the files are in this object",
        );
    }
    Ok(())
}
