//! An expression's tree: the parser's, with every macro as one kind of loop.

use cel::common::ast::{self, EntryExpr, IdedExpr, LiteralValue, operators};
use cel::parser::PrattParser;

use super::signatures;
use crate::limits;

/// Kubernetes parses no deeper.
const DEEPEST: u16 = 250;

#[derive(Debug, PartialEq, Eq)]
pub enum Fault {
    /// Kubernetes refuses the expression, for this reason.
    Refused(String),
    /// It may be sound, and is longer than capilint reads.
    TooLong,
}

pub enum Expr {
    Constant(LiteralValue),
    Name(String),
    Select(Box<Expr>, String),
    Has(Box<Expr>, String),
    List(Vec<Element>),
    Map(Vec<(Expr, Element)>),
    /// An operator or a function. A method's name starts with a dot, and its receiver comes first.
    Call(String, Vec<Expr>),
    Loop(Box<Loop>),
}

pub struct Element {
    pub value: Expr,
    /// Written with `?`: an optional that is left out if it is empty.
    pub is_optional: bool,
}

pub struct Loop {
    pub kind: LoopKind,
    pub range: Expr,
    /// The item or key; or the index or key, and then the value.
    pub names: Vec<String>,
    pub filter: Option<Expr>,
    pub body: Expr,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum LoopKind {
    All,
    Exists,
    ExistsOne,
    List,
    MapValues,
    MapEntries,
    SortBy,
    Optional,
    FlatOptional,
}

pub fn parse(text: &str) -> Result<Expr, Fault> {
    if text.len() > limits::CEL_BYTES {
        return Err(Fault::TooLong);
    }
    let parser = PrattParser::new()
        .max_recursion_depth(DEEPEST)
        .enable_optional_syntax(true)
        .enable_ident_escape_syntax(true);
    match parser.parse(text) {
        Ok(tree) => lower(tree),
        Err(faults) => {
            let (line, column) = faults.errors.first().map_or((1, 1), |first| first.pos);
            Err(Fault::Refused(format!(
                "is not a CEL expression (see its line {line}, column {column})"
            )))
        }
    }
}

fn refused<T>(fault: &str) -> Result<T, Fault> {
    Err(Fault::Refused(fault.to_owned()))
}

fn lower(tree: IdedExpr) -> Result<Expr, Fault> {
    Ok(match tree.expr {
        ast::Expr::Literal(literal) => Expr::Constant(literal),
        ast::Expr::Ident(name) => Expr::Name(name.trim_start_matches('.').to_owned()),
        ast::Expr::Select(select) if select.test => {
            Expr::Has(Box::new(lower(*select.operand)?), select.field)
        }
        ast::Expr::Select(select) => Expr::Select(Box::new(lower(*select.operand)?), select.field),
        ast::Expr::List(list) => {
            let mut elements = Vec::new();
            for (position, item) in list.elements.into_iter().enumerate() {
                elements.push(Element {
                    value: lower(item)?,
                    is_optional: list.optional_indices.contains(&position),
                });
            }
            Expr::List(elements)
        }
        ast::Expr::Map(map) => {
            let mut entries = Vec::new();
            for entry in map.entries {
                if let EntryExpr::MapEntry(entry) = entry.expr {
                    entries.push((
                        lower(entry.key)?,
                        Element {
                            value: lower(entry.value)?,
                            is_optional: entry.optional,
                        },
                    ));
                }
            }
            Expr::Map(entries)
        }
        ast::Expr::Call(call) => lower_call(call)?,
        ast::Expr::Comprehension(expansion) => Expr::Loop(Box::new(lower_expansion(*expansion)?)),
        ast::Expr::Struct(_) | ast::Expr::Unspecified => {
            return refused("builds a message, which a rule cannot");
        }
    })
}

fn lower_call(call: ast::CallExpr) -> Result<Expr, Fault> {
    let mut arguments = call
        .args
        .into_iter()
        .map(lower)
        .collect::<Result<Vec<_>, _>>()?;
    let name = call.func_name.trim_start_matches('.');
    let Some(receiver) = call.target else {
        return Ok(Expr::Call(name.to_owned(), arguments));
    };
    let receiver = lower(*receiver)?;
    if let Expr::Name(namespace) = &receiver
        && signatures::exists(&format!("{namespace}.{name}"))
    {
        return Ok(Expr::Call(format!("{namespace}.{name}"), arguments));
    }
    // The parser expands only the standard macros.
    let (kind, variables) = match (name, arguments.len()) {
        ("all", 3) => (LoopKind::All, 2),
        ("exists", 3) => (LoopKind::Exists, 2),
        ("existsOne" | "exists_one", 3) => (LoopKind::ExistsOne, 2),
        ("transformList", 3 | 4) => (LoopKind::List, 2),
        ("transformMap", 3 | 4) => (LoopKind::MapValues, 2),
        ("transformMapEntry", 3 | 4) => (LoopKind::MapEntries, 2),
        ("sortBy", 2) => (LoopKind::SortBy, 1),
        ("optMap", 2) => (LoopKind::Optional, 1),
        ("optFlatMap", 2) => (LoopKind::FlatOptional, 1),
        _ => {
            arguments.insert(0, receiver);
            return Ok(Expr::Call(format!(".{name}"), arguments));
        }
    };
    let mut names = Vec::new();
    for variable in arguments.drain(..variables) {
        match variable {
            Expr::Name(name) => names.push(name),
            _ => return refused("has a loop whose variable is not a plain name"),
        }
    }
    let body = arguments.remove(arguments.len() - 1);
    Ok(Expr::Loop(Box::new(Loop {
        kind,
        range: receiver,
        names,
        filter: arguments.pop(),
        body,
    })))
}

/// Finds the macro in its expansion, which is a fold over an accumulator.
fn lower_expansion(expansion: ast::ComprehensionExpr) -> Result<Loop, Fault> {
    let Expr::Call(operator, mut operands) = lower(expansion.loop_step)? else {
        return refused("has a loop that cannot be read");
    };
    let mut filter = None;
    let (kind, body) = match (operator.as_str(), &expansion.accu_init.expr) {
        (operators::LOGICAL_AND, _) => (LoopKind::All, operands.pop()),
        (operators::LOGICAL_OR, _) => (LoopKind::Exists, operands.pop()),
        (_, ast::Expr::Literal(_)) => (LoopKind::ExistsOne, operands.into_iter().next()),
        (operators::CONDITIONAL, _) => {
            let mut operands = operands.into_iter();
            filter = operands.next();
            (LoopKind::List, operands.next().and_then(appended))
        }
        _ => (LoopKind::List, appended(Expr::Call(operator, operands))),
    };
    let Some(body) = body else {
        return refused("has a loop that cannot be read");
    };
    Ok(Loop {
        kind,
        range: lower(expansion.iter_range)?,
        names: vec![expansion.iter_var],
        filter,
        body,
    })
}

/// The item in `accumulator + [item]`.
fn appended(step: Expr) -> Option<Expr> {
    let Expr::Call(_, mut operands) = step else {
        return None;
    };
    let Expr::List(mut items) = operands.pop()? else {
        return None;
    };
    Some(items.pop()?.value)
}

impl Expr {
    /// Whether it reads a variable of this name.
    pub fn mentions(&self, wanted: &str) -> bool {
        match self {
            Self::Constant(_) => false,
            Self::Name(name) => name == wanted,
            Self::Select(operand, _) | Self::Has(operand, _) => operand.mentions(wanted),
            Self::List(items) => items.iter().any(|item| item.value.mentions(wanted)),
            Self::Map(entries) => entries
                .iter()
                .any(|(key, entry)| key.mentions(wanted) || entry.value.mentions(wanted)),
            Self::Call(_, arguments) => arguments.iter().any(|argument| argument.mentions(wanted)),
            Self::Loop(inner) => inner
                .filter
                .iter()
                .chain([&inner.range, &inner.body])
                .any(|part| part.mentions(wanted)),
        }
    }

    pub(super) fn as_text(&self) -> Option<&str> {
        match self {
            Self::Constant(LiteralValue::String(text)) => Some(text.inner()),
            _ => None,
        }
    }
}
