//! References from one object to another.

use super::layout::Layout;
use smol_str::SmolStr;

use crate::model::{Field, Kind, Object, Part, Read, Skip};

/// A map with a kind, a name, and an `apiGroup` or an `apiVersion`.
#[derive(Clone, Copy)]
pub struct Reference<'a>(pub Field<'a>);

/// The identity that a reference asks for. `None` matches anything.
#[derive(Clone, Debug)]
pub struct ObjectRef<'a> {
    pub group: Option<&'a str>,
    pub kind: &'a str,
    pub name: SmolStr,
    pub namespace: Option<&'a str>,
}

impl<'a> ObjectRef<'a> {
    /// An object of a known kind in the namespace of the object that names it.
    pub fn named(kind: Kind, name: Field<'a>) -> Read<Self> {
        let namespace = name.object.namespace.as_deref();
        Ok(Self {
            group: Some(kind.group()),
            kind: kind.name(),
            name: Object::comparable(name.text()?),
            namespace,
        })
    }

    pub fn like(object: &'a Object) -> Self {
        Self {
            group: Some(&object.group),
            kind: &object.kind_name,
            name: object.name.clone(),
            namespace: object.namespace.as_deref(),
        }
    }

    pub fn matches(&self, object: &Object) -> bool {
        object.name == self.name && self.matches_but_for_name(object)
    }

    pub fn matches_but_for_name(&self, object: &Object) -> bool {
        object.kind_name == self.kind
            && self.group.is_none_or(|group| group == object.group)
            && object.shares_namespace(self.namespace)
    }
}

impl<'a> Reference<'a> {
    pub fn kind(self) -> Field<'a> {
        self.0.get("kind")
    }

    pub fn name(self) -> Field<'a> {
        self.0.get("name")
    }

    /// Whichever of `apiGroup` and `apiVersion` is written.
    pub fn group_field(self) -> Field<'a> {
        match self.0.get("apiGroup") {
            group if group.written().is_some() => group,
            _ => self.0.get("apiVersion"),
        }
    }

    pub fn group(self) -> Read<&'a str> {
        let field = self.group_field();
        let text = field.filled()?;
        Ok(match memchr::memchr(b'/', text.as_bytes()) {
            Some(slash) => &text[..slash],
            None if field.name() == "apiGroup" => text,
            None => "",
        })
    }

    pub fn wanted(self) -> Read<ObjectRef<'a>> {
        let name = Object::comparable(self.name().text()?);
        if name.is_empty() {
            return Err(Skip::Absent);
        }
        Ok(ObjectRef {
            group: self.group().ok(),
            kind: self.kind().filled()?,
            name,
            namespace: self.0.object.namespace.as_deref(),
        })
    }

    /// The machine template of another provider's control plane. Absent if it has no machines of its own.
    pub fn provider_machines(control_plane: &'a Object) -> Read<Self> {
        const PLACES: [&str; 4] = [
            "machineTemplate.spec.infrastructureRef",
            "machineTemplate.infrastructureRef",
            "machineTemplate.infrastructureTemplate",
            "infrastructureTemplate",
        ];
        if Part::of(&control_plane.kind_name) != Part::ControlPlane {
            return Err(Skip::Absent);
        }
        let mut places = PLACES.into_iter().map(|path| control_plane.spec().at(path));
        let written = places.find(|field| field.has_content() == Ok(true));
        written.map(Self).ok_or(Skip::Absent)
    }

    pub fn control_plane_machines(control_plane: &'a Object) -> Self {
        Self(Layout::ControlPlane.at(
            control_plane.spec(),
            "machineTemplate.spec.infrastructureRef",
        ))
    }
}
