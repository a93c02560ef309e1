//! Templates that run others: `template`, `include` and `tpl`.

use std::rc::Rc;

use smol_str::SmolStr;

use super::Run;
use crate::source::{FileId, How, Provenance};
use crate::template::format::NO_VALUE;
use crate::template::function::Function;
use crate::template::traced::{HOLE, Hole, Traced};
use crate::template::tree::{Body, Tree};
use crate::template::value::{Failure, Returned, Value, stops};
use crate::template::{helm, parse};

/// The spans of a text that `tpl` runs count from the start of that text.
const GIVEN_TEXT: FileId = FileId(u32::MAX);

impl Run<'_> {
    fn body_of(&self, name: &SmolStr) -> Option<Body> {
        let mut inner = self.inner.iter().flat_map(|tree| &tree.named);
        let found = inner.rfind(|(own, _)| own == name).map(|(_, body)| body);
        found.or(self.library.named.get(name)).cloned()
    }

    /// Prints a named template.
    pub(super) fn named(&mut self, name: &SmolStr, dot: &Value) -> Returned<()> {
        // Nothing would end a recursion whose condition is not known.
        let is_endless = self.work.is_guessing && self.calls.iter().any(|(own, _)| own == name);
        match self.body_of(name) {
            Some(body) if !is_endless => self.template(name, &body, dot),
            None if !self.lacks_templates => stops(format!(
                "it includes the template `{name}`, which it does not define"
            )),
            _ => {
                let hole = Hole::of(name).to_string();
                self.output.push(&hole, Provenance::action(self.action));
                self.pay_for_output(hole.len())
            }
        }
    }

    /// `include` or `tpl`.
    pub(super) fn call_template(
        &mut self,
        function: &Function,
        arguments: &mut [Value],
    ) -> Returned {
        function.admit_all(arguments, &self.work)?;
        let (given, dot) = (&arguments[0], &arguments[1]);
        let output = if function.name == "tpl" {
            self.given_text(given, dot)?
        } else if given.is_unknown() {
            return Ok(Value::unknown(given.text()));
        } else if given.origin().is_some()
            && !self.lacks_templates
            && self.body_of(&given.text().into()).is_none()
        {
            return stops("it includes a template that a value names, and that it does not define");
        } else {
            let (result, output) = self.captured(|run| run.named(&given.text().into(), dot));
            result?;
            output
        };
        let runs = output.map().size() * size_of::<Provenance>();
        self.work.allocate(output.as_str().len() + runs)?;
        Ok(Value::from(output).vague_if_it_holds(HOLE))
    }

    fn given_text(&mut self, given: &Value, dot: &Value) -> Returned<Traced> {
        let action = self.action;
        let tree = self.parse_given(given.text())?;
        let calls = self.calls.len();
        self.inner.push(tree.clone());
        let (result, output) = self.captured(|run| run.template(&"tpl".into(), &tree.body, dot));
        self.inner.pop();
        if result.is_err() && self.action.file == GIVEN_TEXT {
            let trace = given.trace.of_part(self.action.range());
            let provenance = trace.provenance(Some(action));
            self.action = provenance.value.or(provenance.template).unwrap_or(action);
            self.calls.truncate(calls + 1);
        }
        result?;
        Ok(retraced(&output, given).without(NO_VALUE))
    }

    fn parse_given(&mut self, text: &str) -> Returned<Rc<Tree>> {
        self.work.take(text.len() / 64)?;
        if let Some(tree) = self.parsed.get(text) {
            return Ok(tree.clone());
        }
        // A tree takes many times the room of its actions.
        self.work
            .allocate(2 * text.len() + 512 * text.matches("{{").count())?;
        self.work.take(text.len() / 16)?;
        let tree = match parse::parse(text, GIVEN_TEXT, &helm::find) {
            Ok(tree) => Rc::new(tree),
            Err((limit @ Failure::Limit(_), _)) => return Err(limit),
            // The parser's reason may quote the value.
            Err(_) => return stops("the text that it gives to `tpl` is no valid template"),
        };
        self.parsed.insert(text.into(), tree.clone());
        Ok(tree)
    }
}

/// The output of a text, led back to wherever that text came from.
fn retraced(output: &Traced, given: &Value) -> Traced {
    let mut out = Traced::default();
    for (part, provenance) in output.map().within(0..output.as_str().len()) {
        let text = &output.as_str()[part];
        match provenance.template.filter(|span| span.file == GIVEN_TEXT) {
            None => out.push(text, provenance),
            Some(span)
                if provenance.how == How::Literal
                    && given.text().get(span.range()) == Some(text) =>
            {
                given.copy_part(span.range(), &mut out, None)
            }
            Some(span) => {
                let action = given.trace.of_part(span.range()).provenance(None);
                // A value that is only worked out is better shown by the text that works it out.
                let shown = match provenance.how {
                    How::Copied => Provenance {
                        template: action.template,
                        ..provenance
                    },
                    _ => Provenance {
                        value: action.value.or(provenance.value),
                        how: How::Derived,
                        ..action
                    },
                };
                out.push(text, shown);
            }
        }
    }
    out
}
