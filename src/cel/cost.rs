//! The worst-case cost that Kubernetes estimates for a rule before it admits the schema.
//!
//! Where its estimate differs between releases, or has no bound, this takes the least. So a rule
//! that is too costly here is too costly there.

use crate::tables::{Format, Shape, Type};

/// For one expression, times the number of values that it can run on.
pub const MOST_COST: u64 = 10_000_000;
/// For all the expressions of a schema.
pub const MOST_TOTAL_COST: u64 = 100_000_000;
/// With no `maxLength` or `maxItems`, a value is taken to fill a whole request.
const REQUEST_BYTES: u64 = 3 << 20;

#[derive(Clone, Copy, Default)]
pub struct Estimate<'a> {
    /// Of working the value out.
    pub cost: u64,
    /// The most characters, items or entries that the value can have.
    pub size: u64,
    /// The value's own schema, if it is read from the data.
    pub shape: Option<&'a Shape>,
}

impl<'a> Estimate<'a> {
    pub fn new(cost: u64, size: u64) -> Self {
        Self {
            cost,
            size,
            shape: None,
        }
    }

    pub fn of_data(cost: u64, shape: Option<&'a Shape>) -> Self {
        Self {
            cost,
            size: shape.map_or(0, largest),
            shape,
        }
    }

    pub fn element(self) -> Option<&'a Shape> {
        self.shape?.element.as_deref()
    }
}

fn largest(shape: &Shape) -> u64 {
    let room = REQUEST_BYTES - 2;
    match (shape.kind, shape.max_size, shape.element.as_deref()) {
        (Type::String, ..)
            if matches!(
                shape.format,
                Some(Format::Date | Format::Timestamp | Format::SchemaDuration)
            ) =>
        {
            1
        }
        (Type::String, Some(most), _) if shape.format == Some(Format::Base64) => most as u64,
        // A character may take four bytes.
        (Type::String | Type::IntOrString, Some(most), _) => (most as u64).saturating_mul(4),
        (Type::String, None, _) if !shape.choices.is_empty() => shape
            .choices
            .iter()
            .filter_map(|choice| choice.text())
            .map(str::len)
            .max()
            .unwrap_or(0) as u64,
        (Type::String | Type::IntOrString, None, _) => room,
        (Type::List | Type::Map, Some(most), Some(_)) => most as u64,
        (Type::List, None, Some(item)) => room / (smallest_json(item) + 1),
        (Type::Map, None, Some(value)) => room / (smallest_json(value) + 6),
        _ => 0,
    }
}

fn smallest_json(shape: &Shape) -> u64 {
    match (shape.kind, shape.format) {
        (Type::Integer | Type::Number | Type::IntOrString, _) => 1,
        (Type::Boolean, _) => 4,
        (Type::String, Some(Format::SchemaDuration)) => 3,
        (Type::String, Some(Format::Date)) => 12,
        (Type::String, Some(Format::Timestamp)) => 21,
        _ => {
            let needed = shape
                .properties
                .iter()
                .filter(|property| property.required && property.shape.default.is_none());
            2 + needed
                .map(|property| property.name.len() as u64 + smallest_json(&property.shape) + 4)
                .sum::<u64>()
        }
    }
}

/// How many values of a shape fit in one request.
pub fn most_occurrences(shape: &Shape) -> u64 {
    REQUEST_BYTES / (smallest_json(shape) + 1)
}

/// A call's estimate. `is_list` says whether the argument that the call goes through is a list.
pub fn of_call<'a>(name: &str, arguments: &[Estimate<'a>], is_list: bool) -> Estimate<'a> {
    let argument = |position: usize| arguments.get(position).copied().unwrap_or_default();
    let (first, second) = (argument(0).size, argument(1).size);
    // Going through text costs one for every ten characters.
    let through = |size: u64| size.div_ceil(10);
    let item = Estimate::of_data(0, argument(0).element());
    let own = match name {
        "_?_:_" => {
            let cost = argument(0)
                .cost
                .saturating_add(argument(1).cost.max(argument(2).cost));
            return Estimate::new(cost, second.max(argument(2).size));
        }
        "_&&_" | "_||_" => Estimate::default(),
        "_[_]" => Estimate { cost: 1, ..item },
        "_+_" if is_list => Estimate::new(1, first.saturating_add(second)),
        "_+_" => Estimate::new(
            through(first.saturating_add(second)),
            first.saturating_add(second),
        ),
        "_==_" | "_!=_" | "_<_" | "_<=_" | "_>_" | "_>=_" => {
            Estimate::new(through(first.min(second)), 0)
        }
        "@in" if is_list => Estimate::new(second, 0),
        ".startsWith" | ".endsWith" => Estimate::new(through(second), 0),
        ".contains" => Estimate::new(through(first).saturating_mul(through(second)), 0),
        ".matches" | ".find" | ".findAll" => Estimate::new(
            through(first.saturating_add(1)).saturating_mul(second.div_ceil(4)),
            0,
        ),
        ".isSorted" | ".sum" | ".min" | ".max" | ".indexOf" | ".lastIndexOf" if is_list => {
            let is_text = item.shape.is_some_and(|shape| shape.kind == Type::String);
            Estimate::new(
                first.saturating_mul(1 + if is_text { through(item.size) } else { 0 }),
                0,
            )
        }
        ".lowerAscii" | ".upperAscii" | ".trim" => Estimate::new(through(first), first),
        ".split" if arguments.len() == 2 => Estimate::new(first.div_ceil(5), first),
        ".replace" | ".split" | "ip.isCanonical" => Estimate::new(first.div_ceil(5), 0),
        ".join" => Estimate::new(through(first.saturating_mul(item.size)), 0),
        ".indexOf" | ".lastIndexOf" | ".substring" | "url" | "ip" | "isIP" | "cidr" | "isCIDR"
        | "quantity" | "isQuantity" => Estimate::new(through(first), 0),
        "sets.contains" | "sets.intersects" | "sets.equivalent" => {
            Estimate::new(first.saturating_mul(second), 0)
        }
        _ => Estimate::new(1, 0),
    };
    let cost = arguments
        .iter()
        .fold(own.cost, |sum, argument| sum.saturating_add(argument.cost));
    Estimate { cost, ..own }
}
