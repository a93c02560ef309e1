//! `extraArgs` and `kubeletExtraArgs`, as a map or as a list of names and values.

use std::borrow::Cow;

use crate::model::{Field, Read, Skip, each};
use crate::tables::components::{self, Section};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Component {
    ApiServer,
    ControllerManager,
    Scheduler,
    Etcd,
    Kubelet,
}

impl Component {
    pub const ALL: [Self; 5] = [
        Self::ApiServer,
        Self::ControllerManager,
        Self::Scheduler,
        Self::Kubelet,
        Self::Etcd,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::ApiServer => "kube-apiserver",
            Self::ControllerManager => "kube-controller-manager",
            Self::Scheduler => "kube-scheduler",
            Self::Etcd => "etcd",
            Self::Kubelet => "kubelet",
        }
    }

    pub fn flags(self) -> &'static Section {
        match self {
            Self::ApiServer => &components::API_SERVER,
            Self::ControllerManager => &components::CONTROLLER_MANAGER,
            Self::Scheduler => &components::SCHEDULER,
            Self::Etcd => &components::ETCD,
            Self::Kubelet => &components::KUBELET,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Args<'a> {
    pub component: Component,
    /// The map that holds the arguments, such as `apiServer` or `nodeRegistration`.
    pub owner: Field<'a>,
    pub field: Field<'a>,
}

#[derive(Clone, Copy, Debug)]
pub struct Arg<'a> {
    pub name: Field<'a>,
    pub value: Field<'a>,
    /// The list item, or the map entry.
    pub item: Field<'a>,
    component: Component,
}

impl<'a> Args<'a> {
    pub fn of(component: Component, owner: Field<'a>) -> Self {
        Self {
            component,
            owner,
            field: owner.get(if component == Component::Kubelet {
                "kubeletExtraArgs"
            } else {
                "extraArgs"
            }),
        }
    }

    pub fn iter(self) -> impl Iterator<Item = Arg<'a>> + Clone {
        let component = self.component;
        let listed = self.field.items().map(move |item| Arg {
            name: item.get("name"),
            value: item.get("value"),
            item,
            component,
        });
        let mapped = self.field.entries().filter(|value| value.node().is_ok());
        listed.chain(mapped.map(move |value| Arg {
            name: value.key(),
            value,
            item: value,
            component,
        }))
    }

    /// Every argument for one flag.
    pub fn all(self, flag: &str) -> impl Iterator<Item = Arg<'a>> + Clone {
        self.iter().filter(move |arg| arg.is(flag))
    }

    /// The argument that takes effect for a flag: the last.
    pub fn get(self, flag: &str) -> Read<Arg<'a>> {
        if let Some(arg) = self.all(flag).last() {
            return Ok(arg);
        }
        self.field.closed()?;
        each(self.iter(), |arg| arg.name.str().map(drop))?;
        Err(Skip::Absent)
    }

    pub fn value(self, flag: &str) -> Read<&'a str> {
        self.get(flag)?.value.str()
    }
}

impl<'a> Arg<'a> {
    /// The name as the component reads it: all but etcd take `_` for `-`.
    pub fn flag(self) -> Read<Cow<'a, str>> {
        let name = self.name.filled()?;
        Ok(if self.component != Component::Etcd && name.contains('_') {
            name.replace('_', "-").into()
        } else {
            name.into()
        })
    }

    pub fn is(self, flag: &str) -> bool {
        self.name.text().is_ok_and(|name| name.len() == flag.len())
            && self.flag().is_ok_and(|name| name == flag)
    }

    /// The items of a comma-separated value, placeholders and all.
    pub fn items(self) -> Read<impl Iterator<Item = &'a str> + Clone> {
        let text = self.value.text()?;
        let mut depth = 0_usize;
        let is_separator = move |c: char| {
            depth = (depth + usize::from(c == '{')).saturating_sub(usize::from(c == '}'));
            c == ',' && depth == 0
        };
        // A Jinja statement may hide or repeat any part of the text.
        if text.contains("{%") {
            Err(Skip::Unknown)
        } else {
            Ok(text.split(is_separator).filter(|item| !item.is_empty()))
        }
    }
}
