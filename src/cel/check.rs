//! Checks an expression's types as Kubernetes does when it is written, and estimates its cost.

use cel::common::ast::LiteralValue;

use super::cost::{self, Estimate};
use super::signatures;
use super::tree::{Element, Expr, Loop, LoopKind};
use super::types::{self, TYPE_NAMES, Type};
use crate::grammar::{duration, go_regex};
use crate::tables::Shape;

/// Deeper types are not followed.
const DEEPEST_TYPE: usize = 16;
/// Kubernetes adds these to the root of a schema and to an embedded resource.
const ENVELOPE: [&str; 3] = ["apiVersion", "kind", "metadata"];
/// What building a list and a map costs.
const LIST_COST: u64 = 10;
const MAP_COST: u64 = 30;

#[derive(Clone)]
pub struct Checked<'a> {
    pub kind: Type<'a>,
    estimate: Estimate<'a>,
}

impl<'a> Checked<'a> {
    fn new(kind: Type<'a>, cost: u64, size: usize) -> Self {
        Self {
            kind,
            estimate: Estimate::new(cost, size as u64),
        }
    }

    pub fn cost(&self) -> u64 {
        self.estimate.cost
    }
}

/// A variable's name, its type, and its schema if it has one.
pub type Declaration<'a> = (&'a str, Type<'a>, Option<&'a Shape>);

/// The error says what the expression does wrong, as in "reads `x`, which does not exist".
pub fn check<'a>(
    expression: &Expr,
    declarations: &[Declaration<'a>],
) -> Result<Checked<'a>, String> {
    let mut checker = Checker {
        scope: Vec::new(),
        is_in_format: false,
    };
    for (name, kind, shape) in declarations {
        checker.declare(name, kind.clone(), *shape);
    }
    checker.expression(expression)
}

type Outcome<'a> = Result<Checked<'a>, String>;

struct Checker<'a> {
    scope: Vec<(String, Checked<'a>)>,
    /// The arguments of `format` may be of mixed types.
    is_in_format: bool,
}

impl<'a> Checker<'a> {
    fn declare(&mut self, name: &str, kind: Type<'a>, shape: Option<&'a Shape>) {
        self.scope.push((
            name.to_owned(),
            Checked {
                kind,
                estimate: Estimate::of_data(1, shape),
            },
        ));
    }

