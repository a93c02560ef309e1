//! A provider as the Cluster API operator or Rancher Turtles installs it.

use crate::grammar::version::{self, Release, Version};
use crate::model::{CLUSTER_API, Field, Object, Read, Skip};
use crate::tables::management::ProviderType;

const TURTLES: &str = "turtles-capi.cattle.io";

#[derive(Clone, Copy)]
pub struct Installed<'a> {
    object: &'a Object,
    pub of_type: ProviderType,
    pub name: &'a str,
}

impl<'a> Installed<'a> {
    pub fn of(object: &'a Object) -> Read<Self> {
        let (of_type, name) = match object.group.as_str() {
            "operator.cluster.x-k8s.io" => (object.kind_name.as_str(), None),
            TURTLES => (
                object.spec().get("type").str()?,
                object.spec().get("name").text().ok(),
            ),
            _ => return Err(Skip::Absent),
        };
        Ok(Self {
            object,
            of_type: ProviderType::loosely(of_type).ok_or(Skip::Absent)?,
            name: name.unwrap_or(&object.name),
        })
    }

    pub fn is_ranchers(self) -> bool {
        self.object.group == TURTLES
    }

    /// Whether it is released with Cluster API itself.
    pub fn is_of_cluster_api(self) -> bool {
        [CLUSTER_API, "kubeadm", "docker"].contains(&self.name)
    }

    /// Its name in the table of gates.
    pub fn product(self) -> &'a str {
        match (self.name, self.of_type) {
            ("kubeadm", ProviderType::Bootstrap) => "kubeadm-bootstrap",
            ("kubeadm", _) => "kubeadm-control-plane",
            (name, _) => name,
        }
    }

    pub fn version(self) -> Field<'a> {
        self.object.spec().get("version")
    }

    pub fn whole_version(self) -> Read<Version> {
        version::strict(self.version().str()?).ok_or(Skip::Unknown)
    }

    /// `upgraded` is a product, and a release that it is taken to have reached.
    pub fn release(self, upgraded: Option<(&str, Release)>) -> Read<Release> {
        let own = super::release(self.version());
        let product = if self.is_of_cluster_api() {
            CLUSTER_API
        } else {
            self.name
        };
        match upgraded {
            Some((name, release)) if name == product => {
                Ok(own.map_or(release, |it| it.max(release)))
            }
            _ => own,
        }
    }

    pub fn has_source(self) -> Read<bool> {
        self.object.spec().get("fetchConfig").has_content()
    }

    pub fn gates(self) -> Field<'a> {
        self.object.spec().at("manager.featureGates")
    }

    /// Whether anything but `manager.featureGates` and the variables may decide its gates.
    pub fn may_have_other_flags(self) -> bool {
        let spec = self.object.spec();
        let is_given = |field: Field| field.has_content() != Ok(false);
        let containers = spec.at("deployment.containers");
        let sets_flags = |it: Field| {
            is_given(it.at("args.--feature-gates"))
                || is_given(it.at("args.feature-gates"))
                || is_given(it.get("command"))
        };
        containers.closed().is_err()
            || containers.items().any(sets_flags)
            || [
                "patches",
                "manifestPatches",
                "manager.additionalArgs",
                "fetchConfig.selector",
            ]
            .into_iter()
            .any(|path| is_given(spec.at(path)))
    }
}
