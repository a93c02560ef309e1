//! A cursor on a built-in provider's object that knows its defaults, and how to report on it.

use crate::grammar::version::Release;
use crate::model::{Doubt, Field, Finding, Kind, Object, OrDefault, Part, Read, Severity, Skip};
use crate::rules::Context;
use crate::rules::context::{Consumer, refusal};
use crate::tables::Shape;
use crate::tables::providers::{self, Effect, ProviderKind, Row};

/// An object with the table of its kind.
#[derive(Clone, Copy)]
pub struct BuiltIn<'a> {
    pub object: &'a Object,
    pub kind: &'static ProviderKind,
    pub shape: &'static Shape,
    pinned: Option<Release>,
}

impl<'a> BuiltIn<'a> {
    pub fn of(object: &'a Object, cx: &Context) -> Read<Self> {
        let kind = providers::kind_of(object).ok_or(Skip::Absent)?;
        if !object.has_schema || !kind.is_served() {
            return Err(Skip::Absent);
        }
        Ok(Self {
            object,
            kind,
            shape: kind.shape(cx.versions.providers.assumed(kind)),
            pinned: cx.versions.providers.of(kind),
        })
    }

    /// Another state of the object, read with this one's table.
    pub fn in_state(self, object: &'a Object) -> Self {
        Self { object, ..self }
    }

    /// The kind, or for a template the kind that it makes.
    pub fn made(self) -> &'static str {
        Part::made_from(self.kind.name()).unwrap_or(self.kind.name())
    }

    /// The `spec`, or that of what a template makes.
    pub fn spec(self) -> Field<'a> {
        self.kind.keys(".").fold(self.object.root(), Field::get)
    }

    /// The rows that may hold in the release that runs.
    pub fn rows(self) -> impl Iterator<Item = &'static Row> + Clone {
        let pinned = self.pinned;
        let rows = self.kind.rows().iter();
        rows.filter(move |row| pinned.is_none_or(|release| row.releases.contains(release)))
    }

    /// Why a row may not hold after all.
    pub fn doubt_about(self, row: &Row) -> Option<Doubt> {
        if self.pinned.is_some() {
            return None;
        }
        let lenient = self
            .kind
            .releases()
            .find(|&at| !row.releases.contains(at))?;
        let provider = self.kind.provider;
        Some(Doubt::ProviderReleaseAccepts(provider, lenient))
    }

    /// Each value that is written at one of a row's places.
    pub fn places(self, row: &Row) -> Vec<Place<'a>> {
        let mut found = Vec::new();
        for path in &row.places {
            self.root().expand(self.kind.keys(path), &mut found);
        }
        found.retain(|place| place.field.is_set() == Ok(true));
        found
    }

    /// The place at a path that passes through no list, written or not.
    pub fn at(self, path: &'static str) -> Place<'a> {
        self.kind.keys(path).fold(self.root(), Place::get)
    }

    pub fn base(self) -> Place<'a> {
        self.at(".")
    }

    fn root(self) -> Place<'a> {
        Place {
            field: self.object.root(),
            shape: Some(self.shape),
            has_parent: true,
        }
    }

    /// Whether a class's patches may yet mend what only its objects will feel. The patched copy is checked instead.
    pub fn awaits_patches(self, cx: &Context) -> bool {
        let is_machine = Part::of(self.kind.name()) == Part::InfrastructureMachine;
        let is_bootstrap = Part::of(self.kind.name()) == Part::Bootstrap;
        let has_class = || {
            cx.scope
                .home()
                .of_kind(Kind::ClusterClass.name())
                .next()
                .is_some()
        };
        self.is_written_template() && (!(is_machine || is_bootstrap) || has_class())
    }

    fn is_written_template(self) -> bool {
        Part::is_template(self.kind.name()) && !self.object.is_from_class()
    }

    /// Whether the object that a fault would stop exists already. A template goes on making new ones.
    pub fn is_past_creation(self, effect: Effect, cx: &Context) -> bool {
        let stops_others = effect == Effect::Late && Part::is_template(self.kind.name());
        !stops_others && cx.scope.previous(self.object).map(|_| true) == Ok(true)
    }

    /// For a fault that has this effect.
    pub fn meeting(self, effect: Effect) -> impl Consumer {
        Provider {
            object: self,
            effect,
        }
    }
}

struct Provider<'a> {
    object: BuiltIn<'a>,
    effect: Effect,
}

impl Consumer for Provider<'_> {
    fn react(&self, finding: &mut Finding, field: Field, _: &Context) {
        let object = self.object;
        match self.effect {
            Effect::Stalls => {
                finding.severity = Severity::Warning;
                finding.message.fault +=
                    "; this is admitted, but what depends on it never becomes ready";
            }
            Effect::Late if Part::is_template(object.kind.name()) => {
                let effect = format!("each {} made from this template is refused", object.made());
                finding.message.effect = Some(effect);
                finding.doubt_if(object.is_written_template(), Doubt::ClassMayPatch);
            }
            _ => finding.message.effect = Some(refusal(field.object).to_owned()),
        }
    }
}

#[derive(Clone, Copy)]
pub struct Place<'a> {
    pub field: Field<'a>,
    shape: Option<&'static Shape>,
    /// A default applies only inside a map that is there.
    has_parent: bool,
}

impl<'a> Place<'a> {
    pub fn get(self, key: &'static str) -> Self {
        Self {
            field: self.field.get(key),
            shape: self.shape.and_then(|shape| shape.child(key)),
            has_parent: self.field.written().is_some() || self.default().is_some(),
        }
    }

    /// Collects the places that keys lead to; `[]` leads to each item or entry.
    pub fn expand(
        self,
        mut keys: impl Iterator<Item = &'static str> + Clone,
        found: &mut Vec<Self>,
    ) {
        match keys.next() {
            None => found.push(self),
            Some("[]") => {
                for field in self.field.items().chain(self.field.entries()) {
                    let shape = self.shape.and_then(|list| list.step("[]"));
                    Self {
                        field,
                        shape,
                        ..self
                    }
                    .expand(keys.clone(), found);
                }
            }
            Some(key) => self.get(key).expand(keys, found),
        }
    }

    fn default(self) -> Option<&'static Shape> {
        self.shape
            .filter(|shape| self.has_parent && shape.default.is_some())
    }

    /// The scalar as it is stored, as text; empty if there is none.
    pub fn value(self) -> Read<&'a str> {
        let default = self.default().and_then(|shape| shape.default.as_ref());
        match self.field.node().optional()?.or(default) {
            None => Ok(""),
            Some(node) if node.is_unknown() => Err(Skip::Unknown),
            Some(node) => match node.as_bool() {
                Some(flag) => Ok(if flag { "true" } else { "false" }),
                None => node.text().ok_or(Skip::Unknown),
            },
        }
    }

    /// Whether it is stored with anything but Go's zero value. An empty map counts, as a pointer to one does.
    pub fn is_set(self) -> Read<bool> {
        let default = self.default().and_then(|shape| shape.default.as_ref());
        match self.field.node().optional()? {
            Some(node) if node.is_list() || node.is_unknown() => self.field.has_content(),
            written => match written.or(default) {
                Some(node) if node.is_map() || node.is_list() => Ok(true),
                _ => Ok(!["", "false", "0"].contains(&self.value()?)),
            },
        }
    }
}
