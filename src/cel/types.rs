//! CEL's types, and the type that a schema gives a value.

use std::borrow::Cow;
use std::fmt;
use std::rc::Rc;

use crate::tables::{self, Format, Shape};

/// The names that stand for types in an expression.
pub const TYPE_NAMES: [&str; 11] = [
    "bool",
    "bytes",
    "double",
    "int",
    "list",
    "map",
    "null_type",
    "optional_type",
    "string",
    "type",
    "uint",
];

#[derive(Clone, Debug)]
pub enum Type<'a> {
    /// Kubernetes knows the type and capilint does not, so anything goes.
    Unseen,
    /// Known only when the expression runs.
    Dyn,
    /// A type with no parts, by its name in the signatures: `int`, `string`, `URL` and so on.
    Simple(&'static str),
    List(Rc<Type<'a>>),
    Map(Rc<Type<'a>>, Rc<Type<'a>>),
    Optional(Rc<Type<'a>>),
    Object(&'a Shape),
    /// An object that no schema describes, such as a policy's `variables`.
    Record(Rc<[(&'a str, Type<'a>)]>),
}

impl<'a> Type<'a> {
    pub const BOOL: Self = Self::Simple("bool");
    pub const INT: Self = Self::Simple("int");
    pub const STRING: Self = Self::Simple("string");

    pub fn of(shape: &'a Shape) -> Self {
        match (shape.kind, &shape.element) {
            (tables::Type::Any, _) | (tables::Type::List, None) => Self::Unseen,
            (tables::Type::IntOrString, _) => Self::Dyn,
            (tables::Type::Boolean, _) => Self::BOOL,
            (tables::Type::Integer, _) => Self::INT,
            (tables::Type::Number, _) => Self::Simple("double"),
            (tables::Type::String, _) => match shape.format {
                Some(Format::Base64) => Self::Simple("bytes"),
                Some(Format::SchemaDuration) => Self::Simple("duration"),
                Some(Format::Date | Format::Timestamp) => Self::Simple("timestamp"),
                _ => Self::STRING,
            },
            (tables::Type::List, Some(items)) => Self::list(Self::of(items)),
            (tables::Type::Map, Some(values)) => Self::map(Self::STRING, Self::of(values)),
            (tables::Type::Map, None) => Self::Object(shape),
        }
    }

    pub fn list(item: Self) -> Self {
        Self::List(Rc::new(item))
    }

    pub fn map(key: Self, value: Self) -> Self {
        Self::Map(Rc::new(key), Rc::new(value))
    }

    pub fn optional(inner: Self) -> Self {
        Self::Optional(Rc::new(inner))
    }

    pub fn is(&self, name: &str) -> bool {
        matches!(self, Self::Simple(own) if *own == name)
    }

    /// Whether Kubernetes takes it where exactly the named type is due. It does not take `dyn`.
    pub fn is_exactly(&self, name: &str) -> bool {
        self.is(name) || matches!(self, Self::Unseen)
    }

    pub fn is_open(&self) -> bool {
        matches!(self, Self::Unseen | Self::Dyn)
    }

    /// The type that both can be, if there is one.
    pub fn join(&self, other: &Self) -> Option<Self> {
        let is_never_null = |kind: &Self| {
            ["bool", "bytes", "double", "int", "string", "uint"]
                .iter()
                .any(|name| kind.is(name))
        };
        Some(match (self, other) {
            (Self::Unseen, _) | (_, Self::Unseen) => Self::Unseen,
            (Self::Dyn, _) | (_, Self::Dyn) => Self::Dyn,
            (Self::Simple(left), Self::Simple(right)) if left == right => self.clone(),
            (Self::Simple("null"), kind) | (kind, Self::Simple("null")) if !is_never_null(kind) => {
                kind.clone()
            }
            (Self::List(left), Self::List(right)) => Self::list(left.join(right)?),
            (Self::Optional(left), Self::Optional(right)) => Self::optional(left.join(right)?),
            (Self::Map(left_key, left), Self::Map(right_key, right)) => {
                Self::map(left_key.join(right_key)?, left.join(right)?)
            }
            (Self::Object(left), Self::Object(right)) if std::ptr::eq(*left, *right) => {
                self.clone()
            }
            (Self::Object(_) | Self::Record(_), Self::Object(_) | Self::Record(_)) => Self::Unseen,
            _ => return None,
        })
    }

    /// How deep its parts go. A type that holds itself twice at each level doubles each time.
    pub fn depth(&self) -> usize {
        match self {
            Self::List(inner) | Self::Optional(inner) | Self::Map(_, inner) => 1 + inner.depth(),
            _ => 0,
        }
    }
}

impl fmt::Display for Type<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unseen | Self::Dyn => out.write_str("dyn"),
            Self::Simple(name) => out.write_str(name),
            Self::List(item) => write!(out, "list({item})"),
            Self::Map(key, value) => write!(out, "map({key}, {value})"),
            Self::Optional(inner) => write!(out, "optional({inner})"),
            Self::Object(_) | Self::Record(_) => out.write_str("object"),
        }
    }
}

/// The property that a field's name in an expression stands for. A map's keys are never escaped.
pub fn unescaped(name: &str) -> Cow<'_, str> {
    if !name.contains("__") {
        return name.into();
    }
    let mut property = name.to_owned();
    for (escape, text) in [
        ("__dot__", "."),
        ("__dash__", "-"),
        ("__slash__", "/"),
        ("__underscores__", "__"),
    ] {
        property = property.replace(escape, text);
    }
    match name
        .strip_prefix("__")
        .and_then(|rest| rest.strip_suffix("__"))
    {
        Some(keyword) if property == name => keyword.into(),
        _ => property.into(),
    }
}
