//! Works out expressions.

use minijinja::machinery::ast::{self, BinOpKind, CallArg, CompareOpKind, Expr, UnaryOpKind};
use minijinja::value::ValueKind;

use super::parse::UNREADABLE;
use super::run::Run;
use super::value::{Arguments, Kind, Value};
use super::{compare, filters};
use crate::template::guesses::Unfollowed;

type Evaluated = Result<Value, Unfollowed>;

const EDITING_METHODS: [&str; 8] = [
    "append",
    "clear",
    "extend",
    "insert",
    "pop",
    "remove",
    "setdefault",
    "update",
];

impl<'r> Run<'r, '_> {
    /// Decides a condition, with a guess for each part of it that is unknown.
    pub fn holds(&mut self, condition: &'r Expr<'r>) -> Result<bool, Unfollowed> {
        self.nested(|run| match condition {
            Expr::UnaryOp(it) if matches!(it.op, UnaryOpKind::Not) => Ok(!run.holds(&it.expr)?),
            Expr::BinOp(it) if matches!(it.op, BinOpKind::ScAnd) => {
                Ok(run.holds(&it.left)? && run.holds(&it.right)?)
            }
            Expr::BinOp(it) if matches!(it.op, BinOpKind::ScOr) => {
                Ok(run.holds(&it.left)? || run.holds(&it.right)?)
            }
            _ => match run.weighed(condition)?.truth() {
                Ok(truth) => {
                    run.printed.has_dead_branch = true;
                    Ok(truth)
                }
                Err((condition, sense)) => {
                    Ok(run.guesses.as_mut().ok_or(UNREADABLE)?.guess(condition)? == sense)
                }
            },
        })
    }

    pub fn value(&mut self, expression: &'r Expr<'r>) -> Evaluated {
        self.nested(|run| run.evaluate(expression))
    }

    fn evaluate(&mut self, expression: &'r Expr<'r>) -> Evaluated {
        let value = match expression {
            Expr::Var(it) => return self.variable(it.id),
            Expr::GetAttr(it) => return self.member(&it.expr, Value::text(it.name, None)),
            Expr::GetItem(it) => {
                let key = self.value(&it.subscript_expr)?;
                return self.member(&it.expr, key);
            }
            Expr::Const(it) => constant(&it.value),
            Expr::List(it) => it
                .items
                .iter()
                .map(|item| self.value(item))
                .collect::<Evaluated>()?,
            Expr::Map(it) => {
                let mut pairs = Vec::new();
                for (key, value) in it.keys.iter().zip(&it.values) {
                    pairs.push((self.value(key)?, self.value(value)?));
                }
                Value::map(pairs)
            }
            Expr::Slice(it) => {
                let whole = self.weighed(&it.expr)?;
                let (start, stop) = (self.optional(&it.start)?, self.optional(&it.stop)?);
                let part = compare::slice(&whole, start.as_ref(), stop.as_ref());
                part.filter(|_| it.step.is_none())
                    .unwrap_or_else(|| Value::unknown((whole, start, stop)))
            }
            Expr::UnaryOp(it) => match (&it.op, self.weighed(&it.expr)?) {
                (UnaryOpKind::Not, operand) => operand.negated(),
                (UnaryOpKind::Neg, operand) => {
                    operate(&Kind::Int(0).into(), &BinOpKind::Sub, &operand)
                }
            },
            Expr::BinOp(it) => self.binary(it)?,
            Expr::Compare(it) => self.chain(it)?,
            Expr::IfExpr(it) => match self.weighed(&it.test_expr)?.truth() {
                Ok(true) => self.value(&it.true_expr)?,
                Ok(false) => self
                    .optional(&it.false_expr)?
                    .unwrap_or_else(|| Value::text("", None)),
                Err(cause) => Value::unknown((
                    cause,
                    self.weighed(&it.true_expr)?,
                    self.optional(&it.false_expr)?,
                )),
            },
            Expr::Filter(_) => self.filtered(expression, None)?,
            Expr::Test(it) => {
                let (value, arguments) = (self.weighed(&it.expr)?, self.arguments(&it.args)?);
                let name = short(it.name);
                compare::test(name, &value, &arguments)
                    .unwrap_or_else(|| Value::unknown((name, value, arguments)))
            }
            Expr::Call(it) => self.call(it)?,
        };
        self.session.budget.spend(value.weight)?;
        Ok(value)
    }

    /// For a value of which all will be looked at.
    pub fn weighed(&mut self, expression: &'r Expr<'r>) -> Evaluated {
        let value = self.value(expression)?;
        self.session.budget.spend(value.weight)?;
        Ok(value)
    }

    fn optional(&mut self, expression: &'r Option<Expr<'r>>) -> Result<Option<Value>, Unfollowed> {
        expression.as_ref().map(|it| self.weighed(it)).transpose()
    }

    pub fn variable(&mut self, name: &str) -> Evaluated {
        match self.scopes.iter().rev().find_map(|scope| scope.get(name)) {
            Some(value) => Ok(value.clone()),
            None => self.session.variable(name),
        }
    }

    fn member(&mut self, container: &'r Expr<'r>, key: Value) -> Evaluated {
        let container = self.value(container)?;
        let keys = container.as_pairs().map_or(1, <[_]>::len);
        self.session.budget.spend(keys.saturating_mul(key.weight))?;
        if let Some(member) = compare::member(&container, &key) {
            return Ok(member);
        }
        self.session.budget.spend(container.weight)?;
        Ok(Value::unknown((container, key)))
    }

    fn binary(&mut self, it: &'r ast::BinOp<'r>) -> Evaluated {
        let left = self.weighed(&it.left)?;
        let decisive = match it.op {
            BinOpKind::ScAnd => false,
            BinOpKind::ScOr => true,
            _ => return Ok(operate(&left, &it.op, &self.weighed(&it.right)?)),
        };
        match left.truth() {
            Ok(truth) if truth == decisive => Ok(left),
            Ok(_) => self.value(&it.right),
            Err(_) => Ok(Value::unknown((left, decisive, self.weighed(&it.right)?))),
        }
    }

    /// As in `1 < a < 3`.
    fn chain(&mut self, it: &'r ast::Compare<'r>) -> Evaluated {
        let (mut left, mut result) = (self.weighed(&it.expr)?, Value::from(true));
        for link in &it.ops {
            let right = self.weighed(&link.expr)?;
            let holds = match link.op {
                CompareOpKind::Eq => operate(&left, &BinOpKind::Eq, &right),
                CompareOpKind::Ne => operate(&left, &BinOpKind::Ne, &right),
                CompareOpKind::Lt => operate(&left, &BinOpKind::Lt, &right),
                CompareOpKind::Lte => operate(&left, &BinOpKind::Lte, &right),
                CompareOpKind::Gt => operate(&left, &BinOpKind::Gt, &right),
                CompareOpKind::Gte => operate(&left, &BinOpKind::Gte, &right),
                CompareOpKind::In => operate(&left, &BinOpKind::In, &right),
                CompareOpKind::NotIn => operate(&left, &BinOpKind::In, &right).negated(),
            };
            result = match result.truth() {
                Ok(true) => holds,
                Ok(false) => result,
                Err(_) => Value::unknown((result, holds)),
            };
            left = right;
        }
        Ok(result)
    }

    /// `body` is the input of a chain of filters that has none of its own, as in `{% filter %}`.
    pub fn filtered(&mut self, expression: &'r Expr<'r>, body: Option<Value>) -> Evaluated {
        let Expr::Filter(it) = expression else {
            return self.value(expression);
        };
        let value = match &it.expr {
            Some(inner) => self.nested(|run| run.filtered(inner, body))?,
            None => body.ok_or(UNREADABLE)?,
        };
        self.session.budget.spend(value.weight)?;
        let (name, arguments) = (short(it.name), self.arguments(&it.args)?);
        if name == "regex_replace" {
            self.session.budget.spend(STEPS_OF_A_PATTERN)?;
        }
        let result = filters::filter(name, &value, &arguments);
        Ok(result.unwrap_or_else(|| Value::unknown((name, value, arguments))))
    }

    fn arguments(&mut self, given: &'r [CallArg<'r>]) -> Result<Arguments<'r>, Unfollowed> {
        let mut arguments = Arguments::default();
        for argument in given {
            match argument {
                CallArg::Pos(it) => arguments.positional.push(self.value(it)?),
                CallArg::Kwarg(name, it) => arguments.named.push((name, self.value(it)?)),
                CallArg::PosSplat(_) | CallArg::KwargSplat(_) => return Err(UNREADABLE),
            }
        }
        self.session.budget.spend(arguments.weight())?;
        Ok(arguments)
    }

    pub fn call(&mut self, call: &'r ast::Call<'r>) -> Evaluated {
        let arguments = self.arguments(&call.args)?;
        let result = match &call.expr {
            Expr::Var(function) => match self.macros.get(function.id) {
                Some(&called) => Some(self.call_macro(called, &arguments)?),
                None => filters::function(function.id, &arguments),
            },
            Expr::GetAttr(method) if EDITING_METHODS.contains(&method.name) => {
                self.forget(&method.expr, &arguments);
                (!["pop", "setdefault"].contains(&method.name)).then(|| Kind::None.into())
            }
            Expr::GetAttr(method) => {
                filters::method(method.name, &self.weighed(&method.expr)?, &arguments)
            }
            _ => None,
        };
        match result {
            Some(value) => Ok(value),
            None => Ok(Value::unknown((self.weighed(&call.expr)?, arguments))),
        }
    }

    /// Makes the variable in which something is edited unknown.
    fn forget(&mut self, edited: &Expr, cause: &Arguments) {
        match edited {
            Expr::GetAttr(it) => self.forget(&it.expr, cause),
            Expr::GetItem(it) => self.forget(&it.expr, cause),
            Expr::Var(it) => self.replace(it.id, Value::unknown((it.id, cause))),
            _ => {}
        }
    }

    /// Changes a variable in the scope that has it.
    pub fn replace(&mut self, name: &str, value: Value) {
        let holder = self
            .scopes
            .iter()
            .rposition(|scope| scope.contains_key(name));
        self.scopes[holder.unwrap_or(0)].insert(name.into(), value);
    }
}