    fn expression(&mut self, expression: &Expr) -> Outcome<'a> {
        let mut checked = match expression {
            Expr::Constant(literal) => constant(literal),
            Expr::Name(name) => self.name(name)?,
            Expr::Select(operand, field) => select(self.expression(operand)?, field)?,
            Expr::Has(operand, field) => {
                let operand = self.expression(operand)?;
                let cost = operand.cost();
                select(operand, field)?;
                Checked::new(Type::BOOL, cost, 0)
            }
            Expr::List(items) => {
                let (item, cost) =
                    self.alike(items.iter().map(|item| (&item.value, item.is_optional)))?;
                Checked::new(
                    Type::list(item),
                    cost.saturating_add(LIST_COST),
                    items.len(),
                )
            }
            Expr::Map(entries) => self.map(entries)?,
            Expr::Call(name, arguments) => self.call(name, arguments)?,
            Expr::Loop(inner) => self.repetition(inner)?,
        };
        if checked.kind.depth() > DEEPEST_TYPE {
            checked.kind = Type::Unseen;
        }
        Ok(checked)
    }

    fn name(&self, name: &str) -> Outcome<'a> {
        match self.scope.iter().rfind(|(own, _)| *own == name) {
            Some((_, declared)) => Ok(declared.clone()),
            None if TYPE_NAMES.contains(&name) => Ok(Checked::new(Type::Simple("type"), 1, 0)),
            // These start the qualified names of types.
            None if ["google", "kubernetes", "net"].contains(&name) => {
                Ok(Checked::new(Type::Unseen, 0, 0))
            }
            None => Err(format!("reads `{name}`, which does not exist")),
        }
    }

    /// The one type of a literal's parts, and their cost.
    fn alike<'e>(
        &mut self,
        parts: impl Iterator<Item = (&'e Expr, bool)>,
    ) -> Result<(Type<'a>, u64), String> {
        let (mut common, mut cost): (Option<Type>, u64) = (None, 0);
        for (part, is_optional) in parts {
            let checked = self.expression(part)?;
            cost = cost.saturating_add(checked.cost());
            let kind = match checked.kind {
                Type::Optional(inner) if is_optional => Type::clone(&inner),
                _ if is_optional => Type::Unseen,
                kind => kind,
            };
            let earlier = common.unwrap_or(kind.clone());
            let is_one_dyn = matches!(
                (&earlier, &kind),
                (Type::Dyn, Type::Simple(_)) | (Type::Simple(_), Type::Dyn)
            );
            common = Some(match earlier.join(&kind) {
                Some(joined) if !is_one_dyn => joined,
                _ if self.is_in_format => Type::Dyn,
                _ => return Err(format!("mixes {earlier} and {kind} in one list or map")),
            });
        }
        Ok((common.unwrap_or(Type::Unseen), cost))
    }

    fn map(&mut self, entries: &[(Expr, Element)]) -> Outcome<'a> {
        let (key, keys_cost) = self.alike(entries.iter().map(|(key, _)| (key, false)))?;
        let (value, values_cost) = self.alike(
            entries
                .iter()
                .map(|(_, entry)| (&entry.value, entry.is_optional)),
        )?;
        let key = if key.depth() == 0 { key } else { Type::Unseen };
        Ok(Checked::new(
            Type::map(key, value),
            keys_cost
                .saturating_add(values_cost)
                .saturating_add(MAP_COST),
            entries.len(),
        ))
    }

    fn call(&mut self, name: &str, arguments: &[Expr]) -> Outcome<'a> {
        if let ("_?._", [operand, field]) = (name, arguments) {
            let selected = select(
                self.expression(operand)?,
                field.as_text().unwrap_or_default(),
            )?;
            let kind = if matches!(selected.kind, Type::Optional(_)) {
                selected.kind.clone()
            } else {
                Type::optional(selected.kind.clone())
            };
            return Ok(Checked::new(kind, selected.cost(), 0));
        }
        let was_in_format = self.is_in_format;
        self.is_in_format |= name == ".format";
        let checked = arguments
            .iter()
            .map(|argument| self.expression(argument))
            .collect::<Result<Vec<_>, _>>()?;
        self.is_in_format = was_in_format;
        let shown = name.trim_matches(['.', '@']).replace('_', "");
        if !signatures::exists(name) {
            return Err(format!(
                "calls `{}`, which Kubernetes does not have in this form",
                name.trim_start_matches('.')
            ));
        }
        let kinds: Vec<Type> = checked
            .iter()
            .map(|argument| argument.kind.clone())
            .collect();
        let Some(kind) = signatures::result(name, &kinds) else {
            let kinds: Vec<String> = kinds.iter().map(Type::to_string).collect();
            return Err(format!(
                "applies `{shown}` to ({}), which it does not take",
                kinds.join(", ")
            ));
        };
        check_literals(name, arguments)?;
        let estimates: Vec<Estimate> = checked.iter().map(|argument| argument.estimate).collect();
        let is_list = matches!(
            kinds.get(usize::from(name == "@in")),
            Some(Type::List(_) | Type::Unseen | Type::Dyn)
        );
        Ok(Checked {
            kind,
            estimate: cost::of_call(name, &estimates, is_list),
        })
    }

    fn repetition(&mut self, inner: &Loop) -> Outcome<'a> {
        let range = self.expression(&inner.range)?;
        let is_of_optional = matches!(inner.kind, LoopKind::Optional | LoopKind::FlatOptional);
        let (key, value) = match (&range.kind, is_of_optional) {
            (Type::List(item), false) | (Type::Optional(item), true) => {
                (Type::INT, Type::clone(item))
            }
            (Type::Map(key, value), false) => (Type::clone(key), Type::clone(value)),
            (open, _) if open.is_open() => (open.clone(), open.clone()),
            (other, _) => return Err(format!("loops over {other}")),
        };
        let outer = self.scope.len();
        match (&inner.names[..], &range.kind) {
            ([first, second], _) => {
                self.declare(first, key.clone(), None);
                self.declare(second, value, None);
            }
            (names, Type::Map(..)) => self.declare(&names[0], key.clone(), None),
            (names, _) => self.declare(&names[0], value, range.estimate.element()),
        }
        let filter = inner
            .filter
            .as_ref()
            .map(|filter| self.expression(filter))
            .transpose()?;
        let body = self.expression(&inner.body)?;
        self.scope.truncate(outer);
        let is_test = matches!(
            inner.kind,
            LoopKind::All | LoopKind::Exists | LoopKind::ExistsOne
        );
        for test in filter.iter().chain(is_test.then_some(&body)) {
            if !test.kind.is("bool") && !test.kind.is_open() {
                return Err(format!(
                    "has a loop whose condition is {}, not true or false",
                    test.kind
                ));
            }
        }
        // Each round also tests and updates an accumulator.
        let (kind, upkeep) = match inner.kind {
            LoopKind::All => (Type::BOOL, 3),
            LoopKind::Exists => (Type::BOOL, 4),
            LoopKind::ExistsOne => (Type::BOOL, 2),
            LoopKind::List => (Type::list(body.kind.clone()), LIST_COST + 2),
            LoopKind::MapValues => (Type::map(key, body.kind.clone()), 2),
            LoopKind::Optional => (Type::optional(body.kind.clone()), 0),
            LoopKind::MapEntries | LoopKind::FlatOptional => (body.kind.clone(), 0),
            LoopKind::SortBy => (range.kind.clone(), 0),
        };
        let round = body
            .cost()
            .saturating_add(upkeep)
            .saturating_add(filter.map_or(0, |filter| filter.cost()));
        let cost = range
            .cost()
            .saturating_add(range.estimate.size.saturating_mul(round));
        Ok(Checked::new(
            kind,
            cost,
            if inner.kind == LoopKind::List {
                range.estimate.size as usize
            } else {
                0
            },
        ))
    }
}

