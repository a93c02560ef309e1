//! The functions that Helm adds to sprig's, or replaces.

mod emit;
mod scalar;

use std::rc::Rc;
use std::sync::LazyLock;

use super::convert::{Conversion, Placeholders};
use super::format::json;
use super::function::Reads::{Content, Copies, Surface};
use super::function::{Function, function, not_followed};
use super::traced::Traced;
use super::value::{Attachment, Form, Map, Returned, Trace, Value, beyond, stops, unknown};
use super::work::{Dialect, Work};
use super::{builtins, sprig};
use crate::grammar::placeholder::Variables;
use crate::source::{FileId, Provenance, SourceMap, Span};
use crate::yaml::{self, Node, ProblemKind};
pub use emit::to_yaml;

/// These read the clock or a source of random text, or are not followed.
const UNKNOWN: &str = "\
    date dateInZone dateModify date_in_zone date_modify fromToml getHostByName htmlDate htmlDateInZone \
    mustToToml now randAlpha randAlphaNum randAscii randBytes randNumeric toToml toYamlPretty uuidv4";

static FUNCTIONS: &[Function] = &[
    // The run sees to these two.
    function("include", "sa", Copies, |_, _| unknown()),
    function("tpl", "sa", Copies, |_, _| unknown()),
    function("fail", "s", Copies, |args, work| match work.dialect {
        Dialect::Helm {
            lacks_values: true, ..
        } => Ok("".into()),
        _ => refuse(&args[0], work),
    }),
    function("required", "aa", Surface, |args, work| {
        let is_missing = args[1].is_nil() || args[1].form == Form::Text("".into());
        match work.dialect {
            _ if !is_missing => Ok(args[1].clone()),
            Dialect::Helm {
                lacks_values: true, ..
            } => unknown(),
            _ => refuse(&args[0], work),
        }
    }),
    function("lookup", "aaaa", Surface, |_, work| match work.dialect {
        Dialect::Helm {
            sees_cluster: false,
            ..
        } => Ok(Map::default().into()),
        _ => unknown(),
    }),
    function("toYaml", "a", Copies, |args, work| to_yaml(&args[0], work)),
    function("mustToYaml", "a", Copies, |args, work| {
        to_yaml(&args[0], work)
    }),
    function("toJson", "a", Copies, |args, _| {
        Ok(json(&args[0], None, true))
    }),
    function("fromYaml", "s", Copies, |args, work| {
        read(&args[0], false, work)
    }),
    function("fromYamlArray", "s", Copies, |args, work| {
        read(&args[0], true, work)
    }),
    function("fromJson", "s", Copies, |args, work| {
        read_json(&args[0], false, work)
    }),
    function("fromJsonArray", "s", Copies, |args, work| {
        read_json(&args[0], true, work)
    }),
    function("mustFromJson", "s", Content, sprig::from_json),
];

pub fn find(name: &str) -> Option<&'static Function> {
    static NOT_FOLLOWED: LazyLock<Vec<Function>> =
        LazyLock::new(|| UNKNOWN.split(' ').map(not_followed).collect());
    let mut own = FUNCTIONS.iter().chain(&*NOT_FOLLOWED);
    own.find(|function| function.name == name)
        .or_else(|| sprig::find(name))
        .or_else(|| builtins::find(name))
}

/// The content of one of a chart's files.
pub fn attached(file: &Attachment) -> Value {
    let Some(text) = &file.text else {
        return Value::unknown(&file.name);
    };
    let mut map = SourceMap::default();
    let whole = Span::new(file.file, 0, text.len());
    map.push(text.len(), Provenance::literal(whole));
    Value::new(Form::Text(text.clone())).with_trace(Trace::Spliced(Rc::new(map)))
}

/// Stops with the chart's own words. Whatever in them came from a value is left out, since it may be a credential.
fn refuse(message: &Value, work: &mut Work) -> Returned {
    let mut traced = Traced::default();
    message.copy_part(0..message.text().len(), &mut traced, None);
    let mut words = String::new();
    for (part, provenance) in traced.map().within(0..traced.as_str().len()) {
        match provenance.value {
            None => words += &traced.as_str()[part],
            Some(_) if words.ends_with('…') => {}
            Some(_) => words.push('…'),
        }
    }
    work.was_refused = true;
    stops(words.split_whitespace().collect::<Vec<_>>().join(" "))
}

fn read_json(text: &Value, wants_list: bool, work: &mut Work) -> Returned {
    if !text.is_unknown() && serde_json::from_str::<serde::de::IgnoredAny>(text.text()).is_err() {
        return Ok(unreadable(wants_list));
    }
    read(text, wants_list, work)
}

/// Each value leads back to where its text came from.
fn read(text: &Value, wants_list: bool, work: &mut Work) -> Returned {
    work.take(text.text().len() / 16)?;
    let stream = yaml::parse_with_holes(text.text(), FileId::default(), &Variables::new());
    let first = stream.documents.first();
    let end = first.map_or(u32::MAX, |document| document.extent.end);
    let mut problems = stream.problems.iter();
    let problem = problems.find(|it| it.kind != ProblemKind::DroppedText && it.span.start < end);
    let root = match (first, problem) {
        (_, Some(problem)) if problem.kind == ProblemKind::Limit => return beyond("such a text"),
        (_, Some(_)) if text.is_unknown() => return unknown(),
        (_, Some(_)) => return Ok(unreadable(wants_list)),
        (Some(document), _)
            if document.partial || document.root.is_unknown() && text.is_unknown() =>
        {
            return unknown();
        }
        (Some(document), _) => &document.root,
        (None, _) if text.is_unknown() => return unknown(),
        (None, _) if wants_list => return Ok([].into_iter().collect()),
        (None, _) => return Ok(Map::default().into()),
    };
    if (wants_list && !root.is_list()) || (!wants_list && !root.is_map()) {
        return Ok(unreadable(wants_list));
    }
    work.allocate(root.size() * 3 * size_of::<Value>())?;
    let conversion = Conversion {
        placeholders: Placeholders::Text,
        trace: &|span| text.trace.of_part(span.range()),
    };
    let mut root = root.clone();
    end_as_written(&mut root, text.text());
    Ok(conversion.value(&root).with_trace(Trace::None))
}

/// kubectl's reader adds a last line break, and Helm's here does not. A block that ends the text shows it.
fn end_as_written(node: &mut Node, text: &str) {
    if text.ends_with('\n') || (node.span.end as usize) < text.trim_end().len() {
        return;
    }
    let is_block = text
        .get(node.span.range().start..)
        .is_some_and(|it| it.starts_with(['|', '>']));
    let last_line = text.rsplit('\n').next().unwrap_or_default();
    if let yaml::Value::String(own) | yaml::Value::Unknown(own) = &mut node.value {
        if is_block && !last_line.trim().is_empty() {
            *own = own.strip_suffix('\n').unwrap_or(own).into();
        }
    } else if let Some(last) = node.items_mut().last_mut() {
        end_as_written(last, text);
    } else if let Some(last) = node.entries_mut().last() {
        end_as_written(&mut last.value, text);
    }
}

/// Helm gives the parser's complaint in place of the data.
fn unreadable(wants_list: bool) -> Value {
    let complaint = Value::from("the text cannot be read");
    if wants_list {
        return [complaint].into_iter().collect();
    }
    let mut map = Map::default();
    map.insert("Error", complaint);
    map.into()
}
