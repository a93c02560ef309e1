//! What cloud-init does with `files`: one Jinja pass over the user data, and files before users.

use crate::contents::Content;
use crate::grammar::cloud_init;
use crate::model::{OrDefault, Outcome, Read, Skip, each};
use crate::rules::Context;
use crate::view::{Kubeadm, Phase};

/// Users that common images already have.
const STOCK_USERS: [&str; 8] = [
    "root",
    "ubuntu",
    "core",
    "ec2-user",
    "centos",
    "debian",
    "rocky",
    "cloud-user",
];

pub(super) fn uses_cloud_init(kubeadm: &Kubeadm) -> Read<bool> {
    Ok(kubeadm.spec.get("format").str().or_default("")? != "ignition")
}

pub fn encoded_variables(kubeadm: &Kubeadm, cx: &mut Context) -> Outcome {
    each(kubeadm.files(), |file| {
        let field = file.get("content");
        if !file.get("encoding").has_content()? || !field.is_set()? {
            return Ok(());
        }
        let text = Content::load(file, cx.scope)
            .map_err(|_| Skip::Unknown)?
            .text;
        if text.split("{{").skip(1).any(cloud_init::is_expression)
            && !text.starts_with("## template:")
            && uses_cloud_init(kubeadm)?
        {
            let message = "cloud-init renders variables before it decodes, so the `{{ … }}` inside this file \
                           reaches the node as it is";
            cx.warn(
                "encoded-variable",
                field,
                message,
                "write the content as plain text",
            );
        }
        Ok(())
    })
}

pub fn file_owners(kubeadm: &Kubeadm, cx: &mut Context) -> Outcome {
    each(kubeadm.files(), |file| {
        let owner = file.get("owner");
        let name = owner.str()?.split(':').next().unwrap_or_default();
        let user = kubeadm
            .spec
            .get("users")
            .items()
            .map(|user| user.get("name"))
            .find(|user| user.str() == Ok(name));
        if let Some(user) = user.filter(|_| !STOCK_USERS.contains(&name))
            && uses_cloud_init(kubeadm)?
            && !kubeadm.commands().runs("useradd", Phase::Boot)?
            && !kubeadm.commands().runs("adduser", Phase::Boot)?
        {
            let message = format!(
                "cloud-init writes files before it creates users, so unless the image has `{name}`, \
                    this file and all after it fail"
            );
            cx.warn(
                "owner",
                owner,
                message,
                "let root own the file, and run `chown` in `preKubeadmCommands`",
            )
            .related(user, "the user is created here");
        }
        Ok(())
    })
}
