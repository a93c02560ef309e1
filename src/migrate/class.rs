//! A class's kubeadm templates move together with its references, selectors and patches.

use super::arguments::Condition;
use super::operation::Follower;
use super::rewrite::NewValue;
use super::work::{Edit, Piece, Refusal, Target, Work};
use crate::model::{Field, Kind, Object};
use crate::scope::Scope;
use crate::view::{Class, TemplateUse};
use crate::yaml::Node;

const TARGET: Target = Target::V1Beta2;

/// The kind that a reference or a selector names, if it names it in the older version.
fn older_kind(holder: Field) -> Option<Kind> {
    let (group, version) = Object::split_api_version(holder.get("apiVersion").text().ok()?);
    let kind = Kind::of(group, holder.get("kind").text().ok()?);
    TARGET.converts(kind, version).then_some(kind)
}

pub fn gather(class: Class, scope: &Scope, work: &mut Work) {
    let mut uses = class.templates();
    uses.retain(|used| older_kind(used.reference.0).is_some());
    // The class itself can move without its templates, so they are a piece apart from it.
    let Some(piece) = uses.first().map(|used| used.reference.0.value_span()) else {
        return;
    };
    // Templates that are kept elsewhere go on being read as v1beta1, which is what conversion does too.
    if uses
        .iter()
        .all(|used| scope.target(used.reference).is_err())
    {
        return;
    }
    for used in uses {
        set_version(used.reference.0, piece, work);
        let template = match scope.target(used.reference) {
            Ok(template) if template.spec().is_set().is_ok() => template,
            _ => {
                let message = "this template is not among the inputs, so the class goes on using its kubeadm templates as v1beta1";
                let help = "migrate the class and its templates in one run";
                work.refuse(piece, Refusal::at(used.reference.name(), message, help));
                continue;
            }
        };
        work.ties.push([piece, template.root.span]);
        if let Err(refusal) = follow_patches(class, used, template, piece, work) {
            work.refuse(piece, refusal);
        }
    }
    for patch in class.patches().items() {
        for definition in patch.get("definitions").items() {
            set_version(definition.get("selector"), piece, work);
        }
    }
}

fn set_version(holder: Field, piece: Piece, work: &mut Work) {
    if let Some(kind) = older_kind(holder) {
        let place = holder.get("apiVersion").value_span();
        work.edit(piece, place, Edit::Text(TARGET.api_version(kind)));
    }
}

struct Step<'a> {
    operation: &'a Node,
    condition: Condition<'a>,
    /// It is the only operation of its definition, which cannot be left with none.
    is_alone: bool,
}

fn follow_patches(
    class: Class,
    used: TemplateUse,
    template: &Object,
    piece: Piece,
    work: &mut Work,
) -> Result<(), Refusal> {
    let mut steps = Vec::new();
    for patch in class.patches().items() {
        if patch.get("external").is_set() == Ok(true)
            && patch.get("definitions").is_set() == Ok(false)
            && generates(patch)
        {
            let message =
                "an extension patches this class's templates, and may know only their v1beta1 form";
            let help = "make sure that it handles v1beta2, then move the templates and their references by hand";
            return Err(Refusal::at(patch.get("external"), message, help));
        }
        let condition = patch.get("enabledIf").text().ok();
        for definition in patch.get("definitions").items() {
            if used.is_selected_by(definition.get("selector")) != Ok(false) {
                let operations = definition.get("jsonPatches").items();
                let is_alone = operations.len() == 1;
                steps.extend(operations.filter_map(Field::written).map(|operation| Step {
                    operation,
                    condition,
                    is_alone,
                }));
            }
        }
    }
    let mut follower = Follower::new(template, Some(class.variables()));
    for (position, step) in steps.iter().enumerate() {
        let rewrite = if stays_empty(step, &steps[position + 1..])? {
            follower.follow_emptying(step.operation, step.condition)?
        } else {
            follower.follow(step.operation, step.condition)?
        };
        if rewrite.value == NewValue::Needless && step.is_alone {
            let message = "v1beta2 refuses this operation, and it is all that its definition has";
            return Err(Refusal::new(
                step.operation.span,
                message,
                "delete the definition",
            ));
        }
        work.edit(piece, step.operation.span, Edit::Operation(rewrite));
    }
    Ok(())
}

fn generates(patch: Field) -> bool {
    let extension =
        crate::view::Layout::ExternalPatch.at(patch.get("external"), "generatePatchesExtension");
    extension.is_set() != Ok(false)
}

/// Whether an operation adds an empty list or map that nothing fills. v1beta2 refuses those.
fn stays_empty(step: &Step, later: &[Step]) -> Result<bool, Refusal> {
    let path = step.operation.text_at("path").unwrap_or_default();
    let is_empty =
        |value: &Node| (value.is_list() || value.is_map()) && value.children().next().is_none();
    let is_meant = path.ends_with("/taints") || path.ends_with("/controlPlane");
    if is_meant || !step.operation.get("value").is_some_and(is_empty) {
        return Ok(false);
    }
    let mut filling = later.iter().filter(|other| {
        let below = other
            .operation
            .text_at("path")
            .and_then(|other| other.strip_prefix(path));
        below.is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
    });
    if filling
        .clone()
        .any(|other| other.condition.is_none() || other.condition == step.condition)
    {
        return Ok(false);
    }
    if filling.next().is_none() {
        return Ok(true);
    }
    let message = "v1beta2 refuses an empty list or map, and each patch that fills this one may be switched off";
    let help = "give it a first item in the template, or build the whole value in one patch";
    Err(Refusal::new(step.operation.span, message, help))
}
