//! Runs a parsed template.

use super::format;
use super::function::{Function, Work};
use super::tree::{Block, Control, Operand, Pipeline, Statement, Term, Tree};
use super::value::{Failure, Returned, Value, beyond, stops, unknown};
use crate::grammar::version::{Release, Version};
use crate::limits;

pub fn run(tree: &Tree, root: &Value, capi: Release) -> Returned<String> {
    let mut run = Run {
        tree,
        variables: Vec::new(),
        output: String::new(),
        work: Work::new(capi),
        depth: 0,
    };
    run.template(&tree.body, root)?;
    Ok(run.output)
}

/// How a run of statements ends.
#[derive(PartialEq, Eq)]
enum Flow {
    Onward,
    Break,
    Continue,
}

struct Run<'a> {
    tree: &'a Tree,
    variables: Vec<(&'a str, Value)>,
    output: String,
    work: Work,
    /// How many named templates are running.
    depth: usize,
}

impl<'a> Run<'a> {
    fn template(&mut self, body: &'a [Statement], dot: &Value) -> Returned<()> {
        if self.depth == limits::TEMPLATE_DEPTH {
            return Err(Failure::Limit(format!(
                "calls itself more than {} levels deep",
                limits::TEMPLATE_DEPTH
            )));
        }
        let outer = std::mem::replace(&mut self.variables, vec![("$", dot.clone())]);
        self.depth += 1;
        self.statements(body, dot)?;
        self.depth -= 1;
        self.variables = outer;
        Ok(())
    }

    fn statements(&mut self, statements: &'a [Statement], dot: &Value) -> Returned<Flow> {
        self.work.take(1)?;
        let scope = self.variables.len();
        let mut flow = Flow::Onward;
        for statement in statements {
            flow = self.statement(statement, dot)?;
            if flow != Flow::Onward {
                break;
            }
        }
        self.variables.truncate(scope);
        Ok(flow)
    }

    fn statement(&mut self, statement: &'a Statement, dot: &Value) -> Returned<Flow> {
        match statement {
            Statement::Text(text) => self.write(text)?,
            Statement::Action(pipeline) => {
                let value = self.pipeline(pipeline, dot)?;
                if pipeline.variables.is_empty() {
                    self.work.examine(&value, true)?;
                    self.write(&format::printed(&value))?;
                }
            }
            Statement::Control(control, block) => {
                let scope = self.variables.len();
                let flow = self.control(*control, block, dot)?;
                self.variables.truncate(scope);
                return Ok(flow);
            }
            Statement::Include { name, argument } => {
                let Some(body) = self.tree.named.get(name) else {
                    return stops(format!(
                        "it includes the template `{name}`, which it does not define"
                    ));
                };
                let argument = match argument {
                    Some(pipeline) => self.pipeline(pipeline, dot)?,
                    None => Value::Missing,
                };
                self.template(body, &argument)?;
            }
            Statement::Break => return Ok(Flow::Break),
            Statement::Continue => return Ok(Flow::Continue),
        }
        Ok(Flow::Onward)
    }

    fn write(&mut self, text: &str) -> Returned<()> {
        Work::fits(self.output.len() + text.len())?;
        self.output += text;
        Ok(())
    }

    fn control(&mut self, control: Control, block: &'a Block, dot: &Value) -> Returned<Flow> {
        let head = self.pipeline(&block.head, dot)?;
        match control {
            Control::If if head.is_true()? => self.statements(&block.body, dot),
            Control::With if head.is_true()? => self.statements(&block.body, &head),
            Control::If | Control::With => self.statements(&block.otherwise, dot),
            Control::Range => self.range(block, &head, dot),
        }
    }

    fn range(&mut self, block: &'a Block, over: &Value, dot: &Value) -> Returned<Flow> {
        let rounds: Vec<(Value, Value)> = match over {
            Value::Missing | Value::Nil => Vec::new(),
            Value::List(items) => (0..).map(Value::Int).zip(items.iter().cloned()).collect(),
            Value::Map(map) if !map.borrow().is_open => {
                let entries = &map.borrow().entries;
                entries
                    .iter()
                    .map(|(key, value)| (key.as_str().into(), value.clone()))
                    .collect()
            }
            Value::Int(count) | Value::Int64(count) => {
                self.work.take(usize::try_from(*count).unwrap_or(0))?;
                (0..*count)
                    .map(|index| (Value::Int(index), Value::Int(index)))
                    .collect()
            }
            Value::Map(_) | Value::Vague { .. } | Value::Unknown => return unknown(),
            other => return stops(format!("`range` cannot go through {}", other.type_name())),
        };
        self.work.take(rounds.len())?;
        if rounds.is_empty() {
            return self.statements(&block.otherwise, dot);
        }
        for (key, element) in rounds {
            for (name, value) in block.head.variables.iter().rev().zip([&element, &key]) {
                *self.variable(name)? = value.clone();
            }
            if self.statements(&block.body, &element)? == Flow::Break {
                break;
            }
        }
        Ok(Flow::Onward)
    }

