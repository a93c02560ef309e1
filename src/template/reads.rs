//! The variables that a template reads, told from its text alone.

use std::collections::BTreeSet;

use super::tree::{Control, Pipeline, Statement, Term, Tree};

/// The first key of each `.a.b` and `$.a.b` that starts at the top of the data.
pub fn top_keys(tree: &Tree) -> BTreeSet<&str> {
    let mut keys = BTreeSet::new();
    // A template that sets keys may read them back.
    if !tree.edits_maps {
        in_statements(&tree.body, true, &mut keys);
    }
    keys
}

fn in_statements<'a>(statements: &'a [Statement], dot_is_top: bool, keys: &mut BTreeSet<&'a str>) {
    for statement in statements {
        match statement {
            Statement::Action(pipeline)
            | Statement::Include {
                argument: Some(pipeline),
                ..
            } => in_pipeline(pipeline, dot_is_top, keys),
            Statement::Control(control, block) => {
                in_pipeline(&block.head, dot_is_top, keys);
                in_statements(&block.body, dot_is_top && *control == Control::If, keys);
                in_statements(&block.otherwise, dot_is_top, keys);
            }
            _ => {}
        }
    }
}

fn in_pipeline<'a>(pipeline: &'a Pipeline, dot_is_top: bool, keys: &mut BTreeSet<&'a str>) {
    for operand in pipeline.commands.iter().flatten() {
        let key = operand.fields.first().map(String::as_str);
        match &operand.term {
            Term::Dot if dot_is_top => keys.extend(key),
            Term::Variable(name) if name == "$" => keys.extend(key),
            Term::Group(inner) => in_pipeline(inner, dot_is_top, keys),
            _ => {}
        }
    }
}
