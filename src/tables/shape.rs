//! What a value must look like. Built-in tables, CRDs and class variables all load into this.

use std::sync::{Arc, OnceLock};

use regex::Regex;
use smol_str::SmolStr;

use super::releases::Releases;
use crate::grammar::{go_regex, names};
use crate::yaml::{Digest, Entry, Node};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Type {
    #[default]
    Any,
    Boolean,
    Integer,
    Number,
    String,
    IntOrString,
    List,
    Map,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Int32,
    Timestamp,
    Date,
    Base64,
    Duration,
    /// A schema's `duration`, which also takes forms such as `2 days`.
    SchemaDuration,
    Ipv4,
    Ipv6,
    Cidr,
    Uuid,
    Uri,
    Hostname,
    /// A host name or an IP address.
    Host,
    Email,
    Mac,
}

impl Format {
    /// The format that OpenAPI calls so.
    pub(super) fn named(name: &str) -> Option<Self> {
        Some(match name {
            "int32" => Self::Int32,
            "date-time" | "datetime" => Self::Timestamp,
            "date" => Self::Date,
            "duration" => Self::SchemaDuration,
            "byte" => Self::Base64,
            "ipv4" => Self::Ipv4,
            "ipv6" => Self::Ipv6,
            "cidr" => Self::Cidr,
            "uuid" => Self::Uuid,
            "uri" => Self::Uri,
            "hostname" => Self::Hostname,
            "email" => Self::Email,
            "mac" => Self::Mac,
            _ => return None,
        })
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Bound {
    pub value: f64,
    pub exclusive: bool,
}

#[derive(Clone, Debug, Default)]
pub struct Shape {
    pub kind: Type,
    pub format: Option<Format>,
    pub properties: Vec<Property>,
    /// Fields that other releases have here.
    pub elsewhen: Vec<(SmolStr, Releases)>,
    /// The shape of a list's items, or of a map's values under any key.
    pub element: Option<Arc<Shape>>,
    pub keeps_unknown_fields: bool,
    pub nullable: bool,
    /// Characters, items or entries.
    pub min_size: Option<usize>,
    pub max_size: Option<usize>,
    pub minimum: Option<Bound>,
    pub maximum: Option<Bound>,
    pub multiple_of: Option<f64>,
    pub choices: Vec<Node>,
    pub pattern: Option<Arc<Pattern>>,
    /// The fields that together identify a list item.
    pub list_keys: Vec<SmolStr>,
    pub unique_items: bool,
    pub default: Option<Node>,
    pub all_of: Vec<Shape>,
    pub any_of: Vec<Shape>,
    pub one_of: Vec<Shape>,
    pub not: Option<Arc<Shape>>,
    /// Its CEL rules, as the schema wrote them.
    pub rules: Option<Node>,
    /// Whether it or anything below it has CEL rules.
    pub has_rules: bool,
}

#[derive(Clone, Debug)]
pub struct Property {
    pub name: SmolStr,
    digest: Digest,
    pub required: bool,
    pub shape: Arc<Shape>,
}

impl Property {
    pub(super) fn new(name: &str, required: bool, shape: Arc<Shape>) -> Self {
        Self {
            name: name.into(),
            digest: Digest::of(name),
            required,
            shape,
        }
    }
}

impl Shape {
    pub fn of(kind: Type) -> Self {
        Self {
            kind,
            keeps_unknown_fields: kind == Type::Any,
            ..Self::default()
        }
    }

    pub fn property(&self, name: &str) -> Option<&Property> {
        self.property_by(Digest::of(name), name)
    }

    #[inline]
    fn property_by(&self, digest: Digest, name: &str) -> Option<&Property> {
        let mut properties = self.properties.iter();
        properties.find(|own| own.digest == digest && (digest.is_whole() || own.name == name))
    }

    /// The shape of the value at `key`.
    pub fn child(&self, key: &str) -> Option<&Shape> {
        self.property(key)
            .map(|own| &*own.shape)
            .or(self.of_any_key())
    }

    /// The same for an entry's value, and whether the entry is required.
    pub fn of_entry(&self, entry: &Entry) -> Option<(&Shape, bool)> {
        match self.property_by(entry.digest(), &entry.key) {
            Some(own) => Some((&own.shape, own.required)),
            None => Some((self.of_any_key()?, false)),
        }
    }

    fn of_any_key(&self) -> Option<&Shape> {
        self.element.as_deref().filter(|_| self.kind != Type::List)
    }

    /// Whether it has an `allOf`, an `anyOf`, a `oneOf` or a `not`.
    pub fn has_combinations(&self) -> bool {
        self.all_of.len() + self.any_of.len() + self.one_of.len() > 0 || self.not.is_some()
    }

    /// As `child`, where the key `[]` leads to a list's items.
    pub fn step(&self, key: &str) -> Option<&Shape> {
        if key == "[]" {
            self.element.as_deref()
        } else {
            self.child(key)
        }
    }

    /// Adds the fields that surround every object's content.
    pub(super) fn with_envelope(mut self, metadata: Option<Arc<Shape>>) -> Self {
        let any = Arc::new(Self::of(Type::Any));
        let metadata = metadata.map(|metadata| self.with_name_rules(metadata));
        let mut envelope = vec![("apiVersion", any.clone()), ("kind", any.clone())];
        envelope.extend(
            metadata
                .into_iter()
                .flat_map(|metadata| [("metadata", metadata), ("status", any.clone())]),
        );
        for (name, shape) in envelope {
            self.properties.retain(|property| property.name != name);
            self.properties.push(Property::new(name, false, shape));
        }
        self
    }

    /// A CRD may say more about an object's name, and nothing else about its metadata.
    fn with_name_rules(&self, mut metadata: Arc<Shape>) -> Arc<Shape> {
        let declared = self.property("metadata").map(|it| &it.shape.properties);
        for own in declared.into_iter().flatten() {
            let metadata = Arc::make_mut(&mut metadata);
            let standard = metadata
                .properties
                .iter_mut()
                .find(|it| it.name == own.name);
            if let Some(standard) = standard
                && ["name", "generateName"].contains(&own.name.as_str())
            {
                standard.shape = own.shape.clone();
                metadata.has_rules |= own.shape.has_rules;
            }
        }
        metadata
    }
}

/// A regular expression, compiled when first used.
#[derive(Debug)]
pub struct Pattern {
    pub source: String,
    /// Settles most texts that match. Nearly every manifest meets the patterns that have one, and
    /// compiling those would double the start-up time.
    plainly_matches: fn(&str) -> bool,
    compiled: OnceLock<Option<Regex>>,
}

const DNS_LABEL: &str = "^[a-z0-9]([-a-z0-9]*[a-z0-9])?$";
const DNS_NAME: &str = r"^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$";
const KIND: &str = "^[a-zA-Z]([-a-zA-Z0-9]*[a-zA-Z0-9])?$";

impl Pattern {
    pub fn new(source: &str) -> Arc<Self> {
        Arc::new(Self {
            source: source.to_owned(),
            plainly_matches: match source {
                DNS_LABEL => names::is_dns_label,
                DNS_NAME => names::is_dns_name,
                KIND => |text| !text.is_empty() && text.bytes().all(|it| it.is_ascii_alphabetic()),
                _ => |_| false,
            },
            compiled: OnceLock::new(),
        })
    }

    /// `None` if the expression is beyond this engine.
    pub fn matches(&self, text: &str) -> Option<bool> {
        if (self.plainly_matches)(text) {
            return Some(true);
        }
        let compile = || go_regex::compile(&self.source).ok();
        Some(self.compiled.get_or_init(compile).as_ref()?.is_match(text))
    }

    pub fn help(&self) -> String {
        match self.source.as_str() {
            DNS_LABEL => names::DNS_LABEL_HELP.to_owned(),
            DNS_NAME => names::DNS_NAME_HELP.to_owned(),
            KIND => "write the kind alone, in letters and digits".to_owned(),
            source => format!("write a value that matches `{source}`"),
        }
    }
}
