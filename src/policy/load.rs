//! Reads and compiles policies and bindings. What the API server would refuse in one is a fault.

use std::rc::Rc;

use super::matching::{ResourceRule, Resources, Selector};
use super::spec::{Binding, Parameters, Policies, Policy, Validation};
use crate::cel::{self, Expr, Type, Variable};
use crate::grammar::selector::{OPERATORS, Requirement};
use crate::grammar::{names, spelling};
use crate::limits;
use crate::model::{Field, Object, RuleId, Severity};
use crate::scope::Unit;
use crate::source::Span;

pub(super) const GROUP: &str = "admissionregistration.k8s.io";
pub(super) const POLICY: &str = "ValidatingAdmissionPolicy";
pub(super) const BINDING: &str = "ValidatingAdmissionPolicyBinding";

pub struct Fault {
    pub span: Span,
    pub message: String,
}

type Loaded<T> = Result<T, Fault>;

fn fault<T>(field: Field, message: impl Into<String>) -> Loaded<T> {
    Err(Fault {
        span: field.span(),
        message: message.into(),
    })
}

pub fn load(objects: Vec<Object>) -> Loaded<Policies> {
    let (own, beside): (Vec<_>, Vec<_>) = objects
        .into_iter()
        .partition(|object| object.group == GROUP);
    let mut list: Vec<Policy> = Vec::new();
    for object in own.iter().filter(|object| object.kind_name == POLICY) {
        let policy = policy(object)?;
        if list.iter().any(|known| known.name == policy.name) {
            return fault(
                object.metadata().get("name"),
                format!("there are two policies called `{}`", policy.name),
            );
        }
        list.push(policy);
    }
    for object in own.iter().filter(|object| object.kind_name == BINDING) {
        let named = object.spec().get("policyName");
        let name = required(named)?;
        match list.iter().position(|policy| policy.name == name) {
            Some(position) => {
                let binding = binding(object.spec(), &list[position])?;
                list[position].bindings.push(binding);
            }
            None => {
                let help = spelling::suggest(name, list.iter().map(|policy| policy.name.as_str()));
                return fault(named, format!("no policy is called `{name}`; {help}"));
            }
        }
    }
    for policy in list.iter_mut().filter(|policy| policy.bindings.is_empty()) {
        let parameters = if policy.parameter_type.is_some() {
            Parameters::Unknown
        } else {
            Parameters::None
        };
        policy.bindings.push(Binding {
            resources: Resources::default(),
            parameters,
            may_lack_parameters: false,
            severity: Severity::Error,
        });
    }
    Ok(Policies {
        list,
        beside: Unit::new(beside, true),
    })
}

fn policy(object: &Object) -> Loaded<Policy> {
    let (spec, named) = (object.spec(), object.metadata().get("name"));
    only(
        spec,
        &[
            "auditAnnotations",
            "failurePolicy",
            "matchConditions",
            "matchConstraints",
            "paramKind",
            "validations",
            "variables",
        ],
    )?;
    let name = required(named)?;
    if !names::is_dns_name(name) {
        return fault(
            named,
            format!("this is not a valid name; {}", names::DNS_NAME_HELP),
        );
    }
    let constraints = resources(spec.get("matchConstraints"))?;
    if constraints.rules.is_empty() {
        return fault(
            spec.at("matchConstraints.resourceRules"),
            "a policy needs `matchConstraints.resourceRules`",
        );
    }
    let parameters = spec.get("paramKind");
    let parameter_type = match parameters.node() {
        Ok(_) => Some((
            required(parameters.get("apiVersion"))?.to_owned(),
            required(parameters.get("kind"))?.to_owned(),
        )),
        Err(_) => None,
    };
    let mut compiler = Compiler {
        has_parameters: parameter_type.is_some(),
        variables: Vec::new(),
    };
    // A match condition is compiled before the variables, which it cannot read.
    let mut conditions = Vec::new();
    for condition in items(spec.get("matchConditions"), &["expression", "name"])? {
        conditions.push(
            compiler
                .compile(condition.get("expression"), Some("bool"))?
                .0,
        );
    }
    let mut variables = Vec::new();
    for variable in items(spec.get("variables"), &["expression", "name"])? {
        let name = required(variable.get("name"))?;
        let (expression, kind) = compiler.compile(variable.get("expression"), None)?;
        compiler.variables.push((name, kind));
        variables.push(Variable {
            name: name.to_owned(),
            expression,
        });
    }
    let validations = items(
        spec.get("validations"),
        &["expression", "message", "messageExpression", "reason"],
    )?;
    Ok(Policy {
        rule: RuleId::of_policy(name),
        name: name.to_owned(),
        constraints,
        parameter_type,
        conditions,
        variables,
        validations: validations
            .into_iter()
            .map(|validation| compiler.validation(validation))
            .collect::<Loaded<_>>()?,
        ignores_failures: choice(spec.get("failurePolicy"), &["Fail", "Ignore"])? == Some("Ignore"),
        bindings: Vec::new(),
    })
}

