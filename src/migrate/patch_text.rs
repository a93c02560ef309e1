//! Writes the new form of a JSON patch operation into its text.

use super::convert::{self, Converted};
use super::rewrite::{Argument, NewValue, Parent, Rewrite, Source, borrowed};
use crate::tables::moves;
use crate::yaml::rewrite::Member;

/// The operations that go before a rewritten one.
pub fn parents(rewrite: &Rewrite) -> impl Iterator<Item = Member> {
    rewrite.parents.iter().map(|Parent { path, is_list }| {
        let value = match is_list {
            true => Member::list("value", Vec::new()),
            false => Member::map("value", Vec::new()),
        };
        Member::map(
            "",
            vec![
                Member::string("op", "add"),
                Member::string("path", path),
                value,
            ],
        )
    })
}

pub fn rewrite(operation: &mut Member, rewrite: &Rewrite) -> Converted {
    for (key, text) in [("op", &rewrite.op), ("path", &rewrite.path)] {
        if let Some(member) = operation.at_mut(&[key])
            && member.text() != Some(text)
        {
            member.set_text(text);
        }
    }
    match &rewrite.value {
        NewValue::Same | NewValue::Needless => {}
        NewValue::None => operation.remove(&["value"]),
        NewValue::Converted { kind, path } => {
            let path = borrowed(path);
            if let Some(value) = operation.at_mut(&["value"]) {
                convert::below(value, *kind, &path)?;
                if let Some(row) = moves::of_kind(*kind).covering(&path) {
                    convert::value(value, row.conversion)?;
                }
            }
        }
        NewValue::Argument(argument) => {
            let value = literal(argument).map(|item| Member::map("value", item));
            set_value(
                operation,
                value.unwrap_or_else(|| from_template(&template(argument, ""))),
            );
        }
        NewValue::Arguments(arguments) => {
            let item = |argument| Some(Member::map("", literal(argument)?));
            let value = match arguments.iter().map(item).collect() {
                Some(items) => Member::list("value", items),
                None => {
                    let items = arguments
                        .iter()
                        .map(|argument| format!("- {}", template(argument, "  ")));
                    from_template(&items.collect::<String>())
                }
            };
            set_value(operation, value);
        }
    }
    Ok(())
}

fn set_value(operation: &mut Member, value: Member) {
    let mut members = operation.members_mut().iter_mut();
    match members.find(|member| member.name.starts_with("value")) {
        Some(old) => {
            old.rename(&value.name);
            old.set_value(value);
        }
        None => operation.push(value),
    }
}

fn literal(argument: &Argument) -> Option<Vec<Member>> {
    let Source::Literal(value) = &argument.source else {
        return None;
    };
    Some(vec![
        Member::string("name", &argument.name),
        Member::string("value", value),
    ])
}

fn from_template(text: &str) -> Member {
    Member::map("valueFrom", vec![Member::string("template", text)])
}

/// One argument as a Go template. Its lines after the first start with `margin`.
fn template(argument: &Argument, margin: &str) -> String {
    let value = match &argument.source {
        Source::Literal(text) => {
            let quoted = serde_json::Value::from(text.as_str());
            match text.contains("{{") {
                true => format!(" {{{{ {quoted} | quote }}}}"),
                false => format!(" {quoted}"),
            }
        }
        Source::Variable(path) => format!(" {{{{ {} | quote }}}}", variable(path)),
        Source::Template(text) => {
            // A marker at either end would now trim the text around the template.
            let text = text.trim();
            let text = text
                .strip_prefix("{{-")
                .map_or(text.to_owned(), |rest| format!("{{{{{rest}"));
            let text = text
                .strip_suffix("-}}")
                .map_or(text.clone(), |rest| format!("{rest}}}}}"));
            match text.contains('\n') {
                true => text
                    .lines()
                    .map(|line| format!("\n{margin}  {line}"))
                    .collect(),
                false => format!(" {text}"),
            }
        }
    };
    format!("name: {}\n{margin}value:{value}\n", argument.name)
}

/// The expression that reads a variable's path, such as `dns.servers[0]`.
fn variable(path: &str) -> String {
    if path
        .chars()
        .all(|c| c.is_ascii_alphanumeric() || c == '.' || c == '_')
    {
        return format!(".{path}");
    }
    let step = |key: &str| match key.strip_suffix(']') {
        Some(position) => format!(" {position}"),
        None => format!(" \"{key}\""),
    };
    format!(
        "index .{}",
        path.split(['.', '[']).map(step).collect::<String>()
    )
}
