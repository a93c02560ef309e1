//! A chart's `values.schema.json`. A `$ref` is never fetched, and no message shows a value.

use std::borrow::Cow;
use std::sync::OnceLock;

use boon::{Compiler, ErrorKind as Kind, SchemaIndex, Schemas, SchemeUrlLoader, ValidationError};
use serde_json::Value as Json;

use super::schema_cost::Cost;
use crate::grammar::pointer;
use crate::grammar::spelling::alternatives;
use crate::model::{File, Finding, Message, RuleId, Severity};
use crate::source::Span;
use crate::template::{Form, Value};

const MOST_ERRORS: usize = 20;
/// Where Helm takes the schema to be.
const LOCATION: &str = "file:///values.schema.json";

pub struct Schema {
    text: Box<str>,
    /// `None` if it cannot be used, as with a `$ref` to another file.
    validator: OnceLock<Option<Validator>>,
}

struct Validator {
    schemas: Schemas,
    root: SchemaIndex,
    cost: Cost,
}

impl Schema {
    pub fn new(file: &File) -> Self {
        Self {
            text: file.text.as_str().into(),
            validator: OnceLock::new(),
        }
    }

    pub fn mentions(&self, key: &str) -> bool {
        self.text.contains(&format!("\"{key}\""))
    }

    fn validator(&self) -> Option<&Validator> {
        let compile = || {
            let json: Json = serde_json::from_str(&self.text).ok()?;
            let cost = Cost::of(&json).filter(|cost| cost.allows(&Json::Null))?;
            let (mut compiler, mut schemas) = (Compiler::new(), Schemas::new());
            // With no scheme registered, nothing can be loaded.
            compiler.use_loader(Box::new(SchemeUrlLoader::new()));
            compiler.add_resource(LOCATION, json).ok()?;
            let root = compiler.compile(LOCATION, &mut schemas).ok()?;
            Some(Validator {
                schemas,
                root,
                cost,
            })
        };
        self.validator.get_or_init(compile).as_ref()
    }

    /// What Helm refuses in the values; `None` if the schema cannot be used. `request` is the release.
    pub fn faults(&self, values: &Value, request: Span) -> Option<Vec<Finding>> {
        let json = to_json(values);
        let validator = self.validator().filter(|it| it.cost.allows(&json))?;
        let Err(error) = validator.schemas.validate(&json, validator.root) else {
            return Some(Vec::new());
        };
        let mut causes = Vec::new();
        add_causes(&error, &mut causes);
        // The keys of a part that fails count as unevaluated too, though the schema has them.
        let is_refused_key = |cause: &&ValidationError| matches!(cause.kind, Kind::FalseSchema);
        if !causes.iter().all(is_refused_key) {
            causes.retain(|cause| !is_refused_key(cause));
        }
        let findings = causes.iter().flat_map(|it| findings(it, values, request));
        Some(findings.collect())
    }
}

/// The errors that each break the schema by themselves.
fn add_causes<'e>(error: &'e ValidationError, causes: &mut Vec<&'e ValidationError<'e, 'e>>) {
    match error.kind {
        Kind::Group | Kind::Schema { .. } | Kind::Reference { .. } | Kind::AllOf => {
            for cause in &error.causes {
                add_causes(cause, causes);
            }
        }
        // Helm's releases differ in what they take for a format.
        Kind::Format { .. } | Kind::RefCycle { .. } => {}
        _ if causes.len() < MOST_ERRORS => causes.push(error),
        _ => {}
    }
}

fn to_json(value: &Value) -> Json {
    match &value.form {
        Form::Bool(flag) => (*flag).into(),
        Form::Int(number) | Form::Int64(number) => (*number).into(),
        Form::Float(number) if number.fract() == 0.0 && number.abs() < 9e18 => {
            (*number as i64).into()
        }
        Form::Float(number) => (*number).into(),
        Form::Text(text) | Form::Vague { text, .. } => text.as_str().into(),
        Form::List(items) => items.iter().map(to_json).collect(),
        Form::Map(map) => (map.borrow().entries.iter())
            .map(|(key, slot)| (key.to_string(), to_json(&slot.value)))
            .collect(),
        _ => Json::Null,
    }
}