fn constant(literal: &LiteralValue) -> Checked<'static> {
    let (name, size) = match literal {
        LiteralValue::Boolean(_) => ("bool", 1),
        LiteralValue::Bytes(bytes) => ("bytes", bytes.len()),
        LiteralValue::Double(_) => ("double", 1),
        LiteralValue::Int(_) => ("int", 1),
        LiteralValue::Null => ("null", 1),
        LiteralValue::String(text) => ("string", text.chars().count()),
        LiteralValue::UInt(_) => ("uint", 1),
    };
    Checked::new(Type::Simple(name), 0, size)
}

fn select<'a>(operand: Checked<'a>, field: &str) -> Outcome<'a> {
    let undeclared = || Err(format!("reads `.{field}`, which is not declared"));
    let (kind, shape) = match &operand.kind {
        Type::Unseen | Type::Dyn => {
            return Ok(Checked::new(operand.kind.clone(), operand.cost(), 0));
        }
        Type::Map(_, value) => (Type::clone(value), operand.estimate.element()),
        Type::Object(shape) => match shape.property(&types::unescaped(field)) {
            Some(property) => (
                Type::of(&property.shape),
                operand.estimate.shape.and(Some(&*property.shape)),
            ),
            None if ENVELOPE.contains(&field) => (Type::Unseen, None),
            None => return undeclared(),
        },
        Type::Record(fields) => match fields.iter().find(|(name, _)| *name == field) {
            Some((_, kind)) => (kind.clone(), None),
            None => return undeclared(),
        },
        Type::Optional(inner) => {
            let selected = select(Checked::new(Type::clone(inner), 0, 0), field)?;
            (Type::optional(selected.kind), None)
        }
        other => return Err(format!("reads `.{field}` of {other}, which has no fields")),
    };
    Ok(Checked {
        kind,
        estimate: Estimate::of_data(operand.cost().saturating_add(1), shape),
    })
}

/// Kubernetes also looks into the constants that it will have to parse.
fn check_literals(name: &str, arguments: &[Expr]) -> Result<(), String> {
    let Some(text) = arguments.last().and_then(Expr::as_text) else {
        return Ok(());
    };
    match name {
        ".matches" => go_regex::syntax_fault(text).map_or(Ok(()), |fault| {
            Err(format!("has a regular expression with {fault}"))
        }),
        "duration" if duration::seconds(text).is_none() => {
            Err("has a duration that is not one like `90s` or `24h`".to_owned())
        }
        _ => Ok(()),
    }
}
