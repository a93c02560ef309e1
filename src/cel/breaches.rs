//! Where an expression that is false goes wrong: once for each item that breaks an `all()`.

use super::evaluate::Evaluator;
use super::tree::{Expr, LoopKind};
use super::value::{Evaluated, Stop};
use crate::model::Field;

impl<'a> Evaluator<'a, '_> {
    /// The field that decided each breach. Empty unless the expression is false.
    pub fn breaches(&mut self, expression: &'a Expr) -> Evaluated<'a, Vec<Option<Field<'a>>>> {
        match self.holds(expression) {
            Ok(false) => {}
            Err(Stop::Limit) => return Err(Stop::Limit),
            Ok(true) | Err(_) => return Ok(Vec::new()),
        }
        let decisive = self.last_read;
        let mut places = Vec::new();
        match expression {
            Expr::Loop(inner) if inner.kind == LoopKind::All => {
                let outer = self.scope.len();
                for (_, _, bound) in self.rounds(inner)? {
                    self.bind(inner, bound);
                    let found = self.breaches(&inner.body);
                    self.scope.truncate(outer);
                    places.extend(found?);
                }
            }
            Expr::Call(name, operands) => match (&**name, &operands[..]) {
                ("_&&_", _) => {
                    for operand in operands {
                        if places.is_empty() {
                            places = self.breaches(operand)?;
                        }
                    }
                }
                // The operands before the last are its guards, as in `!has(list) || list.all(…)`.
                ("_||_", [.., last]) => places = self.breaches(last)?,
                ("_?_:_", [condition, yes, no]) => {
                    let branch = if self.holds(condition)? { yes } else { no };
                    places = self.breaches(branch)?;
                }
                _ => {}
            },
            _ => {}
        }
        Ok(if places.len() > 1 {
            places
        } else {
            vec![decisive]
        })
    }
}
