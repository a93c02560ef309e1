//! Runs parsed templates.

mod control;
mod evaluate;
mod include;

use std::rc::Rc;

use rustc_hash::FxHashMap;
use smol_str::SmolStr;

use super::format;
use super::traced::Traced;
use super::tree::{Body, Kind, Statement, Tree};
use super::value::{Failure, Returned, Value};
use super::work::{Dialect, Work};
use crate::limits;
use crate::source::{Provenance, Span};

/// The templates that may be called by name.
#[derive(Default)]
pub struct Library {
    named: FxHashMap<SmolStr, Body>,
}

impl Library {
    /// Takes in what a template defines. As in Go, the last definition wins unless it is blank.
    pub fn add(&mut self, tree: &Tree) {
        for (name, body) in &tree.named {
            self.define(name, body);
        }
    }

    pub fn define(&mut self, name: &str, body: &Body) {
        let is_blank =
            |it: &Statement| matches!(&it.kind, Kind::Text(text) if text.trim().is_empty());
        if !body.iter().all(is_blank) || !self.named.contains_key(name) {
            self.named.insert(name.into(), body.clone());
        }
    }
}

/// How a run of statements ends.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Flow {
    Onward,
    Break,
    Continue,
    /// The loop may have been left, or the round.
    Unknown,
}

/// One or more templates that share their values and their limits.
pub struct Run<'a> {
    library: &'a Library,
    /// What the texts that `tpl` is running define.
    inner: Vec<Rc<Tree>>,
    parsed: FxHashMap<SmolStr, Rc<Tree>>,
    variables: Vec<(SmolStr, Value)>,
    /// Where the variables of the innermost template start.
    frame: usize,
    /// Variables before this position were declared outside a branch that may not be taken.
    certain: usize,
    output: Traced,
    pub work: Work,
    /// The named templates that are running, and the action that called each.
    calls: Vec<(SmolStr, Span)>,
    /// The action that is running, or at which the run has failed.
    pub action: Span,
    /// A hole may stand for whole documents.
    pub hides_documents: bool,
    /// A chart is missing from the library, so any name may be defined.
    pub lacks_templates: bool,
}

impl<'a> Run<'a> {
    pub fn new(library: &'a Library, dialect: Dialect) -> Self {
        Self {
            library,
            inner: Vec::new(),
            parsed: FxHashMap::default(),
            variables: Vec::new(),
            frame: 0,
            certain: 0,
            output: Traced::default(),
            work: Work::new(dialect),
            calls: Vec::new(),
            action: Span::default(),
            hides_documents: false,
            lacks_templates: false,
        }
    }

    /// Adds the output of a template to `output`.
    pub fn render(&mut self, tree: &Tree, dot: &Value, output: &mut Traced) -> Returned<()> {
        std::mem::swap(&mut self.output, output);
        // An earlier template may have failed halfway.
        self.calls.clear();
        self.inner.clear();
        self.variables.clear();
        self.work.was_refused = false;
        let result = self.template(&SmolStr::default(), &tree.body, dot);
        std::mem::swap(&mut self.output, output);
        result
    }

    /// After a failure inside a named template: the action of the file that led there.
    pub fn outermost_action(&self) -> Option<Span> {
        self.calls.get(1).map(|(_, action)| *action)
    }

    fn template(&mut self, name: &SmolStr, body: &[Statement], dot: &Value) -> Returned<()> {
        if self.calls.len() == limits::TEMPLATE_DEPTH {
            return Err(Failure::Limit(format!(
                "calls itself more than {} levels deep",
                limits::TEMPLATE_DEPTH
            )));
        }
        let (outer, action) = (self.frame, self.action);
        self.frame = self.variables.len();
        self.variables.push((SmolStr::new_static("$"), dot.clone()));
        self.calls.push((name.clone(), action));
        self.statements(body, dot)?;
        self.calls.pop();
        self.variables.truncate(self.frame);
        (self.frame, self.action) = (outer, action);
        Ok(())
    }

    fn statements(&mut self, statements: &[Statement], dot: &Value) -> Returned<Flow> {
        self.work.take(1)?;
        let scope = self.variables.len();
        let mut flow = Flow::Onward;
        for (position, statement) in statements.iter().enumerate() {
            flow = self.statement(statement, dot)?;
            if flow == Flow::Unknown {
                self.guess_rest(&statements[position + 1..], dot)?;
            }
            if flow != Flow::Onward {
                break;
            }
        }
        self.variables.truncate(scope);
        Ok(flow)
    }

    fn statement(&mut self, statement: &Statement, dot: &Value) -> Returned<Flow> {
        if !matches!(statement.kind, Kind::Text(_)) {
            self.action = statement.span;
        }
        match &statement.kind {
            Kind::Text(text) => {
                self.output.push(text, Provenance::literal(statement.span));
                self.pay_for_output(text.len())?;
            }
            Kind::Action(pipeline) => {
                let value = self.pipeline(pipeline, dot)?;
                if pipeline.variables.is_empty() {
                    self.print(&value, statement.span)?;
                }
            }
            Kind::Control(control, block) => {
                let scope = self.variables.len();
                let flow = self.control(*control, block, dot)?;
                self.variables.truncate(scope);
                return Ok(flow);
            }
            Kind::Include { name, argument } => {
                let argument = match argument {
                    Some(pipeline) => self.pipeline(pipeline, dot)?,
                    None => Value::MISSING,
                };
                self.named(name, &argument)?;
            }
            Kind::Break => return Ok(Flow::Break),
            Kind::Continue => return Ok(Flow::Continue),
        }
        Ok(Flow::Onward)
    }

    fn print(&mut self, value: &Value, action: Span) -> Returned<()> {
        self.work.examine(value, true)?;
        let before = self.output.as_str().len();
        if value.is_nil() {
            let provenance = value.trace.provenance(Some(action));
            self.output.push(format::NO_VALUE, provenance);
        } else {
            format::write_plain(value, &mut self.output, Some(action));
        }
        self.pay_for_output(self.output.as_str().len() - before)
    }

    fn pay_for_output(&mut self, bytes: usize) -> Returned<()> {
        self.work.fits(self.output.as_str().len())?;
        self.work.allocate(bytes + size_of::<Provenance>())
    }

    /// What `write` prints, kept apart from the output so far.
    fn captured<T>(&mut self, write: impl FnOnce(&mut Self) -> T) -> (T, Traced) {
        let outer = std::mem::take(&mut self.output);
        let result = write(self);
        (result, std::mem::replace(&mut self.output, outer))
    }
}
