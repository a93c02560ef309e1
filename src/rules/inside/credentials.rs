//! The kubelet's image credential providers.

use super::decoding::{Format, Type};
use super::reader::Reader;
use crate::model::{Outcome, each};
use crate::rules::Context;
use crate::view::{Args, Component, Kubeadm};

const KIND: &str = "CredentialProviderConfig";
const CONFIGURATION: Format = Format {
    types: &[
        Type::new("kubelet.config.k8s.io/v1", KIND, "1.26.."),
        Type::new("kubelet.config.k8s.io/v1beta1", KIND, ".."),
        Type::new("kubelet.config.k8s.io/v1alpha1", KIND, ".."),
    ],
    shape: "CredentialProviders",
    strict_from: Some(32),
};

pub fn configuration(args: Args, kubeadm: &Kubeadm, cx: &mut Context) -> Outcome {
    if args.component != Component::Kubelet {
        return Ok(());
    }
    let (reader, content) = Reader::open("image-credential-provider-config", args, kubeadm, cx)?;
    let document = reader.decode(&content, &CONFIGURATION, cx)?;
    each(document.root().get("providers").items(), |provider| {
        let name = provider.get("name");
        if name.str()?.contains(['/', ' ']) {
            let help =
                "write the name of the program in the `image-credential-provider-bin-dir` folder";
            cx.report(
                &reader,
                "provider-name",
                name,
                "a provider's name is not a plain file name",
                help,
            );
        }
        Ok(())
    })
}
