//! What a unit's deployers make of its findings: forced and frozen updates, and variables that nothing fills in.

use crate::check::{Checked, Found};
use crate::grammar::placeholder;
use crate::model::{
    Doubt, Field, Finding, Kind, Message, Object, ObjectId, Part, RuleId, Severity,
    is_cluster_api_group,
};
use crate::project::Visit;
use crate::rules;
use crate::scope::Key;
use crate::source::Span;
use crate::tables::providers;
use crate::view::Machines;

/// A `${name}` is not valid in these, whatever the kind.
const NEVER_TEXT: [&str; 4] = ["clusterName", "port", "replicas", "version"];

pub fn weigh(checked: &mut Checked, visit: &Visit) {
    let deployers = &visit.source.deployers;
    if deployers.is_empty() {
        return;
    }
    for found in &mut checked.found {
        let finding = &mut found.finding;
        let Some((_, object)) = refused_update(finding, visit) else {
            continue;
        };
        let marks = || deployers.iter().map(|own| (own, (own.tool.marks)(object)));
        let is_about_the_change =
            rules::find(finding.rule).is_some_and(|rule| rule.needs_old_state());
        if marks().all(|(_, marks)| marks.is_frozen) {
            finding.doubt(Doubt::NeverUpdated);
        } else if !holds_machines(object) {
            let is_forced = marks().all(|(deployer, marks)| deployer.forces_on(marks));
            finding.doubt_if(is_forced && is_about_the_change, Doubt::CreatedAnew);
        } else if let Some((deployer, _)) =
            marks().find(|(deployer, marks)| deployer.forces_on(*marks))
        {
            let tool = deployer.tool.name;
            finding.message.effect = Some(format!(
                "the update is refused, and with `force` {tool} then deletes the {} and its machines",
                object.kind_name
            ));
            finding
                .related
                .push((deployer.name_span, "applied by this".to_owned()));
        }
    }
    lacks_namespace(checked, visit);
    if let Some(deployer) = deployers.iter().find(|own| !own.fills_variables) {
        for object in visit
            .loaded
            .unit
            .objects
            .iter()
            .filter(|own| is_cluster_api_group(&own.group))
        {
            let Some(field) =
                unfilled(object).filter(|_| !(deployer.tool.marks)(object).is_ignored)
            else {
                continue;
            };
            let sentence = format!(
                "the {deployer} has no variables and fills in nothing, not even a default, so the management cluster refuses this text"
            );
            let help = "give the Kustomization a variable under `postBuild.substitute`, or write the value out";
            let message = Message::new("not-substituted", sentence, help);
            let mut finding = Finding::new(RuleId::FLUX_BUILD, Severity::Error, field, message);
            finding
                .related
                .push((deployer.name_span, "applied by this".to_owned()));
            finding.doubt_if(!deployer.reads_this_branch, Doubt::SourceMayDiffer);
            checked.found.push(Found::new(finding, object));
        }
    }
}

/// kubectl and Argo CD have a default namespace, and Flux has none.
fn lacks_namespace(checked: &mut Checked, visit: &Visit) {
    let mut deployers = visit.source.deployers.iter();
    let Some(deployer) = deployers.find(|own| own.kind == "Kustomization") else {
        return;
    };
    let is_namespaced = |object: &Object| match providers::kind_of(object) {
        Some(kind) => kind.is_namespaced(),
        None => object.kind.is_cluster_api() && object.kind != Kind::ExtensionConfig,
    };
    // The first one stops the whole build.
    let first = visit.loaded.unit.objects.iter().find(|object| {
        object.metadata().get("namespace").has_content() == Ok(false)
            && is_namespaced(object)
            && !(deployer.tool.marks)(object).is_ignored
    });
    if let Some(object) = first {
        let sentence = format!(
            "this object has no namespace and the {deployer} gives it none, so Flux applies nothing of that build"
        );
        let help = "write `metadata.namespace`, or set `targetNamespace` on the Kustomization";
        let message = Message::new("no-namespace", sentence, help);
        let field = object.metadata().get("namespace");
        let mut finding = Finding::new(RuleId::FLUX_BUILD, Severity::Error, field, message);
        finding
            .related
            .push((deployer.name_span, "applied by this".to_owned()));
        finding.doubt_if(!deployer.reads_this_branch, Doubt::SourceMayDiffer);
        finding.doubt_if(deployer.management.is_none(), Doubt::AppliedFromElsewhere);
        checked.found.push(Found::new(finding, object));
    }
}

/// The objects whose update the management cluster calls invalid, each with the place of a fault.
pub fn refused_updates(checked: &Checked, visit: &Visit) -> Vec<(ObjectId, Span)> {
    let unit = visit.source.id;
    let refused = |found: &Found| {
        let (index, _) = refused_update(&found.finding, visit)?;
        Some((ObjectId { unit, index }, found.finding.span))
    };
    checked.found.iter().filter_map(refused).collect()
}

/// The object that exists already and that a finding refuses, with its position.
fn refused_update<'v>(finding: &Finding, visit: &Visit<'v>) -> Option<(usize, &'v Object)> {
    let by_schema = [
        RuleId::REQUIRED_FIELD,
        RuleId::INVALID_VALUE,
        RuleId::CRD_RULE,
    ]
    .contains(&finding.rule);
    let is_invalid = finding.is_refusal
        || by_schema
        || rules::find(finding.rule).is_some_and(|rule| rule.needs_old_state());
    if !is_invalid || !finding.is_certain_error() || !visit.scope.has_previous() {
        return None;
    }
    let (named, unit) = (finding.object.as_ref()?, &visit.loaded.unit);
    let key = Key::identity(&named.kind, named.name.as_ref()?);
    let object = unit.in_namespace(key, named.namespace.as_deref()).next()?;
    visit.scope.previous(object).ok()?;
    let offset = std::ptr::from_ref(object).addr() - unit.objects.as_ptr().addr();
    Some((offset / size_of::<Object>(), object))
}

fn holds_machines(object: &Object) -> bool {
    let is_a_part = matches!(
        Part::of(&object.kind_name),
        Part::ControlPlane | Part::InfrastructureCluster
    );
    object.kind == Kind::Cluster
        || Machines::KINDS.contains(&object.kind)
        || (is_a_part && !Part::is_template(&object.kind_name))
}

/// The first variable that cannot pass for text where it stands.
fn unfilled(object: &Object) -> Option<Field<'_>> {
    let has_variable = |field: &Field| {
        field
            .written()
            .and_then(|node| node.text())
            .is_some_and(placeholder::is_in)
    };
    let names = ["name", "namespace"].map(|key| object.metadata().get(key));
    let holders = [
        "spec",
        "spec.template.spec",
        "spec.topology",
        "spec.topology.controlPlane",
        "spec.controlPlaneEndpoint",
    ];
    let holders = holders.into_iter().filter(|_| object.kind.is_cluster_api());
    let values = holders.flat_map(|path| NEVER_TEXT.map(|key| object.root().at(path).get(key)));
    names.into_iter().chain(values).find(has_variable)
}