    fn variable(&mut self, name: &str) -> Returned<&mut Value> {
        match self.variables.iter_mut().rfind(|(own, _)| *own == name) {
            Some((_, value)) => Ok(value),
            None => stops(format!("`{name}` is not defined")),
        }
    }

    fn pipeline(&mut self, pipeline: &'a Pipeline, dot: &Value) -> Returned {
        let mut piped = None;
        for command in &pipeline.commands {
            // Go unwraps each result, after which a null is as good as missing.
            let value = self.command(command, piped, dot)?;
            piped = Some(if value.is_nil() {
                Value::Missing
            } else {
                value
            });
        }
        let value = piped.unwrap_or(Value::Missing);
        for name in &pipeline.variables {
            if pipeline.declares {
                self.variables.push((name, value.clone()));
            } else {
                *self.variable(name)? = value.clone();
            }
        }
        Ok(value)
    }

    fn command(&mut self, command: &'a [Operand], piped: Option<Value>, dot: &Value) -> Returned {
        let (first, arguments) = (&command[0], &command[1..]);
        match &first.term {
            Term::Function(function) if first.fields.is_empty() => {
                self.call(function, arguments, piped, dot)
            }
            Term::Constant(Value::Nil) => stops("`nil` stands alone in an action"),
            _ if arguments.is_empty() && piped.is_none() => self.operand(first, dot),
            _ => match first.fields.split_last() {
                // Go stops at what is missing before it looks at the arguments.
                Some((_, parents)) => match self.path(&first.term, parents, dot)? {
                    Value::Missing => Ok(Value::Missing),
                    Value::Version(_) => beyond("a version's methods"),
                    Value::Vague { .. } | Value::Unknown => unknown(),
                    _ => stops("it gives arguments to a field, which is no function"),
                },
                None => stops("it gives arguments to a value, which is no function"),
            },
        }
    }

    fn call(
        &mut self,
        function: &Function,
        operands: &'a [Operand],
        piped: Option<Value>,
        dot: &Value,
    ) -> Returned {
        self.work.take(1)?;
        let mut arguments = Vec::new();
        for (position, operand) in operands.iter().enumerate() {
            let argument = match &operand.term {
                Term::Constant(constant) => function.adapt(position, constant),
                _ => self.operand(operand, dot)?,
            };
            // `and` and `or` evaluate no more than they must.
            let is_last = position + 1 == operands.len() && piped.is_none();
            if matches!(function.name, "and" | "or")
                && !is_last
                && argument.is_true()? == (function.name == "or")
            {
                return Ok(argument);
            }
            arguments.push(argument);
        }
        arguments.extend(piped);
        function.call(arguments, &mut self.work)
    }

    fn operand(&mut self, operand: &'a Operand, dot: &Value) -> Returned {
        self.path(&operand.term, &operand.fields, dot)
    }

    fn path(&mut self, term: &'a Term, fields: &[String], dot: &Value) -> Returned {
        self.work.take(1)?;
        let mut value = match term {
            Term::Dot => dot.clone(),
            Term::Variable(name) => self.variable(name)?.clone(),
            Term::Constant(constant) => constant.clone(),
            Term::Function(function) => self.call(function, &[], None, dot)?,
            Term::Group(pipeline) => self.pipeline(pipeline, dot)?,
        };
        for name in fields {
            value = match &value {
                Value::Missing => Value::Missing,
                Value::Map(map) => map.borrow().get(name).unwrap_or(Value::Missing),
                Value::Version(version) => version_part(version, name)?,
                Value::Vague { .. } | Value::Unknown => Value::Unknown,
                other => return stops(format!("it reads `.{name}` of {}", other.type_name())),
            };
        }
        Ok(value)
    }
}

fn version_part(version: &Version, name: &str) -> Returned {
    Ok(match name {
        "Major" => Value::Int64(version.major as i64),
        "Minor" => Value::Int64(version.minor as i64),
        "Patch" => Value::Int64(version.patch as i64),
        "Prerelease" => version.pre.as_str().into(),
        "Metadata" => version.build.as_str().into(),
        "String" => version.to_string().into(),
        _ => return beyond("a version's methods"),
    })
}
