//! Values as an expression sees them.

use std::borrow::Cow;
use std::net::IpAddr;
use std::rc::Rc;

use base64::Engine;
use cel::common::ast::LiteralValue;

use crate::grammar::duration;
use crate::grammar::net::Cidr;
use crate::grammar::version::Version;
use crate::model::{Field, Skip};
use crate::tables::{Format, Shape, Type};
use crate::yaml::{self, Number};

/// Durations, timestamps and quantities are counted in billionths.
pub const BILLION: i128 = 1_000_000_000;

/// Why an expression has no value.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Stop {
    /// It fails in Kubernetes too. The reason quotes no value of the data.
    Fails(String),
    /// It reads a value that is not known, or calls a function that is not followed here.
    Unknown,
    /// It takes more work than capilint allows.
    Limit,
}

pub type Evaluated<'a, T = Value<'a>> = Result<T, Stop>;

pub fn fails<T>(reason: impl Into<String>) -> Result<T, Stop> {
    Err(Stop::Fails(reason.into()))
}

#[derive(Clone, Debug)]
pub enum Value<'a> {
    Null,
    Bool(bool),
    Int(i64),
    Uint(u64),
    Double(f64),
    Text(Cow<'a, str>),
    Bytes(Rc<[u8]>),
    Duration(i128),
    /// Since the start of 1970.
    Timestamp(i128),
    List(Rc<[Value<'a>]>),
    Map(Rc<[(Value<'a>, Value<'a>)]>),
    /// A map, a list or a scalar of a document, with its schema if it has one. It is read when it is used.
    Data(Field<'a>, Option<&'a Shape>),
    Optional(Option<Rc<Value<'a>>>),
    Type(&'static str),
    Url(Rc<str>),
    Ip(IpAddr),
    Cidr(Cidr),
    Quantity(i128),
    Semver(Rc<Version>),
    Format(&'static str),
    Unknown,
}

impl<'a> Value<'a> {
    pub fn text(text: impl Into<Cow<'a, str>>) -> Self {
        Self::Text(text.into())
    }

    pub(super) fn constant(literal: &'a LiteralValue) -> Self {
        match literal {
            LiteralValue::Boolean(flag) => Self::Bool(**flag),
            LiteralValue::Bytes(bytes) => Self::Bytes(bytes.inner().into()),
            LiteralValue::Double(number) => Self::Double(**number),
            LiteralValue::Int(number) => Self::Int(**number),
            LiteralValue::Null => Self::Null,
            LiteralValue::String(text) => Self::text(text.inner()),
            LiteralValue::UInt(number) => Self::Uint(**number),
        }
    }

    pub fn some(value: Self) -> Self {
        Self::Optional(Some(Rc::new(value)))
    }

    /// A scalar or a list of a document as the value that its schema makes it. A map stays as it is.
    pub(super) fn read(self) -> Evaluated<'a> {
        let (field, shape) = match self {
            Self::Data(field, shape) => (field, shape),
            Self::Unknown => return Err(Stop::Unknown),
            other => return Ok(other),
        };
        let node = match field.node() {
            Ok(node) if !node.is_unknown() => node,
            Err(Skip::Absent) => return Ok(Self::Null),
            _ => return Err(Stop::Unknown),
        };
        let is_double = shape.is_some_and(|shape| shape.kind == Type::Number);
        Ok(match &node.value {
            yaml::Value::Bool(_) => Self::Bool(node.as_bool() == Some(true)),
            yaml::Value::Number(_) => match node.as_int() {
                Some(whole) if !is_double => Self::Int(whole),
                _ => Self::Double(node.as_number().map_or(0.0, Number::float)),
            },
            yaml::Value::String(text) => {
                formatted(text, shape.and_then(|shape| shape.format)).ok_or(Stop::Unknown)?
            }
            yaml::Value::List(_) if node.is_open() => return Err(Stop::Unknown),
            yaml::Value::List(_) => {
                let item_shape = shape.and_then(|shape| shape.element.as_deref());
                field
                    .items()
                    .map(|item| Self::Data(item, item_shape))
                    .collect()
            }
            _ => Self::Data(field, shape),
        })
    }

    /// The name of the type, as `type()` has it.
    pub fn type_name(&self) -> &'static str {
        match self {
            Self::Null => "null_type",
            Self::Bool(_) => "bool",
            Self::Int(_) => "int",
            Self::Uint(_) => "uint",
            Self::Double(_) => "double",
            Self::Text(_) => "string",
            Self::Bytes(_) => "bytes",
            Self::Duration(_) => "duration",
            Self::Timestamp(_) => "timestamp",
            Self::List(_) => "list",
            Self::Map(_) | Self::Data(..) => "map",
            Self::Optional(_) => "optional_type",
            Self::Type(_) => "type",
            Self::Url(_) => "URL",
            Self::Ip(_) => "IP",
            Self::Cidr(_) => "CIDR",
            Self::Quantity(_) => "Quantity",
            Self::Semver(_) => "Semver",
            Self::Format(_) => "Format",
            Self::Unknown => "dyn",
        }
    }
}

fn formatted(text: &str, format: Option<Format>) -> Option<Value<'_>> {
    Some(match format {
        Some(Format::Base64) => Value::Bytes(
            base64::engine::general_purpose::STANDARD
                .decode(text)
                .ok()?
                .into(),
        ),
        Some(Format::SchemaDuration) => parse_duration(text)?,
        Some(Format::Timestamp) => parse_timestamp(text)?,
        Some(Format::Date) => parse_timestamp(&format!("{text}T00:00:00Z"))?,
        _ => Value::text(text),
    })
}

pub fn parse_duration<'a>(text: &str) -> Option<Value<'a>> {
    Some(Value::Duration(
        (duration::seconds(text)? * BILLION as f64).round() as i128,
    ))
}

pub fn parse_timestamp<'a>(text: &str) -> Option<Value<'a>> {
    let moment = chrono::DateTime::parse_from_rfc3339(text).ok()?;
    Some(Value::Timestamp(
        i128::from(moment.timestamp()) * BILLION + i128::from(moment.timestamp_subsec_nanos()),
    ))
}

impl<'a> FromIterator<Value<'a>> for Value<'a> {
    fn from_iter<I: IntoIterator<Item = Value<'a>>>(items: I) -> Self {
        Self::List(items.into_iter().collect())
    }
}
