//! The kubelet's settings after its flags are laid over its configuration.

use crate::grammar::stand_in::has_placeholder;
use crate::model::{Doubt, Field, Finding, OrDefault, Read, Skip};
use crate::rules::Context;
use crate::rules::context::Consumer;
use crate::view::Args;

pub struct Settings<'a> {
    pub config: Field<'a>,
    pub args: Args<'a>,
    /// Why the configuration may not be as it is written.
    pub doubt: Option<Doubt>,
    /// Why a setting that is not written may be set all the same.
    pub doubt_about_defaults: &'a dyn Fn() -> Option<Doubt>,
}

/// A setting's field in the configuration, and its flag, if it has one.
#[derive(Clone, Copy)]
pub struct Name {
    pub key: &'static str,
    pub flag: &'static str,
}

pub const fn name(key: &'static str, flag: &'static str) -> Name {
    Name { key, flag }
}

impl Name {
    /// The flag or the key, whichever form `other` is written in.
    pub fn like(self, other: &Item) -> &'static str {
        if other.is_flag { self.flag } else { self.key }
    }
}

/// A value, or one item of a list or a map.
pub struct Item<'a> {
    pub field: Field<'a>,
    /// Its key in a map, or else the setting's name as it is written.
    pub key: String,
    pub text: String,
    /// Nothing in it is left to fill in.
    pub is_known: bool,
    pub is_flag: bool,
}

impl<'a> Item<'a> {
    fn of_flag(field: Field<'a>, key: &str, text: &str) -> Self {
        Self {
            field,
            key: key.trim().to_owned(),
            text: text.trim().to_owned(),
            is_known: !has_placeholder(key) && !has_placeholder(text),
            is_flag: true,
        }
    }

    fn of_field(field: Field<'a>) -> Self {
        Self {
            is_known: field
                .text()
                .is_ok_and(|_| !field.has_placeholder() && !field.key().has_placeholder()),
            is_flag: false,
            ..Self::of_flag(field, field.name(), field.text().unwrap_or_default())
        }
    }
}

impl<'a> Settings<'a> {
    /// A single value with nothing left to fill in. An empty one is absent.
    pub fn value(&self, name: Name) -> Read<Item<'a>> {
        let item = match self.args.only(name.flag).optional()? {
            Some(arg) => Item::of_flag(arg.value, name.flag, &arg.text()?),
            None => {
                let field = self.config.at(name.key);
                field.node()?;
                Item::of_field(field)
            }
        };
        match item {
            Item {
                is_known: false, ..
            } => Err(Skip::Unknown),
            Item { text, .. } if text.is_empty() => Err(Skip::Absent),
            item => Ok(item),
        }
    }

    pub fn has(&self, name: Name) -> Read<bool> {
        Ok(self.value(name).optional()?.is_some())
    }

    pub fn list(&self, name: Name) -> Read<Vec<Item<'a>>> {
        if !self.args.has(name.flag)? {
            return Ok(self
                .config
                .get(name.key)
                .items()
                .map(Item::of_field)
                .collect());
        }
        let mut items = Vec::new();
        for arg in self.args.all(name.flag) {
            items.extend(
                arg.list()?
                    .iter()
                    .map(|it| Item::of_flag(arg.value, name.flag, it)),
            );
        }
        Ok(items)
    }

    /// The entries of a map. A flag, whose pairs are joined by `separator`, replaces the whole map.
    /// A pair that lacks the separator has no key.
    pub fn map(&self, name: Name, separator: char) -> Read<Vec<Item<'a>>> {
        if !self.args.has(name.flag)? {
            let map = self.config.get(name.key);
            map.closed()?;
            return Ok(map.entries().map(Item::of_field).collect());
        }
        let mut items = Vec::new();
        for arg in self.args.all(name.flag) {
            for pair in arg.items()? {
                let (key, text) = pair.split_once(separator).unwrap_or(("", &pair));
                items.push(Item::of_flag(arg.value, key, text));
            }
        }
        Ok(items)
    }

    /// For a value on which the kubelet exits unless some other setting is made.
    pub fn with_defaults(&self) -> impl Consumer {
        WithDefaults(self)
    }
}

impl Consumer for Settings<'_> {
    fn react(&self, finding: &mut Finding, field: Field, _: &Context) {
        finding.message.effect = Some("the kubelet exits".to_owned());
        // Commands change files, and leave the flags alone.
        if field.object.is_embedded {
            finding.with_doubt(self.doubt.clone());
        }
    }
}

struct WithDefaults<'a>(&'a Settings<'a>);

impl Consumer for WithDefaults<'_> {
    fn react(&self, finding: &mut Finding, field: Field, cx: &Context) {
        let settings = self.0;
        settings.react(finding, field, cx);
        finding.with_doubt(
            settings
                .doubt
                .clone()
                .or_else(settings.doubt_about_defaults),
        );
    }
}
