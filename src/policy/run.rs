//! Runs the policies on one request.

use super::admitted::{self, Request};
use super::matching::is_cluster_scoped;
use super::spec::{Binding, Parameters, Policies, Policy, Validation};
use crate::cel::{Evaluator, Stop, Value, Work};
use crate::limits;
use crate::model::{
    Doubt, Field, Finding, Kind, Message, Object, ObjectName, Origin, Read, RuleId, Severity,
};
use crate::scope::{Key, Unit};

/// The server falls back on `message` past this.
const LONGEST_MESSAGE: usize = 5 << 10;

/// What the policies need of the run that they are part of.
pub struct Lookups<'a> {
    /// The objects that are applied with the one in hand.
    pub unit: &'a Unit,
    pub is_on: &'a dyn Fn(RuleId) -> bool,
}

impl Policies {
    pub fn check(&self, request: &Request, lookups: &Lookups) -> Vec<Finding> {
        let mut findings = Vec::new();
        for policy in self
            .list
            .iter()
            .filter(|policy| (lookups.is_on)(policy.rule))
        {
            if let Ok(Some(version)) = policy
                .constraints
                .version_for(request.object, request.operation())
            {
                self.check_policy(policy, version, request, lookups.unit, &mut findings);
            }
        }
        findings
    }

    fn check_policy(
        &self,
        policy: &Policy,
        version: &str,
        request: &Request,
        unit: &Unit,
        findings: &mut Vec<Finding>,
    ) {
        let run = Run {
            policy,
            request,
            object: request.admitted(request.object, version),
            old: request.old.map(|old| request.admitted(old, version)),
            attributes: request.attributes(version),
            namespace: self.namespace_of(request.object, unit),
        };
        for binding in &policy.bindings {
            let Some(is_certain) = run.is_bound(binding) else {
                continue;
            };
            for parameters in self.parameters(policy, binding, request.object, unit) {
                for mut finding in run.validate(parameters) {
                    if finding.rule == policy.rule {
                        finding.severity = binding.severity;
                    }
                    finding.doubt_if(!is_certain, Doubt::NamespaceNotGiven);
                    findings.push(finding);
                }
            }
        }
    }

    fn namespace_of(&self, object: &Object, unit: &Unit) -> Object {
        let name = if object.kind_name == "Namespace" {
            Some(&object.name)
        } else {
            object.namespace.as_ref()
        };
        let applied = name
            .into_iter()
            .flat_map(|name| unit.with_key(Key::identity("Namespace", name)));
        match applied
            .chain(&self.beside)
            .find(|other| other.kind_name == "Namespace" && Some(&other.name) == name)
        {
            Some(namespace) => admitted::with_name_label(namespace),
            None => admitted::unseen_namespace(object),
        }
    }

    /// The policy runs once for each. Parameters that no file shows may be in the cluster, and are unknown.
    fn parameters<'a>(
        &'a self,
        policy: &Policy,
        binding: &Binding,
        object: &Object,
        unit: &'a Unit,
    ) -> Vec<Value<'a>> {
        let (
            Some((api_version, kind)),
            Parameters::Named { namespace, .. } | Parameters::Selected { namespace, .. },
        ) = (&policy.parameter_type, &binding.parameters)
        else {
            return vec![if matches!(binding.parameters, Parameters::None) {
                Value::Null
            } else {
                Value::Unknown
            }];
        };
        let namespace = namespace.as_deref().or(object.namespace.as_deref());
        let is_meant = |other: &&Object| {
            let is_chosen = match &binding.parameters {
                Parameters::Named { name, .. } => other.name == *name,
                Parameters::Selected { selector, .. } => {
                    selector.selects(other.metadata().get("labels")) == Ok(true)
                }
                Parameters::None | Parameters::Unknown => false,
            };
            // With no namespace to go by, one of several namespaces' parameters is as likely as another's.
            let is_there = other.namespace.is_none() || other.namespace.as_deref() == namespace;
            other.kind_name == *kind
                && other.root.text_at("apiVersion") == Some(api_version)
                && is_there
                && is_chosen
        };
        let mut found: Vec<&Object> = unit.of_kind(kind).filter(is_meant).collect();
        if found.is_empty() {
            found = self.beside.iter().filter(is_meant).collect();
        }
        if found.is_empty() {
            return vec![Value::Unknown];
        }
        found
            .into_iter()
            .map(|parameters| Value::Data(parameters.root(), None))
            .collect()
    }
}

/// One policy on one request.
struct Run<'a> {
    policy: &'a Policy,
    request: &'a Request<'a>,
    object: Object,
    old: Option<Object>,
    attributes: Object,
    namespace: Object,
}