struct Compiler<'a> {
    has_parameters: bool,
    /// Those so far: a variable reads only the ones above it.
    variables: Vec<(&'a str, Type<'a>)>,
}

impl<'a> Compiler<'a> {
    fn validation(&self, field: Field) -> Loaded<Validation> {
        let (expression, dynamic) = (field.get("expression"), field.get("messageExpression"));
        let one_line = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
        Ok(Validation {
            text: one_line(required(expression)?),
            expression: self.compile(expression, Some("bool"))?.0,
            message: optional(field.get("message"))?.map(one_line),
            message_expression: match optional(dynamic)? {
                Some(_) => Some(self.compile(dynamic, Some("string"))?.0),
                None => None,
            },
        })
    }

    fn compile(&self, field: Field, wanted: Option<&str>) -> Loaded<(Expr, Type<'a>)> {
        let expression = match cel::parse(required(field)?) {
            Ok(expression) => expression,
            Err(cel::Fault::Refused(reason)) => return fault(field, format!("this {reason}")),
            Err(cel::Fault::TooLong) => {
                return fault(
                    field,
                    format!("this expression is longer than {} bytes", limits::CEL_BYTES),
                );
            }
        };
        let mut declarations = vec![
            ("object", Type::Dyn, None),
            ("oldObject", Type::Dyn, None),
            ("request", Type::Unseen, None),
            ("namespaceObject", Type::Unseen, None),
            ("authorizer", Type::Unseen, None),
            (
                "variables",
                Type::Record(Rc::from(&self.variables[..])),
                None,
            ),
        ];
        declarations.extend(self.has_parameters.then_some(("params", Type::Dyn, None)));
        let kind = match cel::check(&expression, &declarations) {
            Ok(checked) => checked.kind,
            Err(reason) => return fault(field, format!("this expression {reason}")),
        };
        match wanted {
            Some(wanted) if !kind.is_exactly(wanted) => fault(
                field,
                format!(
                    "this expression gives {kind}, where Kubernetes needs {wanted}; compare it, or wrap it in `{wanted}(…)`"
                ),
            ),
            _ => Ok((expression, kind)),
        }
    }
}

fn binding(spec: Field, policy: &Policy) -> Loaded<Binding> {
    only(
        spec,
        &[
            "matchResources",
            "paramRef",
            "policyName",
            "validationActions",
        ],
    )?;
    let actions = spec.get("validationActions");
    if !actions.node().is_ok_and(|node| !node.items().is_empty()) {
        return fault(actions, "a binding needs a list of `validationActions`");
    }
    let mut severity = Severity::Warning;
    for action in actions.items() {
        if choice(action, &["Audit", "Deny", "Warn"])? == Some("Deny") {
            severity = Severity::Error;
        }
    }
    let reference = spec.get("paramRef");
    only(
        reference,
        &["name", "namespace", "parameterNotFoundAction", "selector"],
    )?;
    let namespace = optional(reference.get("namespace"))?.map(str::to_owned);
    let parameters = match optional(reference.get("name"))? {
        _ if policy.parameter_type.is_none() || reference.node().is_err() => Parameters::None,
        Some(name) => Parameters::Named {
            name: name.to_owned(),
            namespace,
        },
        None => Parameters::Selected {
            selector: selector(reference.get("selector"))?,
            namespace,
        },
    };
    Ok(Binding {
        resources: resources(spec.get("matchResources"))?,
        parameters,
        may_lack_parameters: choice(reference.get("parameterNotFoundAction"), &["Allow", "Deny"])?
            == Some("Allow"),
        severity,
    })
}

