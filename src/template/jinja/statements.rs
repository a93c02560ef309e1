//! Runs statements, and prints.

use minijinja::machinery::ast::{self, Expr, Stmt};

use super::parse::{Jinja, UNREADABLE};
use super::run::{Run, Scope};
use super::value::{Arguments, Kind, Value};
use crate::source::Span;
use crate::template::guesses::Unfollowed;
use crate::template::traced::HOLE;

type Done = Result<(), Unfollowed>;

impl<'r> Run<'r, '_> {
    fn block(&mut self, statements: &'r [Stmt<'r>]) -> Done {
        statements
            .iter()
            .try_for_each(|it| self.nested(|run| run.statement(it)))
    }

    pub fn statement(&mut self, statement: &'r Stmt<'r>) -> Done {
        match statement {
            Stmt::Template(it) => self.block(&it.children),
            Stmt::Block(it) => self.block(&it.body),
            Stmt::AutoEscape(it) => self.block(&it.body),
            Stmt::EmitRaw(it) if it.raw.is_empty() => Ok(()),
            Stmt::EmitRaw(it) => {
                let source = self.template.source;
                self.session.budget.print(it.raw.len())?;
                self.printed.text.copy_from(source, source.range_of(it.raw));
                Ok(())
            }
            Stmt::EmitExpr(it) => {
                let (value, action) = (self.value(&it.expr)?, self.action(it.span()));
                self.note_bare_dump(&it.expr, &value, action);
                self.print(&value, action)
            }
            Stmt::IfCond(it) => match self.holds(&it.expr)? {
                true => self.block(&it.true_body),
                false => self.block(&it.false_body),
            },
            Stmt::ForLoop(it) => self.repeat(it),
            Stmt::Set(it) => {
                let value = self.value(&it.expr)?;
                self.assign(&it.target, value)
            }
            Stmt::SetBlock(it) => {
                let mut value = self.captured(&it.body)?;
                if let Some(filter) = &it.filter {
                    value = self.filtered(filter, Some(value))?;
                }
                self.assign(&it.target, value)
            }
            Stmt::FilterBlock(it) => {
                let body = self.captured(&it.body)?;
                let value = self.filtered(&it.filter, Some(body))?;
                self.print(&value, self.action(it.span()))
            }
            Stmt::WithBlock(it) => self.scoped(|run| {
                for (target, expression) in &it.assignments {
                    let value = run.value(expression)?;
                    run.assign(target, value)?;
                }
                run.block(&it.body)
            }),
            Stmt::Macro(it) => {
                self.macros.insert(it.name, it);
                Ok(())
            }
            Stmt::Do(it) => self.call(&it.call).map(drop),
            Stmt::Include(it) => self.include(&it.name, self.action(it.span())),
            // What they bring in is then unknown, as any undefined name is.
            Stmt::Import(_) | Stmt::FromImport(_) => Ok(()),
            Stmt::Extends(_) | Stmt::CallBlock(_) | Stmt::Continue(_) | Stmt::Break(_) => {
                Err(UNREADABLE)
            }
        }
    }

    /// The whole tag, with its closing braces.
    fn action(&self, span: minijinja::machinery::Span) -> Option<Span> {
        let (source, start) = (self.template.source, self.template.start);
        let end = start + span.end_offset as usize;
        let rest = source.as_str().get(end..)?;
        let closing = rest.trim_start_matches([' ', '-']).strip_prefix("}}");
        let end = closing.map_or(end, |after| source.range_of(after).start);
        source.place_of(start + span.start_offset as usize..end)
    }

    fn print(&mut self, value: &Value, action: Option<Span>) -> Done {
        self.session.budget.spend(value.weight)?;
        let text = match value.kind {
            Kind::None => Value::text("", value.at).to_text(),
            _ => value.to_text(),
        };
        let length = text.as_str().len();
        self.session.budget.print(length)?;
        let out = &mut self.printed.text;
        out.push_part((text.as_str(), text.map()), 0..length, action);
        if let (0, Some(action)) = (length, action) {
            out.push("", crate::source::Provenance::action(action));
        }
        Ok(())
    }

    fn note_bare_dump(&mut self, expression: &Expr, value: &Value, action: Option<Span>) {
        let (Expr::Filter(filter), Kind::Text(text)) = (expression, &value.kind) else {
            return;
        };
        if filter.name.ends_with("to_nice_yaml") && text.as_str().starts_with(HOLE) {
            let before = self.printed.text.as_str();
            if before.ends_with(' ') && before.trim_end_matches(' ').ends_with('\n') {
                self.printed.bare_dumps.extend(action);
            }
        }
    }

    fn scoped<T>(&mut self, inner: impl FnOnce(&mut Self) -> T) -> T {
        self.scopes.push(Scope::default());
        let result = inner(self);
        self.scopes.pop();
        result
    }

    fn captured(&mut self, body: &'r [Stmt<'r>]) -> Result<Value, Unfollowed> {
        let before = std::mem::take(&mut self.printed.text);
        self.block(body)?;
        Ok(std::mem::replace(&mut self.printed.text, before).into())
    }

    fn define(&mut self, name: &str, value: Value) {
        if let Some(scope) = self.scopes.last_mut() {
            scope.insert(name.into(), value);
        }
    }

    fn assign(&mut self, target: &'r Expr<'r>, value: Value) -> Done {
        match target {
            Expr::Var(it) => self.define(it.id, value),
            Expr::List(targets) => {
                self.session
                    .budget
                    .spend(value.weight.saturating_mul(targets.items.len()))?;
                let items = value
                    .items()
                    .filter(|items| items.len() == targets.items.len());
                for (position, target) in targets.items.iter().enumerate() {
                    let item = items.as_ref().map(|items| items[position].clone());
                    self.assign(
                        target,
                        item.unwrap_or_else(|| Value::unknown((&value, position))),
                    )?;
                }
            }
            Expr::GetAttr(field) => {
                let Expr::Var(holder) = &field.expr else {
                    return Err(UNREADABLE);
                };
                let namespace = self.weighed(&field.expr)?;
                self.session.budget.spend(value.weight)?;
                // How often this is reached is not known.
                let value = if self.unknown_loops > 0 {
                    Value::unknown((field.name, value))
                } else {
                    value
                };
                let others = namespace.as_pairs().ok_or(UNREADABLE)?.iter().cloned();
                let others = others.filter(|(key, _)| key.as_str() != Some(field.name));
                self.replace(
                    holder.id,
                    Value::map(others.chain([(Value::text(field.name, None), value)])),
                );
            }
            _ => return Err(UNREADABLE),
        }
        Ok(())
    }

    fn repeat(&mut self, it: &'r ast::ForLoop<'r>) -> Done {
        let source = self.weighed(&it.iter)?;
        let Some(items) = source.items() else {
            return self.repeat_once(it, &source);
        };
        let mut kept = Vec::new();
        for item in items.iter() {
            let is_kept = self.scoped(|run| {
                run.assign(&it.target, item.clone())?;
                it.filter_expr
                    .as_ref()
                    .map_or(Ok(true), |filter| run.holds(filter))
            })?;
            kept.extend(is_kept.then_some(item));
        }
        if kept.is_empty() {
            self.printed.has_dead_branch = true;
            return self.block(&it.else_body);
        }
        for (position, item) in kept.iter().enumerate() {
            self.round(it, (*item).clone(), loop_state(position, kept.len()))?;
        }
        Ok(())
    }

    /// One round shows what every round writes, and cannot repeat a key.
    fn repeat_once(&mut self, it: &'r ast::ForLoop<'r>, source: &Value) -> Done {
        let Some(guesses) = &self.guesses else {
            return Err(UNREADABLE);
        };
        if let Err((condition, sense)) = source.truth()
            && guesses.settled(condition) == Some(!sense)
        {
            return self.block(&it.else_body);
        }
        self.unknown_loops += 1;
        self.round(it, Value::unknown(("item", source)), loop_state(0, 1))?;
        self.unknown_loops -= 1;
        Ok(())
    }

    fn round(&mut self, it: &'r ast::ForLoop<'r>, item: Value, state: Value) -> Done {
        self.session.budget.spend(state.weight)?;
        self.scoped(|run| {
            run.define("loop", state);
            run.assign(&it.target, item)?;
            run.block(&it.body)
        })
    }

    pub fn call_macro(
        &mut self,
        called: &'r ast::Macro<'r>,
        arguments: &Arguments,
    ) -> Result<Value, Unfollowed> {
        // A macro sees the template's own names, and not its caller's.
        let callers = self.scopes.split_off(1);
        let text = self.scoped(|run| {
            let first_default = called.args.len().saturating_sub(called.defaults.len());
            for (position, parameter) in called.args.iter().enumerate() {
                let Expr::Var(name) = parameter else {
                    return Err(UNREADABLE);
                };
                let value = match (
                    arguments.get(position, name.id),
                    position.checked_sub(first_default),
                ) {
                    (Some(given), _) => given.clone(),
                    (None, Some(default)) => run.value(&called.defaults[default])?,
                    (None, None) => Kind::Undefined.into(),
                };
                run.define(name.id, value);
            }
            run.captured(&called.body)
        });
        self.scopes.extend(callers);
        text
    }

    fn include(&mut self, name: &'r Expr<'r>, action: Option<Span>) -> Done {
        let name = self.weighed(name)?;
        let Some(source) = name
            .as_str()
            .and_then(|it| self.session.surroundings.template(it))
        else {
            self.print(&Value::unknown(name), action)?;
            return self.print(&Value::text("\n", None), action);
        };
        let names: usize = self.scopes.iter().map(Scope::len).sum();
        self.session
            .budget
            .spend(source.as_str().len() + names + STEPS_OF_A_FILE)?;
        let template = Jinja::parse_keeping(&source, self.template.whitespace, false)?;
        let mut inner = Run::new(self.session, &template, self.guesses.as_deref_mut());
        inner.scopes = self.scopes.clone();
        inner.printed = std::mem::take(&mut self.printed);
        inner.statement(&template.root)?;
        self.printed = inner.printed;
        Ok(())
    }
}

/// To read a file costs as much as this many steps.
const STEPS_OF_A_FILE: usize = 200;

fn loop_state(position: usize, length: usize) -> Value {
    let number = |number: usize| Value::from(Kind::Int(number as i64));
    let state = [
        ("index", number(position + 1)),
        ("index0", number(position)),
        ("revindex", number(length - position)),
        ("length", number(length)),
        ("first", (position == 0).into()),
        ("last", (position + 1 == length).into()),
    ];
    Value::map(state.map(|(name, value)| (Value::text(name, None), value)))
}