impl Run<'_> {
    /// `None` if the binding is not for this object, and `false` if that hangs on the Namespace's labels.
    fn is_bound(&self, binding: &Binding) -> Option<bool> {
        binding
            .resources
            .version_for(self.request.object, self.request.operation())
            .ok()??;
        let has_namespace =
            !is_cluster_scoped(&self.object) || self.object.kind_name == "Namespace";
        let mut is_certain = true;
        for resources in [&self.policy.constraints, &binding.resources] {
            let selects = |object: &Object| {
                resources.objects.selects(object.metadata().get("labels")) == Ok(true)
            };
            let in_namespace: Read<bool> = if has_namespace {
                resources
                    .namespaces
                    .selects(self.namespace.metadata().get("labels"))
            } else {
                Ok(true)
            };
            if !(selects(&self.object) || self.old.as_ref().is_some_and(selects))
                || in_namespace == Ok(false)
            {
                return None;
            }
            is_certain &= in_namespace.is_ok();
        }
        Some(is_certain)
    }

    fn validate(&self, parameters: Value) -> Vec<Finding> {
        let is_secret = |value: &Value| matches!(value, Value::Data(field, _) if field.object.kind == Kind::Secret);
        let may_quote = self.object.kind != Kind::Secret && !is_secret(&parameters);
        let old = match &self.old {
            Some(old) => Value::Data(old.root(), None),
            None if self.request.is_update => Value::Unknown,
            None => Value::Null,
        };
        let namespace = if is_cluster_scoped(&self.object) {
            Value::Null
        } else {
            Value::Data(self.namespace.root(), None)
        };
        let scope = vec![
            ("object", Value::Data(self.object.root(), None)),
            ("oldObject", old),
            ("params", parameters),
            ("request", Value::Data(self.attributes.root(), None)),
            ("namespaceObject", namespace),
        ];
        let mut work = Work::default();
        let mut evaluator =
            Evaluator::new(scope, &mut work).for_policy(&self.object, &self.policy.variables);
        let mut trouble = None;
        for condition in &self.policy.conditions {
            match evaluator.holds(condition) {
                Ok(true) => {}
                Ok(false) | Err(Stop::Unknown) => return Vec::new(),
                Err(stop) => trouble = trouble.or(Some((stop, evaluator.last_read))),
            }
        }
        if let Some((stop, read)) = trouble {
            return Vec::from_iter(self.stopped(stop, read));
        }
        let mut findings = Vec::new();
        for validation in &self.policy.validations {
            evaluator.last_read = None;
            let holds = evaluator.holds(&validation.expression);
            let read = evaluator.last_read;
            match holds {
                Ok(true) => {}
                Ok(false) => {
                    let message = match &validation.message_expression {
                        Some(expression) if may_quote => evaluator.value(expression).ok(),
                        _ => None,
                    };
                    findings.push(self.broken(validation, message, read));
                }
                Err(stop) => findings.extend(self.stopped(stop, read)),
            }
        }
        findings
    }

    fn broken(
        &self,
        validation: &Validation,
        computed: Option<Value>,
        read: Option<Field>,
    ) -> Finding {
        let words = match &computed {
            Some(Value::Text(text))
                if !text.trim().is_empty()
                    && text.len() <= LONGEST_MESSAGE
                    && !text.trim().contains('\n') =>
            {
                Some(text.trim())
            }
            _ => validation.message.as_deref(),
        };
        let mut message = format!("this breaks the team's policy `{}`", self.policy.name);
        if let Some(words) = words {
            message = format!("{message}: {words}");
        }
        self.finding(
            self.policy.rule,
            read,
            Message::of_fault(
                &validation.text,
                message,
                format!("make `{}` hold", validation.text),
            ),
        )
    }

    fn stopped(&self, stop: Stop, read: Option<Field>) -> Option<Finding> {
        let name = &self.policy.name;
        match stop {
            Stop::Limit => {
                let message = format!(
                    "the policy `{name}` takes more than {} steps on this object, so it was not checked",
                    limits::CEL_STEPS
                );
                Some(self.finding(
                    RuleId::INPUT_LIMIT,
                    None,
                    Message::new("policy-steps", message, "make its expressions do less"),
                ))
            }
            // With no conversion, a field may have another type here than the policy is written for.
            Stop::Fails(reason) if !self.policy.ignores_failures && !self.object.partial => {
                let message = format!(
                    "the team's policy `{name}` fails on this object when {reason}, which counts as a breach"
                );
                Some(self.finding(
                    self.policy.rule,
                    read,
                    Message::of_fault(
                        "fails",
                        message,
                        "set what it reads, or guard that with `has()` or `?.` in the policy",
                    ),
                ))
            }
            Stop::Fails(_) | Stop::Unknown => None,
        }
    }

    /// At the field that was read, as the object is written.
    fn finding(&self, rule: RuleId, read: Option<Field>, message: Message) -> Finding {
        let written = self.request.object;
        let field = match read {
            Some(field)
                if !std::ptr::eq(field.written().unwrap_or(&written.root), &self.object.root) =>
            {
                field
            }
            _ => self.object.metadata().get("name"),
        };
        let mut finding = Finding::new(rule, Severity::Error, field, message);
        finding.object = ObjectName::of(&written.root);
        // The value may be the default of a class's variable.
        if written.origin == Origin::Written && finding.span.file != written.root.span.file {
            finding.related(
                written.metadata().get("name"),
                "it is the default for this object",
            );
        }
        if self.object.version != written.version && written.origin == Origin::Written {
            finding.written_at = Some((field.value_span(), field.missing_key().map(Into::into)));
        }
        finding
    }
}
