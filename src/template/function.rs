//! What a template function is, and the checks that Go makes before it calls one.

use super::traced::Hole;
use super::value::{Failure, Form, Map, Returned, Trace, Value, beyond, stops, unknown};
use super::work::Work;
use crate::source::Provenance;

/// How far into its arguments a function looks.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reads {
    /// Only at their top, so it sees to unknown values itself.
    Surface,
    /// The same, and its result is a new list or map.
    AndBuilds,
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
    parameters: &'static [u8],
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
        parameters: parameters.as_bytes(),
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
        let letters = self.parameters.strip_suffix(b"*");
        let letters = letters.unwrap_or(self.parameters);
        *letters.get(position).or(letters.last()).unwrap_or(&b'a')
    }

    /// Go gives a constant the type of its parameter.
    pub fn adapt(&self, position: usize, constant: Value) -> Value {
        match constant.form {
            Form::Float(number) if self.parameter(position) == b'i' && number.fract() == 0.0 => {
                Form::Int(number as i64).into()
            }
            _ => constant,
        }
    }

    pub fn call(&self, arguments: &mut [Value], work: &mut Work) -> Returned {
        match self.call_on_known(arguments, work) {
            Err(Failure::Unknown(_)) if work.is_helm() => {
                let causes = arguments.iter().map(|argument| cause(argument, work, 0));
                let causes = causes.collect::<Returned<Vec<_>>>()?;
                let origin = arguments.iter().find_map(|it| it.trace.origin());
                let trace = origin.map_or(Trace::None, Trace::Derived);
                Ok(Value::unknown((self.name, causes)).with_trace(trace))
            }
            result => result,
        }
    }

    fn call_on_known(&self, arguments: &mut [Value], work: &mut Work) -> Returned {
        self.admit_all(arguments, work)?;
        let reads_all = matches!(self.reads, Reads::Copies | Reads::Content);
        if reads_all {
            for argument in arguments.iter() {
                work.examine(argument, self.reads == Reads::Copies)?;
            }
            work.fits(arguments.iter().map(|it| it.text().len()).sum())?;
        }
        let mut result = (self.body)(arguments, work)?;
        match &result.form {
            _ if self.reads == Reads::Surface => return Ok(result),
            Form::List(items) => work.allocate(size_of_val(&**items))?,
            Form::Map(map) if self.reads != Reads::AndEdits => {
                work.allocate(size_of::<Value>() * 3 * (4 + map.borrow().entries.len()))?
            }
            _ => work.make_text(result.text().len())?,
        }
        if matches!(result.form, Form::List(_) | Form::Map(_)) {
            work.adopt(&result)?;
        }
        if let Trace::Spliced(map) = &result.trace {
            work.allocate(map.size() * size_of::<Provenance>())?;
        }
        // The subject of a sprig function comes last.
        if reads_all
            && matches!(result.trace, Trace::None)
            && let Some(origin) = arguments.iter().rev().find_map(Value::origin)
        {
            result.trace = Trace::Derived(origin);
        }
        Ok(match self.reads {
            Reads::Copies => result.vague_if_it_holds(work.placeholder_mark()),
            _ => result,
        })
    }

    pub fn admit_all(&self, arguments: &mut [Value], work: &Work) -> Returned<()> {
        let (least, is_variadic) = match self.parameters.strip_suffix(b"*") {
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
            self.admit(self.parameter(position), argument, work)?;
        }
        Ok(())
    }

    fn admit(&self, parameter: u8, argument: &mut Value, work: &Work) -> Returned<()> {
        let wanted = match (parameter, &argument.form) {
            (b'a', Form::Missing) => {
                argument.form = Form::Nil;
                return Ok(());
            }
            (b'm', Form::Missing) => {
                *argument = Map::default().into();
                return Ok(());
            }
            (b's', Form::Unknown(hole)) if self.reads == Reads::Copies && work.is_helm() => {
                argument.form = Form::vague(&hole.to_string(), true);
                return Ok(());
            }
            (b'a', _)
            | (b's', Form::Text(_))
            | (b'i', Form::Int(_))
            | (b'b', Form::Bool(_))
            | (b'm', Form::Map(_)) => return Ok(()),
            (b's', Form::Vague { .. }) if self.reads == Reads::Copies => return Ok(()),
            // What an edit does with an unknown key or map is up to the function.
            (_, Form::Vague { .. } | Form::Unknown(_))
                if self.reads == Reads::AndEdits && work.is_helm() =>
            {
                return Ok(());
            }
            (_, Form::Vague { .. } | Form::Unknown(_) | Form::Files(_)) => return unknown(),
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

/// Stands for all that a value holds, to a depth at which a map that holds itself does no harm.
pub fn cause(value: &Value, work: &mut Work, depth: usize) -> Returned<Hole> {
    const DEPTH: usize = 8;
    work.take(1 + value.text().len() / 256)?;
    let mut all = Hole::default();
    match &value.form {
        Form::Unknown(hole) => return Ok(*hole),
        Form::List(items) if depth < DEPTH => {
            for item in items.iter() {
                all = Hole::of((all, cause(item, work, depth + 1)?));
            }
        }
        Form::Map(map) if depth < DEPTH => {
            all = Hole::of(map.borrow().opening);
            for (key, slot) in &map.borrow().entries {
                all = Hole::of((all, key, cause(&slot.value, work, depth + 1)?));
            }
        }
        Form::List(_) | Form::Map(_) | Form::Files(_) => {}
        Form::Text(text) | Form::Vague { text, .. } => all = Hole::of(text),
        scalar => all = Hole::of(format!("{scalar:?}")),
    }
    Ok(all)
}
