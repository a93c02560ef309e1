//! `if`, `with` and `range`, also on what is not known.
//!
//! A chart's run goes through each branch that may be taken. What they print becomes one hole, what they
//! assign or edit becomes unknown, and their failures count for nothing.

use super::{Flow, Run};
use crate::source::Span;
use crate::template::function::cause;
use crate::template::helm::attached;
use crate::template::traced::{Hole, Traced};
use crate::template::tree::{Block, Control, Statement};
use crate::template::value::{Failure, Form, Returned, Usage, Value, stops, unknown};

/// What a branch printed and how it ended, unless it failed.
type Outcome = Option<(Traced, Flow)>;

impl Run<'_> {
    pub(super) fn control(
        &mut self,
        control: Control,
        block: &Block,
        dot: &Value,
    ) -> Returned<Flow> {
        let action = self.action;
        let head = self.pipeline(&block.head, dot)?;
        let inner = match control {
            Control::If => dot,
            Control::With => &head,
            Control::Range => return self.range(block, &head, dot),
        };
        match head.is_true() {
            Ok(true) => self.statements(&block.body, inner),
            Ok(false) => self.statements(&block.otherwise, dot),
            Err(_) if self.work.is_helm() => {
                let outcomes = [
                    self.guess(|run| run.statements(&block.body, inner))?,
                    self.guess(|run| run.statements(&block.otherwise, dot))?,
                ];
                let cause = cause(&head, &mut self.work, 0)?;
                self.write_one_of(outcomes, cause, action)
            }
            Err(failure) => Err(failure),
        }
    }

    fn range(&mut self, block: &Block, over: &Value, dot: &Value) -> Returned<Flow> {
        let action = self.action;
        let number = |index: i64| Value::new(Form::Int(index));
        let mut may_have_more = false;
        let rounds: Vec<(Value, Value)> = match &over.form {
            Form::Missing | Form::Nil => Vec::new(),
            Form::List(items) => (0..).map(number).zip(items.iter().cloned()).collect(),
            Form::Map(map) => {
                let map = map.borrow();
                map.note(Usage::EachKey);
                may_have_more = map.is_open();
                map.pairs().map(|(key, it)| (key, it.clone())).collect()
            }
            Form::Files(files) => files
                .iter()
                .map(|file| (file.name.as_str().into(), attached(file)))
                .collect(),
            Form::Int(count) | Form::Int64(count) => {
                let size = usize::try_from(*count).unwrap_or(0);
                self.work.take(size)?;
                self.work.allocate(size * 2 * size_of::<Value>())?;
                (0..*count).map(|at| (number(at), number(at))).collect()
            }
            Form::Vague { .. } | Form::Unknown(_) => {
                may_have_more = true;
                Vec::new()
            }
            _ => return stops(format!("`range` cannot go through {}", over.type_name())),
        };
        if may_have_more && !self.work.is_helm() {
            return unknown();
        }
        self.work.take(rounds.len())?;
        if rounds.is_empty() && !may_have_more {
            return self.statements(&block.otherwise, dot);
        }
        let is_empty = rounds.is_empty();
        for (key, element) in rounds {
            match self.round(block, &key, &element)? {
                Flow::Break => return Ok(Flow::Onward),
                Flow::Unknown => {
                    may_have_more = true;
                    break;
                }
                Flow::Onward | Flow::Continue => {}
            }
        }
        if may_have_more {
            let cause = cause(over, &mut self.work, 0)?;
            let [key, element] = ["key", "element"].map(|part| Value::unknown((cause, part)));
            let otherwise = if is_empty { &block.otherwise[..] } else { &[] };
            let outcomes = [
                self.guess(|run| run.round(block, &key, &element))?,
                self.guess(|run| run.statements(otherwise, dot))?,
            ];
            self.write_one_of(outcomes, cause, action)?;
        }
        Ok(Flow::Onward)
    }

    fn round(&mut self, block: &Block, key: &Value, element: &Value) -> Returned<Flow> {
        for (name, value) in block.head.variables.iter().rev().zip([element, key]) {
            let position = self.variable(name)?;
            self.variables[position].1 = value.clone();
        }
        self.statements(&block.body, element)
    }

    /// The statements after a `break` or a `continue` that may have been reached.
    pub(super) fn guess_rest(&mut self, rest: &[Statement], dot: &Value) -> Returned<()> {
        let action = self.action;
        let skipped = Some((Traced::default(), Flow::Onward));
        let outcomes = [self.guess(|run| run.statements(rest, dot))?, skipped];
        self.write_one_of(outcomes, Hole::default(), action)?;
        Ok(())
    }

    fn guess(&mut self, branch: impl FnOnce(&mut Self) -> Returned<Flow>) -> Returned<Outcome> {
        let (variables, calls, inner) = (self.variables.len(), self.calls.len(), self.inner.len());
        let before = (self.frame, self.certain, self.work.is_guessing);
        (self.certain, self.work.is_guessing) = (variables, true);
        let (result, output) = self.captured(branch);
        if let Err(limit @ Failure::Limit(_)) = result {
            return Err(limit);
        }
        (self.frame, self.certain, self.work.is_guessing) = before;
        self.work.was_refused = false;
        self.variables.truncate(variables);
        self.calls.truncate(calls);
        self.inner.truncate(inner);
        Ok(result.ok().map(|flow| (output, flow)))
    }

    fn write_one_of(
        &mut self,
        outcomes: [Outcome; 2],
        cause: Hole,
        action: Span,
    ) -> Returned<Flow> {
        let (outputs, flows): (Vec<_>, Vec<_>) = outcomes.into_iter().flatten().unzip();
        let texts: Vec<&str> = outputs.iter().map(Traced::as_str).collect();
        match texts[..] {
            [] => self.hides_documents |= self.output.push_one_of(&["?"], cause, action),
            // Where the other branch fails, this one is all that can be installed.
            [_] => self.output.append(&outputs[0]),
            [first, second] if first == second => self.output.append(&outputs[0]),
            _ => self.hides_documents |= self.output.push_one_of(&texts, cause, action),
        }
        self.pay_for_output(texts.first().map_or(0, |text| text.len()))?;
        Ok(match flows[..] {
            [] => Flow::Onward,
            [first, second] if first != second => Flow::Unknown,
            _ => flows[0],
        })
    }
}