/// To compile a regular expression costs as much as this many steps.
const STEPS_OF_A_PATTERN: usize = 200;

fn short(name: &str) -> &str {
    name.strip_prefix("ansible.builtin.").unwrap_or(name)
}

fn constant(value: &minijinja::Value) -> Value {
    match value.kind() {
        ValueKind::None => Kind::None.into(),
        ValueKind::Bool => value.is_true().into(),
        ValueKind::String => Value::text(value.as_str().unwrap_or_default(), None),
        _ => match (
            value.is_integer(),
            value.as_i64(),
            f64::try_from(value.clone()),
        ) {
            (true, Some(number), _) => Kind::Int(number).into(),
            (false, _, Ok(number)) => Kind::Float(number).into(),
            _ => Value::unknown(value.to_string()),
        },
    }
}

fn operate(left: &Value, operator: &BinOpKind, right: &Value) -> Value {
    let result = match operator {
        BinOpKind::Eq => compare::compare(left, "==", right),
        BinOpKind::Ne => compare::compare(left, "!=", right),
        BinOpKind::Gt => compare::compare(left, ">", right),
        BinOpKind::Gte => compare::compare(left, ">=", right),
        // So that an unknown comparison and its opposite are one condition.
        BinOpKind::Lt => return operate(left, &BinOpKind::Gte, right).negated(),
        BinOpKind::Lte => return operate(left, &BinOpKind::Gt, right).negated(),
        BinOpKind::In => compare::contains(right, left),
        BinOpKind::Concat => Some(compare::concatenate(left, right)),
        _ => compare::arithmetic(left, operator, right),
    };
    result.unwrap_or_else(|| Value::unknown((left, std::mem::discriminant(operator), right)))
}
