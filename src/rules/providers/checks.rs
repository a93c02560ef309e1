//! Carries out the rows of a provider's table that check one object.

use rustc_hash::FxHashMap;

use super::place::BuiltIn;
use super::site::{Site, Term, Test};
use crate::grammar::spelling::alternatives;
use crate::model::{Doubt, Field, Object, Outcome, Read, Skip, any, each};
use crate::rules::Context;
use crate::schema;
use crate::tables::providers::{Effect, Row, Verb};

/// What a row finds wrong.
struct Fault<'a> {
    field: Field<'a>,
    text: String,
    help: String,
    other: Option<Field<'a>>,
}

type Check = for<'a> fn(&Row, Site<'a>) -> Read<Option<Fault<'a>>>;

pub fn rows(object: &Object, cx: &mut Context) -> Outcome {
    let built_in = BuiltIn::of(object, cx)?;
    let awaits_patches = built_in.awaits_patches(cx);
    each(built_in.rows(), |row| {
        let (code, check): (&str, Check) = match row.verb {
            _ if awaits_patches && row.effect != Effect::Refused => return Ok(()),
            Verb::Needs => ("needs", needs),
            Verb::Forbids => ("forbids", forbids),
            Verb::AtMostOne => ("at-most-one", at_most_one),
            Verb::Value => ("value", value),
            Verb::Lacks => ("lacks", lacks),
            Verb::Unique => ("unique", unique),
            Verb::Sorted => ("sorted", sorted),
            Verb::Ordered => ("ordered", ordered),
            Verb::Local => ("local", local),
            _ => return Ok(()),
        };
        each(built_in.places(row), |place| {
            let site = Site::new(built_in, place);
            if !site.meets(&row.conditions)? {
                return Ok(());
            }
            let fault = check(row, site)?.ok_or(Skip::Absent)?;
            let text = fault.text + &circumstances(row);
            let was_admitted = row.is_checked_once && built_in.is_past_creation(row.effect, cx);
            cx.report(
                &built_in.meeting(row.effect),
                code,
                fault.field,
                text,
                fault.help,
            )
            .related_if(fault.other, "the other one")
            .with_doubt(built_in.doubt_about(row))
            .doubt_if(was_admitted, Doubt::CheckedOnCreate);
            Ok(())
        })
    })
}

/// The first condition is the reason for a row; any others only narrow it.
fn circumstances(row: &Row) -> String {
    match row.conditions.first().map(|text| Term::parse(text)) {
        Some(term) if term.path != "." && !(term.is_negated && term.is_from_base) => {
            format!(" while {}", term.statement(true))
        }
        _ => String::new(),
    }
}

fn terms(row: &Row) -> impl Iterator<Item = Term> + Clone {
    row.operands.iter().map(|text| Term::parse(text))
}

fn needs<'a>(row: &Row, site: Site<'a>) -> Read<Option<Fault<'a>>> {
    if any(terms(row).map(|term| site.holds(term)))? {
        return Ok(None);
    }
    let first = Term::parse(row.operands[0]);
    let names = alternatives(terms(row).map(|term| term.path));
    let (text, help) = match first.test {
        _ if row.operands.len() > 1 => (
            format!("none of {names} is set"),
            "set one of them".to_owned(),
        ),
        Test::OneOf(choices) => {
            let help = format!("set {names} to {}", alternatives(choices.split('|')));
            (first.statement(false), help)
        }
        _ => (first.statement(false), format!("set {names}")),
    };
    Ok(Some(Fault {
        field: site.field(first),
        text,
        help,
        other: None,
    }))
}

/// The row's terms that are known to hold.
fn holding(row: &Row, site: Site) -> Vec<Term> {
    terms(row)
        .filter(|&term| site.holds(term) == Ok(true))
        .collect()
}

