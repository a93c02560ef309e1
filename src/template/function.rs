//! What a template function is, the checks that Go makes before it calls one, and what a call costs.

use super::value::{Failure, Map, Returned, Value, beyond, stops, unknown};
use crate::grammar::version::Release;
use crate::limits;

/// Text of this length costs as much as one step.
const BYTES_PER_STEP: usize = 256;

/// How far into its arguments a function looks.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reads {
    /// Only at their top, so it sees to unknown values itself.
    Surface,
    /// The same, and it changes the first in place.
    AndEdits,
    /// It copies their text, placeholders and all.
    Copies,
    /// Its result depends on all that they hold.
    Content,
}

pub type Body = fn(&[Value], &mut Work) -> Returned;

#[derive(Clone, Copy)]
pub struct Function {
    pub name: &'static str,
    /// A letter for each parameter: `s`tring, `i`nt, `b`ool, `m`ap or `a`ny. A last `*` makes the
    /// one before it optional and repeatable.
    parameters: &'static str,
    pub reads: Reads,
    body: Body,
}

pub const fn function(
    name: &'static str,
    parameters: &'static str,
    reads: Reads,
    body: Body,
) -> Function {
    Function {
        name,
        parameters,
        reads,
        body,
    }
}

/// A function that parses, and whose result is unknown.
pub const fn not_followed(name: &'static str) -> Function {
    function(name, "a*", Reads::Surface, |_, _| {
        beyond("one of its functions")
    })
}

impl Function {
    fn parameter(&self, position: usize) -> u8 {
        let letters = self.parameters.trim_end_matches('*').as_bytes();
        letters
            .get(position)
            .or(letters.last())
            .copied()
            .unwrap_or(b'a')
    }

    /// Go gives a constant the type of its parameter.
    pub fn adapt(&self, position: usize, constant: &Value) -> Value {
        match constant {
            Value::Float(number) if self.parameter(position) == b'i' && number.fract() == 0.0 => {
                Value::Int(*number as i64)
            }
            other => other.clone(),
        }
    }

    pub fn call(&self, mut arguments: Vec<Value>, work: &mut Work) -> Returned {
        let (least, is_variadic) = match self.parameters.strip_suffix('*') {
            Some(letters) => (letters.len() - 1, true),
            None => (self.parameters.len(), false),
        };
        if arguments.len() < least || (arguments.len() > least && !is_variadic) {
            let bound = if is_variadic { "at least " } else { "" };
            return stops(format!(
                "`{}` takes {bound}{least} arguments and gets {}",
                self.name,
                arguments.len()
            ));
        }
        for (position, argument) in arguments.iter_mut().enumerate() {
            self.admit(self.parameter(position), argument)?;
        }
        if matches!(self.reads, Reads::Copies | Reads::Content) {
            for argument in &arguments {
                work.examine(argument, self.reads == Reads::Copies)?;
            }
        }
        let result = (self.body)(&arguments, work)?;
        work.make_text(result.text().len())?;
        Ok(result)
    }

    fn admit(&self, parameter: u8, argument: &mut Value) -> Returned<()> {
        let wanted = match (parameter, &*argument) {
            (b'a', Value::Missing) => {
                *argument = Value::Nil;
                return Ok(());
            }
            (b'm', Value::Missing) => {
                *argument = Map::default().into();
                return Ok(());
            }
            (b'a', _)
            | (b's', Value::Text(_))
            | (b'i', Value::Int(_))
            | (b'b', Value::Bool(_))
            | (b'm', Value::Map(_)) => return Ok(()),
            (b's', Value::Vague { .. }) if self.reads == Reads::Copies => return Ok(()),
            (_, Value::Vague { .. } | Value::Unknown) => return unknown(),
            (b's', _) => "a string",
            (b'i', _) => "an integer",
            (b'b', _) => "a boolean",
            _ => "a map",
        };
        stops(format!(
            "`{}` needs {wanted} and gets {}",
            self.name,
            argument.type_name()
        ))
    }
}

/// The steps that one run has taken. No limit depends on the clock.
pub struct Work {
    steps: usize,
    pub capi: Release,
}

impl Work {
    pub fn new(capi: Release) -> Self {
        Self { steps: 0, capi }
    }

    pub fn take(&mut self, steps: usize) -> Returned<()> {
        self.steps = self.steps.saturating_add(steps);
        if self.steps > limits::TEMPLATE_STEPS {
            return Err(Failure::Limit(format!(
                "takes more than {} steps",
                limits::TEMPLATE_STEPS
            )));
        }
        Ok(())
    }

    /// To be asked before a text is made that may be much longer than its sources.
    pub fn make_text(&mut self, bytes: usize) -> Returned<()> {
        Self::fits(bytes)?;
        self.take(bytes / BYTES_PER_STEP)
    }

    pub fn fits(bytes: usize) -> Returned<()> {
        if bytes > limits::TEMPLATE_OUTPUT_BYTES {
            return Err(Failure::Limit(format!(
                "makes more than {} bytes",
                limits::TEMPLATE_OUTPUT_BYTES
            )));
        }
        Ok(())
    }

    /// Pays for reading all of a value, and fails if part of it is not known. This is what bounds
    /// every later walk, since a list can hold another many times, and a map itself.
    pub fn examine(&mut self, value: &Value, allows_vague: bool) -> Returned<()> {
        self.examine_at(value, allows_vague, 0)
    }

    fn examine_at(&mut self, value: &Value, allows_vague: bool, depth: usize) -> Returned<()> {
        if depth > limits::YAML_DEPTH {
            return Err(Failure::Limit(format!(
                "makes a value more than {} levels deep",
                limits::YAML_DEPTH
            )));
        }
        self.take(1 + value.text().len() / BYTES_PER_STEP)?;
        match value {
            Value::Vague { .. } if !allows_vague => return unknown(),
            Value::Unknown => return unknown(),
            Value::Map(map) if map.borrow().is_open => return unknown(),
            Value::Map(map) => {
                for (key, child) in &map.borrow().entries {
                    self.take(key.len() / BYTES_PER_STEP)?;
                    self.examine_at(child, allows_vague, depth + 1)?;
                }
            }
            Value::List(items) => {
                for item in items.iter() {
                    self.examine_at(item, allows_vague, depth + 1)?;
                }
            }
            _ => {}
        }
        Ok(())
    }
}
