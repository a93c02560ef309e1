//! One flag, as its component reads it.

use std::borrow::Cow;

use crate::grammar::stand_in;
use crate::model::{Field, OrDefault, Read, Skip};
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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// A map, or a list of names and values.
    Kubeadm,
    /// A list of `name=value`, `--name=value` or a bare name.
    Words,
    /// A list whose items are each a value of this one flag.
    ValuesOf(&'static str),
}

#[derive(Clone, Copy, Debug)]
pub struct Arg<'a> {
    pub name: Field<'a>,
    pub value: Field<'a>,
    /// The list item, or the map entry.
    pub item: Field<'a>,
    pub(super) component: Component,
    pub(super) form: Form,
}

impl<'a> Arg<'a> {
    pub(super) fn written_name(&self) -> Read<&'a str> {
        match self.form {
            Form::Kubeadm => self.name.str(),
            Form::ValuesOf(flag) => Ok(flag),
            Form::Words => {
                let word = self.name.text()?;
                let name = word.split_once('=').map_or(word, |(name, _)| name);
                if stand_in::has_placeholder(name) {
                    return Err(Skip::Unknown);
                }
                // k3s and RKE2 add to a default with `name+=` and `name-=`.
                Ok(name.trim_start_matches('-').trim_end_matches(['+', '-']))
            }
        }
    }

    pub(super) fn written_value(&self) -> Read<&'a str> {
        // kubeadm passes a missing value as an empty one.
        let text = self.value.text().or_default("")?;
        Ok(match self.form {
            Form::Words => text.split_once('=').map_or("true", |(_, value)| value),
            _ => text,
        })
    }

    /// The name as the component reads it: all but etcd take `_` for `-`.
    pub fn flag(&self) -> Read<Cow<'a, str>> {
        match self.written_name()? {
            "" => Err(Skip::Absent),
            name if self.component != Component::Etcd && name.bytes().any(|byte| byte == b'_') => {
                Ok(name.replace('_', "-").into())
            }
            name => Ok(name.into()),
        }
    }

    pub fn is(&self, flag: &str) -> bool {
        self.written_name().is_ok_and(|name| {
            name.len() == flag.len()
                && !name.is_empty()
                && (name == flag || self.flag().is_ok_and(|name| name == flag))
        })
    }

    /// Whether systemd splits the value into words, and removes its quotes, on its way to the component.
    pub fn passes_through_systemd(&self) -> bool {
        self.component == Component::Kubelet && self.form == Form::Kubeadm
    }

    /// The value as the component gets it, placeholders and all.
    pub fn text(&self) -> Read<Cow<'a, str>> {
        let text = self.written_value()?;
        if self.passes_through_systemd() && text.contains(['"', '\'']) {
            return Ok(text.replace(['"', '\''], "").into());
        }
        Ok(text.into())
    }

    /// The value as the component gets it, if nothing in it is left to fill in.
    pub fn str(&self) -> Read<Cow<'a, str>> {
        self.value.str().optional()?;
        self.text()
    }

    /// The items of a comma-separated value that are not empty, placeholders and all.
    pub fn items(&self) -> Read<Vec<String>> {
        let mut items = split_at_commas(&self.text()?)?;
        items.retain(|item| !item.is_empty());
        Ok(items)
    }

    /// The items of a list flag, which is read as one CSV record: an empty item counts, and a second line does not.
    pub fn list(&self) -> Read<Vec<String>> {
        let text = self.text()?;
        let Some(record) = text.lines().find(|line| !line.is_empty()) else {
            return Ok(Vec::new());
        };
        let items = split_at_commas(record)?;
        let unquoted = items.iter().map(|item| item.trim_matches('"').to_owned());
        Ok(unquoted.collect())
    }
}

fn split_at_commas(text: &str) -> Read<Vec<String>> {
    // A Jinja statement may hide or repeat any part of the text.
    if text.contains("{%") {
        return Err(Skip::Unknown);
    }
    let mut depth = 0_usize;
    let is_separator = |c: char| {
        depth = (depth + usize::from(c == '{')).saturating_sub(usize::from(c == '}'));
        c == ',' && depth == 0
    };
    Ok(text.split(is_separator).map(str::to_owned).collect())
}