/// Whether the real value may be another.
fn is_uncertain(value: &Value) -> bool {
    match &value.form {
        Form::List(items) => items.iter().any(is_uncertain),
        Form::Map(map) => {
            let map = map.borrow();
            map.is_open() || map.entries.values().any(|slot| is_uncertain(&slot.value))
        }
        _ => value.is_unknown() || value.text().contains("${"),
    }
}

fn findings(error: &ValidationError, values: &Value, request: Span) -> Vec<Finding> {
    let (mut value, mut path, mut last_key) = (values.clone(), String::new(), None);
    for key in pointer::keys_of(&error.instance_location.to_string()) {
        last_key = key_span(&value, &key);
        let child = match &value.form {
            Form::List(items) => key
                .parse()
                .ok()
                .and_then(|at: usize| items.get(at).cloned()),
            Form::Map(map) => map.borrow().peek(&key),
            _ => None,
        };
        value = child.unwrap_or(Value::NIL);
        path += &format!("{key}.");
    }
    let place = value.trace.origin().unwrap_or(request);
    let finding = |span: Span, code: &str, fault: String, help: &str| {
        let message = Message::of_fault(code, fault, help).so("Helm refuses the values");
        Finding::at_span(RuleId::HELM_VALUES, Severity::Error, span, message)
    };
    let extra = |written: Option<Span>, name: &str| {
        let fault = format!("the chart's schema has no `{name}`");
        let help = "correct the key, or delete it";
        finding(written.unwrap_or(place), "extra-key", fault, help)
    };
    let map = value.as_map().map(|map| map.borrow());
    match (&error.kind, &map) {
        (Kind::AdditionalProperties { got }, _) => {
            let of_key = |key: &Cow<str>| extra(key_span(&value, key), &format!("{path}{key}"));
            got.iter().map(of_key).collect()
        }
        // As for a key that `unevaluatedProperties` refuses.
        (Kind::FalseSchema, _) if last_key.is_some() => {
            vec![extra(last_key, path.trim_end_matches('.'))]
        }
        (Kind::Required { want }, Some(map)) if !map.is_open() => {
            let missing = |key: &&str| {
                let null = map.absent(key, Form::Nil).trace.origin();
                let fault = format!("the chart's schema requires `{path}{key}`");
                finding(
                    null.unwrap_or(place),
                    "missing-key",
                    fault,
                    "give it a value",
                )
            };
            want.iter().map(missing).collect()
        }
        _ if is_uncertain(&value) => Vec::new(),
        (kind, _) => {
            let name = Some(path.trim_end_matches('.')).filter(|it| !it.is_empty());
            let fault = format!(
                "the chart's schema wants `{}` {}",
                name.unwrap_or(".Values"),
                demand(kind)
            );
            vec![finding(
                place,
                "schema",
                fault,
                "see the chart's values.schema.json",
            )]
        }
    }
}

fn key_span(map: &Value, key: &str) -> Option<Span> {
    map.as_map()?.borrow().entries.get(key)?.key.origin()
}

/// What the schema asks for, in words that hold nothing of the value.
fn demand(kind: &Kind) -> String {
    match kind {
        Kind::Type { want, .. } => match Vec::from_iter(want.iter())[..] {
            [only] => format!("to be of type {only}"),
            _ => "to be of another type".into(),
        },
        Kind::Minimum { want, .. } => format!("to be at least {want}"),
        Kind::Maximum { want, .. } => format!("to be at most {want}"),
        Kind::ExclusiveMinimum { want, .. } => format!("to be more than {want}"),
        Kind::ExclusiveMaximum { want, .. } => format!("to be less than {want}"),
        Kind::MinLength { want, .. }
        | Kind::MinItems { want, .. }
        | Kind::MinProperties { want, .. } => {
            format!("to have a length of at least {want}")
        }
        Kind::MaxLength { want, .. }
        | Kind::MaxItems { want, .. }
        | Kind::MaxProperties { want, .. } => {
            format!("to have a length of at most {want}")
        }
        Kind::Pattern { want, .. } => format!("to match `{want}`"),
        Kind::Enum { want } => {
            let spelt = |it: &Json| it.as_str().map_or_else(|| it.to_string(), str::to_owned);
            let options: Vec<String> = want.iter().map(spelt).collect();
            format!("to be {}", alternatives(options.iter().map(String::as_str)))
        }
        _ => "to have another form".into(),
    }
}
