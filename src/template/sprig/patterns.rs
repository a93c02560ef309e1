//! sprig's regular expressions.

use std::rc::Rc;

use regex::{NoExpand, Regex};

use super::numbers::integer;
use super::strings::most;
use crate::grammar::go_regex::{self, Fault};
use crate::template::function::Reads::Content;
use crate::template::function::{Function, function};
use crate::template::value::{Returned, Value, beyond, stops};
use crate::template::work::Work;

/// What compiling a regular expression counts as: steps, and the memory that it then holds.
const REGEX_STEPS: usize = 100;
const REGEX_BYTES: usize = 16 << 10;

pub static FUNCTIONS: &[Function] = &[
    function("regexQuoteMeta", "s", Content, |args, _| {
        Ok(quote_meta(args[0].text()).into())
    }),
    function("regexMatch", "ss", Content, |args, work| {
        match regex(&args[0], work) {
            Ok(pattern) => Ok(pattern.is_match(args[1].text()).into()),
            Err(_) if go_regex::syntax_fault(args[0].text()).is_some() => Ok(false.into()),
            Err(failure) => Err(failure),
        }
    }),
    function("regexFind", "ss", Content, |args, work| {
        Ok(regex(&args[0], work)?
            .find(args[1].text())
            .map_or("", |found| found.as_str())
            .into())
    }),
    function("regexFindAll", "ssi", Content, |args, work| {
        let pattern = regex_for_each_match(args, work)?;
        Ok(pattern
            .find_iter(args[1].text())
            .take(most(integer(&args[2])))
            .map(|found| args[1].part(found.as_str()))
            .collect())
    }),
    function("regexSplit", "ssi", Content, |args, work| {
        let pattern = regex_for_each_match(args, work)?;
        if pattern
            .find_iter(args[1].text())
            .any(|found| found.is_empty())
        {
            return beyond("`regexSplit` at an empty match");
        }
        Ok(pattern
            .splitn(args[1].text(), most(integer(&args[2])))
            .map(|piece| args[1].part(piece))
            .collect())
    }),
    function("regexReplaceAll", "sss", Content, |args, work| {
        Ok(regex_to_replace(args, work)?
            .replace_all(args[1].text(), args[2].text())
            .as_ref()
            .into())
    }),
    function("regexReplaceAllLiteral", "sss", Content, |args, work| {
        Ok(regex_to_replace(args, work)?
            .replace_all(args[1].text(), NoExpand(args[2].text()))
            .as_ref()
            .into())
    }),
];

fn quote_meta(text: &str) -> String {
    let mut out = String::new();
    for character in text.chars() {
        if r"\.+*?()|[]{}^$".contains(character) {
            out.push('\\');
        }
        out.push(character);
    }
    out
}

fn regex(pattern: &Value, work: &mut Work) -> Returned<Rc<Regex>> {
    if let Some(compiled) = work.patterns.get(pattern.text()) {
        return Ok(compiled.clone());
    }
    work.take(REGEX_STEPS)?;
    work.allocate(REGEX_BYTES)?;
    match go_regex::compile(pattern.text()) {
        Ok(regex) => Ok(work
            .patterns
            .entry(pattern.text().into())
            .or_insert(Rc::new(regex))
            .clone()),
        Err(Fault::Invalid(_)) if pattern.origin().is_some() => {
            stops("the regular expression in a value is not valid")
        }
        Err(Fault::Invalid(fault)) => stops(format!("its regular expression has {fault}")),
        Err(Fault::Beyond) => beyond("its regular expression"),
    }
}

/// The first argument as a pattern, once its matches in the second are paid for.
fn regex_for_each_match(args: &[Value], work: &mut Work) -> Returned<Rc<Regex>> {
    let pattern = regex(&args[0], work)?;
    for _ in pattern.find_iter(args[1].text()) {
        work.take(1)?;
    }
    Ok(pattern)
}

fn regex_to_replace(args: &[Value], work: &mut Work) -> Returned<Rc<Regex>> {
    let pattern = regex_for_each_match(args, work)?;
    let (whole, new) = (args[1].text(), args[2].text());
    work.make_text(
        pattern.find_iter(whole).count() * new.len() + whole.len() * new.matches('$').count(),
    )?;
    Ok(pattern)
}
