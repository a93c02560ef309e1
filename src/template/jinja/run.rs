//! The state of a rendering, and the variables that it reads.

use minijinja::machinery::ast;
use rustc_hash::{FxHashMap, FxHashSet};
use smol_str::SmolStr;

use super::parse::{Jinja, Whitespace};
use super::value::{Kind, Value};
use crate::limits;
use crate::source::Span;
use crate::template::guesses::{Budget, Guesses, TOO_COSTLY, Unfollowed};
use crate::template::traced::Traced;
use crate::yaml::{self, Node, Number};

/// What a template finds around it.
pub trait Surroundings {
    fn variable(&self, name: &str) -> Definition<'_>;
    /// The text of the template that an `include` names.
    fn template(&self, name: &str) -> Option<Traced>;
}

#[derive(Clone, Copy)]
pub enum Definition<'a> {
    Written(&'a Node),
    /// It may be given at run time, or not at all.
    Unknown,
}

#[derive(Default)]
pub struct Printed {
    pub text: Traced,
    /// A variable's value has left some of the template out.
    pub has_dead_branch: bool,
    /// Each `to_nice_yaml` of an unknown value that is printed, as it is, on an indented line.
    pub bare_dumps: Vec<Span>,
}

/// The renderings with one set of variables. Each variable is worked out once, with no guess.
pub struct Session<'s> {
    pub(super) surroundings: &'s dyn Surroundings,
    pub budget: &'s mut Budget,
    values: FxHashMap<SmolStr, Value>,
    depth: usize,
}

pub(super) type Scope = FxHashMap<SmolStr, Value>;

pub(super) struct Run<'r, 's> {
    pub session: &'r mut Session<'s>,
    pub template: &'r Jinja<'r>,
    /// `None` inside a variable.
    pub guesses: Option<&'r mut Guesses>,
    pub scopes: Vec<Scope>,
    pub macros: FxHashMap<&'r str, &'r ast::Macro<'r>>,
    /// How many loops of unknown length it is in.
    pub unknown_loops: usize,
    pub printed: Printed,
}

impl<'r, 's> Run<'r, 's> {
    pub fn new(
        session: &'r mut Session<'s>,
        template: &'r Jinja<'r>,
        guesses: Option<&'r mut Guesses>,
    ) -> Self {
        Self {
            session,
            template,
            guesses,
            scopes: vec![Scope::default()],
            macros: FxHashMap::default(),
            unknown_loops: 0,
            printed: Printed::default(),
        }
    }

    /// Goes one level down, in statements, expressions or variables.
    pub fn nested<T>(
        &mut self,
        inner: impl FnOnce(&mut Self) -> Result<T, Unfollowed>,
    ) -> Result<T, Unfollowed> {
        self.session.budget.spend(1)?;
        if self.session.depth == limits::JINJA_DEPTH {
            return Err(TOO_COSTLY);
        }
        self.session.depth += 1;
        let result = inner(self);
        self.session.depth -= 1;
        result
    }
}

impl<'s> Session<'s> {
    pub fn new(surroundings: &'s dyn Surroundings, budget: &'s mut Budget) -> Self {
        Self {
            surroundings,
            budget,
            values: FxHashMap::default(),
            depth: 0,
        }
    }

    pub fn render(
        &mut self,
        template: &Jinja,
        guesses: &mut Guesses,
    ) -> Result<Printed, Unfollowed> {
        let mut run = Run::new(self, template, Some(guesses));
        run.statement(&template.root)?;
        Ok(run.printed)
    }

    /// The variables that the renderings have asked for.
    pub fn names_read(&self) -> FxHashSet<SmolStr> {
        self.values.keys().cloned().collect()
    }

    pub(super) fn variable(&mut self, name: &str) -> Result<Value, Unfollowed> {
        if let Some(value) = self.values.get(name) {
            return Ok(value.clone());
        }
        // This also ends a variable that refers to itself.
        self.values.insert(name.into(), Value::unknown(name));
        let value = match self.surroundings.variable(name) {
            Definition::Written(node) => self.value_of(node)?,
            Definition::Unknown if name == "ansible_managed" => {
                Value::text("Ansible managed", None)
            }
            Definition::Unknown => Value::unknown(name),
        };
        self.values.insert(name.into(), value.clone());
        Ok(value)
    }

    fn value_of(&mut self, node: &Node) -> Result<Value, Unfollowed> {
        self.budget.spend(1)?;
        let kind = match (&node.value, node.as_number()) {
            (yaml::Value::Null, _) => Kind::None,
            // Unlike kubectl, Ansible takes `y`, `n` and `1e3` for texts.
            (yaml::Value::Bool(text), _) if text.len() > 1 => {
                Kind::Bool(node.as_bool() == Some(true))
            }
            (_, Some(Number::Int(number))) => Kind::Int(number),
            (yaml::Value::Number(text), Some(number)) if text.contains('.') => {
                Kind::Float(number.float())
            }
            (yaml::Value::List(items), _) => Kind::List(
                items
                    .iter()
                    .map(|it| self.value_of(it))
                    .collect::<Result<_, _>>()?,
            ),
            (yaml::Value::Map(_), _) => {
                let mut pairs = Vec::new();
                for entry in node.entries() {
                    let key = match entry.key.contains("{{") {
                        true => Value::unknown(&entry.key),
                        false => Value::text(&entry.key, Some(entry.key_span)),
                    };
                    pairs.push((key, self.value_of(&entry.value)?));
                }
                Kind::Map(pairs.into())
            }
            _ => return self.text_of(node),
        };
        Ok(Value::from(kind).placed(Some(node.span)))
    }

    /// A variable's text is a template too.
    fn text_of(&mut self, node: &Node) -> Result<Value, Unfollowed> {
        let unknown = Value::unknown(node.text());
        let Some(text) = node.text().filter(|it| !it.starts_with("$ANSIBLE_VAULT")) else {
            return Ok(unknown);
        };
        let written = Value::text(text, Some(node.span));
        self.budget.spend(written.weight)?;
        if !["{{", "{%", "{#"].iter().any(|it| text.contains(it)) {
            return Ok(written);
        }
        let source = written.to_text();
        let Ok(template) = Jinja::parse(&source, Whitespace::ANSIBLE) else {
            return Ok(unknown);
        };
        let mut run = Run::new(self, &template, None);
        // Ansible doubles each backslash in a variable's expressions, which the parser has undone.
        let result = match &template.root {
            _ if text.contains('\\') => return Ok(unknown),
            ast::Stmt::Template(root) => match &root.children[..] {
                [ast::Stmt::EmitExpr(only)] => run.value(&only.expr),
                _ => run
                    .statement(&template.root)
                    .map(|()| reread(run.printed.text)),
            },
            _ => return Ok(unknown),
        };
        match result {
            Err(TOO_COSTLY) => Err(TOO_COSTLY),
            Ok(value) if !matches!(value.kind, Kind::Undefined) => {
                Ok(value.placed(Some(node.span)))
            }
            _ => Ok(unknown),
        }
    }
}

/// Releases of Ansible differ on whether a text that looks like a Python value becomes one.
fn reread(text: Traced) -> Value {
    let core = text.as_str().trim();
    match core.starts_with(['[', '{']) || ["True", "False"].contains(&core) {
        true => Value::unknown(core),
        false => text.into(),
    }
}