fn forbids<'a>(row: &Row, site: Site<'a>) -> Read<Option<Fault<'a>>> {
    let Some(&term) = holding(row, site).first() else {
        return Ok(None);
    };
    let field = site.field(term);
    let mut text = term.statement(true);
    if row.conditions.is_empty() {
        text += &format!(" in this {}", field.object.kind_name);
    }
    let help = match term.test {
        Test::OneOf(_) => format!("give `{}` another value", term.path),
        _ => format!("delete `{}`", term.path),
    };
    Ok(Some(Fault {
        field,
        text,
        help,
        other: None,
    }))
}

fn at_most_one<'a>(row: &Row, site: Site<'a>) -> Read<Option<Fault<'a>>> {
    let [first, second, ..] = holding(row, site)[..] else {
        return Ok(None);
    };
    Ok(Some(Fault {
        field: site.field(second),
        text: format!("`{}` and `{}` are both set", first.path, second.path),
        help: "keep one of the two".to_owned(),
        other: Some(site.field(first)),
    }))
}

fn value<'a>(row: &Row, site: Site<'a>) -> Read<Option<Fault<'a>>> {
    let field = site.place.field;
    // Go cannot tell an empty string from a missing one.
    if site.place.value()?.is_empty() {
        return Ok(None);
    }
    let violation = schema::check(field, row.shape(), None).into_iter().next();
    Ok(violation.map(|violation| Fault {
        field,
        text: violation.fault,
        help: violation.help,
        other: None,
    }))
}

fn lacks<'a>(row: &Row, site: Site<'a>) -> Read<Option<Fault<'a>>> {
    let (field, text) = (site.place.field, site.place.value()?);
    let found = row.operands.iter().find(|word| text.contains(**word));
    Ok(found.map(|word| Fault {
        field,
        text: format!("`{}` has `{word}` in it", field.name()),
        help: format!(
            "write it without {}",
            alternatives(row.operands.iter().copied())
        ),
        other: None,
    }))
}

fn unique<'a>(row: &Row, site: Site<'a>) -> Read<Option<Fault<'a>>> {
    let (list, key) = (site.place.field, row.operands[0]);
    let mut seen = FxHashMap::default();
    for field in list.items().map(|item| item.get(key)) {
        if let Ok(text) = field.text()
            && let Some(first) = seen.insert(text, field)
        {
            return Ok(Some(Fault {
                field,
                text: format!("two items of `{}` have the same `{key}`", list.name()),
                help: format!("give each its own `{key}`"),
                other: Some(first),
            }));
        }
    }
    Ok(None)
}

fn sorted<'a>(row: &Row, site: Site<'a>) -> Read<Option<Fault<'a>>> {
    let (list, key) = (site.place.field, row.operands[0]);
    let names: Vec<&str> = list
        .items()
        .map(|item| item.get(key).str())
        .collect::<Read<_>>()?;
    if names.is_sorted() {
        return Ok(None);
    }
    Ok(Some(Fault {
        field: list,
        text: format!("`{}` is not sorted by `{key}`", list.name()),
        help: "put the items in alphabetical order".to_owned(),
        other: None,
    }))
}

fn ordered<'a>(row: &Row, site: Site<'a>) -> Read<Option<Fault<'a>>> {
    let [low, high] = [0, 1].map(|at| site.place.field.get(row.operands[at]));
    if low.int()? <= high.int()? {
        return Ok(None);
    }
    Ok(Some(Fault {
        field: high,
        text: format!("`{}` is below `{}`", high.name(), low.name()),
        help: format!("use at least {}", low.int()?),
        other: Some(low),
    }))
}

fn local<'a>(_: &Row, site: Site<'a>) -> Read<Option<Fault<'a>>> {
    let field = site.place.field.get("namespace");
    let own = field.object.metadata().get("namespace");
    if field.filled()? == own.filled()? {
        return Ok(None);
    }
    Ok(Some(Fault {
        field,
        text: format!("`{}` names another namespace", site.place.field.name()),
        help: format!(
            "move the target into `{}`, and delete `namespace`",
            own.str()?
        ),
        other: None,
    }))
}