fn resources(field: Field) -> Loaded<Resources> {
    only(
        field,
        &[
            "excludeResourceRules",
            "matchPolicy",
            "namespaceSelector",
            "objectSelector",
            "resourceRules",
        ],
    )?;
    let rules = |key| {
        let keys = [
            "apiGroups",
            "apiVersions",
            "operations",
            "resourceNames",
            "resources",
            "scope",
        ];
        items(field.get(key), &keys)?
            .into_iter()
            .map(resource_rule)
            .collect::<Loaded<Vec<_>>>()
    };
    Ok(Resources {
        rules: rules("resourceRules")?,
        excluded: rules("excludeResourceRules")?,
        is_exact: choice(field.get("matchPolicy"), &["Equivalent", "Exact"])? == Some("Exact"),
        objects: selector(field.get("objectSelector"))?,
        namespaces: selector(field.get("namespaceSelector"))?,
    })
}

fn resource_rule(field: Field) -> Loaded<ResourceRule> {
    let needed = |key| match texts(field.get(key))? {
        entries if entries.is_empty() => {
            fault(field.get(key), format!("a resource rule needs `{key}`"))
        }
        entries => Ok(entries),
    };
    for operation in field.get("operations").items() {
        choice(operation, &["*", "CONNECT", "CREATE", "DELETE", "UPDATE"])?;
    }
    let scope = choice(field.get("scope"), &["*", "Cluster", "Namespaced"])?;
    Ok(ResourceRule {
        groups: needed("apiGroups")?,
        versions: needed("apiVersions")?,
        resources: needed("resources")?,
        operations: needed("operations")?,
        names: texts(field.get("resourceNames"))?,
        is_cluster_scoped: scope
            .filter(|scope| *scope != "*")
            .map(|scope| scope == "Cluster"),
    })
}

fn selector(field: Field) -> Loaded<Selector> {
    only(field, &["matchExpressions", "matchLabels"])?;
    let mut requirements = Vec::new();
    for label in field.get("matchLabels").entries() {
        requirements.push(Requirement::pair(
            label.name(),
            optional(label)?.unwrap_or_default(),
        ));
    }
    for term in items(
        field.get("matchExpressions"),
        &["key", "operator", "values"],
    )? {
        let operator = choice(term.get("operator"), &OPERATORS)?.unwrap_or_default();
        let (key, values) = (required(term.get("key"))?, texts(term.get("values"))?);
        let Some(requirement) = Requirement::expression(key, operator, values) else {
            return fault(
                term,
                "a term needs `In` or `NotIn` with values, or `Exists` or `DoesNotExist` with none",
            );
        };
        requirements.push(requirement);
    }
    Ok(Selector(requirements))
}

/// A misspelt key would switch a part of the policy off in silence.
fn only(map: Field, keys: &[&str]) -> Loaded<()> {
    if map.node().is_ok_and(|node| !node.is_map()) {
        return fault(map, "this must be a map");
    }
    match map.entries().find(|entry| !keys.contains(&entry.name())) {
        Some(stray) => {
            let help = spelling::suggest(stray.name(), keys.iter().copied());
            fault(
                stray.key(),
                format!("there is no field `{}` here; {help}", stray.name()),
            )
        }
        None => Ok(()),
    }
}

fn list(field: Field) -> Loaded<Vec<Field>> {
    match field.node() {
        Ok(node) if !node.is_list() => fault(field, format!("`{}` must be a list", field.name())),
        _ => Ok(field.items().collect()),
    }
}

/// The items of a list of maps with these keys.
fn items<'a>(field: Field<'a>, keys: &[&str]) -> Loaded<Vec<Field<'a>>> {
    list(field)?
        .into_iter()
        .map(|item| only(item, keys).map(|()| item))
        .collect()
}

fn texts(field: Field) -> Loaded<Vec<String>> {
    list(field)?
        .into_iter()
        .map(|item| Ok(optional(item)?.unwrap_or_default().to_owned()))
        .collect()
}

fn optional(field: Field<'_>) -> Loaded<Option<&str>> {
    match (field.node(), field.text()) {
        (Ok(_), Ok(text)) => Ok(Some(text)),
        (Ok(_), Err(_)) => fault(field, "this must be a string"),
        (Err(_), _) => Ok(None),
    }
}

fn required(field: Field<'_>) -> Loaded<&str> {
    match optional(field)? {
        Some(text) if !text.trim().is_empty() => Ok(text),
        _ => fault(field, format!("`{}` is missing", field.name())),
    }
}

fn choice<'a>(field: Field<'a>, choices: &[&str]) -> Loaded<Option<&'a str>> {
    match optional(field)? {
        Some(text) if !choices.contains(&text) => fault(
            field,
            format!(
                "this cannot be `{text}`; {}",
                spelling::suggest(text, choices.iter().copied())
            ),
        ),
        text => Ok(text),
    }
}
