//! Runs the policies on one request.

use super::admitted;
use super::load::{BINDING, GROUP, POLICY};
use super::request::Request;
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
    pub is_from_flux: bool,
    pub is_on: &'a dyn Fn(RuleId) -> bool,
}

impl Policies {
    pub fn check(&self, request: &Request, lookups: &Lookups) -> Vec<Finding> {
        let mut findings = Vec::new();
        // The server exempts them, so that a bad policy can always be mended.
        if request.object.group == GROUP && [POLICY, BINDING].contains(&&*request.object.kind_name)
        {
            return findings;
        }
        // Most policies want the same version, and share the work of admitting the object in it.
        let mut admissions: Vec<(&str, Admission)> = Vec::new();
        for policy in self
            .list
            .iter()
            .filter(|policy| (lookups.is_on)(policy.rule))
        {
            let Ok(Some(version)) = policy.constraints.version_for(request) else {
                continue;
            };
            let known = admissions.iter().position(|(own, _)| *own == version);
            let position = known.unwrap_or_else(|| {
                admissions.push((version, self.admission(request, version, lookups.unit)));
                admissions.len() - 1
            });
            let Admission {
                object,
                old,
                attributes,
                namespace,
            } = &admissions[position].1;
            let run = Run {
                policy,
                request,
                object,
                old: old.as_ref(),
                attributes,
                namespace,
            };
            self.check_bindings(&run, lookups.unit, &mut findings);
        }
        findings
    }

    fn admission(&self, request: &Request, version: &str, unit: &Unit) -> Admission {
        Admission {
            object: request.admitted(request.object, version),
            old: request.old.map(|old| request.admitted(old, version)),
            attributes: request.attributes(version),
            namespace: self.namespace_of(request, unit),
        }
    }

    fn check_bindings(&self, run: &Run, unit: &Unit, findings: &mut Vec<Finding>) {
        let Run {
            policy, request, ..
        } = *run;
        for binding in &policy.bindings {
            let Some(is_certain) = run.is_bound(binding) else {
                continue;
            };
            let found = self.parameters(policy, binding, request, unit);
            let mut each: Vec<Value> = found
                .iter()
                .map(|one| Value::Data(one.root(), None))
                .collect();
            match binding.parameters {
                Parameters::None => each.push(Value::Null),
                // Parameters that no file shows may be in the cluster.
                _ if each.is_empty() && !binding.may_lack_parameters => each.push(Value::Unknown),
                _ => {}
            }
            for parameters in each {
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

    fn namespace_of(&self, request: &Request, unit: &Unit) -> Object {
        let object = request.object;
        let name = if object.kind_name == "Namespace" {
            Some(&object.name)
        } else {
            object.namespace.as_ref()
        };
        let named = name.into_iter().flat_map(|name| {
            let key = Key::identity("Namespace", name);
            unit.with_key(key).chain(self.beside.with_key(key))
        });
        let mut found =
            named.filter(|other| other.kind_name == "Namespace" && Some(&other.name) == name);
        match found.next() {
            Some(namespace) => request.stored(namespace, true),
            None => admitted::unseen_namespace(object),
        }
    }

    /// The parameters that the files show. The policy runs once for each.
    fn parameters(
        &self,
        policy: &Policy,
        binding: &Binding,
        request: &Request,
        unit: &Unit,
    ) -> Vec<Object> {
        let (
            Some((api_version, kind)),
            Parameters::Named { namespace, .. } | Parameters::Selected { namespace, .. },
        ) = (&policy.parameter_type, &binding.parameters)
        else {
            return Vec::new();
        };
        let namespace = namespace.as_deref().or(request.object.namespace.as_deref());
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
        let in_unit = |unit: &Unit| -> Vec<Object> {
            let candidates: Vec<&Object> = match &binding.parameters {
                Parameters::Named { name, .. } => unit
                    .in_namespace(Key::identity(kind, name), namespace)
                    .collect(),
                _ => unit.of_kind(kind).collect(),
            };
            let meant = candidates.into_iter().filter(is_meant);
            meant.map(|found| request.stored(found, true)).collect()
        };
        let applied = in_unit(unit);
        if applied.is_empty() {
            in_unit(&self.beside)
        } else {
            applied
        }
    }
}

/// What the server shows its policies of one request, in one API version.
struct Admission {
    object: Object,
    old: Option<Object>,
    attributes: Object,
    namespace: Object,
}

/// One policy on one request.
struct Run<'a> {
    policy: &'a Policy,
    request: &'a Request<'a>,
    object: &'a Object,
    old: Option<&'a Object>,
    attributes: &'a Object,
    namespace: &'a Object,
}

impl Run<'_> {
    /// `None` if the binding is not for this object, and `false` if that hangs on the Namespace's labels.
    fn is_bound(&self, binding: &Binding) -> Option<bool> {
        binding.resources.version_for(self.request).ok()??;
        let has_namespace =
            !self.request.is_cluster_scoped() || self.object.kind_name == "Namespace";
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
            if !(selects(self.object) || self.old.is_some_and(selects)) || in_namespace == Ok(false)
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
        let namespace = if self.request.is_cluster_scoped() {
            Value::Null
        } else {
            Value::Data(self.namespace.root(), None)
        };
        let mut scope = vec![
            ("object", Value::Data(self.object.root(), None)),
            ("oldObject", old),
            ("params", parameters),
            ("request", Value::Data(self.attributes.root(), None)),
            // Match conditions get no Namespace.
            ("namespaceObject", Value::Null),
        ];
        let mut work = Work::default();
        let mut evaluator = Evaluator::new(scope.clone(), &mut work).for_policy(self.object, &[]);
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
        scope.push(("namespaceObject", namespace));
        let mut evaluator =
            Evaluator::new(scope, &mut work).for_policy(self.object, &self.policy.variables);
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
                    let items = evaluator.breaches(&validation.expression);
                    for place in items.unwrap_or_else(|_| vec![read]) {
                        findings.push(self.broken(validation, message.clone(), place));
                    }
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
