//! The value of a pipeline.

use smol_str::SmolStr;

use super::Run;
use crate::template::function::{Function, cause};
use crate::template::methods;
use crate::template::tree::{Constant, Operand, Pipeline, Term};
use crate::template::value::{Form, Returned, Value, stops};

impl Run<'_> {
    /// The position of a variable of the innermost template.
    pub(super) fn variable(&mut self, name: &SmolStr) -> Returned<usize> {
        let own = &self.variables[self.frame..];
        self.work.take(own.len() / 64)?;
        match own.iter().rposition(|(own, _)| own == name) {
            Some(position) => Ok(self.frame + position),
            None => stops(format!("`{name}` is not defined")),
        }
    }

    pub(super) fn pipeline(&mut self, pipeline: &Pipeline, dot: &Value) -> Returned {
        let mut piped = None;
        for command in &pipeline.commands {
            let mut value = self.command(command, piped, dot)?;
            // Go unwraps each result, after which a null is as good as missing.
            if value.is_nil() {
                value.form = Form::Missing;
            }
            piped = Some(value);
        }
        let value = piped.unwrap_or(Value::MISSING);
        for name in &pipeline.variables {
            if pipeline.declares {
                self.variables.push((name.clone(), value.clone()));
            } else {
                self.assign(name, &value)?;
            }
        }
        Ok(value)
    }

    fn assign(&mut self, name: &SmolStr, value: &Value) -> Returned<()> {
        let position = self.variable(name)?;
        let held = &mut self.variables[position].1;
        *held = if position < self.certain {
            let work = &mut self.work;
            Value::unknown((cause(held, work, 0)?, cause(value, work, 0)?))
        } else {
            value.clone()
        };
        Ok(())
    }

    fn command(&mut self, command: &[Operand], piped: Option<Value>, dot: &Value) -> Returned {
        let (first, operands) = (&command[0], &command[1..]);
        match (&first.term, first.fields.split_last()) {
            (Term::Function(function), None) => self.call(function, operands, piped, dot),
            (Term::Constant(Constant::Nil), _) => stops("`nil` stands alone in an action"),
            _ if operands.is_empty() && piped.is_none() => self.operand(first, dot),
            (_, None) => stops("it gives arguments to a value, which is no function"),
            (term, Some((method, parents))) => {
                let receiver = self.path(term, parents, dot)?;
                // Go stops at what is missing before it looks at the arguments.
                if receiver.form == Form::Missing {
                    return Ok(receiver);
                }
                let mut arguments = Vec::new();
                for operand in operands {
                    arguments.push(self.operand(operand, dot)?);
                }
                arguments.extend(piped);
                methods::call(&receiver, method, arguments, &mut self.work)
            }
        }
    }

    fn call(
        &mut self,
        function: &Function,
        operands: &[Operand],
        piped: Option<Value>,
        dot: &Value,
    ) -> Returned {
        self.work.take(1)?;
        let is_lazy = matches!(function.name, "and" | "or");
        let mut arguments = Vec::with_capacity(operands.len() + 1);
        for (position, operand) in operands.iter().enumerate() {
            let mut argument = self.operand(operand, dot)?;
            if matches!(operand.term, Term::Constant(_)) {
                argument = function.adapt(position, argument);
            }
            // `and` and `or` evaluate no more than they must.
            if is_lazy && (position + 1 < operands.len() || piped.is_some()) {
                match argument.is_true() {
                    Ok(truth) if truth == (function.name == "or") => return Ok(argument),
                    Ok(_) => {}
                    Err(_) if self.work.is_helm() => {
                        let cause = cause(&argument, &mut self.work, 0)?;
                        return Ok(Value::unknown((function.name, cause)));
                    }
                    Err(failure) => return Err(failure),
                }
            }
            arguments.push(argument);
        }
        arguments.extend(piped);
        match function.name {
            "include" | "tpl" => self.call_template(function, &mut arguments),
            _ => function.call(&mut arguments, &mut self.work),
        }
    }

    fn operand(&mut self, operand: &Operand, dot: &Value) -> Returned {
        self.path(&operand.term, &operand.fields, dot)
    }

    fn path(&mut self, term: &Term, fields: &[SmolStr], dot: &Value) -> Returned {
        self.work.take(1)?;
        let mut value = match term {
            Term::Dot => dot.clone(),
            Term::Variable(name) => {
                let position = self.variable(name)?;
                self.variables[position].1.clone()
            }
            Term::Constant(constant) if self.work.is_helm() => constant.value(),
            Term::Constant(constant) => constant
                .value()
                .vague_if_it_holds(self.work.placeholder_mark()),
            Term::Function(function) => self.call(function, &[], None, dot)?,
            Term::Group(pipeline) => self.pipeline(pipeline, dot)?,
        };
        for name in fields {
            value = self.field(value, name)?;
        }
        Ok(value)
    }

    fn field(&mut self, holder: Value, name: &str) -> Returned {
        Ok(match &holder.form {
            Form::Missing => holder,
            Form::Map(map) => {
                let map = map.borrow();
                // Helm asks Go for a map's zero value where a key is missing.
                map.get(name).unwrap_or_else(|| match self.work.is_helm() {
                    true if map.holds_strings => "".into(),
                    true => map.absent(name, Form::Nil),
                    false => Value::MISSING,
                })
            }
            Form::Version(_) | Form::Files(_) => {
                methods::call(&holder, name, Vec::new(), &mut self.work)?
            }
            Form::Vague { text, .. } => Value::unknown((text, name)),
            Form::Unknown(hole) => Value::unknown((hole, name)),
            _ => return stops(format!("it reads `.{name}` of {}", holder.type_name())),
        })
    }
}
